package editor

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"github.com/playtree/playtree/internal/lists"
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

// TextValue returns a string that stands in no file.
func TextValue(text string) Value { return Value{Kind: String, Text: text} }

// BoolValue returns a bool that stands in no file.
func BoolValue(v bool) Value { return Value{Kind: Bool, Text: strconv.FormatBool(v)} }

// IsTrue reports whether v is the bool true.
func (v Value) IsTrue() bool { return v.Kind == Bool && v.Text == "true" }

// String spells the value for names and comments: the same for equal values.
func (v Value) String() string { return v.spell(Value.String) }

// Literal spells the value so that no other value is spelled alike.
func (v Value) Literal() string {
	if v.Kind == String {
		return Shorten("'" + strings.ReplaceAll(v.Text, "'", "''") + "'")
	}
	if v.Kind == Reference {
		return Shorten("$" + v.Text)
	}
	return Shorten(v.spell(Value.Literal))
}

// Flat returns a long value as a short text, so that values which share others many times over stay small.
func (v Value) Flat() Value {
	if literal := v.Literal(); v.Kind != String && len(literal) > kept {
		return Value{Kind: String, Text: literal, Span: v.Span}
	}
	return v
}

// A text of over longest bytes is shortened to kept characters and a digest.
const longest, kept = 120, 60

// Shorten replaces the end of a long text with a digest of it all.
func Shorten(text string) string {
	if len(text) <= longest {
		return text
	}
	digest := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%.*s... (%x)", kept, text, digest[:6])
}

func (v Value) spell(inside func(Value) string) string {
	parts := lists.Map(v.Items, inside)
	for _, f := range v.Fields {
		parts = append(parts, f.Name+": "+inside(f.Value))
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
	// Name is empty for an argument, which goes by its position.
	Name string
	Value
	// Spot is where a new number for it belongs.
	Spot Spot
}

// Key returns the field's name or, for an argument, says which it is.
func (f Field) Key(position int) string { return cmp.Or(f.Name, "argument "+strconv.Itoa(position+1)) }

// Named returns a value as a field.
func (v Value) Named(name string) Field { return Field{Name: name, Value: v} }

// Get returns the value of a field, or null.
func (v Value) Get(name string) Value { return v.Fields.Get(name) }

// Map returns a copy of v, with each item and the value of each field changed.
func (v Value) Map(change func(Value) Value) Value {
	v.Items = lists.Map(v.Items, change)
	v.Fields = lists.Map(v.Fields, func(f Field) Field { return change(f.Value).Named(f.Name) })
	return v
}

// Fields are in the order of their file. The last of a name counts.
type Fields []Field

// Get returns the value of that name, or null.
func (fields Fields) Get(name string) Value { return fields.Find(name).Value }

// Find is Get for the whole field.
func (fields Fields) Find(name string) Field {
	for i := len(fields) - 1; i >= 0; i-- {
		if fields[i].Name == name {
			return fields[i]
		}
	}
	return Field{Name: name}
}

// Names returns each name once.
func (fields Fields) Names() []string {
	return lists.Distinct(lists.Map(fields, func(f Field) string { return f.Name }))
}
