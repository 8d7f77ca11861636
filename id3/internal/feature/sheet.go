package feature

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

// A Sheet holds the values of features on some rows, so that a part which many of them
// share is worked out once. Any number of goroutines may use it.
type Sheet struct {
	rows []int32
	// from is the sheet that this is a part of, if any, and at the place there of each row.
	from *Sheet
	at   []int32
	// things is set in a sheet with a row for each thing of a list, and holds their indexes.
	things []int32
	// known holds values by key, and lists the sheet of each list's things.
	known, lists sync.Map
}

// NewSheet returns an empty sheet of some rows of a table.
func NewSheet(rows []int32) *Sheet { return &Sheet{rows: rows} }

// Part returns a sheet of the rows at some places of s. It shares with s what is dear to
// read, and keeps its arithmetic to itself.
func (s *Sheet) Part(at []int32) *Sheet {
	return &Sheet{rows: column.Pick(s.rows, at), from: s, at: at}
}

// Values returns f's values, as a brain would work them out. They must not be changed.
func (s *Sheet) Values(f *Feature) []float64 {
	if f.Op == opBelow || f.Op == opBoth || f.Op == runtime.ExprNumber { // quick to work out, and seldom shared
		return s.workOut(f)
	}
	once, known := s.known.Load(f.Key)
	if !known {
		once, _ = s.known.LoadOrStore(f.Key, sync.OnceValue(func() []float64 { return s.workOut(f) }))
	}
	return once.(func() []float64)()
}

func (s *Sheet) workOut(f *Feature) []float64 {
	isRead := f.Input != nil || f.Read != nil || f.Op == opField
	switch {
	case f.Op == opEach:
		return read(f.field(), s.things)
	case isRead && s.from != nil:
		return column.Pick(s.from.Values(f), s.at)
	case f.Read != nil:
		return f.Read(s.rows)
	case f.Input != nil:
		return read(f.Input, s.rows)
	case f.Op == opField:
		return s.fieldOfPick(f)
	case f.List != nil:
		return s.scan(f)
	case f.Op == runtime.ExprNumber:
		return slices.Repeat([]float64{f.Number}, len(s.rows))
	case f.Op == opBelow:
		return below(s.Values(f.Of[0]), s.Values(f.Of[1]))
	case f.Op == opIs:
		return lists.Map(s.Values(f.Of[0]), func(a float64) float64 { return Truth(a == f.Number) })
	case f.Op == opBoth:
		return timeline.Apply(runtime.ExprMultiply, s.Values(f.Of[0]), s.Values(f.Of[1]))
	}
	return timeline.Apply(f.Op, lists.Map(f.Of, s.Values)...)
}

func read(c *dataset.Column, rows []int32) []float64 {
	values := make([]float64, len(rows))
	for i, row := range rows {
		values[i] = c.At(int(row))
	}
	return values
}

func below(as, bs []float64) []float64 {
	values := make([]float64, len(as))
	for i, a := range as {
		values[i] = Truth(a < bs[i])
	}
	return values
}

// Truth returns the value of a bool.
func Truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// Rounding returns about the most that the log's rounding can have moved f by. It moves each
// of the numbers that f is made of in turn, and leaves picks and counts as they are.
func (s *Sheet) Rounding(f *Feature) float64 {
	var read []*Feature
	for _, part := range Parts(f) {
		if part.Op == runtime.ExprCount {
			return 0
		}
		if part.Input != nil || part.Read != nil || part.Op == opField {
			read = append(read, part)
		}
	}
	values, shifts := s.Values(f), make([]float64, len(s.rows))
	for _, moved := range read {
		other := NewSheet(s.rows)
		for _, part := range read {
			changed := slices.Clone(s.Values(part))
			if part == moved {
				floats.AddConst(part.Rounding, changed)
			}
			other.known.Store(part.Key, func() []float64 { return changed })
		}
		for i, v := range other.Values(f) {
			shifts[i] += math.Abs(v - values[i])
		}
	}
	return lists.Median(slices.DeleteFunc(shifts, math.IsNaN))
}
