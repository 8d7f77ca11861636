package lower

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/core"
)

// A tabler lays out a decision that is too big for nested ifs. A row asks one
// question, and leads to earlier rows or, if negative, to actions.
type tabler struct {
	reader
	prefix                         string
	asks, limits, yes, no, actions *form.Table
	row, limit                     *form.Var
	questions                      []form.Expr
	questionByText                 map[string]form.Int
	ends                           map[*form.Member]form.Int
}

// diceRow is the question of a row that rolls dice. Its limit is the odds of yes.
const diceRow = form.Int(-1)

func (l *lowerer) newTabler() *tabler {
	prefix := l.numbered("table")
	t := &tabler{
		reader: reader{l, true}, prefix: prefix, row: variable("row", form.TypeInt), limit: variable("limit", form.TypeReal),
		questionByText: map[string]form.Int{}, ends: map[*form.Member]form.Int{},

		asks:    &form.Table{Name: prefix + " question", Type: form.TypeInt, Doc: "holds the question that each row asks, or -1 for dice."},
		limits:  &form.Table{Name: prefix + " limit", Type: form.TypeReal, Doc: "holds the number that each row compares with, or the odds of its dice."},
		yes:     &form.Table{Name: prefix + " yes", Type: form.TypeInt, Doc: "holds the row to go on to, or -1 less the position of an action."},
		no:      &form.Table{Name: prefix + " no", Type: form.TypeInt, Doc: "holds the same for a test that does not hold."},
		actions: &form.Table{Name: prefix + " action", Type: l.brain.Actions, Doc: "holds the actions that rows end in, in the order that settles a tie."},
	}
	for i, m := range slices.SortedFunc(slices.Values(l.brain.Actions.Members), winsTie) {
		t.actions.Items, t.ends[m] = append(t.actions.Items, m), form.Int(-1-i)
	}
	return t
}

func (t *tabler) item(table *form.Table) form.Expr { return form.Item{Table: table, At: t.row} }

func (t *tabler) actionAt(row form.Expr) form.Expr {
	return form.Item{Table: t.actions, At: minus(form.Int(-1), row)}
}

// ask answers the question of the current row.
func (t *tabler) ask() form.Expr {
	if t.questions == nil {
		return form.Bool(false)
	}
	question := variable("question", form.TypeInt)
	ask := t.outline("ask "+t.prefix, "answers a question of the table.", form.TypeBool, t.dispatch(question, 0, len(t.questions)), question, t.limit)
	return with(with(ask, question, t.item(t.asks)), t.limit, t.item(t.limits))
}

// table returns statements that follow a verdict row by row.
func (l *lowerer) table(root *verdict) []form.Stmt {
	t, rows := l.newTabler(), map[*verdict]form.Int{}
	var enter func(v *verdict) form.Int
	enter = func(v *verdict) form.Int {
		if v.action != nil {
			return t.ends[v.action]
		}
		if _, ok := rows[v]; !ok {
			rows[v] = t.all(v.tests, enter(v.yes), enter(v.no))
		}
		return rows[v]
	}
	start := enter(root)
	follow := l.outline("follow "+t.prefix, "returns where a row leads.", form.TypeInt,
		block(when(t.ask(), give(t.item(t.yes))), give(t.item(t.no))), t.row)
	return block(
		form.Comment("The tree is too big for nested ifs, so its tests stand in a table."),
		let(t.row, start),
		form.While{Test: form.GreaterEqual.Apply(t.row, form.Int(0)), Body: block(set(t.row, follow))},
		give(t.actionAt(t.row)))
}

// weigh returns statements that pour a share of 1 through the rows of a policy, and
// take the action that gathers the most.
func (l *lowerer) weigh(policy *core.Policy, root int32) []form.Stmt {
	t := l.newTabler()
	start, ends := t.choice(policy, root, map[int32]form.Int{}), form.Int(len(t.ends))
	shares := &form.Var{Name: "shares", Type: form.TypeReal}
	at := func(row form.Expr) form.Expr { return form.Field{Of: shares, At: plus(row, ends)} }
	count := func(from form.Int, while form.Op, to form.Int, body ...form.Stmt) []form.Stmt {
		return block(set(t.row, from), form.While{Test: while.Apply(t.row, to), Body: append(body, set(t.row, minus(t.row, form.Int(1))))})
	}
	part, best := variable("part", form.TypeReal), variable("best", form.TypeInt)
	chance := l.outline("chance in "+t.prefix, "returns the odds that a row says yes.", form.TypeReal, slices.Concat(
		block(when(is(t.item(t.asks), diceRow), give(t.item(t.limits)))), provided(t.ask(), give(form.Real(1))), block(give(form.Real(0)))), t.row)
	return slices.Concat(block(
		form.Comment("Too many tests stand under dice to settle every case beforehand, so this weighs each action."),
		form.Scratch{Var: shares, Size: int(start + ends + 1)}, let(t.row, start), let(best, form.Int(-1))),
		count(start, form.GreaterEqual, -ends, set(at(t.row), form.Real(0)))[1:],
		block(set(at(start), form.Real(1))),
		count(start, form.GreaterEqual, 0, when(form.Greater.Apply(at(t.row), form.Real(0)),
			let(part, times(at(t.row), chance)),
			set(at(t.item(t.yes)), plus(at(t.item(t.yes)), part)),
			set(at(t.item(t.no)), plus(at(t.item(t.no)), minus(at(t.row), part))))),
		count(-1, form.GreaterEqual, -ends, when(form.Greater.Apply(at(t.row), plus(at(best), form.Real(tie))), set(best, t.row))),
		block(give(t.actionAt(best))))
}

// choice adds the rows of a choice and of those after it, and returns its first.
func (t *tabler) choice(policy *core.Policy, id int32, rows map[int32]form.Int) form.Int {
	if _, ok := rows[id]; ok {
		return rows[id]
	}
	switch c := &policy.Choices[id]; c.Kind {
	case core.Stop:
		rows[id] = t.ends[t.action(c.Action)]
	case core.If:
		rows[id] = t.rowsOf(c.Test, t.choice(policy, c.Next[0], rows), t.choice(policy, c.Next[1], rows))
	case core.Mix:
		last := len(c.Next) - 1
		row, total := t.choice(policy, c.Next[last], rows), c.Weights[last].Value
		for i, next := range slices.Backward(c.Next[:last]) {
			total += c.Weights[i].Value
			row = t.addRow(diceRow, form.Real(c.Weights[i].Value/total), t.choice(policy, next, rows), row)
		}
		rows[id] = row
	}
	return rows[id]
}

func (t *tabler) addRow(question form.Int, limit form.Real, yes, no form.Int) form.Int {
	t.asks.Items, t.limits.Items = append(t.asks.Items, question), append(t.limits.Items, limit)
	t.yes.Items, t.no.Items = append(t.yes.Items, yes), append(t.no.Items, no)
	return form.Int(len(t.asks.Items) - 1)
}

func (t *tabler) all(tests []int32, yes, no form.Int) form.Int {
	for _, test := range slices.Backward(tests) {
		yes = t.rowsOf(test, yes, no)
	}
	return yes
}

// rowsOf adds rows that lead to yes or no, and returns the first.
func (t *tabler) rowsOf(id int32, yes, no form.Int) form.Int {
	test := &t.Tests[id]
	switch test.Op {
	case core.Not:
		return t.rowsOf(test.Of[0], no, yes)
	case core.And:
		return t.all(test.Of, yes, no)
	case core.Or:
		for _, part := range slices.Backward(test.Of) {
			no = t.rowsOf(part, yes, no)
		}
		return no
	case core.Less, core.LessEqual, core.Greater, core.GreaterEqual, core.Equal, core.In, core.True, core.Missing, core.Due, core.Pending:
	}
	// Tests that differ only in their thresholds are one question.
	text, limit := fmt.Sprint(test.Left, test.Op, test.Codes), form.Real(0)
	compares := test.Right != core.None && t.Exprs[test.Right].Op == core.NumberValue
	if compares {
		limit = form.Real(t.Values[t.Exprs[test.Right].Index])
	} else {
		text += fmt.Sprint(test.Right)
	}
	if _, ok := t.questionByText[text]; !ok {
		t.questionByText[text] = form.Int(len(t.questions))
		if compares {
			t.questions = append(t.questions, t.compare(test, t.limit))
		} else {
			t.questions = append(t.questions, t.atom(test))
		}
	}
	return t.addRow(t.questionByText[text], limit, yes, no)
}

// dispatch answers the questions from first up to end, by halving.
func (t *tabler) dispatch(question *form.Var, first, end int) []form.Stmt {
	if end-first == 1 {
		return block(give(t.questions[first]))
	}
	middle := (first + end) / 2
	lower := t.dispatch(question, first, middle)
	if middle-first > maxBranches {
		lower = block(give(t.outline(t.numbered("ask part"), "", form.TypeBool, lower, question, t.limit)))
	}
	return append(block(when(form.Less.Apply(question, form.Int(middle)), lower...)), t.dispatch(question, middle, end)...)
}
