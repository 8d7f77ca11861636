package pair

import (
	"slices"
	"strings"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/exact/outcome"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// Machines returns a machine for each brain.
func (p *Pair) Machines() [2]*outcome.Machine {
	return [2]*outcome.Machine{outcome.NewMachine(p.Programs[0]), outcome.NewMachine(p.Programs[1])}
}

// Explore returns an exploration of both brains that may do so much work.
func (p *Pair) Explore(work int, open axes.Reach) *axes.Exploration {
	e := p.Axes.Explore(region.NewBudget(work), open, p.Programs[:]...)
	e.Lazy = true
	return e
}

// Unproven says why a comparison is not complete, and which lines are left open.
type Unproven struct {
	Reason string
	// Budget says that more work might settle it.
	Budget bool
	Lines  [2][]int
}

// With adds some lines of each brain to those that are open.
func (u *Unproven) With(lines [2][]int) *Unproven {
	for side, more := range lines {
		u.Lines[side] = lists.SortedSet(append(u.Lines[side], more...))
	}
	return u
}

// Unproven returns a reason with the lines of the nodes that are open.
func (p *Pair) Unproven(reason string, budget bool, open func(p *outcome.Program, id int32) bool) *Unproven {
	u := &Unproven{Reason: reason, Budget: budget}
	for side, program := range p.Programs {
		for id := range program.Nodes {
			if open(program, int32(id)) {
				u.Lines[side] = append(u.Lines[side], program.Nodes[id].Origin.Line)
			}
		}
		u.Lines[side] = lists.SortedSet(u.Lines[side])
	}
	return u
}

// Spell returns a region as a test in the .tree language, or "" for the whole space.
func (p *Pair) Spell(r region.Region) string {
	if t := p.Space.RegionTest(r); t != nil {
		return p.SpellTest(*t)
	}
	return ""
}

// SpellTest returns a test of the space in the .tree language.
func (p *Pair) SpellTest(t runtime.Test) string { return design.PrintTest(p.Written(t), p.Inputs) }

// Lines returns those on which each brain's outcomes end.
func (p *Pair) Lines(outcomes [2][]outcome.Outcome) [2][]int {
	return [2][]int{p.Programs[0].Lines(outcomes[0]), p.Programs[1].Lines(outcomes[1])}
}

// Labels numbers what a game can see of a tick. That is mostly the action, under its
// own number. Instant steps make another label, and so does an action that the
// brains end differently, where one does not do as the result says. It serves one goroutine.
type Labels struct {
	// Names starts with the actions.
	Names []string

	programs [2]*outcome.Program
	numbers  map[string]int32
}

// NewLabels returns the labels of a pair.
func NewLabels(p *Pair) *Labels {
	return &Labels{Names: slices.Clip(p.Actions), programs: p.Programs, numbers: map[string]int32{}}
}

// Of returns the label of one brain's outcome, after an action with a result.
func (l *Labels) Of(side int, o *outcome.Outcome, previous int32, result runtime.Result) int32 {
	p, remark := l.programs[side], ""
	if o.Overruled && o.Action == previous && !endAlike(l.programs, previous) {
		if remark = " (goes on)"; result == runtime.Running {
			remark = " (starts again)"
		}
	}
	if o.Steps == "" && remark == "" {
		return o.Action
	}
	var name strings.Builder
	for _, step := range []byte(o.Steps) {
		name.WriteString("do " + p.Steps[step] + ", ")
	}
	name.WriteString(odds.Name(l.Names, o.Action) + remark)
	if _, ok := l.numbers[name.String()]; !ok {
		l.numbers[name.String()], l.Names = int32(len(l.Names)), append(l.Names, name.String())
	}
	return l.numbers[name.String()]
}

// Odds returns the odds of each label for both brains, in dst's memory.
func (l *Labels) Odds(
	dst [2]odds.Spread, outcomes [2][]outcome.Outcome, previous [2]int32, result runtime.Result,
) [2]odds.Spread {
	for side := range dst {
		dst[side] = dst[side][:0]
		for i := range outcomes[side] {
			dst[side] = dst[side].Plus(l.Of(side, &outcomes[side][i], previous[side], result), outcomes[side][i].Odds)
		}
	}
	return dst
}

// endAlike reports whether an action is held in both brains or in neither, and lasts as long.
func endAlike(both [2]*outcome.Program, action int32) bool {
	a, b := both[0], both[1]
	return a.Actions[action].Held == b.Actions[action].Held && a.Lasts(action) == b.Lasts(action)
}

// SameActions reports whether both brains commit to the same actions, and end them alike.
func (p *Pair) SameActions() bool {
	for i, a := range p.Programs[0].Actions {
		if a.Commit != p.Programs[1].Actions[i].Commit || !endAlike(p.Programs, int32(i)) {
			return false
		}
	}
	return true
}

// Plain reports whether the brains can differ only in their policies, and in when their dice are rolled.
func (p *Pair) Plain() bool { return p.Programs[0].Plain && p.Programs[1].Plain && p.SameActions() }
