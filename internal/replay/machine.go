package replay

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
)

// A Machine follows every way that one tick of a model can go. It serves one goroutine.
type Machine struct {
	// Values are the model's numbers, which a caller may turn.
	Values []float64
	// Force overrules one test.
	Force Force
	// Listen has each way add the tests that it meets to Asked.
	Listen bool
	Asked  []Asked
	// Way is the one just followed.
	Way Way

	model  *Model
	scope  core.Scope
	memory core.Memory
	hooks  core.Hooks
	loaded int32
	// choices are those of the way being followed, and depth is how many it has made.
	choices []choice
	depth   int
	// open marks the tests whose answer the clock may not settle.
	open  []bool
	slots []int64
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
	Odds                float64
	// Picks are the children that dice picked.
	Picks []Pick
	Exits [2]*core.Exit
	// Expired is a timer with a range that ran out, after Lasted seconds; or None.
	Expired int32
	Lasted  float64
}

// A Pick is a child that a die picked.
type Pick struct {
	Child int32
	// Whole says that all children were still to be had.
	Whole bool
}

// A choice is one of some options, and whether a later one has any odds.
type choice struct {
	at   int
	more bool
}

// NewMachine returns a machine for the model.
func (m *Model) NewMachine() *Machine {
	k := &Machine{model: m, Values: slices.Clone(m.Values), Force: NoForce, loaded: None, open: make([]bool, len(m.Tests))}
	k.hooks = core.Hooks{Hear: k.hear, Pick: k.pick, Length: k.length}
	if len(m.States) > 1 || m.States[0].Done != nil || len(m.States[0].Exits) > 0 {
		k.hooks.Tell = k.tell
	}
	k.scope = core.Scope{Program: m.Program, In: make([]float64, m.Inputs), Past: make([]float64, len(m.Readings)), Tuned: k.Values, Memory: &k.memory, Hooks: &k.hooks}
	for id := range m.Tests {
		k.open[id] = m.Timed[id] && (m.Tests[id].Most != None || m.Play.Dt == nil)
	}
	return k
}

// Load makes a row's inputs those of the next ticks.
func (m *Machine) Load(row int32) {
	if m.loaded != row {
		m.loaded = row
		m.model.Play.Load(m.scope.In, m.model.Play.Tested, row)
	}
}

// mostWays bounds the ways of one tick, but for those of a single large die.
const mostWays = 1 << 13

// Ways ticks a memory up to a frame's clock, and calls visit after each way that it can go.
func (m *Machine) Ways(from *Memory, f *Frame, result core.Result, visit func()) {
	m.choices = m.choices[:0]
	for range mostWays {
		m.recall(from, f.Clock-f.Dt)
		m.scope.Dt, m.depth, m.Way = f.Dt, 0, Way{Odds: 1, Picks: m.Way.Picks[:0], Expired: None}
		m.scope.Tick(result)
		m.Way.State, m.Way.Leaf, m.Way.Action = m.memory.State, m.memory.Leaf, m.memory.Action
		visit()
		// The choices turn like an odometer.
		for len(m.choices) > 0 && !m.choices[len(m.choices)-1].more {
			m.choices = m.choices[:len(m.choices)-1]
		}
		if len(m.choices) == 0 {
			return
		}
		m.choices[len(m.choices)-1].at++
	}
}

// stalled returns a memory after a frame on which the tree does not run.
func (m *Machine) stalled(from *Memory, f *Frame) *Memory {
	if len(m.model.Readings) == 0 {
		return from
	}
	m.recall(from, f.Clock-f.Dt)
	m.scope.Dt = f.Dt
	m.scope.Observe(core.Running)
	return m.remembered(from)
}

// choose returns this way's option among n. weight gives their odds, to any scale.
func (m *Machine) choose(n int, weight func(i int) float64) int {
	if m.depth == len(m.choices) {
		m.choices = append(m.choices, choice{})
	}
	c, total := &m.choices[m.depth], 0.0
	for m.depth++; weight(c.at) == 0; {
		c.at++
	}
	c.more = false
	for i := range n {
		total, c.more = total+weight(i), c.more || i > c.at && weight(i) > 0
	}
	m.Way.Odds *= weight(c.at) / total
	return c.at
}

func (m *Machine) pick(id int32, tried uint64) int {
	n := &m.model.Nodes[id]
	at := m.choose(len(n.Children), func(i int) float64 { return m.scope.Weight(n, i, tried) })
	m.Way.Picks = append(m.Way.Picks, Pick{n.Children[at], tried == 0})
	return at
}

// length has every timer last its least; hear lets one with a range run on.
func (m *Machine) length(slot int32) int64 {
	const mostCounts = 32
	least, most := m.scope.Lengths(slot)
	if m.model.Slots[slot].Kind != core.Counter {
		return least
	}
	return least + int64(m.choose(int(min(most-least+1, mostCounts)), func(int) float64 { return 1 }))
}

func (m *Machine) tell(e core.Event) {
	if e.Kind == core.Moved {
		m.Way.Exits = [2]*core.Exit{e.Exit, m.Way.Exits[0]}
	}
}

func (m *Machine) hear(id int32, answer bool) bool {
	if !m.Listen && id != m.Force.Test && !m.open[id] {
		return answer
	}
	t := &m.model.Tests[id]
	left, right := m.sides(t)
	// A timer that has only just begun has run for no time, whatever the log's clock says.
	begun := t.Slot != None && left == 0
	switch {
	case id == m.Force.Test && (m.Force.Always || !begun && (left == m.Force.At || math.IsNaN(left))):
		answer = m.Force.Answer
	case m.open[id] && !begun:
		answer = m.guess(t, answer, left)
	}
	if t.Most != None && t.Slot != None && answer == (t.Op == core.Due) {
		m.Way.Expired, m.Way.Lasted = id, left
	}
	if m.Listen && !begun {
		m.Asked = append(m.Asked, Asked{id, answer, left, right})
	}
	return answer
}

func (m *Machine) sides(t *core.Test) (left, right float64) {
	switch {
	case t.Slot != None:
		least := core.Micros(m.Values[t.Least])
		return float64(least-m.scope.TimeLeft(t)) / 1e6, float64(least) / 1e6
	case t.Right != None:
		return m.scope.Value(t.Left), m.scope.Value(t.Right)
	}
	return 0, 0
}

// guess answers a test of the time both ways, where the log has no clock or the
// timer's length was rolled.
func (m *Machine) guess(t *core.Test, own bool, elapsed float64) bool {
	due := 0.5
	switch {
	case m.model.Play.Dt == nil && (elapsed == 0 || elapsed > core.MaxSeconds):
		return own
	case m.model.Play.Dt != nil:
		least, most := core.Limits(m.Values, t.Least, t.Most)
		now := core.Micros(elapsed)
		if now < least || now >= most {
			return own
		}
		// Of the lengths that were left on the frame before, this frame passes a share.
		before := max(now-m.scope.Dt, least-1)
		due = float64(now-before) / float64(most-before)
	}
	return m.choose(2, func(i int) float64 { return [2]float64{due, 1 - due}[i] }) == 0 == (t.Op != core.Pending)
}

// Gap returns by how much the left side of a comparison that the last tick asked is
// above its right, once one number has another value.
func (m *Machine) Gap(test, number int32, value float64) float64 {
	own := m.Values[number]
	m.Values[number] = value
	left, right := m.sides(&m.model.Tests[test])
	m.Values[number] = own
	return left - right
}

// close reports whether a test that the last tick asked could have gone the other way
// in the game, given how the log rounds its values and its clock.
func (m *Machine) close(a Asked) bool {
	t, play := &m.model.Tests[a.Test], m.model.Play
	if t.Slot != None {
		limit := a.Right
		if t.Most != None && a.Left > limit {
			limit = m.Values[t.Most]
		}
		return play.Dt != nil && math.Abs(a.Left-limit) <= play.Tolerance(limit)
	}
	if t.Right == None {
		return false
	}
	margin := 0.0
	EachExpr(m.model.Program, t, func(e *core.Expr) {
		var value *float64
		var off float64
		switch {
		case e.Op == core.InputValue:
			value, off = &m.scope.In[e.Index], play.Rounding[e.Index]
		case e.Op == core.ReadingValue && m.model.Timed[a.Test] && m.scope.Past[e.Index] <= core.MaxSeconds:
			value, off = &m.scope.Past[e.Index], play.Tolerance(m.scope.Past[e.Index])
		default:
			return
		}
		own := *value
		*value += off
		left, right := m.sides(t)
		*value, margin = own, margin+math.Abs(left-right-(a.Left-a.Right))
	})
	return margin > 0 && math.Abs(a.Left-a.Right) <= margin
}
