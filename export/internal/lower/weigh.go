package lower

import (
	"slices"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/core"
)

// A weigher lays out a policy as a table. A row asks a question or rolls dice, and leads to
// earlier rows. The first rows are the actions, in the order that settles a tie.
type weigher struct {
	decider
	asks, odds, yes, no *form.Var
	questions           []form.Expr
	// These give an action's row, a choice's row, and a test's question.
	ends, rows, questionOf map[int32]form.Int
}

// diceRow is the question of a row that rolls dice.
const diceRow = form.Int(-1)

// weigh returns statements that pour a share of 1 through the rows of a policy, and
// take the action that gathers the most.
func (d decider) weigh(root int32) []form.Stmt {
	name := d.numbered("table")
	w := &weigher{
		decider: d, ends: map[int32]form.Int{}, rows: map[int32]form.Int{}, questionOf: map[int32]form.Int{},

		asks: table(name+" question", "holds the question that each row asks, or -1 for dice.", form.TypeInt),
		odds: table(name+" odds", "holds the odds that a row's dice say yes.", form.TypeReal),
		yes:  table(name+" yes", "holds the row that a yes leads to.", form.TypeInt),
		no:   table(name+" no", "holds the row that a no leads to.", form.TypeInt),
	}
	actions := table(name+" action", "holds the actions that the first rows stand for.", d.brain.Actions)
	byName := func(a, b *form.Member) int { return strings.Compare(a.Name, b.Name) }
	for _, action := range append(slices.SortedFunc(slices.Values(d.brain.Actions.Named), byName), d.none) {
		actions.Items, w.ends[int32(action.Code-1)] = append(actions.Items, action), w.addRow(diceRow, 0, 0, 0)
	}
	start := w.choice(root)
	size, ends := form.Int(len(w.asks.Items)), form.Int(len(w.ends))

	shares, part := variable("shares", form.TypeReal), variable("part", form.TypeReal)
	i, row, best := variable("i", form.TypeInt), variable("row", form.TypeInt), variable("best", form.TypeInt)
	share, yes, no := item(shares, row), item(shares, item(w.yes, row)), item(shares, item(w.no, row))
	return block(
		comment("There are too many cases to settle beforehand, so this weighs each action."),
		form.Stmt{Verb: form.Scratch, Var: shares, Args: []form.Expr{size}},
		countTo(i, size, set(item(shares, i), form.Real(0))),
		set(item(shares, start), form.Real(1)),
		countTo(i, size-ends, let(row, minus(size-1, i)), when(above(share, form.Real(0)),
			let(part, times(share, w.chance(name, row))),
			set(yes, plus(yes, part)),
			set(no, plus(no, minus(share, part))))),
		let(best, form.Int(0)),
		countTo(i, ends, when(above(item(shares, i), plus(item(shares, best), form.Real(core.Tie))), set(best, i))),
		give(item(actions, best)))
}

// chance returns a call that gives the odds that a row says yes.
func (w *weigher) chance(name string, row *form.Var) form.Expr {
	question := variable("question", form.TypeInt)
	body := block(let(question, item(w.asks, row)), when(is(question, diceRow), give(item(w.odds, row))))
	body = append(body, w.answer(question, 0, len(w.questions))...)
	return w.outline("chance in "+name, "returns the odds that a row says yes.", form.TypeReal, body, row)
}

// answer gives 1 or 0 for the questions from first up to end, by halving.
func (w *weigher) answer(question *form.Var, first, end int) []form.Stmt {
	middle := (first + end) / 2
	switch {
	case first == end:
		return block(give(form.Real(0)))
	case first == middle && w.questions[first] == always:
		return block(give(form.Real(1)))
	case first == middle:
		return append(provided(w.questions[first], give(form.Real(1))), give(form.Real(0)))
	}
	lower := w.answer(question, first, middle)
	if middle-first > maxBranches {
		lower = block(give(w.outline(w.numbered("answer part"), "", form.TypeReal, lower, question)))
	}
	return append(block(when(below(question, form.Int(middle)), lower...)), w.answer(question, middle, end)...)
}

// choice adds the rows of a choice and of those after it, and returns its first.
func (w *weigher) choice(id int32) form.Int {
	if row, ok := w.rows[id]; ok {
		return row
	}
	switch c := &w.policy.Choices[id]; c.Kind {
	case core.Stop:
		w.rows[id] = w.ends[c.Action]
	case core.If:
		if _, ok := w.questionOf[c.Test]; !ok {
			w.questionOf[c.Test], w.questions = form.Int(len(w.questions)), append(w.questions, w.test(c.Test, 0))
		}
		w.rows[id] = w.addRow(w.questionOf[c.Test], 0, w.choice(c.Next[0]), w.choice(c.Next[1]))
	case core.Mix:
		last := len(c.Next) - 1
		row, total := w.choice(c.Next[last]), c.Weights[last].Value
		for i, next := range slices.Backward(c.Next[:last]) {
			total += c.Weights[i].Value
			row = w.addRow(diceRow, form.Real(c.Weights[i].Value/total), w.choice(next), row)
		}
		w.rows[id] = row
	}
	return w.rows[id]
}

func (w *weigher) addRow(question form.Int, odds form.Real, yes, no form.Int) form.Int {
	w.asks.Items, w.odds.Items = append(w.asks.Items, question), append(w.odds.Items, odds)
	w.yes.Items, w.no.Items = append(w.yes.Items, yes), append(w.no.Items, no)
	return form.Int(len(w.asks.Items) - 1)
}
