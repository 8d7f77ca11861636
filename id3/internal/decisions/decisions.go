// Package decisions picks the rows of a log where an action was chosen, and gives
// each a label and a weight.
package decisions

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/folds"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/hint"
)

// A Set is the rows of a log where an action started.
type Set struct {
	// Matrix has the columns of [matrix.Of].
	*matrix.Matrix
	Table *dataset.Table
	// Log says which of the rows belong together.
	Log folds.Log
	// Names names each label. They are sorted, so that the first by name wins
	// a tie, as it does when a brain is run.
	Names []string
	// Counts holds the weight of each action, and RowWeight that of one of its rows.
	Counts    score.Counts
	RowWeight []float64
	// origin holds the table's row for each; it is nil where all are decisions.
	origin []int32
	// labelOf holds the label of each code of the action column, or -1.
	labelOf []int16
}

// Options say which rows count, and how much.
type Options struct {
	// Balance makes each action weigh as much as any other.
	Balance bool
	// Skip is nil, or marks the rows of the table to leave out.
	Skip []bool
}

// Of returns a log's decisions. It fails if there are none.
func Of(t *dataset.Table, opts Options) (*Set, error) {
	if t.Action == nil {
		return nil, errors.New("the log has no action column")
	}
	d := &Set{Matrix: matrix.Of(t), Table: t}
	someStateless := t.State != nil && t.State.Missing > 0 && t.State.Missing < t.Len()
	leftOut := func(row int32) bool {
		return !t.Decided(int(row)) || someStateless && t.State.Code(int(row)) < 0 || opts.Skip != nil && opts.Skip[row]
	}
	for row := range int32(t.Len()) {
		if leftOut(row) {
			d.origin = slices.DeleteFunc(lists.Range(t.Len()), leftOut)
			d.Matrix = d.Take(d.origin)
			break
		}
	}
	if t.Len() == 0 || d.origin != nil && len(d.origin) == 0 {
		return nil, hint.With(errors.New("no action starts on any row of the log"),
			"check its started column, or leave that out with --ignore started")
	}
	if err := d.label(); err != nil {
		return nil, err
	}
	isFraction := func(weight float64) bool { return weight != math.Trunc(weight) }
	d.Log = folds.Log{Episodes: t.Episodes, Agents: t.Agents, Frames: t.Timeline.FrameRate > 0}
	d.Log.Counted = t.Weights != nil && !slices.ContainsFunc(t.Weights, isFraction)
	if d.origin != nil {
		d.Log.Episodes, d.Log.Agents = column.Pick(t.Episodes, d.origin), column.Pick(t.Agents, d.origin)
	}
	d.weigh(opts.Balance)
	tally := make(score.Tally, d.Actions)
	for row, label := range d.Labels {
		tally[label] += d.Weight(int32(row))
	}
	d.Counts = tally.Counts()
	return d, nil
}

// TableRow returns the table's row for a decision.
func (d *Set) TableRow(row int) int {
	if d.origin == nil {
		return row
	}
	return int(d.origin[row])
}

// maxActions is far above any game's, and keeps a histogram within megabytes.
const maxActions = 4096

func (d *Set) label() error {
	action, n := d.Table.Action, d.Table.Len()
	if d.origin != nil {
		n = len(d.origin)
	}
	names := slices.Concat(action.Values, action.Unlisted)
	occurs := make([]bool, len(names))
	for row := range n {
		occurs[action.Code(d.TableRow(row))] = true
	}
	for code, name := range names {
		if occurs[code] {
			d.Names = append(d.Names, name)
		}
	}
	if d.Actions = len(d.Names); d.Actions > maxActions {
		return hint.With(fmt.Errorf("column %q has %d different actions, and the limit is %d", action.Name, d.Actions,
			maxActions), "name the action's column with --action")
	}
	slices.Sort(d.Names)
	d.labelOf = slices.Repeat([]int16{-1}, len(names))
	for code, name := range names {
		if label, found := slices.BinarySearch(d.Names, name); found {
			d.labelOf[code] = int16(label)
		}
	}
	d.Labels = make([]uint16, n)
	for row := range d.Labels {
		d.Labels[row] = uint16(d.labelOf[action.Code(d.TableRow(row))])
	}
	return nil
}

// plainWeight returns how many rows a decision stands for.
func (d *Set) plainWeight(row int) float64 {
	if d.Table.Weights == nil {
		return 1
	}
	return d.Table.Weights[d.TableRow(row)]
}

// weigh gives the rows whole-number weights. Counts stay as they are, so that
// they give the same tree as the rows written out; other weights are scaled.
func (d *Set) weigh(balance bool) {
	d.RowWeight = slices.Repeat([]float64{1}, d.Actions)
	if d.Table.Weights == nil && !balance {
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
	if balance || !d.Log.Counted {
		scale = steps / mean
	}
	scale = min(scale, maxTotal/total)
	// Weights below 1 rank rows against each other; they do not make fewer.
	d.Unit = scale * min(mean, 1)
	for label := range d.RowWeight {
		d.RowWeight[label] = scale
		if balance {
			d.RowWeight[label] *= total / float64(d.Actions) / totals[label]
		}
		if balance && d.RowWeight[label] >= 1 { // so that whole rows are not rounded again
			d.RowWeight[label] = math.Round(d.RowWeight[label])
		}
	}
	d.Weights = make([]int32, d.Len())
	for row, label := range d.Labels {
		d.Weights[row] = int32(max(math.Round(d.plainWeight(row)*d.RowWeight[label]), 1))
	}
}
