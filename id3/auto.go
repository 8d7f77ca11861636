package id3

import (
	"slices"

	"github.com/playtree/playtree/id3/internal/grow"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/tree"
)

// learnAuto learns with [PruneAuto].
func (l *learner) learnAuto() outcome {
	m, sample := l.Matrix, l.Matrix
	if l.plan.Partial {
		sample = l.plan.Sample
	}
	var begun *opening
	c := l.validate(func(first int) { begun = l.open(sample, first, false, l.searchBudget()) })
	l.Progress("learning")
	if begun == nil {
		begun = l.open(sample, c.first, c.greedy, l.searchBudget())
	}
	grown, fitter, price := l.structure(sample, begun, c), l.fitter(m, c.repeats), tariff(m, c.level)
	if l.plan.Partial {
		fitter.Spread = m.Len() / sample.Len()
		fitter.Leaf = func(leaf *tree.Node, rows []int32, depth int) *tree.Node {
			return l.growFurther(leaf, rows, depth, c)
		}
	}
	grown = l.limit(price.Prune(fitter.Round(grown, m.Rows())))
	o := outcome{grown, c.trials, c.trial(), c.repeats}
	if l.MaxLeaves > 0 && len(c.trials.folds) > 0 {
		o.chosen = l.tryOne(c.trials.folds, func(k int) *tree.Node {
			learn := c.trials.folds[k].learn
			return l.structure(learn, l.open(learn, c.first, c.greedy, l.searchBudget().Over(4)), c)
		})
	}
	return o
}

// An opening is the work on a tree that does not hang on the level chosen.
type opening struct {
	// greedy and searched are the trees of the first level.
	greedy, searched *tree.Node
	search           func(start *tree.Node, t tree.Tariff) *tree.Node
}

func (l *learner) open(m *matrix.Matrix, first int, onlyGreedy bool, budget grow.Budget) *opening {
	o := &opening{greedy: l.extend(m, l.seed, tariff(m, first))}
	if !onlyGreedy {
		o.search = l.searcher(m, o.greedy, budget.Over(2))
		o.searched = o.search(o.greedy, tariff(m, first))
	}
	return o
}

// structure returns the tree of m at the chosen level.
func (l *learner) structure(m *matrix.Matrix, o *opening, c choice) *tree.Node {
	greedy := l.limit(tariff(m, c.level).Prune(o.greedy))
	if c.greedy {
		return greedy
	}
	grown := o.search(o.searched, tariff(m, c.level))
	if l.MaxLeaves == 0 || grown.Leaves() <= l.MaxLeaves {
		return l.limit(grown)
	}
	// The best tree of a size is seldom the top of a larger one, so search again
	// at the levels that give about that size.
	cuts := []*tree.Node{l.limit(grown), greedy}
	for level := c.level + 1; grown.Leaves() > l.MaxLeaves && level < levels; level++ {
		if price := tariff(m, level); price.Prune(grown).Leaves() <= 2*l.MaxLeaves {
			grown = o.search(grown, price)
			cuts = append(cuts, l.limit(grown))
		}
	}
	return slices.MinFunc(cuts, func(a, b *tree.Node) int { return int(a.Errors() - b.Errors()) })
}
