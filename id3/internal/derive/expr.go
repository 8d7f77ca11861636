package derive

import (
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/runtime"
)

// An expr is an expression that may be offered to a tree, or a part of one.
type expr = *feature.Feature

// called gives a new expression its name, and adds some bits to its price.
func called(f expr, bits float64, name string) expr {
	f.Name, f.Price = name, f.Price+bits
	return f
}

// dearer adds some bits to the price of a new expression.
func dearer(f expr, bits float64) expr { return called(f, bits, f.Name) }

// fixed returns a number that is part of a formula, and so costs nothing.
func fixed(v float64) expr {
	f := feature.Constant(v)
	f.Price = 0
	return f
}

func plus(a, b expr) expr  { return feature.Apply(runtime.ExprAdd, a, b) }
func minus(a, b expr) expr { return feature.Apply(runtime.ExprSubtract, a, b) }
func times(a, b expr) expr { return feature.Apply(runtime.ExprMultiply, a, b) }
func over(a, b expr) expr  { return feature.Apply(runtime.ExprDivide, a, b) }
func atan2(y, x expr) expr { return feature.Apply(runtime.ExprAtan2, y, x) }
func mod(a, n expr) expr   { return feature.Apply(runtime.ExprMod, a, n) }
func abs(a expr) expr      { return feature.Apply(runtime.ExprAbs, a) }
func wrap(a expr) expr     { return feature.Apply(runtime.ExprWrap, a) }

func length(sides ...expr) expr {
	if len(sides) == 1 {
		return abs(sides[0])
	}
	return feature.Apply(runtime.ExprLength, sides...)
}

// negated returns -f, as short as it can be written.
func negated(f expr) expr {
	if f.Op == runtime.ExprSubtract {
		return dearer(minus(f.Of[1], f.Of[0]), f.Price-1)
	}
	return feature.Apply(runtime.ExprNegate, f)
}

// withSizes returns some signed expressions, each followed by its size.
func withSizes(signed ...expr) (all []expr) {
	for _, f := range signed {
		all = append(all, f, abs(f))
	}
	return all
}

// replaced returns f with one of its parts replaced by another.
func replaced(f, part, by expr) expr {
	return f.Map(func(other expr) expr {
		if other == part {
			return by
		}
		return other
	})
}
