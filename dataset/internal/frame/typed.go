package frame

import (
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
