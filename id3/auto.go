package id3

import (
	"slices"

	"github.com/playtree/playtree/id3/internal/grow"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/tree"
)

// learnAuto learns with [PruneAuto].
func (l *learner) learnAuto() outcome {
	c := l.validate()
	l.Progress("learning")
	m, fitter := l.Matrix, l.fitter(l.Matrix, c.repeats)
	price := tariff(m, c.level)
	var grown *tree.Node
	if sample := l.plan.Sample; l.plan.Partial {
		grown = l.structure(sample, c, l.searchBudget())
		fitter.Spread = m.Len() / sample.Len()
		fitter.Leaf = func(leaf *tree.Node, rows []int32, depth int) *tree.Node {
			return l.growFurther(leaf, rows, depth, c)
		}
	} else {
		grown = l.structure(m, c, l.searchBudget())
	}
	grown = l.limit(price.Prune(fitter.Round(grown, m.Rows())))
	o := outcome{grown, c.trials, c.trial(), c.repeats}
	if l.MaxLeaves > 0 && len(c.trials.folds) > 0 {
		o.chosen = l.tryOne(c.trials.folds, func(k int) *tree.Node {
			return l.structure(c.trials.folds[k].learn, c, l.searchBudget().Over(4))
		})
	}
	return o
}

// structure returns the tree of m at the chosen level.
func (l *learner) structure(m *matrix.Matrix, c choice, budget grow.Budget) *tree.Node {
	grown := l.extend(m, l.seed, tariff(m, c.first))
	greedy := l.limit(tariff(m, c.level).Prune(grown))
	if c.greedy {
		return greedy
	}
	search := l.searcher(m, grown, budget.Over(2))
	grown = search(search(grown, tariff(m, c.first)), tariff(m, c.level))
	if l.MaxLeaves == 0 || grown.Leaves() <= l.MaxLeaves {
		return l.limit(grown)
	}
	// The best tree of a size is seldom the top of a larger one, so search again
	// at the levels that give about that size.
	cuts := []*tree.Node{l.limit(grown), greedy}
	for level := c.level + 1; grown.Leaves() > l.MaxLeaves && level < levels; level++ {
		if price := tariff(m, level); price.Prune(grown).Leaves() <= 2*l.MaxLeaves {
			grown = search(grown, price)
			cuts = append(cuts, l.limit(grown))
		}
	}
	return slices.MinFunc(cuts, func(a, b *tree.Node) int { return int(a.Errors() - b.Errors()) })
}
