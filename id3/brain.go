package id3

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3/internal/fit"
	"github.com/playtree/playtree/id3/internal/render"
	"github.com/playtree/playtree/id3/internal/states"
	"github.com/playtree/playtree/runtime"
)

// treeName names the one tree of a brain without states.
const treeName = "learned"

// brain turns an outcome into a brain, and completes r from it.
func (l *learned) brain(ctx context.Context, r *Result) (*runtime.Brain, error) {
	fit.GuardFloats(l.Tree, l.Table.Inputs)
	renderer := render.New(l.style(l.Repeats), l.Tree)
	var def runtime.Definition
	if l.Tree.Fixed {
		def.States = l.states(ctx, renderer, r)
	} else {
		def.Trees = []runtime.Tree{{Name: treeName, Body: renderer.Node(l.Tree)}}
	}
	u := usage{inputs: map[string]bool{}}
	for _, t := range def.Trees {
		u.node(t.Body, 0)
	}
	for _, s := range def.States {
		u.state(s)
	}
	r.Leaves, r.Depth = u.leaves, u.depth
	var beside sync.WaitGroup
	defer beside.Wait()
	beside.Go(func() { r.Curve = l.curve(r) })
	r.Importance = slices.DeleteFunc(r.Importance, func(i Importance) bool { return !u.inputs[i.Input] })
	l.declare(&def, u, r)
	if repeat := r.Baselines.Repeat; u.dice && l.Table.Started == nil && repeat != nil && *repeat > (1+r.Baselines.Commonest)/2 {
		r.note("actions come in runs and the log has no started column, so the odds are shares of time, not of choices")
	}
	return numbered(def)
}

// states returns a state for each side of the tree, with its transitions.
func (l *learned) states(ctx context.Context, renderer *render.Renderer, r *Result) (all []runtime.State) {
	l.Progress("learning transitions")
	timers := false
	for _, s := range states.Learn(ctx, states.Problem{Table: l.Table, Inputs: l.style(1).Inputs, Columns: l.usable, Like: l.like()}) {
		body := runtime.Node{Kind: runtime.KindPass}
		body.Note = "no action started in this state"
		if kid := l.Tree.Kids[s.Code]; kid.Counts.Total() > 0 {
			body = renderer.Node(kid)
		}
		if s.Missed*10 > s.Exits {
			r.warn("state %q was left %d times, and no input, timer or ended action explains %d of them; log what makes it change", s.Name, s.Exits, s.Missed)
		}
		timers = timers || slices.ContainsFunc(s.Transitions, func(t runtime.Transition) bool { return t.After != nil })
		all = append(all, runtime.State{Tree: runtime.Tree{Name: s.Name, Body: body}, Transitions: s.Transitions})
	}
	if timers && l.Table.Dt == nil {
		r.note("the log has no dt or time column, so timers count each row as one second")
	}
	return all
}

// numbered builds a brain that has the line numbers of its text.
func numbered(def runtime.Definition) (*runtime.Brain, error) {
	brain, err := runtime.New(def)
	if err != nil {
		return nil, fmt.Errorf("the learned brain cannot be built: %w", err)
	}
	// Reading the text back gives each node its line.
	return design.Parse(treeName, design.Print(brain))
}

func (l *learned) style(repeats float64) render.Style {
	style := render.Style{
		Inputs:      l.Table.Declarations(),
		Actions:     l.Names,
		RowWeight:   l.RowWeight,
		Observation: l.Unit * repeats,
		MinOdds:     l.MinOdds,
		Compound:    !l.Greedy && !l.Multiway && l.MaxDepth == 0,
	}
	for j, in := range l.Table.Inputs {
		style.Inputs[j].Values = slices.Concat(in.Values, in.Unlisted)
	}
	if l.NoRandom {
		style.MinOdds = 2
	}
	return style
}

// declare declares the inputs that are tested, and all that Like declares.
func (l *learned) declare(def *runtime.Definition, u usage, r *Result) {
	like := l.like()
	def.Inputs = like.Inputs
	for j, in := range l.style(1).Inputs {
		at := slices.IndexFunc(def.Inputs, func(d runtime.Input) bool { return d.Name == in.Name })
		switch {
		case !slices.Contains(l.usable, j):
			r.Ignored = append(r.Ignored, in.Name)
		case !u.inputs[in.Name]:
		case at < 0:
			in.Range = nil
			def.Inputs = append(def.Inputs, in)
		default: // the log may have values that Like lacks; reading has warned of those
			def.Inputs[at].Optional, def.Inputs[at].Values = in.Optional || def.Inputs[at].Optional, in.Values
		}
	}
	for i := range def.Inputs {
		def.Inputs[i].Source = runtime.Source{}
	}
	for _, action := range like.Actions {
		action.Source = runtime.Source{}
		def.Actions = append(def.Actions, action)
	}
	if len(r.Ignored) > 0 {
		r.note("left out, as the brain of --like does not declare them: %s (--use brings a column back)", strings.Join(r.Ignored, ", "))
	}
}

// usage is what a brain's text holds.
type usage struct {
	inputs        map[string]bool
	leaves, depth int
	dice          bool
}

func (u *usage) state(s runtime.State) {
	u.node(s.Body, 0)
	for _, t := range s.Transitions {
		if t.If != nil {
			u.test(*t.If)
		}
	}
}

// node counts a node below so many tests. A chain that asks only which value one
// input has is one test, as it is in a tree with a branch for each value.
func (u *usage) node(n runtime.Node, depth int) {
	if n.Kind != runtime.KindIf {
		u.leaves, u.depth, u.dice = u.leaves+1, max(u.depth, depth), u.dice || n.Kind == runtime.KindRandom
		return
	}
	for i, b := range n.Branches {
		if b.Test != nil {
			if u.test(*b.Test); i == 0 || !oneSwitch(*n.Branches[i-1].Test, *b.Test) {
				depth++
			}
		}
		u.node(b.Body, depth)
	}
}

func oneSwitch(a, b runtime.Test) bool {
	byValue := []runtime.Op{runtime.OpIn, runtime.OpTrue, runtime.OpEqual, runtime.OpMissing}
	return a.Input == b.Input && slices.Contains(byValue, a.Op) && slices.Contains(byValue, b.Op)
}

func (u *usage) test(t runtime.Test) {
	u.inputs[t.Input] = true
	for _, part := range t.Of {
		u.test(part)
	}
}
