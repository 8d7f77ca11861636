package source

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/playtree/playtree/internal/text/charset"
	"github.com/playtree/playtree/internal/text/hint"
)

// MaxRow is the most bytes that one row of text may take.
const MaxRow = 16 << 20

// BlockSize is how much text a goroutine takes at a time: little enough that it
// is still in the core's cache when it is parsed. Tests make it smaller.
var BlockSize = 256 << 10

var newline = []byte{'\n'}

// An Input is a stream that can be looked into, and cut into blocks of rows.
type Input struct {
	reader io.Reader
	Ahead  []byte // read but not consumed
	Ended  bool
	cutOff bool // a decompressor ran out of data
	text   bool // a lone CR is turned into LF
	// Longest raises the limit on a row above MaxRow.
	Longest int
	offset  int64 // of the next block
}

// fill reads until buf has size bytes or the stream ends.
func (in *Input) fill(buf []byte, size int) ([]byte, error) {
	from := max(len(buf)-1, 0)
	for len(buf) < size && !in.Ended {
		// Growing by steps keeps a small file from paying for a whole block.
		buf = slices.Grow(buf, min(size-len(buf), max(3*len(buf), 4096)))
		n, err := in.reader.Read(buf[len(buf):min(size, cap(buf))])
		buf = buf[:len(buf)+n]
		in.cutOff = errors.Is(err, io.ErrUnexpectedEOF)
		if in.Ended = err == io.EOF || in.cutOff; err != nil && !in.Ended {
			return buf, fmt.Errorf("cannot read: %w", err)
		}
	}
	if in.text {
		in.mendLineEnds(buf[from:])
	}
	return buf, nil
}

// mendLineEnds leaves a last CR alone until what follows it is known.
func (in *Input) mendLineEnds(text []byte) {
	for {
		at := bytes.IndexByte(text, '\r')
		if at < 0 || at == len(text)-1 && !in.Ended {
			return
		}
		if at == len(text)-1 || text[at+1] != '\n' {
			text[at] = '\n'
		}
		text = text[at+1:]
	}
}

// Peek returns at least size bytes, or all that are left.
func (in *Input) Peek(size int) (head []byte, err error) {
	in.Ahead, err = in.fill(in.Ahead, size)
	return in.Ahead, err
}

// PeekLines returns enough text to tell a dialect from.
func (in *Input) PeekLines() ([]byte, error) {
	for size := 64 << 10; ; size *= 4 {
		head, err := in.Peek(size)
		isEnough := bytes.Count(head, newline) >= 20 && bytes.Count(SkipComments(head), newline) >= 20
		if err != nil || in.Ended || size >= MaxRow || isEnough {
			return head, err
		}
	}
}

// Rest returns a reader of all that is not consumed.
func (in *Input) Rest() io.Reader {
	if in.Ended && !in.cutOff { // a decompressor repeats its error
		return bytes.NewReader(in.Ahead)
	}
	return io.MultiReader(bytes.NewReader(in.Ahead), in.reader)
}

// A Block is whole rows of text.
type Block struct {
	Text   []byte
	Last   bool
	Offset int64 // in the stream
}

// next refills a block. cut returns how many bytes of its text are whole rows.
func (in *Input) next(b *Block, cut func(text []byte) int) (err error) {
	b.Text, b.Offset = b.Text[:0], in.offset
	for size := BlockSize; ; size *= 2 {
		taken := min(len(in.Ahead), size-len(b.Text))
		b.Text = append(b.Text, in.Ahead[:taken]...)
		if in.Ahead = in.Ahead[taken:]; len(in.Ahead) == 0 {
			if b.Text, err = in.fill(b.Text, size); err != nil {
				return err
			}
		}
		if b.Last = in.Ended && len(in.Ahead) == 0; b.Last {
			return nil
		}
		if whole := cut(b.Text); whole > 0 {
			in.Ahead = slices.Concat(b.Text[whole:], in.Ahead)
			b.Text, in.offset = b.Text[:whole], in.offset+int64(whole)
			return nil
		}
		if limit := max(MaxRow, in.Longest); size >= limit {
			return LongRowError(limit)
		}
	}
}

// LongRowError is the error for a row of over that many bytes.
func LongRowError(limit int) error {
	return hint.With(fmt.Errorf("a row is longer than %d MB", limit>>20),
		"is a quote or a bracket opened here and never closed?")
}

// CutLines is the cut for formats with a row on each line.
func CutLines(text []byte) int { return bytes.LastIndexByte(text, '\n') + 1 }

// ByteOrderMark recurs in files that were joined.
const ByteOrderMark = "\ufeff"

// ErrOpenQuote is the fault of a value whose quotes do not pair.
var ErrOpenQuote = errors.New("a quote is opened here and not closed")

// LineSize returns the size of text's first line, with its end.
func LineSize(text []byte) int {
	if at := bytes.IndexByte(text, '\n'); at >= 0 {
		return at + 1
	}
	return len(text)
}

// IsEmpty reports whether text is only padding.
func IsEmpty(text []byte) bool {
	for _, b := range text {
		if b > ' ' {
			return false
		}
	}
	return true
}

// IsDigits reports whether text is one or more digits.
func IsDigits(text []byte) bool {
	return len(text) > 0 && !slices.ContainsFunc(text, func(b byte) bool { return b-'0' > 9 })
}

// SkipComments returns text from its first line that is not blank or a comment.
func SkipComments(text []byte) []byte {
	for {
		text = bytes.TrimLeft(text, " \t\r\n")
		if !HasCommentMark(text) && !bytes.HasPrefix(text, []byte("%")) {
			return text
		}
		_, text, _ = bytes.Cut(text, newline)
	}
}

// HasCommentMark reports whether text starts as a comment does.
func HasCommentMark(text []byte) bool {
	has := func(mark string) bool { return len(text) >= len(mark) && string(text[:len(mark)]) == mark }
	return has("#") || has("//") || has("```")
}

// StartText says that the rest of the source is text, and returns its first lines.
func (s *Source) StartText() (head []byte, err error) {
	encoding, err := charset.Lookup(s.Options.Encoding)
	if err != nil {
		return nil, err
	}
	const fewerCalls = 64 << 10 // the decoder asks for 4 KB at a time
	s.In = Input{reader: encoding.Reader(bufio.NewReaderSize(s.In.Rest(), fewerCalls)), text: true}
	s.encoding = encoding
	return s.In.PeekLines()
}

// CheckText returns an error if whole lines that start at the present one were
// not valid in the file. [Source.ParseBlocks] checks its own.
func (s *Source) CheckText(text []byte) error {
	if at, err := s.encoding.Check(text); err != nil {
		return s.ErrorAt(s.Line+bytes.Count(text[:at], newline), err)
	}
	return nil
}

// Replace goes on with text that was made from the source.
func (s *Source) Replace(text io.Reader) error {
	s.In, s.encoding = Input{reader: text}, charset.Encoding{}
	_, err := s.In.PeekLines()
	return err
}
