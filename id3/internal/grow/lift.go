package grow

import (
	"cmp"
	"slices"

	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/id3/internal/tree"
)

const maxLifts = 6

// repeated returns up to n of the two-way splits below root, those that the most
// rows pass through first. Splits on one column lend each other weight, since
// copies of a test that were fitted to different rows seldom agree exactly.
func repeated(root *tree.Node, n int) []*split.Split {
	type use struct {
		split *split.Split
		rows  int64
	}
	var uses []use
	byColumn := map[int]int64{}
	const enough = 64
	// Breadth first, so that a huge tree gives its upper splits.
	for queue := slices.Clone(root.Kids); len(queue) > 0 && len(uses) < enough; queue = queue[1:] {
		node := queue[0]
		queue = append(queue, node.Kids...)
		if len(node.Kids) != 2 {
			continue
		}
		rows := int64(node.Counts.Total())
		byColumn[node.Split.Column] += rows
		if i := slices.IndexFunc(uses, func(u use) bool { return u.split.Equal(node.Split) }); i >= 0 {
			uses[i].rows += rows
		} else {
			uses = append(uses, use{node.Split, rows})
		}
	}
	slices.SortStableFunc(uses, func(a, b use) int {
		return cmp.Compare(2*b.rows+byColumn[b.split.Column], 2*a.rows+byColumn[a.split.Column])
	})
	splits := make([]*split.Split, min(n, len(uses)))
	for i := range splits {
		splits[i] = uses[i].split
	}
	return splits
}

// lift puts s on top, with a copy of n on each side, cut back to what that
// side's rows need. Unlike a fresh greedy tree, this keeps all that the search
// has found so far.
func (w *worker) lift(n *tree.Node, s *split.Split, rows []int32, depth int) *tree.Node {
	parts := w.partition(s, rows)
	if len(parts[0]) == 0 || len(parts[1]) == 0 {
		return nil
	}
	kids := []*tree.Node{w.reseat(n, parts[0], depth+1), w.reseat(n, parts[1], depth+1)}
	return w.checked(w.Tariff.Join(n, s, kids))
}

// reseat counts n afresh from rows and prunes it. A split may also give way to
// its larger side, as in C4.5's subtree raising.
func (w *worker) reseat(n *tree.Node, rows []int32, depth int) *tree.Node {
	if n.IsLeaf() || depth >= w.MaxDepth || len(rows) == 0 {
		return tree.NewLeaf(w.m.Count(rows))
	}
	parts := w.partition(n.Split, rows)
	largest := largestOf(parts)
	if len(parts[largest]) == len(rows) {
		return w.reseat(n.Kids[largest], rows, depth)
	}
	kids := make([]*tree.Node, len(parts))
	for side, part := range parts {
		kids[side] = w.reseat(n.Kids[side], part, depth+1)
	}
	joined := w.Tariff.Join(tree.Over(kids), n.Split, kids)
	if len(parts) > 2 || kids[largest].IsLeaf() && w.checked(joined) != nil {
		return joined
	}
	const sliver = 8
	if small := parts[1-largest]; w.checked(joined) == nil || len(small) < len(rows)/sliver || kids[1-largest].IsLeaf() {
		if raised := w.absorb(kids[largest], small); raised.Cost <= joined.Cost || w.checked(joined) == nil {
			return raised
		}
	}
	return joined
}

// absorb returns n with more rows added.
func (w *worker) absorb(n *tree.Node, rows []int32) *tree.Node {
	if len(rows) == 0 {
		return n
	}
	if n.IsLeaf() {
		counts := w.m.Count(rows)
		counts.Add(n.Counts)
		return tree.NewLeaf(counts)
	}
	kids := make([]*tree.Node, len(n.Kids))
	for side, part := range w.partition(n.Split, rows) {
		kids[side] = w.absorb(n.Kids[side], part)
	}
	return w.Tariff.Join(tree.Over(kids), n.Split, kids)
}
