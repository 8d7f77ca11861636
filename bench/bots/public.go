package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/testkit/bots"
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
		t := harness.Read(filepath.Join(b.shared, "raw", c.file), dataset.Options{})
		rows := make([]int32, t.Len())
		for i := range rows {
			rows[i] = int32(i)
		}
		cut := len(rows) * 7 / 10
		result := b.train(t.Subset(rows[:cut]))
		matches := harness.Must(bots.Matches(result.Brain, t.Subset(rows[cut:]), result.Lag))
		accuracy := float64(matches) / float64(len(rows)-cut)
		b.Goal(accuracy >= c.accuracy && result.Leaves <= c.leaves, "%-26s %.1f%% with %d leaves (goal %.1f%% with %d)",
			c.file, 100*accuracy, result.Leaves, 100*c.accuracy, c.leaves)
	}
}
