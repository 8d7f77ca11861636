// Package godot reads Godot's text format, in which it saves resources (.tres)
// and scenes (.tscn), and as much of a script as says what kind of leaf it is.
//
// Start with [NewProject], which follows the paths that lead from file to file.
package godot

import (
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/playtree/playtree/design/internal/editor"
)

// A Document is a parsed .tres or .tscn file.
type Document struct {
	File *editor.File
	// Sections has the file's own header first.
	Sections []*Section
	byID     map[[2]string]*Section
}

// Name returns that of its file.
func (d *Document) Name() string { return filepath.Base(d.File.Path) }

// A Section is a header in square brackets and the properties under it.
type Section struct {
	Doc        *Document
	Tag        string
	Attributes editor.Fields
	Properties editor.Fields
	// Span runs from the header to the end of the last property.
	Span editor.Span
}

// Attribute returns an attribute of the header as text, or "".
func (s *Section) Attribute(name string) string {
	if v := s.Attributes.Get(name); v.Kind != editor.Null {
		return v.String()
	}
	return ""
}

var header = regexp.MustCompile(`^(\s|;.*\n)*\[gd_(resource|scene)\b`)

// Is reports whether text starts as a file of this format does.
func Is(text string) bool { return header.MatchString(text) }

// maxNesting guards the parser's stack.
const maxNesting = 200

type parser struct {
	file      *editor.File
	at, depth int
	err       error
}

// Parse reads a file. Its errors are of type [*editor.Error].
func Parse(file *editor.File) (*Document, error) {
	p, doc := parser{file: file}, &Document{File: file, byID: map[[2]string]*Section{}}
	if !Is(file.Text) {
		return nil, p.here().Errorf("in Godot, save it as .tres or .tscn",
			"this is not a resource or a scene in Godot's text format")
	}
	var s *Section
	for p.more() {
		if start := p.here(); p.accept("[") {
			s = &Section{Doc: doc, Tag: p.word(), Span: start}
			for p.more() && !p.accept("]") {
				s.Attributes = append(s.Attributes, p.field())
			}
			doc.Sections, doc.byID[[2]string{s.Tag, s.Attribute("id")}] = append(doc.Sections, s), s
		} else if s != nil {
			s.Properties = append(s.Properties, p.field())
		} else {
			p.expect("[")
			break
		}
		s.Span.End = p.at
	}
	return doc, p.err
}

// ParseValue reads text that is one literal and no more, or else returns false.
func ParseValue(text string) (editor.Value, bool) {
	p := parser{file: editor.NewFile("", text)}
	v := p.value()
	return v, !p.more() && p.err == nil
}

func (p *parser) here() editor.Span { return editor.Span{File: p.file, Start: p.at, End: p.at} }

func (p *parser) rest() string { return p.file.Text[p.at:] }

func (p *parser) fail(at editor.Span, message string) {
	if p.err != nil {
		return
	}
	advice := ""
	if rest := p.rest(); strings.HasPrefix(rest, "<<<<<<<") || strings.HasPrefix(rest, "=======") {
		message, advice = "a merge conflict is still marked here", "resolve it first"
	}
	p.err = at.Errorf(advice, "%s", message)
}

// more passes blanks and comments, and reports whether there is more to parse.
func (p *parser) more() bool {
	for {
		p.at = len(p.file.Text) - len(strings.TrimLeft(p.rest(), " \t\r\n"))
		if !strings.HasPrefix(p.rest(), ";") {
			return p.err == nil && p.rest() != ""
		}
		p.until("\n")
	}
}

// until passes and returns the text up to any of these characters.
func (p *parser) until(stops string) string {
	text := p.rest()
	if i := strings.IndexAny(text, stops); i >= 0 {
		text = text[:i]
	}
	p.at += len(text)
	return text
}

func (p *parser) word() string { return p.until(" \t\r\n;:,=\"()[]{}<") }

func (p *parser) accept(text string) bool {
	at := p.at
	if p.more() && strings.HasPrefix(p.rest(), text) {
		p.at += len(text)
		return true
	}
	p.at = at
	return false
}

func (p *parser) expect(text string) {
	if p.more(); !p.accept(text) {
		p.fail(p.here(), "expected "+strconv.Quote(text))
	}
}

func (p *parser) field() editor.Field {
	var f editor.Field
	if p.more(); strings.HasPrefix(p.rest(), `"`) {
		f.Name = p.quoted()
	} else if f.Name = strings.TrimSpace(p.until("=\r\n<")); f.Name == "" {
		p.fail(p.here(), "expected the name of a property")
	}
	if p.until("=\r\n"); !strings.HasPrefix(p.rest(), "=") {
		p.fail(p.here(), `expected "=" after the name of a property`)
	}
	p.expect("=")
	f.Value = p.value()
	return f
}

func (p *parser) value() editor.Value {
	p.more()
	v := editor.Value{Span: p.here()}
	if p.depth++; p.depth > maxNesting {
		p.fail(v.Span, "nested too deeply")
	}
	switch rest := p.rest(); {
	case p.err != nil:
	case strings.HasPrefix(rest, `"`), len(rest) > 1 && strings.Contains("&^@", rest[:1]) && rest[1] == '"':
		p.until(`"`)
		v.Kind, v.Text = editor.String, p.quoted()
	case p.accept("["):
		v.Kind, v.Items = editor.List, p.items("]")
	case p.accept("{"):
		v.Kind = editor.Dictionary
		items := p.items("}")
		for i := 0; i+1 < len(items); i += 2 {
			v.Fields = append(v.Fields, items[i+1].Named(items[i].String()))
		}
	default:
		p.bare(&v)
	}
	p.depth--
	v.Span.End = p.at
	return v
}

// bare parses a value that starts with a word or a digit.
func (p *parser) bare(v *editor.Value) {
	v.Text = p.word()
	if (v.Text == "Array" || v.Text == "Dictionary") && p.accept("[") {
		for p.more() && !p.accept("]") { // the types of its items
			if p.word() == "" && !p.accept(",") {
				p.expect("(")
				p.items(")")
			}
		}
		p.expect("(")
		inner := p.value()
		v.Kind, v.Items, v.Fields = inner.Kind, inner.Items, inner.Fields
		p.expect(")")
		return
	}
	number, err := strconv.ParseFloat(v.Text, 64)
	switch {
	case v.Text == "null", v.Text == "nil":
	case v.Text == "true", v.Text == "false":
		v.Kind = editor.Bool
	case v.Text == "inf_neg":
		v.Kind, v.Number = editor.Number, math.Inf(-1)
	case err == nil:
		v.Kind, v.Number = editor.Number, number
	case v.Text != "" && p.accept("("):
		if v.Kind = editor.Call; v.Text == "Object" { // its class comes first, as a bare word
			p.word()
			p.accept(",")
		}
		v.Items = p.items(")")
		const mostKept = 64
		if len(v.Items) > mostKept { // a mesh or an image, of which a digest is enough
			v.Items = []editor.Value{editor.TextValue(editor.Shorten(v.Literal()))}
		}
	default:
		p.fail(v.Span, "expected a value")
	}
}

// items parses values up to a closing bracket. Keys count as values.
func (p *parser) items(closing string) (items []editor.Value) {
	open := p.here()
	for !p.accept(closing) {
		if !p.more() {
			p.fail(open, "this bracket is never closed")
			break
		}
		items = append(items, p.value())
		if !p.accept(",") && !p.accept(":") && p.more() && !strings.HasPrefix(p.rest(), closing) {
			p.fail(p.here(), `expected "," or `+strconv.Quote(closing))
		}
	}
	return items
}

var escapes = map[byte]string{'b': "\b", 't': "\t", 'n': "\n", 'f': "\f", 'r': "\r"}

func (p *parser) quoted() string {
	open := p.here()
	p.at++
	var text []rune
	for {
		text = append(text, []rune(p.until(`"\`))...)
		rest := p.rest()
		if strings.HasPrefix(rest, `"`) {
			p.at++
			return string(text)
		}
		if len(rest) < 2 {
			p.fail(open, "this quote is never closed")
			return ""
		}
		p.at += 2
		if digits := map[byte]int{'u': 4, 'U': 6}[rest[1]]; digits > 0 {
			code, err := strconv.ParseUint(rest[2:min(len(rest), 2+digits)], 16, 24)
			if err != nil {
				p.fail(p.here(), "expected the hexadecimal digits of a character")
				return ""
			}
			p.at = min(p.at+digits, len(p.file.Text))
			if last := len(text) - 1; last >= 0 && utf16.IsSurrogate(text[last]) {
				text[last] = utf16.DecodeRune(text[last], rune(code))
			} else {
				text = append(text, rune(code))
			}
		} else if escape, ok := escapes[rest[1]]; ok {
			text = append(text, rune(escape[0]))
		} else if rest[1] == '"' || rest[1] == '\\' {
			text = append(text, rune(rest[1]))
		} else {
			p.at-- // any other character stands for itself
		}
	}
}
