// Package regroup looks for a cheaper tree that acts as a given one does.
//
// Where growth put the wrong test on top, the right one is repeated below, and
// each region of the policy is cut into several leaves. The right tests are all
// there, then, and a right one cuts through next to no leaf. So the search needs
// no rows but a few dozen from each leaf, held as the bits of a word, which makes
// it about a hundred times as fast as growing from histograms.
//
// It is a limited discrepancy search with a cache (Kiossou et al., Time
// Constrained DL8.5 Using Limited Discrepancy Search, ECML PKDD 2022). Its costs
// are estimates: the caller counts the result afresh.
package regroup

import (
	"math"
	"math/bits"
	"slices"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/lists"
)

// maxOptions is how many tests are kept for each group, and so also the most
// discrepancies that one choice can use.
const maxOptions = 6

// A piece is those of one leaf's sampled rows that reach a group.
type piece struct {
	leaf int
	rows uint64
	// top has a bit for the leaf's likeliest action.
	top uint64
}

// A group is a node of the trees that are tried.
type group struct {
	pieces []piece
	// tests lists those that may still part the pieces.
	tests   []uint16
	options []option
	// cost is that of the best tree so far, whose top is options[best], or a
	// leaf if best is negative. It can fall no lower than floor.
	cost, floor, tariff score.Bits
	best                int
	// searched is the most discrepancies tried so far, plus one.
	searched int
}

type option struct {
	test uint16
	kids [2]*group
}

type search struct {
	*sample
	tariff tree.Tariff
	groups map[uint64]*group
	// tally and tops are blank between groups; counts lists the actions of the last.
	tally        score.Tally
	tops         []bool
	counts       score.Counts
	live         []uint16
	work, budget int64
}

// Tree returns the splits of the cheapest tree that it finds for about a budget
// of work, or nil if that is no cheaper than root; and the work done. Its leaves
// are blank. It reorders rows, which are those that root was counted from; root
// has only two-way splits.
func Tree(m *matrix.Matrix, root *tree.Node, rows []int32, tariff tree.Tariff, budget int64) (*tree.Node, int64) {
	s := &search{
		sample: newSample(m, root, rows), tariff: tariff, budget: budget, groups: map[uint64]*group{},
		tally: make(score.Tally, m.Actions), tops: make([]bool, m.Actions),
	}
	var all []piece
	for i, leaf := range s.leaves {
		all = append(all, piece{i, 1<<leaf.size - 1, 1 << (leaf.top % 64)})
		s.work += int64(2 * leaf.size * len(s.tests))
	}
	tests := lists.Map(lists.Range(len(s.tests)), func(i int32) uint16 { return uint16(i) })
	top := s.group(all, tests)
	const patience = 3
	for allowed, lastGain := 0, 0; allowed <= lastGain+patience && (allowed == 0 || s.work < budget); allowed++ {
		before := top.cost
		if s.solve(top, allowed); top.cost < before-tariff.Leaf/2 {
			lastGain = allowed
		}
	}
	if top.cost >= root.Cost-tariff.Kind {
		return nil, s.work
	}
	return s.build(top), s.work
}

func (s *search) build(g *group) *tree.Node {
	if g.best < 0 {
		return &tree.Node{}
	}
	o := g.options[g.best]
	return &tree.Node{Split: s.tests[o.test].split, Kids: []*tree.Node{s.build(o.kids[0]), s.build(o.kids[1])}}
}

// solve tries the trees of g in which the ranks of the options taken, on any one
// path, add up to at most allowed.
func (s *search) solve(g *group, allowed int) {
	if g.searched > allowed || g.cost <= g.floor {
		return
	}
	if g.searched == 0 {
		s.rank(g)
	}
	g.searched = allowed + 1
	for i := range min(len(g.options), allowed+1) {
		if s.work > s.budget && (i > 0 || g.best >= 0) {
			return
		}
		o := &g.options[i]
		if o.kids[0] == nil {
			o.kids = s.part(g, o.test)
		}
		own, left, right := g.tariff+s.tests[o.test].split.Price, o.kids[0], o.kids[1]
		if own+left.floor+right.floor >= g.cost {
			continue
		}
		if s.solve(left, allowed-i); own+left.cost+right.floor >= g.cost {
			continue
		}
		if s.solve(right, allowed-i); own+left.cost+right.cost < g.cost {
			g.cost, g.best = own+left.cost+right.cost, i
		}
	}
}

// rank lists the tests that cut the fewest pieces, and of those the most even.
func (s *search) rank(g *group) {
	live := s.live[:0]
	type ranked struct {
		print       uint64
		test        uint16
		cuts, shape int16
	}
	options, mostCuts := make([]ranked, 0, maxOptions), int16(math.MaxInt16)
	for _, test := range g.tests {
		goLeft := s.tests[test].goLeft
		cuts := int16(cutsOf(g.pieces, goLeft, int(mostCuts)))
		if cuts > mostCuts {
			live = append(live, test)
			continue
		}
		shape, ok := shapeOf(g.pieces, goLeft)
		if !ok {
			continue
		}
		at := len(options)
		for at > 0 && (cuts < options[at-1].cuts || cuts == options[at-1].cuts && shape < options[at-1].shape) {
			at--
		}
		if at < maxOptions {
			print := printOf(g.pieces, goLeft)
			if slices.ContainsFunc(options, func(r ranked) bool { return r.print == print }) {
				continue // it parts every group below as an earlier test does
			}
			options = slices.Insert(options[:min(len(options), maxOptions-1)], at, ranked{print, test, cuts, shape})
			if len(options) == maxOptions {
				mostCuts = options[maxOptions-1].cuts
			}
		}
		live = append(live, test)
	}
	s.work += int64(len(g.tests) * (2*len(g.pieces) + 4))
	s.live, g.options = live, make([]option, len(options))
	for i, o := range options {
		g.options[i].test = o.test
	}
	if len(live) < len(g.tests) {
		g.tests = slices.Clone(live)
	}
}

// cutsOf counts, in halves, the pieces that a test cuts, until that passes most.
// One row astray is half a cut: perhaps it lies between two fits of one threshold.
func cutsOf(pieces []piece, goLeft []uint64, most int) (cuts int) {
	for i := 0; i < len(pieces) && cuts <= most; i++ {
		left := pieces[i].rows & goLeft[pieces[i].leaf]
		right := pieces[i].rows ^ left
		cuts += int(some(left)&some(right) + some(left&(left-1))&some(right&(right-1)))
	}
	return cuts
}

// shapeOf says how badly a test parts the pieces that it leaves whole, and whether
// it has rows on both sides.
func shapeOf(pieces []piece, goLeft []uint64) (shape int16, ok bool) {
	var topsLeft, topsRight uint64
	balance := 0
	for _, p := range pieces {
		left := p.rows & goLeft[p.leaf]
		someLeft, someRight := some(left), some(p.rows^left)
		topsLeft, topsRight = topsLeft|p.top&(someRight-1), topsRight|p.top&(someLeft-1)
		balance += int(someLeft - someRight)
	}
	// An action on both sides may be a region that has been cut in two.
	uneven := max(balance, -balance)
	return int16(4*bits.OnesCount64(topsLeft&topsRight) + uneven), uneven < len(pieces)
}

// printOf is the same for tests that part the rows alike. It is a hash of the side
// that has the first row.
func printOf(pieces []piece, goLeft []uint64) (print uint64) {
	first := pieces[0].rows & -pieces[0].rows
	flip := some(first&goLeft[pieces[0].leaf]) - 1
	for _, p := range pieces {
		print = bits.RotateLeft64((print^p.rows&(goLeft[p.leaf]^flip))*mixer, 29) + mixer
	}
	return print
}

// some returns 1 if a word has any row, and else 0, without a branch to guess.
func some(rows uint64) uint64 { return -rows >> 63 }

const mixer = 0x9e3779b97f4a7c15

func (s *search) part(g *group, test uint16) (kids [2]*group) {
	var few [64]piece
	for side, flip := range [2]uint64{0, ^uint64(0)} {
		pieces := few[:0]
		for _, p := range g.pieces {
			if rows := p.rows & (s.tests[test].goLeft[p.leaf] ^ flip); rows != 0 {
				pieces = append(pieces, piece{p.leaf, rows, p.top})
			}
		}
		kids[side] = s.group(pieces, g.tests)
	}
	return kids
}

// group returns the one group of these pieces. Each piece has its share of its
// leaf's counts.
func (s *search) group(pieces []piece, tests []uint16) *group {
	var key uint64
	for _, p := range pieces {
		key = bits.RotateLeft64((key^p.rows)*mixer, 29) + uint64(p.leaf+1)*mixer
	}
	s.work += int64(4*len(pieces) + 40)
	if g, ok := s.groups[key]; ok {
		return g
	}
	s.counts = s.counts[:0]
	g := &group{pieces: slices.Clone(pieces), tests: tests, best: -1}
	tops := 0
	for _, p := range pieces {
		leaf := &s.leaves[p.leaf]
		share := float64(bits.OnesCount64(p.rows)) / float64(leaf.size)
		for _, n := range leaf.Counts {
			weight := int32(float64(share*float64(n.Weight)) + 0.5)
			if s.tally[n.Action] == 0 && weight > 0 {
				s.counts = append(s.counts, n)
			}
			s.tally[n.Action] += weight
		}
		s.work += int64(2 * len(leaf.Counts))
		g.floor += score.Bits(share * float64(leaf.Loss))
		if !s.tops[leaf.top] {
			s.tops[leaf.top], tops = true, tops+1
		}
	}
	for _, p := range pieces {
		s.tops[s.leaves[p.leaf].top] = false
	}
	for i, n := range s.counts {
		s.counts[i].Weight, s.tally[n.Action] = s.tally[n.Action], 0
	}
	g.cost, g.tariff = s.counts.Loss(), s.tariff.Of(s.counts)
	// The pieces' own loss stays, and each likeliest action needs a leaf.
	g.floor = min(g.floor+s.tariff.Leaf*score.Bits(max(tops-1, 1)), g.cost)
	if len(pieces) == 1 {
		g.floor = g.cost
	}
	s.groups[key] = g
	s.work += int64(4*len(s.counts) + 300)
	return g
}
