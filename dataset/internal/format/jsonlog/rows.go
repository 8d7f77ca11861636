package jsonlog

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/dataset/internal/frame"
)

// A layout is what the first object says about the rest.
type layout struct {
	// path holds the keys that lead down to the rows, or to the episodes.
	path     []string
	episodes bool
	byLines  bool // each line is whole objects
}

type parser struct {
	*source.Parsed
	layout
	lex          lexer
	markVerbatim func([]*frame.Column)
	counted      int   // the offset up to which lines have been counted
	offset       int64 // of the block
	// array labels the rows of one array, in a document that has several.
	array []byte
}

func (p *parser) parse(b source.Block) {
	text := b.Text
	if b.Last {
		text = bytes.TrimRight(text, "\x00\x1a")
	}
	p.lex, p.counted, p.offset = lexer{text: text}, 0, b.Offset
	for p.lex.skipBetweenRows(); p.lex.at < len(text) && !p.Failed(); p.lex.skipBetweenRows() {
		start, rows := p.lex.at, p.Rows
		err := p.lex.descend(p.path, p.label, p.object)
		if err == nil {
			continue
		}
		err = fmt.Errorf("broken JSON: %w", err)
		lineEnd := start + source.LineSize(text[start:])
		switch atEnd := b.Last && p.lex.at >= len(text); {
		case errors.Is(err, errTooDeep) || errors.As(err, new(frame.LimitError)):
			p.Fail(p.lineAt(start), errors.Unwrap(err))
		case atEnd && (!p.byLines || source.IsEmpty(text[lineEnd:])):
			p.CutOff = new(p.lineAt(len(bytes.TrimRight(text, " \r\n"))))
		case p.byLines && rows == p.Rows:
			p.Reject(p.lineAt(start), err)
			p.lex.at, p.lex.depth = lineEnd, 0
		default:
			p.Fail(p.lineAt(p.lex.at), err)
		}
	}
	p.lineAt(len(text))
}

// lineAt returns the line of an offset, or of the furthest that was asked for.
func (p *parser) lineAt(offset int) int {
	if offset > p.counted {
		p.LineCount += bytes.Count(p.lex.text[p.counted:offset], []byte{'\n'})
		p.counted = offset
	}
	return p.LineCount
}

// descend calls object to read each of those that path leads to, and passes over all
// else. It calls array before each array of them.
func (l *lexer) descend(path []string, array func(), object func() error) error {
	switch next := l.peek(); {
	case next == '[':
		if len(path) == 0 {
			array()
		}
		return l.array(func(int) error { return l.descend(path, array, object) })
	case next != '{' && l.depth == 0:
		return l.unexpected("an object")
	case next != '{':
		return l.skipValue()
	case len(path) == 0:
		return object()
	}
	return l.object(func(key []byte) error {
		if string(key) == path[0] {
			return l.descend(path[1:], array, object)
		}
		return l.skipValue()
	})
}

// label gives the rows to come the label of the present place in the file.
func (p *parser) label() { p.array = strconv.AppendInt(p.array[:0], p.offset+int64(p.lex.at), 10) }

// object reads the next object, as a row or as an episode.
func (p *parser) object() error {
	start := p.lex.at
	if p.lineAt(start); p.episodes {
		return p.episode()
	}
	return p.addRow(func() error {
		p.lex.at = start
		return p.lex.flatten(p.Root(), p.Rows, false)
	})
}

// addRow adds the row whose cells set sets.
func (p *parser) addRow(set func() error) error {
	added, err := setRow(&p.Batch, func() error {
		err := set()
		if p.array != nil {
			p.Root().Member([]byte(source.ArrayColumn)).SetText(p.Rows, p.array)
		}
		return err
	})
	if err == nil && len(added) > 0 && len(p.Columns) <= frame.UsualColumns {
		// Which columns hold labels is only known once all have their names.
		p.markVerbatim(p.Columns)
		err = set()
	}
	if err == nil {
		p.EndRow(p.LineCount)
	}
	return err
}
