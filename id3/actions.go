package id3

import (
	"slices"

	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/runtime"
)

// actions returns some declared actions, and then those named ones that have something to declare.
func (w *writer) actions(def *runtime.Definition, declared []runtime.Action) []runtime.Action {
	// A leaf declares its action, but a test of what the agent did does not.
	named, done, remembers := map[string]bool{}, map[string]bool{}, w.commits != nil
	def.Walk(runtime.Visitor{
		Action: func(name *string) { named[*name] = true },
		Expr:   func(e *runtime.Expr) { remembers = remembers || e.Op == runtime.ExprSince && e.Test == nil },
		Node: func(n *runtime.Node) {
			done[n.Name] = done[n.Name] || n.Kind == runtime.KindAction
			remembers = remembers || n.Kind == runtime.KindRandom || n.Kind == runtime.KindSequence
		},
	})
	for i, a := range declared {
		declared[i].Source, declared[i].Sends, named[a.Name] = runtime.Source{}, w.sends(a), false
	}
	t, p := w.found.Table, w.found.Play
	names := slices.Concat(t.Action.Values, t.Action.Unlisted)
	for _, name := range slices.Sorted(slices.Values(names)) {
		code := slices.Index(names, name)
		a := runtime.Action{Name: name, Commit: slices.Contains(w.commits, code)}
		a.Sends = w.sends(a)
		// A game that logged its results will go on reporting them.
		if p != nil && t.Results == nil {
			// Whether an action is held matters only to a brain that remembers where it was.
			if a.Held = p.Endless(code) && remembers; p.Fixed[code] {
				a.Lasts = &runtime.Number{Value: w.seconds(code)}
			}
		}
		if named[name] && (!done[name] || a.Commit || a.Held || a.Lasts != nil || a.Sends != nil) {
			declared = append(declared, a)
		}
	}
	return declared
}

// sends returns what an action stands for in the log, if it is a stick's level, or else as declared.
func (w *writer) sends(a runtime.Action) []runtime.Send {
	for _, level := range w.found.Table.Levels {
		if level.Action == a.Name {
			return level.Sends
		}
	}
	return a.Sends
}

// seconds returns the roundest length of an action that ends on the frames that it does.
func (w *writer) seconds(action int) float64 {
	p := w.found.Play
	mean := p.Lengths[action].Seconds
	const hair = 1e-9
	return round.Between(mean-0.7*p.Frame, min(mean+0.1*p.Frame, w.rounder.InGame(mean)+hair))
}

// size returns how many leaves a brain has, and the most tests that are asked on the way to one.
func size(def runtime.Definition) (leaves, depth int) {
	var visit func(n runtime.Node, above int)
	visit = func(n runtime.Node, above int) {
		if n.Kind != runtime.KindIf {
			leaves, depth = leaves+1, max(depth, above)
			return
		}
		for i, b := range n.Branches {
			if b.Test != nil && (i == 0 || !oneSwitch(*n.Branches[i-1].Test, *b.Test)) {
				above++
			}
			visit(b.Body, above)
		}
	}
	for _, t := range def.Trees {
		visit(t.Body, 0)
	}
	for _, s := range def.States {
		visit(s.Body, 0)
	}
	return leaves, depth
}

// oneSwitch reports whether two tests only ask which value one input has. A chain of such
// is one test, as it is in a tree with a branch for each value.
func oneSwitch(a, b runtime.Test) bool {
	byValue := []runtime.Op{runtime.OpIn, runtime.OpTrue, runtime.OpEqual, runtime.OpMissing}
	return a.Input == b.Input && slices.Contains(byValue, a.Op) && slices.Contains(byValue, b.Op)
}
