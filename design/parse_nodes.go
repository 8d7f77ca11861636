package design

import (
	"math"
	"strings"

	"github.com/playtree/playtree/runtime"
)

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
	if p.peek().kind != endToken {
		src.Note = ""
	}
	return src
}

// header ends a statement's opening with its colon, and returns its source.
func (p *parser) header(at place) runtime.Source {
	p.expect(":")
	return p.source(at)
}

// block calls each for every statement after a colon: the rest of the line, or
// else the lines indented under it.
func (p *parser) block(under place, each func(place)) {
	defer p.nest()()
	if p.peek().kind != endToken {
		each(place{under.line, true})
		return
	}
	if !p.indented(under.line) {
		p.expected("an indented block", `write "pass" to do nothing`)
		return
	}
	for indent := p.lines[p.next].indent; p.indented(under.line); {
		if p.lines[p.next].indent != indent {
			p.misaligned()
			return
		}
		each(place{line: p.begin()})
	}
}

func (p *parser) indented(under *line) bool {
	if p.err != nil || p.next == len(p.lines) {
		return false
	}
	indent := p.lines[p.next].indent
	return len(indent) > len(under.indent) && strings.HasPrefix(indent, under.indent)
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

func (p *parser) body(under place) runtime.Node { return joined(p.children(under), under.Line) }

// tree parses a tree or, given a place for its transitions, a state.
func (p *parser) tree(l *line, transitions *[]runtime.Transition) runtime.Tree {
	t := runtime.Tree{Name: p.take().text}
	t.Source = p.header(place{line: l})
	var nodes []runtime.Node
	p.block(place{line: l}, func(at place) {
		switch first := p.peek(); {
		case first.is("->") && transitions != nil:
			*transitions = append(*transitions, p.transition(at))
		case t.Fallback != nil:
			p.fail(first, "the fallback must be last in its tree", "")
		case first.is("fallback") && p.ahead(1).is(":"):
			if len(nodes) == 0 {
				p.fail(first, "a fallback needs steps above it", "")
			}
			t.Fallback = p.fallback(at)
		default:
			nodes = append(nodes, p.node(at))
		}
	})
	t.Body = joined(nodes, l.Line)
	return t
}

// fallback hands the comments of its own line to its body, having no node.
func (p *parser) fallback(at place) *runtime.Node {
	p.take()
	src := p.header(at)
	body := p.body(at)
	body.Above = joinComments(src.Above, src.Note, body.Above)
	return &body
}

func joinComments(comments ...string) (all string) {
	for _, c := range comments {
		if all != "" && c != "" {
			all += "\n"
		}
		all += c
	}
	return all
}

func (p *parser) transition(at place) runtime.Transition {
	p.take()
	to := p.takeName("a state's name")
	known(p, "state", to, p.states)
	t := runtime.Transition{To: to.text}
	switch {
	case p.accept("if"):
		test := p.test()
		t.If = &test
	case p.accept("after"):
		t.After = p.number()
	case p.accept("when"):
		if t.Done = p.accept("done"); !t.Done {
			p.expected(`"done"`, `a transition on a test is written "-> STATE if TEST"`)
		}
	default:
		p.expected(`"if", "after" or "when done"`, "")
	}
	p.expectEnd()
	t.Source = p.source(at)
	return t
}

// chain parses an "if" with the "elif" and "else" lines under it.
func (p *parser) chain(at place) runtime.Node {
	n := runtime.Node{Kind: runtime.KindIf, Source: runtime.Source{Line: at.Line}}
	for isElse := false; ; {
		var b runtime.Branch
		if !isElse {
			test := p.test()
			b.Test = &test
		} else if p.peek().is("if") {
			p.expected(`":"`, `write "elif" for "else if"`)
		}
		b.Source = p.header(at)
		b.Body = p.body(at)
		n.Branches = append(n.Branches, b)
		if isElse || at.inline || !p.continues(at.line) {
			return n
		}
		at = place{line: p.begin()}
		isElse = p.take().is("else")
	}
}

func (p *parser) continues(above *line) bool {
	if p.err != nil || p.next == len(p.lines) {
		return false
	}
	l := &p.lines[p.next]
	return l.indent == above.indent && len(l.tokens) > 2 && (l.tokens[0].is("elif") || l.tokens[0].is("else"))
}

// dice parses the branches of a "random". Weights with decimals are all scaled
// by the power of ten that makes them whole.
func (p *parser) dice(under place) (branches []runtime.Branch) {
	var tokens []token
	var weights []float64
	p.block(under, func(at place) {
		t := p.peek()
		if t.kind != numberToken {
			p.expected("a weight", `each line under "random:" looks like "75: run"`)
		}
		tokens, weights = append(tokens, t), append(weights, p.plainNumber())
		p.accept("%")
		branches = append(branches, runtime.Branch{Source: p.header(at)})
		body := p.body(at)
		branches[len(branches)-1].Body = body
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
		branches[i].Weight = int(p.record(tokens[i], math.Min(math.Round(w*scale), math.MaxInt32), scale))
	}
	return branches
}
