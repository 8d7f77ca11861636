package split

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/playtree/playtree/id3/internal/score"
)

const (
	// Every set is tried for up to this many values: exactly, and in a coarse
	// matrix.
	everySetExact, everySetCoarse = 10, 8
	// orderings is the most actions by whose share the values are sorted.
	orderings = 4
	// rareRows is the size below which a priced search passes over a value of
	// a wide enum: it could not pay for its place in a set.
	rareRows = 4
)

// A value is one code of an enum that occurs in the node.
type value struct {
	code, weight int32
	counts       []int32
	key          float64
}

type valueScratch struct {
	all []value
	// rare holds the codes that were passed over. They stay on the right.
	rare []int32
	// For wide enums: slots has an entry for each code, zero between nodes.
	slots, cells []int32
	// prices holds [Finder.setPrice] for few values, none of them rare.
	prices [everySetExact + 1][everySetExact]score.Bits
}

// scanValues finds the best set of an enum's or a bool's values. A missing value
// is one more value.
func (f *Finder) scanValues(j int, bar score.Bits) {
	// No set does better than a side for each value.
	apart, occurring := f.lossApart(j)
	if occurring+min(len(f.values.rare), 1) < 2 {
		return
	}
	if f.Work += 2 * occurring * len(f.present); apart-slack > bar {
		return
	}
	values, found := f.values.all, &f.found[j]
	if !f.m.Columns[j].Wide() {
		values = f.valuesIn(j)
	}
	found.spread = 0
	switch {
	case f.Multiway && len(values) > 2 && len(values) <= math.MaxUint16:
		f.sideForEach(found, values, apart)
	case len(f.values.rare) == 0 && len(values) <= f.everySetUpTo():
		f.tryEverySet(found, values, bar)
	default:
		f.tryOrderings(found, values)
	}
}

// lossApart returns the loss with a side for each value of a column, and how many
// values occur. It lists those only for a wide enum.
func (f *Finder) lossApart(j int) (loss score.Bits, occurring int) {
	cells, actions := f.column(f.node.Histogram, j), f.width
	if f.values.rare = f.values.rare[:0]; f.m.Columns[j].Wide() {
		f.valuesIn(j)
		cells = f.values.cells[actions:]
	}
	for at := 0; at < len(cells); at += actions {
		var weight int32
		for _, action := range f.present {
			n := cells[at+action]
			weight, loss = weight+n, loss-score.NLogN(n)
		}
		loss, occurring = loss+score.NLogN(weight), occurring+int(min(weight, 1))
	}
	return loss, occurring
}

func (f *Finder) everySetUpTo() int {
	switch {
	case !f.m.Coarse:
		return everySetExact
	case len(f.present) == 2:
		return everySetCoarse / 2
	}
	return everySetCoarse
}

// valuesIn returns the values of a column that occur in the node, by code.
func (f *Finder) valuesIn(j int) []value {
	c, scratch := &f.m.Columns[j], &f.values
	scratch.all, scratch.rare = scratch.all[:0], scratch.rare[:0]
	if c.Wide() {
		f.countWide(j)
		return scratch.all
	}
	for code := range c.Bins + 1 {
		counts := f.bin(j, code)
		if weight := counts.Total(); weight > 0 {
			scratch.all = append(scratch.all, value{code: int32(code), weight: weight, counts: counts})
		}
	}
	return scratch.all
}

// countWide counts a wide enum from the node's rows, in space that goes with
// the values which occur there.
func (f *Finder) countWide(j int) {
	c, scratch, actions := &f.m.Columns[j], &f.values, f.width
	if len(scratch.slots) <= c.Bins {
		scratch.slots = make([]int32, c.Bins+1)
	}
	slots, seen := scratch.slots, scratch.rare
	for _, row := range f.node.Rows {
		code := c.Code(row)
		if slots[code] == 0 {
			seen = append(seen, int32(code))
		}
		slots[code] += f.m.Weight(row)
	}
	scratch.rare = seen[:0]
	for _, code := range seen {
		if f.Priced && !f.Multiway && float64(slots[code]) < rareRows*f.m.Unit {
			scratch.rare = append(scratch.rare, code)
		} else {
			scratch.all = append(scratch.all, value{code: code, weight: slots[code]})
		}
		slots[code] = 0
	}
	slices.SortFunc(scratch.all, func(a, b value) int { return int(a.code - b.code) })
	// Slot 0 takes the rare values.
	size := (len(scratch.all) + 1) * actions
	scratch.cells = slices.Grow(scratch.cells[:0], size)[:size]
	clear(scratch.cells)
	for i := range scratch.all {
		slots[scratch.all[i].code] = int32(i + 1)
		scratch.all[i].counts = scratch.cells[(i+1)*actions : (i+2)*actions]
	}
	for _, row := range f.node.Rows {
		scratch.cells[int(slots[c.Code(row)])*actions+int(f.slot[f.m.Labels[row]])] += f.m.Weight(row)
	}
	for _, v := range scratch.all {
		slots[v.code] = 0
	}
	f.Work += 4*len(f.node.Rows) + size
}

// setPrice is the price of a set of size values out of n.
func (f *Finder) setPrice(n, size int) score.Bits {
	if !f.Priced {
		return 0
	}
	// A set and the rest are one split.
	return f.m.Bits(max(score.Choose(n+len(f.values.rare), size)-1, 0))
}

func (f *Finder) sideForEach(found *finding, values []value, loss score.Bits) {
	found.seen, found.onLeft, found.spread = found.seen[:0], 0, score.NLogN(f.total)
	enough := 0
	for i, v := range values {
		found.seen = append(found.seen, v.code)
		found.spread -= score.NLogN(v.weight)
		if v.weight > values[found.onLeft].weight {
			found.onLeft = i
		}
		if v.weight >= f.MinWeight {
			enough++
		}
	}
	// As in C4.5, two sides of the least weight are enough.
	if enough >= 2 {
		found.price = 0
		if f.Priced {
			found.price = f.m.Bits(float64((len(values) - 2) * len(f.present)))
		}
		found.cost = loss + found.price
	}
}

// tryEverySet finds the best set of values, unless it costs more than bar. The sets come in Gray
// code order, so each differs from the last by one value. The last value stays on the right.
func (f *Finder) tryEverySet(found *finding, values []value, bar score.Bits) {
	clear(f.left)
	var set, best uint
	var weight int32
	for step := uint(1); step < 1<<(len(values)-1); step++ {
		i := bits.TrailingZeros(step)
		if set ^= 1 << i; set>>i&1 == 1 {
			weight += f.moveLeft(values[i].counts)
		} else {
			f.left.Subtract(values[i].counts)
			weight -= values[i].weight
		}
		left, right := f.losses(weight)
		price := f.values.prices[len(values)][bits.OnesCount(set)]
		if cost := left + right + price; cost <= bar && cost < found.cost && f.allows(weight) {
			best, found.cost, found.price, found.leftWeight = set, cost, price, weight
		}
	}
	found.seen, found.onLeft = found.seen[:0], bits.OnesCount(best)
	for _, want := range []uint{1, 0} {
		for i, v := range values {
			if best>>i&1 == want {
				found.seen = append(found.seen, v.code)
			}
		}
	}
}

// tryOrderings sorts the values by the share of one action, and tries each cut
// of that order. For two actions that finds the best set (Breiman et al.,
// Classification and Regression Trees, 1984, theorem 4.5). For more, it does so
// for the commonest few.
func (f *Finder) tryOrderings(found *finding, values []value) {
	actions := slices.Clone(f.present)
	slices.SortStableFunc(actions, func(a, b int) int { return int(f.all[b] - f.all[a]) })
	tries := min(len(actions), orderings)
	if len(actions) == 2 && len(f.values.rare) == 0 {
		tries = 1
	}
	for _, action := range actions[:tries] {
		f.tryOrder(found, values, action)
	}
}

func (f *Finder) tryOrder(found *finding, values []value, action int) {
	for i, v := range values {
		values[i].key = float64(v.counts[action]) / float64(v.weight)
	}
	slices.SortFunc(values, func(a, b value) int {
		if a.key != b.key {
			return cmp.Compare(b.key, a.key)
		}
		return int(a.code - b.code)
	})
	f.Work += 48 * len(values)
	clear(f.left)
	var weight int32
	cut := 0
	for i, v := range values {
		weight += f.moveLeft(v.counts)
		left, right := f.losses(weight)
		if left+right >= found.cost || !f.allows(weight) {
			continue
		}
		if price := f.setPrice(len(values), i+1); left+right+price < found.cost {
			cut, found.cost, found.price, found.leftWeight = i+1, left+right+price, price, weight
		}
	}
	if cut > 0 {
		found.seen, found.onLeft = found.seen[:0], cut
		for _, v := range values {
			found.seen = append(found.seen, v.code)
		}
		found.seen = append(found.seen, f.values.rare...)
	}
}
