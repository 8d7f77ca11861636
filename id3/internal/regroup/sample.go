package regroup

import (
	"slices"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/id3/internal/tree"
)

const (
	rowsPerLeaf = 63
	// maxUnseen is the most values of an enum whose side is left open.
	maxUnseen = 4
	maxTests  = 1024
)

// A sample is a tree's leaves, each with a few of its rows, and the tests to
// regroup them by.
type sample struct {
	leaves []leaf
	tests  []test
}

type leaf struct {
	*tree.Node
	// size counts its sampled rows; top is its likeliest action.
	size, top int
}

type test struct {
	split *split.Split
	// goLeft has a word for each leaf, with a bit for each of its rows.
	goLeft []uint64
}

func newSample(m *matrix.Matrix, root *tree.Node, rows []int32) *sample {
	s := &sample{}
	picked := make([]int32, 0, min(len(rows), rowsPerLeaf*root.Leaves()))
	sizes := map[*tree.Node]int{}
	root.Route(m, rows, make([]int32, len(rows)), func(n *tree.Node, rows []int32) {
		size, top := min(len(rows), rowsPerLeaf), n.Counts.Top()
		s.leaves, sizes[n] = append(s.leaves, leaf{n, size, top}), size
		for i := range size {
			picked = append(picked, rows[i*len(rows)/size])
		}
	})
	few := m.Take(picked)
	for _, t := range testsOf(root, few, sizes) {
		s.tests = append(s.tests, test{t, s.sides(few, t)})
	}
	return s
}

// testsOf returns a tree's distinct splits, and their completions. The rows of few
// are in the order of the leaves, which have the given numbers of them.
func testsOf(root *tree.Node, few *matrix.Matrix, sizes map[*tree.Node]int) []*split.Split {
	var splits []*split.Split
	byColumn := make([][]*split.Split, len(few.Columns))
	add := func(t *split.Split) {
		if own := &byColumn[t.Column]; len(splits) < maxTests && !slices.ContainsFunc(*own, t.Equal) {
			splits, *own = append(splits, t), append(*own, t)
		}
	}
	for _, n := range root.AllSplits() {
		add(n.Split)
	}
	// A copy of a test, deep in the tree, knows only the values that reach it.
	next := 0
	var visit func(n *tree.Node)
	visit = func(n *tree.Node) {
		first := next
		next += sizes[n]
		for _, kid := range n.Kids {
			visit(kid)
		}
		if !n.IsLeaf() && n.Split.Sides != nil {
			completions(few, n.Split, first, next, add)
		}
	}
	visit(root)
	return splits
}

// completions yields the splits that agree with t on the values of some rows, and
// send the column's other values either way.
func completions(m *matrix.Matrix, t *split.Split, from, to int, yield func(*split.Split)) {
	c := &m.Columns[t.Column]
	seen := make([]bool, c.Bins+1)
	seen[c.Bins] = !c.HasMissing
	for row := from; row < to; row++ {
		seen[c.Code(int32(row))] = true
	}
	var unseen []int
	for code, ok := range seen {
		if !ok {
			unseen = append(unseen, code)
		}
	}
	for set := 1; len(unseen) <= maxUnseen && set < 1<<len(unseen); set++ {
		other := *t
		other.Sides = slices.Clone(t.Sides)
		for i, code := range unseen {
			other.Sides[code] ^= uint16(set >> i & 1)
		}
		yield(&other)
	}
}

// sides works out which way t sends each sampled row. They are the rows of m.
func (s *sample) sides(m *matrix.Matrix, t *split.Split) []uint64 {
	words, row := make([]uint64, len(s.leaves)), int32(0)
	for i, leaf := range s.leaves {
		var left uint64
		for bit := range leaf.size {
			left |= uint64(1-t.Side(m, row)) << bit
			row++
		}
		words[i] = left
	}
	return words
}
