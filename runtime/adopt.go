package runtime

import (
	"slices"

	"github.com/playtree/playtree/internal/core"
)

// Adopt returns an agent of the old brain as an agent of this one, for swapping
// brains while the game runs. If both have the same hash, nothing changes.
//
// Otherwise the agent's tree starts afresh, since its place may be gone. It keeps
// its clock and its dice; its state and the time spent there, if a state has the
// same name; its running action, if that still exists, which goes on if it is
// committed or chosen again; each cooldown and limit, matched by the first action
// under it, a cooldown cut to its new length; its variables, by name; and what
// "since" and the previous action remember. An agent that old does not own starts afresh.
func (b *Brain) Adopt(a Agent, old *Brain) Agent {
	if b.Owns(&a) {
		return a
	}
	next := b.NewAgent(uint32(a.memory.Dice))
	if old == nil || !old.Owns(&a) {
		return next
	}
	from, to, mine := &a.memory, &next.memory, b.lowered
	to.Dice, to.Clock, to.Cells[core.EnteredCell] = from.Dice, from.Clock, from.Clock
	if i := slices.IndexFunc(mine.States, func(s core.State) bool { return s.Name == old.State(&a) }); i >= 0 {
		to.State, to.Cells[core.EnteredCell] = int32(i), from.Cells[core.EnteredCell]
	}
	if from.Action != None {
		name := old.def.Actions[from.Action].Name
		to.Action = int32(slices.IndexFunc(b.def.Actions, func(x Action) bool { return x.Name == name }))
	}
	theirs := old.lastingSlots()
	for key, slots := range b.lastingSlots() {
		for i, slot := range slots[:min(len(slots), len(theirs[key]))] {
			to.Cells[slot.Cell] = b.adopted(slot, theirs[key][i], from, old)
		}
	}
	if mine.Began != None && from.Action != None && old.lowered.Actions[from.Action].Lasts == None {
		to.Cells[mine.Slots[mine.Began].Cell] = from.Clock // when it really began is not known
	}
	return next
}

// adopted returns the value for a slot, from the old brain's slot of the same meaning.
func (b *Brain) adopted(mine, theirs *core.Slot, from *core.Memory, old *Brain) int64 {
	value := from.Cells[theirs.Cell]
	recode := func(was, now []string, code int64) int64 {
		if code < 0 || code >= int64(len(was)) {
			return Unlisted
		}
		return int64(slices.Index(now, was[code]))
	}
	switch {
	case mine.Kind == core.Deadline:
		return min(value, from.Clock+core.Micros(b.lowered.Values[mine.Least]))
	case mine.Kind == core.Previous && value != 0:
		return recode(old.def.Inputs[old.lowered.Previous].Values, b.def.Inputs[b.lowered.Previous].Values, value-2) + 2
	case mine.Values != nil:
		if value = recode(theirs.Values, mine.Values, value); value == Unlisted {
			return mine.Initial
		}
	}
	return value
}

// A slotKey says what a slot means, in words that outlast an edit.
type slotKey struct {
	kind core.SlotKind
	name string
}

// lastingSlots lists the slots that outlast the running tree, by their meanings.
func (b *Brain) lastingSlots() map[slotKey][]*core.Slot {
	l, names := b.lowered, map[int32]string{}
	for _, r := range l.Readings {
		switch r.Kind {
		case core.SinceAction:
			names[r.Slot] = "action " + l.Actions[r.Of].Name
		case core.SinceTest:
			names[r.Slot] = "test " + b.words.Test(*l.TestOf[r.Of])
		case core.Age, core.LastAction:
		}
	}
	found := map[slotKey][]*core.Slot{}
	for id := range l.Slots {
		slot := &l.Slots[id]
		if slot.Scoped || slot.Kind == core.Entered {
			continue
		}
		key := slotKey{slot.Kind, slot.Word + names[int32(id)]}
		if slot.Owner != None {
			under := l.Nodes[slot.Owner:l.Nodes[slot.Owner].End]
			if i := slices.IndexFunc(under, func(n core.Node) bool { return n.Kind == core.Act }); i >= 0 {
				key.name += " " + l.Actions[under[i].Action].Name
			}
		}
		found[key] = append(found[key], slot)
	}
	return found
}
