package design

import (
	"math"
	"slices"

	"github.com/playtree/playtree/design/internal/reach"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/spell"
	"github.com/playtree/playtree/runtime"
)

// reachability reports what cannot be reached, and returns which states can.
func (c *checker) reachability() (entered []bool) {
	f := reach.New(c.Program, c.axes)
	entered = make([]bool, len(c.States))
	entered[0] = true
	for queue := []int32{0}; len(queue) > 0; queue = queue[1:] {
		for _, to := range c.transitions(f, queue[0], f.Enter(queue[0])) {
			if !entered[to] {
				entered[to], queue = true, append(queue, to)
			}
		}
	}
	for i, s := range c.States {
		if !entered[i] {
			c.report(s.Origin.Text, "unreachable", "state "+spell.Name(s.Name)+" is never entered")
		}
	}
	// A node of a tree that is used twice is judged on both uses together.
	uses := map[*runtime.Node][]int32{}
	for id, n := range c.NodeOf {
		if n != nil && f.Nodes[id].Reached {
			uses[n] = append(uses[n], int32(id))
		}
	}
	for id, n := range c.NodeOf {
		if len(uses[n]) > 0 && uses[n][0] == int32(id) {
			c.judge(f, uses[n])
		}
	}
	if c.imported {
		c.keepEditorsNodes(uses)
	}
	return entered
}

// keepEditorsNodes drops all findings but those on an editor's node of which no part is reached.
// An importer makes several nodes of one, and may have no use for some of them.
func (c *checker) keepEditorsNodes(reached map[*runtime.Node][]int32) {
	places := map[Finding]bool{}
	for n := range reached {
		places[Finding{Line: n.Line, File: n.File, Node: n.Node}] = n.Node != ""
	}
	c.findings = slices.DeleteFunc(c.findings, func(f Finding) bool {
		return f.Kind != "unreachable" || places[Finding{Line: f.Line, File: f.File, Node: f.Node}]
	})
}

// transitions reports those that are never taken, and returns where the rest lead.
func (c *checker) transitions(f *reach.Flow, state int32, treeEnds bool) (targets []int32) {
	never := func(at core.Text, why string) { c.report(at, "unreachable", "this transition is never taken: "+why) }
	s, rest, soonest := &c.States[state], region.Everywhere(), math.Inf(1)
	for _, e := range s.Exits {
		var yes region.Region
		if t := &c.Tests[e.Test]; t.Slot == core.None {
			yes, rest = f.Split(rest, e.Test)
		} else if c.Values[t.Least] < soonest {
			yes, soonest = rest, c.Values[t.Least]
		}
		switch {
		case len(yes) > 0:
			targets = append(targets, e.To)
		case impossible(f, e.Test):
			never(e.Origin.Text, "its test never holds")
		default:
			never(e.Origin.Text, "the transitions above it always come first")
		}
	}
	if s.Done == nil {
		return targets
	}
	for _, t := range c.Def.States[state].Transitions {
		if t.Done && treeEnds {
			targets, treeEnds = append(targets, s.Done.To), false
		} else if t.Done {
			never(core.Text(t.Source), `the tree never ends, or another "when done" comes first`)
		}
	}
	return targets
}

func impossible(f *reach.Flow, test int32) bool {
	yes, _ := f.Split(region.Everywhere(), test)
	return len(yes) == 0
}

// judge reports on the uses of a node that are reached, and on its children that are not.
func (c *checker) judge(f *reach.Flow, uses []int32) {
	n := &c.Nodes[uses[0]]
	acts, children := false, make([]reach.Facts, len(n.Children))
	for _, id := range uses {
		acts = acts || f.Nodes[id].Acts
		for i, child := range c.Nodes[id].Children {
			children[i].Reached = children[i].Reached || f.Nodes[child].Reached
			children[i].Cuts = children[i].Cuts || f.Nodes[child].Cuts
		}
	}
	// An endless retry, or a paced loop, is a way to wait for something.
	if n.Kind == core.Loop && n.Test == core.None && n.GoOn == core.Success && !n.NextTick && !acts {
		c.report(n.Origin.Text, "empty-loop", "this loop can never hand out an action")
	}
	for i, id := range n.Children {
		switch child := &c.Nodes[id]; {
		case children[i].Cuts:
			c.report(n.Origin.Text, "cut-short",
				`this "if" has no "else": where no branch applies it fails, and cuts the sequence short; `+
					`add "else: pass" to go on, or "else: fail" if that is meant`)
		case children[i].Reached || child.Origin.Word == "":
		case n.Kind == core.Branch || n.Kind == core.Roll:
			c.report(child.Origin.First(), "unreachable", "this branch can never be reached: "+c.whyDead(f, child))
		default:
			c.report(child.Origin.First(), "unreachable", "this step can never be reached: "+c.whyPassedOver(n))
			return
		}
	}
}

func (c *checker) whyPassedOver(parent *core.Node) string {
	switch {
	case parent.Kind == core.Gate && c.Tests[parent.Test].Slot == core.None:
		return "its count is 0"
	case parent.Kind == core.Gate:
		return "its time is up at once"
	case parent.GoOn == core.Success:
		return "the step above it never succeeds"
	}
	return "the step above it never fails"
}

func (c *checker) whyDead(f *reach.Flow, branch *core.Node) string {
	switch {
	case branch.Weight != core.None:
		return "its weight is 0"
	case branch.Guard == core.None || !impossible(f, branch.Guard):
		return "the tests above it leave no inputs for it"
	case c.Tests[branch.Guard].Op == core.Missing && c.Exprs[c.Tests[branch.Guard].Left].Op == core.InputValue:
		return "input " + spell.Name(c.TestOf[branch.Guard].Input) + " is not declared optional"
	}
	return "its test holds on none of the inputs, as they are declared"
}
