package region_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

func holders(s *region.Space, r region.Region, point runtime.Inputs) (n int) {
	for _, b := range r {
		if s.Contains(b, point) {
			n++
		}
	}
	return n
}

func policy(b *runtime.Brain, state int, budget *region.Budget) ([]axes.Cell, error) {
	return axes.New(lowering.Of(b)).Policy(b, state, budget)
}

func TestPolicyIsTheRuntimes(t *testing.T) {
	for seed := range uint64(60) {
		brain := braintest.Brain(seed, braintest.Mixed(seed))
		def := brain.Definition()
		space, state := region.NewSpace(def.Inputs), int(seed)%max(1, len(def.States))
		cells, err := policy(brain, state, region.NewBudget(region.DefaultWork))
		if err != nil {
			t.Fatal(err)
		}
		for _, point := range braintest.AllInputs(def.Inputs) {
			found := 0
			for _, c := range cells {
				n := holders(space, c.Region, point)
				dense := make([]float64, len(def.Actions)+1)
				for _, chance := range c.Odds {
					dense[(int(chance.Action)+len(dense))%len(dense)] = chance.Odds
				}
				if found += n; n > 0 && !floats.EqualApprox(dense, brain.Odds(state, point, nil), 1e-12) {
					t.Fatalf("seed %d at %v: odds %v, want %v", seed, point, c.Odds, brain.Odds(state, point, nil))
				}
			}
			if found != 1 {
				t.Fatalf("seed %d: %v lies in %d boxes", seed, point, found)
			}
		}
	}
}

// Merging, spelling and subtracting keep a region's points, and examples lie in it.
func TestRegionsKeepTheirPoints(t *testing.T) {
	for seed := range uint64(60) {
		brain := braintest.Brain(seed, braintest.Options{})
		inputs := brain.Definition().Inputs
		space := region.NewSpace(inputs)
		cells, _ := policy(brain, 0, region.Unlimited())
		var r region.Region
		for _, c := range cells {
			if c.Odds[0].Action == 0 || c.Odds[0].Action == 1 {
				r = append(r, c.Region...)
			}
		}
		if len(r) == 0 {
			continue
		}
		merged, test, rest := space.Merge(r), space.RegionTest(r), region.Everywhere()
		for _, b := range merged {
			if rest = space.Subtract(rest, b); holders(space, r, space.Example(b)) != 1 {
				t.Fatalf("seed %d: example %v is outside", seed, space.Example(b))
			}
		}
		for _, point := range braintest.AllInputs(inputs) {
			want := holders(space, r, point)
			spelled := test == nil || braintest.Holds(*test, inputs, point)
			if holders(space, merged, point) != want || holders(space, rest, point) != 1-want || spelled != (want == 1) {
				t.Fatalf("seed %d: %v is lost or gained", seed, point)
			}
		}
	}
}

func TestSpelling(t *testing.T) {
	const inputs = "input x: number 0..100\ninput o: optional number\ninput n: integer\ninput p: bool\ninput e: a | b | c | d\n"
	for test, want := range map[string]string{
		"x < 150 and x >= 20":                   "x >= 20",
		"x > 0.3 and not x > 4":                 "x > 0.3 and x <= 4",
		"x <= 0":                                "x == 0",
		"x < 4 or x > 4":                        "x != 4",
		"n > 0.5 and n < 2":                     "n == 1",
		"not o < 4":                             "o is missing or o >= 4",
		"o < 4 or o >= 4":                       "not o is missing",
		"e in (a, b) or e == c":                 "e != d",
		"p or x < 4":                            "p or x < 4",
		"p and x < 4 or not p and x < 4":        "x < 4",
		"n > 3 and p or n > 3 and e in (a, b)":  "n >= 4 and (p or e in (a, b))",
		"x > 1 and x < 9 and (x < 5 or e == a)": "x > 1 and x < 9 and (x < 5 or e == a)",
	} {
		def := braintest.Parse(t, inputs+"tree t:\n  check "+test+"\n").Definition()
		space := region.NewSpace(def.Inputs)
		yes, _ := space.Split(region.Everywhere(), *def.Trees[0].Body.Test)
		wanted := braintest.Parse(t, inputs+"tree t:\n  check "+want+"\n").Definition().Trees[0].Body.Test
		if got := design.PrintTest(*space.RegionTest(yes), def.Inputs); got != design.PrintTest(*wanted, def.Inputs) {
			t.Errorf("%s: got %s, want %s", test, got, want)
		}
	}
}

func TestExamplesAtTheEndsOfTheFloats(t *testing.T) {
	space := region.NewSpace([]runtime.Input{{Name: "x", Type: runtime.TypeNumber}, {Name: "n", Type: runtime.TypeInteger}})
	for input := range 2 {
		for _, op := range []runtime.Op{runtime.OpLess, runtime.OpGreater, runtime.OpEqual} {
			for _, x := range []float64{0, 1, -1, 1e300, -1e300, 1.7e308, -1.7e308, 1 << 60} {
				box, _ := space.Narrow(nil, input, space.Compare(input, op, x))
				if point := space.Example(box); !space.Contains(box, point) || math.IsInf(point[input], 0) {
					t.Errorf("input %d %s %v: example %v", input, op, x, point)
				}
			}
		}
	}
}

// chain returns an elif chain over 40 bools and an integer.
func chain(t testing.TB, branches int, test func(i int) string) *runtime.Brain {
	var text strings.Builder
	text.WriteString("input n: integer\n")
	for i := range 40 {
		fmt.Fprintf(&text, "input b%d: bool\n", i)
	}
	text.WriteString("tree t:\n")
	for i := range branches {
		fmt.Fprintf(&text, "  %s %s: a%d\n", []string{"if", "elif"}[min(i, 1)], test(i), i%7)
	}
	return braintest.Parse(t, text.String())
}

func TestALongChainFitsTheBudget(t *testing.T) {
	brain := chain(t, 5000, func(i int) string { return fmt.Sprintf("n == %d", 2*i) })
	cells, err := policy(brain, 0, region.NewBudget(region.DefaultWork))
	if err != nil || len(cells) != 5001 || cells[4999].Odds[0].Action != 4999%7 {
		t.Fatalf("%d cells, error %v", len(cells), err)
	}
}

func TestTheBudgetEndsAnExplosion(t *testing.T) {
	brain := chain(t, 20, func(i int) string { return fmt.Sprintf("b%d and b%d", 2*i, 2*i+1) })
	if _, err := policy(brain, 0, region.NewBudget(100_000)); !errors.Is(err, region.ErrBudget) {
		t.Fatalf("error %v, want ErrBudget", err)
	}
}
