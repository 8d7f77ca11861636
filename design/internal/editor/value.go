package editor

import (
	"strconv"
	"strings"
)

// A Kind is a type of value in an editor's file.
type Kind uint8

// The kinds, each with the fields of [Value] that it uses.
const (
	Null       Kind = iota
	Bool            // Text: "true" or "false"
	Number          // Number
	String          // Text
	Reference       // Text: the name of a value that the game holds
	List            // Items
	Dictionary      // Fields
	Call            // Text and Items, as in Vector2(1, 0)
)

// A Value is a literal in an editor's file. Its span has no file where the value
// is a default that stands nowhere.
type Value struct {
	Kind   Kind
	Text   string
	Number float64
	Items  []Value
	Fields Fields
	Span   Span
}

// NumberValue returns a number that stands in no file.
func NumberValue(v float64) Value { return Value{Kind: Number, Number: v} }

// IsTrue reports whether v is the bool true.
func (v Value) IsTrue() bool { return v.Kind == Bool && v.Text == "true" }

// String spells the value for names and comments: the same for equal values.
func (v Value) String() string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, item.String())
	}
	for _, f := range v.Fields {
		parts = append(parts, f.Name+": "+f.Value.String())
	}
	switch inner := strings.Join(parts, ", "); v.Kind {
	case Null:
		return "null"
	case Number:
		return strconv.FormatFloat(v.Number+0, 'f', -1, 64)
	case List, Dictionary:
		return "[" + inner + "]"
	case Call:
		return v.Text + "(" + inner + ")"
	case Bool, String, Reference:
	}
	return v.Text
}

// A Field is a value with a name: a property, an attribute or an argument.
type Field struct {
	Name  string
	Value Value
}

// Fields are in the order of their file. The last of a name counts.
type Fields []Field

// Get returns the value of that name, or null.
func (fields Fields) Get(name string) Value {
	for i := len(fields) - 1; i >= 0; i-- {
		if fields[i].Name == name {
			return fields[i].Value
		}
	}
	return Value{}
}
