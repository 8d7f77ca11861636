package id3

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/decisions"
	"github.com/playtree/playtree/id3/internal/folds"
	"github.com/playtree/playtree/id3/internal/states"
	"github.com/playtree/playtree/id3/internal/survey"
	"github.com/playtree/playtree/internal/audit"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// Train learns a brain from the rows of a log where an action was chosen. If the
// log has states, it learns a tree for each, and the transitions. It fails if no
// row has an action, and with the context's error once that is done.
func Train(ctx context.Context, t *dataset.Table, opts Options) (*Result, error) {
	l, err := learnBrain(ctx, t, opts)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	result, err := l.result()
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return result, nil
}

func learnBrain(ctx context.Context, t *dataset.Table, opts Options) (*learned, error) {
	opts, err := opts.complete()
	if err != nil {
		return nil, err
	}
	d, err := decisions.Of(t, decisions.Options{})
	if err != nil {
		return nil, err
	}
	usable, lists := usableColumns(t, opts)
	start, err := states.Start(t)
	switch {
	case err != nil:
		return nil, err
	case start != nil && opts.MaxLeaves > 0 && opts.MaxLeaves < len(start.Kids):
		err := fmt.Errorf("%d states need a leaf each, but the limit is %d", len(start.Kids), opts.MaxLeaves)
		return nil, hint.With(err, "raise --max-leaves")
	case opts.Plain:
		return learn(ctx, survey.Findings{Table: t, Usable: usable}, opts)
	}
	opts.Progress("looking for distances and timers")
	best, err := learnBest(ctx, opts, survey.New(survey.Request{
		Table: t, Usable: usable, Lists: lists, Kept: opts.Also,
		InOrder: inOrder(d), Like: opts.like(), Seed: opts.Seed,
	}))
	if err != nil {
		return nil, err
	}
	if best.isStaircase() && opts.MaxLeaves == 0 {
		const few = 24
		opts.MaxLeaves = max(few, 2*len(best.writer.states))
		if best, err = learn(ctx, best.found, opts); err != nil {
			return nil, err
		}
		best.verdict = best.missing(busiest(best.account.byLine))
	}
	return best, best.tune(ctx, t)
}

// tune applies the edits that eval would propose for the brain on its own log, unless they
// leave more of the play unexplained. Where the play is mostly chance, so would they be.
func (l *learned) tune(ctx context.Context, t *dataset.Table) error {
	if l.Balance || l.verdict.Kind != VerdictDice && l.verdict.Kind != VerdictMissing {
		return nil
	}
	l.Progress("tuning")
	play, err := replay.NewPlay(ctx, l.brain, t)
	if err != nil {
		return err
	}
	play.Stretches = replay.Sample(play.Stretches, tickedRows)
	edited, err := audit.Tune(ctx, play)
	if err != nil || edited == play.Brain {
		return err
	}
	tuned := *l
	if tuned.brain, err = numbered(edited.Definition()); err != nil {
		return err
	}
	after, err := tuned.takeAccount()
	if err == nil && after.unexplained <= l.account.unexplained {
		l.brain = tuned.brain
	}
	return err
}

// inOrder reports whether each agent's rows follow each other in time. It takes a sign of
// that, since a table that was typed or generated may have any pattern in it.
func inOrder(d *decisions.Set) bool {
	const fewestRows, longRun = 100, 2.5
	t := d.Table
	if t.Weights != nil || t.Len() < fewestRows {
		return false
	}
	if t.Dt != nil || t.Results != nil {
		order := folds.OrderOf(d.Matrix, d.Log)
		return order.Dependent() || order == folds.Independent
	}
	inLongRuns := t.Started == nil && float64(d.Len()) >= longRun*float64(folds.ActionRuns(d.Labels))
	return (t.Episodes != nil || t.Agents != nil || inLongRuns) && folds.OrderOf(d.Matrix, d.Log).Dependent()
}

// usableColumns returns the inputs that a tree may test, and the lists that derived features may read.
func usableColumns(t *dataset.Table, opts Options) (columns, lists []int) {
	like := opts.like()
	for j, in := range t.Inputs {
		wanted := declares(like, in.Name) || in.Name == runtime.PreviousAction || slices.Contains(opts.Also, in.Name)
		switch {
		case opts.Like != nil && !wanted:
		case in.Type == runtime.TypeList:
			lists = append(lists, j)
		default:
			columns = append(columns, j)
		}
	}
	return columns, lists
}

func declares(def runtime.Definition, input string) bool {
	return slices.ContainsFunc(def.Inputs, func(in runtime.Input) bool { return in.Name == input })
}
