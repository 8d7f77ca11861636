package frame

import (
	"cmp"
	"math"
	"strconv"

	"github.com/apache/arrow/go/v17/arrow/float16"

	"github.com/playtree/playtree/internal/text/cell"
)

const maxDecimals = 9

var powers = [...]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// Numbers holds a number or nothing for each row: in fixed point while that is
// exact for them all, which halves the memory, and as floats from then on. Rows
// are set in rising order, and those passed over hold nothing.
type Numbers struct {
	Ints     []int32 // each number times 10^Decimals
	Decimals int
	Floats   []float64 // nil while Ints is in use
	room     int       // the rows to allocate for, at the least
}

// Fill replaces the numbers with what a function gives for that many rows.
func (n *Numbers) Fill(rows int, at func(row int) float64) {
	filled := Numbers{room: rows + 1}
	for row := range rows {
		filled.Set(row, at(row))
	}
	*n = filled
}

// Replace replaces one number with another, on that many rows. Either may be NaN.
func (n *Numbers) Replace(rows int, old, with float64) {
	n.Fill(rows, func(row int) float64 {
		if v := n.At(row); cmp.Compare(v, old) != 0 {
			return v
		}
		return with
	})
}

// Len returns the rows up to the last that was set.
func (n *Numbers) Len() int { return len(n.Ints) + len(n.Floats) }

// Scale returns what Ints are to be divided by.
func (n *Numbers) Scale() float64 { return float64(powers[n.Decimals]) }

// At returns a row's number, or NaN.
func (n *Numbers) At(row int) float64 {
	switch {
	case row < len(n.Floats):
		return n.Floats[row]
	case row < len(n.Ints) && n.Ints[row] != NoInt:
		return float64(n.Ints[row]) / n.Scale()
	}
	return math.NaN()
}

// Pad makes the length at least rows, with room for extra more.
func (n *Numbers) Pad(rows, extra int) {
	if n.Floats != nil {
		n.Floats = pad(n.Floats, rows, extra, n.room, math.NaN())
	} else {
		n.Ints = pad(n.Ints, rows, extra, n.room, NoInt)
	}
}

// isNext reports whether a row can be appended to s as it is.
func isNext[T any](s []T, row int) bool { return row == len(s) && row < cap(s) }

// pad fills s up to rows with nothing, and leaves capacity for extra more. If it
// has to allocate, it does so for at least room.
func pad[T any](s []T, rows, extra, room int, nothing T) []T {
	if need := max(rows, len(s)) + extra; need > cap(s) {
		if room < need {
			room = max(need, cap(s)+cap(s)/2, 8)
		}
		s = append(make([]T, 0, room), s...)
	}
	for len(s) < rows {
		s = append(s, nothing)
	}
	return s
}

// Set sets a row to v. NaN is nothing, and infinity is [cell.Huge].
func (n *Numbers) Set(row int, v float64) {
	if math.IsNaN(v) {
		return
	}
	for decimals := n.Decimals; n.Floats == nil && decimals <= maxDecimals; decimals++ {
		scale := float64(powers[decimals])
		units := math.RoundToEven(v * scale)
		if math.Abs(units) > math.MaxInt32 || units/scale != v || decimals > n.Decimals && !n.rescale(decimals) {
			continue
		}
		if !isNext(n.Ints, row) {
			n.Pad(row, 1)
		}
		n.Ints = append(n.Ints, int32(units))
		return
	}
	if math.IsInf(v, 0) {
		v = math.Copysign(cell.Huge, v)
	}
	n.toFloats()
	n.Pad(row, 1)
	n.Floats = append(n.Floats, v+0) // adding turns -0 into 0
}

// Set32 sets a row to the shortest decimal that gives v, as text would hold it.
func (n *Numbers) Set32(row int, v float32) {
	// Below 2^22, no two whole numbers of units round to the same float32.
	units := math.RoundToEven(float64(v) * n.Scale())
	if math.Abs(units) < 1<<22 && float32(units/n.Scale()) == v {
		n.Set(row, units/n.Scale())
		return
	}
	var buf [32]byte
	// NaN and Inf parse too.
	short, _ := strconv.ParseFloat(string(strconv.AppendFloat(buf[:0], float64(v), 'g', -1, 32)), 64)
	n.Set(row, short)
}

// Set16 sets a row to a float of IEEE 754's 16 bits. Arrow's own conversion gets
// those under 2^-14 wrong.
func (n *Numbers) Set16(row int, bits uint16) {
	v := float16.FromBits(bits).Float32()
	if bits&0x7c00 == 0 {
		v = float32(math.Copysign(math.Ldexp(float64(bits&0x3ff), -24), float64(v)))
	}
	n.Set32(row, v)
}

// SetInterval sets a row to a length of time in seconds, with 30 days to a month.
func (n *Numbers) SetInterval(row int, months, days int64, seconds float64) {
	n.Set(row, float64((30*months+days)*86400)+seconds)
}

func (n *Numbers) toFloats() {
	if n.Floats != nil {
		return
	}
	floats := make([]float64, len(n.Ints), max(cap(n.Ints), n.room))
	for row := range floats {
		floats[row] = n.At(row)
	}
	n.Ints, n.Floats, n.Decimals = nil, floats, 0
}

// rescale gives Ints at least that many decimals, if they can hold them.
func (n *Numbers) rescale(decimals int) bool {
	if decimals <= n.Decimals {
		return true
	}
	factor := powers[decimals-n.Decimals]
	for _, v := range n.Ints {
		if v != NoInt && int64(max(v, -v))*factor > math.MaxInt32 {
			return false
		}
	}
	for row, v := range n.Ints {
		if v != NoInt {
			n.Ints[row] = v * int32(factor)
		}
	}
	n.Decimals = decimals
	return true
}

// join sets the rows from row on to those of more, which it may rescale.
func (n *Numbers) join(row int, more *Numbers) {
	if more.Len() == 0 {
		return
	}
	if n.Floats == nil && more.Floats == nil && n.rescale(more.Decimals) && more.rescale(n.Decimals) {
		n.Pad(row, more.Len())
		n.Ints = append(n.Ints, more.Ints...)
		return
	}
	n.toFloats()
	more.toFloats()
	n.Pad(row, more.Len())
	n.Floats = append(n.Floats, more.Floats...)
}

// Narrow stores the numbers in the narrowest way that is exact. Only rows that
// were dropped can have made it any wider.
func (n *Numbers) Narrow() {
	var narrow Numbers
	isAsWide := func() bool { return narrow.Floats != nil || n.Floats == nil && narrow.Decimals == n.Decimals }
	for row := 0; row < n.Len() && !isAsWide(); row++ {
		narrow.Set(row, n.At(row))
	}
	if !isAsWide() {
		*n = narrow
	}
}

// A Summary describes a column's numbers. Min and Max are 0 where Count is.
type Summary struct {
	Count    int
	Min, Max float64
	Whole    bool
}

// Summarize describes numbers that have been through Narrow.
func (n *Numbers) Summarize() Summary {
	s := Summary{Min: math.Inf(1), Max: math.Inf(-1), Whole: n.Decimals == 0}
	for _, v := range n.Floats {
		if !math.IsNaN(v) {
			s.Count++
			s.Min, s.Max = min(s.Min, v), max(s.Max, v)
			s.Whole = s.Whole && v == math.Trunc(v) && math.Abs(v) < 1<<53
		}
	}
	least, most := int32(math.MaxInt32), int32(math.MinInt32)
	for _, v := range n.Ints {
		if v != NoInt {
			s.Count, least, most = s.Count+1, min(least, v), max(most, v)
		}
	}
	if s.Count == 0 {
		return Summary{Whole: true}
	} else if n.Floats == nil {
		s.Min, s.Max = float64(least)/n.Scale(), float64(most)/n.Scale()
	}
	return s
}
