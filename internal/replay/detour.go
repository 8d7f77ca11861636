package replay

import (
	"slices"

	"github.com/playtree/playtree/internal/unfold"
)

// Detours route rows through one program, given where they ended in another. Where
// one is an edit of the other, most rows go the same way, which only the edited
// hops on that way can tell. Detours never change.
type Detours struct {
	from, to *Router
	ends     []wayEnd // by node of from
	doubts   []doubt
}

// A wayEnd has the node that a node's rows come to, or None, and the first doubt of that.
type wayEnd struct{ partner, doubt int32 }

// A doubt is a hop of each program that may send a row different ways.
type doubt struct {
	hops [2]int32
	next int32
	// ints and windows are those of the hops' gates.
	ints    []int32
	windows [2]window
}

// A doubtfulRow is a place in a block, and the doubt that its row comes to next.
type doubtfulRow struct {
	place uint16
	doubt int32
}

// A way says what the rows that come to one place in a program do in the other: they
// come to partner, if both programs send them alike at each pair of hops in doubt.
type way struct {
	met, lost bool
	partner   int32
	doubts    [][2]int32
}

// join adds the rows that come another way.
func (w *way) join(other way) {
	const mostDoubts = 8 // beyond which routing afresh is as quick
	if !w.met {
		*w = other
		return
	}
	for _, doubt := range other.doubts {
		if !slices.Contains(w.doubts, doubt) {
			w.doubts = append(slices.Clip(w.doubts), doubt)
		}
	}
	w.lost = w.lost || other.lost || w.partner != other.partner || len(w.doubts) > mostDoubts
}

// NewDetours pairs the hops of two routers of one log, from the top down. It
// pairs none if a program has several states.
func NewDetours(from, to *Router) *Detours {
	d, ways := &Detours{from: from, to: to}, make([]way, len(from.Gives))
	if len(from.Starts) > 1 || len(to.Starts) > 1 {
		return d.flatten(ways)
	}
	byHop := make([]way, len(from.Hops))
	arrive := func(at int32, w way) {
		if at < 0 {
			ways[^at].join(w)
		} else {
			byHop[at].join(w)
		}
	}
	arrive(from.Starts[0], way{met: true, partner: to.Starts[0]})
	for at, h := range slices.Backward(from.Hops) { // a hop leads only to earlier ones
		w, other := byHop[at], unfold.Hop{}
		if !w.met {
			continue
		}
		if w.lost = w.lost || w.partner < 0 || to.Hops[w.partner].Input != h.Input; w.lost {
			w.doubts = nil
		} else if other = to.Hops[w.partner]; other.Low != h.Low || other.High != h.High {
			w.doubts = append(slices.Clip(w.doubts), [2]int32{int32(at), w.partner})
		}
		for side, next := range h.Next {
			w.partner = other.Next[side]
			arrive(next, w)
		}
	}
	return d.flatten(ways)
}

// flatten turns the ways to the nodes into ends and doubts.
func (d *Detours) flatten(ways []way) *Detours {
	d.doubts = make([]doubt, 1) // so that 0 is none
	for _, w := range ways {
		end := wayEnd{partner: unfold.None}
		if w.met && !w.lost && w.partner < 0 {
			end.partner = ^w.partner
			for _, hops := range w.doubts {
				from, to := &d.from.gates[hops[0]], &d.to.gates[hops[1]]
				d.doubts = append(d.doubts, doubt{hops, end.doubt, from.ints, [2]window{from.window, to.window}})
				end.doubt = int32(len(d.doubts) - 1)
			}
		}
		d.ends = append(d.ends, end)
	}
	return d
}

// Route is [Router.Route] for the second program, given the first one's entries.
// Each row is written to two lists, and kept by at most one. With no branch to
// guess, the processor fetches many rows' cells at once.
func (d *Detours) Route(b *Block, rows, entries []int32, stateOf func(row int32) int32) {
	b.reset(rows)
	b.doubtful = slices.Grow(b.doubtful[:0], len(rows))[:len(rows)]
	lost, open := 0, 0
	for i, entry := range entries[:len(rows)] {
		end := d.ends[entry]
		b.Entries[i], b.places[lost], b.doubtful[open] = end.partner, uint16(i), doubtfulRow{uint16(i), end.doubt}
		lost, open = lost+int(bit(end.partner == unfold.None)), open+int(bit(end.doubt != 0))
	}
	for open > 0 {
		doubtful := b.doubtful[:open]
		open = 0
		for _, r := range doubtful {
			doubt, row := &d.doubts[r.doubt], rows[r.place]
			var parts uint8
			if doubt.ints != nil {
				parts = doubt.windows[0].side(doubt.ints[row]) ^ doubt.windows[1].side(doubt.ints[row])
			} else {
				parts = d.from.side(doubt.hops[0], row) ^ d.to.side(doubt.hops[1], row)
			}
			b.places[lost], doubtful[open] = r.place, doubtfulRow{r.place, doubt.next}
			lost, open = lost+int(parts), open+int(bit(doubt.next != 0)&^parts)
		}
	}
	d.to.start(b, b.places[:lost], stateOf)
}
