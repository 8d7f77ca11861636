package dataset

import (
	"maps"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset/internal/typing"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// A Column is one input, the actions or the states, with a value for each row.
// It never changes, so any number of goroutines may read it.
//
// It embeds the [runtime.Input] that a brain would declare for it. An enum's
// Values are sorted (numerals by size); where a brain was given, its values come
// first, in its order. A column also has:
//
//	Missing  int      // how many rows have no value
//	SlotOf   string   // "enemies" for a column such as "enemies.0.x"
//	Unlisted []string // the log's values that the enum of [Options.Brain] lacks
//
//	Len() int            // the number of rows
//	At(row int) float64  // a value as [runtime.Inputs] holds it; NaN if missing
//	Code(row int) int    // a bool as 0 or 1, or an index into Values and then Unlisted; -1 if missing
//	Text(row int) string // a value as a log would spell it; "" if missing
//
// Of a list, At gives the size, and the things are rows of its fields:
//
//	Field(i int) *Column           // for Fields[i], with a row for each thing
//	Things(row int) (from, to int) // which of those are on a row
type Column = column.Column

// Numbers returns a number column, or an integer one if all values are whole.
// NaN is missing.
func Numbers(name string, values []float64) *Column { return typing.Numbers(name, values) }

// Bools returns a bool column.
func Bools(name string, values []bool) *Column {
	in := runtime.Input{Name: name, Type: runtime.TypeBool}
	return column.Coded(in, len(values), func(row int) int { return cell.Bit(values[row]) })
}

// Words returns an enum column. An empty string is missing.
func Words(name string, values []string) *Column {
	codes := map[string]int{}
	for _, v := range values {
		codes[v] = 0
	}
	delete(codes, "")
	in := runtime.Input{Name: name, Type: runtime.TypeEnum, Values: slices.SortedFunc(maps.Keys(codes), cell.Compare)}
	for code, v := range in.Values {
		codes[v] = code
	}
	codes[""] = -1
	return column.Coded(in, len(values), func(row int) int { return codes[values[row]] })
}

// Coded returns a column of a declared input, from values as [runtime.Inputs]
// holds them. An enum keeps its order; an index outside it is missing.
func Coded(in runtime.Input, values []float64) *Column {
	if in.Type == runtime.TypeNumber || in.Type == runtime.TypeInteger {
		c := Numbers(in.Name, values)
		in.Optional = in.Optional || c.Optional
		c.Input = in
		return c
	}
	return column.Coded(in, len(values), func(row int) int {
		switch v := values[row]; {
		case in.Type == runtime.TypeBool && !math.IsNaN(v):
			return cell.Bit(v != 0)
		case v >= 0 && v < float64(len(in.Values)):
			return int(v)
		}
		return -1
	})
}
