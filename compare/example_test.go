package compare_test

import (
	"context"
	"fmt"
	"log"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
)

func ExampleBrains() {
	const chaser = "input dist: number\ntree chaser:\n  if dist < %d: chase\n  else: wander\n"
	shy, err := design.Parse("shy.tree", fmt.Appendf(nil, chaser, 100))
	if err != nil {
		log.Fatal(err)
	}
	bold, err := design.Parse("bold.tree", fmt.Appendf(nil, chaser, 150))
	if err != nil {
		log.Fatal(err)
	}
	c, err := compare.Brains(context.Background(), shy, bold, nil, compare.Options{NameA: "shy", NameB: "bold"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Verdict)
	for _, d := range c.Differences {
		fmt.Printf("when %s: %s against %s\n", d.When, d.A, d.B)
	}
	// Output:
	// shy and bold differ in 1 region.
	// when dist >= 100 and dist < 150: wander against chase
}

func ExampleAudit() {
	ctx := context.Background()
	bandit, err := design.Load("../data/bandit.tree")
	if err != nil {
		log.Fatal(err)
	}
	play, err := dataset.Read(ctx, []string{"../data/bandit_playtest.csv"}, dataset.Options{Like: new(bandit.Definition())})
	if err != nil {
		log.Fatal(err)
	}
	review, err := compare.Audit(ctx, bandit, play)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range review.Findings {
		fmt.Println(f.Line, f.Kind)
	}
	// Output:
	// 41 odds
	// 48 missing_branch
	// 11 threshold
}
