package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/chart"
	"github.com/playtree/playtree/internal/diagram"
	"github.com/playtree/playtree/runtime"
)

const (
	maxMapValues = 12 // of an enum along an axis
	maxMapCuts   = 48 // thresholds along an axis
	mapAxes      = 6  // inputs of which every pair is tried
	mapExamples  = 3  // findings whose examples are tried
	mapTries     = 12 // rows of play tried where no finding has an example
)

// An axis is an input cut at its thresholds, with a value inside each band.
type axis struct {
	chart.Axis
	input  int
	values []float64
}

// flat is the second axis where the brains test only one input.
var flat = axis{chart.Axis{Edges: []float64{0, 1}, Labels: []string{""}}, -1, []float64{0}}

// A plane is what the sides do as two inputs vary and the rest stay as they are.
type plane struct {
	x, y    axis
	at      situation
	layers  []chart.Layer
	differs [][]bool
	// interest ranks planes: by the kinds of difference that they show, then
	// by the kinds of region, with numbers as axes preferred.
	interest float64
}

// mapChart draws the most telling plane through a top finding's example, or
// else through one of a few rows of play.
func (r *Report) mapChart() (Chart, bool) {
	var axes []axis
	for i, in := range r.inputs {
		if a, ok := r.axis(i, r.asked[in.Name]); ok {
			axes = append(axes, a)
		}
	}
	if len(axes) == 0 {
		return Chart{}, false
	}
	var best plane
	for _, at := range r.situations() {
		if p := r.bestPlane(axes, at); p.interest > best.interest {
			best = p
		}
	}
	title := "Actions by " + best.x.Name
	if best.y.input >= 0 {
		title += " and " + best.y.Name
	}
	return Chart{
		Name: "map", Title: title, caption: r.mapCaption(best), wide: len(r.sides) > 1,
		figure: chart.Map(best.x.Axis, best.y.Axis, best.layers, best.differs),
	}, true
}

// situations returns those that the map may be drawn through.
func (r *Report) situations() []situation {
	var all []situation
	for _, f := range slices.Concat(r.findings, r.differences) {
		if f.example.in != nil && len(all) < mapExamples {
			all = append(all, f.example)
		}
	}
	if all != nil {
		return all
	}
	all = append(all, r.typical)
	for i := range min(mapTries, len(r.play)) {
		all = append(all, r.play[i*len(r.play)/min(mapTries, len(r.play))])
	}
	return all
}

func (r *Report) bestPlane(axes []axis, at situation) plane {
	var lines []plane
	for _, a := range axes {
		lines = append(lines, r.plane(a, flat, at))
	}
	slices.SortStableFunc(lines, func(a, b plane) int { return cmp.Compare(b.interest, a.interest) })
	best := lines[0]
	for i, first := range lines[:min(len(lines), 2)] {
		for _, second := range lines[i+1 : min(len(lines), mapAxes)] {
			x, y := first.x, second.x
			if x.Labels != nil && y.Labels == nil {
				x, y = y, x
			}
			if p := r.plane(x, y, at); p.interest > best.interest {
				best = p
			}
		}
	}
	return best
}

func (r *Report) plane(x, y axis, at situation) plane {
	p := plane{x: x, y: y, at: at, differs: make([][]bool, len(y.values))}
	for _, s := range r.sides {
		p.layers = append(p.layers, chart.Layer{Name: s.name, Cells: make([][][]chart.Share, len(y.values))})
	}
	kinds, differences := map[string]bool{}, map[string]bool{}
	for row, yValue := range y.values {
		if y.input >= 0 {
			at = at.with(y.input, yValue)
		}
		for _, xValue := range x.values {
			var cell []string
			for i := range r.sides {
				policy := r.sides[i].policy(at.with(x.input, xValue))
				p.layers[i].Cells[row] = append(p.layers[i].Cells[row], policy)
				cell = append(cell, fmt.Sprint(policy))
				kinds[cell[i]] = true
			}
			differs := cell[0] != cell[len(cell)-1]
			p.differs[row] = append(p.differs[row], differs)
			if differs {
				differences[strings.Join(cell, "\n\n")] = true
			}
		}
	}
	p.interest = float64(10*len(differences) + len(kinds))
	for _, a := range []axis{x, y} {
		if a.Labels == nil {
			p.interest += 0.6
		}
	}
	return p
}

func (r *Report) mapCaption(p plane) string {
	var held []string
	if p.at.state != "" {
		held = append(held, "state = "+diagram.Visible(p.at.state))
	}
	for i, in := range r.inputs {
		if r.asked[in.Name] != nil && i != p.x.input && i != p.y.input {
			held = append(held, diagram.Visible(in.Name)+" = "+spell(in, p.at.in[i]))
		}
	}
	caption := "The first action of a fresh agent, in the colour of the likeliest."
	if len(r.sides) > 1 {
		caption += " Hatched where the two differ."
	}
	if len(held) > 0 {
		caption += " Held at: " + strings.Join(held, ", ") + "."
	}
	return caption
}

// axis cuts an input into the bands that its tests can tell apart.
func (r *Report) axis(input int, tests []runtime.Test) (axis, bool) {
	in := r.inputs[input]
	a := axis{Axis: chart.Axis{Name: in.Name, Labels: valueNames(in)}, input: input}
	if a.Labels != nil {
		for i := range len(a.Labels) + 1 {
			a.Edges = append(a.Edges, float64(i))
		}
		a.values = a.Edges[:len(a.Labels)]
		return a, len(tests) > 0 && len(a.Labels) <= maxMapValues
	}
	cuts := cutsOf(in, tests)
	if len(cuts) == 0 || len(cuts) > maxMapCuts {
		return a, false
	}
	low, high := r.window(input, cuts[0], cuts[len(cuts)-1], 0.3)
	a.Edges = slices.Concat([]float64{low}, cuts, []float64{high})
	for i, edge := range a.Edges[1:] {
		a.values = append(a.values, (a.Edges[i]+edge)/2)
	}
	if in.Type == runtime.TypeInteger {
		a.values[0] = math.Floor(cuts[0])
		for i, cut := range cuts {
			a.values[i+1] = math.Ceil(cut)
		}
	}
	return a, drawable(low, high)
}

// cutsOf returns in order where the tests cut a number. An integer is cut
// halfway between two values.
func cutsOf(in runtime.Input, tests []runtime.Test) []float64 {
	var cuts []float64
	for _, t := range tests {
		switch {
		case t.Number == nil:
		case in.Type != runtime.TypeInteger:
			cuts = append(cuts, t.Number.Value)
		case t.Op == runtime.OpLess, t.Op == runtime.OpGreaterEqual:
			cuts = append(cuts, math.Ceil(t.Number.Value)-0.5)
		case t.Op == runtime.OpEqual:
			cuts = append(cuts, math.Ceil(t.Number.Value)-0.5, math.Floor(t.Number.Value)+0.5)
		default:
			cuts = append(cuts, math.Floor(t.Number.Value)+0.5)
		}
	}
	slices.Sort(cuts)
	return slices.Compact(cuts)
}

// window widens first..last by a share of its length each way, but not past
// what the input was seen, or else declared, to be.
func (r *Report) window(input int, first, last, margin float64) (low, high float64) {
	pad := margin * (last - first)
	if pad == 0 {
		pad = cmp.Or(math.Abs(first), 1)
	}
	low, high = first-pad, last+pad
	least, most := math.Inf(1), math.Inf(-1)
	for _, d := range r.play {
		if v := d.in[input]; !math.IsNaN(v) {
			least, most = min(least, v), max(most, v)
		}
	}
	if declared := r.inputs[input].Range; declared != nil && least > most {
		least, most = declared.Min, declared.Max
	}
	if least < first {
		low = max(low, least)
	}
	if most > last {
		high = min(high, most)
	}
	return low, high
}

// drawable reports whether an axis has a length that its ticks can divide.
func drawable(low, high float64) bool {
	length := high - low
	return length > 1e-9*math.Abs(low) && length > 1e-100 && length < 1e100
}
