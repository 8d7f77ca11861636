// Package jsonlog reads logs in JSON and JSON Lines.
package jsonlog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/text/cell"
)

// Read reads objects as rows, whether they stand on lines of their own, in
// an array, or further down in a document.
func Read(s *source.Source) error {
	if objectSize(s.In.Ahead) == 0 {
		if _, err := s.In.Peek(source.MaxRow); err != nil {
			return err
		}
	}
	lex := lexer{text: s.In.Ahead}
	lex.skipBetweenRows()
	first := s.In.Ahead[lex.at:]
	s.Format, s.Mark = "json", '.'
	if len(first) == 0 && s.In.Ended {
		return source.EmptyError(s.Name + ": the file has no rows")
	}
	size := objectSize(first) // 0 where the head ends first
	alone := lex.at == 0 && (size == 0 || s.In.Ended && size == cutObjects(first))
	leaves := firstLeaves(first)
	if len(first) > 0 && first[0] != '{' || alone && holdsColumns(leaves) {
		return readTable(s)
	}
	l := findRows(first, leaves, alone, &s.Options)
	cut := cutObjects
	firstLine := first[:source.LineSize(first)]
	l.byLines = size > 0 && size <= len(firstLine) && len(firstLine) < len(first) && onlyObjects(firstLine)
	if l.byLines {
		if cut = source.CutLines; lex.at == 0 {
			s.Format = "jsonl"
		}
	}
	if l.episodes {
		s.In.Longest = maxDocument
		s.Describe("an episode in each object")
	}
	if path := strings.Join(l.path, "."); l.path != nil {
		s.In.Longest = maxDocument
		s.Describe("rows in " + path)
		s.Notef("%s: the rows are the objects in %q; what stands outside them is not read", s.Name, path)
	}
	return s.ParseBlocks(nil, cut, func(result *source.Parsed) source.Parser {
		return (&parser{Parsed: result, layout: l, markVerbatim: s.MarkVerbatim}).parse
	})
}

// findRows says where the rows are, by the first object and its leaves. alone says that
// the file has no other.
func findRows(first []byte, leaves [][]step, alone bool, opts *source.Options) layout {
	if startsWithEpisode(first, nil) {
		return layout{episodes: true}
	}
	// An object with an action outside its arrays is a row, whatever the things in those have.
	isAction := func(path []step) bool { return len(path) == 1 && opts.IsAction(string(path[0].key)) }
	if !alone && opts.IsAction != nil && slices.ContainsFunc(leaves, isAction) {
		return layout{}
	}
	path := rowsPath(leaves, cell.NewMatcher(opts.Expected), alone)
	return layout{path: path, episodes: path != nil && startsWithEpisode(first, path)}
}

var errEnough = errors.New("enough has been seen")

// firstLeaves returns the ways to the first plain values of the value that text starts with.
func firstLeaves(text []byte) (leaves [][]step) {
	l := lexer{text: text}
	_ = l.walk(nil, func(path []step, _ []byte) error { // a value that is cut short shows its shape all the same
		if leaves = append(leaves, slices.Clone(path)); len(leaves) > 2*frame.MaxColumns {
			return errEnough
		}
		return nil
	})
	return leaves
}

// maxDocument is the most bytes that one JSON value holding many rows may take.
const maxDocument = 1 << 30

// Matches tells JSON from delimited text such as "[INFO],3,attack".
func Matches(content []byte) bool {
	if len(content) == 0 || content[0] != '{' && content[0] != '[' {
		return false
	}
	next := source.SkipComments(content[1:])
	switch {
	case len(next) == 0:
		return true
	case content[0] == '{':
		return next[0] == '"' || next[0] == '\'' || next[0] == '}' ||
			source.IsEmpty(content[1:source.LineSize(content)])
	}
	return bytes.IndexByte([]byte("{[]"), next[0]) >= 0 || json.Valid(content[:source.LineSize(content)])
}

// onlyObjects reports whether a line ends outside of any object.
func onlyObjects(line []byte) bool { return bytes.IndexByte(line[cutObjects(line):], '{') < 0 }

// holdsColumns reports whether the leaves of an object are those of
// {"hp": [5, 9]}, {"hp": {"0": 5, "1": 9}} or {"columns": ["hp"], "data": [[5]]}.
func holdsColumns(leaves [][]step) bool {
	isNumbered := func(s step) bool { return !s.isMember() || source.IsDigits(s.key) }
	isData := func(path []step) bool {
		return len(path) == 3 && string(path[0].key) == "data" && !path[1].isMember() && !path[2].isMember()
	}
	isNoCell := func(path []step) bool { return len(path) != 2 || !isNumbered(path[1]) }
	return slices.ContainsFunc(leaves, isData) || len(leaves) > 1 && !slices.ContainsFunc(leaves, isNoCell)
}

// rowsPath returns the keys that lead from an object down to the rows, or nil if
// it is a row itself. The rows are the objects that have an expected name; if
// none has and the object is alone in its file, those of its largest array.
func rowsPath(leaves [][]step, expected *cell.Matcher, alone bool) []string {
	var named, largest []string
	sizes := map[string]int{}
	for _, path := range leaves {
		var keys, dotted []string
		for i, s := range path {
			dotted = append(dotted, cmp.Or(string(s.key), strconv.Itoa(s.index)))
			if expected.Has(strings.Join(dotted, ".")) {
				return nil
			}
			if !s.isMember() {
				continue
			}
			inItem := i > 0 && !path[i-1].isMember()
			if inItem && named == nil && expected.Has(string(s.key)) {
				named = slices.Clone(keys)
			}
			if array := strings.Join(keys, "."); inItem && len(keys) == i-1 {
				if sizes[array]++; sizes[array] > sizes[strings.Join(largest, ".")] {
					largest = slices.Clone(keys)
				}
			}
			keys = append(keys, string(s.key))
		}
	}
	if named == nil && alone {
		return largest
	}
	return named
}
