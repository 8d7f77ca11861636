package chart

import (
	"math/rand/v2"
	"testing"
)

func TestBlocksCoverEachCellOnceWithItsKind(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		columns, rows := 1+rng.IntN(6), 1+rng.IntN(6)
		kinds := map[[2]int]int{}
		for i := range columns * rows {
			kinds[[2]int{i % columns, i / columns}] = 1 + rng.IntN(5)/4
		}
		for _, r := range blocks(columns, rows, func(x, y int) int { return kinds[[2]int{x, y}] }) {
			for x := r.x0; x < r.x1; x++ {
				for y := r.y0; y < r.y1; y++ {
					if kinds[[2]int{x, y}] != r.kind {
						t.Fatalf("seed %d: %v wrongly covers (%d, %d)", seed, r, x, y)
					}
					delete(kinds, [2]int{x, y})
				}
			}
		}
		if len(kinds) > 0 {
			t.Fatalf("seed %d: not covered: %v", seed, kinds)
		}
	}
}

func TestBlocksJoinAcrossAndDown(t *testing.T) {
	if got := blocks(4, 3, func(x, _ int) int { return x / 3 }); len(got) != 2 {
		t.Errorf("two stripes make %v", got)
	}
}
