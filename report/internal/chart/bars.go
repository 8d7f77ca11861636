package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/playtree/playtree/internal/text/wording"
)

// A Bar is the Share of an action's Rows on which it was the likeliest.
type Bar struct {
	Action      string
	Rows, Share float64
	// Instead, unless it is empty, was most often the likeliest in its place.
	Instead string
}

// Foreseen draws a bar for each action.
func Foreseen(bars []Bar) Figure {
	const rowHeight, nameWidth, shareWidth = 17, 92, 34
	other := "another was"
	if slices.ContainsFunc(bars, func(b Bar) bool { return b.Instead != "" }) {
		other += " (the commonest is named)"
	}
	paint := func(c draw.Canvas) {
		left := c.Min.X + nameWidth + shareWidth
		for i, bar := range bars {
			y, end := c.Max.Y-(vg.Length(i)+0.5)*rowHeight, left+(c.Max.X-left)*vg.Length(bar.Share)
			c.FillText(rightText, vg.Point{X: left - shareWidth - 4, Y: y}, fit(bar.Action, rightText, nameWidth-4))
			c.FillText(rightText, vg.Point{X: left - 4, Y: y}, wording.Percent(bar.Share))
			fill(c, rect(left, y-7, end, y+7), tint(0, 0.35))
			fill(c, rect(end, y-7, c.Max.X, y+7), tint(1, 0.35))
			c.FillText(rightText, vg.Point{X: c.Max.X - 3, Y: y}, fit(bar.Instead, rightText, c.Max.X-left-6))
		}
	}
	return atWidths(func(l *layout) {
		l.chart, l.chartHeight = paint, vg.Length(len(bars))*rowHeight+2*margin
		for hue, name := range []string{"the same was likeliest", other} {
			l.addKey(name, swatch(func(c draw.Canvas) { fill(c, c.Rectangle, tint(hue, 0.35)) }))
		}
	})
}
