package diff

import (
	"slices"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/exact/outcome"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// A Transition is a region where states of the same name lead to different states.
type Transition struct {
	State  string
	Region region.Region
	// Example is some inputs in it.
	Example runtime.Inputs
	// Done says that this is so when the state's tree ends. Otherwise it is so from After
	// microseconds in the state.
	Done  bool
	After int64
	// To is where each brain goes, or State itself; Lines are those of the transitions taken, or 0.
	To    [2]string
	Lines [2]int
	exits [2]*core.Exit
}

// Transitions lists where two brains' transitions differ. If the work runs out the
// list is short; the walk over later steps is the proof.
func Transitions(brains *pair.Pair, work int) (shown []Transition) {
	var found []Transition
	e := brains.Explore(work, axes.AllPast)
	e.Lazy = false
	for _, states := range brains.States {
		if states.Name == "" {
			continue
		}
		var exits [2]*core.Exit
		// note adds a region to what is known of those exits, unless they have differed sooner.
		note := func(r region.Region, elapsed int64, done bool) {
			t := Transition{State: states.Name, Region: slices.Clip(r), After: elapsed, Done: done, exits: exits}
			for side, exit := range exits {
				if t.To[side] = states.Name; exit != nil {
					t.To[side], t.Lines[side] = brains.Programs[side].States[exit.To].Name, exit.Origin.Line
				}
			}
			if t.To[0] == t.To[1] {
				return
			}
			if at := slices.IndexFunc(found, func(t Transition) bool { return t.exits == exits }); at < 0 {
				found = append(found, t)
			} else if found[at].After == elapsed {
				found[at].Region = append(found[at].Region, r...)
			}
		}
		for _, elapsed := range exitTimes(brains, states) {
			e.Explore(func() {
				for side, m := range e.Machines {
					exits[side] = firstExit(m, states.Of[side], elapsed)
				}
			}, func(r region.Region) { note(r, elapsed, false) })
		}
		for side, p := range brains.Programs {
			exits[side] = p.States[states.Of[side]].Done
		}
		note(region.Everywhere(), 0, true)
	}
	for _, t := range found {
		if example, ok := brains.ExampleIn(t.Region); ok {
			t.Example = example
			shown = append(shown, t)
		}
	}
	return shown
}

// exitTimes returns 0 and each time at which an "after" of either state comes to hold.
func exitTimes(brains *pair.Pair, states pair.States) []int64 {
	times := []int64{0}
	for side, program := range brains.Programs {
		for _, e := range program.States[states.Of[side]].Exits {
			after, _ := program.After(&e)
			times = append(times, after)
		}
	}
	return lists.SortedSet(times)
}

// firstExit returns the "if" or "after" transition that an agent takes after
// that many microseconds in a state, or nil. Its variables are as they begin.
func firstExit(m *outcome.Machine, state int32, elapsed int64) *core.Exit {
	for i, e := range m.States[state].Exits {
		if after, timed := m.After(&e); timed && elapsed >= after || !timed && m.Scope.Holds(e.Test) {
			return &m.States[state].Exits[i]
		}
	}
	return nil
}
