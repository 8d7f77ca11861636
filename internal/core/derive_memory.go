package core

import (
	"encoding/binary"
	"slices"
)

// writes is the memory of a fresh agent on its first tick: the slots that no longer
// have their initial values, in order, each with its value. Equal memories are equal strings.
type writes string

const writeSize = 4 + 8

func (w writes) slotAt(i int) int32 { return int32(binary.BigEndian.Uint32([]byte(w[i : i+4]))) }

// find returns where a slot stands, or would stand.
func (w writes) find(slot int32) (at int, found bool) {
	for at < len(w) && w.slotAt(at) < slot {
		at += writeSize
	}
	return at, at < len(w) && w.slotAt(at) == slot
}

func (w writes) value(p *Program, slot int32) int64 {
	if at, found := w.find(slot); found {
		return int64(binary.BigEndian.Uint64([]byte(w[at+4 : at+writeSize])))
	}
	return p.Slots[slot].Initial
}

func (w writes) with(p *Program, slot int32, value int64) writes {
	at, found := w.find(slot)
	rest := w[at:]
	if found {
		rest = rest[writeSize:]
	}
	if value == p.Slots[slot].Initial {
		return w[:at] + rest
	}
	entry := binary.BigEndian.AppendUint32(nil, uint32(slot))
	return w[:at] + writes(binary.BigEndian.AppendUint64(entry, uint64(value))) + rest
}

// answer answers a test of one slot.
func (w writes) answer(p *Program, test int32) bool {
	var m Memory
	for _, slot := range p.slotsOf(test) {
		m.Cells[p.Slots[slot].Cell] = w.value(p, slot)
	}
	return (&Scope{Program: p, Tuned: p.Values, Memory: &m}).Holds(test)
}

// liveness knows which variables a first tick may still read.
type liveness struct {
	*Program
	// reads has, for each variable, the places in the order of nodes where it is read.
	reads map[int32][]int32
	// root is the tree that is running, and next the one that "when done" leads to, or None.
	root, next int32
}

func newLiveness(p *Program) liveness {
	l := liveness{Program: p, reads: map[int32][]int32{}}
	shuffledTo := int32(0) // under dice that pick again, any child may come last
	for id := range int32(len(p.Nodes)) {
		n := &p.Nodes[id]
		if n.Kind == Roll && n.GoOn != Running {
			shuffledTo = max(shuffledTo, n.End)
		}
		for _, slot := range append(p.slotsOf(n.Guard), p.slotsOf(n.Test)...) {
			l.reads[slot] = append(l.reads[slot], max(id, shuffledTo))
		}
	}
	return l
}

// keep forgets the variables that nothing reads from a place on.
func (l *liveness) keep(memory writes, from int32) writes {
	for at := len(memory) - writeSize; at >= 0; at -= writeSize {
		slot := memory.slotAt(at)
		readLater := l.readIn(slot, from, l.root) || l.next != None && l.readIn(slot, l.next, l.next)
		if l.Slots[slot].Owner == None && !readLater {
			memory = memory[:at] + memory[at+writeSize:]
		}
	}
	return memory
}

func (l *liveness) readIn(slot, from, root int32) bool {
	reads := l.reads[slot]
	at, _ := slices.BinarySearch(reads, from)
	return at < len(reads) && reads[at] <= l.Nodes[root].End
}
