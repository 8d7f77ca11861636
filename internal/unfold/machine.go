package unfold

import (
	"slices"

	"github.com/playtree/playtree/runtime"
)

// A Memory is what an agent remembers between ticks, its dice apart. Its slices
// are shared, and never changed.
type Memory struct {
	State int32
	// Leaf is the running node, or None.
	Leaf int32
	// Timers are in the order of their nodes.
	Timers []Timer
	// Marks are the children of running priorities that have handed out an action.
	Marks []int32
}

// A Timer is the time, in microseconds, since a wait or a timeout began, a
// cooldown's child ended, or an exit's state was entered.
type Timer struct {
	Node    int32
	Elapsed int64
}

// Fresh returns the memory of an agent that has just entered a state.
func (p *Program) Fresh(state int32) Memory {
	return Memory{State: state, Leaf: None, Timers: p.stateTimers(nil, state)}
}

func (p *Program) stateTimers(timers []Timer, state int32) []Timer {
	for _, exit := range p.States[state].Exits {
		if p.Tests[p.Nodes[exit].Test].Timer() {
			timers = append(timers, Timer{Node: exit})
		}
	}
	return timers
}

// Equal reports whether two memories are the same.
func (m *Memory) Equal(other *Memory) bool {
	return m.State == other.State && m.Leaf == other.Leaf && slices.Equal(m.Timers, other.Timers) && slices.Equal(m.Marks, other.Marks)
}

// After returns the memory some microseconds later.
func (m Memory) After(micros int64) Memory {
	if len(m.Timers) > 0 && micros > 0 {
		m.Timers = slices.Clone(m.Timers)
		for i := range m.Timers {
			m.Timers[i].Elapsed = min(m.Timers[i].Elapsed+micros, 1<<60)
		}
	}
	return m
}

func (m *Memory) elapsed(node int32) (int64, bool) {
	for _, t := range m.Timers {
		if t.Node == node {
			return t.Elapsed, true
		}
	}
	return 0, false
}

// ActionAt returns the action that a running leaf hands out, or None.
func (p *Program) ActionAt(leaf int32) int32 {
	if leaf == None || p.Nodes[leaf].Op != Action {
		return None
	}
	return p.Nodes[leaf].Arg
}

// An Outcome is one way that a tick can go.
type Outcome struct {
	Memory
	Action int32
	Odds   float64
	// Vague says that a timer might or might not have run out, so that Odds is a guess.
	Vague bool
	// Rolls are the children that dice picked on this tick.
	Rolls []int32
	// Exits are the transitions taken, or None.
	Exits [2]int32
}

// Place returns the running leaf, or the state's Idle node if there is none.
func (p *Program) Place(m *Memory) int32 {
	if m.Leaf == None {
		return p.States[m.State].Idle
	}
	return m.Leaf
}

// MaxOutcomes is the most ways of one tick that are followed.
const MaxOutcomes = 1 << 14

// A Machine ticks a program. It serves one goroutine.
type Machine struct {
	*Program
	// In holds the inputs, unless Ask is set to answer each whole test instead.
	In  runtime.Inputs
	Ask func(test int32) bool
	// Entry, unless it is None, is where [Shortcuts] lead on these inputs. Ticks
	// in its state begin there, unless the machine listens or asks what if.
	Entry int32
	// Visit, if set, hears of each node that is run and each exit that is taken.
	Visit func(node int32)
	// Slack is how far the clock may be off, as a share of each time.
	Slack  float64
	WhatIf WhatIf
	// Listen has Tick append to Asked.
	Listen bool
	Asked  []Asked
	// Overflow is set once a tick has had more than MaxOutcomes ways to go.
	Overflow bool

	// The way being followed: a pick for each choice so far.
	picks []pick
	depth int
	rolls []int32

	before *Memory
	result runtime.Result
	resume int32 // the leaf that was running, or None once that is over
	out    *Outcome
}

type pick struct{ at, of int }

// NewMachine returns a machine for a program.
func NewMachine(p *Program) *Machine { return &Machine{Program: p, WhatIf: AsItIs, Entry: None} }

// Tick appends to dst every way that a tick can go, once time has been added to
// the memory. Their Rolls last until Tick is next given an empty dst.
func (m *Machine) Tick(dst []Outcome, before *Memory, result runtime.Result) []Outcome {
	if len(dst) == 0 {
		m.rolls = m.rolls[:0]
	}
	if action := m.ActionAt(before.Leaf); action != None && result == runtime.Running && m.Def.Actions[action].Commit {
		return append(dst, Outcome{Memory: *before, Action: action, Odds: 1, Exits: [2]int32{None, None}})
	}
	m.before, m.result, m.picks = before, result, m.picks[:0]
	for range MaxOutcomes {
		dst = append(dst, Outcome{Memory: Memory{State: before.State, Leaf: None}, Action: None, Odds: 1, Exits: [2]int32{None, None}})
		m.out, m.resume, m.depth = &dst[len(dst)-1], before.Leaf, 0
		first := len(m.rolls)
		m.runState()
		m.out.Rolls = m.rolls[first:]
		if !m.nextWay() {
			return dst
		}
	}
	m.Overflow = true
	return dst
}

// choose returns this way's pick among some odds.
func (m *Machine) choose(odds []float64) int {
	if m.depth == len(m.picks) {
		m.picks = append(m.picks, pick{of: len(odds)})
	}
	p := &m.picks[m.depth]
	for p.at < p.of-1 && odds[p.at] == 0 {
		p.at++
	}
	for p.of > p.at+1 && odds[p.of-1] == 0 {
		p.of--
	}
	m.depth++
	m.out.Odds *= odds[p.at]
	return p.at
}

// nextWay turns the picks on like an odometer, and reports whether any way is left.
func (m *Machine) nextWay() bool {
	for last := len(m.picks) - 1; last >= 0; last-- {
		if m.picks[last].at++; m.picks[last].at < m.picks[last].of {
			m.picks = m.picks[:last+1]
			return true
		}
	}
	return false
}

func (m *Machine) runState() {
	for _, t := range m.before.Timers {
		if op := m.Nodes[t.Node].Op; op == Cooldown || op == Exit {
			m.out.Timers = append(m.out.Timers, t)
		}
	}
	moved := m.takeFirstExit()
	for {
		s, resumed := &m.States[m.out.State], m.resume != None
		root := s.Root
		if m.Entry != None && m.Holds(root, m.Entry) && !m.Listen && m.WhatIf == AsItIs {
			root = m.Entry
		}
		if m.run(root) == runtime.Running {
			break
		}
		if s.Done != None {
			m.take(s.Done)
			if moved {
				break
			}
			moved = true
		} else if !resumed {
			break
		}
		m.resume = None
	}
	if len(m.out.Timers) > 1 {
		slices.SortFunc(m.out.Timers, func(a, b Timer) int { return int(a.Node - b.Node) })
	}
}

func (m *Machine) takeFirstExit() bool {
	for _, exit := range m.States[m.out.State].Exits {
		test := m.Nodes[exit].Test
		if elapsed, timed := m.out.elapsed(exit); timed && m.due(exit, elapsed) || !timed && m.holds(test) {
			m.take(exit)
			return true
		}
	}
	return false
}

func (m *Machine) take(exit int32) {
	if m.Visit != nil {
		m.Visit(exit)
	}
	m.out.Exits[1], m.out.Exits[0] = m.out.Exits[0], exit
	m.out.State, m.resume = m.Nodes[exit].Arg, None
	kept := slices.DeleteFunc(m.out.Timers, func(t Timer) bool { return m.Nodes[t.Node].Op == Exit })
	m.out.Timers = m.stateTimers(kept, m.out.State)
}
