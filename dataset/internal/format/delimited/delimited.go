// Package delimited reads CSV and its kin, and works out their dialect.
package delimited

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
)

// A layout is what the first lines of delimited text say about the rest.
type layout struct {
	separator byte
	columns   []*frame.Column
	// A row has at least least cells, and usually stride. Any past the
	// columns are empty.
	least, stride int
	// header maps each name to its column, and is nil without a header.
	header map[string]int
	// titles holds the lines above the header, which recur where logs were joined.
	titles map[string]bool
	// firstOfName holds the first bytes of the header's names.
	firstOfName [256]bool
	blankRows   bool
}

type reader struct {
	*source.Source
	// separator is set where it is not to be guessed, and named where the first
	// line is sure to be a header.
	separator byte
	named     bool
	exact     bool // see splitter
}

// Read reads the rest of a source.
func Read(src *source.Source) error {
	src.Format = "csv"
	return (&reader{Source: src, separator: src.Options.Separator}).read()
}

// ReadTable reads the cells of a file of another format as delimited text, so that
// titles and headers are found alike. named says that the first row is the header.
func ReadTable(src *source.Source, rows [][]string, named bool) error {
	var text bytes.Buffer
	if err := cmp.Or(csv.NewWriter(&text).WriteAll(rows), src.Replace(&text)); err != nil {
		return err
	}
	return (&reader{Source: src, separator: ',', named: named, exact: true}).read()
}

func (s *reader) read() error {
	l, err := s.sniff()
	if err != nil {
		return err
	}
	cutter := splitter{separator: l.separator}
	return s.ParseBlocks(l.columns, cutter.cut, func(result *source.Parsed) source.Parser {
		return (&parser{l, result, splitter{separator: l.separator, exact: s.exact}}).parse
	})
}

type parser struct {
	*layout
	*source.Parsed
	split splitter
}

func (p *parser) parse(b source.Block) {
	text := b.Text
	if b.Last {
		text = p.trimTotals(trimEnd(text))
	}
	for len(text) > 0 {
		// Each of the files that were joined may start with a mark.
		if text[0] == source.ByteOrderMark[0] && bytes.HasPrefix(text, []byte(source.ByteOrderMark)) {
			text = text[len(source.ByteOrderMark):]
			continue
		}
		size, err := p.split.row(text)
		if p.isComment(text, len(p.split.cells)) {
			size = source.LineSize(text)
		} else {
			p.takeRow(text[:size], err)
		}
		p.LineCount += bytes.Count(text[:size], []byte{'\n'})
		text = text[size:]
	}
}

// trimEnd takes off blank lines, and the zeros that a crash leaves.
func trimEnd(text []byte) []byte {
	end := len(bytes.TrimRight(text, "\x00\x1a\r\n"))
	if at := bytes.IndexByte(text[end:], '\n'); at >= 0 && end > 0 {
		return text[:end+at+1]
	}
	return text[:end]
}

// trimTotals takes off the row of sums that ends a spreadsheet: it is labelled so,
// and has nothing under the columns of words.
func (p *parser) trimTotals(text []byte) []byte {
	last := source.CutLines(bytes.TrimRight(text, " \t\r\n"+string(p.separator)))
	if _, err := p.split.row(text[last:]); err != nil {
		return text
	}
	label := slices.IndexFunc(p.split.cells, func(c []byte) bool { return !source.IsEmpty(c) })
	if label < 0 || label > 1 || !totals().Match(p.split.cells[label]) {
		return text
	}
	isWord := func(c []byte) bool { return !source.IsEmpty(c) && !isNumber(c) }
	if sums := p.split.cells[label+1:]; !slices.ContainsFunc(sums, source.IsEmpty) || slices.ContainsFunc(sums, isWord) {
		return text
	}
	return text[:last]
}

var totals = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\s*((grand )?totals?|sum|average|mean):?\s*$`)
})

func (p *parser) takeRow(line []byte, err error) {
	cells := p.split.cells
	ended := line[len(line)-1] == '\n'
	hasValue := p.hasValue(cells)
	switch {
	case err == nil && len(p.titles) > 0 && p.titles[string(bytes.TrimSpace(line))]:
	case err == nil && !hasValue && p.isNoise(cells):
	case !ended && (err != nil || len(cells) < p.least):
		p.CutOff = new(p.LineCount)
	case err != nil:
		p.Reject(p.LineCount, err)
	case len(cells) < p.least || filledWidth(cells) > len(p.columns):
		p.Reject(p.LineCount, p.widthError(cells))
	case !hasValue && p.isHeader(cells):
		p.Fail(p.LineCount, hint.With(errors.New("the header comes again with its columns in another order"),
			"give the joined logs as separate files, which are matched by column name"))
	default:
		p.SetCells(cells[:min(len(cells), len(p.columns))])
		p.EndRow(p.LineCount)
		if !ended && len(cells) <= len(p.columns) {
			p.Unended = p.columns[len(cells)-1].Name
		}
	}
}

// isComment tells a comment from a row such as "#ff0000,attack".
func (l *layout) isComment(text []byte, cells int) bool {
	return source.HasCommentMark(text) && (cells < l.least || cells > max(l.stride, len(l.columns)) ||
		bytes.HasPrefix(text, []byte("# ")) || bytes.HasPrefix(text, []byte("// ")) || text[0] == '`')
}

// isNoise reports whether a line is blank, a rule, or a repeat of the header.
func (l *layout) isNoise(cells [][]byte) bool {
	if filledWidth(cells) == 0 {
		return !l.blankRows || len(cells) < l.least
	}
	if isRule(cells) {
		return true
	}
	if !l.isHeader(cells) {
		return false
	}
	for i, text := range cells {
		// header has the first column of a name, so an earlier one is a new order.
		if l.header[cell.Clean(string(text))] > i {
			return false
		}
	}
	return true
}

// isRule reports whether cells are the dashes under a Markdown table's header.
func isRule(cells [][]byte) bool {
	for _, text := range cells {
		if !source.IsEmpty(text) && (len(bytes.Trim(text, " :-+=")) > 0 || len(bytes.Trim(text, " ")) < 3) {
			return false
		}
	}
	return true
}

// isHeader reports whether cells are the header's names, in any order.
func (l *layout) isHeader(cells [][]byte) bool {
	if len(l.header) < 2 || len(cells) < len(l.header) {
		return false
	}
	seen := map[int]bool{}
	for _, text := range cells {
		if name := cell.Clean(string(text)); name != "" {
			at, ok := l.header[name]
			if !ok {
				return false
			}
			seen[at] = true
		}
	}
	return len(seen) == len(l.header)
}

// hasValue tells most rows from blank lines, rules and headers at once: a cell starts
// with a letter or a digit that starts no name.
func (l *layout) hasValue(cells [][]byte) bool {
	for _, text := range cells {
		if len(text) > 0 && (text[0]-'0' <= 9 || text[0]|0x20-'a' < 26) && !l.firstOfName[text[0]] {
			return true
		}
	}
	return false
}

func (l *layout) widthError(cells [][]byte) error {
	got, want := len(cells), l.least
	if got > want {
		got = filledWidth(cells)
	}
	err := fmt.Errorf("%s under %s", wording.Counted(got, "field"), wording.Counted(want, "name"))
	if l.header == nil {
		err = fmt.Errorf("%s, where the other rows have %d", wording.Counted(got, "field"), want)
	}
	if got < want || l.separator != ',' {
		return err
	}
	pairs, telling := 0, false
	for i := 1; i < len(cells); i++ {
		if fraction := cells[i]; source.IsDigits(bytes.TrimLeft(cells[i-1], " -")) && source.IsDigits(fraction) {
			pairs, telling = pairs+1, telling || len(fraction) > 3 || len(fraction) > 1 && fraction[0] == '0'
		}
	}
	switch {
	case pairs >= got-want && telling:
		return hint.With(fmt.Errorf("%w; the likely cause is decimal commas that are not in quotes", err),
			"which commas part the fields cannot be told; write the log with decimal points (in C#, "+
				"CultureInfo.InvariantCulture) or semicolons")
	case pairs >= got-want:
		return hint.With(err, "decimal commas, and commas in text, need quotes around them; --skip-bad-rows goes "+
			"on without such rows")
	}
	return err
}
