package chart

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
)

// The report's style sheet finds these three by value, to swap them in the dark.
var (
	ink   = color.NRGBA{0x1f, 0x27, 0x33, 0xff}
	muted = color.NRGBA{0x56, 0x61, 0x73, 0xff}
	faint = color.NRGBA{0xd5, 0xda, 0xe2, 0xff}
)

// hues are of middle brightness, so that they show on white and on black.
var hues = []color.NRGBA{
	{0x2f, 0x8a, 0xd8, 0xff}, {0xe8, 0x82, 0x1a, 0xff}, {0x2c, 0xa2, 0x62, 0xff}, {0xdc, 0x50, 0x50, 0xff},
	{0x93, 0x6f, 0xdc, 0xff}, {0xb8, 0xa0, 0x12, 0xff}, {0x1a, 0xa7, 0xa0, 0xff}, {0xd6, 0x5c, 0xa8, 0xff},
	{0x7f, 0xb0, 0x2c, 0xff}, {0xa5, 0x71, 0x48, 0xff}, {0x5a, 0x66, 0xe0, 0xff}, {0x85, 0x90, 0x9e, 0xff},
}

// Background returns a CSS background for the ith of any number of things. Past the hues, it adds stripes.
func Background(i int) string {
	c := hues[i%len(hues)]
	hue := fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	if round := i / len(hues); round > 0 {
		return fmt.Sprintf("repeating-linear-gradient(%ddeg, %s 0 3px, #fff 3px 5px)", 45*(round-1), hue)
	}
	return hue
}

// tint is the ith hue, thinned so that text can be read over it.
func tint(i int, strength float64) color.NRGBA {
	c := hues[i%len(hues)]
	c.A = uint8(255 * strength)
	return c
}

var (
	leftText    = textStyle(fontSize, draw.XLeft)
	centredText = textStyle(fontSize, draw.XCenter)
	rightText   = textStyle(fontSize, draw.XRight)
)

func textStyle(size vg.Length, align draw.XAlignment) draw.TextStyle {
	const middleOfLetters = -0.36 // centres text by its small letters; draw.YCenter sets it low
	sans := font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	handler := plot.DefaultTextHandler
	return draw.TextStyle{Color: ink, Font: sans, XAlign: align, YAlign: middleOfLetters, Handler: handler}
}

// fit makes a user's text one line of at most the given width, cutting out its
// middle if need be: long names tend to differ at their ends.
func fit(s string, style draw.TextStyle, width vg.Length) string {
	runes := []rune(wording.Visible(s))
	s = padded(string(runes))
	for keep := min(len(runes)/2, 60); keep > 0 && style.Width(s) > width; keep-- {
		s = padded(string(runes[:keep]) + "…" + string(runes[len(runes)-keep:]))
	}
	return s
}

// padded adds a space for each East Asian character. The font that text is
// measured in lacks them, and counts each as a space narrower than it is drawn.
func padded(s string) string {
	isWide := func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
	}
	return s + strings.Repeat(" ", lists.Count([]rune(s), isWide))
}

// newPlot returns empty axes in the charts' style.
func newPlot(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.TextStyle = textStyle(11, draw.XCenter)
	p.Title.TextStyle.YAlign, p.Title.Padding = draw.YTop, 6
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Color, axis.Tick.Color = muted, muted
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = leftText.Font, ink
		axis.Tick.Label.Font, axis.Tick.Label.Color = leftText.Font, muted
		axis.Tick.Length, axis.Padding, axis.Label.Padding = 4, 0, 4
		axis.Tick.Marker = plot.TickerFunc(func(low, high float64) []plot.Tick { return roundTicks(low, high, "") })
	}
	p.X.Label.Text, p.Y.Label.Text = fit(xLabel, leftText, 190), fit(yLabel, leftText, 170)
	return p
}

// Drawable reports whether an axis has a length that its ticks can divide.
func Drawable(low, high float64) bool {
	length := high - low
	return length > 1e-9*math.Abs(low) && length > 1e-100 && length < 1e100
}

// roundTicks marks about five round values, spelled without trailing zeros.
func roundTicks(low, high float64, unit string) (ticks []plot.Tick) {
	step := roundStep((high - low) / 7)
	for i := range 9 {
		if v := (math.Ceil(low/step) + float64(i)) * step; v <= high {
			ticks = append(ticks, plot.Tick{Value: v, Label: axisNumber(v) + unit})
		}
	}
	return ticks
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that is at
// least step.
func roundStep(step float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(step)))
	for _, m := range []float64{1, 2, 5} {
		if m*power >= step {
			return m * power
		}
	}
	return 10 * power
}

// axisNumber spells a value on an axis, without the noise of binary fractions.
func axisNumber(v float64) string { return strconv.FormatFloat(v, 'g', 10, 64) }

// A painter is a plot.Plotter that draws by hand, given where values lie.
type painter func(c draw.Canvas, x, y func(float64) vg.Length)

func (paint painter) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	paint(c, x, y)
}

func rect(left, bottom, right, top vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: right, Y: top}}
}

func fill(c draw.Canvas, r vg.Rectangle, colour color.Color) {
	c.SetColor(colour)
	c.Fill(r.Path())
}

func stroke(c draw.Canvas, path vg.Path, colour color.Color, width vg.Length) {
	c.SetLineStyle(draw.LineStyle{Color: colour, Width: width})
	c.Stroke(path)
}
