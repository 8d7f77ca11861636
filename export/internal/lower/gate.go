package lower

import (
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/core"
)

// gate asks a node's test, runs its child and makes its writes.
func (l *lowerer) gate(n *node, s scope) []form.Stmt {
	switch {
	case n.isCheck():
		return block(when(l.condition(n.Test), give(l.status(n.Inner))), give(l.status(n.Else)))
	case n.isInstant():
		return append(l.writes(n, core.OnEntry), give(l.status(n.Inner)))
	case !n.hasLeaves() && n.Test != core.None && l.Tests[n.Test].Op == core.Pending:
		// No time passes under it, so it needs no timer.
		expired := is(l.duration(l.Tests[n.Test].Least), form.Int(0))
		return append(block(when(expired, give(l.status(n.Else)))), l.finish(n.children[0], s)...)
	}
	begin := l.writes(n, core.OnEntry)
	closed := never
	if n.Test != core.None {
		closed = not(l.condition(n.Test))
	}
	// What is asked of the agent before its child runs is kept in resumed.
	resumed := variable("resumed", form.TypeBool)
	keeps := n.hasLeaves() && (n.Ask == core.AskAfterChild || n.writesOn(core.OnStart))
	entering := func() form.Expr {
		if keeps {
			return not(resumed)
		}
		return not(l.resumes(n))
	}
	var body []form.Stmt
	if keeps {
		body = block(let(resumed, l.resumes(n)))
	}
	if begin != nil {
		body = append(body, provided(entering(), begin...)...)
	}
	shut := closed
	// A timer that was due on entry stays so until it is started again.
	if n.Ask != core.AskEachTick && n.Test != core.None && (l.Tests[n.Test].Op != core.Due || keeps) {
		shut = all(entering(), closed)
	}
	body = append(body, provided(shut, give(l.status(n.Else)))...)
	if n.children == nil {
		body = append(body, l.writes(n, core.OnRunning)...)
		return append(body, set(l.leaf(), form.Int(n.first)), give(l.running))
	}
	writesAfter := n.writesOn(core.OnStart, core.OnRunning, core.OnSuccess, core.OnFailure, core.OnEnd)
	if !keeps && n.Gives == unchanged && !writesAfter {
		return append(body, l.finish(n.children[0], s)...)
	}

	status := variable("status", l.brain.Results)
	body = append(body, let(status, l.run(n.children[0])))
	if keeps && n.Ask == core.AskAfterChild {
		overdue := all(resumed, is(status, l.running), closed)
		body = append(body, when(overdue, set(l.lastAction, l.none), give(l.status(n.Else))))
	}
	if n.writesOn(core.OnStart) {
		body = append(body, provided(all(entering(), isNot(status, l.failure)), l.writes(n, core.OnStart)...)...)
	}
	return slices.Concat(body,
		provided(is(status, l.running), l.writes(n, core.OnRunning)...),
		provided(is(status, l.success), l.writes(n, core.OnSuccess)...),
		provided(is(status, l.failure), l.writes(n, core.OnFailure)...),
		provided(isNot(status, l.running), l.writes(n, core.OnEnd)...),
		l.gives(n, status))
}

func (n *node) writesOn(moments ...core.When) bool {
	return slices.ContainsFunc(n.Writes, func(w core.Write) bool { return slices.Contains(moments, w.When) })
}

// writes returns what a node writes at one moment.
func (l *lowerer) writes(n *node, moment core.When) []form.Stmt {
	var body []form.Stmt
	for _, w := range n.Writes {
		if w.When == moment {
			body = append(body, l.write(w))
		}
	}
	return body
}

func (l *lowerer) write(w core.Write) form.Stmt {
	if w.Op == core.DoStep {
		return do(l.doInstant(l.brain.Instants.Named[w.Target]))
	}
	field, slot := l.slot(w.Target), &l.Slots[w.Target]
	switch w.Op {
	case core.Increase:
		if w.Value < 0 {
			return set(field, minus(field, form.Real(-w.Value)))
		}
		return set(field, plus(field, form.Real(w.Value)))
	case core.StartTimer, core.StartEarly:
		length := l.duration(slot.Least)
		if slot.Most != core.None {
			length = l.rollTime(l.limits(slot))
		}
		return set(field, plus(l.timerStart(w), length))
	case core.StartCount:
		return set(field, l.rollCount(l.limits(slot)))
	case core.Store, core.DoStep:
	}
	return set(field, literal(field.Type, w.Value))
}

// timerStart returns the time from which a write's timer counts.
func (l *lowerer) timerStart(w core.Write) form.Expr {
	if w.Op == core.StartEarly {
		return l.lastClock()
	}
	return l.clock()
}

// pause is the gate that gives no action until its timer runs out. Only one can be
// running, so all share a function and a field.
func (l *lowerer) pause(n *node) form.Expr {
	w, name := n.Writes[0], "pause"
	if w.Op == core.StartEarly {
		name = "pause from last tick"
	}
	leaf, ends := argument("leaf", form.TypeInt, form.Int(n.first)), variable("ends", form.TypeLong)
	least, most := limitArguments(l.limits(&l.Slots[w.Target]))
	start, wakes := l.timerStart(w), l.moment("wakes", "when the running wait ends")
	const doc = "gives no action for a time from least to most seconds, and then succeeds."
	return l.helper(name, doc, l.brain.Results, block(
		let(ends, wakes),
		when(isNot(l.leaf(), leaf), set(ends, plus(start, l.rollTime(least, most)))),
		when(atLeast(l.clock(), ends), give(l.status(n.Else))),
		set(l.leaf(), leaf),
		set(wakes, ends),
		give(l.running)), leaf, least, most)
}
