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
	"github.com/playtree/playtree/internal/text/wording"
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
	case isDemo(*l):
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

// addCell adds a value to the last of some lists, or to a new one if it comes first in its own.
func addCell(lists [][]string, at step, text []byte) [][]string {
	if at.index == 0 {
		lists = append(lists, nil)
	}
	lists[len(lists)-1] = append(lists[len(lists)-1], string(text))
	return lists
}

// rows appends the innermost arrays of the next value, which all lie equally deep.
func (l *lexer) rows(rows [][]string) ([][]string, error) {
	depth := 0
	err := l.walk(nil, func(path []step, text []byte) error {
		isItem := len(path) > 0 && !slices.ContainsFunc(path, step.isMember)
		if depth = cmp.Or(depth, len(path)); !isItem || len(path) != depth {
			return fmt.Errorf("expected an array of plain values at %q", wording.Clip(string(text)))
		}
		rows = addCell(rows, path[depth-1], text)
		return nil
	})
	return rows, err
}

// columns reads an object of columns as a header and rows.
func (l *lexer) columns() ([][]string, error) {
	var names []string
	var columns, data [][]string
	err := l.walk(nil, func(path []step, text []byte) error {
		switch name := path[0].key; {
		case len(path) == 3 && string(name) == "data":
			data = addCell(data, path[2], text)
		case len(path) != 2:
			return fmt.Errorf("expected a column of plain values under %q", wording.Clip(string(name)))
		default:
			if columns = addCell(columns, path[1], text); len(names) < len(columns) {
				names = append(names, string(name))
			}
		}
		return nil
	})
	if at := slices.Index(names, "columns"); err != nil || at >= 0 && data != nil {
		return append(columns[max(at, 0):at+1:at+1], data...), err
	}
	if data != nil || slices.ContainsFunc(columns, func(cells []string) bool { return len(cells) != len(columns[0]) }) {
		return nil, errors.New("its columns are not all of one length")
	}
	rows := [][]string{names}
	for row := range columns[0] {
		rows = append(rows, lists.Map(columns, func(cells []string) string { return cells[row] }))
	}
	return rows, nil
}

// isDemo reports whether the text ahead starts as the demonstrations of Godot RL Agents do.
func isDemo(ahead lexer) bool {
	for range 4 {
		if ahead.peek() != '[' {
			return false
		}
		ahead.at++
	}
	return true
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
