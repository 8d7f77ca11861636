package id3

import (
	"math"

	"gonum.org/v1/gonum/floats"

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
	// greedy says not to search.
	greedy bool
}

func (c choice) trial() *trial { return &c.trials.all[c.level-c.first] }

// learnAuto learns with [PruneAuto].
func (l *learner) learnAuto() outcome {
	c := l.validate()
	l.Progress("learning")
	m, grown := l.Matrix, l.structure(l.Matrix, c)
	grown = l.limit(tariff(m, c.level).Prune(grown))
	return outcome{l.fitter(m, c.repeats).Round(grown, m.Rows()), c.trials, c.level - c.first, c.repeats}
}

// structure returns a tree of all rows that is still to be pruned at c's level.
func (l *learner) structure(m *matrix.Matrix, c choice) *tree.Node {
	sample := l.plan.Sample
	final := tariff(m, c.level)
	if !l.plan.Partial {
		sample = m
	} else if c.greedy {
		return l.extend(m, l.seed, final)
	}
	grown := l.extend(sample, l.seed, tariff(sample, c.first))
	if c.greedy {
		return grown
	}
	search := l.searcher(sample, grown, l.searchBudget())
	grown = search(grown, tariff(sample, c.first))
	if c.level > c.first {
		grown = search(grown, tariff(sample, c.level))
	}
	// The best tree of a size is seldom the top of a larger one.
	best := grown
	for level := c.level + 2; l.MaxLeaves > 0 && grown.Leaves() > l.MaxLeaves && level < levels; level += 2 {
		if grown = search(grown, tariff(sample, level)); l.limit(grown).Errors() < l.limit(best).Errors() {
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
		drafts[k] = l.extend(folds[k].learn, l.seed, tariff(sample, c.first))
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
		drafts[k] = search(drafts[k], tariff(sample, first))
	})
	if searched := l.choose(folds, drafts, first); len(folds) == 0 || !l.fitsChance(searched.trial(), c.trial()) {
		return searched
	}
	c.greedy = true
	return c
}

// choose prunes each fold's tree at every level from first up, and picks a level.
//
// Levels that do within a standard error of the best cannot be told from it. Of
// those it takes the nearest to theory's. That keeps real branches which are too
// rare for held-out rows to vouch for, and no branch that only luck favours.
func (l *learner) choose(folds []fold, trees []*tree.Node, first int) choice {
	c := choice{first: first, level: first, repeats: 1, greedy: l.Greedy}
	c.trials = l.try(folds, trees, func(n *tree.Node, step int) *tree.Node {
		return tariff(l.plan.Sample, first+step).Prune(n)
	})
	if len(folds) == 0 {
		return c
	}
	lowest, highest := c.trials.asGoodAsBest()
	c.level = min(max(0, lowest+first), highest+first)
	if l.plan.Order.Dependent() {
		c.repeats = math.Exp2(float64(max(c.level, 0)) / 2)
	}
	return c
}

// fitsChance reports whether a search seems to have fitted chance. Where mistakes
// last longer than actions do, as in human play, the log has far fewer
// independent observations than rows, and the best of many trees may be only the
// luckiest. The search must then show a better tree, or a clearly smaller one.
func (l *learner) fitsChance(searched, greedy *trial) bool {
	m, changes := l.plan.Sample, 0.0
	for row := 1; row < m.Len(); row++ {
		if m.Labels[row] != m.Labels[row-1] {
			changes += float64(m.Weight(int32(row)))
		}
	}
	const longer, smaller = 2, 0.8
	return l.plan.Order.Dependent() && floats.Sum(greedy.errors) > longer*changes &&
		greedy.asGoodAs(searched) && searched.leaves() > smaller*greedy.leaves()
}
