// Package chart draws the report's four kinds of chart from plain numbers, with
// gonum/plot. No chart relies on colour: lines differ in their marks, and areas
// carry text.
package chart

import (
	"bytes"
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// A Figure is a chart in each of its layouts, the widest first. The last suits a phone.
type Figure []layout

// A layout is a chart that is ready to be drawn.
type layout struct {
	w, h vg.Length
	draw func(draw.Canvas)
}

const (
	margin      vg.Length = 8
	titleHeight vg.Length = 26
	pngDPI                = 144

	// No text is smaller than fontSize.
	fontSize              vg.Length = 10
	phoneWidth, pageWidth vg.Length = 300, 470
)

// atWidths lays a chart out for a page and for a phone.
func atWidths(at func(w vg.Length) layout) Figure { return Figure{at(pageWidth), at(phoneWidth)} }

// SVG draws the figure under a title, on white, as a file of its own.
func (f Figure) SVG(title string) []byte {
	c := newSVG(f[0].w, f[0].h+titleHeight)
	f[0].page(draw.New(c), title)
	return c.bytes()
}

// An Inline is one layout as a bare svg element with no background, so that a
// page can put it in its own colours.
type Inline struct {
	// Room is the least width, in CSS pixels, at which its text is 11 pixels high.
	Room int
	SVG  []byte
}

// Inline draws each layout, the widest first.
func (f Figure) Inline() []Inline {
	var all []Inline
	for _, l := range f {
		c := newSVG(l.w, l.h)
		l.draw(draw.Crop(draw.New(c), margin, -margin, margin, -margin))
		svg := c.bytes()
		all = append(all, Inline{int(math.Ceil(float64(l.w * 11 / fontSize))), svg[bytes.Index(svg, []byte("<svg")):]})
	}
	return all
}

// PNG draws the figure under a title, on white.
func (f Figure) PNG(title string) ([]byte, error) {
	c := vgimg.NewWith(vgimg.UseWH(f[0].w, f[0].h+titleHeight), vgimg.UseDPI(pngDPI))
	f[0].page(draw.New(c), title)
	var out bytes.Buffer
	if _, err := (vgimg.PngCanvas{Canvas: c}).WriteTo(&out); err != nil {
		return nil, fmt.Errorf("drawing %q: %w", title, err)
	}
	return markPNG(out.Bytes()), nil
}

func (l layout) page(c draw.Canvas, title string) {
	fill(c, c.Rectangle, color.White)
	style := textStyle(12, ink, draw.XLeft)
	at := vg.Point{X: c.Min.X + margin, Y: c.Max.Y - titleHeight/2 - 2}
	c.FillText(style, at, fit(title, style, l.w-2*margin))
	l.draw(draw.Crop(c, margin, -margin, margin, -margin-titleHeight))
}

// newPlot returns empty axes in the charts' style.
func newPlot(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.TextStyle = textStyle(11, ink, draw.XCenter)
	p.Title.TextStyle.YAlign = draw.YTop
	p.Title.Padding = 6
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Color, axis.Tick.Color = muted, muted
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = sans(fontSize), ink
		axis.Tick.Label.Font, axis.Tick.Label.Color = sans(fontSize), muted
		axis.Tick.Length, axis.Padding, axis.Label.Padding = 4, 0, 4
	}
	p.X.Label.Text = fit(xLabel, p.X.Label.TextStyle, 190)
	p.Y.Label.Text = fit(yLabel, p.Y.Label.TextStyle, 170)
	return p
}

// newPercentPlot returns axes whose height is a percentage, with grid lines.
func newPercentPlot(xLabel, yLabel string) *plot.Plot {
	p := newPlot(xLabel, yLabel)
	p.Y.Tick.Marker = roundTicks("%")
	p.X.Tick.Marker = roundTicks("")
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: faint, Width: 0.5}})
	return p
}

// A painter is a plot.Plotter that draws by hand, given where values lie.
type painter func(c draw.Canvas, x, y func(float64) vg.Length)

func (paint painter) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	paint(c, x, y)
}

func fill(c draw.Canvas, r vg.Rectangle, colour color.Color) {
	c.SetColor(colour)
	c.Fill(r.Path())
}

func stroke(c draw.Canvas, r vg.Rectangle, style draw.LineStyle) {
	c.SetLineStyle(style)
	c.Stroke(r.Path())
}
