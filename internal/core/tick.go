package core

// Tick advances the memory by s.Dt, and leaves the action in it. It
// reports whether that action starts. s.Past must have room for the readings.
func (s *Scope) Tick(result Result) (started bool) {
	result = s.Observe(result)
	m := s.Memory
	goingOn := int32(None)
	if result == Running {
		goingOn = m.Action
	}
	s.Run(result)
	started = m.Action != None && m.Action != goingOn
	s.Remember(m.Action, started)
	return started
}

// Run is the middle of a tick, between Observe and Remember: it takes a
// transition, runs the tree, and leaves the leaf, the action and the steps in the
// memory.
func (s *Scope) Run(result Result) {
	m := s.Memory
	if m.StepCount > 0 {
		m.StepCount, m.Steps = 0, [MaxSteps]uint8{}
	}
	t := ticker{Scope: *s, result: result, resume: m.Leaf}
	if m.Action != None && result == Running && s.Actions[m.Action].Commit {
		t.tell(Event{Kind: Committed})
		return
	}
	m.Leaf, m.Action = None, None
	t.runState()
}

// A ticker holds one tick's work. Running reaches the top at once, so a node
// sets its marks only as it returns that. A child that is tried in vain thus
// cannot disturb the running one, though they share marks and cells.
type ticker struct {
	Scope
	result Result
	resume int32 // the leaf that was running, or None once that is over
}

func (t *ticker) runState() {
	m := t.Memory
	moved := false
	for i := range t.States[m.State].Exits {
		if e := &t.States[m.State].Exits[i]; t.Holds(e.Test) {
			t.take(e)
			moved = true
			break
		}
	}
	for {
		s, resumed := &t.States[m.State], t.resume != None
		if t.run(s.Root) == Running {
			return
		}
		switch {
		case s.Done != nil:
			t.take(s.Done)
			if moved {
				return
			}
			moved = true
		case resumed && !t.RestartNextTick:
			t.resume = None
			t.tell(Event{Kind: Restarted, Node: s.Root})
		default:
			return
		}
	}
}

func (t *ticker) take(e *Exit) {
	t.tell(Event{Kind: Moved, Exit: e})
	t.Memory.State, t.Memory.Cells[EnteredCell], t.resume = e.To, t.Memory.Clock, None
}

func (t *ticker) tell(e Event) {
	if t.Hooks != nil && t.Hooks.Tell != nil {
		t.Hooks.Tell(e)
	}
}

func (t *ticker) resumes(id int32) bool { return t.Under(id, t.resume) }

// resumedChild returns the position of the child that was running, or None.
func (t *ticker) resumedChild(id int32) int {
	if t.resume == id || !t.resumes(id) {
		return None
	}
	for i, child := range t.Nodes[id].Children {
		if t.resumes(child) {
			return i
		}
	}
	return None
}

func (t *ticker) run(id int32) Result {
	n := &t.Nodes[id]
	switch n.Kind {
	case Act:
		return t.act(id, n)
	case Branch:
		return t.branch(n)
	case Roll:
		return t.roll(id, n)
	case Series:
		return t.series(id, n)
	case Gate, Loop:
	}
	// The cell of a scoped slot may be in use by the node that is running.
	var cell *int64
	var before int64
	if n.Slot != None && t.Slots[n.Slot].Scoped {
		cell = &t.Memory.Cells[t.Slots[n.Slot].Cell]
		before = *cell
	}
	var r Result
	if n.Kind == Gate {
		r = t.gate(id, n)
	} else {
		r = t.loop(id, n)
	}
	if cell != nil && r != Running {
		*cell = before
	}
	return r
}
