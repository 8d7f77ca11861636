package lower

import (
	"slices"

	"github.com/playtree/playtree/runtime"
)

// kindFallback joins a tree's body and its fallback.
const kindFallback runtime.Kind = "fallback"

// A node is a node of a tree with every "use" written out. The nodes that can be
// running are its leaves. They are numbered from 1 in order, so an agent resumes
// a node if its running leaf lies from first to last.
type node struct {
	kind runtime.Kind
	*runtime.Node
	children []*node
	// tree is the tree that the node is written in; top is true for its root.
	tree string
	top  bool
	// test and weight belong to the branch that leads here.
	test    *runtime.Test
	weight  int
	remarks []string
	// branchRemarks are the comments on the line of that branch.
	branchRemarks []string

	first, last int // first > last where there is no leaf
	size        int
	acts        bool // has an action
	plain       bool // has only tests and actions, and so nothing to remember
}

func (n *node) hasLeaves() bool { return n.first <= n.last }

// sides returns the total weight of a random node.
func (n *node) sides() int {
	total := 0
	for _, c := range n.children {
		total += c.weight
	}
	return total
}

type expander struct {
	trees  map[string]*runtime.Tree
	leaves int
}

// expand returns the root of each state, or that of the entry tree.
func expand(def *runtime.Definition) []*node {
	e := expander{trees: map[string]*runtime.Tree{}}
	for i := range def.Trees {
		e.trees[def.Trees[i].Name] = &def.Trees[i]
	}
	if len(def.States) == 0 {
		return []*node{e.tree(&def.Trees[0])}
	}
	var roots []*node
	for i := range def.States {
		roots = append(roots, e.tree(&def.States[i].Tree))
	}
	return roots
}

func (e *expander) tree(t *runtime.Tree) *node {
	n := e.node(&t.Body, t.Name)
	if t.Fallback != nil {
		n = &node{kind: kindFallback, tree: t.Name, first: n.first, children: []*node{n, e.node(t.Fallback, t.Name)}}
		e.sum(n)
	}
	n.top = true
	return n
}

func (e *expander) node(src *runtime.Node, tree string) *node {
	if src.Kind == runtime.KindUse {
		return e.tree(e.trees[src.Name])
	}
	if src.Kind == runtime.KindInvert && src.Children[0].Kind == runtime.KindCheck {
		opposite := &runtime.Test{Op: runtime.OpNot, Of: []runtime.Test{*src.Children[0].Test}}
		src = &runtime.Node{Kind: runtime.KindCheck, Test: opposite, Source: src.Source}
	}
	n := &node{kind: kindOf(src), Node: src, tree: tree, first: e.leaves + 1, remarks: remarks(src.Source)}
	switch n.kind {
	case runtime.KindPass, runtime.KindFail:
		e.sum(n)
		return n
	case runtime.KindAction, runtime.KindWait, runtime.KindUntilFail:
		e.leaves++
	}
	for i := range src.Children {
		n.children = append(n.children, e.node(&src.Children[i], tree))
	}
	for i := range src.Branches {
		b := &src.Branches[i]
		if n.kind == runtime.KindRandom && b.Weight == 0 {
			continue
		}
		child := e.node(&b.Body, tree)
		child.test, child.weight, child.branchRemarks = b.Test, b.Weight, remarks(b.Source)
		n.children = append(n.children, child)
	}
	e.sum(n)
	return n
}

// kindOf returns what a node comes to: a wait or a timeout of no time ends at once.
func kindOf(n *runtime.Node) runtime.Kind {
	switch {
	case n.Kind == runtime.KindWait && instant(n.Seconds) && (n.MaxSeconds == nil || instant(n.MaxSeconds)):
		return runtime.KindPass
	case n.Kind == runtime.KindTimeout && instant(n.Seconds):
		return runtime.KindFail
	}
	return n.Kind
}

// instant reports whether a time rounds to no microseconds.
func instant(seconds *runtime.Number) bool { return float64(seconds.Value*1e6)+0.5 < 1 }

var plainKinds = []runtime.Kind{
	runtime.KindAction, runtime.KindIf, runtime.KindCheck, runtime.KindPass, runtime.KindFail, kindFallback,
}

func (e *expander) sum(n *node) {
	n.last, n.size = e.leaves, 1
	n.acts, n.plain = n.kind == runtime.KindAction, slices.Contains(plainKinds, n.kind)
	for _, c := range n.children {
		n.size += c.size
		n.acts, n.plain = n.acts || c.acts, n.plain && c.plain
	}
}

// eachTest calls visit on each test of one input in the definition.
func eachTest(def *runtime.Definition, visit func(*runtime.Test)) {
	var test func(*runtime.Test)
	test = func(t *runtime.Test) {
		if t == nil {
			return
		}
		if t.Input != "" {
			visit(t)
		}
		for i := range t.Of {
			test(&t.Of[i])
		}
	}
	var walk func(*runtime.Node)
	walk = func(n *runtime.Node) {
		if n == nil {
			return
		}
		test(n.Test)
		for i := range n.Branches {
			test(n.Branches[i].Test)
			walk(&n.Branches[i].Body)
		}
		for i := range n.Children {
			walk(&n.Children[i])
		}
	}
	trees := slices.Clone(def.Trees)
	for _, s := range def.States {
		trees = append(trees, s.Tree)
		for _, t := range s.Transitions {
			test(t.If)
		}
	}
	for i := range trees {
		walk(&trees[i].Body)
		walk(trees[i].Fallback)
	}
}
