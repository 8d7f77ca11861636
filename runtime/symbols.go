package runtime

import "cmp"

// A symbol is what a test or an expression can read by name: an input, a variable, a let or a field.
type symbol struct {
	*Input
	variable bool
	// let is the let itself, or the pick that this is a field of.
	let *Let
	// field is its position among the fields of its list, or None.
	field int32
	// expr is the expression that reads it, once it has been lowered.
	expr  int32
	codes map[string]int
}

// code returns the position of one of its values, or [Unlisted].
func (s *symbol) code(value string) int {
	if s.codes == nil {
		s.codes = positions(s.Values)
	}
	return codeIn(s.codes, value)
}

func positions(names []string) map[string]int {
	m := make(map[string]int, len(names))
	for i, name := range names {
		m[name] = i
	}
	return m
}

func codeIn(positions map[string]int, value string) int {
	if code, listed := positions[value]; listed {
		return code
	}
	return Unlisted
}

// A scope has the symbols of a definition and, within a loop, the fields of its thing.
type scope struct {
	names, thing map[string]*symbol
}

// newScope takes any definition, valid or not.
func newScope(d *Definition) scope {
	s := scope{names: make(map[string]*symbol, len(d.Inputs))}
	declare := func(in *Input) *symbol {
		s.names[in.Name] = &symbol{Input: in, field: None, expr: None}
		return s.names[in.Name]
	}
	for i := range d.Inputs {
		declare(&d.Inputs[i])
	}
	for _, v := range d.Variables {
		declare(v.input()).variable = true
	}
	for i := range d.Lets {
		let := &d.Lets[i]
		if declare(&Input{Name: let.Name, Type: let.Value.kind()}).let = let; let.Value.kind() == typePick {
			s.declareFields(s.names, let.Name, let.Value.List, let)
		}
	}
	return s
}

func (s scope) declareFields(into map[string]*symbol, owner, list string, pick *Let) {
	fields := s.lookUp(list).Fields
	for i := range fields {
		into[owner+"."+fields[i].Name] = &symbol{Input: &fields[i], let: pick, field: int32(i), expr: None}
	}
}

// within returns the scope inside an expression that goes through a list.
func (s scope) within(loop *Expr) scope {
	s.thing = map[string]*symbol{}
	s.declareFields(s.thing, loop.Each, loop.List, nil)
	return s
}

// unknown is the symbol of a name that has none.
var unknown = &symbol{Input: &Input{}, codes: map[string]int{}}

func (s scope) lookUp(name string) *symbol { return cmp.Or(s.thing[name], s.names[name], unknown) }

// input returns the variable as an input. A bool has its two values listed.
func (v Variable) input() *Input {
	if v.Type == TypeBool {
		v.Values = []string{"false", "true"}
	}
	return &Input{Name: v.Name, Type: v.Type, Values: v.Values}
}

// typePick is the type of a let that picks one thing of a list.
const typePick Type = "pick"

// kind returns the type of an expression's value.
func (e *Expr) kind() Type {
	switch {
	case e.Op == ExprAny:
		return TypeBool
	case among(e.Op, ExprLeast, ExprMost):
		return typePick
	}
	return TypeNumber
}

func (t Type) numeric() bool { return t == TypeNumber || t == TypeInteger }

func (t Type) like(other Type) bool { return t == other || t.numeric() && other.numeric() }

func (in Input) isList() bool { return in.Type == TypeList }
