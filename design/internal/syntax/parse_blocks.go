package syntax

import (
	"math"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/runtime"
)

// body parses a let, a tree or a state. It also makes sure that no stray line follows any declaration.
func (p *parser) body(l *line) {
	switch {
	case p.accept("let"):
		p.let(l)
	case p.accept("tree"):
		p.Trees = append(p.Trees, p.tree(l, false).Tree)
	case p.accept("state"):
		p.States = append(p.States, p.tree(l, true))
	}
	p.checkIndent(l.indent)
}

// checkIndent makes sure that the next line, if there is one, starts like this.
func (p *parser) checkIndent(indent string) {
	if next := p.nextLine(); next != nil && next.indent != indent {
		p.fail(next.tokens[0], "this line's indentation matches no block above it",
			`a block follows a line that ends in ":", and its lines start alike; do not mix tabs and spaces`)
	}
}

// nextLine returns nil at the end, and after a fault.
func (p *parser) nextLine() *line {
	if p.err != nil || p.next == len(p.lines) {
		return nil
	}
	return &p.lines[p.next]
}

func (l *line) isUnder(above *line) bool {
	return l != nil && len(l.indent) > len(above.indent) && strings.HasPrefix(l.indent, above.indent)
}

// A place is where a statement stands: on a line of its own, or after a colon.
type place struct {
	*line
	inline bool
}

// source returns a statement's line and comments. The comment at the end of a
// line goes to the last statement on it, which is this one if no tokens are left.
func (p *parser) source(at place) runtime.Source {
	src := at.Source
	if at.inline {
		src.Above = ""
	}
	if !p.atEnd() {
		src.Note = ""
	}
	return src
}

// header ends a statement's opening with its colon, and returns its source.
func (p *parser) header(at place) runtime.Source {
	p.expect(":", "")
	return p.source(at)
}

// block calls each for every statement after a colon: the rest of the line, or
// else the lines indented under it.
func (p *parser) block(under place, each func(place)) {
	defer p.nest()()
	if !p.atEnd() {
		each(place{under.line, true})
		return
	}
	first := p.nextLine()
	p.require(first.isUnder(under.line), "an indented block", `write "pass" to do nothing`)
	for p.nextLine().isUnder(under.line) {
		p.checkIndent(first.indent)
		each(place{line: p.begin()})
	}
}

func (p *parser) children(under place) (nodes []runtime.Node) {
	p.block(under, func(at place) { nodes = append(nodes, p.node(at)) })
	return nodes
}

// joined makes one node of a block: several lines are a sequence.
func joined(nodes []runtime.Node, line int) runtime.Node {
	switch len(nodes) {
	case 0:
		return runtime.Node{Kind: runtime.KindPass, Source: runtime.Source{Line: line}}
	case 1:
		return nodes[0]
	}
	return runtime.Node{Kind: runtime.KindSequence, Children: nodes, Source: runtime.Source{Line: nodes[0].Line}}
}

func (p *parser) steps(under place) runtime.Node { return joined(p.children(under), under.Line) }

func (p *parser) tree(l *line, isState bool) (s runtime.State) {
	s.Name = p.take().text
	s.Source = p.header(place{line: l})
	var nodes []runtime.Node
	p.block(place{line: l}, func(at place) {
		switch {
		case isState && p.accept("->"):
			s.Transitions = append(s.Transitions, p.transition(at))
		case s.Fallback != nil:
			p.fail(p.peek(), "the fallback must be last in its tree", "")
		case !p.sees("fallback", ":"):
			nodes = append(nodes, p.node(at))
		case nodes == nil:
			p.fail(p.peek(), "a fallback needs steps above it", "")
		default:
			p.take()
			src := p.header(at)
			s.Fallback = new(p.steps(at))
			s.Fallback.Above = editor.Lines(src.Above, src.Note, s.Fallback.Above) // its own line has no node
		}
	})
	s.Body = joined(nodes, l.Line)
	return s
}

func (p *parser) transition(at place) runtime.Transition {
	to := p.takeName("a state's name")
	known(p, "state", to, p.states)
	t := runtime.Transition{To: to.text}
	switch {
	case p.accept("if"):
		t.If = new(p.test())
	case p.accept("after"):
		t.After = p.number()
	default:
		t.Done = p.accept("when")
		p.require(t.Done, `"if", "after" or "when done"`, "")
		p.expect("done", `a transition on a test is written "-> STATE if TEST"`)
	}
	p.expectEnd()
	t.Source = p.source(at)
	return t
}

// chain parses an "if" with the "elif" and "else" lines under it.
func (p *parser) chain(at place) runtime.Node {
	n := runtime.Node{Kind: runtime.KindIf, Source: runtime.Source{Line: at.Line}}
	for isElse := false; ; isElse = p.take().is("else") {
		var b runtime.Branch
		if isElse {
			p.require(!p.sees("if"), `":"`, `write "elif" for "else if"`)
		} else {
			b.Test = new(p.test())
		}
		b.Source = p.header(at)
		b.Body = p.steps(at)
		n.Branches = append(n.Branches, b)
		next := p.nextLine()
		goesOn := next != nil && next.indent == at.indent && len(next.tokens) > 2 && next.tokens[0].is("elif", "else")
		if isElse || at.inline || !goesOn {
			return n
		}
		at = place{line: p.begin()}
	}
}

// dice parses the branches of a "random". Weights with decimals are all scaled
// by the power of ten that makes them whole.
func (p *parser) dice(under place) (branches []runtime.Branch) {
	var tokens []token
	var weights []float64
	p.block(under, func(at place) {
		t := p.peek()
		p.require(t.kind == numberToken, "a weight", `each line under "random:" looks like "75: run"`)
		tokens, weights = append(tokens, t), append(weights, p.plainNumber())
		p.accept("%")
		branches = append(branches, runtime.Branch{Source: p.header(at), Body: p.steps(at)})
	})
	scale := 1.0
	for i, w := range weights {
		for scale <= 1e4 && math.Abs(w*scale-math.Round(w*scale)) > 1e-9*w*scale {
			scale *= 10
		}
		if w < 0 || w > 1e6 || scale > 1e4 {
			p.fail(tokens[i], "a weight must be from 0 to 1000000, with at most four decimals", "")
			return nil
		}
	}
	for i, w := range weights {
		branches[i].Weight = int(min(math.Round(w*scale), math.MaxInt32))
		p.Spots[editor.Slot{Branch: &branches[i]}] = editor.Spot{Span: p.span(tokens[i]), Scale: scale}
	}
	return branches
}
