package design

import (
	"github.com/playtree/playtree/internal/walk"
	"github.com/playtree/playtree/runtime"
)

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

func eachNode(def *runtime.Definition, visit func(*runtime.Node)) {
	walk.Brain(def, walk.Visitor{Node: visit})
}
