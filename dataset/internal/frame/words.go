package frame

import (
	"bytes"

	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/runtime"
)

// How a row without a value is spelled, as in the columns that these cells become.
const NoByte, NoInt = column.MissingByte, column.MissingInt

// Codes holds a small whole number or nothing for each row: in bytes while they
// suffice. Rows are set in rising order, and those passed over hold nothing.
type Codes struct {
	Bytes []uint8
	Wide  []int32 // nil while Bytes is in use
	room  int
}

// Len returns the rows up to the last that was set.
func (c *Codes) Len() int { return len(c.Bytes) + len(c.Wide) }

// At returns a row's code, or -1.
func (c *Codes) At(row int) int {
	switch {
	case row < len(c.Bytes) && c.Bytes[row] != NoByte:
		return int(c.Bytes[row])
	case row < len(c.Wide):
		return max(int(c.Wide[row]), -1)
	}
	return -1
}

// pad makes the length at least rows, with room for extra more.
func (c *Codes) pad(rows, extra int) {
	if c.Wide != nil {
		c.Wide = pad(c.Wide, rows, extra, c.room, NoInt)
	} else {
		c.Bytes = pad(c.Bytes, rows, extra, c.room, NoByte)
	}
}

// Set sets a row's code. A negative one is nothing.
func (c *Codes) Set(row, code int) {
	if code < 0 {
		return
	}
	if code >= NoByte || !isNext(c.Bytes, row) {
		c.allow(code + 1)
		c.pad(row, 1)
	}
	if c.Wide != nil {
		c.Wide = append(c.Wide, int32(code))
	} else {
		c.Bytes = append(c.Bytes, uint8(code))
	}
}

// allow widens the storage if bytes cannot hold that many codes.
func (c *Codes) allow(codes int) {
	if codes <= NoByte || c.Wide != nil {
		return
	}
	wide := make([]int32, len(c.Bytes), max(cap(c.Bytes), c.room))
	for row, b := range c.Bytes {
		if wide[row] = int32(b); b == NoByte {
			wide[row] = NoInt
		}
	}
	c.Bytes, c.Wide = nil, wide
}

// join sets the rows from row on to those of more, which it uses up, each code changed
// to recode[code].
func (c *Codes) join(row int, more *Codes, recode []int) {
	if more.Len() == 0 {
		return
	}
	if c.Wide != nil || more.Wide != nil {
		for i := range more.Len() {
			if code := more.At(i); code >= 0 {
				c.Set(row+i, recode[code])
			}
		}
		return
	}
	c.pad(row, more.Len())
	c.Bytes = append(c.Bytes, recodeBytes(more.Bytes, recode, -1)...)
}

// recodeBytes changes each code to recode[code], and nothing to ofEmpty, in place.
func recodeBytes(codes []uint8, recode []int, ofEmpty int) []uint8 {
	table := [256]uint8{NoByte: uint8(ofEmpty)} // -1 becomes NoByte
	for code, to := range head(recode, NoByte) {
		table[code] = uint8(to)
	}
	for i, code := range codes {
		codes[i] = table[code]
	}
	return codes
}

// Column uses the codes up for a bool or an enum of that many rows, with each changed
// to recode[code], and nothing to ofEmpty. Any of those may be -1, for nothing.
func (c *Codes) Column(in runtime.Input, rows int, recode []int, ofEmpty int) *column.Column {
	if c.Wide == nil && len(in.Values) <= NoByte {
		c.pad(rows, 1)
		codes := recodeBytes(c.Bytes, recode, ofEmpty)
		return column.New(in, column.Cells{Bytes: codes}, bytes.Count(codes, []byte{NoByte}))
	}
	return column.Coded(in, rows, func(row int) int {
		if code := c.At(row); code >= 0 {
			return recode[code]
		}
		return ofEmpty
	})
}

// Count returns how many rows hold each of that many codes.
func (c *Codes) Count(codes int) []int {
	counts := make([]int, max(codes, NoByte+1))
	for _, code := range c.Bytes {
		counts[code]++
	}
	counts[NoByte] = 0
	for _, code := range c.Wide {
		if code >= 0 {
			counts[code]++
		}
	}
	return counts[:codes]
}

// A dictionary numbers words in order of first appearance.
type dictionary struct {
	words []string
	codes map[string]int32
	// recent finds most words several times as fast as codes. It is made once there
	// have been manyLookups, so that a wide and short log does not pay for it.
	recent  *[256]slot
	lookups int
}

const manyLookups = 500

// A slot holds the latest of the words whose [startOf] leads to it.
type slot struct {
	start uint64
	word  string
	code  uint8
}

func (d *dictionary) slot(start uint64) *slot { return &d.recent[start*0x5851f42d4c957f2d>>56] }

func (s *slot) holds(start uint64, word []byte) bool {
	return s.start == start && len(s.word) == len(word) && (len(word) <= 8 || s.word == string(word))
}

// code returns the code of a word that is not empty, adding it if it is new.
func (d *dictionary) code(word []byte) int {
	start := startOf(word)
	if d.recent != nil && d.slot(start).holds(start, word) {
		return int(d.slot(start).code)
	}
	switch d.lookups++; d.lookups {
	case 1:
		d.codes = map[string]int32{}
	case manyLookups:
		d.recent = new([256]slot)
	}
	code, ok := d.codes[string(word)]
	if !ok {
		code, d.words = int32(len(d.words)), append(d.words, string(word))
		d.codes[d.words[code]] = code
	}
	if d.recent != nil && code < NoByte {
		*d.slot(start) = slot{start, d.words[code], uint8(code)}
	}
	return int(code)
}
