package audit

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/runtime"
)

// A group is the cases with one value of an input.
type group struct {
	value float64
	tally
}

// bestCut returns the set of an input's values that gains most.
func (g *grower) bestCut(cases []ruleCase, input int) (region.Set, float64) {
	t := g.space.Inputs[input].Type
	if t == runtime.TypeList {
		return region.Set{}, 0
	}
	var missing, whole tally
	groups := make([]group, 0, len(cases))
	for i := range cases {
		x, t := g.space.value(input, cases[i].row), cases[i].tally
		if whole = whole.plus(t); math.IsNaN(x) {
			missing = missing.plus(t)
		} else {
			groups = append(groups, group{x, t})
		}
	}
	coded := t == runtime.TypeEnum || t == runtime.TypeBool
	slices.SortFunc(groups, func(a, b group) int { return cmp.Compare(a.value, b.value) })
	groups = joinEqual(groups)
	cut := g.cutNumber
	if coded {
		cut = cutCodes
	}
	best, bestGain := cut(input, groups, whole, tally{})
	if missing.all > 0 {
		if set, gain := cut(input, groups, whole, missing); gain > bestGain {
			best, bestGain = set.Union(region.Missing()), gain
		}
		if gain := whole.gainIn(missing); gain >= bestGain {
			best, bestGain = region.Missing(), gain
		}
		if gain := whole.gainIn(whole.minus(missing)); gain >= bestGain {
			best, bestGain = g.space.Domain(input).Present(), gain
		}
	}
	return best, bestGain
}

// joinEqual makes one group of neighbours with the same value.
func joinEqual(groups []group) []group {
	out := groups[:0]
	for _, next := range groups {
		if n := len(out); n > 0 && out[n-1].value == next.value {
			out[n-1].tally = out[n-1].plus(next.tally)
		} else {
			out = append(out, next)
		}
	}
	return out
}

// cutCodes takes the values with the most of the response. with is in the set already.
func cutCodes(_ int, groups []group, whole, with tally) (region.Set, float64) {
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(b.rate(), a.rate()) })
	var codes []int
	best, bestGain := 0, 0.0
	for _, next := range groups {
		if next.value == runtime.Unlisted {
			continue
		}
		with, codes = with.plus(next.tally), append(codes, int(next.value))
		if gain := whole.gainIn(with); gain > bestGain {
			best, bestGain = len(codes), gain
		}
	}
	// Of many values, some have more of the response by chance.
	return region.Codes(codes[:best]...), bestGain - float64(max(0, len(codes)-4))
}

// cutNumber takes the values below or above the roundest of the best thresholds.
func (g *grower) cutNumber(input int, groups []group, whole, with tally) (set region.Set, bestGain float64) {
	var present, below tally
	for _, next := range groups {
		present = present.plus(next.tally)
	}
	// parts holds the cases below and above each threshold.
	parts := make([][2]tally, max(0, len(groups)-1))
	for i := range parts {
		below = below.plus(groups[i].tally)
		parts[i] = [2]tally{with.plus(below), with.plus(present.minus(below))}
	}
	best, side := 0, 0
	for i, sides := range parts {
		for s, part := range sides {
			if gain := whole.gainIn(part); gain > bestGain {
				best, side, bestGain = i, s, gain
			}
		}
	}
	if bestGain == 0 {
		return set, 0
	}
	first, last := best, best
	for first > 0 && whole.gainIn(parts[first-1][side]) >= bestGain-closeEnough {
		first--
	}
	for last+1 < len(parts) && whole.gainIn(parts[last+1][side]) >= bestGain-closeEnough {
		last++
	}
	threshold := round.Between(math.Nextafter(groups[first].value, math.Inf(1)), groups[last+1].value)
	op := [2]runtime.Op{runtime.OpLess, runtime.OpGreaterEqual}[side]
	return g.space.Compare(input, op, threshold), bestGain
}
