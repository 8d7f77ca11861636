// Package timeline follows a log whose order, seconds and lives [dataset.Read] has settled.
// It is the one place that works out what earlier rows say of a later one.
//
//   - [New] cuts each life into runs. [Timeline.Lengths] and [Timeline.Starts] tell from
//     those how long each action lasts and where it starts, and [Timeline.Period] how
//     often the agents think.
//   - [Timeline.Ticks] pairs actions with the inputs that chose them, and [Retime] makes a table of those.
//   - [Follow] and [Values] work out a brain's memory and expressions row by row, in the core.
//   - [Timeline.Since] and [Apply] do the same a column at a time, for searches that try
//     many expressions. Tests hold them to the core.
//
// Glossary:
//
//   - sequence: the rows of one life, in order.
//   - run: successive rows of a sequence that have one action.
//   - start: a row on which an action begins. A run of an action of fixed length
//     holds several starts if the action was chosen again as it ended.
//   - lag: the rows by which a log writes an action after the inputs that chose it.
package timeline

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
)

// A Timeline is a table's rows in the order that each agent lived them.
type Timeline struct {
	Table     *dataset.Table
	Sequences [][]int32
	// Before holds, for each row, the previous one of its life, or -1.
	Before []int32
	// Clock holds, for each row, the seconds on its agent's clock, which runs as a
	// brain's does: each row adds its dt. Without one, a row counts as a second.
	Clock []float64
	// Frame is the usual time from one row of a sequence to the next.
	Frame float64
	// Runs are in the order of Sequences. Rows without an action are in none.
	Runs []Run

	// lives returns each row's place in Sequences.
	lives func() []int32
}

// A Run is a stretch of a sequence with one action.
type Run struct {
	// Action is a code of the table's action column.
	Action int
	Rows   []int32
	// Next is the row after the last, or -1 at the end of the sequence.
	Next int32
	// First says that the sequence begins with this run, perhaps in the middle of it.
	First bool
}

// Whole reports whether the log shows both ends of r.
func (r Run) Whole() bool { return !r.First && r.Next >= 0 }

// New follows the lives of a table. Where that has a started column, each start begins a new run.
func New(t *dataset.Table) *Timeline {
	l := &Timeline{Table: t, Sequences: t.Sequences(), Before: make([]int32, t.Len()), Clock: make([]float64, t.Len())}
	for _, rows := range l.Sequences {
		before, micros := int32(-1), int64(0)
		for _, row := range rows {
			micros += core.Micros(t.Step(int(row)))
			l.Before[row], l.Clock[row], before = before, float64(micros)/1e6, row
		}
	}
	l.Runs, l.Frame, l.lives = l.findRuns(), l.usualStep(), sync.OnceValue(l.findLives)
	return l
}

func (l *Timeline) findRuns() []Run {
	t := l.Table
	if t.Action == nil {
		return nil
	}
	begins, count := make([]bool, t.Len()), 0
	for row, before := range l.Before {
		begins[row] = before < 0 || t.Action.Code(row) != t.Action.Code(int(before)) || CellOr(t.Started, row, false)
		count += cell.Bit(begins[row])
	}
	runs := make([]Run, 0, count)
	for _, rows := range l.Sequences {
		for from, to := 0, 0; from < len(rows); from = to {
			run := Run{Action: t.Action.Code(int(rows[from])), Next: -1, First: from == 0}
			for to = from + 1; to < len(rows); to++ {
				if begins[rows[to]] {
					run.Next = rows[to]
					break
				}
			}
			if run.Rows = rows[from:to]; run.Action >= 0 {
				runs = append(runs, run)
			}
		}
	}
	return runs
}

// usualStep returns the mean of the middle steps. A median would not do: times
// that are rounded to milliseconds make it 0.017 at 60 frames a second.
func (l *Timeline) usualStep() float64 {
	const enough = 3000
	var steps []float64
	for _, rows := range l.Sequences {
		for i := 1; i < len(rows) && len(steps) < enough; i++ {
			if step := l.Clock[rows[i]] - l.Clock[rows[i-1]]; step > 0 {
				steps = append(steps, step)
			}
		}
	}
	if len(steps) == 0 {
		return 1
	}
	median := lists.Median(steps)
	isOutlier := func(step float64) bool { return math.Abs(step-median) > 0.6*median }
	return stat.Mean(slices.DeleteFunc(steps, isOutlier), nil)
}

// Seconds returns how long a run lasted: up to its next row, or else for a frame
// after its last.
func (l *Timeline) Seconds(r Run) float64 {
	if r.Next < 0 {
		return l.Clock[r.Rows[len(r.Rows)-1]] + l.Frame - l.Clock[r.Rows[0]]
	}
	return l.Clock[r.Next] - l.Clock[r.Rows[0]]
}
