package derive

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/runtime"
)

// comparisons returns the differences and the shares of like numbers: of each two of some, and of
// each of those with each of some others.
func comparisons(numbers, others []*number) (all []expr) {
	// Where no name suggests a pair, it is one of very many.
	unnamed := guessed + 2*math.Log2(float64(max(len(numbers)+len(others), 4)))
	for j, b := range numbers {
		// Each is compared with the first few, and with those just before it.
		partners := slices.Concat(firstOf(numbers[:j], 2*mostAnchors), numbers[max(j-2, min(j, 2*mostAnchors)):j])
		for _, a := range append(partners, firstOf(others, 2*mostAnchors)...) {
			bits, isNamed := unnamed, a.common(b.name) != ""
			if isNamed {
				bits = 2 * pairPrice
			}
			switch {
			case a.repeats(b.name):
			case b.bounds(a):
				all = append(all, shares(a, b, bits)...)
			case a.bounds(b):
				all = append(all, shares(b, a, bits)...)
			case lookAlike(a, b) || isNamed && overlap(a, b) > 0:
				all = append(all, differences(a, b, bits)...)
			}
		}
	}
	return all
}

func shares(value, most *number, bits float64) []expr {
	word := cmp.Or(join(value.without(vagueWords, selfWords)...), nameOf(value.Feature))
	if value.List != nil {
		word = join(it, word)
	}
	return []expr{
		called(over(value.Feature, most.Feature), bits-1, join(word, "share")),
		called(minus(most.Feature, value.Feature), bits, join(word, "missing")),
	}
}

// differences returns by how much one number leads another, the size of that, and their ratio.
// The character's own comes first, if either is.
func differences(a, b *number, bits float64) []expr {
	if b.selfness() > a.selfness() {
		a, b = b, a
	}
	lead := dearer(minus(a.Feature, b.Feature), bits)
	if word := a.common(b.name); word != "" {
		lead.Name = join(word, "lead")
	}
	all := withSizes(lead)
	if a.low >= 0 && b.low > 0 {
		all = append(all, dearer(over(a.Feature, b.Feature), bits+2))
	}
	return all
}

// beats returns a counter modulo each small or round period that it runs through a few times.
func beats(counter *number) (all []expr) {
	const anyUpTo, fivesUpTo, longest, fewestTurns, periodPrice = 40, 120, 600, 3, 3
	for period := 2; float64(period) <= min(longest, counter.width()/fewestTurns); period++ {
		isRound := period <= fivesUpTo && (period%5 == 0 || period%8 == 0) || period%30 == 0 || period%50 == 0
		if period <= anyUpTo || isRound {
			all = append(all, dearer(mod(counter.Feature, feature.Constant(float64(period))), periodPrice))
		}
	}
	return all
}

// ticks returns the count of frames that a log's clock shows, or nil if its frames are uneven.
func ticks(clock *dataset.Column, rows, before []int32) *number {
	const slack = 0.2
	n := measureAt(feature.Plain(clock), rows, before)
	if n.isCounter() {
		return n
	}
	steps := sortedKnown(n.steps)
	if len(steps) == 0 || steps[0] <= 0 {
		return nil
	}
	for digits := 2; digits <= 3; digits++ {
		rate := round.Significant(1/stat.Mean(steps, nil), digits)
		if !slices.ContainsFunc(n.values, func(v float64) bool { return math.Abs(math.Remainder(v*rate, 1)) > slack }) {
			// Half a frame more keeps the clock's rounding off the whole numbers that a beat is compared with.
			return measureAt(called(plus(times(fixed(rate), n.Feature), fixed(0.5)), 0, "tick"), rows, before)
		}
	}
	return nil
}

// combinations returns what code makes of numbers that it has worked out: their sizes, and how
// they compare with each other and with the inputs.
func combinations(tested, inputs []*number) (all []expr) {
	bits := guessed + math.Log2(float64(max(len(tested)*(len(tested)+len(inputs)), 4)))
	for j, b := range tested {
		if b.Op == runtime.ExprAbs {
			all = append(all, b.Of[0])
		} else if b.low < 0 && b.high > 0 {
			all = append(all, abs(b.Feature))
		}
		for _, a := range slices.Concat(tested[:j], inputs) {
			if overlap(a, b) > 0 && near(a.width(), b.width()) && !mends(a.Feature, b.Feature) {
				all = append(all, dearer(minus(locked(b.Feature), locked(a.Feature)), bits))
			}
		}
	}
	return all
}
