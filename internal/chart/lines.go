package chart

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Series is a named line. Each Y is a share from 0 to 1.
type Series struct {
	Name   string
	Points plotter.XYs
}

func (s Series) percent() plotter.XYs {
	points := make(plotter.XYs, len(s.Points))
	for i, p := range s.Points {
		points[i] = plotter.XY{X: p.X, Y: 100 * p.Y}
	}
	return points
}

// A Mark is a named place along the horizontal axis.
type Mark struct {
	Name string
	At   float64
}

// Sizes draws accuracy against a tree's leaves, and marks the chosen size. Each
// series has at least one point, and every X is at least 1.
func Sizes(series []Series, chosen int) Figure {
	p, key := newPercentPlot("leaves", "accuracy"), newKey()
	for i, s := range series {
		addSeries(p, key, i, s.Name, s.percent())
	}
	p.X.Min, p.X.Max = 1, 1.1*max(p.X.Max, float64(chosen), 2)
	p.X.Scale, p.X.Tick.Marker = plot.LogScale{}, plot.TickerFunc(sizeTicks)
	pad := max(1, (p.Y.Max-p.Y.Min)/8)
	p.Y.Min, p.Y.Max = max(0, p.Y.Min-pad), p.Y.Max+pad
	percents := p.Y.Tick.Marker
	p.Y.Tick.Marker = plot.TickerFunc(func(low, high float64) []plot.Tick { return percents.Ticks(low, min(high, 100)) })
	p.Add(painter(func(c draw.Canvas, x, _ func(float64) vg.Length) {
		at := x(float64(chosen))
		rule(c, at, fmt.Sprintf("chosen: %d", chosen), dashes, at > c.Center().X, c.Min.Y+9)
	}))
	return withKey(p, key)
}

func sizeTicks(_, high float64) []plot.Tick {
	var ticks []plot.Tick
	for v := 1.0; v <= high; v = roundStep(v * 1.5) {
		ticks = append(ticks, plot.Tick{Value: v, Label: strconv.Itoa(int(v))})
	}
	return ticks
}

// Threshold draws the share of each action along an input from low to high,
// with the threshold as it was (dashed) and as it is (solid).
func Threshold(input string, low, high float64, actions []Series, was, is Mark) Figure {
	p, key := newPercentPlot(input, "share of play"), newKey()
	p.Add(painter(func(c draw.Canvas, x, _ func(float64) vg.Length) {
		between := c.Rectangle
		between.Min.X, between.Max.X = x(math.Min(was.At, is.At)), x(math.Max(was.At, is.At))
		fill(c, between, tint(5, 0.14))
		rule(c, x(was.At), was.Name+": "+axisNumber(was.At), dashes, was.At < is.At, c.Max.Y-6)
		rule(c, x(is.At), is.Name+": "+axisNumber(is.At), nil, is.At < was.At, c.Max.Y-6)
	}))
	for i, s := range actions {
		addSeries(p, key, i, s.Name, s.percent())
	}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = low, high, -3, 114
	return withKey(p, key)
}

// rule draws a line down the plot at x, with a label to one side at height y.
func rule(c draw.Canvas, x vg.Length, label string, dashes []vg.Length, left bool, y vg.Length) {
	c.StrokeLine2(draw.LineStyle{Color: ink, Width: 1, Dashes: dashes}, x, c.Min.Y, x, c.Max.Y)
	style, at, room := textStyle(9.5, ink, draw.XLeft), x+4, c.Max.X-x
	if left {
		style.XAlign, at, room = draw.XRight, x-4, x-c.Min.X
	}
	c.FillText(style, vg.Point{X: at, Y: y}, fit(label, style, max(room, 60)))
}
