package render

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Weights returns round weights, none of them 0, for faces that came up so many times
// in so many independent observations. Odds too long for percents are given out of 10,000.
func Weights(counts []float64, observations float64) []int {
	total, weights, order := floats.Sum(counts), make([]int, len(counts)), make([]int, len(counts))
	for face, n := range counts {
		weights[face], order[face] = max(int(math.Round(10_000*n/total)), 1), face
	}
	const leastPercents = 400
	if slices.Min(weights) < leastPercents {
		return weights
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	percents := make([]float64, len(counts))
	for i, face := range order {
		percents[i] = 100 * counts[face] / total
	}
	for i, weight := range roundOdds(percents, observations) {
		weights[order[i]] = weight
	}
	return weights
}

// withRare adds the least of weights for some actions, where faces lack them.
func withRare(faces []face, actions []int) []face {
	for _, action := range actions {
		if !slices.ContainsFunc(faces, func(f face) bool { return f.action == action }) {
			faces = append(faces, face{action: action, weight: 1})
		}
	}
	return faces
}
