package sizing

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/fit"
	"github.com/playtree/playtree/id3/internal/grow"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/prune"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/id3/internal/tree"
)

// Tariff returns what a split must save at a level, in a log of m's size.
func Tariff(m *matrix.Matrix, level int) tree.Tariff {
	theory := bitsPerLogRow * math.Log2(max(m.Size(), 4))
	return tree.Tariff{Leaf: m.Bits(theory * math.Exp2(float64(level)/2)), Kind: m.Bits(1)}
}

// A grower grows trees by fixed rules. A stage that finds other rules returns
// another grower.
type grower struct {
	Settings
	ctx   context.Context
	rules split.Rules
	start *tree.Node
	// unit is the weight of one row, and run how many rows make one observation.
	unit, run float64
}

func newGrower(ctx context.Context, p Problem, s Settings) grower {
	m := p.Matrix
	rules := split.Rules{
		Columns:    p.Columns,
		MinWeight:  int32(min(max(math.Round(float64(s.MinRows)*m.Unit), 1), math.MaxInt32)),
		Multiway:   s.Multiway,
		Ratio:      s.Ratio,
		Surcharges: make([]score.Bits, len(m.Columns)),
	}
	for j, cost := range p.Costs {
		rules.Surcharges[j] = m.Bits(cost)
	}
	return grower{Settings: s, ctx: ctx, rules: rules, start: cmp.Or(p.Start, &tree.Node{}), unit: m.Unit, run: 1}
}

// under returns how a tree grows under a tariff. One that is grown in full is
// plain ID3's: it takes no account of the price of a split.
func (g grower) under(t tree.Tariff) grow.Settings {
	settings := grow.Settings{Rules: g.rules, Tariff: t, MaxDepth: cmp.Or(g.MaxDepth, math.MaxInt)}
	settings.Priced = !t.KeepAll
	return settings
}

// extend grows the leaves of start greedily from all of m, with exact thresholds.
func (g grower) extend(m *matrix.Matrix, start *tree.Node, t tree.Tariff) *tree.Node {
	return grow.New(g.ctx, m.Binned(matrix.BinsFor(m.Len())), g.under(t)).Extend(start, m.Rows())
}

func (g grower) fitter(m *matrix.Matrix, repeats float64) fit.Fitter {
	return fit.Fitter{Matrix: m, MinWeight: g.rules.MinWeight, Repeats: repeats}
}

// guess returns the tree of m that tests nothing.
func (g grower) guess(m *matrix.Matrix) *tree.Node { return g.fitter(m, 1).Word(g.start, m.Rows()) }

// A search makes a tree cheaper under a tariff, within a budget of work.
type search func(start *tree.Node, t tree.Tariff) *tree.Node

// searchOf returns a search of m. It cuts numbers into few bins, and at the
// thresholds of draft, a greedy tree: that has most of the right tests, if in the
// wrong places.
func (g grower) searchOf(m *matrix.Matrix, draft *tree.Node, budget grow.Budget) search {
	splits := slices.DeleteFunc(draft.AllSplits(), func(n *tree.Node) bool {
		return !m.Columns[n.Split.Column].Numeric || math.IsInf(n.Split.Threshold, 0)
	})
	slices.SortStableFunc(splits, func(a, b *tree.Node) int { return cmp.Compare(b.Loss-b.Cost, a.Loss-a.Cost) })
	cuts, bins := make([][]float64, len(m.Columns)), min(matrix.BinsFor(m.Len()), 24)
	for _, n := range splits {
		if own := &cuts[n.Split.Column]; len(*own) < 2*bins && !slices.Contains(*own, n.Split.Threshold) {
			*own = append(*own, n.Split.Threshold)
		}
	}
	coarse, rows := m.Coarsened(bins, cuts), m.Rows()
	return func(start *tree.Node, t tree.Tariff) *tree.Node {
		return grow.New(g.ctx, coarse, g.under(t)).Search(start, rows, budget)
	}
}

// budget returns the work that the final search of a sample may do.
func (g grower) budget(sample *matrix.Matrix) grow.Budget {
	rows, left := float64(sample.Len()), smallWork
	for _, j := range g.rules.Columns {
		if sample.Columns[j].Numeric {
			left -= workPerNumber * rows
		}
	}
	size := max(rows*float64(len(g.rules.Columns))/smallCells, 1)
	usual := min(max(leastWork*size*size*size, left), mostWork)
	return grow.Budget{Usual: int64(usual), Most: int64(usual * min(size, overtime))}
}

// joinSame drops the splits that only tell odds apart: all, if there are to be no
// dice; or those that too few runs of frames vouch for.
func (g grower) joinSame(n *tree.Node) *tree.Node {
	switch {
	case g.NoRandom:
		return prune.OddsOnly(n, score.Never)
	case g.run > 1:
		return prune.OddsOnly(n, score.Of(oddsBitsPerRun*g.run*g.unit))
	}
	return n
}

// limit applies the settings that cut a tree back further.
func (g grower) limit(n *tree.Node) *tree.Node {
	return prune.ToSize(g.joinSame(n), cmp.Or(g.MaxLeaves, math.MaxInt))
}
