package compare

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

func TestListsAnglesAndLasts(t *testing.T) {
	const (
		head = "input a: number\ninput b: number\ninput l: list of x: number, up: bool, kind: imp | orc\n"
		near = "let t = least e in l by abs(e.x - a)\n"
	)
	rule := func(test string) string { return "tree t:\n  if " + test + ": go\n  else: stay\n" }
	for _, c := range []struct{ a, b, want string }{
		{rule("atan2(a, b) > 1"), rule("atan2(b, a) > 1"), "2 regions"},
		{rule("mod(a, b) > 1"), rule("mod(b, a) > 1"), "2 regions"},
		{rule("abs(wrap(a)) < 4"), "tree t: go\n", "equivalent"},
		{rule("sqrt(a) >= 0"), "tree t: go\n", "when sqrt(a) is missing"},
		{rule("(if a < 1 then a else b) < 0"), rule("(if a < 2 then a else b) < 0"), "1 regions, not compared"},
		{near + rule("t.x < 3"), "let u = least f in l by abs(a - f.x)\n" + rule("not u is missing and 3 > u.x"), "equivalent"},
		{near + rule("t.x < 3"), near + rule("not t.x >= 3"), "when t is missing"},
		{near + rule("t.kind == orc"), near + rule("t.up"), "2 regions"},
		{near + rule("t is missing"), "let t = most e in l by e.x\n" + rule("t is missing"), "t differs, not compared"},
		{near + rule("a < 1"), "let u = most e in l by e.x\n" + rule("a < 1"), "t differs"},
		{near + rule("a < 1"), "let t = least e in l by abs(e.x - b)\n" + rule("a < 1"), "t differs"},
		{near + rule("a < 1"), "input t.x: bool\ninput e.x: bool\n" + rule("a < 1"), "equivalent"},
		{rule("(count e in l if e.up) >= 30"), rule("(count e in l if e.up) > 30"), "when (count e in l if e.up) == 30"},
		{rule("any e in l if e.x < 1"), rule("any e in l if e.x < 2"), "1 regions, not compared"},
		{"const r = 1\n" + rule("any e in l if e.x < r"), "const r = 2\n" + rule("any e in l if e.x < r"),
			"when not (any e in l if e.x < 1) and (any e in l if e.x < 2), not compared"},
		{"let d = a + 1\n" + rule("any e in l if e.x < d"), "let d = a + 2\n" + rule("any e in l if e.x < d"),
			"when not (any e in l if e.x < a + 1) and (any e in l if e.x < a + 2), not compared"},
		{rule("since(go, stay) > 2"), rule("min(since(stay), since(go)) > 2"), "equivalent"},
		{rule("since(go, stay) > 2"), rule("since(go, stay) > 3"), "later"},
		{"action go: lasts 1\n" + rule("a < 1"), "action go: lasts 1\n" + rule("not a >= 1"), "equivalent"},
		{"action go: lasts 1\n" + rule("a < 1"), "action go: lasts 2\n" + rule("a < 1"), "later"},
		{"action go: lasts 1\n" + rule("a < 1"), rule("a < 1"), "later"},
		{"action go: lasts 1\n" + rule("a < 1"), "action go: held\n" + rule("a < 1"), "later"},
		{"action go: lasts 1\ntree t:\n go\n go\n stay", "action go: lasts 1\ntree t:\n repeat 2: go\n stay", "equivalent"},
		{"action go: sends x = 1, y = 0\n" + rule("a < 1"), "action go: sends x = 1\n" + rule("a < 1"), "equivalent"},
		{"action nod: sends x = 1\n" + rule("doing nod"), "action nod: sends x = 2\n" + rule("doing nod"), "equivalent"},
		{"action go: sends x = 1\n" + rule("a < 1"), "action go: sends x = -1\n" + rule("a < 1"), "go differs"},
	} {
		got := must(Brains(t.Context(), parse(head+c.a), parse(head+c.b), nil, Options{}))
		var said []string
		if n := len(got.Differences); n == 1 && strings.HasPrefix(c.want, "when") {
			said = append(said, "when "+got.Differences[0].When)
		} else if n > 0 {
			said = append(said, fmt.Sprint(n, " regions"))
		} else if len(got.Later) > 0 {
			said = append(said, "later")
		}
		for _, s := range got.Settings {
			said = append(said, s.Node+" differs")
		}
		if got.Equivalent {
			said = append(said, "equivalent")
		} else if got.NotCompared != nil {
			said = append(said, "not compared")
		}
		if text := strings.Join(said, ", "); text != c.want {
			t.Errorf("%s%sgot %q, want %q", c.a, c.b, text, c.want)
		}
	}
}

// rowOf is pointOf with lists.
func rowOf(e Example, inputs []runtime.Input) runtime.Inputs {
	row := pointOf(e, inputs)
	for i, in := range inputs {
		if things, ok := e[in.Name].([]Example); ok {
			values := each(things, func(thing Example) runtime.Inputs { return pointOf(thing, in.Fields) })
			row = row.AppendList(i, len(in.Fields), slices.Concat(values...))
		}
	}
	return row
}

// keepDeclared replaces the values that their declarations do not allow.
func keepDeclared(values []float64, inputs []runtime.Input) {
	for i, x := range values {
		in := inputs[i%len(inputs)]
		mayLack := in.Optional && in.Name != runtime.PreviousAction || in.Type == runtime.TypeList
		if x == runtime.Unlisted && in.Type == runtime.TypeEnum || math.IsNaN(x) && !mayLack {
			values[i] = 0
		}
	}
}

func TestVerdictsOnVersion3AgreeWithTheRuntime(t *testing.T) {
	var proven, examples, scripts int
	for seed := range braintest.Seeds(60, 1500) {
		options := braintest.Options{Version3: true, Behaviour: seed%2 > 0, States: seed%5 == 0, Depth: 1 + int(seed%3/2)}
		a, b := braintest.Brain(seed, options), nudged(seed, options)
		if seed%3 == 0 {
			b = mutant(seed, options)
		}
		c, inputs := must(Brains(t.Context(), a, b, nil, Options{Effort: 0.002})), a.Definition().Inputs
		checkEvidence(t, seed, a, b, c)
		examples, scripts = examples+len(c.Differences), scripts+len(c.Later)
		if !c.Equivalent {
			continue
		}
		proven++
		agentA, agentB := a.NewAgent(0), b.NewAgent(0)
		for i, tick := range braintest.Script(seed, inputs, 1000) {
			keepDeclared(tick.Inputs[:len(inputs)], inputs)
			keepDeclared(tick.Inputs.List(2, len(inputs[2].Fields)), inputs[2].Fields)
			if seen(a, &agentA, tick) != seen(b, &agentB, tick) || a.Picked(&agentA, "rival") != b.Picked(&agentB, "rival") {
				t.Fatalf("seed %d: equivalent brains part on tick %d", seed, i)
			}
		}
	}
	if min(proven, examples, scripts) < 3 {
		t.Errorf("%d proofs, %d examples and %d scripts are too few to show anything", proven, examples, scripts)
	}
}

// The later steps of these brains are too many to walk in the work that is allowed.
func TestTestsThatLeadAlikeNeedNoWalk(t *testing.T) {
	const text = `input x: number
state calm:
  if x %s 1: rest
  elif x < 2: %s
  else:
    cooldown 3: wait 1..2
    repeat 3..9: cooldown 2: swing
  -> cross after 2
state cross:
  wait 0.2 early
  -> calm if since(swing) > x
`
	for leaf, want := range map[string]bool{"rest": true, "yawn": false} {
		a, b := parse(fmt.Sprintf(text, "<", leaf)), parse(fmt.Sprintf(text, "<=", leaf))
		if c := must(Brains(t.Context(), a, b, nil, Options{Effort: 0.001})); c.Equivalent != want || c.Differs() == want {
			t.Errorf("with %s: %s", leaf, c.Verdict)
		}
	}
}
