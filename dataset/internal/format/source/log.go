package source

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
)

// Options says what is not to be guessed. Zero values guess.
type Options struct {
	// Rename is that of [frame.Frame].
	Rename map[string]string
	// Separator is the byte between fields; a space stands for any run of them.
	Separator byte
	Decimal   byte
	// HeaderLine is the line of the column names, or negative for none.
	HeaderLine  int
	Sheet       string
	Encoding    string // for charset.Lookup
	SkipBadRows bool
	// BlankRows keeps rows whose cells are all empty.
	BlankRows bool
	// Grid says that the header holds values, and that its corner may be empty.
	Grid bool
	// Expected lists column names that give a header away.
	Expected []string
	// IsAction reports whether games give their action that name. It may be nil.
	IsAction func(name string) bool
	// Verbatim reports, for a file's columns, which hold labels.
	Verbatim func(names []string) []bool
	// Sample and Episode are the arguments of frame.NewSampler.
	Sample  int
	Episode func([]*frame.Column) *frame.Column

	MaxBytes int64
	Stdin    io.Reader
	Progress func(done, total int64)
}

// A File says how one file was read.
type File struct {
	Name, Format string
	Dialect      []string
	Rows         int
}

// A Note is a remark for the user.
type Note struct {
	Text    string
	Warning bool
}

// A Log is all the files' rows.
type Log struct {
	frame.Frame
	Files []File
	Notes []Note
	// Comments holds the text of the comment lines above the headers.
	Comments []string
	// Mark is the decimal mark that the files were seen to use, or 0.
	Mark    byte
	Unended []Unended

	Options Options
	// LastHeader is for a file that has none.
	LastHeader []string
	// Size is the bytes of all the files, as far as that is known.
	Size int64

	done int64
}

// Unended is the last cell of a file, where no line end follows it. It may have
// been cut short.
type Unended struct {
	frame.Place
	Column *frame.Column
}

// Notef adds a note.
func (l *Log) Notef(format string, args ...any) { l.remark(Note{fmt.Sprintf(format, args...), false}) }

// Warnf adds a warning.
func (l *Log) Warnf(format string, args ...any) { l.remark(Note{fmt.Sprintf(format, args...), true}) }

func (l *Log) remark(n Note) {
	if !slices.Contains(l.Notes, n) {
		l.Notes = append(l.Notes, n)
	}
}

// WeightColumn names a last column that holds the weights that a file gives its rows.
const WeightColumn = "(weight)"

// ArrayColumn names a column that tells which of a document's arrays a row is in.
const ArrayColumn = "(array)"

// NewColumns makes a file's columns from its names, giving one to each column
// that has none or repeats one.
func (s *Source) NewColumns(names []string) ([]*frame.Column, error) {
	if len(names) > frame.MaxColumns {
		return nil, frame.ErrTooManyColumns
	}
	names = slices.Clone(names)
	taken := map[string]int{}
	for i, name := range names {
		names[i] = cell.Clean(name)
		taken[names[i]] = 0
	}
	columns := make([]*frame.Column, len(names))
	last := 0
	for i, name := range names {
		c := &frame.Column{Name: name, Mark: '.'}
		if c.Unnamed = c.Name == ""; c.Unnamed {
			c.Name = "column" + strconv.Itoa(i+1)
		} else {
			last = i + 1
		}
		base := c.Name
		if uses, given := taken[base]; uses > 0 || given && c.Unnamed {
			for given {
				taken[base]++
				c.Name = base + "_" + strconv.Itoa(taken[base])
				_, given = taken[c.Name]
			}
			if taken[base] == 2 {
				s.Warnf("%s: more than one column is named %q; the next is read as %q", s.Name, base, c.Name)
			}
		}
		taken[c.Name]++
		columns[i] = c
	}
	s.MarkVerbatim(columns[:last])
	return columns, nil
}

// MarkVerbatim marks the columns that hold labels.
func (s *Source) MarkVerbatim(columns []*frame.Column) {
	if s.Options.Verbatim != nil && len(columns) > 0 {
		for i, verbatim := range s.Options.Verbatim(frame.Names(columns)) {
			columns[i].Verbatim = verbatim
		}
	}
}

// LeaveOut says that a column of the file is not read.
func (s *Source) LeaveOut(name, reason string) {
	s.Warnf("column %q is left out: %s", name, reason)
}

// A SharedCell is a value that all the rows of a file have.
type SharedCell struct{ Name, Text string }

// sharedColumns returns the shared cells as columns for a batch, but for those that
// the file has itself.
func (s *Source) sharedColumns(b *frame.Batch) []*frame.Column {
	if s.added == 0 {
		own := cell.NewMatcher(frame.Names(b.Columns))
		s.Shared = slices.DeleteFunc(slices.Clone(s.Shared), func(c SharedCell) bool { return own.Has(c.Name) })
	}
	columns := lists.Map(s.Shared, func(c SharedCell) *frame.Column { return &frame.Column{Name: c.Name, Mark: '.'} })
	s.MarkVerbatim(columns)
	for i, c := range columns {
		text := []byte(s.Shared[i].Text)
		for row := range b.Rows {
			c.SetText(row, text)
		}
	}
	return columns
}
