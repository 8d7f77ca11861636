package syntax

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/spell"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

type printer struct {
	runtime.Speller
	out []byte
}

// Print returns a complete definition as .tree text, comments included.
func Print(def *runtime.Definition) []byte {
	p := printer{Speller: def.Speller()}
	p.comment(0, def.Comment)
	p.gap()
	p.aboutBrain(def)
	p.gap()
	for _, in := range def.Inputs {
		p.line(0, InputLine(in), in.Source)
	}
	for _, k := range def.Consts {
		p.line(0, "const "+spell.Name(k.Name)+" = "+wording.Number(k.Value), k.Source)
	}
	for _, l := range def.Lets {
		p.line(0, "let "+spell.Name(l.Name)+" = "+p.Expr(l.Value), l.Source)
	}
	for _, v := range def.Variables {
		text := "var " + typed(runtime.Input{Name: v.Name, Type: v.Type, Values: v.Values})
		if v.Initial != "" {
			text += " = " + spell.Name(v.Initial)
		}
		p.line(0, text, v.Source)
	}
	for _, a := range declaredActions(def) {
		p.line(0, headed("action", a.Name, p.properties(a)), a.Source)
	}
	for _, s := range def.States {
		p.tree("state", s.Tree, s.Transitions)
	}
	for _, t := range def.Trees {
		p.tree("tree", t, nil)
	}
	if len(def.Settings) > 0 {
		p.gap()
	}
	for _, s := range def.Settings {
		assigned := func(name string) string { return spell.Name(name) + " = " + spell.Name(s.Values[name]) }
		p.line(0, headed("settings", s.Of, lists.Map(slices.Sorted(maps.Keys(s.Values)), assigned)), s.Source)
	}
	return p.out
}

// headed spells a keyword and a name and then, if there are any, some parts after a colon.
func headed(keyword, name string, parts []string) string {
	return strings.TrimSuffix(keyword+" "+spell.Name(name)+": "+strings.Join(parts, ", "), ": ")
}

func (p *printer) aboutBrain(def *runtime.Definition) {
	if def.RestartNextTick {
		p.line(0, "restart next tick", runtime.Source{})
	}
	if def.Delay != 0 {
		p.line(0, "delay "+wording.Number(def.Delay), runtime.Source{})
	}
	for _, a := range def.Approximated {
		text := "approximated"
		if a.Node != "" {
			text += " " + spell.Quoted(a.Node)
		}
		if a.File != "" {
			text += " in " + spell.Quoted(a.File)
		}
		if a.Line > 0 {
			text += " at line " + strconv.Itoa(a.Line)
		}
		p.line(0, text+": "+spell.Quoted(cmp.Or(a.Reason, "?")), runtime.Source{})
	}
}

func (p *printer) gap() {
	if len(p.out) > 0 && !bytes.HasSuffix(p.out, []byte("\n\n")) {
		p.out = append(p.out, '\n')
	}
}

// OneLine keeps a comment from a JSON file from breaking out of its line.
func OneLine(text string) string {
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
		p.line(depth, OneLine("# "+l), runtime.Source{})
	}
}

func (p *printer) line(depth int, text string, src runtime.Source) {
	p.comment(depth, src.Above)
	if src.Note != "" {
		text += "  " + OneLine("# "+src.Note)
	}
	p.out = append(p.out, strings.Repeat("  ", depth)+text+"\n"...)
}

// InputLine returns the line that declares an input.
func InputLine(in runtime.Input) string { return "input " + typed(in) }

// typed spells a name with its type.
func typed(in runtime.Input) string {
	text := string(in.Type)
	switch {
	case in.Type == runtime.TypeList:
		text = "list of " + strings.Join(lists.Map(in.Fields, typed), ", ")
	case len(in.Values) == 1:
		text = spell.Quoted(in.Values[0]) // a bare word could be taken for a type
	case in.Type == runtime.TypeEnum:
		text = spell.Names(in.Values, " | ")
	case in.Range != nil:
		text += " " + wording.Number(in.Range.Min) + ".." + wording.Number(in.Range.Max)
	}
	if in.Optional {
		text = "optional " + text
	}
	return spell.Name(in.Name) + ": " + text
}

// declaredActions returns the actions that need a line. The rest follow from the
// leaves: they have no properties, are used, and come last in order of name.
func declaredActions(def *runtime.Definition) []runtime.Action {
	used, all, count := actionsOfLeaves(def), def.Actions, len(def.Actions)
	for ; count > 0; count-- {
		a := all[count-1]
		isPlain := !HasProperties(a) && a.Source == runtime.Source{}
		if !isPlain || !used[a.Name] || count < len(all) && a.Name > all[count].Name {
			break
		}
	}
	return all[:count]
}

// HasProperties reports whether an action is more than its name.
func HasProperties(a runtime.Action) bool { return new(printer).properties(a) != nil }

func (p *printer) properties(a runtime.Action) (properties []string) {
	if a.Commit {
		properties = append(properties, "commit")
	}
	if a.Held {
		properties = append(properties, "held")
	}
	if a.Lasts != nil {
		properties = append(properties, "lasts "+p.Number(*a.Lasts))
	}
	if a.Minor {
		properties = append(properties, "minor")
	}
	if a.Priority != 0 {
		properties = append(properties, "priority "+strconv.Itoa(a.Priority))
	}
	for i, send := range a.Sends {
		text := spell.Name(send.Name)
		if slices.Contains(actionProperties, send.Name) {
			text = spell.Quoted(send.Name)
		}
		if i == 0 {
			text = "sends " + text
		}
		properties = append(properties, text+" = "+wording.Number(send.Value))
	}
	return properties
}

func (p *printer) tree(keyword string, t runtime.Tree, transitions []runtime.Transition) {
	p.gap()
	p.line(0, keyword+" "+spell.Name(t.Name)+":", t.Source)
	p.block(1, t.Body)
	if t.Fallback != nil {
		body := *t.Fallback
		body.Above = ""
		p.under(1, "fallback:", runtime.Source{Above: t.Fallback.Above}, body)
	}
	for _, t := range transitions {
		when := " when done"
		if t.If != nil {
			when = " if " + p.Test(*t.If)
		} else if t.After != nil {
			when = " after " + p.Number(*t.After)
		}
		p.line(1, "-> "+spell.Name(t.To)+when, t.Source)
	}
}
