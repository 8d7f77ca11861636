package audit

import (
	"maps"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/replay"
)

const none = core.None

// An edit is one change to a design: a test given one answer, or numbers moved.
type edit struct {
	// test is none unless it is given answer.
	test   int32
	answer bool
	moves  []move
	// gain is what it is thought to gain, and events the decisions that it mends. row is one of those.
	gain, events float64
	row          int32
	// mends lists the samples that it gains on, where a sweep found it.
	mends []int32
	// exact says that it mends nearly all that strays, and breaks nothing.
	exact bool
}

// A move is a number's new value, among the values that do about as well.
type move struct {
	number        int32
	to, low, high float64
}

// subject returns what the edit is about. A later edit of that replaces it.
func (e *edit) subject() subject {
	if e.test != none {
		return subject{aboutTest, e.test}
	}
	return subject{aboutNumber, e.moves[0].number}
}

// A subject is something that a finding may be about.
type subject struct {
	kind subjectKind
	// id is a number, a test, a die's node, a rule, or a security leaf's node.
	id int32
}

type subjectKind uint8

const (
	aboutNumber subjectKind = iota
	aboutTest
	aboutDie
	aboutRule
	aboutFallback
)

// A version is a design with some edits. It never changes.
type version struct {
	design *core.Program
	edits  []edit
	// weights are those that play gives to the branches of dice, by their numbers.
	weights map[int32]float64
}

func (v version) has(about subject) bool {
	return slices.ContainsFunc(v.edits, func(e edit) bool { return e.subject() == about })
}

// with adds an edit. A test that has one answer makes the edits within it pointless, and a
// timer that is given a time runs out again.
func (v version) with(e edit) version {
	v.edits = slices.DeleteFunc(slices.Clone(v.edits), func(old edit) bool {
		if old.subject() == e.subject() {
			e.events = max(e.events, old.events)
			return true
		}
		if e.test == none {
			return old.test != none && v.design.Tests[old.test].Slot != none && slices.Contains(e.tests(v.design), old.test)
		}
		return !slices.ContainsFunc(old.tests(v.design), func(id int32) bool { return !partOf(v.design, id, e.test) })
	})
	if e.test != none || slices.ContainsFunc(e.moves, func(m move) bool { return m.to != v.design.Values[m.number] }) {
		v.edits = append(v.edits, e)
	}
	return v
}

func (v version) without(i int) version {
	v.edits = slices.Delete(slices.Clone(v.edits), i, i+1)
	return v
}

func (v version) weighted(weights map[int32]float64) version {
	all := map[int32]float64{}
	maps.Copy(all, v.weights)
	maps.Copy(all, weights)
	v.weights = all
	return v
}

func (v version) program() *core.Program {
	values, answers := slices.Clone(v.design.Values), map[int32]bool{}
	for number, weight := range v.weights {
		values[number] = weight
	}
	for _, e := range v.edits {
		if e.test != none {
			answers[e.test] = e.answer
		}
		for _, m := range e.moves {
			values[m.number] = m.to
		}
	}
	return v.design.Edited(values, answers)
}

// tests returns those that the edit changes.
func (e *edit) tests(p *core.Program) []int32 {
	if e.test != none {
		return []int32{e.test}
	}
	return testsOf(p, e.moves[0].number)
}

// testsOf returns the tests that read a number.
func testsOf(p *core.Program, number int32) (tests []int32) {
	for id := range int32(len(p.Tests)) {
		if t := &p.Tests[id]; t.Most == number || slices.Contains(numbersOf(p, t), number) || countsWith(p, t, number) {
			tests = append(tests, id)
		}
	}
	return tests
}

// countsWith reports whether a test reads a count that was rolled from a number.
func countsWith(p *core.Program, t *core.Test, number int32) bool {
	if t.Left == none || p.Exprs[t.Left].Op != core.SlotValue {
		return false
	}
	slot := &p.Slots[p.Exprs[t.Left].Index]
	return slot.Least == number || slot.Most == number
}

// numbersOf returns the numbers that a test compares with, or its timer's least.
func numbersOf(p *core.Program, t *core.Test) (numbers []int32) {
	if t.Slot != none {
		return []int32{t.Least}
	}
	replay.EachExpr(p, t, func(e *core.Expr) {
		if e.Op == core.NumberValue && !slices.Contains(numbers, e.Index) {
			numbers = append(numbers, e.Index)
		}
	})
	return numbers
}

// partOf reports whether a test is another, or a part of it.
func partOf(p *core.Program, part, whole int32) bool {
	for part != none && part != whole {
		part = p.Tests[part].Parent
	}
	return part == whole
}

// threshold returns the number that is all of a test's right side, or none.
func threshold(p *core.Program, t *core.Test) int32 {
	switch {
	case t.Slot != none:
		return t.Least
	case t.Right != none && p.Exprs[t.Right].Op == core.NumberValue:
		return p.Exprs[t.Right].Index
	}
	return none
}

// isTime reports whether a number is a time: a timer's, or what a "since" is held against.
func isTime(p *core.Program, number int32) bool {
	return p.Numbers[number].Kinds&core.AsSeconds != 0 || len(p.Readings) > 0 && slices.ContainsFunc(p.Tests, func(t core.Test) bool {
		return t.Slot == none && threshold(p, &t) == number && readsTime(p, t.Left)
	})
}

func readsTime(p *core.Program, expr int32) bool {
	e := &p.Exprs[expr]
	return e.Op == core.ReadingValue && p.Readings[e.Index].Kind != core.LastAction || e.Op == core.Let && readsTime(p, e.Of[0])
}
