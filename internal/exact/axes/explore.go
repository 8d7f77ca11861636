package axes

import (
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/exact/outcome"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/runtime"
)

// An Exploration is a machine for each brain, whose tests one explorer answers.
type Exploration struct {
	*region.Explorer
	Budget   *region.Budget
	Machines []*outcome.Machine

	axes *Axes
	open Reach
	// conditions holds the explorer's number for each test of each machine, plus 2:
	// so 0 is a test that has yet to be looked at, and 1 is one that lies on no axis.
	conditions [][]int32
}

// Explore returns an exploration of some of the brains, at most two.
func (a *Axes) Explore(budget *region.Budget, open Reach, programs ...*outcome.Program) *Exploration {
	e := &Exploration{Explorer: a.Space.NewExplorer(budget), Budget: budget, axes: a, open: open}
	for side, p := range programs {
		m := outcome.NewMachine(p)
		m.Forget, m.Ask = open != NoPast, func(test int32) (answer, known bool) {
			if id := e.condition(side, test); id != core.None {
				return e.Holds(id), true
			}
			return false, false
		}
		e.Machines, e.conditions = append(e.Machines, m), append(e.conditions, make([]int32, len(p.Tests)))
	}
	return e
}

func (e *Exploration) condition(side int, test int32) int32 {
	known := &e.conditions[side][test]
	if *known == 0 {
		*known = 1
		if t, ok := e.axes.Restate(e.Machines[side].Lowered.Program, test, e.open); ok {
			*known = e.Add(t) + 2
		}
	}
	return *known - 2
}

// GaveUp reports whether some ways of a tick were not followed.
func (e *Exploration) GaveUp() bool {
	for _, m := range e.Machines {
		if m.Overflow {
			return true
		}
	}
	return e.Budget.Spent()
}

// Firsts runs a fresh agent's first tick on each machine, from its state, once for
// each region on which the tests turn out alike. A state of None leaves a machine
// out. ran may ask further tests, and found then gets the region.
//
// A run does not start from the top, but from the first test that its region leaves
// open; else a chain of n tests would take n² steps. For that the machines pass
// their leading tests in step.
func (e *Exploration) Firsts(states [2]int32, ran func(*[2][]outcome.Outcome), found func(region.Region)) {
	var outcomes [2][]outcome.Outcome
	for side, m := range e.Machines {
		if e.Cursors[side] = states[side]; states[side] != core.None {
			e.Cursors[side] = m.Policy().Roots[states[side]]
		}
	}
	e.Explore(func() {
		for e.passLeadingTest() {
		}
		for side, m := range e.Machines {
			if at := e.Cursors[side]; at != core.None {
				outcomes[side] = m.FirstFrom(outcomes[side][:0], at)
				e.Budget.Spend(len(outcomes[side]))
			}
		}
		ran(&outcomes)
	}, found)
}

// passLeadingTest moves each cursor past the tests that the region settles. Then it
// asks one that is open, and reports whether there was any.
func (e *Exploration) passLeadingTest() bool {
	open := int32(core.None)
	for side, m := range e.Machines {
		for at := &e.Cursors[side]; *at != core.None && m.Policy().Choices[*at].Kind == core.If; {
			c := &m.Policy().Choices[*at]
			id := e.condition(side, c.Test)
			if id == core.None {
				break
			}
			if !e.Settled(id) {
				if open == core.None {
					open = id
				}
				break
			}
			if *at = c.Next[1]; e.Holds(id) {
				*at = c.Next[0]
			}
		}
	}
	if open != core.None {
		e.Holds(open)
	}
	return open != core.None && !e.Budget.Spent()
}

// A Cell is a region on which a fresh agent's first tick goes one way, its dice apart.
type Cell struct {
	Region region.Region
	Odds   odds.Spread
	// Lines are those of its leaves.
	Lines []int
	// Fails says that the state's own tree may fail with no action.
	Fails bool
}

// Policy cuts the space into cells, in the order of the brain's branches, with all
// of the past left open. With [region.ErrBudget] come the cells found until then.
func (a *Axes) Policy(b *runtime.Brain, state int, budget *region.Budget) ([]Cell, error) {
	cells := a.Explore(budget, AllPast, outcome.NewProgram(b)).Cells(0, int32(state))
	if budget.Spent() {
		return cells, region.ErrBudget
	}
	return cells, nil
}

// Cells is [Axes.Policy] for one of the machines.
func (e *Exploration) Cells(side int, state int32) (cells []Cell) {
	var outcomes []outcome.Outcome
	states := [2]int32{core.None, core.None}
	states[side] = state
	e.Firsts(states, func(both *[2][]outcome.Outcome) { outcomes = both[side] }, func(r region.Region) {
		fails := slices.ContainsFunc(outcomes, func(o outcome.Outcome) bool { return o.Failed && o.State == state })
		cells = append(cells, Cell{r, outcome.OddsOf(nil, outcomes), e.Machines[side].Lines(outcomes), fails})
	})
	return cells
}
