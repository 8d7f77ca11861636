package diagram

import (
	"cmp"
	"math"
	"slices"
)

// States stand in one column. A transition to a later state runs down the right
// of it, and one to an earlier state up the left, so that both turn clockwise.
// Each has a row of its own at both ends, and a lane to itself between them.

const (
	laneGap   = 14.0
	stateGap  = 22.0
	entryRoom = 26.0 // above the first state, for the arrow that marks it
)

// A route is one transition on its way round the column.
type route struct {
	Edge
	from, to     int // positions in the column
	lane         int
	leave, enter float64 // heights, from the top of the state at that end
}

func (r *route) span() (first, last int) { return min(r.from, r.to), max(r.from, r.to) }

func (r *route) length() int { return max(r.from-r.to, r.to-r.from) }

// A flank is the routes on one side of the column, shortest first.
type flank struct {
	routes []*route
	lanes  int
	room   float64 // for captions, between the column and the first lane
}

func placeStates(states []*Box) *sheet {
	right, left := flanks(states)
	x := panelPad + left.room + float64(left.lanes)*laneGap
	w := 0.0
	for _, state := range states {
		w = max(w, measure(state).w)
	}
	var s sheet
	tops := []float64{panelPad + entryRoom}
	for i, state := range states {
		b := measure(state)
		b.h = max(b.h+8, right.ports(i), left.ports(i))
		b.x, b.y, b.w = x, tops[i]+b.h/2, w
		s.add(b)
		tops = append(tops, tops[i]+b.h+stateGap)
	}
	entry := Edge{To: states[0], Label: "start", Rows: Uncounted}
	s.connect(entry, true, point{x + w/2 + 8, panelPad + 10}, point{x + w/2, panelPad}, point{x + w/2, tops[0]})
	right.draw(&s, tops, x+w, 1)
	left.draw(&s, tops, x, -1)
	return &s
}

func flanks(states []*Box) (right, left flank) {
	position := map[*Box]int{}
	for i, state := range states {
		position[state] = i
	}
	for i, state := range states {
		for _, e := range state.Edges {
			f := &right
			if position[e.To] < i {
				f = &left
			}
			f.routes = append(f.routes, &route{Edge: e, from: i, to: position[e.To]})
			f.room = max(f.room, math.Ceil(textWidth(wrap(e.caption()), captionFont))+16)
		}
	}
	right.chooseLanes()
	left.chooseLanes()
	return right, left
}

// chooseLanes puts each route just outside the shorter ones that it passes.
// Routes that only meet at a state can share a lane, as ports keeps them apart.
func (f *flank) chooseLanes() {
	slices.SortStableFunc(f.routes, func(a, b *route) int { return cmp.Compare(a.length(), b.length()) })
	for i, r := range f.routes {
		first, last := r.span()
		for _, inner := range f.routes[:i] {
			if a, b := inner.span(); a < last && first < b {
				r.lane = max(r.lane, inner.lane+1)
			}
		}
		f.lanes = max(f.lanes, r.lane+1)
	}
}

// ports gives a row to each route that touches a state: first those that go up,
// inner lanes first, then loops, then those that go down, outer lanes first. It
// returns the height that they need.
func (f *flank) ports(state int) float64 {
	y := 2.0
	row := func(r *route, leaving bool) {
		y += 14
		if !leaving {
			r.enter = y
			return
		}
		y += float64(len(wrap(r.caption())))*lineHeight - 8
		r.leave = y
	}
	for _, r := range f.routes {
		if first, last := r.span(); first < state && last == state {
			row(r, r.from == state)
		}
	}
	for _, r := range f.routes {
		if r.from == state && r.to == state {
			row(r, true)
			row(r, false)
		}
	}
	for _, r := range slices.Backward(f.routes) {
		if first, last := r.span(); first == state && last > state {
			row(r, r.from == state)
		}
	}
	return y + 14
}

// draw adds the routes beside the column's side at x; outward is 1 or -1.
func (f *flank) draw(s *sheet, tops []float64, x, outward float64) {
	for _, r := range f.routes {
		lane := x + outward*(f.room+float64(r.lane)*laneGap)
		leave, enter := tops[r.from]+r.leave, tops[r.to]+r.enter
		at := point{x + 8, leave - 5}
		if outward < 0 {
			at.x = x - 8 - textWidth(wrap(r.caption()), captionFont)
		}
		s.connect(r.Edge, true, at, point{x, leave}, point{lane, leave}, point{lane, enter}, point{x, enter})
	}
}
