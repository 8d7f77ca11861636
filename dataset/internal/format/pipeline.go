package format

import (
	"runtime"
	"sync"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/hint"
)

// More goroutines than this only wait for their turn to read or to add.
const maxWorkers = 8

// A parser turns blocks of text into rows. Each goroutine has its own.
type parser interface {
	parse(b *block) *parsed
}

// parsed is what one block held. Its lines count from 0.
type parsed struct {
	frame.Batch
	lines    int   // how many the block has
	bad      int   // rows that could not be read
	firstBad fault // the first of them
	fatal    fault // what ends the reading even if bad rows are skipped
	// cutOff is the last line, if it stops in the middle of a row.
	cutOff *int
	// unended is the last column of a last row that no line end follows.
	unended string
}

type fault struct {
	line int
	err  error
}

func (p *parsed) reset() { *p = parsed{Batch: p.Batch} }

// endRow counts a row whose cells have been set.
func (p *parsed) endRow(line int) {
	p.Lines.Set(p.Rows, frame.Place{Line: line})
	p.Rows++
}

// reject counts a bad row. Only the first is explained.
func (p *parsed) reject(line int, explain func() error) {
	if p.bad++; p.bad == 1 {
		p.firstBad = fault{line, explain()}
	}
}

// A pipeline reads blocks one at a time, parses them at the same time, and adds
// them to the frame in order. So no result depends on the number of goroutines.
type pipeline struct {
	*source
	cut       func(text []byte) int
	newParser func() parser
	workers   sync.WaitGroup

	reading sync.Mutex
	started int
	stopped bool
	// turn is closed once the latest block to be read has been added.
	turn chan struct{}

	err error // belongs to the goroutine whose turn it is
}

// parseBlocks parses the rest of the source.
func (s *source) parseBlocks(cut func(text []byte) int, newParser func() parser) error {
	p := &pipeline{source: s, cut: cut, newParser: newParser, started: 1, turn: make(chan struct{})}
	close(p.turn)
	p.work()
	p.workers.Wait()
	return p.err
}

func (p *pipeline) work() {
	parser := p.newParser()
	var b block
	for {
		p.reading.Lock()
		if p.stopped {
			p.reading.Unlock()
			return
		}
		err := p.in.next(&b, p.cut)
		read, mine, next := p.raw.bytes, p.turn, make(chan struct{})
		p.turn, p.stopped = next, b.last || err != nil
		if !p.stopped && p.started < min(runtime.GOMAXPROCS(0), maxWorkers) {
			p.started++
			p.workers.Go(p.work)
		}
		p.reading.Unlock()

		result := &parsed{fatal: fault{0, err}}
		if err == nil {
			result = parser.parse(&b)
		}
		<-mine
		if p.err == nil {
			p.err = p.commit(result, read)
		}
		failed := p.err != nil
		close(next)
		if failed {
			return
		}
	}
}

// commit adds a block's rows. read is how many bytes of the file lie behind it.
func (s *source) commit(p *parsed, read int64) error {
	if p.bad > 0 && s.firstBad == nil {
		s.firstBad = s.errorAt(s.line+p.firstBad.line, p.firstBad.err)
	}
	if p.bad > 0 && !s.opts.SkipBadRows {
		if hint.Of(s.firstBad) == "" {
			return hint.With(s.firstBad, "mend the row, or go on without such rows with --skip-bad-rows")
		}
		return s.firstBad
	}
	if p.fatal.err != nil {
		return s.errorAt(s.line+p.fatal.line, p.fatal.err)
	}
	if p.cutOff != nil {
		s.Warnf("%s:%d: the last row is cut off; it was left out", s.Name, s.line+*p.cutOff)
	}
	s.skipped += p.bad
	s.foresee(p.Rows, s.done+read)
	if err := s.add(&p.Batch); err != nil {
		return err
	}
	if p.unended != "" {
		s.Unended = append(s.Unended, Unended{frame.Place{File: len(s.Files), Line: s.line + p.lines}, s.ByFileName(p.unended)})
	}
	s.line += p.lines
	s.progress(read)
	return nil
}

// foresee estimates the rows of all the files from the bytes read so far. Room
// that is never filled costs no memory, so the estimate is a generous one.
func (l *Log) foresee(more int, read int64) {
	if rows := l.Rows + more; read > 0 && read < l.total && rows > l.Expected() {
		l.Expect(int(1.25 * float64(rows) * float64(l.total) / float64(read)))
	}
}
