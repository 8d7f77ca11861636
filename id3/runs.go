package id3

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/id3/internal/drift"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/tree"
)

// noticeRuns reports whether the mistakes in a trial last longer than actions do,
// as in human play, or where dice were logged on every frame. If so, each run of
// one action counts as one observation from now on.
func (l *learner) noticeRuns(t *trial) bool {
	m, runs := l.plan.Sample, 1.0
	for row := 1; row < m.Len(); row++ {
		if m.Labels[row] != m.Labels[row-1] {
			runs += float64(m.Weight(int32(row))) / l.Unit
		}
	}
	const longer, enoughRuns = 2, 30
	if !l.plan.Order.Dependent() || runs < enoughRuns || floats.Sum(t.errors)/l.Unit <= longer*runs {
		return false
	}
	// A leaf of a run or two would be pure, and mean nothing.
	const fewestRuns, mostShare = 10, 0.02
	if l.run = m.Size() / runs; l.MinRows == 0 {
		l.rules.MinWeight = int32(max(min(fewestRuns*l.run, mostShare*m.Size())*l.Unit, 1))
	}
	return true
}

// chargeDrift makes a test dearer the more of a trial's mistakes its input could
// match by chance. The level pays for what all inputs have in common.
func (l *learner) chargeDrift(folds []fold, t *trial) {
	const bitsPerRepeat, reachRuns = 4, 40
	if len(folds) == 0 || len(l.rules.Columns) == 0 || l.Greedy {
		return
	}
	m := l.plan.Sample
	odds := make([][]float64, m.Len())
	l.routeHeldOut(folds, t, func(root, leaf *tree.Node, rows []int32) {
		own := make([]float64, m.Actions)
		l.expect(own, leaf, root)
		for _, row := range rows {
			odds[row] = own
		}
	})
	repeats := drift.Repeats(m, l.rules.Columns, odds, int(reachRuns*l.run))
	least := slices.Min(repeats)
	l.rules.Surcharges = make([]score.Bits, len(m.Columns))
	for i, j := range l.rules.Columns {
		l.rules.Surcharges[j] = m.Bits(bitsPerRepeat * (repeats[i] - least))
	}
}
