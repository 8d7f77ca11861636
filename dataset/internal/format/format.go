// Package format reads files of every supported format into one frame. It tells
// a format by its content, and knows nothing of what the columns mean.
//
// A new format is a method of source that fills a frame.Batch and calls add,
// and one case in source.read.
package format

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/frame"
)

// WeightColumn names a last column that holds the weights that a file gives its rows.
const WeightColumn = "(weight)"

// Options says what is not to be guessed. Zero values guess.
type Options struct {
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

	opts        Options
	done, total int64    // bytes
	names       []string // of the last header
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

// Read reads files, folders and "-". It returns at least one row, or an error.
func Read(ctx context.Context, paths []string, opts Options) (*Log, error) {
	l := &Log{opts: opts}
	l.MaxBytes = opts.MaxBytes
	files, err := l.list(paths)
	if err != nil {
		return nil, err
	}
	if opts.Sample > 0 {
		l.Sampler = frame.NewSampler(opts.Sample, len(files) > 1, opts.Episode)
	}
	var firstEmpty error
	var lacks lacking
	for _, path := range files {
		err := l.readFile(ctx, path)
		switch {
		case err == nil:
			lacks.note(l)
		case !errors.As(err, new(emptyError)):
			return nil, err
		default:
			firstEmpty = cmp.Or(firstEmpty, err)
			l.Warnf("%v", err)
		}
	}
	if l.Seen == 0 {
		return nil, firstEmpty
	}
	lacks.warn(l)
	if l.Sampler != nil {
		l.Sampler.Finish(&l.Frame)
	}
	return l, nil
}

// An emptyError is a file without rows, which only matters if all are.
type emptyError string

func (e emptyError) Error() string { return string(e) }

// lacking finds the columns that some file does not have.
type lacking struct {
	first string                   // the first file with rows
	file  map[*frame.Column]string // the first file without each column
	seen  int                      // how many columns earlier files had
}

func (k *lacking) note(l *Log) {
	name := l.Files[len(l.Files)-1].Name
	if k.file == nil {
		k.first, k.file, k.seen = name, map[*frame.Column]string{}, len(l.Columns)
	}
	has := l.FileColumns()
	for i, c := range l.Columns {
		switch {
		case k.file[c] != "" || c.Unnamed && !c.Headerless:
		case i >= k.seen:
			k.file[c] = k.first
		case !has[c]:
			k.file[c] = name
		}
	}
	k.seen = len(l.Columns)
}

func (k *lacking) warn(l *Log) {
	for _, file := range l.Files {
		var names []string
		for _, c := range l.Columns {
			if k.file[c] == file.Name {
				names = append(names, c.Name)
			}
		}
		if names != nil {
			l.Warnf("%s lacks columns that other files have, so its rows have no value for: %s", file.Name, List(names))
		}
	}
}

// List joins names for a message, and cuts a long list short.
func List(names []string) string {
	const most = 16
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	}
	return strings.Join(names, ", ")
}
