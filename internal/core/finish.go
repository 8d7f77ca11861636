package core

import "slices"

// Finish works out what follows from a program's lists. Call it once they are whole.
func (p *Program) Finish() {
	p.findShortcuts()
	mostFresh, mostResumed := 0, 0
	for _, s := range p.States {
		fresh, resumed := p.mostSteps(s.Root)
		mostFresh, mostResumed = max(mostFresh, fresh), max(mostResumed, resumed)
	}
	p.MostSteps = mostFresh + mostResumed // a tick may end one tree and start one
	// Generated agents are saved with room for that many, so the closer bound is only for brains that need it.
	if p.MostSteps > MaxSteps {
		var most stepBound
		for _, s := range p.States {
			most = most.or(p.closerSteps(s.Root))
		}
		if p.MostSteps = most.fresh + most.resumed; p.RestartNextTick && len(p.States) == 1 {
			p.MostSteps = max(most.fresh, most.resumed)
		}
	}
}

// A stepBound bounds the instant steps of a fresh run of a node, of such a run that also
// ends on its tick, and of a resumed run.
type stepBound struct{ fresh, ending, resumed int }

func (a stepBound) or(b stepBound) stepBound {
	return stepBound{max(a.fresh, b.fresh), max(a.ending, b.ending), max(a.resumed, b.resumed)}
}

// closerSteps is mostSteps, allowing for this: a tick stops at the first action that it starts.
func (p *Program) closerSteps(id int32) (b stepBound) {
	n := &p.Nodes[id]
	var beyond stepBound // the most by which one child exceeds its ending run
	for _, child := range slices.Backward(n.Children) {
		c := p.closerSteps(child)
		switch {
		case n.Kind == Branch, n.Kind == Roll && n.GoOn == Running, n.Kind == Gate && n.Test == None:
			b = b.or(c)
		case n.Kind == Gate:
			b = stepBound{c.fresh, c.fresh, c.resumed}
		case n.Kind == Loop:
			b = stepBound{c.fresh, c.ending, c.resumed + c.fresh}
		case n.Kind == Series && n.Retry == RetryNone: // b is of the children after this one
			b.resumed = max(b.resumed, c.resumed+b.fresh)
			if b.fresh, b.ending = max(c.fresh, c.ending+b.fresh), c.ending+b.ending; p.Nodes[child].Kind == Act {
				b.fresh, b.ending = c.fresh, 0
			}
		default:
			b.ending += c.ending
			beyond = beyond.or(stepBound{fresh: c.fresh - c.ending, resumed: c.resumed - c.ending})
			b.fresh = b.ending + beyond.fresh
			b.resumed = b.fresh + beyond.resumed
		}
	}
	for _, w := range n.Writes {
		if w.Op == DoStep {
			b = stepBound{b.fresh + 1, b.ending + 1, b.resumed + 1}
		}
	}
	return b
}

// mostSteps bounds the instant steps of one run of a node, fresh or resumed.
func (p *Program) mostSteps(id int32) (fresh, resumed int) {
	n := &p.Nodes[id]
	for _, child := range n.Children {
		f, r := p.mostSteps(child)
		switch {
		case n.Kind == Branch, n.Kind == Roll && n.GoOn == Running:
			fresh, resumed = max(fresh, f), max(resumed, r)
		case n.Kind == Loop:
			fresh, resumed = f, r+f
		default: // at most one child is resumed
			fresh, resumed = fresh+f, max(resumed+f, fresh+r)
		}
	}
	for _, w := range n.Writes {
		if w.Op == DoStep {
			fresh, resumed = fresh+1, resumed+1
		}
	}
	return fresh, resumed
}

// Edited returns a copy of the program with other values for its numbers, in which
// some tests always give one answer.
func (p *Program) Edited(values []float64, answers map[int32]bool) *Program {
	q := *p
	q.Values, q.Tests, q.shortcuts = values, slices.Clone(p.Tests), shortcuts{}
	for id, answer := range answers {
		t := &q.Tests[id]
		// Of no parts, all hold and none does.
		t.Op, t.Of, t.Left, t.Right, t.Slot = Or, nil, None, None, None
		if answer {
			t.Op = And
		}
	}
	q.findShortcuts()
	return &q
}
