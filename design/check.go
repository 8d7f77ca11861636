package design

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/walk"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// A Finding is a likely mistake in a brain.
type Finding struct {
	Line int `json:"line"`
	// Kind is one of unreachable, gap, unused, empty-loop, cut-short, unchecked.
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

// Check returns a brain's likely mistakes in the order of their lines: steps,
// transitions and states that can never be reached; inputs on which nothing is
// chosen; unused inputs, trees and action properties; loops without an action;
// and an "if" without "else" that would cut a sequence short.
//
// What it calls unreachable is so for all inputs within their declarations. A
// brain without lines gets those of its [Print].
func Check(b *runtime.Brain) []Finding {
	b = withLines(b)
	def := b.Definition()
	c := checker{def: &def, space: region.NewSpace(def.Inputs)}
	c.unusedDeclarations()
	entered := c.reachability()
	c.gaps(b.Definition(), entered)
	slices.SortStableFunc(c.findings, func(a, b Finding) int { return a.Line - b.Line })
	return c.findings
}

func withLines(b *runtime.Brain) *runtime.Brain {
	if def := b.Definition(); allTrees(&def)[0].Line > 0 {
		return b
	}
	if printed, err := Parse("", Print(b)); err == nil {
		return printed
	}
	return b
}

type checker struct {
	def      *runtime.Definition
	space    *region.Space
	findings []Finding
}

func (c *checker) report(line int, kind, message string) {
	c.findings = append(c.findings, Finding{line, kind, message})
}

// entries returns the trees that an agent can start a tick in.
func entries(def *runtime.Definition) []*runtime.Tree {
	if len(def.States) == 0 {
		return allTrees(def)[:1]
	}
	return allTrees(def)[len(def.Trees):]
}

func treesByName(def *runtime.Definition) map[string]*runtime.Tree {
	trees := map[string]*runtime.Tree{}
	for i := range def.Trees {
		trees[def.Trees[i].Name] = &def.Trees[i]
	}
	return trees
}

func (c *checker) unusedDeclarations() {
	tested, named := map[string]bool{}, map[string]bool{}
	eachTest(c.def, func(t *runtime.Test) { tested[t.Input] = true })
	eachNode(c.def, func(n *runtime.Node) { named[n.Name] = named[n.Name] || n.Kind == runtime.KindAction })
	for _, in := range c.def.Inputs {
		if !tested[in.Name] {
			c.report(in.Line, "unused", "input "+quoteName(in.Name)+" is never used")
		}
	}
	for _, a := range c.def.Actions {
		if !named[a.Name] && (a.Commit || a.Minor || a.Priority != 0) {
			c.report(a.Line, "unused", "action "+quoteName(a.Name)+" has properties, but is never used")
		}
	}
	unused, queue := treesByName(c.def), entries(c.def)
	if len(c.def.States) == 0 {
		delete(unused, queue[0].Name)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		walk.Tree(queue[0], walk.Visitor{Node: func(n *runtime.Node) {
			if t := unused[n.Name]; t != nil && n.Kind == runtime.KindUse {
				delete(unused, n.Name)
				queue = append(queue, t)
			}
		}})
	}
	for _, t := range c.def.Trees {
		if name := quoteName(t.Name); unused[t.Name] != nil && named[t.Name] {
			c.report(t.Line, "unused", fmt.Sprintf(`tree %s is never used: alone on a line, %s is an action; write "use %s"`, name, name, name))
		} else if unused[t.Name] != nil {
			c.report(t.Line, "unused", "tree "+name+" is never used")
		}
	}
}

// gaps reports the entries that can fail without an action. In def, a copy, it
// gives each a fallback of its own, and looks for that in the policy: first as a
// fresh agent has it, then with every cooldown running.
func (c *checker) gaps(def runtime.Definition, entered []bool) {
	for i, t := range entries(&def) {
		gap := runtime.Node{Kind: runtime.KindAction, Name: gapAction(i)}
		if t.Fallback != nil {
			gap = runtime.Node{Kind: runtime.KindSelector, Children: []runtime.Node{*t.Fallback, gap}}
		}
		t.Fallback = &gap
	}
	open := slices.Clone(entered)
	for i, s := range def.States {
		// Where the end of the tree leads on, failing is no gap.
		open[i] = open[i] && !slices.ContainsFunc(s.Transitions, func(t runtime.Transition) bool { return t.Done })
	}
	c.findGaps(def, open, "")
	cools := false
	eachNode(&def, func(n *runtime.Node) {
		if n.Kind == runtime.KindCooldown {
			*n, cools = runtime.Node{Kind: runtime.KindFail}, true
		}
	})
	if cools {
		c.findGaps(def, open, " during a cooldown")
	}
}

// gapAction is a name that no file is likely to hold.
func gapAction(entry int) string { return fmt.Sprint("\x00gap", entry) }

// findGaps looks in the entries that are still open, and closes those it reports.
func (c *checker) findGaps(def runtime.Definition, open []bool, during string) {
	marked, err := runtime.New(def)
	if err != nil {
		c.report(entries(&def)[0].Line, "unchecked", "not checked for gaps: "+err.Error())
		return
	}
	actions := marked.Definition().Actions
	for i, t := range entries(&def) {
		if !open[i] {
			continue
		}
		gap := slices.IndexFunc(actions, func(a runtime.Action) bool { return a.Name == gapAction(i) })
		cells, err := region.Policy(marked, i, region.NewBudget(region.DefaultWork/len(open)))
		found := slices.IndexFunc(cells, func(cell region.Cell) bool { return cell.Odds[gap] > 0 })
		if found >= 0 {
			c.report(t.Line, "gap", fmt.Sprintf(`%s can choose nothing%s%s; add an "else" or a "fallback"`,
				quoteName(t.Name), during, c.example(cells[found].Region[0])))
		} else if err != nil && !neverFails(entries(c.def)[i]) {
			c.report(t.Line, "unchecked", fmt.Sprintf(`%s was not checked for gaps: %v; a "fallback" would rule them out`, quoteName(t.Name), err))
		}
		open[i] = found < 0 && err == nil
	}
}

// neverFails reports whether a tree plainly hands out an action on all inputs.
func neverFails(t *runtime.Tree) bool {
	var acts func(n *runtime.Node) bool
	acts = func(n *runtime.Node) bool {
		if len(n.Branches) == 0 || n.Branches[len(n.Branches)-1].Test != nil {
			return n.Kind == runtime.KindAction
		}
		return !slices.ContainsFunc(n.Branches, func(b runtime.Branch) bool { return !acts(&b.Body) })
	}
	return acts(&t.Body) || t.Fallback != nil && acts(t.Fallback)
}

func (c *checker) example(box region.Box) string {
	point := c.space.Example(box)
	var parts []string
	for _, term := range box {
		parts = append(parts, quoteName(c.def.Inputs[term.Input].Name)+" = "+valueText(c.def.Inputs[term.Input], point[term.Input]))
	}
	if parts == nil {
		return ", whatever the inputs"
	}
	return ", for example when " + strings.Join(parts, ", ")
}

func valueText(in runtime.Input, v float64) string {
	switch {
	case math.IsNaN(v):
		return "missing"
	case in.Type == runtime.TypeBool:
		return fmt.Sprint(v == 1)
	case in.Type == runtime.TypeEnum:
		return quoteName(in.Values[int(v)])
	}
	return wording.Number(v)
}
