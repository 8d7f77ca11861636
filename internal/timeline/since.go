package timeline

import (
	"math"
	"slices"
	"sync"
)

func (l *Timeline) findLives() []int32 {
	lives := make([]int32, l.Table.Len())
	for life, rows := range l.Sequences {
		for _, row := range rows {
			lives[row] = int32(life)
		}
	}
	return lives
}

// Since returns a function that gives the seconds since the last row of a life on which
// something happened, among those at least so many rows back: 0 for a test, and 1 for the
// start of an action. That is infinite if there is none, though in a life that was picked
// up it may have happened before the first row. The log is searched once, on the first call.
func (l *Timeline) Since(back int32, happens func(row int32) bool) func(row int32) float64 {
	eventsOf := sync.OnceValue(func() [][]int32 {
		events := make([][]int32, len(l.Sequences))
		for life, rows := range l.Sequences {
			for _, row := range rows {
				if happens(row) {
					events[life] = append(events[life], row)
				}
			}
		}
		return events
	})
	return func(row int32) float64 {
		events := eventsOf()[l.lives()[row]]
		count, _ := slices.BinarySearch(events, row-back+1)
		if count == 0 {
			return math.Inf(1)
		}
		return math.Round((l.Clock[row]-l.Clock[events[count-1]])*1e6) / 1e6
	}
}
