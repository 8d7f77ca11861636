package derive

import (
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/runtime"
)

// knob returns a number in an expression that is to be fitted, such as the time of a lead.
func knob(v float64) expr {
	f := feature.Constant(v)
	f.Fitted = true
	return f
}

// settings returns a knob to start from, at a round number near each of some values.
func settings(values ...float64) (knobs []expr) {
	for _, v := range values {
		knobs = append(knobs, knob(round.Between(0.88*v, 1.12*v)))
	}
	return knobs
}

// knobsOf returns the knobs of f, in the order that they are written.
func knobsOf(f expr) (knobs []expr) {
	f.Map(func(part expr) expr {
		if part.Op == runtime.ExprNumber && part.Fitted {
			knobs = append(knobs, part)
		}
		return part
	})
	return knobs
}

// locked returns f with its knobs as plain numbers, so that what is made of it leaves them alone.
func locked(f expr) expr {
	for _, k := range knobsOf(f) {
		f = replaced(f, k, feature.Constant(k.Number))
	}
	return f
}

// tune fits the knobs of f to one site, and returns it with the bits that it saves there. A
// knob is as round as the site allows, since its digits have their price.
func tune(f expr, m *meter) (expr, float64) {
	// digitPrice weighs the bits of a knob's digits, as of many settings one always fits a few more rows.
	const mostSteps, digitPrice = 6, 2
	knobs, gain := knobsOf(f), m.gains(f)[0]
	// try turns some knobs, and reports whether that gained more than their digits cost at some price.
	try := func(from, to int, turn func(v float64) float64, price float64) bool {
		turned, settings, dearer := f, slices.Clone(knobs), 0.0
		for i := from; i < to; i++ {
			settings[i] = knob(turn(knobs[i].Number))
			turned, dearer = replaced(turned, knobs[i], settings[i]), dearer+settings[i].Price-knobs[i].Price
		}
		turnedGain := m.gains(turned)[0]
		if turnedGain-price*dearer <= gain {
			return false
		}
		f, knobs, gain = turned, settings, turnedGain
		return true
	}
	// Each knob is turned alone, and then all together, which in a sum weighs the term that has none.
	var ranges [][2]int
	for i := range knobs {
		ranges = append(ranges, [2]int{i, i + 1})
	}
	ranges = slices.Compact(append(ranges, [2]int{0, len(knobs)}))
	for _, factor := range []float64{1.6, 1.25, 1.1, 1.04, 1.015} {
		for _, r := range ranges {
			for _, by := range []float64{factor, 1 / factor} {
				scale := func(v float64) float64 { return round.Significant(v*by, 3) }
				for step := 0; step < mostSteps && try(r[0], r[1], scale, 0); step++ {
				}
			}
		}
	}
	for i := range knobs {
		for _, value := range rounder(knobs[i].Number) {
			try(i, i+1, func(float64) float64 { return value }, digitPrice)
		}
	}
	for digits := 2; digits > 0; digits-- {
		try(0, len(knobs), func(v float64) float64 { return round.Significant(v, digits) }, digitPrice)
	}
	return f, gain
}

// rounder returns the numbers of fewer digits on either side of v, the roundest last.
func rounder(v float64) (all []float64) {
	if v == 0 {
		return nil
	}
	unit := math.Pow10(int(math.Floor(math.Log10(math.Abs(v)))))
	for _, step := range []float64{unit / 20, unit / 10, unit / 2, unit} {
		all = append(all, round.Significant(math.Floor(v/step)*step, 3), round.Significant(math.Ceil(v/step)*step, 3))
	}
	return slices.DeleteFunc(slices.Compact(all), func(other float64) bool { return other == v })
}
