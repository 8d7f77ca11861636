package runtime

import (
	"encoding/json"
	"slices"

	"github.com/playtree/playtree/internal/core"
)

// conditions holds the tests, expressions and numbers lowered so far. A tree that
// is used twice finds its own by their addresses.
type conditions struct {
	names    map[string]*named
	tests    map[*Test]int32
	numbers  map[*Number]int32
	weights  map[*Branch]int32
	consts   map[string]int32
	readings map[string]int32 // expressions, by what they read
}

// named is an input, a variable or a let.
type named struct {
	expr  int32 // None for a let that nothing has used yet
	codes map[string]int
	let   *Let
}

var boolValues = []string{"false", "true"}

func (l *lowerer) declareNames() {
	l.conditions = conditions{map[string]*named{}, map[*Test]int32{}, map[*Number]int32{}, map[*Branch]int32{}, map[string]int32{}, map[string]int32{}}
	d := l.Def
	for i := range d.Consts {
		k := &d.Consts[i]
		l.consts[k.Name] = l.addNumber(core.Number{Const: k.Name, Line: k.Line}, k.Value, func(v float64) { k.Value = v })
	}
	for i, in := range d.Inputs {
		l.names[in.Name] = &named{expr: l.addExpr(core.Expr{Op: core.InputValue, Index: int32(i)}, nil), codes: positions(in.Values)}
	}
	for _, v := range d.Variables {
		slot := core.Slot{Kind: core.EnumVariable, Word: v.Name, Owner: None, Least: None, Most: None, Values: v.Values, Cell: l.lastingCell(v.Line)}
		if v.Type == TypeBool {
			slot.Kind, slot.Values = core.BoolVariable, boolValues
		}
		codes := positions(slot.Values)
		slot.Initial = int64(codes[v.Initial])
		l.names[v.Name] = &named{expr: l.addExpr(core.Expr{Op: core.SlotValue, Index: l.slot(slot)}, nil), codes: codes}
	}
	for i := range d.Lets {
		l.names[d.Lets[i].Name] = &named{expr: None, let: &d.Lets[i]}
	}
}

func (l *lowerer) addNumber(n core.Number, value float64, set func(float64)) int32 {
	l.Numbers, l.Values, l.setters = append(l.Numbers, n), append(l.Values, value), append(l.setters, set)
	return int32(len(l.Numbers) - 1)
}

// number returns None for nil.
func (l *lowerer) number(n *Number, kind core.NumberKind, line int) int32 {
	if n == nil {
		return None
	}
	id, ok := l.consts[n.Const]
	if !ok {
		if id, ok = l.numbers[n]; !ok {
			id = l.addNumber(core.Number{Tree: l.tree, Line: line}, n.Value, func(v float64) { n.Value = v })
			l.numbers[n] = id
		}
	}
	l.Numbers[id].Kinds |= kind
	return id
}

func (l *lowerer) weight(b *Branch) int32 {
	if _, ok := l.weights[b]; !ok {
		l.weights[b] = l.addNumber(core.Number{Kinds: core.AsWeight, Tree: l.tree, Line: b.Line}, float64(b.Weight), func(v float64) { b.Weight = int(v) })
	}
	return l.weights[b]
}

func (l *lowerer) addTest(op core.TestOp, from *Test, line int) int32 {
	l.TestOf = append(l.TestOf, from)
	l.Tests = append(l.Tests, core.Test{Op: op, Left: None, Right: None, Slot: None, Least: None, Most: None, Parent: None, Tree: l.tree, Line: line})
	return int32(len(l.Tests) - 1)
}

func (l *lowerer) timerTest(op core.TestOp, slot, least, most int32, line int) int32 {
	id := l.addTest(op, nil, line)
	l.Tests[id].Slot, l.Tests[id].Least, l.Tests[id].Most = slot, least, most
	return id
}

func (l *lowerer) slotTest(slot int32, op core.TestOp, right int32, line int) int32 {
	id := l.addTest(op, nil, line)
	l.Tests[id].Left, l.Tests[id].Right = l.addExpr(core.Expr{Op: core.SlotValue, Index: slot}, nil), right
	return id
}

var testOps = map[Op]core.TestOp{
	OpLess: core.Less, OpLessEqual: core.LessEqual, OpGreater: core.Greater, OpGreaterEqual: core.GreaterEqual, OpEqual: core.Equal,
	OpIn: core.In, OpDoing: core.In, OpTrue: core.True, OpMissing: core.Missing, OpNot: core.Not, OpAnd: core.And, OpOr: core.Or,
}

func (l *lowerer) test(t *Test, line int) int32 {
	if id, ok := l.tests[t]; ok {
		return id
	}
	id := l.addTest(testOps[t.Op], t, line)
	l.tests[t] = id
	flat := l.Tests[id]
	switch {
	case t.Op == OpDoing:
		flat.Left = l.reading("doing", nil, line, func() core.Reading { return core.Reading{Kind: core.LastAction, Of: None} })
		flat.Codes = []int32{l.actions[t.Action]}
	case t.Input != "":
		flat.Left = l.name(t.Input)
		flat.Codes = each(t.Values, func(value string) int32 { return int32(l.names[t.Input].codes[value]) })
	case t.Left != nil:
		flat.Left = l.expr(t.Left, line)
	}
	flat.Sorted = slices.Sorted(slices.Values(flat.Codes))
	switch {
	case t.Number != nil && l.names[t.Input] != nil && l.isBool(flat.Left):
		flat.Right = l.addExpr(core.Expr{Op: core.Literal, Index: int32(t.Number.Value)}, nil)
	case t.Number != nil:
		flat.Right = l.addExpr(core.Expr{Op: core.NumberValue, Index: l.number(t.Number, core.AsOperand, line)}, nil)
	case t.Right != nil:
		flat.Right = l.expr(t.Right, line)
	}
	for i := range t.Of {
		part := l.test(&t.Of[i], line)
		l.Tests[part].Parent, flat.Of = id, append(flat.Of, part)
	}
	l.Tests[id] = flat
	return id
}

func (l *lowerer) isBool(expr int32) bool {
	e := &l.Exprs[expr]
	return e.Op == core.SlotValue || e.Op == core.InputValue && l.Def.Inputs[e.Index].Type == TypeBool
}

func (l *lowerer) addExpr(e core.Expr, from *Expr) int32 {
	l.Exprs, l.ExprOf = append(l.Exprs, e), append(l.ExprOf, from)
	return int32(len(l.Exprs) - 1)
}

func (l *lowerer) name(name string) int32 {
	n := l.names[name]
	if n.expr == None {
		tree := l.tree
		l.tree = "" // a let belongs to no tree
		n.expr = l.addExpr(core.Expr{Op: core.Let, Of: []int32{l.expr(&n.let.Value, n.let.Line)}, Name: name, Text: core.Text(n.let.Source)}, nil)
		l.tree = tree
	}
	return n.expr
}

var exprOps = map[ExprOp]core.ExprOp{
	ExprAdd: core.Add, ExprSubtract: core.Subtract, ExprMultiply: core.Multiply, ExprDivide: core.Divide,
	ExprNegate: core.Negate, ExprAbs: core.Abs, ExprMin: core.Min, ExprMax: core.Max, ExprLength: core.Length,
}

func (l *lowerer) expr(e *Expr, line int) int32 {
	switch {
	case e.Op == ExprName:
		return l.name(e.Name)
	case e.Op == ExprNumber:
		return l.addExpr(core.Expr{Op: core.NumberValue, Index: l.number(e.Number, core.AsOperand, line)}, e)
	case e.Op == ExprAge:
		return l.reading("age", e, line, func() core.Reading { return core.Reading{Kind: core.Age, Of: None} })
	case e.Op == ExprSince && e.Test != nil:
		key, _ := json.Marshal(e.Test) // its numbers are finite
		return l.reading("test "+string(key), e, line, func() core.Reading { return core.Reading{Kind: core.SinceTest, Of: l.test(e.Test, line)} })
	case e.Op == ExprSince:
		return l.reading("action "+e.Name, e, line, func() core.Reading {
			l.Actions[l.actions[e.Name]].Since = int32(len(l.Readings))
			return core.Reading{Kind: core.SinceAction, Of: l.actions[e.Name]}
		})
	}
	flat := core.Expr{Op: exprOps[e.Op]}
	for i := range e.Of {
		flat.Of = append(flat.Of, l.expr(&e.Of[i], line))
	}
	return l.addExpr(flat, e)
}

// reading returns the expression that reads something of the past. All that read
// the same share one, and so do the numbers within them.
func (l *lowerer) reading(key string, from *Expr, line int, build func() core.Reading) int32 {
	if id, ok := l.readings[key]; ok {
		if from != nil && from.Test != nil {
			l.alias(from.Test, l.ExprOf[id].Test)
		}
		return id
	}
	r := build()
	if r.Slot = None; r.Of != None {
		r.Slot = l.slot(core.Slot{Kind: core.Moment, Word: "last", Owner: None, Initial: core.LongAgo, Least: None, Most: None, Cell: l.lastingCell(line)})
	}
	l.Readings = append(l.Readings, r)
	l.readings[key] = l.addExpr(core.Expr{Op: core.ReadingValue, Index: int32(len(l.Readings) - 1)}, from)
	return l.readings[key]
}

// alias has the numbers of a test change with those of an equal one that was lowered.
func (l *lowerer) alias(copied, lowered *Test) {
	numbers := numbersIn(nil, copied)
	for i, n := range numbersIn(nil, lowered) {
		if id, ok := l.numbers[n]; ok {
			first := l.setters[id]
			l.numbers[numbers[i]], l.setters[id] = id, func(v float64) { first(v); numbers[i].Value = v }
		}
	}
}

func numbersIn(list []*Number, t *Test) []*Number {
	var inExpr func(*Expr)
	inExpr = func(e *Expr) {
		if e == nil {
			return
		}
		if list = append(list, e.Number); e.Test != nil {
			list = numbersIn(list, e.Test)
		}
		for i := range e.Of {
			inExpr(&e.Of[i])
		}
	}
	list = append(list, t.Number)
	inExpr(t.Left)
	inExpr(t.Right)
	for i := range t.Of {
		list = numbersIn(list, &t.Of[i])
	}
	return list
}
