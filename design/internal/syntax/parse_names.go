package syntax

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/spell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// typePick is the type of a let that picks one thing of a list.
const typePick runtime.Type = "pick"

// A symbol is what a test can ask about: an input, a let, a variable or a field.
type symbol struct {
	runtime.Input
	has      map[string]bool // Values, as a set
	variable bool
}

func newSymbol(in runtime.Input) *symbol {
	s := &symbol{Input: in, has: map[string]bool{}}
	for _, v := range in.Values {
		s.has[v] = true
	}
	return s
}

func (s *symbol) isNumber() bool {
	return s.Type == runtime.TypeNumber || s.Type == runtime.TypeInteger
}

// fieldNames lists what can be read of a thing.
func (s *symbol) fieldNames() string {
	return spell.Names(lists.Map(s.Fields, func(field runtime.Input) string { return s.Name + "." + field.Name }), ", ")
}

func (s *symbol) howToTest() string {
	example := spell.Input(s.Name)
	switch {
	case s.Type == runtime.TypeList:
		return fmt.Sprintf(`pick one thing, as in "let one = least e in %s by NUMBER", or write "count e in %[1]s"`, example)
	case s.Type == typePick:
		return fmt.Sprintf(`write "%s is missing", or read a field: %s`, example, s.fieldNames())
	case s.isNumber():
		example += " > 0"
	case len(s.Values) > 0:
		example += " == " + spell.Name(s.Values[0])
	}
	return "test it like this: " + example
}

func (p *parser) declare(what string, name token, in runtime.Input) *symbol {
	if in.Name = name.text; p.names[in.Name] != nil {
		p.fail(name, fmt.Sprintf("%s %s is declared twice", what, name), "")
	}
	p.names[in.Name] = newSymbol(in)
	return p.names[in.Name]
}

// declareFields names the fields of a thing, up to one whose name is taken.
func (p *parser) declareFields(thing *symbol) (taken string) {
	for _, field := range thing.Fields {
		if field.Name = thing.Name + "." + field.Name; p.names[field.Name] != nil {
			return field.Name
		}
		p.names[field.Name] = newSymbol(field)
	}
	return ""
}

// typeOf returns "" for a name that has no symbol.
func (p *parser) typeOf(name string) runtime.Type {
	if s := p.names[name]; s != nil {
		return s.Type
	}
	return ""
}

// fieldsOf returns the fields of the list that a token names.
func (p *parser) fieldsOf(list token) []runtime.Input {
	switch {
	case !list.isName():
		p.fail(list, "expected a list, found "+list.String(), "")
	case p.typeOf(list.text) == runtime.TypeList:
		return p.names[list.text].Fields
	case p.names[list.text] != nil:
		p.fail(list, list.String()+" is no list", listExample)
	}
	all := maps.Clone(p.names)
	maps.DeleteFunc(all, func(_ string, s *symbol) bool { return s.Type != runtime.TypeList })
	known(p, "list", list, all)
	return nil
}

// lookUp returns a name's symbol, or an empty one after a fault. A parser that infers
// gives a new name the type that its use suggests.
func (p *parser) lookUp(name token, use runtime.Type) *symbol {
	switch {
	case p.names[name.text] != nil:
		return p.names[name.text]
	case p.infer:
		return p.declare("input", name, runtime.Input{Type: use})
	case name.is("pi"):
		p.fail(name, `unknown input "pi"`, `declare "const pi = 3.141592653589793"`)
	case p.each != nil && name.text == p.each.Name:
		p.fail(name, name.String()+" is a whole thing", "read one of its fields: "+p.each.fieldNames())
	case p.ahead(1).is("in") && !p.peek().isConnective(), p.typeOf(p.peek().text) == runtime.TypeList:
		p.fail(name, "unknown input "+name.String(), loopExample) // as in "sum e in" or "count enemies"
	}
	for i, c := range name.text {
		owner := p.names[name.text[:i]]
		if p.each != nil && p.each.Name == name.text[:i] {
			owner = p.each
		}
		switch {
		case c != '.' || owner == nil:
		case owner.Type == typePick:
			p.fail(name, fmt.Sprintf("%q has no field %q", owner.Name, name.text[i+1:]), "it has "+owner.fieldNames())
		case owner.Type == runtime.TypeList:
			p.fail(name, fmt.Sprintf("%q is a list, so %s is no one value", owner.Name, name), owner.howToTest())
		}
	}
	known(p, "input", name, p.names)
	return &symbol{}
}

// typeFromUse returns the type that the rest of a test asks of the name before it.
func (p *parser) typeFromUse() runtime.Type {
	op := p.peek()
	at, asksForValue := map[string]int{"==": 1, "!=": 1, "in": 2, "not": 3}[op.text]
	value, after := p.ahead(at), p.ahead(at+1)
	switch s := p.names[value.text]; {
	case op.isOrder(), op.is("is"):
		return runtime.TypeNumber
	case !asksForValue, value.is("true", "false"):
		return runtime.TypeBool
	case !value.isName(), p.isConst(value), after.is("("), after.isArithmetic(), s != nil && s.isNumber():
		return runtime.TypeNumber
	}
	return runtime.TypeEnum
}

// actionName reads the name of an action, which a leaf further down may give.
func (p *parser) actionName() string {
	t := p.takeName("an action's name")
	p.remembered = append(p.remembered, t)
	return t.text
}

// checkRemembered makes sure that each "doing" and "since" names an action.
func (p *parser) checkRemembered() {
	actions := actionsOfLeaves(&p.Definition)
	for _, a := range p.Actions {
		actions[a.Name] = true
	}
	for _, t := range p.remembered {
		if s := p.names[t.text]; s != nil && s.Type != runtime.TypeBool && !actions[t.text] {
			p.fail(t, fmt.Sprintf("%s is neither an action nor a bool", t), s.howToTest())
		}
		known(p, "action", t, actions)
	}
}

func actionsOfLeaves(def *runtime.Definition) map[string]bool {
	actions := map[string]bool{}
	def.Walk(runtime.Visitor{Node: func(n *runtime.Node) {
		if n.Kind == runtime.KindAction {
			actions[n.Name] = true
		}
	}})
	return actions
}

// known reports an unknown name with the nearest of those that there are.
func known[V any](p *parser, what string, t token, names map[string]V) V {
	v, ok := names[t.text]
	if !ok && p.err == nil {
		advice := cmp.Or(hint.DidYouMean(t.text, slices.Sorted(maps.Keys(names))), unknownAdvice[what])
		p.fail(t, fmt.Sprintf("unknown %s %s", what, t), advice)
	}
	return v
}

var unknownAdvice = map[string]string{
	"input":    `declare it at the top, as in "input NAME: number" or "input NAME: bool"`,
	"const":    `write a number, or declare it at the top, as in "const NAME = 4"`,
	"list":     listExample,
	"value":    "add it to the declaration",
	"variable": `declare it at the top, as in "var NAME: bool"`,
	"action":   "name one of the brain's actions; since() also takes a bool input or a test",
}
