package dataset

import (
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/internal/hint"
	"github.com/playtree/playtree/runtime"
)

// A survey is what all the rows of one column hold, and the type that follows.
type survey struct {
	raw      *frame.Column
	rows     int
	log      *format.Log
	opts     *Options
	declared *runtime.Input // or nil

	words   []word // by code
	numbers frame.Summary
	// tally counts the rows of each kind; plain numbers count as numberWord.
	tally [wordKinds]int

	kind runtime.Type // number, bool or enum
	time bool         // the numbers are dates, in seconds
	// fault says what is wrong with the stray cells, if there are any.
	fault func(text string) error
	// doubt is an error that skipping rows cannot mend.
	doubt error
	notes []format.Note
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

// survey looks at a column. want is the type that it must have, or "".
func (r *reader) survey(raw *frame.Column, want runtime.Type, declared *runtime.Input) *survey {
	s := &survey{raw: raw, rows: r.Rows, log: r.Log, opts: &r.opts, declared: declared}
	if want == runtime.TypeEnum {
		raw.Spell(s.rows)
	}
	s.dropSentinels()
	s.count()
	switch {
	case raw.Overflow:
		s.kind = runtime.TypeEnum
	case want == runtime.TypeEnum:
		s.kind = want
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
	return s
}

// dropSentinels takes out the numbers that the user says mean missing.
func (s *survey) dropSentinels() {
	for _, text := range s.opts.Missing {
		if sentinel, ok := cell.Numeral(text); ok && s.raw.Numbers.Len() > 0 {
			s.setNumbers(func(row int) float64 {
				if v := s.raw.Numbers.At(row); v != sentinel {
					return v
				}
				return math.NaN()
			})
		}
	}
}

func (s *survey) setNumbers(at func(row int) float64) {
	numbers := frame.NewNumbers(s.rows + 1)
	for row := range s.rows {
		numbers.Set(row, at(row))
	}
	s.raw.Numbers = numbers
}

func (s *survey) count() {
	s.raw.Numbers.Narrow()
	s.numbers = s.raw.Numbers.Summarize()
	s.tally = [wordKinds]int{numberWord: s.numbers.Count}
	s.words = make([]word, len(s.raw.Words()))
	for code, count := range s.raw.Codes.Count(len(s.words)) {
		w := word{text: cell.Clean(s.raw.Words()[code]), count: count, kind: otherWord, value: math.NaN()}
		switch value, isBool := cell.Bool(w.text); {
		case count == 0 || slices.Contains(s.opts.Missing, w.text):
			w.kind, w.count = missingWord, 0
		case cell.IsMissing(w.text) && !slices.Contains(s.raw.Declared, w.text):
			w.kind = missingWord
		case cell.IsBlank(w.text) && s.raw.Kind != frame.Nominal:
			w.kind = blankWord
		case isBool && w.text != "0" && w.text != "1":
			w.kind, w.value = boolWord, float64(bit(value))
		}
		s.words[code] = w
		s.tally[w.kind] += w.count
	}
}

// mark gives a word another kind.
func (s *survey) mark(w *word, kind wordKind, value float64) {
	s.tally[w.kind] -= w.count
	s.tally[kind] += w.count
	w.kind, w.value = kind, value
}

func (s *survey) texts(kinds ...wordKind) []string {
	var texts []string
	for _, w := range s.words {
		if w.count > 0 && slices.Contains(kinds, w.kind) {
			texts = append(texts, w.text)
		}
	}
	return texts
}

func (s *survey) infer() {
	words := s.tally[otherWord] + s.tally[boolWord]
	switch {
	case s.isBool():
		s.kind = runtime.TypeBool
	case s.raw.Kind == frame.Nominal:
		s.kind = runtime.TypeEnum
	case s.readTimes() || words == 0 && (s.tally[numberWord] > 0 || s.tally[blankWord] == 0):
		s.kind = runtime.TypeNumber
	case s.tally[numberWord] == 0:
		s.kind = runtime.TypeEnum
		if others := s.tally[otherWord]; others > 0 && others*10 <= s.tally[boolWord] && len(s.texts(boolWord)[0]) > 1 {
			s.warnAt(s.firstRow(otherWord), "is not true or false, so the column is read as an enum")
		}
	case s.numeralsAreLabels(words):
		s.kind = runtime.TypeEnum
		s.warnAt(s.firstRow(otherWord, boolWord), "is not a number, so the column is read as an enum (--enum says that this is meant)")
	default:
		s.demand(runtime.TypeNumber, "a number")
	}
}

// isBool reports whether all values are spellings of true and false.
func (s *survey) isBool() bool {
	if s.tally[otherWord] > 0 || s.tally[boolWord]+s.tally[numberWord] == 0 || !s.numbers.Whole || s.numbers.Min < 0 || s.numbers.Max > 1 {
		return false
	}
	for _, text := range s.texts(numberWord) {
		if v, ok := cell.Numeral(text); !ok || v != 0 && v != 1 {
			return false
		}
	}
	return areBools(s.texts(boolWord))
}

// areBools reports whether texts all spell bools. Letters must come as a pair:
// alone, "N" is more likely north, and "F" with "N" far and near.
func areBools(texts []string) bool {
	letters, spelledOut := map[string]bool{}, false
	for _, text := range texts {
		if _, ok := cell.Bool(text); !ok {
			return false
		}
		letters[cell.Lower(text)], spelledOut = true, spelledOut || len(text) > 1 || text[0] <= '9'
	}
	return spelledOut || len(letters) == 0 || letters["y"] && letters["n"] || letters["t"] && letters["f"]
}

// numeralsAreLabels tells a column such as 2, 3, 4, 5more from numbers with a
// stray word: its words are common, and its numerals few.
func (s *survey) numeralsAreLabels(wordRows int) bool {
	const few = 12
	distinct := map[float64]bool{}
	for row := 0; row < s.raw.Numbers.Len() && len(distinct) <= few; row++ {
		if v := s.raw.Numbers.At(row); !math.IsNaN(v) {
			distinct[v] = true
		}
	}
	numerals, numberRows := len(distinct)+len(s.texts(numberWord)), s.tally[numberWord]
	words := len(s.texts(otherWord, boolWord))
	if words > max(numerals, few) || wordRows > numberRows && (numerals <= few || words > few) {
		return true
	}
	// Each numeral of an enum recurs, and no word is far rarer than they are.
	return s.numbers.Whole && numerals <= few && wordRows > 1 && numberRows >= 2*numerals && 10*wordRows >= numberRows
}

// demand gives the column a type, and marks the cells that do not fit it.
func (s *survey) demand(kind runtime.Type, what string) {
	s.kind = kind
	strays := kind == runtime.TypeBool && (!s.numbers.Whole || s.numbers.Min < 0 || s.numbers.Max > 1)
	for i := range s.words {
		w := &s.words[i]
		w.stray = w.kind == otherWord || w.kind == boolWord && kind != runtime.TypeBool && s.declared == nil ||
			w.kind == numberWord && kind == runtime.TypeBool && w.value != 0 && w.value != 1
		strays = strays || w.stray
	}
	if !strays {
		return
	}
	s.fault = func(text string) error {
		advice := fmt.Sprintf("--missing %q reads it as no value; --skip-bad-rows goes on without such rows", text)
		if s.declared != nil {
			what += ", as the brain declares"
		} else if looksLikeRule(text) {
			advice = "if the rows are rules, use --table; " + advice
		} else {
			advice = fmt.Sprintf("--enum %q reads the column as words; %s", s.raw.Name, advice)
		}
		return hint.With(fmt.Errorf("%q in column %q is not %s", format.Clip(text), s.raw.Name, what), advice)
	}
}

func looksLikeRule(text string) bool { return text == "*" || text[0] == '<' || text[0] == '>' }

func (s *survey) isStray(row int) bool {
	if code := s.raw.Codes.At(row); code >= 0 {
		return s.words[code].stray
	}
	v := s.raw.Numbers.At(row)
	return s.kind == runtime.TypeBool && v != 0 && v != 1 && !math.IsNaN(v)
}

// firstRow returns the first row with a word of those kinds. There must be one.
func (s *survey) firstRow(kinds ...wordKind) int {
	return s.firstRowWith(func(w *word) bool { return slices.Contains(kinds, w.kind) })
}

func (s *survey) firstRowWith(fits func(*word) bool) int {
	for row := range s.rows {
		if code := s.raw.Codes.At(row); code >= 0 && fits(&s.words[code]) {
			return row
		}
	}
	return 0
}

// about starts a message on one cell.
func (s *survey) about(row int) string {
	return fmt.Sprintf("%s: %q in column %q", s.log.Places.Text(row), format.Clip(s.raw.Text(row)), s.raw.Name)
}

func (s *survey) warnAt(row int, text string) {
	s.notes = append(s.notes, format.Note{Text: s.about(row) + " " + text, Warning: true})
}

func (s *survey) notef(text string, args ...any) {
	s.notes = append(s.notes, format.Note{Text: fmt.Sprintf("column %q: ", s.raw.Name) + fmt.Sprintf(text, args...)})
}

// column converts the raw column, which it uses up. It must have no strays.
func (s *survey) column() *Column {
	var c *Column
	switch s.kind {
	case runtime.TypeEnum:
		c = s.enumColumn(s.valueRenames(), true)
	case runtime.TypeBool:
		c = s.boolColumn()
	default:
		c = s.numberColumn()
	}
	s.raw.Numbers, s.raw.Codes = frame.Numbers{}, frame.Codes{}
	return c
}

func (s *survey) boolColumn() *Column {
	in := runtime.Input{Name: s.raw.Name, Type: runtime.TypeBool}
	recode := make([]int32, len(s.words))
	for code, w := range s.words {
		if recode[code] = -1; !math.IsNaN(w.value) {
			recode[code] = int32(w.value)
		}
	}
	codes := frame.Codes{Bytes: s.raw.Codes.Bytes[:0]}
	codes.Join(0, &s.raw.Codes, recode)
	if s.numbers.Count > 0 {
		codes.Pad(s.rows, 0)
		for row, v := range s.raw.Numbers.Ints {
			if v != MissingInt {
				codes.Bytes[row] = uint8(v)
			}
		}
	}
	return codeColumn(in, &codes, s.rows, s.rows-s.tally[boolWord]-s.tally[numberWord])
}
