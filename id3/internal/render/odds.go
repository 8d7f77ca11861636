package render

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/round"
)

// A face is one action of a leaf, with its weight. A leaf's faces come the
// likeliest first.
type face struct {
	action, weight int
	// rarity is set for an action that is too rare for its weight to show its share: it is
	// how often 1 must be halved to give that.
	rarity int
}

// The shares of a leaf that decide which actions are its dice.
const (
	// An action under rareShare is dropped, unless the style says otherwise.
	rareShare = 0.05
	// To drop over largeShare in all takes wrong labels that explain it, and nothing
	// excuses over hugeShare. Such a leaf keeps all its actions but for tailShare.
	largeShare, hugeShare, tailShare = 0.1, 0.25, 0.02
	// Wrong labels explain what they would give this often.
	chance = 0.001
)

// dice turns a leaf's counts into round odds.
type dice struct {
	Style
	// stray is the share of wrong actions in a leaf of no dice, and noise that of each.
	stray, noise float64
}

func newDice(style Style, root *tree.Node) dice {
	const least, mostEach = 0.01, 0.06
	stray := root.StrayShare()
	each := stray / float64(max(root.Counts.Kinds()-1, 1))
	return dice{style, min(max(stray, least), largeShare), min(max(each, least), mostEach)}
}

// faces returns the actions of a leaf that are neither rare nor noise.
func (d dice) faces(counts score.Counts) []face {
	ranked := slices.SortedStableFunc(slices.Values(counts), func(a, b score.Count) int {
		return int(b.Weight - a.Weight)
	})
	total, kept := counts.Total(), min(len(ranked), 1)
	for kept < len(ranked) && d.real(ranked[kept].Weight, total) {
		kept++
	}
	dropped := score.Counts(ranked[kept:])
	untidy := d.MinOdds == 0 && d.tooMuch(dropped, total)
	for left := dropped.Total(); untidy && float64(left) > tailShare*float64(total); kept++ {
		left -= ranked[kept].Weight
	}
	if kept <= 1 {
		return []face{{action: counts.Top(), weight: 100}}
	}
	sum, shares := float64(score.Counts(ranked[:kept]).Total()), make([]float64, kept)
	for i := range shares {
		shares[i] = float64(ranked[i].Weight) / sum
	}
	weights := roundOdds(shares, sum/d.Observation)
	// No designer wrote such odds, so roundness is not worth losing the likeliest action.
	if untidy && weights[0] == weights[1] && shares[0] > shares[1] {
		weights = fineOdds(shares)
		if weights[0] == weights[1] {
			weights[0]++
		}
	}
	var faces []face
	for i, weight := range weights {
		if weight > 0 {
			faces = append(faces, face{action: int(ranked[i].Action), weight: weight})
		}
	}
	slices.SortFunc(faces, func(a, b face) int { return cmp.Or(b.weight-a.weight, a.action-b.action) })
	return faces
}

// real reports whether n out of total is common enough to keep, and more than
// noise would give.
func (d dice) real(n, total int32) bool {
	// Odds of exactly the minimum should not come and go by chance.
	const leeway = 0.9
	least := cmp.Or(d.MinOdds, rareShare)
	return float64(n) >= leeway*least*float64(total) &&
		unlikely(float64(n)/d.Observation, float64(total)/d.Observation, min(1.2*d.noise, 1.5*least))
}

// tooMuch reports whether a leaf would play unlike its rows without some actions.
func (d dice) tooMuch(dropped score.Counts, total int32) bool {
	const fewRows = 3
	share := float64(dropped.Total()) / float64(total)
	if !(share > largeShare) {
		return false
	}
	rows := float64(dropped.Total()) / d.RowWeight[dropped[0].Action]
	return share > hugeShare && rows >= fewRows || unlikely(rows, rows/share, d.stray)
}

// couldRoll reports whether a far smaller leaf, with the same likeliest action, is no more
// than a few rolls of a large one's dice.
func (d dice) couldRoll(large, small *step) bool {
	const smaller, byChance = 10, 0.01
	farSmaller := small.counts.Total() <= large.counts.Total()/smaller
	if len(large.faces) < 2 || !farSmaller || small.faces[0].action != large.faces[0].action {
		return false
	}
	for _, f := range small.faces {
		if !slices.ContainsFunc(large.faces, func(g face) bool { return g.action == f.action }) {
			return false
		}
	}
	var seen, expected []float64
	for _, f := range large.faces {
		seen = append(seen, float64(small.counts.Of(f.action))/d.Observation)
		expected = append(expected, float64(f.weight))
	}
	floats.Scale(floats.Sum(seen)/floats.Sum(expected), expected)
	// This is a G-test.
	return distuv.ChiSquared{K: float64(len(seen) - 1)}.Survival(2*stat.KullbackLeibler(seen, expected)) > byChance
}

// unlikely reports whether chance would hardly give so many of some tries, at given odds.
func unlikely(seen, tries, odds float64) bool {
	return distuv.Binomial{N: math.Ceil(tries), P: odds}.Survival(math.Ceil(seen)-1) < chance
}

// roundOdds returns the weights that best explain so many observations of the
// shares, where finer steps must pay a price in bits for being less likely to be
// a designer's. The shares are in falling order.
func roundOdds(shares []float64, observations float64) []int {
	const finestPrice = 7
	best := fineOdds(shares)
	least := finestPrice + observations*min(divergence(shares, best), 1e-3)
	for _, option := range []struct {
		weights []int
		price   float64
	}{
		{round.Apportion(shares, 100, 25), 0},
		{slices.Repeat([]int{100 / len(shares)}, len(shares)), 0},
		{round.Apportion(shares, 100, 10), 1},
		{round.Apportion(shares, 100, 5), 2.3},
	} {
		if cost := option.price + observations*divergence(shares, option.weights); cost < least {
			best, least = option.weights, cost
		}
	}
	return best
}

// fineOdds returns whole percents, or finer weights where those would lose an action.
func fineOdds(shares []float64) []int {
	const mostDigits = 4 // the runtime allows a million in all
	digits := math.Ceil(math.Log10(0.005 / shares[len(shares)-1]))
	return round.Apportion(shares, 100*int(math.Pow10(min(max(int(digits), 0), mostDigits))), 1)
}

// divergence returns the bits that weights lose on each observation of the
// shares. It is +Inf if they move any by more than a few points, which no
// shortage of rows excuses.
func divergence(shares []float64, weights []int) (bits float64) {
	const furthest = 0.04 + 1e-12
	total := 0
	for _, weight := range weights {
		total += weight
	}
	for i, p := range shares {
		q := float64(weights[i]) / float64(total)
		if !(q > 0 && math.Abs(p-q) <= furthest) {
			return math.Inf(1)
		}
		bits += float64(p * math.Log2(p/q))
	}
	return bits
}
