package runtime_test

import (
	"fmt"
	"testing"

	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

func TestWalkVisitsEachPartOnceInOrder(t *testing.T) {
	def := braintest.Parse(t, `input foes: list of x: number
action bite: lasts 1
let near = least e in foes by e.x * 2
tree rest: wait 3
state hunt:
  if near.x < 4 and since(bite) > 5: bite
  else: use rest
  -> hunt after 6
`).Definition()
	var heard []any
	def.Walk(runtime.Visitor{
		Name:   func(name *string) { heard = append(heard, *name) },
		Action: func(name *string) { heard = append(heard, *name+"!") },
		Number: func(n *runtime.Number) { heard = append(heard, n.Value) },
	})
	if got, want := fmt.Sprint(heard), "[1 foes e.x 2 3 near.x 4 5 bite! bite! 6]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
