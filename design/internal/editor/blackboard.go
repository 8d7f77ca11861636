package editor

import (
	"maps"
	"math"
	"regexp"
	"slices"

	"github.com/playtree/playtree/runtime"
)

// A Key is a value that built-in nodes test and set.
type Key struct {
	Name string
	// Kind is ProbeVariable for the blackboard, or ProbeProperty for the agent.
	Kind ProbeKind
}

// A keyUse is what the survey has found of a key, and what follows from that.
type keyUse struct {
	Key
	tests, sets []Value
	initial     Value
	// ordered says that a test asks more than equality, and shared that something
	// sets it which the tree cannot follow.
	ordered, shared bool

	name   string
	typ    runtime.Type // empty where it is no one type, so that each test is a bool input
	values []string
	said   bool // that it is approximated
	own    bool // a variable of the brain, and not an input
}

func (b *Builder) use(k Key) *keyUse {
	s := b.survey
	if s.keys[k] == nil {
		s.keys[k] = &keyUse{Key: k, shared: k.Kind == ProbeProperty}
		s.inOrder = append(s.inOrder, s.keys[k])
	}
	return s.keys[k]
}

// Initially gives the value that a key has before the first tick.
func (b *Builder) Initially(k Key, v Value) { b.use(k).initial = v }

// Share says that more than the tree's own nodes may set a key.
func (b *Builder) Share(k Key) { b.use(k).shared = true }

// Touches reports whether a built-in node tests or sets a key.
func (b *Builder) Touches(k Key) bool { return len(b.use(k).tests) > 0 || b.use(k).sets != nil }

var quotedWord = regexp.MustCompile(`["']([^"'\n]+)["']`)

// Mention takes each key that a script or its parameters name to be set by that script.
func (b *Builder) Mention(code string, params []Param) {
	if !b.surveying {
		return
	}
	for _, m := range quotedWord.FindAllStringSubmatch(code, -1) {
		b.survey.mentions[m[1]] = true
	}
	for _, p := range params {
		b.survey.mentions[p.Value.Text] = true
	}
}

var keyTypes = map[Kind]runtime.Type{Bool: runtime.TypeBool, Number: runtime.TypeNumber, String: runtime.TypeEnum}

// decideKeys gives each tested key a type, and says whose it is. Nothing in a tree's
// file says whether the game sets a key too. It is taken for the tree's own only if
// the tree gives it two values, counting the initial one, and no script names it.
func (s *survey) decideKeys(explain Map, taken names) {
	for _, u := range s.inOrder {
		if len(u.tests) == 0 || !sameKind(u.tests, u.tests[0].Kind) || slices.ContainsFunc(u.tests, isEmptyText) {
			continue
		}
		kind := u.tests[0].Kind
		if u.typ = keyTypes[kind]; u.typ == "" || u.ordered && kind != Number {
			u.typ = ""
			continue
		}
		given := slices.Clone(u.sets)
		if u.initial.Kind != Null {
			given = append(given, u.initial)
		}
		word, _ := explain.Word(u.Name)
		u.own = word != "input" && !u.shared && !u.ordered && sameKind(given, kind) && !slices.ContainsFunc(given, isEmptyText) &&
			(word == "var" || len(spellings(given)) > 1 && !s.mentions[u.Name])
		u.name, u.values = taken.unique(u.Name), spellings(u.tests)
		// A key that has no value yet is neither true nor false.
		onlyTrue := kind == Bool && slices.Equal(u.values, []string{"true"})
		if u.own && (kind != Bool || u.initial.Kind == Null && !onlyTrue) {
			u.typ, u.values = runtime.TypeEnum, spellings(slices.Concat(u.tests, given))
			if u.initial.Kind == Null {
				u.values = slices.Insert(u.values, 0, "(unset)")
			}
		}
		if u.typ != runtime.TypeEnum {
			u.values = nil
		}
	}
}

func isEmptyText(v Value) bool { return v.Kind == String && v.Text == "" }

func sameKind(values []Value, kind Kind) bool {
	return !slices.ContainsFunc(values, func(v Value) bool { return v.Kind != kind })
}

func spellings(values []Value) []string {
	set := map[string]bool{}
	for _, v := range values {
		set[v.String()] = true
	}
	return slices.Sorted(maps.Keys(set))
}

// Variable adds one that the importer needs: an enum or, without values, a bool.
func (b *Builder) Variable(o Origin, name string, values []string) string {
	v := runtime.Variable{Name: b.consts.unique(name), Type: runtime.TypeBool, Values: values, Source: b.source(o)}
	if values != nil {
		v.Type = runtime.TypeEnum
	}
	b.Definition.Variables = append(b.Definition.Variables, v)
	return v.Name
}

// Assign returns the node that sets a variable of the brain.
func (b *Builder) Assign(o Origin, variable, value string) runtime.Node {
	return b.Node(o, runtime.Node{Kind: runtime.KindSet, Name: variable, Value: value})
}

// WithOther returns the values of an enum input that is known only from its tests. The
// game may well have more, and a check or a comparison must allow for that.
func WithOther(values []string) []string {
	const other = "(other)"
	if values == nil || slices.Contains(values, other) {
		return values
	}
	return append(slices.Clone(values), other)
}

func (b *Builder) declare(o Origin, u *keyUse) {
	if !u.own {
		b.input(o, u.name, u.typ, WithOther(u.values))
		return
	}
	if !b.inputs[u.name] {
		b.inputs[u.name] = true
		v := runtime.Variable{Name: u.name, Type: u.typ, Values: u.values, Source: b.source(o.Bare())}
		if v.Note = "if the game sets it too, write \"" + u.Name + " = input\" in a map"; u.initial.Kind != Null {
			v.Initial = u.initial.String()
		}
		b.Definition.Variables = append(b.Definition.Variables, v)
	}
}

// A Comparison is a built-in test of a key.
type Comparison struct {
	Key
	// Op is ==, !=, <, <=, > or >=.
	Op    string
	Value Param
	// Default is a literal for a key that has no value, or is empty.
	Default string
}

var opWords = map[string]string{"==": "is", "!=": "is not", "<": "below", "<=": "at most", ">": "above", ">=": "at least"}

// Compare returns the node for a comparison.
func (b *Builder) Compare(o Origin, c Comparison) runtime.Node {
	u, v := b.use(c.Key), c.Value.Value
	opaque := Leaf{Origin: o, Name: Join(c.Name, opWords[c.Op], v.String()), Role: Condition, BuiltIn: true}
	if b.surveying {
		u.tests, u.ordered = append(u.tests, v), u.ordered || c.Op != "==" && c.Op != "!="
	}
	if u.typ == "" {
		return b.Leaf(opaque)
	}
	b.declare(o, u)
	if !u.own {
		b.Probe(o, Probe{Kind: c.Kind, Name: u.name, Key: c.Name, Default: c.Default})
	}
	test := runtime.Test{Op: runtime.OpEqual, Input: u.name}
	switch {
	case u.typ == runtime.TypeEnum:
		test.Op, test.Values = runtime.OpIn, []string{v.String()}
	case v.IsTrue():
		test.Op = runtime.OpTrue
	case u.typ == runtime.TypeBool:
		test.Number = &runtime.Number{}
	default:
		if test.Number = b.Number(o, c.Value, -math.MaxFloat64, math.MaxFloat64); c.Op != "!=" {
			test.Op = runtime.Op(c.Op)
		}
	}
	if c.Op == "!=" {
		test = runtime.Test{Op: runtime.OpNot, Of: []runtime.Test{test}}
	}
	return b.Node(o, runtime.Node{Kind: runtime.KindCheck, Test: &test})
}

// Set returns the node that gives a key a value. One that is worked out as the game
// runs is a Reference.
func (b *Builder) Set(o Origin, k Key, v Value) runtime.Node {
	u := b.use(k)
	if b.surveying {
		u.sets = append(u.sets, v)
	}
	if u.own {
		b.declare(o, u)
		return b.Assign(o, u.name, v.String())
	}
	if !b.surveying && len(u.tests) > 0 && !u.said {
		u.said = true
		b.Approximate(o, k.Name+" is an input and setting it is a step for the game, so a test sees the new value only on the next tick")
	}
	return b.Node(o, runtime.Node{Kind: runtime.KindDo, Name: Join("set", k.Name, v.String())})
}
