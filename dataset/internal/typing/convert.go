package typing

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// reviveWords takes back the spellings of "missing" that are words among words:
// names such as "Null" and "Nat", and the "NA" that stands beside "EU" or beside
// empty cells.
func (s *Survey) reviveWords() {
	for i := range s.words {
		w := &s.words[i]
		if w.kind != missingWord || w.count == 0 || !cell.OneOf(w.text, "NA na Na Nan Nat Nil Null Undefined") {
			continue
		}
		isCode := func(other word) bool {
			return other.kind == otherWord && len(other.text) <= 4 && other.text == strings.ToUpper(other.text) &&
				other.text != strings.ToLower(other.text)
		}
		if w.text != "NA" || s.want.Words || s.empty > 0 || slices.ContainsFunc(s.words, isCode) {
			s.mark(w, otherWord, w.value)
		}
	}
}

// enumColumn converts the raw column to an enum: the declared values, then the
// others, sorted.
func (s *Survey) enumColumn() *column.Column {
	in := runtime.Input{Name: s.raw.Name, Type: runtime.TypeEnum}
	if s.want.Declared != nil {
		in.Values = slices.Clone(s.want.Declared.Values)
	}
	if s.want.Actions {
		s.spellNoAction()
	}
	recode, others := s.matchDeclared(in.Values, s.want.Rename)
	spellings := s.mergeSpellings(others)
	for _, text := range slices.SortedFunc(maps.Keys(spellings), cell.Compare) {
		for _, code := range spellings[text] {
			recode[code] = len(in.Values)
		}
		in.Values = append(in.Values, text)
	}
	s.doubtValues(spellings)
	// The word after the raw column's own is that of its empty cells, if they have one.
	ofEmpty := append(recode, -1)[len(s.raw.Words())]
	return s.raw.Codes.Column(in, s.log.Rows, recode, ofEmpty)
}

// spellNoAction gives one word to the cells that are empty, or null as programs
// print that. Other missing cells, such as "?", stay so: their action is not known.
func (s *Survey) spellNoAction() {
	for i := range s.words {
		w := &s.words[i]
		if w.kind == missingWord && w.count > 0 && (w.text == "" || cell.OneOf(w.text, "null NULL nil undefined")) {
			s.mark(w, otherWord, w.value)
			w.text = cell.NoAction
		}
	}
	s.words = append(s.words, word{text: cell.NoAction, kind: otherWord, count: s.empty})
}

// isInitial reports whether text is one letter, whose case is then all that tells
// it from another, as with chess pieces.
func isInitial(text string) bool { return utf8.RuneCountInString(text) == 1 }

// matchDeclared returns each word's position in values, or -1, and the codes of
// the words that are values but not among those.
func (s *Survey) matchDeclared(values []string, rename map[string]string) (recode, others []int) {
	matcher := cell.NewMatcher(values)
	renamed := slices.Sorted(maps.Keys(rename))
	renames := cell.NewMatcher(renamed)
	recode = slices.Repeat([]int{-1}, len(s.words))
	for code := range s.words {
		w := &s.words[code]
		if w.count == 0 || w.text == "" {
			continue
		}
		if at, ok := renames.Find(w.text); ok {
			w.text = rename[renamed[at]]
		}
		at, ok := matcher.Find(w.text)
		if ok && values[at] != w.text && isInitial(w.text) && slices.Contains(s.raw.Words(), values[at]) {
			ok = false // the log has both "k" and "K"
		}
		if ok && (w.text != cell.NoAction || values[at] == w.text) {
			recode[code] = at
		} else if w.kind != missingWord {
			others = append(others, code)
		}
	}
	return recode, others
}

// mergeSpellings groups the words that are one value under its commonest
// spelling; on a tie, the one with fewer capitals.
func (s *Survey) mergeSpellings(codes []int) map[string][]int {
	byValue := make(map[string][]int, len(codes))
	for _, code := range codes {
		key := s.words[code].text
		if v, numeral := cell.Numeral(key); numeral && s.want.Actions && !s.want.Words && v < 1<<53 {
			key = cell.Format(v)
		} else if !s.log.KeepCase && !isInitial(key) && !slices.Contains(s.raw.Declared, key) {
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
				if text != best && strings.EqualFold(text, best) {
					merged = append(merged, fmt.Sprintf("%q as %q", text, best))
				}
			}
		}
		spellings[best] = append(spellings[best], codes...)
	}
	if slices.Sort(merged); merged != nil {
		s.notef("read %s (--keep-case keeps them apart)", wording.Names(merged))
	}
	return spellings
}

// doubtValues warns of the first value that looks like a slip.
func (s *Survey) doubtValues(spellings map[string][]int) {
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
		mustBeDeclared := s.raw.Declared != nil && len(s.raw.Declared) < 1000 && len(s.log.Places.Files) == 1
		if mustBeDeclared && w.count > 0 && w.text != cell.NoAction && !slices.Contains(s.raw.Declared, w.text) {
			s.warnAt(s.firstRowWith(isThis), "is not among the values that the file declares")
			return
		}
	}
}

// Column converts the raw column, which it uses up. It must have no strays. A
// column with too many words to keep gives nil.
func (s *Survey) Column() *column.Column {
	defer func() { s.raw.Numbers, s.raw.Codes = frame.Numbers{}, frame.Codes{} }()
	if s.Type == runtime.TypeEnum && s.raw.Numbers.Len() > 0 {
		s.raw.Spell(s.log.Rows)
		s.count()
		s.reviveWords()
	}
	switch {
	case s.raw.Overflow:
		return nil
	case s.Type == runtime.TypeEnum:
		return s.enumColumn()
	case s.Type == runtime.TypeBool:
		return s.boolColumn()
	}
	if s.tally[numberWord]+s.tally[boolWord] > s.Numbers.Count {
		s.raw.Numbers.Fill(s.log.Rows, s.At)
		s.Numbers = s.raw.Numbers.Summarize()
	}
	return numberColumn(s.raw.Name, &s.raw.Numbers, s.Numbers, s.log.Rows)
}

// Numbers returns a number column, or an integer one if all values are whole.
func Numbers(name string, values []float64) *column.Column {
	var numbers frame.Numbers
	numbers.Fill(len(values), func(row int) float64 { return values[row] })
	return numberColumn(name, &numbers, numbers.Summarize(), len(values))
}

func numberColumn(name string, numbers *frame.Numbers, summary frame.Summary, rows int) *column.Column {
	in := runtime.Input{Name: name, Type: runtime.TypeNumber}
	if summary.Whole {
		in.Type = runtime.TypeInteger
	}
	numbers.Pad(rows, 1) // the extra keeps a column without rows from being nil
	cells := column.Cells{Ints: numbers.Ints, Scale: numbers.Scale(), Floats: numbers.Floats}
	return column.New(in, cells, rows-summary.Count)
}

func (s *Survey) boolColumn() *column.Column {
	in := runtime.Input{Name: s.raw.Name, Type: runtime.TypeBool}
	codeOf := func(v float64) int {
		if math.IsNaN(v) {
			return -1
		}
		return int(v)
	}
	if s.raw.Numbers.Len() > 0 {
		return column.Coded(in, s.log.Rows, func(row int) int { return codeOf(s.At(row)) })
	}
	return s.raw.Codes.Column(in, s.log.Rows, lists.Map(s.words, func(w word) int { return codeOf(w.value) }), -1)
}

// Relabel returns a column as an enum that starts with the given values.
func Relabel(c *column.Column, values []string, rename map[string]string) *column.Column {
	raw := &frame.Column{Name: c.Name, Declared: c.Values}
	raw.Reserve(c.Len() + 1)
	for _, value := range c.Values {
		raw.Code([]byte(value))
	}
	for row := range c.Len() {
		if c.Type == runtime.TypeEnum {
			raw.Codes.Set(row, c.Code(row))
		} else {
			raw.Numbers.Set(row, c.At(row))
		}
	}
	log := Log{Rows: c.Len(), Places: &frame.Places{}}
	want := Want{Type: runtime.TypeEnum, Declared: &runtime.Input{Values: values}, Rename: rename}
	return log.Survey(raw, want).Column()
}
