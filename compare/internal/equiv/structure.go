package equiv

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/exact/outcome"
	"github.com/playtree/playtree/internal/exact/region"
)

// StructurallyEqual reports whether the brains are the same node for node, once subtrees are
// written out, with tests that always agree; the tests at the top of a tree need only lead
// to the same. That proves them equivalent however many timers they have, which the walk
// over later steps cannot afford.
func StructurallyEqual(brains *pair.Pair, work int) bool {
	a, b := brains.Programs[0], brains.Programs[1]
	t := matcher{brains.Explore(work, axes.AllPast), a, b}
	if !brains.SameActions() || a.RestartNextTick != b.RestartNextTick {
		return false
	}
	return slices.EqualFunc(a.States, b.States, func(x, y core.State) bool {
		sameDone := x.Done == nil && y.Done == nil || x.Done != nil && y.Done != nil && t.exits(*x.Done, *y.Done)
		if x.Name != y.Name || !sameDone || !slices.EqualFunc(x.Exits, y.Exits, t.exits) {
			return false
		}
		restartsAtOnce := x.Done == nil && !a.RestartNextTick
		return t.nodes(x.Root, y.Root) || restartsAtOnce && !brains.Plain() && t.tops(x.Root, y.Root)
	})
}

type matcher struct {
	e    *axes.Exploration
	a, b *outcome.Program
}

func (t matcher) exits(x, y core.Exit) bool { return x.To == y.To && t.tests(x.Test, y.Test) }

// nodes compares two nodes and all under them, but not their own guards.
func (t matcher) nodes(i, j int32) bool {
	x, y := &t.a.Nodes[i], &t.b.Nodes[j]
	sameRule := x.Kind == y.Kind && x.Action == y.Action && x.GoOn == y.GoOn && x.Retry == y.Retry &&
		x.NextTick == y.NextTick && x.Ask == y.Ask && x.Else == y.Else && x.Inner == y.Inner && x.Gives == y.Gives
	shares := func(p *outcome.Program, n *core.Node) []float64 { return outcome.Shares(p.Program, n, p.Values) }
	switch {
	case !sameRule, len(x.Children) != len(y.Children):
		return false
	case x.Kind == core.Roll && !floats.EqualApprox(shares(t.a, x), shares(t.b, y), odds.Tie):
		return false
	case !slices.EqualFunc(x.Writes, y.Writes, t.writes), !t.tests(x.Test, y.Test):
		return false
	}
	return slices.EqualFunc(x.Children, y.Children, func(i, j int32) bool {
		return t.tests(t.a.Nodes[i].Guard, t.b.Nodes[j].Guard) && t.nodes(i, j)
	})
}

// tops reports whether the tests at the top of two trees lead, on all inputs, to the same
// action or to equal nodes. In a tree that starts again as soon as it ends, it makes no
// difference which of two such leaves was running.
func (t matcher) tops(i, j int32) bool {
	if x, y := &t.a.Nodes[i], &t.b.Nodes[j]; x.Retry == core.RetryFallback && y.Retry == core.RetryFallback {
		return t.nodes(x.Children[1], y.Children[1]) && t.tops(x.Children[0], y.Children[0])
	}
	others := [2][]int32{underTests(nil, t.a, i), underTests(nil, t.b, j)}
	if !slices.EqualFunc(others[0], others[1], t.nodes) {
		return false
	}
	alike := true
	t.e.Explore(func() {
		x, y := follow(t.e.Machines[0], i), follow(t.e.Machines[1], j)
		alike = t.a.Nodes[x].Action == t.b.Nodes[y].Action && slices.Index(others[0], x) == slices.Index(others[1], y)
	}, func(region.Region) {
		if !alike {
			t.e.Stop()
		}
	})
	return alike && !t.e.GaveUp()
}

// onlyTests reports whether a node only chooses a child, and not by a variable.
func onlyTests(p *outcome.Program, n *core.Node) bool {
	return n.Kind == core.Branch && !slices.ContainsFunc(n.Children, func(child int32) bool {
		return p.Nodes[child].Guard != core.None && p.ReadsSlot(p.Nodes[child].Guard)
	})
}

// underTests appends the nodes that tests alone lead to, but for actions.
func underTests(list []int32, p *outcome.Program, id int32) []int32 {
	switch n := &p.Nodes[id]; {
	case onlyTests(p, n):
		for _, child := range n.Children {
			list = underTests(list, p, child)
		}
	case n.Kind != core.Act:
		list = append(list, id)
	}
	return list
}

// follow returns the node that tests alone lead to.
func follow(m *outcome.Machine, id int32) int32 {
	for onlyTests(m.Program, &m.Nodes[id]) {
		children := m.Nodes[id].Children
		id = children[slices.IndexFunc(children, func(child int32) bool {
			return m.Nodes[child].Guard == core.None || m.Scope.Holds(m.Nodes[child].Guard)
		})]
	}
	return id
}

func (t matcher) writes(x, y core.Write) bool {
	if x.When != y.When || x.Op != y.Op || x.Value != y.Value {
		return false
	}
	if x.Op == core.DoStep {
		return t.a.Steps[x.Target] == t.b.Steps[y.Target]
	}
	return t.slots(x.Target, y.Target)
}

func (t matcher) slots(i, j int32) bool {
	x, y := &t.a.Slots[i], &t.b.Slots[j]
	// A slot that has an owner is read and written only there, and the owners are being compared.
	sameUse := x.Kind == y.Kind && x.Word == y.Word && (x.Owner == core.None) == (y.Owner == core.None)
	return sameUse && x.Initial == y.Initial && t.numbers(x.Least, y.Least) && t.numbers(x.Most, y.Most)
}

func (t matcher) numbers(i, j int32) bool {
	if i == core.None || j == core.None {
		return i == j
	}
	return t.a.Values[i] == t.b.Values[j]
}

func (t matcher) tests(i, j int32) bool {
	if i == core.None || j == core.None {
		return i == j
	}
	a, b := &t.e.Machines[0].Scope, &t.e.Machines[1].Scope
	if !a.ReadsSlot(i) && !b.ReadsSlot(j) {
		agree := true
		t.e.Explore(func() { agree = agree && a.Holds(i) == b.Holds(j) }, func(region.Region) {})
		return agree && !t.e.GaveUp()
	}
	switch x, y := &a.Tests[i], &b.Tests[j]; {
	case x.Op != y.Op:
		return false
	case len(x.Of) > 0:
		return slices.EqualFunc(x.Of, y.Of, t.tests)
	case x.Slot != core.None:
		return t.slots(x.Slot, y.Slot) && t.numbers(x.Least, y.Least)
	default:
		return a.ReadsSlot(i) && b.ReadsSlot(j) && t.slots(a.Exprs[x.Left].Index, b.Exprs[y.Left].Index) &&
			slices.Equal(x.Sorted, y.Sorted) && (x.Right == core.None || a.Value(x.Right) == b.Value(y.Right))
	}
}
