package format

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/hint"
	"github.com/playtree/playtree/internal/wording"
)

// A source is one file being read.
type source struct {
	*Log
	Name, Format string
	Dialect      []string

	ctx  context.Context
	in   input
	raw  *counter
	disk *os.File // set while the content is that of a plain file
	line int      // the line that in has reached
	// separator is set where it is not to be guessed, and named where the first
	// line is sure to be a header.
	separator byte
	named     bool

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

func (l *Log) readFile(ctx context.Context, path string) error {
	s := &source{Log: l, Name: path, ctx: ctx, raw: &counter{Reader: l.opts.Stdin}, line: 1, separator: l.opts.Separator}
	if path == "-" {
		s.Name = "standard input"
		if l.opts.Stdin == nil {
			return errors.New("there is no standard input to read")
		}
	} else {
		f, err := os.Open(path)
		if err != nil {
			return openError(path, err)
		}
		defer f.Close() //nolint:errcheck // it was only read
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			s.disk = f
		}
		s.raw.Reader = f
	}
	s.in.reader = s.raw
	l.StartFile(s.Name)
	err := s.read(0)
	l.done += s.raw.bytes
	l.Files = append(l.Files, File{s.Name, s.Format, s.Dialect, s.added})
	return s.conclude(err)
}

// conclude names the file in an error, and reports what was left out.
func (s *source) conclude(err error) error {
	switch {
	case s.ctx.Err() != nil:
		return s.ctx.Err()
	case errors.As(err, new(emptyError)) || errors.As(err, new(placedError)):
		return err
	case err != nil:
		return fmt.Errorf("%s: %w", s.Name, err)
	case s.added == 0 && s.firstBad != nil:
		return s.firstBad
	case s.added == 0:
		return emptyError(s.Name + ": there are no rows under the header")
	}
	if s.skipped > 0 {
		s.Warnf("skipped %s; the first: %v", wording.Counted(s.skipped, "bad row"), s.firstBad)
	}
	if s.in.cutOff {
		s.Warnf("%s: the compressed data is cut off; read the rows before that", s.Name)
	}
	return nil
}

// A placedError starts with its file and line.
type placedError struct{ error }

func (e placedError) Unwrap() error { return e.error }

func (s *source) errorAt(line int, err error) error {
	return placedError{fmt.Errorf("%s:%d: %w", s.Name, line, err)}
}

func (s *source) describe(details ...string) { s.Dialect = append(s.Dialect, details...) }

// read tells the format, having taken off that many layers of compression.
func (s *source) read(layers int) error {
	head, err := s.in.peek(512)
	if err != nil {
		return err
	}
	has := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case layers > 3:
		return errors.New("it is compressed over and over")
	case has("\x1f\x8b"):
		unpacked, err := gzip.NewReader(s.in.rest())
		if err != nil {
			return fmt.Errorf("broken gzip: %w", err)
		}
		s.unwrap(unpacked, "gzip")
		return s.read(layers + 1)
	case has("\x28\xb5\x2f\xfd") || has("\x50\x2a\x4d\x18"):
		unpacked, err := zstd.NewReader(s.in.rest(), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(1<<28))
		if err != nil {
			return fmt.Errorf("broken zstd: %w", err)
		}
		defer unpacked.Close()
		s.unwrap(unpacked, "zstd")
		return s.read(layers + 1)
	case has("PAR1") && bytes.ContainsFunc(head[:min(len(head), 8)], func(r rune) bool { return r < '\t' || r == 0x15 }):
		return guard("Parquet", s.readParquet)
	case has("ARROW1\x00") || has("\xff\xff\xff\xff"):
		return guard("Arrow", s.readArrow)
	case has("PK\x03\x04"):
		return guard("xlsx", s.readWorkbook)
	case has("\xd0\xcf\x11\xe0"):
		return hint.With(errors.New("it is an old .xls workbook, or one with a password"), "save it as .xlsx or .csv")
	}
	if wide, name := wideEncoding(head); wide != nil {
		s.unwrap(wide.NewDecoder().Reader(s.in.rest()), name)
	}
	return s.readText()
}

// unwrap goes on with a reader that decodes the present one.
func (s *source) unwrap(r io.Reader, layer string) {
	s.in, s.disk = input{reader: r}, nil
	s.describe(layer)
}

// guard turns a library's panic on a damaged file into an error.
func guard(format string, read func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("damaged %s file: %v", format, cause)
		}
	}()
	return read()
}

// wideEncoding knows UTF-16 and UTF-32 by the byte-order mark, or UTF-16 by the
// zeros in every other byte.
func wideEncoding(head []byte) (encoding.Encoding, string) {
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	has := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	switch {
	case has("\xff\xfe\x00\x00") || has("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "UTF-32"
	case has("\xff\xfe") || has("\xfe\xff") || zeros[1] > len(head)/4 && zeros[0] <= zeros[1]/8:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16"
	case zeros[0] > len(head)/4 && zeros[1] <= zeros[0]/8:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "UTF-16"
	}
	return nil, ""
}

const byteOrderMark = "\ufeff"

func (s *source) readText() error {
	s.in.startText()
	head, err := s.in.peekLines()
	if err != nil {
		return err
	}
	if bytes.HasPrefix(head, []byte(byteOrderMark)) {
		s.consume(len(byteOrderMark))
		head = head[len(byteOrderMark):]
	}
	content := skipComments(head)
	switch {
	case len(bytes.Trim(head, " \t\r\n\x00")) == 0 && s.in.ended:
		return emptyError(s.Name + ": the file is empty")
	case isBinary(head):
		return hint.With(errors.New("it is not text, nor any format of log"),
			"logs are delimited text, ARFF, JSON, JSON Lines, Parquet, Arrow or xlsx, plain or in gzip or zstd")
	case isARFF(content):
		return s.readARFF()
	case s.opts.Separator == 0 && isJSON(content):
		s.consume(len(head) - len(content))
		return s.readJSON()
	}
	return s.readDelimited()
}

// consume passes over bytes that were peeked at.
func (s *source) consume(n int) {
	s.line += bytes.Count(s.in.ahead[:n], newline)
	s.in.ahead = s.in.ahead[n:]
}

// skipComments returns text from its first line that is not blank or a comment.
func skipComments(text []byte) []byte {
	for {
		text = bytes.TrimLeft(text, " \t\r\n")
		if !hasCommentMark(text) && !bytes.HasPrefix(text, []byte("%")) {
			return text
		}
		_, text, _ = bytes.Cut(text, newline)
	}
}

func hasCommentMark(text []byte) bool {
	return bytes.HasPrefix(text, []byte("#")) || bytes.HasPrefix(text, []byte("//")) || bytes.HasPrefix(text, []byte("```"))
}

func isBinary(head []byte) bool {
	head = head[:min(len(head), 2048)]
	odd := 0
	for _, b := range head {
		if b > 0 && b < '\t' || b > '\r' && b < 0x1a {
			odd++
		}
	}
	return odd > 1 && odd > len(head)/50
}

// add moves a batch to the frame. Its lines count from the present line.
func (s *source) add(b *frame.Batch) error {
	s.added += b.Rows
	if err := s.Add(b, s.line); err != nil {
		return err
	}
	return s.ctx.Err()
}

// progress reports that many bytes of this file as read.
func (s *source) progress(bytes int64) {
	if s.opts.Progress == nil {
		return
	}
	if done := s.done + bytes; done <= s.total {
		s.opts.Progress(done, s.total)
	} else {
		s.opts.Progress(done, 0)
	}
}
