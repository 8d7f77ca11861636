package core

import "slices"

// Edited returns a copy of the program with other values for its numbers, in which
// some tests always give one answer.
func (p *Program) Edited(values []float64, answers map[int32]bool) *Program {
	q := *p
	q.Values, q.Tests, q.shortcuts = values, slices.Clone(p.Tests), shortcuts{}
	for id, answer := range answers {
		t := &q.Tests[id]
		// Of no parts, all hold and none does.
		t.Op, t.Of, t.Left, t.Right, t.Slot = Or, nil, None, None, None
		if answer {
			t.Op = And
		}
	}
	q.findShortcuts()
	return &q
}
