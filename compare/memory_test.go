package compare

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

func TestExpressionsAndMemory(t *testing.T) {
	const head = "input a: number\ninput b: number\ninput c: number\ninput p: bool\n"
	rule := func(test string) string { return "tree t:\n  if " + test + ": go\n  else: stay\n" }
	for _, c := range []struct{ a, b, want string }{
		{rule("a < b"), rule("b - a > 0"), "equivalent"},
		{"let d = length(a - b, c)\n" + rule("d < 6"), rule("6 > length(c, b - a)"), "equivalent"},
		{"let d = length(a - b, c)\n" + rule("d < 6"), "let d = length(a - b, c)\n" + rule("d < 6.5"), "when d >= 6 and d < 6.5"},
		{"let d = a - b\n" + rule("d < 1"), "let d = a + b\n" + rule("d < 1"), "when a - b < 1 and a + b >= 1; when a - b >= 1 and a + b < 1"},
		{rule("a < b"), rule("a <= b"), "when a == b"},
		{rule("a / b < 0.3"), rule("not a / b >= 0.3"), "when a / b is missing"},
		{rule("a * 2 < 6"), rule("a < 3"), "not compared"},
		{rule("since(go) >= 5"), rule("not since(go) < 5"), "equivalent"},
		{rule("since(go) >= 5"), rule("since(go) >= 3"), "2 ticks"},
		{rule("since(p) < 3"), rule("since(p) < 2"), "2 ticks"},
		{rule("since(p) < 3"), rule("p"), "2 ticks"},
		{rule("age() < 3"), rule("age() < 4"), "1 ticks"},
		{"state s:\n  go\n  -> z if age() * a > 9\nstate z:\n  stay\n  go\n",
			"state s:\n  go\n  -> z if age() * a > 9\nstate z:\n  stay\n", "2 ticks"},
		{rule("a < 8 or doing go and a < 14"), rule("a < 8 or doing go and a < 13"), "2 ticks"},
		{rule("a < 8 or doing go and a < 14"), "state calm:\n  stay\n  -> cross if a < 8\nstate cross:\n  go\n  -> calm if a >= 14\n", "equivalent"},
		{"action go: held\n" + rule("p"), rule("p"), "2 ticks"},
		{"tree t:\n  repeat 3: go\n  stay\n", "tree t:\n  go\n  go\n  go\n  stay\n", "equivalent"},
		{"tree t:\n  repeat 3: go\n  stay\n", "tree t:\n  repeat 2: go\n  stay\n", "3 ticks"},
		{"tree t:\n  do wave\n  go\n", "tree t:\n  go\n", "1 ticks"},
		{"tree t:\n  do wave\n  go\n", "tree t:\n  parallel:\n    go\n    do Wave\n", "equivalent"},
		{"tree t:\n  limit 2: go\n  fallback: stay\n", "tree t:\n  limit 3: go\n  fallback: stay\n", "3 ticks"},
		{"let p2 = a\n" + rule("p2 < 1"), "input p2: bool\n" + rule("a < 1"), "equivalent"},
	} {
		got := must(Brains(t.Context(), parse(head+c.a), parse(head+c.b), nil, Options{}))
		var said []string
		for _, d := range got.Differences {
			said = append(said, "when "+d.When)
			point := pointOf(d.Example, got.A.Definition().Inputs)
			if got.A.Decide(0, point) == got.B.Decide(0, point) {
				t.Errorf("%s%sagree on the example %v", c.a, c.b, d.Example)
			}
		}
		switch {
		case got.Equivalent:
			said = append(said, "equivalent")
		case got.NotCompared != nil:
			said = append(said, "not compared")
		case said == nil:
			said = append(said, fmt.Sprint(len(got.Later[0].Ticks), " ticks"))
		}
		if text := strings.Join(said, "; "); text != c.want {
			t.Errorf("%s%sgot %q, want %q", c.a, c.b, text, c.want)
		}
	}
}

// seen is all that a game sees of a tick.
func seen(b *runtime.Brain, a *runtime.Agent, tick braintest.Tick) string {
	return fmt.Sprint(b.Tick(a, tick.Inputs, tick.Result, tick.DT), slices.Collect(b.Steps(a)))
}

// Whatever is said of random brains of version 2 must hold in the runtime.
func TestVerdictsOnVersion2AgreeWithTheRuntime(t *testing.T) {
	var proven, examples, scripts int
	for seed := range braintest.Seeds(80, 3000) {
		options := braintest.Options{Version2: true, Behaviour: seed%4 > 0, States: seed%5 == 0, Depth: 2}
		a, b := braintest.Brain(seed, options), nudged(seed, options)
		c := must(Brains(t.Context(), a, b, nil, Options{Effort: 0.005}))
		def := a.Definition()
		checkEvidence(t, seed, a, b, c)
		examples, scripts = examples+len(c.Differences), scripts+len(c.Later)
		if !c.Equivalent {
			continue
		}
		proven++
		agentA, agentB := a.NewAgent(0), b.NewAgent(0)
		for i, tick := range braintest.Script(seed, def.Inputs, 2000) {
			for j, x := range tick.Inputs {
				if in := def.Inputs[j]; x == runtime.Unlisted && in.Type == runtime.TypeEnum || math.IsNaN(x) && (!in.Optional || in.Name == runtime.PreviousAction) {
					tick.Inputs[j] = 0
				}
			}
			if seen(a, &agentA, tick) != seen(b, &agentB, tick) {
				t.Fatalf("seed %d: equivalent brains part on tick %d", seed, i)
			}
		}
	}
	if min(proven, examples, scripts) < 8 {
		t.Errorf("%d proofs, %d examples and %d scripts are too few to show anything", proven, examples, scripts)
	}
}

// nudged returns a random brain with one number or one node changed.
func nudged(seed uint64, options braintest.Options) *runtime.Brain {
	l := lowering.Of(braintest.Brain(seed, options))
	if seed%3 == 0 {
		def := l.WithValues(l.Values)
		def.Walk(runtime.Visitor{Node: func(n *runtime.Node) {
			n.Reactive, n.Late, n.Early, n.NextTick, n.Cooled, n.On = false, false, false, false, false, runtime.OnEnd
		}})
		return must(runtime.New(def))
	}
	values := slices.Clone(l.Values)
	values[int(seed)%len(values)]++
	if b, err := runtime.New(l.WithValues(values)); err == nil {
		return b
	}
	return mutant(seed, options)
}

func TestNothingIsEquivalentAcrossAnApproximation(t *testing.T) {
	def := parse("tree t: go").Definition()
	def.Approximated = []runtime.Approximation{{Line: 1, Reason: "it runs two actions at once"}}
	b := must(runtime.New(def))
	if c := must(Brains(t.Context(), b, b, nil, Options{})); c.Equivalent || !slices.Equal(c.NotCompared.LinesA, []int{1}) {
		t.Error(c.Verdict)
	}
}

// recorded returns a log of a brain, ten rows a second, with all of a recorder's columns or with only dt.
func recorded(t *testing.T, b *runtime.Brain, bare bool, pair *runtime.Definition) *dataset.Table {
	var text strings.Builder
	text.WriteString(map[bool]string{false: "dt,x,action,result,started\n", true: "dt,x,action\n"}[bare])
	agent, left := b.NewAgent(1), 0
	for row := range 1500 {
		result, x := runtime.Running, float64(row/70%7)
		if left--; left <= 0 {
			result = runtime.Success
		}
		step := b.Tick(&agent, runtime.Inputs{x}, result, 0.1)
		if step.Started {
			left = 2 + row%3
		}
		if fmt.Fprintf(&text, "0.1,%v,%s", x, step.Action); !bare {
			fmt.Fprintf(&text, ",%v,%v", result, step.Started)
		}
		text.WriteString("\n")
	}
	return must(dataset.Read(t.Context(), []string{"-"}, dataset.Options{Stdin: strings.NewReader(text.String()), Like: pair}))
}

func TestTheGateCountsLaterStepsOnALog(t *testing.T) {
	for _, c := range []struct {
		name, text, from, to string
		fails                bool
	}{
		{"a third step", "tree t:\n  if x < 4:\n    jab\n    cross\n    hook\n  else: walk\n", "hook", "bow", true},
		{"a cooldown", "tree t:\n  selector:\n    cooldown 3: leap\n    walk\n", "3", "2", true},
		{"a timed transition", "state s:\n  walk\n  -> u after 3\nstate u:\n  leap\n  -> s after 1\n", "3", "4", true},
		{"a time since", "tree t:\n  if since(leap) >= 3: leap\n  else: walk\n", "3", "2", true},
		{"a step that play never reaches", "tree t:\n  if x < 40: walk\n  else:\n    jab\n    hook\n", "hook", "bow", false},
	} {
		a, b := parse("input x: number\n"+c.text), parse("input x: number\n"+edited(t, c.text, c.from, c.to))
		for _, bare := range []bool{false, true} {
			got := must(Brains(t.Context(), a, b, recorded(t, a, bare, must(Shared(a, b, Options{}))), Options{}))
			if failure, err := got.Gate(1); err != nil || (failure != "") != c.fails || !got.SamePolicy {
				t.Errorf("%s: %q, %v: %s", c.name, failure, err, got.Verdict)
			}
		}
	}
}

// The second brain differs only where the player has never been near, and the log begins with that.
func TestAGapIsNoFreshAgentInTheAgreement(t *testing.T) {
	const text = "input x: number\ntree t:\n  if since(x > 5) < 2: flee\n  else: walk\n"
	a, b := parse(text), parse(edited(t, text, "  else", "  elif since(x > 5) > 100: idle\n  else"))
	log := "frame,time,x,action\n"
	for frame := range 1000 {
		x, action := 0, "walk"
		if frame%100 == 0 {
			x = 9
		}
		if frame%100 < 20 {
			action = "flee"
		}
		if isLost := frame%200 >= 30 && frame%200 < 50; !isLost {
			log += fmt.Sprintf("%d,%.1f,%d,%s\n", frame, float64(frame)/10, x, action)
		}
	}
	got := must(Brains(t.Context(), a, b, readText(t, log, a), Options{}))
	// Each of the five gaps leaves 50 rows before the player is near again.
	if *got.Agreement != 1 || got.Rows != 900-5*50 {
		t.Errorf("they agree on %v of %v rows", *got.Agreement, got.Rows)
	}
}

// Without a clock, the first brain fits this log best if its rows are in no order, and the
// third fits one with a clock best if it thinks on every third row.
func TestTheAgreementIsTheSameWhicheverBrainComesFirst(t *testing.T) {
	const combo, cooldown = "tree t:\n  if x > 3:\n    jab\n    bow\n    hook\n  else: walk\n",
		"tree t:\n  if since(leap) >= 3: leap\n  elif x > 3: run\n  else: walk\n"
	combos, thoughts, action := "x,action\n", "time,x,action\n", ""
	for row := range 1800 {
		x := row / 14 % 2 * 5
		if combos += fmt.Sprint(x, ","); x > 3 {
			combos += []string{"jab\n", "hook\n", "bow\n"}[row%14%3]
		} else {
			combos += "walk\n"
		}
		if row%30 == 0 {
			action = "leap"
		} else if row%3 == 0 {
			action = map[int]string{0: "walk", 5: "run"}[x]
		}
		thoughts += fmt.Sprintf("%.1f,%d,%s\n", float64(row)/10, x, action)
	}
	for _, c := range []struct{ text, from, to, log string }{
		{combo, "bow\n    hook", "hook\n    bow", combos},
		{cooldown, ">= 3", ">= 2", thoughts},
	} {
		a, b := parse("input x: number\n"+c.text), parse("input x: number\n"+edited(t, c.text, c.from, c.to))
		log := readText(t, c.log, a)
		ab, ba := must(Brains(t.Context(), a, b, log, Options{})), must(Brains(t.Context(), b, a, log, Options{}))
		if *ab.Agreement != *ba.Agreement || *ab.Agreement == 1 || ab.Rows != 1800 || ba.Rows != 1800 {
			t.Errorf("%s But swapped: %s", ab.Verdict, ba.Verdict)
		}
	}
}

// The brains differ only on the frame on which the shorter wait ends, and only after the gap.
func TestATimerThatEndsAfterAGapCountsInTheAgreement(t *testing.T) {
	const text = "input x: number\ntree t:\n  if x > 0:\n    wait 0.5\n    jab\n  else: walk\n"
	a, b := parse(text), parse(edited(t, text, "0.5", "0.6"))
	log := "frame,time,x,action\n"
	for frame := range 400 {
		x, action := 0, "walk"
		if step := frame % 20; frame >= 200 && step < 6 {
			x, action = 1, map[int]string{5: "jab"}[step]
		}
		if isLost := frame >= 100 && frame < 150; !isLost {
			log += fmt.Sprintf("%d,%.1f,%d,%s\n", frame, float64(frame)/10, x, action)
		}
	}
	if got := must(Brains(t.Context(), a, b, readText(t, log, a), Options{})); *got.Agreement == 1 {
		t.Error(got.Verdict)
	}
}

func BenchmarkChain(b *testing.B) {
	for _, branches := range []int{1000, 10_000} {
		var text strings.Builder
		text.WriteString("input x: number\ntree t:\n  if x < 0: stay\n")
		for i := range branches {
			fmt.Fprintf(&text, "  elif x < %d: a%d\n", i+1, i%7)
		}
		first, second := parse(text.String()), parse(edited(b, text.String(), "x < 500:", "x < 499.5:"))
		b.Run(fmt.Sprint(branches), func(b *testing.B) {
			for b.Loop() {
				must(Brains(b.Context(), first, second, nil, Options{}))
			}
		})
	}
}

// checkEvidence plays each example and script of a comparison in the runtime.
func checkEvidence(t *testing.T, seed uint64, a, b *runtime.Brain, c *Comparison) {
	t.Helper()
	inputs := a.Definition().Inputs
	for _, d := range c.Differences {
		state := slices.IndexFunc(a.Definition().States, func(s runtime.State) bool { return s.Name == d.State })
		row := rowOf(d.Example, inputs)
		if !alike(policyAt(c.A, state, row), d.A) || !alike(policyAt(c.B, state, row), d.B) {
			t.Fatalf("seed %d: the example of %s is wrong", seed, d.When)
		}
	}
	for _, s := range c.Later {
		agentA, agentB := a.NewAgent(0), b.NewAgent(0)
		for i, tick := range s.Ticks {
			result := map[string]runtime.Result{"success": runtime.Success, "failure": runtime.Failure}[tick.Result]
			played := braintest.Tick{Inputs: rowOf(tick.Inputs, inputs), Result: result, DT: tick.Dt}
			if (seen(a, &agentA, played) == seen(b, &agentB, played)) == (i == len(s.Ticks)-1) {
				t.Fatalf("seed %d: tick %d of the script is wrong: %+v", seed, i, s)
			}
		}
	}
}
