// Package cell knows how logs spell one value: words, names, bools, missing
// values, numbers and times.
package cell

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Clean returns a cell as the text that its writer meant: accents composed, and
// padding, a terminal's colours and a formula guard taken off.
func Clean(text string) string {
	if !isASCII(text) {
		text = norm.NFC.String(strings.ToValidUTF8(text, "\ufffd"))
	}
	if strings.Contains(text, "\x1b[") {
		text = colourCodes().ReplaceAllString(text, "")
	}
	text = strings.TrimFunc(text, isPadding)
	if bare := strings.TrimLeft(text, "'"); bare != text && bare != "" && strings.IndexByte("=+-@\t\r", bare[0]) >= 0 {
		return strings.TrimFunc(text[1:], isPadding)
	}
	return text
}

var colourCodes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*m") })

func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == 0 || r == '\ufeff' || r == '\u200b' || r == '\x1a'
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Lower returns text without differences of case or width.
func Lower(text string) string {
	if !isASCII(text) {
		text = norm.NFKC.String(text)
	}
	return strings.ToLower(text)
}

// Tokens splits a name such as "gameTime_ms" into words in lower case.
func Tokens(name string) []string {
	var b strings.Builder
	var last rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			b.WriteByte(' ')
		}
		b.WriteRune(r)
		last = r
	}
	return strings.FieldsFunc(Lower(b.String()), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// IsMissing reports whether clean text means "no value" in any column.
func IsMissing(text string) bool {
	switch strings.ToLower(text) {
	case "", "?", "na", "n/a", "<na>", "nan", "-nan", "nat", "null", "(null)", "<null>", "nil", "<nil>", "undefined",
		`\n`,
		"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!":
		return true
	}
	// Visual C++ prints "-nan(ind)" or "nan(snan)"; before 2015, "-1.#IND00" or "1.#QNAN".
	bare := strings.ToLower(strings.TrimLeft(text, "+-"))
	return OneOf(bare, "nan(ind) nan(snan)") || OneOf(strings.TrimRight(bare, "0"), "1.#ind 1.#qnan 1.#snan 1.#qo")
}

// IsBlank reports whether clean text means "no value" among numbers or bools.
// Among words, those that are not [IsMissing] are values.
func IsBlank(text string) bool {
	switch strings.ToLower(text) {
	case "none", "missing", "-", "--", "–", "—", ".", "n.a.":
		return true
	}
	return IsMissing(text)
}

// Bool reads clean text as a bool. Spreadsheets save those in their own language.
func Bool(text string) (value, ok bool) {
	switch Lower(text) {
	case "true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "истина":
		return true, true
	case "false", "f", "no", "n", "0", "falsch", "faux", "falso", "ложь":
		return false, true
	}
	return false, false
}

// Compare orders an enum's values: numerals by size, then words.
func Compare(a, b string) int {
	x, aNumeral := Numeral(a)
	y, bNumeral := Numeral(b)
	switch {
	case aNumeral && bNumeral:
		return cmp.Or(cmp.Compare(x, y), cmp.Compare(a, b))
	case aNumeral:
		return -1
	case bNumeral:
		return 1
	}
	return cmp.Compare(a, b)
}

// OneOf reports whether word is in a list that spaces divide.
func OneOf(word, list string) bool {
	for other := range strings.FieldsSeq(list) {
		if other == word {
			return true
		}
	}
	return false
}

// HasWord reports whether any of the words of a name is in such a list.
func HasWord(name, list string) bool {
	return slices.ContainsFunc(Tokens(name), func(word string) bool { return OneOf(word, list) })
}

// Bit returns 1 for true, and 0 for false.
func Bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
