package grow

import (
	"slices"
	"sync"

	"github.com/playtree/playtree/id3/internal/fit"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/id3/internal/tree"
)

// A search makes a tree cheaper, from the root down. At each node it tries
// other splits on top, in two ways:
//
//   - It looks ahead: it takes one of the splits with the most gain and finishes
//     the tree greedily (Babbar et al., Near-Optimal Decision Trees in a SPLIT
//     Second, arXiv 2502.15988).
//   - It lifts a test from below. Where growth put the wrong test on top, the
//     right one is repeated in the branches; see lift.go.
type search struct {
	// width is how many splits are looked ahead from at each node.
	width int
	// done holds the sets of rows that earlier passes looked ahead from.
	done sync.Map
}

const (
	maxWidth  = 16
	maxPasses = 6
)

// Search returns a tree of rows that costs no more than start does, for about
// budget in [Grower.Work]. It reorders rows.
func (g *Grower) Search(start *tree.Node, rows []int32, budget int64) *tree.Node {
	began := g.Work()
	best := g.Extend(start, rows)
	s := &search{width: widthFor(budget, g.passWork(best, len(rows)))}
	refitter := fit.Fitter{Matrix: g.m, MinWeight: g.MinWeight}
	for range maxPasses {
		before := best.Cost
		g.withWorker(func(w *worker) { best = w.improve(s, best, rows, 0) })
		if moved := g.Extend(refitter.Refit(best, rows), rows); moved.Cost < best.Cost {
			best = moved
		}
		if best.Cost >= before || g.Work()-began > budget {
			break
		}
	}
	return best
}

// passWork estimates the work of a pass that looks ahead from one split at each
// node: every node is grown again once for each node above it.
func (g *Grower) passWork(root *tree.Node, rows int) int64 {
	var cells int
	g.withWorker(func(w *worker) { cells = w.finder.Cells() / g.m.Actions })
	perWeight := float64(rows*(len(g.Columns)/2+3)) / float64(max(root.Counts.Total(), 1))
	var visit func(n *tree.Node, depth int) float64
	visit = func(n *tree.Node, depth int) float64 {
		work := float64(n.Counts.Total())*perWeight + float64(cells*(2*n.Counts.Kinds()+g.m.Actions/4)+500)
		work *= float64(depth + 1)
		for _, kid := range n.Kids {
			work += visit(kid, below(n, depth))
		}
		return work
	}
	return int64(visit(root, 0))
}

// widthFor spends about half of the budget on the first pass.
func widthFor(budget, passWork int64) int {
	return int(min(budget/2/max(passWork, 1), maxWidth))
}

// improve returns a tree of rows that costs no more than best.
func (w *worker) improve(s *search, best *tree.Node, rows []int32, depth int) *tree.Node {
	if !best.Fixed {
		if w.finished(best.AsLeaf(), depth) {
			return best
		}
		best = w.bestTop(s, best, rows, depth)
	}
	if best.IsLeaf() {
		return best
	}
	parts := w.partition(best.Split, rows)
	kids := make([]*tree.Node, len(parts))
	w.each(len(rows), len(parts), func(w *worker, side int) {
		kids[side] = w.improve(s, best.Kids[side], parts[side], below(best, depth))
	})
	return w.Tariff.Join(best, best.Split, kids)
}

// bestTop returns the cheapest of best and of the trees with another split on top.
func (w *worker) bestTop(s *search, best *tree.Node, rows []int32, depth int) *tree.Node {
	if _, done := s.done.LoadOrStore(fingerprint(rows), true); !done && s.width > 0 {
		best = w.lookAhead(s.width, best, rows, depth)
	}
	if best.IsLeaf() {
		return best
	}
	lifts := repeated(best, min(s.width+2, maxLifts))
	return w.cheapest(best, rows, len(lifts), func(w *worker, i int, rows []int32) *tree.Node {
		return w.lift(best, lifts[i], rows, depth)
	})
}

func (w *worker) lookAhead(width int, best *tree.Node, rows []int32, depth int) *tree.Node {
	leaf, h := best.AsLeaf(), w.histogram(rows)
	node := split.Node{Rows: rows, Counts: leaf.Counts, Histogram: h}
	var splits []*split.Split
	add := func(s *split.Split) {
		if len(splits) < width && (best.IsLeaf() || !s.Equal(best.Split)) && !slices.ContainsFunc(splits, s.Equal) {
			splits = append(splits, s)
		}
	}
	if !best.IsLeaf() {
		for _, s := range repeated(best, width/3) {
			add(s)
		}
	}
	ranked := w.finder.Ranked(node, score.Never)
	for _, c := range ranked {
		add(c.Split)
	}
	for i := 0; i < len(ranked) && len(splits) < width; i++ {
		for _, s := range w.finder.Singles(node, ranked[i].Split.Column) {
			add(s)
		}
	}
	best = w.cheapest(best, rows, len(splits), func(w *worker, i int, rows []int32) *tree.Node {
		own := w.blank()
		copy(own, h)
		return w.checked(w.growBelow(leaf, splits[i], rows, own, depth))
	})
	w.free = append(w.free, h)
	return best
}

// cheapest returns the cheapest of best and n trials, each of which gets its own
// copy of rows and may give nil. The earliest wins a tie.
func (w *worker) cheapest(best *tree.Node, rows []int32, n int, trial func(w *worker, i int, rows []int32) *tree.Node) *tree.Node {
	trials := make([]*tree.Node, n)
	w.each(len(rows), n, func(w *worker, i int) { trials[i] = trial(w, i, slices.Clone(rows)) })
	for _, t := range trials {
		if t != nil && t.Cost < best.Cost {
			best = t
		}
	}
	return best
}

// checked returns n, or nil if a side of its split is too light.
func (w *worker) checked(n *tree.Node) *tree.Node {
	if len(n.Kids) == 2 && min(n.Kids[0].Counts.Total(), n.Kids[1].Counts.Total()) < w.MinWeight {
		return nil
	}
	return n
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
