package id3

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/grow"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/prune"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/tree"
)

// binsFor returns how many bins suit an exact search of so many rows. More bins
// take longer to scan, and fewer leave more rows to sort inside the best ones.
func binsFor(rows int) int { return min(max(int(math.Sqrt(float64(rows))/4), 16), 200) }

// A tree's size is set by the bits that each leaf must save. Those tried form a
// ladder whose levels rise by √2; level 0 is what theory asks of independent rows.
const (
	lowestLevel = -8
	levels      = 64
)

// tariff returns what a split must save at a level, in a log of m's size.
func tariff(m *matrix.Matrix, level int) tree.Tariff {
	const perLogRow = 1.25
	theory := perLogRow * math.Log2(max(m.Size(), 4))
	return tree.Tariff{Leaf: m.Bits(theory * math.Exp2(float64(level)/2)), Kind: m.Bits(1)}
}

// settings returns how a tree grows under a tariff. One that is grown in full is
// plain ID3's: it takes no account of the price of a split.
func (l *learner) settings(t tree.Tariff) grow.Settings {
	settings := grow.Settings{Rules: l.rules, Tariff: t, MaxDepth: cmp.Or(l.MaxDepth, math.MaxInt)}
	settings.Priced = !t.KeepAll
	return settings
}

// extend grows the leaves of start greedily from all of m, with exact thresholds.
func (l *learner) extend(m *matrix.Matrix, start *tree.Node, t tree.Tariff) *tree.Node {
	return grow.New(l.ctx, m.Binned(binsFor(m.Len())), l.settings(t)).Extend(start, m.Rows())
}

// A searcher makes trees of one matrix cheaper, within a budget of work for each.
type searcher struct {
	*learner
	coarse *matrix.Matrix
	// rows are reordered by each search, and their order plays a part in the next.
	rows   []int32
	budget grow.Budget
}

func (s searcher) search(ctx context.Context, start *tree.Node, t tree.Tariff) *tree.Node {
	return grow.New(ctx, s.coarse, s.settings(t)).Search(start, s.rows, s.budget)
}

// searcher cuts numbers into few bins, and at the thresholds of draft, a greedy
// tree: it has most of the right tests, if in the wrong places.
func (l *learner) searcher(m *matrix.Matrix, draft *tree.Node, budget grow.Budget) searcher {
	var splits []*tree.Node
	draft.Walk(func(n *tree.Node) {
		if !n.IsLeaf() && m.Columns[n.Split.Column].Numeric && !math.IsInf(n.Split.Threshold, 0) {
			splits = append(splits, n)
		}
	})
	slices.SortStableFunc(splits, func(a, b *tree.Node) int { return cmp.Compare(b.Loss-b.Cost, a.Loss-a.Cost) })
	cuts, bins := make([][]float64, len(m.Columns)), min(binsFor(m.Len()), 24)
	for _, n := range splits {
		if own := &cuts[n.Split.Column]; len(*own) < 2*bins && !slices.Contains(*own, n.Split.Threshold) {
			*own = append(*own, n.Split.Threshold)
		}
	}
	return searcher{l, m.Coarsened(bins, cuts), m.Rows(), budget}
}

// searchBudget returns the work that the final search may do. A unit takes two to
// four nanoseconds. A small log should feel instant, so its search gets what time
// its numbers leave, which are the dear part of all else. A large one gets a fifth
// of a second, unless its tree is unusually hard to find.
func (l *learner) searchBudget() grow.Budget {
	const smallCells, small, perNumber, least, most, overtime = 20_000, 10e6, 1000, 1e6, 100e6, 12
	rows, left := float64(l.plan.Sample.Len()), small
	for _, j := range l.rules.Columns {
		if l.Columns[j].Numeric {
			left -= perNumber * rows
		}
	}
	size := max(rows*float64(len(l.rules.Columns))/smallCells, 1)
	usual := min(max(least*size*size*size, left), most)
	return grow.Budget{Usual: int64(usual), Most: int64(usual * min(size, overtime))}
}

// joinSame drops the splits that only tell odds apart: all, if there are to be no
// dice; or those that too few runs of frames vouch for.
func (l *learner) joinSame(n *tree.Node) *tree.Node {
	const bitsPerRun = 12
	switch {
	case l.NoRandom:
		return prune.OddsOnly(n, score.Never)
	case l.run > 1:
		return prune.OddsOnly(n, l.Bits(bitsPerRun*l.run))
	}
	return n
}

// limit applies the options that cut a tree back further.
func (l *learner) limit(n *tree.Node) *tree.Node {
	return prune.ToSize(l.joinSame(n), cmp.Or(l.MaxLeaves, math.MaxInt))
}
