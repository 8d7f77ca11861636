package diagram

import "math"

// The colours of boxes, lines and text.
const (
	white    = "#ffffff"
	navy     = "#2c3a4f"
	ink      = "#1f2733"
	muted    = "#566173"
	edgeInk  = "#7d8898"
	linkInk  = "#1f5fbf"
	quietInk = "#c3cad4" // an edge that no row took
)

// actionFills are light enough to carry dark text. They repeat after twelve
// actions, which the text tells apart.
var actionFills = []string{
	"#bfe0f7", "#ffd9a8", "#bfe8c9", "#f8c6c6", "#dccff5", "#f6eca0",
	"#b5ebe6", "#f7cbe6", "#d9e7ae", "#e6d3c0", "#c8d0fa", "#dfe3e8",
}

// A paint is how a box is coloured, in any format.
type paint struct {
	fill, stroke, text string
	width              float64
	dashed             bool
}

// A look is how a shape is drawn, in each format.
type look struct {
	paint
	dot, mermaid string
	// radius is that of its corners in SVG.
	radius float64
}

var looks = map[Shape]look{
	ShapeRoot:   {paint{navy, navy, white, 1, false}, "box", "(%s)", 5},
	ShapeState:  {paint{navy, navy, white, 1, false}, "box", "([%s])", 14},
	ShapeTest:   {paint{white, muted, ink, 1, false}, "hexagon, margin=0.03", "{{%s}}", 0},
	ShapeDice:   {paint{"#fff7e0", "#a37a12", ink, 1, false}, "ellipse", "([%s])", 14},
	ShapeGroup:  {paint{"#e8ecf2", edgeInk, ink, 1, false}, "box", "(%s)", 5},
	ShapeAction: {paint{white, ink, ink, 1, false}, "box", "(%s)", 5},
	ShapeUse:    {paint{white, linkInk, linkInk, 1, false}, "box, peripheries=2", "[[%s]]", 0},
	ShapePlain:  {paint{white, quietInk, muted, 1, false}, "box", "([%s])", 14},
}

func (b *Box) look() look {
	l := looks[b.Shape]
	if b.Shape == ShapeAction {
		l.fill, l.dashed = actionFills[b.Colour%len(actionFills)], b.Action.Minor
	}
	if b.Action.Commit {
		l.width = 2.5
	}
	return l
}

func (b *Box) isBold() bool { return b.Shape == ShapeRoot || b.Shape == ShapeState }

// pen returns the colour and the width of an edge. The width grows with the
// root of its traffic, so that light traffic still shows.
func (p *Picture) pen(e Edge) (colour string, width float64) {
	switch e.Rows {
	case Uncounted:
		return edgeInk, 1.2
	case 0:
		return quietInk, 1
	}
	share := min(1, e.Rows/p.busiest)
	return edgeInk, math.Round(10+40*math.Sqrt(share)) / 10
}
