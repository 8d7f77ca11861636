package dataset

import (
	"slices"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/runtime"
)

// readStates finds the column of states, if there is one, and puts it in the table.
func (r *reader) readStates() {
	if f := r.named("state"); f != nil && r.having(roleState) == nil && r.canSpare(f) && r.holdsStates(f.column) {
		f.take(roleState, "the state")
	}
	f, declared := r.having(roleState), r.declaredStates()
	if f == nil || f.column.Missing == r.Rows {
		return
	}
	r.table.State = r.relabel(f.column, declared, r.opts.Rename)
	r.table.State.Name = f.raw.Name
	if unknown := r.table.State.Values[len(declared):]; r.opts.Brain != nil && declared != nil && len(unknown) > 0 {
		r.Warnf("column %q has states that the brain lacks: %s", f.raw.Name, format.List(unknown))
	}
}

// findDeclaredStates takes a column of any name that holds only states of the
// brain, in a log that has none named state.
func (r *reader) findDeclaredStates() error {
	if r.having(roleState) != nil || r.named("state") != nil {
		return nil
	}
	states := cell.NewMatcher(r.declaredStates())
	isOther := func(word string) bool { return !states.Has(word) }
	for _, f := range r.fields {
		if words := f.raw.Words(); f.free() && len(words) > 1 && !slices.ContainsFunc(words, isOther) && !r.namesActions(f) {
			f.take(roleState, "the state")
			f.forced = true // it has a note of its own
			r.Notef("the state is column %q, which holds the brain's states (--state picks another)", f.raw.Name)
			break
		}
	}
	return nil
}

func (r *reader) declaredStates() []string {
	var names []string
	for _, s := range r.opts.declared().States {
		names = append(names, s.Name)
	}
	return names
}

// holdsStates reports whether a column names the states of a state machine:
// a few words, each of which lasts for some rows.
func (r *reader) holdsStates(c *Column) bool {
	const most = 64
	switch {
	case c == nil:
		return false
	case r.isRecorded() && r.table.Started != nil && c.Type != runtime.TypeNumber:
		return true
	case c.Type != runtime.TypeEnum || len(c.Values) > most:
		return false
	case r.table.Started != nil || slices.ContainsFunc(c.Values, cell.NewMatcher(r.declaredStates()).Has):
		return true
	case r.isListedBy(c):
		return false
	}
	steps, changes := 0, 0
	counts := make([]float64, len(c.Values)+1)
	cross(r.episodes, r.agents).eachStep(r.Rows, func(previous, row int) {
		if counts[c.Code(row)+1]++; previous >= 0 {
			steps, changes = steps+1, changes+bit(c.Code(row) != c.Code(previous))
		}
	})
	byChance := 1.0
	for _, n := range counts {
		byChance -= n * n / float64(r.Rows) / float64(r.Rows)
	}
	return float64(changes) <= 0.6*byChance*float64(steps)
}

// isListedBy reports whether a column's values last only because the rows are
// sorted by it, or list combinations: none comes back, or all last equally long.
func (r *reader) isListedBy(c *Column) bool {
	if r.table.Dt != nil || r.table.Results != nil || cross(r.episodes, r.agents).count() > 1 {
		return false
	}
	lengths := []int{1}
	for row := 1; row < r.Rows; row++ {
		if c.Code(row) != c.Code(row-1) {
			lengths = append(lengths, 0)
		}
		lengths[len(lengths)-1]++
	}
	return len(lengths) > 1 && (len(lengths) <= len(c.Values) || slices.Min(lengths) == slices.Max(lengths))
}
