package runtime

import (
	"maps"
	"math"
	"math/bits"
	"slices"
)

// An atom is the one form that every test of one input compiles to: the value
// lies in a range, and its bit in mask is set. "not", "and" and "or" become the
// jumps between atoms. NaN lies in no range, which gives the rule that a
// comparison with a missing value is false.
//
// A decision's time is the latency from one atom to the next, so that path has no
// branch to mispredict and no floating point. Against two float comparisons and a
// branch, this saves about a quarter of the time on unpredictable inputs.
type atom struct {
	// The range is the size ranks from lo on.
	lo, size uint64
	mask     uint64 // for 64 values of an enum; otherwise all ones
	yes, no  jump
}

// A jump leads to an atom or, if negative, ends at a node. It holds the atom's
// index and its input, so that the atom and the value can load side by side.
type jump int64

// A test that chooses no node ends in one of these.
const (
	holdsNot jump = ^0
	holds    jump = ^1
)

const allValues = math.MaxUint64

func toAtom(index int, input int32) jump { return jump(index)<<32 | jump(input) }
func (j jump) atom() int                 { return int(j >> 32) }
func (j jump) input() int32              { return int32(j) }

func arriveAt(id int32) jump { return jump(^id) }
func (j jump) node() int32   { return int32(^j) }

// rank numbers the floats in their order, modulo 2^64. -0 is just below 0, and the NaNs lie
// beyond both infinities.
func rank(v float64) uint64 {
	b := math.Float64bits(v)
	return b ^ uint64(int64(b)>>63)>>1
}

// span sets the range to the values from lo to hi, both included.
func (a *atom) span(lo, hi float64) {
	if lo == 0 {
		lo = math.Copysign(0, -1)
	}
	if hi == 0 {
		hi = 0
	}
	a.lo, a.size = rank(lo), rank(hi)-rank(lo)+1
}

// accepts returns 1 or 0.
func (a *atom) accepts(v float64) uint64 {
	_, inside := bits.Sub64(rank(v)-a.lo, a.size, 0)
	if a.mask != allValues {
		inside &= a.mask >> (uint64(int64(v)) & 63)
	}
	return inside
}

// follow runs atoms from j on, and returns the jump that ends them.
func (p *program) follow(j jump, in Inputs) jump {
	atoms := p.atoms
	for uint(j.atom()) < uint(len(atoms)) {
		a := &atoms[j.atom()]
		j = a.no ^ (a.no^a.yes)&-jump(a.accepts(in.at(j.input())))
	}
	return j
}

// test compiles t to atoms that go on to yes or no, and returns the first.
func (c *compiler) test(t *Test, line int, yes, no jump) jump {
	switch t.Op {
	case OpNot:
		return c.test(&t.Of[0], line, no, yes)
	case OpAnd:
		for i := len(t.Of) - 1; i >= 0; i-- {
			yes = c.test(&t.Of[i], line, yes, no)
		}
		return yes
	case OpOr:
		for i := len(t.Of) - 1; i >= 0; i-- {
			no = c.test(&t.Of[i], line, yes, no)
		}
		return no
	}
	from := origin{tree: c.tree, line: line, test: t}
	a := atom{mask: allValues, yes: yes, no: no}
	lo, hi := math.Inf(-1), math.Inf(1)
	switch t.Op {
	case OpLess:
		hi = math.Nextafter(t.Number.Value, lo)
	case OpLessEqual:
		hi = t.Number.Value
	case OpGreater:
		lo = math.Nextafter(t.Number.Value, hi)
	case OpGreaterEqual:
		lo = t.Number.Value
	case OpEqual:
		lo, hi = t.Number.Value, t.Number.Value
	case OpTrue:
		lo, hi = 1, 1
	case OpMissing:
		a.yes, a.no = no, yes
	case OpIn:
		return c.among(a, from)
	}
	a.span(lo, hi)
	return c.atom(a, from)
}

// among compiles an "in" to an atom for each run of 64 values that it touches.
func (c *compiler) among(a atom, from origin) jump {
	masks := map[int]uint64{}
	for _, value := range from.test.Values {
		i := c.values[c.inputs[from.test.Input]][value]
		masks[i/64] |= 1 << (i % 64)
	}
	for _, run := range slices.Sorted(maps.Keys(masks)) {
		a.span(float64(run*64), float64(run*64+63))
		a.mask = masks[run]
		a.no, from.continues = c.atom(a, from), true
	}
	return a.no
}

func (c *compiler) atom(a atom, from origin) jump {
	c.atoms = append(c.atoms, a)
	c.atomOrigins = append(c.atomOrigins, from)
	return toAtom(len(c.atoms)-1, c.inputs[from.test.Input])
}
