package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/testkit/workload"
)

// Try a change to the sizing of trees on the logs here, which no goal is judged by.

// practiceSets are sets of R's modeldata and kernlab, each with its class to learn.
var practiceSets = [][2]string{
	{"ad_data", "Class"}, {"attrition", "Attrition"}, {"cells", "class"}, {"credit_data", "Status"},
	{"hpc_data", "class"}, {"income", "INCOME"}, {"ischemic_stroke", "stroke"}, {"leaf_id_flavia", "species"},
	{"lending_club", "Class"}, {"mlc_churn", "churn"}, {"musk", "Class"}, {"oils", "class"},
	{"parabolic", "class"}, {"penguins", "species"}, {"promotergene", "Class"}, {"Sacramento", "type"},
	{"scat", "Species"}, {"spam", "type"}, {"stackoverflow", "Remote"}, {"steroidogenic_toxicity", "class"},
	{"taxi", "tip"}, {"two_class_dat", "Class"}, {"wa_churn", "churn"},
}

// merit is accuracy in percent, less half a point for each doubling of the leaves.
func (s score) merit() float64 { return 100*s.accuracy - math.Log2(s.leaves)/2 }

func printMerit(scores []score) {
	merit := 0.0
	for _, s := range scores {
		merit += s.merit() / float64(len(scores))
	}
	fmt.Printf("  %-28s %v   merit %.3f\n", "mean", mean(scores), merit)
}

// people learns from the first 70% of simulated people's frames.
func (b *bench) people() {
	const count = 48
	var scores []score
	for i := range uint64(count) {
		t := harness.Must(workload.Person(b.options.Seed*count + i))
		scores = append(scores, b.score(t, lastRows(t)))
	}
	printMerit(scores)
}

// practice runs five folds on each of practiceSets.
func (b *bench) practice() {
	r, ok := b.peer()
	if !ok {
		return
	}
	defer os.RemoveAll(r.dir) //nolint:errcheck // it is temporary
	args := []string{"sets", r.dir}
	for _, set := range practiceSets {
		args = append(args, set[0])
	}
	r.run(args...)
	var scores []score
	for _, set := range practiceSets {
		t := harness.Read(filepath.Join(r.dir, set[0]+".csv"), dataset.Options{Action: set[1:]})
		scores = append(scores, b.score(t, func(row int) int { return row % 5 }))
		fmt.Printf("  %-28s %v\n", set[0], scores[len(scores)-1])
	}
	printMerit(scores)
}
