package lower

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/core"
)

// What each kind of the core's nodes does on a tick. The agent's leaf is written only
// on the way to returning "running", so until then it still says what to resume.

// A scope is the place in a function where a node is being written.
type scope struct {
	nesting int
	count   *int // of the function's rolls so far or, in Decide, of its tests
}

func (s scope) inner() scope { return scope{s.nesting + 1, s.count} }

// run returns an expression that runs n and gives its result.
func (l *lowerer) run(n *node) form.Expr {
	if value := l.simple(n); value != nil {
		return value
	}
	return l.runCall(n)
}

// runCall is run by way of a function of n's own.
func (l *lowerer) runCall(n *node) form.Call {
	name, doc := "run "+n.Origin.Tree, fmt.Sprintf("runs the tree %q.", n.Origin.Tree)
	if !n.Origin.Top {
		name, doc = l.numbered(name+" "+n.Origin.Word), ""
	}
	return l.outline(name, doc, l.brain.Results, l.statements(n, scope{count: new(int)}))
}

// simple is run for the nodes that need no statements, and nil for the rest.
func (l *lowerer) simple(n *node) form.Expr {
	switch {
	case n.Kind == core.Act:
		return l.act(n)
	case n.Inner == core.Running && l.Tests[n.Test].Op == core.Pending:
		return l.pause(n)
	case n.isInstant() && n.Writes == nil:
		return l.status(n.Inner)
	case isInversion(&n.Node) && isInversion(&n.children[0].Node):
		return l.run(n.children[0].children[0]) // two cancel, so that calls never nest deeply
	case isInversion(&n.Node):
		status := argument("status", l.brain.Results, l.run(n.children[0]))
		return l.helper("invert", "swaps success and failure.", l.brain.Results, l.gives(n, status), status)
	}
	return nil
}

// finish returns statements that run n and return its result. Tests and dice are
// written in place, while they fit.
func (l *lowerer) finish(n *node, s scope) []form.Stmt {
	inPlace := n.Kind == core.Branch || n.Kind == core.Roll && n.GoOn == core.Running || isBare(&n.Node)
	if inPlace && !n.Origin.Top && s.nesting < maxNesting && n.size <= maxBranches {
		return append(comments(n.Origin.Text), l.statements(n, s)...)
	}
	return append(comments(n.Origin.Text), give(l.run(n)))
}

func (l *lowerer) statements(n *node, s scope) []form.Stmt {
	if value := l.simple(n); value != nil {
		return block(give(value))
	}
	switch n.Kind {
	case core.Branch:
		return l.branch(n.children, s)
	case core.Roll:
		if n.GoOn != core.Running {
			return l.shuffle(n)
		}
		return l.pick(n, s, nil)
	case core.Series:
		if n.Retry == core.RetryFallback {
			return l.fallback(n, s)
		}
		return l.series(n, s)
	case core.Loop:
		return l.loop(n)
	case core.Act, core.Gate:
	}
	return l.gate(n, s)
}

// branch runs the first of children whose guard holds. A long chain goes on in further
// functions, which compilers get through much sooner than one.
func (l *lowerer) branch(children []*node, s scope) []form.Stmt {
	var body []form.Stmt
	for i, c := range children {
		// The chunks grow with the chain, so that calls never nest deeply.
		if i == max(maxBranches, len(children)/maxNesting) {
			rest := l.outline(l.numbered("run "+c.Origin.Tree+" further"), "", l.brain.Results,
				l.branch(children[i:], scope{count: new(int)}))
			return append(body, give(rest))
		}
		body = append(body, comments(c.Origin.Head)...)
		if c.Guard == core.None {
			return append(body, l.finish(c, s)...)
		}
		body = append(body, when(l.condition(c.Guard), l.finish(c, s.inner())...))
	}
	return body
}

// weights returns the weight of each child, or 0 where its field in tried is set.
func (l *lowerer) weights(n *node, tried []form.Expr) []form.Expr {
	weights := make([]form.Expr, len(n.children))
	for i, c := range n.children {
		if weights[i] = l.numbers[c.Weight]; tried != nil {
			weights[i] = l.untried(weights[i], tried[i])
		}
	}
	return weights
}

// pick rolls for a child and runs it. Where tried has a field for each, it sets that child's.
func (l *lowerer) pick(n *node, s scope, tried []form.Expr) []form.Stmt {
	roll, weights := variable("roll", form.TypeReal), l.weights(n, tried)
	if *s.count++; *s.count > 1 {
		roll.Name = fmt.Sprintf("roll %d", *s.count)
	}
	last := len(n.children) - 1
	body := block(let(roll, l.rollOnEntry(n, l.sum(weights))))
	if last == 0 {
		body = block(comment("There is one choice, but the dice move on."), do(l.rollOnEntry(n, weights[0])))
	}
	for i, c := range n.children {
		if 0 < i && i < last {
			body = append(body, set(roll, minus(roll, weights[i-1])))
		}
		picked := below(roll, weights[i])
		if c.hasLeaves() {
			picked = anyOf(picked, l.resumes(c))
		}
		// The roll stays in scope, so the last child counts as nested too.
		then := l.finish(c, s.inner())
		if tried != nil {
			then = slices.Insert(then, 0, set(tried[i], always))
		}
		if i < last {
			then = block(when(picked, then...))
		}
		body = slices.Concat(body, comments(c.Origin.Head), then)
	}
	return body
}

// shuffle picks among the children not yet tried, for as long as they end in GoOn.
func (l *lowerer) shuffle(n *node) []form.Stmt {
	var tried []form.Expr
	var forget []form.Stmt
	for range n.children {
		field := l.field(l.numbered("tried"), form.TypeBool, "whether dice that pick again have picked a child")
		tried, forget = append(tried, field), append(forget, set(field, never))
	}
	status, goOn := variable("status", l.brain.Results), l.status(n.GoOn)
	pick := l.outline(l.numbered("pick in "+n.Origin.Tree), "", l.brain.Results,
		l.pick(n, scope{count: new(int)}, tried))
	anyLeft := above(l.sum(l.weights(n, tried)), form.Real(0))
	round := block(let(status, pick), when(isNot(status, goOn), give(status)))
	round = append(round, provided(l.resumes(n), set(l.leaf(), form.Int(0)))...)
	return append(provided(not(l.resumes(n)), forget...), while(anyOf(l.resumes(n), anyLeft), round...), give(goOn))
}

// series runs children for as long as they end in GoOn. It passes over those
// before the running one, but for those that it tries again.
func (l *lowerer) series(n *node, s scope) []form.Stmt {
	at, status := variable("at", form.TypeInt), variable("status", l.brain.Results)
	last := len(n.children) - 1
	var body []form.Stmt
	for _, c := range n.children[:last] {
		step, ahead := l.step(c, n.GoOn, status), atMost(at, form.Int(c.last))
		body = append(body, comments(c.Origin.Text)...)
		switch {
		case c.last == n.last, n.Retry == core.RetryAll, n.Retry == core.RetryUnacted && !c.acts:
			body = append(body, step...)
		case n.Retry == core.RetryUnacted:
			acted := l.field(l.numbered("acted"), form.TypeBool,
				"whether a child of a priority has handed out an action")
			resumed := atLeast(at, form.Int(c.first))
			step = slices.Insert(step, 1, set(acted, anyOf(isNot(l.lastAction, l.none), all(acted, resumed))))
			body = append(body, when(anyOf(ahead, not(acted)), step...))
		case c.isCheck():
			body = append(body, when(all(ahead, step[0].Args[0]), step[0].Body...))
		default:
			body = append(body, provided(ahead, step...)...)
		}
	}
	locals := declare(body, let(at, l.resumeAt(n)), let(status, l.status(n.GoOn)))
	return slices.Concat(locals, body, l.finish(n.children[last], s))
}

// step runs a child, and returns from the function unless that ends in goOn.
func (l *lowerer) step(c *node, goOn core.Result, status *form.Var) []form.Stmt {
	switch {
	case c.isInstant() && c.Inner == goOn:
		return l.writes(c, core.OnEntry)
	case !c.isCheck():
		return block(set(status, l.run(c)), when(isNot(status, l.status(goOn)), give(status)))
	case c.Inner == goOn:
		return block(when(not(l.condition(c.Test)), give(l.status(c.Else))))
	}
	return block(when(l.condition(c.Test), give(l.status(c.Inner))))
}

// fallback is the series of a tree and its fallback.
func (l *lowerer) fallback(n *node, s scope) []form.Stmt {
	main, status, resumed := n.children[0], variable("status", l.brain.Results), variable("resumed", form.TypeBool)
	body := block(let(status, l.run(main)), when(isNot(status, l.status(n.GoOn)), give(status)))
	if main.hasLeaves() && !l.plain {
		settled := anyOf(isNot(status, l.status(n.GoOn)), resumed)
		body = block(let(resumed, l.resumes(main)), body[0], when(settled, give(status)))
	}
	return slices.Concat(body, block(comment("The fallback: nothing else can run.")), l.finish(n.children[1], s))
}

func (l *lowerer) loop(n *node) []form.Stmt {
	child, status, resumed := n.children[0], variable("status", l.brain.Results), variable("resumed", form.TypeBool)
	round, goOn := l.run(child), l.status(n.GoOn)
	roundEnds := l.writes(n, core.EachRound)
	if n.Test != core.None {
		roundEnds = append(roundEnds, when(not(l.condition(n.Test)), give(goOn)))
	}
	body := block(let(status, round))
	if child.hasLeaves() && !n.NextTick {
		again := slices.Concat(roundEnds, block(set(l.leaf(), form.Int(0)), set(status, round)))
		body = block(let(resumed, l.resumes(child)), body[0], when(all(is(status, goOn), resumed), again...))
	}
	pause := slices.Concat(roundEnds, block(
		comment("The next round waits for the next tick."), set(l.leaf(), form.Int(n.first)),
		give(l.running)))
	entry := provided(not(l.resumes(n)), l.writes(n, core.OnEntry)...)
	return slices.Concat(entry, body, block(when(is(status, goOn), pause...)), l.gives(n, status))
}

// gives returns from a node whose child has ended in status.
func (l *lowerer) gives(n *node, status *form.Var) []form.Stmt {
	var body []form.Stmt
	for from, to := range n.Gives {
		if to != unchanged[from] {
			body = append(body, when(is(status, l.status(unchanged[from])), give(l.status(to))))
		}
	}
	return append(body, give(status))
}
