// Package syntax reads and writes the .tree language, and reads the maps that explain an
// editor's leaves in it. docs/language.md has the grammar.
//
// The parser refuses what it can name more exactly than [runtime.New], which checks the rest.
package syntax

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/internal/spell"
	"github.com/playtree/playtree/runtime"
)

type parser struct {
	faults
	editor.Tree
	lines []line
	next  int     // the first line not yet begun
	rest  []token // what is left of the current line
	depth int

	names         map[string]*symbol
	consts        map[string]float64
	trees, states map[string]bool
	// remembered are the actions that "doing" and "since" name.
	remembered []token
	// each is the thing in the loop that is being parsed, if any.
	each *symbol
	// infer makes an input of each unknown name, as a map needs.
	infer bool
}

func newParser(file *editor.File) *parser {
	p := &parser{
		faults: faults{file: file}, names: map[string]*symbol{},
		consts: map[string]float64{}, trees: map[string]bool{}, states: map[string]bool{},
	}
	p.Spots = map[editor.Slot]editor.Spot{}
	return p
}

// Parse reads a brain. Names can be used above their declarations, so it goes over the
// lines four times: constants, other declarations, the lets' names, bodies.
func Parse(file *editor.File) (*editor.Tree, error) {
	p := newParser(file)
	if p.lines, p.Comment = p.lex(0, len(file.Text)); len(p.lines) == 0 {
		const advice = `a brain needs at least a tree, such as "tree main: idle"`
		return nil, &editor.Error{File: file.Path, Message: "the file is empty", Advice: advice}
	}
	for _, pass := range []func(*line){p.constant, p.declaration, p.declareLet, p.body} {
		for p.next = 0; p.next < len(p.lines) && p.err == nil; {
			if l := p.begin(); l.indent == p.lines[0].indent {
				pass(l)
			}
		}
	}
	p.checkRemembered()
	return &p.Tree, p.err
}

// ParseTest reads one test, such as `won and build == 42`, on these inputs.
func ParseTest(text string, inputs []runtime.Input) (runtime.Test, error) {
	p := newParser(editor.NewFile("", strings.ReplaceAll(text, "\n", " ")))
	for _, in := range inputs {
		p.names[in.Name] = newSymbol(in)
	}
	if p.lines, _ = p.lex(0, len(text)); len(p.lines) == 0 {
		return runtime.Test{}, &editor.Error{Message: "the test is empty"}
	}
	p.begin()
	t := p.test()
	if p.expectEnd(); len(p.lines) > 1 {
		p.fail(p.lines[1].tokens[0], "a test stands on one line", `join tests with "and"`)
	}
	return t, p.err
}

func (p *parser) begin() *line {
	l := &p.lines[p.next]
	p.next++
	p.rest = l.tokens
	return l
}

func (p *parser) peek() token { return p.ahead(0) }

func (p *parser) ahead(n int) token {
	if p.err != nil {
		return token{}
	}
	return p.rest[min(n, len(p.rest)-1)]
}

func (p *parser) take() token {
	t := p.peek()
	if t.kind != endToken {
		p.rest = p.rest[1:]
	}
	return t
}

// sees reports whether these keywords or symbols come next, in this order.
func (p *parser) sees(texts ...string) bool {
	for i, text := range texts {
		if !p.ahead(i).is(text) {
			return false
		}
	}
	return true
}

// accept is sees, and passes them.
func (p *parser) accept(texts ...string) bool {
	found := p.sees(texts...)
	if found {
		p.rest = p.rest[len(texts):]
	}
	return found
}

func (p *parser) atEnd() bool { return p.peek().kind == endToken }

// require fails unless ok, and says what was expected in place of the next token.
func (p *parser) require(ok bool, what, advice string) {
	if !ok {
		p.fail(p.peek(), fmt.Sprintf("expected %s, found %s", what, p.peek()), advice)
	}
}

func (p *parser) expect(text, advice string) { p.require(p.accept(text), `"`+text+`"`, advice) }

func (p *parser) expectEnd() { p.require(p.atEnd(), "the end of the line", "") }

func (p *parser) takeName(what string) token {
	p.require(p.peek().isName(), what, "")
	return p.take()
}

// separated parses one or more items, with a keyword or a symbol between them.
func separated[T any](p *parser, separator string, item func() T) []T {
	items := []T{item()}
	for p.accept(separator) {
		items = append(items, item())
	}
	return items
}

// maxNesting only guards the parser's stack; the runtime has the real limits.
const maxNesting = 1000

// nest guards a recursive step; call what it returns on the way out.
func (p *parser) nest() func() {
	if p.depth++; p.depth > maxNesting {
		p.fail(p.peek(), "nested too deeply", "a long list of cases belongs in an elif chain, which can be any length")
	}
	return func() { p.depth-- }
}

// plainNumber reads a number written in digits.
func (p *parser) plainNumber() float64 {
	p.require(p.peek().kind == numberToken, "a number", "")
	t := p.take()
	v, _ := strconv.ParseFloat(t.text, 64)
	if math.IsInf(v, 0) {
		p.fail(t, "this number is too large", "")
	}
	return v
}

// number reads a number or a constant, and notes its spot.
func (p *parser) number() *runtime.Number {
	t, n := p.peek(), &runtime.Number{}
	p.Spots[editor.Slot{Number: n}] = editor.Spot{Span: p.span(t)}
	if !t.isName() {
		n.Value = p.plainNumber()
		return n
	}
	if !p.isConst(t) && p.names[t.text] != nil {
		p.fail(t, fmt.Sprintf("%s is an input, where a number or a const must stand", t),
			`for a time that changes, write a test such as "since(leap) >= `+spell.Input(t.text)+`"`)
	}
	n.Value, n.Const = known(p, "const", p.take(), p.consts), t.text
	return n
}

func (p *parser) isConst(t token) bool {
	_, found := p.consts[t.text]
	return found
}

// numbers reads a number or a range.
func (p *parser) numbers() (least, most *runtime.Number) {
	// Names may hold dots, so the lexer has read "a..b" as one word.
	if t := p.peek(); t.kind == wordToken && strings.Contains(t.text, "..") && !p.isConst(t) {
		name, _, _ := strings.Cut(t.text, "..")
		l := lexer{faults: &p.faults, at: t.start + len(name), end: len(p.file.Text)}
		parts := []token{{kind: wordToken, text: name, start: t.start, end: l.at}}
		for l.at < t.end && l.err == nil {
			parts = append(parts, l.token())
		}
		p.rest = append(parts, p.rest[1:]...)
	}
	if least = p.number(); p.accept("..") {
		most = p.number()
	}
	return least, most
}
