package render

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/internal/lists"
)

// Weights returns round weights, none of them 0, for faces that came up so many times in so
// many independent observations. Long odds are given out of 1,000 or 10,000 if need be.
func Weights(counts []float64, observations float64) []int {
	total, weights, order := floats.Sum(counts), make([]int, len(counts)), lists.Range(len(counts))
	const shortOdds, leeway, finest = 0.04, 0.1, 10_000
	for outOf := 100.0; slices.Min(counts) < shortOdds*total; outOf *= 10 {
		near := true
		for face, n := range counts {
			weights[face] = max(int(math.Round(outOf*n/total)), 1)
			near = near && math.Abs(float64(weights[face])-outOf*n/total) <= leeway*outOf*n/total
		}
		if near || outOf == finest {
			return weights
		}
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(counts[b], counts[a]) })
	shares := lists.Map(order, func(face int32) float64 { return counts[face] / total })
	for i, weight := range roundOdds(shares, observations) {
		weights[order[i]] = weight
	}
	return weights
}

// withRare adds some of a leaf's actions to its faces. The odds are only so fine as to
// tell leaves apart whose rare actions come at clearly other rates.
func withRare(faces []face, counts score.Counts, actions []int) []face {
	for _, action := range actions {
		if slices.ContainsFunc(faces, func(f face) bool { return f.action == action }) {
			continue
		}
		share := float64(counts.Of(action)) / float64(counts.Total())
		faces = append(faces, face{action: action, weight: 1, rarity: int(math.Round(-math.Log2(share)))})
	}
	return faces
}
