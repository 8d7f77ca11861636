package compare

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/testkit/shareddata"
	"github.com/playtree/playtree/runtime"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(text string) *runtime.Brain { return must(design.Parse("test.tree", []byte(text))) }

func exampleText(t testing.TB, name string) string {
	return string(must(os.ReadFile(filepath.Join(shareddata.Root(t), "data", name))))
}

// edited replaces text that must be there.
func edited(t testing.TB, text, from, to string) string {
	t.Helper()
	if !strings.Contains(text, from) {
		t.Fatalf("no %q in the brain", from)
	}
	return strings.Replace(text, from, to, 1)
}

// namesOf saves copying a definition for each point.
var namesOf = map[*runtime.Brain][]string{}

func policyAt(b *runtime.Brain, state int, point runtime.Inputs) Odds {
	if namesOf[b] == nil {
		namesOf[b] = append(actionNames(new(b.Definition())), NoAction)
	}
	odds, names := Odds{}, namesOf[b]
	for i, p := range b.Odds(state, point, nil) {
		if p > 1e-13 {
			odds[names[i]] = p
		}
	}
	return odds
}

func overlap(a, b Odds) (sum float64) {
	for action := range a {
		sum += min(a[action], b[action])
	}
	return sum
}

func alike(a, b Odds) bool { return math.Abs(overlap(a, b)-1) < 1e-9 }

// parseWhen reads a region back from its text.
func parseWhen(when string, inputs []runtime.Input) runtime.Test {
	stub := must(runtime.New(runtime.Definition{Inputs: inputs, Trees: []runtime.Tree{{Name: "t", Body: runtime.Node{Kind: runtime.KindPass}}}}))
	return *parse(string(design.Print(stub)) + "\ntree u:\n  check " + when + "\n").Definition().Trees[1].Body.Test
}

func pointOf(e Example, inputs []runtime.Input) runtime.Inputs {
	return each(inputs, func(in runtime.Input) float64 {
		switch v := e[in.Name].(type) {
		case float64:
			return v
		case string:
			return float64(slices.Index(in.Values, v))
		case bool:
			return map[bool]float64{true: 1}[v]
		}
		return math.NaN()
	})
}

func tableOf(inputs []runtime.Input, rows []runtime.Inputs, actions []string) *dataset.Table {
	columns := make([]*dataset.Column, len(inputs))
	for i, in := range inputs {
		columns[i] = dataset.Coded(in, each(rows, func(row runtime.Inputs) float64 { return row[i] }))
	}
	if actions == nil {
		return must(dataset.New(nil, columns...))
	}
	return must(dataset.New(dataset.Words("action", actions), columns...))
}

// mutant returns a random brain with one node changed.
func mutant(seed uint64, options braintest.Options) *runtime.Brain {
	def := braintest.Definition(seed, options)
	var nodes []*runtime.Node
	def.Walk(runtime.Visitor{Node: func(n *runtime.Node) { nodes = append(nodes, n) }})
	//nolint:exhaustive // a node of any other kind is replaced
	switch n := nodes[rand.New(rand.NewPCG(seed, 7)).IntN(len(nodes))]; n.Kind {
	case runtime.KindSelector:
		n.Kind = runtime.KindPriority
	case runtime.KindTimeout, runtime.KindCooldown:
		n.Seconds = &runtime.Number{Value: n.Seconds.Value + 0.5}
	case runtime.KindRandom:
		n.Branches[0].Weight += 5
	default:
		*n = runtime.Node{Kind: runtime.KindAction, Name: "run"}
	}
	if b, err := runtime.New(def); err == nil {
		return b
	}
	return braintest.Brain(seed, options) // no action can stand there
}

func TestDifferencesAreThoseOfBruteForce(t *testing.T) {
	for seed := range braintest.Seeds(40, 1500) {
		options := braintest.Options{Dice: seed%3 > 0, Behaviour: seed%3 > 1, Depth: 3}
		a, b := braintest.Brain(seed, options), mutant(seed, options)
		if seed%2 == 0 {
			b = braintest.Brain(seed+9999, options)
		}
		inputs := must(Shared(a, b, Options{})).Inputs
		inputs[1].Type = runtime.TypeInteger
		points := braintest.AllInputs(inputs)
		c := must(Brains(t.Context(), a, b, tableOf(inputs, points, nil), Options{Effort: 0.01}))
		tests := each(c.Differences, func(d Difference) runtime.Test { return parseWhen(d.When, inputs) })
		rows, agreement := make([]float64, len(tests)), 0.0
		for _, point := range points {
			oddsA, oddsB, found := policyAt(a, 0, point), policyAt(b, 0, point), 0
			agreement += overlap(oddsA, oddsB) / float64(len(points))
			for i, d := range c.Differences {
				if braintest.Holds(tests[i], inputs, point) {
					if found, rows[i] = found+1, rows[i]+1; !alike(d.A, oddsA) || !alike(d.B, oddsB) {
						t.Fatalf("seed %d at %v: %v and %v, want %v and %v", seed, point, d.A, d.B, oddsA, oddsB)
					}
				}
			}
			if want := map[bool]int{false: 1}[alike(oddsA, oddsB)]; found != want {
				t.Fatalf("seed %d: %v lies in %d differences, want %d", seed, point, found, want)
			}
		}
		for i, d := range c.Differences {
			if d.Rows != rows[i] || d.Rows == 0 || !braintest.Holds(tests[i], inputs, pointOf(d.Example, inputs)) {
				t.Fatalf("seed %d: %s has %v rows and example %v; want %v rows", seed, d.When, d.Rows, d.Example, rows[i])
			}
		}
		// Later steps can only lower the agreement.
		if *c.Agreement > agreement+1e-9 || !options.Behaviour && *c.Agreement < agreement-1e-9 || c.SamePolicy != (len(tests) == 0) || c.Equivalent && !c.SamePolicy {
			t.Fatalf("seed %d: agreement %v, want %v; %s", seed, *c.Agreement, agreement, c.Verdict)
		}
	}
}

// A difference in one state may be listed under the state that it leads to.
func TestStatesHaveTheSamePolicyJustWhenBruteForceSaysSo(t *testing.T) {
	for seed := range braintest.Seeds(25, 600) {
		options := braintest.Options{Dice: true, Behaviour: true, States: true, Depth: 3}
		a, b := braintest.Brain(seed, options), mutant(seed, options)
		def, same := a.Definition(), true
		for _, point := range braintest.AllInputs(def.Inputs) {
			for state := range def.States {
				same = same && alike(policyAt(a, state, point), policyAt(b, state, point))
			}
		}
		if c := must(Brains(t.Context(), a, b, nil, Options{Effort: 0.005})); c.SamePolicy != same {
			t.Fatalf("seed %d: %s, but brute force says %v", seed, c.Verdict, same)
		}
	}
}

func TestTheBanditsEdits(t *testing.T) {
	bandit := exampleText(t, "bandit.tree")
	for _, c := range []struct {
		from, to                        string
		differences, transitions, later int
	}{
		{"  elif player == grounded: finisher\n  elif player == blocking: kick", "  elif player == blocking: kick\n  elif player == grounded: finisher", 0, 0, 0},
		{"  check hit_landed\n", "", 0, 0, 1},
		{"jump_back\n  elif", "roll\n  elif", 1, 0, 0},
		{"after 10", "after 12", 0, 1, 1},
		{"distance >= 15", "distance >= 12", 1, 0, 0},
	} {
		got := must(Brains(t.Context(), parse(bandit), parse(edited(t, bandit, c.from, c.to)), nil, Options{}))
		if len(got.Differences) != c.differences || len(got.Transitions) != c.transitions || len(got.Later) != c.later ||
			got.Equivalent != (c.differences+c.later == 0) || got.NotCompared != nil {
			t.Errorf("%q to %q: %s\n%+v\n%+v", c.from, c.to, got.Verdict, got.Differences, got.Later)
		}
	}
}

func TestOneEditHasOneCause(t *testing.T) {
	bandit := exampleText(t, "bandit.tree")
	for _, c := range []struct{ from, to, cause string }{
		{"melee = 4", "melee = 3", "melee is 4 in A (line 11), and 3 in B (line 11)"},
		{"hp < 20", "hp < 35", "hp < 20 in A (line 32) is hp < 35 in B (line 32)"},
		{"  elif stunned: shooting_frenzy\n", "", "only A tests stunned (line 33)"},
		{"  elif stunned:", "  elif hp > 90 and hit_landed: gloat\n  elif stunned:", "only B tests hp > 90 and hit_landed (line 33)"},
	} {
		got := must(Brains(t.Context(), parse(bandit), parse(edited(t, bandit, c.from, c.to)), nil, Options{}))
		if groups := ByCause(got.Differences); len(groups) != 1 || len(groups[0]) < 2 || groups[0][0].Cause != c.cause {
			t.Errorf("%q: causes %q", c.to, each(got.Differences, func(d Difference) string { return d.Cause }))
		}
	}
}

func TestAChangedWeightIsNamedBesideANewDie(t *testing.T) {
	const text = "input hp: number\ntree t:\n  if hp < 20:\n    %s\n  else:\n    random:\n      %d: run\n      50: taunt\n"
	a, b := fmt.Sprintf(text, "flee", 50), fmt.Sprintf(text, "random:\n      1: flee\n      1: beg", 150)
	c := must(Brains(t.Context(), parse(a), parse(b), nil, Options{}))
	const want = "the weight of run gives it 50.0% in A (line 7), and 75.0% in B (line 9)"
	if len(c.Differences) != 2 || c.Differences[1].Cause != want {
		t.Errorf("%+v", c.Differences)
	}
}

func TestAThresholdThatMovesOntoChangedDice(t *testing.T) {
	const text = "input hp: number\ntree t:\n  if hp < %d: flee\n  else:\n    random:\n      %d: run\n      50: taunt\n"
	c := must(Brains(t.Context(), parse(fmt.Sprintf(text, 20, 50)), parse(fmt.Sprintf(text, 10, 70)), nil, Options{}))
	if len(c.Differences) != 2 || c.Differences[0].Cause != "hp < 20 in A (line 3) is hp < 10 in B (line 3)" {
		t.Errorf("%+v", c.Differences)
	}
}

func TestDeclarations(t *testing.T) {
	rule := func(input, test string) string {
		return "input " + input + "\ntree t:\n  if " + test + ": go\n  else: stay\n"
	}
	for _, c := range []struct{ a, b, when, alike string }{
		{rule("x: integer", "x > 0"), rule("x: number", "x >= 0.5"), "x > 0 and x < 0.5", "x is a whole number"},
		{rule("x: integer", "x >= 1"), rule("x: number", "x >= 1"), "", ""},
		{rule("x: integer", "x > 1"), rule("x: number", "x >= 1"), "x == 1", ""},
		{rule("x: number", "x > 0"), rule("x: number", "x >= 0"), "x == 0", ""},
		{rule("x: number 0..100", "x < 20"), rule("x: number", "x < 20 or x > 100"), "x > 100", "x >= 0 and x <= 100"},
		{rule("x: number", "x < 4"), rule("x: number", "not x >= 4"), "", ""},
		{rule("x: number", "x < 4"), rule("x: optional number", "not x >= 4"), "x is missing", "not x is missing"},
		{rule("x: bool", "x"), rule("x: integer", "x >= 1"), "x >= 2", "x >= 0 and x <= 1"},
		{rule("x: bool", "x"), rule("x: integer 0..1", "x >= 1"), "", ""},
		{rule("x: bool", "x"), rule(`x: "1" | "2"`, `x in ("1", "2")`), `x == "2"`, `x == "1"`},
		{rule("x: bool", "not x"), rule("x: no | yes", "x == no"), "", ""},
		{rule(`x: "1" | "2" | "3"`, `x in ("2", "3")`), rule("x: integer", "x >= 2"), "x >= 4", "x >= 1 and x <= 3"},
		{rule("x: a | b", "x == a"), rule("x: c | B | A", "x != B"), "x == c", "x in (a, b)"},
		{rule("is_near: bool", "is_near"), rule("IsNear: bool\ninput spare: number\naction unused: minor", "IsNear"), "", ""},
	} {
		got := must(Brains(t.Context(), parse(c.a), parse(c.b), nil, Options{}))
		if when := strings.Join(each(got.Differences, func(d Difference) string { return d.When }), "; "); when != c.when || got.Equivalent != (when == "") || got.AlikeWhere != c.alike {
			t.Errorf("%s%sdiffer when %q and are alike where %q, want %q and %q", c.a, c.b, when, got.AlikeWhere, c.when, c.alike)
		}
	}
	if _, err := Brains(t.Context(), parse(rule("x: a | b", "x == a")), parse(rule("x: number", "x < 1")), nil, Options{}); err == nil {
		t.Error("words were compared with numbers")
	}
}

func TestASpentBudgetProvesNothing(t *testing.T) {
	// Only the walk over later steps can prove that a branch of a die may be split in two.
	bandit := exampleText(t, "bandit.tree")
	indent := regexp.MustCompile(`(\n +)25: taunt`)
	same := indent.ReplaceAllString(bandit, "${1}10: taunt${1}15: taunt")
	for effort, proves := range map[float64]bool{1e-6: false, 2e-4: false, 1: true} {
		c := must(Brains(t.Context(), parse(bandit), parse(same), nil, Options{Effort: effort}))
		if isOpen := c.NotCompared != nil && len(c.NotCompared.LinesA) > 0; c.Equivalent != proves || isOpen == proves {
			t.Errorf("effort %v: %s %+v", effort, c.Verdict, c.NotCompared)
		}
	}
}

// Brains that differ nearly everywhere are listed odds by odds, and still exactly.
func TestUnrelatedBigTrees(t *testing.T) {
	a, b := must(runtime.New(bigTree(1, 150))), must(runtime.New(bigTree(2, 150)))
	inputs, rng := a.Definition().Inputs, rand.New(rand.NewPCG(1, 1))
	points := make([]runtime.Inputs, 300)
	for i := range points {
		points[i] = each(inputs, func(runtime.Input) float64 { return float64(rng.IntN(1000)) / 10 })
	}
	c := must(Brains(t.Context(), a, b, tableOf(inputs, points, nil), Options{}))
	if len(c.Differences) != benchActions*(benchActions-1) || c.NotCompared != nil {
		t.Fatal(c.Verdict)
	}
	for _, d := range c.Differences {
		test, rows := parseWhen(d.When, inputs), 0.0
		for _, point := range append(points, pointOf(d.Example, inputs)) {
			want := alike(policyAt(a, 0, point), d.A) && alike(policyAt(b, 0, point), d.B)
			if braintest.Holds(test, inputs, point) != want {
				t.Fatalf("%v against %v: the region is wrong at %v", d.A, d.B, point)
			} else if want {
				rows++
			}
		}
		if rows-1 != d.Rows {
			t.Errorf("%v against %v: %v rows, want %v and the example", d.A, d.B, d.Rows, rows-1)
		}
	}
}

func TestManyTimersAreNoBarToATwin(t *testing.T) {
	boss := "input x: number\ntree t:\n  priority:\n"
	for i := range 12 {
		boss += fmt.Sprintf("    cooldown %d:\n      check x < %d\n      a%d\n", i+2, i, i)
	}
	twin := edited(t, edited(t, boss, "x < 3", "not x >= 3"), "      a0\n", "      use first\n") + "tree first:\n  a0\n"
	if c := must(Brains(t.Context(), parse(boss), parse(twin), nil, Options{})); !c.Equivalent {
		t.Error(c.Verdict)
	}
	if c := must(Brains(t.Context(), parse(boss), parse(edited(t, twin, "cooldown 13", "cooldown 14")), nil, Options{Effort: 0.01})); c.Equivalent {
		t.Error(c.Verdict)
	}
}

// Random chains of conjunctions have too many boxes to list, and few enough points to try.
func TestLongChainsAgreeWithBruteForce(t *testing.T) {
	const bools, branches = 13, 16
	for seed := range braintest.Seeds(2, 40) {
		rng := rand.New(rand.NewPCG(seed, 9))
		var text strings.Builder
		for i := range bools {
			fmt.Fprintf(&text, "input b%d: bool\n", i)
		}
		text.WriteString("tree t:\n  if b0 and not b0: never\n")
		for i := range branches {
			v := rng.Perm(bools)
			fmt.Fprintf(&text, "  elif b%d and b%d and not b%d and b%d: a%d\n", v[0], v[1], v[2], v[3], i)
		}
		a, b := parse(text.String()), parse(edited(t, text.String(), ": a13", " and b5: a13"))
		inputs := a.Definition().Inputs
		c := must(Brains(t.Context(), a, b, nil, Options{}))
		tests := each(c.Differences, func(d Difference) runtime.Test { return parseWhen(d.When, inputs) })
		for _, point := range braintest.AllInputs(inputs) {
			listed := slices.ContainsFunc(tests, func(test runtime.Test) bool { return braintest.Holds(test, inputs, point) })
			if listed != (a.Decide(0, point).Action != b.Decide(0, point).Action) {
				t.Fatalf("seed %d: wrong at %v", seed, point)
			}
		}
	}
}

// Each failed "and" doubles the boxes, but not the text.
func TestAChainOfConjunctionsReadsAsOneDifference(t *testing.T) {
	var inputs, chain strings.Builder
	for i := range 20 {
		fmt.Fprintf(&inputs, "input p%d: bool\ninput q%d: bool\n", i, i)
		fmt.Fprintf(&chain, "  elif p%d and q%d: a%d\n", i, i, i)
	}
	text := inputs.String() + "tree t:\n" + strings.Replace(chain.String(), "elif", "if", 1)
	c := must(Brains(t.Context(), parse(text), parse(edited(t, text, "a19", "other")), nil, Options{}))
	if len(c.Differences) != 1 || c.NotCompared != nil || !strings.HasSuffix(c.Differences[0].When, "not (p18 and q18) and p19 and q19") {
		t.Errorf("%s %+v", c.Verdict, c.Differences)
	}
}
