package syntax

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/internal/spell"
	"github.com/playtree/playtree/runtime"
)

type tokenKind uint8

const (
	endToken tokenKind = iota // the end of a line
	wordToken
	quotedToken
	numberToken
	symbolToken
)

type token struct {
	kind tokenKind
	text string // of a quoted name, without quotes and escapes
	// start and end are byte offsets in the file.
	start, end int
	// closedAt is, for an opening bracket, how many tokens later it is closed.
	closedAt int
}

func (t token) isName() bool { return t.kind == wordToken || t.kind == quotedToken }

// is reports whether t is one of these keywords or symbols. A quoted name never is.
func (t token) is(texts ...string) bool {
	return t.kind != quotedToken && slices.Contains(texts, t.text)
}

func (t token) String() string {
	if t.kind == endToken {
		return "the end of the line"
	}
	if text := []rune(t.text); len(text) > 40 {
		return fmt.Sprintf("%q...", string(text[:40]))
	}
	return fmt.Sprintf("%q", t.text)
}

// A line is one statement's tokens, the last of them an endToken. It may span
// several lines of the file, inside brackets, after a "|", or between a list's fields.
type line struct {
	indent string
	tokens []token
	runtime.Source
}

// faults keeps the first fault in a file. Once there is one, the parser sees
// only line ends, so that every loop stops without checks of its own.
type faults struct {
	file *editor.File
	err  error
}

func (f *faults) span(t token) editor.Span {
	return editor.Span{File: f.file, Start: t.start, End: t.end}
}

func (f *faults) fail(at token, message, advice string) {
	if f.err == nil {
		f.err = f.span(at).Errorf(advice, "%s", message)
	}
}

// A lexer reads a stretch of a file.
type lexer struct {
	*faults
	at, end     int
	lines       []line
	comments    []string // whole-line comments that wait for their statement
	fileComment []string
}

// symbols has the longer before the shorter.
var symbols = []string{
	"->", "..", "<=", ">=", "==", "!=", "<", ">", "=", ":", "(", ")", ",", "|", "%", "+", "-", "*", "/",
}

var numberPattern = regexp.MustCompile(`^[-+]?(\d+(\.\d+)?|\.\d+)([eE][-+]?\d+)?`)

var strayAdvice = map[rune]string{
	'&': `write "and"`, '!': `write "not"`, '^': "write x * x, or length(dx, dy)",
	';':  "put each step on a line of its own",
	'\'': "names go in straight double quotes", '“': "names go in straight double quotes",
	'{': "blocks are made by indentation", '≤': `write "<="`, '≥': `write ">="`,
	'?': `write "if TEST then A else B"`, '[': "a name with brackets goes in double quotes; " + loopExample,
}

func isBlank(r rune) bool {
	return r != '\n' && r != '\r' && (unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B')
}

// lex splits a stretch of the file into lines, and returns them with the file's own comment:
// what stands above the first statement and below the last.
func (f *faults) lex(start, end int) ([]line, string) {
	l := lexer{faults: f, at: start, end: end}
	for l.at < end && l.err == nil {
		l.statement()
	}
	return l.lines, paragraph(append(l.fileComment, l.comments...))
}

func paragraph(lines []string) string { return strings.Trim(strings.Join(lines, "\n"), "\n") }

func (l *lexer) rest() string { return l.file.Text[l.at:l.end] }

// while passes and returns all the characters from here on that are of a kind.
func (l *lexer) while(in func(rune) bool) string {
	start := l.at
	l.at = l.end - len(strings.TrimLeftFunc(l.rest(), in))
	return l.file.Text[start:l.at]
}

// skip passes the first of these that comes next, if any does.
func (l *lexer) skip(prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(l.rest(), prefix) {
			l.at += len(prefix)
			return true
		}
	}
	return false
}

func (l *lexer) here() token { return token{start: l.at, end: l.at} }

func (l *lexer) atLineEnd() bool {
	return l.at == l.end || strings.IndexByte("#\r\n", l.rest()[0]) >= 0
}

// finishLine passes a line's comment and its end.
func (l *lexer) finishLine() (comment string, found bool) {
	if found = l.skip("# ", "#"); found {
		comment = strings.TrimRightFunc(l.while(func(r rune) bool { return r != '\n' && r != '\r' }), isBlank)
	}
	l.skip("\r\n", "\r\r\n", "\n", "\r")
	return comment, found
}

var plainIndent = strings.NewReplacer("\uFEFF", "", "\u200B", "", "\u00A0", " ")

func (l *lexer) statement() {
	next := line{indent: plainIndent.Replace(l.while(isBlank))}
	if l.atLineEnd() {
		if comment, found := l.finishLine(); found {
			l.comments = append(l.comments, comment)
		} else if len(l.lines) == 0 {
			l.fileComment, l.comments = append(l.fileComment, l.comments...), nil
		}
		return
	}
	if len(l.lines)+len(l.fileComment) == 0 {
		l.fileComment, l.comments = l.comments, nil
	}
	next.Line, next.Above, l.comments = l.span(l.here()).Line(), paragraph(l.comments), nil
	next.tokens, next.Note = l.tokens()
	l.lines = append(l.lines, next)
}

func (l *lexer) tokens() (tokens []token, note string) {
	var open []int // the places of brackets
	var notes []string
	tokens = make([]token, 0, 8) // as many as most lines have
	for l.err == nil {
		if l.while(isBlank); !l.atLineEnd() {
			t, inmost := l.token(), len(open)-1
			if t.is("(") {
				open = append(open, len(tokens))
			} else if t.is(")") && inmost >= 0 {
				tokens[open[inmost]].closedAt, open = len(tokens)-open[inmost], open[:inmost]
			}
			tokens = append(tokens, t)
			continue
		}
		end, last := l.here(), tokens[len(tokens)-1]
		if comment, _ := l.finishLine(); comment != "" {
			notes = append(notes, strings.TrimSpace(comment))
		}
		if len(open) > 0 && (l.at == l.end || last.is(":")) {
			l.fail(tokens[open[0]], "this bracket is never closed", "")
		}
		beforeField := tokens[0].is("input") && (last.is(",") || last.is("of") && tokens[len(tokens)-2].is("list"))
		if goesOn := len(open) > 0 || last.is("|") || beforeField; !goesOn || l.at == l.end {
			return append(tokens, end), strings.Join(notes, "; ")
		}
	}
	return []token{l.here()}, ""
}

func (l *lexer) token() token {
	t, rest := l.here(), l.rest()
	r, _ := utf8.DecodeRuneInString(rest)
	numeral := ""
	if strings.ContainsRune("+-.0123456789", r) {
		numeral = numberPattern.FindString(rest[:min(len(rest), 400)])
	}
	switch {
	case r == '"':
		return l.quoted()
	case l.skip("//", "/*"):
		l.fail(t, fmt.Sprintf("unexpected %q", rest[:2]), `a comment starts with "#"`)
	case numeral != "":
		t.kind, l.at = numberToken, l.at+len(numeral)
		if !strings.HasPrefix(l.rest(), "..") && l.while(spell.InWord) != "" {
			l.fail(t, fmt.Sprintf("%q is neither a number nor a name", rest[:l.at-t.start]),
				"numbers have no units, and a name that starts with a digit goes in double quotes")
		}
	case l.skip(symbols...):
		t.kind = symbolToken
	case spell.StartsWord(r):
		t.kind = wordToken
		l.while(spell.InWord)
	default:
		advice := cmp.Or(strayAdvice[r], "a name with spaces or symbols goes in double quotes")
		l.fail(t, fmt.Sprintf("unexpected character %q", r), advice)
	}
	t.text, t.end = rest[:l.at-t.start], l.at
	return t
}

var quotedPattern = regexp.MustCompile(`^"(?:[^"\\\r\n]|\\[^\r\n])*"`)

func (l *lexer) quoted() token {
	text := quotedPattern.FindString(l.rest())
	t := token{kind: quotedToken, start: l.at, end: l.at + len(text)}
	switch l.at = t.end; {
	case text == "":
		l.fail(t, "this quote is never closed", "")
	case json.Unmarshal([]byte(strings.ReplaceAll(text, "\t", `\t`)), &t.text) != nil:
		l.fail(t, "this name has a bad escape", `escapes are JSON's: write a backslash as \\`)
	case t.text == "":
		l.fail(t, "a name cannot be empty", "")
	}
	return t
}
