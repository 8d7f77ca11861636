package axes

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/runtime"
)

// Example looks for inputs at which a fresh agent is in a box. The search is
// seeded and bounded, and may miss a point that there is.
func (a *Axes) Example(box region.Box) (runtime.Inputs, bool) { return a.ExampleIn(region.Region{box}) }

// ExampleIn is Example for a region.
func (a *Axes) ExampleIn(r region.Region) (runtime.Inputs, bool) {
	return a.NewFinder(region.Unlimited()).ExampleIn(r, nil)
}

// A Finder looks for examples in boxes that come up again and again, for agents with
// different pasts. It serves one goroutine.
type Finder struct {
	axes     *Axes
	budget   *region.Budget
	searches map[string]*search // by box
}

// NewFinder returns a finder that spends from a budget.
func (a *Axes) NewFinder(budget *region.Budget) *Finder {
	return &Finder{a, budget, map[string]*search{}}
}

// ExampleIn looks for an example in the simplest boxes of a region. It searches a box once if no
// past bears on it. Otherwise it tries ever more seldom, since one that has failed often is
// likely to hold no real inputs.
func (f *Finder) ExampleIn(r region.Region, pasts Pasts) (runtime.Inputs, bool) {
	const mostBoxes, eagerTries, searchCost = 12, 8, 5000
	r = slices.SortedStableFunc(slices.Values(r), func(x, y region.Box) int { return len(x) - len(y) })
	for _, box := range r[:min(len(r), mostBoxes)] {
		key := box.Key()
		if f.searches[key] == nil {
			f.searches[key] = f.axes.newSearch(box)
		}
		s := f.searches[key]
		f.budget.Spend(4 * len(box))
		if s.pasts = pasts; s.isDone() {
			return s.in, true
		}
		s.failures++
		usesPast := slices.ContainsFunc(s.goals, func(g goal) bool { return g.Past })
		if s.failures > 1 && !usesPast || s.failures > eagerTries && bits.OnesCount(s.failures) > 1 {
			continue
		}
		if f.budget.Spend(searchCost); s.run() {
			s.failures = 0
			return s.in, true
		}
	}
	return nil, false
}

// A search changes one value at a time, until each derived axis lies in a box.
type search struct {
	*Axes
	box   region.Box
	goals []goal
	pasts Pasts
	// start meets the box's terms on inputs, and so does in, which is the row so far.
	// A row never changes, so it can be handed out or gone back to.
	start, in runtime.Inputs
	rng       *rand.Rand
	failures  uint
}

// A goal is a set that a derived axis must lie in, with one value of it.
type goal struct {
	*Axis
	set    region.Set
	target float64
	// sloped says that it is a number, and not a bool or an enum.
	sloped bool
}

func (a *Axes) newSearch(box region.Box) *search {
	point := a.Space.Example(box)
	s := &search{Axes: a, box: box, start: slices.Clip(point[:len(a.Inputs)]), rng: rand.New(rand.NewPCG(1, 2))}
	for _, t := range box {
		if t.Input >= len(a.Inputs) {
			kind := a.Space.Inputs[t.Input].Type
			sloped := kind == runtime.TypeNumber || kind == runtime.TypeInteger
			s.goals = append(s.goals, goal{&a.Derived[t.Input-len(a.Inputs)], t.Set, point[t.Input], sloped})
		}
	}
	s.in = s.start
	return s
}

// unmet returns the goals that are not met, and a cost that counts the far ones more than the near.
func (s *search) unmet() (goals []goal, cost float64) {
	for _, g := range s.goals {
		if value := g.value(s.in, s.pasts); !g.set.Contains(value) {
			goals, cost = append(goals, g), cost+2
			if off := math.Abs(value - g.target); !math.IsNaN(off) {
				cost -= 1 / (1 + off)
			}
		}
	}
	return goals, cost
}

func (s *search) isMet(g goal) bool { return g.set.Contains(g.value(s.in, s.pasts)) }

func (s *search) isDone() bool {
	return !slices.ContainsFunc(s.goals, func(g goal) bool { return !s.isMet(g) })
}

// run makes random moves towards the goals. It takes back one that misses its own, and leads further from the rest.
func (s *search) run() bool {
	const tries, moves = 8, 64
	for range tries {
		s.in = s.start
		unmet, cost := s.unmet()
		for left := moves; left > 0 && unmet != nil; left-- {
			before, g := s.in, unmet[s.rng.IntN(len(unmet))]
			if len(g.reads) == 0 {
				return false
			}
			s.move(g)
			if now, nowCost := s.unmet(); nowCost <= cost || s.isMet(g) {
				unmet, cost = now, nowCost
			} else {
				s.in = before
			}
		}
		if unmet == nil {
			s.tidy()
			return true
		}
	}
	return false
}

// tidy shortens each list and rounds each value, as far as the box allows.
func (s *search) tidy() {
	try := func(change func()) bool {
		before := s.in
		if change(); !s.isDone() {
			s.in = before
			return false
		}
		return true
	}
	for input, in := range s.Inputs {
		for at := range slices.Backward(s.things(input)) {
			try(func() { s.replace(input, slices.Delete(s.things(input), at, at+1)) })
		}
		if in.Type != runtime.TypeList && try(func() { s.set(s.knobs(input)[0], s.start[input]) }) {
			continue
		}
		for _, k := range s.knobs(input) {
			for digits, exact := 1, s.in[k.at]; digits < 17; digits++ {
				short := round.Significant(exact, digits)
				if k.allowed.Contains(short) && try(func() { s.set(k, short) }) {
					break
				}
			}
		}
	}
}
