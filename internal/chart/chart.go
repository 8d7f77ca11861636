// Package chart draws the report's four kinds of chart from plain numbers, with
// gonum/plot. No chart relies on colour: lines differ in their marks, and areas
// carry text.
package chart

import (
	"bytes"
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Figure is a chart that is ready to be drawn.
type Figure struct {
	w, h vg.Length
	draw func(draw.Canvas)
}

const (
	margin      vg.Length = 8
	titleHeight vg.Length = 26
	pngDPI                = 144
)

// SVG draws the figure under a title, on white, as a file of its own.
func (f Figure) SVG(title string) []byte {
	c := vgsvg.New(f.w, f.h+titleHeight)
	f.page(draw.New(c), title)
	return svgBytes(c)
}

// Inline draws the figure as a bare svg element with no background, so that a
// page can put it in its own colours.
func (f Figure) Inline() []byte {
	c := vgsvg.New(f.w, f.h)
	f.draw(draw.Crop(draw.New(c), margin, -margin, margin, -margin))
	svg := svgBytes(c)
	return svg[bytes.Index(svg, []byte("<svg")):]
}

// PNG draws the figure under a title, on white.
func (f Figure) PNG(title string) ([]byte, error) {
	c := vgimg.NewWith(vgimg.UseWH(f.w, f.h+titleHeight), vgimg.UseDPI(pngDPI))
	f.page(draw.New(c), title)
	var out bytes.Buffer
	if _, err := (vgimg.PngCanvas{Canvas: c}).WriteTo(&out); err != nil {
		return nil, fmt.Errorf("drawing %q: %w", title, err)
	}
	return markPNG(out.Bytes()), nil
}

func (f Figure) page(c draw.Canvas, title string) {
	fill(c, c.Rectangle, color.White)
	style := textStyle(12, ink, draw.XLeft)
	at := vg.Point{X: c.Min.X + margin, Y: c.Max.Y - titleHeight/2 - 2}
	c.FillText(style, at, fit(title, style, f.w-2*margin))
	f.draw(draw.Crop(c, margin, -margin, margin, -margin-titleHeight))
}

const svgFonts = `style="font-family:Liberation Sans,Arial,Helvetica,sans-serif;`

func svgBytes(c *vgsvg.Canvas) []byte {
	var out bytes.Buffer
	_, _ = c.WriteTo(&out) // a Buffer takes every write
	// Few machines have the font that text was measured in, but Arial and
	// Helvetica have its widths. Quotes in text are escaped, so this matches
	// only attributes.
	return bytes.ReplaceAll(out.Bytes(),
		[]byte(`style="font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`),
		[]byte(svgFonts))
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
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = sans(10), ink
		axis.Tick.Label.Font, axis.Tick.Label.Color = sans(9), muted
		axis.Tick.Length, axis.Padding, axis.Label.Padding = 4, 0, 4
	}
	p.X.Label.Text = fit(xLabel, p.X.Label.TextStyle, 300)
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
