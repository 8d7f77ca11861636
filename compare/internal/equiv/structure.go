package equiv

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/internal/odds"
	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/unfold"
)

// StructurallyEqual reports whether the brains are the same node for node, once subtrees are
// written out, with tests that always agree. That proves them equivalent however
// many timers they have, which the walk over later steps cannot afford.
func StructurallyEqual(brains *pair.Pair, work int) bool {
	a, b := brains.Programs[0], brains.Programs[1]
	t := matcher{brains.Explore(work)}
	return sameCommits(a.Def, b.Def) && slices.EqualFunc(a.States, b.States, func(x, y unfold.State) bool {
		return x.Name == y.Name && t.nodes(x.Root, y.Root) && slices.EqualFunc(x.Exits, y.Exits, t.nodes) &&
			(x.Done == unfold.None) == (y.Done == unfold.None) && (x.Done == unfold.None || t.nodes(x.Done, y.Done))
	})
}

type matcher struct{ e *pair.Exploration }

func (t matcher) nodes(i, j int32) bool {
	a, b := t.e.Machines[0], t.e.Machines[1]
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
	case x.Op == unfold.Random && (len(x.Children) != len(y.Children) || !floats.EqualApprox(a.Dice[x.Arg].Odds, b.Dice[y.Arg].Odds, odds.Tie)):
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

func (t matcher) tests(i, j int32) bool {
	a, b := t.e.Machines[0], t.e.Machines[1]
	if i == unfold.None || j == unfold.None {
		return i == j
	}
	if a.Tests[i].Timer() || b.Tests[j].Timer() {
		return false
	}
	agree := true
	err := t.e.Explorer.Explore(func() { agree = agree && a.Ask(i) == b.Ask(j) }, func(region.Region) {})
	return agree && err == nil
}
