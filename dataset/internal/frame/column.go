package frame

import (
	"bytes"
	"math"
	"strconv"

	"github.com/playtree/playtree/internal/text/cell"
)

// MaxWords is the most distinct words that a column keeps.
const MaxWords = 500_000

// manyWords is how many show that a column's words hardly repeat.
const manyWords = 1 << 15

// Kind is what a file itself says that a column holds.
type Kind uint8

// The kinds of column.
const (
	Unknown Kind = iota
	Numeric
	Nominal
	Time
)

// A Column holds cells whose type is not yet known. Each row has a number, a
// word or nothing. Only a plainly spelled number is stored as one; any other
// spelling is a word, to be judged once all rows are in. Rows are set in rising
// order.
type Column struct {
	Name string
	// Unnamed says that the file gave no name, so Name was made up.
	Unnamed bool
	// Headerless says that the file named none of its columns.
	Headerless bool
	Kind       Kind
	// Declared lists the values that the file allows a Nominal column.
	Declared []string
	// Verbatim stores even numerals as words.
	Verbatim bool
	// Mark is the decimal mark of plain numbers.
	Mark byte

	Numbers Numbers
	Codes   Codes // positions in Words
	// Overflow says that there were over MaxWords, and that all were dropped.
	Overflow bool
	// Things is set for a list, and has a row for each thing of all the list's rows.
	// So a list that is long on a few rows takes no more room than those need.
	Things *Batch

	dictionary dictionary
	recode     []int // in a batch, the codes that its words have in the frame
	sparse     []sparseCell
	rare       bool // its cells go to sparse
}

// Words returns the distinct words as they were spelled. Some may be in no row.
func (c *Column) Words() []string { return c.dictionary.words }

// Text returns a row's cell.
func (c *Column) Text(row int) string {
	if code := c.Codes.At(row); code >= 0 {
		return cell.Clean(c.Words()[code])
	}
	if v := c.Numbers.At(row); !math.IsNaN(v) {
		return cell.Format(v)
	}
	return ""
}

// Code returns the position of a word in Words, adding it if it is new. An
// empty word has the code -1.
func (c *Column) Code(word []byte) int {
	if len(word) == 0 || c.Overflow {
		return -1
	}
	code := c.dictionary.code(word)
	// Vectors hardly repeat, yet they are numbers. Only memory limits them.
	if code >= MaxWords && !isVectorLike(word) {
		c.Overflow, c.Codes, c.dictionary = true, Codes{}, dictionary{}
		return -1
	}
	return code
}

func isVectorLike(word []byte) bool {
	return bytes.ContainsAny(word[len(word)-1:], ")]>}") || bytes.HasPrefix(word, []byte("X="))
}

// SetWord sets a row to a word, even if that is a numeral.
func (c *Column) SetWord(row int, word []byte) { c.Codes.Set(row, c.Code(word)) }

// Spell turns the column's numbers into words.
func (c *Column) Spell(rows int) {
	if c.Numbers.Len() == 0 {
		return
	}
	spelled, codes := Codes{room: rows + 1}, map[float64]int{}
	for row := 0; row < rows && !c.Overflow; row++ {
		code := c.Codes.At(row)
		if v := c.Numbers.At(row); !math.IsNaN(v) {
			var known bool
			if code, known = codes[v]; !known {
				code = c.Code([]byte(cell.Format(v)))
				codes[v] = code
			}
		}
		spelled.Set(row, code)
	}
	if c.Numbers = (Numbers{}); !c.Overflow {
		c.Codes = spelled
	}
}

// Reserve says how many rows to expect, so that storage is allocated once.
func (c *Column) Reserve(rows int) { c.Numbers.room, c.Codes.room = rows, rows }

func (c *Column) bytes() int {
	const perWord = 160 // its text, and its share of the table
	size := 4*len(c.Numbers.Ints) + 8*len(c.Numbers.Floats)
	size += len(c.Codes.Bytes) + 4*len(c.Codes.Wide) + perWord*len(c.Words())
	if c.Things != nil {
		for _, member := range c.Things.Columns {
			size += max(member.bytes(), c.Things.Rows)
		}
	}
	return size
}

// keep keeps the given rows, which rise.
func (c *Column) keep(rows []int32) {
	if c.Things != nil {
		c.keepThings(rows)
	}
	c.Numbers.Ints, c.Numbers.Floats = keep(c.Numbers.Ints, rows), keep(c.Numbers.Floats, rows)
	c.Codes.Bytes, c.Codes.Wide = keep(c.Codes.Bytes, rows), keep(c.Codes.Wide, rows)
}

func keep[T any](s []T, rows []int32) []T {
	kept := s[:0]
	for _, row := range rows {
		if int(row) < len(s) {
			kept = append(kept, s[row])
		}
	}
	return kept
}

// Len returns the rows up to the last that was set.
func (c *Column) Len() int { return max(c.Numbers.Len(), c.Codes.Len()) }

// SetTime sets a row to a time, in seconds since 1970.
func (c *Column) SetTime(row int, seconds float64) {
	c.Kind = Time
	c.Numbers.Set(row, seconds)
}

// truncate drops the rows from that one on.
func (c *Column) truncate(rows int) {
	if c.Things != nil {
		for row := rows; row < c.Len(); row++ {
			c.Things.Rows -= c.Size(row)
		}
		c.Things.Undo(len(c.Things.Columns))
	}
	for len(c.sparse) > 0 && c.sparse[len(c.sparse)-1].row >= rows {
		c.sparse = c.sparse[:len(c.sparse)-1]
	}
	c.Numbers.Ints, c.Numbers.Floats = head(c.Numbers.Ints, rows), head(c.Numbers.Floats, rows)
	c.Codes.Bytes, c.Codes.Wide = head(c.Codes.Bytes, rows), head(c.Codes.Wide, rows)
}

func head[T any](s []T, n int) []T { return s[:min(n, len(s))] }

// SetWhole sets a row to a whole number. One that is too long for a float is a word.
func (c *Column) SetWhole(row int, v int64) {
	if -1e15 < v && v < 1e15 {
		c.Numbers.Set(row, float64(v))
	} else {
		c.SetWord(row, strconv.AppendInt(nil, v, 10))
	}
}
