package editor

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/runtime"
)

// Node returns n as made from a node of the editor.
func (b *Builder) Node(o Origin, n runtime.Node) runtime.Node {
	n.Source = b.source(o)
	return n
}

// Plain returns a node that is no more than its kind and its children.
func (b *Builder) Plain(o Origin, kind runtime.Kind, children ...runtime.Node) runtime.Node {
	return b.Node(o, runtime.Node{Kind: kind, Children: children})
}

// Around returns the decorator n with its child.
func (b *Builder) Around(o Origin, n, child runtime.Node) runtime.Node {
	n.Children = []runtime.Node{child}
	return b.Node(o, n)
}

// Sequence returns a sequence, with those in it that have no name written out.
func (b *Builder) Sequence(o Origin, children ...runtime.Node) runtime.Node {
	return b.Series(o, runtime.KindSequence, children)
}

// Selector is Sequence for a selector.
func (b *Builder) Selector(o Origin, children ...runtime.Node) runtime.Node {
	return b.Series(o, runtime.KindSelector, children)
}

// Series returns a sequence or a selector.
func (b *Builder) Series(o Origin, kind runtime.Kind, children []runtime.Node) runtime.Node {
	var flat []runtime.Node
	for _, c := range children {
		if c.Kind != kind || c.Reactive || c.Note != "" {
			flat = append(flat, c)
			continue
		}
		c.Children[0].Above = Lines(c.Above, c.Children[0].Above)
		flat = append(flat, c.Children...)
	}
	switch {
	case len(flat) == 1 && o.Comment+o.Note == "":
		return flat[0]
	case len(flat) > 0:
		return b.Plain(o, kind, flat...)
	case kind == runtime.KindSequence:
		return b.Plain(o, runtime.KindPass)
	}
	return b.Plain(o, runtime.KindFail)
}

// Reactive returns a sequence or a selector that asks its earlier children again.
func (b *Builder) Reactive(o Origin, kind runtime.Kind, children ...runtime.Node) runtime.Node {
	if len(children) < 2 {
		return b.Series(o, kind, children)
	}
	return b.Node(o, runtime.Node{Kind: kind, Reactive: true, Children: children})
}

// Check returns the node that asks a test.
func (b *Builder) Check(o Origin, test runtime.Test) runtime.Node {
	return b.Node(o, runtime.Node{Kind: runtime.KindCheck, Test: &test})
}

// If returns the node that asks a test on each tick, and runs one of two others.
func (b *Builder) If(o Origin, test runtime.Test, yes, no runtime.Node) runtime.Node {
	branches := []runtime.Branch{{Test: &test, Body: yes, Source: no.Source}, {Body: no, Source: no.Source}}
	return b.Node(o, runtime.Node{Kind: runtime.KindIf, Branches: branches})
}

// Succeed returns a node that runs its child, and then succeeds.
func (b *Builder) Succeed(o Origin, child runtime.Node) runtime.Node {
	if !b.MayFail(child) {
		return child
	}
	return b.Plain(o, runtime.KindSucceed, child)
}

// AlwaysFail returns a node that runs its child, and then fails.
func (b *Builder) AlwaysFail(o Origin, child runtime.Node) runtime.Node {
	if !b.traits(child).fails {
		return b.Sequence(o, child, b.Plain(o.Bare(), runtime.KindFail))
	}
	return b.Plain(o, runtime.KindInvert, b.Plain(o.Bare(), runtime.KindSucceed, child))
}

// Forever returns a node that gives no action and never ends.
func (b *Builder) Forever(o Origin) runtime.Node {
	return b.Around(o, runtime.Node{Kind: runtime.KindRepeat, NextTick: true}, b.Plain(o.Bare(), runtime.KindPass))
}

// Even returns equal weights, which stand in no file.
func Even(count int) Fields { return slices.Repeat(Fields{{Value: NumberValue(1)}}, count) }

// Dice returns a random node of this kind, with a weight for each child. Weights
// with decimals are scaled to whole numbers. If all are zero, it fails.
func (b *Builder) Dice(o Origin, kind runtime.Kind, weights Fields, children []runtime.Node) runtime.Node {
	values, total, scale := make([]float64, len(weights)), 0.0, 1.0
	for i, w := range weights {
		values[i] = max(0, min(b.Amount(o, w), 1e18))
		total += values[i]
	}
	if total == 0 {
		return b.Plain(o, runtime.KindFail)
	}
	// Godot's floats have about seven digits.
	rough := func(v float64) bool { return math.Abs(v*scale-math.Round(v*scale)) > 1e-6*v*scale }
	for slices.ContainsFunc(values, rough) && total*scale*10 <= most/2 {
		scale *= 10
	}
	for total*scale > most {
		scale /= 10
	}
	if slices.ContainsFunc(values, rough) {
		b.Keep(o, o.Label, TextValue(fmt.Sprint(values)).Named("weights, which are rounded"))
	}
	n := runtime.Node{Kind: kind, Branches: make([]runtime.Branch, len(children))}
	for i, child := range children {
		branch := &n.Branches[i]
		*branch = runtime.Branch{Body: child, Source: b.source(o.at(weights[i]))}
		branch.Weight = int(math.Round(values[i] * scale))
		spot := weights[i].Spot
		spot.Scale = scale
		b.Spots[Slot{Branch: branch}] = spot
	}
	return b.Node(o, n)
}

// Chance returns a node that runs its child with a chance from 0 to 1, and else fails.
func (b *Builder) Chance(o Origin, run Field, child runtime.Node) runtime.Node {
	chance := max(0, min(b.Amount(o, run), 1))
	run.Number, run.Spot.Share = math.Round(chance*1e5)/1e3, true
	skip := Field{Value: NumberValue(100 - run.Number)}
	return b.Dice(o, runtime.KindRandom, Fields{run, skip}, []runtime.Node{child, b.Plain(o.Bare(), runtime.KindFail)})
}

// Lines joins comments, of which any may be empty.
func Lines(comments ...string) string {
	return strings.Join(slices.DeleteFunc(comments, func(c string) bool { return c == "" }), "\n")
}
