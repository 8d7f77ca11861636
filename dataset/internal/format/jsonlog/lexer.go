package jsonlog

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/wording"
)

// maxDepth is how deeply JSON may nest.
const maxDepth = 64

var errTooDeep = fmt.Errorf("values are nested more than %d deep", maxDepth)

// A lexer reads JSON in place, and what games' loggers pass off as JSON:
// comments, a comma after the last item, single quotes, NaN, Infinity, and
// Python's True, False and None.
type lexer struct {
	text  []byte
	at    int
	depth int // the arrays and objects that are open
}

// peek passes over spaces and comments, and returns the next byte, or 0.
func (l *lexer) peek() byte {
	for l.at < len(l.text) {
		switch b, rest := l.text[l.at], l.text[l.at:]; {
		case b > '/' && b != '`' && b < 0xef || b == '"':
			return b
		case b <= ' ':
			l.at++
		case source.HasCommentMark(rest):
			l.at += source.LineSize(rest)
		case bytes.HasPrefix(rest, []byte("/*")):
			_, after, _ := bytes.Cut(rest, []byte("*/"))
			l.at = len(l.text) - len(after)
		case bytes.HasPrefix(rest, []byte(source.ByteOrderMark)):
			l.at += len(source.ByteOrderMark)
		default:
			return b
		}
	}
	return 0
}

// skipBetweenRows also passes over the brackets and commas of an array of rows.
func (l *lexer) skipBetweenRows() {
	for b := l.peek(); b == '[' || b == ']' || b == ','; b = l.peek() {
		l.at++
	}
}

func (l *lexer) unexpected(want string) error {
	if l.at >= len(l.text) {
		return io.ErrUnexpectedEOF
	}
	rest := l.text[l.at:]
	rest = rest[:min(source.LineSize(rest), 30)]
	return fmt.Errorf("expected %s at %q", want, wording.Clip(strings.TrimSpace(string(rest))))
}

// items calls item until the closing bracket. The opening one is next.
func (l *lexer) items(closing byte, item func(i int) error) error {
	if l.depth == maxDepth {
		return errTooDeep
	}
	l.at++
	l.depth++
	for i := 0; l.peek() != closing; i++ {
		if err := item(i); err != nil {
			return err
		}
		if next := l.peek(); next == ',' {
			l.at++
		} else if next != closing {
			return l.unexpected(fmt.Sprintf(`"," or "%c"`, closing))
		}
	}
	l.at++
	l.depth--
	return nil
}

// array calls item to read each item.
func (l *lexer) array(item func(i int) error) error { return l.items(']', item) }

// object calls member to read the value of each key.
func (l *lexer) object(member func(key []byte) error) error {
	return l.items('}', func(int) error {
		if next := l.peek(); next != '"' && next != '\'' {
			return l.unexpected("a key in quotes")
		}
		key, err := l.string()
		if err != nil {
			return err
		}
		if l.peek() != ':' {
			return l.unexpected(`":"`)
		}
		l.at++
		return member(key)
	})
}

// holdsObjects reports whether the array that is next is empty, or has an object
// as its first item that is not null.
func (l *lexer) holdsObjects() bool {
	ahead := lexer{text: l.text, at: l.at + 1}
	if ahead.peek() == ']' {
		return true
	}
	for ahead.skipNull() && ahead.peek() == ',' {
		ahead.at++
	}
	return ahead.peek() == '{'
}

// skipNull passes over the next value if it is null.
func (l *lexer) skipNull() bool {
	if next := l.peek(); next != 'n' && next != 'N' {
		return false
	}
	_, err := l.scalar()
	return err == nil
}

// A step leads from an array to an item, or from an object to a member.
type step struct {
	key   []byte // nil for an item
	index int
}

func (s step) isMember() bool { return s.key != nil }

// walk calls visit for each plain value within the next value, with the way to it.
func (l *lexer) walk(path []step, visit func(path []step, text []byte) error) error {
	switch l.peek() {
	case '[':
		path = append(path, step{})
		return l.array(func(i int) error {
			path[len(path)-1].index = i
			return l.walk(path, visit)
		})
	case '{':
		path = append(path, step{index: -1})
		return l.object(func(key []byte) error {
			path[len(path)-1] = step{key, path[len(path)-1].index + 1}
			return l.walk(path, visit)
		})
	}
	text, err := l.scalar()
	if err != nil {
		return err
	}
	return visit(path, text)
}

func (l *lexer) skipValue() error {
	switch l.peek() {
	case '{':
		return l.object(func([]byte) error { return l.skipValue() })
	case '[':
		return l.array(func(int) error { return l.skipValue() })
	}
	_, err := l.scalar()
	return err
}

// scalar returns a string's content, a number's or a bool's text, or nothing for null.
func (l *lexer) scalar() ([]byte, error) {
	if next := l.peek(); next == '"' || next == '\'' {
		return l.string()
	}
	start, digits := l.at, true
	for ; l.at < len(l.text); l.at++ {
		if b := l.text[l.at]; b-'0' > 9 && b != '.' && b != '-' && b != '+' {
			if b|0x20-'a' >= 26 {
				break
			}
			digits = false
		}
	}
	text := l.text[start:l.at]
	switch string(text) {
	case "null", "None", "NaN", "nan", "-nan", "undefined":
		return nil, nil
	case "true", "false", "True", "False", "Infinity", "-Infinity", "inf", "-inf":
		return text, nil
	}
	if l.at == len(l.text) {
		return nil, io.ErrUnexpectedEOF
	}
	if !digits {
		_, digits = cell.Numeral(string(text))
		digits = digits || cell.Overflows(string(text))
	}
	if !digits || len(text) == 0 {
		l.at = start
		return nil, l.unexpected("a value")
	}
	return text, nil
}

// string reads a string, whose opening quote is next.
func (l *lexer) string() ([]byte, error) {
	start, escaped := l.at, false
	quote := l.text[start]
	for at := start + 1; at < len(l.text); at++ {
		switch l.text[at] {
		case quote:
			if l.at = at + 1; escaped {
				return l.unescape(start)
			}
			return l.text[start+1 : at], nil
		case '\\':
			escaped = true
			at++
		case '\n':
			return nil, source.ErrOpenQuote
		}
	}
	l.at = len(l.text)
	return nil, io.ErrUnexpectedEOF
}

// unescape decodes the string from start up to the present offset.
func (l *lexer) unescape(start int) ([]byte, error) {
	inner := cell.Clean(string(l.text[start:l.at]))
	if inner = strings.ReplaceAll(inner[1:len(inner)-1], "\t", `\t`); l.text[start] == '\'' {
		inner = strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `\"`, `\"`, `"`, `\"`).Replace(inner)
	}
	var text string
	err := json.Unmarshal([]byte(`"`+inner+`"`), &text)
	return []byte(text), err
}

// objectSize returns where the first object of text ends, or 0.
func objectSize(text []byte) int { return endOfObjects(text, true) }

// cutObjects returns where the last whole object of text ends, or 0.
func cutObjects(text []byte) int { return endOfObjects(text, false) }

func endOfObjects(text []byte, first bool) int {
	end, depth := 0, 0
	for at := 0; at < len(text); at++ {
		switch b := text[at]; b {
		case '{':
			depth++
		case '}':
			if depth = max(depth-1, 0); depth == 0 {
				if end = at + 1; first {
					return end
				}
			}
		case '"', '\'':
			for at++; at < len(text) && text[at] != b && text[at] != '\n'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		}
	}
	return end
}
