package syntax

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

func (p *parser) constant(l *line) {
	if !p.accept("const") {
		return
	}
	k := runtime.Const{Name: p.takeName("the const's name").text, Source: l.Source}
	p.expect("=", "")
	p.Spots[editor.Slot{Const: k.Name}] = editor.Spot{Span: p.span(p.peek())}
	k.Value = p.plainNumber()
	p.expectEnd()
	p.consts[k.Name], p.Consts = k.Value, append(p.Consts, k)
}

var declarationKeywords = []string{
	"input", "const", "let", "var", "action", "tree", "state", "restart", "delay", "approximated",
}

func (p *parser) declaration(l *line) {
	switch keyword := p.take(); {
	case keyword.is("const", "let"):
		return
	case keyword.is("tree"):
		p.trees[p.takeName("the tree's name").text] = true
		return
	case keyword.is("state"):
		p.states[p.takeName("the state's name").text] = true
		return
	case keyword.is("input"):
		p.input(l)
	case keyword.is("var"):
		p.variable(l)
	case keyword.is("action"):
		p.action(l)
	case keyword.is("settings"):
		p.settings(l)
	case keyword.is("restart", "delay", "approximated"):
		p.aboutBrain(keyword)
		p.Comment = editor.Lines(p.Comment, l.Above, l.Note)
	default:
		const advice = `a brain is .tree text or JSON; its steps stand indented under "tree NAME:" or "state NAME:"`
		p.fail(keyword, "expected input, const, let, var, action, tree or state, found "+keyword.String(),
			cmp.Or(hint.DidYouMean(keyword.text, declarationKeywords), advice))
	}
	p.expectEnd()
}

func (p *parser) input(l *line) {
	name := p.takeName("the input's name")
	p.expect(":", "")
	if p.sees("optional", "list", "of") {
		p.fail(p.peek(), "a list cannot be optional", "a list that the game does not give is empty")
	}
	in := runtime.Input{Name: name.text, Type: runtime.TypeList}
	if p.accept("list", "of") {
		in.Fields = p.fields()
	} else {
		in = p.typed(name.text)
	}
	in.Source = l.Source
	p.declare("input", name, in)
	p.Inputs = append(p.Inputs, in)
}

const listExample = `a list looks like "input enemies: list of x: number, y: number"`

// fields parses what follows "list of".
func (p *parser) fields() (fields []runtime.Input) {
	for more := true; more; more = p.accept(",") && !p.atEnd() {
		name := p.takeName("a field's name")
		p.require(p.accept(":"), `":" and the field's type`, listExample)
		if slices.ContainsFunc(fields, func(other runtime.Input) bool { return other.Name == name.text }) {
			p.fail(name, fmt.Sprintf("field %s is declared twice", name), "")
		} else if p.sees("list", "of") {
			p.fail(p.peek(), "a list cannot hold lists", "make it an input of its own")
		}
		fields = append(fields, p.typed(name.text))
	}
	return fields
}

// endsType reports whether t is what follows the type of an input or of a field.
func (t token) endsType() bool { return t.kind == endToken || t.is(",") }

// typed parses any type but a list.
func (p *parser) typed(name string) runtime.Input {
	in := runtime.Input{Name: name}
	in.Optional = !p.ahead(1).is("|") && !p.ahead(1).endsType() && p.accept("optional")
	if p.ahead(1).is("|") || !p.peek().is("number", "integer", "bool") {
		in.Type, in.Values = runtime.TypeEnum, p.enumValues()
		return in
	}
	if in.Type = runtime.Type(p.take().text); in.Type != runtime.TypeBool && !p.peek().endsType() {
		least, most := p.numbers()
		p.require(most != nil, `".."`, "")
		in.Range = &runtime.Range{Min: least.Value, Max: cmp.Or(most, least).Value}
	}
	return in
}

// foreignTypes are what programmers write out of habit. Alone after the colon,
// one would otherwise be an enum of one value.
var foreignTypes = map[string]string{
	"float": "number", "double": "number", "real": "number", "numeric": "number", "int": "integer", "long": "integer",
	"boolean": "bool", "string": "", "text": "", "enum": "", "optional": "",
}

func (p *parser) enumValues() []string {
	t := p.peek()
	if t.kind == wordToken && !p.ahead(1).is("|") {
		meant, foreign := foreignTypes[strings.ToLower(t.text)]
		if !foreign {
			meant, foreign = hint.Nearest(t.text, []string{"number", "integer", "bool"})
		}
		advice := `the types are number, integer, bool, values such as "idle | alert", and "list of x: number"`
		if meant != "" {
			advice = fmt.Sprintf("did you mean %q?", meant)
		}
		if foreign || !p.ahead(1).endsType() {
			p.fail(t, "unknown type "+t.String(), advice)
		}
	}
	p.require(t.isName() || t.kind == numberToken, "a type", "")
	return separated(p, "|", func() string { return p.enumValue().text })
}

// enumValue reads a name, or a numeral that stands for its text.
func (p *parser) enumValue() token {
	p.require(p.peek().isName() || p.peek().kind == numberToken, "a value", "")
	return p.take()
}

func (p *parser) variable(l *line) {
	name := p.takeName("the variable's name")
	v := runtime.Variable{Name: name.text, Type: runtime.TypeBool, Source: l.Source}
	if p.expect(":", ""); p.ahead(1).is("|") || p.peek().kind == quotedToken {
		v.Type, v.Values = runtime.TypeEnum, p.enumValues()
	} else {
		const advice = `a variable looks like "var alert: bool" or "var mood: calm | angry"`
		p.require(p.accept("bool"), `"bool" or a list of values`, advice)
	}
	s := p.declare("variable", name, runtime.Input{Type: v.Type, Values: v.Values})
	if s.variable = true; p.accept("=") {
		v.Initial = p.value(s)
	}
	p.Variables = append(p.Variables, v)
}

// declareLet names a let, and the fields of one that picks.
func (p *parser) declareLet(*line) {
	if !p.accept("let") {
		return
	}
	name := p.takeName("the let's name")
	p.expect("=", "")
	switch s := p.declare("let", name, runtime.Input{Type: runtime.TypeNumber}); {
	case p.opensLoop("any"):
		s.Type = runtime.TypeBool
	case p.opensLoop("least", "most"):
		s.Type, s.Fields = typePick, p.fieldsOf(p.ahead(3))
		if taken := p.declareFields(s); taken != "" {
			message := fmt.Sprintf("%q is already declared, and this pick would have a field of that name", taken)
			p.fail(name, message, "give the let another name")
		}
	}
}

func (p *parser) let(l *line) {
	let := runtime.Let{Name: p.take().text, Source: l.Source}
	if p.expect("=", ""); p.opensLoop("least", "most", "any") {
		let.Value = p.loop()
	} else {
		let.Value = p.expression()
	}
	if p.peek().isComparison() {
		p.fail(p.peek(), "a let names a number, not a test", "compare it where it is used")
	}
	p.expectEnd()
	p.Lets = append(p.Lets, let)
}

var actionProperties = []string{"commit", "held", "lasts", "sends", "minor", "priority"}

func (p *parser) action(l *line) {
	a := runtime.Action{Name: p.takeName("the action's name").text, Source: l.Source}
	flags := map[string]*bool{"commit": &a.Commit, "held": &a.Held, "minor": &a.Minor}
	for p.require(p.atEnd() || p.accept(":"), `":"`, ""); !p.atEnd(); p.accept(",") {
		switch {
		case p.peek().is("commit", "held", "minor"):
			*flags[p.take().text] = true
		case p.accept("priority", "=") || p.accept("priority"):
			t, priority := p.peek(), p.number()
			if a.Priority = int(priority.Value); float64(a.Priority) != priority.Value || math.Abs(priority.Value) > 1e9 {
				p.fail(t, "a priority must be a whole number within ±1000000000", "")
			}
		case p.accept("lasts", "=") || p.accept("lasts"):
			if a.Lasts = p.number(); p.peek().is("s", "seconds", "ms", "ticks") {
				p.fail(p.peek(), "unexpected "+p.peek().String(), `"lasts" takes seconds, with no unit: "lasts 0.5"`)
			}
		case p.accept("sends"):
			a.Sends = append(a.Sends, p.send())
			for p.ahead(2).is("=") && !p.ahead(1).is(actionProperties...) && p.accept(",") {
				a.Sends = append(a.Sends, p.send())
			}
		default:
			p.require(false, "commit, held, lasts, sends, minor or priority", hint.DidYouMean(p.peek().text, actionProperties))
		}
	}
	p.Actions = append(p.Actions, a)
}

func (p *parser) send() runtime.Send {
	name := p.takeName("a control's name")
	p.expect("=", `write "sends stick_x = -1, stick_y = 0"`)
	return runtime.Send{Name: name.text, Value: p.plainNumber()}
}

// aboutBrain parses a line about the whole brain.
func (p *parser) aboutBrain(keyword token) {
	switch keyword.text {
	case "restart":
		p.RestartNextTick = p.accept("next") && p.accept("tick")
		p.require(p.RestartNextTick, `"restart next tick"`, "")
	case "delay":
		p.Delay = p.number().Value
	default:
		var a runtime.Approximation
		if p.peek().kind == quotedToken {
			a.Node = p.take().text
		}
		if p.accept("in") {
			a.File = p.takeName("a file's name").text
		}
		if p.accept("at") {
			p.expect("line", "")
			a.Line = int(min(max(p.plainNumber(), 0), math.MaxInt32))
		}
		p.expect(":", "")
		a.Reason = p.takeName("the reason, in double quotes").text
		p.Approximated = append(p.Approximated, a)
	}
}

// settings parses the rest of a line such as: settings Shoot: speed = "3", "argument 1" = "'left'"
func (p *parser) settings(l *line) {
	s := runtime.Settings{Of: p.takeName("a node's name").text, Values: map[string]string{}, Source: l.Source}
	for more := p.accept(":"); more; more = p.accept(",") {
		name := p.takeName("a setting's name").text
		p.expect("=", "")
		s.Values[name] = p.takeName("its value, in double quotes").text
	}
	p.Settings = append(p.Settings, s)
}
