package diagram

import "github.com/playtree/playtree/runtime"

// Outline draws each tree as the ordered list that it is written as: a row for
// each branch, with its leaf beside it or its own branches indented under it.
// traffic counts rows by source line, and may be nil.
func Outline(brain *runtime.Brain, traffic map[int]float64) *Picture {
	return OutlineOf(brain.Definition(), traffic)
}

// OutlineOf is [Outline] for a brain's definition, whose numbers may be any.
func OutlineOf(def runtime.Definition, traffic map[int]float64) *Picture {
	p := build(def, traffic, func(b *builder, root *Box, t runtime.Tree) {
		root.Edges = b.body(t.Body)
		if t.Fallback != nil {
			fallback := b.box(ShapeGroup, "fallback", runtime.Source{Line: t.Fallback.Line})
			root.Edges = append(root.Edges, b.item(fallback, *t.Fallback, b.nodeRows(*t.Fallback)))
		}
	})
	p.outline = true
	return p
}

// items returns the rows that a node takes at its own depth: one, or for an
// "if" one for each branch.
func (b *builder) items(n runtime.Node) []Edge {
	if n.Kind == runtime.KindIf {
		var rows []Edge
		for i, branch := range n.Branches {
			box := b.box(ShapeTest, b.condition(branch, i), branch.Source)
			rows = append(rows, b.item(box, branch.Body, b.branchRows(branch)))
		}
		return rows
	}
	box := b.head(n)
	for i, share := range odds(n) {
		branch := n.Branches[i]
		arm := b.box(ShapeDice, share, branch.Source)
		arm.Weight = &branch.Weight
		box.Edges = append(box.Edges, b.item(arm, branch.Body, b.armRows(n, branch)))
	}
	if len(n.Children) == 1 {
		box.Edges = b.body(n.Children[0])
	} else {
		box.Edges = append(box.Edges, b.children(n)...)
	}
	return []Edge{{box, Under, "", b.nodeRows(n)}}
}

// body is items for what stands alone under a row, where a block needs no row
// of its own.
func (b *builder) body(n runtime.Node) []Edge {
	if IsBlock(n) {
		return b.children(n)
	}
	return b.items(n)
}

func (b *builder) children(n runtime.Node) []Edge {
	var rows []Edge
	for i, child := range n.Children {
		items := b.items(child)
		items[0].Label = order(n, i)
		rows = append(rows, items...)
	}
	return rows
}

// item hangs body on box, and returns the row that they make.
func (b *builder) item(box *Box, body runtime.Node, rows float64) Edge {
	if branches(body) {
		box.Edges = b.body(body)
	} else {
		box.Edges = []Edge{{b.head(body), Right, "", Uncounted}}
	}
	return Edge{box, Under, "", rows}
}

func (b *builder) condition(branch runtime.Branch, i int) string {
	switch {
	case branch.Test == nil:
		return "else"
	case i == 0:
		return "if " + b.test(branch.Test)
	}
	return "elif " + b.test(branch.Test)
}
