package syntax

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/playtree/playtree/internal/spell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

var nodeKeywords = []string{
	"if", "elif", "else", "random", "sequence", "selector", "priority", "invert", "until_fail", "timeout", "cooldown",
	"wait", "check", "use", "fallback", "do", "set", "succeed", "limit", "repeat", "retry", "reactive", "parallel",
}

// A layout says what stands under a node's colon.
type layout uint8

const (
	leaf      layout = iota // it has no colon
	decorator               // one child, which several lines make a sequence
	composite               // a child on each line
	weighted                // a weight and a child on each line
)

// forms has the layout of each kind of node that has a colon or options, and the words of those.
var forms = map[runtime.Kind]struct {
	layout  layout
	options []string
}{
	runtime.KindSequence: {layout: composite}, runtime.KindSelector: {layout: composite},
	runtime.KindPriority: {layout: composite}, runtime.KindParallel: {layout: composite},
	runtime.KindInvert: {layout: decorator}, runtime.KindSucceed: {layout: decorator},

	runtime.KindRandom:         {layout: weighted},
	runtime.KindRandomSelector: {layout: weighted},
	runtime.KindRandomSequence: {layout: weighted},
	runtime.KindTimeout:        {decorator, []string{"late"}},
	runtime.KindCooldown:       {decorator, []string{"on", "cooled"}},
	runtime.KindLimit:          {decorator, []string{"on"}},
	runtime.KindRepeat:         {decorator, []string{"paced"}},
	runtime.KindRetry:          {decorator, []string{"paced"}},
	runtime.KindUntilFail:      {decorator, []string{"paced"}},
	runtime.KindWait:           {leaf, []string{"early"}},
}

// flagOf returns the field of an option other than "on".
func flagOf(n *runtime.Node, option string) *bool {
	return map[string]*bool{"early": &n.Early, "late": &n.Late, "cooled": &n.Cooled, "paced": &n.NextTick}[option]
}

func (p *parser) node(at place) runtime.Node {
	first := p.take()
	n := runtime.Node{Kind: runtime.Kind(first.text)}
	switch isSeries := p.peek().is("sequence", "selector"); {
	case first.is("pass", "fail") && p.atEnd():
	case first.isName() && p.atEnd():
		return runtime.Node{Kind: runtime.KindAction, Name: first.text, Source: p.source(at)}
	case first.is("if"):
		return p.chain(at)
	case first.is("reactive"):
		p.require(isSeries, `"sequence" or "selector"`, "")
		n.Kind, n.Reactive = runtime.Kind(p.take().text), true
	case first.is("random") && isSeries:
		n.Kind += runtime.Kind("_" + p.take().text)
	case !first.is(nodeKeywords...), first.is("elif", "else", "fallback"):
		p.notANode(first)
	}
	p.operands(&n)
	p.options(&n)
	switch forms[n.Kind].layout {
	case leaf:
		p.expectEnd()
		n.Source = p.source(at)
	case decorator:
		n.Source, n.Children = p.header(at), []runtime.Node{p.steps(at)}
	case composite:
		n.Source, n.Children = p.header(at), p.children(at)
	case weighted:
		n.Source, n.Branches = p.header(at), p.dice(at)
	}
	return n
}

// operands parses what follows a node's keyword.
func (p *parser) operands(n *runtime.Node) {
	switch n.Kind { //nolint:exhaustive // the other kinds have none
	case runtime.KindUse:
		name := p.takeName("a tree's name")
		known(p, "tree", name, p.trees)
		n.Name = name.text
	case runtime.KindCheck:
		n.Test = new(p.test())
	case runtime.KindDo:
		n.Name = p.takeName("a step's name").text
	case runtime.KindSet:
		name := p.takeName("a variable's name")
		s := cmp.Or(known(p, "variable", name, p.names), &symbol{})
		if !s.variable {
			p.fail(name, fmt.Sprintf("%s is no variable, so the tree cannot set it", name), `declare it with "var"`)
		}
		p.expect("=", "")
		n.Name, n.Value = s.Name, p.value(s)
	case runtime.KindWait:
		n.Seconds, n.MaxSeconds = p.numbers()
	case runtime.KindCooldown, runtime.KindTimeout:
		n.Seconds = p.number()
	case runtime.KindLimit:
		n.Count = p.number()
	case runtime.KindRepeat, runtime.KindRetry:
		if !p.peek().is(":", "paced") {
			n.Count, n.MaxCount = p.numbers()
		}
	}
	if mayCountTicks(n.Kind) && (p.accept("ticks") || p.accept("tick")) {
		n.Count, n.MaxCount, n.Seconds, n.MaxSeconds = n.Seconds, n.MaxSeconds, nil, nil
	}
}

func mayCountTicks(k runtime.Kind) bool { return k == runtime.KindWait || k == runtime.KindTimeout }

func (p *parser) options(n *runtime.Node) {
	for words := forms[n.Kind].options; words != nil && p.peek().kind == wordToken; {
		switch t := p.take(); {
		case !t.is(words...):
			p.fail(t, fmt.Sprintf("%s is no option of %q", t, n.Kind),
				`it takes "`+strings.Join(words, `" and "`)+`"; times are in seconds`)
		case !t.is("on"):
			*flagOf(n, t.text) = true
		case p.accept("end"):
			n.On = runtime.OnEnd
		default:
			p.require(p.peek().is("success", "failure", "start"), "success, failure, start or end", "")
			n.On = runtime.Trigger(p.take().text)
		}
	}
}

func (p *parser) notANode(first token) {
	switch {
	case first.is("elif", "else"):
		p.fail(first, fmt.Sprintf(`%s has no "if" above it`, first),
			`line it up with its "if"; nothing follows an "else"`)
	case first.is("fallback"):
		p.fail(first, "a fallback stands last in a tree, not inside another block", "")
	case first.is("->"):
		p.fail(first, `a transition stands directly under "state NAME:"`, "")
	case first.is("let", "var"):
		p.fail(first, fmt.Sprintf("a %s stands at the top of the file, outside any tree", first), "")
	case first.kind == numberToken:
		p.fail(first, "expected a step, found "+first.String(),
			`weights stand under "random:", and an action that is a number goes in double quotes`)
	default:
		advice := hint.DidYouMean(first.text, nodeKeywords)
		if p.peek().is("=") {
			advice = `to change a variable, write "set ` + spell.Name(first.text) + ` = VALUE"`
		} else if advice == "" || p.peek().is("-") {
			advice = "an action stands alone on its line; one with spaces or symbols goes in double quotes"
		}
		p.fail(first, "unknown step "+first.String(), advice)
	}
}
