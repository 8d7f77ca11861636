package action

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// Sends returns what a brain's action sends, or nil if it is no level. Brains from before
// format version 3 have that in a comment, such as "send stick_x = 0.7, stick_y = -0.7".
func Sends(a runtime.Action) (sends []runtime.Send) {
	values, ok := strings.CutPrefix(strings.TrimSpace(a.Note), "send ")
	if len(a.Sends) > 0 || !ok {
		return a.Sends
	}
	for text := range strings.SplitSeq(values, ", ") {
		axis, numeral, _ := strings.Cut(text, " = ")
		v, isNumber := cell.Numeral(numeral)
		if !isNumber {
			return nil
		}
		sends = append(sends, runtime.Send{Name: axis, Value: v})
	}
	return sends
}

// A point is a named position of one axis, or of a pair.
type point struct {
	name string
	at   [2]float64
}

// IsPair reports whether two names are the x and the y of one stick, and returns
// what they share.
func IsPair(x, y string) (stem string, ok bool) {
	for _, ends := range [][2]string{{"x", "y"}, {"horizontal", "vertical"}} {
		a, isX := strings.CutSuffix(strings.Join(cell.Tokens(x), "_"), ends[0])
		b, isY := strings.CutSuffix(strings.Join(cell.Tokens(y), "_"), ends[1])
		if isX && isY && a == b {
			return strings.TrimSuffix(a, "_"), true
		}
	}
	return "", false
}

// cut returns a control for each pair of axes, and for each other axis.
func cut(parts []Part, had []runtime.Action) []control {
	var controls []control
	axes := slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return !p.Axis })
	for len(axes) > 0 {
		columns, stem := []*column.Column{axes[0].Column}, axes[0].Label
		for i, other := range axes {
			for _, pair := range [][2]Part{{axes[0], other}, {other, axes[0]}} {
				if shared, ok := IsPair(pair[0].Label, pair[1].Label); ok && len(columns) == 1 {
					columns, stem = []*column.Column{pair[0].Column, pair[1].Column}, shared
					axes = slices.Delete(slices.Clone(axes), i, i+1)
				}
			}
		}
		controls, axes = append(controls, cutAxes(stem, columns, had)), axes[1:]
	}
	return controls
}

// cutAxes gives each row the nearest of a few points. They start evenly spread,
// and move to the middle of their rows, so that a value is one that people use.
func cutAxes(stem string, columns []*column.Column, had []runtime.Action) control {
	positions := make([][2]float64, columns[0].Len())
	for i, c := range columns {
		for row := range positions {
			positions[row][i] = c.At(row)
		}
	}
	isMissing := func(p [2]float64) bool { return math.IsNaN(p[0]) || math.IsNaN(p[1]) }
	known := slices.DeleteFunc(slices.Clone(positions), isMissing)
	points := settle(spread(known, len(columns) == 2), known)
	for i := range points {
		if p := &points[i]; p.name != "" && stem != "" {
			p.name = stem + "_" + p.name
		}
	}
	points = adopt(points, columns, had)
	c := control{at: make(group.Groups, len(positions)), settings: []setting{{}}}
	for _, p := range points {
		s := setting{name: p.name, known: true}
		for i, axis := range columns {
			s.send = append(s.send, runtime.Send{Name: axis.Name, Value: p.at[i]})
		}
		c.settings = append(c.settings, s)
	}
	for row, p := range positions {
		if !isMissing(p) {
			c.at[row] = int32(1 + nearest(points, p))
		}
	}
	return c
}

// spread returns rest and eight directions for a pair, five levels for an axis
// that goes both ways, and three for one that does not. Rest has no name.
func spread(positions [][2]float64, pair bool) []point {
	var values, sizes []float64
	for _, p := range positions {
		values, sizes = append(values, p[0]), append(sizes, math.Hypot(p[0], p[1]))
	}
	// A few wild values do not set the scale, and nor does a stick that mostly rests.
	full := quantile(sizes, 0.999)
	if pushed := slices.DeleteFunc(sizes, func(size float64) bool { return size <= full/10 }); len(pushed) > 0 {
		full = quantile(pushed, 0.95)
	}
	least, most := quantile(values, 0.001), quantile(values, 0.999)
	switch {
	case pair:
		points := []point{{}}
		for i, name := range strings.Fields("right up_right up up_left left down_left down down_right") {
			sin, cos := math.Sincos(float64(i) * math.Pi / 4)
			points = append(points, point{name, [2]float64{0.75 * full * cos, 0.75 * full * sin}})
		}
		return points
	case least < -full/10:
		return []point{
			{}, {"minus_full", [2]float64{-full}}, {"minus_half", [2]float64{-full / 2}},
			{"plus_half", [2]float64{full / 2}}, {"plus_full", [2]float64{full}},
		}
	case least < full/10:
		return []point{{}, {"half", [2]float64{full / 2}}, {"full", [2]float64{full}}}
	}
	return []point{{"low", [2]float64{least}}, {"middle", [2]float64{(least + most) / 2}}, {"high", [2]float64{most}}}
}

// settle moves each point but rest to the median of the positions nearest to it,
// rounded to about a hundredth of their range. It drops those that have none.
func settle(points []point, positions [][2]float64) []point {
	near := make([][2][]float64, len(points))
	for _, p := range positions {
		n := &near[nearest(points, p)]
		n[0], n[1] = append(n[0], p[0]), append(n[1], p[1])
	}
	span := math.Hypot(points[1].at[0]-points[0].at[0], points[1].at[1]-points[0].at[1])
	decimals := max(int(math.Ceil(1-math.Log10(cmp.Or(span, 1)))), 0)
	var settled []point
	for i, p := range points {
		for axis := 0; axis < 2 && p.name != ""; axis++ {
			rounded := strconv.FormatFloat(quantile(near[i][axis], 0.5), 'f', decimals, 64)
			p.at[axis], _ = strconv.ParseFloat(rounded, 64) // it was just printed
		}
		if p.name == "" || near[i][0] != nil {
			settled = append(settled, p)
		}
	}
	return settled
}

// adopt puts first the points that a brain's levels have on these axes, in place
// of the log's own, so that another log is cut as the brain's was.
func adopt(points []point, columns []*column.Column, had []runtime.Action) []point {
	var adopted []point
	for _, level := range had {
		var p point
		found := 0
		level.Sends = Sends(level)
		for _, v := range level.Sends {
			if i := slices.IndexFunc(columns, func(c *column.Column) bool { return c.Name == v.Name }); i >= 0 {
				p.at[i], found = v.Value, found+1
			}
		}
		if found != len(columns) || p.at == [2]float64{} {
			continue
		}
		// The axes lead an action's name, in the order of their values, but for those at rest.
		moved, names := 0, strings.Split(level.Name, "+")
		for i, v := range level.Sends {
			if v.Name == columns[0].Name {
				break
			}
			_, second := IsPair(level.Sends[max(i, 1)-1].Name, v.Name)
			moved += cell.Bit(v.Value != 0 && !(second && level.Sends[i-1].Value != 0))
		}
		p.name = names[min(moved, len(names)-1)]
		adopted = append(adopted, p)
	}
	return append(adopted, slices.DeleteFunc(points, func(p point) bool {
		return slices.ContainsFunc(adopted, func(other point) bool { return other.name == p.name })
	})...)
}

// nearest returns the index of the point nearest to p; the first on a tie.
func nearest(points []point, p [2]float64) int {
	best, least := 0, math.Inf(1)
	for i, q := range points {
		if dx, dy := p[0]-q.at[0], p[1]-q.at[1]; dx*dx+dy*dy < least {
			best, least = i, dx*dx+dy*dy
		}
	}
	return best
}

// quantile sorts values, and gives 0 if there are none.
func quantile(values []float64, share float64) float64 {
	if slices.Sort(values); len(values) == 0 {
		return 0
	}
	return values[int(share*float64(len(values)-1)+0.5)]
}
