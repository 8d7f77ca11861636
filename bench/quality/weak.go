package main

import (
	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/internal/testkit/workload"
)

// weak learns from short tables whose inputs say little, and tests on fresh rows
// against always taking the action that was commonest in the table.
func (b *bench) weak() {
	const count, freshRows = 100, 5000
	var trees []score
	var guessed float64
	behind := 0
	for i := range count {
		rows := 200 + i*300/(count-1)
		t := harness.Must(workload.Weak(rows+freshRows, b.options.Seed*count+uint64(i)))
		learn, fresh := t.Subset(rowsFrom(0, rows)), t.Subset(rowsFrom(rows, t.Len()))
		result, guesses := b.train(learn), 0
		for row := range freshRows {
			if fresh.Action.Text(row) == result.Baselines.CommonestAction {
				guesses++
			}
		}
		own, guess := float64(right(result.Brain, fresh))/freshRows, float64(guesses)/freshRows
		if trees, guessed = append(trees,
			score{accuracy: own, leaves: float64(result.Leaves)}), guessed+guess/count; own < guess-0.02 {
			behind++
		}
	}
	m := mean(trees)
	b.Goal(m.accuracy >= guessed, "%.2f%% with %.1f leaves (at least the commonest action's %.2f%%)", 100*m.accuracy,
		m.leaves, 100*guessed)
	b.Goal(behind <= 5, "%d of %d are over 2 points below it (at most 5)", behind, count)
}

func rowsFrom(first, end int) (rows []int32) {
	for row := first; row < end; row++ {
		rows = append(rows, int32(row))
	}
	return rows
}
