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

// Not negates a test.
func Not(t runtime.Test) runtime.Test {
	if t.Op == runtime.OpNot {
		return t.Of[0]
	}
	return runtime.Test{Op: runtime.OpNot, Of: []runtime.Test{t}}
}

var opposites = map[runtime.Op]runtime.Op{
	runtime.OpLess: runtime.OpGreaterEqual, runtime.OpGreaterEqual: runtime.OpLess,
	runtime.OpGreater: runtime.OpLessEqual, runtime.OpLessEqual: runtime.OpGreater,
}

// Opposite negates a test on a value that is never missing, and turns a comparison round to do so.
// On a missing value, both "x < 4" and "x >= 4" are false.
func Opposite(t runtime.Test) runtime.Test {
	op, isComparison := opposites[t.Op]
	if !isComparison {
		return Not(t)
	}
	t.Op = op
	return t
}

// Join returns the "and" or the "or" of some tests, with no brackets to spare.
func Join(op runtime.Op, tests ...runtime.Test) runtime.Test {
	all := runtime.Test{Op: op}
	for _, t := range tests {
		all.Of = append(all.Of, Terms(op, t)...)
	}
	if len(all.Of) == 1 {
		return all.Of[0]
	}
	return all
}

// Terms returns the parts that op joins in a test, or else the test alone.
func Terms(op runtime.Op, t runtime.Test) []runtime.Test {
	if t.Op == op {
		return slices.Clone(t.Of)
	}
	return []runtime.Test{t}
}
