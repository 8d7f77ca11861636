package design_test

import (
	"fmt"
	"log"

	"github.com/playtree/playtree/design"
)

func ExampleCheck() {
	brain, err := design.Parse("guard.tree", []byte(`input distance: number
tree guard:
  if distance < 10: chase
  elif distance < 2: bite
`))
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range design.Check(brain) {
		fmt.Printf("line %d: %s\n", f.Line, f.Message)
	}
	// Output:
	// line 2: guard can choose nothing, for example when distance = 20; add an "else" or a "fallback"
	// line 4: this branch can never be reached: the tests above it leave no inputs for it
}

func ExampleTable() {
	brain, err := design.Load("../data/coin_guard.tree")
	if err != nil {
		log.Fatal(err)
	}
	table, err := design.Table(brain)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(table))
	// Output:
	// in_chase_range,in_damage_range,action
	// *,true,eat
	// true,false,chase
	// false,false,walk_to_waypoint
}
