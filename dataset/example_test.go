package dataset_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
)

func ExampleRead() {
	const text = "frame;dist;enemy;action\n1;2,5;orc;attack\n2;14;elf;wander\n3;;elf;wander\n"
	table, err := dataset.Read(context.Background(), []string{"-"}, dataset.Options{Stdin: strings.NewReader(text)})
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range table.Inputs {
		fmt.Println(c.Name, c.Type, c.Values, "missing:", c.Missing)
	}
	fmt.Println(table.Action.Values, table.Ignored)
	// Output:
	// dist number [] missing: 1
	// enemy enum [elf orc] missing: 0
	// [attack wander] [{frame a counter of rows or frames}]
}

// With a brain, a row is what that brain takes.
func ExampleTable_Row() {
	brain, err := design.Parse("chaser.tree", []byte("input dist: number\ntree main:\n  if dist < 100: chase\n  else: wander\n"))
	if err != nil {
		log.Fatal(err)
	}
	table, err := dataset.Read(context.Background(), []string{"-"}, dataset.Options{
		Stdin: strings.NewReader("room,Dist\n3,40\n3,250\n"), Brain: new(brain.Definition()), EveryRow: true,
	})
	if err != nil {
		log.Fatal(err)
	}
	for row := range table.Len() {
		fmt.Println(brain.Decide(0, table.Row(row, nil)).Action)
	}
	// Output:
	// chase
	// wander
}

func ExampleReadRules() {
	const text = "dist,action\n<4,stab\n>=4 <15,shoot\n>=15|missing,(none)\n"
	table, err := dataset.ReadRules(context.Background(), []string{"-"}, dataset.Options{Stdin: strings.NewReader(text)})
	if err != nil {
		log.Fatal(err)
	}
	for _, rule := range table.Rules {
		fmt.Printf("line %d: %s: %q\n", rule.Line, design.PrintTest(*rule.When[0], table.Inputs), rule.Action)
	}
	// Output:
	// line 2: dist < 4: "stab"
	// line 3: dist >= 4 and dist < 15: "shoot"
	// line 4: dist >= 15 or dist is missing: ""
}
