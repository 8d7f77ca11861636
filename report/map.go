package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/report/internal/chart"
	"github.com/playtree/playtree/runtime"
)

const (
	mapPairs    = 6 // inputs that are tried as the second axis
	mapExamples = 3 // findings whose examples are tried
)

// A plane is what the sides do as two inputs vary and the rest stay as they are at a point.
type plane struct {
	chart.Plane
	x, y axis
	at   point
	// interest ranks planes: by the kinds of difference that they show, then
	// by the kinds of region, with numbers as axes preferred.
	interest float64
}

// mostTelling returns the first of the planes with the most interest.
func mostTelling(planes []plane) plane {
	return slices.MaxFunc(append(planes, plane{}), func(a, b plane) int { return cmp.Compare(a.interest, b.interest) })
}

// mapPlane returns the most telling plane through a top finding's example, or else through one of a few rows of play.
func (r *Report) mapPlane() plane {
	var through []situation
	for _, f := range slices.Concat(r.findings, r.differences) {
		if f.example.in != nil && len(through) < mapExamples {
			through = append(through, f.example)
		}
	}
	if through == nil {
		through = r.play
	}
	return mostTelling(lists.Map(through, func(at situation) plane { return r.bestPlane(r.point(at)) }))
}

// point returns where a situation lies on the axes.
func (r *Report) point(at situation) point {
	p := point{at.state, r.atlas.Point(at.in)}
	for axis := range r.atlas.cuts {
		if i := r.memoryNamed(r.atlas.name(axis)); i >= 0 && !math.IsNaN(at.past[i]) {
			p.values[axis] = at.past[i]
		}
	}
	return p
}

// bestPlane ranks the inputs by what each shows alone, and pairs the best two
// with the next few. It returns the zero plane if no input can be an axis.
func (r *Report) bestPlane(at point) plane {
	var lines, pairs []plane
	for _, i := range r.atlas.tested() {
		if a, ok := r.atlas.bands(i, at.values[i]); ok {
			lines = append(lines, r.plane(a, flat, at))
		}
	}
	slices.SortStableFunc(lines, func(a, b plane) int { return cmp.Compare(b.interest, a.interest) })
	for i, first := range lines[:min(len(lines), 2)] {
		for _, second := range lines[i+1 : min(len(lines), mapPairs)] {
			x, y := first.x, second.x
			if x.Labels != nil && y.Labels == nil {
				x, y = y, x
			}
			pairs = append(pairs, r.plane(x, y, at))
		}
	}
	return mostTelling(append(lines, pairs...))
}

func (r *Report) plane(x, y axis, at point) plane {
	p := plane{Plane: chart.Plane{X: x.Axis, Y: y.Axis}, x: x, y: y, at: at}
	for _, s := range r.sides {
		layer := chart.Layer{Name: s.name}
		for _, yValue := range y.values {
			row := r.atlas.with(at, y.index, yValue)
			for _, xValue := range x.values {
				layer.Cells = append(layer.Cells, p.Number(r.atlas.policy(s, r.atlas.with(row, x.index, xValue))))
			}
		}
		p.Layers = append(p.Layers, layer)
	}
	differences := map[[2]int]bool{}
	for i, a := range p.Layers[0].Cells {
		if b := p.Layers[len(p.Layers)-1].Cells[i]; a != b {
			differences[[2]int{a, b}] = true
		}
	}
	numbers := lists.Count([]axis{x, y}, func(a axis) bool { return a.Labels == nil })
	p.interest = float64(10*len(differences)+len(p.Policies)) + 0.6*float64(numbers)
	return p
}

func (p plane) title() string {
	if p.y.index < 0 {
		return "Actions by " + p.X.Name
	}
	return "Actions by " + p.X.Name + " and " + p.Y.Name
}

func (r *Report) mapCaption(p plane) string {
	var held []string
	if p.at.state != "" {
		held = append(held, "state = "+p.at.state)
	}
	for _, i := range r.atlas.tested() {
		name, value := r.atlas.name(i), p.at.values[i]
		if i != p.x.index && i != p.y.index && (name != doing || !math.IsNaN(value)) {
			held = append(held, spell(name, r.atlas.Space.Inputs[i], value))
		}
	}
	caption := "What is chosen from the top of the tree, in the colour of the likeliest action."
	if len(r.sides) > 1 {
		caption += " Hatched where the two differ."
	}
	if len(held) > 0 {
		caption += " Everything else is fixed: " + strings.Join(held, ", ") + "."
	}
	return caption
}

// spell says that something has a value.
func spell(name string, in runtime.Input, v float64) string {
	switch {
	case math.IsNaN(v):
		return name + " = missing"
	case v == never:
		return name + " = never"
	case in.Type == runtime.TypeBool && v == 0:
		return "not " + name
	case in.Type == runtime.TypeBool:
		return name
	case in.Values == nil:
		return name + " = " + wording.Number(round.Significant(v, 6))
	case v < 0 || int(v) >= len(in.Values):
		return name + " = unlisted"
	}
	return name + " = " + in.Values[int(v)]
}
