package delimited

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"
	"regexp"
	"slices"
	"sync"

	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
)

// A splitter cuts delimited text into cells, a row at a time. It takes RFC 4180
// and what strays from it: padding around quotes, and quotes inside a cell.
type splitter struct {
	separator byte // a space stands for any run of spaces and tabs
	cells     [][]byte
	unquoted  []byte
	// exact says that the text is our own, in which no quote is a stray one.
	exact      bool
	spansLines bool
}

// row sets cells from the first row of text, and returns the size of that row.
// After an error, that is the size of its first line.
func (s *splitter) row(text []byte) (size int, err error) {
	size, err = s.split(text)
	if err == nil && s.spansLines && !s.exact && s.swallowsRows(text[:size]) {
		return source.LineSize(text), errStrayQuote
	}
	return size, err
}

func (s *splitter) split(text []byte) (size int, err error) {
	s.cells, s.unquoted, s.spansLines = s.cells[:0], s.unquoted[:0], false
	line := text[:source.LineSize(text)]
	for at := 0; ; at++ {
		if s.separator != ' ' {
			at = s.plainCells(line, at)
		}
		start := at
		for at < len(text) && s.isPadding(text[at]) {
			at++
		}
		if s.separator == ' ' {
			if start = at; len(s.cells) > 0 && (at == len(text) || text[at] == '\n') {
				return min(at+1, len(text)), nil
			}
		}
		if at < len(text) && text[at] == '"' {
			if at = s.quotedCell(text, at); at < 0 {
				return source.LineSize(text), source.ErrOpenQuote
			}
		} else {
			at = s.cellEnd(text, vectorEnd(text, at))
			s.cells = append(s.cells, bytes.TrimSuffix(text[start:at], []byte{'\r'}))
		}
		if at == len(text) || text[at] == '\n' {
			return min(at+1, len(text)), nil
		}
	}
}

func (s *splitter) isPadding(b byte) bool {
	return b == ' ' || b == '\r' || b == '\t' && s.separator != '\t'
}

func (s *splitter) isSeparator(b byte) bool {
	return b == s.separator || b == '\n' || b == '\t' && s.separator == ' '
}

// plainCells adds the cells from at on that open with no padding, quote or vector, but
// for the last few of the line, and returns where it stopped. It looks at eight bytes
// at once, so that few branches depend on the size of a cell.
func (s *splitter) plainCells(line []byte, at int) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	cells, separators := s.cells, ones*uint64(s.separator)
	for end := at; end+8 <= len(line) && line[at] > '(' && line[at] != 'V'; {
		w := binary.LittleEndian.Uint64(line[end:end+8]) ^ separators
		found := (w - ones) & (tops &^ w) // its lowest bit is in the first byte of w that is zero
		if found == 0 {
			end += 8
			continue
		}
		end += bits.TrailingZeros64(found)>>3 + 1
		cells, at = append(cells, line[at:end-1]), end
	}
	s.cells = cells
	return at
}

func (s *splitter) cellEnd(text []byte, at int) int {
	for at < len(text) && !s.isSeparator(text[at]) {
		at++
	}
	return at
}

// quotedCell adds the cell that opens at text[open], and returns its end, or -1.
func (s *splitter) quotedCell(text []byte, open int) int {
	closing := closingQuote(text, open)
	if closing < 0 {
		return -1
	}
	inner, end := text[open+1:closing], s.cellEnd(text, closing+1)
	spansLines := bytes.IndexByte(inner, '\n') >= 0
	switch {
	case end == closing+1 || len(bytes.TrimSpace(text[closing+1:end])) == 0:
	case spansLines:
		return -1 // two stray quotes would swallow the rows between them
	default:
		s.cells = append(s.cells, text[open:end])
		return end
	}
	s.spansLines = s.spansLines || spansLines
	if bytes.IndexByte(inner, '"') >= 0 {
		from := len(s.unquoted)
		for i := 0; i < len(inner); i++ {
			if s.unquoted = append(s.unquoted, inner[i]); inner[i] == '"' {
				i++
			}
		}
		inner = s.unquoted[from:]
	}
	s.cells = append(s.cells, inner)
	return end
}

// closingQuote returns where the quote at text[open] is closed, or -1.
func closingQuote(text []byte, open int) int {
	for at := open + 1; at < len(text); at++ {
		if text[at] == '"' {
			if at+1 == len(text) || text[at+1] != '"' {
				return at
			}
			at++
		}
	}
	return -1
}

// cut returns how many bytes of text are whole rows.
func (s *splitter) cut(text []byte) int {
	whole := 0
	for at := 0; ; {
		n := bytes.IndexByte(text[at:], '"')
		if n < 0 {
			n = len(text) - at
		}
		if lines := source.CutLines(text[at : at+n]); lines > 0 {
			whole = at + lines
		}
		if at += n; at == len(text) {
			return whole
		}
		before := at - 1
		for before >= 0 && !s.isSeparator(text[before]) && s.isPadding(text[before]) {
			before--
		}
		if before < 0 || s.isSeparator(text[before]) {
			if at = closingQuote(text, at); at < 0 {
				return whole
			}
		}
		at++
	}
}

// filledWidth returns the number of cells up to the last that is not empty.
func filledWidth(cells [][]byte) int {
	n := len(cells)
	for n > 0 && source.IsEmpty(cells[n-1]) {
		n--
	}
	return n
}

var errStrayQuote = hint.With(errors.New("a quote is opened here, and swallows the rows below it"),
	`put a cell that holds a quote in quotes, and double the one inside: "12"" pike"`)

// swallowsRows reports whether the lines of the row just split are rows themselves:
// most of them have its width, and numbers where it has numbers.
func (s *splitter) swallowsRows(row []byte) bool {
	lines, rows := 0, 0
	for line := range bytes.Lines(row) {
		if source.IsEmpty(line) {
			continue
		}
		cells := bytes.Split(line, []byte{s.separator})
		if s.separator == ' ' {
			cells = bytes.Fields(line)
		}
		fits := func(own, other []byte) bool { return !isNumber(own) || isNumber(other) || source.IsEmpty(other) }
		if lines++; slices.EqualFunc(s.cells, cells, fits) {
			rows++
		}
	}
	return len(s.cells) > 1 && rows > 1 && 4*rows > 3*lines
}

func isNumber(text []byte) bool {
	_, ok := cell.ParseNumber(string(bytes.TrimSpace(text)))
	return ok
}

// vectorEnd returns the end of a vector such as "(1.0, 2.5)" or "Vector2(1, 2)"
// that starts at text[at], or else at.
func vectorEnd(text []byte, at int) int {
	const longest = 160
	if at == len(text) || text[at] != '(' && text[at] != 'V' {
		return at
	}
	return at + len(vector().Find(text[at:min(at+longest, len(text))]))
}

var vector = sync.OnceValue(func() *regexp.Regexp {
	const part = `(?:[A-Z]=)?(?i:[-+]?(?:[\d.]+(?:e[-+]?\d+)?|nan|inf|infinity))`
	return regexp.MustCompile(`^(?:Vec(?:tor)?[234]i?)?\(` + part + `(?:, ?` + part + `)+\)`)
})
