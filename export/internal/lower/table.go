package lower

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/runtime"
)

// A tabler lays out a decision that is too big for nested ifs. A row asks one
// question of one input, and jumps to another row or, if negative, to an action.
type tabler struct {
	*lowerer
	asks, limits, yes, no *form.Table
	limit                 *form.Var
	questions             []form.Expr
	questionByText        map[string]form.Int
	rows                  map[*verdict]form.Int
}

func (l *lowerer) table(root *verdict) []form.Stmt {
	prefix := l.numbered("table")
	t := tabler{
		lowerer: l, limit: variable("limit", form.TypeReal),
		questionByText: map[string]form.Int{}, rows: map[*verdict]form.Int{},

		asks:   &form.Table{Name: prefix + " question", Type: form.TypeInt, Doc: "holds the question that each row asks."},
		limits: &form.Table{Name: prefix + " limit", Type: form.TypeReal, Doc: "holds the number that each row compares with, if any."},
		yes:    &form.Table{Name: prefix + " yes", Type: form.TypeInt, Doc: "holds the row to go on to, or -1 less the position of an action."},
		no:     &form.Table{Name: prefix + " no", Type: form.TypeInt, Doc: "holds the same for a test that does not hold."},
	}
	actions := &form.Table{Name: prefix + " action", Type: l.brain.Actions, Doc: "holds the actions that rows end in."}
	for _, m := range l.brain.Actions.Members {
		actions.Items = append(actions.Items, m)
	}
	start := t.enter(root)
	row, question := variable("row", form.TypeInt), variable("question", form.TypeInt)
	item := func(table *form.Table) form.Expr { return form.Item{Table: table, At: row} }
	ask := l.outline("ask "+prefix, "answers a question of the table.", form.TypeBool, t.dispatch(question, 0, len(t.questions)), question, t.limit)
	for i, arg := range ask.Args {
		switch arg {
		case question:
			ask.Args[i] = item(t.asks)
		case t.limit:
			ask.Args[i] = item(t.limits)
		}
	}
	follow := l.outline("follow "+prefix, "returns where a row leads.", form.TypeInt,
		block(when(ask, give(item(t.yes))), give(item(t.no))), row)
	return block(
		form.Comment("The tree is too big for nested ifs, so its tests stand in a table."),
		let(row, start),
		form.While{Test: form.GreaterEqual.Apply(row, form.Int(0)), Body: block(set(row, follow))},
		give(form.Item{Table: actions, At: minus(form.Int(-1), row)}))
}

func (t *tabler) enter(v *verdict) form.Int {
	if v.action != nil {
		return form.Int(-1 - v.action.Code)
	}
	if _, ok := t.rows[v]; !ok {
		t.rows[v] = t.test(v.test, t.enter(v.yes), t.enter(v.no))
	}
	return t.rows[v]
}

// test adds rows that lead to yes or no, and returns the first.
func (t *tabler) test(test *runtime.Test, yes, no form.Int) form.Int {
	switch test.Op {
	case runtime.OpNot:
		return t.test(&test.Of[0], no, yes)
	case runtime.OpAnd:
		for i := range slices.Backward(test.Of) {
			yes = t.test(&test.Of[i], yes, no)
		}
		return yes
	case runtime.OpOr:
		for i := range slices.Backward(test.Of) {
			no = t.test(&test.Of[i], yes, no)
		}
		return no
	}
	question, limit := t.question(test)
	t.asks.Items, t.limits.Items = append(t.asks.Items, question), append(t.limits.Items, limit)
	t.yes.Items, t.no.Items = append(t.yes.Items, yes), append(t.no.Items, no)
	return form.Int(len(t.asks.Items) - 1)
}

// question numbers a test of one input. Tests that differ only in their
// thresholds are one question.
func (t *tabler) question(test *runtime.Test) (form.Int, form.Real) {
	text, limit := fmt.Sprintf("%q %s %q", test.Input, test.Op, test.Values), form.Real(0)
	compares := test.Number != nil && t.inputByName[test.Input].Type == form.TypeNumber
	if compares {
		limit = form.Real(test.Number.Value)
	} else if test.Number != nil {
		text += fmt.Sprint(test.Number.Value)
	}
	if _, ok := t.questionByText[text]; !ok {
		t.questionByText[text] = form.Int(len(t.questions))
		if compares {
			t.questions = append(t.questions, t.compare(test, t.limit))
		} else {
			t.questions = append(t.questions, t.atom(test))
		}
	}
	return t.questionByText[text], limit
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
