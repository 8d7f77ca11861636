package replay

import (
	"slices"

	"github.com/playtree/playtree/internal/core"
)

// A Memory is what an agent remembers between ticks, in a form that holds for any
// values of the brain's numbers. It never changes.
type Memory struct {
	State, Leaf, Action int32
	marks               core.Marks
	// slots has 0 for a slot that is not in use. A timer has the clock at which it
	// began, or core.LongAgo.
	slots []int64
}

// Fresh returns the memory of an agent that has just entered a state.
func (m *Model) Fresh(state int32) *Memory {
	fresh := &Memory{State: state, Leaf: None, Action: None, slots: make([]int64, len(m.Slots))}
	for id := range m.Slots {
		switch s := &m.Slots[id]; {
		case s.Scoped, s.Started:
		case s.Kind == core.Deadline:
			fresh.slots[id] = core.LongAgo
		default:
			fresh.slots[id] = s.Initial
		}
	}
	return fresh
}

func (m *Model) inUse(s *core.Slot, leaf int32) bool { return !s.Scoped || m.Under(s.Owner, leaf) }

// offset returns what the core adds to the start of a slot's timer.
func (m *Machine) offset(s *core.Slot) int64 {
	if s.Kind == core.Deadline {
		return core.Micros(m.Values[s.Least])
	}
	return 0
}

// recall puts a memory into the core's form.
func (m *Machine) recall(from *Memory, clock int64) {
	to := &m.memory
	to.Clock, to.State, to.Leaf, to.Action, to.Marks = clock, from.State, from.Leaf, from.Action, from.marks
	for id, value := range from.slots {
		if s := &m.model.Slots[id]; m.model.inUse(s, from.Leaf) {
			to.Cells[s.Cell] = value + m.offset(s)
		}
	}
}

// remembered returns the memory after the last way. Most ticks change nothing, and
// then it is like itself.
func (m *Machine) remembered(like *Memory) *Memory {
	from := &m.memory
	if m.model.direct && from.Action != None && from.Marks == (core.Marks{}) {
		return &m.model.atLeaf[from.Leaf]
	}
	m.slots = m.slots[:0]
	for id := range m.model.Slots {
		var value int64
		if s := &m.model.Slots[id]; m.model.inUse(s, from.Leaf) {
			value = from.Cells[s.Cell] - m.offset(s)
		}
		m.slots = append(m.slots, value)
	}
	marks, same := m.marksInUse(), slices.Equal(m.slots, like.slots)
	if same && from.State == like.State && from.Leaf == like.Leaf && from.Action == like.Action && marks == like.marks {
		return like
	}
	after := &Memory{from.State, from.Leaf, from.Action, marks, like.slots}
	if !same {
		after.slots = slices.Clone(m.slots)
	}
	return after
}

// marksInUse leaves out the marks of nodes that are not running.
func (m *Machine) marksInUse() (marks core.Marks) {
	nodes := m.model.Nodes
	for id := m.memory.Leaf; id != None && nodes[id].Parent != None && m.memory.Marks != (core.Marks{}); id = nodes[id].Parent {
		parent := &nodes[nodes[id].Parent]
		for i, child := range parent.Children {
			if bit := parent.Mark + int32(i); parent.Mark != None && (child <= id || parent.Kind == core.Roll) {
				marks.Set(bit, m.memory.Marks.Has(bit))
			}
		}
	}
	return marks
}

// alike reports whether no log could tell two memories apart.
func (m *Model) alike(a, b *Memory, clock int64) bool {
	if a == b {
		return true
	}
	if a.Leaf != b.Leaf || a.State != b.State || a.Action != b.Action || a.marks != b.marks {
		return false
	}
	for id, x := range a.slots {
		y := b.slots[id]
		if x == y {
			continue
		}
		timer, age := m.horizon[id] > 0, clock-max(x, y)
		unclocked := m.Play.Dt == nil && min(x, y) >= 0
		if !timer && m.Slots[id].Kind != core.Entered || timer && age < m.horizon[id] && !unclocked {
			return false
		}
	}
	return true
}

// placed returns a memory moved to a leaf, or to None, in a state. The timers above
// that leaf start now, unless they were running.
func (m *Model) placed(from *Memory, state, leaf int32, clock int64) *Memory {
	to := &Memory{State: state, Leaf: leaf, Action: m.ActionAt(leaf), slots: slices.Clone(from.slots)}
	for id := range m.Slots {
		switch s := &m.Slots[id]; {
		case !m.inUse(s, leaf):
			to.slots[id] = 0
		case s.Kind == core.Entered && state != from.State, s.Kind == core.Deadline && !m.inUse(s, from.Leaf):
			to.slots[id] = clock
		}
	}
	if to.Action != None && m.Actions[to.Action].Since != None {
		to.slots[m.Readings[m.Actions[to.Action].Since].Slot] = clock
	}
	return to
}

// StateOf returns the state that a node is in.
func StateOf(p *core.Program, node int32) int32 {
	return int32(slices.IndexFunc(p.States, func(s core.State) bool { return p.Under(s.Root, node) }))
}
