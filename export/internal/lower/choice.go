package lower

import (
	"maps"
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/runtime"
)

// A choice is what a node does with fresh agents, worked out at export: tests
// alone, which end in odds. Choices may share their parts.
type choice struct {
	test    *runtime.Test // nil at an end
	yes, no *choice
	odds    odds
	remarks []string
}

// odds says how fresh agents leave a node.
type odds struct {
	// stop holds the shares that stop in it, by the code of their action.
	stop map[int]float64
	// won and lost are the shares that succeed and fail at once.
	won, lost float64
}

// plus returns o with a share of other added.
func (o odds) plus(share float64, other odds) odds {
	sum := odds{map[int]float64{}, o.won + share*other.won, o.lost + share*other.lost}
	maps.Copy(sum.stop, o.stop)
	for code, p := range other.stop {
		sum.stop[code] += share * p
	}
	return sum
}

// A chooser works out choices. Dice over many tests can multiply them without
// bound, so it gives up once it has spent its budget.
type chooser struct {
	*lowerer
	won, lost *choice
	budget    int
}

func newChooser(l *lowerer, size int) *chooser {
	return &chooser{lowerer: l, won: &choice{odds: odds{won: 1}}, lost: &choice{odds: odds{lost: 1}}, budget: 1000 + 50*size}
}

func stopAt(action *form.Member) *choice {
	return &choice{odds: odds{stop: map[int]float64{action.Code: 1}}}
}

func (c *chooser) of(n *node) *choice {
	switch n.kind {
	case runtime.KindAction:
		end := stopAt(c.action(n.Name))
		end.remarks = n.remarks
		return end
	case runtime.KindWait:
		return stopAt(c.none)
	case runtime.KindPass:
		return c.won
	case runtime.KindFail:
		return c.lost
	case runtime.KindCheck:
		return &choice{test: n.Test, yes: c.won, no: c.lost, remarks: n.remarks}
	case runtime.KindRandom:
		return c.mixture(n)
	case runtime.KindInvert:
		return c.then(c.of(n.children[0]), c.lost, c.won)
	case runtime.KindUntilFail:
		return c.then(c.of(n.children[0]), stopAt(c.none), c.won)
	case runtime.KindTimeout, runtime.KindCooldown:
		return c.of(n.children[0])
	}
	rest := c.lost
	if n.kind == runtime.KindSequence {
		rest = c.won
	}
	for _, child := range slices.Backward(n.children) {
		switch first := c.of(child); {
		case n.kind == runtime.KindSequence:
			rest = c.then(first, rest, c.lost)
		case n.kind != runtime.KindIf:
			rest = c.then(first, c.won, rest)
		case child.test == nil:
			rest = first
		default:
			rest = &choice{test: child.test, yes: first, no: rest, remarks: child.branchRemarks}
		}
	}
	return rest
}

func (c *chooser) mixture(n *node) *choice {
	sum, sides := &choice{}, float64(n.sides())
	for _, child := range n.children {
		sum = c.add(sum, float64(child.weight)/sides, c.of(child))
	}
	return sum
}

// then sends on the agents that succeed in first to won, and those that fail to lost.
func (c *chooser) then(first, won, lost *choice) *choice {
	if won == c.won && lost == c.lost {
		return first
	}
	return c.replaceEnds(first, func(end *choice) *choice {
		o := end.odds
		switch {
		case len(o.stop) == 0 && o.lost == 0:
			return won
		case len(o.stop) == 0 && o.won == 0:
			return lost
		case o.won == 0 && o.lost == 0:
			return end
		}
		return c.add(c.add(&choice{odds: odds{stop: o.stop}}, o.won, won), o.lost, lost)
	})
}

// add returns the choice whose odds are those of a, plus a share of those of b.
func (c *chooser) add(a *choice, share float64, b *choice) *choice {
	if share == 0 {
		return a
	}
	return c.replaceEnds(a, func(x *choice) *choice {
		return c.replaceEnds(b, func(y *choice) *choice { return &choice{odds: x.odds.plus(share, y.odds)} })
	})
}

// replaceEnds returns root with each end replaced.
func (c *chooser) replaceEnds(root *choice, replace func(end *choice) *choice) *choice {
	done := map[*choice]*choice{}
	var visit func(*choice) *choice
	visit = func(old *choice) *choice {
		if done[old] == nil {
			done[old] = old
			switch {
			case c.budget < 0:
			case old.test == nil:
				done[old] = replace(old)
			default:
				done[old] = c.rejoin(old, visit(old.yes), visit(old.no))
			}
		}
		return done[old]
	}
	return visit(root)
}

// rejoin returns old's test with new branches. It joins two tests with "and"
// where both would otherwise spell out the same thing on failing.
func (c *chooser) rejoin(old, yes, no *choice) *choice {
	if yes == old.yes && no == old.no {
		return old
	}
	c.budget--
	switch {
	case yes == no:
		return yes
	case yes.test != nil && yes.no == no:
		both := &runtime.Test{Op: runtime.OpAnd, Of: slices.Concat(conjuncts(old.test), conjuncts(yes.test))}
		return &choice{test: both, yes: yes.yes, no: no, remarks: slices.Concat(old.remarks, yes.remarks)}
	}
	return &choice{test: old.test, yes: yes, no: no, remarks: old.remarks}
}

func conjuncts(t *runtime.Test) []runtime.Test {
	if t.Op == runtime.OpAnd {
		return t.Of
	}
	return []runtime.Test{*t}
}
