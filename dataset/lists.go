package dataset

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/dataset/internal/typing"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// typeList converts the members of a list, and gives its field a column with all
// of them.
func (r *reader) typeList(list *role.Field) error {
	sizes := make([]int32, r.Rows)
	for row := range sizes {
		sizes[row] = int32(list.Raw.Size(row))
	}
	log := r.typing()
	log.Rows, log.Sizes = list.Raw.Things.Rows, sizes
	if err := r.claimMembers(list); err != nil {
		return err
	}
	for _, member := range list.Members {
		if err := r.typeMember(log, list, member); err != nil {
			return err
		}
	}
	list.Column = column.List(list.Raw.Name, sizes, list.Members.Columns())
	isRequired := func(field runtime.Input) bool { return !field.Optional }
	if list.Declared == nil || slices.ContainsFunc(list.Declared.Fields, isRequired) {
		list.Column = column.WithoutBlanks(list.Column)
	}
	return nil
}

// claimMembers gives each field of a declared list its member.
func (r *reader) claimMembers(list *role.Field) error {
	if list.Declared == nil {
		return nil
	}
	fields := list.Declared.Fields
	wanted := role.Inputs(fields)
	for i, at := range cell.Pair(wanted, list.Members.Names()) {
		if at >= 0 {
			list.Members[at].Declared = &fields[i]
		} else if !fields[i].Optional && list.Raw.Things.Rows > 0 {
			what := fmt.Sprintf("among the things of %q, for the brain's field of that name", list.Raw.Name)
			return r.Errorf("%w", role.NewFinder(list.Members.Names()).Unknown(what, wanted[i]))
		}
	}
	return nil
}

func (r *reader) typeMember(log typing.Log, list, member *role.Field) error {
	name := member.InputName()
	member.Raw.Name = list.Raw.Name + "." + member.Raw.Name // for messages
	s := log.Survey(member.Raw, r.want(member))
	isIgnored := member.Slots.Given(role.Ignore) != nil
	isNeeded := member.Declared != nil || !r.ForBrain && role.MayBeInput(member) && !isIgnored
	switch {
	case !isNeeded && misfits(s):
		s = log.Survey(member.Raw, asWords)
	case s.Doubt != nil:
		return s.Doubt
	case s.HasStrays() && (!r.opts.SkipBadRows || s.Type == runtime.TypeBool):
		return s.FirstFault()
	case s.HasStrays():
		r.Warnf("%v; such values are read as missing", s.FirstFault())
	}
	member.Survey, member.Column = s, s.Column()
	if member.Raw.Name = name; member.Column != nil {
		member.Column.Name = name
	} else if member.Declared != nil {
		return r.tooManyValues(member)
	}
	return nil
}

// fieldOf returns a member's column for the things that its list has kept.
func fieldOf(list, member *role.Field) *Column {
	return list.Column.Field(slices.Index(role.Inputs(list.Column.Fields), member.Raw.Name))
}

// addList adds a list that no brain declares, if any of its members can be inputs.
func (r *reader) addList(list *role.Field) {
	var fields []*Column
	for _, member := range list.Members {
		if why := role.MemberReason(member); why != "" {
			r.table.Ignored = append(r.table.Ignored, Ignored{list.Shown() + "." + member.Shown(), string(why)})
		} else {
			fields = append(fields, fieldOf(list, member))
		}
	}
	if fields != nil {
		r.table.Inputs = append(r.table.Inputs, column.WithFields(list.Column, fields))
	}
}

// declaredList returns a list as a brain declares it. f is nil where the log has none.
func (r *reader) declaredList(f *role.Field, in runtime.Input) *Column {
	if f == nil || f.Given != role.List {
		f = &role.Field{Column: column.List(in.Name, make([]int32, r.Rows), nil)}
	}
	_, things := f.Column.Things(r.Rows - 1)
	fields := make([]*Column, len(in.Fields))
	for i, declared := range in.Fields {
		declared.Name = in.Name + "." + declared.Name // for messages
		if member := f.Members.For(&in.Fields[i]); member == nil {
			fields[i] = missing(declared, things)
		} else if fields[i] = fieldOf(f, member); role.IsPrivate(member) && declared.Type == runtime.TypeEnum {
			fields[i] = r.hideUnlisted(fields[i], declared)
		}
		if fields[i] = r.conform(fields[i], declared); fields[i].Unlisted != nil {
			r.Notef("%q has values that the brain does not list, for which every comparison is false: %s",
				declared.Name, wording.Names(fields[i].Unlisted))
		}
		fields[i].Name = in.Fields[i].Name
	}
	list := column.WithFields(f.Column, fields)
	in.Fields = list.Fields
	list.Input = in
	return list
}

// checkShape refuses a list for a brain's plain input, and the reverse.
func (r *reader) checkShape(f *role.Field) error {
	switch isList := f.Declared.Type == runtime.TypeList; {
	case isList && f.Given != role.List && f.Raw.Len() > 0:
		return hint.With(r.Errorf("column %q is not a list, as the brain declares", f.Raw.Name),
			`a list is an array of objects, such as [{"x": 1, "y": 2}], or numbered columns such as enemy1_x`)
	case !isList && f.Given == role.List:
		return r.Errorf("%q is a list, but the brain declares a %s", f.Raw.Name, f.Declared.Type)
	}
	return nil
}
