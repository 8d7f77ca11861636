package lower

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/runtime"
)

// What each kind of node does on a tick. The agent's leaf is written only on the
// way to returning "running", so until then it still says what to resume.

// A scope is the place in a function where a node is being written.
type scope struct {
	nesting int
	rolls   *int // the function's random nodes so far
}

func (s scope) inner() scope { return scope{s.nesting + 1, s.rolls} }

// run returns an expression that runs n and gives its result.
func (l *lowerer) run(n *node) form.Expr {
	if value := l.simple(n); value != nil {
		return value
	}
	return l.runCall(n)
}

// runCall is run by way of a function of n's own.
func (l *lowerer) runCall(n *node) form.Call {
	name, doc := "run "+n.tree, fmt.Sprintf("runs the tree %q.", n.tree)
	if !n.top {
		name, doc = l.numbered(fmt.Sprintf("run %s %s", n.tree, n.kind)), ""
	}
	return l.outline(name, doc, l.brain.Results, l.statements(n, scope{rolls: new(int)}))
}

// simple is run for the nodes that need no statements, and nil for the rest.
func (l *lowerer) simple(n *node) form.Expr {
	switch n.kind {
	case runtime.KindAction:
		return l.act(n)
	case runtime.KindWait:
		return l.wait(n)
	case runtime.KindPass:
		return l.success
	case runtime.KindFail:
		return l.failure
	case runtime.KindInvert:
		if child := n.children[0]; child.kind == runtime.KindInvert {
			return l.run(child.children[0]) // two cancel, so that calls never nest deeply
		}
		return l.invert(l.run(n.children[0]))
	}
	return nil
}

// finish returns statements that run n and return its result. Tests and dice are
// written in place, while they fit.
func (l *lowerer) finish(n *node, s scope) []form.Stmt {
	inPlace := n.kind == runtime.KindIf || n.kind == runtime.KindRandom || n.kind == runtime.KindCheck
	if inPlace && !n.top && s.nesting < maxNesting && n.size <= maxBranches {
		return append(comments(n.remarks), l.statements(n, s)...)
	}
	return append(comments(n.remarks), give(l.run(n)))
}

func (l *lowerer) statements(n *node, s scope) []form.Stmt {
	switch n.kind {
	case runtime.KindCheck:
		return block(when(l.condition(n.Test), give(l.success)), give(l.failure))
	case runtime.KindIf:
		return l.branches(n, s)
	case runtime.KindRandom:
		return l.random(n, s)
	case runtime.KindSequence:
		return l.inOrder(n, l.success, s)
	case runtime.KindSelector, runtime.KindPriority:
		return l.inOrder(n, l.failure, s)
	case runtime.KindUntilFail:
		return l.untilFail(n)
	case runtime.KindTimeout:
		return l.timeout(n, s)
	case runtime.KindCooldown:
		return l.cooldown(n)
	case kindFallback:
		return l.fallback(n, s)
	}
	return block(give(l.simple(n)))
}

func (l *lowerer) branches(n *node, s scope) []form.Stmt {
	var body []form.Stmt
	for _, c := range n.children {
		body = append(body, comments(c.branchRemarks)...)
		if c.test == nil {
			return append(body, l.finish(c, s)...)
		}
		body = append(body, when(l.condition(c.test), l.finish(c, s.inner())...))
	}
	return append(body, give(l.failure))
}

func (l *lowerer) random(n *node, s scope) []form.Stmt {
	roll := variable("roll", form.TypeLong)
	if *s.rolls++; *s.rolls > 1 {
		roll.Name = fmt.Sprintf("roll %d", *s.rolls)
	}
	last := len(n.children) - 1
	body := block(let(roll, l.rollOnEntry(n)))
	if last == 0 {
		body = block(form.Comment("There is one choice, but the dice move on."), l.rollOnEntry(n))
	}
	below := 0
	for _, c := range n.children[:last] {
		below += c.weight
		picked := form.Less.Apply(roll, form.Int(below))
		if c.hasLeaves() {
			picked = anyOf(picked, l.resumes(c))
		}
		body = append(append(body, comments(c.branchRemarks)...), when(picked, l.finish(c, s.inner())...))
	}
	// The roll stays in scope, so what follows counts as nested.
	return slices.Concat(body, comments(n.children[last].branchRemarks), l.finish(n.children[last], s.inner()))
}

// inOrder runs children for as long as they end in goOn. It passes over those
// before the running one, but for those that a priority tries again.
func (l *lowerer) inOrder(n *node, goOn *form.Member, s scope) []form.Stmt {
	at, status := variable("at", form.TypeInt), variable("status", l.brain.Results)
	last := len(n.children) - 1
	var body []form.Stmt
	for _, c := range n.children[:last] {
		step, ahead := l.step(c, goOn, status), form.LessEqual.Apply(at, form.Int(c.last))
		body = append(body, comments(c.remarks)...)
		switch {
		case c.last == n.last, n.kind == runtime.KindPriority && !c.acts:
			body = append(body, step...)
		case n.kind == runtime.KindPriority:
			acted := l.field(l.numbered("acted"), form.TypeBool, "whether a child of a priority has handed out an action")
			resumed := form.GreaterEqual.Apply(at, form.Int(c.first))
			step = slices.Insert(step, 1, set(acted, anyOf(isNot(l.lastAction(), l.none), all(acted, resumed))))
			body = append(body, when(anyOf(ahead, not(acted)), step...))
		case c.kind == runtime.KindCheck:
			check := step[0].(form.If)
			body = append(body, when(all(ahead, check.Test), check.Then...))
		default:
			body = append(body, when(ahead, step...))
		}
	}
	return slices.Concat(declare(body, let(at, l.resumeAt(n)), let(status, goOn)), body, l.finish(n.children[last], s))
}

// declare returns those of the declarations whose variables body uses.
func declare(body []form.Stmt, lets ...form.Stmt) []form.Stmt {
	f := form.Func{Body: body}
	return slices.DeleteFunc(lets, func(s form.Stmt) bool { return !f.Uses(s.(form.Let).Var) })
}

// step runs a child, and returns from the function unless that ends in goOn.
func (l *lowerer) step(c *node, goOn *form.Member, status *form.Var) []form.Stmt {
	switch {
	case c.kind != runtime.KindCheck:
		return block(set(status, l.run(c)), when(isNot(status, goOn), give(status)))
	case goOn == l.success:
		return block(when(not(l.condition(c.Test)), give(l.failure)))
	}
	return block(when(l.condition(c.Test), give(l.success)))
}

func (l *lowerer) fallback(n *node, s scope) []form.Stmt {
	main, status, resumed := n.children[0], variable("status", l.brain.Results), variable("resumed", form.TypeBool)
	body := block(let(status, l.run(main)), when(isNot(status, l.failure), give(status)))
	if main.hasLeaves() {
		body = block(let(resumed, l.resumes(main)), body[0], when(anyOf(isNot(status, l.failure), resumed), give(status)))
	}
	return slices.Concat(body, block(form.Comment("The fallback: nothing else can run.")), l.finish(n.children[1], s))
}

func (l *lowerer) untilFail(n *node) []form.Stmt {
	child, status, resumed := n.children[0], variable("status", l.brain.Results), variable("resumed", form.TypeBool)
	round := l.run(child)
	body := block(let(status, round))
	if child.hasLeaves() {
		body = block(let(resumed, l.resumes(child)), body[0],
			when(all(is(status, l.success), resumed), set(l.leaf(), form.Int(0)), set(status, round)))
	}
	return append(body,
		when(is(status, l.failure), give(l.success)),
		when(is(status, l.success),
			form.Comment("The round took no time, so the next one waits for the next tick."),
			set(l.leaf(), form.Int(n.first))),
		give(l.running))
}

func (l *lowerer) timeout(n *node, s scope) []form.Stmt {
	if !n.hasLeaves() {
		return l.finish(n.children[0], s)
	}
	clock, deadline := l.clock(), l.field(l.numbered("deadline"), form.TypeLong, "when a timeout runs out")
	return append(block(
		when(not(l.resumes(n)), set(deadline, plus(clock, l.duration(n.Seconds)))),
		when(form.GreaterEqual.Apply(clock, deadline), give(l.failure))),
		l.finish(n.children[0], s)...)
}

func (l *lowerer) cooldown(n *node) []form.Stmt {
	clock, ready := l.clock(), l.field(l.numbered("ready"), form.TypeLong, "when a cooldown is over")
	status := variable("status", l.brain.Results)
	return block(
		when(form.Less.Apply(clock, ready), give(l.failure)),
		let(status, l.run(n.children[0])),
		when(isNot(status, l.running), set(ready, plus(clock, l.duration(n.Seconds)))),
		give(status))
}
