package design

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// Print returns a brain as .tree text, comments included. Parsing the text gives
// the same brain.
func Print(b *runtime.Brain) []byte {
	def := b.Definition()
	p := printer{tests: newTestPrinter(def.Inputs)}
	p.comment(0, def.Comment)
	p.gap()
	for _, in := range def.Inputs {
		p.line(0, inputText(in), in.Source)
	}
	for _, k := range def.Consts {
		p.line(0, "const "+quoteName(k.Name)+" = "+wording.Number(k.Value), k.Source)
	}
	for _, a := range declaredActions(def) {
		p.line(0, actionText(a), a.Source)
	}
	for _, s := range def.States {
		p.tree("state", s.Tree)
		for _, t := range s.Transitions {
			p.line(1, p.transition(t), t.Source)
		}
	}
	for _, t := range def.Trees {
		p.tree("tree", t)
	}
	return p.out.Bytes()
}

func inputText(in runtime.Input) string { return "input " + quoteName(in.Name) + ": " + typeText(in) }

type printer struct {
	out   bytes.Buffer
	tests testPrinter
}

func (p *printer) gap() {
	if p.out.Len() > 0 && !bytes.HasSuffix(p.out.Bytes(), []byte("\n\n")) {
		p.out.WriteByte('\n')
	}
}

// oneLine keeps a comment from a JSON file from breaking out of its line.
func oneLine(text string) string {
	return strings.TrimRight(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return ' '
		}
		return r
	}, text), " ")
}

func (p *printer) comment(depth int, text string) {
	if text == "" {
		return
	}
	for l := range strings.SplitSeq(text, "\n") {
		p.out.WriteString(strings.Repeat("  ", depth) + oneLine("# "+l) + "\n")
	}
}

func (p *printer) line(depth int, text string, src runtime.Source) {
	p.comment(depth, src.Above)
	if src.Note != "" {
		text += "  " + oneLine("# "+src.Note)
	}
	p.out.WriteString(strings.Repeat("  ", depth) + text + "\n")
}

func typeText(in runtime.Input) string {
	text := string(in.Type)
	if len(in.Values) == 1 {
		text = quoted(in.Values[0]) // a bare word could be taken for a type
	} else if in.Type == runtime.TypeEnum {
		text = joinNames(in.Values, " | ")
	}
	if in.Range != nil {
		text += " " + wording.Number(in.Range.Min) + ".." + wording.Number(in.Range.Max)
	}
	if in.Optional {
		text = "optional " + text
	}
	return text
}

// declaredActions returns the actions that need a line. The rest follow from the
// leaves: they have no properties, are used, and come last in order of name.
func declaredActions(def runtime.Definition) []runtime.Action {
	used := map[string]bool{}
	eachNode(&def, func(n *runtime.Node) {
		if n.Kind == runtime.KindAction {
			used[n.Name] = true
		}
	})
	all, count := def.Actions, len(def.Actions)
	for ; count > 0; count-- {
		a := all[count-1]
		if a != (runtime.Action{Name: a.Name}) || !used[a.Name] || count < len(all) && a.Name > all[count].Name {
			break
		}
	}
	return all[:count]
}

func actionText(a runtime.Action) string {
	var properties []string
	if a.Commit {
		properties = append(properties, "commit")
	}
	if a.Minor {
		properties = append(properties, "minor")
	}
	if a.Priority != 0 {
		properties = append(properties, "priority "+strconv.Itoa(a.Priority))
	}
	if properties == nil {
		return "action " + quoteName(a.Name)
	}
	return "action " + quoteName(a.Name) + ": " + strings.Join(properties, ", ")
}

func (p *printer) transition(t runtime.Transition) string {
	text := "-> " + quoteName(t.To)
	switch {
	case t.If != nil:
		return text + " if " + p.tests.text(*t.If)
	case t.After != nil:
		return text + " after " + numberText(t.After)
	}
	return text + " when done"
}

func (p *printer) tree(keyword string, t runtime.Tree) {
	p.gap()
	p.line(0, keyword+" "+quoteName(t.Name)+":", t.Source)
	p.block(1, t.Body)
	if t.Fallback != nil {
		body := *t.Fallback
		above := runtime.Source{Above: body.Above}
		body.Above = ""
		p.headed(1, "fallback:", above, body)
	}
}

// block prints a node where several lines mean a sequence.
func (p *printer) block(depth int, n runtime.Node) {
	if n.Kind != runtime.KindSequence || len(n.Children) == 1 || n.Above+n.Note != "" {
		p.node(depth, n)
		return
	}
	for _, child := range n.Children {
		p.node(depth, child)
	}
}

// headed prints a header and its block, on one line where that is a leaf.
func (p *printer) headed(depth int, header string, src runtime.Source, body runtime.Node) {
	if leaf := p.leaf(body); leaf != "" && src.Note == "" && body.Above == "" {
		p.line(depth, header+" "+leaf, runtime.Source{Above: src.Above, Note: body.Note})
		return
	}
	p.line(depth, header, src)
	p.block(depth+1, body)
}

// leaf returns the text of a node without children, and "" for any other.
func (p *printer) leaf(n runtime.Node) string {
	switch n.Kind {
	case runtime.KindAction:
		if n.Name == "pass" || n.Name == "fail" {
			return quoted(n.Name)
		}
		return quoteName(n.Name)
	case runtime.KindPass, runtime.KindFail:
		return string(n.Kind)
	case runtime.KindUse:
		return "use " + quoteName(n.Name)
	case runtime.KindCheck:
		return "check " + p.tests.text(*n.Test)
	case runtime.KindWait:
		if n.MaxSeconds == nil {
			return "wait " + numberText(n.Seconds)
		}
		dots := ".."
		if n.Seconds.Const+n.MaxSeconds.Const != "" {
			dots = " .. " // a name may hold dots
		}
		return "wait " + numberText(n.Seconds) + dots + numberText(n.MaxSeconds)
	}
	return ""
}

func (p *printer) node(depth int, n runtime.Node) {
	header := string(n.Kind) + ":"
	switch n.Kind {
	case runtime.KindIf:
		p.chain(depth, n)
	case runtime.KindRandom:
		p.line(depth, header, n.Source)
		for _, b := range n.Branches {
			p.headed(depth+1, strconv.Itoa(b.Weight)+":", b.Source, b.Body)
		}
	case runtime.KindSequence, runtime.KindSelector, runtime.KindPriority:
		p.line(depth, header, n.Source)
		for _, child := range n.Children {
			p.node(depth+1, child)
		}
	case runtime.KindTimeout, runtime.KindCooldown:
		p.headed(depth, string(n.Kind)+" "+numberText(n.Seconds)+":", n.Source, n.Children[0])
	case runtime.KindInvert, runtime.KindUntilFail:
		p.headed(depth, header, n.Source, n.Children[0])
	default:
		p.line(depth, p.leaf(n), n.Source)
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

func joinNames(names []string, separator string) string {
	names = slices.Clone(names)
	for i, name := range names {
		names[i] = quoteName(name)
	}
	return strings.Join(names, separator)
}
