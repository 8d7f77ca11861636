package contrast

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
)

const (
	// falseAlarms is how often sets that play alike may give a difference.
	falseAlarms = 0.02
	// FewestSessions is how many each set needs. With fewer, even sets that never choose alike
	// could have been dealt so by chance more often than that.
	FewestSessions = 5
)

// A sample has a reading of each session.
type sample []reading

// A reading has a weight of 0 where there is no value. noise is the variance that dice alone
// would give the value, so that a few sessions which happen to agree do not look sure.
type reading struct{ value, weight, noise float64 }

// means returns the weighted means of the sessions in a set and of the others, and Welch's t
// for the first less the second. t is 0 unless each side has a few sessions.
func (s sample) means(setOf []int, set int) (means [2]float64, t float64) {
	const fewest = 2.5
	var sides [2]struct{ weight, weights2, sum, sum2, squares, noise float64 }
	for session, r := range s {
		side, w, x := &sides[cell.Bit(setOf[session] != set)], r.weight, r.value
		side.weight, side.sum, side.noise = side.weight+w, side.sum+w*x, side.noise+w*w*r.noise
		side.weights2, side.sum2, side.squares = side.weights2+w*w, side.sum2+w*w*x, side.squares+w*w*x*x
	}
	variance, enough := 0.0, true
	for i, side := range sides {
		mean, count := side.sum/side.weight, side.weight*side.weight/side.weights2
		deviations := side.squares - 2*mean*side.sum2 + mean*mean*side.weights2
		variance += max(deviations*count/(count-1), side.noise) / (side.weight * side.weight)
		means[i], enough = mean, enough && count >= fewest
	}
	lead := means[0] - means[1]
	if !enough || math.Abs(lead) < 1e-9 {
		return means, 0
	}
	// Sessions that are exactly alike would make every t infinite, and so none the largest.
	return means, lead / math.Sqrt(variance+1e-6*lead*lead)
}

// compared returns the sets that stand against the rest. Of two, the second says it all.
func (p *Play) compared() []int {
	if p.Sets == 2 {
		return []int{1}
	}
	return lists.SortedSet(p.SetOf)
}

// bar returns the size of t that the largest of some samples passes by chance, as often as
// one set's share of falseAlarms allows.
func (p *Play) bar(samples []sample, set int) float64 {
	const passes = 10
	random, shuffled := rand.New(rand.NewPCG(1, 2)), slices.Clone(p.SetOf)
	largest := make([]float64, len(p.compared())*(passes/falseAlarms))
	for i := range largest {
		random.Shuffle(len(shuffled), func(a, b int) { shuffled[a], shuffled[b] = shuffled[b], shuffled[a] })
		for _, s := range samples {
			_, t := s.means(shuffled, set)
			largest[i] = max(largest[i], math.Abs(t))
		}
	}
	slices.Sort(largest)
	return largest[len(largest)-passes]
}
