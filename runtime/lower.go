package runtime

import (
	"fmt"
	"maps"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
)

// lowered is a brain as the core runs it, and as playtree's own tools read it.
type lowered = core.Lowered[Definition, Node, Test, Expr]

// withValues returns a copy of a definition, with a value for each of its program's numbers.
func withValues(d *Definition, values []float64) Definition {
	def := copied(*d, Visitor{})
	again, _ := lower(&def) // the same shape has been lowered before
	for i, set := range again.setters {
		set(values[i])
	}
	return complete(def)
}

type lowerer struct {
	*lowered
	// setters put another value for each number into Def.
	setters []func(float64)

	actions, steps map[string]int32
	trees          map[string]*Tree
	scope
	conditions
	tree string // the one being lowered
	room
	err error
}

// lower takes a definition that is valid and complete.
func lower(d *Definition) (*lowerer, error) {
	program := &core.Program{Inputs: len(d.Inputs), Previous: None, Began: None, RestartNextTick: d.RestartNextTick}
	l := &lowerer{
		lowered: &lowered{Def: d, Program: program}, scope: newScope(d), room: room{entered: None},
		actions: map[string]int32{}, steps: map[string]int32{}, trees: map[string]*Tree{},
	}
	l.declare()
	if len(d.States) == 0 {
		l.state("", &d.Trees[0], nil, nil)
	}
	places := positions(lists.Map(d.States, func(s State) string { return s.Name }))
	for i := range d.States {
		l.state(d.States[i].Name, &d.States[i].Tree, d.States[i].Transitions, places)
	}
	l.picks()
	l.sortSteps()
	l.Finish()
	if max(l.MostSteps, len(l.Steps)) > core.MaxSteps {
		l.fail(0, `the brain has too many "do" steps: it may name %d, and no tick may be able to give more`,
			core.MaxSteps)
	}
	return l, l.err
}

func (l *lowerer) fail(line int, format string, limit int) {
	if l.err == nil {
		l.err = &Error{Line: line, Message: fmt.Sprintf(format, limit)}
	}
}

func (l *lowerer) declare() {
	d := l.Def
	var asPrevious map[string]int
	for i, in := range d.Inputs {
		if in.Name == PreviousAction && in.Type == TypeEnum {
			l.Previous, asPrevious = int32(i), positions(in.Values)
			l.slot(newSlot(core.Previous, "previous", None, core.PreviousCell))
		}
	}
	for i, a := range d.Actions {
		l.actions[a.Name] = int32(i)
		l.Actions = append(l.Actions, core.Action{
			Name: a.Name, Commit: a.Commit, Held: a.Held, AsPrevious: int32(codeIn(asPrevious, a.Name)), Since: None,
		})
	}
	for i := range d.Trees {
		l.trees[d.Trees[i].Name] = &d.Trees[i]
	}
	l.declareNames()
	for i, a := range d.Actions {
		l.Actions[i].Lasts = l.number(a.Lasts, core.AsSeconds, a.Line)
		if a.Lasts != nil && l.Began == None {
			l.Began = l.momentSlot("began", a.Line)
		}
	}
}

func (l *lowerer) state(name string, t *Tree, transitions []Transition, places map[string]int) {
	s := core.State{Name: name, Root: l.inline(t, None), Origin: core.Origin{Tree: t.Name, Text: core.Text(t.Source)}}
	l.tree = t.Name
	for _, tr := range transitions {
		e := core.Exit{To: int32(places[tr.To]), Test: None}
		e.Origin = core.Origin{Tree: t.Name, Text: core.Text(tr.Source)}
		switch {
		case tr.If != nil:
			e.Origin.Word, e.Test = "if", l.test(tr.If, tr.Line)
			s.Exits = append(s.Exits, e)
		case tr.After != nil:
			entered, seconds := l.enteredSlot(), l.number(tr.After, core.AsSeconds, tr.Line)
			e.Origin.Word, e.Test = "after", l.timerTest(core.Due, entered, seconds, None, tr.Line)
			s.Exits = append(s.Exits, e)
		case s.Done == nil:
			e.Origin.Word = "when done"
			s.Done = &e
		}
	}
	l.States = append(l.States, s)
}

// inline writes a tree out. A fallback makes it a series of the body and the security leaf.
func (l *lowerer) inline(t *Tree, parent int32) int32 {
	outer := l.tree
	l.tree = t.Name
	defer func() { l.tree = outer }()
	var id int32
	if t.Fallback == nil {
		id = l.node(&t.Body, parent)
	} else {
		id = l.add(parent, nil, core.Origin{Word: "fallback", Text: core.Text{Line: t.Fallback.Line}})
		l.node(&t.Body, id)
		l.node(t.Fallback, id)
		n := &l.Nodes[id]
		n.Kind, n.GoOn, n.Retry, n.End = core.Series, core.Failure, core.RetryFallback, int32(len(l.Nodes))
	}
	l.Nodes[id].Origin.Top = true
	return id
}

// add appends a gate that lets all through.
func (l *lowerer) add(parent int32, from *Node, origin core.Origin) int32 {
	id := int32(len(l.Nodes))
	origin.Tree = l.tree
	l.NodeOf = append(l.NodeOf, from)
	l.Nodes = append(l.Nodes, core.Node{
		Kind: core.Gate, Parent: parent, End: id + 1, Origin: origin,
		Guard: None, Weight: None, Action: None, Test: None, Slot: None, Mark: None,
		Else: core.Failure, Inner: core.Success, Gives: [3]core.Result{core.Running, core.Success, core.Failure},
	})
	if parent != None {
		l.Nodes[parent].Children = append(l.Nodes[parent].Children, id)
	}
	return id
}

// sortSteps numbers the instant steps by name, so that an edit elsewhere keeps their numbers.
func (l *lowerer) sortSteps() {
	l.Steps = slices.Sorted(maps.Keys(l.steps))
	renumbered := make([]int32, len(l.Steps))
	for i, name := range l.Steps {
		renumbered[l.steps[name]] = int32(i)
	}
	for id := range l.Nodes {
		for i, w := range l.Nodes[id].Writes {
			if w.Op == core.DoStep {
				l.Nodes[id].Writes[i].Target = renumbered[w.Target]
			}
		}
	}
}
