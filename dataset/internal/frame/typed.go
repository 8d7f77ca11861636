package frame

import (
	"math"
	"strconv"
	"unsafe"
)

// This file sets rows from files whose values have types of their own.

// Len returns the rows up to the last that was set.
func (c *Column) Len() int { return max(c.Numbers.Len(), c.Codes.Len()) }

// SetTime sets a row to a time, in seconds since 1970.
func (c *Column) SetTime(row int, seconds float64) {
	c.Kind = Time
	c.Numbers.Set(row, seconds)
}

// SetBools sets the rows from row on.
func (c *Column) SetBools(row int, values []bool) {
	codes := [2]uint8{uint8(c.Code([]byte("false"))), uint8(c.Code([]byte("true")))}
	c.Codes.Pad(row, len(values))
	c.Codes.Bytes = c.Codes.Bytes[:row+len(values)]
	out := c.Codes.Bytes[row:]
	for i, v := range values {
		bit := 0
		if v {
			bit = 1
		}
		out[i] = codes[bit]
	}
}

// SetWholes sets the rows from row on.
func SetWholes[T int32 | int64](c *Column, row int, values []T) {
	n := &c.Numbers
	n.Pad(row, len(values))
	for i, v := range values {
		switch units := int64(v); {
		case fits(units) && n.Decimals == 0 && len(n.Ints) == row+i && n.Floats == nil:
			n.Ints = append(n.Ints, int32(units))
		case -1e15 < units && units < 1e15:
			n.SetFixed(row+i, units, 0)
		default:
			c.SetWord(row+i, strconv.AppendInt(nil, units, 10))
		}
	}
}

// SetTexts sets the rows from row on, as SetText would.
func SetTexts[T ~[]byte](c *Column, row int, texts []T) {
	// Texts that come from a file's own dictionary are known by their address.
	var known [256]struct {
		start *byte
		size  int32
		code  uint8
	}
	for i, text := range texts {
		start := unsafe.SliceData(text)
		k := &known[uint8(uint64(uintptr(unsafe.Pointer(start)))*hashFactor>>56)]
		if k.start == start && int(k.size) == len(text) && len(text) > 0 && len(c.Codes.Bytes) == row+i {
			c.Codes.Bytes = append(c.Codes.Bytes, k.code)
			continue
		}
		if c.SetText(row+i, text); len(c.Codes.Bytes) > row+i {
			k.start, k.size, k.code = start, int32(len(text)), c.Codes.Bytes[row+i]
		}
	}
}

// Set16 sets a row to a float of IEEE 754's 16 bits. Arrow's own conversion gets
// those under 2^-14 wrong.
func (n *Numbers) Set16(row int, bits uint16) {
	exponent, fraction := int(bits>>10&0x1f), float64(bits&0x3ff)
	v := math.Ldexp(1024+fraction, exponent-25)
	switch {
	case exponent == 0:
		v = math.Ldexp(fraction, -24)
	case exponent == 0x1f && fraction == 0:
		v = math.Inf(1)
	case exponent == 0x1f:
		return
	}
	if bits>>15 == 1 {
		v = -v
	}
	n.Set32(row, float32(v))
}

// SetInterval sets a row to a length of time in seconds, with 30 days to a month.
func (n *Numbers) SetInterval(row int, months, days int64, seconds float64) {
	n.Set(row, float64((30*months+days)*86400)+seconds)
}
