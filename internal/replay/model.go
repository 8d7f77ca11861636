package replay

import (
	"math"
	"slices"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/runtime"
)

// WithLines returns b itself or, if it has no lines, b with those that design.Print gives it.
func WithLines(b *runtime.Brain) (*runtime.Brain, error) {
	if slices.ContainsFunc(lowering.Of(b).NodeOf, func(n *runtime.Node) bool { return n != nil && n.Line > 0 }) {
		return b, nil
	}
	return design.Parse("brain", design.Print(b))
}

// A Model is a version of the brain, with the odds at which the log departs from it.
// Goroutines may share one.
type Model struct {
	*core.Program
	Play  *Play
	Rates Rates
	// Forgets says that nothing outlasts a tick but the running action.
	Forgets bool
	// Timed marks the tests that read the clock.
	Timed []bool
	// Ranges has, for each test, the numbers between which its length is rolled.
	Ranges []Range
	// Unclocked says that there are such tests, and that the log has no clock.
	Unclocked bool

	// direct says that where tests alone lead to an action, no tick is needed.
	direct bool
	// leaves lists the nodes of each action, in order.
	leaves [][]int32
	// openings holds, for each die, the actions that its branches can begin with.
	openings map[int32]map[int32]bool
	// atLeaf holds the memory of an agent at each node, where direct is set.
	atLeaf []Memory
	// sources lists the inputs, the fields of lists and the readings in each test, each once.
	sources [][]*core.Expr
	// reads lists the slots that each test reads. None stands for the agent's age.
	reads [][]int32
	// horizon is, by slot, the microseconds after which its age makes no difference.
	horizon []int64
}

// A Range is the numbers at the ends of a wait's or a count's length. Most is None unless that is rolled.
type Range struct{ Least, Most int32 }

// Design returns the model of the brain as it was written.
func (p *Play) Design() *Model { return p.Model(lowering.Of(p.Brain).Program, LeastRates) }

// Model returns the model of a program that has the nodes of the brain.
func (p *Play) Model(program *core.Program, rates Rates) *Model {
	m := &Model{
		Program: program, Play: p, Rates: rates, Forgets: forgets(program), direct: isDirect(program),
		leaves: make([][]int32, len(p.Actions)), openings: map[int32]map[int32]bool{},
		Timed: make([]bool, len(program.Tests)), reads: make([][]int32, len(program.Tests)),
		sources: make([][]*core.Expr, len(program.Tests)), horizon: make([]int64, len(program.Slots)),
	}
	for id := range int32(len(program.Nodes)) {
		n := &program.Nodes[id]
		if n.Kind == core.Act {
			m.leaves[n.Action] = append(m.leaves[n.Action], id)
		}
		if n.Kind == core.Roll {
			m.openings[id] = map[int32]bool{}
			m.addOpenings(m.openings[id], id)
		}
		if m.direct {
			m.atLeaf = append(m.atLeaf, Memory{Leaf: id, Action: n.Action})
		}
	}
	for id := range program.Tests {
		m.findReads(id)
		m.Ranges = append(m.Ranges, RangeOf(program, &program.Tests[id]))
	}
	for _, a := range program.Actions {
		if a.Lasts != None {
			m.horizon[m.Began] = max(m.horizon[m.Began], core.Micros(m.Values[a.Lasts]))
		}
	}
	m.Unclocked = p.Dt == nil && slices.Contains(m.Timed, true)
	return m
}

// hasOnlyALeaf reports whether an agent remembers nothing but the node that it is on.
func hasOnlyALeaf(p *core.Program) bool {
	return len(p.Slots)+len(p.Readings) == 0 && len(p.States) == 1
}

// forgets reports whether a program has only tests, dice and actions.
func forgets(p *core.Program) bool {
	return hasOnlyALeaf(p) && !slices.ContainsFunc(p.Nodes, func(n core.Node) bool {
		return n.Kind == core.Loop || n.Kind == core.Series && n.Retry != core.RetryFallback
	})
}

func isDirect(p *core.Program) bool {
	commits := slices.ContainsFunc(p.Actions, func(a core.Action) bool { return a.Commit })
	return hasOnlyALeaf(p) && p.States[0].Done == nil && !p.RestartNextTick && !commits
}

// addOpenings adds the actions that a node can begin with, and reports whether it always begins with one.
func (m *Model) addOpenings(actions map[int32]bool, id int32) (always bool) {
	n := &m.Nodes[id]
	if n.Kind == core.Act {
		actions[n.Action] = true
		return true
	}
	always = len(n.Children) > 0 && n.Test == None
	for _, child := range n.Children {
		sure := m.addOpenings(actions, child)
		if sure && n.Kind == core.Series {
			return true
		}
		always = always && sure
	}
	return always
}

// findReads notes what a test reads of the agent's memory, and for how long that matters.
func (m *Model) findReads(id int) {
	t := &m.Tests[id]
	readsTime := func(slot int32, seconds float64) {
		m.Timed[id], m.reads[id] = true, append(m.reads[id], slot)
		if slot != None {
			m.horizon[slot] = max(m.horizon[slot], core.Micros(seconds+2*m.Play.Tolerance(seconds)))
		}
	}
	if t.Slot != None {
		_, most := core.Limits(m.Values, t.Least, t.Most)
		readsTime(t.Slot, float64(most)/1e6)
	}
	for _, part := range m.Parts(t.Left, t.Right) {
		e := &m.Exprs[part]
		isSame := func(other *core.Expr) bool {
			return other.Op == e.Op && other.Index == e.Index && other.Field == e.Field
		}
		if len(e.Of) == 0 && e.Op != core.NumberValue && !slices.ContainsFunc(m.sources[id], isSame) {
			m.sources[id] = append(m.sources[id], e)
		}
		switch {
		case e.Op == core.SlotValue:
			m.reads[id] = append(m.reads[id], e.Index)
		case e.Op == core.InputValue && e.Index == m.Previous:
			slot := slices.IndexFunc(m.Slots, func(s core.Slot) bool { return s.Kind == core.Previous })
			m.reads[id] = append(m.reads[id], int32(slot))
		case e.Op == core.ReadingValue && m.Readings[e.Index].Kind != core.LastAction:
			limit := math.Inf(1)
			if number := m.Threshold(t); number != None && e == Unnamed(m.Program, t.Left) {
				limit = m.Values[number]
			}
			readsTime(m.Readings[e.Index].Slot, limit)
		}
	}
}

// MissOdds returns the odds that a decision which the model cannot give has some one action.
func (m *Model) MissOdds() float64 { return m.Rates.Missed / float64(max(2, len(m.Play.Actions))) }

// lasts returns the number that says how long an action lasts, or None.
func (m *Model) lasts(action int32) int32 {
	if action == None {
		return None
	}
	return m.Actions[action].Lasts
}

// Knows reports whether the brain can tell how an action stands, whatever the log says.
func (m *Model) Knows(action int32) bool {
	return action != None && (m.Actions[action].Held || m.lasts(action) != None && m.Play.Dt != nil)
}
