// Package split searches for the test that best parts a set of rows, and parts
// them by it.
//
// Glossary:
//
//   - side: one branch of a split, numbered from 0. Side 0 is also called left.
//   - loss: the bits that it takes to name the actions of some rows, knowing
//     only which side each is on. Gain is the loss that a split saves.
//   - price: the bits that it takes to name a split among those that its column
//     offers. It keeps a column of many values from winning by chance.
//   - histogram: the weight of each action in each bin of each column.
//
// Ties go to the earlier column, then to the lower threshold, then to missing
// values on the right. Among sets of values, the first found wins.
package split

import (
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/internal/column"
)

// A Split is a test on one column. It does not depend on how that is binned,
// and is never changed once a tree holds it.
type Split struct {
	Column int
	// Ways is the number of sides.
	Ways int
	// Threshold sends a number's lower raw values left. At +Inf, it only
	// parts values from missing ones.
	Threshold float64
	// Missing is the side of a missing number.
	Missing uint16
	// Sides holds the side of each code of an enum or a bool.
	Sides []uint16
	Price score.Bits
}

// Equal reports whether two splits send every row the same way.
func (s *Split) Equal(t *Split) bool {
	return s.Column == t.Column && s.Threshold == t.Threshold && s.Missing == t.Missing && slices.Equal(s.Sides, t.Sides)
}

// Side returns the side of one row.
func (s *Split) Side(m *matrix.Matrix, row int32) uint16 {
	c := &m.Columns[s.Column]
	if !c.Numeric {
		return s.Sides[c.Code(row)]
	}
	v := c.Raw(row)
	if math.IsNaN(v) {
		return s.Missing
	}
	if v < s.Threshold {
		return 0
	}
	return 1
}

// Partition reorders rows by side, keeping their order within each, and returns
// the rows of each side. It overwrites spare, which is at least as long.
func (s *Split) Partition(m *matrix.Matrix, rows, spare []int32) [][]int32 {
	// This is inlined, so the two sides can stay on the caller's stack.
	return s.partition(m, rows, spare, new([2][]int32))
}

func (s *Split) partition(m *matrix.Matrix, rows, spare []int32, two *[2][]int32) [][]int32 {
	if s.Ways != 2 {
		return s.partitionMany(m, rows, spare)
	}
	// Each row is written to both sides and kept by one, since a branch here
	// would be mispredicted for up to half of the rows.
	left, right := 0, 0
	switch c := &m.Columns[s.Column]; {
	case !c.Numeric && c.Codes != nil:
		codes, sides := c.Codes, s.Sides
		for _, row := range rows {
			side := int(sides[codes[row]])
			rows[left], spare[right] = row, row
			left, right = left+1-side, right+side
		}
	case c.Numeric && c.Ints != nil:
		values, cut := c.Ints, s.intCut()
		for _, row := range rows {
			side := cut.side(values[row])
			rows[left], spare[right] = row, row
			left, right = left+1-side, right+side
		}
	default:
		for _, row := range rows {
			side := int(s.Side(m, row))
			rows[left], spare[right] = row, row
			left, right = left+1-side, right+side
		}
	}
	copy(rows[left:], spare[:right])
	*two = [2][]int32{rows[:left:left], rows[left:]}
	return two[:]
}

// An intCut is a threshold on whole raw values.
type intCut struct {
	lastLeft int64
	// wrap is 1 to take a missing value, the least of all, round to the top.
	wrap int32
}

func (s *Split) intCut() intCut {
	firstRight := int64(math.Ceil(min(max(s.Threshold, column.MissingInt+1), math.MaxInt32+1)))
	return intCut{firstRight - 1 - int64(s.Missing), int32(s.Missing)}
}

func (c intCut) side(raw int32) int { return int(uint64(c.lastLeft-int64(raw-c.wrap)) >> 63) }

// GoLeft returns a bit for each of up to 64 rows in a row, set if it goes left.
func (s *Split) GoLeft(m *matrix.Matrix, first, count int) uint64 {
	var right uint64
	switch c := &m.Columns[s.Column]; {
	case !c.Numeric && c.Codes != nil:
		for i, code := range c.Codes[first : first+count] {
			right |= uint64(s.Sides[code]) << (i & 63)
		}
	case c.Numeric && c.Ints != nil:
		cut := s.intCut()
		for i, raw := range c.Ints[first : first+count] {
			right |= uint64(cut.side(raw)) << (i & 63)
		}
	default:
		for i := range count {
			right |= uint64(s.Side(m, int32(first+i))) << (i & 63)
		}
	}
	return ^right
}

func (s *Split) partitionMany(m *matrix.Matrix, rows, spare []int32) [][]int32 {
	sizes := make([]int, s.Ways)
	for _, row := range rows {
		sizes[s.Side(m, row)]++
	}
	parts := make([][]int32, s.Ways)
	start := 0
	for side, size := range sizes {
		parts[side] = rows[start : start : start+size]
		start += size
	}
	for _, row := range spare[:copy(spare, rows)] {
		side := s.Side(m, row)
		parts[side] = append(parts[side], row)
	}
	return parts
}

// Between returns a threshold that parts lo from the greater hi.
func Between(lo, hi float64) float64 {
	if middle := lo/2 + hi/2; middle > lo {
		return middle
	}
	return hi
}
