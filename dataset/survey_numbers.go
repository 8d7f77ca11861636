package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/internal/hint"
	"github.com/playtree/playtree/runtime"
)

// readNumbers gives a value to the words that are numbers as people write them.
func (s *survey) readNumbers() {
	parsed := map[*word]cell.Number{}
	var order []*word
	units := map[string]int{}
	for i := range s.words {
		if w := &s.words[i]; w.kind == otherWord {
			if n, ok := cell.ParseNumber(w.text); ok {
				parsed[w], order = n, append(order, w)
				units[n.Unit] += w.count
			}
		}
	}
	if len(order) == 0 {
		return
	}
	// Only one unit is taken off: 5 m and 5 km are not the same number.
	unit, most := "", 0
	for _, w := range order {
		if u := parsed[w].Unit; u != "" && units[u] > most {
			unit, most = u, units[u]
		}
	}
	if unit != "%" && most < s.numbers.Count+units[""] && !strings.Contains(cell.Lower(s.raw.Name), unit) {
		unit = ""
	}
	mark := s.decimalMark(order, parsed)
	asWritten := countsPercents(*cmp.Or(s.declared, &runtime.Input{Name: s.raw.Name})) || s.numbers.Max > 1 && s.numbers.Count > most
	for _, w := range order {
		n := parsed[w]
		v := n.Value(mark)
		if math.IsNaN(v) || n.Unit != "" && n.Unit != unit {
			continue
		}
		if n.Unit == "%" && !asWritten {
			v = cell.Hundredth(v)
		}
		s.mark(w, numberWord, v)
	}
	s.explainNumbers(order, func(w *word) bool { return unit != "" && parsed[w].Unit == unit || math.Abs(w.value) == cell.Huge })
}

// explainNumbers says how the first of the odd spellings was read.
func (s *survey) explainNumbers(words []*word, odd func(*word) bool) {
	if s.tally[otherWord] > 0 || s.raw.Kind == frame.Nominal {
		return
	}
	for _, w := range words {
		switch {
		case math.Abs(w.value) == cell.Huge:
			s.notef("%q is read as the largest number that a float holds", w.text)
		case odd(w) && w.value != 0 || strings.Contains(w.text, ",") && s.log.Mark != ',':
			s.notef("%q is read as %s", w.text, cell.Format(w.value))
		default:
			continue
		}
		return
	}
}

// countsPercents reports whether "25%" is 25 for an input. Otherwise it is 0.25, which
// is what a spreadsheet holds in such a cell.
func countsPercents(in runtime.Input) bool {
	if in.Range != nil {
		return in.Range.Max > 1
	}
	return in.Type == runtime.TypeInteger || strings.Contains(in.Name, "%") ||
		slices.ContainsFunc(cell.Tokens(in.Name), func(w string) bool { return oneOf(w, "pct percent percentage") })
}

// decimalMark settles how the column's numbers are to be read: as the user says,
// or as its own cells prove, or else as the rest of the log does.
func (s *survey) decimalMark(words []*word, parsed map[*word]cell.Number) byte {
	proofs := map[byte]int{}
	if !s.numbers.Whole {
		proofs[s.raw.Mark] = s.numbers.Count
	}
	var doubtful *word
	small := s.numbers.Count > 0
	for _, w := range words {
		n := parsed[w]
		if proofs[n.Mark()] += w.count; n.Ambiguous() && doubtful == nil {
			doubtful = w
		}
		small = small || n.Point == n.Comma
	}
	switch {
	case s.opts.Decimal != 0:
		return s.opts.Decimal
	case proofs[','] > proofs['.'] && (s.numbers.Whole || s.raw.Mark == ','):
		return ','
	case proofs['.'] > 0:
		return '.'
	case s.log.Mark != 0 || doubtful == nil || small || !strings.Contains(doubtful.text, ","):
		return cmp.Or(s.log.Mark, '.')
	}
	n := parsed[doubtful]
	s.doubt = hint.With(fmt.Errorf("%s may be %s or %s", s.about(s.firstRowWith(func(w *word) bool { return w == doubtful })), cell.Format(n.Point), cell.Format(n.Comma)),
		"say which with --decimal point or --decimal comma")
	return '.'
}

// readTimes reports whether the column holds dates, and gives them values.
func (s *survey) readTimes() bool {
	var seconds []float64
	if s.tally[numberWord] == 0 || s.raw.Kind == frame.Time {
		seconds = cell.Times(s.texts(otherWord))
	}
	if s.time = seconds != nil || s.raw.Kind == frame.Time; !s.time {
		return false
	}
	for i := range s.words {
		switch w := &s.words[i]; {
		case w.kind == otherWord && seconds != nil:
			s.mark(w, numberWord, seconds[0])
			seconds = seconds[1:]
		case w.kind == otherWord || w.kind == boolWord:
			s.mark(w, missingWord, math.NaN())
		}
	}
	return true
}

// at returns a row's number, however it was spelled, or NaN.
func (s *survey) at(row int) float64 {
	if code := s.raw.Codes.At(row); code >= 0 {
		return s.words[code].value
	}
	return s.raw.Numbers.At(row)
}

func (s *survey) numberColumn() *Column {
	if s.tally[numberWord]+s.tally[boolWord] > s.numbers.Count {
		s.setNumbers(s.at)
		s.raw.Numbers.Narrow()
		s.numbers = s.raw.Numbers.Summarize()
	}
	return numberColumn(s.raw.Name, &s.raw.Numbers, s.numbers, s.rows)
}
