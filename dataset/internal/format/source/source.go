// Package source is what the readers of all formats share: a file's bytes, the
// blocks that text is parsed in, and the log that the rows go to.
package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/text/charset"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
)

// A Source is one file being read.
type Source struct {
	*Log
	Name, Format string
	Dialect      []string
	// Shared holds what the folders above the file say of its rows.
	Shared []SharedCell

	Ctx  context.Context
	In   Input
	Line int // that In has reached

	encoding charset.Encoding
	raw      *counter
	disk     *os.File // set while the content is that of a plain file

	added, skipped int // rows
	firstBad       error
}

// A counter counts the bytes that come from the disk.
type counter struct {
	io.Reader
	bytes int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.bytes += int64(n)
	return n, err
}

// Read reads one file with a format's reader. Where r is a file on a disk, formats
// that need to may read it in any order.
func (l *Log) Read(ctx context.Context, name string, r io.Reader, disk *os.File, read func(*Source) error) error {
	s := &Source{Log: l, Name: name, Ctx: ctx, Line: 1, raw: &counter{Reader: r}, disk: disk}
	s.In.reader = s.raw
	l.StartFile(name)
	err := read(s)
	l.done += s.raw.bytes
	l.Files = append(l.Files, File{s.Name, s.Format, s.Dialect, s.added})
	return s.conclude(err)
}

// conclude names the file in an error, and reports what was left out.
func (s *Source) conclude(err error) error {
	switch {
	case s.Ctx.Err() != nil:
		return s.Ctx.Err()
	case errors.As(err, new(EmptyError)) || errors.As(err, new(placedError)):
		return err
	case err != nil:
		return fmt.Errorf("%s: %w", s.Name, err)
	case s.added == 0 && s.firstBad != nil:
		return s.firstBad
	case s.added == 0:
		return EmptyError(s.Name + ": there are no rows under the header")
	}
	if s.skipped > 0 {
		s.Warnf("skipped %s; the first: %v", wording.Counted(s.skipped, "bad row"), s.firstBad)
	}
	if s.In.cutOff {
		s.Warnf("%s: the compressed data is cut off; read the rows before that", s.Name)
	}
	return nil
}

// A placedError starts with its file and line.
type placedError struct{ error }

func (e placedError) Unwrap() error { return e.error }

// An EmptyError is a file without rows, which only matters if all are.
type EmptyError string

func (e EmptyError) Error() string { return string(e) }

// ErrorAt places an error at a line of the file.
func (s *Source) ErrorAt(line int, err error) error {
	return placedError{fmt.Errorf("%s:%d: %w", s.Name, line, err)}
}

// Describe adds to what is said of how the file was read.
func (s *Source) Describe(details ...string) { s.Dialect = append(s.Dialect, details...) }

// Unwrap goes on with a reader that decodes the present one.
func (s *Source) Unwrap(r io.Reader, layer string) {
	s.In, s.disk = Input{reader: r}, nil
	s.Describe(layer)
}

// Consume passes over bytes that were peeked at.
func (s *Source) Consume(n int) {
	s.Line += bytes.Count(s.In.Ahead[:n], newline)
	s.In.Ahead = s.In.Ahead[n:]
}

// addBatch moves a batch to the frame. Its lines count from the present line.
func (s *Source) addBatch(b *frame.Batch) error {
	whole := frame.Batch{Columns: append(s.sharedColumns(b), b.Columns...), Rows: b.Rows, Lines: b.Lines}
	s.added += b.Rows
	b.Rows, b.Lines = 0, frame.Places{}
	return cmp.Or(s.Add(&whole, s.Line), s.Ctx.Err())
}

// AddNumbered adds a batch from a file without lines, whose rows count from 1.
func (s *Source) AddNumbered(batch *frame.Batch, rows int) error {
	batch.Rows = rows
	batch.Lines.Set(0, frame.Place{})
	err := s.addBatch(batch)
	s.Line += rows
	return err
}

// progress reports that many bytes of this file as read.
func (s *Source) progress(read int64) {
	if s.Options.Progress == nil {
		return
	}
	if done := s.done + read; done <= s.Size {
		s.Options.Progress(done, s.Size)
	} else {
		s.Options.Progress(done, 0)
	}
}

// ReportShare reports that many parts of a file from [Source.RandomAccess] as read.
func (s *Source) ReportShare(done, parts int) { s.progress(s.raw.bytes * int64(done) / int64(parts)) }

// RandomAccess returns the source as a file that can be read in any order.
func (s *Source) RandomAccess() (*io.SectionReader, error) {
	if s.disk != nil {
		info, err := s.disk.Stat()
		if err != nil {
			return nil, err
		}
		s.raw.bytes = info.Size()
		return io.NewSectionReader(s.disk, 0, info.Size()), nil
	}
	data, err := s.ReadAll(math.MaxInt64 - 1)
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

// A boundedAllocator refuses the sizes that only a damaged file asks for.
type boundedAllocator struct {
	memory.Allocator
	most int64
}

// Allocator returns the memory for Arrow to read a file of that size with.
func (s *Source) Allocator(fileSize int64) memory.Allocator {
	// No codec packs a page or a batch of ordinary data tighter than this.
	const packing = 1 << 10
	most := min(64<<20+packing*fileSize, cmp.Or(s.MaxBytes, math.MaxInt64/2)+64<<20)
	return boundedAllocator{memory.DefaultAllocator, most}
}

func (a boundedAllocator) Allocate(size int) []byte { return a.Allocator.Allocate(a.check(size)) }

func (a boundedAllocator) Reallocate(size int, b []byte) []byte {
	return a.Allocator.Reallocate(a.check(size), b)
}

// check panics because an Allocator has no other way to refuse. See Guard.
func (a boundedAllocator) check(size int) int {
	if int64(size) > a.most {
		panic(fmt.Sprintf("a part of it claims %d MB, more than there is room for", size>>20))
	}
	return size
}

// ReadAll returns the rest of the source, if it is at most that many bytes.
func (s *Source) ReadAll(most int64) ([]byte, error) {
	if s.MaxBytes > 0 {
		most = min(most, max(s.MaxBytes, 1<<20))
	}
	data, err := io.ReadAll(io.LimitReader(s.In.Rest(), most+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read: %w", err)
	}
	if int64(len(data)) > most {
		return nil, hint.With(fmt.Errorf("it has to be held in memory, and is over %d MB", most>>20),
			"CSV and JSON Lines stream at any size, as do Parquet and Arrow files that are named and not "+
				"compressed as a whole")
	}
	return data, nil
}

// Guard turns a library's panic on a damaged file into an error.
func Guard(format string, read func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("damaged %s file: %v", format, cause)
		}
	}()
	return read()
}
