package mistreevous

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/internal/text/hint"
)

// A shape says what a type of node holds.
type shape struct {
	// argument is the JSON key for what MDSL writes in square brackets.
	argument string
	// under is the JSON key for what MDSL writes in braces.
	under string
}

var shapes = map[string]shape{
	"root": {"id", "child"}, "branch": {"ref", ""},
	"action": {"call", ""}, "condition": {"call", ""}, "wait": {"duration", ""},
	"sequence": {"", "children"}, "selector": {"", "children"}, "lotto": {"weights", "children"},
	"parallel": {"", "children"}, "race": {"", "children"}, "all": {"", "children"},
	"repeat": {"iterations", "child"}, "retry": {"attempts", "child"},
	"flip": {"", "child"}, "succeed": {"", "child"}, "fail": {"", "child"},
}

var attributes = []string{"while", "until", "entry", "step", "exit"}

func unknownNode(at editor.Span, name string) error {
	types := slices.Sorted(maps.Keys(shapes))
	advice := cmp.Or(hint.DidYouMean(name, types), "mistreevous has "+strings.Join(types, ", "))
	return at.Errorf(advice, "unknown node %q", name)
}

// mdslToken matches a comment, a string, a bracket or comma, or a word.
var mdslToken = regexp.MustCompile(`(?s)/\*.*?(?:\*/|$)|"(?:\\.|[^"\\])*"?|[(){}\[\],]|` +
	`(?:[^\s\p{Z}(){}\[\],"/]|/\b)+|/`)

// maxNesting guards the parsers' stacks.
const maxNesting = 1000

type mdslParser struct {
	file   *editor.File
	tokens []editor.Span
	// comments are those that have been passed, and wait for a node.
	comments []editor.Span
	depth    int
	err      error
}

// parseMDSL returns the root nodes in the shape that JSON gives them. A node's
// comments are under the key "comment".
func parseMDSL(file *editor.File) ([]editor.Value, error) {
	p := mdslParser{file: file}
	for _, at := range mdslToken.FindAllStringIndex(file.Text, -1) {
		p.tokens = append(p.tokens, editor.Span{File: file, Start: at[0], End: at[1]})
	}
	var roots []editor.Value
	for p.peek().Text() != "" {
		roots = append(roots, p.node())
	}
	return roots, p.err
}

// peek returns the next token, which is empty at the end and after a fault.
func (p *mdslParser) peek() editor.Span {
	for len(p.tokens) > 0 && p.err == nil {
		t := p.tokens[0]
		if !strings.HasPrefix(t.Text(), "/*") {
			return t
		}
		if !strings.HasSuffix(t.Text()[2:], "*/") {
			p.fail(t.Errorf("", "this comment is never closed"))
		}
		p.comments, p.tokens = append(p.comments, t), p.tokens[1:]
	}
	return editor.Span{File: p.file, Start: len(p.file.Text), End: len(p.file.Text)}
}

func (p *mdslParser) fail(err error) { p.err = cmp.Or(p.err, err) }

func (p *mdslParser) take() editor.Span {
	t := p.peek()
	if t.Text() != "" {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *mdslParser) accept(text string) bool {
	found := strings.EqualFold(p.peek().Text(), text)
	if found {
		p.take()
	}
	return found
}

func (p *mdslParser) expected(what string) {
	found := "the end of the file"
	if text := p.peek().Text(); text != "" {
		found = strconv.Quote(text[:min(len(text), 40)])
	}
	p.fail(p.peek().Errorf("", "expected %s, found %s", what, found))
}

func (p *mdslParser) node() editor.Value {
	keyword := p.take()
	typ := strings.ToLower(keyword.Text())
	n := editor.Value{Kind: editor.Dictionary, Span: keyword}
	shape, ok := shapes[typ]
	if typ == "/" {
		p.fail(keyword.Errorf("a comment in MDSL stands between /* and */", `unexpected "/"`))
	} else if !ok {
		p.fail(unknownNode(keyword, keyword.Text()))
	}
	n.Fields = editor.Fields{{Name: "type", Value: editor.Value{Kind: editor.String, Text: typ, Span: keyword}}}
	if shape.argument != "" {
		n.Fields = append(n.Fields, p.arguments(shape.argument)...)
	}
	for slices.Contains(attributes, strings.ToLower(p.peek().Text())) {
		n.Fields = append(n.Fields, p.attribute(n.Fields))
	}
	open := p.peek()
	if shape.under != "" && !p.accept("{") {
		p.expected(`"{"`)
	}
	n.Fields = append(n.Fields, p.comment(keyword))
	if shape.under != "" {
		n.Fields = append(n.Fields, p.children(shape.under, open))
	}
	return n
}

// comment takes the comments above a node, and those on its line.
func (p *mdslParser) comment(node editor.Span) editor.Field {
	p.peek()
	var lines []string
	for len(p.comments) > 0 && p.comments[0].Line() <= node.Line() {
		for line := range strings.Lines(strings.Trim(p.comments[0].Text(), "/")) {
			if line = strings.Trim(line, "* \t\r\n"); line != "" {
				lines = append(lines, line)
			}
		}
		p.comments = p.comments[1:]
	}
	return editor.Field{Name: "comment", Value: editor.TextValue(strings.Join(lines, "\n"))}
}

func (p *mdslParser) children(key string, open editor.Span) editor.Field {
	if p.depth++; p.depth > maxNesting {
		p.fail(open.Errorf("", "nested too deeply"))
	}
	list := editor.Value{Kind: editor.List, Span: open}
	for p.err == nil && !p.accept("}") {
		if p.peek().Text() == "" {
			p.fail(open.Errorf("", "this brace is never closed"))
		}
		list.Items = append(list.Items, p.node())
	}
	p.depth--
	if key == "child" && len(list.Items) == 1 {
		list = list.Items[0]
	}
	return editor.Field{Name: key, Value: list}
}

func (p *mdslParser) attribute(earlier editor.Fields) editor.Field {
	keyword := p.take()
	name := strings.ToLower(keyword.Text())
	if earlier.Get(name).Kind != editor.Null {
		p.fail(keyword.Errorf("", "this node has a %q already", name))
	}
	v := editor.Value{Kind: editor.Dictionary, Span: keyword, Fields: p.arguments("call")}
	if (name == "while" || name == "until") && p.accept("then") && !p.accept("fail") {
		if !p.accept("succeed") {
			p.expected(`"succeed" or "fail"`)
		}
		v.Fields = append(v.Fields, editor.Field{Name: "succeedOnAbort", Value: editor.BoolValue(true)})
	}
	return editor.Field{Name: name, Value: v}
}

// arguments parses a list in brackets, if there is one, into the fields of a node.
func (p *mdslParser) arguments(key string) editor.Fields {
	list := editor.Value{Kind: editor.List, Span: p.peek()}
	closing := map[string]string{"[": "]", "(": ")"}[list.Span.Text()]
	if closing == "" {
		return nil
	}
	named := key == "call" || key == "id" || key == "ref"
	for p.take(); p.err == nil && !p.accept(closing); {
		list.Items = append(list.Items, p.argument(named && list.Items == nil))
		if !p.accept(",") && p.peek().Text() != closing {
			p.expected(`"," or "` + closing + `"`)
		}
	}
	switch {
	case list.Items == nil:
		return nil
	case key == "call":
		args := editor.Value{Kind: editor.List, Items: list.Items[1:]}
		return editor.Fields{{Name: key, Value: list.Items[0]}, {Name: "args", Value: args}}
	case len(list.Items) == 1 && key != "weights":
		list = list.Items[0]
	}
	return editor.Fields{{Name: key, Value: list}}
}

var numeral = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func (p *mdslParser) argument(isName bool) editor.Value {
	if text := p.peek().Text(); text == "" || strings.Contains("(){}[],", text) {
		p.expected("an argument")
	}
	t := p.take()
	v := editor.Value{Span: t, Text: t.Text()}
	switch {
	case v.Text == "null":
	case v.Text == "true", v.Text == "false":
		v.Kind = editor.Bool
	case numeral.MatchString(v.Text):
		v.Kind = editor.Number
		v.Number, _ = strconv.ParseFloat(v.Text, 64) // too large a one is infinite, as in JavaScript
	case strings.HasPrefix(v.Text, `"`):
		if len(v.Text) < 2 || !strings.HasSuffix(v.Text, `"`) {
			p.fail(t.Errorf("", "this quote is never closed"))
			break
		}
		v.Kind, v.Text = editor.String, strings.Replace(v.Text[1:len(v.Text)-1], `\"`, `"`, 1)
	case strings.HasPrefix(v.Text, "$") && !isName:
		v.Kind, v.Text = editor.Reference, v.Text[1:]
	case isName:
		v.Kind = editor.String
	default:
		p.fail(t.Errorf("text goes in double quotes, and a property of the agent after a $", "%q is no argument", v.Text))
	}
	return v
}
