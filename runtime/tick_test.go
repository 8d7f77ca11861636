package runtime_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

func TestTickAgreesWithReference(t *testing.T) {
	for seed := range braintest.Seeds(500, 3000) {
		b := braintest.Brain(seed, braintest.Either(seed))
		fast, traced, slow := b.NewAgent(uint32(seed)), b.NewAgent(uint32(seed)), braintest.NewReference(b, uint32(seed))
		for i, tick := range braintest.Script(seed, b.Definition().Inputs, 80) {
			got := b.Tick(&fast, tick.Inputs, tick.Result, tick.DT)
			state, action, started := slow.Tick(tick)
			if got.Action != action || got.Started != started || b.State(&fast) != state || !slices.Equal(slices.Collect(b.Steps(&fast)), slow.Steps) {
				t.Fatalf("seed %d, tick %d: got %v in %q, want %q %v in %q\n%s", seed, i, got, b.State(&fast), action, started, state, design.Print(b))
			}
			if i%16 == 0 {
				var restored runtime.Agent
				if saved, _ := fast.MarshalText(); restored.UnmarshalText(saved) != nil || restored != fast {
					t.Fatalf("seed %d, tick %d: the agent changed on saving", seed, i)
				}
			}
			if len(slow.Steps) > lowering.Of(b).MostSteps {
				t.Fatalf("seed %d: %d steps, and the bound is %d", seed, len(slow.Steps), lowering.Of(b).MostSteps)
			}
			if step, _ := b.Explain(&traced, tick.Inputs, tick.Result, tick.DT); step != got || traced != fast {
				t.Fatalf("seed %d, tick %d: Explain gives %v, Tick %v", seed, i, step, got)
			}
		}
	}
}

func TestOddsAreWhatFreshAgentsDo(t *testing.T) {
	const agents = 2000
	for seed := range braintest.Seeds(80, 400) {
		b := braintest.Brain(seed, braintest.Either(seed))
		def := b.Definition()
		for i, tick := range braintest.Script(seed, def.Inputs, 3) {
			state := i % max(len(def.States), 1)
			odds := b.Odds(state, tick.Inputs, nil)
			counts := make([]float64, len(odds))
			for n := range uint32(agents) {
				a := b.NewAgentIn(state, n)
				counts[(b.Tick(&a, tick.Inputs, runtime.Running, 0).Index+len(odds))%len(odds)]++
			}
			for k, p := range odds {
				if math.Abs(counts[k]/agents-p) > 5*math.Sqrt(math.Abs(p*(1-p))/agents)+1e-9 {
					t.Fatalf("seed %d: odds %v, but of %d agents %v", seed, odds, agents, counts)
				}
			}
			if best := (b.Decide(state, tick.Inputs).Index + len(odds)) % len(odds); odds[best] < slices.Max(odds)-1e-9 {
				t.Fatalf("seed %d: Decide picks %d of %v", seed, best, odds)
			}
		}
	}
}

func TestDecideBreaksTiesByName(t *testing.T) {
	b := braintest.Parse(t, "action zig\ntree t:\n random:\n  1: wait 1\n  1: zig\n  1: duck")
	if got := b.Decide(0, nil).Action; got != "duck" {
		t.Errorf("got %q, want duck", got)
	}
}

// The expected steps are worked out by hand from the tick rules.
func TestTickRules(t *testing.T) {
	for _, c := range []struct{ name, tree, script string }{
		{"a running action goes on across branches", "tree t:\n if p: run\n else: run", "p => run! | running => run | => run!"},
		{"a result is dropped with its branch", "tree t:\n if p:\n  a\n  b\n else:\n  c\n  d", "p => a! | => c! | => d!"},
		{"commit holds off tests and timeouts", "action a: commit\ntree t:\n if p:\n  timeout 1: a\n else: b", "p => a! | running => a | running => a | => b!"},
		{"commit holds off transitions", "action a: commit\nstate s:\n a\n -> z if p\nstate z: b", "=> s/a! | p running => s/a | p => z/b!"},
		{"priority retries a failed check", "tree t:\n priority:\n  if p: a\n  b", "=> b! | running => b | p running => a!"},
		{"priority leaves a child that acted", "tree t:\n priority:\n  a\n  b", "=> a! | failure => b! | running => b | => a!"},
		{"selector never looks back", "tree t:\n selector:\n  if p: a\n  b", "=> b! | p running => b | p => a!"},
		{"wait ends at >=", "tree t:\n wait 2\n a", "=> | => | => a!"},
		{"until_fail rests after an instant round", "tree t:\n until_fail: check p\n a", "p => | p => | => a!"},
		{"cooldown runs from the child's end", "tree t:\n selector:\n  cooldown 2: a\n  b", "=> a! | running => a | => b! | => b! | => a!"},
		{"a failed combo restarts, and does not fall back", "tree t:\n a\n check p\n b\n fallback: z", "=> a! | => a! | p => b!"},
		{"the tree cuts into its fallback", "tree t:\n if p: a\n fallback: z", "=> z! | running => z | p running => a!"},
		{"one transition runs a tick", "state s:\n a\n -> m if p\nstate m:\n pass\n -> z when done\nstate z: b", "p => z/ | => z/b!"},
		{"when done runs the next tree at once", "state s:\n a\n -> z when done\nstate z: b", "=> s/a! | failure => z/b!"},
		{"after counts from entry", "state s:\n a\n -> z after 2\nstate z:\n b\n -> s after 2", "=> s/a! | => z/b! | => z/b! | => s/a!"},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := braintest.Parse(t, "input p: bool\n"+c.tree)
			braintest.Play(t, b, 1, strings.Split(c.script, "|")...)
		})
	}
}

func TestMissingAndUnlistedValues(t *testing.T) {
	for test, want := range map[string][2]bool{ // when missing; when unlisted
		"e == a": {false, false}, "e != a": {true, true}, "e in (a, b)": {false, false}, "e is missing": {true, false},
		"x < 1": {false, true}, "x >= 1": {false, false}, "x != 1": {true, true}, "p": {false, false}, "p == false": {false, false},
	} {
		b := braintest.Parse(t, "input e: a | b\ninput x: number\ninput p: bool\ntree t:\n if "+test+": yes\n else: no")
		for i, in := range []runtime.Inputs{nil, {runtime.Unlisted, 0, math.NaN()}} {
			if got := b.Decide(0, in).Action == "yes"; got != want[i] {
				t.Errorf("%s on %v: got %v", test, in, got)
			}
		}
	}
}

func TestLargeEnum(t *testing.T) {
	var values []string
	for i := range 200 {
		values = append(values, fmt.Sprint("v", i))
	}
	b := braintest.Parse(t, "input e: "+strings.Join(values, " | ")+"\ntree t:\n if e in (v0, v63, v64, v199): yes\n else: no")
	for i := -1; i <= 200; i++ {
		a := b.NewAgent(0)
		step, why := b.Explain(&a, runtime.Inputs{float64(i)}, runtime.Running, 0)
		if want := slices.Contains([]int{0, 63, 64, 199}, i); (step.Action == "yes") != want || len(why) != 2 {
			t.Errorf("value %d: got %s, because %v", i, step.Action, why)
		}
	}
}

func TestSavedAgentGoesOnAlike(t *testing.T) {
	for seed := range braintest.Seeds(60, 200) {
		b := braintest.Brain(seed, braintest.Everything)
		reloaded, err := runtime.Parse(b.Strip().JSON())
		if err != nil {
			t.Fatal(err)
		}
		kept := b.NewAgent(7)
		game := struct{ Enemy runtime.Agent }{kept}
		for i, tick := range braintest.Script(seed, b.Definition().Inputs, 30) {
			saved, err := json.Marshal(game)
			game.Enemy = runtime.Agent{}
			if err != nil || json.Unmarshal(saved, &game) != nil {
				t.Fatalf("seed %d: cannot save and restore: %v", seed, err)
			}
			want := b.Tick(&kept, tick.Inputs, tick.Result, tick.DT)
			if got := reloaded.Tick(&game.Enemy, tick.Inputs, tick.Result, tick.DT); got != want || game.Enemy != kept {
				t.Fatalf("seed %d, tick %d: got %v, want %v", seed, i, got, want)
			}
		}
	}
}

func TestDamagedAgentIsRefused(t *testing.T) {
	saved, _ := braintest.Parse(t, "tree t: a").NewAgent(1).MarshalBinary()
	for i := range saved {
		flipped := slices.Clone(saved)
		flipped[i] ^= 4
		var a runtime.Agent
		if a.UnmarshalBinary(flipped) == nil || a.UnmarshalBinary(saved[:i]) == nil {
			t.Fatalf("damage at byte %d went unseen", i)
		}
	}
}

func TestStrangerStartsAfresh(t *testing.T) {
	old, b := braintest.Parse(t, "tree t:\n x\n y"), braintest.Parse(t, "tree t:\n a\n b")
	for _, a := range []runtime.Agent{{}, old.NewAgent(1)} {
		old.Tick(&a, nil, runtime.Running, 1)
		if b.Owns(&a) || b.Tick(&a, nil, runtime.Success, 1).Action != "a" || !b.Owns(&a) {
			t.Error("another brain's agent did not start from the top")
		}
	}
}

func TestManyAgentsShareOneBrain(t *testing.T) {
	const agents, workers = 10_000, 8
	b := braintest.Parse(t, "input alarm: bool\ntree t:\n if alarm:\n  random:\n   75: run\n   25: taunt")
	world := b.NewBlackboard()
	alarm, _ := b.BoolKey("alarm")
	alarm.Set(world, true)
	ran := make([][2]bool, agents)
	var group sync.WaitGroup
	for w := range workers {
		group.Go(func() {
			for seed := w; seed < agents; seed += workers {
				a, board := b.NewAgent(uint32(seed)), world.ForAgent()
				for i := range ran[seed] {
					ran[seed][i] = b.Tick(&a, board.Inputs(), runtime.Success, 1).Action == "run"
				}
			}
		})
	}
	group.Wait()
	var first, twice, withNeighbour float64
	for seed, r := range ran {
		count := func(n *float64, yes bool) {
			if yes {
				*n += 1.0 / agents
			}
		}
		count(&first, r[0])
		count(&twice, r[0] && r[1])
		count(&withNeighbour, r[0] && ran[(seed+1)%agents][0])
	}
	// Three standard errors are about 0.015.
	if math.Abs(first-0.75) > 0.015 || math.Abs(twice-0.5625) > 0.015 || math.Abs(withNeighbour-0.5625) > 0.02 {
		t.Errorf("first roll %.3f, twice %.3f, with the next seed %.3f; want 0.75, 0.5625, 0.5625", first, twice, withNeighbour)
	}
}

func TestTickAllocatesNothing(t *testing.T) {
	for seed := range braintest.Seeds(60, 150) {
		options := braintest.Either(seed)
		options.Version3 = seed%3 == 1
		b := braintest.Brain(seed, options)
		a, script, odds := b.NewAgent(1), braintest.Script(seed, b.Definition().Inputs, 50), make([]float64, 10)
		allocations := testing.AllocsPerRun(1, func() {
			for _, tick := range script {
				b.Tick(&a, tick.Inputs, tick.Result, tick.DT)
				for range b.Steps(&a) {
					odds[0]++
				}
				b.Decide(0, tick.Inputs)
				b.Odds(0, tick.Inputs, odds)
			}
		})
		if allocations != 0 {
			t.Fatalf("seed %d: %v allocations", seed, allocations)
		}
	}
}

func TestExplain(t *testing.T) {
	b := braintest.Parse(t, "input hp: number\ninput d: optional number\ntree t:\n if hp < 20: flee\n elif d is missing: use look\ntree look:\n peer")
	a := b.NewAgent(0)
	_, why := b.Explain(&a, runtime.Inputs{55, math.NaN()}, runtime.Running, 0)
	want := "[line 4: hp < 20? no, hp is 55 line 5: d is missing? yes line 7: do peer]"
	if fmt.Sprint(why) != want || why[2].Tree != "look" {
		t.Errorf("got %v", why)
	}
}

func TestSetPrevious(t *testing.T) {
	b := braintest.Parse(t, "input previous_action: optional left | right\ntree t:\n if previous_action == right: left\n else: right")
	a, in := b.NewAgent(0), b.NewBlackboard().Inputs()
	var got []string
	for _, result := range []runtime.Result{runtime.Success, runtime.Running, runtime.Success, runtime.Running, runtime.Failure} {
		b.SetPrevious(&a, in, result)
		got = append(got, b.Tick(&a, in, result, 1).Action)
	}
	if want := []string{"right", "right", "left", "left", "right"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
