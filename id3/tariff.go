package id3

import (
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/parallel"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/id3/internal/tree"
)

// A tree's size is set by the bits that each leaf must save. Those tried form a
// ladder whose levels rise by √2; level 0 is what theory asks of independent rows.
const (
	lowestLevel = -8
	levels      = 64
)

// tariff returns what a split must save at a level, in a log of m's size. What
// lies above theory's price is there because frames repeat each other, so each
// column bears it in proportion to its luck.
func (l *learner) tariff(m *matrix.Matrix, level int) tree.Tariff {
	const perLogRow = 1.25
	theory := perLogRow * math.Log2(max(m.Size(), 4))
	bits := theory * math.Exp2(float64(level)/2)
	t := tree.Tariff{Leaf: m.Bits(bits), Kind: m.Bits(1)}
	if l.luck != nil && level > 0 {
		t.Leaf, t.Columns = m.Bits(theory), make([]score.Bits, len(l.luck))
		for j, luck := range l.luck {
			t.Columns[j] = m.Bits((bits - theory) * luck)
		}
	}
	return t
}

// measureLuck returns what each column gains on actions that are shifted in time
// against it, over the mean of all. A column that changes slowly, such as a score,
// can fence off one stretch of play, and so seems to explain whatever was done then.
func (l *learner) measureLuck() []float64 {
	const shifts = 6
	m := l.plan.Sample.Coarsened(32, nil)
	gains, rows := make([][]split.Candidate, shifts), m.Rows()
	counts := m.Count(rows)
	parallel.Each(shifts, func(i int) {
		shifted, by := *m, (i+1)*m.Len()/(shifts+1)
		shifted.Labels = slices.Concat(m.Labels[by:], m.Labels[:by])
		if m.Weights != nil {
			shifted.Weights = slices.Concat(m.Weights[by:], m.Weights[:by])
		}
		finder := split.NewFinder(&shifted, split.Rules{Columns: l.rules.Columns, MinWeight: 1})
		node := split.Node{Rows: rows, Counts: counts, Histogram: make(split.Histogram, finder.Cells())}
		finder.Count(node.Histogram, rows)
		gains[i] = finder.Ranked(node, score.Never)
	})
	luck, total := make([]float64, len(m.Columns)), 0.0
	for _, c := range slices.Concat(gains...) {
		gain := max(counts.Loss()-c.Loss, m.Bits(1)).Float()
		luck[c.Split.Column], total = luck[c.Split.Column]+gain, total+gain
	}
	for j := range luck {
		luck[j] *= float64(len(gains[0])) / max(total, 1)
	}
	return luck
}
