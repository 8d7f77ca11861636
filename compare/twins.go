package compare

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/unfold"
)

// twins reports whether the brains are the same node for node, once subtrees are
// written out, with tests that always agree. That proves them equivalent however
// many timers they have, which the walk over later steps cannot afford.
func (c *comparer) twins() bool {
	a, b := c.programs[0], c.programs[1]
	t := twinning{c.explore(c.work / 10)}
	return sameCommits(a.Def, b.Def) && slices.EqualFunc(a.States, b.States, func(x, y unfold.State) bool {
		return x.Name == y.Name && t.nodes(x.Root, y.Root) && slices.EqualFunc(x.Exits, y.Exits, t.nodes) &&
			(x.Done == unfold.None) == (y.Done == unfold.None) && (x.Done == unfold.None || t.nodes(x.Done, y.Done))
	})
}

type twinning struct{ *exploration }

func (t twinning) nodes(i, j int32) bool {
	a, b := t.machines[0], t.machines[1]
	for a.Nodes[i].Op == unfold.Use {
		i++
	}
	for b.Nodes[j].Op == unfold.Use {
		j++
	}
	x, y := &a.Nodes[i], &b.Nodes[j]
	switch {
	case x.Op != y.Op:
		return false
	case x.Op == unfold.Random && (len(x.Children) != len(y.Children) || !floats.EqualApprox(a.Dice[x.Arg].Odds, b.Dice[y.Arg].Odds, tie)):
		return false
	case x.Op != unfold.Random && x.Arg != y.Arg:
		return false
	case x.Test != unfold.None && a.Tests[x.Test].Timer() && b.Tests[y.Test].Timer():
		leastA, mostA := a.Limits(i)
		if leastB, mostB := b.Limits(j); leastA != leastB || mostA != mostB {
			return false
		}
	case !t.tests(x.Test, y.Test):
		return false
	}
	return slices.EqualFunc(x.Children, y.Children, func(i, j int32) bool {
		return t.tests(a.Nodes[i].Guard, b.Nodes[j].Guard) && t.nodes(i, j)
	})
}

func (t twinning) tests(i, j int32) bool {
	a, b := t.machines[0], t.machines[1]
	if i == unfold.None || j == unfold.None {
		return i == j
	}
	if a.Tests[i].Timer() || b.Tests[j].Timer() {
		return false
	}
	agree := true
	err := t.Explore(func() { agree = agree && a.Ask(i) == b.Ask(j) }, func(region.Region) {})
	return agree && err == nil
}
