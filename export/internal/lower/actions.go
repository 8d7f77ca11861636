package lower

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/core"
)

// What the declarations of actions add to exported code.

// isAction tests whether e is one of the actions that have some property.
func (l *lowerer) isAction(e form.Expr, has func(core.Action) bool) form.Expr {
	var tests []form.Expr
	for i, a := range l.Actions {
		if has(a) {
			tests = append(tests, is(e, l.action(int32(i))))
		}
	}
	return l.join(form.Or, tests)
}

func (l *lowerer) isHeld() form.Expr {
	return l.isAction(l.lastAction, func(a core.Action) bool { return a.Held })
}

// countResult returns the part of a tick that lets an action with a length run for that long.
func (l *lowerer) countResult() []form.Stmt {
	if l.Began == core.None {
		return nil
	}
	body := block(when(is(l.result, l.failure), give(l.result)))
	for i, a := range l.Actions {
		if a.Lasts != core.None {
			goesOn := form.Short.Apply(minus(l.clock(), l.slot(l.Began)), l.duration(a.Lasts))
			isRunning := is(l.lastAction, l.action(int32(i)))
			body = append(body, when(isRunning, when(goesOn, give(l.running)), give(l.success)))
		}
	}
	const doc = `returns how the running action stands. One that "lasts" runs for that long, unless it fails.`
	return block(set(l.result, l.outline("counted result", doc, l.brain.Results, append(body, give(l.result)))))
}

// previousAction returns the public function that gives the input of that name, and the
// call by which a tick gets it.
func (l *lowerer) previousAction() (*form.Func, form.Call) {
	values := l.brain.Previous.Type.(*form.Enum)
	goesOn := anyOf(is(l.result, l.running), is(l.lastAction, l.none), l.isHeld())
	body := block(when(l.foreign, give(values.Absent)), when(goesOn, give(l.previous())))
	for i, a := range l.Actions {
		if a.AsPrevious >= 0 {
			body = append(body, when(is(l.lastAction, l.action(int32(i))), give(values.Listed(int(a.AsPrevious)))))
		}
	}
	ended := l.outline("ended action", "returns the last action to have ended.", values,
		append(body, give(values.Unlisted)))
	lasts := l.isAction(l.lastAction, func(a core.Action) bool { return a.Lasts != core.None })
	unknown := provided(all(lasts, isNot(l.result, l.failure)),
		comment(`Only a tick knows whether an action that "lasts" is over.`), give(values.Absent))
	const doc = "returns the last action to have ended, given the next tick's result. " +
		"A tick works that out itself, where the input of the same name is missing."
	return public("previous action", doc, values, append(unknown, give(ended)), l.agent, l.result), ended
}

// previousInput returns the input previous_action, as a tick reads it.
func (l *lowerer) previousInput() form.Expr {
	const doc = "returns the previous action: the game's, if it gives one, or else the agent's."
	given := l.input(l.Previous)
	body := block(when(form.Matches.Apply(given, form.Zero(given.Type)), give(l.previous())), give(given))
	return l.helper("action before", doc, given.Type, body)
}

// sent comes before a control's name in that of the function which gives what actions send to it.
const sent = "sent "

// sentFuncs returns that function for each control.
func (l *lowerer) sentFuncs() (funcs []*form.Func) {
	byControl, action := map[string]*form.Func{}, variable("action", l.brain.Actions)
	for i, a := range l.Def.Actions {
		for _, send := range a.Sends {
			f := byControl[send.Name]
			if f == nil {
				doc := fmt.Sprintf("returns what an action sends to %q, or 0 if it sends nothing.", send.Name)
				f = public(sent+send.Name, doc, form.TypeReal, block(give(form.Real(0))), action)
				byControl[send.Name], funcs = f, append(funcs, f)
			}
			sends := when(is(action, l.action(int32(i))), give(form.Real(send.Value)))
			f.Body = slices.Insert(f.Body, len(f.Body)-1, sends)
		}
	}
	return funcs
}
