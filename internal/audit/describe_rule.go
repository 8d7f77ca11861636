package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

func (d describer) rules() (findings []Finding) {
	for i, r := range d.mended.rules {
		c := d.counts.covers[subject{aboutRule, int32(i)}]
		findings = d.add(findings, c, func(f *Finding) { d.describeRule(f, *r) })
	}
	return findings
}

func (d describer) describeRule(f *Finding, r rule) {
	n, state := &d.design.Nodes[r.scope.from], d.design.StateOf(r.scope.from)
	test, where := d.mended.columns.Test(r.box), ""
	if test != nil {
		r.scope, f.When = d.outermost(r.scope), d.names.print(*test)
		where = "when " + f.When + ", "
	}
	f.Kind, f.at = ExtraBranch, d.names.place(r.scope.from)
	var unused []string
	for _, t := range r.box {
		if r.columns.isUnused(t.Input) {
			unused = append(unused, d.play.Declared[t.Input].Name)
		}
	}
	does, lack := "does "+spellOdds(f.Played), "has no such branch"
	subject := "play does " + odds.Name(d.play.Actions, r.action)
	switch {
	case r.state == state && r.scope.to == n.End:
		does, lack = "stays in "+d.design.States[r.state].Name, "leaves it"
		subject = "play " + does
	case r.state != none:
		does, lack = "goes to "+d.design.States[r.state].Name, "has no such transition"
		if subject = "play " + does; test != nil {
			f.Branch = fmt.Sprintf("-> %s if %s", d.names.word(d.design.States[r.state].Name), f.When)
		}
	case test == nil:
		f.Kind, lack = ChangedAction, "does "+spellOdds(f.Designed)
		subject += " for " + d.names.nameOf(r.scope.from)
	default:
		f.Branch = d.branch(r, *test, usual(f.Played))
	}
	if len(unused) > 0 {
		f.Kind, lack = UnusedInput, "never looks at "+wording.List(unused, "or")
	}
	if f.Text = fmt.Sprintf("%splay %s, and the design %s", where, does, lack); f.Kind == ChangedAction {
		if share := f.Played[odds.Name(d.play.Actions, r.action)]; share < 0.5 {
			does = "does " + d.spellAction(r.action) + " instead on " + wording.Percent(share) + " of those decisions"
		}
		f.Text = fmt.Sprintf("the design %s here, but play %s", lack, does)
	}
	f.ID = identify("branch", d.design.States[state].Origin.Tree, subject)
}

// outermost returns the widest scope that begins with the same action, so that a
// new branch stands beside a combo and not inside it.
func (d describer) outermost(s scope) scope {
	for {
		n := &d.design.Nodes[s.from]
		if n.Parent == none || n.Parent != s.from-1 || n.End != s.to {
			return s
		}
		parent := &d.design.Nodes[n.Parent]
		isSteps := parent.Kind == core.Series && (parent.GoOn == core.Success || parent.Retry == core.RetryFallback)
		if !isSteps || parent.Parent == none {
			return s
		}
		s = scope{n.Parent, parent.End}
	}
}

// branch returns the text of a branch that would do what a rule's rows did, if
// it stood before the rule's first line.
func (d describer) branch(r rule, test runtime.Test, played map[string]float64) string {
	const leastOdds = 0.05
	n, keyword := &d.design.Nodes[r.scope.from], "if"
	if n.Parent != none && d.design.Nodes[n.Parent].Kind == core.Branch {
		if n.Parent+1 != r.scope.from {
			keyword = "elif"
		}
		if n.Guard != none && r.scope.to == n.End {
			test = d.within(r.box, n.Guard, test)
		}
	}
	var actions, lines []string
	for _, action := range likeliestFirst(played) {
		if word := d.names.word(action); played[action] >= leastOdds || actions == nil {
			if action == odds.NoAction {
				word = "pass"
			}
			actions, lines = append(actions, word), append(lines, fmt.Sprintf("    %.0f: %s", 100*played[action], word))
		}
	}
	if len(actions) == 1 {
		return fmt.Sprintf("%s %s: %s", keyword, d.names.print(test), actions[0])
	}
	return fmt.Sprintf("%s %s:\n  random:\n%s", keyword, d.names.print(test), strings.Join(lines, "\n"))
}

// within narrows a box's test to where a guard holds, so that a new branch takes no rows from those after it.
func (d describer) within(box region.Box, guard int32, test runtime.Test) runtime.Test {
	source := *d.design.TestOf[guard]
	if !d.onInputs(guard) {
		return runtime.Test{Op: runtime.OpAnd, Of: []runtime.Test{source, test}}
	}
	space := d.mended.columns
	if both, _ := space.Split(region.Region{box}, source); len(both) > 0 {
		return *space.RegionTest(both)
	}
	return test
}

// onInputs reports whether a test only holds inputs against numbers and values.
func (d describer) onInputs(id int32) bool {
	t := &d.design.Tests[id]
	if t.Left == none {
		return !slices.ContainsFunc(t.Of, func(part int32) bool { return !d.onInputs(part) })
	}
	return d.design.Exprs[t.Left].Op == core.InputValue && d.design.TestOf[id].Right == nil
}
