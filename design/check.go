package design

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/syntax"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/spell"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A Finding is a likely mistake in a brain.
type Finding struct {
	Line int `json:"line"`
	// File and Node are as in [runtime.Source], for an imported brain.
	File string `json:"file,omitempty"`
	Node string `json:"node,omitempty"`
	// Kind is one of unreachable, gap, unused, empty-loop, cut-short, unchecked.
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

// Check returns a brain's likely mistakes in the order of their lines: steps,
// transitions and states that can never be reached; inputs on which nothing is
// chosen; unused inputs, lets, variables, trees and action properties; loops without an action;
// and an "if" without "else" that would cut a sequence short.
//
// Of an imported tree it reports only the nodes that can never be reached. To an editor
// it is normal that a tree fails and starts again, and the declarations are the importer's.
//
// What it calls unreachable is so for all inputs within their declarations. A
// brain without lines gets those of its [Print].
func Check(b *runtime.Brain) []Finding {
	b = withLines(b)
	c := checker{Lowered: lowering.Of(b), axes: axes.New(lowering.Of(b))}
	c.imported = c.Def.Editor != "" || strings.HasPrefix(c.Def.Comment, importedFrom)
	entered := c.reachability()
	if !c.imported {
		c.unusedDeclarations()
		c.gaps(b, entered)
	}
	slices.SortStableFunc(c.findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	return c.findings
}

func withLines(b *runtime.Brain) *runtime.Brain {
	if entries(lowering.Of(b).Def)[0].Line > 0 {
		return b
	}
	if printed, err := Parse("", Print(b)); err == nil {
		return printed
	}
	return b
}

type checker struct {
	*lowering.Lowered
	axes     *axes.Axes
	findings []Finding
	imported bool
}

func (c *checker) report(at core.Text, kind, message string) {
	c.findings = append(c.findings, Finding{at.Line, at.File, at.Node, kind, message})
}

// entries returns the trees that an agent can start a tick in.
func entries(def *runtime.Definition) []runtime.Tree {
	if len(def.States) == 0 {
		return def.Trees[:1:1]
	}
	return lists.Map(def.States, func(s runtime.State) runtime.Tree { return s.Tree })
}

func (c *checker) unusedDeclarations() {
	tested, named := map[string]bool{}, map[string]bool{}
	c.Def.Walk(runtime.Visitor{
		Name: func(name *string) { tested[*name] = true },
		Node: func(n *runtime.Node) { named[n.Name] = named[n.Name] || n.Kind == runtime.KindAction },
	})
	untested := func(what, name string, at runtime.Source) {
		if !tested[name] {
			c.report(core.Text(at), "unused", what+" "+spell.Name(name)+" is never used")
		}
	}
	for _, in := range c.Def.Inputs {
		untested("input", in.Name, in.Source)
	}
	for _, let := range c.Def.Lets {
		if let.Value.Op != runtime.ExprLeast && let.Value.Op != runtime.ExprMost { // the game may ask for a pick
			untested("let", let.Name, let.Source)
		}
	}
	for _, v := range c.Def.Variables {
		untested("variable", v.Name, v.Source)
	}
	for _, a := range c.Def.Actions {
		if syntax.HasProperties(a) && !named[a.Name] {
			c.report(core.Text(a.Source), "unused", "action "+spell.Name(a.Name)+" has properties, but is never used")
		}
	}
	unused, queue := map[string]*runtime.Tree{}, entries(c.Def)
	for i, t := range c.Def.Trees {
		unused[t.Name] = &c.Def.Trees[i]
	}
	if len(c.Def.States) == 0 {
		delete(unused, queue[0].Name)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		queue[0].Walk(runtime.Visitor{Node: func(n *runtime.Node) {
			if t := unused[n.Name]; t != nil && n.Kind == runtime.KindUse {
				delete(unused, n.Name)
				queue = append(queue, *t)
			}
		}})
	}
	for _, t := range c.Def.Trees {
		if name := spell.Name(t.Name); unused[t.Name] != nil && named[t.Name] {
			const message = `tree %s is never used: alone on a line, %[1]s is an action; write "use %[1]s"`
			c.report(core.Text(t.Source), "unused", fmt.Sprintf(message, name))
		} else if unused[t.Name] != nil {
			c.report(core.Text(t.Source), "unused", "tree "+name+" is never used")
		}
	}
}

var whenShut = map[runtime.Kind]string{
	runtime.KindCooldown: " during a cooldown", runtime.KindLimit: " once a limit is reached",
}

// gaps reports the states whose trees can fail without an action: first as a fresh
// agent has them, then with every cooldown running and every limit reached.
func (c *checker) gaps(b *runtime.Brain, open []bool) {
	for i, s := range c.States {
		// Where the end of the tree leads on, failing is no gap.
		open[i] = open[i] && s.Done == nil
	}
	c.findGaps(b, open, "")
	def, during := b.Definition(), ""
	def.Walk(runtime.Visitor{Node: func(n *runtime.Node) {
		if when := whenShut[n.Kind]; when != "" {
			children := []runtime.Node{{Kind: runtime.KindFail}, n.Children[0]}
			*n, during = runtime.Node{Kind: runtime.KindSequence, Children: children}, cmp.Or(during, when)
		}
	}})
	if during == "" {
		return
	}
	if spent, err := runtime.New(def); err == nil {
		c.findGaps(spent, open, during)
	}
}

// findGaps looks in the states that are still open, and closes those it reports.
func (c *checker) findGaps(b *runtime.Brain, open []bool, during string) {
	space := axes.New(lowering.Of(b))
	for i, s := range c.States {
		if !open[i] || !mayFail(lowering.Of(b).Policy(), i) {
			continue
		}
		cells, err := space.Policy(b, i, region.NewBudget(region.DefaultWork/len(open)))
		example, found := gapExample(space, cells)
		if name := spell.Name(s.Origin.Tree); found {
			c.report(s.Origin.Text, "gap",
				fmt.Sprintf(`%s can choose nothing%s%s; add an "else" or a "fallback"`, name, during, example))
		} else if err != nil {
			c.report(s.Origin.Text, "unchecked",
				fmt.Sprintf(`%s was not checked for gaps: %v; a "fallback" would rule them out`, name, err))
		}
		open[i] = !found && err == nil
	}
}

func mayFail(p *core.Policy, state int) bool {
	return slices.ContainsFunc(p.Choices, func(c core.Choice) bool {
		return c.Result == core.Failure && int(c.State) == state
	})
}

// gapExample words some inputs in the first cell that fails and is seen to be real.
// What the agent remembers is taken to be free.
func gapExample(a *axes.Axes, cells []axes.Cell) (text string, found bool) {
	const mostTried = 200
	cells = slices.DeleteFunc(cells, func(c axes.Cell) bool { return !c.Fails })
	for _, cell := range cells[:min(len(cells), mostTried)] {
		box := cell.Region[0]
		var parts []string
		present := slices.DeleteFunc(slices.Clone(box), func(t region.Term) bool {
			past := t.Input >= len(a.Inputs) && a.Derived[t.Input-len(a.Inputs)].Past
			if past {
				parts = append(parts, PrintTest(a.Written(*a.Space.Test(region.Box{t})), a.Inputs))
			}
			return past
		})
		point, ok := a.Example(present)
		if !ok {
			continue
		}
		var read []int
		for _, term := range present {
			read = append(read, a.Reads(term.Input)...)
		}
		for _, input := range slices.Backward(lists.SortedSet(read)) {
			parts = slices.Insert(parts, 0, valueText(a.Inputs, point, input))
		}
		if parts == nil {
			return ", whatever the inputs", true
		}
		return ", for example when " + strings.Join(parts, ", "), true
	}
	return "", false
}

// valueText words one input with its value in a row.
func valueText(inputs []runtime.Input, row runtime.Inputs, input int) string {
	in, v := &inputs[input], row[input]
	text := wording.Number(v)
	switch {
	case in.Type == runtime.TypeList:
		var things []string
		for thing := range slices.Chunk(row.List(input, len(in.Fields)), len(in.Fields)) {
			var fields []string
			for field := range in.Fields {
				fields = append(fields, valueText(in.Fields, thing, field))
			}
			things = append(things, "("+strings.Join(fields, ", ")+")")
		}
		text = "[" + strings.Join(things, ", ") + "]"
	case math.IsNaN(v):
		text = "missing"
	case in.Type == runtime.TypeBool:
		text = fmt.Sprint(v == 1)
	case in.Type == runtime.TypeEnum:
		text = spell.Name(in.Values[int(v)])
	}
	return spell.Name(in.Name) + " = " + text
}
