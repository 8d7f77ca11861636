package id3

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/internal/hint"
)

// decisions are the rows of a log where an action started. The matrix has a
// column for each input, and then one for the state, if the log has that.
type decisions struct {
	*matrix.Matrix
	table *dataset.Table
	// origin holds the table's row for each; it is nil where all are decisions.
	origin []int32
	// actions names each label. They are sorted, so that the first by name wins
	// a tie, as it does when a brain is run.
	actions []string
	// labelOf holds the label of each code of the action column, or -1.
	labelOf []int16
	counts  score.Counts
	// rowWeight holds, for each action, the weight of one row.
	rowWeight []float64
}

// decisionsOf leaves out the rows that skip marks, if it is set.
func decisionsOf(t *dataset.Table, balance bool, skip []bool) (*decisions, error) {
	if t.Action == nil {
		return nil, errors.New("the log has no action column")
	}
	d := &decisions{Matrix: matrixOf(t), table: t}
	someStateless := t.State != nil && t.State.Missing > 0 && t.State.Missing < t.Len()
	if t.Started != nil || t.Action.Missing > 0 || someStateless {
		d.origin = slices.DeleteFunc(matrix.Rows(t.Len()), func(row int32) bool {
			return !t.Decided(int(row)) || someStateless && t.State.Code(int(row)) < 0 || skip != nil && skip[row]
		})
		d.Matrix = d.Take(d.origin)
	}
	if t.Len() == 0 || d.origin != nil && len(d.origin) == 0 {
		return nil, hint.With(errors.New("no action starts on any row of the log"), "check its started column, or leave that out with --ignore started")
	}
	if err := d.label(); err != nil {
		return nil, err
	}
	d.weigh(balance)
	d.counts = make(score.Counts, d.Actions)
	for row, label := range d.Labels {
		d.counts[label] += d.Weight(int32(row))
	}
	return d, nil
}

// matrixOf returns the columns of all a table's rows, without labels.
func matrixOf(t *dataset.Table) *matrix.Matrix {
	m := &matrix.Matrix{Unit: 1}
	for _, in := range t.Inputs {
		m.Columns = append(m.Columns, matrix.NewColumn(in))
	}
	if t.State != nil {
		m.Columns = append(m.Columns, matrix.NewColumn(t.State))
	}
	return m
}

// tableRow returns the table's row for a decision.
func (d *decisions) tableRow(row int) int {
	if d.origin == nil {
		return row
	}
	return int(d.origin[row])
}

// maxActions is far above any game's, and keeps a histogram within megabytes.
const maxActions = 4096

func (d *decisions) label() error {
	action, n := d.table.Action, d.table.Len()
	if d.origin != nil {
		n = len(d.origin)
	}
	column := matrix.NewColumn(action)
	names := slices.Concat(action.Values, action.Unlisted)
	occurs := make([]bool, len(names))
	for row := range n {
		occurs[column.Code(int32(d.tableRow(row)))] = true
	}
	for code, name := range names {
		if occurs[code] {
			d.actions = append(d.actions, name)
		}
	}
	if d.Actions = len(d.actions); d.Actions > maxActions {
		return hint.With(fmt.Errorf("column %q has %d different actions, and the limit is %d", action.Name, d.Actions, maxActions), "name the action's column with --action")
	}
	slices.Sort(d.actions)
	d.labelOf = slices.Repeat([]int16{-1}, len(names))
	for code, name := range names {
		if label, found := slices.BinarySearch(d.actions, name); found {
			d.labelOf[code] = int16(label)
		}
	}
	d.Labels = make([]uint16, n)
	for row := range d.Labels {
		d.Labels[row] = uint16(d.labelOf[column.Code(int32(d.tableRow(row)))])
	}
	return nil
}

// plainWeight returns how many rows a decision stands for.
func (d *decisions) plainWeight(row int) float64 {
	if d.table.Weights == nil {
		return 1
	}
	return d.table.Weights[d.tableRow(row)]
}

// weigh gives the rows whole-number weights. Counts stay as they are, so that
// they give the same tree as the rows written out; other weights are scaled.
func (d *decisions) weigh(balance bool) {
	d.rowWeight = slices.Repeat([]float64{1}, d.Actions)
	if d.table.Weights == nil && !balance {
		return
	}
	totals := make([]float64, d.Actions)
	var total float64
	for row, label := range d.Labels {
		weight := d.plainWeight(row)
		totals[label], total = totals[label]+weight, total+weight
	}
	const maxTotal, steps = 1 << 30, 64
	scale, mean := 1.0, total/float64(d.Len())
	if balance || !d.counted() {
		scale = steps / mean
	}
	scale = min(scale, maxTotal/total)
	// Weights below 1 rank rows against each other; they do not make fewer.
	d.Unit = scale * min(mean, 1)
	for label := range d.rowWeight {
		d.rowWeight[label] = scale
		if balance {
			d.rowWeight[label] *= total / float64(d.Actions) / totals[label]
		}
		if balance && d.rowWeight[label] >= 1 { // so that whole rows are not rounded again
			d.rowWeight[label] = math.Round(d.rowWeight[label])
		}
	}
	d.Weights = make([]int32, d.Len())
	for row, label := range d.Labels {
		d.Weights[row] = int32(max(math.Round(d.plainWeight(row)*d.rowWeight[label]), 1))
	}
}

// episodes returns each decision's episode, or nil.
func (d *decisions) episodes() []int32 {
	if d.table.Episodes == nil || d.origin == nil {
		return d.table.Episodes
	}
	episodes := make([]int32, d.Len())
	for row, from := range d.origin {
		episodes[row] = d.table.Episodes[from]
	}
	return episodes
}

// counted reports whether the weights count rows that have been grouped.
func (d *decisions) counted() bool {
	weights := d.table.Weights
	return weights != nil && !slices.ContainsFunc(weights, func(w float64) bool { return w != math.Trunc(w) })
}
