package outcome_test

import (
	"math"
	"slices"
	"testing"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/outcome"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

// Whatever the runtime does is one of the ways, however long it has been followed;
// and without dice there is no other.
func TestTheRuntimeGoesOneOfTheWays(t *testing.T) {
	for seed := range braintest.Seeds(180, 900) {
		b := braintest.Brain(seed, braintest.Either(seed))
		m := outcome.NewMachine(outcome.NewProgram(b))
		agent, belief := b.NewAgent(uint32(seed)), m.Sure(0)
		for i, tick := range braintest.Script(seed, b.Definition().Inputs, 40) {
			step := b.Tick(&agent, tick.Inputs, tick.Result, tick.DT)
			m.Scope.In, m.Scope.Dt = tick.Inputs, core.Micros(tick.DT)
			m.Clock += m.Scope.Dt
			outcomes, total := m.Tick(nil, belief, tick.Result), 0.0
			belief = outcome.Given(outcomes, func(o *outcome.Outcome) bool {
				total += o.Odds
				var steps []string
				for _, s := range []byte(o.Steps) {
					steps = append(steps, m.Steps[s])
				}
				return int(o.Action) == step.Index && m.States[o.State].Name == b.State(&agent) && slices.Equal(steps, slices.Collect(b.Steps(&agent)))
			}).Merged()
			if len(belief) == 0 || math.Abs(total-1) > 1e-9 || !braintest.Either(seed).Dice && len(outcomes) > 1 {
				t.Fatalf("seed %d, tick %d: the runtime gives %v, and the ways are %+v", seed, i, step, outcomes)
			}
		}
	}
}

// The policy is derived by sending crowds through the nodes. The slow way is to run
// the first tick once for each way that the dice can fall.
func TestThePolicyIsTheWaysOfAFirstTick(t *testing.T) {
	for seed := range braintest.Seeds(300, 1500) {
		b := braintest.Brain(seed, braintest.Either(seed))
		m := outcome.NewMachine(outcome.NewProgram(b))
		for i, tick := range braintest.Script(seed, b.Definition().Inputs, 24) {
			state := i % len(m.States)
			m.Scope.In = tick.Inputs
			want := make([]float64, len(m.Actions)+1)
			for _, o := range m.Tick(nil, m.Sure(int32(state)), runtime.Success) {
				want[(int(o.Action)+len(want))%len(want)] += o.Odds
			}
			if got := b.Odds(state, tick.Inputs, nil); !slices.EqualFunc(got, want, func(x, y float64) bool { return math.Abs(x-y) < 1e-9 }) {
				t.Fatalf("seed %d in state %d at %v: odds %v, want %v", seed, state, tick.Inputs, got, want)
			}
		}
	}
}
