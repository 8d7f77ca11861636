package id3

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/decisions"
	"github.com/playtree/playtree/id3/internal/sizing"
	"github.com/playtree/playtree/id3/internal/states"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/hint"
	"github.com/playtree/playtree/runtime"
)

// Train learns a brain from the rows of a log where an action started. If the
// log has states, it learns a tree for each, and the transitions. It fails if no
// row has an action, and with the context's error once that is done.
func Train(ctx context.Context, t *dataset.Table, opts Options) (*Result, error) {
	opts, err := opts.complete()
	if err != nil {
		return nil, err
	}
	d, p, err := problemOf(t, opts, nil)
	if err != nil {
		return nil, err
	}
	chosen := d.Len()
	skip, count := d.Misleading(func() *tree.Node {
		greedy := opts.sizing()
		greedy.Greedy = true
		return sizing.Draft(ctx, p, greedy)
	})
	if count > 0 && count < chosen/2 {
		if d, p, err = problemOf(t, opts, skip); err != nil {
			return nil, err
		}
	}
	l := &learned{opts, d, sizing.Learn(ctx, p, opts.sizing()), p.Columns}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result := l.summarize()
	result.Decisions, result.SetAside = chosen, chosen-d.Len()
	result.Brain, err = l.brain(ctx, result)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return result, nil
}

// learned is a finished tree with what it was learned from: all that a [Result] is
// made of.
type learned struct {
	Options
	*decisions.Set
	*sizing.Outcome
	// usable lists the inputs that could be tested.
	usable []int
}

// problemOf returns a log's decisions, without the rows that skip marks, as a
// problem to learn a tree from.
func problemOf(t *dataset.Table, opts Options, skip []bool) (*decisions.Set, sizing.Problem, error) {
	d, err := decisions.Of(t, decisions.Options{Balance: opts.Balance, Skip: skip})
	if err != nil {
		return nil, sizing.Problem{}, err
	}
	start, err := states.Start(t)
	if start != nil && opts.MaxLeaves > 0 && opts.MaxLeaves < len(start.Kids) {
		err = hint.With(fmt.Errorf("%d states need a leaf each, but the limit is %d", len(start.Kids), opts.MaxLeaves), "raise --max-leaves")
	}
	return d, sizing.Problem{Matrix: d.Matrix, Log: d.Log, Start: start, Columns: usableColumns(t, opts)}, err
}

func usableColumns(t *dataset.Table, opts Options) []int {
	declared := opts.like().Inputs
	var columns []int
	for j, in := range t.Inputs {
		if opts.Like == nil || in.Name == runtime.PreviousAction || slices.Contains(opts.Also, in.Name) ||
			slices.ContainsFunc(declared, func(d runtime.Input) bool { return d.Name == in.Name }) {
			columns = append(columns, j)
		}
	}
	return columns
}
