package replay

import (
	"slices"

	"github.com/playtree/playtree/internal/unfold"
)

// An Arrival is a [Step] in brief.
type Arrival struct {
	Row, Action, Place int32
	// Earlier is the place in [Follower.Versus], or Place if there is none.
	Earlier         int32
	Decided, Missed bool
}

// skim offers the arrivals from one place of the block on, and returns how many were taken.
func (f *Follower) skim(rows []int32, at int) (taken int) {
	if len(f.arrivals) == 0 {
		f.listArrivals(rows, at)
	}
	if len(f.arrivals) == 0 {
		return 0
	}
	if taken = f.Skim(f.arrivals); taken > 0 {
		last := &f.arrivals[taken-1]
		f.trail = trail{previous: last.Action, state: unfold.None}
		f.guesses = append(f.guesses[:0], Guess{Memory: unfold.Memory{Leaf: last.Place}, Odds: 1})
	}
	f.arrivals = f.arrivals[min(taken+1, len(f.arrivals)):]
	return taken
}

func (f *Follower) listArrivals(rows []int32, at int) {
	l, gives, now, before := f.Log, f.router().Gives, f.blocks[0].Entries, f.blocks[0].Entries
	if f.Versus != nil {
		before = f.blocks[1].Entries
	}
	f.room = slices.Grow(f.room[:0], len(rows))
	list, previous, first := f.room, f.previous, f.first
	for ; at < len(rows) && gives[now[at]] != unfold.None && gives[before[at]] != unfold.None; at++ {
		row := rows[at]
		action := l.ActionAt(row)
		list = list[:len(list)+1]
		a := &list[len(list)-1] // field by field, which spares a copy
		a.Row, a.Action, a.Place, a.Earlier = row, action, now[at], before[at]
		a.Decided, a.Missed = l.begins(row, action, previous, first), action != gives[now[at]]
		previous, first = action, false
	}
	f.arrivals = list
}
