package audit

import (
	"maps"
	"slices"

	"github.com/playtree/playtree/internal/core"
)

const none = core.None

// An edit is one change to a design: a test given one answer, or numbers moved.
type edit struct {
	// test is none unless it is given answer.
	test   int32
	answer bool
	moves  []move
	// partner is nil, or another edit without which this one gains less.
	partner *edit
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

func (e *edit) alsoMoves(m move) bool {
	return slices.ContainsFunc(e.moves, func(own move) bool { return own.number == m.number })
}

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
	if e.partner != nil {
		v = v.with(*e.partner)
	}
	v.edits = slices.DeleteFunc(slices.Clone(v.edits), func(old edit) bool {
		if old.subject() == e.subject() || slices.ContainsFunc(old.moves, e.alsoMoves) {
			e.events = max(e.events, old.events)
			return true
		}
		if e.test == none {
			isOfTimer := old.test != none && v.design.Tests[old.test].Slot != none
			return isOfTimer && slices.Contains(e.tests(v.design), old.test)
		}
		tests, isOutside := old.tests(v.design), func(id int32) bool { return !partOf(v.design, id, e.test) }
		return len(tests) > 0 && !slices.ContainsFunc(tests, isOutside)
	})
	isMoved := func(m move) bool { return m.to != v.design.Values[m.number] }
	if e.test != none || slices.ContainsFunc(e.moves, isMoved) {
		v.edits = append(v.edits, e)
	}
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
