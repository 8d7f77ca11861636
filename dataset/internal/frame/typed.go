package frame

import (
	"encoding/binary"
	"strconv"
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
	no, yes := uint8(c.Code([]byte("false"))), uint8(c.Code([]byte("true")))
	c.Codes.Pad(row, len(values))
	c.Codes.Bytes = c.Codes.Bytes[:row+len(values)]
	out := c.Codes.Bytes[row:]
	for i, v := range values {
		code := no
		if v {
			code = yes
		}
		out[i] = code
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
	for i, text := range texts {
		// A slice of a larger page can be loaded past its end.
		if size := len(text); size <= shortWord && cap(text) >= shortWord && len(c.Codes.Bytes) == row+i && c.dictionary.short != nil && c.Codes.Wide == nil {
			word := text[:shortWord]
			low := binary.LittleEndian.Uint64(word) & wordMasks[size][0]
			high := binary.LittleEndian.Uint64(word[8:]) & wordMasks[size][1]
			if s := probe(c.dictionary.short, low, high, int32(size)); s.size != 0 {
				c.Codes.Bytes = append(c.Codes.Bytes, uint8(s.code))
				continue
			}
		}
		c.SetText(row+i, text)
	}
}
