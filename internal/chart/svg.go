package chart

import (
	"bytes"
	"fmt"
	"regexp"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// An svgCanvas gives each text the width that it was measured at. The viewer
// picks the font, and a wider one would run out of its place.
type svgCanvas struct {
	*vgsvg.Canvas
	widths []vg.Length
}

func newSVG(w, h vg.Length) *svgCanvas { return &svgCanvas{Canvas: vgsvg.New(w, h)} }

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.widths = append(c.widths, face.Width(text))
	c.Canvas.FillString(face, at, text)
}

const svgFonts = `style="font-family:Liberation Sans,Arial,Helvetica,sans-serif;`

// Quotes and brackets in text are escaped, so these match only markup.
var (
	textTag   = regexp.MustCompile(`<text `)
	plotFonts = []byte(`style="font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`)
)

func (c *svgCanvas) bytes() []byte {
	var out bytes.Buffer
	_, _ = c.WriteTo(&out) // a Buffer takes every write
	next := 0
	return textTag.ReplaceAllFunc(bytes.ReplaceAll(out.Bytes(), plotFonts, []byte(svgFonts)), func([]byte) []byte {
		next++
		return fmt.Appendf(nil, `<text textLength="%.1f" lengthAdjust="spacingAndGlyphs" `, c.widths[next-1])
	})
}
