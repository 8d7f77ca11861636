package runtime

import "slices"

// maxExprSize bounds an expression with its lets written out, and so the work of one test.
const maxExprSize = 10_000

// An actionUse is an action that "doing" or "since" names.
type actionUse struct {
	name string
	line int
}

// nesting says what encloses the part that is being checked.
type nesting struct {
	scope
	// inTestOf is the innermost expression whose test it is a part of.
	inTestOf *Expr
	// loop is the expression that goes through a list.
	loop *Expr
	// sinceInLoop says that a "since" stands between that loop and the part.
	sinceInLoop bool
}

// testAt checks the test under a key, if there is one.
func (v *validator) testAt(key string, t *Test, depth int) {
	if t != nil {
		v.at(key, None, 0, func() { v.test(t, depth) })
	}
}

func (v *validator) test(t *Test, depth int) {
	v.parts++
	v.grow(1+len(t.Values)/8, 0)
	if depth > maxTestDepth {
		v.failf("a test is nested more than %d levels deep", maxTestDepth)
	}
	logic := among(t.Op, OpNot, OpAnd, OpOr)
	comparison := among(t.Op, OpLess, OpLessEqual, OpGreater, OpGreaterEqual, OpEqual)
	if !logic && !comparison && !among(t.Op, OpIn, OpTrue, OpMissing, OpDoing) {
		v.failf("unknown test %q", t.Op)
	}
	left := t.Left != nil && (comparison || t.Op == OpMissing || t.Op == OpTrue && t.Left.Op == ExprAny)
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
		v.at("of", i, 0, func() { v.test(&t.Of[i], depth+1) })
	}
	if v.err != nil {
		return
	}
	if t.Op == OpTrue && left {
		v.at("left", None, 0, func() { v.whole(t.Left, depth+1) })
		return
	}
	v.operand("left", t.Left, depth)
	v.operand("right", t.Right, depth)
	switch {
	case t.Action != "":
		v.remembered = append(v.remembered, actionUse{t.Action, v.line})
	case t.Input != "":
		v.testOfInput(t, depth)
	case t.Number != nil:
		v.number(t.Number)
	}
}

func (v *validator) operand(key string, e *Expr, depth int) {
	if e != nil {
		v.at(key, None, 0, func() {
			v.isNumber(e)
			v.whole(e, depth+1)
		})
	}
}

func (v *validator) testOfInput(t *Test, depth int) {
	s := v.read(t.Input, depth)
	kind := s.Type
	fits := t.Op == OpMissing && kind != TypeList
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
		if s.code(value) == Unlisted {
			v.failf("input %q has no value %q", t.Input, value)
		}
	}
}

// read checks one use of an input, a variable, a let or a field.
func (v *validator) read(name string, depth int) *symbol {
	s := v.lookUp(name)
	switch {
	case s == unknown:
		v.failf("unknown input %q", name)
	case s.let != nil:
		v.useLet(s.let, depth)
	case s.field != None && v.sinceInLoop:
		v.failf(`"since" cannot read %q: nothing is remembered of each thing in a list`, name)
	case s.variable && v.inTestOf != nil:
		v.failf(`%q cannot read the variable %q`, v.inTestOf.Op, name)
	}
	return s
}

// useLet checks a let as if it were written out here. That finds cycles, and bounds the depth and the size.
func (v *validator) useLet(let *Let, depth int) {
	if slices.Contains(v.openLets, let) {
		v.failf("let %q uses itself", let.Name)
	}
	if v.err == nil {
		outer := v.nesting
		v.nesting, v.openLets = nesting{scope: scope{names: v.names}}, append(v.openLets, let)
		v.whole(&let.Value, depth+1)
		v.nesting, v.openLets = outer, v.openLets[:len(v.openLets)-1]
	}
}

// whole checks an expression and its size.
func (v *validator) whole(e *Expr, depth int) {
	before := v.parts
	if v.expr(e, depth); v.parts-before > maxExprSize {
		v.failf("with its lets written out, an expression has more than %d parts", maxExprSize)
	}
}

// operands gives the least and the most operands of each expression.
var operands = map[ExprOp][2]int{
	ExprNumber: {}, ExprName: {}, ExprSince: {}, ExprAge: {},
	ExprAdd: {2, 2}, ExprSubtract: {2, 2}, ExprMultiply: {2, 2}, ExprDivide: {2, 2},
	ExprNegate: {1, 1}, ExprAbs: {1, 1}, ExprMin: {2, 16}, ExprMax: {2, 16}, ExprLength: {2, 3},
	ExprSqrt: {1, 1}, ExprSign: {1, 1}, ExprSin: {1, 1}, ExprCos: {1, 1}, ExprWrap: {1, 1},
	ExprAtan2: {2, 2}, ExprMod: {2, 2}, ExprIf: {2, 2},
	ExprLeast: {1, 1}, ExprMost: {1, 1}, ExprCount: {}, ExprAny: {},
}

func (v *validator) expr(e *Expr, depth int) {
	if v.parts++; v.parts > maxSize {
		v.failf("the brain has more than %d tests and parts of expressions", maxSize)
	} else if depth > maxTestDepth {
		v.failf("an expression is nested more than %d levels deep", maxTestDepth)
	}
	v.shape(e)
	outer := v.nesting
	switch {
	case v.err != nil:
		return
	case e.Number != nil:
		v.number(e.Number)
	case e.Op == ExprName:
		if kind := v.read(e.Name, depth).Type; !kind.numeric() {
			v.failf("%q is of type %s, and arithmetic needs a number", e.Name, kind)
		}
	case e.Op == ExprSince:
		for _, name := range e.sinceActions() {
			v.remembered = append(v.remembered, actionUse{name, v.line})
		}
	case e.List != "":
		v.enter(e)
	}
	if e.Test != nil {
		v.inTestOf = e
		v.sinceInLoop = v.sinceInLoop || e.Op == ExprSince && v.loop != nil
		v.testAt("test", e.Test, depth+1)
		v.inTestOf = outer.inTestOf
	}
	for i := range e.Of {
		v.at("of", i, 0, func() {
			v.isNumber(&e.Of[i])
			v.expr(&e.Of[i], depth+1)
		})
	}
	v.nesting = outer
}

// shape checks that an expression has the parts that its operation takes, and no others.
func (v *validator) shape(e *Expr) {
	takes, known := operands[e.Op]
	if !known {
		v.failf("unknown expression %q", e.Op)
	}
	loops := among(e.Op, ExprLeast, ExprMost, ExprCount, ExprAny)
	ofActions := e.Op == ExprSince && e.Test == nil
	v.fields(string(e.Op),
		field{"name", e.Name != "", e.Op == ExprName || ofActions && len(e.Actions) == 0},
		optional("actions", len(e.Actions) > 0, ofActions),
		field{"each", e.Each != "", loops},
		field{"list", e.List != "", loops},
		field{"number", e.Number != nil, e.Op == ExprNumber},
		field{"test", e.Test != nil, e.Op == ExprIf || e.Test != nil && (loops || e.Op == ExprSince)},
		field{"of", len(e.Of) > 0, takes[0] > 0})
	switch n := len(e.Of); {
	case takes[0] == takes[1] && n != takes[0]:
		v.failf("%q takes %d values, not %d", e.Op, takes[0], n)
	case n < takes[0] || n > takes[1]:
		v.failf("%q takes %d to %d values, not %d", e.Op, takes[0], takes[1], n)
	case len(e.Actions) == 1:
		v.failf(`"actions" takes two or more; one action goes in "name"`)
	}
}

// sinceActions returns the actions that a "since" names.
func (e *Expr) sinceActions() []string {
	if e.Name != "" {
		return []string{e.Name}
	}
	return e.Actions
}

func (v *validator) isNumber(e *Expr) {
	switch kind := e.kind(); {
	case kind == typePick:
		v.failf("%q picks a thing, so it can only be the whole value of a let", e.Op)
	case kind != TypeNumber:
		v.failf("%q is a test, where a number is needed", e.Op)
	}
}

// enter names the fields of the thing that a loop looks at.
func (v *validator) enter(e *Expr) {
	if v.loop != nil {
		v.failf("%q cannot stand within %q; give it a let of its own, which cannot read %q", e.Op, v.loop.Op, v.loop.Each)
	}
	v.name("the thing", e.Each)
	list := v.lookUp(e.List)
	if !list.isList() {
		v.failf("unknown list %q", e.List)
	}
	for _, field := range list.Fields {
		if name := e.Each + "." + field.Name; v.names[name] != nil {
			v.failf("%q is already in use, so call each thing of %q something other than %q", name, e.List, e.Each)
		}
	}
	v.loop, v.scope = e, v.within(e)
}
