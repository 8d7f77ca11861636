package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// describe puts a subject into words, if it is a finding.
func (c *census) describe(about subject, cover *cover) (Finding, bool) {
	if len(cover.played) == 0 {
		cover.played = cover.carried
	}
	f := Finding{Rows: cover.rows, Designed: cover.designed.named(c.log.Actions), Played: cover.played.named(c.log.Actions)}
	switch about.kind {
	case aboutKnob:
		c.describeKnob(&f, about.id)
	case aboutTest:
		c.describeTest(&f, about.id)
	case aboutRule:
		c.describeRule(&f, *c.rules[about.id])
	case aboutDie:
		if c.dice.contradicts(int(about.id), c.design.Dice[about.id].Odds) == 0 {
			return f, false
		}
		c.describeDie(&f, about.id)
	default:
		f.Kind, f.Line, f.Text = FallbackHit, int(about.id), "play reached the security leaf, and did "+usual(f.Played).String()
	}
	row, inputs := cover.shown, c.design.Def.Inputs
	if row == unfold.None {
		row = cover.samples[0]
	}
	f.Example, f.Place = example(inputs, c.log.Fill(make(runtime.Inputs, len(inputs)), row)), c.log.Place(int(row))
	states := map[int32]bool{}
	for id, ended := range cover.nodes {
		if ended {
			f.LinesA, states[c.design.Nodes[id].State] = append(f.LinesA, int(c.design.Nodes[id].Line)), true
		}
	}
	f.LinesA = sortedSet(append(f.LinesA, f.Line))
	for state := range states {
		if len(states) == 1 && f.State == "" {
			f.State = c.design.States[state].Name
		}
	}
	return f, true
}

// usual leaves out the odd row.
func usual(o Odds) Odds {
	const nearlyAlways = 0.98
	for action, odds := range o {
		if odds >= nearlyAlways {
			return Odds{action: 1}
		}
	}
	return o
}

// owner returns the first node that a test, or the test that it is a part of, belongs to.
func (c *census) owner(test int32) (id int32, whole int32) {
	for whole = test; c.design.Tests[whole].Parent != unfold.None; {
		whole = c.design.Tests[whole].Parent
	}
	return int32(slices.IndexFunc(c.design.Nodes, func(n unfold.Node) bool { return n.Guard == whole || n.Test == whole })), whole
}

// nameless is the name of a node with too many first actions to list.
const nameless = "the branch"

// nameOf returns what a designer would call a node: its action, the tree that it
// uses, or those of its first steps. It is empty if the node has none.
func (c *census) nameOf(id int32) string {
	const most = 3
	n := &c.design.Nodes[id]
	switch {
	case n.Op == unfold.Action:
		return c.log.Actions[n.Arg]
	case n.Op == unfold.Wait:
		return "waiting"
	case n.Uses != "":
		return n.Uses
	}
	var names []string
	for _, child := range n.Children {
		if name := c.nameOf(child); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
		if len(names) > most || len(names) > 0 && n.Op != unfold.Random && n.Op != unfold.If {
			break
		}
	}
	nested := slices.ContainsFunc(names, func(name string) bool { return name == nameless || strings.Contains(name, " or ") })
	if len(names) <= 1 || len(names) <= most && !nested {
		return wording.List(names, "or")
	}
	return nameless
}

// topic returns what a test decides, to go before "when".
func (c *census) topic(test int32) string {
	id, whole := c.owner(test)
	switch n := &c.design.Nodes[id]; {
	case n.Guard == whole && c.nameOf(id) != "" && c.nameOf(id) != nameless:
		return c.nameOf(id)
	case n.Guard == whole:
		return "the branch is taken"
	case n.Op == unfold.Exit:
		return c.design.States[n.State].Name + " goes to " + c.design.States[n.Arg].Name
	case n.Op == unfold.Check:
		return "the check passes"
	default:
		return "the " + map[unfold.Op]string{unfold.Wait: "wait", unfold.Timeout: "timeout", unfold.Cooldown: "cooldown"}[n.Op] + " ends"
	}
}

func (c *census) print(t runtime.Test) string { return design.PrintTest(t, c.log.Declared) }

func (c *census) describeKnob(f *Finding, id int32) {
	knob, fit := &c.design.Knobs[id], c.fits[id]
	test := &c.design.Tests[knob.Tests[0]]
	from, to := wording.Number(knob.Value), wording.Number(fit.value)
	f.Kind, f.Line = MovedThreshold, knob.Line
	f.Threshold = &Threshold{Const: knob.Const, From: knob.Value, To: fit.value, Low: fit.low, High: fit.high}
	for _, t := range knob.Tests {
		f.LinesA = append(f.LinesA, int(c.design.Tests[t].Line))
	}
	moved := runtime.Test{}
	if !test.Timer() {
		moved = *test.Source
		moved.Number = &runtime.Number{Value: fit.value}
		f.Threshold.Input, f.When = moved.Input, c.between(*test.Source, moved)
	}
	switch {
	case knob.Const != "":
		f.Text = fmt.Sprintf("%s is %s, in play %s, as used on %s", knob.Const, from, to, wording.Lines(sortedSet(slices.Clone(f.LinesA)), 4))
	case test.Timer():
		f.Text = fmt.Sprintf("%s after %s s, in play after %s s", c.topic(knob.Tests[0]), from, to)
	case test.Parent != unfold.None:
		f.Text = fmt.Sprintf("the test has %s, in play %s", c.print(*test.Source), c.print(moved))
	default:
		f.Text = fmt.Sprintf("%s when %s, in play when %s", c.topic(knob.Tests[0]), c.print(*test.Source), c.print(moved))
	}
	f.Threshold.Around = c.around(id)
}

// between spells the values on which two thresholds disagree.
func (c *census) between(a, b runtime.Test) string {
	space := c.ruleSpace()
	input, _ := space.Index(a.Input)
	x, y := space.Compare(input, a.Op, a.Number.Value), space.Compare(input, b.Op, b.Number.Value)
	box, ok := space.Narrow(nil, input, x.Union(y).Subtract(x.Intersect(y)))
	if !ok {
		return ""
	}
	return spell(space, region.Region{box})
}

func (c *census) describeTest(f *Finding, id int32) {
	test := &c.program.Tests[id]
	owner, whole := c.owner(id)
	n := &c.design.Nodes[owner]
	f.Kind, f.Line = MissingBranch, int(test.Line)
	topic, played := c.topic(id), usual(f.Played)
	if test.Timer() {
		f.Text = fmt.Sprintf("%s after %s s, in play %s", topic, wording.Number(c.design.Knobs[test.Knob].Value), map[bool]string{true: "at once", false: "never"}[test.Answer])
		return
	}
	text := c.print(*test.Source)
	if f.When = text; test.Answer {
		f.When = c.print(runtime.Test{Op: runtime.OpNot, Of: []runtime.Test{*test.Source}})
	}
	switch {
	case whole != id:
		f.Text = fmt.Sprintf("play ignores the %s in this test, as if it were always %t", text, test.Answer)
	case n.Guard == id && !test.Answer:
		f.Text = fmt.Sprintf("%s when %s, but play has no such branch and does %s", topic, text, played)
	case n.Op == unfold.Exit && !test.Answer:
		f.Text = fmt.Sprintf("%s when %s, but play has no such transition", topic, text)
	case n.Guard != id && n.Op == unfold.Check && test.Answer:
		f.Text = fmt.Sprintf("play skips the check of %s, and goes on to %s", text, played)
	default:
		f.Text = fmt.Sprintf("%s when %s, in play %s", topic, text, map[bool]string{true: "always", false: "never"}[test.Answer])
	}
}

func (c *census) describeDie(f *Finding, id int32) {
	die, counts := &c.design.Dice[id], c.dice.dice[id].counts()
	node := &c.design.Nodes[slices.IndexFunc(c.design.Nodes, func(n unfold.Node) bool { return n.Op == unfold.Random && n.Arg == id })]
	rolls := floats.Sum(counts)
	f.Kind, f.State, f.Designed, f.Played = ChangedOdds, c.design.States[node.State].Name, Odds{}, Odds{}
	for i, child := range node.Children {
		s := Share{Line: c.design.Nodes[child].FirstLine(), Name: cmp.Or(c.nameOf(child), NoAction), Designed: die.Odds[i], Played: counts[i] / rolls, Rolls: counts[i]}
		s.Low, s.High = interval(s.Played, rolls)
		f.Shares, f.LinesA = append(f.Shares, s), append(f.LinesA, s.Line)
		f.Designed[s.Name] += s.Designed
		f.Played[s.Name] += s.Played
	}
	// The branch to name is the one whose odds changed most for their size.
	change := func(s Share) float64 {
		return math.Abs(s.Played-s.Designed)/math.Sqrt(s.Designed+tie) + tie*(s.Played-s.Designed)
	}
	s := slices.MaxFunc(f.Shares, func(x, y Share) int { return cmp.Compare(change(x), change(y)) })
	f.Line = s.Line
	f.Text = fmt.Sprintf("%s %s, in play %s (%.0f to %.0f)", s.Name, wording.Percent(s.Designed), wording.Percent(s.Played), 100*s.Low, 100*s.High)
}
