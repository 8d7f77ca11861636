package regroup

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/fit"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/id3/internal/tree"
)

// The policy asks for input 0, and then for input 1 or 2. A tree that asks for
// those two first has to repeat input 0 below them.
func TestLiftsARepeatedTest(t *testing.T) {
	m := &matrix.Matrix{Actions: 4, Unit: 1}
	var inputs [3][]bool
	for row := range 800 {
		for j := range inputs {
			inputs[j] = append(inputs[j], row>>j&1 == 1)
		}
		m.Labels = append(m.Labels, uint16(row&1*2+row>>(1+row&1)&1))
	}
	for _, values := range inputs {
		m.Columns = append(m.Columns, matrix.NewColumn(dataset.Bools("b", values)))
	}
	var ask func(columns ...int) *tree.Node
	ask = func(columns ...int) *tree.Node {
		if len(columns) == 0 {
			return &tree.Node{}
		}
		s := &split.Split{Column: columns[0], Ways: 2, Sides: []uint16{0, 1, 0}}
		return &tree.Node{Split: s, Kids: []*tree.Node{ask(columns[1:]...), ask(columns[1:]...)}}
	}
	tariff := tree.Tariff{Leaf: 10 * score.One, Kind: score.One}
	count := func(n *tree.Node) *tree.Node {
		return tariff.Prune(fit.Fitter{Matrix: m, MinWeight: 1}.Word(n, m.Rows()))
	}

	splits, _ := Tree(m, count(ask(2, 1, 0)), m.Rows(), tariff, 1e6)
	small := count(splits)
	if small.Leaves() != 4 || small.Split.Column != 0 || small.Errors() != 0 {
		t.Fatalf("%d leaves under input %d, with %d errors", small.Leaves(), small.Split.Column, small.Errors())
	}
	if again, _ := Tree(m, small, m.Rows(), tariff, 1e6); again != nil {
		t.Error("found a tree cheaper than the policy's")
	}
}

func TestSidesAreThoseOfEachRow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		s, values := &sample{room: &room{}}, 2+random.IntN(20)
		var words []string
		for range 1 + random.IntN(5) {
			s.leaves = append(s.leaves, leaf{size: 1 + random.IntN(rowsPerLeaf)})
			for range s.leaves[len(s.leaves)-1].size {
				words = append(words, strings.Repeat("v", random.IntN(values))) // the empty one is missing
			}
		}
		m := &matrix.Matrix{Columns: []matrix.Column{matrix.NewColumn(dataset.Words("w", words))}}
		test := &split.Split{Ways: 2}
		for range m.Columns[0].Bins + 1 {
			test.Sides = append(test.Sides, uint16(random.IntN(2)))
		}
		row, byCode := int32(0), s.sidesByCode(s.rowsByCode(&m.Columns[0]), test)
		for i, goLeft := range s.sides(m, test) {
			for bit := range s.leaves[i].size {
				if left := goLeft>>bit&1 == 1; left != (test.Side(m, row) == 0) || left != (byCode[i]>>bit&1 == 1) {
					t.Fatalf("sides %v: row %d, with %q, goes left: %v", test.Sides, row, words[row], left)
				}
				row++
			}
		}
	}
}

func TestASlabGivesZerosThatNothingElseHolds(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var s slab[uint16]
	for range 5 {
		var taken [][]uint16
		for i := range 200 {
			part := s.take(random.IntN(1 << random.IntN(13)))
			for at := range part {
				part[at] += uint16(i + 1)
			}
			taken = append(taken, part)
		}
		for i, part := range taken {
			if slices.ContainsFunc(part, func(n uint16) bool { return int(n) != i+1 }) {
				t.Fatalf("part %d was not blank, or is shared", i)
			}
		}
		s = s.emptied()
	}
}

func TestOnlyTestsThatPartTheRowsAlikeShareAPrint(t *testing.T) {
	pieces := []piece{{leaf: 0, rows: 0b1110}, {leaf: 1, rows: 0b1011 << 59}, {leaf: 2, rows: 0b111}}
	parting := map[uint64][3]uint64{}
	for set := range uint64(1 << 12) {
		goLeft := []uint64{set & 15, set >> 4 & 15 << 59, set >> 8}
		var left, right [3]uint64
		for i, p := range pieces {
			left[i], right[i] = p.rows&goLeft[i], p.rows&^goLeft[i]
		}
		print := printOf(pieces, goLeft)
		if other, ok := parting[print]; ok && other != left && other != right {
			t.Fatalf("%b and %b share a print", left, other)
		}
		parting[print] = left
	}
	if len(parting) != 1<<8 {
		t.Errorf("%d prints for the 256 ways to part nine rows", len(parting))
	}
}
