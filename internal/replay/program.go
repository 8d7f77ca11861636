package replay

import (
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
)

// None stands for no row, action, state, node, test or number.
const None = core.None

// tested returns the inputs that a program reads, in order.
func tested(p *core.Program) []int {
	inputs := lists.Map(p.Scans, func(s core.Scan) int { return int(s.List) })
	for _, t := range p.Tests {
		for _, id := range p.Parts(t.Left, t.Right) {
			if e := &p.Exprs[id]; e.Op == core.InputValue {
				inputs = append(inputs, int(e.Index))
			}
		}
	}
	return lists.SortedSet(inputs)
}

// Unnamed returns an expression or, if it is a let, the one that it names.
func Unnamed(p *core.Program, expr int32) *core.Expr {
	for p.Exprs[expr].Op == core.Let {
		expr = p.Exprs[expr].Of[0]
	}
	return &p.Exprs[expr]
}

// LetOf returns the name of the let on whose line a number is written, if any.
func LetOf(p *core.Program, number int32) string {
	for _, e := range p.Exprs {
		if e.Op == core.Let && e.Text.Line == p.Numbers[number].Line {
			return e.Name
		}
	}
	return ""
}

// RangeOf returns the numbers that give the length of a test's timer or count, each or None.
func RangeOf(p *core.Program, t *core.Test) Range {
	switch {
	case t.Slot != None:
		return Range{t.Least, t.Most}
	case t.Left == None || p.Exprs[t.Left].Op != core.SlotValue:
		return Range{None, None}
	}
	slot := &p.Slots[p.Exprs[t.Left].Index]
	if slot.Kind != core.Counter {
		return Range{None, None}
	}
	return Range{max(slot.Least, p.Threshold(t)), slot.Most}
}
