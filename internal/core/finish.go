package core

// Finish works out what follows from a program's lists. Call it once they are whole.
func (p *Program) Finish() {
	p.findShortcuts()
	mostFresh, mostResumed := 0, 0
	for _, s := range p.States {
		fresh, resumed := p.mostSteps(s.Root)
		mostFresh, mostResumed = max(mostFresh, fresh), max(mostResumed, resumed)
	}
	p.MostSteps = mostFresh + mostResumed // a tick may end one tree and start one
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

// ReadsSlot reports whether a test reads a slot, other than through a reading.
func (p *Program) ReadsSlot(id int32) bool {
	found := false
	p.EachSlot(id, func(int32) { found = true })
	return found
}

// EachSlot visits the slots that a test reads, other than through a reading.
func (p *Program) EachSlot(id int32, visit func(slot int32)) {
	t := &p.Tests[id]
	if t.Slot != None {
		visit(t.Slot)
	} else if t.Left != None && p.Exprs[t.Left].Op == SlotValue {
		visit(p.Exprs[t.Left].Index)
	}
	for _, part := range t.Of {
		p.EachSlot(part, visit)
	}
}

// Shut reports whether a Gate can never let anything through: its time or its count is 0.
func (p *Program) Shut(n *Node) bool {
	if n.Kind != Gate || n.Slot == None {
		return false
	}
	t := &p.Tests[n.Test]
	if t.Op == Pending {
		_, most := Limits(p.Values, t.Least, t.Most)
		return most == 0
	}
	return t.Op == Less && p.Values[p.Exprs[t.Right].Index] == 0
}
