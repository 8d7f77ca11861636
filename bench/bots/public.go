package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/timing"
	"github.com/playtree/playtree/internal/walk"
	"github.com/playtree/playtree/runtime"
)

// public learns two bots that other people wrote from the first 70% of their logs. The
// goals are a point and two leaves short of what differences added by hand give.
func (b *bench) public() {
	if _, err := os.Stat(b.shared); err != nil {
		fmt.Printf("  skipped: the public logs are not in %s\n", b.shared)
		return
	}
	for _, c := range []struct {
		file     string
		accuracy float64
		leaves   int
	}{{"snake_akheradmand.csv", 0.964, 10}, {"mlgame_pingpong_auto.csv", 0.907, 9}} {
		t := read(filepath.Join(b.shared, "raw", c.file))
		rows := make([]int32, t.Len())
		for i := range rows {
			rows[i] = int32(i)
		}
		cut := len(rows) * 7 / 10
		result := b.train(t.Subset(rows[:cut]))
		accuracy := likeliest(result.Brain, t.Subset(rows[cut:]))
		b.goal(accuracy >= c.accuracy && result.Leaves <= c.leaves, "%-26s %.1f%% with %d leaves (goal %.1f%% with %d)",
			c.file, 100*accuracy, result.Leaves, 100*c.accuracy, c.leaves)
	}
}

// likeliest returns the share of rows on which a brain, ticked on its own memory with its
// dice falling the likeliest way, does as the log.
func likeliest(brain *runtime.Brain, t *dataset.Table) float64 {
	def := brain.Definition()
	walk.Brain(&def, walk.Visitor{Node: func(n *runtime.Node) {
		if n.Kind == runtime.KindRandom {
			n.Branches = []runtime.Branch{slices.MaxFunc(n.Branches, func(a, b runtime.Branch) int { return a.Weight - b.Weight })}
		}
	}})
	brain = must(runtime.New(def))
	right, inputs := 0, make(runtime.Inputs, len(def.Inputs))
	for _, rows := range t.Sequences() {
		agent := brain.NewAgent(0)
		for _, row := range rows {
			for i, in := range def.Inputs {
				inputs[i] = t.Inputs[slices.IndexFunc(t.Inputs, func(c *dataset.Column) bool { return c.Name == in.Name })].At(int(row))
			}
			if brain.Tick(&agent, inputs, runtime.Success, timing.Dt(t, row)).Action == t.Action.Text(int(row)) {
				right++
			}
		}
	}
	return float64(right) / float64(t.Len())
}
