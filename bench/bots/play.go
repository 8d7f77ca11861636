package main

import (
	"maps"
	"math"
	"slices"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/testkit/bots"
	"github.com/playtree/playtree/runtime"
)

// small learns each bot from a log, and ticks the brain beside it on fresh frames.
func (b *bench) small(all []bots.Bot) {
	const logged, fresh = 40_000, 100_000
	for _, bot := range all {
		result := b.train(harness.Read(b.write(bot.Format, bot.Play(logged, b.seed)), dataset.Options{}))
		pilot, frames := harness.Must(bots.NewPilot(exported(result.Brain), bot.Format, bot.Lasts)),
			bot.Play(fresh, b.seed+1000)
		a := pilot.Shadow(frames)
		if pilot.Endless = runtime.Success; pilot.Shadow(frames).Frames < a.Frames {
			a = pilot.Shadow(frames)
		}
		b.Goal(result.Leaves <= bot.Leaves+2 && a.Frames >= 0.995 && a.Recall >= 0.95 && result.Lag == bot.Late &&
			result.Delay == 0,
			"%-10s %2d fps  %2d leaves for %d  lag %d  agrees on %6.2f%%  least recall %6.2f%% (%s)",
			bot.Name, bot.FPS, result.Leaves, bot.Leaves, result.Lag, 100*a.Frames, 100*a.Recall, a.Worst)
	}
}

// arena learns the raider from a log of several, and puts the brain in its place.
func (b *bench) arena() {
	const logged, played = 40, 1000
	for _, c := range []struct{ fps, late int }{{20, 0}, {30, 1}, {60, 0}} {
		arena := bots.NewArena(c.fps)
		arena.Late = c.late
		var frames []bots.Frame
		arena.Play(bots.Raider, logged, b.seed, func(f bots.Frame) { frames = append(frames, f) })
		result := b.train(harness.Read(b.write(arena.Format, frames), dataset.Options{}))
		pilot := harness.Must(bots.NewPilot(exported(result.Brain), arena.Format, bots.ArenaLasts))
		written := arena.Play(bots.Raider, played, b.seed+1000, nil)
		for _, pilot.Endless = range []runtime.Result{runtime.Running, runtime.Success} {
			learned := arena.Play(pilot.NewMind, played, b.seed+1000, nil)
			var furthest float64
			for _, action := range slices.Sorted(maps.Keys(written.Shares)) {
				furthest = max(furthest, math.Abs(learned.Shares[action]-written.Shares[action]))
			}
			b.Goal(math.Abs(learned.WinRate-written.WinRate) <= 0.05 && furthest <= 0.02,
				"%d fps, lag %d, endless actions report %-7s  %d leaves  "+
					"wins %.1f%% for %.1f%%  shares within %.2f points",
				c.fps, result.Lag, pilot.Endless, result.Leaves, 100*learned.WinRate, 100*written.WinRate, 100*furthest)
		}
	}
}
