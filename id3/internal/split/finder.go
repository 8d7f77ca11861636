package split

import (
	"cmp"
	"slices"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/score"
)

// Rules say which splits are allowed, and which of them is best.
type Rules struct {
	// Columns lists, in ascending order, the columns that may be tested.
	Columns []int
	// MinWeight is the least weight on a side; at least 1.
	MinWeight int32
	// Multiway gives each value of an enum a side of its own.
	Multiway bool
	// Priced adds a split's price to its loss.
	Priced bool
	// Surcharges is nil, or holds what each column adds to the price of its splits.
	Surcharges []score.Bits
	// Ratio chooses between the columns' best splits by gain ratio.
	Ratio bool
}

// A Node is a set of rows, counted.
type Node struct {
	Rows      []int32
	Counts    score.Counts
	Histogram *Histogram
}

// A Candidate is a split with its scores.
type Candidate struct {
	Split *Split
	// Loss leaves out the split's price.
	Loss score.Bits
	// Spread is the bits that it takes to name each row's side: what gain
	// ratio divides by.
	Spread score.Bits
}

// A Finder searches for splits. It holds scratch space, so each goroutine needs
// its own.
type Finder struct {
	layout
	Rules
	// Work counts the table lookups and row reads so far. It stands in for
	// time, so that no result depends on the clock.
	Work int

	node    Node
	total   int32
	present []int // the slots of the actions that occur in node
	found   []finding
	// all and left hold, by slot, the weights in node and on the left of a split.
	all, left score.Tally
	numbers   numberScratch
	values    valueScratch
}

// A finding is the best split of one column so far.
type finding struct {
	cost, price score.Bits // cost is loss plus price
	leftWeight  int32
	threshold   float64
	missing     uint16
	// seen lists an enum's codes in the node, those on the left first.
	seen   []int32
	onLeft int
	// spread is set for a multiway split alone; its largest side is onLeft.
	spread score.Bits
	// floors holds, for each side of the missing values and each bin of a
	// number, a cost that no threshold inside the bin can beat.
	floors [2][]score.Bits
}

// NewFinder returns a finder for a binned matrix.
func NewFinder(m *matrix.Matrix, rules Rules) *Finder {
	f := &Finder{
		layout: newLayout(m, rules.Columns),
		Rules:  rules,
		found:  make([]finding, len(m.Columns)),
		all:    make(score.Tally, m.Actions),
		left:   make(score.Tally, m.Actions),
	}
	for _, j := range rules.Columns {
		if m.Columns[j].Numeric {
			f.found[j].price = f.numberPrice(j)
		}
	}
	for n := range f.values.prices {
		for size := 1; size < n; size++ {
			f.values.prices[n][size] = f.setPrice(n, size)
		}
	}
	return f
}

// Best returns the best split whose loss and price come to less than limit, or
// nil if there is none.
func (f *Finder) Best(node Node, limit score.Bits) *Split {
	if f.Ratio {
		if ranked := f.Ranked(node, limit); len(ranked) > 0 {
			return ranked[0].Split
		}
		return nil
	}
	f.begin(node)
	best, bar := -1, limit
	for _, j := range f.Columns {
		f.scan(j, bar)
		bar = min(bar, f.found[j].cost)
	}
	for _, j := range f.Columns {
		f.refine(j, bar)
		if cost := f.found[j].cost; cost < limit {
			best, limit, bar = j, cost, min(bar, cost)
		}
	}
	if best < 0 {
		return nil
	}
	return f.candidate(best).Split
}

// Ranked returns each column's best split, of those whose loss and price come
// to less than limit, the best first.
func (f *Finder) Ranked(node Node, limit score.Bits) []Candidate {
	f.begin(node)
	var ranked []Candidate
	for _, j := range f.Columns {
		f.scan(j, limit)
		f.refine(j, min(limit, f.found[j].cost))
		if f.found[j].cost < limit {
			ranked = append(ranked, f.candidate(j))
		}
	}
	slices.SortStableFunc(ranked, func(a, b Candidate) int {
		return cmp.Compare(a.Loss+a.Split.Price, b.Loss+b.Split.Price)
	})
	if f.Ratio && len(ranked) > 0 {
		rankByRatio(ranked, node.Counts.Loss())
	}
	return ranked
}

// rankByRatio follows Quinlan, C4.5: Programs for Machine Learning (1993): only
// splits of at least the mean gain compete, since a sliver of a side has a high
// ratio for no gain. They come sorted by gain.
func rankByRatio(ranked []Candidate, loss score.Bits) {
	gain := func(c Candidate) score.Bits { return loss - c.Loss - c.Split.Price }
	var mean score.Bits
	for _, c := range ranked {
		mean += gain(c) / score.Bits(len(ranked))
	}
	good := 1
	for good < len(ranked) && gain(ranked[good]) >= mean {
		good++
	}
	slices.SortFunc(ranked[:good], func(a, b Candidate) int {
		ratioA, ratioB := gain(a).Float()/a.Spread.Float(), gain(b).Float()/b.Spread.Float()
		return cmp.Or(cmp.Compare(ratioB, ratioA), a.Split.Column-b.Split.Column)
	})
}

func (f *Finder) begin(node Node) {
	f.node, f.total, f.present = node, node.Counts.Total(), f.present[:0]
	f.use(node.Histogram)
	f.all, f.left = f.all[:f.width], f.left[:f.width]
	for _, n := range node.Counts {
		slot := int(f.slot[n.Action])
		f.present, f.all[slot] = append(f.present, slot), n.Weight
	}
}

// scan finds a column's best split between bins. It may find none where that
// would cost more than bar.
func (f *Finder) scan(j int, bar score.Bits) {
	found := &f.found[j]
	if found.cost = score.Never; f.m.Columns[j].Numeric {
		f.scanNumber(j)
		return
	}
	extra := f.surcharge(j)
	if f.scanValues(j, bar-extra); found.cost < score.Never {
		found.cost, found.price = found.cost+extra, found.price+extra
	}
}

func (f *Finder) surcharge(j int) score.Bits {
	if f.Surcharges == nil || !f.Priced {
		return 0
	}
	return f.Surcharges[j]
}

// losses returns the loss of each side, where f.left, of the given weight, is
// the left one.
func (f *Finder) losses(weight int32) (left, right score.Bits) {
	left, right = score.NLogN(weight), score.NLogN(f.total-weight)
	onLeft, all := f.left, f.all
	for _, action := range f.present {
		n := onLeft[action]
		left -= score.NLogN(n)
		right -= score.NLogN(all[action] - n)
	}
	f.Work += 2 * len(f.present)
	return left, right
}

// moveLeft adds counts to f.left, and returns their weight.
func (f *Finder) moveLeft(counts []int32) int32 {
	var weight int32
	onLeft := f.left
	for _, action := range f.present {
		n := counts[action]
		onLeft[action] += n
		weight += n
	}
	return weight
}

// shift moves some weight of one slot to the left. left and right are the sums of
// n·log2(n) over the slots of each side; it returns them as they then are.
func (f *Finder) shift(slot int, weight int32, left, right score.Bits) (score.Bits, score.Bits) {
	n, rest := f.left[slot], f.all[slot]-f.left[slot]
	f.left[slot] += weight
	return left + score.NLogN(n+weight) - score.NLogN(n), right + score.NLogN(rest-weight) - score.NLogN(rest)
}

func (f *Finder) allows(leftWeight int32) bool {
	return leftWeight >= f.MinWeight && f.total-leftWeight >= f.MinWeight
}

// candidate spells out a column's finding. What the node has not seen goes the
// way that most of its rows went.
func (f *Finder) candidate(j int) Candidate {
	found, c := &f.found[j], &f.m.Columns[j]
	s := &Split{Column: j, Ways: 2, Price: found.price}
	spread := score.NLogN(f.total) - score.NLogN(found.leftWeight) - score.NLogN(f.total-found.leftWeight)
	var larger uint16
	if found.leftWeight <= f.total-found.leftWeight {
		larger = 1
	}
	switch {
	case c.Numeric:
		s.Threshold, s.Missing = found.threshold, found.missing
		if f.bin(j, c.Bins).Total() == 0 {
			s.Missing = larger
		}
	case found.spread > 0:
		s.Ways, spread = len(found.seen), found.spread
		s.Sides = slices.Repeat([]uint16{uint16(found.onLeft)}, c.Bins+1)
		for side, code := range found.seen {
			s.Sides[code] = uint16(side)
		}
	default:
		s.Sides = slices.Repeat([]uint16{larger}, c.Bins+1)
		for i, code := range found.seen {
			s.Sides[code] = 1
			if i < found.onLeft {
				s.Sides[code] = 0
			}
		}
		// One spelling for each split, so that Equal finds its copies.
		if s.Sides[0] == 1 {
			for code := range s.Sides {
				s.Sides[code] ^= 1
			}
		}
	}
	return Candidate{Split: s, Loss: found.cost - found.price, Spread: spread}
}

// bin returns the weight of each action in one bin of a column.
func (f *Finder) bin(j, bin int) score.Tally {
	at := (f.starts[j] + bin) * f.width
	return f.node.Histogram.cells[at : at+f.width]
}
