package core_test

import (
	"math"
	"slices"
	"testing"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/testkit/braintest"
)

func program(t *testing.T, text string) *core.Program {
	return lowering.Of(braintest.Parse(t, text)).Program
}

// fresh returns the scope of a fresh agent, whose ticks take a second.
func fresh(p *core.Program, in ...float64) *core.Scope {
	memory := p.Fresh(0, core.NewDice(1))
	return &core.Scope{Program: p, In: in, Past: make([]float64, len(p.Readings)), Tuned: p.Values, Dt: 1e6, Memory: &memory}
}

func action(s *core.Scope) string {
	if s.Memory.Action == core.None {
		return ""
	}
	return s.Actions[s.Memory.Action].Name
}

func TestHooksAnswerForTestsAndDice(t *testing.T) {
	s := fresh(program(t, "input p: bool\ntree t:\n if p:\n  random:\n   99: a\n   1: b\n else: c"), 0)
	s.Hooks = &core.Hooks{
		Ask:  func(int32) (answer, known bool) { return true, true },
		Pick: func(int32, uint64) int { return 1 },
	}
	if dice := s.Memory.Dice; !s.Tick(core.Success) || action(s) != "b" || s.Memory.Dice != dice {
		t.Errorf("got %q, with dice %d from %d", action(s), s.Memory.Dice, dice)
	}
}

func TestHooksDoNotHearTestsWithinExpressions(t *testing.T) {
	p := program(t, "input l: list of x: number\ntree t: check (count e in l if e.x > 0) > (if age() > 1 then 1 else 2)")
	s, heard := fresh(p, 1, 2, 5, 6), 0
	s.Hooks = &core.Hooks{Hear: func(_ int32, answer bool) bool {
		heard++
		return answer
	}}
	if s.Tick(core.Success); heard != 1 {
		t.Errorf("%d tests were heard", heard)
	}
}

func TestReadingsFollowALogWithoutTheTree(t *testing.T) {
	p := program(t, "input p: bool\naction a: lasts 2\ntree t:\n check since(p) < since(a)\n a")
	s := fresh(p, 1)
	s.Observe(core.Success)
	s.Remember(0, true)
	s.In[0] = 0
	if got := s.Observe(core.Success); got != core.Running || !slices.Equal(s.Past, []float64{1, 1}) {
		t.Errorf("after a second the action stands at %d, with readings %v", got, s.Past)
	}
	if got := s.Observe(core.Running); got != core.Success {
		t.Errorf("after two it stands at %d", got)
	}
}

func TestAnEditedProgramHasOtherNumbersAndAnswers(t *testing.T) {
	p := program(t, "input x: number\ntree t:\n if x < 1: a\n else: b")
	for want, q := range map[string]*core.Program{
		"a": p.Edited([]float64{3}, nil),
		"b": p.Edited([]float64{3}, map[int32]bool{0: false}),
	} {
		if s := fresh(q, 2); !s.Tick(core.Success) || action(s) != want || q.Actions[q.ActionAt(q.Direct(0, s.In))].Name != want {
			t.Errorf("got %q, want %q", action(s), want)
		}
	}
}

func TestThePolicyOfDiceThatPickAgain(t *testing.T) {
	p := program(t, "input p: bool\ntree t:\n random selector:\n  2: check p\n  1: a\n  3: b")
	policy, err := p.Policy()
	if err != nil {
		t.Fatal(err)
	}
	for holds, want := range [][]float64{{1.0 / 4, 3.0 / 4, 0}, {1.0 / 6, 3.0 / 6, 2.0 / 6}} {
		odds := make([]float64, 3)
		policy.Odds(0, fresh(p, float64(holds)), odds)
		if !slices.EqualFunc(odds, want, func(x, y float64) bool { return math.Abs(x-y) < 1e-12 }) {
			t.Errorf("got %v, want %v", odds, want)
		}
	}
}

func TestShortcutsLeadWhereTheInterpreterDoes(t *testing.T) {
	for seed := range uint64(100) {
		b := braintest.Brain(seed, braintest.Options{})
		p := lowering.Of(b).Program
		for _, tick := range braintest.Script(seed, b.Definition().Inputs, 100) {
			s := fresh(p, tick.Inputs...)
			if s.Tick(core.Success); p.Direct(0, s.In) != s.Memory.Leaf {
				t.Fatalf("seed %d, inputs %v: node %d, want %d", seed, s.In, p.Direct(0, s.In), s.Memory.Leaf)
			}
		}
	}
}

func TestPartsGoThroughLetsChoicesAndScansButNoReading(t *testing.T) {
	p := program(t, `input foes: list of x: number
input a: number
input b: number
input c: number
let near = least e in foes if a > 0 by e.x
let twice = a + a
tree t: check (if b > 0 then near.x else twice) > since(c > 0)`)
	var inputs []int32
	for _, id := range p.Parts(p.Tests[0].Left, p.Tests[0].Right, core.None) {
		if p.Exprs[id].Op == core.InputValue {
			inputs = append(inputs, p.Exprs[id].Index)
		}
	}
	if !slices.Equal(inputs, []int32{1, 2}) {
		t.Errorf("it reads the inputs %v", inputs)
	}
}

func TestMicros(t *testing.T) {
	for seconds, want := range map[float64]int64{1.0 / 60: 16667, 0.1: 100_000, -1: 0, math.NaN(): 0, math.Inf(1): 1e12} {
		if got := core.Micros(seconds); got != want {
			t.Errorf("%v s: got %d, want %d", seconds, got, want)
		}
	}
}
