// Package spell writes names as .tree text has them. Package runtime uses it, so it
// stands on the standard library alone.
package spell

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/playtree/playtree/internal/lists"
)

// StartsWord reports whether a word can start with r.
func StartsWord(r rune) bool { return unicode.IsLetter(r) || r == '_' || r == '.' }

// InWord reports whether a word can go on with r.
func InWord(r rune) bool { return StartsWord(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// Name puts a name in quotes unless it is a word.
func Name(name string) string {
	first, _ := utf8.DecodeRuneInString(name)
	if first == '.' || !StartsWord(first) || strings.TrimLeftFunc(name, InWord) != "" {
		return Quoted(name)
	}
	return name
}

// Names is Name for a list.
func Names(names []string, separator string) string {
	return strings.Join(lists.Map(names, Name), separator)
}

// Connectives are the words that can follow an input in a test.
var Connectives = []string{"not", "and", "or", "in", "is"}

// Input is Name for inside tests, where some words are keywords.
func Input(name string) string {
	if slices.Contains(Connectives, name) {
		return Quoted(name)
	}
	return Name(name)
}

var shortEscapes = map[rune]string{'"': `\"`, '\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

// Quoted escapes as JSON does, and also what cannot be seen.
func Quoted(name string) string {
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
