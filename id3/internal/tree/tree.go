// Package tree stores a tree while it is being learned, and says what it costs.
package tree

import (
	"cmp"
	"slices"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/internal/lists"
)

// A Node is a leaf, or a split with a kid for each side. It is never changed
// once it is made, so trees share their parts.
type Node struct {
	Split  *split.Split
	Kids   []*Node
	Counts score.Counts
	// Loss is what the node would cost as a leaf.
	Loss score.Bits
	// Cost is the loss of the leaves below, plus the tariff of the splits.
	Cost score.Bits
	// Fixed marks the split on the state, which is never pruned or moved.
	Fixed bool
	// Wording is set on the splits of a finished tree.
	Wording *Wording
	// Terms is set in a rule, which only a finished tree has. Rows that meet all of them go to
	// its first kid, and the rest to its second. Its Split is that of the first.
	Terms []Term
}

// A Term is a split, with the side that meets it.
type Term struct {
	Split   *split.Split
	Side    uint16
	Wording *Wording
}

// Meets reports whether a row meets all of some terms.
func Meets(terms []Term, m *matrix.Matrix, row int32) bool {
	return !slices.ContainsFunc(terms, func(t Term) bool { return t.Split.Side(m, row) != t.Side })
}

// NewRule returns a rule of at least one term.
func NewRule(terms []Term, then, otherwise *Node) *Node {
	n := Over([]*Node{then, otherwise})
	n.Split, n.Terms, n.Kids = terms[0].Split, terms, []*Node{then, otherwise}
	return n
}

// Tests returns what n asks: the terms of a rule, the split of another node, or nothing.
func (n *Node) Tests() []Term {
	if n.Terms != nil || n.IsLeaf() || n.Fixed {
		return n.Terms
	}
	return []Term{{Split: n.Split, Wording: n.Wording}}
}

// AllTests returns what n and all below it ask.
func (n *Node) AllTests() (all []Term) {
	n.Walk(func(n *Node) { all = append(all, n.Tests()...) })
	return all
}

// Gain returns the loss that n's own test saves.
func (n *Node) Gain() score.Bits {
	gain := n.Loss
	for _, kid := range n.Kids {
		gain -= kid.Loss
	}
	return gain
}

// Wording is what it takes to print a split.
type Wording struct {
	// Left of a number are the values below Value, or up to it with OrEqual.
	Value   float64
	OrEqual bool
	// Below and Above are the nearest values on each side, among the rows of the split.
	Below, Above float64
	// Seen says which codes of an enum reached the split; a number has only
	// the code for a missing value.
	Seen []bool
}

// NewLeaf returns a leaf of rows with the given counts.
func NewLeaf(counts score.Counts) *Node {
	loss := counts.Loss()
	return &Node{Counts: counts, Loss: loss, Cost: loss}
}

// IsLeaf reports whether n has no split.
func (n *Node) IsLeaf() bool { return n.Split == nil }

// Below returns the depth of n's kids. A fixed split does not count.
func (n *Node) Below(depth int) int {
	if n.Fixed {
		return depth
	}
	return depth + 1
}

// AsLeaf returns n without its split.
func (n *Node) AsLeaf() *Node {
	if n.IsLeaf() {
		return n
	}
	return &Node{Counts: n.Counts, Loss: n.Loss, Cost: n.Loss}
}

// WithKids returns n with other kids that hold the same rows. It leaves Cost
// as it was.
func (n *Node) WithKids(kids []*Node) *Node {
	if slices.Equal(kids, n.Kids) {
		return n
	}
	changed := *n
	changed.Kids = kids
	return &changed
}

// Walk visits n and then all below it.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, kid := range n.Kids {
		kid.Walk(visit)
	}
}

// AllLeaves returns the leaves, in order.
func (n *Node) AllLeaves() []*Node { return n.where((*Node).IsLeaf) }

// AllSplits returns the nodes that ask a test, each before those below it.
func (n *Node) AllSplits() []*Node {
	return n.where(func(n *Node) bool { return !n.IsLeaf() && !n.Fixed })
}

// DistinctSplits returns the tests of [Node.AllSplits], each once.
func (n *Node) DistinctSplits() (splits []*split.Split) {
	for _, own := range n.AllSplits() {
		if !slices.ContainsFunc(splits, own.Split.Equal) {
			splits = append(splits, own.Split)
		}
	}
	return splits
}

func (n *Node) where(keep func(*Node) bool) (kept []*Node) {
	n.Walk(func(n *Node) {
		if keep(n) {
			kept = append(kept, n)
		}
	})
	return kept
}

// Unexplained returns the loss of the leaves.
func (n *Node) Unexplained() (loss score.Bits) {
	for _, leaf := range n.AllLeaves() {
		loss += leaf.Loss
	}
	return loss
}

// Leaves counts the leaves.
func (n *Node) Leaves() int {
	if n.IsLeaf() {
		return 1
	}
	leaves := 0
	for _, kid := range n.Kids {
		leaves += kid.Leaves()
	}
	return leaves
}

// Errors returns the weight of the rows whose action is not their leaf's likeliest.
func (n *Node) Errors() int32 {
	if n.IsLeaf() {
		return n.Counts.Errors()
	}
	var errors int32
	for _, kid := range n.Kids {
		errors += kid.Errors()
	}
	return errors
}

// Find returns the leaf that a row reaches.
func (n *Node) Find(m *matrix.Matrix, row int32) *Node {
	for !n.IsLeaf() {
		switch {
		case n.Terms == nil:
			n = n.Kids[n.Split.Side(m, row)]
		case Meets(n.Terms, m, row):
			n = n.Kids[0]
		default:
			n = n.Kids[1]
		}
	}
	return n
}

// Route calls visit with each leaf and the rows that reach it. It reorders rows
// and overwrites spare, which is at least as long.
func (n *Node) Route(m *matrix.Matrix, rows, spare []int32, visit func(leaf *Node, rows []int32)) {
	if n.IsLeaf() {
		visit(n, rows)
		return
	}
	for side, part := range n.Split.Partition(m, rows, spare) {
		if len(part) > 0 {
			n.Kids[side].Route(m, part, spare, visit)
		}
	}
}

// A Tariff says what a split must save to be worth having: the minimum
// description length principle (Quinlan and Rivest, Information and Computation
// 80(3), 1989).
type Tariff struct {
	// Leaf is charged for each leaf that a split adds.
	Leaf score.Bits
	// Kind is charged likewise for each action but one at the split. The more
	// actions there are, the more a split gains by chance.
	Kind score.Bits
	// KeepAll keeps a split even where it does not pay.
	KeepAll bool
}

// Of returns the charge for each leaf that is added to a node.
func (t Tariff) Of(counts score.Counts) score.Bits {
	return t.Leaf + t.Kind*score.Bits(max(counts.Kinds()-1, 0))
}

func (t Tariff) ofSplit(n *Node, s *split.Split) score.Bits {
	return s.Price + t.Of(n.Counts)*score.Bits(s.Ways-1)
}

// Join returns a node with the rows of like, split by s into kids; or a leaf,
// if that is no dearer. It does not keep the slice.
func (t Tariff) Join(like *Node, s *split.Split, kids []*Node) *Node {
	cost := t.ofSplit(like, s)
	for _, kid := range kids {
		cost += kid.Cost
	}
	if cost >= like.Loss && !t.KeepAll && !like.Fixed {
		return like.AsLeaf()
	}
	n := &Node{Split: s, Kids: slices.Clone(kids), Counts: like.Counts, Loss: like.Loss, Cost: cost, Fixed: like.Fixed}
	if s == like.Split {
		n.Wording = like.Wording
	}
	return n
}

// Prune returns the cheapest tree that can be had by cutting n back.
func (t Tariff) Prune(n *Node) *Node {
	if n.IsLeaf() {
		return n
	}
	kids := make([]*Node, 0, 2)
	for _, kid := range n.Kids {
		kids = append(kids, t.Prune(kid))
	}
	return t.Join(n, n.Split, kids)
}

// Over returns a leaf that holds the rows of all the kids.
func Over(kids []*Node) *Node {
	counts := kids[0].Counts
	for _, kid := range kids[1:] {
		counts = counts.Plus(kid.Counts)
	}
	return NewLeaf(counts)
}

// StrayShare estimates the share of wrong actions where play is not mixed: that of the
// purer leaves, since dice raise it and nothing lowers it.
func (n *Node) StrayShare() float64 {
	leaves := lists.Map(n.AllLeaves(), func(n *Node) score.Counts { return n.Counts })
	stray := func(c score.Counts) float64 { return float64(c.Errors()) / float64(max(c.Total(), 1)) }
	slices.SortStableFunc(leaves, func(a, b score.Counts) int { return cmp.Compare(stray(a), stray(b)) })
	left := n.Counts.Total() / 3
	for _, c := range leaves {
		if left -= c.Total(); left < 0 {
			return stray(c)
		}
	}
	return 0
}

// LooksScripted reports whether the purer leaves have next to no wrong actions. A person slips
// everywhere, and a script nowhere.
func (n *Node) LooksScripted() bool { return n.StrayShare() < 0.01 }
