package compare

import "github.com/playtree/playtree/internal/unfold"

// ways says which tests a tick has asked, from the action that it ended on. That
// spares the tick, and the reading of inputs that no trial cares about.
type ways struct {
	// last holds, by node, the last turning on the way there; or noTurning, or unknownWay.
	last     []int32
	turnings []turning
}

// A turning is an answer to a test, and the place of the turning before it.
type turning struct {
	test, before int32
	answer       bool
}

const noTurning, unknownWay = -1, -2

// newWays lists the wanted tests on the way to each node. The way is known where it
// passes only "if" nodes whose tests have no parts.
func newWays(p *unfold.Program, wanted func(test int32) bool) *ways {
	w := &ways{last: make([]int32, len(p.Nodes))}
	turn := func(before, test int32, answer bool) int32 {
		switch {
		case before == unknownWay || test == unfold.None:
			return before
		case p.Tests[test].Of != nil:
			return unknownWay
		case !wanted(test):
			return before
		}
		w.turnings = append(w.turnings, turning{test, before, answer})
		return int32(len(w.turnings) - 1)
	}
	for id := range p.Nodes { // a node comes before its children
		n := &p.Nodes[id]
		if n.Parent == unfold.None {
			w.last[id] = noTurning
		}
		at := w.last[id]
		for i, child := range n.Children {
			switch guard := p.Nodes[child].Guard; {
			case n.Op == unfold.If:
				w.last[child], at = turn(at, guard, true), turn(at, guard, false)
			case n.Op == unfold.Use, n.Op == unfold.Fallback && i == 0:
				w.last[child] = at
			default:
				w.last[child] = unknownWay
			}
		}
		if n.Op != unfold.Action {
			w.last[id] = unknownWay
		}
	}
	return w
}
