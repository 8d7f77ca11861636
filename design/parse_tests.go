package design

import (
	"fmt"

	"github.com/playtree/playtree/runtime"
)

func (p *parser) test() runtime.Test {
	return p.joinedBy(runtime.OpOr, func() runtime.Test { return p.joinedBy(runtime.OpAnd, p.operand) })
}

func (p *parser) joinedBy(op runtime.Op, part func() runtime.Test) runtime.Test {
	parts := []runtime.Test{part()}
	for p.accept(string(op)) {
		parts = append(parts, part())
	}
	if p.peek().is("|") {
		p.fail(p.peek(), `unexpected "|"`, `write "or", or "x in (a, b)"`)
	}
	return all(op, parts)
}

func all(op runtime.Op, parts []runtime.Test) runtime.Test {
	if len(parts) == 1 {
		return parts[0]
	}
	return runtime.Test{Op: op, Of: parts}
}

func negated(t runtime.Test, when bool) runtime.Test {
	if !when {
		return t
	}
	return runtime.Test{Op: runtime.OpNot, Of: []runtime.Test{t}}
}

func (p *parser) operand() runtime.Test {
	defer p.nest()()
	if p.negates() {
		p.take()
		return negated(p.operand(), true)
	}
	if p.accept("(") {
		t := p.test()
		p.expect(")")
		return t
	}
	if !p.peek().isName() {
		p.expected("an input", `a test starts with its input, as in "hp < 20"`)
	}
	name := p.take()
	i, ok := known(p, "input", name, p.inputs)
	if !ok {
		return runtime.Test{}
	}
	return p.question(name, i)
}

// negates tells the keyword "not" from an input of that name.
func (p *parser) negates() bool {
	if _, isInput := p.inputs["not"]; !isInput || !p.peek().is("not") {
		return p.peek().is("not")
	}
	after := p.ahead(1)
	_, beforeInput := p.inputs[after.text]
	return after.is("(") || after.isName() && beforeInput
}

// question parses what follows an input's name.
func (p *parser) question(name token, input int) runtime.Test {
	in := &p.def.Inputs[input]
	switch op := p.peek(); {
	case p.accept("is"):
		not := p.accept("not")
		if !p.accept("missing") {
			p.expected(`"missing"`, `to test for a value, write "=="`)
		}
		return negated(runtime.Test{Op: runtime.OpMissing, Input: in.Name}, not)
	case op.is("in"), op.is("not") && p.ahead(1).is("in"):
		not := p.accept("not")
		p.take()
		return negated(p.list(input), not)
	case p.accept("=="), p.accept("!="):
		return negated(p.equal(input), op.is("!="))
	case op.is("<"), op.is("<="), op.is(">"), op.is(">="):
		if in.Type == runtime.TypeBool || in.Type == runtime.TypeEnum {
			p.fail(op, fmt.Sprintf("%s is no number, so it has no order", name), howToTest(in))
		}
		return runtime.Test{Op: runtime.Op(p.take().text), Input: in.Name, Number: p.number()}
	case op.is("="):
		p.fail(op, `unexpected "="`, `write "==" to compare`)
	case in.Type != runtime.TypeBool:
		p.fail(name, fmt.Sprintf("%s is no bool, so it cannot stand alone", name), howToTest(in))
	}
	return runtime.Test{Op: runtime.OpTrue, Input: in.Name}
}

func howToTest(in *runtime.Input) string {
	example := inputName(in.Name)
	switch in.Type {
	case runtime.TypeEnum:
		example += " == " + quoteName(in.Values[0])
	case runtime.TypeNumber, runtime.TypeInteger:
		example += " > 0"
	}
	return "test it like this: " + example
}

func (p *parser) equal(input int) runtime.Test {
	in := &p.def.Inputs[input]
	t := runtime.Test{Op: runtime.OpEqual, Input: in.Name}
	switch at := p.peek(); in.Type {
	case runtime.TypeEnum:
		value := p.enumValue("a value")
		known(p, "value", value, p.values[input])
		t.Op, t.Values = runtime.OpIn, []string{value.text}
	case runtime.TypeBool:
		value := 0.0
		if p.accept("true") || p.accept("1") {
			value = 1
		} else if !p.accept("false") && !p.accept("0") {
			p.expected("true or false", "")
		}
		t.Number = &runtime.Number{Value: p.record(at, value, 1)}
	default:
		t.Number = p.number()
	}
	return t
}

// list parses the brackets after "in". On a number it means "== ... or == ...".
func (p *parser) list(input int) runtime.Test {
	p.expect("(")
	parts := []runtime.Test{p.equal(input)}
	for p.accept(",") && !p.peek().is(")") {
		if next := p.equal(input); next.Op == runtime.OpIn {
			parts[0].Values = append(parts[0].Values, next.Values...)
		} else {
			parts = append(parts, next)
		}
	}
	p.expect(")")
	return all(runtime.OpOr, parts)
}
