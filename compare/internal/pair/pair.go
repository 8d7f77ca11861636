// Package pair gives two brains the same names, inputs and actions, so that they
// can be ticked side by side over all inputs.
package pair

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/exact/outcome"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/replay"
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
	// Used lists the inputs that each brain tests, and its actions and steps.
	Used [2][]string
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

// New pairs two brains. renamed maps names in either brain to the other's.
func New(brains [2]*runtime.Brain, names [2]string, renamed map[string]string) (*Pair, error) {
	p := &Pair{Names: names}
	var defs [2]*runtime.Definition
	for side, b := range brains {
		numbered, err := replay.WithLines(b)
		if err != nil {
			return nil, err
		}
		defs[side], p.Learned[side] = new(numbered.Definition()), looksLearned(b)
	}
	err := p.align(defs, renamed)
	if err != nil {
		return nil, err
	}
	for side, def := range defs {
		if p.Brains[side], err = runtime.New(*def); err != nil {
			return nil, fmt.Errorf("%s, once renamed: %w", names[side], err)
		}
		p.Programs[side] = outcome.NewProgram(p.Brains[side])
	}
	p.Axes = axes.New(p.Programs[0].Lowered, p.Programs[1].Lowered)
	return p, nil
}

// align gives two definitions the same names and declarations.
func (p *Pair) align(defs [2]*runtime.Definition, renamed map[string]string) error {
	a, b := defs[0], defs[1]
	inputs := slices.Concat(inputNames(a), inputNames(b))
	inputs = append(inputs, lists.Map(inputs, func(name string) string { return renamed[name] })...)
	setApart(a, inputs)
	setApart(b, inputs)
	if err := p.applyMap(defs, renamed); err != nil {
		return err
	}
	respell(b, a)
	respell(b, a) // for the values of the inputs that now have partners
	var all, used [2]map[kind][]string
	for side, def := range defs {
		all[side], used[side] = namesOf(def)
		p.Used[side] = slices.Concat(used[side][anInput], used[side][anAction], used[side][aStep])
	}
	p.noteUnpaired(anInput, all, used)
	p.noteUnpaired(anAction, all, used)
	if len(a.States) > 0 && len(b.States) > 0 {
		p.noteUnpaired(aState, all, used)
	}
	p.States = pairStates(all[0][aState], all[1][aState])
	p.Actions = lists.Distinct(slices.Concat(all[0][anAction], all[1][anAction]))
	a.Actions, b.Actions = p.allActions(a.Actions), p.allActions(b.Actions)
	return p.shareInputs(a, b, [2][]string{used[0][anInput], used[1][anInput]})
}

// allActions returns the actions of both brains, with the properties that one gives them.
func (p *Pair) allActions(own []runtime.Action) []runtime.Action {
	byName := map[string]runtime.Action{}
	for _, a := range slices.Backward(own) {
		byName[a.Name] = a
	}
	return lists.Map(p.Actions, func(name string) runtime.Action {
		action := byName[name]
		action.Name = name
		return action
	})
}

func pairStates(names, others []string) (states []States) {
	for i, name := range names {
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
	def.Walk(runtime.Visitor{Node: func(n *runtime.Node) {
		written, noted = written || n.Line > 0, noted || learnedNote.MatchString(n.Note)
	}})
	return noted || !written
}
