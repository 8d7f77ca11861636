package timeline

import (
	"iter"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
)

// A Timing says how the rows of a log stand to the ticks of a brain. Its zero value is a
// tick on every row, with the action beside the inputs that chose it.
type Timing struct {
	// Lag is the rows by which the log writes an action after the inputs that chose it.
	Lag int
	// Period is above 1 where the agents think only on every so many rows.
	Period int
}

// A Tick is a moment at which an agent thought.
type Tick struct {
	// Row holds its inputs, and Deed what it then did.
	Row, Deed int32
	// Clock is the microseconds since the row before those that are followed.
	Clock int64
}

// Ticks returns a function that yields the ticks along successive rows of a life.
func (l *Timeline) Ticks(timing Timing) func(rows []int32) iter.Seq[Tick] {
	var thinks []bool
	if timing.Period > 1 {
		thinks = l.thinking(timing.Period)
	}
	return func(rows []int32) iter.Seq[Tick] {
		return func(yield func(Tick) bool) {
			start := 0.0
			if before := l.Before[rows[0]]; before >= 0 {
				start = l.Clock[before]
			}
			for i, deed := range rows[min(timing.Lag, len(rows)):] {
				tick := Tick{rows[i], deed, int64(math.Round((l.Clock[rows[i]] - start) * 1e6))}
				if (thinks == nil || thinks[deed]) && !yield(tick) {
					return
				}
			}
		}
	}
}

// Retime returns a table with a row for each tick: its inputs, the time since the tick before,
// and the action, state, result and start of its deed. It also returns the row of t that each
// row's inputs came from, or nil if the table is t itself.
func Retime(t *dataset.Table, timing Timing) (*dataset.Table, []int32) {
	if timing.Lag == 0 && timing.Period <= 1 {
		return t, nil
	}
	l := New(t)
	ticks, deeds, dt := l.Ticks(timing), slices.Repeat([]int32{-1}, t.Len()), make([]float64, t.Len())
	for _, rows := range l.Sequences {
		var last int64
		for tick := range ticks(rows) {
			deeds[tick.Row], dt[tick.Row], last = tick.Deed, float64(tick.Clock-last)/1e6, tick.Clock
		}
	}
	seen := slices.DeleteFunc(lists.Range(t.Len()), func(row int32) bool { return deeds[row] < 0 })
	done, retimed := column.Pick(deeds, seen), t.Subset(seen)
	retimed.Action, retimed.State = column.Subset(t.Action, done), column.Subset(t.State, done)
	retimed.Results, retimed.Started = column.Pick(t.Results, done), column.Pick(t.Started, done)
	if t.Dt != nil {
		retimed.Dt = column.Pick(dt, seen)
	}
	return retimed, seen
}

// Period returns how many rows apart the agents of a raw log may think, where a game asks
// them less often than it draws: nearly every run is a multiple of that. Otherwise it is 1.
// Actions whose lengths share a factor look the same, so only a replay can confirm it.
func (l *Timeline) Period() int {
	const longest, fewestRuns, fewestLengths, nearlyAll = 60, 30, 5, 0.97
	var lengths []int
	for _, r := range l.Runs {
		if r.Whole() {
			lengths = append(lengths, len(r.Rows))
		}
	}
	if l.Table.Started != nil || len(lengths) < fewestRuns {
		return 1
	}
	if len(lists.SortedSet(lengths)) < fewestLengths {
		return 1
	}
	for period := longest; period > 1; period-- {
		multiples := 0
		for _, n := range lengths {
			if n%period == 0 {
				multiples++
			}
		}
		if float64(multiples) >= nearlyAll*float64(len(lengths)) {
			return period
		}
	}
	return 1
}

// thinking marks the rows on which agents that think every so many rows do so, as the
// changes of their actions show.
func (l *Timeline) thinking(period int) []bool {
	thinks := make([]bool, l.Table.Len())
	for _, r := range l.Runs {
		first := 0
		if r.First && r.Next >= 0 {
			first = len(r.Rows) % period
		}
		for i := first; i < len(r.Rows); i += period {
			thinks[r.Rows[i]] = true
		}
	}
	return thinks
}
