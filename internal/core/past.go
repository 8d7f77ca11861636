package core

// Observe is the first part of a tick. It moves the clock on by s.Dt,
// remembers what the inputs and the result say, and fills in s.Past. It returns
// the result as it counts.
//
// Observe and [Scope.Remember] together work out a brain's readings from a log,
// without running its tree.
func (s *Scope) Observe(result Result) Result {
	m := s.Memory
	m.Clock += s.Dt
	if m.Action != None {
		if a := &s.Actions[m.Action]; a.Held {
			result = Running
		} else if result != Running && s.Previous != None {
			m.Cells[PreviousCell] = int64(a.AsPrevious) + 2
		}
	}
	for i, r := range s.Readings {
		switch r.Kind {
		case SinceTest, SinceAction:
			cell := &m.Cells[s.Slots[r.Slot].Cell]
			if r.Kind == SinceTest && s.holdsUnheard(r.Of) {
				*cell = m.Clock
			}
			s.Past[i] = float64(m.Clock-*cell) / 1e6
		case Age:
			s.Past[i] = float64(m.Clock) / 1e6
		case LastAction:
			s.Past[i] = float64(m.Action)
		}
	}
	return result
}

func (s *Scope) holdsUnheard(test int32) bool {
	quiet := *s
	quiet.Hooks = nil
	return quiet.Holds(test)
}

// Remember is the last part of a tick. It notes the action, which may be None.
func (s *Scope) Remember(action int32, started bool) {
	m := s.Memory
	m.Action = action
	if started && action != None && s.Actions[action].Since != None {
		m.Cells[s.Slots[s.Readings[s.Actions[action].Since].Slot].Cell] = m.Clock
	}
}

// FreshPast returns the readings of a fresh agent's first tick, in past, which has room for them.
func (p *Program) FreshPast(in, past []float64) []float64 {
	if len(p.Readings) == 0 {
		return nil
	}
	m := p.Fresh(0, 1)
	s := Scope{Program: p, In: in, Past: past[:len(p.Readings)], Tuned: p.Values, Memory: &m}
	s.Observe(Success)
	return past[:len(p.Readings)]
}
