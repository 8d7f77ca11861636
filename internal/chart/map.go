package chart

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// An Axis is one input of a map, cut into bands.
type Axis struct {
	Name string
	// Edges rise, and are one more than the bands.
	Edges []float64
	// Labels names each band of a bool or an enum. It is nil for a number.
	Labels []string
}

// A Layer is what one brain does in each cell of a map.
type Layer struct {
	Name string
	// Cells[y][x] spells the odds there, an action a line.
	Cells [][][]string
}

// mapKeyRows is how many kinds of region the key has room to explain.
const mapKeyRows = 24

// Map draws each layer over the same two axes, side by side, and hatches the
// cells where differs[y][x]. A region too small for its text gets a number,
// which the key explains.
func Map(x, y Axis, layers []Layer, differs [][]bool) Figure {
	var kinds [][]string
	var plots []*plot.Plot
	for _, layer := range layers {
		regions := merge(layer.Cells, &kinds)
		p := newPlot(x.Name, y.Name)
		p.Title.Text = fit(layer.Name, p.Title.TextStyle, 280)
		p.Add(painter(func(c draw.Canvas, atX, atY func(float64) vg.Length) {
			bounds := func(r region) vg.Rectangle {
				return vg.Rectangle{
					Min: vg.Point{X: atX(x.Edges[r.x0]), Y: atY(y.Edges[r.y0])},
					Max: vg.Point{X: atX(x.Edges[r.x1]), Y: atY(y.Edges[r.y1])},
				}
			}
			for _, r := range regions {
				fill(c, bounds(r), tint(r.kind, 0.3))
				stroke(c, bounds(r), draw.LineStyle{Color: muted, Width: 0.5})
			}
			for _, r := range marked(differs) {
				hatch(c, bounds(r))
			}
			for _, r := range regions {
				nameRegion(c, bounds(r), kinds[r.kind], r.kind)
			}
		}))
		x.apply(&p.X, 300/vg.Length(len(x.Edges)))
		y.apply(&p.Y, 80)
		plots = append(plots, p)
	}
	shown := kinds[:min(len(kinds), mapKeyRows)]
	columns := len(layers) + 1
	keyHeight := vg.Length((len(shown)+columns-1)/columns)*15 + 8
	return Figure{vg.Length(len(layers))*400 + 60, 280 + keyHeight, func(c draw.Canvas) {
		tiles := draw.Tiles{Rows: 1, Cols: len(plots), PadX: 18, PadBottom: keyHeight}
		for i, p := range plots {
			p.Draw(tiles.At(c, i, 0))
		}
		drawMapKey(draw.Crop(c, 0, 0, 0, keyHeight-c.Size().Y), shown, columns)
	}}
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

// A region is a block of cells of one kind, up to but not including x1 and y1.
type region struct{ x0, x1, y0, y1, kind int }

// merge joins equal cells into regions, and adds the kinds that are new.
func merge(cells [][][]string, kinds *[][]string) []region {
	return blocks(len(cells[0]), len(cells), func(x, y int) int {
		kind := slices.IndexFunc(*kinds, func(k []string) bool { return slices.Equal(k, cells[y][x]) })
		if kind < 0 {
			kind, *kinds = len(*kinds), append(*kinds, cells[y][x])
		}
		return kind
	})
}

func marked(cells [][]bool) []region {
	all := blocks(len(cells[0]), len(cells), func(x, y int) int {
		if cells[y][x] {
			return 1
		}
		return 0
	})
	return slices.DeleteFunc(all, func(r region) bool { return r.kind == 0 })
}

// blocks joins runs of one kind along each row, and then a run to an equal one
// in the row before.
func blocks(columns, rows int, kindAt func(x, y int) int) []region {
	var all []region
	for y := range rows {
		for x := 0; x < columns; {
			run := region{x, x + 1, y, y + 1, kindAt(x, y)}
			for run.x1 < columns && kindAt(run.x1, y) == run.kind {
				run.x1++
			}
			i := slices.IndexFunc(all, func(r region) bool { return r == region{run.x0, run.x1, r.y0, y, run.kind} })
			if i >= 0 {
				all[i].y1++
			} else {
				all = append(all, run)
			}
			x = run.x1
		}
	}
	return all
}

// hatch rules r with slanted lines, and outlines it.
func hatch(c draw.Canvas, r vg.Rectangle) {
	inside := draw.Canvas{Canvas: c.Canvas, Rectangle: r}
	rise := r.Size().Y
	for x := r.Min.X - rise; x < r.Max.X; x += 6 {
		line := []vg.Point{{X: x, Y: r.Min.Y}, {X: x + rise, Y: r.Max.Y}}
		c.StrokeLines(draw.LineStyle{Color: tint(3, 0.45), Width: 0.7}, inside.ClipLinesX(line)...)
	}
	stroke(c, r, draw.LineStyle{Color: hues[3], Width: 1.6})
}

// nameRegion writes the most that fits in r: the odds, upright or on their
// side, or else the kind's number in the key.
func nameRegion(c draw.Canvas, r vg.Rectangle, odds []string, kind int) {
	style := textStyle(9, ink, draw.XCenter)
	texts := []string{joined(odds, "\n", style, 130)}
	if kind < mapKeyRows {
		texts = append(texts, strconv.Itoa(kind+1))
	}
	for _, s := range texts {
		for _, style.Rotation = range []float64{0, math.Pi / 2} {
			if size := style.Rectangle(s).Size(); size.X+2 <= r.Size().X && size.Y <= r.Size().Y {
				c.FillText(style, middle(r), s)
				return
			}
		}
	}
}

func drawMapKey(c draw.Canvas, kinds [][]string, columns int) {
	width := c.Size().X / vg.Length(columns)
	style := textStyle(9, ink, draw.XLeft)
	for i, odds := range kinds {
		at := vg.Point{X: c.Min.X + vg.Length(i%columns)*width, Y: c.Max.Y - 15*vg.Length(i/columns+1)}
		swatch := vg.Rectangle{Min: at.Add(vg.Point{Y: -6}), Max: at.Add(vg.Point{X: 18, Y: 6})}
		fill(c, swatch, tint(i, 0.3))
		c.FillText(textStyle(9, ink, draw.XCenter), middle(swatch), fmt.Sprint(i+1))
		c.FillText(style, at.Add(vg.Point{X: 23}), fit(joined(odds, ", ", style, width), style, width-28))
	}
}
