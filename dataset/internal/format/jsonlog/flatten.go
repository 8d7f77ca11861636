package jsonlog

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/text/cell"
)

// flatten sets a row from the next value, in columns with dotted names. An array
// of objects becomes a list, unless it lies within another array.
func (l *lexer) flatten(n *frame.Nest, row int, inArray bool) error {
	if err := n.Check(); err != nil {
		return err
	}
	switch next := l.peek(); {
	case next == '{':
		return l.object(func(key []byte) error { return l.flatten(n.Member(key), row, inArray) })
	case next == '[' && !inArray && l.holdsObjects():
		return n.SetList(row, l.things)
	case next == '[':
		return l.array(func(i int) error { return l.flatten(n.Item(i), row, true) })
	}
	text, err := l.scalar()
	if err == nil {
		n.SetText(row, text)
	}
	return err
}

// things reads the next array as things, from the row first on, and counts them.
func (l *lexer) things(thing *frame.Nest, first int) (size int, err error) {
	err = l.array(func(i int) error {
		switch size++; {
		case size > frame.MaxThings:
			return errEnough
		case l.skipNull():
			return nil
		}
		return l.flatten(thing, first+i, true)
	})
	return size, err
}

// setRow sets all of a batch's next row or none of it, and returns the columns that it added.
func setRow(b *frame.Batch, set func() error) (added []*frame.Column, err error) {
	known := len(b.Columns)
	if err := cmp.Or(set(), b.Root().Check()); err != nil {
		b.Undo(known)
		return nil, err
	}
	if added = b.Columns[known:]; len(added) > 1 {
		isList := func(c *frame.Column) int { return cell.Bit(c.Things != nil) }
		slices.SortStableFunc(added, func(a, b *frame.Column) int { return isList(a) - isList(b) })
	}
	return added, nil
}

// HoldsObjects reports whether clean text starts as a JSON object does, or an array of them.
func HoldsObjects(text string) bool {
	head := lexer{text: []byte(text[:min(len(text), 200)])}
	if strings.HasPrefix(text, "{") {
		head.at++
		return strings.IndexByte(`"'}`, head.peek()) >= 0
	}
	return strings.HasPrefix(text, "[") && head.holdsObjects()
}

// Expand returns the columns for one whose cells hold JSON objects, or arrays of
// them, as if they had stood in a JSON log. It also returns the rows that hold
// something else. After an error, the last of those is its row.
func Expand(raw *frame.Column, rows int) (columns []*frame.Column, strays []int, err error) {
	var b frame.Batch
	for ; b.Rows < rows; b.Rows++ {
		text := strings.ReplaceAll(raw.Text(b.Rows), "\u00a0", " ")
		if cell.IsBlank(text) {
			continue
		}
		_, err := setRow(&b, func() error {
			l := lexer{text: []byte(text)}
			err := l.flatten(b.Root().Member([]byte(raw.Name)), b.Rows, false)
			if err == nil && (l.peek() != 0 || !HoldsObjects(text)) {
				return l.unexpected("objects")
			}
			return err
		})
		if errors.As(err, new(frame.LimitError)) {
			return nil, []int{b.Rows}, err
		} else if err != nil {
			strays = append(strays, b.Rows)
		}
	}
	frame.Settle(b.Columns)
	return b.Columns, strays, nil
}
