// Package walk visits the parts of a brain as they are written, without following "use".
package walk

import "github.com/playtree/playtree/runtime"

// A Visitor hears of each node, and of each test that names an input. Either
// function may be nil.
type Visitor struct {
	Node func(*runtime.Node)
	Test func(*runtime.Test)
}

// Brain visits a definition's trees, then its states with their transitions.
func Brain(def *runtime.Definition, v Visitor) {
	for i := range def.Trees {
		Tree(&def.Trees[i], v)
	}
	for i := range def.States {
		Tree(&def.States[i].Tree, v)
		for _, tr := range def.States[i].Transitions {
			v.test(tr.If)
		}
	}
}

// Tree visits a tree's body, then its fallback.
func Tree(t *runtime.Tree, v Visitor) {
	v.node(&t.Body)
	if t.Fallback != nil {
		v.node(t.Fallback)
	}
}

func (v Visitor) node(n *runtime.Node) {
	if v.Node != nil {
		v.Node(n)
	}
	v.test(n.Test)
	for i := range n.Branches {
		v.test(n.Branches[i].Test)
		v.node(&n.Branches[i].Body)
	}
	for i := range n.Children {
		v.node(&n.Children[i])
	}
}

func (v Visitor) test(t *runtime.Test) {
	switch {
	case t == nil || v.Test == nil:
	case t.Input != "":
		v.Test(t)
	default:
		for i := range t.Of {
			v.test(&t.Of[i])
		}
	}
}
