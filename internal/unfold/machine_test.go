package unfold_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/playtree/playtree/internal/braintest"
	"github.com/playtree/playtree/internal/unfold"
)

// Whatever a real agent does must be among the ways followed. Without dice there
// must be no other way.
func TestTicksCoverTheRuntime(t *testing.T) {
	for seed := range uint64(600) {
		options := braintest.Everything
		options.Dice, options.States = seed%2 == 0, seed%3 == 0
		brain := braintest.Brain(seed, options)
		def := brain.Definition()
		m := unfold.NewMachine(unfold.Compile(&def))
		m.Slack = 1e-9 // a wait may end at the very start of its range
		if !options.Dice {
			m.Slack = 0
		}
		agent, memories := brain.NewAgent(uint32(seed)), []unfold.Memory{m.Fresh(0)}
		for i, tick := range braintest.Script(seed, def.Inputs, 80) {
			step := brain.Tick(&agent, tick.Inputs, tick.Result, tick.DT)
			m.In = tick.Inputs
			var next []unfold.Memory
			for _, memory := range memories {
				memory = memory.After(unfold.Micros(tick.DT))
				outcomes, total := m.Tick(nil, &memory, tick.Result), 0.0
				for _, o := range outcomes {
					total += o.Odds
					fits := int(o.Action) == step.Index && m.States[o.State].Name == brain.State(&agent)
					if fits && !slices.ContainsFunc(next, func(n unfold.Memory) bool { return n.Equal(&o.Memory) }) {
						next = append(next, o.Memory)
					}
				}
				if math.Abs(total-1) > 1e-9 || !options.Dice && len(outcomes) != 1 {
					t.Fatalf("seed %d, tick %d: %d outcomes, whose odds add up to %v", seed, i, len(outcomes), total)
				}
			}
			if len(next) == 0 {
				t.Fatalf("seed %d, tick %d: no way gives %q", seed, i, step.Action)
			}
			if memories = next; len(memories) > 100 {
				break
			}
		}
	}
}

func TestShortcutsChangeNoTick(t *testing.T) {
	for seed := range uint64(300) {
		def := braintest.Brain(seed, braintest.Mixed(seed)).Definition()
		p := unfold.Compile(&def)
		if len(p.Tests) > 0 && seed%4 == 0 {
			p.Tests[0].Fixed, p.Tests[0].Answer = true, seed%8 == 0
		}
		slow, quick, shortcuts := unfold.NewMachine(p), unfold.NewMachine(p), p.Shortcuts()
		memory := p.Fresh(0)
		for i, tick := range braintest.Script(seed, def.Inputs, 60) {
			slow.In, quick.In, quick.Entry = tick.Inputs, tick.Inputs, shortcuts.Follow(shortcuts.Starts[memory.State], tick.Inputs)
			memory = memory.After(unfold.Micros(tick.DT))
			want := slow.Tick(nil, &memory, tick.Result)
			if got := quick.Tick(nil, &memory, tick.Result); !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d, tick %d: %+v, want %+v", seed, i, got, want)
			}
			memory = want[i%len(want)].Memory
		}
	}
}
