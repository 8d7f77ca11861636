package jsonlog

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/playtree/playtree/dataset/internal/format/delimited"
	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/hint"
)

// readTable reads JSON whose rows are not objects: an array of arrays, an
// array on each line, an object of columns, or pandas' "columns" and "data".
func readTable(s *source.Source) error {
	text, err := s.ReadAll(maxDocument / 4)
	if err = cmp.Or(err, s.CheckText(text)); err != nil {
		return err
	}
	l, firstLine := &lexer{text: text}, s.Line
	var rows [][]string
	switch {
	case l.peek() == '{':
		rows, err = l.columns()
	case l.nestsArrays(4):
		rows, err = l.demo()
		s.Describe("Godot RL Agents")
	}
	named := rows != nil
	if named {
		s.Line = 0 // so that rows count from 1
	}
	for err == nil && l.peek() != 0 {
		rows, err = l.rows(rows)
	}
	if err != nil {
		line := firstLine + bytes.Count(text[:l.at], []byte{'\n'})
		return s.ErrorAt(line, hint.With(fmt.Errorf("broken JSON: %w", err),
			`a log in JSON is a list of objects such as {"hp": 30, "action": "flee"}`))
	}
	return delimited.ReadTable(s, rows, named)
}

// rows appends the next array if it holds plain values, or else the arrays in it.
func (l *lexer) rows(rows [][]string) ([][]string, error) {
	if l.peek() != '[' {
		return nil, l.unexpected("an array")
	}
	if l.nestsArrays(2) {
		err := l.array(func(int) (err error) {
			rows, err = l.rows(rows)
			return err
		})
		return rows, err
	}
	row, err := l.cells()
	if row != nil {
		rows = append(rows, row)
	}
	return rows, err
}

// cells reads an array or an object of plain values.
func (l *lexer) cells() (cells []string, err error) {
	add := func() error {
		text, err := l.scalar()
		cells = append(cells, string(text))
		return err
	}
	switch l.peek() {
	case '[':
		err = l.array(func(int) error { return add() })
	case '{':
		err = l.object(func([]byte) error { return add() })
	default:
		err = l.unexpected("a column")
	}
	return cells, err
}

// columns reads an object of columns as a header and rows.
func (l *lexer) columns() ([][]string, error) {
	var names []string
	var columns, data [][]string
	err := l.object(func(key []byte) (err error) {
		if string(key) == "data" && l.nestsArrays(2) {
			data, err = l.rows(data)
			return err
		}
		cells, err := l.cells()
		names, columns = append(names, string(key)), append(columns, cells)
		return err
	})
	if at := slices.Index(names, "columns"); err != nil || at >= 0 && data != nil {
		return append(columns[max(at, 0):at+1:at+1], data...), err
	}
	if data != nil {
		return nil, errors.New(`it has "data", but no "columns"`)
	}
	if slices.ContainsFunc(columns, func(cells []string) bool { return len(cells) != len(columns[0]) }) {
		return nil, errors.New("its columns are not all of one length")
	}
	rows := [][]string{names}
	for row := range columns[0] {
		rows = append(rows, lists.Map(columns, func(cells []string) string { return cells[row] }))
	}
	return rows, nil
}

// nestsArrays reports whether the next value starts with that many arrays, each in the one before.
func (l *lexer) nestsArrays(depth int) bool {
	ahead := *l
	for ; depth > 0 && ahead.peek() == '['; depth-- {
		ahead.at++
	}
	return depth == 0
}

// demo reads a list of episodes, each [observations, actions], as a header and
// rows. An episode's last observation has no action, and makes no row.
func (l *lexer) demo() ([][]string, error) {
	rows := [][]string{nil}
	err := l.array(func(episode int) error {
		misshapen := fmt.Errorf("episode %d is not [observations, actions], with an action for each observation "+
			"but the last", episode+1)
		var halves [2][][]string
		err := l.walk(nil, func(path []step, text []byte) error {
			if len(path) < 2 || path[0].index >= len(halves) {
				return misshapen
			}
			steps := &halves[path[0].index]
			for len(*steps) <= path[1].index {
				*steps = append(*steps, nil)
			}
			(*steps)[path[1].index] = append((*steps)[path[1].index], string(text))
			return nil
		})
		observations, actions := halves[0], halves[1]
		if err != nil || len(observations) != len(actions) && len(observations) != len(actions)+1 {
			return cmp.Or(err, misshapen)
		}
		for i, action := range actions {
			header := slices.Concat(numbered("obs", len(observations[i])), numbered("action", len(action)),
				[]string{source.ArrayColumn})
			if rows[0] != nil && !slices.Equal(header, rows[0]) {
				return fmt.Errorf("step %d of episode %d has another number of values than the first", i+1, episode+1)
			}
			rows[0] = header
			rows = append(rows, slices.Concat(observations[i], action, []string{strconv.Itoa(episode)}))
		}
		return nil
	})
	return rows, err
}

func numbered(name string, n int) []string {
	if n == 1 {
		return []string{name}
	}
	names := make([]string, n)
	for i := range names {
		names[i] = name + "." + strconv.Itoa(i)
	}
	return names
}
