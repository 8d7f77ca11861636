package design_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

// In each brain, "# !text" marks a line that must get a finding with that text.
// No other line may get one.
func TestCheck(t *testing.T) {
	for _, text := range []string{
		"input x: number\ntree t:\n if x < 5: a\n elif x < 3: b # !tests above it\n else: c",
		"input x: number 0..9\ntree t:\n if x > 9: a # !as they are declared\n elif x >= 0: b\n else: c # !tests above it",
		"input n: integer\ntree t:\n if n > 1 and n < 2: a # !never be reached\n else: b",
		"input x: number\ntree t:\n if x is missing: a # !not declared optional\n else: b",
		"input x: number\ntree t:\n if x < 5: use u\n else: b\ntree u:\n if x > 7: c # !never be reached\n else: d",
		"input x: number\ntree t:\n if x < 5: use u\n else: use u\ntree u:\n if x > 7: c\n else: d",
		"tree t:\n random:\n  1: a\n  0: b # !weight is 0",
		"tree t:\n a\n fail\n b # !never succeeds\n c",
		"tree t:\n a\n selector:\n  pass\n  b # !never fails",
		"input p: bool\ntree t:\n check p\n check not p\n a # !never succeeds\n fallback: b",
		"input p: bool\ntree t:\n check p\n a\n check not p\n b\n fallback: c",
		"input x: number\ntree t: # !for example when x = 10\n if x < 10: a\n elif x > 10: b",
		"input x: optional number\ntree t: # !x = missing\n if x < 1: a\n elif x >= 1: b",
		"input p: bool\ntree t: # !p = false\n if p: a\n fallback: check p",
		"input p: bool\ntree t:\n if p: a\n else: wait 1\n fallback: never",
		"tree t: # !during a cooldown\n cooldown 5: a",
		"input p: bool\nstate s:\n if p: a\n -> z if not p\nstate z:\n check p\n -> s when done",
		"state s: a\nstate z: # !never entered\n b\n -> y after 1\nstate y: # !never entered\n c",
		"input p: bool\nstate s:\n a\n -> s if p\n -> z if p # !above it\n -> s after 1\n -> s after 2 # !above it\nstate z: # !never entered\n b",
		"state s:\n until_fail:\n  selector:\n   a\n   pass\n -> s when done # !never ends",
		"input p: bool # !never used\naction stabb: commit # !never used\ntree t: stab\ntree u: # !never used\n use v\ntree v: # !never used\n a",
		"tree t: combo\ntree combo: # !write \"use combo\"\n a",
		"input p: bool\ntree t:\n until_fail: # !never hand out\n  check p\n a",
		"input p: bool\ntree t:\n a\n if p: b # !cuts the sequence short\n c\n if p: d",
		"input p: bool\ntree t:\n a\n if p: b\n elif not p: c\n d",
		"input a: number\ninput b: number\ntree t:\n if a < b: x\n elif b - a > 1: y # !tests above it\n elif b <= a: z",
		"input a: number\ninput b: number\ntree t: # !b = 0\n if a / b < 1: x\n elif a / b >= 1: y",
		"input a: number\nlet far = abs(a)\nlet spare = 1 # !never used\ntree t:\n if far < 0: x # !never be reached\n else: y",
		"input a: number\ntree t:\n if a * a >= 0: x",
		"tree t: # !when since(leap) < 5\n if since(leap) >= 5: leap",
		"action chase: held\ntree t:\n chase\n stab # !never succeeds",
		"input l: list of x: number\nlet p = most e in l by e.x\ntree t: # !l = []\n if p.x < 1: a\n elif p.x >= 1: b",
		"input l: list of x: bool\nlet p = most e in l by 1\ntree t: # !l = [(x = false)]\n if p is missing or p.x: a",
		"input l: list of x: bool\nlet p = most e in l by 1\ntree t:\n if p is missing: a\n elif p.x is missing: b # !above it\n else: c",
		"input a: number\ntree t:\n if abs(wrap(a)) > 45: x # !never be reached\n else: y",
		"input n: integer\ntree t:\n if mod(n, 13) == 13: x # !never be reached\n else: y",
		"tree t: # !once a limit is reached\n limit 2: a",
	} {
		got := map[int]string{}
		for _, f := range design.Check(braintest.Parse(t, text)) {
			got[f.Line] += f.Message
		}
		for i, line := range strings.Split(text, "\n") {
			if _, want, marked := strings.Cut(line, "# !"); marked != (got[i+1] != "") || !strings.Contains(got[i+1], want) {
				t.Errorf("%s\nline %d: got %q, want %q", text, i+1, got[i+1], want)
			}
		}
	}
}

func TestCheckNumbersAStrippedBrain(t *testing.T) {
	findings := design.Check(braintest.Parse(t, "input p: bool\ntree t: a").Strip())
	if len(findings) != 1 || findings[0].Line != 1 {
		t.Errorf("got %v", findings)
	}
}

func TestWhatIsCalledUnreachableIsNeverRun(t *testing.T) {
	reported := 0
	for seed := range braintest.Seeds(150, 450) {
		text := string(design.Print(braintest.Brain(seed, braintest.Either(seed))))
		b := braintest.Parse(t, text)
		dead := map[int]bool{}
		for _, f := range design.Check(b) {
			dead[f.Line] = dead[f.Line] || f.Kind == "unreachable"
			if f.Kind == "unreachable" {
				reported++
			}
		}
		all := braintest.AllInputs(b.Definition().Inputs)
		agent := b.NewAgent(0)
		for i, tick := range braintest.Script(seed, nil, 200) {
			_, reasons := b.Explain(&agent, all[i/2*7919%len(all)], tick.Result, tick.DT)
			for _, r := range reasons {
				if ran := strings.HasPrefix(r.Text, "do ") || strings.HasPrefix(r.Text, "-> "); ran && dead[r.Line] {
					t.Fatalf("seed %d: line %d ran\n%s", seed, r.Line, text)
				}
			}
		}
	}
	if reported < 100 {
		t.Errorf("only %d findings were put to the test", reported)
	}
}

func TestWhatIsCalledUnreachableInVersion3IsNeverRun(t *testing.T) {
	reported := 0
	for seed := range uint64(60) {
		text := string(design.Print(braintest.Brain(seed, braintest.Options{Version3: true, Depth: 2})))
		b := braintest.Parse(t, strings.NewReplacer(": number", ": optional number", ": integer", ": optional integer",
			": bool", ": optional bool", ": red", ": optional red", ": imp", ": optional imp").Replace(text))
		dead := map[int]bool{}
		for _, f := range design.Check(b) {
			if f.Kind == "unreachable" {
				dead[f.Line], reported = true, reported+1
			}
		}
		agent, inputs := b.NewAgent(0), b.Definition().Inputs
		for _, tick := range braintest.Script(seed, inputs, 300) {
			_, reasons := b.Explain(&agent, tick.Inputs, tick.Result, tick.DT)
			unlisted := slices.ContainsFunc(reasons, func(r runtime.Reason) bool { return strings.Contains(r.Text, "(other)") })
			if last := reasons[len(reasons)-1]; strings.HasPrefix(last.Text, "do ") && dead[last.Line] && !unlisted {
				t.Fatalf("seed %d: line %d ran\n%s", seed, last.Line, text)
			}
		}
	}
	if reported < 5 {
		t.Errorf("only %d findings were put to the test", reported)
	}
}

func TestCheckFindsAllThatBruteForceDoesInPlainTrees(t *testing.T) {
	for seed := range braintest.Seeds(40, 100) {
		text := string(design.Print(braintest.Brain(seed, braintest.Options{Depth: 1})))
		b := braintest.Parse(t, text)
		def := b.Definition()
		ran, gap := map[int]bool{}, false
		for _, in := range braintest.AllInputs(def.Inputs) {
			agent := b.NewAgent(0)
			step, reasons := b.Explain(&agent, in, 0, 0)
			if gap = gap || step.Action == ""; step.Action != "" {
				ran[reasons[len(reasons)-1].Line] = true
			}
		}
		var got, want []string
		if gap {
			want = append(want, fmt.Sprint("gap ", def.Trees[0].Line))
		}
		for _, branch := range def.Trees[0].Body.Branches {
			if !ran[branch.Line] {
				want = append(want, fmt.Sprint("unreachable ", branch.Line))
			}
		}
		for _, f := range design.Check(b) {
			if f.Kind != "unused" {
				got = append(got, fmt.Sprint(f.Kind, " ", f.Line))
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v\n%s", seed, got, want, text)
		}
	}
}

func BenchmarkCheckChain(b *testing.B) {
	for _, branches := range []int{1000, 10_000} {
		var text strings.Builder
		text.WriteString("input n: integer\ntree t:\n  if n < 0: stay\n")
		for i := range branches {
			fmt.Fprintf(&text, "  elif n == %d: a%d\n", 2*i, i%7)
		}
		brain := braintest.Parse(b, text.String())
		b.Run(fmt.Sprint(branches), func(b *testing.B) {
			for b.Loop() {
				design.Check(brain)
			}
		})
	}
}

func TestATableHasAColumnForEachExpression(t *testing.T) {
	b := braintest.Parse(t, "input x: number\ninput y: number\nlet gap = abs(x)\ntree t:\n if gap < 2: a\n elif x * y < 1: b\n else: c")
	const want = "gap,x * y,action\n<2,*,a\n>=2,<1,b\n>=2,>=1,c\n"
	if got, err := design.Table(b); err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}
