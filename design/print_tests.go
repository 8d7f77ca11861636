package design

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// PrintTest returns a valid test on these inputs as .tree text.
func PrintTest(t runtime.Test, inputs []runtime.Input) string {
	return newTestPrinter(inputs).text(t)
}

type testPrinter struct{ bools map[string]bool }

func newTestPrinter(inputs []runtime.Input) testPrinter {
	p := testPrinter{map[string]bool{}}
	for _, in := range inputs {
		if in.Type == runtime.TypeBool {
			p.bools[in.Name] = true
		}
	}
	return p
}

func (p testPrinter) text(t runtime.Test) string {
	name := inputName(t.Input)
	switch t.Op {
	case runtime.OpTrue:
		return name
	case runtime.OpMissing:
		return name + " is missing"
	case runtime.OpNot:
		if value := p.soleValue(t.Of[0]); value != "" {
			return inputName(t.Of[0].Input) + " != " + value
		}
		return "not " + p.inside(t.Of[0])
	case runtime.OpAnd, runtime.OpOr:
		parts := make([]string, 0, len(t.Of))
		if isList(t) {
			for _, part := range t.Of {
				parts = append(parts, p.soleValue(part))
			}
			return inputName(t.Of[0].Input) + " in (" + strings.Join(parts, ", ") + ")"
		}
		for _, part := range t.Of {
			parts = append(parts, p.inside(part))
		}
		return strings.Join(parts, " "+string(t.Op)+" ")
	}
	if value := p.soleValue(t); value != "" {
		return name + " == " + value
	}
	if t.Op == runtime.OpIn {
		return name + " in (" + joinNames(t.Values, ", ") + ")"
	}
	return name + " " + string(t.Op) + " " + numberText(t.Number)
}

// inside prints a part of a larger test. An "and" within an "or" needs no
// brackets, but gets them: not every designer knows which binds tighter.
func (p testPrinter) inside(t runtime.Test) string {
	if (t.Op == runtime.OpAnd || t.Op == runtime.OpOr) && !isList(t) {
		return "(" + p.text(t) + ")"
	}
	return p.text(t)
}

// soleValue returns the value of a test that asks for just one, or else "".
func (p testPrinter) soleValue(t runtime.Test) string {
	switch {
	case t.Op == runtime.OpIn && len(t.Values) == 1:
		return quoteName(t.Values[0])
	case t.Op != runtime.OpEqual:
		return ""
	case p.bools[t.Input]:
		return strconv.FormatBool(t.Number.Value == 1)
	}
	return numberText(t.Number)
}

// isList reports whether t is what "x in (1, 2)" parses to.
func isList(t runtime.Test) bool {
	return t.Op == runtime.OpOr && len(t.Of) > 1 && !slices.ContainsFunc(t.Of, func(part runtime.Test) bool {
		return part.Op != runtime.OpEqual || part.Input != t.Of[0].Input
	})
}

func numberText(n *runtime.Number) string {
	if n.Const != "" {
		return quoteName(n.Const)
	}
	return wording.Number(n.Value)
}

// inputName is quoteName for inside tests, where some words are keywords.
func inputName(name string) string {
	if slices.Contains([]string{"not", "and", "or", "in", "is"}, name) {
		return quoted(name)
	}
	return quoteName(name)
}

// quoteName puts a name in quotes unless it is a word.
func quoteName(name string) string {
	first, _ := utf8.DecodeRuneInString(name)
	if first == '.' || !startsWord(first) || strings.TrimLeftFunc(name, inWord) != "" {
		return quoted(name)
	}
	return name
}

var shortEscapes = map[rune]string{'"': `\"`, '\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

// quoted escapes as JSON does, and also what cannot be seen.
func quoted(name string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, r := range name {
		if escape, ok := shortEscapes[r]; ok {
			b.WriteString(escape)
		} else if unicode.IsPrint(r) {
			b.WriteRune(r)
		} else {
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&b, `\u%04x`, unit)
			}
		}
	}
	b.WriteByte('"')
	return b.String()
}
