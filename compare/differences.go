package compare

import (
	"cmp"
	"maps"
	"slices"

	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// An ending is where both brains' first ticks end, from one pair of states.
type ending struct {
	partners   int
	signatures [2]uint64
}

// A gap is a difference in the making. Gaps that are joined form a tree, whose
// root comes to hold all that they have.
type gap struct {
	joined   *gap
	partners int
	odds     [2]spread
	lines    [2][]int
	// The gap is where all of its areas overlap.
	areas []*area
	// witness is a part of it.
	witness region.Region
	rows    float64
	played  spread
}

func (g *gap) root() *gap {
	for g.joined != nil {
		if g.joined.joined != nil {
			g.joined = g.joined.joined
		}
		g = g.joined
	}
	return g
}

func (g *gap) join(other *gap) {
	if a, b := g.root(), other.root(); a != b {
		b.joined = a
	}
}

// kind is equal for gaps that have the same states and odds.
func (g *gap) kind() uint64 {
	return stir(stir(stir(1, uint64(g.partners)), g.odds[0].hash()), g.odds[1].hash())
}

// maxBoxes is the most boxes in which differences are listed one by one.
const maxBoxes = 4000

func (c *comparer) comparePolicies() {
	e := c.explore(c.work)
	// last holds each brain's leaves in the region where the work ended.
	var last [2][]unfold.Outcome
	for at := range c.partners {
		known := len(c.gaps)
		var tooMany bool
		if last, tooMany = c.compareState(e, at); tooMany {
			c.gaps = c.gaps[:known]
			maps.DeleteFunc(c.located, func(end ending, _ *gap) bool { return end.partners == at })
			c.compareCoarsely(e, at)
		}
		if e.gaveUp() {
			c.giveUp("the tests cut the inputs into more regions than the work budget allows", func(p *unfold.Program, side int, id int32) bool {
				// The first brain's branches are explored in order.
				passed := side == 0 && len(c.partners) == 1 && p.Plain && id < last[0][0].Leaf
				return p.Nodes[id].Op == unfold.Action && !passed
			})
			break
		}
	}
	c.result.SamePolicy = len(c.gaps)+len(c.coarse) == 0 && !e.gaveUp()
	c.joinGaps()
	c.gaps = append(c.gaps, c.coarse...)
}

// compareState lists the gaps between two states, unless they come in too many boxes.
func (c *comparer) compareState(e *exploration, at int) (outcomes [2][]unfold.Outcome, tooMany bool) {
	var (
		boxes  int
		odds   [2]spread
		differ bool
	)
	states := c.partners[at].states
	fresh := [2]unfold.Memory{c.programs[0].Fresh(states[0]), c.programs[1].Fresh(states[1])}
	run := func() {
		for side, m := range e.machines {
			outcomes[side] = m.Tick(outcomes[side][:0], &fresh[side], runtime.Success)
			odds[side] = odds[side].of(outcomes[side])
			e.budget.Spend(len(outcomes[side]))
		}
		differ = !odds[0].equal(odds[1]) && !c.belongsElsewhere(e, at, outcomes)
	}
	// The budget tells of an error.
	_ = e.Explore(run, func(r region.Region) {
		if c.ctx.Err() != nil {
			e.budget.Spend(c.work)
		}
		if !differ || e.gaveUp() {
			return
		}
		end := ending{at, [2]uint64{signature(outcomes[0]), signature(outcomes[1])}}
		g := c.located[end]
		if g == nil {
			g = &gap{partners: at, areas: []*area{{}}}
			for side, p := range c.programs {
				g.odds[side], g.lines[side] = slices.Clone(odds[side]), leafLines(nil, p, outcomes[side])
			}
			c.located[end], c.gaps = g, append(c.gaps, g)
		}
		boxes += g.areas[0].add(e.Explorer, r)
		if tooMany = boxes > maxBoxes; tooMany {
			e.Stop()
		}
	})
	return outcomes, tooMany
}

// belongsElsewhere reports whether both brains have moved to another pair of
// states, whose own policies show the same difference.
func (c *comparer) belongsElsewhere(e *exploration, at int, outcomes [2][]unfold.Outcome) bool {
	to := c.partnersAt(outcomes[0][0].State, outcomes[1][0].State)
	if to < 0 || to == at {
		return false
	}
	for side, m := range e.machines {
		state := c.partners[to].states[side]
		if firstExit(m, c.partners[at].states[side], 0) == unfold.None || firstExit(m, state, 0) != unfold.None || m.States[state].Done != unfold.None {
			return false
		}
	}
	return true
}

// maxTouchingBoxes bounds the search for neighbours, which takes quadratic time.
const maxTouchingBoxes = 300

// joinGaps makes one difference of those with the same odds that share a leaf
// or a border, so that one edit reads as one difference.
func (c *comparer) joinGaps() {
	type leaf struct {
		kind, signature uint64
		side            int
	}
	byLeaf := map[leaf]*gap{}
	for end, g := range c.located {
		for side, signature := range end.signatures {
			if key := (leaf{g.kind(), signature, side}); byLeaf[key] == nil {
				byLeaf[key] = g
			} else {
				g.join(byLeaf[key])
			}
		}
	}
	byKind := map[uint64][]*gap{}
	for _, g := range c.gaps {
		byKind[g.kind()] = append(byKind[g.kind()], g)
	}
	for _, gaps := range byKind {
		c.joinTouching(gaps)
	}
	var roots []*gap
	whole := map[*gap]*gap{}
	for _, g := range c.gaps {
		w := whole[g.root()]
		if w == nil {
			w = &gap{partners: g.partners, odds: g.odds, areas: []*area{{}}}
			whole[g.root()], roots = w, append(roots, w)
		}
		w.areas[0].join(g.areas[0])
		w.lines = [2][]int{append(w.lines[0], g.lines[0]...), append(w.lines[1], g.lines[1]...)}
	}
	for end, g := range c.located {
		c.located[end] = whole[g.root()]
	}
	c.gaps = roots
}

func (c *comparer) joinTouching(gaps []*gap) {
	boxes := 0
	for _, g := range gaps {
		boxes += len(g.areas[0].boxes)
	}
	if boxes > maxTouchingBoxes {
		return
	}
	for i, g := range gaps {
		for _, other := range gaps[:i] {
			if g.root() != other.root() && slices.ContainsFunc(g.areas[0].boxes, func(a region.Box) bool {
				return slices.ContainsFunc(other.areas[0].boxes, func(b region.Box) bool { return c.space.Touch(a, b) })
			}) {
				g.join(other)
			}
		}
	}
}

// spellGaps gives each gap its witness, and each area its text.
func (c *comparer) spellGaps() {
	var areas []*area
	for _, g := range c.gaps {
		if g.witness == nil {
			g.witness = g.areas[0].merged(c.space)
		}
		areas = append(areas, g.areas...)
	}
	areas = distinct(areas)
	parallel.Each(len(areas), func(i int) { areas[i].spell(c.space) })
}

func (c *comparer) listDifferences() {
	slices.SortStableFunc(c.gaps, func(a, b *gap) int { return cmp.Compare(b.rows, a.rows) })
	c.spellGaps()
	const mostTraced = 300
	tracer := c.newTracer()
	for i, g := range c.gaps {
		cause := ""
		if len(g.areas) == 1 && i < mostTraced {
			cause = tracer.cause(g)
		}
		d := Difference{
			State: c.partners[g.partners].name, When: spellOverlap(c.space, g.areas),
			A: g.odds[0].named(c.actions), B: g.odds[1].named(c.actions),
			Example: exampleIn(c.space, g.witness), Rows: g.rows, Cause: cause,
			LinesA: sortedSet(g.lines[0]), LinesB: sortedSet(g.lines[1]),
		}
		if d.When == "" {
			d.When, d.Everywhere = anything(c.space.Inputs), true
		}
		if len(g.played) > 0 {
			d.Played = g.played.named(c.actions)
		}
		c.result.Differences = append(c.result.Differences, d)
	}
}
