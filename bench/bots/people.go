package main

import (
	"math"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/testkit/bots"
	"github.com/playtree/playtree/runtime"
)

// people learns each simulated person from their matches at 60 frames a second, and puts
// the brain in their place at other rates. It reports the furthest that it then gets from them.
func (b *bench) people() {
	const logged, played = 20, 600
	for _, person := range bots.People {
		var frames []bots.Frame
		bots.Rally{FPS: 60}.Play(person.NewMind, logged, b.seed, func(f bots.Frame) { frames = append(frames, f) })
		result := b.train(harness.Read(b.write(bots.RallyFormat, frames), dataset.Options{}))
		pilot := harness.Must(bots.NewPilot(exported(result.Brain), bots.RallyFormat, nil))
		own := bots.Rally{FPS: 60}.Play(person.NewMind, played, b.seed+1000, nil)
		furthest := own
		for _, fps := range []int{20, 60, 144} {
			for _, pilot.Endless = range []runtime.Result{runtime.Running, runtime.Success} {
				learned := bots.Rally{FPS: fps}.Play(func(seed uint64) bots.Mind {
					return bots.Delayed(result.Delay, pilot.NewMind(seed))
				}, played, b.seed+1000, nil)
				if math.Abs(learned.WinRate-own.WinRate) > math.Abs(furthest.WinRate-own.WinRate) {
					furthest.WinRate = learned.WinRate
				}
				if factor(learned.Changes, own.Changes) > factor(furthest.Changes, own.Changes) {
					furthest.Changes = learned.Changes
				}
			}
		}
		b.Goal(math.Abs(result.Delay-person.Delay) <= 0.05+1e-9 && math.Abs(furthest.WinRate-own.WinRate) <= 0.1 &&
			factor(furthest.Changes, own.Changes) <= 1.5,
			"%-18s %2d leaves  delay %.2f s for %.2f  wins %.0f%% for %.0f%%  %.2f changes a second for %.2f",
			person.Name, result.Leaves, result.Delay, person.Delay, 100*furthest.WinRate, 100*own.WinRate,
			furthest.Changes, own.Changes)
	}
}

// factor returns the larger of two numbers over the smaller.
func factor(a, b float64) float64 { return max(a/b, b/a) }
