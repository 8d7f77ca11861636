package screen

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/sizing"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/round"
)

// Strays returns the rows of a problem that the log's rounding put on the wrong side of
// a threshold. A game that attacks under 2 m logs both actions at 2.00, and a tree
// that learned from those rows would give that hair's breadth branches of its own.
//
// A draft of the sampled rows shows the thresholds. rounding holds how far the values of
// each column may be off.
func Strays(ctx context.Context, p sizing.Problem, sampled []int32, rounding []float64) []int32 {
	all := p.Matrix
	p.Matrix = all.Take(sampled)
	f := strayFinder{m: all, rounding: rounding}
	f.visit(sizing.Draft(ctx, p), all.Rows(), make([]int32, all.Len()), nil)
	return f.strays
}

type strayFinder struct {
	m        *matrix.Matrix
	rounding []float64
	strays   []int32
}

// A zone is the raw values of a column around a threshold.
type zone struct {
	column int
	lo, hi float64
}

func (f *strayFinder) visit(n *tree.Node, rows, spare []int32, above []zone) {
	if n.IsLeaf() {
		return
	}
	s := n.Split
	covers := func(z zone) bool { return z.column == s.Column && z.lo < s.Threshold && s.Threshold < z.hi }
	if !n.Fixed && f.rounding[s.Column] > 0 && !math.IsInf(s.Threshold, 0) && !slices.ContainsFunc(above, covers) {
		reach := 2.6 * f.rounding[s.Column] * f.m.Columns[s.Column].Scale
		z := zone{s.Column, s.Threshold - reach, s.Threshold + reach}
		f.examine(n, rows, z)
		above = append(slices.Clip(above), z)
	}
	for side, part := range n.Split.Partition(f.m, rows, spare) {
		f.visit(n.Kids[side], part, spare, above)
	}
}

// A vote is a row whose action is that of only one side of a zone.
type vote struct {
	row   int32
	value float64
	high  bool
}

// examine notes the strays in a zone, if play around it follows the threshold without
// fault and the draft has found no other reason for them.
func (f *strayFinder) examine(n *tree.Node, rows []int32, z zone) {
	c, width := &f.m.Columns[z.column], z.hi-z.lo
	var inside []vote
	var around, faults, missed int
	for _, row := range c.Between(rows, z.lo-3*width, z.hi+3*width) {
		lowLeaf, highLeaf := f.findWith(n, row, z.column, z.lo), f.findWith(n, row, z.column, z.hi)
		low, high := f.likely(lowLeaf, row), f.likely(highLeaf, row)
		switch v := (vote{row, c.Raw(row), high}); {
		case low == high:
		case z.lo < v.value && v.value < z.hi:
			// Within so thin a zone, a leaf of mixed actions explains nothing.
			leaf := n.Find(f.m, row)
			thin := leaf != lowLeaf && leaf != highLeaf
			if inside = append(inside, v); !f.likely(leaf, row) || thin && leaf.Counts.Top() != int(f.m.Labels[row]) {
				missed++
			}
		default:
			if around++; v.high != (v.value >= z.hi) {
				faults++
			}
		}
	}
	strays, parted := wrongSide(inside, c.Scale, f.rounding[z.column]/2)
	const fewFaults, fewMissed = 50, 10
	if fewFaults*faults <= around && around >= len(strays) && (parted || fewMissed*missed >= len(strays)) {
		f.strays = append(f.strays, strays...)
	}
}

// findWith returns the leaf that a row would reach, were one of its numbers another.
func (f *strayFinder) findWith(n *tree.Node, row int32, column int, value float64) *tree.Node {
	for !n.IsLeaf() {
		side := n.Split.Side(f.m, row)
		if n.Split.Column == column {
			if side = 1; value < n.Split.Threshold {
				side = 0
			}
		}
		n = n.Kids[side]
	}
	return n
}

// likely reports whether a leaf often has the action of a row.
func (f *strayFinder) likely(leaf *tree.Node, row int32) bool {
	const oneIn = 10
	return oneIn*int64(leaf.Counts.Of(int(f.m.Labels[row]))) >= int64(leaf.Counts.Total())
}

// wrongSide returns the rows that vote against the best threshold: the roundest number
// among the mixed values or within slack of them, unless that does clearly worse than
// another. parted says that some threshold has no vote against it.
func wrongSide(votes []vote, scale, slack float64) (strays []int32, parted bool) {
	slices.SortFunc(votes, func(a, b vote) int { return cmp.Compare(a.value, b.value) })
	// against[i] counts the votes against sending the first i low.
	against := make([]int, len(votes)+1)
	for _, v := range votes {
		if !v.high {
			against[0]++
		}
	}
	best, lo, hi := 0, math.Inf(1), math.Inf(-1)
	for i, v := range votes {
		if v.high {
			against[i+1], lo = against[i]+1, min(lo, v.value)
		} else {
			against[i+1], hi = against[i]-1, v.value
		}
		if (i+1 == len(votes) || votes[i+1].value > v.value) && against[i+1] < against[best] {
			best = i + 1
		}
	}
	if parted = lo > hi; math.IsInf(lo, 0) || math.IsInf(hi, 0) {
		return nil, parted
	}
	threshold := round.Between(min(lo, hi)/scale-slack, max(lo, hi)/scale+slack)
	cut := sort.Search(len(votes), func(i int) bool { return votes[i].value/scale >= threshold })
	other := sort.Search(len(votes), func(i int) bool { return votes[i].value/scale > threshold })
	if against[other] < against[cut] {
		cut = other
	}
	if fewest := float64(against[best]); float64(against[cut]) > 2*fewest+3*math.Sqrt(fewest)+2 {
		cut = best
	}
	// Where rows on the threshold itself go both ways, none of them says which side it is on.
	mixed := false
	for i, v := range votes {
		mixed = mixed || v.value/scale == threshold && v.high == (i < cut)
	}
	for i, v := range votes {
		if v.high == (i < cut) || mixed && v.value/scale == threshold {
			strays = append(strays, v.row)
		}
	}
	return strays, parted
}
