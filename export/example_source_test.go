package export_test

import (
	"fmt"
	"log"
	"regexp"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/export"
)

func ExampleSource() {
	brain, err := design.Parse("chaser.tree", []byte(`
input distance: number
tree chaser:
  if distance < 100: chase
  else: wander
`))
	if err != nil {
		log.Fatal(err)
	}
	code, err := export.Source(brain, export.CPP, export.SourceOptions{Name: "Chaser"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", regexp.MustCompile(`(?s)inline Action Decide.*?\n}`).Find(code))
	// Output:
	// inline Action Decide(const Inputs& inputs) {
	//     if (inputs.Distance < 100) {
	//         return Action::Chase;
	//     }
	//     return Action::Wander;
	// }
}
