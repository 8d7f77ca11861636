package diff

import (
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/exact/outcome"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// A Gap is a region where two policies differ.
type Gap struct {
	// States is a place among the pair's states.
	States int
	// Odds and Lines are those of each brain's leaves there.
	Odds  [2]odds.Spread
	Lines [2][]int
	// When is the region as a test, or "" for the whole space.
	When string
	// Example is some inputs in it, on which both brains have been seen to have those odds.
	Example runtime.Inputs
	// Rows counts those of a log that lie in it, and Played the actions that began on them.
	Rows   float64
	Played odds.Spread

	// A part of the region that comes in many boxes is kept as the answers that lead to
	// it, and one box as a sample. A coarse gap has only a sample.
	boxes, samples region.Region
	paths          []runtime.Test
	ends           []ending
}

// An ending is where both brains' first ticks end, from one pair of states.
type ending struct {
	states     int
	signatures [2]uint64
}

func endingOf(states int, outcomes [2][]outcome.Outcome) ending {
	end := ending{states: states}
	for side, all := range outcomes {
		for _, o := range all {
			leaf := uint64(o.State)<<32 | uint64(uint32(o.Leaf))
			end.signatures[side] = odds.Mix(odds.Mix(end.signatures[side], leaf), math.Float64bits(o.Odds))
		}
	}
	return end
}

// coarseEnding stands for all the leaves with some odds.
func coarseEnding(states int, both [2]odds.Spread) ending {
	return ending{states, [2]uint64{both[0].Hash(), both[1].Hash()}}
}

// joined makes one gap of those with the same odds that share a leaf or a border, so that
// one edit reads as one difference.
func joined(space *region.Space, parts []*Gap) (gaps []*Gap) {
	for _, part := range parts {
		var first *Gap
		gaps = slices.DeleteFunc(gaps, func(g *Gap) bool {
			switch {
			case !g.adjoins(space, part):
			case first == nil:
				first = g
			default:
				first.add(g)
				return true
			}
			return false
		})
		if first == nil {
			gaps = append(gaps, part)
		} else {
			first.add(part)
		}
	}
	return gaps
}

// adjoins reports whether a part with one ending belongs with a gap.
func (g *Gap) adjoins(space *region.Space, part *Gap) bool {
	sharesLeaf := func(end ending) bool {
		return end.signatures[0] == part.ends[0].signatures[0] || end.signatures[1] == part.ends[0].signatures[1]
	}
	touches := func(x region.Box) bool {
		return slices.ContainsFunc(part.boxes, func(y region.Box) bool { return space.Touch(x, y) })
	}
	hasItsOdds := g.Odds[0].Equal(part.Odds[0]) && g.Odds[1].Equal(part.Odds[1])
	return hasItsOdds && (slices.ContainsFunc(g.ends, sharesLeaf) || slices.ContainsFunc(g.boxes, touches))
}

func (g *Gap) add(other *Gap) {
	g.boxes, g.samples = append(g.boxes, other.boxes...), append(g.samples, other.samples...)
	g.paths, g.ends = append(g.paths, other.paths...), append(g.ends, other.ends...)
	g.Lines = [2][]int{append(g.Lines[0], other.Lines[0]...), append(g.Lines[1], other.Lines[1]...)}
}

// complete gives a gap its text and, if one is found, its example.
func (g *Gap) complete(brains *pair.Pair) {
	g.boxes, g.Lines = brains.Space.Merge(g.boxes), [2][]int{lists.SortedSet(g.Lines[0]), lists.SortedSet(g.Lines[1])}
	parts := lists.Map(g.paths, brains.SpellTest)
	if len(g.boxes) > 0 {
		parts = append(parts, brains.Spell(g.boxes))
	}
	g.When += strings.Join(parts, " or ")
	in, shown := brains.ExampleIn(slices.Concat(g.boxes, g.samples))
	for side, p := range brains.Programs {
		if shown && len(brains.Derived) > 0 {
			m := outcome.NewMachine(p)
			m.Scope.In = in
			shown = m.FirstOdds(brains.States[g.States].Of[side]).Equal(g.Odds[side])
		}
	}
	if shown {
		g.Example = append(runtime.Inputs{}, in...)
	}
}
