package delimited

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/wording"
)

// A dialect is guessed from this many rows, or from fewer if they are wide.
const sniffRows, sniffCells = 200, 1500

// A record is one of the first rows of a file, as some separator splits it.
type record struct {
	cells      []string
	start, end int // offsets in the head
	line       int // from 0
	comment    bool
}

// width counts the cells up to the last that is filled.
func (r record) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

func (r record) filled() int {
	return lists.Count(r.cells, func(text string) bool { return text != "" })
}

// records splits the head's first rows, passing over blank ones.
func records(head []byte, separator byte) []record {
	split := splitter{separator: separator}
	var all []record
	line, rows, cells := 0, 0, 0
	for at := 0; at < len(head) && rows < sniffRows && (cells < sniffCells || rows < TopRows); {
		size, err := split.row(head[at:])
		r := record{start: at, line: line, comment: source.HasCommentMark(head[at:])}
		if r.comment {
			size = source.LineSize(head[at:])
			_, _ = split.row(head[at : at+size]) // a comment may hold a lone quote
		}
		at, line = at+size, line+bytes.Count(head[at:at+size], []byte{'\n'})
		if err != nil && !r.comment || filledWidth(split.cells) == 0 || isRule(split.cells) {
			continue
		}
		r.cells = make([]string, min(len(split.cells), frame.MaxColumns+1))
		for i := range r.cells {
			r.cells[i] = cell.Clean(string(split.cells[i]))
		}
		r.end = at
		// "#" may name a column of row numbers, and "#ff0000" is a colour.
		isCell := len(r.cells) > 1 && head[r.start] == '#' && !source.IsEmpty(head[r.start+1:r.start+2])
		if r.comment = r.comment && !isCell; !r.comment {
			rows, cells = rows+1, cells+len(r.cells)
		}
		all = append(all, r)
	}
	return all
}

func withoutComments(all []record) []record {
	return slices.DeleteFunc(slices.Clone(all), func(r record) bool { return r.comment })
}

// usualWidth returns the commonest number of cells above 1, the larger on a
// tie, and how many rows have it.
func usualWidth(rows []record) (width, count int) {
	counts := map[int]int{}
	width = 1
	for _, r := range rows {
		n := len(r.cells)
		if counts[n]++; n > 1 && (counts[n] > count || counts[n] == count && n > width) {
			width, count = n, counts[n]
		}
	}
	return width, count
}

var separatorNames = map[byte]string{',': "commas", ';': "semicolons", '\t': "tabs", '|': "pipes", ' ': "spaces"}

// guessSeparator picks the separator that gives the most rows one width, and
// among equals one that brings out a name that was expected. It also returns the
// records that it gives, unless it is the comma for want of any other.
func guessSeparator(head []byte, expected *cell.Matcher) (byte, []record) {
	const bonus = 2*sniffRows + 1
	best, bestScore, bestWidth := byte(','), 0, 1
	var bestAll []record
	// Commas come after those that decimal commas go with.
	for _, separator := range []byte("\t;,| ") {
		if bytes.IndexByte(head, separator) < 0 && (separator != ' ' || best != '\t') {
			continue
		}
		if bestAll != nil && splitsQuotes(head, separator, bestAll[0]) {
			continue
		}
		all := records(head, separator)
		rows := withoutComments(all)
		width, count := usualWidth(rows)
		named := slices.IndexFunc(rows[:min(len(rows), TopRows)], func(r record) bool { return r.names(expected) })
		score := 2 * count
		switch {
		case count == 0:
		case named >= 0 && len(rows[named].cells) == 1 && named == 0:
			score = 0 // one column, whose values hold this byte
		case named >= 0 && len(rows[named].cells) > 1 && separator != ' ':
			score += bonus
		case named >= 0 && len(rows[named].cells) == width && (bestScore < bonus || best == '\t' && count == len(rows)):
			score += bonus // spaces, or as many tabs as line the columns up
		case separator == ' ' && (bestScore > len(rows) || 3*count < 2*len(rows)):
			score = 0
		case 3*count < len(rows) && len(rows[0].cells) == 1:
			score = 0
		}
		if score > bestScore || score == bestScore && score > 0 && separator == '|' && width > bestWidth {
			best, bestScore, bestWidth, bestAll = separator, score, width, all
		}
	}
	return best, bestAll
}

// splitsQuotes reports whether a separator leaves a quote open in a row that another
// has split soundly. It then stands only within that row's quoted cells.
func splitsQuotes(head []byte, separator byte, sound record) bool {
	_, err := new(splitter{separator: separator}).split(head[sound.start:sound.end])
	return err != nil && len(sound.cells) > 1 && !sound.comment
}

// sniff works out the layout, and consumes the lines above the first row.
func (s *reader) sniff() (*layout, error) {
	l := &layout{separator: s.separator, titles: map[string]bool{}}
	first := bytes.Trim(s.In.Ahead[:source.LineSize(s.In.Ahead)], "\"\r\n")
	if len(first) >= 5 && bytes.EqualFold(first[:4], []byte("sep=")) {
		l.separator = cmp.Or(l.separator, first[4])
		s.Consume(source.LineSize(s.In.Ahead))
	}
	for s.Line < s.Options.HeaderLine && len(s.In.Ahead) > 0 {
		s.Consume(source.LineSize(s.In.Ahead))
		if _, err := s.In.Peek(source.MaxRow / 16); err != nil {
			return nil, err
		}
	}
	head := s.In.Ahead
	if !s.In.Ended {
		if head = head[:source.CutLines(head)]; len(head) == 0 {
			return nil, s.ErrorAt(s.Line, source.LongRowError(source.MaxRow))
		}
	}
	expected := cell.NewMatcher(s.Options.Expected)
	var all []record
	if l.separator == 0 {
		l.separator, all = guessSeparator(head, expected)
	}
	if all == nil {
		all = records(head, l.separator)
	}
	if len(withoutComments(all)) == 0 {
		if _, err := new(splitter{separator: l.separator}).row(source.SkipComments(head)); err != nil {
			return nil, s.ErrorAt(s.Line, err)
		}
		return nil, source.EmptyError(s.Name + ": the file has no rows")
	}
	if s.Format == "csv" {
		s.Describe(cmp.Or(separatorNames[l.separator], fmt.Sprintf("separator %q", l.separator)))
	}
	t := s.findTop(all, expected)
	if err := s.layOut(l, t); err != nil {
		return nil, err
	}
	s.passTitles(l, head, all, t)
	if err := s.guessMark(l, t.rows); err != nil {
		return nil, err
	}
	s.Consume(t.end)
	return l, nil
}

// layOut makes the columns.
func (s *reader) layOut(l *layout, t top) (err error) {
	l.stride, _ = usualWidth(t.rows)
	names := t.names
	if names == nil {
		l.least = 1
		for _, r := range t.rows {
			l.least = max(l.least, min(r.width(), l.stride))
		}
		if l.least < l.stride-1 {
			l.least = l.stride
		}
		names = make([]string, l.stride)
		if len(s.LastHeader) == l.least {
			copy(names, s.LastHeader)
			s.Notef("%s has no header; it is read with that of the file before it", s.Name)
		}
		s.Describe("no header")
	} else {
		l.least, l.header = max(record{cells: names}.width(), 1), map[string]int{}
		s.LastHeader = names[:l.least]
	}
	if l.columns, err = s.NewColumns(names); err != nil {
		return err
	}
	if t.names == nil && l.columns[0].Unnamed {
		for _, c := range l.columns {
			c.Headerless = true
		}
		s.MarkVerbatim(l.columns[:l.least])
	}
	for i, name := range slices.Backward(t.names) {
		if name != "" {
			l.header[name], l.firstOfName[name[0]] = i, true
		}
	}
	l.stride = max(l.stride, l.least)
	// Where rows have actions, one of bare separators is a spreadsheet's leavings.
	action := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, "action") })
	l.blankRows = s.Options.BlankRows && !slices.ContainsFunc(t.rows, func(r record) bool {
		return action >= 0 && action < len(r.cells) && r.cells[action] != ""
	})
	return nil
}

// passTitles notes the lines above the header.
func (s *reader) passTitles(l *layout, head []byte, all []record, t top) {
	var titles []record
	for _, r := range all {
		if r.start >= t.start {
			break
		}
		line := bytes.TrimSpace(head[r.start:r.end])
		if r.comment {
			s.Comments = append(s.Comments, cell.Clean(strings.TrimLeft(string(line), "#/")))
			continue
		}
		titles = append(titles, r)
		if r.filled() < l.least {
			l.titles[string(line)] = true
		}
	}
	if len(titles) > 0 {
		first := strings.TrimSpace(string(head[titles[0].start:titles[0].end]))
		s.Describe(wording.Counted(len(titles), "title line"))
		s.Notef("%s: passed over %s above the table, from %q (--header-line says where the names are)",
			s.Name, wording.Counted(len(titles), "line"), wording.Clip(first))
	}
}
