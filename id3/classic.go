package id3

import (
	"math"

	"github.com/playtree/playtree/id3/internal/folds"
	"github.com/playtree/playtree/id3/internal/grow"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/prune"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/parallel"
)

// learnClassic grows a tree in full and then prunes it in one of the classic ways.
func (l *learner) learnClassic() outcome {
	l.Progress("validating")
	held := l.folds()
	trees := make([]*tree.Node, len(held))
	parallel.Each(len(held), func(k int) { trees[k] = l.classic(held[k].learn, l.searchBudget().Over(max(len(held), 3))) })
	// Step 0 is the tree as it is; the others show what smaller ones would do.
	cut := func(n *tree.Node, step int) *tree.Node {
		if step == 0 {
			return n
		}
		return prune.CostComplexity(n, l.Unit*math.Exp2(float64(step-3)/2))
	}
	o := outcome{trials: l.try(held, trees, cut), repeats: 1}
	step := 0
	if l.Prune == PruneCostComplexity && len(held) > 0 {
		step = o.trials.withinOneError()
	}
	if o.chosen = &o.trials.all[step]; l.MaxLeaves > 0 {
		o.chosen = l.tryOne(held, func(k int) *tree.Node { return l.limit(o.trials.all[step].trees[k]) })
	}
	l.Progress("learning")
	grown := l.limit(cut(l.classic(l.Matrix, l.searchBudget()), step))
	o.tree = l.fitter(l.Matrix, 1).Word(grown, l.Rows())
	return o
}

// classic returns a tree of m, pruned unless that takes cross-validation.
func (l *learner) classic(m *matrix.Matrix, budget grow.Budget) *tree.Node {
	switch l.Prune {
	case PrunePessimistic:
		return prune.Pessimistic(l.full(m, budget), m.Unit)
	case PruneReducedError:
		settings := folds.Settings{Counted: l.counted(), MaxRows: math.MaxInt, Seed: l.Seed}
		if m == l.Matrix {
			settings.Episodes = l.episodes()
		}
		if plan := folds.New(m, settings); plan.Folds > 1 {
			learn, heldOut := plan.Fold(0)
			return prune.ReducedError(l.full(plan.Sample.Take(learn), budget), plan.Sample, heldOut)
		}
	}
	return l.full(m, budget)
}

// full grows a tree until each leaf is pure or cannot be split. Unless growth is
// greedy, its top is the cheapest tree that a search finds.
func (l *learner) full(m *matrix.Matrix, budget grow.Budget) *tree.Node {
	top := l.seed
	if !l.Greedy {
		sample, level := m, -2
		if m.Len() > sampleRows {
			sample = m.Take(folds.New(m, folds.Settings{MaxRows: sampleRows, Seed: l.Seed}).Origin)
		} else if m.Size() < 2000 {
			level = -4
		}
		price := tariff(sample, level)
		top = l.extend(sample, top, price)
		top = l.searcher(sample, top, budget).search(l.ctx, top, price)
		fitter := l.fitter(m, 1)
		fitter.Spread = m.Len() / sample.Len()
		top = fitter.Refit(top, m.Rows())
	}
	return l.extend(m, top, tree.Tariff{KeepAll: true})
}
