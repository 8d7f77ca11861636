package grow

import (
	"slices"
	"sync"

	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/id3/internal/tree"
)

const (
	maxWidth  = 24
	maxPasses = 6
)

// A Budget is an amount of [Grower.Work].
type Budget struct {
	// Usual is what a search aims for. It may go on up to Most, for as long as
	// the tree keeps shrinking fast.
	Usual, Most int64
}

// Over returns the nth part of b.
func (b Budget) Over(n int) Budget { return Budget{b.Usual / int64(n), b.Most / int64(n)} }

// Search returns a tree of rows that costs no more than start does. It reorders
// rows, which start was counted from.
//
// It takes turns at two things. It regroups the tree, which finds a better order
// for the tests that it has. And it looks ahead, which finds tests that it lacks:
// at each node it tries several splits, finishes each greedily and keeps the
// cheapest (Babbar et al., Near-Optimal Decision Trees in a SPLIT Second, arXiv
// 2502.15988).
func (g *Grower) Search(start *tree.Node, rows []int32, budget Budget) (best *tree.Node) {
	began, ahead := g.Work(), &lookAhead{}
	best = g.Tariff.Prune(start)
	// try makes a change, and returns how many leaves' worth of cost it saved.
	try := func(change func(w *worker) *tree.Node) float64 {
		before := best.Cost
		g.withWorker(func(w *worker) { best = change(w) })
		return float64(before-best.Cost) / float64(g.Tariff.Leaf+1)
	}
	regroup := func(w *worker) *tree.Node {
		const usualLeaves = 80
		size := max(float64(best.Leaves())/usualLeaves, 1)
		return w.regroup(best, rows, 0, min(int64(size*size*float64(budget.Usual)), budget.Most)/6)
	}
	// worthMore reports whether a saving is large, or there is work to spare for a small one.
	worthMore := func(saved float64) bool {
		const fast = 0.1
		return saved > fast*float64(best.Leaves()) || saved > 0 && g.Work()-began < budget.Usual*3/4
	}
	for pass := 0; ; pass++ {
		for again := true; again; {
			again = worthMore(try(regroup)) && g.Work()-began < budget.Most
		}
		if pass == maxPasses || !ahead.plan(g, best, len(rows), began+budget.Usual-g.Work()) ||
			!worthMore(try(func(w *worker) *tree.Node { return w.improve(ahead, best, rows, 0) })) {
			return best
		}
		try(func(w *worker) *tree.Node { return w.refit(best, best, rows, 0) })
	}
}

// A lookAhead says how many splits are tried at each node.
type lookAhead struct {
	// mixedWidth is for a leaf whose actions are mixed: it may hide a rule in
	// which no input gains anything alone. width is for every other node.
	width, mixedWidth int
	// done holds the sets of rows that earlier passes looked ahead from.
	done sync.Map
}

func isMixedLeaf(n *tree.Node) bool { return n.IsLeaf() && n.Counts.Errors() > n.Counts.Total()/5 }

// plan sets the widths to what one pass can afford, and reports whether that is
// anything. To try one split at every node grows each node again once for each
// node above it.
func (a *lookAhead) plan(g *Grower, root *tree.Node, rows int, budget int64) bool {
	var bins int
	g.withWorker(func(w *worker) { bins = w.finder.Bins() })
	perWeight := float64(rows*(len(g.Columns)/2+3)) / float64(max(root.Counts.Total(), 1))
	all, mixed := 1.0, 1.0
	var visit func(n *tree.Node, depth int)
	visit = func(n *tree.Node, depth int) {
		work := float64(n.Counts.Total())*perWeight + float64(bins*(13*n.Counts.Kinds()/4+8)+500)
		if all += work * float64(depth+1); isMixedLeaf(n) {
			mixed += 2 * work
		}
		for _, kid := range n.Kids {
			visit(kid, n.Below(depth))
		}
	}
	visit(root, 0)
	a.mixedWidth = min(int(float64(budget)/mixed), maxWidth)
	a.width = min(int((float64(budget)-float64(a.mixedWidth)*mixed/2)/all), maxWidth)
	return budget > 0 && (a.width > 0 || a.mixedWidth > 1 && mixed > 1)
}

// improve returns a tree of rows that costs no more than best.
func (w *worker) improve(a *lookAhead, best *tree.Node, rows []int32, depth int) *tree.Node {
	width := a.width
	if isMixedLeaf(best) {
		width = max(width, a.mixedWidth)
	}
	if !best.Fixed && w.finished(best.AsLeaf(), depth) {
		return best
	}
	if !best.Fixed && width > 0 {
		if _, done := a.done.LoadOrStore(fingerprint(rows), true); !done {
			best = w.tryTops(width, best, rows, depth)
		}
	}
	if best.IsLeaf() {
		return best
	}
	parts := w.partition(best.Split, rows)
	kids := make([]*tree.Node, len(parts))
	w.each(len(rows), len(parts), func(w *worker, side int) {
		kids[side] = w.improve(a, best.Kids[side], parts[side], best.Below(depth))
	})
	return w.Tariff.Join(best, best.Split, kids)
}

// tryTops returns the cheapest of best and of the greedy trees below other splits.
// The earliest wins a tie.
func (w *worker) tryTops(width int, best *tree.Node, rows []int32, depth int) *tree.Node {
	leaf, h := best.AsLeaf(), w.histogram(rows, best.Counts)
	tops := w.tops(width, split.Node{Rows: rows, Counts: leaf.Counts, Histogram: h}, best.Split)
	trials := make([]*tree.Node, len(tops))
	w.each(len(rows), len(tops), func(w *worker, i int) {
		own := w.blank()
		own.Set(h)
		trials[i] = w.growBelow(leaf, tops[i], slices.Clone(rows), own, depth)
	})
	w.free = append(w.free, h)
	for _, trial := range trials {
		if trial.Cost < best.Cost {
			best = trial
		}
	}
	return best
}

// tops returns up to width splits to try, other than now: each column's best, and
// then the plain ones.
func (w *worker) tops(width int, node split.Node, now *split.Split) (tops []*split.Split) {
	add := func(s *split.Split) {
		if len(tops) < width && (now == nil || !s.Equal(now)) && !slices.ContainsFunc(tops, s.Equal) {
			tops = append(tops, s)
		}
	}
	ranked := w.finder.Ranked(node, score.Never)
	for _, c := range ranked {
		// A split that gains nothing is best only by chance, and seldom near the middle.
		if node.Counts.Loss()-c.Loss < w.Tariff.Leaf && w.m.Columns[c.Split.Column].Numeric {
			c.Split = append(w.finder.Plain(node, c.Split.Column), c.Split)[0]
		}
		add(c.Split)
	}
	for i := 0; i < len(ranked) && len(tops) < width; i++ {
		for _, s := range w.finder.Plain(node, ranked[i].Split.Column) {
			add(s)
		}
	}
	return tops
}

// fingerprint names a set of rows, whatever their order.
func fingerprint(rows []int32) uint64 {
	var sum uint64
	for _, row := range rows {
		x := uint64(row+1) * 0x9e3779b97f4a7c15
		sum += x * (x>>29 | 1)
	}
	return sum
}
