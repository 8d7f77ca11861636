package dataset

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/runtime"
)

// enumColumn converts the raw column to an enum: the declared values, then the
// others, sorted. rename applies to values. inPlace uses the raw column up.
func (s *survey) enumColumn(rename map[string]string, inPlace bool) *Column {
	if s.raw.Numbers.Len() > 0 {
		s.raw.Spell(s.rows)
		s.count()
	}
	in := runtime.Input{Name: s.raw.Name, Type: runtime.TypeEnum}
	if s.declared != nil {
		in.Values = slices.Clone(s.declared.Values)
	}
	recode, others := s.matchDeclared(in.Values, rename)
	spellings := s.mergeSpellings(others)
	for _, text := range slices.SortedFunc(maps.Keys(spellings), cell.Compare) {
		for _, code := range spellings[text] {
			recode[code] = int32(len(in.Values))
		}
		in.Values = append(in.Values, text)
	}
	s.doubtValues(spellings)
	missing := s.rows
	for code, to := range recode {
		missing -= bit(to >= 0) * s.words[code].count
	}
	codes := frame.NewCodes(s.rows + 1)
	if inPlace && len(in.Values) <= MissingByte {
		codes.Bytes = s.raw.Codes.Bytes[:0]
	}
	codes.Allow(len(in.Values))
	codes.Join(0, &s.raw.Codes, recode)
	return codeColumn(in, &codes, s.rows, missing)
}

// valueRenames returns the renames that lead to one of the input's values.
func (s *survey) valueRenames() map[string]string {
	renames := maps.Clone(s.opts.Rename)
	maps.DeleteFunc(renames, func(_, to string) bool { return s.declared == nil || !slices.Contains(s.declared.Values, to) })
	return renames
}

// matchDeclared returns each word's position in values, or -1, and the codes of
// the words that are values but not among those.
func (s *survey) matchDeclared(values []string, rename map[string]string) (recode []int32, others []int) {
	matcher := cell.NewMatcher(values)
	renamed := slices.Sorted(maps.Keys(rename))
	renames := cell.NewMatcher(renamed)
	recode = slices.Repeat([]int32{-1}, len(s.words))
	for code := range s.words {
		w := &s.words[code]
		if w.count == 0 || w.text == "" {
			continue
		}
		if at, ok := renames.Find(w.text); ok {
			w.text = rename[renamed[at]]
		}
		if at, ok := matcher.Find(w.text); ok {
			recode[code] = int32(at)
		} else if w.kind != missingWord {
			others = append(others, code)
		}
	}
	return recode, others
}

// mergeSpellings groups the words that are one value under its commonest
// spelling; on a tie, the one with fewer capitals.
func (s *survey) mergeSpellings(codes []int) map[string][]int {
	byValue := make(map[string][]int, len(codes))
	for _, code := range codes {
		key := s.words[code].text
		if !s.opts.KeepCase && !slices.Contains(s.raw.Declared, key) {
			key = cell.Lower(key)
		}
		byValue[key] = append(byValue[key], code)
	}
	spellings := make(map[string][]int, len(byValue))
	var merged []string
	for _, codes := range byValue {
		best := s.words[codes[0]].text
		if len(codes) > 1 {
			counts := map[string]int{}
			for _, code := range codes {
				counts[s.words[code].text] += s.words[code].count
			}
			for text, count := range counts {
				if count > counts[best] || count == counts[best] && text > best {
					best = text
				}
			}
			for text := range counts {
				if text != best {
					merged = append(merged, fmt.Sprintf("%q as %q", text, best))
				}
			}
		}
		spellings[best] = append(spellings[best], codes...)
	}
	if slices.Sort(merged); merged != nil {
		s.notef("read %s (--keep-case keeps them apart)", format.List(merged))
	}
	return spellings
}

// doubtValues warns of the first value that looks like a slip.
func (s *survey) doubtValues(spellings map[string][]int) {
	for i := range s.words {
		w := &s.words[i]
		if spellings[w.text] == nil {
			continue
		}
		isThis := func(other *word) bool { return other == w }
		if bare := strings.TrimRight(w.text, ".,;!"); bare != w.text && spellings[bare] != nil && w.count > 0 {
			s.warnAt(s.firstRowWith(isThis), fmt.Sprintf("is read as another value than %q", bare))
			return
		}
		if s.raw.Declared != nil && len(s.raw.Declared) < 1000 && !slices.Contains(s.raw.Declared, w.text) && w.count > 0 && len(s.log.Files) == 1 {
			s.warnAt(s.firstRowWith(isThis), "is not among the values that the file declares")
			return
		}
	}
}
