// Package pair gives two brains the same names, inputs and actions, so that they
// can be ticked side by side over all inputs.
package pair

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/exact/outcome"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/walk"
	"github.com/playtree/playtree/runtime"
)

// A Pair is two brains with the same inputs and actions, in the same order. Each
// array is by side. Nothing changes a Pair once it is made.
type Pair struct {
	// Names are what messages call the brains.
	Names    [2]string
	Brains   [2]*runtime.Brain
	Programs [2]*outcome.Program
	// Learned says that a brain seems to come from the learner, not from a designer.
	Learned [2]bool
	Actions []string
	*axes.Axes
	// States are those whose policies are compared; the entries come first.
	States []States
	// Notes are remarks on names that have no partner.
	Notes []string

	// narrower has the other declaration of each input that the brains declare differently.
	narrower []narrowing
}

// States are a state of each brain. They have a name if it is the same in both.
type States struct {
	Name string
	Of   [2]int32
}

// New pairs two brains. rename maps names in either brain to the other's.
func New(brains [2]*runtime.Brain, names [2]string, rename map[string]string) (*Pair, error) {
	a, err := align(brains, names, rename)
	if err != nil {
		return nil, err
	}
	p := &Pair{Names: names, Actions: actionNames(&a.defs[0]), States: pairStates(&a.defs), Notes: a.notes}
	p.narrower = a.narrower
	for side, def := range a.defs {
		if p.Brains[side], err = runtime.New(def); err != nil {
			return nil, fmt.Errorf("%s, once renamed: %w", names[side], err)
		}
		p.Programs[side], p.Learned[side] = outcome.NewProgram(p.Brains[side]), looksLearned(brains[side])
	}
	p.Axes = axes.New(p.Programs[0].Lowered, p.Programs[1].Lowered)
	return p, nil
}

// Shared returns the declarations with which to read a log for both brains.
func Shared(brains [2]*runtime.Brain, names [2]string, rename map[string]string) (*runtime.Definition, error) {
	a, err := align(brains, names, rename)
	if err != nil {
		return nil, err
	}
	def := a.defs[0]
	def.Inputs = slices.Clone(def.Inputs)
	for i := range def.Inputs {
		if in := &def.Inputs[i]; in.Type == runtime.TypeInteger {
			in.Type = runtime.TypeNumber // one of the brains may say so
		}
	}
	if len(def.States) == 0 {
		def.States = a.defs[1].States
	}
	return &def, nil
}

func pairStates(defs *[2]runtime.Definition) []States {
	var states []States
	others := stateNames(&defs[1])
	for i, name := range stateNames(&defs[0]) {
		if j := slices.Index(others, name); j >= 0 {
			states = append(states, States{name, [2]int32{int32(i), int32(j)}})
		}
	}
	if len(states) == 0 || states[0].Of != [2]int32{} {
		states = slices.Insert(states, 0, States{})
	}
	return states
}

// StatesAt returns the place among p.States of two states, or -1.
func (p *Pair) StatesAt(a, b int32) int {
	return slices.IndexFunc(p.States, func(s States) bool { return s.Of == [2]int32{a, b} })
}

// learnedNote is how the comment on a learned leaf begins.
var learnedNote = regexp.MustCompile(`^\s*[\d,.]+ rows?\b`)

// looksLearned reports whether a brain has no source text, or a learner's comments.
func looksLearned(b *runtime.Brain) bool {
	def, written, noted := b.Definition(), false, false
	walk.Brain(&def, walk.Visitor{Node: func(n *runtime.Node) {
		written, noted = written || n.Line > 0, noted || learnedNote.MatchString(n.Note)
	}})
	return noted || !written
}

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
