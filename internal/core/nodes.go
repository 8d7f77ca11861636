package core

// What each kind of node does on a tick.

func (t *ticker) act(id int32, n *Node) Result {
	result := Running
	if t.resume == id {
		result = min(t.result, Failure)
	}
	t.tell(Event{Kind: Acted, Node: id, Result: result})
	if result == Running {
		t.Memory.Leaf, t.Memory.Action = id, n.Action
	}
	return result
}

func (t *ticker) branch(n *Node) Result {
	for _, child := range n.Children {
		if guard := t.Nodes[child].Guard; guard == None || t.Holds(guard) {
			return t.run(child)
		}
	}
	return Failure
}

func (t *ticker) roll(id int32, n *Node) Result {
	var tried uint64
	at := t.resumedChild(id)
	if at != None && n.Mark != None {
		for i := range n.Children {
			if t.Memory.Marks.Has(n.Mark + int32(i)) {
				tried |= 1 << i
			}
		}
	}
	for event := Kept; ; at = None {
		if at == None {
			if at, event = t.pick(id, n, tried), Picked; at == None {
				return n.GoOn
			}
		}
		t.tell(Event{Kind: event, Node: n.Children[at]})
		r := t.run(n.Children[at])
		if r == Running && n.Mark != None {
			for i := range n.Children {
				t.Memory.Marks.Set(n.Mark+int32(i), tried>>i&1 != 0)
			}
		}
		if r == Running || r != n.GoOn {
			return r
		}
		tried |= 1 << at
	}
}

// Weight returns the weight of a Roll's child by its position, or 0 once it has been tried.
func (s *Scope) Weight(n *Node, at int, tried uint64) float64 {
	if tried>>at&1 != 0 {
		return 0
	}
	return s.Tuned[s.Nodes[n.Children[at]].Weight]
}

// pick rolls among the children not yet tried, even if only one is left. It
// returns None, without a roll, where none has a weight.
func (t *ticker) pick(id int32, n *Node, tried uint64) int {
	total := 0.0
	for i := range n.Children {
		total += t.Weight(n, i, tried)
	}
	if total == 0 {
		return None
	}
	if t.Hooks != nil && t.Hooks.Pick != nil {
		return t.Hooks.Pick(id, tried)
	}
	at := 0
	for roll := float64(t.Memory.Dice.roll(int64(total))); roll >= t.Weight(n, at, tried); at++ {
		roll -= t.Weight(n, at, tried)
	}
	return at
}

func (t *ticker) series(id int32, n *Node) Result {
	running, first := t.resumedChild(id), 0
	if n.Retry == RetryNone {
		first = max(0, running)
	}
	for i := first; i < len(n.Children); i++ {
		if n.Retry == RetryUnacted && i < running && t.Memory.Marks.Has(n.Mark+int32(i)) {
			continue
		}
		if n.Retry == RetryFallback && i > 0 {
			t.tell(Event{Kind: FellBack, Node: id})
		}
		r := t.run(n.Children[i])
		if n.Retry == RetryUnacted && r == Running {
			t.markActed(n, running, i)
		}
		if r != n.GoOn || n.Retry == RetryFallback && i == running {
			return r
		}
	}
	return n.GoOn
}

// markActed brings a series' marks up to date, now that its child at is running.
func (t *ticker) markActed(n *Node, wasRunning, at int) {
	m := t.Memory
	for i := wasRunning + 1; i <= at; i++ { // left over from earlier runs
		m.Marks.Set(n.Mark+int32(i), false)
	}
	if m.Action != None {
		m.Marks.Set(n.Mark+int32(at), true)
	}
}

func (t *ticker) gate(id int32, n *Node) Result {
	entering := !t.resumes(id)
	if entering {
		t.write(id, OnEntry)
	}
	if n.Test != None && (entering || n.Ask == AskEachTick) && !t.Holds(n.Test) {
		return n.Else
	}
	r := n.Inner
	if len(n.Children) > 0 {
		r = t.run(n.Children[0])
	} else if r == Running {
		t.Memory.Leaf = id
	}
	if r == Running && !entering && n.Ask == AskAfterChild && !t.Holds(n.Test) {
		t.Memory.Leaf, t.Memory.Action = None, None
		return n.Else
	}
	if len(n.Writes) > 0 {
		if entering && r != Failure {
			t.write(id, OnStart)
		}
		t.write(id, OnRunning+When(r))
		if r != Running {
			t.write(id, OnEnd)
		}
	}
	return n.Gives[r]
}

func (t *ticker) loop(id int32, n *Node) Result {
	if !t.resumes(id) {
		t.write(id, OnEntry)
	}
	for {
		resumed := t.resumes(n.Children[0])
		if r := t.run(n.Children[0]); r != n.GoOn {
			return n.Gives[r]
		}
		t.write(id, EachRound)
		if n.Test != None && !t.Holds(n.Test) {
			return n.GoOn
		}
		if !resumed || n.NextTick {
			t.tell(Event{Kind: Paused, Node: id})
			t.Memory.Leaf = id
			return Running
		}
		t.resume = None
	}
}

func (t *ticker) write(id int32, when When) {
	m := t.Memory
	for i := range t.Nodes[id].Writes {
		w := &t.Nodes[id].Writes[i]
		if w.When != when {
			continue
		}
		switch w.Op {
		case DoStep:
			m.Steps[m.StepCount] = uint8(w.Target)
			m.StepCount++
		case Store:
			m.Cells[t.Slots[w.Target].Cell] = w.Value
		case Increase:
			m.Cells[t.Slots[w.Target].Cell] += w.Value
		case StartTimer:
			m.Cells[t.Slots[w.Target].Cell] = m.Clock + t.length(w.Target)
		case StartEarly:
			m.Cells[t.Slots[w.Target].Cell] = m.Clock - t.Dt + t.length(w.Target)
		case StartCount:
			m.Cells[t.Slots[w.Target].Cell] = t.length(w.Target)
		}
		t.tell(Event{Kind: Wrote, Node: id, Write: w})
	}
}

// length returns how long a timer runs, or where a count starts.
func (t *ticker) length(slot int32) int64 {
	if t.Hooks != nil && t.Hooks.Length != nil {
		return t.Hooks.Length(slot)
	}
	least, most := t.Lengths(slot)
	if t.Slots[slot].Kind == Counter {
		return t.Memory.Dice.count(least, most)
	}
	return t.Memory.Dice.duration(least, most-least)
}

// Lengths returns the least and the most that a slot's timer or count can be.
func (s *Scope) Lengths(id int32) (least, most int64) {
	slot := &s.Slots[id]
	if slot.Kind != Counter {
		return Limits(s.Tuned, slot.Least, slot.Most)
	}
	least = int64(s.Tuned[slot.Least])
	if slot.Most == None {
		return least, least
	}
	return least, max(least, int64(s.Tuned[slot.Most]))
}
