package design_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/testkit/editortest"
	"github.com/playtree/playtree/runtime"
)

// A mistCase and a mistPlay are what testdata/mistreevous/play.mjs takes and gives.
type mistCase struct {
	MDSL  string  `json:"mdsl"`
	Ticks int     `json:"ticks"`
	DT    float64 `json:"dt"`
	Roll  float64 `json:"roll"`
	Hasty bool    `json:"hasty"`
}

type mistPlay struct {
	JSON  string
	Ticks []struct {
		Inputs         logRow
		Result, Action string
		Steps          []string
	}
	Log []logRow
}

func playInLibrary(t *testing.T, cases []mistCase) (plays []mistPlay) {
	t.Helper()
	in, _ := json.Marshal(cases)
	if err := json.Unmarshal(editortest.Mistreevous(t, "design/testdata/mistreevous/play.mjs", in), &plays); err != nil {
		t.Fatal(err)
	}
	return plays
}

type mdslWriter struct {
	*rand.Rand
	// hasty trees share actions among leaves, give arguments, and have no steps or timed waits.
	hasty    bool
	actions  int
	subtrees []string
}

// randomMDSL returns a tree that may have any of the library's nodes.
func randomMDSL(seed uint64, hasty bool) string {
	w := &mdslWriter{Rand: rand.New(rand.NewPCG(seed, 21)), hasty: hasty}
	return "root" + w.guards() + " {\n" + w.node(4, false) + "}\n" + strings.Join(w.subtrees, "")
}

func (w *mdslWriter) pick(options ...string) string { return options[w.IntN(len(options))] }

func (w *mdslWriter) condition() string {
	if w.hasty {
		return fmt.Sprint("C", w.IntN(4)) + w.pick("", ", -1.5", `, 2, "a b"`, ", 2, $x", ", 1e-7, null")
	}
	return fmt.Sprint("C", w.IntN(4))
}

func (w *mdslWriter) guards() (text string) {
	for _, kind := range []string{"until", "while"} {
		if w.IntN(9) == 0 {
			text += " " + kind + "(" + w.condition() + ")" + w.pick("", " then succeed", " then fail")
		}
	}
	return text
}

func (w *mdslWriter) leaf(instant bool) string {
	switch roll := w.IntN(10); {
	case roll < 2 && !w.hasty:
		return fmt.Sprintf("action [S%d]", w.IntN(3))
	case roll < 4 || instant:
		return "condition [" + w.condition() + "]"
	case roll < 6 && !w.hasty:
		return "wait " + w.pick("[0]", "[100]", "[125]", "[250]", "[300]", "[100, 400]", "[500]", "")
	case w.hasty:
		return fmt.Sprintf("action [A%d%s]", w.IntN(3), w.pick("", ", true"))
	}
	w.actions++
	return fmt.Sprintf("action [A%d]", w.actions)
}

func (w *mdslWriter) node(depth int, instant bool) string {
	if depth == 0 || depth < 4 && w.IntN(4) == 0 {
		return w.leaf(instant) + w.guards() + "\n"
	}
	kind := w.pick("sequence", "sequence", "selector", "selector", "lotto", "parallel", "race", "all", "flip", "succeed", "fail", "branch", "repeat", "retry")
	count := 1
	switch kind {
	case "branch":
		body := w.node(depth-1, instant)
		w.subtrees = append(w.subtrees, fmt.Sprintf("root [T%d] {\n%s}\n", len(w.subtrees), body))
		return fmt.Sprintf("branch [T%d]\n", len(w.subtrees)-1)
	case "repeat", "retry":
		if instant {
			return w.node(depth, instant)
		}
		kind += w.pick("", " [0]", " [1]", " [2]", " [3]", " [0, 2]", " [2, 3]")
	case "sequence", "selector", "lotto", "parallel", "race", "all":
		count += w.IntN(3)
	}
	together := slices.Contains([]string{"parallel", "race", "all"}, kind)
	if together && w.hasty { // an action that is cut off as it ends is logged, but never handed out
		kind, together = "sequence", false
	}
	text, long := kind+w.guards()+" {\n", w.IntN(count)
	for i := range count {
		if together && i != long && !instant && w.IntN(6) == 0 {
			text += w.pick("repeat", "retry") + " { " + w.node(0, true) + "}\n"
		} else {
			text += w.node(depth-1, instant || together && i != long && w.IntN(8) > 0)
		}
	}
	return text + "}\n"
}

func randomCases(hasty bool) []mistCase {
	cases := make([]mistCase, braintest.Seeds(200, 5000))
	for i := range cases {
		cases[i] = mistCase{MDSL: randomMDSL(uint64(i), hasty), Ticks: 60, DT: 0.125, Roll: 0.999999 * float64(i%2), Hasty: hasty}
	}
	return cases
}

func TestRandomTreesTickAsInMistreevous(t *testing.T) {
	const steps = "S0 = do\nS1 = do\nS2 = do\n"
	cases, exact := randomCases(false), 0
	for i, play := range playInLibrary(t, cases) {
		c := cases[i]
		f := open(t, "t.mdsl", c.MDSL, "map", steps)
		checkImport(t, f)
		if open(t, "t.json", play.JSON, "map", steps).Brain.Hash() != f.Brain.Hash() {
			t.Errorf("as JSON it is another brain:\n%s", c.MDSL)
		}
		def := f.Brain.Definition()
		if len(def.Approximated) > 0 {
			if node := def.Approximated[0].Node; node != "parallel" && node != "race" && node != "all" {
				t.Errorf("approximated: %+v", def.Approximated)
			}
			continue
		}
		exact++
		b := loaded(t, f.Brain, c.Roll > 0)
		agent := b.NewAgent(1)
		for at, want := range play.Ticks {
			step := b.Tick(&agent, inputsOf(def.Inputs, want.Inputs), results[want.Result], c.DT)
			if done := slices.Collect(b.Steps(&agent)); step.Action != want.Action || !slices.Equal(done, want.Steps) {
				t.Fatalf("case %d, tick %d: got %q after %v, want %+v\n%s\n%s", i, at, step.Action, done, want, c.MDSL, design.Print(b))
			}
		}
	}
	if t.Logf("%d of %d trees are exact", exact, len(cases)); exact < len(cases)/2 {
		t.Error("too few")
	}
}

func TestMistreevousRecorderLogsWhatTheBrainPlays(t *testing.T) {
	cases := randomCases(true)
	for i, play := range playInLibrary(t, cases) {
		b := loaded(t, open(t, "t.mdsl", cases[i].MDSL).Brain, cases[i].Roll > 0)
		if at, step := replay(b, play.Log); at >= 0 {
			t.Fatalf("case %d, row %d: got %+v, want the last of %v\n%s\n%s", i, at, step, play.Log[max(0, at-3):at+1], cases[i].MDSL, design.Print(b))
		}
	}
}

func TestDiceHaveTheLibrarysOdds(t *testing.T) {
	c := mistCase{Ticks: 12000, DT: 0.125, Roll: -1, MDSL: `root { lotto [5, 0, 2] {
		lotto { action [A0] action [A1] }
		repeat [0, 3] { action [A2] }
		sequence { wait [100, 900] action [A3] }
	} }`}
	b := open(t, "t.mdsl", c.MDSL).Brain
	agent, dice, share := b.NewAgent(1), rand.New(rand.NewPCG(1, 1)), map[string][2]float64{}
	for _, tick := range playInLibrary(t, []mistCase{c})[0].Ticks {
		result := runtime.Running
		if dice.Float64() >= 0.6 { // as in play.mjs
			result = map[bool]runtime.Result{true: runtime.Success, false: runtime.Failure}[dice.Float64() < 0.7]
		}
		for side, action := range []string{tick.Action, b.Tick(&agent, nil, result, c.DT).Action} {
			both := share[action]
			both[side] += 1 / float64(c.Ticks)
			share[action] = both
		}
	}
	for action, both := range share {
		if len(share) != 5 || math.Abs(both[0]-both[1]) > 0.025 {
			t.Errorf("%q runs on %.3f of the library's ticks, and %.3f of the brain's", action, both[0], both[1])
		}
	}
}

func TestMDSLKeepsCommentsAndListsWhatItDrops(t *testing.T) {
	f := open(t, "t.txt", `/* The guard. */
ROOT {
  selector {
    /* First,
     * run. */
    action [Flee, "far"] entry(Shout) /* fast */
    parallel { action [Walk] action [Aim] }
  }
}`)
	if want := "selector:\n  # First,\n  # run.\n  # fast\n  Flee\n  parallel:\n    Walk\n    do Aim"; body(f) != want || f.Brain.Definition().Trees[0].Above != "The guard." {
		t.Errorf("got\n%s", design.Print(f.Brain))
	}
	if a := f.Brain.Definition().Approximated; len(a) != 2 || a[0].Line != 6 || !strings.Contains(a[0].Reason, "Shout") || a[1].Line != 7 {
		t.Errorf("approximated: %+v", a)
	}
}

func TestMapExplainsLeaves(t *testing.T) {
	f := open(t, "t.mdsl", `root { sequence {
		condition [Below, 0.3] condition [Below, 0.5] condition [InState, "alert"] condition [Near, $reach]
		condition [Armed, false] condition [Ready] action [Dead] action [Face] action [Grab] action [Walk] condition [Other]
	} }`, "map", `input hp: optional number 0..100
Below(share) = hp / max_hp < share  # by position
InState(name) = state in (name, asleep)
"Near"(limit) = distance <= limit
Armed(wanted, ammo_needed = 2) = armed == wanted and ammo >= ammo_needed
Ready = since(Walk) >= 5
Dead = dead
Face = do
Grab = Try
Othr(x) = x > 1
Player HP = hp
`)
	const want = `input Grab: bool
input Other: bool
input hp: optional number 0..100
input max_hp: number
input state: alert | asleep | "(other)"
input distance: number
input reach: number
input armed: bool
input ammo: number
input dead: bool
const Below_share = 0.3  # Below
const Below_share_2 = 0.5  # Below
const Armed_ammo_needed = 2  # Armed

tree t:
  check hp / max_hp < Below_share
  check hp / max_hp < Below_share_2
  check state in (alert, asleep)
  check distance <= reach
  check armed == false and ammo >= Armed_ammo_needed
  check since(Walk) >= 5
  check dead
  do Face
  check Grab
  do Grab
  Walk
  check Other
`
	if got := string(design.Print(f.Brain)); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s", got)
	}
	if !slices.Equal(f.Opaque, []string{"Walk", "Other"}) || slices.Contains(f.MapLines, 11) || !slices.Contains(f.MapLines, 7) ||
		len(f.Notes) != 1 || !strings.Contains(f.Notes[0], `map:10: the tree has no leaf "Othr"; did you mean "Other"?`) {
		t.Errorf("opaque %v, lines %v, notes %v", f.Opaque, f.MapLines, f.Notes)
	}
	// The 5 lives in the game's script.
	r := retuned(t, f, 0.5, 0.45, 5, 2.5)
	if string(r.Source) != strings.Replace(string(f.Source), "0.5", "0.45", 1) || len(r.Changes) != 2 || !r.Changes[0].Written || r.Changes[1].Written {
		t.Errorf("%+v\n%s", r.Changes, r.Source)
	}
}

func TestTuningMistreevous(t *testing.T) {
	for _, c := range []struct {
		text, want string
		fromTo     []float64
	}{
		{"root{repeat[2]{wait[300,600]}}", "root{repeat[3]{wait[300,700]}}", []float64{2, 3, 0.6, 0.7}},
		{"\uFEFFroot {\r\n lotto [3, 2] { action [A] action [B] } }", "\uFEFFroot {\r\n lotto [3, 1] { action [A] action [B] } }", []float64{2, 0}},
		{"root { lotto while(C) { action [A] action [B] } }", "root { lotto [3,1] while(C) { action [A] action [B] } }", []float64{1, 3}},
		{
			`{"type": "root", "child": {"type": "lotto", "children": [{"type": "wait", "duration": 50}, {"type": "wait"}]}}`,
			`{"type": "root", "child": {"type": "lotto", "weights": [3, 1], "children": [{"type": "wait", "duration": 1250}, {"type": "wait"}]}}`,
			[]float64{1, 3, 0.05, 1.25},
		},
	} {
		if got := string(retuned(t, open(t, "t", c.text), c.fromTo...).Source); got != c.want {
			t.Errorf("got  %q\nwant %q", got, c.want)
		}
	}
}

func TestMistreevousFaults(t *testing.T) {
	mdsl := func(text string, more ...string) []string { return append([]string{"t.mdsl", text}, more...) }
	checkFaults(t, []faultCase{
		{mdsl("root {\n  sequnce { action [A] }\n}"), `t.mdsl:2:3: unknown node "sequnce"`, `did you mean "sequence"?`},
		{mdsl("root {\n  sequence { action [A]\n}"), "t.mdsl:1:6: this brace is never closed", ""},
		{mdsl("root { branch [A] }\nroot [A] { branch [B] }\nroot [B] { branch [A] }"), "t.mdsl:3:12: the branch leads back to itself: A -> B -> A", ""},
		{mdsl("root { branch [Shared] }"), `1:8: the file has no root named "Shared"`, "registers"},
		{mdsl("root { flip { action [A] action [B] } }"), "1:8: a flip has one child", "sequence"},
		{mdsl("root { lotto [1] { action [A] action [B] } }"), "1:14: the lotto has 1 weights for 2 children", ""},
		{mdsl("root { wait [0.5] }"), "1:14: expected a whole number", ""},
		{mdsl("root { repeat [3, 2] { action [A] } }"), "1:15: expected one number, or the least and the most", ""},
		{mdsl("root { action [A, fast] }"), `1:19: "fast" is no argument`, "double quotes"},
		{mdsl("root { action }"), "1:8: expected the name of the function", ""},
		{mdsl("root { // why\n action [A] }"), `1:8: unexpected "/"`, "/*"},
		{mdsl("root { action [A] } /* why"), "1:21: this comment is never closed", ""},
		{mdsl(""), "no root without a name", "root {"},
		{mdsl("root {" + strings.Repeat("flip {", 100_000)), "nested too deeply", ""},
		{[]string{"t.json", "{\"type\": \"root\",\n \"child\": {\"type\": \"loto\"}}"}, `t.json:2:11: unknown node "loto"`, "lotto"},
		{[]string{"t.json", "{\"type\": \"root\",\n \"child\": }"}, "t.json:2:11: invalid character", ""},
		{mdsl("root { condition [C] }", "map", "\nC(a) = x < a"), `map:2:12: C at `, "C(a = 0)"},
		{mdsl("root { condition [C] }", "map", "C = x <"), "map:1:8: expected an input or a number", ""},
		{mdsl("root { sequence { condition [C] condition [D] } }", "map", "C = x\nD = x < 1"), `map:2:7: "x" is no number`, ""},
		{mdsl("root { condition [C] }", "map", "C = x\nC = y"), `map:2:1: line 1 says what "C" is already`, ""},
	})
}
