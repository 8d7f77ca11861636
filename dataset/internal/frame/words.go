package frame

import (
	"encoding/binary"
	"math"
)

// NoByte marks a row without a value in a slice of bytes.
const NoByte = math.MaxUint8

// Codes holds a small whole number or nothing for each row: in bytes while they
// suffice. Rows are set in rising order, and those passed over hold nothing.
type Codes struct {
	Bytes []uint8
	Wide  []int32 // nil while Bytes is in use
	room  int
}

// NewCodes returns Codes with room for that many rows.
func NewCodes(rows int) Codes { return Codes{room: rows} }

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

// Pad makes the length at least rows, with room for extra more.
func (c *Codes) Pad(rows, extra int) {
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
	c.Allow(code + 1)
	c.Pad(row, 1)
	if c.Wide != nil {
		c.Wide = append(c.Wide, int32(code))
	} else {
		c.Bytes = append(c.Bytes, uint8(code))
	}
}

// Allow widens the storage if bytes cannot hold that many codes.
func (c *Codes) Allow(codes int) {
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

// Join sets the rows from row on to those of more, each code changed to
// recode[code], where a negative one is nothing. With row 0, an empty c may
// share its bytes with more, which is then recoded in place.
func (c *Codes) Join(row int, more *Codes, recode []int32) {
	if more.Len() == 0 {
		return
	}
	c.Pad(row, more.Len())
	if c.Wide != nil || more.Wide != nil {
		for i := range more.Len() {
			if code := more.At(i); code >= 0 {
				c.Set(row+i, int(recode[code]))
			}
		}
		return
	}
	table := [256]uint8{NoByte: NoByte}
	for code, to := range recode[:min(len(recode), NoByte)] {
		table[code] = uint8(max(to, -1))
	}
	c.Bytes = c.Bytes[:row+len(more.Bytes)]
	if isIdentity(recode) {
		copy(c.Bytes[row:], more.Bytes)
	} else {
		translate(c.Bytes[row:], more.Bytes, &table)
	}
}

func isIdentity(recode []int32) bool {
	for code, to := range recode {
		if int(to) != code {
			return false
		}
	}
	return true
}

func translate(out, in []uint8, table *[256]uint8) {
	for ; len(in) >= 4 && len(out) >= 4; in, out = in[4:], out[4:] {
		out[0], out[1], out[2], out[3] = table[in[0]], table[in[1]], table[in[2]], table[in[3]]
	}
	for i, b := range in {
		out[i] = table[b]
	}
}

// Count returns how many rows hold each of that many codes.
func (c *Codes) Count(codes int) []int {
	// Four tallies keep a run of one code from waiting on its own counter.
	var tallies [4][256]int
	bytes := c.Bytes
	for ; len(bytes) >= 4; bytes = bytes[4:] {
		tallies[0][bytes[0]]++
		tallies[1][bytes[1]]++
		tallies[2][bytes[2]]++
		tallies[3][bytes[3]]++
	}
	for _, b := range bytes {
		tallies[0][b]++
	}
	counts := make([]int, codes)
	for code := range min(codes, NoByte) {
		counts[code] = tallies[0][code] + tallies[1][code] + tallies[2][code] + tallies[3][code]
	}
	for _, code := range c.Wide {
		if code >= 0 {
			counts[code]++
		}
	}
	return counts
}

// A dictionary numbers words in order of first appearance. Those of up to 16
// bytes are found without touching their text, in an open-addressed table.
type dictionary struct {
	words []string
	short []slot // a power of two long, at most a quarter full
	long  map[string]int32
}

type slot struct {
	low, high uint64 // the word, padded with zeros
	size      int32  // 0 where the slot is free
	code      int32
}

const (
	shortWord  = 16
	hashFactor = 0x5851f42d4c957f2d
)

// hashSlot has a twin in grid_amd64.s, as has the size of a slot.
func hashSlot(low, high uint64) uint64 {
	h := low ^ high*hashFactor
	return (h ^ h>>29) * hashFactor >> 36
}

// probe returns the slot that holds a short word, or the free one where it belongs.
func probe(slots []slot, low, high uint64, size int32) *slot {
	for at := hashSlot(low, high); ; at++ {
		s := &slots[at&uint64(len(slots)-1)]
		if s.low == low && s.high == high && s.size == size || s.size == 0 {
			return s
		}
	}
}

// code returns the code of a word that is not empty, adding it if it is new.
func (d *dictionary) code(word []byte) int {
	if len(word) > shortWord {
		return d.longCode(word)
	}
	if len(d.words) >= len(d.short)/4 {
		d.grow()
	}
	low, high := load(word)
	s := probe(d.short, low, high, int32(len(word)))
	if s.size == 0 {
		*s = slot{low, high, int32(len(word)), int32(len(d.words))}
		d.words = append(d.words, string(word))
	}
	return int(s.code)
}

// load returns a word of 1 to 16 bytes padded with zeros, by loads that overlap.
func load(word []byte) (low, high uint64) {
	switch n := len(word); {
	case n >= 8:
		return binary.LittleEndian.Uint64(word), binary.LittleEndian.Uint64(word[n-8:]) >> (8 * (shortWord - n))
	case n >= 4:
		return uint64(binary.LittleEndian.Uint32(word)) | uint64(binary.LittleEndian.Uint32(word[n-4:]))<<(8*(n-4)), 0
	default:
		return uint64(word[0]) | uint64(word[n/2])<<(8*(n/2)) | uint64(word[n-1])<<(8*(n-1)), 0
	}
}

func (d *dictionary) longCode(word []byte) int {
	code, ok := d.long[string(word)]
	if !ok {
		if d.long == nil {
			d.long = map[string]int32{}
		}
		code = int32(len(d.words))
		d.words = append(d.words, string(word))
		d.long[d.words[code]] = code
	}
	return int(code)
}

func (d *dictionary) grow() {
	old := d.short
	d.short = make([]slot, max(2*len(old), 512))
	for _, s := range old {
		if s.size != 0 {
			*probe(d.short, s.low, s.high, s.size) = s
		}
	}
}
