package runtime

import (
	"maps"
	"math"
	"slices"
)

// An atom is the one form that every test of one input compiles to: the value
// lies from lo to hi, and its bit in mask is set. "not", "and" and "or" become
// the jumps between atoms. NaN lies in no range, which gives the rule that a
// comparison with a missing value is false.
type atom struct {
	lo, hi  float64
	mask    uint64 // for 64 values of an enum; otherwise all ones
	input   int32
	yes, no jump
}

// A jump leads to the atom of that index or, if negative, ends at a node.
type jump int32

// A test that chooses no node ends in one of these.
const (
	holdsNot jump = ^0
	holds    jump = ^1
)

const allValues = math.MaxUint64

func arriveAt(id int32) jump { return jump(^id) }
func (j jump) node() int32   { return int32(^j) }

func (a *atom) accepts(v float64) bool {
	return v <= a.hi && v >= a.lo && a.mask>>(uint64(int64(v))&63)&1 != 0
}

// follow runs atoms from j on, and returns the jump that ends them.
func (p *program) follow(j jump, in Inputs) jump {
	atoms := p.atoms
	for uint(j) < uint(len(atoms)) {
		if a := &atoms[j]; a.accepts(in.at(a.input)) {
			j = a.yes
		} else {
			j = a.no
		}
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
	a := atom{lo: math.Inf(-1), hi: math.Inf(1), mask: allValues, input: c.inputs[t.Input], yes: yes, no: no}
	switch t.Op {
	case OpLess:
		a.hi = math.Nextafter(t.Number.Value, a.lo)
	case OpLessEqual:
		a.hi = t.Number.Value
	case OpGreater:
		a.lo = math.Nextafter(t.Number.Value, a.hi)
	case OpGreaterEqual:
		a.lo = t.Number.Value
	case OpEqual:
		a.lo, a.hi = t.Number.Value, t.Number.Value
	case OpTrue:
		a.lo, a.hi = 1, 1
	case OpMissing:
		a.yes, a.no = no, yes
	case OpIn:
		return c.among(a, from)
	}
	return c.atom(a, from)
}

// among compiles an "in" to an atom for each run of 64 values that it touches.
func (c *compiler) among(a atom, from origin) jump {
	masks := map[int]uint64{}
	for _, value := range from.test.Values {
		i := c.values[a.input][value]
		masks[i/64] |= 1 << (i % 64)
	}
	for _, run := range slices.Sorted(maps.Keys(masks)) {
		a.lo, a.hi, a.mask = float64(run*64), float64(run*64+63), masks[run]
		a.no = c.atom(a, from)
	}
	return a.no
}

func (c *compiler) atom(a atom, from origin) jump {
	c.atoms = append(c.atoms, a)
	c.atomOrigins = append(c.atomOrigins, from)
	return jump(len(c.atoms) - 1)
}
