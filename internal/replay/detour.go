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
	ways     []way // by node of from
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
	d := &Detours{from: from, to: to, ways: make([]way, len(from.Gives))}
	if len(from.Starts) > 1 || len(to.Starts) > 1 {
		return d
	}
	byHop := make([]way, len(from.Hops))
	arrive := func(at int32, w way) {
		if at < 0 {
			d.ways[^at].join(w)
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
	return d
}

// Route is [Router.Route] for the second program, given the first one's entries.
func (d *Detours) Route(b *Block, rows, entries []int32, stateOf func(row int32) int32) {
	b.reset(rows)
	places := b.places[:0]
	for i, entry := range entries[:len(rows)] {
		if w := &d.ways[entry]; w.met && !w.lost && w.partner < 0 && (w.doubts == nil || d.alike(w.doubts, rows[i])) {
			b.Entries[i] = ^w.partner
		} else {
			places = append(places, uint16(i))
		}
	}
	d.to.start(b, places, stateOf)
}

func (d *Detours) alike(doubts [][2]int32, row int32) bool {
	for _, hops := range doubts {
		if d.from.side(hops[0], row) != d.to.side(hops[1], row) {
			return false
		}
	}
	return true
}
