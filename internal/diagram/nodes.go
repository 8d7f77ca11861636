package diagram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// This file says how each part of a brain reads in a picture.

// head makes the box of any node but an "if", without its children.
func (b *builder) head(n runtime.Node) *Box {
	box := b.box(cmp.Or(shapes[n.Kind], ShapeGroup), "", n.Source)
	switch {
	case n.Kind == runtime.KindAction:
		box.Text, box.Colour = n.Name, b.actions[n.Name]
		box.Action = b.def.Actions[box.Colour]
	case n.Kind == runtime.KindUse:
		box.Text, box.Link = "use "+n.Name, b.trees[n.Name]
	case n.Test != nil:
		box.Text = "check " + b.test(n.Test)
	default:
		box.Text = opening(n)
	}
	return box
}

// shapes has those of all nodes but groups.
var shapes = map[runtime.Kind]Shape{
	runtime.KindAction: ShapeAction, runtime.KindUse: ShapeUse, runtime.KindCheck: ShapeTest,
	runtime.KindRandom: ShapeDice, runtime.KindRandomSelector: ShapeDice, runtime.KindRandomSequence: ShapeDice,
	runtime.KindPass: ShapePlain, runtime.KindFail: ShapePlain, runtime.KindWait: ShapePlain,
	runtime.KindDo: ShapePlain, runtime.KindSet: ShapePlain,
}

// opening is a node's line, with values for its constants and a unit for its time.
func opening(n runtime.Node) string {
	for _, number := range []**runtime.Number{&n.Seconds, &n.MaxSeconds, &n.Count, &n.MaxCount} {
		if *number != nil {
			*number = &runtime.Number{Value: (*number).Value}
		}
	}
	words := strings.Split(design.PrintNode(n, nil), " ")
	if n.Seconds != nil {
		words = slices.Insert(words, 2, "s")
	}
	return strings.Join(words, " ")
}

func (b *builder) test(t *runtime.Test) string {
	return design.PrintTest(*t, b.def.Inputs) + constants(t)
}

// constants spells the values of the constants that a test names, in brackets.
func constants(t *runtime.Test) string {
	var named []string
	t.Walk(runtime.Visitor{Number: func(n *runtime.Number) {
		if text := n.Const + " = " + number(n); n.Const != "" && !slices.Contains(named, text) {
			named = append(named, text)
		}
	}})
	if named == nil {
		return ""
	}
	return " (" + strings.Join(named, ", ") + ")"
}

const namesID = "names"

// names makes the panel of what the trees rely on.
func (b *builder) names() *Box {
	root := &Box{ID: namesID, Shape: ShapeRoot, Text: "where"}
	add := func(text string, source runtime.Source) {
		root.Edges = append(root.Edges, Edge{b.box(ShapePlain, text, source), Under, "", Uncounted})
	}
	for _, let := range b.def.Lets {
		value := design.PrintExpr(let.Value, b.def.Inputs) + constants(&runtime.Test{Left: &let.Value})
		add(let.Name+" = "+value, let.Source)
	}
	for _, v := range b.def.Variables {
		first := append(slices.Clip(v.Values), "false")[0]
		add(v.Name+" starts as "+cmp.Or(v.Initial, first), v.Source)
	}
	var held []string
	for _, a := range b.def.Actions {
		if a.Held {
			held = append(held, a.Name)
		}
		if a.Lasts != nil {
			add(a.Name+" lasts "+number(a.Lasts)+" s", a.Source)
		}
		if len(a.Sends) > 0 {
			sends := lists.Map(a.Sends, func(s runtime.Send) string { return s.Name + " = " + wording.Number(s.Value) })
			add(a.Name+" sends "+strings.Join(sends, ", "), a.Source)
		}
	}
	if held != nil {
		add("held until something else is chosen: "+strings.Join(held, ", "), runtime.Source{})
	}
	if b.def.RestartNextTick {
		add("a tree that ends starts again on the next tick", runtime.Source{})
	}
	return root
}

// lasts reports whether a tick can end in n. A row counts where its tick ends,
// so a node that only succeeds or fails at once has no traffic to show.
func lasts(n runtime.Node) bool {
	ends := []runtime.Kind{
		runtime.KindAction, runtime.KindUse, runtime.KindWait,
		runtime.KindUntilFail, runtime.KindRepeat, runtime.KindRetry,
	}
	return slices.Contains(ends, n.Kind) || slices.ContainsFunc(n.Children, lasts) ||
		slices.ContainsFunc(n.Branches, func(branch runtime.Branch) bool { return lasts(branch.Body) })
}

// IsBlock reports whether n is a sequence that is written as bare lines. It
// shares the line of its first child.
func IsBlock(n runtime.Node) bool { return isPlainSequence(n) && n.Line == n.Children[0].Line }

func isPlainSequence(n runtime.Node) bool {
	return n.Kind == runtime.KindSequence && !n.Reactive && len(n.Children) > 0
}

// order says when the ith child of n runs.
func order(n runtime.Node, i int) string {
	switch {
	case len(n.Children) == 1:
		return ""
	case n.Kind == runtime.KindParallel:
		return []string{"main", "with"}[min(i, 1)]
	case i == 0:
		return "first"
	case n.Kind == runtime.KindSequence:
		return "then"
	}
	return "or else"
}

// odds spells the share of each branch of dice, on their first roll.
func odds(n runtime.Node) []string {
	total := 0.0
	for _, branch := range n.Branches {
		total += float64(branch.Weight)
	}
	return lists.Map(n.Branches, func(branch runtime.Branch) string {
		return fmt.Sprintf("%.3g%%", 100*float64(branch.Weight)/max(total, 1))
	})
}

func number(n *runtime.Number) string { return wording.Number(n.Value) }
