package diff

import (
	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/unfold"
)

// A Transition is a region where states of the same name lead to different states.
type Transition struct {
	State  string
	Region region.Region
	// Done says that this is so when the state's tree ends. Otherwise it is so from After
	// microseconds in the state.
	Done  bool
	After int64
	// To is where each brain goes, or State itself; Lines are those of the transitions taken, or 0.
	To    [2]string
	Lines [2]int
}

// Transitions lists where two brains' transitions differ. If the work runs out the
// list is short; the walk over later steps is the proof.
func Transitions(brains *pair.Pair, work int) []Transition {
	var found []Transition
	e := brains.Explore(work)
	e.Explorer.Lazy = false
	for _, states := range brains.States {
		if states.Name == "" {
			continue
		}
		reported := map[[2]int32]bool{}
		for _, elapsed := range exitTimes(brains, states) {
			order, regions := exitRegions(e, states, elapsed)
			for _, exits := range order {
				if t := transition(brains, states, exits); !reported[exits] && t.To[0] != t.To[1] {
					t.Region, t.After = regions[exits], elapsed
					found, reported[exits] = append(found, t), true
				}
			}
		}
		done := [2]int32{brains.Programs[0].States[states.Of[0]].Done, brains.Programs[1].States[states.Of[1]].Done}
		if t := transition(brains, states, done); t.To[0] != t.To[1] {
			t.Region, t.Done = region.Everywhere(), true
			found = append(found, t)
		}
	}
	return found
}

// exitTimes returns 0 and each time at which an "after" of either state comes to hold.
func exitTimes(brains *pair.Pair, states pair.States) []int64 {
	times := []int64{0}
	for side, program := range brains.Programs {
		for _, t := range program.Fresh(states.Of[side]).Timers {
			limit, _ := program.Limits(t.Node)
			times = append(times, limit)
		}
	}
	return lists.SortedSet(times)
}

// exitRegions returns each two exits that are taken together, and where.
func exitRegions(e *pair.Exploration, states pair.States, elapsed int64) ([][2]int32, map[[2]int32]region.Region) {
	var (
		exits   [2]int32
		order   [][2]int32
		regions = map[[2]int32]region.Region{}
	)
	// The budget tells of an error.
	_ = e.Explorer.Explore(func() {
		for side, m := range e.Machines {
			exits[side] = firstExit(m, states.Of[side], elapsed)
		}
	}, func(r region.Region) { order, regions[exits] = append(order, exits), append(regions[exits], r...) })
	return lists.Distinct(order), regions
}

func transition(brains *pair.Pair, states pair.States, exits [2]int32) Transition {
	t := Transition{State: states.Name, To: [2]string{states.Name, states.Name}}
	for side, program := range brains.Programs {
		if exits[side] != unfold.None {
			n := &program.Nodes[exits[side]]
			t.To[side], t.Lines[side] = program.States[n.Arg].Name, int(n.Line)
		}
	}
	return t
}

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
