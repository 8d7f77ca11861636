package lower

import (
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/export/internal/tuning"
	"github.com/playtree/playtree/internal/core"
)

// maxNamed is how many numbers a tuning has fields for. With more, it has one list.
const maxNamed = 500

// The most that a count can be, and the weights of one roll together, as in package runtime.
const maxCount, maxWeight = 1_000_000, 1_000_000

// The rules for the values that a number can take.
const (
	anyValue form.Int = iota
	aTime
	aCount
	unchangeable
)

const noFault = form.Text("")

// declareTuning gives each number its place in a tuning, and writes the functions
// that a template's parser calls. They know a number by its place in the list of
// names, where 0 is the shape.
func (l *lowerer) declareTuning(sheet *tuning.Sheet, fixed map[int32]bool) {
	t := l.brain.Tuning
	names := table("tuning names", "holds the names in a tuning file.", form.TypeText, form.Text("shape"))
	rules := table("tuning rules", "says what each may be: 0 anything, 1 a time, 2 a count or a weight, 3 only 0.",
		form.TypeInt, anyValue)
	list := &form.Var{Name: "numbers", Type: form.TypeReal, Doc: "in the order of the tuning file"}
	place, value := variable("place", form.TypeInt), variable("value", form.TypeReal)
	var store []form.Stmt
	for i, e := range sheet.Entries {
		names.Items, rules.Items = append(names.Items, form.Text(e.Name)), append(rules.Items, ruleOf(e, fixed))
		list.Items = append(list.Items, form.Real(e.Value))
		if l.written[e.ID] = form.Real(e.Value); e.Const != "" {
			l.written[e.ID] = constant(e.Const, form.TypeReal, form.Real(e.Value))
		}
		switch {
		case len(sheet.Entries) > maxNamed:
			l.numbers[e.ID] = item(form.Field{Of: l.tuning, Var: list}, form.Int(i))
			l.exported[e.ID] = item(form.Field{Of: form.Zero(t), Var: list}, form.Int(i))
		case fixed[e.ID] && e.Kinds&core.AsOperand == 0:
			l.numbers[e.ID] = form.Real(0)
		default:
			v := &form.Var{Name: e.Name, Type: form.TypeReal, Initial: form.Real(e.Value), Shown: e.Const == ""}
			t.Fields, l.numbers[e.ID] = append(t.Fields, v), form.Field{Of: l.tuning, Var: v}
			l.exported[e.ID] = form.Field{Of: form.Zero(t), Var: v}
			store = append(store, when(is(place, form.Int(i+1)), set(l.numbers[e.ID], value)))
		}
	}
	if len(sheet.Entries) > maxNamed {
		t.Fields = []*form.Var{list}
		store = block(set(item(form.Field{Of: l.tuning, Var: list}, minus(place, form.Int(1))), value))
	}
	store = slices.Concat(checkRules(rules, place, value), store, block(give(noFault)))
	const doc = "puts a number in a tuning, or returns what is wrong with it."
	storeLine := l.storeLine(sheet, private("store number", doc, form.TypeText, store, l.tuning, place, value))
	l.brain.Parser = form.Parser{Shape: sheet.Shape, Names: names, StoreLine: storeLine, Check: l.check(sheet)}
	l.brain.Extra = []form.Expr{names, storeLine.Apply(), l.brain.Parser.Check.Apply()}
}

func ruleOf(e tuning.Entry, fixed map[int32]bool) form.Int {
	switch {
	case fixed[e.ID]:
		return unchangeable
	case e.Kinds&(core.AsCount|core.AsWeight) != 0:
		return aCount
	case e.Kinds&core.AsSeconds != 0:
		return aTime
	}
	return anyValue
}

// checkRules returns statements that give the fault of a value which breaks the rule at its place.
func checkRules(rules, place, value *form.Var) (checks []form.Stmt) {
	kind, negative := variable("rule", form.TypeInt), below(value, form.Real(0))
	refuse := func(rule form.Int, broken form.Expr, fault form.Text) {
		if slices.Contains(rules.Items, form.Expr(rule)) {
			checks = append(checks, when(all(is(kind, rule), anyOf(negative, broken)), give(fault)))
		}
	}
	hasFraction := below(form.ToReal.Apply(form.Floor.Apply(value)), value)
	refuse(aTime, above(value, form.Real(core.MaxSeconds)), "must be from 0 to 1000000 seconds")
	refuse(aCount, anyOf(above(value, form.Real(maxCount)), hasFraction), "must be a whole number from 0 to 1000000")
	// A time under half a microsecond counts as 0.
	refuse(unchangeable, atLeast(value, form.Real(5e-7)), "was 0 when the code was exported, "+
		"which left its branch or timer out; change it in the brain, and export again")
	return append(declare(checks, let(kind, item(rules, place))), checks...)
}

func noShape(sheet *tuning.Sheet) form.Stmt {
	return give(form.Text("the tuning does not start with its line shape = " + sheet.Shape))
}

func (l *lowerer) storeLine(sheet *tuning.Sheet, storeNumber *form.Func) *form.Func {
	const doc = "takes in the line of a tuning file that follows count others, or returns what is wrong with it. " +
		"place is that of its name, or -1."
	const otherShape = "the tuning is for a brain of another shape; export the code and the tuning from the same brain"
	count, place := variable("count", form.TypeInt), variable("place", form.TypeInt)
	repeated, text := variable("repeated", form.TypeBool), variable("text", form.TypeText)
	number, zero := variable("number", form.TypeValue), form.Int(0)
	read := private("read number", "reads a finite number, or gives missing.", form.TypeValue, nil, text)
	return private("store line", doc, form.TypeText, block(
		when(is(count, zero),
			when(isNot(place, zero), noShape(sheet)),
			when(form.TextDiffers.Apply(text, form.Text(sheet.Shape)), give(form.Text(otherShape))),
			give(noFault)),
		when(below(place, zero), give(form.Text("is no number of this brain"))),
		when(repeated, give(form.Text("is given twice"))),
		let(number, read.Apply(text)),
		when(form.ValueMissing.Apply(number), give(form.Text("must be followed by = and a number, such as 0.25"))),
		give(storeNumber.Apply(l.tuning, place, form.Present.Apply(number))),
	), l.tuning, count, place, repeated, text)
}

// check returns the function that checks a whole tuning: it has a shape, and all dice can be rolled.
func (l *lowerer) check(sheet *tuning.Sheet) *form.Func {
	unchecked := map[int32]string{}
	for _, e := range sheet.Entries {
		unchecked[e.ID] = e.Name
	}
	count := variable("count", form.TypeInt)
	body := block(when(is(count, form.Int(0)), noShape(sheet)))
	for _, root := range l.roots {
		root.each(func(n *node) {
			if n.Kind != core.Roll || unchecked[n.children[0].Weight] == "" {
				return
			}
			total := argument("total", form.TypeReal, l.sum(l.weights(n, nil)))
			outside := anyOf(below(total, form.Real(1)), above(total, form.Real(maxWeight)))
			fault := unchecked[n.children[0].Weight] + " and the weights beside it must add up to between 1 and 1000000"
			unrollable := l.helper("unrollable", "", form.TypeBool, block(give(outside)), total)
			body = append(body, when(unrollable, give(form.Text(fault))))
			delete(unchecked, n.children[0].Weight) // its tree may be used again
		})
	}
	const doc = "returns what is wrong with a tuning that was read from count lines, or no text."
	return private("check tuning", doc, form.TypeText, append(body, give(noFault)), l.tuning, count)
}
