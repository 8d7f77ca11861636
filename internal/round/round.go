// Package round finds the numbers that a person would have written.
package round

import (
	"math"
	"slices"
	"strconv"
)

// Between returns the number from lo to hi, both included, that people would
// most likely write: 0, or else a multiple of the largest step among ..., 10, 5,
// 1, 0.5, 0.1, ... Of several it takes the nearest to the middle.
func Between(lo, hi float64) float64 {
	if lo <= 0 && hi >= 0 {
		return 0
	}
	size := max(math.Abs(lo), math.Abs(hi))
	if !(lo < hi) || math.IsInf(size, 0) {
		return lo
	}
	top := int(math.Floor(math.Log10(size))) + 1
	for exponent := top; exponent > top-18; exponent-- {
		for _, step := range []float64{5, 1} {
			// The middle may have been rounded onto the wrong side of a half.
			nearest := math.Round((lo/2 + hi/2) / (step * math.Pow10(exponent)))
			for _, steps := range []float64{nearest, nearest - 1, nearest + 1} {
				if x := Decimal(steps*step, exponent); lo <= x && x <= hi {
					return x
				}
			}
		}
	}
	return lo
}

// Decimal returns the float nearest to some digits times a power of ten, so that it prints as
// those digits. Too large a number is infinite.
func Decimal(digits float64, exponent int) float64 {
	const exactPowers = 22
	switch {
	case digits == 0:
		return 0
	case exponent >= 0 && exponent <= exactPowers:
		return digits * math.Pow10(exponent)
	case exponent < 0 && exponent >= -exactPowers:
		return digits / math.Pow10(-exponent)
	}
	x, _ := strconv.ParseFloat(strconv.FormatFloat(digits, 'f', 0, 64)+"e"+strconv.Itoa(exponent), 64)
	return x
}

// Significant rounds a number to so many digits.
func Significant(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return rounded
}

// Apportion shares out a total in multiples of step, by the largest remainders. The shares add
// up to 1. Of equal remainders the first wins.
func Apportion(shares []float64, total, step int) []int {
	weights, owed, left := make([]int, len(shares)), make([]float64, len(shares)), total
	for i, share := range shares {
		exact := share * float64(total)
		weights[i] = int(exact) / step * step
		owed[i], left = exact-float64(weights[i]), left-weights[i]
	}
	for ; left > 0; left -= step {
		i := slices.Index(owed, slices.Max(owed))
		weights[i], owed[i] = weights[i]+step, owed[i]-float64(step)
	}
	return weights
}
