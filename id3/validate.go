package id3

import (
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/parallel"
)

// A choice is what validation settled on.
type choice struct {
	// trials has an entry for each level from first up.
	trials trials
	// first is the level at which trees were grown; level is that to prune at.
	first, level int
	// repeats is about how many rows make one independent observation.
	repeats float64
	// greedy says not to search.
	greedy bool
}

func (c choice) trial() *trial { return &c.trials.all[c.level-c.first] }

// validate chooses the level. Greedy trees are cheap, so they find about where it
// lies; then the search is run near there, and judged in the same way. If it is
// sure before then that the choice will be to search, it tells foresee the first
// level and the likely one.
func (l *learner) validate(foresee func(first, likely int)) choice {
	l.Progress("validating")
	folds := l.folds()
	drafts, greedy := l.draft(folds)
	if l.noticeRuns(greedy.trial()) {
		l.chargeDrift(folds, greedy.trial())
		drafts, greedy = l.draft(folds)
	}
	if l.starved(greedy.trial()) {
		l.planFolds(largeSampleRows)
		folds = l.folds()
		drafts, greedy = l.draft(folds)
	}
	if l.Greedy {
		return greedy
	}
	l.Progress("looking ahead")
	// Where greedy growth finds nothing, looking ahead still may.
	first := max(greedy.first, min(greedy.level, l.expectedLevel())-2)
	if l.plan.Order.Dependent() {
		first = max(first, greedy.level-3)
	}
	if l.run <= 1 {
		foresee(first, max(first, l.expectedLevel()))
	}
	parallel.Each(len(folds), func(k int) {
		searcher := l.searcher(folds[k].learn, drafts[k], l.searchBudget().Over(max(len(folds), 3)))
		drafts[k] = searcher.search(l.ctx, drafts[k], tariff(l.plan.Sample, first))
	})
	searched := l.choose(folds, drafts, first)
	// With few observations, the best of many trees is often only the luckiest.
	if l.run > 1 && !searched.trial().beats(greedy.trial()) {
		return greedy
	}
	searched.greedy = false
	return searched
}

// starved reports whether a trial's trees have more leaves than the sample has rows
// to find them by. Their upper tests are then chosen half blind, and a tree that
// grows on from the other rows repeats its branches many times over.
func (l *learner) starved(t *trial) bool {
	const manyLeaves = 1000
	return l.plan.Partial && l.MaxLeaves == 0 && len(t.trees) > 0 && t.leaves() > manyLeaves
}

// draft grows a greedy tree for each fold, and chooses the level for those.
func (l *learner) draft(folds []fold) ([]*tree.Node, choice) {
	first := lowestLevel
	// In a large log, low levels usually fit only noise, and at great cost.
	for rows := l.plan.Sample.Size(); rows > 4000 && first < -2; rows /= 2 {
		first += 2
	}
	drafts := slices.Repeat([]*tree.Node{l.seed}, len(folds))
	for ; ; first -= 2 {
		parallel.Each(len(folds), func(k int) { drafts[k] = l.extend(folds[k].learn, drafts[k], tariff(l.plan.Sample, first)) })
		c := l.choose(folds, drafts, first)
		// A tree of a sample grows on from the other rows instead.
		if first == lowestLevel || len(folds) == 0 || l.plan.Partial || !c.trials.stillRising() {
			return drafts, c
		}
	}
}

// choose prunes each fold's tree at every level from first up, and picks a level.
//
// Levels that do within a standard error of the best cannot be told from it. Of
// those it takes the nearest to the expected one. That keeps real branches which
// are too rare for held-out rows to vouch for, and none that only luck favours.
func (l *learner) choose(folds []fold, trees []*tree.Node, first int) choice {
	c := choice{first: first, level: first, repeats: 1, greedy: true}
	c.trials = l.try(folds, trees, func(n *tree.Node, step int) *tree.Node {
		return tariff(l.plan.Sample, first+step).Cut(n)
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
// does to keep. A log of a few dozen rows was most likely typed, and has no noise.
func (l *learner) expectedLevel() int {
	const large, small, typed, typedRows = 8000, -3, -6, 40
	switch rows := l.plan.Sample.Size(); {
	case l.plan.Order.Dependent():
		return 0
	case rows < typedRows:
		return typed
	default:
		return min(max(int(math.Round(math.Log2(rows/large))), small), 0)
	}
}
