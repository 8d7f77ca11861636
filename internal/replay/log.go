// Package replay follows a brain along the rows of a log.
//
// A log does not say how the dice fell, and often not how actions ended. So a
// [Follower] keeps every memory that fits the rows so far, and asks of each row
// how likely the brain was to give it.
package replay

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/internal/hint"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// A Log is a table as one brain sees it.
type Log struct {
	*dataset.Table
	// Declared are the brain's inputs, then the log's other columns.
	Declared []runtime.Input
	// Actions are the brain's, then the log's others.
	Actions []string
	// Strangers are the log's states that the brain lacks.
	Strangers []string
	// Runs says that the log does not tell when actions start, and that they
	// come in runs, as if each row were a frame.
	Runs bool
	// Unordered has each row judged alone, in the state that it names.
	Unordered bool

	sources []source
	actions []int32 // by the log's code
	states  []int32 // likewise; nil if the log or the brain has none
	// actionCodes holds the rows' codes if they are bytes, and actionByCode is actions for those.
	actionCodes  []uint8
	actionByCode *[256]int32
	// sequences are the rows of each agent in each episode.
	sequences [][]int32
}

// A source is where one input comes from.
type source struct {
	column *dataset.Column // or nil
	// values gives the input's value for each code of an enum or a bool. codes
	// holds those if they are bytes.
	values []float64
	codes  []uint8
	// ints over scale are the input's values, if it is set.
	ints  []int32
	scale float64
	// numerals gives an enum's code for a number.
	numerals map[float64]float64
}

// Bind matches a table's columns, values, actions and states to a brain's by
// name. The inputs that are needed must have a column, unless they are optional.
func Bind(def *runtime.Definition, needed []string, table *dataset.Table) (*Log, error) {
	if table == nil || table.Len() == 0 {
		return nil, errors.New("the log has no rows")
	}
	l := &Log{Table: table, Declared: slices.Clone(def.Inputs), sequences: table.Sequences()}
	if err := l.bindInputs(needed); err != nil {
		return nil, err
	}
	for _, a := range def.Actions {
		l.Actions = append(l.Actions, a.Name)
	}
	if table.Action != nil {
		for code, at := range cell.Pair(table.Action.Values, l.Actions) {
			if name := table.Action.Values[code]; at < 0 && name != NoAction {
				at, l.Actions = len(l.Actions), append(l.Actions, name)
			}
			l.actions = append(l.actions, int32(at))
		}
		l.actionCodes, l.actionByCode = table.Action.Cells().Bytes, new([256]int32)
		copy(l.actionByCode[:], l.actions)
		l.actionByCode[dataset.MissingByte] = unfold.None
		l.Runs = table.Started == nil && table.Results == nil && l.comesInRuns()
	}
	l.bindStates(def)
	return l, nil
}

// NoAction is how a truth table, and so perhaps a log, spells no action.
const NoAction = "(none)"

func (l *Log) bindInputs(needed []string) error {
	var wanted, names []string
	var columns []*dataset.Column
	for _, in := range l.Declared {
		wanted = append(wanted, in.Name)
	}
	for _, c := range l.Inputs {
		if c.Missing < c.Len() {
			names, columns = append(names, c.Name), append(columns, c)
		}
	}
	paired := cell.Pair(wanted, names)
	var spare []string
	for i, c := range columns {
		if !slices.Contains(paired, i) {
			spare, l.Declared = append(spare, c.Name), append(l.Declared, c.Input)
			paired = append(paired, i)
		}
	}
	for i, at := range paired {
		in := l.Declared[i]
		var s source
		var err error
		if at >= 0 {
			s, err = newSource(in, columns[at])
		} else if !in.Optional {
			err = hint.With(fmt.Errorf("the log has no values for input %q", in.Name), cmp.Or(hint.DidYouMean(in.Name, spare), listColumns(spare)))
		}
		if err != nil && slices.Contains(needed, in.Name) {
			return err
		}
		l.sources = append(l.sources, s)
	}
	return nil
}

func listColumns(spare []string) string {
	const most = 12
	if len(spare) == 0 {
		return ""
	}
	return "a map can pair it with one of the log's other columns, such as " + strings.Join(spare[:min(len(spare), most)], ", ")
}

func newSource(in runtime.Input, c *dataset.Column) (source, error) {
	s := source{column: c}
	words := slices.Concat(Spellings(c.Input), c.Unlisted)
	switch {
	case in.Type == runtime.TypeEnum && len(words) == 0:
		s.numerals = map[float64]float64{}
		for code, value := range in.Values {
			if x, ok := Number(value); ok {
				s.numerals[x] = float64(code)
			}
		}
	case in.Type == runtime.TypeEnum:
		for i, at := range cell.Pair(words, in.Values) {
			if at < 0 && c.Type == runtime.TypeBool {
				at = slices.IndexFunc(in.Values, func(value string) bool { x, ok := Number(value); return ok && x == float64(i) })
			}
			s.values = append(s.values, float64(at))
		}
	case c.Type == runtime.TypeEnum:
		for _, word := range words {
			x, ok := Number(word)
			if !ok {
				return source{}, fmt.Errorf("input %q is of type %s, but the log has %q there", in.Name, in.Type, word)
			}
			s.values = append(s.values, x)
		}
	case c.Type == runtime.TypeBool:
		s.values = []float64{0, 1}
	default:
		s.ints, s.scale = c.Cells().Ints, c.Cells().Scale
	}
	if s.values != nil {
		s.codes = c.Cells().Bytes
	}
	return s, nil
}

func (l *Log) bindStates(def *runtime.Definition) {
	if l.State == nil || len(def.States) == 0 {
		return
	}
	var names []string
	for _, s := range def.States {
		names = append(names, s.Name)
	}
	for code, at := range cell.Pair(l.State.Values, names) {
		l.states = append(l.states, int32(at))
		if at < 0 {
			l.Strangers = append(l.Strangers, l.State.Values[code])
		}
	}
	for row := range l.Len() {
		if l.StateAt(int32(row)) != unfold.None {
			return
		}
	}
	l.states = nil // they are some other brain's
}

// Spellings returns the values of an enum or a bool, in the order of their codes.
func Spellings(in runtime.Input) []string {
	if in.Type == runtime.TypeBool {
		return []string{"false", "true"}
	}
	return in.Values
}

// Number reads an enum's value as a numeral, or as a bool's 0 or 1.
func Number(value string) (float64, bool) {
	if x, ok := cell.Numeral(value); ok {
		return x, true
	}
	yes, ok := cell.Bool(value)
	if yes {
		return 1, ok
	}
	return 0, ok
}

// Value returns one of Declared on a row, as [runtime.Inputs] holds it.
func (l *Log) Value(input int, row int32) float64 {
	s := &l.sources[input]
	switch {
	case s.ints != nil && s.ints[row] != dataset.MissingInt:
		return float64(s.ints[row]) / s.scale
	case s.column == nil:
		return math.NaN()
	case s.values != nil:
		if code := s.column.Code(int(row)); code >= 0 {
			return s.values[code]
		}
		return math.NaN()
	}
	x := s.column.At(int(row))
	if s.numerals == nil || math.IsNaN(x) {
		return x
	}
	if code, ok := s.numerals[x]; ok {
		return code
	}
	return runtime.Unlisted
}

// Strange reports whether an input may be missing on some row, or hold a value
// that its enum or its bool does not have.
func (l *Log) Strange(input int) bool {
	s := &l.sources[input]
	return s.column == nil || s.column.Missing > 0 || slices.Contains(s.values, runtime.Unlisted) ||
		Spellings(l.Declared[input]) != nil && s.column.Type != l.Declared[input].Type
}

// Fill sets dst to the first of Declared on a row.
func (l *Log) Fill(dst runtime.Inputs, row int32) runtime.Inputs {
	for input := range dst {
		dst[input] = l.Value(input, row)
	}
	return dst
}

// ActionAt returns a row's place in Actions, or None.
func (l *Log) ActionAt(row int32) int32 {
	if int(row) < len(l.actionCodes) {
		return l.actionByCode[l.actionCodes[row]]
	}
	return l.wideActionAt(row)
}

//go:noinline
func (l *Log) wideActionAt(row int32) int32 { return decode(l.Action, l.actions, row) }

// HasStates reports whether the log names the brain's states.
func (l *Log) HasStates() bool { return l.states != nil }

// StateAt returns the brain's state after a row, or None if that is not known.
func (l *Log) StateAt(row int32) int32 { return decode(l.State, l.states, row) }

func decode(c *dataset.Column, meanings []int32, row int32) int32 {
	if meanings == nil {
		return unfold.None
	}
	if code := c.Code(int(row)); code >= 0 {
		return meanings[code]
	}
	return unfold.None
}

// Weight returns how many rows one stands for.
func (l *Log) Weight(row int32) float64 {
	if l.Weights == nil {
		return 1
	}
	return l.Weights[row]
}

// comesInRuns reports whether actions repeat well beyond chance.
func (l *Log) comesInRuns() bool {
	const enough = 50_000
	counts := make([]float64, len(l.Actions)+1)
	var pairs, repeats float64
	for _, rows := range l.sequences {
		for i := 1; i < len(rows) && pairs < enough; i++ {
			action := l.ActionAt(rows[i])
			counts[action+1]++
			pairs++
			if action == l.ActionAt(rows[i-1]) {
				repeats++
			}
		}
	}
	return RepeatsBeyondChance(counts, pairs, repeats)
}

// RepeatsBeyondChance reports whether, of so many pairs of neighbours, more were
// alike than if each had been drawn afresh in proportion to counts.
func RepeatsBeyondChance(counts []float64, pairs, repeats float64) bool {
	var total, squares float64
	for _, n := range counts {
		total, squares = total+n, squares+n*n
	}
	chance := squares / (total * total)
	return repeats-pairs*chance > 3*math.Sqrt(pairs*chance*(1-chance))
}
