// Package arff reads Weka's format.
package arff

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/hint"
	"github.com/playtree/playtree/internal/wording"
)

type reader struct{ *source.Source }

// Read reads the rest of a source.
func Read(src *source.Source) error {
	s := &reader{src}
	s.Format = "arff"
	var attributes []frame.Column
	for {
		head, err := s.In.Ahead, error(nil)
		if bytes.IndexByte(head, '\n') < 0 {
			if head, err = s.In.PeekLines(); err != nil {
				return err
			}
		}
		if len(head) == 0 {
			return errors.New("there is no @data line")
		}
		line, size := s.Line, source.LineSize(head)
		word, rest := cutWord(bytes.TrimSpace(head[:size]))
		s.Consume(size)
		switch {
		case word == "@data" && attributes != nil:
			return s.readARFFRows(attributes)
		case word == "@attribute" && len(attributes) <= frame.MaxColumns:
			attribute, err := parseAttribute(rest)
			if err != nil {
				return s.ErrorAt(line, err)
			}
			attributes = append(attributes, attribute)
		case word == "@attribute":
			return frame.ErrTooManyColumns
		case word != "" && word != "@relation" && word[0] != '%' && !source.HasCommentMark([]byte(word)):
			return s.ErrorAt(line, fmt.Errorf("expected @attribute or @data, not %q", source.Clip(word)))
		}
	}
}

// Matches reports whether text, from its first line that is no comment, is ARFF.
func Matches(content []byte) bool {
	word, _ := cutWord(content[:min(len(content), 20)])
	return word == "@relation" || word == "@attribute"
}

// cutWord returns the first word of a line, in lower case, and the rest.
func cutWord(line []byte) (word string, rest []byte) {
	end := bytes.IndexAny(line, " \t\r\n")
	if end < 0 {
		end = len(line)
	}
	return strings.ToLower(string(line[:end])), bytes.TrimSpace(line[end:])
}

func parseAttribute(text []byte) (frame.Column, error) {
	var split arffSplitter
	name, text, err := split.value(text, " \t{")
	if err != nil {
		return frame.Column{}, err
	}
	c := frame.Column{Name: string(name)}
	text = bytes.TrimSpace(text)
	switch kind, _ := cutWord(text); {
	case kind == "numeric" || kind == "real" || kind == "integer":
		c.Kind = frame.Numeric
	case kind == "date":
		c.Kind = frame.Time
	case kind == "string":
	case strings.HasPrefix(kind, "{") && bytes.IndexByte(text, '}') > 0:
		c.Kind = frame.Nominal
		err = split.row(text[1:bytes.LastIndexByte(text, '}')])
		for _, value := range split.cells {
			c.Declared = append(c.Declared, string(value))
		}
	default:
		err = hint.With(fmt.Errorf("attribute %q has the type %q, which cannot be read", name, source.Clip(kind)),
			"the types are numeric, integer, real, string, date and {a, b}; a name with spaces needs quotes")
	}
	return c, err
}

func (s *reader) readARFFRows(attributes []frame.Column) error {
	names := make([]string, len(attributes))
	for i := range attributes {
		names[i] = attributes[i].Name
	}
	columns, err := s.NewColumns(names)
	if err != nil {
		return err
	}
	for i, c := range columns {
		c.Kind, c.Declared = attributes[i].Kind, attributes[i].Declared
		c.Verbatim = c.Verbatim || c.Kind == frame.Nominal
	}
	s.Mark = '.'
	return s.ParseBlocks(source.CutLines, func() source.Parser { return &arffParser{Parsed: source.Parsed{Batch: source.NewBatch(columns)}} })
}

type arffParser struct {
	source.Parsed
	split arffSplitter
	dense [][]byte
}

func (p *arffParser) Parse(b *source.Block) *source.Parsed {
	p.Reset()
	for line := range bytes.Lines(b.Text()) {
		ended := line[len(line)-1] == '\n'
		if line = bytes.Trim(line, " \t\r\n\x00\x1a"); len(line) > 0 && line[0] != '%' && !bytes.HasPrefix(line, []byte("```")) {
			cells, err := p.cells(line)
			switch {
			case err == nil:
				p.setRow(cells)
			case !ended && len(cells) < len(p.Columns):
				p.CutOff = new(p.LineCount)
			default:
				p.Reject(p.LineCount, func() error { return err })
			}
		}
		p.LineCount++
	}
	return &p.Parsed
}

func (p *arffParser) setRow(cells [][]byte) {
	for i, text := range cells {
		if string(text) != "?" {
			p.Columns[i].SetText(p.Rows, text)
		}
	}
	p.EndRow(p.LineCount)
}

func (p *arffParser) cells(line []byte) ([][]byte, error) {
	if line[0] == '{' {
		return p.sparseCells(line[1:])
	}
	err := p.split.row(line)
	cells := p.split.cells
	if n := len(cells); n == len(p.Columns)+1 && len(cells[n-1]) == 0 {
		cells = cells[:n-1]
	}
	if err == nil && len(cells) != len(p.Columns) {
		err = fmt.Errorf("%s under %s", wording.Counted(len(cells), "field"), wording.Counted(len(p.Columns), "attribute"))
	}
	return cells, err
}

// sparseCells reads "1 x, 3 y}". A value left out is 0, or a nominal's first.
func (p *arffParser) sparseCells(text []byte) ([][]byte, error) {
	p.dense, p.split.unquoted = p.dense[:0], p.split.unquoted[:0]
	for _, c := range p.Columns {
		if len(c.Declared) > 0 {
			p.dense = append(p.dense, []byte(c.Declared[0]))
		} else {
			p.dense = append(p.dense, []byte{'0'})
		}
	}
	for {
		if text = bytes.TrimLeft(text, " \t,"); len(text) == 0 {
			return nil, errors.New(`the sparse row has no closing "}"`)
		}
		if text[0] == '}' {
			return p.dense, nil
		}
		var index string
		index, text = cutWord(text)
		i, err := strconv.Atoi(index)
		if err != nil || i < 0 || i >= len(p.dense) {
			return nil, fmt.Errorf("%q is not the index of one of the %s", source.Clip(index), wording.Counted(len(p.dense), "attribute"))
		}
		if p.dense[i], text, err = p.split.value(text, ",}"); err != nil {
			return nil, err
		}
	}
}

// An arffSplitter reads values in either kind of quotes, with backslash escapes.
type arffSplitter struct {
	cells    [][]byte
	unquoted []byte
}

// row splits at commas, or at spaces and tabs in a line without commas.
func (s *arffSplitter) row(text []byte) error {
	s.cells, s.unquoted = s.cells[:0], s.unquoted[:0]
	stops := ",\t"
	if bytes.IndexByte(text, ',') < 0 {
		stops = " \t"
	}
	for {
		value, rest, err := s.value(text, stops)
		if err != nil {
			return err
		}
		rest = bytes.TrimSpace(rest)
		if s.cells = append(s.cells, value); len(rest) == 0 || rest[0] == '%' {
			return nil
		}
		text = bytes.TrimPrefix(rest, []byte{','})
	}
}

// value cuts one value off text. Without quotes it ends at one of stops, or at
// a comment.
func (s *arffSplitter) value(text []byte, stops string) (value, rest []byte, err error) {
	for len(text) > 0 && (text[0] == ' ' || text[0] == '\t') {
		text = text[1:]
	}
	if len(text) == 0 || text[0] != '\'' && text[0] != '"' {
		end := 0
		for end < len(text) && strings.IndexByte(stops, text[end]) < 0 && (text[end] != '%' || end == 0 || text[end-1] != ' ') {
			end++
		}
		return bytes.TrimSpace(text[:end]), text[end:], nil
	}
	if value, rest, ok := bytes.Cut(text[1:], text[:1]); ok && bytes.IndexByte(value, '\\') < 0 {
		return value, rest, nil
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
