package replay

import (
	"math"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/outcome"
)

// A Machine follows every way that one tick of a model can go. It serves one goroutine.
type Machine struct {
	// Ticker's scope has the model's numbers, which a caller may turn.
	outcome.Ticker
	// Force overrules one test.
	Force Force
	// Way is the one just followed.
	Way Way

	model  *Model
	loaded int32
	doubts doubts
	// asked gathers the tests that are met while listening is set.
	asked     []Asked
	listening bool
}

// A Force has a test give an answer: only where its Left is At, unless Always is set.
type Force struct {
	Test           int32
	Answer, Always bool
	At             float64
}

// NoForce overrules nothing.
var NoForce = Force{Test: None}

// Asked is a test that a tick met. Left and Right are the values that it compared;
// for a timer, the seconds that it had run and the least that it lasts.
type Asked struct {
	Test        int32
	Answer      bool
	Left, Right float64
}

// A Way is one course of a tick.
type Way struct {
	State, Leaf, Action int32
	// Odds are those of its rolls. A guess leaves them as they are.
	Odds float64
	// Guessed and Unknown are as in [Move].
	Guessed, Unknown bool
	// Picks are the children that dice picked, and Steps the nodes that did an instant step.
	Picks []Pick
	Steps []int32
	Exits [2]*core.Exit
	// Expired is a test with a range that ran out, after Lasted seconds or rounds; or None.
	Expired int32
	Lasted  float64
}

// A Pick is a child that a die picked.
type Pick struct {
	Child int32
	// Whole says that all children were still to be had.
	Whole bool
}

// NewMachine returns a machine for the model.
func (m *Model) NewMachine() *Machine {
	k := &Machine{Ticker: outcome.NewTicker(m.Program), model: m, Force: NoForce, loaded: None}
	k.Scope.In, k.Scope.Hooks = make([]float64, m.Inputs), &core.Hooks{Hear: k.hear, Pick: k.pick, Length: k.length}
	hasTransitions := len(m.States) > 1 || len(m.States[0].Transitions()) > 0
	if hasTransitions || m.Play.stepwise || m.Play.Recorded != nil {
		k.Scope.Hooks.Tell = k.tell
	}
	if len(m.Scans) > 0 {
		k.Scope.Found = new(core.Found)
	}
	return k
}

// Model returns what the machine ticks.
func (m *Machine) Model() *Model { return m.model }

// Load makes a row's inputs those of the next ticks.
func (m *Machine) Load(row int32) {
	if m.loaded != row {
		m.loaded = row
		m.Scope.In = m.model.Play.Load(m.Scope.In, m.model.Play.Tested, row)
	}
}

// Ways ticks a memory up to a frame's clock, and calls visit after each way that it can go.
func (m *Machine) Ways(from *Memory, f *Frame, result core.Result, visit func()) {
	now := m.Scope.Memory
	m.Scope.Dt = f.Dt
	m.EachWay(from, f.Clock, func() {
		m.Way = Way{Picks: m.Way.Picks[:0], Steps: m.Way.Steps[:0], Expired: None}
		m.forgetScans()
		m.doubt(from, f, result)
		m.Scope.Tick(result)
		m.Way.State, m.Way.Leaf, m.Way.Action, m.Way.Odds = now.State, now.Leaf, now.Action, m.Odds
		visit()
	})
}

// Listen returns the tests that the machine meets while run ticks it. The list lasts until the next call.
func (m *Machine) Listen(run func()) []Asked {
	m.listening, m.asked = true, m.asked[:0]
	run()
	m.listening = false
	return m.asked
}

// stalled returns a memory after a frame on which the tree does not run.
func (m *Machine) stalled(from *Memory, f *Frame) *Memory {
	if len(m.model.Readings) == 0 {
		return from
	}
	m.Scope.Dt = f.Dt
	m.Recall(from, f.Clock)
	m.forgetScans()
	m.Scope.Observe(core.Running)
	return m.Remembered(from)
}

func (m *Machine) pick(id int32, tried uint64) int {
	at := m.Roll(id, tried)
	m.Way.Picks = append(m.Way.Picks, Pick{m.model.Nodes[id].Children[at], tried == 0})
	return at
}

// length has a timer last its least and a count its most. Where there is a range, hear
// rolls on each tick whether it is over.
func (m *Machine) length(slot int32) int64 {
	least, most := m.Scope.Lengths(slot)
	if m.model.Slots[slot].Kind == core.Counter {
		return most
	}
	return least
}

func (m *Machine) tell(e core.Event) {
	switch {
	case e.Kind == core.Moved:
		m.Way.Exits = [2]*core.Exit{e.Exit, m.Way.Exits[0]}
	case e.Kind == core.Wrote && e.Write.Op == core.DoStep && m.model.Play.Recorded != nil:
		m.Way.Steps = append(m.Way.Steps, e.Node)
	case e.Kind == core.Acted && e.Result != core.Running:
		m.doubts.earlier = None
	}
}

// hear gives the answer that counts on this way.
func (m *Machine) hear(id int32, answer bool) bool {
	t := &m.model.Tests[id]
	isRolled := m.model.Ranges[id].Most != None
	if !m.listening && id != m.Force.Test && !isRolled && t.Slot == None && !m.doubts.some {
		return answer
	}
	left, right := m.sides(t)
	// A timer that has only just begun has run for no time, whatever the log's clock says.
	begun := t.Slot != None && left == 0
	switch {
	case id == m.Force.Test && (m.Force.Always || !begun && (left == m.Force.At || math.IsNaN(left))):
		answer = m.Force.Answer
	case begun:
		return answer || isRolled && m.Scope.Tuned[t.Most] > 0 // a range from 0 still takes some time
	case m.doubts.some && m.isOpen(id, answer, left):
		return m.guess(answer)
	case t.Slot != None && !isRolled && m.isJustOver(left, right):
		return m.guessEnd(answer)
	case isRolled:
		answer = !m.runsOut(id, left)
	}
	if isRolled && !answer {
		m.Way.Expired, m.Way.Lasted = id, m.lasted(id, left)
	}
	if m.listening && !begun {
		m.asked = append(m.asked, Asked{id, answer, left, right})
	}
	return answer
}

// sides returns the values that a test compares, as [Asked] has them.
func (m *Machine) sides(t *core.Test) (left, right float64) {
	switch {
	case t.Slot != None:
		least := core.Micros(m.Scope.Tuned[t.Least])
		return float64(least-m.Scope.TimeLeft(t)) / 1e6, float64(least) / 1e6
	case t.Right != None:
		return m.Scope.Value(t.Left), m.Scope.Value(t.Right)
	}
	return 0, 0
}

// lasted returns the seconds or the rounds that a test with a range has seen go by.
func (m *Machine) lasted(test int32, left float64) float64 {
	if m.model.Tests[test].Slot != None {
		return left
	}
	return m.Scope.Tuned[m.model.Ranges[test].Most] - left
}

// runsOut rolls whether a wait or a count whose length was rolled is over on this tick.
func (m *Machine) runsOut(test int32, left float64) bool {
	r := m.model.Ranges[test]
	least, most := core.Limits(m.Scope.Tuned, r.Least, r.Most)
	now, step := core.Micros(m.lasted(test, left)), m.Scope.Dt
	if now < least || now >= most {
		return now >= least
	}
	// Of the lengths that were left on the tick before, this one passes a share.
	before := max(now-step, least-1)
	if m.model.Tests[test].Slot == None {
		before = now - core.Micros(1)
	}
	return m.Happens(float64(now-before) / float64(most-before))
}

// forgetScans must follow any change to what a scan of a list may read.
func (m *Machine) forgetScans() {
	if m.Scope.Found != nil {
		*m.Scope.Found = core.Found{}
	}
}
