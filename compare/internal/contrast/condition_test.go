package contrast

import (
	"math"
	"testing"
)

func TestConditionsInWordsAndAsTests(t *testing.T) {
	whole, part := &Axis{Name: "n", Values: []float64{1, 2, 4, 7}}, &Axis{Name: "x", Values: []float64{0, 0.5, 2, math.NaN()}}
	enum, flag := &Axis{Name: "e", Labels: []string{"a", "b c", "d"}}, &Axis{Name: "x < y", Labels: Bools}
	for _, a := range []*Axis{whole, part, enum, flag} {
		a.cut()
	}
	for _, c := range []struct {
		Condition
		phrase, test string
	}{
		{Condition{whole, 1, 3, false}, "n is 2 to 6", "n >= 2 and n < 7"},
		{Condition{part, 1, 2, false}, "x is 0.5 to 2", "x >= 0.5 and x < 2"},
		{Condition{part, 0, 1, false}, "x is under 0.5", "x < 0.5"},
		{Condition{part, 2, 3, false}, "x is 2 or more", "x >= 2"},
		{Condition{part, 0, 3, false}, "x is not missing", "x is not missing"},
		{Condition{part, 3, 4, false}, "x is missing", "x is missing"},
		{Condition{enum, 0, 1, false}, "e is a", "e == a"},
		{Condition{enum, 1, 2, true}, "e is not b c", `e != "b c"`},
		{Condition{flag, 0, 1, false}, "not (x < y)", "not (x < y)"},
		{Condition{flag, 1, 2, false}, "x < y", "x < y"},
	} {
		if c.Phrase() != c.phrase || c.Test() != c.test {
			t.Errorf("got %q and %q, want %q and %q", c.Phrase(), c.Test(), c.phrase, c.test)
		}
	}
}
