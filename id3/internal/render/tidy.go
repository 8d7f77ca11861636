package render

import (
	"reflect"
	"slices"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/runtime"
)

// maxComparisons is the most that one joined test may hold and still read well.
const maxComparisons = 4

// tidy returns a step that acts as s does, whose ways on are tidy already.
func (r *Renderer) tidy(s *step) *step {
	r.align(s.then, s.otherwise)
	if !s.then.isLeaf() {
		r.align(s.otherwise, s.then.then)
		r.align(s.otherwise, s.then.otherwise)
	}
	if !s.otherwise.isLeaf() {
		r.align(s.then, s.otherwise.then)
		r.align(s.then, s.otherwise.otherwise)
	}
	if r.same(s.then, s.otherwise) {
		return pooled(s.then, s.otherwise)
	}
	if !r.Compound {
		return s
	}
	for _, j := range r.joinings(s) {
		if test := join(j.op, j.outer, j.inner); comparisons(test) <= maxComparisons {
			return r.tidy(&step{test: test, then: j.then, otherwise: j.otherwise})
		}
	}
	return s
}

// align turns b's test round where that makes b the same as a.
func (r *Renderer) align(a, b *step) {
	crossed := !a.isLeaf() && !b.isLeaf() && r.same(a.then, b.otherwise) && r.same(a.otherwise, b.then)
	if crossed && reflect.DeepEqual(a.test, r.opposite(b.test)) {
		b.test, b.then, b.otherwise = a.test, b.otherwise, b.then
	}
}

// A joining is a way to ask two tests at once.
type joining struct {
	op              runtime.Op
	outer, inner    runtime.Test
	then, otherwise *step
}

// joinings returns the ways to join the test of s with one right below it, where
// two of their three ways on are the same.
func (r *Renderer) joinings(s *step) (all []joining) {
	a, b := s.then, s.otherwise
	if !a.isLeaf() && r.same(a.otherwise, b) {
		all = append(all, joining{runtime.OpAnd, s.test, a.test, a.then, pooled(a.otherwise, b)})
	}
	if !a.isLeaf() && r.negatesPlainly(a.test) && r.same(a.then, b) {
		all = append(all, joining{runtime.OpAnd, s.test, r.opposite(a.test), a.otherwise, pooled(a.then, b)})
	}
	if !b.isLeaf() && r.same(a, b.then) {
		all = append(all, joining{runtime.OpOr, s.test, b.test, pooled(a, b.then), b.otherwise})
	}
	if !b.isLeaf() && r.negatesPlainly(s.test) && r.same(a, b.otherwise) {
		all = append(all, joining{runtime.OpAnd, r.opposite(s.test), b.test, b.then, pooled(a, b.otherwise)})
	}
	return all
}

// opposite negates a test, in the plainest words that mean the same on every value that its
// inputs are declared to have.
func (r *Renderer) opposite(t runtime.Test) runtime.Test {
	compared := t
	if t.Op == runtime.OpOr && len(t.Of) == 2 && t.Of[0].Op == runtime.OpMissing && t.Of[0].Input == t.Of[1].Input {
		compared = t.Of[1]
	} else if slices.ContainsFunc(r.Inputs, func(in runtime.Input) bool { return in.Name == t.Input && in.Optional }) {
		return feature.Not(t)
	}
	switch {
	case compared.Op == runtime.OpEqual: // a bool that is false
		return runtime.Test{Op: runtime.OpTrue, Input: compared.Input}
	case direction[compared.Op] != 0:
		return feature.Opposite(compared)
	}
	return feature.Not(t)
}

// negatesPlainly reports whether the opposite of a test reads well.
func (r *Renderer) negatesPlainly(t runtime.Test) bool {
	turned := r.opposite(t)
	return t.Op == runtime.OpTrue || t.Op == runtime.OpIn || turned.Op != runtime.OpNot && comparisons(turned) == 1
}

// unnest puts a test ahead of s where it only narrows that of s, so that the two
// make one chain. It reports whether it did.
func unnest(s *step) bool {
	inner := *s.then
	if inner.isLeaf() {
		return false
	}
	outer := s.test
	switch {
	case outer.Op == runtime.OpOr && reflect.DeepEqual(outer.Of[0], inner.test):
		outer = feature.Join(runtime.OpOr, outer.Of[1:]...)
	case outer.Input == "" || outer.Input != inner.test.Input:
		return false
	case outer.Op == runtime.OpIn && inner.test.Op == runtime.OpIn:
		outer.Values = slices.DeleteFunc(slices.Clone(outer.Values), func(v string) bool {
			return slices.Contains(inner.test.Values, v)
		})
		if len(outer.Values) == 0 || len(outer.Values)+len(inner.test.Values) != len(s.test.Values) {
			return false
		}
	case direction[outer.Op]*direction[inner.test.Op] < 0:
		// The outer test has ruled out a missing value, so this is exact.
		inner.test, inner.then, inner.otherwise = feature.Opposite(inner.test), inner.otherwise, inner.then
	case direction[outer.Op] == 0 || direction[inner.test.Op] == 0:
		return false
	}
	rest := &step{test: outer, then: inner.otherwise, otherwise: s.otherwise}
	*s = step{test: inner.test, then: inner.then, otherwise: rest}
	return true
}

// same reports whether two steps print the same, comments apart, or would but for the
// chance odds of a small leaf.
func (r *Renderer) same(a, b *step) bool {
	if a.isLeaf() && b.isLeaf() {
		small, large := bySize(a, b)
		return slices.Equal(a.faces, b.faces) || r.dice.couldRoll(large, small)
	}
	return !a.isLeaf() && !b.isLeaf() && a.test.Op == b.test.Op && reflect.DeepEqual(a.test, b.test) &&
		r.same(a.then, b.then) && r.same(a.otherwise, b.otherwise)
}

func bySize(a, b *step) (small, large *step) {
	if a.counts.Total() < b.counts.Total() {
		return a, b
	}
	return b, a
}

// pooled returns one step with the rows of two that are the same.
func pooled(a, b *step) *step {
	if !a.isLeaf() {
		return &step{test: a.test, then: pooled(a.then, b.then), otherwise: pooled(a.otherwise, b.otherwise)}
	}
	_, large := bySize(a, b)
	return &step{counts: a.counts.Plus(b.counts), faces: large.faces}
}

func comparisons(t runtime.Test) int {
	n := 0
	for _, part := range t.Of {
		n += comparisons(part)
	}
	return max(n, 1)
}

// join returns "a and b" or "a or b", with no brackets or comparisons to spare.
// In the tree, b was asked only where a had left the answer open.
func join(op runtime.Op, a, b runtime.Test) runtime.Test {
	all := feature.Terms(op, a)
next:
	for _, term := range feature.Terms(op, b) {
		for i, earlier := range all {
			if one, ok := fuse(op, earlier, term); ok {
				all[i] = one
				continue next
			}
		}
		all = append(all, term)
	}
	return feature.Join(op, all...)
}

// fuse returns one comparison that says what two on the same input do.
func fuse(op runtime.Op, a, b runtime.Test) (runtime.Test, bool) {
	set := func(t runtime.Test) (inner runtime.Test, negated bool) {
		if t.Op == runtime.OpNot {
			return t.Of[0], true
		}
		return t, false
	}
	setA, notA := set(a)
	setB, notB := set(b)
	if setA.Input == "" || setA.Input != setB.Input {
		return a, false
	}
	if side := direction[a.Op]; side != 0 && side == direction[b.Op] {
		return b, true
	}
	if setA.Op != runtime.OpIn || setB.Op != runtime.OpIn {
		return a, false
	}
	holds := func(inA, inB bool) bool {
		if op == runtime.OpAnd {
			return inA != notA && inB != notB
		}
		return inA != notA || inB != notB
	}
	// The values to name are those that differ from one in neither set.
	elsewhere := holds(false, false)
	fused := runtime.Test{Op: runtime.OpIn, Input: setA.Input}
	for _, v := range slices.Concat(setA.Values, setB.Values) {
		differs := holds(slices.Contains(setA.Values, v), slices.Contains(setB.Values, v)) != elsewhere
		if differs && !slices.Contains(fused.Values, v) {
			fused.Values = append(fused.Values, v)
		}
	}
	if elsewhere {
		return feature.Not(fused), len(fused.Values) > 0
	}
	return fused, len(fused.Values) > 0
}

// direction is -1 for the tests that hold below a threshold, and 1 above.
var direction = map[runtime.Op]int{runtime.OpLess: -1, runtime.OpLessEqual: -1, runtime.OpGreater: 1,
	runtime.OpGreaterEqual: 1}
