package syntax

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/internal/spell"
	"github.com/playtree/playtree/runtime"
)

func (p *parser) test() runtime.Test {
	return joinTests(runtime.OpOr, separated(p, "or", func() runtime.Test {
		parts := separated(p, "and", p.operand)
		if p.sees("|") {
			p.fail(p.peek(), `unexpected "|"`, `write "or", or "x in (a, b)"`)
		}
		return joinTests(runtime.OpAnd, parts)
	}))
}

func joinTests(op runtime.Op, parts []runtime.Test) runtime.Test {
	if len(parts) == 1 {
		return parts[0]
	}
	return runtime.Test{Op: op, Of: parts}
}

func negated(t runtime.Test, when bool) runtime.Test {
	if when {
		return editor.Not(t)
	}
	return t
}

func (p *parser) operand() runtime.Test {
	defer p.nest()()
	first, second := p.peek(), p.ahead(1)
	switch {
	case !p.isInputNamedNot() && p.accept("not"):
		return editor.Not(p.operand())
	case p.opensLoop("any"):
		return runtime.Test{Op: runtime.OpTrue, Left: new(p.loop())}
	case second.isName() && (p.names["doing"] == nil || !second.isConnective()) && p.accept("doing"):
		return runtime.Test{Op: runtime.OpDoing, Action: p.actionName()}
	case first.is("(") && !p.opensExpression():
		p.take()
		t := p.test()
		p.expect(")", "")
		return t
	case p.atLoneName() && (!p.isConst(first) || p.names[first.text] != nil):
		return p.question(p.take())
	}
	p.require(first.isName() || first.kind == numberToken || first.is("(", "-"), "an input", `a test looks like "hp < 20"`)
	left := p.expression()
	if left.Op == runtime.ExprName {
		return p.comparison(runtime.Test{Input: left.Name})
	}
	return p.comparison(runtime.Test{Left: &left})
}

// atLoneName reports whether a name comes next that is no start of a longer expression.
func (p *parser) atLoneName() bool {
	goesOn := p.ahead(1).is("(", "%") || p.ahead(1).isArithmetic()
	return p.peek().isName() && !goesOn && !p.opensChoice() && !p.opensLoop("least", "most", "count", "any")
}

func (t token) isConnective() bool { return t.is(spell.Connectives...) }
func (t token) isOrder() bool      { return t.is("<", "<=", ">", ">=") }
func (t token) isComparison() bool { return t.isOrder() || t.is("==", "!=") }

// isInputNamedNot tells such an input from the keyword, by what follows it.
func (p *parser) isInputNamedNot() bool {
	after := p.ahead(1)
	isOperand := p.names[after.text] != nil || !after.isConnective() || after.is("not") && !p.ahead(2).is("in")
	startsTest := after.is("(", "-") || after.kind == numberToken || after.isName() && isOperand
	return p.names["not"] != nil && !startsTest
}

// opensExpression tells the bracket of "(a + b) < 3" from that of "(a < 3)".
func (p *parser) opensExpression() bool {
	after := p.ahead(p.peek().closedAt + 1)
	return after.isArithmetic() || after.isComparison() || after.is("=", "is")
}

// question parses what follows the name of an input, a let or a variable.
func (p *parser) question(name token) runtime.Test {
	s := p.lookUp(name, p.typeFromUse())
	switch op := p.peek(); {
	case s.Type == runtime.TypeList:
		p.fail(name, fmt.Sprintf("%s is a list, not one value", name), s.howToTest())
	case s.Type == typePick && !op.is("is"):
		p.fail(name, fmt.Sprintf("%s is a whole thing", name), s.howToTest())
	case s.Type == runtime.TypeBool && op.isOrder() && p.each != nil:
		p.fail(op, fmt.Sprintf("%s is no number, so it has no order", name),
			`to compare a count, put it in brackets: "(count e in enemies if TEST) >= 3"`)
	case p.accept("in") || p.accept("not", "in"):
		return negated(p.list(s), op.is("not"))
	case !s.isNumber() && (p.accept("==") || p.accept("!=")):
		return negated(p.equal(s), op.is("!="))
	case !s.isNumber() && op.isOrder():
		p.fail(op, fmt.Sprintf("%s is no number, so it has no order", name), s.howToTest())
	case op.isComparison(), op.is("=", "is"):
		return p.comparison(runtime.Test{Input: s.Name})
	case s.Type != runtime.TypeBool:
		p.fail(name, fmt.Sprintf("%s is no bool, so it cannot stand alone", name), s.howToTest())
	}
	return runtime.Test{Op: runtime.OpTrue, Input: s.Name}
}

// comparison parses the rest of t, which has its left side.
func (p *parser) comparison(t runtime.Test) runtime.Test {
	op := p.peek()
	if not := p.accept("is", "not"); not || p.accept("is") {
		t.Op = runtime.OpMissing
		p.expect("missing", `to test for a value, write "=="`)
		return negated(t, not)
	}
	if op.is("=") {
		p.fail(op, `unexpected "="`, `write "==" to compare`)
	}
	p.require(op.isComparison(), `a comparison such as "< 20"`, "")
	t.Op = runtime.Op(strings.Replace(p.take().text, "!", "=", 1))
	// A name that stands alone here is a const first, and is likely meant as one.
	if first := p.peek(); p.atLoneName() && (p.isConst(first) || p.names[first.text] == nil && !p.infer) {
		t.Number = p.number()
	} else if right := p.expression(); right.Op == runtime.ExprNumber {
		t.Number = right.Number
	} else {
		t.Right = &right
	}
	return negated(t, op.is("!="))
}

func (p *parser) equal(s *symbol) runtime.Test {
	t := runtime.Test{Op: runtime.OpEqual, Input: s.Name, Number: &runtime.Number{}}
	switch {
	case s.Type == runtime.TypeEnum:
		return runtime.Test{Op: runtime.OpIn, Input: s.Name, Values: []string{p.value(s)}}
	case s.isNumber():
		t.Number = p.number()
	case p.value(s) == "true":
		t.Number.Value = 1
	}
	return t
}

// value reads one of the values of an enum or a bool.
func (p *parser) value(s *symbol) string {
	if s.Type != runtime.TypeEnum {
		p.require(p.peek().is("true", "1", "false", "0"), "true or false", "")
		return strconv.FormatBool(p.take().is("true", "1"))
	}
	value := p.enumValue()
	if p.infer && !s.has[value.text] {
		s.Values, s.has[value.text] = append(s.Values, value.text), true
	}
	known(p, "value", value, s.has)
	return value.text
}

// list parses the brackets after "in". On a number it means "== ... or == ...".
func (p *parser) list(s *symbol) runtime.Test {
	p.expect("(", "")
	parts := []runtime.Test{p.equal(s)}
	for p.accept(",") && !p.peek().is(")") {
		if next := p.equal(s); next.Op == runtime.OpIn {
			parts[0].Values = append(parts[0].Values, next.Values...)
		} else {
			parts = append(parts, next)
		}
	}
	p.expect(")", "")
	return joinTests(runtime.OpOr, parts)
}
