package dataset

import (
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/dataset/internal/typing"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// typeList converts the members of a list, and gives its field a column with all
// of them.
func typeList(src *source, list *role.Field, opts Options) error {
	sizes := make([]int32, src.Rows)
	for row := range sizes {
		sizes[row] = int32(list.Raw.Size(row))
	}
	log := src.typing(opts)
	log.Rows, log.Sizes = list.Raw.Things.Rows, sizes
	if err := claimMembers(src, list); err != nil {
		return err
	}
	for _, member := range list.Members {
		if err := typeMember(src, log, list, member, opts); err != nil {
			return err
		}
	}
	list.Column = column.List(list.Raw.Name, sizes, list.Members.Filter((*role.Field).IsTyped).Columns())
	isRequired := func(field runtime.Input) bool { return !field.Optional }
	if list.Declared == nil || slices.ContainsFunc(list.Declared.Fields, isRequired) {
		list.Column = column.WithoutBlanks(list.Column)
	}
	return nil
}

// claimMembers gives each field of a declared list its member.
func claimMembers(src *source, list *role.Field) error {
	if list.Declared == nil {
		return nil
	}
	fields := list.Declared.Fields
	wanted := lists.Map(fields, func(in runtime.Input) string { return in.Name })
	for i, at := range cell.Pair(wanted, list.Members.Names()) {
		if at >= 0 {
			list.Members[at].Declared = &fields[i]
		} else if !fields[i].Optional && list.Raw.Things.Rows > 0 {
			what := fmt.Sprintf("among the things of %q, for the brain's field of that name", list.Raw.Name)
			return src.placed(role.NewFinder(list.Members.Names()).Unknown(what, wanted[i]))
		}
	}
	return nil
}

func typeMember(src *source, log typing.Log, list, member *role.Field, opts Options) error {
	name := member.Raw.Name
	want := typing.Want{Declared: member.Declared, Words: member.Enum}
	if member.Declared != nil {
		want.Type, want.Rename, name = member.Declared.Type, renamesFor(*member.Declared, opts), member.Declared.Name
	} else if member.Enum {
		want.Type = runtime.TypeEnum
	}
	member.Raw.Name = list.Raw.Name + "." + member.Raw.Name // for messages
	s := log.Survey(member.Raw, want)
	isIgnored := member.Slots.Given(role.Ignore) != nil
	isNeeded := member.Declared != nil || opts.Brain == nil && role.MayBeInput(member) && !isIgnored
	switch {
	case !isNeeded && (s.HasStrays() || s.Doubt != nil):
		s = log.Survey(member.Raw, typing.Want{Type: runtime.TypeEnum})
	case s.Doubt != nil:
		return s.Doubt
	case s.HasStrays() && (!opts.SkipBadRows || s.Type == runtime.TypeBool):
		return s.FirstFault()
	case s.HasStrays():
		src.Warnf("%v; such values are read as missing", s.FirstFault())
	}
	member.Survey, member.Column = s, s.Column()
	if member.Raw.Name = name; member.Column != nil {
		member.Column.Name = name
	} else if member.Declared != nil {
		return src.tooManyValues(member)
	}
	return nil
}

func fieldNamed(list *Column, name string) *Column {
	if at := slices.IndexFunc(list.Fields, func(in runtime.Input) bool { return in.Name == name }); at >= 0 {
		return list.Field(at)
	}
	return nil
}

// openList returns a list that no brain declares, with the members that can be
// inputs, or nil if none can.
func openList(list *role.Field, leftOut map[*role.Field]role.Reason) (_ *Column, ignored []Ignored) {
	var fields []*Column
	for _, member := range list.Members {
		if why := role.MemberReason(member, leftOut); why != "" {
			name := cell.MaskAddresses(list.Raw.Name+"."+member.Raw.Name, "(address)")
			ignored = append(ignored, Ignored{name, string(why)})
		} else {
			fields = append(fields, fieldNamed(list.Column, member.Raw.Name))
		}
	}
	if fields == nil {
		return nil, ignored
	}
	return column.WithFields(list.Column, fields), ignored
}

// declaredList returns a list as a brain declares it. f is nil where the log has none.
func declaredList(src *source, f *role.Field, in runtime.Input, rows int, opts Options) *Column {
	if f == nil || f.Given != role.List {
		f = &role.Field{Column: column.List(in.Name, make([]int32, rows), nil)}
	}
	_, things := f.Column.Things(rows - 1)
	var fields []*Column
	for i, declared := range in.Fields {
		member := f.Members.For(&in.Fields[i])
		field := Coded(declared, slices.Repeat([]float64{math.NaN()}, things))
		if member != nil {
			field = fieldNamed(f.Column, declared.Name)
		}
		declared.Name = in.Name + "." + declared.Name // for messages
		if member != nil && role.IsPrivate(member) && declared.Type == runtime.TypeEnum {
			field = hideUnlisted(field, declared, opts)
		}
		field = conform(src, field, declared, opts)
		if field.Unlisted != nil {
			src.Notef("%q has values that the brain does not list, for which every comparison is false: %s",
				field.Name, wording.Names(field.Unlisted))
		}
		field.Name = in.Fields[i].Name
		fields = append(fields, field)
	}
	list := column.WithFields(f.Column, fields)
	in.Fields = list.Fields
	list.Input = in
	return list
}

// checkShape refuses a list for a brain's plain input, and the reverse.
func checkShape(src *source, f *role.Field) error {
	switch isList := f.Declared.Type == runtime.TypeList; {
	case isList && f.Given != role.List && f.Raw.Len() > 0:
		return hint.With(fmt.Errorf("%s: column %q is not a list, as the brain declares", src.place(), f.Raw.Name),
			`a list is an array of objects, such as [{"x": 1, "y": 2}], or numbered columns such as enemy1_x`)
	case !isList && f.Given == role.List:
		return fmt.Errorf("%s: %q is a list, but the brain declares a %s", src.place(), f.Raw.Name, f.Declared.Type)
	}
	return nil
}
