// Package ident turns any text into legal, distinct identifiers.
package ident

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Case is a way to join words.
type Case uint8

// The cases.
const (
	Pascal Case = iota // SlashRight
	Camel              // slashRight
	Snake              // slash_right
	Upper              // SLASH_RIGHT
)

// A Style says how one kind of identifier is spelled.
type Style struct {
	Case   Case
	Prefix string
	// Unicode keeps letters beyond ASCII. Otherwise they lose their accents, or
	// are spelled by number.
	Unicode bool
}

// maxLetters keeps identifiers inside every compiler's limit.
const maxLetters = 80

// Of returns an identifier for text. Different texts may get the same one; a
// [Scope] tells them apart.
func (s Style) Of(text string) string {
	var name []rune
	for i, word := range words(text, s.Unicode) {
		letters := []rune(strings.ToLower(word))
		switch {
		case s.Case == Upper:
			letters = []rune(strings.ToUpper(word))
		case s.Case == Pascal, s.Case == Camel && i > 0:
			letters[0] = unicode.ToUpper(letters[0])
		}
		if i > 0 && (s.Case >= Snake || isDigit(name[len(name)-1]) && isDigit(letters[0])) {
			name = append(name, '_')
		}
		name = append(name, letters...)
	}
	name = name[:min(len(name), maxLetters)]
	switch {
	case s.Prefix != "":
		return s.Prefix + string(name)
	case isDigit(name[0]):
		return s.Of("n") + string(name)
	case s.Case == Pascal && !unicode.IsUpper(name[0]):
		return "X" + string(name) // Go exports only what starts with a capital
	}
	return string(name)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// operators are spelled out wherever they stand, since hp<50 is not hp>50.
var operators = map[rune]string{'<': "lt", '>': "gt", '=': "eq", '+': "plus", '&': "and", '!': "not", '%': "percent"}

// marks are spelled out where a name has nothing else.
var marks = map[rune]string{
	'*': "star", '/': "slash", '-': "minus", '?': "question", '#': "hash", '.': "dot", '_': "underscore", ' ': "space",
}

// words splits text at marks and before the capitals of camel case. It returns
// at least one word.
func words(text string, keepUnicode bool) []string {
	runes := []rune(norm.NFC.String(text))
	var b strings.Builder
	for i, r := range runes {
		before, after := at(runes, i-1), at(runes, i+1)
		if unicode.IsUpper(r) && (unicode.IsLower(before) || unicode.IsUpper(before) && unicode.IsLower(after)) {
			b.WriteByte(' ')
		}
		switch {
		case isDigit(r) || unicode.IsLetter(r):
			b.WriteString(letter(r, keepUnicode))
		case operators[r] != "":
			b.WriteString(" " + operators[r] + " ")
		case r == '-' && isDigit(after) && !isDigit(before) && !unicode.IsLetter(before):
			b.WriteString(" minus ")
		default:
			b.WriteByte(' ')
		}
	}
	found := strings.Fields(b.String())
	if len(found) > 0 {
		return found
	}
	for _, r := range runes {
		found = append(found, cmp.Or(marks[r], fmt.Sprintf("u%x", r)))
	}
	if len(found) == 0 {
		return []string{"blank"}
	}
	return found
}

func at(runes []rune, i int) rune {
	if i < 0 || i >= len(runes) {
		return ' '
	}
	return runes[i]
}

// longKnown holds the scripts whose letters even old compilers take.
var longKnown = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x00c0, Hi: 0x017e, Stride: 1}, // Latin
	{Lo: 0x0391, Hi: 0x03ce, Stride: 1}, // Greek
	{Lo: 0x0400, Hi: 0x045f, Stride: 1}, // Cyrillic
	{Lo: 0x3041, Hi: 0x30fc, Stride: 1}, // kana
	{Lo: 0x4e00, Hi: 0x9fa5, Stride: 1}, // Han
	{Lo: 0xac00, Hi: 0xd7a3, Stride: 1}, // Hangul
}}

func letter(r rune, keepUnicode bool) string {
	if r <= unicode.MaxASCII || keepUnicode && unicode.Is(longKnown, r) {
		return string(r)
	}
	if base := norm.NFD.String(string(r))[0]; base <= unicode.MaxASCII {
		return string(rune(base))
	}
	return fmt.Sprintf(" u%x ", r)
}

// A Scope hands out distinct identifiers.
type Scope struct {
	reserved, taken map[string]bool
	next            map[string]int
}

// NewScope returns a scope that never hands out the reserved words, which are
// given in lists separated by spaces.
func NewScope(reserved ...string) *Scope {
	s := &Scope{reserved: map[string]bool{}, taken: map[string]bool{}, next: map[string]int{}}
	s.Reserve(strings.Join(reserved, " "))
	return s
}

// Reserve keeps some words, separated by spaces, from being handed out from now on.
func (s *Scope) Reserve(words string) {
	for word := range strings.FieldsSeq(words) {
		s.reserved[word] = true
	}
}

// Has reports whether name is reserved or taken.
func (s *Scope) Has(name string) bool { return s.reserved[name] || s.taken[name] }

// Take returns name if that is free. A reserved word gets an underscore after
// it, and a name that is taken gets a number.
func (s *Scope) Take(name string) string {
	if s.reserved[name] {
		name += "_"
	}
	free := name
	for s.Has(free) {
		s.next[name]++
		free = strings.TrimSuffix(name, "_") + "_" + strconv.Itoa(s.next[name]+1)
	}
	s.taken[free] = true
	return free
}

// TakeAll returns an identifier for each text. Which of two that clash gets the
// number does not depend on their order: a plain word keeps its name before one
// with marks or capitals, and then the first by name does.
func (s *Scope) TakeAll(style Style, texts []string) []string {
	order, odd := make([]int, len(texts)), make([]int, len(texts))
	for i, text := range texts {
		order[i] = i
		if (Style{Case: Snake, Unicode: true}).Of(text) != text {
			odd[i] = 1
		}
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(odd[a], odd[b]), cmp.Compare(texts[a], texts[b]))
	})
	names := make([]string, len(texts))
	for _, i := range order {
		names[i] = s.Take(style.Of(texts[i]))
	}
	return names
}
