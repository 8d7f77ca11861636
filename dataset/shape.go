package dataset

import (
	"maps"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/dataset/internal/nested"
	"github.com/playtree/playtree/dataset/internal/remote"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// makeFields gives the log a field for each of its columns, for the parts of
// its vectors, and last for its lists, with the roles that flags give them.
func (r *reader) makeFields() (err error) {
	isWords := func(c *frame.Column) bool {
		return c.Verbatim || c.Kind == frame.Nominal || slices.Contains(r.opts.Enum, c.Name)
	}
	mentioned := r.opts.mentioned()
	isNeeded := func(name string) bool {
		return !slices.Contains(r.opts.Ignore, name) && (!r.ForBrain || strings.Contains(mentioned, cell.Lower(name)))
	}
	broken, err := nested.Split(&r.Frame, isWords, isNeeded)
	if broken != nil {
		err = r.skip(func(row int) bool { return broken[row] }, err, r.opts.SkipBadRows)
	}
	if err != nil {
		return err
	}
	columns, lists := r.findLists(mentioned)
	requests := r.opts.requests()
	if r.opts.Weight == "" && slices.Contains(frame.Names(columns), format.WeightColumn) {
		requests = append(requests, role.Request{Flag: role.Weight, Columns: []string{format.WeightColumn}})
	}
	if r.remote != nil && r.opts.Where != nil {
		requests = append(requests, role.Request{Flag: role.Ignore, Columns: []string{remote.Wanted}})
	}
	for i := range requests {
		requests[i].Columns = withSlots(requests[i].Columns, lists)
	}
	if err := r.Assign(columns, requests); err != nil {
		return err
	}
	r.Fields = withLists(withoutPhantoms(r.Fields), lists, mentioned)
	r.Columns = slices.DeleteFunc(columns, func(c *frame.Column) bool { return c.Name != format.ArrayColumn })
	for _, f := range r.Fields {
		r.Columns = append(r.Columns, f.Raw)
	}
	return nil
}

// findLists returns the plain columns and the lists, under the brain's names.
func (r *reader) findLists(mentioned string) ([]*frame.Column, []nested.List) {
	plain := slices.DeleteFunc(slices.Clone(r.Columns), func(c *frame.Column) bool { return c.Things != nil })
	columns, lists := nested.Unfold(r.Columns, r.Rows, mentioned)
	rename(columns, r.opts.Rename)
	var taken []string
	for _, c := range columns {
		if c.Len() > 0 {
			taken = append(taken, c.Name)
		}
	}
	for _, list := range lists {
		taken = append(taken, list.Name)
	}
	lists = append(lists, nested.Fold(plain, r.Rows, r.opts.inputsOf(runtime.TypeList), taken)...)
	for _, list := range lists {
		members := map[string]string{}
		for from, to := range r.opts.Rename {
			if member, ok := strings.CutPrefix(from, list.Name+"."); ok {
				members[member] = to[strings.IndexByte(to, '.')+1:]
			}
		}
		rename(list.Things.Columns, members)
		rename([]*frame.Column{list.Column}, r.opts.Rename)
	}
	return columns, lists
}

func rename(columns []*frame.Column, to map[string]string) {
	renamed := slices.Sorted(maps.Keys(to))
	for i, at := range cell.Pair(renamed, frame.Names(columns)) {
		if at >= 0 {
			columns[at].Name = to[renamed[i]]
		}
	}
}

// withSlots replaces each name of a list, or of a member as in "enemies.hp", with
// the names of its slots.
func withSlots(refs []string, lists []nested.List) (all []string) {
	for _, ref := range refs {
		found := false
		for _, list := range lists {
			found = found || strings.EqualFold(ref, list.Name)
			for _, slot := range list.Slots {
				if strings.EqualFold(ref, list.Name) || strings.EqualFold(ref, list.Name+"."+slot.Member.Name) {
					all, found = append(all, slot.Name), true
				}
			}
		}
		if !found {
			all = append(all, ref)
		}
	}
	return all
}

// withLists adds a field for each list, and drops the slots that nobody needs.
func withLists(fields role.Fields, lists []nested.List, mentioned string) role.Fields {
	fieldOf, spare := map[*frame.Column]*role.Field{}, map[*role.Field]bool{}
	for _, f := range fields {
		fieldOf[f.Raw] = f
	}
	for _, list := range lists {
		whole := &role.Field{Raw: list.Column, Given: role.List}
		for _, raw := range list.Things.Columns {
			fieldOf[raw] = &role.Field{Raw: raw}
			whole.Members = append(whole.Members, fieldOf[raw])
		}
		for _, slot := range list.Slots {
			if f, member := fieldOf[slot.Column], fieldOf[slot.Member]; f != nil {
				member.Use, member.Enum = member.Use || f.Use, member.Enum || f.Enum
				member.Slots, f.SlotOf = append(member.Slots, f), whole
				isNamed := f.Given != "" && f.Given != role.Ignore || strings.Contains(mentioned, cell.Lower(slot.Name))
				spare[f] = slot.Spare && !isNamed
			}
		}
		fields = append(fields, whole)
	}
	return fields.Filter(func(f *role.Field) bool { return !spare[f] })
}

// withoutPhantoms drops the columns that nobody meant: those that separators at
// the ends of rows make, a null where other rows have an object, and a previous
// action that the game left to the brain.
func withoutPhantoms(fields role.Fields) role.Fields {
	hollow := map[string]bool{runtime.PreviousAction: true}
	for _, name := range fields.Names() {
		for strings.Contains(name, ".") {
			name = name[:strings.LastIndexByte(name, '.')]
			hollow[name] = true
		}
	}
	return fields.Filter(func(f *role.Field) bool {
		phantom := f.Open() && f.Raw.Len() == 0 && !f.Raw.Overflow && (f.Raw.Unnamed || hollow[f.Raw.Name])
		return !phantom && f.Raw.Name != format.ArrayColumn
	})
}
