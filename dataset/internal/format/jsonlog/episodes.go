package jsonlog

import (
	"cmp"
	"slices"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/text/cell"
)

// This file reads an object that holds a whole episode, with an array for each
// column: {"observations": [...], "actions": [...]}. Such arrays may have one
// item more than there are actions, for the state in which the episode ended.

// A series is a member of an episode, with the offset of its value for each step.
// A plain value has one offset, and holds on all steps.
type series struct {
	nest    *frame.Nest
	top     string // its key in the episode, in lower case
	offsets []int
	plain   bool
}

func (s series) isActions() bool { return !s.plain && cell.OneOf(s.top, "action actions acts") }

// series appends the members of the next value, which is s. An episode's "id" is
// only its label, and is left out.
func (l *lexer) series(all []series, s series) (_ []series, err error) {
	switch l.peek() {
	case '{':
		err = l.object(func(key []byte) (err error) {
			if s.top == "" && string(key) == "id" && l.peek() != '[' && l.peek() != '{' {
				return l.skipValue()
			}
			all, err = l.series(all, series{nest: s.nest.Member(key), top: cmp.Or(s.top, cell.Lower(string(key)))})
			return cmp.Or(err, s.nest.Check())
		})
		return all, err
	case '[':
		err = l.array(func(int) error {
			s.offsets = append(s.offsets, l.at)
			return l.skipValue()
		})
	default:
		s.offsets, s.plain = []int{l.at}, true
		err = l.skipValue()
	}
	return append(all, s), err
}

// actionsOf returns an episode's actions, which are none if it has no such array.
func actionsOf(all []series) series {
	if at := slices.IndexFunc(all, series.isActions); at >= 0 {
		return all[at]
	}
	return series{}
}

func (s series) covers(steps int) bool {
	return !s.plain && (len(s.offsets) == steps || len(s.offsets) == steps+1)
}

// isEpisode tells an episode from a row whose action is a vector, which is short,
// and is mostly called "action" and made of numbers.
func isEpisode(all []series, text []byte) bool {
	const several, longestVector = 8, 100
	actions := actionsOf(all)
	steps := len(actions.offsets)
	if steps == 0 {
		return false
	}
	isPlural, isWords := actions.top != "action", text[actions.offsets[0]] == '"'
	return slices.ContainsFunc(all, func(s series) bool {
		if s.isActions() || !s.covers(steps) {
			return false
		}
		hasLastState := len(s.offsets) > steps && slices.Contains([]byte("[{"), text[s.offsets[0]])
		return steps > longestVector || isPlural && hasLastState || (isPlural || isWords) && steps >= several
	})
}

// startsWithEpisode reports whether the first object that path leads to is an episode.
func startsWithEpisode(text []byte, path []string) (found bool) {
	l := lexer{text: text}
	_ = l.descend(path, func() {}, func() error { // a fault is reported when the rows are read
		all, err := l.series(nil, series{nest: new(frame.Batch).Root()})
		found = err == nil && isEpisode(all, text)
		return errEnough
	})
	return found
}

// episode reads the next object as a row for each of its actions.
func (p *parser) episode() error {
	p.label()
	all, err := p.lex.series(nil, series{nest: p.Root()})
	steps := len(actionsOf(all).offsets)
	all = slices.DeleteFunc(all, func(s series) bool { return !s.plain && !s.covers(steps) })
	for step := 0; step < steps && err == nil; step++ {
		err = p.addRow(func() error {
			for _, s := range all {
				value := lexer{text: p.lex.text, at: s.offsets[min(step, len(s.offsets)-1)]}
				if err := value.flatten(s.nest, p.Rows, false); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return err
}
