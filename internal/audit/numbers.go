package audit

import (
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/replay"
)

// testsOf returns the tests that read a number.
func testsOf(p *core.Program, number int32) (tests []int32) {
	for id := range int32(len(p.Tests)) {
		t := &p.Tests[id]
		r := replay.RangeOf(p, t)
		if r.Least == number || r.Most == number || slices.Contains(numbersOf(p, t), number) {
			tests = append(tests, id)
		}
	}
	return tests
}

// numbersOf returns the numbers in the expressions of a test.
func numbersOf(p *core.Program, t *core.Test) (numbers []int32) {
	for _, id := range p.Parts(t.Left, t.Right) {
		if e := &p.Exprs[id]; e.Op == core.NumberValue && !slices.Contains(numbers, e.Index) {
			numbers = append(numbers, e.Index)
		}
	}
	return numbers
}

// partOf reports whether a test is another, or a part of it.
func partOf(p *core.Program, part, whole int32) bool {
	for part != none && part != whole {
		part = p.Tests[part].Parent
	}
	return part == whole
}

func isCount(p *core.Program, number int32) bool { return p.Numbers[number].Kinds&core.AsCount != 0 }

// isThreshold reports whether a number is that of some test.
func isThreshold(p *core.Program, number int32) bool {
	return slices.ContainsFunc(p.Tests, func(t core.Test) bool { return p.Threshold(&t) == number })
}

// isModulus reports whether a number is a whole one that a "mod" divides by.
func isModulus(p *core.Program, number int32) bool {
	return p.Values[number] == float64(int(p.Values[number])) && slices.ContainsFunc(p.Exprs, func(e core.Expr) bool {
		return e.Op == core.Mod && p.Exprs[e.Of[1]].Op == core.NumberValue && p.Exprs[e.Of[1]].Index == number
	})
}

// isTime reports whether a number is a time: a timer's, an action's, or what a "since" is held against.
func isTime(p *core.Program, number int32) bool {
	boundsATime := func(t core.Test) bool {
		if t.Slot != none || p.Threshold(&t) != number {
			return false
		}
		left := replay.Unnamed(p, t.Left)
		return left.Op == core.ReadingValue && p.Readings[left.Index].Kind != core.LastAction
	}
	isSeconds := p.Numbers[number].Kinds&core.AsSeconds != 0
	return isSeconds || len(p.Readings) > 0 && slices.ContainsFunc(p.Tests, boundsATime)
}

// isWithinSince reports whether a test says when the clock of a "since" starts again.
func isWithinSince(p *core.Program, test int32) bool {
	isAround := func(r core.Reading) bool { return r.Kind == core.SinceTest && partOf(p, test, r.Of) }
	return slices.ContainsFunc(p.Readings, isAround)
}
