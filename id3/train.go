package id3

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/fit"
	"github.com/playtree/playtree/id3/internal/folds"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/hint"
	"github.com/playtree/playtree/runtime"
)

// sampleRows is about the most rows that structure is searched for and validated
// on, or largeSampleRows for a tree too large for that. Thresholds, leaves and any
// further branches are fitted to all rows.
const sampleRows, largeSampleRows = 60_000, 250_000

// Train learns a brain from the rows of a log where an action started. If the
// log has states, it learns a tree for each, and the transitions. It fails if no
// row has an action, and with the context's error once that is done.
func Train(ctx context.Context, t *dataset.Table, opts Options) (*Result, error) {
	l, err := newLearner(ctx, t, opts, nil)
	if err != nil {
		return nil, err
	}
	decisions := l.Len()
	if skip, count := l.misleading(); count > 0 && count < decisions/2 {
		if l, err = newLearner(ctx, t, opts, skip); err != nil {
			return nil, err
		}
	}
	learn := l.learnAuto
	if l.Prune != PruneAuto {
		learn = l.learnClassic
	}
	learned := learn()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result := l.summarize(learned)
	result.Decisions, result.SetAside = decisions, decisions-l.Len()
	result.Brain, err = l.brain(learned, result)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err != nil {
		return nil, err
	}
	return result, nil
}

// A learner holds what all stages of one call of Train share.
type learner struct {
	Options
	*decisions
	ctx   context.Context
	rules split.Rules
	// seed is what every tree grows from: a leaf, or the split on the state.
	seed *tree.Node
	plan *folds.Plan
	// run is how many rows in a row make one observation, once that is known.
	run float64
}

// An outcome is a finished tree, and how the sizes that were tried did.
type outcome struct {
	tree   *tree.Node
	trials trials
	chosen *trial
	// repeats is about how many rows make one independent observation.
	repeats float64
}

func newLearner(ctx context.Context, t *dataset.Table, opts Options, skip []bool) (*learner, error) {
	opts, err := opts.complete()
	if err != nil {
		return nil, err
	}
	d, err := decisionsOf(t, opts.Balance, skip)
	if err != nil {
		return nil, err
	}
	l := &learner{Options: opts, decisions: d, ctx: ctx, seed: &tree.Node{}, run: 1}
	l.rules = split.Rules{
		Columns:   usableColumns(t, opts),
		MinWeight: int32(min(max(math.Round(float64(opts.MinRows)*d.Unit), 1), math.MaxInt32)),
		Multiway:  opts.Multiway,
		Ratio:     opts.Criterion == CriterionGainRatio,
	}
	if err := l.seedStates(); err != nil {
		return nil, err
	}
	l.planFolds(sampleRows)
	return l, nil
}

func (l *learner) planFolds(maxRows int) {
	l.plan = folds.New(l.Matrix, folds.Settings{Episodes: l.episodes(), Counted: l.counted(), MaxRows: maxRows, Seed: l.Seed})
}

// sample returns the rows that structure is searched for on.
func (l *learner) sample() *matrix.Matrix {
	if l.plan.Partial {
		return l.plan.Sample
	}
	return l.Matrix
}

func usableColumns(t *dataset.Table, opts Options) []int {
	var declared []runtime.Input
	if opts.Like != nil {
		declared = opts.Like.Definition().Inputs
	}
	var columns []int
	for j, in := range t.Inputs {
		if opts.Like == nil || in.Name == runtime.PreviousAction || slices.Contains(opts.Also, in.Name) ||
			slices.ContainsFunc(declared, func(d runtime.Input) bool { return d.Name == in.Name }) {
			columns = append(columns, j)
		}
	}
	return columns
}

// maxStates is far above any designed brain's.
const maxStates = 255

// seedStates makes the seed a split on the state, if the log has states.
func (l *learner) seedStates() error {
	state := l.table.State
	if state == nil {
		return nil
	}
	states := len(state.Values) + len(state.Unlisted)
	switch {
	case states > maxStates:
		return hint.With(fmt.Errorf("column %q has %d different states, and the limit is %d", state.Name, states, maxStates), "name the state's column with --state")
	case l.MaxLeaves > 0 && l.MaxLeaves < states:
		return hint.With(fmt.Errorf("%d states need a leaf each, but the limit is %d", states, l.MaxLeaves), "raise --max-leaves")
	case states == 0:
		return nil
	}
	byState := &split.Split{Column: len(l.table.Inputs), Ways: states, Sides: make([]uint16, states+1)}
	for code := range states {
		byState.Sides[code] = uint16(code)
	}
	l.seed = &tree.Node{Split: byState, Kids: slices.Repeat([]*tree.Node{{}}, states), Fixed: true}
	return nil
}

func (l *learner) fitter(m *matrix.Matrix, repeats float64) fit.Fitter {
	return fit.Fitter{Matrix: m, MinWeight: l.rules.MinWeight, Repeats: repeats}
}
