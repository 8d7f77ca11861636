package dataset

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/runtime"
)

// How [Cells] spells a missing value. Among Floats it is NaN.
const (
	MissingByte = frame.NoByte
	MissingInt  = frame.NoInt
)

// A Column is one input, the actions or the states, with a value for each row.
// It never changes, so any number of goroutines may read it.
type Column struct {
	// Input is the column as a brain would declare it. Optional is set where
	// a value is missing. An enum's Values are sorted (numerals by size), so
	// their order depends on neither the format nor the rows; where a brain
	// was given, its values come first, in its order.
	runtime.Input
	// Missing counts the rows without a value.
	Missing int
	// Unlisted holds the values that the log has and the enum of
	// [Options.Brain] lacks. Their codes follow those of Values.
	Unlisted []string

	data  arrow.Array
	cells Cells // a view of data
}

// Cells is a column's storage, for loops that cannot afford a call for each
// row. Exactly one slice is set, and it must not be changed.
type Cells struct {
	// Bytes holds a bool as 0 or 1, or an enum of up to 255 values as an
	// index into its Values.
	Bytes []uint8
	// Ints holds a larger enum as an index into its Values, or a number in
	// fixed point: it is exactly float64(Ints[row]) / Scale.
	Ints []int32
	// Scale is a power of ten; 1 for whole numbers and enums.
	Scale float64
	// Floats holds the numbers that Ints cannot. None is infinite.
	Floats []float64
}

// newColumn hands cells to Arrow without copying them.
func newColumn(in runtime.Input, cells Cells) *Column {
	c := &Column{Input: in}
	wrap := func(t arrow.DataType, n int, bytes []byte) arrow.Array {
		return array.MakeFromData(array.NewData(t, n, []*memory.Buffer{nil, memory.NewBufferBytes(bytes)}, nil, 0, 0))
	}
	switch {
	case cells.Floats != nil:
		c.data = wrap(arrow.PrimitiveTypes.Float64, len(cells.Floats), arrow.Float64Traits.CastToBytes(cells.Floats))
		c.cells.Floats = c.data.(*array.Float64).Float64Values()
	case cells.Ints != nil:
		c.data = wrap(arrow.PrimitiveTypes.Int32, len(cells.Ints), arrow.Int32Traits.CastToBytes(cells.Ints))
		c.cells.Ints = c.data.(*array.Int32).Int32Values()
	default:
		c.data = wrap(arrow.PrimitiveTypes.Uint8, len(cells.Bytes), cells.Bytes)
		c.cells.Bytes = c.data.(*array.Uint8).Uint8Values()
	}
	c.cells.Scale = max(cells.Scale, 1)
	return c
}

// Len returns the number of rows.
func (c *Column) Len() int { return c.data.Len() }

// Cells returns the column's storage, without copying it.
func (c *Column) Cells() Cells { return c.cells }

// Code returns a bool as 0 or 1, or an enum as an index into Values and then
// Unlisted. It returns -1 for a missing value.
func (c *Column) Code(row int) int {
	if c.cells.Bytes != nil {
		if b := c.cells.Bytes[row]; b != MissingByte {
			return int(b)
		}
		return -1
	}
	return max(int(c.cells.Ints[row]), -1)
}

// At returns a value as [runtime.Inputs] holds it: NaN if missing, a bool as 0
// or 1, an enum as an index into Values or -1 if it is not listed there.
func (c *Column) At(row int) float64 {
	switch {
	case c.cells.Floats != nil:
		return c.cells.Floats[row]
	case c.Type == runtime.TypeEnum || c.Type == runtime.TypeBool:
		code := c.Code(row)
		if code < 0 {
			return math.NaN()
		}
		if c.Unlisted != nil && code >= len(c.Values) {
			return -1
		}
		return float64(code)
	case c.cells.Ints[row] == MissingInt:
		return math.NaN()
	}
	return float64(c.cells.Ints[row]) / c.cells.Scale
}

// Text returns a value as a log would spell it, or "" if it is missing.
func (c *Column) Text(row int) string {
	v := c.At(row)
	switch {
	case math.IsNaN(v):
		return ""
	case c.Type == runtime.TypeBool:
		return strconv.FormatBool(v == 1)
	case c.Type != runtime.TypeEnum:
		return cell.Format(v)
	case v < 0:
		return c.Unlisted[c.Code(row)-len(c.Values)]
	}
	return c.Values[c.Code(row)]
}

func (c *Column) isNumeric() bool {
	return c.Type == runtime.TypeNumber || c.Type == runtime.TypeInteger
}

// subset returns a copy of the given rows. A nil column stays nil.
func (c *Column) subset(rows []int32) *Column {
	if c == nil {
		return nil
	}
	from := c.cells
	sub := newColumn(c.Input, Cells{pick(from.Bytes, rows), pick(from.Ints, rows), from.Scale, pick(from.Floats, rows)})
	sub.Unlisted = c.Unlisted
	for row := 0; row < len(rows) && c.Missing > 0; row++ {
		if math.IsNaN(sub.At(row)) {
			sub.Missing++
		}
	}
	return sub
}

func pick[T any](s []T, rows []int32) []T {
	if s == nil {
		return nil
	}
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = s[row]
	}
	return picked
}

// Numbers returns a number column, or an integer one if all values are whole.
// NaN is missing.
func Numbers(name string, values []float64) *Column {
	var numbers frame.Numbers
	numbers.SetAll(0, values)
	numbers.Narrow()
	return numberColumn(name, &numbers, numbers.Summarize(), len(values))
}

func numberColumn(name string, numbers *frame.Numbers, summary frame.Summary, rows int) *Column {
	in := runtime.Input{Name: name, Type: runtime.TypeNumber, Optional: summary.Count < rows}
	if summary.Whole {
		in.Type = runtime.TypeInteger
	}
	numbers.Pad(rows, 1) // the extra keeps a column without rows from being nil
	c := newColumn(in, Cells{Ints: numbers.Ints, Scale: numbers.Scale(), Floats: numbers.Floats})
	c.Missing = rows - summary.Count
	return c
}

func codeColumn(in runtime.Input, codes *frame.Codes, rows, missing int) *Column {
	codes.Allow(len(in.Values))
	codes.Pad(rows, 1)
	in.Optional = in.Optional || missing > 0
	c := newColumn(in, Cells{Bytes: codes.Bytes, Ints: codes.Wide})
	c.Missing = missing
	return c
}

// codedBy returns a bool or an enum column from each row's code, or -1.
func codedBy(in runtime.Input, rows int, code func(row int) int) *Column {
	codes, missing := frame.NewCodes(rows+1), 0
	for row := range rows {
		c := code(row)
		if codes.Set(row, c); c < 0 {
			missing++
		}
	}
	return codeColumn(in, &codes, rows, missing)
}

// Bools returns a bool column.
func Bools(name string, values []bool) *Column {
	return codedBy(runtime.Input{Name: name, Type: runtime.TypeBool}, len(values), func(row int) int { return bit(values[row]) })
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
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
	return codedBy(in, len(values), func(row int) int { return codes[values[row]] })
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
	return codedBy(in, len(values), func(row int) int {
		switch v := values[row]; {
		case in.Type == runtime.TypeBool && !math.IsNaN(v):
			return bit(v != 0)
		case v >= 0 && v < float64(len(in.Values)):
			return int(v)
		}
		return -1
	})
}
