package warehouse

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

const (
	// MaxScans is the most passes that the engine makes over a table for one brain,
	// those for the sample included.
	MaxScans = 5
	// examples is how many rows each count fetches.
	examples = 30_000
	// leafPrice is the squared error, in rows, that one more leaf must save. Chance
	// alone saves about 1.
	leafPrice = 3
)

// Train learns a brain from a log's sample, and then mends it on the whole table,
// as in Quinlan's windowing ("Induction of Decision Trees", 1986).
//
// Each scan counts every leaf and action, and draws rows from each pair. Those join
// the sample, so a rare action that a leaf gets wrong is seen far more often than
// it is played, and the learner grows a branch for it. That bias never reaches the
// brain: the next scan gives each leaf its true rows and odds, and of all the
// brains, the one that does best on the whole table is kept.
//
// The result's held-out figures are the sample's.
func Train(ctx context.Context, log *dataset.Table, opts id3.Options) (*id3.Result, error) {
	first, err := id3.Train(ctx, log, opts)
	if err != nil || log.Remote == nil {
		return first, err
	}
	first.Validation.Text += fmt.Sprintf(", in a sample of %s", wording.Counted(log.Len(), "row"))
	best, err := refine(ctx, log, first, opts)
	if errors.Is(err, dataset.ErrNotCountable) {
		first.Notes = append(first.Notes, onSample(err))
		return first, nil
	} else if err != nil {
		return nil, err
	}
	result, err := best.result(first)
	if err != nil {
		return nil, err
	}
	scans, fetched := log.Remote.Cost()
	cost := fmt.Sprintf("that took %d scans, which sent %s", scans, wording.Counted(fetched, "row"))
	result.Notes = append(result.Notes, dataset.Note{Text: "rows and odds count the whole table; " + cost})
	return result, nil
}

func refine(ctx context.Context, log *dataset.Table, learned *id3.Result, opts id3.Options) (best *counted, err error) {
	if opts.Balance {
		return nil, fmt.Errorf("%w: it weighs rare actions up", dataset.ErrNotCountable)
	} else if learned.Lag != 0 || learned.Delay != 0 {
		return nil, fmt.Errorf("%w: its actions answer the inputs of earlier rows", dataset.ErrNotCountable)
	}
	first := learned.Brain.Definition()
	// Where actions last for many rows, shares of rows are not odds.
	opts.NoRandom = opts.NoRandom || slices.ContainsFunc(first.Actions, func(a runtime.Action) bool { return a.Held })
	opts.Plain = opts.Plain || !hasArithmetic(learned.Brain)
	w := newWindow(log.Remote.Widened())
	for tried := map[string]bool{}; !tried[shape(learned.Brain)]; {
		tried[shape(learned.Brain)] = true
		counts, err := log.Remote.Count(ctx, learned.Brain, examples)
		if best != nil && errors.Is(err, dataset.ErrNotCountable) {
			break
		} else if err != nil {
			return nil, err
		}
		c := newCounted(learned, counts.Cells, opts)
		if best == nil || c.cost() < best.cost() {
			best = c
		}
		if scans, _ := log.Remote.Cost(); scans >= MaxScans || c.isPure() {
			break
		}
		if err := w.add(counts, c.leaves); err != nil {
			return nil, err
		}
		if learned, err = id3.Train(ctx, w.Table, opts); err != nil {
			return nil, err
		}
		if learned.Lag != 0 || learned.Delay != 0 {
			break
		}
	}
	return best, nil
}

func hasArithmetic(b *runtime.Brain) bool {
	p := lowering.Of(b)
	return slices.ContainsFunc(p.Exprs, func(e core.Expr) bool { return len(e.Of) > 0 }) ||
		slices.ContainsFunc(p.Tests, func(t core.Test) bool {
			return t.Op <= core.Equal && p.Exprs[t.Right].Op == core.InputValue
		})
}

// shape spells a brain's tests, without its leaves.
func shape(b *runtime.Brain) string {
	var text []byte
	new(b.Definition()).Walk(runtime.Visitor{Test: func(t *runtime.Test) {
		spelled, _ := json.Marshal(t) // a brain is JSON
		text = append(text, spelled...)
	}})
	return string(text)
}

func eachLeaf(n *runtime.Node, visit func(*runtime.Node)) {
	if n.Kind != runtime.KindIf {
		visit(n)
		return
	}
	for i := range n.Branches {
		eachLeaf(&n.Branches[i].Body, visit)
	}
}
