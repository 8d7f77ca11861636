package syntax

import (
	"strconv"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/internal/spell"
	"github.com/playtree/playtree/runtime"
)

// Opening returns the line that a valid node starts with, less its colon. An "if" gives only that word.
func Opening(p runtime.Speller, n runtime.Node) string {
	words := []string{strings.Replace(string(n.Kind), "random_", "random ", 1)}
	switch {
	case n.Kind == runtime.KindAction && (n.Name == "pass" || n.Name == "fail"):
		return spell.Quoted(n.Name)
	case n.Kind == runtime.KindAction:
		return spell.Name(n.Name)
	case n.Kind == runtime.KindSet:
		words = append(words, spell.Name(n.Name), "=", spell.Name(n.Value))
	case n.Name != "":
		words = append(words, spell.Name(n.Name))
	case n.Test != nil:
		words = append(words, p.Test(*n.Test))
	case n.Reactive:
		words = []string{"reactive", words[0]}
	case n.Seconds != nil:
		words = append(words, rangeText(p, n.Seconds, n.MaxSeconds))
	case n.Count != nil:
		words = append(words, countText(p, n))
	}
	for _, option := range forms[n.Kind].options {
		if option == "on" && n.On != runtime.OnEnd {
			words = append(words, option, string(n.On))
		} else if option != "on" && *flagOf(&n, option) {
			words = append(words, option)
		}
	}
	return strings.Join(words, " ")
}

func rangeText(p runtime.Speller, least, most *runtime.Number) string {
	switch {
	case most == nil:
		return p.Number(*least)
	case least.Const+most.Const != "":
		return p.Number(*least) + " .. " + p.Number(*most) // a name may hold dots
	}
	return p.Number(*least) + ".." + p.Number(*most)
}

func countText(p runtime.Speller, n runtime.Node) string {
	text := rangeText(p, n.Count, n.MaxCount)
	switch {
	case mayCountTicks(n.Kind) && text == "1":
		return "1 tick"
	case mayCountTicks(n.Kind):
		return text + " ticks"
	case n.Count.Const == "paced":
		return strings.Replace(text, "paced", `"paced"`, 1)
	}
	return text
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

// under prints a header and its block, on one line where that is a leaf.
func (p *printer) under(depth int, header string, src runtime.Source, body runtime.Node) {
	if len(body.Children)+len(body.Branches) == 0 && src.Note == "" && body.Above == "" {
		p.line(depth, header+" "+Opening(p.Speller, body), runtime.Source{Above: src.Above, Note: body.Note})
		return
	}
	p.line(depth, header, src)
	p.block(depth+1, body)
}

func (p *printer) node(depth int, n runtime.Node) {
	switch opening, layout := Opening(p.Speller, n), forms[n.Kind].layout; {
	case n.Kind == runtime.KindIf:
		p.chain(depth, n)
	case layout == leaf:
		p.line(depth, opening, n.Source)
	case layout == decorator:
		p.under(depth, opening+":", n.Source, n.Children[0])
	default:
		p.line(depth, opening+":", n.Source)
		for _, b := range n.Branches {
			p.under(depth+1, strconv.Itoa(b.Weight)+":", b.Source, b.Body)
		}
		for _, child := range n.Children {
			p.node(depth+1, child)
		}
	}
}

func (p *printer) chain(depth int, n runtime.Node) {
	p.comment(depth, editor.Lines(n.Above, n.Note))
	keyword := "if "
	for _, b := range n.Branches {
		header := "else:"
		if b.Test != nil {
			header = keyword + p.Test(*b.Test) + ":"
		}
		p.under(depth, header, b.Source, b.Body)
		keyword = "elif "
	}
}
