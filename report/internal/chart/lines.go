package chart

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/lists"
)

const (
	plotHeight = 230
	maxLines   = 6 // actions drawn around a threshold
)

var (
	dashes = []vg.Length{4, 3}
	marks  = [maxLines]draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{},
		draw.CrossGlyph{}, draw.RingGlyph{}, draw.SquareGlyph{},
	}
)

// percentPlot makes the layout's chart one whose height is a percentage, with grid lines.
func (l *layout) percentPlot(xLabel, yLabel string) *plot.Plot {
	p := newPlot(xLabel, yLabel)
	p.Y.Tick.Marker = plot.TickerFunc(func(low, high float64) []plot.Tick {
		return roundTicks(low, min(high, 100), "%")
	})
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: faint, Width: 0.5}})
	l.chart, l.chartHeight = p.Draw, plotHeight
	return p
}

// addLine draws points joined by a line, in the ith hue and mark.
func (l *layout) addLine(p *plot.Plot, i int, name string, points plotter.XYs) {
	line := &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: hues[i], Width: 1.4}}
	dots := &plotter.Scatter{XYs: points, GlyphStyle: draw.GlyphStyle{Color: hues[i], Radius: 2.4, Shape: marks[i]}}
	p.Add(line, dots)
	l.addKey(name, line, dots)
}

// Sizes draws accuracy against a tree's leaves, and marks the chosen size. The curve has at least one point.
func Sizes(curve []id3.Point, chosen int) Figure {
	var heldOut, learned plotter.XYs
	for _, size := range curve {
		heldOut = append(heldOut, plotter.XY{X: float64(max(size.Leaves, 1)), Y: 100 * size.Accuracy})
		learned = append(learned, plotter.XY{X: float64(max(size.Leaves, 1)), Y: 100 * size.TrainingAccuracy})
	}
	chosen = max(chosen, 1)
	return atWidths(func(l *layout) {
		p := l.percentPlot("leaves", "accuracy")
		// The two often coincide, so one is a wide band that shows around the other.
		band := &plotter.Line{XYs: learned, LineStyle: draw.LineStyle{Color: tint(1, 0.5), Width: 7}}
		ring := draw.GlyphStyle{Color: hues[1], Radius: 5, Shape: draw.RingGlyph{}}
		ends := &plotter.Scatter{XYs: learned, GlyphStyle: ring}
		p.Add(band, ends)
		l.addLine(p, 0, "on play held back", heldOut)
		l.addKey("on play learned from", band, ends)
		p.X.Min, p.X.Max = 1, 1.1*max(p.X.Max, float64(chosen), 2)
		p.X.Scale, p.X.Tick.Marker = plot.LogScale{}, plot.TickerFunc(sizeTicks)
		pad := max(1, (p.Y.Max-p.Y.Min)/8)
		p.Y.Min, p.Y.Max = max(0, p.Y.Min-pad), p.Y.Max+pad
		p.Add(painter(func(c draw.Canvas, x, _ func(float64) vg.Length) {
			at := x(float64(chosen))
			rule(c, at, fmt.Sprintf("chosen: %d", chosen), dashes, at > c.Center().X, c.Min.Y+9)
		}))
	})
}

func sizeTicks(_, high float64) []plot.Tick {
	var ticks []plot.Tick
	for v := 1.0; v <= high; v = roundStep(v * 1.5) {
		ticks = append(ticks, plot.Tick{Value: v, Label: strconv.Itoa(int(v))})
	}
	return ticks
}

// Threshold draws the share of each action around a threshold as it was designed (dashed) and as it is in play
// (solid). It returns nil where there is nothing to draw.
func Threshold(t *compare.Threshold) Figure {
	if t == nil || len(t.Around) == 0 {
		return nil
	}
	low, high := min(t.Around[0].Low, t.From, t.To), max(t.Around[len(t.Around)-1].High, t.From, t.To)
	actions, lines := shares(t.Around)
	if len(actions) == 0 || !Drawable(low, high) {
		return nil
	}
	return atWidths(func(l *layout) {
		p := l.percentPlot(cmp.Or(t.Input, "seconds"), "share of play")
		p.Add(painter(func(c draw.Canvas, x, _ func(float64) vg.Length) {
			fill(c, rect(x(min(t.From, t.To)), c.Min.Y, x(max(t.From, t.To)), c.Max.Y), tint(5, 0.14))
			rule(c, x(t.From), "designed: "+axisNumber(t.From), dashes, t.From < t.To, c.Max.Y-6)
			rule(c, x(t.To), "in play: "+axisNumber(t.To), nil, t.To < t.From, c.Max.Y-18)
		}))
		for i, action := range actions {
			l.addLine(p, i, action, lines[action])
		}
		p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = low, high, -3, 124
	})
}

// shares returns the most played actions, and the percentage that each has of each bin with any play.
func shares(bins []compare.Bin) (actions []string, lines map[string]plotter.XYs) {
	totals, lines := map[string]float64{}, map[string]plotter.XYs{}
	for _, bin := range bins {
		for action, rows := range bin.Actions {
			totals[action] += rows
		}
	}
	actions = Ranked(totals)
	for _, bin := range bins {
		sum := floats.Sum(lists.Map(actions, func(action string) float64 { return bin.Actions[action] }))
		for i := 0; i < len(actions) && sum > 0; i++ {
			point := plotter.XY{X: (bin.Low + bin.High) / 2, Y: 100 * (bin.Actions[actions[i]] / sum)}
			lines[actions[i]] = append(lines[actions[i]], point)
		}
	}
	return actions[:min(len(lines), maxLines)], lines
}

// Ranked returns the keys of some totals, the greatest first.
func Ranked(totals map[string]float64) []string {
	return slices.SortedFunc(maps.Keys(totals), func(a, b string) int {
		return cmp.Or(cmp.Compare(totals[b], totals[a]), cmp.Compare(a, b))
	})
}

// rule draws a line down the plot at x, with a label at height y, to the given side as far as there is room.
func rule(c draw.Canvas, x vg.Length, label string, dashes []vg.Length, left bool, y vg.Length) {
	c.StrokeLine2(draw.LineStyle{Color: ink, Width: 1, Dashes: dashes}, x, c.Min.Y, x, c.Max.Y)
	label = fit(label, leftText, c.Size().X/2-4)
	width, at := leftText.Width(label), x+4
	if left && x-4-width >= c.Min.X || at+width > c.Max.X {
		at = x - 4 - width
	}
	c.FillText(leftText, vg.Point{X: at, Y: y}, label)
}
