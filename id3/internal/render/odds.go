package render

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/tree"
)

// A face is one action of a leaf, with its weight. A leaf's faces come the
// likeliest first.
type face struct{ action, weight int }

// dice turns a leaf's counts into round odds.
type dice struct {
	// minOdds is the least share that an action needs; above 1, none has it.
	minOdds float64
	// noise is the share that a wrong action has in a leaf of no dice.
	noise float64
	// observation is the weight of one independent observation.
	observation float64
}

// noiseOf estimates the share that each wrong action has where play is not
// mixed: that of the purer leaves, since dice raise it and nothing lowers it.
func noiseOf(root *tree.Node) float64 {
	var leaves []score.Counts
	root.Walk(func(n *tree.Node) {
		if n.IsLeaf() && n.Counts.Total() > 0 {
			leaves = append(leaves, n.Counts)
		}
	})
	stray := func(c score.Counts) float64 { return float64(c.Errors()) / float64(c.Total()) }
	slices.SortStableFunc(leaves, func(a, b score.Counts) int { return cmp.Compare(stray(a), stray(b)) })
	const least, most = 0.01, 0.06
	left := root.Counts.Total() / 3
	for _, c := range leaves {
		if left -= c.Total(); left < 0 {
			return min(max(stray(c)/float64(max(root.Counts.Kinds()-1, 1)), least), most)
		}
	}
	return least
}

// faces returns the actions of a leaf that are neither rare nor noise.
func (d dice) faces(counts score.Counts) []face {
	top := counts.Top()
	kept := []int{top}
	for action, n := range counts {
		if action != top && d.real(n, counts.Total()) {
			kept = append(kept, action)
		}
	}
	if len(kept) == 1 {
		return []face{{top, 100}}
	}
	slices.SortStableFunc(kept, func(a, b int) int { return int(counts[b] - counts[a]) })
	var total float64
	for _, action := range kept {
		total += float64(counts[action])
	}
	percents := make([]float64, len(kept))
	for i, action := range kept {
		percents[i] = 100 * float64(counts[action]) / total
	}
	var faces []face
	for i, weight := range roundOdds(percents, total/d.observation) {
		if weight > 0 {
			faces = append(faces, face{kept[i], weight})
		}
	}
	slices.SortFunc(faces, func(a, b face) int { return cmp.Or(b.weight-a.weight, a.action-b.action) })
	return faces
}

// real reports whether n out of total is common enough to keep, and more than
// noise would give once in a thousand times.
func (d dice) real(n, total int32) bool {
	// Odds of exactly the minimum should not come and go by chance.
	const leeway, chance = 0.9, 0.001
	if n == 0 || float64(n) < leeway*d.minOdds*float64(total) {
		return false
	}
	noise := min(1.2*d.noise, d.minOdds*1.5)
	seen, tries := math.Ceil(float64(n)/d.observation), math.Ceil(float64(total)/d.observation)
	return noise == 0 || (distuv.Binomial{N: tries, P: noise}).Survival(seen-1) < chance
}

// roundOdds returns the weights that best explain so many observations of the
// percents, where finer steps must pay a price in bits for being less likely to be
// a designer's. The percents are in falling order.
func roundOdds(percents []float64, observations float64) []int {
	const finestPrice = 7
	best := apportion(percents, 1)
	least := finestPrice + observations*min(divergence(percents, best), 1e-3)
	for _, round := range []struct {
		weights []int
		price   float64
	}{
		{apportion(percents, 25), 0},
		{slices.Repeat([]int{100 / len(percents)}, len(percents)), 0},
		{apportion(percents, 10), 1},
		{apportion(percents, 5), 2.3},
	} {
		if cost := round.price + observations*divergence(percents, round.weights); cost < least {
			best, least = round.weights, cost
		}
	}
	return best
}

// divergence returns the bits that weights lose on each observation of the
// percents. It is +Inf if they move any by more than a few points, which no
// shortage of rows excuses.
func divergence(percents []float64, weights []int) (bits float64) {
	const furthest = 4
	total := 0
	for _, weight := range weights {
		total += weight
	}
	for i, p := range percents {
		q := 100 * float64(weights[i]) / float64(total)
		if !(q > 0 && math.Abs(p-q) <= furthest) {
			return math.Inf(1)
		}
		bits += float64(p / 100 * math.Log2(p/q))
	}
	return bits
}

// apportion shares out 100 in multiples of step, by the largest remainders.
func apportion(percents []float64, step int) []int {
	weights, left := make([]int, len(percents)), 100
	for i, p := range percents {
		weights[i] = int(p) / step * step
		left -= weights[i]
	}
	for ; left > 0; left -= step {
		most := 0
		for i, p := range percents {
			if p-float64(weights[i]) > percents[most]-float64(weights[most]) {
				most = i
			}
		}
		weights[most] += step
	}
	return weights
}
