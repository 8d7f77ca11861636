package render

import (
	"slices"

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

var opposites = map[runtime.Op]runtime.Op{
	runtime.OpLess: runtime.OpGreaterEqual, runtime.OpGreaterEqual: runtime.OpLess,
	runtime.OpGreater: runtime.OpLessEqual, runtime.OpLessEqual: runtime.OpGreater,
	runtime.OpEqual: runtime.OpTrue,
}

// opposite negates the test of an arm, in the plainest words that mean the same
// on every value that the log can hold.
func (r *Renderer) opposite(t runtime.Test) runtime.Test {
	compared, exact := t, false
	if t.Op == runtime.OpOr { // "is missing or ..."
		compared, exact = t.Of[1], true
	}
	op, ok := opposites[compared.Op]
	optional := slices.ContainsFunc(r.Inputs, func(in runtime.Input) bool { return in.Name == t.Input && in.Optional })
	if !ok || optional && !exact {
		return not(t)
	}
	if compared.Op = op; op == runtime.OpTrue {
		compared.Number = nil
	}
	return compared
}
