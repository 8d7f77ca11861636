package design

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/runtime"
)

// A flow works out which nodes can be reached. It pushes regions through the
// tree: the inputs on which a node can start, and its context, which is what the
// "if"s around it demand. Inputs may change while an action runs, so what follows
// one can start anywhere in the context. Every region may be too large but never
// too small, so nothing is called unreachable that is not.
type flow struct {
	*checker
	trees   map[string]*runtime.Tree
	reached map[*runtime.Node]bool
	lasts   map[*runtime.Node]bool
	// acting holds the loops that can hand out an action, and cutting the
	// "if"s that can end a sequence early by having no branch.
	acting, cutting map[*runtime.Node]bool
	actions         int // how many have been reached so far
}

// ends holds the inputs on which a node can succeed, and those on which it can fail.
type ends struct{ won, lost region.Region }

// maxBoxes is the size at which a region is widened to one box.
const maxBoxes = 128

// reachability reports what cannot be reached, and returns which entries can.
func (c *checker) reachability() (entered []bool) {
	f := flow{checker: c, trees: treesByName(c.def), reached: map[*runtime.Node]bool{},
		lasts: map[*runtime.Node]bool{}, acting: map[*runtime.Node]bool{}, cutting: map[*runtime.Node]bool{}}
	roots := entries(c.def)
	entered = make([]bool, len(roots))
	entered[0] = true
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		e := f.tree(roots[queue[0]], region.Everywhere(), region.Everywhere())
		if len(c.def.States) == 0 {
			break
		}
		for _, to := range f.transitions(c.def.States[queue[0]], len(e.won)+len(e.lost) > 0) {
			if i := slices.IndexFunc(roots, func(t *runtime.Tree) bool { return t.Name == to }); !entered[i] {
				entered[i], queue = true, append(queue, i)
			}
		}
	}
	for i, t := range roots {
		if !entered[i] {
			c.report(t.Line, "unreachable", "state "+quoteName(t.Name)+" is never entered")
		}
	}
	eachNode(c.def, f.judge)
	return entered
}

// transitions reports those that are never taken, and returns where the rest lead.
func (f *flow) transitions(s runtime.State, treeEnds bool) (targets []string) {
	rest, soonest := region.Everywhere(), math.Inf(1)
	for _, t := range s.Transitions {
		var taken bool
		why := "the transitions above it always come first"
		switch {
		case t.If != nil:
			var yes region.Region
			yes, rest = f.split(rest, t.If)
			if taken = len(yes) > 0; !taken && f.impossible(t.If) {
				why = "its test never holds"
			}
		case t.After != nil:
			taken, soonest = len(rest) > 0 && t.After.Value < soonest, min(soonest, t.After.Value)
		default:
			taken, treeEnds, why = treeEnds, false, `the tree never ends, or another "when done" comes first`
		}
		if taken {
			targets = append(targets, t.To)
		} else {
			f.report(t.Line, "unreachable", "this transition is never taken: "+why)
		}
	}
	return targets
}

func (f *flow) impossible(t *runtime.Test) bool {
	yes, _ := f.split(region.Everywhere(), t)
	return len(yes) == 0
}

// judge reports on a node that is reached, and on its children that are not.
func (f *flow) judge(n *runtime.Node) {
	if !f.reached[n] {
		return
	}
	if n.Kind == runtime.KindUntilFail && !f.acting[n] {
		f.report(n.Line, "empty-loop", "this loop can never hand out an action")
	}
	if f.cutting[n] {
		f.report(n.Line, "cut-short", `this "if" has no "else": where no branch applies it fails, and cuts the sequence short; `+
			`add "else: pass" to go on, or "else: fail" if that is meant`)
	}
	for i := range n.Branches {
		if b := &n.Branches[i]; !f.reached[&b.Body] {
			f.report(b.Line, "unreachable", "this branch can never be reached: "+f.whyDead(n, b))
		}
	}
	for i := range n.Children {
		if f.reached[&n.Children[i]] {
			continue
		}
		why := "the step above it never fails"
		if n.Kind == runtime.KindSequence {
			why = "the step above it never succeeds"
		} else if i == 0 {
			why = "its time is up at once"
		}
		f.report(n.Children[i].Line, "unreachable", "this step can never be reached: "+why)
		break
	}
}

func (f *flow) whyDead(n *runtime.Node, b *runtime.Branch) string {
	switch {
	case n.Kind == runtime.KindRandom:
		return "its weight is 0"
	case b.Test == nil || !f.impossible(b.Test):
		return "the tests above it leave no inputs for it"
	case b.Test.Op == runtime.OpMissing:
		return "input " + quoteName(b.Test.Input) + " is not declared optional"
	}
	return "its test holds on none of the inputs, as they are declared"
}

func (f *flow) widened(r region.Region) region.Region {
	if len(r) > maxBoxes {
		return region.Region{f.space.Hull(r)}
	}
	return r
}

// split goes through "and" and "or" a part at a time, to widen as it goes.
func (f *flow) split(r region.Region, t *runtime.Test) (yes, no region.Region) {
	switch t.Op {
	case runtime.OpNot:
		no, yes = f.split(r, &t.Of[0])
		return yes, no
	case runtime.OpAnd, runtime.OpOr:
		var settled region.Region
		for i := range t.Of {
			if r, no = f.split(r, &t.Of[i]); t.Op == runtime.OpOr {
				r, no = no, r
			}
			settled = f.union(settled, no)
		}
		if t.Op == runtime.OpOr {
			return settled, r
		}
		return r, settled
	}
	return f.space.Split(r, *t)
}

// union may return boxes that overlap, which does no harm here.
func (f *flow) union(a, b region.Region) region.Region { return f.widened(slices.Concat(a, b)) }

func (f *flow) both(a, b ends) ends { return ends{f.union(a.won, b.won), f.union(a.lost, b.lost)} }

// canLast reports whether a node may still be running after a tick.
func (f *flow) canLast(n *runtime.Node) bool {
	lasts, known := f.lasts[n]
	if known {
		return lasts
	}
	lasts = n.Kind == runtime.KindAction || n.Kind == runtime.KindWait || n.Kind == runtime.KindUntilFail
	if t := f.trees[n.Name]; n.Kind == runtime.KindUse {
		lasts = f.canLast(&t.Body) || t.Fallback != nil && f.canLast(t.Fallback)
	}
	for i := range n.Children {
		lasts = lasts || f.canLast(&n.Children[i])
	}
	for i := range n.Branches {
		lasts = lasts || f.canLast(&n.Branches[i].Body)
	}
	f.lasts[n] = lasts
	return lasts
}

func (f *flow) tree(t *runtime.Tree, start, context region.Region) ends {
	if t.Fallback == nil {
		return f.node(&t.Body, start, context, false)
	}
	// A running fallback has the body tried again on every tick.
	e := f.node(&t.Body, context, context, false)
	return f.both(e, f.node(t.Fallback, e.lost, context, false))
}

// node follows one node. cuts says that its failure would skip later steps of a sequence.
func (f *flow) node(n *runtime.Node, start, context region.Region, cuts bool) (e ends) {
	if len(start) == 0 {
		return e
	}
	f.reached[n] = true
	switch n.Kind {
	case runtime.KindAction:
		f.actions++
		e = ends{context, context}
	case runtime.KindWait:
		e.won = context
	case runtime.KindPass:
		e.won = start
	case runtime.KindFail:
		e.lost = start
	case runtime.KindCheck:
		e.won, e.lost = f.split(start, n.Test)
	case runtime.KindUse:
		e = f.tree(f.trees[n.Name], start, context)
	case runtime.KindIf:
		e = f.chain(n, start, context, cuts)
	case runtime.KindRandom:
		for i := range n.Branches {
			if n.Branches[i].Weight > 0 {
				e = f.both(e, f.node(&n.Branches[i].Body, start, context, cuts))
			}
		}
	case runtime.KindSequence, runtime.KindSelector, runtime.KindPriority:
		e = f.inOrder(n, start, context, cuts)
	default:
		e = f.decorator(n, start, context, cuts)
	}
	return e
}

func (f *flow) chain(n *runtime.Node, start, context region.Region, cuts bool) (e ends) {
	if f.canLast(n) {
		start = context // it tests again on every tick
	}
	for i := range n.Branches {
		b := &n.Branches[i]
		if b.Test == nil {
			return f.both(e, f.node(&b.Body, start, context, cuts))
		}
		var taken, within region.Region
		if within, context = f.split(context, b.Test); f.canLast(n) {
			taken, start = within, context
		} else {
			taken, start = f.split(start, b.Test)
		}
		e = f.both(e, f.node(&b.Body, taken, within, cuts))
	}
	f.cutting[n] = f.cutting[n] || cuts && len(start) > 0
	return f.both(e, ends{lost: start})
}

func (f *flow) inOrder(n *runtime.Node, start, context region.Region, cuts bool) ends {
	if n.Kind == runtime.KindPriority && f.canLast(n) {
		start = context // it tries earlier children again on every tick
	}
	var early region.Region
	for i := range n.Children {
		if n.Kind == runtime.KindSequence {
			e := f.node(&n.Children[i], start, context, cuts || i < len(n.Children)-1)
			start, early = e.won, f.union(early, e.lost)
			continue
		}
		e := f.node(&n.Children[i], start, context, false)
		if start, early = e.lost, f.union(early, e.won); n.Kind == runtime.KindPriority && f.canLast(&n.Children[i]) && len(start) > 0 {
			start = context // one that has acted and failed is passed over
		}
	}
	if n.Kind == runtime.KindSequence {
		return ends{start, early}
	}
	return ends{early, start}
}

func (f *flow) decorator(n *runtime.Node, start, context region.Region, cuts bool) ends {
	child := &n.Children[0]
	switch n.Kind {
	case runtime.KindInvert:
		e := f.node(child, start, context, false)
		return ends{e.lost, e.won}
	case runtime.KindUntilFail:
		before := f.actions
		e := f.node(child, context, context, false)
		f.acting[n] = f.acting[n] || f.actions > before
		return ends{won: e.lost}
	case runtime.KindTimeout:
		if n.Seconds.Value == 0 {
			return ends{lost: start}
		}
	}
	return ends{f.node(child, start, context, cuts).won, context}
}
