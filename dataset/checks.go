package dataset

import (
	"math"
	"slices"

	"github.com/playtree/playtree/runtime"
)

// checkTable remarks on what would make a tree learned from the table mislead.
func (r *reader) checkTable() {
	t := r.table
	if t.Action == nil || r.opts.Brain != nil {
		return
	}
	for _, c := range t.Inputs {
		if len(t.Inputs) > 1 && c.Name != runtime.PreviousAction && givesAway(c, t.Action) {
			r.Warnf("column %q gives the action away; if it is a copy or a consequence of the action, leave it out with --ignore", c.Name)
		}
	}
	if c := interleaver(t); c != nil {
		r.Warnf("rows share their times, and differ in column %q; if that names the agent, say so with --agent", c.Name)
	}
	if actions := len(t.Action.Values); r.Rows >= 50 && 2*actions > r.Rows && r.opts.Like == nil {
		r.Warnf("column %q has %d actions in %d rows; is it the action column?", t.Action.Name, actions, r.Rows)
	}
	if at := slices.IndexFunc(t.Inputs, holdsRules); at >= 0 {
		r.Warnf("the wildcards and ranges in column %q are read as plain words; if the rows are rules, use --table", t.Inputs[at].Name)
	} else if t.Weights == nil && t.Started == nil && listsEachCombination(t.Inputs, r.Rows) {
		r.Notef("the rows list each combination of the inputs once; if they are rules, --table reproduces each exactly")
	}
}

// interleaver returns an enum that seems to tell apart agents whose rows were
// taken for one's: many rows come at the time of the row before, and never with its value.
func interleaver(t *Table) *Column {
	const enough, fewest = 2000, 10
	if t.Agents != nil || t.Dt == nil {
		return nil
	}
	var shared []int
	rows := min(len(t.Dt), enough)
	for row := 1; row < rows; row++ {
		if t.Dt[row] == 0 && groups(t.Episodes).at(row) == groups(t.Episodes).at(row-1) {
			shared = append(shared, row)
		}
	}
	if len(shared) < fewest || 3*len(shared) < rows {
		return nil
	}
	for _, c := range t.Inputs {
		if c.Type == runtime.TypeEnum && !slices.ContainsFunc(shared, func(row int) bool { return c.Code(row) == c.Code(row-1) }) {
			return c
		}
	}
	return nil
}

// holdsRules reports whether a column has a wildcard, or nothing but ranges.
func holdsRules(c *Column) bool {
	return slices.Contains(c.Values, "*") || len(c.Values) > 1 && !slices.ContainsFunc(c.Values, func(v string) bool { return !isRange(v) })
}

// givesAway reports whether a column has few values, and each goes with one
// action in 99 rows of 100.
func givesAway(c, action *Column) bool {
	rows, wrong := c.Len(), 0
	actionOf, actions := map[uint64]int{}, map[int]bool{}
	// The first rows settle the matter for nearly every column; the rest are sampled.
	for row := 0; row < rows; row += 1 + row/2048 {
		code := action.Code(row)
		if code < 0 {
			continue
		}
		key := math.Float64bits(c.At(row))
		if first, ok := actionOf[key]; !ok {
			actionOf[key], actions[code] = code, true
		} else if first != code {
			wrong++
		}
		if wrong > min(rows, 10_000)/100 || len(actionOf) > 2*len(action.Values) {
			return false
		}
	}
	return len(actions) > 1 && rows >= max(8, 3*len(actionOf)) && (len(actionOf) == len(actions) || len(actions) > 2)
}

// listsEachCombination reports whether the rows are all different, and as many
// as the combinations of the inputs' values.
func listsEachCombination(inputs []*Column, rows int) bool {
	const most = 1 << 17
	if rows < 4 || rows > most || len(inputs) == 1 && inputs[0].isNumeric() {
		return false
	}
	combinations := 1
	var all groups
	for _, c := range inputs {
		g := groupBy(rows, func(row int) uint64 { return math.Float64bits(c.At(row)) })
		if combinations *= g.count(); combinations > rows || rows%combinations != 0 {
			return false
		}
		all = cross(all, g)
	}
	return combinations == rows && all.count() == rows
}
