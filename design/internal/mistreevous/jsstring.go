package mistreevous

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/internal/lists"
)

// An mdslString is the value of an expression: strings and consts, joined by "+" or in a template.
type mdslString struct {
	start editor.Span
	text  []byte
	// inner and outer are as for [editor.Embed].
	inner, outer []int
	// parts are the first tokens of the consts in it, and unknown what only the running game knows.
	parts   []int
	unknown []editor.Span
}

// expression adds the terms from a token on, and returns the token after them. The strings
// of a list that is joined count as terms too.
func (s *script) expression(v *mdslString, at int) (next int) {
	inList := s.word(at-1) == "[" && s.joined(at)
	for ; ; at += 2 {
		if t := s.tokens[at]; t.isString() {
			s.literal(v, t)
		} else {
			s.splice(v, t.Text(), t.Span)
		}
		if inList && s.word(at+1) == "," && s.word(at+2) != "]" {
			v.write("\n", s.tokens[at].End)
		} else if s.word(at+1) != "+" || at+2 >= len(s.tokens) {
			return at + 1
		}
	}
}

func (s *script) joined(at int) bool {
	for at < len(s.tokens) && (s.tokens[at].isString() || s.word(at) == ",") {
		at++
	}
	return s.word(at) == "]" && s.word(at+1) == ".join"
}

func (v *mdslString) write(text string, at int) {
	v.inner, v.outer, v.text = append(v.inner, len(v.text)), append(v.outer, at), append(v.text, text...)
}

var jsEscape = regexp.MustCompile(`(?s)\\(?:u[[:xdigit:]]{4}|x[[:xdigit:]]{2}|\r\n|.)`)

func (s *script) literal(v *mdslString, t jsToken) {
	at := t.Start + 1
	upTo := func(end int) {
		start := at
		for _, m := range jsEscape.FindAllStringIndex(s.file.Text[start:max(start, end)], -1) {
			v.write(s.file.Text[at:start+m[0]], at)
			v.write(unescape(s.file.Text[start+m[0]:start+m[1]]), start+m[0])
			at = start + m[1]
		}
		v.write(s.file.Text[at:max(at, end)], at)
	}
	for _, hole := range t.holes {
		upTo(hole.Start)
		s.splice(v, strings.TrimSpace(strings.TrimSuffix(hole.Text()[len("${"):], "}")), hole)
		at = hole.End
	}
	upTo(t.End - 1)
}

func unescape(escape string) string {
	if r, _, _, err := strconv.UnquoteChar(escape, 0); err == nil {
		return string(r)
	}
	return strings.TrimRight(escape[1:], "\r\n")
}

var endsMDSLWord = regexp.MustCompile(`[\s(){}\[\],"/]+`)

// splice adds the value of a const. Anything else stands as a property of the agent does.
func (s *script) splice(v *mdslString, code string, where editor.Span) {
	const mostParts = 1000 // for consts that hold each other
	at, known := s.consts[code]
	if !known || at < 0 || len(v.parts) > mostParts {
		v.unknown = append(v.unknown, where)
		v.write("$"+endsMDSLWord.ReplaceAllString(code, "_"), where.Start)
		return
	}
	if v.parts = append(v.parts, at); s.tokens[at].isString() {
		s.expression(v, at)
	} else {
		v.write(s.word(at), s.tokens[at].Start)
	}
}

func (v *mdslString) parse() ([]editor.Value, error) {
	roots, err := parseMDSL(editor.Embed(v.start, string(v.text), v.inner, v.outer))
	return lists.Map(roots, editor.Value.Outer), err
}
