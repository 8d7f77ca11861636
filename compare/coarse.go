package compare

import (
	"slices"

	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// A class is all the inputs on which one brain, in one state, has the same odds.
type class struct {
	odds  spread
	lines []int
	area  *area
	// gaps are where a class of the first brain meets those of the second.
	gaps map[*class]*gap
}

type classKey struct {
	partners, side int
	signature      uint64
}

// gapCost is the work that a gap will yet cost, to weigh and to spell.
const gapCost = 1000

// compareCoarsely gives one gap for each two odds that meet, as "the first brain
// has these and the second has those". That is still exact. Two unrelated trees cut
// each other into about the product of their sizes, and this takes only the sum.
func (c *comparer) compareCoarsely(e *exploration, at int) {
	e.Lazy = false
	first, second := c.classify(e, at, 0), c.classify(e, at, 1)
	e.Lazy = true
	for _, a := range first {
		for _, b := range second {
			if e.gaveUp() || c.ctx.Err() != nil {
				return
			}
			if a.odds.equal(b.odds) {
				continue
			}
			if box, ok := c.meet(a.area.boxes, b.area.boxes, e.budget); ok {
				a.gaps[b] = &gap{
					partners: at, odds: [2]spread{a.odds, b.odds}, lines: [2][]int{a.lines, b.lines},
					areas: []*area{a.area, b.area}, witness: region.Region{box},
				}
				c.coarse = append(c.coarse, a.gaps[b])
				e.budget.Spend(gapCost + 4*(len(a.area.boxes)+len(b.area.boxes)))
			}
		}
	}
}

func (c *comparer) classify(e *exploration, at, side int) []*class {
	var (
		classes  []*class
		outcomes []unfold.Outcome
		byOdds   = map[uint64]*class{}
	)
	m := e.machines[side]
	fresh := m.Fresh(c.partners[at].states[side])
	// The budget tells of an error.
	_ = e.Explore(func() { outcomes = m.Tick(outcomes[:0], &fresh, runtime.Success) }, func(r region.Region) {
		odds := spread{}.of(outcomes)
		k := byOdds[odds.hash()]
		if k == nil {
			k = &class{odds: odds, area: &area{}, gaps: map[*class]*gap{}}
			byOdds[odds.hash()], classes = k, append(classes, k)
		}
		k.lines, k.area.boxes = leafLines(k.lines, m.Program, outcomes), append(k.area.boxes, r...)
		c.classes[classKey{at, side, signature(outcomes)}] = k
		e.budget.Spend(gapCost * len(r))
	})
	for _, k := range classes {
		k.lines = slices.Clip(sortedSet(k.lines))
	}
	return classes
}

// meet returns a box that lies in both regions, if there is one.
func (c *comparer) meet(a, b region.Region, budget *region.Budget) (region.Box, bool) {
	for _, x := range a {
		for _, y := range b {
			if box, ok := c.space.Intersect(x, y); ok {
				return box, true
			}
		}
		if !budget.Spend(2 * len(b)) {
			break
		}
	}
	return nil, false
}

// locate returns the gap in which both brains' ticks end so, or nil.
func (c *comparer) locate(end ending) *gap {
	if len(c.coarse) > 0 {
		if a := c.classes[classKey{end.partners, 0, end.signatures[0]}]; a != nil {
			return a.gaps[c.classes[classKey{end.partners, 1, end.signatures[1]}]]
		}
	}
	return c.located[end]
}
