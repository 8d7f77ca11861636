package outcome

import (
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// An Outcome is one way that a tick can go.
type Outcome struct {
	Memory
	// Steps has a byte for each instant step.
	Steps string
	Odds  float64
	// Vague says that a timer might or might not have run out, so that Odds is a guess.
	Vague bool
	// Restarted says that the tree ended, and started again from the top.
	Restarted bool
	// Overruled says that the previous action is held or has "lasts", and so its result did not count.
	Overruled bool
	// Failed says that the tree has failed with no action. Only [Machine.First] sets it.
	Failed bool
}

// OddsOf returns the odds of each action among some outcomes, in dst's memory.
func OddsOf(dst odds.Spread, outcomes []Outcome) odds.Spread {
	dst = dst[:0]
	for i := range outcomes {
		dst = dst.Plus(outcomes[i].Action, outcomes[i].Odds)
	}
	return dst
}

// A Machine lists the ways of a program's ticks. It serves one goroutine.
type Machine struct {
	*Program
	Ticker
	// Clock is the time of the next tick, in microseconds.
	Clock int64
	// Over lists timers that have run out, whatever the clock says.
	Over []Span
	// Ask, if set, is offered each test but those of timers, as in [core.Hooks].
	// The machine then leaves the previous action to it.
	Ask func(test int32) (answer, known bool)
	// Forget says that Ask answers for "since" and the age too.
	Forget bool
	// Overflow is set once a tick has had more than MostWays.
	Overflow bool

	fresh *Memory
	out   Outcome
}

// NewMachine returns a machine for a program. Its scope's Hear hook is the caller's to set.
func NewMachine(p *Program) *Machine {
	m := &Machine{Program: p, Ticker: NewTicker(p.Program), fresh: Fresh(p.Program, 0)}
	tell := func(e core.Event) { m.out.Restarted = m.out.Restarted || e.Kind == core.Restarted }
	m.Scope.Hooks = &core.Hooks{Ask: m.ask, Pick: m.Roll, Length: m.length, Tell: tell}
	return m
}

// First appends the outcomes of a fresh agent's first tick in a state, as the policy has them.
// They have no slots.
func (m *Machine) First(dst []Outcome, state int32) []Outcome {
	if m.Ask == nil && m.Scope.Hooks.Hear == nil {
		if leaf := m.Direct(state, m.Scope.In); leaf != core.None {
			return append(dst, Outcome{Memory: Memory{State: state, Leaf: leaf, Action: m.ActionAt(leaf)}, Odds: 1})
		}
	}
	return m.FirstFrom(dst, m.Policy().Roots[state])
}

// FirstOdds returns the odds of each action among those outcomes.
func (m *Machine) FirstOdds(state int32) odds.Spread { return OddsOf(nil, m.First(nil, state)) }

// FirstFrom is First from one of the policy's choices on.
func (m *Machine) FirstFrom(dst []Outcome, choice int32) []Outcome {
	m.Recall(m.fresh, 0)
	m.observe(m.fresh, core.Success)
	m.Policy().EachStop(choice, &m.Scope, func(stop *core.Choice, share float64) {
		memory := Memory{State: stop.State, Leaf: stop.Node, Action: stop.Action}
		dst = append(dst, Outcome{Memory: memory, Odds: share, Failed: stop.Result == core.Failure})
	})
	return dst
}

// Tick appends every way that a tick can go, from any memory of a belief.
func (m *Machine) Tick(dst []Outcome, b Belief, result runtime.Result) []Outcome {
	now := m.Scope.Memory
	for i := range b {
		from := &b[i].Memory
		isWhole := m.EachWay(from, m.Clock, func() {
			counted := m.observe(from, core.Result(result))
			m.out = Outcome{Overruled: counted != core.Result(result)}
			m.Scope.Run(counted)
			m.Scope.Remember(now.Action, counted != core.Running || now.Action != from.Action)
			m.out.Memory, m.out.Steps = *m.Remembered(from), string(now.Steps[:now.StepCount])
			m.out.Odds = b[i].Odds * m.Odds
			dst = append(dst, m.out)
		})
		m.Overflow = m.Overflow || !isWhole
	}
	return dst
}

// observe is the core's, but for the tests within a "since", which the hooks must have a say in.
func (m *Machine) observe(from *Memory, result core.Result) core.Result {
	now := m.Scope.Memory
	if result = m.Scope.Observe(result); m.Ask != nil {
		now.Cells[core.PreviousCell] = 0
	}
	for i, r := range m.Readings {
		if r.Kind == core.SinceTest && !m.Forget {
			cell := &now.Cells[m.Slots[r.Slot].Cell]
			if *cell = from.Slots[r.Slot]; m.Scope.Holds(r.Of) {
				*cell = now.Clock
			}
			m.Scope.Past[i] = float64(now.Clock-*cell) / 1e6
		}
	}
	return result
}

// Past returns the readings of a memory at the clock, before a tick has looked at the inputs.
func (m *Machine) Past(from *Memory) []float64 {
	return lists.Map(m.Readings, func(r core.Reading) float64 {
		if r.Kind == core.LastAction {
			return float64(from.Action)
		}
		if r.Kind == core.Age {
			return float64(m.Clock) / 1e6
		}
		return float64(m.Clock-from.Slots[r.Slot]) / 1e6
	})
}

func (m *Machine) ask(id int32) (answer, known bool) {
	if t := &m.Tests[id]; t.Slot != core.None {
		return m.due(t) == (t.Op == core.Due), true
	}
	if m.Ask != nil {
		return m.Ask(id)
	}
	return false, false
}

// due reports whether a timer has run out. Where that cannot be known, both answers are followed.
func (m *Machine) due(t *core.Test) bool {
	s := Span{Began: m.Slot(&m.Slots[t.Slot])}
	s.Least, s.Most = core.Limits(m.Scope.Tuned, t.Least, t.Most)
	since := max(0, m.Scope.Memory.Clock-s.Began)
	switch {
	case since >= s.Most || slices.Contains(m.Over, s):
		return true
	case since == 0 || since < s.Least:
		return false
	}
	m.out.Vague = true
	return m.Happens(float64(since-s.Least) / float64(s.Most-s.Least))
}

// length picks a count. A timer's length is left open until it is asked.
func (m *Machine) length(slot int32) int64 {
	least, most := m.Scope.Lengths(slot)
	if m.Slots[slot].Kind != core.Counter {
		return least
	}
	return least + int64(m.Choose(int(min(most-least, MostWays)+1), func(int) float64 { return 1 }))
}
