package feature

import (
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/runtime"
)

// Asker returns a function that answers a learned test on a row, given the column of each key.
func Asker(t runtime.Test, columnOf func(key string) *dataset.Column) func(row int32) bool {
	var parts []func(int32) bool
	for _, part := range t.Of {
		parts = append(parts, Asker(part, columnOf))
	}
	var c *dataset.Column
	var n float64
	if t.Of == nil {
		c = columnOf(t.Input)
	}
	if t.Number != nil {
		n = t.Number.Value
	}
	switch t.Op {
	case runtime.OpLess:
		return func(row int32) bool { return c.At(int(row)) < n }
	case runtime.OpLessEqual:
		return func(row int32) bool { return c.At(int(row)) <= n }
	case runtime.OpGreater:
		return func(row int32) bool { return c.At(int(row)) > n }
	case runtime.OpGreaterEqual:
		return func(row int32) bool { return c.At(int(row)) >= n }
	case runtime.OpEqual:
		return func(row int32) bool { return c.At(int(row)) == n }
	case runtime.OpTrue, runtime.OpDoing:
		return func(row int32) bool { return c.Code(int(row)) == 1 }
	case runtime.OpMissing:
		return func(row int32) bool { return math.IsNaN(c.At(int(row))) }
	case runtime.OpIn:
		listed := []bool{false} // by code, from the -1 of a missing value
		for _, value := range slices.Concat(c.Values, c.Unlisted) {
			listed = append(listed, slices.Contains(t.Values, value))
		}
		return func(row int32) bool { return listed[c.Code(int(row))+1] }
	case runtime.OpNot:
		return func(row int32) bool { return !parts[0](row) }
	case runtime.OpAnd, runtime.OpOr:
	}
	return func(row int32) bool {
		for _, part := range parts {
			if part(row) == (t.Op == runtime.OpOr) {
				return t.Op == runtime.OpOr
			}
		}
		return t.Op == runtime.OpAnd
	}
}

// Opposite negates a test. A comparison is turned round only if its value is never missing.
func Opposite(t runtime.Test, optional bool) runtime.Test {
	turned := map[runtime.Op]runtime.Op{
		runtime.OpLess: runtime.OpGreaterEqual, runtime.OpGreaterEqual: runtime.OpLess,
		runtime.OpGreater: runtime.OpLessEqual, runtime.OpLessEqual: runtime.OpGreater,
	}[t.Op]
	switch {
	case t.Op == runtime.OpNot:
		return t.Of[0]
	case turned != "" && !optional:
		t.Op = turned
		return t
	}
	return runtime.Test{Op: runtime.OpNot, Of: []runtime.Test{t}}
}

// Roundest returns the number from lo to hi that has the fewest digits, where a last
// digit of 5 counts as half of one. Both are finite.
func Roundest(lo, hi float64) float64 {
	if lo <= 0 && 0 <= hi {
		return 0
	}
	const digits = 15
	top := int(math.Ceil(math.Log10(max(-lo, hi))))
	for exponent := top; exponent > top-digits; exponent-- {
		for _, step := range []float64{10, 5} {
			// Dividing by a power of ten, unlike multiplying by its inverse, gives the
			// float that prints as few digits.
			unit, per := math.Pow10(max(exponent-1, 0)), math.Pow10(max(1-exponent, 0))
			if v := math.Round((lo/2+hi/2)*per/unit/step) * step * unit / per; lo <= v && v <= hi {
				return v
			}
		}
	}
	return lo
}
