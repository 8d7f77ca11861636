// Package typing works out a column's type from all of its cells, and converts
// them. [Log.Survey] looks, and [Survey.Column] converts.
package typing

import (
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A Log is what a survey needs to know of the log around a column.
type Log struct {
	Rows   int
	Places *frame.Places
	// Sizes is set where the rows are the things of a list. It says how many of
	// them each row of the log has.
	Sizes []int32
	// Decimal is the decimal mark that the user gave, and Mark the one that the
	// files were seen to use. Either may be 0.
	Decimal, Mark byte
	// Missing lists more spellings of a missing value.
	Missing  []string
	KeepCase bool
}

func (l Log) place(row int) string {
	for at, size := range l.Sizes {
		if row -= int(size); row < 0 {
			return l.Places.Text(at)
		}
	}
	return l.Places.Text(row)
}

// Want says how a column is to be read. The zero value leaves that to its cells.
type Want struct {
	Type runtime.Type
	// Declared is the input as a brain declares it, or nil. Rename maps the log's
	// values to that brain's.
	Declared *runtime.Input
	Rename   map[string]string
	// Percents says that "25%" is 25, whatever the column's name.
	Percents bool
	// Words says that the user knows the cells to be words, "NA" included.
	Words bool
	// Actions reads an enum of actions: numerals of one value are one action, and
	// an empty cell is [cell.NoAction].
	Actions bool
}

// A Survey is what all the rows of one column hold, and the type that follows.
type Survey struct {
	Type    runtime.Type // number, bool or enum
	Time    bool         // the numbers are dates, in seconds
	Numbers frame.Summary
	// Doubt is an error that skipping rows cannot mend.
	Doubt error
	Notes []format.Note

	raw   *frame.Column
	log   Log
	want  Want
	words []word // by code
	// tally counts the rows of each kind; plain numbers count as numberWord.
	tally [wordKinds]int
	empty int // rows with no cell
	// fault says what is wrong with the stray cells, if there are any.
	fault func(text string) error
}

type word struct {
	text  string
	count int
	kind  wordKind
	value float64 // of a bool or a number
	stray bool
}

type wordKind int

const (
	missingWord wordKind = iota
	blankWord            // missing among numbers and bools, a value among words
	boolWord
	numberWord
	otherWord
	wordKinds
)

// Survey looks at a column.
func (l Log) Survey(raw *frame.Column, w Want) *Survey {
	s, want := &Survey{raw: raw, log: l, want: w}, w.Type
	if want == runtime.TypeEnum {
		raw.Spell(s.log.Rows)
	}
	for _, text := range l.Missing {
		if sentinel, ok := cell.Numeral(text); ok && raw.Numbers.Len() > 0 {
			raw.Numbers.Replace(l.Rows, sentinel, math.NaN())
		}
	}
	s.count()
	switch {
	case raw.Overflow:
		s.Type = runtime.TypeEnum
	case want == runtime.TypeEnum:
		s.Type = want
	case want == runtime.TypeBool:
		s.readNumbers()
		s.demand(want, "true or false")
	case want != "" || raw.Kind == frame.Numeric && s.tally[otherWord]+s.tally[boolWord] > 0:
		s.readNumbers()
		s.readTimes()
		s.demand(runtime.TypeNumber, "a number")
	default:
		s.readNumbers()
		s.infer()
	}
	if s.Type == runtime.TypeEnum {
		s.reviveWords()
	}
	return s
}

func (s *Survey) count() {
	s.raw.Numbers.Narrow()
	s.Numbers = s.raw.Numbers.Summarize()
	s.tally, s.empty = [wordKinds]int{numberWord: s.Numbers.Count}, s.log.Rows-s.Numbers.Count
	s.words = make([]word, len(s.raw.Words()))
	for code, count := range s.raw.Codes.Count(len(s.words)) {
		w := word{text: cell.Clean(s.raw.Words()[code]), count: count, kind: otherWord, value: math.NaN()}
		switch value, isBool := cell.Bool(w.text); {
		case count == 0 || slices.Contains(s.log.Missing, w.text):
			w.kind, w.count = missingWord, 0
		case cell.IsMissing(w.text) && !slices.Contains(s.raw.Declared, w.text):
			w.kind = missingWord
		case cell.IsBlank(w.text) && s.raw.Kind != frame.Nominal:
			w.kind = blankWord
		case isBool && w.text != "0" && w.text != "1":
			w.kind, w.value = boolWord, float64(cell.Bit(value))
		}
		s.words[code] = w
		s.tally[w.kind] += w.count
		s.empty -= count
	}
}

// mark gives a word another kind.
func (s *Survey) mark(w *word, kind wordKind, value float64) {
	s.tally[w.kind] -= w.count
	s.tally[kind] += w.count
	w.kind, w.value = kind, value
}

func (s *Survey) texts(kinds ...wordKind) []string {
	var texts []string
	for _, w := range s.words {
		if w.count > 0 && slices.Contains(kinds, w.kind) {
			texts = append(texts, w.text)
		}
	}
	return texts
}

func (s *Survey) infer() {
	words := s.tally[otherWord] + s.tally[boolWord]
	switch {
	case s.isBool():
		s.Type = runtime.TypeBool
	case s.raw.Kind == frame.Nominal || s.holdsLongIDs():
		s.Type = runtime.TypeEnum
	case s.readTimes() || words == 0 && (s.tally[numberWord] > 0 || s.tally[blankWord] == 0):
		s.Type = runtime.TypeNumber
	case s.tally[numberWord] == 0:
		s.Type = runtime.TypeEnum
		if others := s.tally[otherWord]; others > 0 && others*10 <= s.tally[boolWord] && len(s.texts(boolWord)[0]) > 1 {
			s.warnAt(s.firstRow(otherWord), "is not true or false, so the column is read as an enum")
		}
	case s.numeralsAreLabels(words):
		s.Type = runtime.TypeEnum
		s.warnAt(s.firstRow(otherWord, boolWord),
			"is not a number, so the column is read as an enum (--enum says that this is meant)")
	default:
		s.demand(runtime.TypeNumber, "a number")
	}
}

// isBool reports whether all values are spellings of true and false.
func (s *Survey) isBool() bool {
	areBits := s.Numbers.Whole && s.Numbers.Min >= 0 && s.Numbers.Max <= 1
	if !areBits || s.tally[otherWord] > 0 || s.tally[boolWord]+s.tally[numberWord] == 0 {
		return false
	}
	for _, text := range s.texts(numberWord) {
		if v, ok := cell.Numeral(text); !ok || v != 0 && v != 1 {
			return false
		}
	}
	return AreBools(s.texts(boolWord))
}

// AreBools reports whether texts all spell bools. Letters must come as one pair:
// alone, "N" is more likely north, and "F" with "N" far and near.
func AreBools(texts []string) bool {
	letters, spelledOut := map[string]bool{}, false
	for _, text := range texts {
		if _, ok := cell.Bool(text); !ok {
			return false
		}
		letters[cell.Lower(text)], spelledOut = true, spelledOut || len(text) > 1 || text[0] <= '9'
	}
	isPair := len(letters) == 2 && (letters["y"] && letters["n"] || letters["t"] && letters["f"])
	return spelledOut || len(letters) == 0 || isPair
}

// numeralsAreLabels tells a column such as 2, 3, 4, 5more from numbers with a
// stray word: its words are common, and its numerals few.
func (s *Survey) numeralsAreLabels(wordRows int) bool {
	const few = 12
	words := len(s.texts(otherWord, boolWord))
	spelled := words + len(s.texts(blankWord))
	numerals, numberRows := len(s.Distinct(spelled+few))-spelled, s.tally[numberWord]
	if words > max(numerals, few) || wordRows > numberRows && (numerals <= few || words > few) {
		return true
	}
	// Each numeral of an enum recurs, and no word is far rarer than they are.
	return s.Numbers.Whole && numerals <= few && wordRows > 1 && numberRows >= 2*numerals && 10*wordRows >= numberRows
}

// demand gives the column a type, and marks the cells that do not fit it.
func (s *Survey) demand(kind runtime.Type, what string) {
	s.Type = kind
	strays := kind == runtime.TypeBool && (!s.Numbers.Whole || s.Numbers.Min < 0 || s.Numbers.Max > 1)
	for i := range s.words {
		w := &s.words[i]
		w.stray = w.kind == otherWord || w.kind == boolWord && kind != runtime.TypeBool && s.want.Declared == nil ||
			w.kind == numberWord && kind == runtime.TypeBool && w.value != 0 && w.value != 1
		strays = strays || w.stray
	}
	if !strays {
		return
	}
	s.fault = func(text string) error {
		advice := fmt.Sprintf("--missing %q reads it as no value; --skip-bad-rows goes on without such rows", text)
		if s.want.Declared != nil {
			what += ", as the brain declares"
		} else if cell.LooksLikeRule(text) {
			advice = "if the rows are rules, use --table; " + advice
		} else {
			advice = fmt.Sprintf("--enum %q reads the column as words; %s", s.raw.Name, advice)
		}
		return hint.With(fmt.Errorf("%q in column %q is not %s", wording.Clip(text), s.raw.Name, what), advice)
	}
}

// HasStrays reports whether some cells do not fit the column's type.
func (s *Survey) HasStrays() bool { return s.fault != nil }

// Fault says what is wrong with a stray cell.
func (s *Survey) Fault(row int) error {
	return fmt.Errorf("%s: %w", s.log.place(row), s.fault(s.raw.Text(row)))
}

// FirstFault is Fault for the first stray cell. There must be one.
func (s *Survey) FirstFault() error {
	row := 0
	for row < s.log.Rows && !s.IsStray(row) {
		row++
	}
	return s.Fault(row)
}

// IsStray reports whether a row's cell does not fit the column's type.
func (s *Survey) IsStray(row int) bool {
	if code := s.raw.Codes.At(row); code >= 0 {
		return s.words[code].stray
	}
	v := s.raw.Numbers.At(row)
	return s.Type == runtime.TypeBool && v != 0 && v != 1 && !math.IsNaN(v)
}

// firstRow returns the first row with a word of those kinds. There must be one.
func (s *Survey) firstRow(kinds ...wordKind) int {
	return s.firstRowWith(func(w *word) bool { return slices.Contains(kinds, w.kind) })
}

func (s *Survey) firstRowWith(fits func(*word) bool) int {
	for row := range s.log.Rows {
		if code := s.raw.Codes.At(row); code >= 0 && fits(&s.words[code]) {
			return row
		}
	}
	return 0
}

// About starts a message on one cell.
func (s *Survey) About(row int) string {
	return fmt.Sprintf("%s: %q in column %q", s.log.place(row), wording.Clip(s.raw.Text(row)), s.raw.Name)
}

func (s *Survey) warnAt(row int, text string) {
	s.Notes = append(s.Notes, format.Note{Text: s.About(row) + " " + text, Warning: true})
}

func (s *Survey) notef(text string, args ...any) {
	s.Notes = append(s.Notes, format.Note{Text: fmt.Sprintf("column %q: ", s.raw.Name) + fmt.Sprintf(text, args...)})
}
