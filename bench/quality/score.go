package main

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/testkit/bots"
	"github.com/playtree/playtree/runtime"
)

// A score is the share of held-out rows that trees get right, and their mean size. For
// accuracy, each row is put to a fresh agent; for ticked, see [bots.Matches].
type score struct{ accuracy, leaves, ticked float64 }

func (s score) String() string {
	text := fmt.Sprintf("%5.1f%% %5.0f leaves", 100*s.accuracy, s.leaves)
	if s.ticked > 0 {
		text += fmt.Sprintf("  (%.1f%% on its own memory)", 100*s.ticked)
	}
	return text
}

func mean(scores []score) (m score) {
	n := float64(len(scores))
	for _, s := range scores {
		m = score{m.accuracy + s.accuracy/n, m.leaves + s.leaves/n, m.ticked + s.ticked/n}
	}
	return m
}

// A folding gives the fold that holds a row out, from 0 up, or -1 for none.
type folding func(row int) int

func tenFolds(row int) int { return row % 10 }

// lastRows holds out the last 30% of a log.
func lastRows(t *dataset.Table) folding {
	return func(row int) int {
		if row < t.Len()*7/10 {
			return -1
		}
		return 0
	}
}

// score learns a tree without each fold, and tests it on that fold.
func (b *bench) score(t *dataset.Table, foldOf folding) score {
	var correct, ticked, tested, leaves int
	for fold := 0; ; fold++ {
		var learn, test []int32
		for row := range t.Len() {
			if foldOf(row) == fold {
				test = append(test, int32(row))
			} else {
				learn = append(learn, int32(row))
			}
		}
		if test == nil {
			return score{float64(correct) / float64(tested), float64(leaves) / float64(fold),
				float64(ticked) / float64(tested)}
		}
		result := b.train(t.Subset(learn))
		correct, tested, leaves = correct+right(result.Brain, t.Subset(test)), tested+len(test), leaves+result.Leaves
		ticked += harness.Must(bots.Matches(result.Brain, t.Subset(test), result.Lag))
	}
}

// right counts the rows whose action is a brain's likeliest. The brain was
// learned from a table with the same declarations.
func right(brain *runtime.Brain, t *dataset.Table) int {
	var columns []*dataset.Column
	for _, in := range brain.Definition().Inputs {
		columns = append(columns, t.Inputs[slices.IndexFunc(t.Inputs, func(c *dataset.Column) bool {
			return c.Name == in.Name
		})])
	}
	count, inputs := 0, make(runtime.Inputs, len(columns))
	for row := range t.Len() {
		for i, c := range columns {
			inputs[i] = c.At(row)
		}
		if brain.Decide(0, inputs).Action == t.Action.Text(row) {
			count++
		}
	}
	return count
}
