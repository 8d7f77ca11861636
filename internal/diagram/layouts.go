package diagram

import (
	"slices"

	"github.com/playtree/playtree/runtime"
)

// Flow draws each tree as a flow of decisions: "yes" leads right and "no" leads
// down. traffic counts rows by source line, and may be nil.
func Flow(def runtime.Definition, traffic map[int]float64) *Picture {
	return build(def, traffic, func(b *builder, t runtime.Tree) []Edge {
		edges := []Edge{{b.flow(t.Body), Right, "", b.nodeRows(t.Body)}}
		if t.Fallback != nil {
			edges = append(edges, Edge{b.flow(*t.Fallback), Right, "fallback", b.nodeRows(*t.Fallback)})
		}
		return edges
	})
}

func (b *builder) flow(n runtime.Node) *Box {
	switch {
	case n.Kind == runtime.KindIf:
		return b.decisions(n.Branches).To
	case isPlainSequence(n) && !slices.ContainsFunc(n.Children, branches):
		return b.steps(n.Children)
	}
	box := b.head(n)
	for i, share := range odds(n) {
		box.Edges = append(box.Edges, Edge{b.flow(n.Branches[i].Body), Right, share, b.armRows(n, n.Branches[i])})
	}
	for i, child := range n.Children {
		box.Edges = append(box.Edges, Edge{b.flow(child), Right, order(n, i), b.nodeRows(child)})
	}
	return box
}

func branches(n runtime.Node) bool { return len(n.Branches)+len(n.Children) > 0 }

// decisions returns the edge down to a chain of tests, which ends in its "else", or in failure where it has none.
func (b *builder) decisions(chain []runtime.Branch) Edge {
	if len(chain) == 0 {
		return b.failure(Down)
	}
	first, rows := chain[0], b.branchRows(chain[0])
	if first.Test == nil {
		return Edge{b.flow(first.Body), Down, "no", rows}
	}
	test := b.box(ShapeTest, b.test(first.Test), first.Source)
	test.Edges = []Edge{{b.flow(first.Body), Right, "yes", rows}, b.decisions(chain[1:])}
	if rest := test.Edges[1].Rows; rest != Uncounted {
		rows = max(rows, 0) + rest
	}
	return Edge{test, Down, "no", rows}
}

// steps draws a sequence of leaves as one chain.
func (b *builder) steps(leaves []runtime.Node) *Box {
	box, label := b.head(leaves[0]), "then"
	if leaves[0].Kind == runtime.KindCheck {
		box.Text, box.Edges, label = b.test(leaves[0].Test), []Edge{b.failure(Right)}, "yes"
	}
	if rest := leaves[1:]; len(rest) > 0 {
		box.Edges = append(box.Edges, Edge{b.steps(rest), Down, label, b.nodeRows(rest[0])})
	}
	return box
}

func (b *builder) failure(side Side) Edge {
	return Edge{b.box(ShapePlain, "fail", runtime.Source{}), side, "no", Uncounted}
}

// Outline draws each tree as the ordered list that it is written as: a row for each branch, with its leaf
// beside it or its own branches indented under it. The definition's numbers may be any.
func Outline(def runtime.Definition, traffic map[int]float64) *Picture {
	p := build(def, traffic, func(b *builder, t runtime.Tree) []Edge {
		rows := b.body(t.Body)
		if t.Fallback != nil {
			fallback := b.box(ShapeGroup, "fallback", runtime.Source{Line: t.Fallback.Line})
			rows = append(rows, b.item(fallback, *t.Fallback, b.nodeRows(*t.Fallback)))
		}
		return rows
	})
	p.direction = "LR"
	return p
}

// items returns the rows that a node takes at its own depth: one, or for an "if" one for each branch.
func (b *builder) items(n runtime.Node) (rows []Edge) {
	if n.Kind == runtime.KindIf {
		for i, branch := range n.Branches {
			text := "else"
			if branch.Test != nil {
				text = []string{"if ", "elif "}[min(i, 1)] + b.test(branch.Test)
			}
			rows = append(rows, b.item(b.box(ShapeTest, text, branch.Source), branch.Body, b.branchRows(branch)))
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
