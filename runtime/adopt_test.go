package runtime_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

func TestAdopt(t *testing.T) {
	old := braintest.Parse(t, `action stab: commit
state idle:
  rest
  -> fight after 0
state fight:
  selector:
    cooldown 100: grenade
    stab`)
	next := braintest.Parse(t, `action stab: commit
state flee: run
state fight:
  selector:
    cooldown 1: fail
    cooldown 4: grenade
    kick
  -> flee after 8`)
	a := old.NewAgent(1)
	old.Tick(&a, nil, runtime.Success, 1) // grenade
	old.Tick(&a, nil, runtime.Success, 1) // stab, a second into the state
	if old.Adopt(a, next) != a {
		t.Error("an agent changed on being adopted by its own brain")
	}
	a = next.Adopt(a, old)
	var got []string
	for _, result := range []runtime.Result{runtime.Running, 1, 1, 1, 1, 1, 1} {
		step := next.Tick(&a, nil, result, 1)
		got = append(got, fmt.Sprint(step.Action, " ", step.Started))
	}
	// The stab runs to its end, the cooldown is cut to 4 seconds, and the state's timer goes on.
	if want := "[stab false kick true kick true grenade true kick true kick true run true]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestAdoptBetweenRandomBrains(t *testing.T) {
	old := braintest.Brain(0, braintest.Everything)
	a := old.NewAgent(0)
	for seed := range braintest.Seeds(100, 300) {
		b := braintest.Brain(seed+1, braintest.Either(seed))
		if a = b.Adopt(a, old); !b.Owns(&a) {
			t.Fatalf("seed %d: the adopted agent does not fit", seed)
		}
		for _, tick := range braintest.Script(seed, b.Definition().Inputs, 5) {
			b.Tick(&a, tick.Inputs, tick.Result, tick.DT)
		}
		old = b
	}
}

func TestBlackboard(t *testing.T) {
	b := braintest.Parse(t, "input alarm: bool\ninput hp: number\ninput mood: calm | cross\ntree t: a")
	alarm, _ := b.BoolKey("alarm")
	hp, _ := b.NumberKey("hp")
	mood, _ := b.EnumKey("mood")
	world := b.NewBlackboard()
	one, other := world.ForAgent(), world.ForAgent()
	check := func(board *runtime.Blackboard, want string) {
		t.Helper()
		if got := fmt.Sprint(board.Inputs()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	check(one, "[NaN NaN NaN]")
	alarm.Set(world, true)
	mood.Set(world, "cross")
	hp.Set(one, 5)
	mood.Set(other, "sleepy")
	alarm.SetMissing(other)
	check(one, "[1 5 1]")
	check(other, "[NaN NaN -1]")

	next := braintest.Parse(t, "input mood: cross | calm\ninput hp: integer\ninput alarm: number\ntree t: a")
	one.Swap(next)
	check(one, "[0 5 NaN]")
	world.Swap(next)
	mood.Set(world, "calm")
	hp.Set(one, math.Inf(1))
	alarm.Set(one, true)
	check(one, "[1 +Inf NaN]")

	if again, _ := b.NumberKey("hp"); again != hp || alarm == (runtime.BoolKey{}) {
		t.Error("a key does not equal itself, or equals the zero key")
	}
	if _, err := b.NumberKey("alarm"); err == nil {
		t.Error("a bool resolved as a number")
	}
	if _, err := b.EnumKey("nothing"); err == nil {
		t.Error("an unknown input resolved")
	}
}
