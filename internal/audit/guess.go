package audit

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/round"
)

// A knob is numbers that are tried together: one, the two ends of a range, or copies of one value.
type knob struct {
	numbers []int32
	// copies says that all have one value, as a lead time has that is written out for x and for y.
	copies bool
	// hidden says that its effect may show only on later frames, as that of a wait before a pause
	// does. It then takes a replay to judge a value.
	hidden bool
}

// knobsOf lists the numbers that a sweep cannot judge: the hidden ones, and those within an expression.
func knobsOf(p *core.Program, clocked bool) (knobs []knob) {
	add := func(k knob) {
		k.numbers = slices.DeleteFunc(k.numbers, func(n int32) bool { return n == none })
		isKnown := func(old knob) bool { return slices.Equal(old.numbers, k.numbers) }
		if len(k.numbers) > 0 && !slices.ContainsFunc(knobs, isKnown) {
			knobs = append(knobs, k)
		}
	}
	for id := range int32(len(p.Tests)) {
		t, hidden := &p.Tests[id], isWithinSince(p, id)
		if r := replay.RangeOf(p, t); t.Slot == none || clocked {
			add(knob{numbers: []int32{r.Least, r.Most}, hidden: true})
		}
		numbers := numbersOf(p, t)
		if !hidden {
			numbers = lists.Without(numbers, []int32{p.Threshold(t)})
		}
		slices.SortStableFunc(numbers, func(a, b int32) int { return p.Numbers[a].Line - p.Numbers[b].Line })
		for _, number := range numbers {
			differs := func(other int32) bool { return p.Values[other] != p.Values[number] }
			add(knob{slices.DeleteFunc(slices.Clone(numbers), differs), true, hidden})
			add(knob{[]int32{number}, true, hidden})
		}
	}
	for _, a := range p.Actions {
		if clocked {
			add(knob{numbers: []int32{a.Lasts}, hidden: true})
		}
	}
	return knobs
}

// guesses returns the turns of knobs that gain on a part of the sample.
func (s *search) guesses() (edits []edit) {
	const wantedFaults, leastRows, mostRows, mostSamples, mostKnobs = 30, 5000, 30_000, 3000, 24
	knobs, faults := knobsOf(s.version.design, s.play.Dt != nil), s.trace.hints()
	if faults < leastEvents {
		return nil
	}
	all, model := float64(replay.CountRows(s.sample)), s.trace.model
	part := replay.Sample(s.sample, int(max(leastRows, min(mostRows, wantedFaults/faults*all))))
	replayPart := func(e *edit) costs { return replayed(s.ctx, s.model(*e), part, false).costs }
	few := s.trace.thinned(mostSamples)
	asItStands := sync.OnceValue(func() costs { return replayed(s.ctx, model, part, false).costs })
	for _, k := range knobs[:min(len(knobs), mostKnobs)] {
		c, scale := climb{knob: k, trace: s.trace}, 1.0
		if k.hidden {
			c.judge, c.base, scale = replayPart, asItStands(), all/float64(replay.CountRows(part))
		} else {
			c.judge = func(e *edit) costs { return s.refit(few.sweep(), e) }
			c.base = c.judge(new(c.edit(c.own())))
		}
		if e := c.run(); e.gain > 0 {
			e.gain *= scale
			edits = append(edits, e)
		}
	}
	return edits
}

func (s *search) model(e edit) *replay.Model {
	return s.play.Model(s.version.with(e).program(), s.trace.model.Rates)
}

// refit returns by how much more each sample costs after an edit within an expression. It gives
// the edit the best move of that expression's threshold as its partner, since one can stand in
// for the other: a wide cone is much like a narrow one with a shorter lead.
func (s *search) refit(w *sweep, e *edit) (all costs) {
	p, edited := s.version.design, trace{model: s.model(*e), samples: w.trace.samples}
	after, m := edited.sweep(), edited.model.NewMachine()
	mendsEnough := func(sum *sweepScore) bool { return sum.events >= leastEvents && sum.gain() >= s.bar }
	best := edit{}
	for _, test := range e.tests(p) {
		for _, up := range []bool{false, true} {
			if number := p.Threshold(&p.Tests[test]); number != none {
				best = slices.MinFunc([]edit{best, after.turn(m, number, up, mendsEnough)}, bestFirst)
			}
		}
	}
	if best.gain > 0 {
		e.partner, m.Scope.Tuned[best.moves[0].number] = &best, best.moves[0].to
	}
	for i, sample := range w.trace.samples {
		all = append(all, cost{-sample.weight * w.shift(int32(i), m.Fit(&sample.Step)), sample.weight, sample.Row})
	}
	return all
}

// A climb looks for the best values of a knob.
type climb struct {
	knob
	trace *trace
	// judge returns the costs of play after an edit, which are held against base. It may give the edit a partner.
	judge func(*edit) costs
	base  costs

	timed, whole bool
	tried        [][]float64
	// best gains most so far, at those costs.
	best  []float64
	most  float64
	costs costs
}

func (c *climb) own() []float64 {
	return lists.Map(c.numbers, func(number int32) float64 { return c.trace.model.Values[number] })
}

func (c *climb) edit(values []float64) edit {
	e := edit{test: none}
	for i, number := range c.numbers {
		e.moves = append(e.moves, move{number, values[i], values[i], values[i]})
	}
	return e
}

// try reports whether some values are the best so far.
func (c *climb) try(values []float64) bool {
	if c.whole {
		values = lists.Map(values, math.Round)
	}
	isValid := slices.IsSorted(values) && (values[0] > 0 || !c.timed && !c.whole)
	if !isValid || slices.ContainsFunc(c.tried, func(old []float64) bool { return slices.Equal(old, values) }) {
		return false
	}
	c.tried = append(c.tried, values)
	after := c.judge(new(c.edit(values)))
	sum, _ := after.against(c.base)
	if sum.gain() <= c.most {
		return false
	}
	c.best, c.most, c.costs = values, sum.gain(), after
	return true
}

// run tries a few values, and then ever shorter steps from the best.
func (c *climb) run() edit {
	const worthRefining, finest = 4 * closeEnough, 0.004
	p, first, own := c.trace.model.Program, c.numbers[0], c.own()
	c.timed, c.best, c.tried = isTime(p, first), own, [][]float64{own}
	scales, shifts := []float64{0.5, 2, 0.75, 1.3}, []float64(nil)
	switch {
	case isModulus(p, first):
		// A near miss is no better than a far one, so each is tried.
		c.whole, scales = true, nil
		for by := 1.0; by <= min(own[0], 16); by++ {
			shifts = append(shifts, by, -by)
		}
	case isCount(p, first):
		c.whole, shifts = true, []float64{-1, 1, 2}
	case c.timed:
		shifts = c.trace.timeShifts()
	case c.hidden:
		scales = append(scales, 0.93, 1.07)
	default:
		scales = append(scales, 0.93, 1.07, 0, -1, 3)
	}
	for _, scale := range scales {
		c.try(lists.Map(own, func(x float64) float64 { return scale * x }))
	}
	for _, shift := range shifts {
		c.try(lists.Map(own, func(x float64) float64 { return x + shift }))
	}
	if c.most < worthRefining {
		return edit{}
	}
	size := math.Abs(cmp.Or(c.best[0], own[0]))
	least, free := finest*size, len(own)
	if c.timed {
		least = c.trace.model.Play.Frame / 2
	} else if c.whole {
		least = 0.5
	}
	if c.copies {
		free = 1
	}
	for step := size / 4; step > least; step /= 2 {
		for at := range free {
			_ = c.try(c.with(at, c.best[at]+step)) || c.try(c.with(at, c.best[at]-step))
		}
	}
	found := c.best
	for at := 0; at < free && !c.whole; at++ {
		c.best = c.rounded(at, size, least)
	}
	e := c.edit(c.best)
	for at := 0; at < len(own) && !c.whole; at++ {
		e.moves[at].low, e.moves[at].high = min(found[at], c.best[at])-least, max(found[at], c.best[at])+least
	}
	if e.gain = c.most; !c.hidden {
		c.judge(&e) // for its partner
	}
	return e
}

// with returns the best values, with one replaced.
func (c *climb) with(at int, value float64) []float64 {
	if c.copies {
		return slices.Repeat([]float64{value}, len(c.best))
	}
	return slices.Replace(slices.Clone(c.best), at, at+1, value)
}

// rounded returns the best values with a rounder one that does about as well, which is likelier
// to be the game's. least is the step that the climb could not tell apart.
func (c *climb) rounded(at int, size, least float64) []float64 {
	value := c.best[at]
	size = max(size, math.Abs(value))
	within := func(off float64) []float64 { return c.with(at, round.Between(value-off, value+off)) }
	offs := []float64{size / 10, size / 30, 2 * least}
	if isExact := core.Micros(c.trace.model.Play.Frame)%1000 == 0; isExact && c.timed && len(c.best) == 1 {
		offs = []float64{least} // the log shows on which frame the time ends, and that must stay
	}
	for _, off := range offs {
		rounder := within(off)
		if c.timed && rounder[at] == 0 || !slices.IsSorted(rounder) {
			continue
		}
		// Rounded values fall on either side by chance, so a loss must stand out from that.
		if sum, _ := c.judge(new(c.edit(rounder))).against(c.costs); sum.gain() >= -1-3*math.Sqrt(sum.variance) {
			return rounder
		}
	}
	return within(min(least, size) / 4)
}
