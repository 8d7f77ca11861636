package main

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/workload"
	"github.com/playtree/playtree/runtime"
)

// right counts the rows whose action is a brain's likeliest. The brain was
// learned from a table with the same declarations.
func right(brain *runtime.Brain, t *dataset.Table) int {
	var columns []*dataset.Column
	for _, in := range brain.Definition().Inputs {
		columns = append(columns, t.Inputs[slices.IndexFunc(t.Inputs, func(c *dataset.Column) bool { return c.Name == in.Name })])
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

// part returns the rows to learn from and those to test on.
func part(t *dataset.Table, heldOut func(row int) bool) (learn, test *dataset.Table) {
	var learnRows, testRows []int32
	for row := range t.Len() {
		if heldOut(row) {
			testRows = append(testRows, int32(row))
		} else {
			learnRows = append(learnRows, int32(row))
		}
	}
	return t.Subset(learnRows), t.Subset(testRows)
}

// play learns from the first 70% of real play, and tests on the rest.
func (b *bench) play() {
	logs := []struct {
		name string
		opts dataset.Options
	}{
		{"mspacman_trainingData.txt", dataset.Options{Action: []string{"1"}}},
		{"outrun_steering.csv", dataset.Options{}},
		{"mario_P2BotAgent.arff", dataset.Options{Ignore: []string{"cluster"}}},
	}
	var accuracy, leaves float64
	for _, l := range logs {
		t := b.read("play/"+l.name, l.opts)
		learn, test := part(t, func(row int) bool { return row >= t.Len()*7/10 })
		result := b.train(learn)
		share := float64(right(result.Brain, test)) / float64(test.Len())
		fmt.Printf("  %-26s %5.1f%%  %3d leaves  (it expected %.1f%%, from %s)\n", l.name, 100*share, result.Leaves, 100*result.Accuracy, result.Validation.Method)
		accuracy, leaves = accuracy+share/float64(len(logs)), leaves+float64(result.Leaves)/float64(len(logs))
	}
	b.goal(accuracy >= 0.63 && leaves <= 40, "%.1f%% with %.0f leaves (at least 63%% with at most 40)", 100*accuracy, leaves)
}

// classic runs ten folds, by row number.
func (b *bench) classic() {
	const folds = 10
	names := []string{"iris", "vote", "soybean", "credit-g", "tic-tac-toe", "car"}
	var accuracy, leaves float64
	for _, name := range names {
		t := b.read("classic/"+name+".arff", dataset.Options{})
		var share, size float64
		var how string
		for fold := range folds {
			learn, test := part(t, func(row int) bool { return row%folds == fold })
			result := b.train(learn)
			share, size = share+float64(right(result.Brain, test))/float64(t.Len()), size+float64(result.Leaves)/folds
			how = result.Validation.Text
		}
		fmt.Printf("  %-12s %5.1f%%  %3.0f leaves  (%s)\n", name, 100*share, size, how)
		accuracy, leaves = accuracy+share/float64(len(names)), leaves+size/float64(len(names))
	}
	b.goal(accuracy >= 0.905 && leaves < 35, "%.1f%% with %.0f leaves (at least 90.5%% with under 35)", 100*accuracy, leaves)
}

// logic learns rules in which the inputs that matter most gain nothing alone.
func (b *bench) logic() {
	for _, n := range []string{"1", "2", "3"} {
		opts := dataset.Options{Action: []string{"1"}, Enum: []string{"2", "3", "4", "5", "6", "7"}}
		result, test := b.train(b.read("classic/monks-"+n+".train", opts)), b.read("classic/monks-"+n+".test", opts)
		share := float64(right(result.Brain, test)) / float64(test.Len())
		if n == "1" {
			b.goal(share == 1, "MONK's 1: %.1f%% with %d leaves (100%%)", 100*share, result.Leaves)
		} else {
			fmt.Printf("  MONK's %s: %.1f%% with %d leaves\n", n, 100*share, result.Leaves)
		}
	}
	table := must(workload.Multiplexer())
	result := b.train(table)
	b.goal(result.Leaves == 16 && right(result.Brain, table) == table.Len(),
		"the 11-input multiplexer: %d of %d rows with %d leaves (all with 16)", right(result.Brain, table), table.Len(), result.Leaves)
}
