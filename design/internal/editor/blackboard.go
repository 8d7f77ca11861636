package editor

import (
	"regexp"
	"slices"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// A Key is a value that built-in nodes test and set.
type Key struct {
	Name string
	// Kind is ProbeVariable for the blackboard, or ProbeProperty for the agent.
	Kind ProbeKind
}

// Variable returns a key of the blackboard.
func Variable(name string) Key { return Key{Name: name, Kind: ProbeVariable} }

// A keyUse is what the survey has found of a key, and what follows from that.
type keyUse struct {
	Key
	tests, sets []Value
	// defaults has, for each test, what it takes for the key while that has no value.
	defaults []Value
	initial  Value
	// unsetIsFalse says that no test can tell a key with no value from one that is false.
	unsetIsFalse bool
	// ordered says that a test asks more than equality, and shared that something
	// sets it which the tree cannot follow.
	ordered, shared bool

	name   string
	typ    runtime.Type // empty where it is no one type, so that each test is a bool input
	values []string
	said   bool // that it is approximated
	own    bool // a variable of the brain, and not an input
	// constant names the const that holds its first value, if there is one.
	constant string
}

func (s *survey) use(k Key) *keyUse {
	if s.keys[k] == nil {
		s.keys[k] = &keyUse{Key: k, shared: k.Kind == ProbeProperty, unsetIsFalse: true}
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

// MayChange reports whether a node or a script may set a key. Only the second pass knows.
func (b *Builder) MayChange(k Key) bool {
	return b.use(k).shared || b.use(k).sets != nil || b.mentions[k.Name]
}

var quotedWord = regexp.MustCompile(`["']([^"'\n]+)["']`)

// Mention takes each key that a script or its parameters name to be set by that script.
func (b *Builder) Mention(code string, params Fields) {
	for _, m := range quotedWord.FindAllStringSubmatch(code, -1) {
		b.mentions[m[1]] = true
	}
	for _, p := range params {
		b.mentions[p.Text] = true
	}
}

var keyTypes = map[Kind]runtime.Type{Bool: runtime.TypeBool, Number: runtime.TypeNumber, String: runtime.TypeEnum}

// unset is the value of a variable that the tree has not set yet.
const unset = "(unset)"

// decideKeys gives each tested key a type, and says whose it is. Nothing in a tree's
// file says whether the game sets a key too. It is taken for the tree's own only if
// the tree gives it two values, counting the initial one, and no script names it.
func (s *survey) decideKeys(taken names) {
	for _, u := range s.inOrder {
		if len(u.tests) == 0 {
			continue
		}
		kind := u.tests[0].Kind
		if keyTypes[kind] == "" || !allUsable(u.tests, kind) || u.ordered && kind != Number {
			continue
		}
		start, given := u.start(), slices.Clone(u.sets)
		if start.Kind != Null {
			given = append(given, start)
		}
		word, _ := s.explain.Word(u.Name)
		canOwn := word != "input" && !u.shared && !u.ordered && allUsable(given, kind)
		u.own = canOwn && (word == "var" || len(spellings(given)) > 1 && !s.mentions[u.Name])
		u.name, u.typ = taken.unique(u.Name), keyTypes[kind]
		needsUnset := start.Kind == Null && !u.unsetIsFalse
		switch {
		case u.own && (kind != Bool || needsUnset):
			u.typ, u.values = runtime.TypeEnum, spellings(slices.Concat(u.tests, given))
			if start.Kind == Null {
				u.values = slices.Insert(u.values, 0, unset)
			}
		case u.typ == runtime.TypeEnum:
			u.values = spellings(u.tests)
		}
	}
}

// start returns the key's first value or, without one, the default that all its tests take.
func (u *keyUse) start() Value {
	if u.initial.Kind == Null && len(spellings(u.defaults)) == 1 {
		return u.defaults[0]
	}
	return u.initial
}

// keepBlackboard keeps the first values that are not those of the brain's variables.
func (b *Builder) keepBlackboard() {
	var values Fields
	o := Origin{Span: Span{File: b.main}, Label: "blackboard"}
	for _, u := range b.inOrder {
		if !u.own && u.constant == "" && u.initial.Kind != Null {
			if values = append(values, u.initial.Named(u.Name)); len(values) == 1 {
				o = o.at(Field{Value: u.initial})
			}
		}
	}
	b.Keep(o, o.Label, values...)
}

// allUsable reports whether values are all of one kind, and none is an empty text.
func allUsable(values []Value, kind Kind) bool {
	return !slices.ContainsFunc(values, func(v Value) bool { return v.Kind != kind || kind == String && v.Text == "" })
}

func spellings(values []Value) []string {
	return lists.SortedSet(lists.Map(values, Value.String))
}

// AddVariable adds one that the importer needs: an enum or, without values, a bool.
func (b *Builder) AddVariable(o Origin, name string, values []string) string {
	v := runtime.Variable{Name: b.consts.unique(name), Type: runtime.TypeBool, Values: values, Source: b.source(o)}
	if values != nil {
		v.Type = runtime.TypeEnum
	}
	b.Variables = append(b.Variables, v)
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
		v.Note = `if the game sets it too, write "` + u.Name + ` = input" in a map`
		if start := u.start(); start.Kind != Null {
			v.Initial = start.String()
		}
		b.Variables = append(b.Variables, v)
	}
}
