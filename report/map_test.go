package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

// options are of format version 3 for half of the seeds.
func options(seed uint64) braintest.Options {
	if seed%2 == 0 {
		return braintest.Mixed3(seed)
	}
	return braintest.Either(seed)
}

// A map asks the brain once for each cell. Any other point in the cell must get
// the same answer.
func TestMapCellsHoldThroughout(t *testing.T) {
	long := "input n: integer\ninput x: number\ntree t:\n  if x < 0: a\n"
	for i := range 100 {
		long += fmt.Sprintf("  elif n <= %d and x < %d: a%d\n", 2*i-90, i, i%5)
	}
	brain, err := design.Parse("long.tree", []byte(long))
	if err != nil {
		t.Fatal(err)
	}
	rng, cells := rand.New(rand.NewPCG(1, 1)), 0
	for seed := range uint64(100) {
		r, err := New(t.Context(), Subject{Brain: brain})
		if err != nil {
			t.Fatal(err)
		}
		p := r.bestPlane(r.point(r.play[0]))
		for y := range p.y.values {
			for x := range p.x.values {
				at := r.somewhere(rng, r.somewhere(rng, p.at, p.x, x), p.y, y)
				if got, want := p.Policies[p.Layers[0].Cells[y*len(p.x.values)+x]], r.atlas.policy(r.design, at); !slices.Equal(got, want) {
					t.Fatalf("brain %d at %v: the map has %v, the brain %v", seed, at.values, got, want)
				}
				cells++
			}
		}
		brain = braintest.Brain(seed, options(seed))
	}
	if cells < maxMapCuts*maxMapCuts {
		t.Errorf("only %d cells were tried", cells)
	}
}

// somewhere moves a point to a random one in one band of an axis.
func (r *Report) somewhere(rng *rand.Rand, at point, a axis, band int) point {
	v := a.Edges[band] + rng.Float64()*(a.Edges[band+1]-a.Edges[band])
	switch {
	case a.index < 0:
		return at
	case a.Labels != nil:
		v = math.Floor(v)
	case r.atlas.Space.Inputs[a.index].Type == runtime.TypeInteger:
		v = math.Round(v)
	}
	return r.atlas.with(at, a.index, v)
}

// The map answers tests from its axes. Where those are measured on real inputs,
// it must say what the runtime says.
func TestTheAxesGiveTheBrainsOdds(t *testing.T) {
	for seed := range uint64(100) {
		r, err := New(t.Context(), Subject{Brain: braintest.Brain(seed, options(seed))})
		if err != nil {
			t.Fatal(err)
		}
		s := r.design
		for _, tick := range braintest.Script(seed, s.Def.Inputs, 20) {
			odds := s.brain.Odds(0, tick.Inputs, nil)
			for _, share := range r.atlas.policy(s, r.point(r.fresh("", tick.Inputs))) {
				action := slices.IndexFunc(s.Def.Actions, func(a runtime.Action) bool { return a.Name == share.Action })
				if want := odds[(action+len(odds))%len(odds)]; math.Abs(share.Odds-want) > 1e-8 {
					t.Fatalf("seed %d at %v: the map has %v, and the runtime %v", seed, tick.Inputs, share, want)
				}
			}
		}
	}
}

// An axis is cut once for each example, and a threshold that two tests share must not leave a stray one behind.
func TestAnAxisIsCutAlikeEachTime(t *testing.T) {
	const src = "input d: number\ninput b: bool\ntree t:\n  if b and d < 4: a\n  elif d < 4: c\n  elif d < 14: e\n"
	brain, err := design.Parse("twice.tree", []byte(src))
	if err != nil {
		t.Fatal(err)
	}
	r, err := New(t.Context(), Subject{Brain: brain})
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if a, _ := r.atlas.bands(0, 0); !slices.Equal(a.Edges, []float64{1, 4, 14, 17}) {
			t.Errorf("the edges are %v", a.Edges)
		}
	}
}
