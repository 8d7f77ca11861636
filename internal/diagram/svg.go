package diagram

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
)

// SVG lays the picture out and draws it. The file needs no script, style sheet
// or font, so that it looks the same in a browser, a wiki and an editor.
func (p *Picture) SVG() []byte {
	sheets := p.sheets()
	w, h := arrange(sheets)
	var out bytes.Buffer
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g"`+
		` font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" font-size="%[3]g" xml:space="preserve">`+"\n",
		w, h, boxFont)
	fmt.Fprintf(&out, "<rect width=\"%g\" height=\"%g\" fill=\"#ffffff\"/>\n", w, h)
	for _, s := range sheets {
		fmt.Fprintf(&out, "<g transform=\"translate(%g %g)\">\n", s.origin.x, s.origin.y)
		fmt.Fprintf(&out, "<rect width=\"%g\" height=\"%g\" rx=\"10\" fill=\"#f7f8fa\" stroke=\"#e1e5eb\"/>\n",
			s.w, s.h)
		// Edges share trunks, so the quiet ones go under the rest.
		for _, quiet := range []bool{true, false} {
			for _, e := range s.edges {
				if (e.Rows == 0) == quiet {
					p.svgEdge(&out, e)
				}
			}
		}
		for _, b := range s.boxes {
			svgBox(&out, b)
		}
		out.WriteString("</g>\n")
	}
	out.WriteString("</svg>\n")
	return out.Bytes()
}

func (p *Picture) sheets() (sheets []*sheet) {
	if len(p.States) > 0 {
		sheets = append(sheets, placeStates(p.States))
	}
	return append(sheets, lists.Map(p.Panels, placeTree)...)
}

func (p *Picture) svgEdge(out *bytes.Buffer, e placedEdge) {
	colour, width := p.pen(e.Edge)
	last := len(e.path) - 1
	end := e.path[last]
	if e.arrow {
		side := 3 + width/2
		base := toward(end, e.path[last-1], 8)
		dx, dy := (end.y-base.y)/8*side, (end.x-base.x)/8*side
		fmt.Fprintf(out, "<path d=\"M%sL%sL%sz\" fill=\"%s\"/>",
			end, point{base.x + dx, base.y + dy}, point{base.x - dx, base.y - dy}, colour)
		end = toward(end, base, 7)
	}
	fmt.Fprintf(out, `<path d="M%s`, e.path[0])
	for i := 1; i < last; i++ {
		corner := e.path[i]
		fmt.Fprintf(out, "L%sQ%s %s", toward(corner, e.path[i-1], 6), corner, toward(corner, e.path[i+1], 6))
	}
	fmt.Fprintf(out, `L%s" fill="none" stroke="%s" stroke-width="%g"/>`, end, colour, width)
	top := e.at.y - float64(len(e.lines)-1)*lineHeight
	svgText(out, e.lines, point{e.at.x, top}, fmt.Sprintf(`font-size="%g" fill="%s"`, captionFont, muted))
	out.WriteByte('\n')
}

// toward returns the point at distance d from a on the way to b.
func toward(a, b point, d float64) point {
	share := d / max(d, math.Hypot(b.x-a.x, b.y-a.y))
	return point{a.x + (b.x-a.x)*share, a.y + (b.y-a.y)*share}
}

func (p point) String() string { return fmt.Sprintf("%g %g", tenths(p.x), tenths(p.y)) }

func tenths(v float64) float64 { return math.Round(v*10) / 10 }

func svgBox(out *bytes.Buffer, b placedBox) {
	if b.Link != nil {
		fmt.Fprintf(out, `<a href="#%s">`, b.Link.ID)
	}
	fmt.Fprintf(out, `<g id="%s" class="%s">`, b.ID, b.Shape)
	if tip := b.tip(); tip != "" {
		fmt.Fprintf(out, "<title>%s</title>", html.EscapeString(tip))
	}
	p := b.look()
	fmt.Fprintf(out, `<%s fill="%s" stroke="%s" stroke-width="%g"`, b.outline(), p.fill, p.stroke, p.width)
	if p.dashed {
		out.WriteString(` stroke-dasharray="5 3"`)
	}
	out.WriteString("/>")
	style := fmt.Sprintf(`text-anchor="middle" fill="%s"`, p.text)
	if b.isBold() {
		style += ` font-weight="bold"`
	}
	svgText(out, b.lines, point{b.x + b.w/2, b.y + 4.5 - float64(len(b.lines)-1)*lineHeight/2}, style)
	out.WriteString("</g>")
	if b.Link != nil {
		out.WriteString("</a>")
	}
	out.WriteByte('\n')
}

// tip is what hovering over a box tells: its line, its comment, and any text
// that did not fit.
func (b placedBox) tip() string {
	parts := []string{"", strings.TrimSpace(b.Source.File + " " + b.Source.Node), b.Source.Note}
	if b.Source.Line > 0 {
		parts[0] = fmt.Sprintf("line %d", b.Source.Line)
	}
	if len(b.lines) > 1 {
		parts = append(parts, b.Text)
	}
	return wording.Visible(strings.Join(lists.Without(parts, []string{""}), ": "))
}

// outline is the element that draws the box's shape, without its paint.
func (b placedBox) outline() string {
	top := b.y - b.h/2
	if b.Shape == ShapeTest {
		return fmt.Sprintf(`path d="M%sl10 %gh%gl10 %gl-10 %gh%gz"`,
			point{b.x, b.y}, -b.h/2, b.w-20, b.h/2, b.h/2, 20-b.w)
	}
	if b.Shape == ShapeUse {
		return fmt.Sprintf(`path d="M%sh%gv%gh%gzm6 0v%gm%g 0v%g"`, point{b.x, top}, b.w, b.h, -b.w, b.h, b.w-12, -b.h)
	}
	return fmt.Sprintf(`rect x="%g" y="%g" width="%g" height="%g" rx="%g"`, b.x, top, b.w, b.h, b.look().radius)
}

// svgText draws lines, the first with its baseline at at.
func svgText(out *bytes.Buffer, lines []string, at point, style string) {
	for i, line := range lines {
		if line != "" {
			fmt.Fprintf(out, `<text x="%g" y="%g" %s>%s</text>`,
				tenths(at.x), tenths(at.y+float64(i)*lineHeight), style, html.EscapeString(line))
		}
	}
}
