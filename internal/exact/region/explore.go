package region

import (
	"errors"
	"math"

	"github.com/playtree/playtree/runtime"
)

// ErrBudget says that the work was given up before its end.
var ErrBudget = errors.New("the tests cut the inputs into too many regions to list")

// A Budget is an amount of work, so that giving up never depends on the clock.
// A unit is about one look at one box.
type Budget struct{ left int }

// DefaultWork is a few seconds' work, and at most some hundreds of megabytes.
const DefaultWork = 60_000_000

// NewBudget returns a budget of that many units.
func NewBudget(work int) *Budget { return &Budget{work} }

// Unlimited returns a budget that is never spent.
func Unlimited() *Budget { return &Budget{math.MaxInt} }

// Spend takes work from the budget, and reports whether there was enough.
func (b *Budget) Spend(work int) bool {
	b.left -= work
	return b.left >= 0
}

// Cap leaves the budget at most so much work.
func (b *Budget) Cap(work int) { b.left = min(b.left, work) }

// Spent reports whether more was asked of the budget than it had.
func (b *Budget) Spent() bool { return b.left < 0 }

// An Explorer runs a function once for each way that the tests which it asks can
// turn out. The function runs from its start each time: where a test could go
// either way it is told yes, and the rest of the region is kept for a later run.
type Explorer struct {
	// Lazy lets it give only a part of a region that has very many boxes.
	Lazy bool
	// Cursors are the function's own. A later run finds them as they were when its
	// region was set aside, and so can skip what is settled there.
	Cursors [2]int32

	space  *Space
	budget *Budget

	conditions []condition
	answers    []answer // by condition
	trail      []int32  // the conditions that have an answer, in order
	region     Region
	path       []int32 // those of them that could have gone either way
	partial    bool
	forks      []fork
	lookups    int
}

type answer uint8

const (
	unasked answer = iota
	saidYes
	saidNo
)

// A fork is a region where a condition fails, and which has yet to be run.
type fork struct {
	trail, path int
	condition   int32
	region      Region
	partial     bool
	cursors     [2]int32
}

// NewExplorer returns an explorer of the space.
func (s *Space) NewExplorer(budget *Budget) *Explorer { return &Explorer{space: s, budget: budget} }

// Add returns the number by which a test of the space can be asked.
func (e *Explorer) Add(t runtime.Test) int32 {
	c := e.space.compile(t)
	c.source = &t
	e.conditions, e.answers = append(e.conditions, c), append(e.answers, unasked)
	return int32(len(e.conditions) - 1)
}

// Holds answers a test for the region being run.
func (e *Explorer) Holds(id int32) bool {
	if e.lookups++; e.answers[id] == unasked {
		e.decide(id)
	}
	return e.answers[id] == saidYes
}

// Settled reports whether a test is known to have one answer on all of the region being run.
func (e *Explorer) Settled(id int32) bool {
	if e.answers[id] == unasked && !e.partial && !e.tooManyBoxes() {
		if holds, fails := e.space.sides(e.region, &e.conditions[id], e.budget); !holds {
			e.note(id, saidNo)
		} else if !fails {
			e.note(id, saidYes)
		}
	}
	return e.answers[id] != unasked
}

func (e *Explorer) decide(id int32) {
	var held, failed Region
	if e.partial = e.partial || e.tooManyBoxes(); e.partial {
		held, failed = e.splitPath(&e.conditions[id])
	} else {
		held, failed = e.space.split(e.region, &e.conditions[id], e.budget)
	}
	if len(held) == 0 {
		e.note(id, saidNo)
		return
	}
	if len(failed) > 0 {
		e.forks = append(e.forks, fork{len(e.trail), len(e.path), id, failed, e.partial, e.Cursors})
		e.region, e.path = held, append(e.path, id)
	}
	e.note(id, saidYes)
}

func (e *Explorer) note(id int32, a answer) {
	e.answers[id] = a
	e.trail = append(e.trail, id)
}

func (e *Explorer) undo(length int) {
	for _, id := range e.trail[length:] {
		e.answers[id] = unasked
	}
	e.trail = e.trail[:length]
}

// Path returns the region just found as the answers that lead there. That is
// shorter than its boxes where many tests with "and" have failed.
func (e *Explorer) Path() runtime.Test {
	tests := make([]runtime.Test, len(e.path))
	for i, id := range e.path {
		if tests[i] = *e.conditions[id].source; e.answers[id] == saidNo {
			tests[i] = not(tests[i])
		}
	}
	return join(runtime.OpAnd, tests...)
}

// Stop makes the region just found the last.
func (e *Explorer) Stop() { e.forks = e.forks[:0] }

// Explore calls run, and then found with the region on which all that run asked
// turns out that way, until the whole space is covered or the budget is spent.
// The regions found until then are right.
func (e *Explorer) Explore(run func(), found func(Region)) {
	e.undo(0)
	e.region, e.partial, e.forks, e.path = Everywhere(), false, e.forks[:0], e.path[:0]
	for {
		e.lookups = 0
		run()
		if !e.budget.Spend(8 + e.lookups/8) {
			return
		}
		found(e.region)
		if len(e.forks) == 0 {
			return
		}
		f := e.forks[len(e.forks)-1]
		e.forks = e.forks[:len(e.forks)-1]
		e.Cursors = f.cursors
		e.undo(f.trail)
		e.note(f.condition, saidNo)
		e.region, e.partial, e.path = f.region, f.partial, append(e.path[:f.path], f.condition)
	}
}
