package design

import "github.com/playtree/playtree/runtime"

// allTrees returns a definition's trees, then its states' trees.
func allTrees(def *runtime.Definition) []*runtime.Tree {
	var trees []*runtime.Tree
	for i := range def.Trees {
		trees = append(trees, &def.Trees[i])
	}
	for i := range def.States {
		trees = append(trees, &def.States[i].Tree)
	}
	return trees
}

// eachNode visits every node as it is written, without following "use".
func eachNode(def *runtime.Definition, visit func(*runtime.Node)) {
	for _, t := range allTrees(def) {
		walkTree(t, visit)
	}
}

func walkTree(t *runtime.Tree, visit func(*runtime.Node)) {
	walkNode(&t.Body, visit)
	if t.Fallback != nil {
		walkNode(t.Fallback, visit)
	}
}

func walkNode(n *runtime.Node, visit func(*runtime.Node)) {
	visit(n)
	for i := range n.Branches {
		walkNode(&n.Branches[i].Body, visit)
	}
	for i := range n.Children {
		walkNode(&n.Children[i], visit)
	}
}

// eachTest visits every test and every part of one.
func eachTest(def *runtime.Definition, visit func(*runtime.Test)) {
	eachNode(def, func(n *runtime.Node) {
		walkTest(n.Test, visit)
		for _, b := range n.Branches {
			walkTest(b.Test, visit)
		}
	})
	for _, s := range def.States {
		for _, t := range s.Transitions {
			walkTest(t.If, visit)
		}
	}
}

func walkTest(t *runtime.Test, visit func(*runtime.Test)) {
	if t == nil {
		return
	}
	visit(t)
	for i := range t.Of {
		walkTest(&t.Of[i], visit)
	}
}
