package derive

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/runtime"
)

// Weighted sums.
const (
	mostTerms = 5
	// termPrice is the bits that it takes to name a term, beside its weight.
	termPrice = 6
	// A sum must leave at most this share of what the best of its terms does alone. Any sum
	// does a little better than one number, and would hide the tests that are really there.
	mostLeft = 0.3
)

// contests returns the places of a site that have either of two labels, for the few pairs of
// labels that are the most common there.
func (s *sample) contests(site []int32) (all [][]int32) {
	const mostLabels, fewestRows = 4, 15
	byLabel := s.byLabel(site)
	for j, b := range firstOf(byLabel, mostLabels) {
		for _, a := range byLabel[:j] {
			if len(b) >= fewestRows {
				all = append(all, slices.Concat(a, b))
			}
		}
	}
	return all
}

// findSum returns a short weighted sum of some terms that all but parts the two labels of a contest,
// or of its ordinary half: code often treats the extremes in another way. It is nil if there is none.
func (s *sample) findSum(contest []int32, terms []expr) expr {
	const fewestRows, mostHalvings = 200, 2
	for halvings := 0; ; halvings++ {
		sum, parts := s.fitSum(contest, terms)
		if sum != nil || len(parts) < 2 || len(contest) < fewestRows || halvings == mostHalvings {
			return sum
		}
		contest = s.ordinaryHalf(contest, parts)
	}
}

// ordinaryHalf returns the half of some places where some numbers are nearest to their means.
func (s *sample) ordinaryHalf(places []int32, numbers []expr) []int32 {
	sheet, distances := s.Part(places), make([]float64, s.labelled.Len())
	for _, f := range numbers {
		mean, spread := stat.MeanStdDev(sheet.Values(f), nil)
		for i, v := range sheet.Values(f) {
			distances[places[i]] = max(distances[places[i]], math.Abs(v-mean)/spread)
		}
	}
	places = slices.Clone(places)
	slices.SortStableFunc(places, func(a, b int32) int { return cmp.Compare(distances[a], distances[b]) })
	return places[:len(places)/2]
}

// fitSum returns the best sum for a contest, or nil if that is not good enough; and its terms.
func (s *sample) fitSum(contest []int32, terms []expr) (sum expr, parts []expr) {
	const fitted = 400
	places := s.some(contest, fitted)
	sheet, labels := s.Part(places), s.labelled.Labels
	sides := lists.Map(places, func(place int32) bool { return labels[place] == labels[contest[0]] })
	fit := func(terms []expr) (parts []expr, weights []float64) {
		chosen, weights := sparseLogistic(lists.Map(terms, sheet.Values), sides, mostTerms, 2*termPrice)
		return lists.Map(chosen, func(j int) expr { return terms[j] }), weights
	}
	parts, weights := fit(terms)
	if mends(parts...) {
		parts, weights = fit(slices.DeleteFunc(slices.Clone(terms), isLinear))
	}
	if len(parts) < 2 {
		return nil, parts
	}
	m := newGauge(s, [][]int32{contest}, tuningRows).meter()
	loss, alone := m.sites[0].least.Float()*m.scales[0], 0.0
	for _, part := range parts {
		alone = max(alone, m.gains(part)[0])
	}
	sum = roundest(parts, weights)
	if loss-m.gains(sum)[0] > mostLeft*(loss-alone) {
		return nil, parts
	}
	if sum, gain := tune(sum, m); gain-alone > float64(len(parts)*termPrice) {
		return sum, parts
	}
	return nil, parts
}

// roundest returns a weighted sum, scaled so that one term has no weight: that which leaves
// the others nearest to round numbers.
func roundest(terms []expr, weights []float64) expr {
	roughness := func(pivot int) (sum float64) {
		for _, weight := range weights {
			ratio := weight / weights[pivot]
			sum += math.Abs(round.Significant(ratio, 1)/ratio - 1)
		}
		return sum
	}
	pivot := 0
	for i := range weights {
		if roughness(i) < roughness(pivot)-0.04 {
			pivot = i
		}
	}
	addends := []expr{terms[pivot]}
	for i, term := range terms {
		if i != pivot {
			addends = append(addends, times(knob(round.Significant(weights[i]/weights[pivot], 3)), term))
		}
	}
	if isSum(terms[pivot]) {
		return sumOf(addends, "margin")
	}
	return sumOf(addends, join(nameOf(terms[pivot]), "score"))
}

// sumOf adds up some expressions.
func sumOf(addends []expr, name string) expr {
	sum := addends[0]
	for _, addend := range addends[1:] {
		sum = dearer(plus(sum, addend), termPrice)
	}
	if len(addends) > 1 && name != "" {
		sum.Fitted = true
		called(sum, termPrice, name)
	}
	return sum
}

// addendsOf undoes [sumOf].
func addendsOf(sum expr) []expr {
	if first := sum.Of[0]; first.Op == runtime.ExprAdd && first.Name == "" {
		return append(addendsOf(first), sum.Of[1])
	}
	return slices.Clone(sum.Of)
}

// variants returns what code makes of a sum of inputs, or of a sum of such sums.
func variants(sum expr, sheet *feature.Sheet) (all []expr) {
	if !isNested(sum) {
		return clamped(sum, sheet)
	}
	// Where one sum is weighed against another, it is often its size that counts.
	for _, part := range feature.Parts(sum)[1:] {
		if isSum(part) && part.Op != runtime.ExprAbs {
			all = append(all, replaced(sum, part, abs(part)))
		}
	}
	return all
}

// isNested reports whether f is made of several fitted sums. No further sum is made of it.
func isNested(f expr) bool {
	return len(slices.DeleteFunc(feature.Parts(f), func(part expr) bool { return !part.Fitted || part.Of == nil })) > 1
}

// clamped returns a sum with each one or two of its addends kept within a limit, as a controller limits
// the tilt or the speed that it asks for. The limits start from the spreads on a sheet.
func clamped(sum expr, sheet *feature.Sheet) (all []expr) {
	addends := addendsOf(sum)
	for j, b := range addends {
		for _, a := range addends[:j+1] {
			inner := slices.Compact([]expr{a, b})
			outer := slices.DeleteFunc(slices.Clone(addends), func(f expr) bool { return f == a || f == b })
			if len(outer) == 0 || addends[0].Op == runtime.ExprMax {
				continue
			}
			spread := stat.StdDev(sheet.Values(a), nil) + stat.StdDev(sheet.Values(b), nil)
			for _, limit := range settings(spread/2, spread, 2*spread) {
				capped := feature.Apply(runtime.ExprMin, sumOf(inner, ""), limit)
				goal := feature.Apply(runtime.ExprMax, capped, negated(limit))
				called(goal, termPrice, join(nameOf(outer[0]), "goal"))
				all = append(all, sumOf(append([]expr{goal}, outer...), join(nameOf(outer[0]), "error")))
			}
		}
	}
	return all
}

// mends reports whether a sum of some terms would only add an input to another sum, or weigh one
// again that a difference has. It is better found afresh.
func mends(terms ...expr) bool {
	for _, input := range terms {
		isMended := func(f expr) bool { return isSum(f) || isLinear(f) && slices.ContainsFunc(f.Of, input.Same) }
		if input.Input != nil && slices.ContainsFunc(terms, isMended) {
			return true
		}
	}
	return false
}

func isLinear(f expr) bool {
	return isSum(f) || f.Op == runtime.ExprAdd || f.Op == runtime.ExprSubtract
}

// isSum reports whether f is a fitted sum, or the size of one.
func isSum(f expr) bool { return f.Fitted || f.Op == runtime.ExprAbs && f.Of[0].Fitted }
