package report

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/report/internal/chart"
	"github.com/playtree/playtree/runtime"
)

const (
	maxMapValues = 12  // of an enum along an axis
	maxMapCuts   = 40  // thresholds along an axis
	mapMargin    = 0.3 // past the outer thresholds, as a share of the length between them
)

// An atlas has the axes on which the sides' tests lie, and takes each to be independent of the rest.
type atlas struct {
	*axes.Axes
	// free is their space without its ranges, since a log may leave those.
	free *region.Space
	// holds has, for each side, where each test of its policy does.
	holds []map[int32]region.Region
	// cuts has the thresholds on each axis that is tested.
	cuts map[int][]float64
	// sizeOf leads from an axis such as abs(x) to that of x, if there is one, which then sets both.
	sizeOf map[int]int
}

// A point is a state, and a value on each axis.
type point struct {
	state  string
	values []float64
}

func newAtlas(sides []*side) *atlas {
	brains := lists.Map(sides, func(s *side) *lowering.Lowered { return s.Lowered })
	a := &atlas{Axes: axes.New(brains...), cuts: map[int][]float64{}, sizeOf: map[int]int{}}
	a.free = region.NewSpace(lists.Map(a.Space.Inputs, func(in runtime.Input) runtime.Input {
		in.Range, in.Optional = nil, true
		return in
	}))
	for side, l := range brains {
		a.holds = append(a.holds, map[int32]region.Region{})
		for _, c := range l.Policy().Choices {
			if c.Kind == core.If {
				a.addTest(side, l.Program, c.Test)
			}
		}
	}
	for size := range a.cuts {
		for signed := range a.cuts {
			if a.name(size) == "abs("+a.name(signed)+")" {
				mirrored := lists.Map(a.cuts[size], func(cut float64) float64 { return -cut })
				a.sizeOf[size], a.cuts[signed] = signed, slices.Concat(a.cuts[signed], a.cuts[size], mirrored)
			}
		}
	}
	return a
}

// addTest adds a test, or each of its parts.
func (a *atlas) addTest(side int, p *core.Program, test int32) {
	for _, part := range p.Tests[test].Of {
		a.addTest(side, p, part)
	}
	restated, ok := a.Restate(p, test, axes.AllPast)
	if !ok || p.Tests[test].Of != nil {
		return
	}
	a.holds[side][test], _ = a.free.Split(region.Everywhere(), restated)
	for _, limit := range slices.Concat(a.holds[side][test]...) {
		cuts, gap := a.cuts[limit.Input], 0.0
		if a.free.Inputs[limit.Input].Type == runtime.TypeInteger {
			gap = 0.5 // it is cut halfway between two values
		}
		for _, span := range a.free.Intervals(limit.Input, limit.Set) {
			cuts = append(cuts, span.Min-gap, span.Max+gap)
		}
		a.cuts[limit.Input] = slices.DeleteFunc(cuts, func(cut float64) bool { return math.IsInf(cut, 0) })
	}
}

func (a *atlas) name(axis int) string {
	if axis < len(a.Inputs) {
		return a.Inputs[axis].Name
	}
	switch derived := a.Derived[axis-len(a.Inputs)]; {
	case derived.Expr == nil:
		return doing
	case derived.Pick:
		return derived.Expr.Name + " is missing"
	default:
		return design.PrintExpr(*derived.Expr, a.Inputs)
	}
}

// tested returns the axes that are tested, but for those that follow another.
func (a *atlas) tested() []int {
	return lists.Without(slices.Sorted(maps.Keys(a.cuts)), slices.Collect(maps.Keys(a.sizeOf)))
}

// with returns a point with the value on one axis changed, unless that is flat.
func (a *atlas) with(at point, axis int, value float64) point {
	if axis >= 0 {
		at.values = slices.Clone(at.values)
		at.values[axis] = value
	}
	for size, signed := range a.sizeOf {
		at.values[size] = math.Abs(at.values[signed])
	}
	return at
}

// policy returns the actions that a side can take at a point, the likeliest first.
func (a *atlas) policy(s *side, at point) (shares []chart.Share) {
	ask := func(test int32) (answer, known bool) {
		holds, known := a.holds[s.index][test]
		return slices.ContainsFunc(holds, func(box region.Box) bool { return a.free.Contains(box, at.values) }), known
	}
	odds := make([]float64, len(s.Actions)+1)
	scope := core.Scope{Program: s.Program, Tuned: s.Values, Hooks: &core.Hooks{Ask: ask}}
	s.Policy().Odds(s.stateNamed(at.state), &scope, odds)
	for i, action := range append(s.actionNames(), cell.NoAction) {
		if odds[i] > 0 {
			shares = append(shares, chart.Share{Action: action, Odds: math.Round(odds[i]*1e9) / 1e9})
		}
	}
	slices.SortFunc(shares, func(a, b chart.Share) int {
		return cmp.Or(cmp.Compare(b.Odds, a.Odds), cmp.Compare(a.Action, b.Action))
	})
	return shares
}

// An axis is cut at its thresholds, and has a value inside each band.
type axis struct {
	chart.Axis
	index  int
	values []float64
}

// flat is the second axis where the brains test only one.
var flat = axis{chart.Axis{Edges: []float64{0, 1}, Labels: []string{""}}, -1, []float64{0}}

// bands cuts an axis into the bands that its tests can tell apart. Where they
// are too many, it keeps those around the given value.
func (a *atlas) bands(index int, around float64) (axis, bool) {
	in, cuts := a.Space.Inputs[index], lists.SortedSet(a.cuts[index])
	made := axis{Axis: chart.Axis{Name: a.name(index), Labels: replay.Spellings(in)}, index: index}
	if made.Labels != nil {
		for i := range len(made.Labels) + 1 {
			made.Edges = append(made.Edges, float64(i))
		}
		made.values = made.Edges[:len(made.Labels)]
		return made, len(made.Labels) <= maxMapValues
	}
	if len(cuts) == 0 {
		return made, false
	}
	first, last := cuts[0], cuts[len(cuts)-1]
	pad := cmp.Or(mapMargin*(last-first), math.Abs(first), 1)
	low, high := first-pad, last+pad
	if first > 0 {
		low = max(low, 0) // as for a distance whose range nobody declared
	}
	if in.Range != nil && in.Range.Min < first {
		low = max(low, in.Range.Min)
	}
	if in.Range != nil && in.Range.Max > last {
		high = min(high, in.Range.Max)
	}
	made.Edges = slices.Concat([]float64{low}, cuts, []float64{high})
	if extra := len(cuts) - maxMapCuts; extra > 0 {
		middle, _ := slices.BinarySearch(cuts, around)
		made.Edges = made.Edges[min(max(middle-maxMapCuts/2, 0), extra):][:maxMapCuts+2]
	}
	for i, edge := range made.Edges[1:] {
		if made.values = append(made.values, (made.Edges[i]+edge)/2); in.Type == runtime.TypeInteger {
			made.values[i] = math.Round(made.values[i])
		}
	}
	return made, chart.Drawable(made.Edges[0], made.Edges[len(made.Edges)-1])
}
