// Package format reads files of every supported format into one frame. It tells
// a format by its content, and knows nothing of what the columns mean.
//
// Each format is a package below this one, whose Read fills batches from a
// [source.Source], and one case in detect.go.
package format

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/dataset/internal/frame"
)

// What goes into [Read] and comes out of it.
type (
	Options = source.Options
	Log     = source.Log
	File    = source.File
	Note    = source.Note
)

// The columns that a file's structure adds to its own.
const (
	ArrayColumn  = source.ArrayColumn
	WeightColumn = source.WeightColumn
)

// List joins names for a message, and cuts a long list short.
func List(names []string) string { return source.List(names) }

// Clip shortens text for a message.
func Clip(text string) string { return source.Clip(text) }

// Read reads files, folders and "-". It returns at least one row, or an error.
func Read(ctx context.Context, paths []string, opts Options) (*Log, error) {
	l := &Log{Options: opts}
	l.MaxBytes = opts.MaxBytes
	files, err := list(l, paths)
	if err != nil {
		return nil, err
	}
	if opts.Sample > 0 {
		l.Sampler = frame.NewSampler(opts.Sample, len(files) > 1, opts.Episode)
	}
	var firstEmpty error
	var lacks lacking
	for _, path := range files {
		err := readFile(ctx, l, path)
		switch {
		case err == nil:
			lacks.note(l)
		case !errors.As(err, new(source.EmptyError)):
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

func readFile(ctx context.Context, l *Log, path string) error {
	detect := func(s *source.Source) error { return read(s, 0) }
	if path == "-" {
		if l.Options.Stdin == nil {
			return errors.New("there is no standard input to read")
		}
		return l.Read(ctx, "standard input", l.Options.Stdin, nil, detect)
	}
	f, err := os.Open(path)
	if err != nil {
		return openError(path, err)
	}
	defer f.Close() //nolint:errcheck // it was only read
	if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
		return l.Read(ctx, path, f, f, detect)
	}
	return l.Read(ctx, path, f, nil, detect)
}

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
			l.Warnf("%s lacks columns that other files have, so its rows have no value for: %s", file.Name, source.List(names))
		}
	}
}
