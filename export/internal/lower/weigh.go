package lower

import (
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/runtime"
)

// A weigher writes code that finds the odds of one wanted action. The function
// for a node is told what those odds are once it has succeeded, and once it has
// failed, so it returns one number and needs no array.
type weigher struct {
	*lowerer
	wanted, won, lost *form.Var
}

// weigh returns statements that decide by working out the odds of every action.
func (l *lowerer) weigh(root, next *node) []form.Stmt {
	w := weigher{l, variable("wanted", l.brain.Actions), variable("won", form.TypeReal), variable("lost", form.TypeReal)}
	candidates := &form.Table{Name: l.numbered("candidates"), Type: l.brain.Actions, Doc: "holds the actions in the order that settles a tie."}
	for _, m := range slices.SortedFunc(slices.Values(l.brain.Actions.Members), winsTie) {
		candidates.Items = append(candidates.Items, m)
	}
	best, most := variable("best", l.brain.Actions), variable("most", form.TypeReal)
	i, ended, share := variable("i", form.TypeInt), variable("ended", form.TypeReal), variable("share", form.TypeReal)
	loop := block(let(w.wanted, form.Item{Table: candidates, At: i}))
	afterwards := w.stop(l.none)
	if next != nil {
		afterwards = w.odds(next, afterwards, afterwards)
	}
	rest := block(
		let(share, w.odds(root, ended, ended)),
		when(form.Greater.Apply(share, plus(most, form.Real(tie))), set(best, w.wanted), set(most, share)),
		set(i, plus(i, form.Int(1))))
	return block(
		form.Comment("Too many tests stand under dice to settle every case beforehand, so this weighs each action."),
		let(best, l.none), let(most, form.Real(0)), let(i, form.Int(0)),
		form.While{
			Test: form.Less.Apply(i, form.Int(len(candidates.Items))),
			Body: slices.Concat(loop, declare(rest, let(ended, afterwards)), rest),
		},
		give(best))
}

func (w weigher) stop(action *form.Member) form.Expr {
	return w.helper("certainty", form.TypeReal, func(f *form.Func) {
		action := variable("action", w.brain.Actions)
		f.Doc, f.Params = "returns the odds of the wanted action where the action is known.", []*form.Var{w.wanted, action}
		f.Body = block(when(is(w.wanted, action), give(form.Real(1))), give(form.Real(0)))
	}).Call(w.wanted, action)
}

// odds returns the odds of the wanted action for agents that enter n.
func (w weigher) odds(n *node, won, lost form.Expr) form.Expr {
	switch n.kind {
	case runtime.KindAction:
		return w.stop(w.action(n.Name))
	case runtime.KindWait:
		return w.stop(w.none)
	case runtime.KindPass:
		return won
	case runtime.KindFail:
		return lost
	case runtime.KindInvert:
		return w.odds(n.children[0], lost, won)
	case runtime.KindUntilFail:
		return w.odds(n.children[0], w.stop(w.none), won)
	case runtime.KindTimeout, runtime.KindCooldown:
		return w.odds(n.children[0], won, lost)
	}
	call := w.outline(w.numbered("odds of "+n.tree+" "+string(n.kind)), "", form.TypeReal, w.body(n), w.wanted, w.won, w.lost)
	for i, arg := range call.Args {
		switch arg {
		case w.won:
			call.Args[i] = won
		case w.lost:
			call.Args[i] = lost
		}
	}
	return call
}

func (w weigher) body(n *node) []form.Stmt {
	var body []form.Stmt
	switch n.kind {
	case runtime.KindCheck:
		return block(when(w.condition(n.Test), give(w.won)), give(w.lost))
	case runtime.KindIf:
		for _, c := range n.children {
			if c.test == nil {
				return append(body, give(w.odds(c, w.won, w.lost)))
			}
			body = append(body, when(w.condition(c.test), give(w.odds(c, w.won, w.lost))))
		}
		return append(body, give(w.lost))
	case runtime.KindRandom:
		sum := variable("sum", form.TypeReal)
		body = block(let(sum, form.Real(0)))
		for _, c := range n.children {
			body = append(body, set(sum, plus(sum, times(form.Real(c.weight), w.odds(c, w.won, w.lost)))))
		}
		return append(body, give(form.Divide.Apply(sum, form.Real(n.sides()))))
	}
	return w.chain(n)
}

// chain weighs children that run in order, from the last back to the first.
func (w weigher) chain(n *node) []form.Stmt {
	rest := variable("rest", form.TypeReal)
	var start form.Expr = w.lost
	won, lost := w.won, rest
	if n.kind == runtime.KindSequence {
		start, won, lost = w.won, rest, w.lost
	}
	var steps []form.Stmt
	for _, c := range n.children {
		value := w.odds(c, won, lost)
		if value == form.Expr(rest) {
			continue
		}
		if f := (form.Func{Body: block(give(value))}); !f.Uses(rest) {
			start = value // no agent gets past this child
			break
		}
		steps = append(steps, set(rest, value))
	}
	slices.Reverse(steps)
	return slices.Concat(block(let(rest, start)), steps, block(give(rest)))
}
