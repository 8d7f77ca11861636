package syntax

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// functions gives the fewest and the most operands of each, and a use of it.
var functions = map[string]struct {
	least, most int
	example     string
}{
	"abs": {1, 1, "abs(x)"}, "min": {2, 1 << 30, "min(a, b)"}, "max": {2, 1 << 30, "max(a, b)"},
	"length": {2, 3, "length(dx, dy)"}, "age": {0, 0, "age()"}, "since": {},
	"sqrt": {1, 1, "sqrt(x)"}, "sign": {1, 1, "sign(x)"}, "mod": {2, 2, "mod(tick, 13)"},
	"sin": {1, 1, "sin(angle)"}, "cos": {1, 1, "cos(angle)"}, "wrap": {1, 1, "wrap(angle)"},
	"atan2": {2, 2, "atan2(y, x)"},
}

func (p *parser) expression() runtime.Expr {
	return p.chainOf("+", "-", func() runtime.Expr { return p.chainOf("*", "/", p.factor) })
}

// chainOf parses operands joined by two operators that bind alike, from the left.
func (p *parser) chainOf(one, other string, operand func() runtime.Expr) runtime.Expr {
	e, depth := operand(), p.depth
	for p.splitSign(); p.peek().is(one, other); p.splitSign() {
		p.nest() // each operator puts what came before it a level deeper
		e = runtime.Expr{Op: runtime.ExprOp(p.take().text), Of: []runtime.Expr{e, operand()}}
	}
	if p.peek().is("%") {
		p.fail(p.peek(), `unexpected "%"`, "for a remainder, write mod(a, n); a share is a plain number, such as 0.2")
	}
	p.depth = depth
	return e
}

// splitSign takes the "-1" of "a -1" apart, which the lexer has read as a number.
func (p *parser) splitSign() {
	if t := p.peek(); t.isSigned() {
		sign := token{kind: symbolToken, text: t.text[:1], start: t.start, end: t.start + 1}
		t.text, t.start = t.text[1:], t.start+1
		p.rest = append([]token{sign, t}, p.rest[1:]...)
	}
}

func (t token) isSigned() bool {
	return t.kind == numberToken && (t.text[0] == '-' || t.text[0] == '+')
}

// isArithmetic reports whether t, after an operand, goes on with its expression.
func (t token) isArithmetic() bool { return t.isSigned() || t.is("+", "-", "*", "/") }

func (p *parser) factor() runtime.Expr {
	defer p.nest()()
	t := p.peek()
	switch {
	case p.accept("-"):
		return runtime.Expr{Op: runtime.ExprNegate, Of: []runtime.Expr{p.factor()}}
	case p.accept("("):
		e := p.expression()
		p.expect(")", "")
		return e
	case p.opensChoice():
		return p.choice()
	case p.opensLoop("count"):
		return p.loop()
	case p.opensLoop("any"):
		p.fail(t, `"any" is a test, where a number is needed`, `write "count" for how many there are`)
	case p.opensLoop("least", "most"):
		p.fail(t, fmt.Sprintf("%s picks a thing, so it can only be the whole of a let", t),
			`write "let target = `+t.text+` ...", and read its fields, such as target.x`)
	case t.isName() && p.ahead(1).is("("):
		return p.call()
	case t.kind == numberToken, t.isName() && p.isConst(t) && p.names[t.text] == nil: // an input hides a const
		return runtime.Expr{Op: runtime.ExprNumber, Number: p.number()}
	}
	if s := p.lookUp(p.takeName("an input or a number"), runtime.TypeNumber); !s.isNumber() {
		p.fail(t, fmt.Sprintf("%s is no number", t), s.howToTest())
	}
	return runtime.Expr{Op: runtime.ExprName, Name: t.text}
}

// opensChoice tells the keyword "if" from an input or a const of that name.
func (p *parser) opensChoice() bool {
	return p.sees("if", "(") || p.sees("if") && p.names["if"] == nil && !p.isConst(p.peek())
}

// innerTest parses a test within an expression.
func (p *parser) innerTest() *runtime.Test {
	first, t := p.peek(), p.test()
	t.Walk(runtime.Visitor{Name: func(name *string) {
		if s := p.names[*name]; s != nil && s.variable {
			p.fail(first, fmt.Sprintf("arithmetic cannot read the variable %q", *name),
				"test the variable in the tree, and give each branch a let of its own")
		}
	}})
	return &t
}

// choice parses "if TEST then A else B".
func (p *parser) choice() runtime.Expr {
	p.take()
	e := runtime.Expr{Op: runtime.ExprIf, Test: p.innerTest()}
	for _, word := range []string{"then", "else"} {
		p.expect(word, `a chosen value looks like "if TEST then A else B", and B may be another`)
		e.Of = append(e.Of, p.expression())
	}
	return e
}

func (p *parser) call() runtime.Expr {
	name, _ := p.take(), p.take()
	f, ok := functions[name.text]
	e := runtime.Expr{Op: runtime.ExprOp(name.text)}
	switch {
	case !ok && p.typeOf(p.peek().text) == runtime.TypeList:
		p.fail(name, "unknown function "+name.String(), loopExample)
	case !ok:
		all := slices.Sorted(maps.Keys(functions))
		advice := cmp.Or(hint.DidYouMean(name.text, all), "the functions are "+strings.Join(all, ", "))
		p.fail(name, "unknown function "+name.String(), advice)
	case e.Op == runtime.ExprSince:
		p.since(&e)
	case !p.sees(")"):
		e.Of = separated(p, ",", p.expression)
	}
	if p.expect(")", ""); len(e.Of) < f.least || len(e.Of) > f.most {
		p.fail(name, fmt.Sprintf("%s has the wrong number of operands", name), "write it like this: "+f.example)
	}
	return e
}

// since parses a test or some actions. A lone name is a test only if it is a bool's.
func (p *parser) since(e *runtime.Expr) {
	switch t := p.peek(); {
	case t.isName() && p.ahead(1).is(","):
		e.Actions = separated(p, ",", p.actionName)
	case t.isName() && p.ahead(1).is(")") && p.typeOf(t.text) != runtime.TypeBool,
		p.ahead(1).isName() && p.ahead(2).is(")") && p.accept("action"):
		e.Name = p.actionName()
	default:
		e.Test = new(p.test())
	}
}

const loopExample = `for a list, write "least e in LIST by NUMBER", "most ...", "count e in LIST" or "any e in LIST"`

// opensLoop reports whether one of these words comes next, as in "count e in".
func (p *parser) opensLoop(words ...string) bool {
	each := p.ahead(1)
	return p.peek().is(words...) && each.isName() && !each.isConnective() && p.ahead(2).is("in")
}

// loop parses a "least", a "most", a "count" or an "any", which opensLoop has seen.
func (p *parser) loop() runtime.Expr {
	word, each, _, list := p.take(), p.take(), p.take(), p.take()
	if p.each != nil {
		p.fail(word, fmt.Sprintf("%s cannot stand within another walk through a list", word),
			fmt.Sprintf("give it a let of its own, which cannot read %q", p.each.Name))
	}
	thing := newSymbol(runtime.Input{Name: each.text, Type: typePick, Fields: p.fieldsOf(list)})
	if taken := p.declareFields(thing); taken != "" {
		p.fail(each, fmt.Sprintf("%q is already in use", taken), "call each thing something other than "+each.String())
	}
	e := runtime.Expr{Op: runtime.ExprOp(word.text), Each: each.text, List: list.text}
	if p.each = thing; p.accept("if") {
		e.Test = p.innerTest()
	}
	if word.is("least", "most") {
		opening := fmt.Sprintf("write %s %s in %s", e.Op, e.Each, e.List)
		p.expect("by", opening+" by NUMBER")
		if e.Of = []runtime.Expr{p.expression()}; p.sees("if") {
			p.fail(p.peek(), `"if" comes before "by"`, opening+" if TEST by NUMBER")
		}
	} else if p.peek().is("by", "where") {
		p.fail(p.peek(), fmt.Sprintf("%s takes no %s", word, p.peek()), `to leave some things out, write "if TEST"`)
	}
	for _, field := range thing.Fields {
		delete(p.names, each.text+"."+field.Name)
	}
	p.each = nil
	return e
}
