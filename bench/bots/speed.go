package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/testkit/bots"
)

// speed times learning against reading, and against the width of a log.
func (b *bench) speed() {
	const frames = 400_000
	arena := bots.NewArena(30)
	arena.JSON = true
	var played []bots.Frame
	arena.Play(bots.Raider, 130, b.seed, func(f bots.Frame) { played = append(played, f) })
	path := b.write(arena.Format, played[:frames])
	var t *dataset.Table
	reading := fastest(func() { t = harness.Read(path, dataset.Options{}) })
	learning := fastest(func() { harness.Must(id3.Train(context.Background(), t, id3.Options{})) })
	b.Goal(reading+learning <= 5*reading,
		"400,000 frames of the arena, as JSON Lines: reading %.2f s, reading and learning %.1f times that",
		reading, (reading+learning)/reading)

	seconds := map[int]float64{}
	for _, columns := range []int{50, 200} {
		t := b.crowded(columns)
		seconds[columns] = fastest(func() { harness.Must(id3.Train(context.Background(), t, id3.Options{})) })
		result := b.train(t)
		b.Goal(result.Leaves <= 5 && result.Accuracy >= 0.995,
			"the wolf among %d numeric columns of positions: %d leaves, %.1f%% held out, in %.2f s",
			columns, result.Leaves, 100*result.Accuracy, seconds[columns])
	}
	b.Goal(seconds[200] <= 6*seconds[50],
		"four times the columns take %.1f times as long, where their square would take 16", seconds[200]/seconds[50])
}

// fastest returns the seconds of the quickest of a few runs.
func fastest(run func()) float64 {
	var times []float64
	for range 3 {
		began := time.Now()
		run()
		times = append(times, time.Since(began).Seconds())
	}
	return slices.Min(times)
}

// crowded returns the wolf's log, with the positions of other wolves for so many columns in all.
func (b *bench) crowded(columns int) *dataset.Table {
	const rows = 20_000
	wolf := bots.Named("wolf")
	format, frames := wolf.Format, wolf.Play(rows, b.seed)
	format.Columns = slices.Clone(format.Columns)
	for other := uint64(1); len(format.Columns) < columns; other++ {
		format.Columns = append(format.Columns, bots.Column{Name: fmt.Sprint("x_", other), Decimals: 2},
			bots.Column{Name: fmt.Sprint("y_", other), Decimals: 2})
		for i, f := range wolf.Play(rows, 1000*b.seed+other) {
			frames[i].Inputs = append(frames[i].Inputs, f.Inputs[2:4]...)
		}
	}
	return harness.Read(b.write(format, frames), dataset.Options{})
}
