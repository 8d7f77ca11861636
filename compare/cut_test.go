package compare

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNoGainPassesItsBound(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 6))
	draw := func() tally {
		weight := []float64{1, 0.5 / 7, 1000}[rng.IntN(3)]
		did, others := float64(rng.IntN(1<<rng.IntN(14))), float64(rng.IntN(1<<rng.IntN(14)))
		return tally{weight * did, weight * (did + others)}
	}
	for range 50_000 {
		part := draw()
		whole := part.plus(draw())
		if gain, bound := whole.gainIn(part), whole.mostGainIn(part); gain > bound+speck {
			t.Fatalf("%v of %v gains %v, above its bound of %v", part, whole, gain, bound)
		}
	}
}

func TestNoThresholdThatGainsIsPassedOver(t *testing.T) {
	rng, spared := rand.New(rand.NewPCG(1, 7)), 0
	for range 500 {
		groups, values, lean := make([]group, 2+rng.IntN(400)), 2+rng.IntN(1000), rng.Float64()-0.5
		var whole, below tally
		for i := range groups {
			g, share := &groups[i], float64(rng.IntN(values))/float64(values)
			if g.value, g.all = share*share*100-30, []float64{1, 0.5 / 7, 20}[rng.IntN(3)]; rng.Float64() < 0.4+lean*share {
				g.did = g.all
			}
			whole = whole.plus(g.tally)
		}
		best := 0.0
		for _, g := range joinEqual(slices.SortedFunc(slices.Values(groups), func(a, b group) int { return cmp.Compare(a.value, b.value) })) {
			below = below.plus(g.tally)
			best = max(best, whole.gainIn(below), whole.gainIn(whole.minus(below)))
		}
		if !mayGain(groups, whole, best) {
			t.Fatalf("a gain of %v among %d cases is passed over", best, len(groups))
		}
		if !mayGain(groups, whole, 2*best+50) {
			spared++
		}
	}
	if spared == 0 {
		t.Error("no sorting is ever spared")
	}
}
