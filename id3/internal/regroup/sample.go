package regroup

import (
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/id3/internal/tree"
)

const rowsPerLeaf = 63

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
	root.Route(m, rows, make([]int32, len(rows)), func(n *tree.Node, rows []int32) {
		size, top := min(len(rows), rowsPerLeaf), n.Counts.Top()
		s.leaves = append(s.leaves, leaf{n, size, top})
		for i := range size {
			picked = append(picked, rows[i*len(rows)/size])
		}
	})
	few := m.Take(picked)
	for _, t := range root.DistinctSplits() {
		s.tests = append(s.tests, test{t, s.sides(few, t)})
	}
	return s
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
