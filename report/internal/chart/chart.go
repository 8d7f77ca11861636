// Package chart draws the report's four kinds of chart, with gonum/plot. No chart relies on colour: lines
// differ in their marks, and areas carry text.
package chart

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"html/template"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/playtree/playtree/internal/lists"
)

// A Figure is a chart in each of its layouts, the widest first. The last suits a phone.
type Figure []layout

// A layout is a chart that is ready to be drawn, over a key that names its lines or its colours. There the key
// hides no data.
type layout struct {
	w, chartHeight vg.Length
	chart          func(draw.Canvas)
	key            []keyEntry
	// next is where the key's next entry would go, rightwards and down from its top left.
	next vg.Point
}

type keyEntry struct {
	name   string
	at     vg.Point
	swatch []plot.Thumbnailer
}

// A swatch is a plot.Thumbnailer that draws by hand.
type swatch func(c draw.Canvas)

func (s swatch) Thumbnail(c *draw.Canvas) { s(*c) }

const (
	margin       vg.Length = 8
	titleHeight  vg.Length = 26
	keyRowHeight vg.Length = 16
	swatchWidth  vg.Length = 22

	// No text is smaller than fontSize.
	fontSize              vg.Length = 10
	phoneWidth, pageWidth vg.Length = 300, 470
)

// atWidths lays a chart out at some widths or, with none, for a page and for a phone.
func atWidths(layOut func(*layout), widths ...vg.Length) (f Figure) {
	if widths == nil {
		widths = []vg.Length{pageWidth, phoneWidth}
	}
	for _, w := range widths {
		f = append(f, layout{w: w})
		layOut(&f[len(f)-1])
	}
	return f
}

func (l *layout) addKey(name string, swatch ...plot.Thumbnailer) {
	const gap = 14
	name = fit(name, leftText, 200)
	width := swatchWidth + 4 + leftText.Width(name)
	if l.next.X+width > l.w-2*margin {
		l.next = vg.Point{Y: l.next.Y + keyRowHeight}
	}
	l.key = append(l.key, keyEntry{name, l.next, swatch})
	l.next.X += width + gap
}

func (l layout) height() vg.Length { return l.chartHeight + l.next.Y + keyRowHeight + 6 }

// draw draws the layout at the foot of a canvas, under a title on white unless that is empty.
func (l layout) draw(canvas vg.CanvasSizer, title string) {
	c := draw.New(canvas)
	if style := textStyle(12, draw.XLeft); title != "" {
		fill(c, c.Rectangle, color.White)
		c.FillText(style, vg.Point{X: margin, Y: c.Max.Y - titleHeight/2 - 2}, fit(title, style, l.w-2*margin))
	}
	c.Max.Y = l.height()
	c = draw.Crop(c, margin, -margin, margin, -margin)
	l.chart(draw.Crop(c, 0, 0, l.height()-l.chartHeight, 0))
	for _, e := range l.key {
		at := vg.Point{X: c.Min.X + e.at.X, Y: c.Min.Y + l.next.Y - e.at.Y + keyRowHeight/2}
		for _, part := range e.swatch {
			part.Thumbnail(&draw.Canvas{Canvas: c.Canvas, Rectangle: rect(at.X, at.Y-6, at.X+swatchWidth, at.Y+6)})
		}
		c.FillText(leftText, at.Add(vg.Point{X: swatchWidth + 4}), e.name)
	}
}

// SVG draws the figure under a title, on white, as a file of its own.
func (f Figure) SVG(title string) []byte { return []byte(f[0].svg(f[0].height()+titleHeight, title)) }

// An Inline is one layout as a bare svg element with no background, so that a
// page can put it in its own colours.
type Inline struct {
	// Room is the least width, in CSS pixels, at which its text is 11 pixels high.
	Room int
	SVG  template.HTML
}

// Inline draws each layout, the widest first.
func (f Figure) Inline() []Inline {
	return lists.Map(f, func(l layout) Inline {
		svg := l.svg(l.height(), "") // its writer has escaped all text
		return Inline{int(math.Ceil(float64(l.w * 11 / fontSize))), template.HTML(svg[strings.Index(svg, "<svg"):])}
	})
}

// An svgCanvas notes the width that each text was measured at.
type svgCanvas struct {
	*vgsvg.Canvas
	widths []vg.Length
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.widths = append(c.widths, face.Width(text))
	c.Canvas.FillString(face, at, text)
}

// svg holds each text to its width. The viewer picks the font, and a wider one would run out of its place.
func (l layout) svg(height vg.Length, title string) string {
	c := &svgCanvas{Canvas: vgsvg.New(l.w, height)}
	l.draw(c, title)
	var out strings.Builder
	_, _ = c.WriteTo(&out) // a Builder takes every write
	// Quotes and brackets in text are escaped, so these match only markup.
	const plotFonts = `style="font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`
	const fonts = `style="font-family:Liberation Sans,Arial,Helvetica,sans-serif;`
	pieces := strings.SplitAfter(strings.ReplaceAll(out.String(), plotFonts, fonts), "<text ")
	for i, width := range c.widths {
		pieces[i] += fmt.Sprintf(`textLength="%.1f" lengthAdjust="spacingAndGlyphs" `, width)
	}
	return strings.Join(pieces, "")
}

// PNG draws the figure under a title, on white. After its header stands a chunk of text that names playtree,
// so that the file is known again.
func (f Figure) PNG(title string) ([]byte, error) {
	c := vgimg.NewWith(vgimg.UseWH(f[0].w, f[0].height()+titleHeight), vgimg.UseDPI(144))
	f[0].draw(c, title)
	var out bytes.Buffer
	if _, err := (vgimg.PngCanvas{Canvas: c}).WriteTo(&out); err != nil {
		return nil, fmt.Errorf("drawing %q: %w", title, err)
	}
	const mark, typeSize, headerEnd = "tEXtSoftware\x00playtree", 4, 33
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(mark)-typeSize)), mark...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE([]byte(mark)))
	return slices.Insert(out.Bytes(), headerEnd, chunk...), nil
}
