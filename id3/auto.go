package id3

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/id3/internal/grow"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/parallel"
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
	draft := func() choice {
		parallel.Each(len(folds), func(k int) { drafts[k] = l.extend(folds[k].learn, l.seed, tariff(sample, c.first)) })
		return l.choose(folds, drafts, c.first)
	}
	c = draft()
	if l.run = l.runLength(c.trial()); l.run > 1 {
		// A leaf of a run or two would be pure, and mean nothing.
		const fewestRuns, mostShare = 5, 0.02
		if l.MinRows == 0 {
			l.rules.MinWeight = int32(max(min(fewestRuns*l.run, mostShare*sample.Size())*l.Unit, 1))
		}
		c = draft()
	}
	if l.Greedy {
		return c
	}
	l.Progress("looking ahead")
	// Where greedy growth finds nothing, looking ahead still may.
	first := max(c.first, min(c.level, l.expectedLevel())-2)
	if l.plan.Order.Dependent() {
		first = max(first, c.level-3)
	}
	parallel.Each(len(folds), func(k int) {
		search := l.searcher(folds[k].learn, drafts[k], l.searchBudget().Over(max(len(folds), 3)))
		drafts[k] = search(drafts[k], tariff(sample, first))
	})
	searched := l.choose(folds, drafts, first)
	if c.greedy = l.run > 1 && !searched.trial().beats(c.trial()); c.greedy {
		return c // with few observations, the best of many trees is often only the luckiest
	}
	return searched
}

// choose prunes each fold's tree at every level from first up, and picks a level.
//
// Levels that do within a standard error of the best cannot be told from it. Of
// those it takes the nearest to the expected one. That keeps real branches which are too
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
	c.level = min(max(l.expectedLevel(), lowest+first), highest+first)
	if l.plan.Order.Dependent() {
		c.repeats = max(math.Exp2(float64(c.level)/2), l.run)
	}
	return c
}

// expectedLevel is the level to take unless held-out rows speak against it. In a
// small log of independent rows it is lower than theory's: a real branch often
// has too few rows there to prove itself, and costs more to miss than a false one
// does to keep.
func (l *learner) expectedLevel() int {
	const large, lowest = 8000, -3
	if l.plan.Order.Dependent() {
		return 0
	}
	return min(max(int(math.Round(math.Log2(l.plan.Sample.Size()/large))), lowest), 0)
}

// runLength returns the mean length of a run of one action, if the mistakes in a
// trial last longer than that; or else 1. They do in human play, and where dice
// were logged on every frame. Each run is then one observation.
func (l *learner) runLength(t *trial) float64 {
	m, changes := l.plan.Sample, l.Unit
	for row := 1; row < m.Len(); row++ {
		if m.Labels[row] != m.Labels[row-1] {
			changes += float64(m.Weight(int32(row)))
		}
	}
	const longer, enoughRuns = 2, 30
	if !l.plan.Order.Dependent() || changes < enoughRuns*l.Unit || floats.Sum(t.errors) <= longer*changes {
		return 1
	}
	return m.Size() * m.Unit / changes
}
