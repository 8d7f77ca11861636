package lower

import (
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
)

// publicFuncs returns the interface of exported code, each function after those
// that it calls.
func (l *lowerer) publicFuncs() []*form.Func {
	body := slices.Concat(l.handOut(), l.remember(), block(give(form.MakeStep.Apply(l.lastAction, l.started))))
	body = reader{l, false}.withScans(append(l.observe(), l.notePicks(), body)...)
	held := provided(l.isHeld(), comment("A held action has no end of its own."), set(l.result, l.running))
	body = append(held, body...)
	funcs := slices.Concat(l.decideFuncs(), []*form.Func{l.currentPath()}, l.sentFuncs())
	if l.brain.Instants != nil {
		funcs, body = append(funcs, l.instantAt()), slices.Insert(body, 0, set(l.instantCount(), form.Int(0)))
	}
	if l.brain.Previous != nil {
		previous, ended := l.previousAction()
		funcs, body = append(funcs, previous), slices.Insert(body, 0, set(l.previous(), ended))
		last := l.previous().Var // and so it stands in saved agents, whenever it was asked for
		l.brain.Agent.Fields = append(lists.Without(l.brain.Agent.Fields, []*form.Var{last}), last)
	}
	body = append(l.countResult(), body...)
	dt, start := variable("dt", form.TypeReal), l.startTimers()
	if l.fields["last clock"] != nil {
		start = append(start, set(l.lastClock(), l.clock()))
	}
	if l.fields["clock"] != nil {
		start = append(start, set(l.clock(), plus(l.clock(), l.micros(dt))))
	}
	const doc = "advances an agent by dt seconds and returns the action to perform now. " +
		"result says how the action from the previous tick stands, and is ignored if there was none. " +
		"An agent that another brain made starts afresh."
	body = slices.Concat(block(when(l.foreign, l.restart(l.dice))), start, body)
	tick := public("tick", doc, l.brain.Step, body, l.agent, l.inputs, l.result, dt, l.tuning)
	return append(append(l.constructors(), funcs...), tick)
}

// handOut returns the part of a tick that chooses the action.
func (l *lowerer) handOut() []form.Stmt {
	ongoing := variable("ongoing", l.brain.Actions)
	body := block(
		let(ongoing, l.none),
		when(is(l.result, l.running), set(ongoing, l.lastAction)))
	committed := l.isAction(l.lastAction, func(a core.Action) bool { return a.Commit })
	if committed != never {
		body = append(body, comment("Nothing cuts into a running commit action."))
	}
	return slices.Concat(body,
		provided(anyOf(not(committed), is(ongoing, l.none)),
			slices.Insert(l.choose(), 0, set(l.lastAction, l.none))...),
		block(set(l.started, all(isNot(l.lastAction, l.none), isNot(l.lastAction, ongoing)))))
}

func (l *lowerer) choose() []form.Stmt {
	switch {
	case l.brain.States != nil && l.plain:
		return block(do(l.transition()), do(l.runState()))
	case l.brain.States != nil:
		return block(do(l.runStates()))
	}
	resumed, run := variable("resumed", form.TypeBool), l.runCall(l.roots[0])
	ended := isNot(run, l.running)
	switch {
	case l.plain:
		return block(do(run))
	case l.RestartNextTick:
		return block(when(ended, set(l.leaf(), form.Int(0))))
	}
	again := block(comment("The tree has ended, and starts again."), set(l.leaf(), form.Int(0)), do(run))
	return block(let(resumed, isNot(l.leaf(), form.Int(0))), when(all(ended, resumed), again...))
}

func (l *lowerer) runState() form.Call {
	return l.outline("run state", "runs the tree of the agent's state.", l.brain.Results,
		l.byState(l.state, func(i int) []form.Stmt { return block(give(l.run(l.roots[i]))) }))
}

func (l *lowerer) runStates() form.Call {
	moved, resumed := variable("moved", form.TypeBool), variable("resumed", form.TypeBool)
	run, stop := l.runState(), stmt(form.Stop)
	loop := block(when(is(run, l.running), stop), set(l.leaf(), form.Int(0)))
	over := always
	doc := "takes a transition and runs the state's tree. After a tick's second transition no tree runs."
	if !l.RestartNextTick {
		loop, over = slices.Insert(loop, 0, let(resumed, isNot(l.leaf(), form.Int(0)))), not(resumed)
		doc += " A resumed tree that ends starts again."
	}
	start := l.transition()
	switch done := l.finishState(); {
	case done != nil:
		finished := variable("finished", form.TypeBool)
		loop = append(loop,
			let(finished, done),
			when(anyOf(all(finished, moved), all(not(finished), over)), stop),
			set(moved, anyOf(moved, finished)))
		return l.outline("advance", doc, form.TypeVoid, block(let(moved, start), while(always, loop...)))
	case !l.RestartNextTick:
		loop = block(while(always, append(loop, when(over, stop))...))
	}
	return l.outline("advance", doc, form.TypeVoid, slices.Insert(loop, 0, do(start)))
}

// byState returns statements that do what body gives for the state. The entry
// comes last, and so takes any value that is no state.
func (l *lowerer) byState(state form.Expr, body func(state int) []form.Stmt) []form.Stmt {
	entry := body(0)
	var rest []form.Stmt
	for i := 1; i < len(l.States); i++ {
		rest = append(rest, when(is(state, l.brain.States.Members[i]), body(i)...))
	}
	return append(rest, entry...)
}

// transition returns a call that takes the first exit that holds.
func (l *lowerer) transition() form.Call {
	var body []form.Stmt
	for i, s := range l.States {
		var exits []form.Stmt
		for _, e := range s.Exits {
			exits = append(exits, comments(e.Origin.Text)...)
			exits = append(exits, when(l.condition(e.Test), give(l.enter(e.To))))
		}
		body = append(body, provided(is(l.state, l.brain.States.Members[i]), exits...)...)
	}
	return l.outline("take transition", "takes the first transition that holds, and reports whether there was one.",
		form.TypeBool, append(body, give(never)))
}

// finishState returns a call that takes "when done", or nil if no state has one.
func (l *lowerer) finishState() form.Expr {
	var body []form.Stmt
	for i, s := range l.States {
		if s.Done != nil {
			body = append(body, when(is(l.state, l.brain.States.Members[i]), give(l.enter(s.Done.To))))
		}
	}
	if body == nil {
		return nil
	}
	return l.outline("take when done", `takes the state's "when done" transition, and reports whether it has one.`,
		form.TypeBool, append(body, give(never)))
}

func (l *lowerer) enter(to int32) form.Expr {
	state := argument("state", l.brain.States, l.brain.States.Members[to])
	body := block(set(l.state, state))
	if slices.ContainsFunc(l.Slots, func(s core.Slot) bool { return s.Kind == core.Entered }) {
		body = append(body, set(l.entered(), l.clock()))
	}
	if !l.plain {
		body = append(body, set(l.leaf(), form.Int(0)))
	}
	const doc = "moves the agent to the start of a state, and returns true."
	return l.helper("enter", doc, form.TypeBool, append(body, give(always)), state)
}
