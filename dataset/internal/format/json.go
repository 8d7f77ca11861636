package format

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/cell"
)

// maxDocument is the most bytes that one JSON value holding many rows may take.
const maxDocument = 1 << 30

// isJSON tells JSON from delimited text such as "[INFO],3,attack".
func isJSON(content []byte) bool {
	if len(content) == 0 || content[0] != '{' && content[0] != '[' {
		return false
	}
	next := skipComments(content[1:])
	switch {
	case len(next) == 0:
		return true
	case content[0] == '{':
		return next[0] == '"' || next[0] == '\'' || next[0] == '}' || isEmpty(content[1:lineSize(content)])
	}
	return bytes.IndexByte([]byte("{[]"), next[0]) >= 0 || json.Valid(content[:lineSize(content)])
}

// readJSON reads objects as rows, whether they stand on lines of their own, in
// an array, or further down in a document.
func (s *source) readJSON() error {
	head := s.in.ahead
	lex := jsonLexer{text: head}
	lex.skipBetweenRows()
	first := head[lex.at:]
	s.Format, s.Mark = "json", '.'
	switch {
	case len(first) == 0 && s.in.ended:
		return emptyError(s.Name + ": the file has no rows")
	case isBrain(first):
		return emptyError(s.Name + ": it is a brain, not a log")
	case len(first) > 0 && first[0] != '{':
		return s.readJSONTable()
	}
	size := objectSize(first) // 0 where the head ends first
	alone := lex.at == 0 && (size == 0 || s.in.ended && size == cutObjects(first))
	probe := newJSONParser(s, nil)
	probe.lex.text = first
	_ = probe.value(&probe.root, 0) // an object that is cut short shows its shape all the same
	if alone && holdsColumns(probe.pending) {
		return s.readJSONTable()
	}
	path := rowsPath(probe.pending, cell.NewMatcher(s.opts.Expected), alone)
	cut := cutObjects
	firstLine := first[:lineSize(first)]
	byLines := size > 0 && size <= len(firstLine) && len(firstLine) < len(first) && onlyObjects(firstLine)
	if byLines {
		cut = cutLines
	}
	if byLines && lex.at == 0 {
		s.Format = "jsonl"
	}
	if path != nil {
		s.in.longest = maxDocument
		s.describe("rows in " + strings.Join(path, "."))
		s.Notef("%s: the rows are the objects in %q; what stands outside them is not read", s.Name, strings.Join(path, "."))
	}
	return s.parseBlocks(cut, func() parser {
		p := newJSONParser(s, path)
		p.byLines = byLines
		return p
	})
}

func isBrain(text []byte) bool {
	start := bytes.Join(bytes.Fields(text[:min(len(text), 60)]), nil)
	return bytes.HasPrefix(start, []byte(`{"format":"playtree"`))
}

// onlyObjects reports whether a line ends outside of any object.
func onlyObjects(line []byte) bool { return bytes.IndexByte(line[cutObjects(line):], '{') < 0 }

// holdsColumns reports whether the leaves of an object are those of
// {"hp": [5, 9]}, {"hp": {"0": 5, "1": 9}} or {"columns": ["hp"], "data": [[5]]}.
func holdsColumns(leaves []jsonCell) bool {
	if slices.ContainsFunc(leaves, func(c jsonCell) bool { return c.node.name == "data.0.0" }) {
		return true
	}
	return len(leaves) > 1 && !slices.ContainsFunc(leaves, func(c jsonCell) bool {
		return len(c.node.steps()) != 2 || !isDigits([]byte(c.node.key))
	})
}

// rowsPath returns the keys that lead from an object down to the rows, or nil if
// it is a row itself. The rows are the objects that have an expected name; if
// none has and the object is alone in its file, those of its largest array.
func rowsPath(leaves []jsonCell, expected *cell.Matcher, alone bool) []string {
	var named, largest []string
	sizes := map[string]int{}
	for _, leaf := range leaves {
		var keys []string
		arrays := 0
		for _, step := range leaf.node.steps() {
			if expected.Has(step.name) {
				return nil
			}
			if step.item {
				arrays++
				continue
			}
			if step.parent.item && named == nil && expected.Has(step.key) {
				named = slices.Clone(keys)
			}
			if path := strings.Join(keys, "."); step.parent.item && arrays == 1 {
				if sizes[path]++; sizes[path] > sizes[strings.Join(largest, ".")] {
					largest = slices.Clone(keys)
				}
			}
			keys = append(keys, step.key)
		}
	}
	if named == nil && alone {
		return largest
	}
	return named
}
