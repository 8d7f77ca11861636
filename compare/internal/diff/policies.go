// Package diff finds exactly where the policies and the transitions of two brains differ.
package diff

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/exact/outcome"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/runtime"
)

// Policies is the exact difference between two brains' first actions. The zero value has none.
type Policies struct {
	// Gaps do not overlap.
	Gaps []*Gap
	// Unproven is nil unless the work ran out, or a gap was left out for want of an example.
	Unproven *pair.Unproven
}

// Same reports whether the policies are proven to be the same.
func (p Policies) Same() bool { return len(p.Gaps) == 0 && p.Unproven == nil }

// An explorer looks for the gaps of a pair.
type explorer struct {
	*axes.Exploration
	pair *pair.Pair
}

// Compare lists the gaps between two policies, as far as so much work allows.
func Compare(ctx context.Context, brains *pair.Pair, work int) (p Policies) {
	e := explorer{brains.Explore(work, axes.NoPast), brains}
	for at := 0; at < len(brains.States) && !e.GaveUp() && ctx.Err() == nil; at++ {
		p.Gaps = append(p.Gaps, e.gaps(ctx, at)...)
	}
	if e.GaveUp() {
		const reason = "the tests cut the inputs into more regions than the work budget allows"
		p.Unproven = brains.Unproven(reason, true, func(p *outcome.Program, id int32) bool {
			return p.Nodes[id].Kind == core.Act
		})
	}
	parallel.Each(len(p.Gaps), func(i int) { p.Gaps[i].complete(brains) })
	// A gap without an example may hold no real inputs, so its lines are only left open.
	p.Gaps = slices.DeleteFunc(p.Gaps, func(g *Gap) bool {
		const reason = "they test different expressions, and no inputs were found that tell those apart"
		if g.Example == nil {
			p.Unproven = cmp.Or(p.Unproven, &pair.Unproven{Reason: reason}).With(g.Lines)
		}
		return g.Example == nil
	})
	return p
}

// gaps lists those between two states: leaf by leaf or, if that takes too many boxes, coarsely.
func (e explorer) gaps(ctx context.Context, at int) []*Gap {
	const mostBoxes, manyBoxes = 4000, 32
	var parts []*Gap
	var g *Gap
	ran := func(both *[2][]outcome.Outcome) {
		policy := [2]odds.Spread{outcome.OddsOf(nil, both[0]), outcome.OddsOf(nil, both[1])}
		if g = nil; !policy[0].Equal(policy[1]) && !e.belongsElsewhere(at, *both) {
			g = &Gap{States: at, Odds: policy, Lines: e.pair.Lines(*both), ends: []ending{endingOf(at, *both)}}
		}
	}
	boxes := 0
	e.Firsts(e.pair.States[at].Of, ran, func(r region.Region) {
		switch {
		case g == nil || e.GaveUp():
		case len(r) > manyBoxes || e.Partial():
			g.paths, g.samples = []runtime.Test{e.Path()}, region.Region{r[0]}
			parts, boxes = append(parts, g), boxes+manyBoxes
		default:
			g.boxes = slices.Clip(r)
			parts, boxes = append(parts, g), boxes+len(r)
		}
		if boxes > mostBoxes || ctx.Err() != nil {
			e.Stop()
		}
	})
	if boxes > mostBoxes {
		return e.coarseGaps(ctx, at)
	}
	return joined(e.pair.Space, parts)
}

// belongsElsewhere reports whether both brains have moved to another pair of
// states, whose own policies show the same difference.
func (e explorer) belongsElsewhere(at int, outcomes [2][]outcome.Outcome) bool {
	to := e.pair.StatesAt(outcomes[0][0].State, outcomes[1][0].State)
	if to < 0 || to == at {
		return false
	}
	for side, m := range e.Machines {
		state := e.pair.States[to].Of[side]
		movesOn := firstExit(m, state, 0) != nil || m.States[state].Done != nil
		if firstExit(m, e.pair.States[at].Of[side], 0) == nil || movesOn {
			return false
		}
	}
	return true
}

// gapCost is the work that a gap will yet cost, to weigh and to spell.
const gapCost = 1000

// coarseGaps gives one gap for each two odds that meet, as "the first brain has
// these and the second has those". That is still exact. Two unrelated trees cut
// each other into about the product of their sizes, and this takes only the sum.
func (e explorer) coarseGaps(ctx context.Context, at int) (gaps []*Gap) {
	first, second := e.classes(at, 0), e.classes(at, 1)
	for _, a := range first {
		for _, b := range second {
			if a.Odds.Equal(b.Odds) || e.GaveUp() || ctx.Err() != nil {
				continue
			}
			if sample := e.meet(a.Region, b.Region); sample != nil {
				g := &Gap{States: at, Odds: [2]odds.Spread{a.Odds, b.Odds}, samples: sample}
				g.Lines = [2][]int{slices.Clone(a.Lines), slices.Clone(b.Lines)}
				g.When = strings.Join(slices.Concat(a.text, b.text), " and ")
				g.ends = []ending{coarseEnding(at, g.Odds)}
				gaps = append(gaps, g)
				e.Budget.Spend(gapCost + 4*(len(a.Region)+len(b.Region)))
			}
		}
	}
	return gaps
}

// A class is all the inputs on which one brain, in one state, has the same odds.
type class struct {
	axes.Cell
	// text has its test, fit to stand beside an "and", unless it is the whole space.
	text []string
}

func (e explorer) classes(at, side int) (classes []*class) {
	e.Lazy = false
	cells := e.Cells(side, e.pair.States[at].Of[side])
	e.Lazy = true
	byOdds := map[uint64]*class{}
	for _, c := range cells {
		k := byOdds[c.Odds.Hash()]
		if !e.Budget.Spend(gapCost * len(c.Region)) {
			return nil
		} else if k == nil {
			k = &class{Cell: axes.Cell{Odds: c.Odds}}
			byOdds[c.Odds.Hash()], classes = k, append(classes, k)
		}
		k.Lines, k.Region = append(k.Lines, c.Lines...), append(k.Region, c.Region...)
	}
	for _, k := range classes {
		if text := e.pair.Spell(k.Region); strings.Contains(text, " or ") {
			k.text = []string{"(" + text + ")"}
		} else if text != "" {
			k.text = []string{text}
		}
	}
	return classes
}

// meet returns one box that lies in both regions, or none.
func (e explorer) meet(a, b region.Region) region.Region {
	for _, x := range a {
		if i := slices.IndexFunc(b, x.Overlaps); i >= 0 {
			box, _ := e.pair.Space.Intersect(x, b[i])
			return region.Region{box}
		}
		if !e.Budget.Spend(2 * len(b)) {
			break
		}
	}
	return nil
}
