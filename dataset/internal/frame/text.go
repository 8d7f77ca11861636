package frame

import (
	"encoding/binary"
	"math/bits"
	"strconv"

	"github.com/playtree/playtree/internal/text/cell"
)

// SetCells sets the batch's next row from a cell for each column, as [Column.SetText] would.
//
// Most cells are a short number, or a word that the column has had. Those are read
// from eight bytes at once, with no branch that depends on their size, which takes
// half the time. The bytes past the end of a cell are loaded, but not used.
func (b *Batch) SetCells(cells [][]byte) {
	for i, c := range b.Columns[:len(cells)] {
		text := cells[i]
		if len(text) == 0 {
			continue
		}
		switch start := startOf(text); {
		case c.dictionary.recent != nil && c.dictionary.slot(start).holds(start, text) && isNext(c.Codes.Bytes, b.Rows):
			c.Codes.Bytes = append(c.Codes.Bytes, c.dictionary.slot(start).code)
			continue
		case len(text) <= 8 && !c.Verbatim && isNext(c.Numbers.Ints, b.Rows):
			if units, ok := shortNumber(start, len(text), c.Mark, c.Numbers.Decimals); ok {
				c.Numbers.Ints = append(c.Numbers.Ints, units)
				continue
			}
		}
		c.SetText(b.Rows, text)
	}
}

// startOf returns up to the first eight bytes of text, the last of them highest, above zeros.
func startOf(text []byte) (w uint64) {
	if cap(text) >= 8 {
		return binary.LittleEndian.Uint64(text[:8]) << ((64 - 8*min(len(text), 8)) & 63)
	}
	for _, b := range text {
		w = w>>8 | uint64(b)<<56
	}
	return w
}

// shortNumber reads the top size bytes of w as a plain number, in units of that many
// decimals. It reports false for any other text, and for a number that does not fit.
func shortNumber(w uint64, size int, mark byte, decimals int) (units int32, ok bool) {
	const ones = 0x0101010101010101
	first := uint(64-8*size) & 63
	minus := int32(cell.Bit(byte(w>>first) == '-'))
	first += 8 * uint(minus)
	w = (w ^ ones*'0') >> (first & 63) // digits become 0 to 9
	if hasLeadingZero := w&0xf0ff == 0 && first < 56; hasLeadingZero || first == 64 {
		return 0, false
	}
	w <<= first & 63
	if others := (w + ones*0x76 | w) & (ones * 0x80); others != 0 {
		// One byte may be the mark, between digits. Those before it close the gap.
		at := uint(bits.TrailingZeros64(others)) & 56
		if others&(others-1) != 0 || byte(w>>at) != mark^'0' || at == first || at == 56 {
			return 0, false
		}
		before := uint64(1)<<at - 1
		w = w&before<<8 | w&(^before<<8)
		decimals -= 7 - int(at>>3)
	}
	// Join the digits by pairs, fours and eights (Lemire, "Number parsing at a gigabyte
	// per second", 2021).
	w = w * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	w = w * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	w = w * (10000<<32 + 1) >> 32 * uint64(powers[decimals&15])
	return (int32(w) ^ -minus) + minus, decimals >= 0 && w < 1<<31
}

// SetText sets a row from a cell's text.
func (c *Column) SetText(row int, text []byte) {
	for len(text) > 0 && text[0] <= ' ' && text[0] != '\x1b' {
		text = text[1:]
	}
	for len(text) > 0 && text[len(text)-1] <= ' ' {
		text = text[:len(text)-1]
	}
	if len(text) == 0 {
		return
	}
	if c.Verbatim || text[0] > '9' || !c.setNumber(row, text) {
		c.SetWord(row, text)
	}
}

// setNumber sets a row if text is a plain number or time. A whole number
// with a plus, a leading zero or too many digits for a float may be a label.
func (c *Column) setNumber(row int, text []byte) bool {
	digits := text
	if text[0] == '-' || text[0] == '+' {
		digits = text[1:]
	}
	var units int64
	mark := -1
	for i, b := range digits {
		switch {
		case b-'0' <= 9:
			units = units*10 + int64(b-'0')
		case b == c.Mark && mark < 0:
			mark = i
		case b|0x20 == 'e' && i > 0:
			return c.setFloat(row, text)
		default:
			return b == '-' && c.setISOTime(row, text)
		}
	}
	whole, decimals := len(digits), 0
	if mark >= 0 {
		whole, decimals = mark, len(digits)-mark-1
	}
	switch {
	case whole+decimals == 0 || mark < 0 && (text[0] == '+' || whole > 1 && digits[0] == '0'):
		return false
	case whole+decimals > 15:
		// So many long numbers are times in nanoseconds or the like, not labels.
		return (mark >= 0 || len(c.Words()) > manyWords/2) && c.setFloat(row, text)
	case text[0] == '-':
		units = -units
	}
	// Both are exact in a float, so their quotient is the nearest to the number.
	c.Numbers.Set(row, float64(units)/float64(powers[decimals]))
	return true
}

func (c *Column) setFloat(row int, text []byte) bool {
	var buf [40]byte
	spelled := append(buf[:0], text...)
	for i, b := range spelled {
		switch b {
		case c.Mark:
			spelled[i] = '.'
		case '.', '_':
			return false
		}
	}
	v, err := strconv.ParseFloat(string(spelled), 64)
	if err == nil {
		c.Numbers.Set(row, v)
	}
	return err == nil
}

func (c *Column) setISOTime(row int, text []byte) bool {
	seconds, ok := cell.ISOTime(string(text))
	if ok {
		c.SetTime(row, seconds)
	}
	return ok
}
