package compare

import (
	"slices"

	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/unfold"
)

// firstExit returns the "if" or "after" transition that an agent takes after
// that many microseconds in a state, or None.
func firstExit(m *unfold.Machine, state int32, elapsed int64) int32 {
	for _, exit := range m.States[state].Exits {
		test := m.Nodes[exit].Test
		if !m.Tests[test].Timer() {
			if m.Ask(test) {
				return exit
			}
		} else if limit, _ := m.Limits(exit); elapsed >= limit {
			return exit
		}
	}
	return unfold.None
}

func (c *comparer) compareTransitions() {
	e := c.explore(c.work)
	e.Lazy = false
	for _, p := range c.partners {
		if p.name == "" {
			continue
		}
		reported := map[[2]int32]bool{}
		for _, elapsed := range c.exitTimes(p) {
			c.compareExits(e, p, elapsed, reported)
		}
		done := [2]int32{c.programs[0].States[p.states[0]].Done, c.programs[1].States[p.states[1]].Done}
		if t := c.transition(p, done, region.Everywhere()); !c.leadAlike(p, done) {
			t.When = "done"
			c.result.Transitions = append(c.result.Transitions, t)
		}
	}
}

// exitTimes returns 0 and each time at which an "after" of either state comes to hold.
func (c *comparer) exitTimes(p partners) []int64 {
	times := []int64{0}
	for side, program := range c.programs {
		for _, t := range program.Fresh(p.states[side]).Timers {
			limit, _ := program.Limits(t.Node)
			times = append(times, limit)
		}
	}
	slices.Sort(times)
	return slices.Compact(times)
}

func (c *comparer) compareExits(e *exploration, p partners, elapsed int64, reported map[[2]int32]bool) {
	var (
		exits   [2]int32
		order   [][2]int32
		regions = map[[2]int32]region.Region{}
	)
	// Without the budget the list is short; the walk over later steps is the proof.
	_ = e.Explore(func() {
		for side, m := range e.machines {
			exits[side] = firstExit(m, p.states[side], elapsed)
		}
	}, func(r region.Region) {
		if !reported[exits] && !c.leadAlike(p, exits) {
			order, regions[exits] = append(order, exits), append(regions[exits], r...)
		}
	})
	for _, exits := range distinct(order) {
		reported[exits] = true
		t := c.transition(p, exits, regions[exits])
		t.After = float64(elapsed) / 1e6
		c.result.Transitions = append(c.result.Transitions, t)
	}
}

// target returns the state that an exit leads to, and its line.
func (c *comparer) target(p partners, side int, exit int32) (string, int) {
	if exit == unfold.None {
		return p.name, 0
	}
	n := &c.programs[side].Nodes[exit]
	return c.programs[side].States[n.Arg].Name, int(n.Line)
}

func (c *comparer) leadAlike(p partners, exits [2]int32) bool {
	a, _ := c.target(p, 0, exits[0])
	b, _ := c.target(p, 1, exits[1])
	return a == b
}

func (c *comparer) transition(p partners, exits [2]int32, r region.Region) Transition {
	t := Transition{State: p.name, When: spell(c.space, r), Example: exampleIn(c.space, r)}
	t.A, t.LineA = c.target(p, 0, exits[0])
	t.B, t.LineB = c.target(p, 1, exits[1])
	return t
}
