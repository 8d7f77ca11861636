// Package matrix holds a log in the form that the learner's loops read: a small
// code for each cell, a label and a whole-number weight for each row.
package matrix

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/runtime"
)

// A Matrix never changes once it is binned, so any number of goroutines may
// read it.
type Matrix struct {
	Columns []Column
	// Labels holds each row's action, from 0 to Actions-1.
	Labels  []uint16
	Actions int
	// Weights is nil where each row counts once. Its sum fits an int32.
	Weights []int32
	// Unit is the weight of one row of the log.
	Unit float64
	// Coarse says that thresholds are looked for only between bins.
	Coarse bool
}

// A Column is one input.
type Column struct {
	// Numeric tells a number from an enum or a bool.
	Numeric bool
	// Codes holds each row's bin. It is nil for a number that is not binned
	// yet, and for a wide enum, whose codes are in Ints.
	Codes []uint8
	// Bins counts the bins, or an enum's values. A missing value has the
	// code Bins.
	Bins       int
	HasMissing bool
	// Low and High are the least and greatest raw value in each bin of a number.
	Low, High []float64

	// A number's raw values are in Ints or Floats, as in [column.Cells]. The
	// value that the log spelled is the raw value over Scale.
	Ints   []int32
	Floats []float64
	Scale  float64
}

// Of returns a column for each of a table's inputs, and then one for the state, if
// it has that. It has all the rows, and no labels.
func Of(t *dataset.Table) *Matrix {
	m := &Matrix{Unit: 1}
	for _, in := range t.Inputs {
		m.Columns = append(m.Columns, NewColumn(in))
	}
	if t.State != nil {
		m.Columns = append(m.Columns, NewColumn(t.State))
	}
	return m
}

// Labelled returns a matrix without columns, that labels each of some rows with a number. Any numbers will do.
func Labelled(rows []int32, label func(row int32) int) Matrix {
	m, codes := Matrix{Unit: 1}, map[int]uint16{}
	for _, row := range rows {
		code, known := codes[label(row)]
		if !known {
			code = uint16(len(codes))
			codes[label(row)] = code
		}
		m.Labels = append(m.Labels, code)
	}
	m.Actions = len(codes)
	return m
}

// NewColumn wraps a column of a log, copying as little as it can.
func NewColumn(from *dataset.Column) Column {
	cells := column.CellsOf(from)
	c := Column{HasMissing: from.Missing > 0, Scale: cells.Scale, Ints: cells.Ints, Floats: cells.Floats}
	switch from.Type {
	case runtime.TypeBool:
		c.Bins = 2
	case runtime.TypeEnum:
		c.Bins = len(from.Values) + len(from.Unlisted)
	case runtime.TypeNumber, runtime.TypeInteger, runtime.TypeList: // of a list, its size
		c.Numeric = true
		if c.Floats != nil {
			c.Scale = 1
		}
		return c
	}
	c.Codes = cells.Bytes
	if c.HasMissing && c.Codes != nil {
		c.Codes = make([]uint8, len(cells.Bytes))
		for row, code := range cells.Bytes {
			c.Codes[row] = min(code, uint8(c.Bins))
		}
	}
	return c
}

// Wide reports whether c is an enum with too many values for a histogram.
func (c *Column) Wide() bool { return !c.Numeric && c.Codes == nil }

// Code returns an enum's or a bool's code on a row.
func (c *Column) Code(row int32) int {
	if c.Codes != nil {
		return int(c.Codes[row])
	}
	if code := c.Ints[row]; code >= 0 {
		return int(code)
	}
	return c.Bins
}

// Raw returns a number's raw value on a row, or NaN if it is missing.
func (c *Column) Raw(row int32) float64 {
	if c.Floats != nil {
		return c.Floats[row]
	}
	if v := c.Ints[row]; v != column.MissingInt {
		return float64(v)
	}
	return math.NaN()
}

// Between returns the rows on which a number lies strictly between two of its
// raw values, or infinities.
func (c *Column) Between(rows []int32, lo, hi float64) (inside []int32) {
	for _, row := range rows {
		if v := c.Raw(row); lo < v && v < hi {
			inside = append(inside, row)
		}
	}
	return inside
}

// Len returns the number of rows.
func (m *Matrix) Len() int { return len(m.Labels) }

// Rows returns the index of every row.
func (m *Matrix) Rows() []int32 { return lists.Range(m.Len()) }

// Draw returns at most so many of some rows, in order: one from each of equal stretches.
func Draw(rows []int32, most int, random *rand.Rand) []int32 {
	if len(rows) <= most {
		return slices.Clone(rows)
	}
	drawn := make([]int32, most)
	for i := range drawn {
		from, to := i*len(rows)/most, (i+1)*len(rows)/most
		drawn[i] = rows[from+random.IntN(to-from)]
	}
	return drawn
}

// Weight returns a row's weight.
func (m *Matrix) Weight(row int32) int32 {
	if m.Weights == nil {
		return 1
	}
	return m.Weights[row]
}

// Count returns the weight of each action in rows.
func (m *Matrix) Count(rows []int32) score.Counts {
	tally := make(score.Tally, m.Actions)
	for _, row := range rows {
		tally[m.Labels[row]] += m.Weight(row)
	}
	return tally.Counts()
}

// Bits returns an amount of information on the scale of the weights.
func (m *Matrix) Bits(bits float64) score.Bits { return score.Of(bits * m.Unit) }

// Only returns m with all but the given columns blank, so that they cost nothing
// to take or to bin.
func (m *Matrix) Only(columns []int) *Matrix {
	out := *m
	out.Columns = make([]Column, len(m.Columns))
	for _, j := range columns {
		out.Columns[j] = m.Columns[j]
	}
	return &out
}

// Take returns a copy of the given rows, in that order. Its numbers are not
// binned.
func (m *Matrix) Take(rows []int32) *Matrix {
	out := *m
	out.Labels, out.Weights = column.Pick(m.Labels, rows), column.Pick(m.Weights, rows)
	out.Columns = make([]Column, len(m.Columns))
	parallel.EachIf(len(rows) > manyRows, len(m.Columns), func(j int) {
		c := m.Columns[j]
		if c.Numeric {
			c.Codes = nil
		}
		c.Codes, c.Ints = column.Pick(c.Codes, rows), column.Pick(c.Ints, rows)
		c.Floats = column.Pick(c.Floats, rows)
		out.Columns[j] = c
	})
	return &out
}

// manyRows is where a pass over one column is worth a goroutine.
const manyRows = 1 << 13

// Size returns how many rows of the log m stands for.
func (m *Matrix) Size() float64 {
	if m.Weights == nil {
		return float64(m.Len())
	}
	return float64(score.Tally(m.Weights).Total()) / m.Unit
}
