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
	"fmt"
	"math"
	"os"
	"slices"
	"unicode/utf8"

	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/text/charset"
	"github.com/playtree/playtree/internal/text/wording"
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

// Read reads files, folders and "-". It returns at least one row, or an error.
func Read(ctx context.Context, paths []string, opts Options) (*Log, error) {
	l := &Log{Options: opts}
	l.MaxBytes, l.Rename = opts.MaxBytes, opts.Rename
	if _, err := charset.Lookup(opts.Encoding); err != nil {
		return nil, err
	}
	files, err := list(l, paths)
	if err != nil {
		return nil, err
	}
	if opts.Sample > 0 {
		l.Sampler = frame.NewSampler(opts.Sample, len(files) > 1, opts.Episode)
	}
	var firstEmpty error
	var has []map[*frame.Column]bool
	for i, shared := range partitions(files, opts.Expected) {
		err := readFile(ctx, l, files[i], shared)
		if errors.As(err, new(source.EmptyError)) {
			firstEmpty = cmp.Or(firstEmpty, err)
			l.Warnf("%v", err)
		} else if err != nil {
			return nil, err
		}
		has = append(has, l.FileColumns())
	}
	if l.Seen == 0 {
		return nil, firstEmpty
	}
	warnOfLacking(l, has)
	if l.Sampler != nil {
		l.Sampler.Finish(&l.Frame)
	}
	frame.Settle(l.Columns)
	fillWeights(l)
	return l, dropBytes(l)
}

// fillWeights gives a weight of 1 to the rows that their file gave none.
func fillWeights(l *Log) {
	at := slices.Index(frame.Names(l.Columns), WeightColumn)
	if at < 0 {
		return
	}
	c := l.Columns[at]
	c.Numbers.Replace(l.Rows, math.NaN(), 1)
	l.Columns = append(slices.Delete(l.Columns, at, at+1), c)
}

// dropBytes leaves out the columns of Parquet and Arrow files that hold raw bytes.
func dropBytes(l *Log) error {
	holdsBytes := func(c *frame.Column) bool {
		raw := slices.ContainsFunc(c.Words(), func(word string) bool { return !utf8.ValidString(word) })
		if raw {
			l.Warnf("column %q is left out: it holds bytes that are not UTF-8 text", c.Name)
		}
		return raw
	}
	l.Columns = slices.DeleteFunc(l.Columns, holdsBytes)
	for _, c := range l.Columns {
		if c.Things != nil {
			c.Things.Columns = slices.DeleteFunc(c.Things.Columns, holdsBytes)
		}
	}
	if len(l.Columns) == 0 {
		return fmt.Errorf("%s: no column can be read", l.Files[0].Name)
	}
	return nil
}

// warnOfLacking names the first file that lacks each column. has holds each file's columns.
func warnOfLacking(l *Log, has []map[*frame.Column]bool) {
	lacked := make([][]string, len(has))
	for _, c := range l.Columns {
		mayLack := c.Unnamed && !c.Headerless || c.Name == WeightColumn || c.Things != nil
		for i := 0; i < len(has) && !mayLack; i++ {
			if l.Files[i].Rows > 0 && !has[i][c] {
				lacked[i] = append(lacked[i], c.Name)
				break
			}
		}
	}
	for i, names := range lacked {
		if names != nil {
			l.Warnf("%s lacks columns that other files have, so its rows have no value for: %s",
				l.Files[i].Name, wording.Names(names))
		}
	}
}

func readFile(ctx context.Context, l *Log, path string, shared []source.SharedCell) error {
	detect := func(s *source.Source) error {
		s.Shared = shared
		return read(s, 0)
	}
	if path == "-" && l.Options.Stdin == nil {
		return errors.New("there is no standard input to read")
	} else if path == "-" {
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
