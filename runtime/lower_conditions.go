package runtime

import (
	"slices"

	"github.com/playtree/playtree/internal/core"
)

// conditions holds the tests, expressions and numbers lowered so far. A tree that
// is used twice finds its own by their addresses.
type conditions struct {
	tests    map[*Test]int32
	numbers  map[*Number]int32
	weights  map[*Branch]int32
	consts   map[string]int32
	readings map[string]int32 // expressions, by what they read
}

func (l *lowerer) declareNames() {
	l.conditions = conditions{
		tests: map[*Test]int32{}, numbers: map[*Number]int32{},
		weights: map[*Branch]int32{}, consts: map[string]int32{}, readings: map[string]int32{},
	}
	d := l.Def
	for i := range d.Consts {
		k := &d.Consts[i]
		set := func(v float64) { k.Value = v }
		l.consts[k.Name] = l.addNumber(core.Number{Const: k.Name, Line: k.Line}, k.Value, set)
	}
	for i, in := range d.Inputs {
		l.names[in.Name].expr = l.addExpr(core.Expr{Op: core.InputValue, Index: int32(i)}, nil)
	}
	for _, v := range d.Variables {
		s, slot := l.names[v.Name], newSlot(core.EnumVariable, v.Name, None, l.lastingCell(v.Line))
		if v.Type == TypeBool {
			slot.Kind = core.BoolVariable
		}
		slot.Values, slot.Initial = s.Values, int64(max(0, s.code(v.Initial)))
		s.expr = l.addExpr(core.Expr{Op: core.SlotValue, Index: l.slot(slot)}, nil)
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
		n := core.Number{Kinds: core.AsWeight, Tree: l.tree, Line: b.Line}
		l.weights[b] = l.addNumber(n, float64(b.Weight), func(v float64) { b.Weight = int(v) })
	}
	return l.weights[b]
}

func (l *lowerer) addTest(op core.TestOp, from *Test, line int) int32 {
	l.TestOf = append(l.TestOf, from)
	l.Tests = append(l.Tests, core.Test{
		Op: op, Left: None, Right: None, Slot: None, Least: None, Most: None, Parent: None, Tree: l.tree, Line: line,
	})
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
	OpLess: core.Less, OpLessEqual: core.LessEqual, OpGreater: core.Greater, OpGreaterEqual: core.GreaterEqual,
	OpEqual: core.Equal, OpIn: core.In, OpDoing: core.In, OpTrue: core.True, OpMissing: core.Missing,
	OpNot: core.Not, OpAnd: core.And, OpOr: core.Or,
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
		flat.Left = l.reading("doing", nil, line, plainReading(core.LastAction))
		flat.Codes = []int32{l.actions[t.Action]}
	case t.Input != "":
		flat.Left = l.name(t.Input)
		for _, value := range t.Values {
			flat.Codes = append(flat.Codes, int32(l.lookUp(t.Input).code(value)))
		}
	case t.Left != nil:
		flat.Left = l.expr(t.Left, line)
	}
	flat.Sorted = slices.Sorted(slices.Values(flat.Codes))
	switch {
	case t.Number != nil && l.lookUp(t.Input).Type == TypeBool:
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
