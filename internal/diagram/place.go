package diagram

import (
	"math"
	"slices"
)

// Lengths are in pixels.
const (
	boxFont     = 13.0
	captionFont = 11.0
	lineHeight  = 16.0
	rowGap      = 10.0 // between the rows of a column
	chainGap    = 28.0 // between the links of a chain, for the arrow and its caption
	trunkInset  = 20.0 // from a box's left side to the line that leaves below it
	forkGap     = 14.0 // from a box's right side to where its edges part
	panelPad    = 18.0
	panelGap    = 16.0
)

type point struct{ x, y float64 }

// A placedBox has its left side at x and its middle at y.
type placedBox struct {
	*Box
	lines      []string
	x, y, w, h float64
}

// A placedEdge runs along path. Its caption has its bottom left corner at at.
type placedEdge struct {
	Edge
	path  []point
	arrow bool
	lines []string
	at    point
}

// A sheet is one panel with a place for everything, in its own coordinates.
type sheet struct {
	boxes  []placedBox
	edges  []placedEdge
	w, h   float64
	origin point
}

func measure(b *Box) placedBox {
	lines := wrap(b.Text)
	w := textWidth(lines, boxFont) + 22
	if b.isBold() {
		w *= 1.08
	} else if b.Shape == ShapeTest || b.Shape == ShapeUse {
		w += 10
	}
	return placedBox{Box: b, lines: lines, w: math.Ceil(max(w, 2*trunkInset)), h: float64(len(lines))*lineHeight + 12}
}

func (s *sheet) add(b placedBox) {
	s.boxes = append(s.boxes, b)
	s.cover(b.x+b.w, b.y+b.h/2)
}

func (s *sheet) connect(e Edge, arrow bool, at point, path ...point) {
	lines := wrap(e.caption())
	s.edges = append(s.edges, placedEdge{e, path, arrow, lines, at})
	s.cover(at.x+textWidth(lines, captionFont), at.y)
	for _, p := range path {
		s.cover(p.x, p.y)
	}
}

func (s *sheet) cover(x, y float64) {
	s.w, s.h = max(s.w, math.Ceil(x+panelPad)), max(s.h, math.Ceil(y+panelPad))
}

// placeTree gives every leaf a row of its own, so nothing overlaps, no edges
// cross, and the panel grows down with the leaves and across with the depth.
func placeTree(root *Box) *sheet {
	var s sheet
	s.place(root, panelPad, panelPad, column{})
	return &s
}

// A column lines up boxes that stand one over another, and those to their right.
type column struct {
	w    float64 // of the boxes
	room float64 // for the captions to their right
}

// place puts box, and all that it leads to, below top and to the right of x. It
// returns the box and the bottom of them all.
func (s *sheet) place(box *Box, x, top float64, in column) (placedBox, float64) {
	b := measure(box)
	if in == (column{}) {
		in = chainColumn(box)
	}
	b.x, b.y = x, top+rowHeight(box)/2
	if len(box.Edges) > 0 && box.Edges[0].Side == Right {
		b.w = max(b.w, in.w)
	}
	s.add(b)
	bottom := s.placeRight(b, top, in.room)
	trunk := point{x + trunkInset, b.y + b.h/2}
	indent := trunk.x + captionRoom(box, Under) + 16
	widths := leafRowWidths(box)
	for _, e := range box.Edges {
		var to placedBox
		switch e.Side {
		case Right: // placed already
		case Down:
			to, bottom = s.place(e.To, x, max(bottom+rowGap, trunk.y+chainGap), in)
			s.connect(e, true, point{trunk.x + 8, trunk.y + 16}, trunk, point{trunk.x, to.y - to.h/2})
		case Under:
			to, bottom = s.place(e.To, indent, bottom+rowGap, column{w: widths[e.To.Shape]})
			s.connect(e, false, point{trunk.x + 8, to.y - 5}, trunk, point{trunk.x, to.y}, point{to.x, to.y})
		}
	}
	return b, bottom
}

func (s *sheet) placeRight(b placedBox, top, room float64) (bottom float64) {
	bottom = b.y + b.h/2
	from := point{b.x + b.w, b.y}
	fork := from.x
	if len(b.Edges) > 1 && b.Edges[1].Side == Right {
		fork += forkGap
	}
	x := fork + max(room, captionRoom(b.Box, Right)) + 26
	for i, e := range b.Edges {
		if e.Side != Right {
			break
		}
		if i == 0 {
			top = b.y - rowHeight(e.To)/2
		}
		to, end := s.place(e.To, x, top, column{})
		path := []point{from, {fork, from.y}, {fork, to.y}, {to.x, to.y}}
		if i == 0 {
			path = []point{from, {to.x, to.y}}
		}
		s.connect(e, true, point{fork + 8, to.y - 5}, path...)
		bottom = max(bottom, end)
		top = end + rowGap
	}
	return bottom
}

// rowHeight is the height of the tallest box on the row that box begins.
func rowHeight(box *Box) float64 {
	h := measure(box).h
	if len(box.Edges) > 0 && box.Edges[0].Side == Right {
		return max(h, rowHeight(box.Edges[0].To))
	}
	return h
}

// chainColumn lines up the tests of the chain that box begins.
func chainColumn(box *Box) column {
	var c column
	for box.Shape == ShapeTest && len(box.Edges) > 0 {
		c = column{max(c.w, measure(box).w), max(c.room, captionRoom(box, Right))}
		last := box.Edges[len(box.Edges)-1]
		if last.Side != Down {
			break
		}
		box = last.To
	}
	return c
}

// leafRowWidths gives, for each shape, the width that lines up the leaves
// beside the rows under box.
func leafRowWidths(box *Box) map[Shape]float64 {
	widths := map[Shape]float64{}
	for _, e := range box.Edges {
		if e.Side == Under && len(e.To.Edges) > 0 && e.To.Edges[0].Side == Right {
			widths[e.To.Shape] = max(widths[e.To.Shape], measure(e.To).w)
		}
	}
	return widths
}

// captionRoom is the width of the widest caption on one side of a box.
func captionRoom(box *Box, side Side) float64 {
	w := 0.0
	for _, e := range box.Edges {
		if e.Side == side {
			w = max(w, textWidth(wrap(e.caption()), captionFont))
		}
	}
	return math.Ceil(w)
}

// arrange deals sheets, in order, into the columns that best fit a screen, and
// returns the page's size.
func arrange(sheets []*sheet) (w, h float64) {
	var tallest, total float64
	for _, s := range sheets {
		tallest, total = max(tallest, s.h), total+s.h+panelGap
	}
	best, bestSize := 0.0, math.Inf(1)
	for limit := total + panelGap; limit >= tallest; limit *= 0.95 {
		if w, h := deal(sheets, limit); max(w/1.4, h, 600) < bestSize {
			best, bestSize = limit, max(w/1.4, h, 600)
		}
	}
	w, h = deal(sheets, best)
	right := w
	for i, s := range slices.Backward(sheets) {
		if i+1 < len(sheets) && sheets[i+1].origin.x > s.origin.x {
			right = sheets[i+1].origin.x
		}
		s.w = right - panelGap - s.origin.x
	}
	return w, h
}

// deal fills one column after another, down to limit.
func deal(sheets []*sheet, limit float64) (w, h float64) {
	at := point{panelGap, panelGap}
	for _, s := range sheets {
		if at.y > panelGap && at.y+s.h+panelGap > limit {
			at = point{w, panelGap}
		}
		s.origin = at
		at.y += s.h + panelGap
		w, h = max(w, at.x+s.w+panelGap), max(h, at.y)
	}
	return w, h
}
