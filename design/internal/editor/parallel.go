package editor

import (
	"slices"

	"github.com/playtree/playtree/runtime"
)

// An Ending says when a node that ticks all its children together ends.
type Ending uint8

// The endings.
const (
	AllSucceed   Ending = iota // fails with the first failure, and succeeds when all have
	FirstSuccess               // succeeds with the first success, and fails when all have
	FirstEnd                   // ends as the first child to end does
	AllEnd                     // waits for all, and succeeds if any did
)

// Parallel returns a node that ticks its children together. That is exact where only
// one of them takes time: the others are asked before it, on entry or, with again,
// on each tick.
func (b *Builder) Parallel(o Origin, ending Ending, again bool, children []runtime.Node) runtime.Node {
	if len(children) < 2 {
		return b.Sequence(o, children...)
	}
	if n, ok := b.against(o, ending, again, children); ok {
		return n
	}
	kind, loop := runtime.KindSequence, runtime.KindRepeat
	if ending == FirstSuccess {
		kind, loop = runtime.KindSelector, runtime.KindRetry
	}
	var instant, watchers, long []runtime.Node
	for _, c := range children {
		switch {
		case !b.traits(c).runs:
			instant = append(instant, c)
		case ending <= FirstSuccess && c.Kind == loop && c.Count == nil && !b.traits(c.Children[0]).runs:
			watchers = append(watchers, c.Children[0])
		default:
			long = append(long, c)
		}
	}
	switch {
	case len(long) > 1:
		b.Approximate(o, "several of its children take time; one is followed to its end, "+
			"and the others' actions are given as steps when it starts")
		long = []runtime.Node{b.together(o.Bare(), long)}
	case b.stepsShift(ending, children):
		b.Approximate(o, "its children are asked one after another, so a step in one may come in another order, "+
			"or not at all where another ends the node at once")
	case ending == FirstEnd && b.traits(children[0]).runs:
		b.Approximate(o, "it ends with its first instant child, "+
			"where the editor lets an earlier child that ends at once decide")
	}
	if watchers != nil { // they never end but to decide the node
		rest := b.Series(o.Bare(), kind, append(long, b.Forever(o.Bare())))
		if again && long != nil {
			rest = b.Around(o.Bare(), runtime.Node{Kind: loop, NextTick: true}, long[0])
		}
		long = []runtime.Node{b.Reactive(o.Bare(), kind, append(watchers, rest)...)}
	}
	switch {
	case ending == AllEnd:
		return b.allEnd(o, slices.Concat(instant, long))
	case ending == FirstEnd && instant != nil:
		return b.Sequence(o, instant[0])
	case again:
		return b.Reactive(o, kind, slices.Concat(instant, long)...)
	}
	return b.Series(o, kind, slices.Concat(instant, long))
}

// against returns a child that runs against a wait, which is a timeout.
func (b *Builder) against(o Origin, ending Ending, again bool, children []runtime.Node) (runtime.Node, bool) {
	child, wait := children[0], children[1]
	if child.Kind == runtime.KindWait {
		child, wait = wait, child
	}
	if len(children) > 2 || wait.Kind != runtime.KindWait || wait.Seconds == nil ||
		!b.traits(child).runs || !b.traits(wait).runs || ending == AllSucceed || ending == AllEnd {
		return child, false
	}
	if wait.MaxSeconds != nil {
		b.Approximate(o, "it ends after a random wait; here after the longest")
		b.Keep(o, "shortest wait", NumberValue(wait.Seconds.Value).Named("seconds"))
		wait.Seconds = wait.MaxSeconds
	}
	if wait.Early {
		b.Approximate(o, "its wait is a timeout here, which ends a tick later")
	}
	timeout := runtime.Node{Kind: runtime.KindTimeout, Seconds: wait.Seconds, Source: wait.Source}
	timeout.Late = children[0].Kind != runtime.KindWait
	if ending == FirstSuccess {
		if again {
			child = b.Around(o.Bare(), runtime.Node{Kind: runtime.KindRetry, NextTick: true}, child)
		} else {
			child = b.Selector(o.Bare(), child, b.Forever(o.Bare()))
		}
		timeout.Children = []runtime.Node{child}
		return b.Plain(o, runtime.KindSucceed, timeout), true
	}
	timeout.Children = []runtime.Node{b.Plain(o.Bare(), runtime.KindInvert, child)}
	return b.Plain(o, runtime.KindInvert, timeout), true
}

// stepsShift reports whether asking the instant children first, and stopping at one
// that decides the node, can lose a step or move it past another.
func (b *Builder) stepsShift(ending Ending, children []runtime.Node) bool {
	var decided, longSteps bool
	for _, c := range children {
		t := b.traits(c)
		endless := (c.Kind == runtime.KindRepeat || c.Kind == runtime.KindRetry) && c.Count == nil
		watches := endless && !b.traits(c.Children[0]).runs
		if t.steps && (decided || longSteps) {
			return true
		}
		longSteps = longSteps || t.runs && t.steps
		if !t.runs || watches {
			decides := ending == AllSucceed && t.fails || ending == FirstSuccess && t.succeeds || ending == FirstEnd
			if decided = decided || decides; decides && longSteps {
				return true
			}
		}
	}
	return false
}

// together returns the first child that acts, with the others' actions as its companions.
func (b *Builder) together(o Origin, long []runtime.Node) runtime.Node {
	main := max(0, slices.IndexFunc(long, func(n runtime.Node) bool { return b.traits(n).acts }))
	return b.WithCompanions(o, long[main], slices.Delete(slices.Clone(long), main, main+1))
}

// WithCompanions returns main, with the actions and steps in others given as it starts.
func (b *Builder) WithCompanions(o Origin, main runtime.Node, others []runtime.Node) runtime.Node {
	children := []runtime.Node{main}
	for _, other := range others {
		new(runtime.Tree{Body: other}).Walk(runtime.Visitor{Node: func(n *runtime.Node) {
			if n.Kind == runtime.KindAction || n.Kind == runtime.KindDo {
				children = append(children, runtime.Node{Kind: runtime.KindDo, Name: n.Name, Source: n.Source})
			}
			if n.Kind == runtime.KindSet {
				children = append(children, *n)
			}
		}})
	}
	if len(children) == 1 {
		return b.Sequence(o, main)
	}
	return b.Plain(o, runtime.KindParallel, children...)
}

// allEnd runs each child in turn, and succeeds if any did.
func (b *Builder) allEnd(o Origin, children []runtime.Node) runtime.Node {
	bare, last := o.Bare(), len(children)-1
	if last == 0 {
		return b.Sequence(o, children...)
	}
	if slices.ContainsFunc(children, func(c runtime.Node) bool { t := b.traits(c); return t.succeeds && !t.fails }) {
		for i, c := range children {
			children[i] = b.Succeed(bare, c)
		}
		return b.Sequence(o, children...)
	}
	won := b.AddVariable(bare, "any_succeeded", nil)
	steps := []runtime.Node{b.Assign(bare, won, "false")}
	for _, c := range children[:last] {
		steps = append(steps, b.Plain(bare, runtime.KindSucceed, b.Sequence(bare, c, b.Assign(bare, won, "true"))))
	}
	check := b.Check(bare, runtime.Test{Op: runtime.OpTrue, Input: won})
	return b.Sequence(o, append(steps, b.Selector(bare, children[last], check))...)
}
