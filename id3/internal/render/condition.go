package render

import (
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/runtime"
)

// Condition returns the test that holds where a worded tree of two actions
// prefers the second, and its number of comparisons. That is 0 if the tree always
// prefers the same.
func Condition(inputs []runtime.Input, root *tree.Node) (runtime.Test, int) {
	r := New(Style{Inputs: inputs, MinOdds: 2}, root)
	s := r.step(root)
	if s.isLeaf() {
		return runtime.Test{}, 0
	}
	test := r.condition(s)
	return test, comparisons(test)
}

func (r *Renderer) condition(s *step) runtime.Test {
	always := func(s *step) bool { return s.isLeaf() && s.faces[0].action == 1 }
	a, b := s.then, s.otherwise
	switch {
	case a.isLeaf() && b.isLeaf() && always(a):
		return s.test
	case a.isLeaf() && b.isLeaf():
		return r.opposite(s.test)
	case always(a):
		return join(runtime.OpOr, s.test, r.condition(b))
	case always(b):
		return join(runtime.OpOr, r.opposite(s.test), r.condition(a))
	case a.isLeaf():
		return join(runtime.OpAnd, r.opposite(s.test), r.condition(b))
	case b.isLeaf():
		return join(runtime.OpAnd, s.test, r.condition(a))
	}
	return runtime.Test{Op: runtime.OpOr, Of: []runtime.Test{
		join(runtime.OpAnd, s.test, r.condition(a)),
		join(runtime.OpAnd, r.opposite(s.test), r.condition(b)),
	}}
}
