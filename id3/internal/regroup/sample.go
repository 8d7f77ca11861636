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
	// maxCodes is the most values of an enum whose rows are kept value by value.
	maxCodes = 32
)

// A sample is a tree's leaves, each with a few of its rows, and the tests to
// regroup them by.
type sample struct {
	*room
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

func newSample(r *room, m *matrix.Matrix, root *tree.Node, rows []int32) *sample {
	s := &sample{room: r}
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
	splits := testsOf(root, few, sizes)
	s.tests = make([]test, len(splits))
	byCode := make([][]uint64, len(few.Columns))
	for i, t := range splits {
		c := &few.Columns[t.Column]
		if c.Numeric || c.Bins > maxCodes {
			s.tests[i] = test{t, s.sides(few, t)}
			continue
		}
		if byCode[t.Column] == nil {
			byCode[t.Column] = s.rowsByCode(c)
		}
		s.tests[i] = test{t, s.sidesByCode(byCode[t.Column], t)}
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
	root.Walk(func(n *tree.Node) {
		if !n.IsLeaf() {
			add(n.Split)
		}
	})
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
	words, row := s.words.take(len(s.leaves)), 0
	for i, leaf := range s.leaves {
		words[i] = t.GoLeft(m, row, leaf.size)
		row += leaf.size
	}
	return words
}

// rowsByCode returns, code after code of an enum, a word for each leaf with a bit
// for each of its rows that has the code.
func (s *sample) rowsByCode(c *matrix.Column) []uint64 {
	words, row := s.words.take((c.Bins+1)*len(s.leaves)), int32(0)
	for i, leaf := range s.leaves {
		for bit := range leaf.size {
			words[c.Code(row)*len(s.leaves)+i] |= 1 << bit
			row++
		}
	}
	return words
}

// sidesByCode is sides for an enum, without a look at any row.
func (s *sample) sidesByCode(byCode []uint64, t *split.Split) []uint64 {
	words := s.words.take(len(s.leaves))
	for code, side := range t.Sides {
		if side == 0 {
			for i, rows := range byCode[code*len(words):][:len(words)] {
				words[i] |= rows
			}
		}
	}
	return words
}
