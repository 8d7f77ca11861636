package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/hint"
)

// maxRow is the most bytes that one row of text may take.
const maxRow = 16 << 20

// blockSize is how much text a goroutine takes at a time: little enough that it
// is still in the core's cache when it is parsed. Tests make it smaller.
var blockSize = 256 << 10

var newline = []byte{'\n'}

// An input is a stream that can be looked into, and cut into blocks of rows.
type input struct {
	reader io.Reader
	ahead  []byte // read but not consumed
	ended  bool
	cutOff bool // a decompressor ran out of data
	text   bool // a lone CR is turned into LF
	// longest raises the limit on a row above maxRow.
	longest int
	// blocks, if set, multiplies blockSize.
	blocks int
	offset int64 // of the next block
}

// fill reads until buf has size bytes or the stream ends.
func (in *input) fill(buf []byte, size int) ([]byte, error) {
	from := max(len(buf)-1, 0)
	for len(buf) < size && !in.ended {
		if cap(buf)-len(buf) <= frame.Margin {
			// Doubling keeps a small file from paying for a whole block.
			buf = slices.Grow(buf, min(size-len(buf), max(3*len(buf), 4096))+frame.Margin)
		}
		n, err := in.reader.Read(buf[len(buf):min(size, cap(buf)-frame.Margin)])
		buf = buf[:len(buf)+n]
		in.cutOff = errors.Is(err, io.ErrUnexpectedEOF)
		if in.ended = err == io.EOF || in.cutOff; err != nil && !in.ended {
			return buf, fmt.Errorf("cannot read: %w", err)
		}
	}
	if in.text {
		in.mendLineEnds(buf[from:])
	}
	return buf, nil
}

func (in *input) startText() {
	in.text = true
	in.mendLineEnds(in.ahead)
}

// mendLineEnds leaves a last CR alone until what follows it is known.
func (in *input) mendLineEnds(text []byte) {
	for {
		at := bytes.IndexByte(text, '\r')
		if at < 0 || at == len(text)-1 && !in.ended {
			return
		}
		if at == len(text)-1 || text[at+1] != '\n' {
			text[at] = '\n'
		}
		text = text[at+1:]
	}
}

// peek returns at least size bytes, or all that are left.
func (in *input) peek(size int) (head []byte, err error) {
	in.ahead, err = in.fill(in.ahead, size)
	return in.ahead, err
}

// peekLines returns enough text to tell a dialect from.
func (in *input) peekLines() ([]byte, error) {
	for size := 64 << 10; ; size *= 4 {
		head, err := in.peek(size)
		if err != nil || in.ended || size >= maxRow || bytes.Count(head, newline) >= 20 && bytes.Count(skipComments(head), newline) >= 20 {
			return head, err
		}
	}
}

// rest returns a reader of all that is not consumed.
func (in *input) rest() io.Reader {
	if in.ended {
		return bytes.NewReader(in.ahead)
	}
	return io.MultiReader(bytes.NewReader(in.ahead), in.reader)
}

// A block is whole rows of text, with frame.Margin bytes of room on each side.
type block struct {
	buf    []byte // the first margin and the text
	last   bool
	offset int64 // in the stream
}

func (b *block) text() []byte { return b.buf[frame.Margin:] }

// next refills a block. cut returns how many bytes of its text are whole rows.
func (in *input) next(b *block, cut func(text []byte) int) (err error) {
	var margin [frame.Margin]byte
	b.buf, b.offset = append(b.buf[:0], margin[:]...), in.offset
	for size := blockSize * max(in.blocks, 1); ; size *= 2 {
		taken := min(len(in.ahead), size-len(b.text()))
		b.buf = append(b.buf, in.ahead[:taken]...)
		if in.ahead = in.ahead[taken:]; len(in.ahead) == 0 {
			if b.buf, err = in.fill(b.buf, frame.Margin+size); err != nil {
				return err
			}
		}
		b.buf = slices.Grow(b.buf, frame.Margin)
		if b.last = in.ended && len(in.ahead) == 0; b.last {
			return nil
		}
		if whole := cut(b.text()); whole > 0 {
			in.ahead = slices.Concat(b.text()[whole:], in.ahead)
			b.buf, in.offset = b.buf[:frame.Margin+whole], in.offset+int64(whole)
			return nil
		}
		if limit := max(maxRow, in.longest); size >= limit {
			return longRowError(limit)
		}
	}
}

func longRowError(limit int) error {
	return hint.With(fmt.Errorf("a row is longer than %d MB", limit>>20), "is a quote or a bracket opened here and never closed?")
}

// cutLines is the cut for formats with a row on each line.
func cutLines(text []byte) int { return bytes.LastIndexByte(text, '\n') + 1 }
