package design

import (
	"strconv"
	"strings"

	"github.com/playtree/playtree/runtime"
)

// PrintNode returns the line of .tree text that a valid node starts with, less its
// colon: "check hp < 20", "cooldown 5 on success". An "if" gives only that word.
func PrintNode(n runtime.Node, inputs []runtime.Input) string {
	return newTestPrinter(inputs).opening(n)
}

func (p testPrinter) opening(n runtime.Node) string {
	words := []string{string(n.Kind)}
	switch n.Kind { //nolint:exhaustive // the other kinds are their word, and what follows below
	case runtime.KindAction:
		if n.Name == "pass" || n.Name == "fail" {
			return quoted(n.Name)
		}
		return quoteName(n.Name)
	case runtime.KindUse, runtime.KindDo:
		words = append(words, quoteName(n.Name))
	case runtime.KindSet:
		words = append(words, quoteName(n.Name), "=", quoteName(n.Value))
	case runtime.KindCheck:
		words = append(words, p.text(*n.Test))
	case runtime.KindRandomSelector, runtime.KindRandomSequence:
		words = strings.Split(words[0], "_")
	}
	if n.Reactive {
		words = []string{"reactive", words[0]}
	}
	if n.Seconds != nil {
		words = append(words, rangeText(n.Seconds, n.MaxSeconds))
	}
	if n.Count != nil {
		words = append(words, countText(n))
	}
	if n.On != runtime.OnEnd {
		words = append(words, "on", string(n.On))
	}
	for _, option := range []struct {
		word string
		set  bool
	}{{"early", n.Early}, {"late", n.Late}, {"cooled", n.Cooled}, {"paced", n.NextTick}} {
		if option.set {
			words = append(words, option.word)
		}
	}
	return strings.Join(words, " ")
}

func rangeText(least, most *runtime.Number) string {
	switch {
	case most == nil:
		return numberText(least)
	case least.Const+most.Const != "":
		return numberText(least) + " .. " + numberText(most) // a name may hold dots
	}
	return numberText(least) + ".." + numberText(most)
}

func countText(n runtime.Node) string {
	text := rangeText(n.Count, n.MaxCount)
	switch {
	case n.Kind != runtime.KindWait && n.Kind != runtime.KindTimeout:
		if n.Count.Const == "paced" {
			return strings.Replace(text, "paced", `"paced"`, 1)
		}
		return text
	case text == "1":
		return "1 tick"
	}
	return text + " ticks"
}

// block prints a node where several lines mean a sequence.
func (p *printer) block(depth int, n runtime.Node) {
	if n.Kind != runtime.KindSequence || n.Reactive || len(n.Children) == 1 || n.Above+n.Note != "" {
		p.node(depth, n)
		return
	}
	for _, child := range n.Children {
		p.node(depth, child)
	}
}

// headed prints a header and its block, on one line where that is a leaf.
func (p *printer) headed(depth int, header string, src runtime.Source, body runtime.Node) {
	if len(body.Children)+len(body.Branches) == 0 && src.Note == "" && body.Above == "" {
		p.line(depth, header+" "+p.tests.opening(body), runtime.Source{Above: src.Above, Note: body.Note})
		return
	}
	p.line(depth, header, src)
	p.block(depth+1, body)
}

func (p *printer) node(depth int, n runtime.Node) {
	switch opening := p.tests.opening(n); n.Kind {
	case runtime.KindIf:
		p.chain(depth, n)
	case runtime.KindRandom, runtime.KindRandomSelector, runtime.KindRandomSequence:
		p.line(depth, opening+":", n.Source)
		for _, b := range n.Branches {
			p.headed(depth+1, strconv.Itoa(b.Weight)+":", b.Source, b.Body)
		}
	case runtime.KindSequence, runtime.KindSelector, runtime.KindPriority, runtime.KindParallel:
		p.line(depth, opening+":", n.Source)
		for _, child := range n.Children {
			p.node(depth+1, child)
		}
	case runtime.KindTimeout, runtime.KindCooldown, runtime.KindInvert, runtime.KindSucceed, runtime.KindUntilFail,
		runtime.KindLimit, runtime.KindRepeat, runtime.KindRetry:
		p.headed(depth, opening+":", n.Source, n.Children[0])
	case runtime.KindAction, runtime.KindUse, runtime.KindCheck, runtime.KindPass, runtime.KindFail, runtime.KindWait,
		runtime.KindDo, runtime.KindSet:
		p.line(depth, opening, n.Source)
	}
}

func (p *printer) chain(depth int, n runtime.Node) {
	p.comment(depth, joinComments(n.Above, n.Note))
	keyword := "if "
	for _, b := range n.Branches {
		header := "else:"
		if b.Test != nil {
			header = keyword + p.tests.text(*b.Test) + ":"
		}
		p.headed(depth, header, b.Source, b.Body)
		keyword = "elif "
	}
}
