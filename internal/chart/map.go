package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/playtree/playtree/internal/wording"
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

// A Layer is what one brain does in each cell of a map.
type Layer struct {
	Name string
	// Cells[y][x] is the policy there: at least one action, the likeliest first.
	Cells [][][]Share
}

const (
	keyActions    = 24 // that the key has room for
	regionActions = 3  // named in one region
	keyRowHeight  = 15
)

// Map draws each layer over the same two axes, side by side, and hatches the
// cells where differs[y][x]. A region has the colour of its likeliest action. If
// it is too small for that name it gets a number, which the key explains.
func Map(x, y Axis, layers []Layer, differs [][]bool) Figure {
	m := mapper{x: x, y: y, differences: marked(differs)}
	var plots []*plot.Plot
	for _, layer := range layers {
		plots = append(plots, m.plot(layer))
	}
	key := m.actions[:min(len(m.actions), keyActions)]
	columns := 3 * len(layers)
	keyHeight := vg.Length((len(key)+columns-1)/columns)*keyRowHeight + 8
	height := vg.Length(280)
	if len(y.Edges) == 2 {
		height = 160 // one band is a strip
	}
	return Figure{vg.Length(len(layers))*400 + 60, height + keyHeight, func(c draw.Canvas) {
		tiles := draw.Tiles{Rows: 1, Cols: len(plots), PadX: 18, PadBottom: keyHeight}
		for i, p := range plots {
			p.Draw(tiles.At(c, i, 0))
		}
		drawMapKey(draw.Crop(c, 0, 0, 0, keyHeight-c.Size().Y), key, columns)
	}}
}

// A mapper holds what the layers of a map share.
type mapper struct {
	x, y        Axis
	differences []region
	policies    [][]Share // by kind of region
	actions     []string  // those that are likeliest somewhere
}

func (m *mapper) plot(layer Layer) *plot.Plot {
	regions := blocks(len(layer.Cells[0]), len(layer.Cells), func(x, y int) int { return m.kind(layer.Cells[y][x]) })
	p := newPlot(m.x.Name, m.y.Name)
	p.Title.Text = fit(layer.Name, p.Title.TextStyle, 280)
	p.Add(painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
		bounds := func(r region) vg.Rectangle {
			return vg.Rectangle{
				Min: vg.Point{X: x(m.x.Edges[r.x0]), Y: y(m.y.Edges[r.y0])},
				Max: vg.Point{X: x(m.x.Edges[r.x1]), Y: y(m.y.Edges[r.y1])},
			}
		}
		for _, r := range regions {
			likeliest := m.policies[r.kind][0]
			fill(c, bounds(r), tint(slices.Index(m.actions, likeliest.Action), 0.08+0.32*likeliest.Odds))
			stroke(c, bounds(r), draw.LineStyle{Color: muted, Width: 0.5})
		}
		for _, r := range m.differences {
			hatch(c, bounds(r))
		}
		for _, r := range regions {
			nameRegion(c, bounds(r), m.names(m.policies[r.kind]))
		}
	}))
	m.x.apply(&p.X, 300/vg.Length(len(m.x.Edges)))
	m.y.apply(&p.Y, 80)
	if m.y.Name == "" {
		p.HideY()
	}
	return p
}

// kind numbers policies in the order that they are met.
func (m *mapper) kind(policy []Share) int {
	if i := slices.IndexFunc(m.policies, func(known []Share) bool { return slices.Equal(known, policy) }); i >= 0 {
		return i
	}
	if !slices.Contains(m.actions, policy[0].Action) {
		m.actions = append(m.actions, policy[0].Action)
	}
	m.policies = append(m.policies, policy)
	return len(m.policies) - 1
}

// names returns ways to name a policy, each some lines, the fullest first.
func (m *mapper) names(policy []Share) [][]string {
	var lines []string
	for _, s := range policy[:min(len(policy), regionActions)] {
		line := fit(s.Action, textStyle(9, ink, draw.XCenter), 110)
		if len(policy) > 1 {
			line += " " + wording.Percent(s.Odds)
		}
		lines = append(lines, line)
	}
	if more := len(policy) - len(lines); more > 0 {
		lines = append(lines, "and "+strconv.Itoa(more)+" more")
	}
	names := [][]string{lines, lines[:1]}
	if number := slices.Index(m.actions, policy[0].Action) + 1; number <= keyActions {
		names = append(names, []string{strconv.Itoa(number)})
	}
	return names
}

func (a Axis) apply(axis *plot.Axis, labelRoom vg.Length) {
	axis.Min, axis.Max = a.Edges[0], a.Edges[len(a.Edges)-1]
	axis.Tick.Marker = roundTicks("")
	if a.Labels == nil {
		return
	}
	var ticks plot.ConstantTicks
	for i, label := range a.Labels {
		ticks = append(ticks, plot.Tick{Value: (a.Edges[i] + a.Edges[i+1]) / 2, Label: fit(label, axis.Tick.Label, labelRoom)})
	}
	axis.Tick.Marker = ticks
}

// hatch rules r with slanted lines, and outlines it.
func hatch(c draw.Canvas, r vg.Rectangle) {
	inside := draw.Canvas{Canvas: c.Canvas, Rectangle: r}
	rise := r.Size().Y
	for x := r.Min.X - rise; x < r.Max.X; x += 6 {
		line := []vg.Point{{X: x, Y: r.Min.Y}, {X: x + rise, Y: r.Max.Y}}
		c.StrokeLines(draw.LineStyle{Color: tint(3, 0.35), Width: 0.7}, inside.ClipLinesX(line)...)
	}
	stroke(c, r, draw.LineStyle{Color: hues[3], Width: 1.6})
}

// nameRegion writes the first of names that fits in r, upright or on its side.
func nameRegion(c draw.Canvas, r vg.Rectangle, names [][]string) {
	style := textStyle(9, ink, draw.XCenter)
	const spacing = 11
	for _, lines := range names {
		w, h := style.Width(strings.Join(lines, "\n"))+2, spacing*vg.Length(len(lines))
		var next vg.Point
		switch size := r.Size(); {
		case w <= size.X && h <= size.Y:
			next.Y = -spacing
		case w <= size.Y && h <= size.X:
			next.X, style.Rotation = spacing, math.Pi/2
		default:
			continue
		}
		for i, line := range lines {
			c.FillText(style, middle(r).Add(next.Scale(vg.Length(i)-vg.Length(len(lines)-1)/2)), line)
		}
		return
	}
}

func drawMapKey(c draw.Canvas, actions []string, columns int) {
	width := c.Size().X / vg.Length(columns)
	style := textStyle(9, ink, draw.XLeft)
	for i, action := range actions {
		at := vg.Point{X: c.Min.X + vg.Length(i%columns)*width, Y: c.Max.Y - keyRowHeight*vg.Length(i/columns+1)}
		swatch := vg.Rectangle{Min: at.Add(vg.Point{Y: -6}), Max: at.Add(vg.Point{X: 18, Y: 6})}
		fill(c, swatch, tint(i, 0.4))
		c.FillText(textStyle(9, ink, draw.XCenter), middle(swatch), strconv.Itoa(i+1))
		c.FillText(style, at.Add(vg.Point{X: 23}), fit(action, style, width-28))
	}
}
