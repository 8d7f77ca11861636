// Package script makes test vectors: ticks of a brain, with what package runtime
// gives on each.
package script

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/playtree/playtree/runtime"
)

// GoOn is the Seed of a tick that goes on with the same agent.
const GoOn = -1

// A Tick is one call of Tick, and of Decide before it.
type Tick struct {
	// Seed and Entry make a new agent in that state, unless Seed is GoOn.
	Seed, Entry int
	Inputs      runtime.Inputs
	Result      runtime.Result
	DT          float64

	// What the runtime gives. Decision is an action's index, for the state
	// before the tick; Previous is the value for the input of that name.
	Step            runtime.Step
	State, Decision int
	Previous        float64
}

// Run fills in what the runtime gives on each tick. The first must make an agent.
func Run(b *runtime.Brain, ticks []Tick) {
	def := b.Definition()
	states := map[string]int{}
	for i, s := range def.States {
		states[s.Name] = i
	}
	previous := slices.IndexFunc(def.Inputs, func(in runtime.Input) bool { return in.Name == runtime.PreviousAction })
	kept := make(runtime.Inputs, len(def.Inputs))
	var agent runtime.Agent
	for i := range ticks {
		t := &ticks[i]
		if t.Seed != GoOn {
			agent = b.NewAgentIn(t.Entry, uint32(t.Seed))
		}
		if previous >= 0 {
			if t.Seed != GoOn {
				kept[previous] = math.NaN()
			}
			b.SetPrevious(&agent, kept, t.Result)
			t.Previous = kept[previous]
		}
		t.Decision = b.Decide(states[b.State(&agent)], t.Inputs).Index
		t.Step = b.Tick(&agent, t.Inputs, t.Result, t.DT)
		t.State = states[b.State(&agent)]
	}
}

// Make returns ticks for b, the same each time: first up to probes that try each
// test at, just below and just above its threshold, and then walk ticks on which
// inputs change at random.
func Make(b *runtime.Brain, probes, walk int) []Tick {
	def := b.Definition()
	m := maker{def: &def, rng: rand.New(rand.NewPCG(b.Hash(), 1))}
	m.survey()
	ticks := append(m.probes(probes), m.walk(walk)...)
	Run(b, ticks)
	return ticks
}

func (m *maker) fresh(state int, in runtime.Inputs) Tick {
	return Tick{Seed: int(m.rng.Int32()), Entry: state, Inputs: in, Result: runtime.Success}
}

func (m *maker) walk(count int) []Tick {
	results := []runtime.Result{runtime.Running, runtime.Running, runtime.Running, runtime.Success, runtime.Success, runtime.Failure}
	ticks := make([]Tick, count)
	for i := range ticks {
		if i%50 == 0 {
			ticks[i] = m.fresh(i/50%max(1, len(m.def.States)), m.anyInputs())
			continue
		}
		in := slices.Clone(ticks[i-1].Inputs)
		// Inputs mostly stand still, so that sequences get to their ends.
		for len(in) > 0 && m.rng.IntN(5) < 2 {
			j := m.rng.IntN(len(in))
			in[j] = pick(m.rng, m.values[j])
		}
		ticks[i] = Tick{Seed: GoOn, Inputs: in, Result: pick(m.rng, results), DT: pick(m.rng, m.times)}
	}
	return ticks
}

func (m *maker) anyInputs() runtime.Inputs {
	in := make(runtime.Inputs, len(m.values))
	for i := range in {
		in[i] = pick(m.rng, m.values[i])
	}
	return in
}

func pick[T any](rng *rand.Rand, list []T) T { return list[rng.IntN(len(list))] }
