// Package charset turns the bytes of logs, brains and maps into text, and back.
//
// A byte order mark says UTF-8 or UTF-16. Without one, a file is in the encoding
// that the user names, or else in UTF-8. Nothing is guessed: bytes that are not
// valid are an error.
package charset

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/playtree/playtree/internal/text/hint"
)

const examples = "windows-1252 (Western), windows-1251 (Russian), shift_jis, gbk, euc-kr or utf-16le"

// An Encoding is what --encoding names. The zero value is UTF-8.
type Encoding struct {
	name  string
	codec encoding.Encoding
}

// Lookup finds an encoding by one of the names that browsers know. The empty
// name is UTF-8.
func Lookup(name string) (Encoding, error) {
	codec, err := htmlindex.Get(cmp.Or(name, "utf-8"))
	if err != nil {
		return Encoding{}, hint.With(fmt.Errorf("unknown encoding %q", name),
			"--encoding takes a name such as "+examples)
	}
	if codec == unicode.UTF8 {
		return Encoding{}, nil
	}
	return Encoding{name, codec}, nil
}

// Reader returns the text of r as UTF-8, without its byte order mark. It does
// not fail on bytes that are not valid: pass what it gives to [Encoding.Check].
func (e Encoding) Reader(r io.Reader) io.Reader { return transform.NewReader(r, e.decoder()) }

func (e Encoding) decoder() transform.Transformer {
	return unicode.BOMOverride(cmp.Or(e.codec, encoding.Nop).NewDecoder())
}

// Check returns the offset in decoded text of the first byte that was not valid
// in the file, and an error that names the flag. The caller adds the place.
func (e Encoding) Check(text []byte) (offset int, err error) {
	// A decoder writes U+FFFD for what it cannot read.
	if utf8.Valid(text) && (e.codec == nil || !bytes.ContainsRune(text, utf8.RuneError)) {
		return 0, nil
	}
	for {
		r, size := utf8.DecodeRune(text[offset:])
		if r == utf8.RuneError && (size == 1 || e.codec != nil) {
			return offset, e.Mismatch()
		}
		offset += size
	}
}

// Mismatch returns the error for text that is not in this encoding.
func (e Encoding) Mismatch() error {
	return hint.With(fmt.Errorf("this is not %s text", cmp.Or(e.name, "UTF-8")),
		"save the file as UTF-8, or name its encoding with --encoding, such as "+examples)
}

// An Error is a line of a file that is not valid text.
type Error struct {
	File string
	Line int // from 1
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Decode returns the text of a whole file, without its byte order mark and with
// its line ends as they are. name is for [Lookup], and file for an [*Error].
//
// A file that is UTF-8 stays so under any name, because one flag serves all of a
// command's files, and a brain learned from a Russian log is written in UTF-8.
func Decode(file string, data []byte, name string) (string, error) {
	e, err := ofFile(data, name)
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(e.decoder(), data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	at, err := e.Check(text)
	if zero := bytes.IndexByte(text, 0); err == nil && zero >= 0 {
		at, err = zero, e.Mismatch() // as in UTF-16 without a mark
	}
	if err != nil {
		return "", &Error{file, 1 + bytes.Count(text[:at], []byte{'\n'}), err}
	}
	return string(text), nil
}

func ofFile(data []byte, name string) (Encoding, error) {
	e, err := Lookup(name)
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return Encoding{}, err
	}
	return e, err
}

// An Encoder writes text as a file has it: in its encoding, and with CRLF line ends if it has no others.
type Encoder struct {
	Encoding
	// Mark is the file's byte order mark, if it has one.
	Mark []byte
	crlf bool
	// Err is set once a text has had a character that the encoding lacks.
	Err error
}

// NewEncoder returns that of a file which [Decode] has read as text, under that name.
func NewEncoder(data []byte, text, name string) *Encoder {
	ends := strings.Count(text, "\n")
	e := &Encoder{crlf: ends > 0 && ends == strings.Count(text, "\r\n")}
	e.Encoding, _ = ofFile(data, name) // Decode has checked the name
	for mark, codec := range map[string]encoding.Encoding{
		"\xef\xbb\xbf": unicode.UTF8,
		"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		if bytes.HasPrefix(data, []byte(mark)) {
			e.Mark, e.codec = []byte(mark), codec
		}
	}
	return e
}

// Encode returns a piece of text as bytes.
func (e *Encoder) Encode(text string) []byte {
	if e.crlf {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
	}
	data, err := cmp.Or(e.codec, unicode.UTF8).NewEncoder().Bytes([]byte(text))
	if err != nil {
		e.Err = hint.With(fmt.Errorf("the new text has a character that %s lacks", e.name), "save the file as UTF-8")
	}
	return data
}
