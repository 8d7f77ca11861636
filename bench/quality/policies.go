package main

import (
	"fmt"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/internal/testkit/workload"
)

// policies learns random policies back from logs with wrong labels. Every other
// one has skewed, correlated inputs.
func (b *bench) policies() {
	const count, rows, freshRows = 16, 50_000, 100_000
	var trueLeaves, leaves int
	var agreement float64
	for i := range uint64(count) {
		shape, seed := workload.Standard, b.options.Seed*count+i
		shape.Skewed = i%2 == 1
		policy := workload.New(shape, seed)
		result := b.train(harness.Must(policy.Table(rows, seed)))
		agrees := policy.Agreement(result.Brain, freshRows, ^seed)
		fmt.Printf("  policy %2d  skewed %-5v  %2d leaves, learned %3d  agreement %.3f%%\n", seed, shape.Skewed,
			policy.Leaves, result.Leaves, 100*agrees)
		trueLeaves, leaves, agreement = trueLeaves+policy.Leaves, leaves+result.Leaves, agreement+agrees/count
	}
	ratio := float64(leaves) / float64(trueLeaves)
	b.Goal(ratio <= 1.2, "%d leaves for %d, or %.2f times as many (at most 1.2)", leaves, trueLeaves, ratio)
	b.Goal(agreement >= 0.998, "%.3f%% agreement on fresh rows (at least 99.8%%)", 100*agreement)
}
