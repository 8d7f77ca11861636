package replay

import (
	"slices"

	"github.com/playtree/playtree/internal/core"
)

// A Fault says why a frame is not what a plain tick gives.
type Fault uint8

// The faults. Those before Overstayed are ordinary in a log of a faultless game.
const (
	NoFault Fault = iota
	// Repeated is where the previous action ended and began again unseen.
	Repeated
	// Rounded is where a value or a time is so near its threshold that the log cannot tell.
	Rounded
	// Dropped is where the row before is missing.
	Dropped
	// Late is where the brain's action comes one frame late.
	Late
	// Overstayed is where the last action, or the lack of one, goes on for longer than that.
	Overstayed
	// Missed is where something begins that the brain could not give.
	Missed
)

// Ordinary reports whether logging alone may have caused the fault.
func (f Fault) Ordinary() bool { return f != NoFault && f < Overstayed }

// A Step is one frame on the path that a replay found.
type Step struct {
	// Frame has the Ending that the tick was told, which a stall may have put off.
	Frame
	Move
	Before *Memory
	// Cost is minus the logarithm of the frame's odds, given the frames before it.
	Cost float64
}

// BeginsFault reports whether the step counts as one case of its Fault: all do, but for the
// later frames of an overstay.
func (s *Step) BeginsFault() bool { return s.Fault != Overstayed || s.Stalled == 2 }

// HidesARoll reports whether a die was rolled that the log would not show however it fell.
func (s *Step) HidesARoll() bool { return s.Detail != nil && slices.Contains(s.Detail.Seen, false) }

// RestsOnUnknown reports whether the brain gives a step only by memory from before its life was picked up.
func (p *Play) RestsOnUnknown(s *Step) bool { return s.Unknown && s.After.PickedUp && p.Dt != nil }

// A Move is how an agent got from one frame to the next.
type Move struct {
	After  *Memory
	Result core.Result
	Fault  Fault
	// WrongState says that the brain could not have come to the frame's state.
	WrongState bool
	// Guessed says that the tick rests on what the log does not tell, and Unknown that this is memory.
	Guessed, Unknown bool
	// Stalled counts the frames, up to this one, since the brain last agreed.
	Stalled int32
	// Spot is where the brain's own tick ends, or the first die that it rolls.
	Spot int32
	// Unseen is the leaf that a Repeated action came to before this frame.
	Unseen int32
	// Detail is nil for most frames, on which an action simply goes on.
	Detail *Detail
}

// Detail is what a tick did beside giving an action.
type Detail struct {
	Way
	// Seen says, for each of Picks, that the log would show the roll however it fell.
	Seen []bool
	// Force is the test that had to be overruled, if any.
	Force Force
	// Skipped are those of Steps that the log has no row for.
	Skipped []int32

	// missing counts those of Skipped that the log has elsewhere, and unasked its steps beyond Steps.
	missing, unasked int
}

// A likelyResult is one that an ending allows, with its odds.
type likelyResult struct {
	result core.Result
	odds   float64
}

// failing is the odds of a failure that the log does not show.
const failing = 0.1

// results lists the results that each ending allows, the likeliest first. Running has
// no odds where it is listed only to see what it would have done.
var results = [...][]likelyResult{
	Running:      {{core.Running, 1}},
	Succeeded:    {{core.Success, 1}},
	Failed:       {{core.Failure, 1}},
	Ended:        {{core.Success, 1}, {core.Running, 0}, {core.Failure, failing}},
	MayHaveEnded: {{core.Success, 1}, {core.Running, 1}, {core.Failure, failing}},
	Changed:      {{core.Running, 1}, {core.Success, 1}, {core.Failure, failing}},
}

// timedResults are for an action that says how long it lasts, which only a failure cuts short.
var timedResults = []likelyResult{{core.Running, 1}, {core.Failure, failing}}

func (m *Model) results(from *Memory, e Ending) []likelyResult {
	switch {
	case from.Action == None || m.Actions[from.Action].Held:
		e = Running
	case m.lasts(from.Action) != None && e > Failed:
		return timedResults
	case m.Forgets && !m.Play.PerFrame:
		e = Succeeded
	}
	return results[e]
}

func (w *Way) fits(f *Frame) bool {
	return w.Action == f.Action && (f.State == None || w.State == f.State)
}

// Fit returns how likely one plain tick, from the memory before a step, is to give its frame.
func (m *Machine) Fit(s *Step) float64 {
	m.Load(s.Row)
	for _, g := range m.model.results(s.Before, s.Ending) {
		if g.odds == 0 {
			continue
		}
		sum := 0.0
		m.Ways(s.Before, &s.Frame, g.result, func() {
			if m.Way.fits(&s.Frame) {
				sum += g.odds * m.Way.Odds
			}
		})
		if sum > 0 {
			return min(sum, 1)
		}
	}
	return 0
}

// Choices visits each way of a step's tick, with the result that the replay gave it.
func (m *Machine) Choices(s *Step, visit func()) {
	m.Load(s.Row)
	m.Ways(s.Before, &s.Frame, s.Result, visit)
}

// Direct returns the leaf that tests alone lead to on a row, whatever the agent remembers, or None.
func (m *Machine) Direct(row int32) int32 {
	if !m.model.direct {
		return None
	}
	m.Load(row)
	return m.model.Direct(0, m.Scope.In)
}

// Place returns the node at which the last way ended: its leaf, or else its state's root.
func (m *Machine) Place() int32 {
	if m.Way.Leaf == None {
		return m.model.States[m.Way.State].Root
	}
	return m.Way.Leaf
}

func (m *Machine) spot() int32 {
	if len(m.Way.Picks) > 0 {
		return m.model.Nodes[m.Way.Picks[0].Child].Parent
	}
	return m.Place()
}

// Value works out an expression that reads no memory, on a row.
func (m *Machine) Value(expr, row int32) float64 {
	m.Load(row)
	m.forgetScans()
	return m.Scope.Value(expr)
}
