package delimited

import (
	"bytes"

	"github.com/playtree/playtree/dataset/internal/format/source"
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
	for at := 0; ; at++ {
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
	switch {
	case len(bytes.TrimSpace(text[closing+1:end])) == 0:
	case bytes.IndexByte(inner, '\n') >= 0:
		return -1 // two stray quotes would swallow the rows between them
	default:
		s.cells = append(s.cells, text[open:end])
		return end
	}
	s.spansLines = s.spansLines || bytes.IndexByte(inner, '\n') >= 0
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
