package lives

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
)

// Rows are the rows to arrange.
type Rows struct {
	// These are the groups that are known so far. Files is nil for one file, and Sequences
	// crosses all three.
	Files, Episodes, Agents, Sequences group.Groups
	// Marks are the columns that the episodes came from, and Agent that of the agents, or nil.
	Marks []*column.Column
	Agent *column.Column
	// Labels are other columns that could tell agents apart.
	Labels []*column.Column
	// Paused may be nil. It is a bool that may mark rows which repeat a stamp and are no frame.
	Paused *column.Column
	// Same reports whether two rows are alike in every column.
	Same func(a, b int) bool
}

// An Order is the game's order of a log's rows.
type Order struct {
	// Rows lists the file's rows in that order. It is nil if they are in it already.
	Rows []int32
	// Void marks, by place in Rows, the earlier playings of frames that were played again.
	// Voided counts those.
	Void   []bool
	Voided int
	// Moved counts the rows that come in the file after a later row of their agent.
	Moved int
	// Reversed says that the file has the newest row first.
	Reversed bool
	// Joined says that several files are one timeline.
	Joined bool
	// Agent is the label that had to tell agents apart for there to be an order, or nil.
	Agent *column.Column
}

// An entry is a row with what it is sorted by.
type entry struct {
	stamp float64
	// episode and agent rank the row's groups. pass counts the falls before it in its sequence.
	episode, lap, agent, pass int32
	// place is where the file has the row, counted from the end if it is reversed.
	place int32
}

type arranger struct {
	Rows
	key  *Clock
	pace Pace
	// lists holds the rows of each sequence, from the end if they are reversed.
	lists                 [][]int32
	laps                  laps
	reversed, sortedAsOne bool
	entries               []entry
	label                 *column.Column
}

// Arrange orders rows by episode, then by the key, and otherwise as the files have them.
// Rows that are in order cost no sort. ok is false if the key does not give an order.
//
// Several files are one timeline if the play runs on from each into the next, as in a
// rotated log, or if together they give each agent one row a frame, as the parts of an
// export do. Otherwise each file has its own episodes.
func Arrange(rows Rows, key *Clock) (order Order, ok bool) {
	if rows.Files != nil {
		a := &arranger{Rows: rows, key: key}
		a.Sequences = group.Cross(rows.Episodes, rows.Agents)
		a.pace = PaceOf(key.Column, a.Sequences)
		if order, ok = a.arrange(); ok && (a.sortedAsOne || a.runsOn()) {
			order.Joined = true
			return order, true
		}
		rows.Episodes = group.Cross(rows.Files, rows.Episodes)
	}
	return (&arranger{Rows: rows, key: key, pace: key.Pace}).arrange()
}

// runsOn reports whether agents' rows pass from file to file with no lap, and mostly with no gap.
func (a *arranger) runsOn() bool {
	crossings, gaps := 0, 0
	for previous, row := range a.Sequences.Steps(a.key.Len(), nil) {
		if a.Files[previous] == a.Files[row] {
			continue
		}
		if a.reversed {
			previous, row = row, previous
		}
		if a.laps.begins[int32(row)] {
			return false
		}
		crossings++
		gaps += cell.Bit(a.key.At(row)-a.key.At(previous) > (mostLost+1.5)*a.pace.usual)
	}
	return crossings > 2*gaps
}

func (a *arranger) arrange() (order Order, ok bool) {
	const fewestFalls = 3
	inTurn := a.Episodes.Runs() == a.Episodes.Count()
	if a.pace.Falls == 0 && (inTurn || a.pace.Rises == 0) {
		return Order{}, a.pace.Rises > 0
	}
	a.lists = a.Sequences.Rows(a.key.Len())
	mostlyFalls := a.pace.Falls >= max(fewestFalls, 3*a.pace.Rises)
	if mostlyFalls && !a.reverse() || a.pace.Rises == 0 {
		return Order{}, false
	}
	a.laps = a.findLaps()
	onlyLaps := len(a.laps.begins) == a.pace.Falls
	if (a.isMixed() && !onlyLaps || !a.laps.alike) && a.sortAsOne() {
		return a.order(), true
	}
	mostlyRises := 3*a.pace.Falls < 2*a.pace.Rises
	switch {
	case !a.laps.long || !mostlyRises || a.key.Weak && !onlyLaps:
		return Order{}, false
	case onlyLaps && inTurn && !a.reversed:
		return Order{}, true
	}
	a.fill(a.laps)
	a.sort()
	order = a.order()
	// Netcode may play each frame several times, but no log is nearly all void.
	const mostPlayings = 10
	return order, mostPlayings*(len(order.Rows)-order.Voided) >= len(order.Rows)
}

// isMixed reports whether the key falls too often for the file's order to mean much.
func (a *arranger) isMixed() bool { return 4*a.pace.Falls > a.pace.Rises }

// reverse turns round a log whose key mostly falls. It refuses one that may count down.
// A clock that is read backwards often ends at 0, and a countdown begins at a whole number.
func (a *arranger) reverse() bool {
	for _, rows := range a.lists {
		slices.Reverse(rows)
	}
	step := stepsOf(a.key.Column)
	backwards := func(previous, row int) float64 { return step(row, previous) }
	a.pace, a.reversed = sequences{groups: a.Sequences, rows: a.key.Len()}.pace(backwards), true
	isNear := func(row int32, to float64) bool { return math.Abs(a.key.At(int(row))-to) <= 2*a.pace.usual }
	fromZero := lists.Count(a.lists, func(rows []int32) bool { return isNear(rows[0], 0) })
	toWhole := lists.Count(a.lists, func(rows []int32) bool {
		last := rows[len(rows)-1]
		return isNear(last, math.Ceil(a.key.At(int(last))))
	})
	// Agents that are born later begin later, so one in each episode is enough.
	episodes := a.Episodes.Count()
	return !a.key.MayCountDown || 4*fromZero >= 3*episodes || !a.key.Weak && 10*toWhole < 9*len(a.lists)
}

// fill makes an entry for each row. A row without a stamp stays behind the one before it.
func (a *arranger) fill(laps laps) {
	rows := a.key.Len()
	a.entries = make([]entry, rows)
	for _, sequence := range a.lists {
		e := entry{stamp: math.Inf(-1)}
		for _, row := range sequence {
			if stamp := stampOf(a.key.Column, int(row)); !math.IsNaN(stamp) {
				if stamp < e.stamp {
					e.pass++
				}
				e.stamp = stamp
			}
			if laps.begins[row] {
				e.lap++
			}
			if e.episode, e.place = a.Episodes.At(int(row)), row; a.reversed {
				e.episode, e.place = -e.episode, int32(rows-1)-row
			}
			a.entries[row] = e
		}
	}
}

func (a *arranger) sort() {
	slices.SortFunc(a.entries, func(x, y entry) int {
		switch {
		case x.episode != y.episode:
			return cmp.Compare(x.episode, y.episode)
		case x.lap != y.lap:
			return cmp.Compare(x.lap, y.lap)
		case x.stamp != y.stamp:
			return cmp.Compare(x.stamp, y.stamp)
		}
		return cmp.Or(cmp.Compare(x.agent, y.agent), cmp.Compare(x.place, y.place))
	})
}

func (a *arranger) row(e entry) int {
	if a.reversed {
		return len(a.entries) - 1 - int(e.place)
	}
	return int(e.place)
}

// sorted returns the places of the entries as sequences. Those of pauses are void.
func (a *arranger) sorted(agents group.Groups) sequences {
	type sequence struct{ episode, lap, agent int32 }
	s := sequences{rows: len(a.entries), groups: group.By(len(a.entries), func(i int) sequence {
		e := a.entries[i]
		return sequence{e.episode, e.lap, agents.At(a.row(e))}
	})}
	if a.Paused != nil {
		s.void = lists.Map(a.entries, func(e entry) bool { return a.Paused.Code(a.row(e)) == 1 })
	}
	return s
}

// order returns the order of the sorted entries.
func (a *arranger) order() Order {
	o := Order{Rows: make([]int32, len(a.entries)), Void: make([]bool, len(a.entries))}
	o.Reversed, o.Agent = a.reversed, a.label
	for i, e := range a.entries {
		o.Rows[i] = int32(a.row(e))
	}
	for _, places := range a.sorted(a.Agents).lists() {
		// Going back from the end, next is the row that counts after this one.
		next, earliest := a.entries[places[len(places)-1]], int32(math.MaxInt32)
		for _, at := range slices.Backward(places) {
			e := a.entries[at]
			isSameFrame := !a.pace.coarse && next.stamp-e.stamp < a.pace.usual/1e3
			if isSameFrame && e.pass < next.pass {
				o.Void[at], o.Voided = true, o.Voided+1
				continue
			}
			if e.place > earliest {
				o.Moved++
			}
			next, earliest = e, min(earliest, e.place)
		}
	}
	if a.reversed {
		o.Moved = len(o.Rows)
	}
	return o
}
