package id3

import (
	"github.com/playtree/playtree/id3/internal/tree"
)

// learnAuto learns with [PruneAuto].
func (l *learner) learnAuto() outcome {
	var ahead func(level int) sketch
	c := l.validate(func(first, likely int) { ahead = l.sketchAhead(l.sample(), first, likely) })
	m, sample := l.Matrix, l.sample()
	l.Progress("learning")
	var begun sketch
	if ahead != nil {
		begun = ahead(c.level)
	} else {
		begun = l.sketch(sample, c.first, c.greedy, l.searchBudget())
	}
	grown, fitter, price := l.structure(begun, c), l.fitter(m, c.repeats), tariff(m, c.level)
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
			return l.structure(l.sketch(c.trials.folds[k].learn, c.first, c.greedy, l.searchBudget().Over(4)), c)
		})
	}
	return o
}
