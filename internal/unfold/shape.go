package unfold

import "slices"

// Timed reports whether the program has a timer.
func (p *Program) Timed() bool {
	return slices.ContainsFunc(p.Tests, func(t Test) bool { return t.Timer() })
}

// Repeatable reports whether running a tree a second time in one tick is sure
// to go as the first did: no run that ends at once can start a cooldown or roll.
func (p *Program) Repeatable() bool {
	// sure says that a node, started afresh, always hands out an action.
	sure := make([]bool, len(p.Nodes))
	for id := len(p.Nodes) - 1; id >= 0; id-- {
		n := &p.Nodes[id]
		all := !slices.ContainsFunc(n.Children, func(child int32) bool { return !sure[child] })
		switch n.Op {
		case Action:
			sure[id] = true
		case If:
			sure[id] = all && p.Nodes[n.Children[len(n.Children)-1]].Guard == None
		case Random:
			if sure[id] = all; !all {
				return false
			}
		case Cooldown:
			return false
		case Use, Sequence, Selector, Priority, Invert, UntilFail, Fallback:
			sure[id] = len(n.Children) > 0 && sure[n.Children[0]]
		}
	}
	return true
}

// Keeper returns the topmost node above a leaf that goes by where it was
// running, or None if tests alone lead to the leaf.
func (p *Program) Keeper(leaf int32) int32 {
	keeper := int32(None)
	for id := leaf; id != None; id = p.Nodes[id].Parent {
		if op := p.Nodes[id].Op; op != Action && op != If && op != Use && op != Fallback {
			keeper = id
		}
	}
	return keeper
}

// Leads reports whether the tests of all "if" nodes above a node pick the way to it.
func (m *Machine) Leads(id int32) bool {
	parent := m.Nodes[id].Parent
	if parent == None {
		return true
	}
	if !m.Leads(parent) {
		return false
	}
	if m.Nodes[parent].Op != If {
		return true
	}
	for _, child := range m.Nodes[parent].Children {
		guard := m.Nodes[child].Guard
		if held := guard == None || m.holds(guard); held || child == id {
			return held && child == id
		}
	}
	return false
}

// FirstLine returns the line at which a node's text begins.
func (n *Node) FirstLine() int {
	if n.Head > 0 {
		return int(n.Head)
	}
	return int(n.Line)
}
