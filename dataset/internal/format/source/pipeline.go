package source

import (
	"bytes"
	"runtime"
	"sync"
	"unicode/utf8"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/charset"
	"github.com/playtree/playtree/internal/text/hint"
)

// More goroutines than this only wait for the reading and the adding.
const maxWorkers = 8

// A Parser turns blocks of text into the rows of the [Parsed] that it was made with.
// Several work at the same time.
type Parser func(b Block)

// Parsed is what one block held. Its lines count from 0.
type Parsed struct {
	frame.Batch
	LineCount int   // how many the block has
	bad       int   // rows that could not be read
	firstBad  fault // the first of them
	fatal     fault // what ends the reading even if bad rows are skipped
	// CutOff is the last line, if it stops in the middle of a row.
	CutOff *int
	// Unended is the last column of a last row that no line end follows.
	Unended string
}

type fault struct {
	line int
	err  error
}

// Fail ends the reading at a line, even if bad rows are skipped.
func (p *Parsed) Fail(line int, err error) { p.fatal = fault{line, err} }

// Failed reports whether Fail was called for this block.
func (p *Parsed) Failed() bool { return p.fatal.err != nil }

// EndRow counts a row whose cells have been set.
func (p *Parsed) EndRow(line int) {
	p.Lines.Set(p.Rows, frame.Place{Line: line})
	p.Rows++
}

// Reject counts a bad row.
func (p *Parsed) Reject(line int, err error) {
	if p.bad++; p.bad == 1 {
		p.firstBad = fault{line, err}
	}
}

// A worker parses one block at a time.
type worker struct {
	block  Block
	read   int64 // the bytes of the file that lie behind the block
	parse  Parser
	result Parsed
	busy   sync.WaitGroup
}

// ParseBlocks parses the rest of the source. It reads blocks one at a time, has them
// parsed at the same time, and adds them to the frame in order. So no result depends
// on the number of cores. Each parser's batch starts with copies of columns.
func (s *Source) ParseBlocks(columns []*frame.Column, cut func([]byte) int, newParser func(*Parsed) Parser) error {
	var queue []*worker // oldest first
	for ended := false; !ended || len(queue) > 0; {
		w := &worker{}
		if ended || len(queue) > min(runtime.GOMAXPROCS(0), maxWorkers) {
			w, queue = queue[0], queue[1:]
			w.busy.Wait()
			if err := s.commit(&w.result, w.read); err != nil {
				return err
			}
		} else {
			w.result.Columns = lists.Map(columns, (*frame.Column).Blank)
			w.parse = newParser(&w.result)
			defer w.busy.Wait()
		}
		if ended {
			continue
		}
		err := s.In.next(&w.block, cut)
		w.result, w.read = Parsed{Batch: w.result.Batch, fatal: fault{0, err}}, s.raw.bytes
		if err == nil {
			w.busy.Go(func() { w.parseValid(s.encoding) })
		}
		queue, ended = append(queue, w), w.block.Last || err != nil
	}
	return nil
}

// parseValid parses the block if it is valid text.
func (w *worker) parseValid(encoding charset.Encoding) {
	b := w.block
	at, err := encoding.Check(b.Text)
	line := bytes.Count(b.Text[:at], newline)
	switch {
	case err == nil:
		w.parse(b)
	case b.Last && !utf8.FullRune(b.Text[at:]): // a crash cut the last row off within a character
		b.Text = b.Text[:CutLines(b.Text)]
		w.parse(b)
		w.result.CutOff = &line
	default:
		w.result.Fail(line, err)
	}
}

// commit adds a block's rows. read is how many bytes of the file lie behind it.
func (s *Source) commit(p *Parsed, read int64) error {
	if p.bad > 0 && s.firstBad == nil {
		s.firstBad = s.ErrorAt(s.Line+p.firstBad.line, p.firstBad.err)
	}
	if p.bad > 0 && !s.Options.SkipBadRows {
		if hint.Of(s.firstBad) == "" {
			return hint.With(s.firstBad, "mend the row, or go on without such rows with --skip-bad-rows")
		}
		return s.firstBad
	}
	if p.fatal.err != nil {
		return s.ErrorAt(s.Line+p.fatal.line, p.fatal.err)
	}
	if p.CutOff != nil {
		s.Warnf("%s:%d: the last row is cut off; it was left out", s.Name, s.Line+*p.CutOff)
	}
	s.skipped += p.bad
	if done := s.done + read; 0 < done && done < s.Size {
		// Room that is never filled costs no memory, so the estimate is a generous one.
		s.Expect(int(1.25 * float64(s.Rows+p.Rows) * float64(s.Size) / float64(done)))
	}
	if err := s.addBatch(&p.Batch); err != nil {
		return err
	}
	if p.Unended != "" {
		last := frame.Place{File: len(s.Files), Line: s.Line + p.LineCount}
		s.Unended = append(s.Unended, Unended{last, s.ByFileName(p.Unended)})
	}
	s.Line += p.LineCount
	s.progress(read)
	return nil
}
