package compare

import (
	"math"
	"strings"
	"testing"

	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

// lastOdds plays a script with many agents, and returns what those did on the last
// tick that gave the script's actions until then.
func lastOdds(b *runtime.Brain, s Script, agents int) Odds {
	inputs, odds, total := b.Definition().Inputs, Odds{}, 0.0
	results := map[string]runtime.Result{"running": runtime.Running, "success": runtime.Success, "failure": runtime.Failure}
	points := each(s.Ticks, func(t Tick) runtime.Inputs { return pointOf(t.Inputs, inputs) })
	for seed := range agents {
		agent := b.NewAgent(uint32(seed))
		for i, tick := range s.Ticks {
			action := b.Tick(&agent, points[i], results[tick.Result], tick.Dt).Action
			if action == "" {
				action = NoAction
			}
			if i == len(s.Ticks)-1 {
				odds[action], total = odds[action]+1, total+1
			} else if action != tick.Action {
				break
			}
		}
	}
	for action := range odds {
		odds[action] /= total
	}
	return odds
}

// Without dice, equivalent brains must act alike on any script, and a script that
// is said to tell them apart must.
func TestLaterStepsAgreeWithTheRuntime(t *testing.T) {
	var proven, shown, open int
	for seed := range braintest.Seeds(100, 4000) {
		options := braintest.Options{Behaviour: true, States: seed%3 == 0, Depth: 3}
		a, b := braintest.Brain(seed, options), mutant(seed, options)
		c := must(Brains(t.Context(), a, b, nil, Options{Effort: 0.02}))
		for _, s := range c.Later {
			shown++
			if gotA, gotB := lastOdds(c.A, s, 1), lastOdds(c.B, s, 1); !alike(gotA, s.A) || !alike(gotB, s.B) || alike(s.A, s.B) {
				t.Fatalf("seed %d: the script gives %v and %v: %+v", seed, gotA, gotB, s)
			}
		}
		if c.NotCompared != nil {
			open++
		}
		if !c.Equivalent {
			continue
		}
		proven++
		inputs := a.Definition().Inputs
		agentA, agentB := a.NewAgent(0), b.NewAgent(0)
		for i, tick := range braintest.Script(seed, inputs, 3000) {
			for j, x := range tick.Inputs {
				if values := braintest.Values(inputs[j]); x == runtime.Unlisted && j > 0 || math.IsNaN(x) && !inputs[j].Optional {
					tick.Inputs[j] = values[0]
				}
			}
			if a.Tick(&agentA, tick.Inputs, tick.Result, tick.DT).Action != b.Tick(&agentB, tick.Inputs, tick.Result, tick.DT).Action {
				t.Fatalf("seed %d: equivalent brains part on tick %d", seed, i)
			}
		}
	}
	t.Logf("%d pairs proven equivalent, %d scripts, %d pairs left open", proven, shown, open)
	if proven < 10 || shown < 10 {
		t.Error("too few cases of one kind to show anything")
	}
}

func TestLaterSteps(t *testing.T) {
	const inputs = "input x: number\ninput p: bool\n"
	tree := func(body string) string { return "tree t:\n  " + strings.ReplaceAll(body, "\n", "\n  ") + "\n" }
	for _, c := range []struct {
		name, a, b string
		// ticks is the length of the shortest script; 0 if the brains are equivalent.
		ticks int
	}{
		{"tests in another order", tree("if x < 4 and p: a\nelse: b"), tree("if not p: b\nelif x >= 4: b\nelse: a"), 0},
		{"a selector for an if", tree("if p: a\nelse: b"), tree("selector:\n  sequence:\n    check p\n    a\n  b"), 2},
		{"a subtree", tree("a\nb\nc"), tree("a\nuse rest") + "tree rest:\n  b\n  c\n", 0},
		{"a third step", tree("a\nb\nc"), tree("a\nb\nd"), 3},
		{"weights to scale", tree("random:\n  3: a\n  1: b"), tree("random:\n  25: b\n  75: a"), 0},
		{"dice after an opening", tree("a\nrandom:\n  50: b\n  50: c"), tree("a\nrandom:\n  60: b\n  40: c"), 2},
		{"dice before or after an opening", tree("a\nrandom:\n  3: b\n  1: c"), tree("random:\n  3:\n    a\n    b\n  1:\n    a\n    c"), 0},
		{"dice that are rolled again", tree("random:\n  1: a\n  1: b"), tree("if p:\n  random:\n    1: a\n    1: b\nelse:\n  random:\n    1: a\n    1: b"), 2},
		{"commit", tree("if p: a\nelse: b"), "action a: commit\n" + tree("if p: a\nelse: b"), 2},
		{"a timeout that only starts again", tree("timeout 3: a"), tree("timeout 4: a"), 0},
		{"a timeout that matters", tree("selector:\n  timeout 3: a\n  b"), tree("selector:\n  timeout 4: a\n  b"), 2},
		{"a cooldown", tree("priority:\n  cooldown 6: a\n  b"), tree("priority:\n  cooldown 5: a\n  b"), 3},
		{"equal timers", tree("if p:\n  cooldown 6: a\nelse:\n  wait 1..2\n  b"), tree("if not p:\n  wait 1..2\n  b\nelse:\n  cooldown 6: a"), 0},
		{"a longer wait", tree("wait 1..2\na"), tree("wait 1..3\na"), 2},
		{"states for a tree", "state one:\n  a\n  -> two when done\nstate two:\n  b\n  -> one when done\n", tree("selector:\n  a\n  pass\nb"), 0},
		{"a later transition", "state s:\n  a\n  -> u after 10\nstate u:\n  b\n", "state s:\n  a\n  -> u after 8\nstate u:\n  b\n", 1},
	} {
		got := must(Brains(t.Context(), parse(inputs+c.a), parse(inputs+c.b), nil, Options{}))
		if !got.SamePolicy || got.Equivalent != (c.ticks == 0) || c.ticks > 0 && (len(got.Later) == 0 || len(got.Later[0].Ticks) != c.ticks) {
			t.Errorf("%s: %s %+v", c.name, got.Verdict, got.Later)
			continue
		}
		for _, s := range got.Later {
			if a, b := lastOdds(got.A, s, 4000), lastOdds(got.B, s, 4000); overlap(a, s.A) < 0.96 || overlap(b, s.B) < 0.96 {
				t.Errorf("%s: the script gives %v and %v: %+v", c.name, a, b, s)
			}
		}
	}
}
