package pair

import (
	"math"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/odds"
	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/unfold"
)

// An Exploration is a machine for each brain, whose tests one explorer answers.
type Exploration struct {
	Explorer *region.Explorer
	Budget   *region.Budget
	Machines [2]*unfold.Machine
}

// Explore returns an exploration that may do so much work.
func (p *Pair) Explore(work int) *Exploration {
	budget := region.NewBudget(work)
	e := p.Space.NewExplorer(budget)
	e.Lazy = true
	return &Exploration{e, budget, [2]*unfold.Machine{e.Machine(p.Programs[0]), e.Machine(p.Programs[1])}}
}

// GaveUp reports whether some ways of a tick were not followed.
func (e *Exploration) GaveUp() bool {
	return e.Budget.Spent() || e.Machines[0].Overflow || e.Machines[1].Overflow
}

// Unproven says why a comparison is not complete, and which lines are left open.
type Unproven struct {
	Reason string
	Lines  [2][]int
}

// Unproven returns a reason with the lines of the nodes that are open.
func (p *Pair) Unproven(reason string, open func(program *unfold.Program, side int, node int32) bool) *Unproven {
	u := &Unproven{Reason: reason}
	for side, program := range p.Programs {
		for id := range program.Nodes {
			if open(program, side, int32(id)) {
				u.Lines[side] = append(u.Lines[side], int(program.Nodes[id].Line))
			}
		}
		u.Lines[side] = lists.SortedSet(u.Lines[side])
	}
	return u
}

// Spell returns a region as a test in the .tree language, or "" for the whole space.
func Spell(space *region.Space, r region.Region) string {
	if t := space.RegionTest(r); t != nil {
		return design.PrintTest(*t, space.Inputs)
	}
	return ""
}

// OddsOf returns the odds of each action among some outcomes, in dst's memory.
func OddsOf(dst odds.Spread, outcomes []unfold.Outcome) odds.Spread {
	dst = dst[:0]
	for i := range outcomes {
		dst = dst.Plus(outcomes[i].Action, outcomes[i].Odds)
	}
	return dst
}

// Signature identifies where a tick's outcomes end, and with what odds.
func Signature(outcomes []unfold.Outcome) uint64 {
	var h uint64
	for i := range outcomes {
		h = odds.Mix(odds.Mix(h, uint64(outcomes[i].State)<<32|uint64(uint32(outcomes[i].Leaf))), math.Float64bits(outcomes[i].Odds))
	}
	return h
}

// LeafLines adds the lines on which outcomes end.
func LeafLines(lines []int, p *unfold.Program, outcomes []unfold.Outcome) []int {
	for i := range outcomes {
		lines = append(lines, int(p.Nodes[p.Place(&outcomes[i].Memory)].Line))
	}
	return lines
}
