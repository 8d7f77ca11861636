package diagram

import (
	"slices"

	"github.com/playtree/playtree/runtime"
)

// Flow draws each tree as a flow of decisions: "yes" leads right and "no" leads
// down. traffic counts rows by source line, and may be nil.
func Flow(brain *runtime.Brain, traffic map[int]float64) *Picture {
	return build(brain.Definition(), traffic, func(b *builder, root *Box, t runtime.Tree) {
		root.Edges = []Edge{{b.flow(t.Body), Right, "", b.nodeRows(t.Body)}}
		if t.Fallback != nil {
			root.Edges = append(root.Edges, Edge{b.flow(*t.Fallback), Right, "fallback", b.nodeRows(*t.Fallback)})
		}
	})
}

func (b *builder) flow(n runtime.Node) *Box {
	switch {
	case n.Kind == runtime.KindIf:
		return b.decisions(n)
	case isPlainSequence(n) && !slices.ContainsFunc(n.Children, branches):
		return b.steps(n.Children)
	}
	box := b.head(n)
	for i, share := range odds(n) {
		branch := n.Branches[i]
		box.Edges = append(box.Edges, Edge{b.flow(branch.Body), Right, share, b.armRows(n, branch)})
	}
	for i, child := range n.Children {
		box.Edges = append(box.Edges, Edge{b.flow(child), Right, order(n, i), b.nodeRows(child)})
	}
	return box
}

func branches(n runtime.Node) bool { return len(n.Branches)+len(n.Children) > 0 }

// decisions draws an "if" as a chain of tests, which ends in its "else", or in
// failure where it has none.
func (b *builder) decisions(n runtime.Node) *Box {
	var before Box
	last, rest := &before, b.rowsFrom(n.Branches)
	for i, branch := range n.Branches {
		if branch.Test == nil {
			last.Edges = append(last.Edges, Edge{b.flow(branch.Body), Down, "no", rest[i]})
			return before.Edges[0].To
		}
		test := b.box(ShapeTest, b.test(branch.Test), branch.Source)
		test.Edges = []Edge{{b.flow(branch.Body), Right, "yes", b.branchRows(branch)}}
		last.Edges = append(last.Edges, Edge{test, Down, "no", rest[i]})
		last = test
	}
	last.Edges = append(last.Edges, b.failure(Down))
	return before.Edges[0].To
}

// rowsFrom gives, for each branch, the traffic of it and of all after it.
func (b *builder) rowsFrom(branches []runtime.Branch) []float64 {
	rows := make([]float64, len(branches))
	sum, counted := 0.0, false
	for i, branch := range slices.Backward(branches) {
		rows[i] = Uncounted
		if own := b.branchRows(branch); own != Uncounted {
			sum, counted = sum+own, true
		}
		if counted {
			rows[i] = sum
		}
	}
	return rows
}

// steps draws a sequence of leaves as one chain.
func (b *builder) steps(leaves []runtime.Node) *Box {
	var before Box
	last, label := &before, ""
	for _, n := range leaves {
		box := b.head(n)
		last.Edges = append(last.Edges, Edge{box, Down, label, b.nodeRows(n)})
		last, label = box, "then"
		if n.Kind == runtime.KindCheck {
			box.Text, label = b.test(n.Test), "yes"
			box.Edges = []Edge{b.failure(Right)}
		}
	}
	return before.Edges[0].To
}

func (b *builder) failure(side Side) Edge {
	return Edge{b.box(ShapePlain, "fail", runtime.Source{}), side, "no", Uncounted}
}
