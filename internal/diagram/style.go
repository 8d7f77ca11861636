package diagram

import "math"

// The colours of lines and text.
const (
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

func (b *Box) paint() paint {
	p := paint{fill: "#ffffff", stroke: muted, text: ink, width: 1}
	switch b.Shape {
	case ShapeRoot, ShapeState:
		p.fill, p.stroke, p.text = "#2c3a4f", "#2c3a4f", "#ffffff"
	case ShapeTest:
	case ShapeDice:
		p.fill, p.stroke = "#fff7e0", "#a37a12"
	case ShapeGroup:
		p.fill, p.stroke = "#e8ecf2", edgeInk
	case ShapeUse:
		p.stroke, p.text = linkInk, linkInk
	case ShapePlain:
		p.stroke, p.text = quietInk, muted
	case ShapeAction:
		p.fill, p.stroke, p.dashed = actionFills[b.Colour%len(actionFills)], ink, b.Action.Minor
		if b.Action.Commit {
			p.width = 2.5
		}
	}
	return p
}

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

// walk visits every box of a panel, each before those that it leads to.
func walk(box *Box, visit func(*Box)) {
	visit(box)
	for _, e := range box.Edges {
		walk(e.To, visit)
	}
}
