package dataset

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/dataset/internal/lives"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
)

// timeline is the part of a [Table] that says how its rows hang together in time.
// Each slice is by row, and nil where all of it would be zero.
type timeline struct {
	// pickups counts how often the row's agent has been picked up so far in its episode.
	pickups        []int32
	rejected, void []bool
	// inFile is the row's place in the files, kept only with [Options.EveryRow].
	inFile []int32
	// clock rises by perSecond in a second. It is nil in a log without a time.
	clock     *Column
	perSecond float64
	// counter counts frames, or is nil.
	counter *Column
}

func (l *timeline) subset(rows []int32) timeline {
	return timeline{
		pickups:   column.Pick(l.pickups, rows),
		rejected:  column.Pick(l.rejected, rows),
		void:      column.Pick(l.void, rows),
		inFile:    column.Pick(l.inFile, rows),
		clock:     column.Subset(l.clock, rows),
		perSecond: l.perSecond,
		counter:   column.Subset(l.counter, rows),
	}
}

// A Life is an unbroken stretch of one agent's rows in one episode, in the game's order.
type Life struct {
	Rows []int32
	// PickedUp says that the agent had been playing before the first row: after a gap,
	// in a sample or in a rotated file. Its memory there is unknown, and not fresh.
	PickedUp bool
}

func (t *Table) lives() group.Groups {
	return group.Cross(group.Cross(t.Episodes, t.Agents), t.pickups)
}

// Lives returns all rows as lives, in the order of their first rows.
func (t *Table) Lives() []Life {
	return lists.Map(t.Sequences(), func(rows []int32) Life { return Life{rows, t.PickedUp(int(rows[0]))} })
}

// Sequences returns the rows of each of [Table.Lives].
func (t *Table) Sequences() [][]int32 { return t.lives().Rows(t.rows) }

// PickedUp reports whether a row is in a life that was picked up.
func (t *Table) PickedUp(row int) bool { return t.pickups != nil && t.pickups[row] > 0 }

// Chosen reports whether a row passes [Options.Where]. The other rows are in the table
// only to feed the timers of later ones, and are never learned from or judged.
func (t *Table) Chosen(row int) bool { return t.rejected == nil || !t.rejected[row] }

// CountChosen returns how many rows are [Table.Chosen].
func (t *Table) CountChosen() int {
	return t.rows - lists.Count(t.rejected, func(is bool) bool { return is })
}

// Void reports whether the game took a row back, or stood still on it. Only
// [Options.EveryRow] keeps such rows, and an agent remembers nothing of them.
func (t *Table) Void(row int) bool { return t.void != nil && t.void[row] }

// InFileOrder returns the rows in the order in which the files have them, if they were
// read with [Options.EveryRow] and had to be put in another. Otherwise it returns nil.
func (t *Table) InFileOrder() []int32 {
	if t.inFile == nil {
		return nil
	}
	rows := lists.Range(t.rows)
	slices.SortFunc(rows, func(a, b int32) int { return cmp.Compare(t.inFile[a], t.inFile[b]) })
	return rows
}

// Step returns the seconds that a brain is told have passed before a row. Without a
// clock, each row counts as one second.
func (t *Table) Step(row int) float64 {
	switch {
	case t.Dt == nil:
		return 1
	case t.Dt[row] > 0:
		return t.Dt[row]
	}
	return 0
}

// Time returns a row's time in seconds, by the log's own clock, if it has one.
func (t *Table) Time(row int) (seconds float64, ok bool) {
	if t.clock == nil {
		return 0, false
	}
	seconds = t.clock.At(row) / t.perSecond
	return seconds, !math.IsNaN(seconds)
}

// Clocks returns the columns that count frames and time, as they were logged. They
// need not be among the inputs, but a brain may declare one by its name.
func (t *Table) Clocks() []*Column {
	return slices.DeleteFunc([]*Column{t.counter, t.clock}, func(c *Column) bool { return c == nil })
}

// A Timeline says what was settled about the order and the clock of a log's rows:
//
//	Order, Clock, Unit string       // the columns that give the order and the seconds; the latter's unit
//	FrameRate float64               // 0 unless the frames are steady
//	Coarse bool                     // the clock gives several frames one time, which was spread over them
//	Gaps, Pauses int                // the places where rows are missing, and where the game stood still
//	Reordered, Repeated, Paused int // the rows that were out of order, came again, or stood still
type Timeline = lives.Summary
