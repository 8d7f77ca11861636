package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

func (c *census) describeRule(f *Finding, r rule) {
	n := &c.design.Nodes[r.scope.from]
	f.Kind, f.Line = ExtraBranch, n.FirstLine()
	test := c.ruleSpace().Test(r.box)
	where := ""
	if test != nil {
		r.scope = c.outermost(r.scope)
		f.Line, f.When = c.design.Nodes[r.scope.from].FirstLine(), c.print(*test)
		where = "when " + f.When + ", "
	}
	played := usual(f.Played)
	switch {
	case r.state != unfold.None:
		to := c.design.States[r.state].Name
		f.Text = fmt.Sprintf("%splay goes to %s, and the design has no such transition", where, to)
		if n.State == r.state && r.scope.to == n.End {
			f.Text = fmt.Sprintf("%splay stays in %s, and the design leaves it", where, to)
		} else if test != nil {
			f.Branch = fmt.Sprintf("-> %s if %s", c.word(to), f.When)
		}
	case test == nil:
		f.Kind, f.Text = ChangedAction, fmt.Sprintf("%s, in play %s", f.Designed, played)
	default:
		f.Text, f.Branch = fmt.Sprintf("%splay does %s, and the design has no such branch", where, played), c.branch(r, *test, played)
	}
	tested := replay.Tested(c.design)
	var unused []string
	for _, t := range r.box {
		if !slices.Contains(tested, t.Input) {
			unused = append(unused, c.log.Declared[t.Input].Name)
		}
	}
	if len(unused) > 0 {
		f.Kind = UnusedInput
		f.Text = f.Text[:strings.LastIndex(f.Text, ", and the design")] + ", and the design never looks at " + wording.List(unused, "or")
	}
}

// outermost returns the widest scope that begins with the same action, so that a
// new branch stands beside a combo and not inside it.
func (c *census) outermost(s scope) scope {
	for {
		n := &c.design.Nodes[s.from]
		if n.Parent == unfold.None || n.Parent != s.from-1 || n.End != s.to {
			return s
		}
		parent := &c.design.Nodes[n.Parent]
		if parent.Op != unfold.Use && parent.Op != unfold.Sequence || parent.Parent == unfold.None {
			return s
		}
		s = scope{n.Parent, parent.End}
	}
}

// word spells a name as the .tree language does.
func (c *census) word(name string) string {
	return c.print(runtime.Test{Op: runtime.OpTrue, Input: name})
}

// branch returns the text of a branch that would do what a rule's rows did, if
// it stood before the rule's first line.
func (c *census) branch(r rule, test runtime.Test, played Odds) string {
	const leastOdds = 0.05
	n, keyword := &c.design.Nodes[r.scope.from], "if"
	if n.Parent != unfold.None && c.design.Nodes[n.Parent].Op == unfold.If {
		parent := &c.design.Nodes[n.Parent]
		if parent.Children[0] != r.scope.from {
			keyword = "elif"
		}
		if n.Guard != unfold.None && r.scope.to == n.End {
			// The new branch must not take rows from those after this one.
			space := c.ruleSpace()
			if both, _ := space.Split(region.Region{r.box}, *c.design.Tests[n.Guard].Source); len(both) > 0 {
				test = *space.RegionTest(both)
			}
		}
	}
	var actions, lines []string
	for _, action := range played.likeliestFirst() {
		if word := c.word(action); played[action] >= leastOdds || actions == nil {
			if action == NoAction {
				word = "pass"
			}
			actions, lines = append(actions, word), append(lines, fmt.Sprintf("    %.0f: %s", 100*played[action], word))
		}
	}
	if len(actions) == 1 {
		return fmt.Sprintf("%s %s: %s", keyword, c.print(test), actions[0])
	}
	return fmt.Sprintf("%s %s:\n  random:\n%s", keyword, c.print(test), strings.Join(lines, "\n"))
}
