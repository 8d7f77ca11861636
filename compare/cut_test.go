package compare

import (
	"math/rand/v2"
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
