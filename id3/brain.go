package id3

import (
	"context"
	"fmt"
	"slices"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3/internal/compose"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/render"
	"github.com/playtree/playtree/id3/internal/sizing"
	"github.com/playtree/playtree/id3/internal/states"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// treeName names the one tree of a brain without states.
const treeName = "learned"

// A writer writes the brain of a learned tree, and those of the trees that were learned
// without some of its rows. They share the transitions, and the steps of combos.
type writer struct {
	*learned
	states  []states.State
	steps   compose.Steps
	commits []int
	rounder compose.Rounder

	// def is the finished brain, tested has the key of each feature that it tests, and
	// speller knows what it calls them.
	def     runtime.Definition
	tested  map[string]bool
	speller *feature.Speller
}

func newWriter(ctx context.Context, l *learned) *writer {
	w := &writer{learned: l, rounder: compose.Rounder{Features: l.features, Columns: l.Table.Inputs}}
	p := l.found.Play
	if p != nil {
		w.rounder.Frame = p.Frame
	}
	if l.Tree.Fixed {
		w.states = w.learnStates(ctx)
	}
	if p == nil {
		w.def, w.tested, w.speller = w.definition(w.render(l.Tree, nil))
		return w
	}
	bodies := w.render(l.Tree, w.log().RareStarts(l.Set, l.Tree))
	draft := compose.New(w.log(), bodies)
	w.steps = draft.LearnSteps(ctx, w.style(), w.withoutActions())
	for action, n := range p.Lengths {
		if n.Commit {
			w.commits = append(w.commits, action)
		}
	}
	if t := l.found.Table; t.Started != nil && t.Results != nil {
		w.commits = draft.Commits()
	}
	draft.FitDice()
	draft.Finish(w.steps, w.commits)
	w.def, w.tested, w.speller = w.definition(bodies)
	return w
}

func (w *writer) log() compose.Log {
	return compose.Log{Play: w.found.Play, Rounder: w.rounder, Skip: w.skip}
}

// fold returns the brain of one fold's tree. Its dice are rough, but for which face is the likeliest.
func (w *writer) fold(k int) (*runtime.Brain, error) {
	bodies := w.render(w.Worded(k), nil)
	compose.New(w.log(), bodies).Finish(w.steps, w.commits)
	def, _, _ := w.definition(bodies)
	return build(def)
}

func (w *writer) learnStates(ctx context.Context) []states.State {
	w.Progress("learning transitions")
	t := *w.Table
	t.Started = w.found.Table.Started
	return states.Learn(ctx, states.Problem{
		Table: &t, Inputs: w.style().Inputs, Columns: w.withoutActions().Columns, Like: w.like(), Word: w.rounder.Word,
	})
}

// withoutActions returns the problem without what is remembered of actions. A combo, and a
// state with its timers and "when done", know all of that already.
func (w *writer) withoutActions() sizing.Problem {
	p := w.problem()
	p.Columns = slices.DeleteFunc(p.Columns, func(j int) bool { return w.features[j].OfActions })
	return p
}

func (w *writer) style() render.Style {
	style := render.Style{
		Inputs:      w.Table.Declarations(),
		Actions:     w.Names,
		RowWeight:   w.RowWeight,
		Observation: w.Unit * w.Repeats,
		MinOdds:     w.MinOdds,
		Compound:    w.sizing().Compound(),
	}
	for j, in := range w.Table.Inputs {
		style.Inputs[j].Values = slices.Concat(in.Values, in.Unlisted)
	}
	if w.NoRandom {
		style.MinOdds = 2
	}
	return style
}

// render returns the body of a tree, or one for each code of the state column.
func (w *writer) render(root *tree.Node, also map[*tree.Node][]int) (bodies []*runtime.Node) {
	style := w.style()
	if style.MinOdds == 0 {
		style.Also = also
	}
	w.rounder.Word(root)
	renderer := render.New(style, root)
	parts := []*tree.Node{root}
	if root.Fixed {
		parts = root.Kids
	}
	for _, part := range parts {
		body := runtime.Node{Kind: runtime.KindPass}
		body.Note = "no action started in this state"
		if part.Counts.Total() > 0 {
			body = renderer.Node(part)
		}
		bodies = append(bodies, &body)
	}
	return bodies
}

// definition returns the brain of some bodies, the keys of the features that it tests, and what
// put those tests in a brain's words.
func (w *writer) definition(bodies []*runtime.Node) (runtime.Definition, map[string]bool, *feature.Speller) {
	var def runtime.Definition
	if w.states == nil {
		def.Trees = []runtime.Tree{{Name: treeName, Body: *bodies[0]}}
	}
	for _, s := range w.states {
		own := runtime.Tree{Name: s.Name, Body: *bodies[s.Code]}
		def.States = append(def.States, runtime.State{Tree: own, Transitions: slices.Clone(s.Transitions)})
	}
	tested := map[string]bool{}
	def.Walk(runtime.Visitor{Name: func(key *string) { tested[*key] = true }})
	like := w.like()
	features := slices.DeleteFunc(slices.Clone(w.features), func(f *feature.Feature) bool { return !tested[f.Key] })
	speller := feature.NewSpeller(features, w.takenNames(like))
	spell := func(t **runtime.Test) {
		if *t != nil {
			*t = new(compose.SpellOutTimes(speller.Test(**t)))
		}
	}
	def.Walk(runtime.Visitor{Node: func(n *runtime.Node) {
		spell(&n.Test)
		for i := range n.Branches {
			spell(&n.Branches[i].Test)
		}
		if n.Kind == runtime.KindAction && n.Name == cell.NoAction {
			n.Kind, n.Name = runtime.KindPass, ""
		}
	}})
	for _, s := range def.States {
		for i := range s.Transitions {
			spell(&s.Transitions[i].If)
		}
	}
	def.Lets = slices.Concat(like.Lets, speller.Lets)
	w.declare(&def, like)
	return def, tested, speller
}

// takenNames returns the names that a new let may not have.
func (w *writer) takenNames(like runtime.Definition) []string {
	taken := slices.Concat(w.Table.Action.Values, w.Table.Action.Unlisted)
	for _, in := range slices.Concat(like.Inputs, w.found.Table.Declarations()) {
		taken = append(taken, in.Name)
	}
	for _, let := range like.Lets {
		taken = append(taken, let.Name)
	}
	for _, c := range like.Consts {
		taken = append(taken, c.Name)
	}
	return taken
}

func build(def runtime.Definition) (*runtime.Brain, error) {
	brain, err := runtime.New(def)
	if err != nil {
		return nil, fmt.Errorf("the learned brain cannot be built: %w", err)
	}
	return brain, nil
}

// numbered builds a brain that has the line numbers of its text.
func numbered(def runtime.Definition) (*runtime.Brain, error) {
	brain, err := build(def)
	if err != nil {
		return nil, err
	}
	// Reading the text back gives each node its line.
	return design.Parse(treeName, design.Print(brain))
}
