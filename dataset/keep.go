package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// keepRows takes out the rows that tell nothing. Roles were found on all rows, so they do
// not depend on which are kept.
func (r *reader) keepRows() error {
	t := r.table
	if t.Action != nil && t.Started != nil {
		// A recorder's row without an action counts for time and states, but is no choice.
		t.Action = withoutNoAction(t.Action, len(r.Brain.Actions))
	}
	lacksActions := !r.EveryRow && (t.Action.Missing > 0 || slices.Contains(t.Action.Values, cell.NoAction))
	if !lacksActions && t.void == nil && r.opts.Where == nil {
		return nil
	}
	dropped := make([]bool, t.rows)
	if !r.EveryRow {
		copy(dropped, t.void)
		t.void = nil
		if lacksActions && t.Started == nil {
			r.dropActionless(dropped)
		}
		isBlank := t.Action.Missing == t.rows || slices.Equal(t.Action.Values, []string{cell.NoAction})
		if isBlank || !slices.Contains(dropped, false) {
			err := r.Errorf("no row has an action in column %q", t.Action.Name)
			return hint.With(err, "name the action column with --action")
		}
	}
	if r.opts.Where != nil {
		if err := r.reject(dropped); err != nil {
			return err
		}
	}
	if slices.Contains(dropped, true) {
		r.dropRows(dropped)
	} else if r.opts.Where == nil {
		return nil
	}
	chosen := group.Where(r.Rows, r.table.Chosen)
	for _, f := range r.Fields.Filter(func(f *role.Field) bool { return f.Open() && f.LeftOut == "" }) {
		differs := func(row int32) bool { return cmp.Compare(f.Column.At(int(row)), f.Column.At(int(chosen[0]))) != 0 }
		if !slices.ContainsFunc(chosen, differs) {
			f.LeftOut = role.Constant
		}
	}
	return nil
}

// dropRows takes rows out of the table and the fields. Their seconds go to the next row of their life.
func (r *reader) dropRows(dropped []bool) {
	t := r.table
	for previous, row := range t.lives().Steps(len(t.Dt), nil) {
		if dropped[previous] {
			t.Dt[row] += t.Dt[previous]
		}
	}
	rows := group.Where(t.rows, func(row int) bool { return !dropped[row] })
	t = t.Subset(rows)
	t.Action, t.State = column.Trim(t.Action, len(r.Brain.Actions)), column.Trim(t.State, len(r.Brain.States))
	t.Episodes, t.Agents, r.table = several(t.Episodes), several(t.Agents), t
	r.Select(rows)
	for _, f := range r.Fields {
		f.Column = column.Trim(f.Column, len(cmp.Or(f.Declared, &runtime.Input{}).Values))
	}
}

func withoutNoAction(action *Column, declared int) *Column {
	none := slices.Index(action.Values, cell.NoAction)
	if none < 0 {
		return action
	}
	return column.Trim(column.Coded(action.Input, action.Len(), func(row int) int {
		if code := action.Code(row); code != none {
			return code
		}
		return -1
	}), declared)
}

// dropActionless marks the rows whose action is not known. A blank one is doing nothing,
// but only among inputs, and in a file that has actions.
func (r *reader) dropActionless(dropped []bool) {
	none := slices.Index(r.Action.Values, cell.NoAction)
	inputs := r.Fields.Filter(func(f *role.Field) bool {
		return f.SlotOf == nil && (f.LeftOut == "" || f.LeftOut == role.Constant)
	}).Columns()
	files, acts := r.Places.FileOfRows(r.Rows), make([]bool, len(r.Places.Files))
	for row, file := range files {
		acts[file] = acts[file] || r.Action.Code(row) >= 0 && r.Action.Code(row) != none
	}
	isAmongInputs := func(row int) bool {
		return 2*lists.Count(inputs, func(c *Column) bool { return !math.IsNaN(c.At(row)) }) >= len(inputs)
	}
	skipped := group.Where(r.Rows, func(row int) bool {
		code := r.Action.Code(row)
		return !dropped[row] && (code < 0 || code == none && (!acts[files[row]] || !isAmongInputs(row)))
	})
	for _, row := range skipped {
		dropped[row] = true
	}
	if len(skipped) > 0 {
		first := r.Places.Text(int(skipped[0]))
		r.Notef("skipped %s without an action, the first at %s", wording.Counted(len(skipped), "row"), first)
	}
}

// A Filter is a test that chooses rows, such as a design.Filter.
type Filter interface {
	fmt.Stringer
	// Test returns the test, given the columns that it may name.
	Test(columns []runtime.Input) (runtime.Test, error)
}

// reject marks the rows on which the filter does not hold, by ticking a brain of that one test
// along each life. It drops those that no chosen row follows, since they feed no timer that matters.
func (r *reader) reject(dropped []bool) error {
	t, columns := r.table, map[string]*Column{}
	var inputs []runtime.Input
	for _, f := range r.Fields {
		if c := f.Column; c != nil && (f.Given != role.List || c.Fields != nil) {
			in := c.Input
			in.Name, in.Optional = f.Raw.Name, f.Given != role.List
			inputs, columns[in.Name] = append(inputs, in), c
		}
	}
	brain, err := r.filterBrain(inputs)
	if err != nil {
		return err
	}
	tested := lists.Map(brain.Definition().Inputs, func(in runtime.Input) *Column { return columns[in.Name] })
	var values runtime.Inputs
	t.rejected = make([]bool, t.rows)
	for _, rows := range t.Sequences() {
		agent := brain.NewAgent(0)
		for _, row := range rows {
			values = column.Row(tested, int(row), values)
			t.rejected[row] = brain.Tick(&agent, values, runtime.Success, t.Step(int(row))).Action == ""
		}
		for i := len(rows) - 1; i >= 0 && (t.rejected[rows[i]] || dropped[rows[i]]); i-- {
			dropped[rows[i]] = true
		}
	}
	if !slices.Contains(dropped, false) {
		return r.Errorf("no row with an action passes --where %s", r.opts.Where)
	}
	return nil
}

// filterBrain returns a brain that acts where the filter holds. Its inputs are the columns that it names.
func (r *reader) filterBrain(columns []runtime.Input) (brain *runtime.Brain, _ error) {
	test, err := r.opts.Where.Test(columns)
	if err == nil {
		keep := runtime.Branch{Test: &test, Body: runtime.Node{Kind: runtime.KindAction, Name: "keep"}}
		body := runtime.Node{Kind: runtime.KindIf, Branches: []runtime.Branch{keep}}
		def := runtime.Definition{Trees: []runtime.Tree{{Name: "rows", Body: body}}}
		named := map[string]bool{}
		def.Walk(runtime.Visitor{Name: func(name *string) { named[*name] = true }})
		def.Inputs = slices.DeleteFunc(columns, func(in runtime.Input) bool { return !named[in.Name] })
		brain, err = runtime.New(def)
	}
	if err != nil {
		advice := cell.MaskAddresses(hint.Of(err), "(address)")
		return nil, hint.With(fmt.Errorf("--where %s: %s", r.opts.Where, err.Error()), advice)
	}
	return brain, nil
}
