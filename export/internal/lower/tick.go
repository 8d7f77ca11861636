package lower

import (
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/runtime"
)

// publicFuncs returns the interface of exported code, each function after those
// that it calls.
func (l *lowerer) publicFuncs() []*form.Func {
	// These fields come first in every agent, whatever the trees ask for.
	l.version()
	l.owner()
	l.dice()
	if l.brain.States != nil {
		l.currentState()
	}
	l.lastAction()
	l.started()

	p := newPolicy(l)
	funcs := p.publicFuncs()
	body := l.handOut(p, funcs[0])
	if l.brain.Previous != nil {
		previous := l.previousAction()
		funcs = append(funcs, previous)
		body = slices.Insert(body, 0, set(l.previous(), previous.Call(l.agent, l.result)))
	}
	dt := variable("dt", form.TypeReal)
	if l.fields["clock"] != nil {
		body = slices.Insert(body, 0, set(l.clock(), plus(l.clock(), l.micros(dt))))
	}
	restart := l.restart()
	return slices.Concat(l.constructors(restart), funcs, []*form.Func{{
		Name: "tick", Public: true, Params: []*form.Var{l.agent, l.inputs, l.result, dt}, Result: form.TypeStep,
		Doc: "advances an agent by dt seconds and returns the action to perform now. " +
			"result says how the action from the previous tick stands, and is ignored if there was none. " +
			"An agent that another brain made starts afresh.",
		Body: slices.Insert(body, 0, when(l.foreign(), restart.Call(l.agent, l.dice()))),
	}})
}

// handOut returns the part of a tick that chooses the action.
func (l *lowerer) handOut(p *policy, decide *form.Func) []form.Stmt {
	ongoing := variable("ongoing", l.brain.Actions)
	body := block(
		let(ongoing, l.none),
		when(is(l.result, l.running), set(ongoing, l.lastAction())))
	var uncommitted []form.Expr
	for _, a := range l.def.Actions {
		if a.Commit {
			uncommitted = append(uncommitted, isNot(ongoing, l.action(a.Name)))
		}
	}
	choose := l.choose(p, decide)
	if len(uncommitted) > 0 {
		// Nested, so that no test grows with the number of actions.
		for group := range slices.Chunk(uncommitted, max(maxOperands, len(uncommitted)/maxNesting)) {
			choose = block(when(all(group...), choose...))
		}
		body = append(body, form.Comment("Nothing cuts into a running commit action."))
	}
	return append(append(body, choose...),
		set(l.started(), all(isNot(l.lastAction(), l.none), isNot(l.lastAction(), ongoing))),
		give(form.MakeStep.Apply(l.lastAction(), l.started())))
}

func (l *lowerer) choose(p *policy, decide *form.Func) []form.Stmt {
	// Where tests alone lead to an action, resuming and starting afresh come to
	// the same.
	plain := !slices.ContainsFunc(l.roots, func(n *node) bool { return !n.plain }) &&
		!slices.ContainsFunc(l.def.States, func(s runtime.State) bool { return whenDone(s) != nil })
	switch {
	case plain && l.brain.States == nil:
		return block(set(l.lastAction(), decide.Call(l.inputs)))
	case plain:
		act := l.outline("action of state", "returns the action that the agent's state chooses.", l.brain.Actions,
			l.byState(l.currentState(), func(i int) []form.Stmt { return block(give(p.onArrival(i))) }))
		return block(l.transition(false), set(l.lastAction(), act))
	case l.brain.States == nil:
		return l.runTree()
	}
	return block(set(l.lastAction(), l.none), l.runStates())
}

func (l *lowerer) runTree() []form.Stmt {
	resumed, run := variable("resumed", form.TypeBool), l.runCall(l.roots[0])
	return block(
		set(l.lastAction(), l.none),
		let(resumed, isNot(l.leaf(), form.Int(0))),
		when(all(isNot(run, l.running), resumed),
			form.Comment("The tree has ended, and starts again."),
			set(l.leaf(), form.Int(0)),
			run))
}

func (l *lowerer) runStates() form.Call {
	moved, resumed := variable("moved", form.TypeBool), variable("resumed", form.TypeBool)
	run := l.outline("run state", "runs the tree of the agent's state.", l.brain.Results,
		l.byState(l.currentState(), func(i int) []form.Stmt { return block(give(l.run(l.roots[i]))) }))
	stop := form.Return{}
	loop := block(
		let(resumed, isNot(l.leaf(), form.Int(0))),
		when(is(run, l.running), stop),
		set(l.leaf(), form.Int(0)))
	start := form.Stmt(l.transition(true))
	if done := l.finishState(); done != nil {
		finished := variable("finished", form.TypeBool)
		start = let(moved, start.(form.Call))
		loop = append(loop,
			let(finished, done),
			when(anyOf(all(finished, moved), all(not(finished), not(resumed))), stop),
			set(moved, anyOf(moved, finished)))
	} else {
		loop = append(loop, when(not(resumed), stop))
	}
	return l.outline("advance",
		"takes a transition and runs the state's tree. A resumed tree that ends starts again, and after a tick's second transition no tree runs.",
		form.TypeVoid, block(start, form.While{Test: form.Bool(true), Body: loop}))
}

// byState returns statements that do what body gives for the state. The entry
// comes last, and so takes any value that is no state.
func (l *lowerer) byState(state form.Expr, body func(state int) []form.Stmt) []form.Stmt {
	entry := body(0)
	var rest []form.Stmt
	for i, m := range l.brain.States.Members[1:] {
		rest = append(rest, when(is(state, m), body(i+1)...))
	}
	return append(rest, entry...)
}

// transition returns a call that takes the first "if" or "after" transition that holds.
func (l *lowerer) transition(resumable bool) form.Call {
	var body []form.Stmt
	for _, s := range l.def.States {
		var exits []form.Stmt
		for _, t := range s.Transitions {
			var holds form.Expr
			switch {
			case t.If != nil:
				holds = l.condition(t.If)
			case t.After != nil:
				holds = form.GreaterEqual.Apply(minus(l.clock(), l.entered()), l.duration(t.After))
			default:
				continue
			}
			exits = append(append(exits, comments(remarks(t.Source))...), when(holds, give(l.enter(t.To, resumable))))
		}
		if exits != nil {
			body = append(body, when(is(l.currentState(), l.state(s.Name)), exits...))
		}
	}
	return l.outline("take transition", "takes the first transition that holds, and reports whether there was one.",
		form.TypeBool, append(body, give(form.Bool(false))))
}

// finishState returns a call that takes "when done", or nil if no state has one.
func (l *lowerer) finishState() form.Expr {
	var body []form.Stmt
	for _, s := range l.def.States {
		if t := whenDone(s); t != nil {
			body = append(body, when(is(l.currentState(), l.state(s.Name)), give(l.enter(t.To, true))))
		}
	}
	if body == nil {
		return nil
	}
	return l.outline("take when done", `takes the state's "when done" transition, and reports whether it has one.`,
		form.TypeBool, append(body, give(form.Bool(false))))
}

func whenDone(s runtime.State) *runtime.Transition {
	if i := slices.IndexFunc(s.Transitions, func(t runtime.Transition) bool { return t.Done }); i >= 0 {
		return &s.Transitions[i]
	}
	return nil
}

func (l *lowerer) enter(name string, resumable bool) form.Expr {
	return l.helper("enter", form.TypeBool, func(f *form.Func) {
		state := variable("state", l.brain.States)
		f.Doc, f.Params = "moves the agent to the start of a state, and returns true.", []*form.Var{l.agent, state}
		f.Body = block(set(l.currentState(), state))
		if slices.ContainsFunc(l.def.States, isTimed) {
			f.Body = append(f.Body, set(l.entered(), l.clock()))
		}
		if resumable {
			f.Body = append(f.Body, set(l.leaf(), form.Int(0)))
		}
		f.Body = append(f.Body, give(form.Bool(true)))
	}).Call(l.agent, l.state(name))
}

func isTimed(s runtime.State) bool {
	return slices.ContainsFunc(s.Transitions, func(t runtime.Transition) bool { return t.After != nil })
}
