package printer

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
)

// width is where comments and lists wrap, not counting indentation.
const width = 84

// fill puts values in the places of a pattern. Pairs are a place's name and its value.
func fill(pattern string, pairs ...string) string {
	var b strings.Builder
next:
	for pattern != "" {
		if pattern[0] == '{' {
			for i := 0; i < len(pairs); i += 2 {
				if rest, ok := strings.CutPrefix(pattern[1:], pairs[i]+"}"); ok {
					b.WriteString(pairs[i+1])
					pattern = rest
					continue next
				}
			}
		}
		b.WriteByte(pattern[0])
		pattern = pattern[1:]
	}
	return b.String()
}

// wrap joins words with spaces into lines.
func wrap(words []string) []string {
	var lines []string
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// list spells items on indented lines, each with a comma after it.
func list[T any](indent string, items []T, spell func(T) string) string {
	return indented(indent, wrap(lists.Map(items, func(item T) string { return spell(item) + "," }))...)
}

// indented joins texts as lines, and puts a prefix before each line.
func indented(prefix string, texts ...string) string {
	lines := strings.Split(strings.Join(texts, "\n"), "\n")
	indent := func(line string) string { return strings.TrimRight(prefix+line, " \t") }
	return strings.Join(lists.Map(lines, indent), "\n")
}

func prefixed(prefix string, lines []string) []string {
	return lists.Map(lines, func(line string) string { return prefix + line })
}

// markup holds what would end a block comment or a script element, make a C++
// trigraph, or pass for a directive to the Go tools.
var markup = strings.NewReplacer("*/", `*\/`, "</", `<\/`, "<!--", `<\!--`, "??/", `??\/`, "+build", `\+build`)

// remark makes text safe as one line of a comment, in every language.
func remark(text string) string {
	printable := func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}
	text = strings.TrimSpace(markup.Replace(strings.Map(printable, text)))
	if strings.HasSuffix(text, `\`) {
		text += "." // C++ would join the next line to this one
	}
	return text
}

// paragraph makes texts safe as lines of a comment.
func paragraph(texts ...string) []string {
	return lists.Map(wrap(strings.Fields(strings.Join(texts, " "))), remark)
}

// doc returns a paragraph with a prefix before each line.
func doc(prefix string, texts ...string) string { return indented(prefix, paragraph(texts...)...) }

// quoteWith returns text in double quotes. escape spells the characters that are
// not printable ASCII.
func quoteWith(text string, escape func(r rune) string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case ' ' <= r && r <= '~':
			b.WriteRune(r)
		default:
			b.WriteString(escape(r))
		}
	}
	return b.String() + `"`
}

// quoteUTF16 quotes for the languages that have \uXXXX.
func quoteUTF16(text string) string {
	return quoteWith(text, func(r rune) string {
		if unicode.IsPrint(r) && r != utf8.RuneError {
			return string(r)
		}
		return escapeEach(`\u%04x`, utf16.AppendRune(nil, r))
	})
}

// escapeEach spells each unit of a character with a verb of package fmt.
func escapeEach[T byte | uint16](format string, units []T) string {
	return strings.Join(lists.Map(units, func(unit T) string { return fmt.Sprintf(format, unit) }), "")
}

// pointed spells a number for the languages where 4 and 4.0 differ in type.
func pointed(x float64) string {
	text := wording.Number(x)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}
