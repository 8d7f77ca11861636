package axes_test

import (
	"testing"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/testkit/braintest"
)

func TestATestIsARegionOfAxes(t *testing.T) {
	const head = "input a: number\ninput b: number\ninput l: list of x: number\ntree t:\n  if "
	for _, c := range []struct {
		test, spelled string
		isReal        bool
	}{
		{"a < b and b - a < 1", "a - b > -1 and a < b", true},
		{"length(a, b) > 4 and 5 >= length(b, a)", "length(a, b) > 4 and length(a, b) <= 5", true},
		{"(count e in l if e.x > a) == 3", "(count e in l if e.x > a) == 3", true},
		{"(count e in l if length(e.x - a, b) < 0.01) == 1", "(count e in l if length(e.x - a, b) < 0.01) == 1", true},
		// Axes do not know of each other, so only the search for an example shows that this is empty.
		{"a > 1 and b > 1 and a + b < 1", "a > 1 and b > 1 and a + b < 1", false},
	} {
		brain := braintest.Parse(t, head+c.test+": go\n  else: stay\n")
		a := axes.New(lowering.Of(brain))
		cells, err := a.Policy(brain, 0, region.Unlimited())
		if err != nil {
			t.Fatal(err)
		}
		holds := cells[0].Region
		if got := design.PrintTest(a.Written(*a.Space.RegionTest(holds)), a.Inputs); got != c.spelled {
			t.Errorf("%s is spelled %s, want %s", c.test, got, c.spelled)
		}
		if in, found := a.ExampleIn(holds); found != c.isReal || found && brain.Decide(0, in).Action != "go" {
			t.Errorf("%s has the example %v", c.test, in)
		}
	}
}
