package timeline

import (
	"iter"
	"math"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/runtime"
)

// ByAgent visits the rows in order, each with the memory of its agent, which start makes
// on the agent's first row. After a gap the agent goes on with what it remembered, which
// is the best guess where a brain must act. A void row gets a copy, which is then forgotten.
func ByAgent[Memory any](t *dataset.Table, start func(row int) Memory) iter.Seq2[int, *Memory] {
	type key struct{ episode, agent int32 }
	keyOf := func(row int) key { return key{CellOr(t.Episodes, row, 0), CellOr(t.Agents, row, 0)} }
	return func(yield func(int, *Memory) bool) {
		lasts := map[key]int{}
		for _, rows := range t.Sequences() {
			lasts[keyOf(int(rows[0]))] = int(rows[len(rows)-1])
		}
		memories := map[key]*Memory{}
		for row := range t.Len() {
			k := keyOf(row)
			memory := memories[k]
			if memory == nil {
				memory = new(start(row))
				memories[k] = memory
			}
			if t.Void(row) {
				memory = new(*memory)
			}
			if !yield(row, memory) {
				return
			}
			if lasts[k] == row {
				delete(memories, k)
			}
		}
	}
}

// Times returns each row's time as a user would name it: by the log's clock, or else the sum
// of its agent's dt in its episode. In a log with neither it counts the agent's rows from 1.
func Times(t *dataset.Table) []float64 {
	times := make([]float64, t.Len())
	for row, clock := range ByAgent(t, func(int) float64 { return 0 }) {
		*clock += t.Step(row)
		if at, ok := t.Time(row); ok {
			*clock = at
		}
		times[row] = math.Round(*clock*1e6) / 1e6
	}
	return times
}

// HasTimes reports whether the [Times] of a table are in seconds.
func HasTimes(t *dataset.Table) bool {
	_, clocked := t.Time(0)
	return clocked || t.Dt != nil
}

// CellOr returns a row's value in a column that the log may lack.
func CellOr[T any](column []T, row int, absent T) T {
	if column == nil {
		return absent
	}
	return column[row]
}

// Follow visits the rows in order, and gives s each row's inputs and what "since", "doing"
// and "age" read there. The table's inputs are those of s's program. action returns what was
// played on a row, as one of the program's actions or None, and is asked once s is set.
func Follow(s *core.Scope, t *dataset.Table, action func(row int) int32) iter.Seq[int] {
	return func(yield func(int) bool) {
		starts := t.Started
		if starts == nil && t.Results == nil && t.Action != nil {
			line := New(t)
			starts = line.Starts(line.Lengths())
		}
		for row, memory := range ByAgent(t, func(int) core.Memory { return s.Fresh(0, 1) }) {
			result := CellOr(t.Results, row, runtime.Success)
			s.In = t.Row(row, s.In)
			past := *s
			past.Memory, past.Dt = memory, core.Micros(t.Step(row))
			past.Observe(core.Result(result))

			played := action(row)
			goesOn := played == core.None ||
				played == memory.Action && (s.Actions[played].Held || !CellOr(starts, row, result != runtime.Running))
			if past.Remember(played, !goesOn); !yield(row) {
				return
			}
		}
	}
}
