package fit

import (
	"math"

	"github.com/playtree/playtree/internal/round"
)

// digitPrice is the bits of loss that one digit fewer is worth. A digit takes
// 3.3 bits to write; a little more is charged, as designers choose round numbers.
const digitPrice = 4.5

// A rung is a step of roundness: ..., 100, 50, 10, 5, 1, 0.5, ...
type rung struct{ lead, exponent int }

func (r rung) finer() rung {
	if r.lead == 5 {
		return rung{1, r.exponent}
	}
	return rung{5, r.exponent - 1}
}

// times returns the float nearest to k steps, which prints as few digits.
func (r rung) times(k float64) float64 { return round.Decimal(k*float64(r.lead), r.exponent) }

// roundest returns the gap and the threshold in it with the least sum of loss
// and price of digits. Among equals it takes the nearest to the middle of the
// gap with the least loss, which is best.
func roundest(gaps []gap, best int, scale float64) (at int, value float64, orEqual bool) {
	lo, hi := gaps[best].lo/scale, gaps[best].hi/scale
	middle, largest := lo/2+hi/2, max(math.Abs(lo), math.Abs(hi))
	// This stands only where no number at all lies between the two.
	at, value, orEqual = best, lo, true
	least := math.Inf(1)
	const rungs = 80 // well past the digits of a float
	r := rung{1, min(int(math.Ceil(math.Log10(largest)))+1, 308)}
	for i := 0; i < rungs; i, r = i+1, r.finer() {
		price := float64(i) * digitPrice / 2
		if gaps[best].loss+price >= least {
			break
		}
		for j, g := range gaps {
			if g.loss+price > least {
				continue
			}
			v, onLow, ok := within(g.lo/scale, g.hi/scale, r)
			if ok && (g.loss+price < least || math.Abs(v-middle) < math.Abs(value-middle)) {
				at, value, orEqual, least = j, v, onLow, g.loss+price
			}
		}
	}
	return at, value, orEqual
}

// within returns the multiple of r that parts lo from hi and is nearest to their
// middle, and whether it is lo itself. Of the two edges, hi is preferred.
func within(lo, hi float64, r rung) (value float64, onLow, ok bool) {
	k := math.Floor((lo/2+hi/2)/r.times(1) + 0.5)
	// An edge that is far rounder than the log's own steps is likely the designer's number.
	// [GuardFloats] sees to it where floats matter.
	isRound := r.times(1) > 2*(hi-lo) && float32(lo) < float32(hi)
	for _, next := range []float64{k, k - 1, k + 1} {
		if v := r.times(next); v != lo && parts(lo, hi, v) || v == hi && isRound {
			return v, false, true
		}
	}
	for _, next := range []float64{k, k - 1} {
		if r.times(next) == lo && (parts(lo, hi, lo) || isRound) {
			return lo + 0, true, true
		}
	}
	return 0, false, false
}

// parts reports whether a threshold tells lo from hi, whether a game holds them
// as 64-bit or as 32-bit floats, and the threshold as either. Where 32 bits
// cannot tell them apart, 64 must.
func parts(lo, hi, threshold float64) bool {
	narrow := func(v float64) float64 { return float64(float32(v)) }
	lo32, hi32, threshold32 := narrow(lo), narrow(hi), narrow(threshold)
	switch {
	case threshold < lo || threshold > hi:
		return false
	case threshold == lo:
		return lo32 == lo && hi32 > lo
	case threshold == hi:
		return hi32 == hi && lo32 < hi
	case lo32 == hi32:
		return true
	}
	return lo32 < min(threshold, threshold32) && max(threshold, threshold32) < hi32 ||
		float64(math.Nextafter32(float32(lo), float32(hi))) == hi32 && lo32 < threshold && threshold < hi32
}
