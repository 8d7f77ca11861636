package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
)

// An Axis is one input of a map, cut into bands.
type Axis struct {
	Name string
	// Edges rise, and are one more than the bands.
	Edges []float64
	// Labels names each band of a bool or an enum. It is nil for a number.
	Labels []string
}

// A Share is the odds of one action, from 0 to 1.
type Share struct {
	Action string
	Odds   float64
}

// A Plane is what one brain or two do, over two axes.
type Plane struct {
	X, Y   Axis
	Layers []Layer
	// Policies are all those of the cells. Each has at least one action, the likeliest first.
	Policies [][]Share
}

// A Layer is one brain's part of a plane.
type Layer struct {
	Name string
	// Cells has the number of each cell's policy, row by row.
	Cells []int
}

// Number returns the position of a policy among Policies, which it may add to.
func (p *Plane) Number(policy []Share) int {
	if i := slices.IndexFunc(p.Policies, func(known []Share) bool { return slices.Equal(known, policy) }); i >= 0 {
		return i
	}
	p.Policies = append(p.Policies, policy)
	return len(p.Policies) - 1
}

const (
	keyActions    = 24 // that the key has room for
	regionActions = 3  // named in one region
)

// A mapper holds what the layers of one layout share.
type mapper struct {
	Plane
	actions []string // those that are likeliest somewhere
	// numbered has the actions that some region has been drawn with the number of.
	numbered map[int]bool
}

// Figure draws the layers side by side or, on a phone, one under another, and hatches the cells where they
// differ. A region has the colour of its likeliest action. If it is too small for that name it gets a number,
// which the key then shows.
func (p Plane) Figure() Figure {
	actions := lists.Distinct(lists.Map(p.Policies, func(policy []Share) string { return policy[0].Action }))
	layOut := func(l *layout) { mapper{p, actions, map[int]bool{}}.layOut(l) }
	if len(p.Layers) == 1 {
		return atWidths(layOut)
	}
	return atWidths(layOut, 860, 630, phoneWidth)
}

func (m mapper) layOut(l *layout) {
	tiles := draw.Tiles{Rows: 1, Cols: len(m.Layers), PadX: 18, PadY: 10}
	if l.w == phoneWidth {
		tiles.Rows, tiles.Cols = tiles.Cols, 1
	}
	l.chartHeight = 270 * vg.Length(tiles.Rows)
	if len(m.Y.Edges) == 2 {
		l.chartHeight = 150 * vg.Length(tiles.Rows) // one band is a strip
	}
	l.chart = func(c draw.Canvas) {
		for i, layer := range m.Layers {
			m.plot(layer, l.w/vg.Length(tiles.Cols)).Draw(tiles.At(c, i%tiles.Cols, i/tiles.Cols))
		}
	}
	for i, action := range m.actions[:min(len(m.actions), keyActions)] {
		l.addKey(action, swatch(func(c draw.Canvas) {
			fill(c, c.Rectangle, tint(i, 0.4))
			if m.numbered[i] {
				c.FillText(centredText, c.Center(), strconv.Itoa(i+1))
			}
		}))
	}
}

func (m mapper) plot(layer Layer, w vg.Length) *plot.Plot {
	// A region differs all through or not at all, so no outline crosses its name.
	type kind struct {
		policy  int
		differs bool
	}
	columns := len(m.X.Edges) - 1
	regions := blocks(columns, len(m.Y.Edges)-1, func(x, y int) kind {
		i := y*columns + x
		return kind{layer.Cells[i], m.Layers[0].Cells[i] != m.Layers[len(m.Layers)-1].Cells[i]}
	})
	p := newPlot(m.X.Name, m.Y.Name)
	p.Title.Text = fit(layer.Name, p.Title.TextStyle, w-40)
	p.Add(painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
		for _, r := range regions {
			bounds := rect(x(m.X.Edges[r.x0]), y(m.Y.Edges[r.y0]), x(m.X.Edges[r.x1]), y(m.Y.Edges[r.y1]))
			if label := m.paint(c, bounds, m.Policies[r.kind.policy]); r.kind.differs {
				hatch(c, bounds, label)
			}
		}
	}))
	m.X.apply(&p.X, (w-110)/vg.Length(columns))
	m.Y.apply(&p.Y, min(80, w/5))
	if m.Y.Name == "" {
		p.HideY()
	}
	return p
}

// A region is a block of cells of one kind, up to but not including x1 and y1.
type region[Kind comparable] struct {
	x0, x1, y0, y1 int
	kind           Kind
}

// blocks covers a grid with regions. It joins runs of one kind along each row,
// and then a run to an equal one in the row before.
func blocks[Kind comparable](columns, rows int, kindAt func(x, y int) Kind) (all []region[Kind]) {
	for y := range rows {
		for x := 0; x < columns; {
			run := region[Kind]{x, x + 1, y, y + 1, kindAt(x, y)}
			for run.x1 < columns && kindAt(run.x1, y) == run.kind {
				run.x1++
			}
			isBefore := func(r region[Kind]) bool { return r == region[Kind]{x, run.x1, r.y0, y, run.kind} }
			if i := slices.IndexFunc(all, isBefore); i >= 0 {
				all[i].y1++
			} else {
				all = append(all, run)
			}
			x = run.x1
		}
	}
	return all
}

// paint fills r, and writes the fullest name of a policy that fits there. It returns where that name is.
func (m mapper) paint(c draw.Canvas, r vg.Rectangle, policy []Share) vg.Rectangle {
	hue := slices.Index(m.actions, policy[0].Action)
	fill(c, r, tint(hue, 0.08+0.32*policy[0].Odds))
	stroke(c, r.Path(), muted, 0.5)
	var lines []string
	for _, s := range policy[:min(len(policy), regionActions)] {
		line := fit(s.Action, centredText, 110)
		if len(policy) > 1 {
			line += " " + wording.Percent(s.Odds)
		}
		lines = append(lines, line)
	}
	if more := len(policy) - len(lines); more > 0 {
		lines = append(lines, "and "+strconv.Itoa(more)+" more")
	}
	names := [][]string{lines, lines[:1]}
	if hue < keyActions {
		names = append(names, []string{strconv.Itoa(hue + 1)})
	}
	for i, name := range names {
		if box, ok := write(c, r, name); ok {
			m.numbered[hue] = m.numbered[hue] || i == 2
			return box
		}
	}
	return vg.Rectangle{Min: r.Min, Max: r.Min}
}

func (a Axis) apply(axis *plot.Axis, labelRoom vg.Length) {
	axis.Min, axis.Max = a.Edges[0], a.Edges[len(a.Edges)-1]
	var ticks plot.ConstantTicks
	for i, label := range a.Labels {
		centre := (a.Edges[i] + a.Edges[i+1]) / 2
		ticks = append(ticks, plot.Tick{Value: centre, Label: fit(label, axis.Tick.Label, labelRoom)})
	}
	if ticks != nil {
		axis.Tick.Marker = ticks
	}
}

// hatch outlines r, and rules it with slanted lines but for a box inside it.
func hatch(c draw.Canvas, r, spared vg.Rectangle) {
	const gap = 7
	var lines vg.Path
	for _, part := range []vg.Rectangle{
		rect(r.Min.X, r.Min.Y, spared.Min.X, r.Max.Y),
		rect(spared.Max.X, r.Min.Y, r.Max.X, r.Max.Y),
		rect(spared.Min.X, r.Min.Y, spared.Max.X, spared.Min.Y),
		rect(spared.Min.X, spared.Max.Y, spared.Max.X, r.Max.Y),
	} {
		// Each line is x = y + shift, with the same shifts in every part.
		first := gap * vg.Length(math.Ceil(float64((part.Min.X-part.Max.Y)/gap)))
		for shift := first; shift < part.Max.X-part.Min.Y; shift += gap {
			if from, to := max(part.Min.Y, part.Min.X-shift), min(part.Max.Y, part.Max.X-shift); from < to {
				lines.Move(vg.Point{X: from + shift, Y: from})
				lines.Line(vg.Point{X: to + shift, Y: to})
			}
		}
	}
	stroke(c, lines, tint(3, 0.45), 0.7)
	stroke(c, r.Path(), hues[3], 1.4)
}

// write writes lines in the middle of r, upright or on their side, if they fit. It returns the box that they take.
func write(c draw.Canvas, r vg.Rectangle, lines []string) (vg.Rectangle, bool) {
	const spacing = 12
	style, next, middle := centredText, vg.Point{Y: -spacing}, r.Min.Add(r.Size().Scale(0.5))
	box := vg.Point{X: style.Width(strings.Join(lines, "\n")) + 4, Y: spacing*vg.Length(len(lines)) + 2}
	if size := r.Size(); box.X > size.X || box.Y > size.Y {
		box.X, box.Y, next, style.Rotation = box.Y, box.X, vg.Point{X: spacing}, math.Pi/2
	}
	if size := r.Size(); box.X > size.X || box.Y > size.Y {
		return r, false
	}
	for i, line := range lines {
		c.FillText(style, middle.Add(next.Scale(vg.Length(i)-vg.Length(len(lines)-1)/2)), line)
	}
	return vg.Rectangle{Min: middle.Sub(box.Scale(0.5)), Max: middle.Add(box.Scale(0.5))}, true
}
