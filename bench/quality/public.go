package main

import (
	"fmt"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/testkit/workload"
)

// A publicLog is a file of the shared folder, and how to read it.
type publicLog struct {
	name string
	opts dataset.Options
}

// play learns from the first 70% of real play, and tests on the rest.
func (b *bench) play() {
	var scores []score
	for _, l := range []publicLog{
		{"mspacman_trainingData.txt", dataset.Options{Action: []string{"1"}}},
		{"outrun_steering.csv", dataset.Options{}},
		{"mario_P2BotAgent.arff", dataset.Options{Ignore: []string{"cluster"}}},
	} {
		t := b.read("play/"+l.name, l.opts)
		scores = append(scores, b.score(t, lastRows(t)))
		fmt.Printf("  %-28s %v\n", l.name, scores[len(scores)-1])
	}
	m := mean(scores)
	b.Goal(m.accuracy >= 0.63 && m.leaves <= 40, "%.1f%% with %.0f leaves (at least 63%% with at most 40)",
		100*m.accuracy, m.leaves)
}

// classic runs ten folds, by row number.
func (b *bench) classic() {
	var scores []score
	for _, name := range []string{"iris", "vote", "soybean", "credit-g", "tic-tac-toe", "car"} {
		scores = append(scores, b.score(b.read("classic/"+name+".arff", dataset.Options{}), tenFolds))
		fmt.Printf("  %-28s %v\n", name, scores[len(scores)-1])
	}
	m := mean(scores)
	b.Goal(m.accuracy >= 0.905 && m.leaves < 35, "%.1f%% with %.0f leaves (at least 90.5%% with under 35)",
		100*m.accuracy, m.leaves)
}

// logic learns rules in which the inputs that matter most gain nothing alone.
func (b *bench) logic() {
	for _, n := range []string{"1", "2", "3"} {
		opts := dataset.Options{Action: []string{"1"}, Enum: []string{"2", "3", "4", "5", "6", "7"}}
		result, test := b.train(b.read("classic/monks-"+n+".train", opts)), b.read("classic/monks-"+n+".test", opts)
		share := float64(right(result.Brain, test)) / float64(test.Len())
		if n == "1" {
			b.Goal(share == 1, "MONK's 1: %.1f%% with %d leaves (100%%)", 100*share, result.Leaves)
		} else {
			fmt.Printf("  MONK's %s: %.1f%% with %d leaves\n", n, 100*share, result.Leaves)
		}
	}
	table := harness.Must(workload.Multiplexer())
	result := b.train(table)
	b.Goal(result.Leaves == 16 && right(result.Brain, table) == table.Len(),
		"the 11-input multiplexer: %d of %d rows with %d leaves (all with 16)", right(result.Brain, table), table.Len(),
		result.Leaves)
}
