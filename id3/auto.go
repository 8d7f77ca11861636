package id3

import (
	"math"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/parallel"
	"github.com/playtree/playtree/id3/internal/tree"
)

// A choice is what validation settled on.
type choice struct {
	// trials has an entry for each level from first up.
	trials trials
	// first is the level at which trees were grown; level is that to prune at.
	first, level int
	repeats      float64
}

// learnAuto learns with [PruneAuto].
func (l *learner) learnAuto() outcome {
	c := l.validate()
	l.Progress("learning")
	m, grown := l.Matrix, l.structure(l.Matrix, c)
	grown = l.limit(l.tariff(m, c.level).Prune(grown))
	return outcome{l.fitter(m, c.repeats).Round(grown, m.Rows()), c.trials, c.level - c.first, c.repeats}
}

// structure returns a tree of all rows that is still to be pruned at c's level.
func (l *learner) structure(m *matrix.Matrix, c choice) *tree.Node {
	sample := l.plan.Sample
	final := l.tariff(m, c.level)
	if !l.plan.Partial {
		sample = m
	} else if l.Greedy {
		return l.extend(m, l.seed, final)
	}
	grown := l.extend(sample, l.seed, l.tariff(sample, c.first))
	if l.Greedy {
		return grown
	}
	search := l.searcher(sample, grown, l.searchBudget())
	grown = search(grown, l.tariff(sample, c.first))
	if c.level > c.first {
		grown = search(grown, l.tariff(sample, c.level))
	}
	// The best tree of a size is seldom the top of a larger one.
	best := grown
	for level := c.level + 2; l.MaxLeaves > 0 && grown.Leaves() > l.MaxLeaves && level < levels; level += 2 {
		if grown = search(grown, l.tariff(sample, level)); l.limit(grown).Errors() < l.limit(best).Errors() {
			best = grown
		}
	}
	if !l.plan.Partial {
		return best
	}
	return l.extend(m, l.fitter(m, 1).Refit(best, m.Rows()), final)
}

// validate chooses the level. Greedy trees are cheap, so they find about where it
// lies; then the search is run near there, and judged in the same way.
func (l *learner) validate() choice {
	l.Progress("validating")
	sample := l.plan.Sample
	c := choice{first: lowestLevel}
	// In a large log, low levels would only fit noise, and at great cost.
	for rows := sample.Size(); rows > 4000 && c.first < -2; rows /= 2 {
		c.first += 2
	}
	folds := l.folds()
	drafts := make([]*tree.Node, len(folds))
	parallel.Each(len(folds), func(k int) {
		drafts[k] = l.extend(folds[k].learn, l.seed, l.tariff(sample, c.first))
	})
	c = l.choose(folds, drafts, c.first)
	if l.Greedy {
		return c
	}
	l.Progress("looking ahead")
	// Where greedy growth finds nothing, looking ahead still may.
	first := max(c.first, min(c.level, 0)-2)
	if l.plan.Order.Dependent() {
		first = max(first, c.level-3)
	}
	parallel.Each(len(folds), func(k int) {
		search := l.searcher(folds[k].learn, drafts[k], l.searchBudget()/int64(max(len(folds), 3)))
		drafts[k] = search(drafts[k], l.tariff(sample, first))
	})
	return l.choose(folds, drafts, first)
}

// choose prunes each fold's tree at every level from first up, and picks a level.
//
// Levels that do within a standard error of the best cannot be told from it. Of
// those it takes the nearest to theory's, which keeps real branches too rare for
// held-out rows to vouch for. If theory is far off, as it is for frames that
// repeat each other, it takes the smallest tree.
func (l *learner) choose(folds []fold, trees []*tree.Node, first int) choice {
	c := choice{first: first, repeats: 1}
	c.trials = l.try(folds, trees, func(n *tree.Node, step int) *tree.Node {
		return l.tariff(l.plan.Sample, first+step).Prune(n)
	})
	if len(folds) == 0 {
		return c
	}
	lowest, highest := c.trials.asGoodAsBest(func(t *trial) []float64 { return t.loss })
	lowest, highest = lowest+first, highest+first
	const nearTheory = 2
	c.level = min(max(0, lowest), highest)
	if lowest > nearTheory {
		c.level = highest
	}
	if l.plan.Order.Dependent() {
		c.repeats = math.Exp2(float64(max(lowest, 0)) / 2)
	}
	return c
}
