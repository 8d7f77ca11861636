package runtime

import "github.com/playtree/playtree/internal/core"

// room keeps count of what an agent must have room for. What lasts takes cells
// from the bottom of its part. What is needed only while a node runs goes by how
// many enclose it, and takes cells from the top.
type room struct {
	cooldowns, lasting       int32
	mostTimeouts, mostCounts int32
	entered                  int32 // the slot, or None
	depths
}

type depths struct{ timeouts, counts, marks int32 }

func (l *lowerer) slot(s core.Slot) int32 {
	l.Slots = append(l.Slots, s)
	if s.Owner != None {
		l.Nodes[s.Owner].Slot = int32(len(l.Slots) - 1)
	}
	return int32(len(l.Slots) - 1)
}

// newSlot returns one that has no numbers of its own. owner is its node, or None.
func newSlot(kind core.SlotKind, word string, owner, cell int32) core.Slot {
	return core.Slot{Kind: kind, Word: word, Owner: owner, Least: None, Most: None, Cell: cell}
}

// momentSlot adds a slot for the clock when something last happened.
func (l *lowerer) momentSlot(word string, line int) int32 {
	slot := newSlot(core.Moment, word, None, l.lastingCell(line))
	slot.Initial = core.LongAgo
	return l.slot(slot)
}

func (l *lowerer) enteredSlot() int32 {
	if l.entered == None {
		l.entered = l.slot(newSlot(core.Entered, "entered", None, core.EnteredCell))
	}
	return l.entered
}

func (l *lowerer) cooldownCell(line int) int32 {
	l.cooldowns++
	l.checkRoom(line)
	return l.cooldowns - 1
}

func (l *lowerer) timeoutCell(line int) int32 {
	l.timeouts++
	l.mostTimeouts = max(l.mostTimeouts, l.timeouts)
	l.checkRoom(line)
	return core.MaxTimers - l.timeouts
}

func (l *lowerer) lastingCell(line int) int32 {
	l.lasting++
	l.checkRoom(line)
	return core.FirstExtraCell + l.lasting - 1
}

func (l *lowerer) countCell(line int) int32 {
	l.counts++
	l.mostCounts = max(l.mostCounts, l.counts)
	l.checkRoom(line)
	return core.FirstExtraCell + core.MaxExtra - l.counts
}

// marksFor returns the first of a mark for each child.
func (l *lowerer) marksFor(children, line int) int32 {
	l.marks += int32(children)
	l.checkRoom(line)
	return l.marks - int32(children)
}

func (l *lowerer) checkRoom(line int) {
	switch {
	case l.cooldowns+l.mostTimeouts > core.MaxTimers:
		l.fail(line, "the brain needs more than %d timers: "+
			"one for each use of a cooldown, and one for each level of nested timeouts", core.MaxTimers)
	case l.lasting+l.mostCounts > core.MaxExtra:
		l.fail(line, `the brain needs to remember more than %d things: `+
			`each variable, "since" and use of a limit, and each level of nested counts`, core.MaxExtra)
	case l.marks > core.MaxMarks:
		l.fail(line, "a priority or a random selector and those around it have more than %d children; "+
			"an if/elif chain has no such limit", core.MaxMarks)
	}
}
