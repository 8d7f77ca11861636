package split

import (
	"math/bits"

	"github.com/playtree/playtree/id3/internal/score"
)

// A setSearch gives each of an enum's values a side in turn, from the last, which
// stays on the right. Rows that join a side add at least their own loss to it, so
// a start that is too dear already is not finished.
type setSearch struct {
	// counts holds a row of the actions that occur for each value, and sides one
	// for each side. A row ends with its sum.
	counts []int32
	sides  [2][]int32
	// least holds the least that the values below each index add, with the price.
	least  [everySetExact]score.Bits
	prices *[everySetExact]score.Bits
	// A set must cost less than bar. best has a bit for each value on the left.
	bar  score.Bits
	best uint
}

// tryEverySet finds the best set of values, unless it costs more than bar.
func (f *Finder) tryEverySet(found *finding, values []value, bar, apart score.Bits) {
	s, width, last := &f.values.sets, len(f.present)+1, len(values)-1
	f.Work += 2 * len(f.present) * (1<<last - 1)
	s.prices, s.bar, s.best, s.counts = &f.values.prices[len(values)], bar+1, 0, s.counts[:0]
	least := s.prices[1] - slack
	if apart+least > bar {
		return
	}
	var own score.Bits
	for i, v := range values {
		s.least[i], own = least, score.NLogN(v.weight)
		for _, action := range f.present {
			s.counts, own = append(s.counts, v.counts[action]), own-score.NLogN(v.counts[action])
		}
		s.counts, least = append(s.counts, v.weight), least+own
	}
	s.counts = append(s.counts, make([]int32, width)...)
	s.sides = [2][]int32{s.counts[last*width:][:width], s.counts[(last+1)*width:]}
	if f.place(found, last-1, 0, 0, [2]score.Bits{own, 0}); s.best == 0 {
		return
	}
	found.seen, found.onLeft = found.seen[:0], bits.OnesCount(s.best)
	for _, want := range []uint{1, 0} {
		for i, v := range values {
			if s.best>>i&1 == want {
				found.seen = append(found.seen, v.code)
			}
		}
	}
}

// place tries value i on each side, where 1 is the left, and then the values below
// it. The sets come in Gray code order. losses are those of the sides so far.
func (f *Finder) place(found *finding, i int, set, first uint, losses [2]score.Bits) {
	s := &f.values.sets
	own := s.counts[i*len(s.sides[0]):][:len(s.sides[0])]
	for turn := range uint(2) {
		side, with := (first^turn)&1, losses
		with[side] = lossOfBoth(s.sides[side], own)
		loss, set := with[0]+with[1], set|side<<i
		switch {
		case loss+s.least[i] >= s.bar:
		case i > 0:
			score.Tally(s.sides[side]).Add(own)
			f.place(found, i-1, set, turn, with)
			score.Tally(s.sides[side]).Subtract(own)
		default:
			price, weight := s.prices[bits.OnesCount(set)], s.sides[1][len(own)-1]+int32(side)*own[len(own)-1]
			if loss+price < s.bar && f.allows(weight) {
				s.best, s.bar = set, loss+price
				found.cost, found.price, found.leftWeight = s.bar, price, weight
			}
		}
	}
}

// lossOfBoth returns the loss of two rows of counts together. Each ends with its sum.
func lossOfBoth(a, b []int32) score.Bits {
	last := len(a) - 1
	loss := score.NLogN(a[last] + b[last])
	for i, n := range a[:last] {
		loss -= score.NLogN(n + b[i])
	}
	return loss
}
