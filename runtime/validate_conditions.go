package runtime

import "slices"

// maxExprSize bounds an expression with its lets written out, and so the work of one test.
const maxExprSize = 10_000

// An actionUse is an action that "doing" or "since" names.
type actionUse struct {
	name string
	line int
}

func (v *validator) test(t *Test, depth int) {
	v.grow()
	if depth > maxTestDepth {
		v.failf("a test is nested more than %d levels deep", maxTestDepth)
	}
	logic := among(t.Op, OpNot, OpAnd, OpOr)
	comparison := among(t.Op, OpLess, OpLessEqual, OpGreater, OpGreaterEqual, OpEqual)
	if !logic && !comparison && !among(t.Op, OpIn, OpTrue, OpMissing, OpDoing) {
		v.failf("unknown test %q", t.Op)
	}
	left := t.Left != nil && (comparison || t.Op == OpMissing)
	v.fields(string(t.Op),
		field{"input", t.Input != "", !logic && !left && t.Op != OpDoing},
		field{"left", t.Left != nil, left},
		field{"number", t.Number != nil, comparison && t.Right == nil},
		field{"right", t.Right != nil, comparison && t.Right != nil},
		field{"values", len(t.Values) > 0, t.Op == OpIn},
		field{"action", t.Action != "", t.Op == OpDoing},
		field{"of", len(t.Of) > 0, logic})
	if t.Op == OpNot && len(t.Of) != 1 {
		v.failf(`"not" takes one test, not %d`, len(t.Of))
	}
	for i := range t.Of {
		v.at("of", i, Source{}, func() { v.test(&t.Of[i], depth+1) })
	}
	if v.err != nil {
		return
	}
	v.operand("left", t.Left, depth)
	v.operand("right", t.Right, depth)
	switch {
	case t.Action != "":
		v.actionUses = append(v.actionUses, actionUse{t.Action, v.line})
	case t.Input != "":
		v.testOfInput(t, depth)
	case t.Number != nil:
		v.number(t.Number)
	}
}

func (v *validator) operand(key string, e *Expr, depth int) {
	if e != nil {
		v.at(key, -1, Source{}, func() { v.whole(e, depth+1) })
	}
}

func (v *validator) testOfInput(t *Test, depth int) {
	kind := v.typeOf(t.Input, depth)
	fits := t.Op == OpMissing
	switch {
	case t.Number != nil:
		x := v.number(t.Number)
		fits = kind.numeric() || kind == TypeBool && t.Op == OpEqual && t.Number.Const == "" && among(x, 0, 1)
	case t.Right != nil:
		fits = kind.numeric()
	case t.Op == OpTrue:
		fits = kind == TypeBool
	case t.Op == OpIn:
		fits = kind == TypeEnum
	}
	if !fits {
		v.failf("test %q does not fit %s input %q", t.Op, kind, t.Input)
	}
	for _, value := range t.Values {
		if !v.values[t.Input][value] {
			v.failf("input %q has no value %q", t.Input, value)
		}
	}
}

// typeOf checks one use of an input, a variable or a let.
func (v *validator) typeOf(name string, depth int) Type {
	if let, ok := v.lets[name]; ok {
		v.useLet(let, depth)
		return TypeNumber
	}
	kind, ok := v.types[name]
	if !ok {
		v.failf("unknown input %q", name)
	}
	if v.variables[name] && v.inSince > 0 {
		v.failf(`"since" cannot read the variable %q`, name)
	}
	return kind
}

// useLet checks a let as if it were written out here. That finds cycles, and bounds the depth and the size.
func (v *validator) useLet(let *Let, depth int) {
	if slices.Contains(v.openLets, let) {
		v.failf("let %q uses itself", let.Name)
	}
	if v.err == nil {
		v.openLets = append(v.openLets, let)
		v.whole(&let.Value, depth+1)
		v.openLets = v.openLets[:len(v.openLets)-1]
	}
}

// whole checks an expression and its size.
func (v *validator) whole(e *Expr, depth int) {
	before := v.size
	if v.expr(e, depth); v.size-before > maxExprSize {
		v.failf("with its lets written out, an expression has more than %d parts", maxExprSize)
	}
}

// operands gives the least and the most operands of each expression.
var operands = map[ExprOp][2]int{
	ExprNumber: {}, ExprName: {}, ExprSince: {}, ExprAge: {},
	ExprAdd: {2, 2}, ExprSubtract: {2, 2}, ExprMultiply: {2, 2}, ExprDivide: {2, 2},
	ExprNegate: {1, 1}, ExprAbs: {1, 1}, ExprMin: {2, 16}, ExprMax: {2, 16}, ExprLength: {2, 3},
}

func (v *validator) expr(e *Expr, depth int) {
	v.grow()
	if depth > maxTestDepth {
		v.failf("an expression is nested more than %d levels deep", maxTestDepth)
	}
	takes, known := operands[e.Op]
	if !known {
		v.failf("unknown expression %q", e.Op)
	}
	v.fields(string(e.Op),
		field{"name", e.Name != "", e.Op == ExprName || e.Op == ExprSince && e.Test == nil},
		field{"number", e.Number != nil, e.Op == ExprNumber},
		field{"test", e.Test != nil, e.Op == ExprSince && e.Test != nil},
		field{"of", len(e.Of) > 0, takes[0] > 0})
	switch n := len(e.Of); {
	case v.err != nil:
	case takes[0] == takes[1] && n != takes[0]:
		v.failf("%q takes %d values, not %d", e.Op, takes[0], n)
	case n < takes[0] || n > takes[1]:
		v.failf("%q takes %d to %d values, not %d", e.Op, takes[0], takes[1], n)
	case e.Number != nil:
		v.number(e.Number)
	case e.Test != nil:
		v.inSince++
		v.at("test", -1, Source{}, func() { v.test(e.Test, depth+1) })
		v.inSince--
	case e.Op == ExprSince:
		v.actionUses = append(v.actionUses, actionUse{e.Name, v.line})
	case e.Op == ExprName:
		if kind := v.typeOf(e.Name, depth); !kind.numeric() {
			v.failf("%q is of type %s, and arithmetic needs a number", e.Name, kind)
		}
	}
	for i := range e.Of {
		v.at("of", i, Source{}, func() { v.expr(&e.Of[i], depth+1) })
	}
}
