package core

import "slices"

// Parts returns these expressions and all that they are worked out from, each once. It passes
// over None. It goes into the tests of a Choose and of a scan, but not into a reading.
func (p *Program) Parts(exprs ...int32) (parts []int32) {
	seen := map[int32]bool{None: true}
	var expr, test func(id int32)
	expr = func(id int32) {
		if seen[id] {
			return
		}
		e := &p.Exprs[id]
		seen[id], parts = true, append(parts, id)
		for _, operand := range e.Of {
			expr(operand)
		}
		if e.Op == Choose {
			test(e.Index)
		}
		if e.Op == ScanValue || e.Op == PickField {
			test(p.Scans[e.Index].Filter)
			expr(p.Scans[e.Index].Key)
		}
	}
	test = func(id int32) {
		p.eachAtom(id, func(t *Test) {
			expr(t.Left)
			expr(t.Right)
		})
	}
	for _, id := range exprs {
		expr(id)
	}
	return parts
}

// eachAtom visits the tests without parts that a test, which may be None, is made of.
func (p *Program) eachAtom(id int32, visit func(*Test)) {
	if id == None {
		return
	}
	if len(p.Tests[id].Of) == 0 {
		visit(&p.Tests[id])
	}
	for _, part := range p.Tests[id].Of {
		p.eachAtom(part, visit)
	}
}

// slotsOf returns the slots that a test, which may be None, reads other than through a reading.
func (p *Program) slotsOf(id int32) (slots []int32) {
	p.eachAtom(id, func(t *Test) {
		if t.Slot != None {
			slots = append(slots, t.Slot)
		} else if t.Left != None && p.Exprs[t.Left].Op == SlotValue {
			slots = append(slots, p.Exprs[t.Left].Index)
		}
	})
	return slots
}

// ReadsSlot reports whether a test reads a slot, other than through a reading.
func (p *Program) ReadsSlot(id int32) bool { return p.slotsOf(id) != nil }

// Threshold returns the number that is all of a test's right side, or its timer's least, or None.
func (p *Program) Threshold(t *Test) int32 {
	switch {
	case t.Slot != None:
		return t.Least
	case t.Right != None && p.Exprs[t.Right].Op == NumberValue:
		return p.Exprs[t.Right].Index
	}
	return None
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
	return t.Op == Less && p.Values[p.Threshold(t)] == 0
}

// IsLeaf reports whether a node is an action or a wait.
func (n *Node) IsLeaf() bool { return n.Kind == Act || n.Kind == Gate && n.Inner == Running }

// Under reports whether other is the node id or lies under it.
func (p *Program) Under(id, other int32) bool { return id <= other && other < p.Nodes[id].End }

// StateOf returns the state that a node is in, or None for None.
func (p *Program) StateOf(node int32) int32 {
	return int32(slices.IndexFunc(p.States, func(s State) bool { return p.Under(s.Root, node) }))
}

// ActionAt returns the action that a running leaf hands out, or None.
func (p *Program) ActionAt(leaf int32) int32 {
	if leaf == None {
		return None
	}
	return p.Nodes[leaf].Action
}
