package derive

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/lists"
)

// The reference tries each value as a threshold, and counts both sides afresh.
func TestAGaugeFindsEachSitesBestThreshold(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		values, labels, sites := make([]float64, 120), make([]int, 120), make([][]int32, 4)
		for row := range values {
			values[row], labels[row] = float64(random.IntN(41)-20)/8, random.IntN(3)
			if random.IntN(10) == 0 {
				values[row] = math.NaN()
			}
			for i := range sites {
				if random.IntN(i+1) == 0 {
					sites[i] = append(sites[i], int32(row))
				}
			}
		}
		s := label(lists.Range(len(values)), func(row int32) int { return labels[row] }, random)
		got := newGauge(s, sites, len(values)).meter().gains(feature.Plain(dataset.Numbers("v", values)))
		for i, site := range sites {
			var want float64
			for _, threshold := range values {
				var low, high []int32
				for _, row := range site {
					if values[row] >= threshold {
						high = append(high, row)
					} else {
						low = append(low, row)
					}
				}
				m := s.labelled
				want = max(want, (m.Count(site).Loss() - m.Count(low).Loss() - m.Count(high).Loss()).Float())
			}
			if math.Abs(got[i]-want) > 1e-3 {
				t.Errorf("seed %d, site %d: %v bits, not %v", seed, i, got[i], want)
			}
		}
	}
}
