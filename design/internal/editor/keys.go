package editor

import (
	"math"

	"github.com/playtree/playtree/runtime"
)

// A Comparison is a built-in test of a key.
type Comparison struct {
	Key
	// Op is ==, !=, <, <=, > or >=.
	Op    string
	Value Field
	// Default stands for a key that has no value. NeedsValue says that the test fails
	// on such a key, even with "!=".
	Default    Value
	NeedsValue bool
}

// unsetMatches reports whether the test takes a key with no value for one that equals its own value.
func (c Comparison) unsetMatches() bool {
	if c.NeedsValue {
		return c.Op == "!="
	}
	return c.Default.Kind != Null && c.Default.Literal() == c.Value.Literal()
}

// Mirrored has each way to compare with its sides swapped.
var Mirrored = map[string]string{"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}

var opWords = map[string]string{
	"==": "is", "!=": "is not", "<": "below", "<=": "at most", ">": "above", ">=": "at least",
}

// rest returns what a name that is made of a key and a value leaves out.
func (k Key) rest(v Value) (rest Fields) {
	if k.Kind == ProbeProperty {
		rest = append(rest, TextValue("agent").Named("key of"))
	}
	if !FitsName(v) {
		rest = append(rest, v.Named("value"))
	}
	return rest
}

// Compare returns the node for a comparison.
func (b *Builder) Compare(o Origin, c Comparison) runtime.Node {
	u, v := b.use(c.Key), c.Value.Value
	if b.surveying {
		u.tests, u.defaults = append(u.tests, v), append(u.defaults, c.Default)
		u.ordered = u.ordered || c.Op != "==" && c.Op != "!="
		u.unsetIsFalse = u.unsetIsFalse && v.Kind == Bool && c.unsetMatches() != v.IsTrue()
	}
	var fallback Fields
	if c.Default.Kind != Null {
		fallback = Fields{c.Default.Named("default")}
	}
	if u.typ == "" {
		l := Leaf{Origin: o, Name: Join(c.Name, opWords[c.Op], v.String()), Role: Condition, BuiltIn: true}
		l.Rest = append(c.rest(v), fallback...)
		return b.Leaf(l)
	}
	b.declare(o, u)
	if !u.own {
		b.Probe(o, Probe{Kind: c.Kind, Name: u.name, Key: c.Name, Default: c.Default})
		b.Keep(o, u.name, append(c.rest(Value{}), fallback...)...)
	}
	return b.Check(o, b.keyTest(o, u, c))
}

func (b *Builder) keyTest(o Origin, u *keyUse, c Comparison) runtime.Test {
	v, test := c.Value.Value, runtime.Test{Op: runtime.OpEqual, Input: u.name}
	switch {
	case u.typ == runtime.TypeEnum:
		test.Op, test.Values = runtime.OpIn, []string{v.String()}
		if u.own && u.start().Kind == Null && c.unsetMatches() {
			test.Values = append(test.Values, unset)
		}
	case v.IsTrue():
		test.Op = runtime.OpTrue
	case u.typ == runtime.TypeBool:
		test.Number = &runtime.Number{}
	default:
		if test.Number = b.Number(o, c.Value, -math.MaxFloat64, math.MaxFloat64); c.Op != "!=" {
			test.Op = runtime.Op(c.Op)
		}
	}
	if c.Op != "!=" {
		return test
	}
	if c.NeedsValue && !u.own && u.initial.Kind == Null {
		present := Not(runtime.Test{Op: runtime.OpMissing, Input: u.name})
		return runtime.Test{Op: runtime.OpAnd, Of: []runtime.Test{present, Not(test)}}
	}
	return Not(test)
}

// CompareKeys returns the node that compares the numbers of two keys, which are inputs.
func (b *Builder) CompareKeys(o Origin, left Key, op string, right Key) runtime.Node {
	sides := [2]*keyUse{b.use(left), b.use(right)}
	for _, u := range sides {
		u.tests, u.ordered = append(u.tests, NumberValue(0)), true
	}
	if sides[0].typ != runtime.TypeNumber || sides[1].typ != runtime.TypeNumber {
		return b.Leaf(Leaf{Origin: o, Name: Join(left.Name, opWords[op], right.Name), Role: Condition, BuiltIn: true})
	}
	b.declare(o, sides[0])
	b.declare(o, sides[1])
	other := runtime.Expr{Op: runtime.ExprName, Name: sides[1].name}
	test := runtime.Test{Op: runtime.Op(op), Input: sides[0].name, Right: &other}
	if op == "!=" {
		test.Op = runtime.OpEqual
		test = Not(test)
	}
	return b.Check(o, test)
}

// Not returns the opposite of a test.
func Not(test runtime.Test) runtime.Test {
	return runtime.Test{Op: runtime.OpNot, Of: []runtime.Test{test}}
}

// Set returns the node that gives a key a value. One that is worked out as the game
// runs is a Reference.
func (b *Builder) Set(o Origin, k Key, v Value) runtime.Node {
	u := b.use(k)
	if u.sets = append(u.sets, v); u.own {
		b.declare(o, u)
		return b.Assign(o, u.name, v.String())
	}
	if !b.surveying && len(u.tests) > 0 && !u.said {
		u.said = true
		b.Approximate(o, k.Name+" is an input and setting it is a step for the game, "+
			"so a test sees the new value only on the next tick")
	}
	name := Join("set", k.Name, v.String())
	b.Keep(o, name, k.rest(v)...)
	return b.Node(o, runtime.Node{Kind: runtime.KindDo, Name: name})
}
