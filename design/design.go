// Package design reads and writes the .tree language, in which people write
// brains.
//
// Start with [Load], which opens a brain in either spelling, or [Parse] for text
// in memory. [Print] writes any brain as .tree text, [Check] looks for dead
// branches and gaps, and [Table] gives a brain's truth table.
package design

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/playtree/playtree/runtime"
)

const maxFileSize = 256 << 20

// An Error is a fault in .tree text.
type Error struct {
	File string
	// Line and Column count from 1, and are 0 where the fault has no one place.
	Line, Column int
	Message      string
	advice       string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

// Hint says how to mend the fault, or is empty.
func (e *Error) Hint() string { return e.advice }

// Load opens a brain, telling .tree text from the JSON format by its content.
func Load(path string) (*runtime.Brain, error) {
	src, err := readFile(path)
	if err != nil {
		var inner *fs.PathError
		if errors.As(err, &inner) {
			err = inner.Err
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	text := []byte(decode(src))
	start := bytes.TrimLeft(text, " \t\r\n\uFEFF")
	if !bytes.HasPrefix(start, []byte("{")) && !bytes.HasPrefix(start, []byte("[")) {
		// Where a .json file is neither, its fault is better told as JSON's.
		if brain, err := Parse(path, text); err == nil || !strings.EqualFold(filepath.Ext(path), ".json") {
			return brain, err
		}
	}
	brain, err := runtime.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return brain, nil
}

func readFile(path string) ([]byte, error) {
	f, err := os.Open(filepath.Clean(path))
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	src, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if len(src) > maxFileSize {
		return nil, fmt.Errorf("larger than %d MB, which no brain is", maxFileSize>>20)
	}
	return src, err
}

// Parse reads .tree text, in UTF-8, UTF-16 with a byte order mark, or
// Windows-1252. name is the file's, for messages. Its errors are of type [*Error].
func Parse(name string, src []byte) (*runtime.Brain, error) {
	p := newParser(name, decode(src))
	def := p.file()
	if p.err != nil {
		return nil, p.err
	}
	brain, err := runtime.New(def)
	var fault *runtime.Error
	if errors.As(err, &fault) {
		return nil, &Error{File: name, Line: fault.Line, Column: p.firstColumn(fault.Line), Message: fault.Message}
	}
	return brain, err
}

// decode returns src as UTF-8. It leaves UTF-8 as it is, byte order mark
// included, so that Rewrite can put back all that it does not change.
func decode(src []byte) string {
	if utf8.Valid(src) {
		return string(src)
	}
	var fallback encoding.Encoding = charmap.Windows1252
	text, _, _ := transform.Bytes(unicode.BOMOverride(fallback.NewDecoder()), src) // these decoders replace, and never fail
	return strings.ToValidUTF8(string(text), "\uFFFD")
}
