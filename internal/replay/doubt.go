package replay

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
)

// doubts are the reasons why the log may not tell the answers on one way.
type doubts struct {
	// some says that there is any.
	some bool
	// pickedUp says that part of the memory may be unknown.
	pickedUp bool
	// instants are the other rows of this tick. Each instant step may have changed the inputs.
	instants []int32
	// earlier is the row before, until the tick comes to the action that has ended; or None.
	// The guards above that action were asked before it had changed anything.
	earlier int32
	// endsEarly has the running action end, though its time may not be over.
	endsEarly bool
	// in is room for the inputs of one such row.
	in []float64
}

func (m *Machine) doubt(from *Memory, f *Frame, result core.Result) {
	d := &m.doubts
	d.pickedUp, d.instants, d.earlier = from.PickedUp, f.Instants, None
	if m.model.Play.stepwise && from.Action != None && result != core.Running {
		d.earlier = f.Earlier
	}
	d.some = m.model.Unclocked || d.pickedUp || d.instants != nil || d.earlier != None
	if m.model.lasts(from.Action) == None {
		return
	}
	m.Way.Unknown = from.PickedUp && from.Slots[m.model.Began] == unknownStart
	endIsOpen := m.model.Play.Dt == nil || m.Way.Unknown
	if d.endsEarly || endIsOpen && m.guess(false) {
		m.Scope.Memory.Cells[m.model.Slots[m.model.Began].Cell] = core.LongAgo
	}
}

// isOpen reports whether the log leaves open the answer to a test that is no compound.
func (m *Machine) isOpen(id int32, answer bool, left float64) bool {
	d, t := &m.doubts, &m.model.Tests[id]
	switch {
	case m.memoryIsUnknown(id):
		m.Way.Unknown = true
		return true
	case m.model.Unclocked && m.model.Timed[id]:
		// What happens now, or never has, needs no clock.
		return left != 0 && left <= core.MaxSeconds
	case t.Left == None:
		return false
	}
	differs := func(row int32) bool { return row != None && m.answerOn(id, row) != answer }
	return differs(d.earlier) || slices.ContainsFunc(d.instants, differs)
}

// isJustOver reports whether a timer is as near its end as adding up the frames can be off. The
// game's may then end on the frame before or after, and nothing need show that until later.
func (m *Machine) isJustOver(elapsed, length float64) bool {
	const drift, millisecond = 1e-4, 0.0011
	if play := m.model.Play; play.Results == nil {
		return play.Dt != nil && math.Abs(elapsed-length) <= millisecond
	}
	// A recorder's times are exact, but an editor does not add them up in whole microseconds.
	return elapsed < length && elapsed >= (1-drift)*length
}

func (m *Machine) memoryIsUnknown(test int32) bool {
	return m.doubts.pickedUp && slices.ContainsFunc(m.model.reads[test], m.isUnknown)
}

// answerOn answers a test on the inputs of another row.
func (m *Machine) answerOn(test, row int32) bool {
	d, play := &m.doubts, m.model.Play
	if d.in == nil {
		d.in = make([]float64, m.model.Inputs)
	}
	d.in = play.Load(d.in, play.Tested, row)
	other := m.Scope
	other.In, other.Hooks, other.Found = d.in, nil, nil
	return other.Holds(test)
}

// guess gives each answer in turn, the brain's own first. Neither lowers the way's odds.
func (m *Machine) guess(own bool) bool {
	m.Way.Guessed, m.Odds = true, 2*m.Odds
	return own == m.Happens(0.5)
}

// guessEnd is guess for a timer that is just over. Where the clock is not rounded, the brain's
// own answer is a little likelier, so that a tuned time plays the very frames of the log.
func (m *Machine) guessEnd(own bool) bool {
	const otherOdds = 0.8
	answer := m.guess(own)
	if answer != own && m.Scope.Dt == core.Micros(m.model.Play.Frame) && m.model.Play.Results == nil {
		m.Odds *= otherOdds
	}
	return answer
}
