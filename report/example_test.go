package report_test

import (
	"context"
	"fmt"
	"log"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/report"
)

func Example() {
	ctx := context.Background()
	before, err := design.Load("../data/chaser.tree")
	if err != nil {
		log.Fatal(err)
	}
	after, err := design.Parse("after", []byte("input distance: number\ntree chaser:\n  if distance < 150: chase\n  else: wander\n"))
	if err != nil {
		log.Fatal(err)
	}
	comparison, err := compare.Brains(ctx, before, after, nil, compare.Options{})
	if err != nil {
		log.Fatal(err)
	}

	r, err := report.New(ctx, report.Subject{Comparison: comparison, Name: "before", OtherName: "after"})
	if err != nil {
		log.Fatal(err)
	}
	page, err := r.HTML()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.15s\n", page)
	for _, chart := range r.Charts() {
		fmt.Println(chart.Name+":", chart.Title)
	}
	// Output:
	// <!DOCTYPE html>
	// map: Actions by distance
}
