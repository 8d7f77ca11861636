package arff

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/wording"
)

type parser struct {
	*source.Parsed
	attributes []attribute
	read       []int // the attribute of each column

	split splitter
	dense [][]byte
}

func (p *parser) parse(b source.Block) {
	for line := range bytes.Lines(b.Text) {
		ended := line[len(line)-1] == '\n'
		line = bytes.Trim(line, " \t\r\n\x00\x1a")
		if len(line) > 0 && line[0] != '%' && !bytes.HasPrefix(line, []byte("```")) {
			cells, rest, err := p.cells(line)
			if err == nil {
				err = p.setRow(cells, rest)
			}
			if err != nil && !ended && len(cells) < len(p.attributes) {
				p.CutOff = new(p.LineCount)
			} else if err != nil {
				p.Reject(p.LineCount, err)
			}
		}
		p.LineCount++
	}
}

// setRow sets all of a row or none of it. rest is what follows its cells.
func (p *parser) setRow(cells [][]byte, rest []byte) error {
	weight, err := parseWeight(rest)
	if err != nil {
		return err
	}
	for _, at := range p.read {
		if a := &p.attributes[at]; a.layout != "" && len(cells[at]) > 0 {
			text := string(cells[at])
			seconds, ok := parseDate(a.layout, text)
			if !ok {
				return fmt.Errorf("%q in column %q is not a date in its format, %q", wording.Clip(text), a.name, a.pattern)
			}
			cells[at] = []byte(cell.FormatTime(seconds))
		}
	}
	for i, at := range p.read {
		p.Columns[i].SetText(p.Rows, cells[at])
	}
	if weight != 1 {
		p.Column(source.WeightColumn).Numbers.Set(p.Rows, weight)
	}
	p.EndRow(p.LineCount)
	return nil
}

// parseWeight reads the "{50}" that may end a row.
func parseWeight(rest []byte) (float64, error) {
	rest, _, _ = bytes.Cut(rest, []byte("%"))
	text := string(bytes.Trim(rest, " \t,"))
	if text == "" {
		return 1, nil
	}
	if len(text) > 2 && text[0] == '{' && text[len(text)-1] == '}' {
		if weight, ok := cell.Numeral(strings.TrimSpace(text[1 : len(text)-1])); ok && weight >= 0 {
			return weight, nil
		}
	}
	return 0, fmt.Errorf("%q after the row is not a weight, such as {2}", wording.Clip(text))
}

// cells returns a cell for each attribute, and the rest of the line.
func (p *parser) cells(line []byte) (cells [][]byte, rest []byte, err error) {
	if line[0] == '{' {
		return p.sparseCells(line[1:])
	}
	rest, err = p.split.row(line, '{')
	cells = p.split.cells
	if n := len(cells); n == len(p.attributes)+1 && len(cells[n-1]) == 0 {
		cells = cells[:n-1]
	}
	if err == nil && len(cells) != len(p.attributes) {
		err = fmt.Errorf("%s under %s", wording.Counted(len(cells), "field"),
			wording.Counted(len(p.attributes), "attribute"))
	}
	return cells, rest, err
}

// sparseCells reads "1 x, 3 y}". A value left out is 0 or a nominal's first; a
// string or a date is then missing.
func (p *parser) sparseCells(text []byte) (cells [][]byte, rest []byte, err error) {
	p.dense, p.split.unquoted = p.dense[:0], p.split.unquoted[:0]
	for _, a := range p.attributes {
		switch {
		case len(a.values) > 0:
			p.dense = append(p.dense, []byte(a.values[0]))
		case a.kind == frame.Numeric:
			p.dense = append(p.dense, []byte{'0'})
		default:
			p.dense = append(p.dense, nil)
		}
	}
	for {
		if text = bytes.TrimLeft(text, " \t,"); len(text) == 0 {
			return nil, nil, errors.New(`the sparse row has no closing "}"`)
		}
		if text[0] == '}' {
			return p.dense, text[1:], nil
		}
		var index string
		index, text = cutWord(text)
		i, err := strconv.Atoi(index)
		if err != nil || i < 0 || i >= len(p.dense) {
			return nil, nil, fmt.Errorf("%q is not the index of one of the %s", wording.Clip(index),
				wording.Counted(len(p.dense), "attribute"))
		}
		if p.dense[i], text, err = p.split.value(text, ",}"); err != nil {
			return nil, nil, err
		}
	}
}

// A splitter reads values in either kind of quotes, with backslash escapes.
type splitter struct {
	cells    [][]byte
	unquoted []byte
}

// row splits at commas, or at spaces and tabs in a line without commas, up to a
// comment or a brace. It returns the text from that brace on.
func (s *splitter) row(text []byte, brace byte) (rest []byte, err error) {
	s.cells, s.unquoted = s.cells[:0], s.unquoted[:0]
	stops := ",\t" + string(brace)
	if uncommented, _, _ := bytes.Cut(text, []byte("%")); bytes.IndexByte(uncommented, ',') < 0 {
		stops = " " + stops
	}
	for {
		value, rest, err := s.value(text, stops)
		if err != nil {
			return nil, err
		}
		s.cells = append(s.cells, value)
		switch rest = bytes.TrimSpace(rest); {
		case len(rest) == 0 || rest[0] == '%':
			return nil, nil
		case rest[0] == brace:
			return rest, nil
		}
		text = bytes.TrimPrefix(rest, []byte{','})
	}
}

// value cuts one value off text. Without quotes it ends at one of stops, or at
// a comment, and "?" is no value.
func (s *splitter) value(text []byte, stops string) (value, rest []byte, err error) {
	if text = bytes.TrimLeft(text, " \t"); len(text) == 0 || text[0] != '\'' && text[0] != '"' {
		end := 0
		for end < len(text) && strings.IndexByte(stops, text[end]) < 0 && text[end] != '%' {
			end++
		}
		if value = bytes.TrimSpace(text[:end]); string(value) == "?" {
			value = nil
		}
		return value, text[end:], nil
	}
	from := len(s.unquoted)
	for at := 1; at < len(text); at++ {
		b := text[at]
		if b == text[0] {
			return s.unquoted[from:], text[at+1:], nil
		}
		if b == '\\' && at+1 < len(text) {
			at++
			if b = text[at]; strings.IndexByte("nrt", b) >= 0 {
				b = "\n\r\t"[strings.IndexByte("nrt", b)]
			}
		}
		s.unquoted = append(s.unquoted, b)
	}
	return nil, nil, source.ErrOpenQuote
}
