package editor

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/playtree/playtree/internal/text/charset"
)

const maxFileSize = 256 << 20

// A File is the text of one of an editor's files.
type File struct {
	Path, Text string
	starts     []int // of each line
	within     *embedding
}

// NewFile returns a file that has been read already.
func NewFile(path, text string) *File {
	f := &File{Path: path, Text: text, starts: []int{0}}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(strings.TrimPrefix(text[i+1:], "\r"), "\n") {
			f.starts = append(f.starts, i+1)
		}
	}
	return f
}

// Read returns a file's bytes, and its text in the named encoding.
func Read(path, encoding string) ([]byte, *File, error) {
	data, err := readBytes(path)
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	text, err := charset.Decode(path, data, encoding)
	return data, NewFile(path, text), err
}

func readBytes(path string) ([]byte, error) {
	f, err := os.Open(filepath.Clean(path))
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("larger than %d MB, which no brain is", maxFileSize>>20)
	}
	return data, err
}

// Stem returns the file's name without its folder and extension.
func (f *File) Stem() string { return strings.TrimSuffix(filepath.Base(f.Path), filepath.Ext(f.Path)) }

// LineEnd returns the line end for lines that are added to the file.
func (f *File) LineEnd() string {
	if strings.Contains(f.Text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// A Span is a stretch of a file's text, in bytes.
type Span struct {
	File       *File
	Start, End int
}

// Text returns what the span covers.
func (s Span) Text() string { return s.File.Text[s.Start:s.End] }

// Line returns the line on which the span starts, counting from 1.
func (s Span) Line() int {
	line, _ := slices.BinarySearch(s.File.starts, s.Start+1)
	return line
}

// From returns the span from the start of a line to the end of the file.
func (f *File) From(line int) Span { return Span{f, f.starts[min(line, len(f.starts))-1], len(f.Text)} }

// Errorf returns an error at the start of the span, with advice on the mend.
func (s Span) Errorf(advice, format string, args ...any) *Error {
	s = s.outer()
	line := s.Line()
	column := utf8.RuneCountInString(s.File.Text[s.File.starts[line-1]:s.Start]) + 1
	return &Error{File: s.File.Path, Line: line, Column: column, Message: fmt.Sprintf(format, args...), Advice: advice}
}

// An Error is a fault in the text of a brain or of a map.
type Error struct {
	File string
	// Line and Column count from 1, and are 0 where the fault has no one place.
	Line, Column    int
	Message, Advice string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

// Hint says how to mend the fault, or is empty.
func (e *Error) Hint() string { return e.Advice }

// An embedding says where the text of a string stands in the file that holds it. The offset
// inner[i] in the string is at outer[i] there, and those after it follow byte for byte.
type embedding struct {
	start        Span
	inner, outer []int
}

// Embed returns the text of a string that begins at start, as a file to parse. Its faults are
// told at their places in the outer file. inner, which ascends, and outer are as in an embedding.
func Embed(start Span, text string, inner, outer []int) *File {
	f := NewFile(start.File.Path, text)
	f.within = &embedding{start, inner, outer}
	return f
}

func (e *embedding) place(offset int) int {
	next, _ := slices.BinarySearch(e.inner, offset+1)
	if next == 0 {
		return e.start.Start
	}
	return min(e.outer[next-1]+offset-e.inner[next-1], len(e.start.File.Text))
}

// outer returns a span of an embedded string as one of the file that holds it.
func (s Span) outer() Span {
	if s.File == nil || s.File.within == nil {
		return s
	}
	e := s.File.within
	outer := Span{File: e.start.File, Start: e.place(s.Start)}
	if outer.End = outer.Start; s.End > s.Start {
		outer.End = max(outer.Start, min(e.place(s.End-1)+1, len(outer.File.Text)))
	}
	return outer
}

// Outer moves the spans of a value that was parsed from an embedded string to the file that holds it.
func (v Value) Outer() Value {
	v.Span = v.Span.outer()
	return v.Map(Value.Outer)
}
