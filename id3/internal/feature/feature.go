// Package feature describes what a learned tree may test: a log's own input, a
// number derived from several, or something that an agent remembers. The learner
// sees each as one more column, named by its key. A [Speller] then turns tests on
// those columns into a brain's.
package feature

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

// Never is the time since something that has not happened.
const Never = 100_000

// A Feature has a value on each row of one table. Exactly one of Input, Op and Read
// says how that is found.
type Feature struct {
	// Key is an input's name. That of any other feature begins with a zero byte.
	Key   string
	Input *dataset.Column
	// Op is arithmetic on Of, a Number, or something of a List.
	Op     runtime.ExprOp
	Of     []*Feature
	Number float64
	List   *dataset.Column
	// Read returns the value on some rows. A brain has it as Value or, for a bool, as
	// Test. Tests within those name the features in Of by their keys.
	Read  func(rows []int32) []float64
	Value *runtime.Expr
	Test  *runtime.Test

	// Name is what a let calls it. Without one it is written out. Subject is whom it is about,
	// and goes before the name in a brain that has several: player_distance, home_distance.
	Name, Subject string
	// Title is what a summary calls one that is Read, unless it is a time since a test.
	Title string
	// Cost is the bits that a test on it must save, beyond those of a plain one.
	Cost float64
	// Price is the bits that it takes to write it, once its parts are written.
	Price float64
	// Fitted marks a Number that is to be fitted to the play, and a sum whose weights are.
	Fitted bool
	// Remembers marks one that earlier rows decide; OfActions, earlier actions.
	Remembers, OfActions bool
	// Decimals is what its values are rounded to, or -1 for not at all.
	Decimals int
	// Rounding is about the most that the log's rounding can have moved a value by.
	Rounding float64
}

// Plain returns the feature that is an input itself.
func Plain(in *dataset.Column) *Feature {
	f := &Feature{Key: in.Name, Input: in, Decimals: -1}
	if f.IsNumber() {
		f.Decimals, f.Rounding = timeline.Decimals(in), timeline.Rounding(in)
	}
	return f
}

// Apply returns the feature that is op on some others.
func Apply(op runtime.ExprOp, of ...*Feature) *Feature {
	return Feature{Op: op, Of: of, Price: 1}.made()
}

// made returns f with the key and the decimals that follow from its parts.
func (f Feature) made() *Feature {
	key := []string{"\x00", string(f.Op)}
	if f.List != nil {
		key = append(key, " ", f.List.Name)
	}
	if f.Number != 0 {
		key = append(key, " ", strconv.FormatFloat(f.Number, 'g', -1, 64))
	}
	for _, part := range f.Of {
		key = append(key, "(", part.Key, ")")
		switch {
		case f.List != nil:
		case part.Decimals < 0 || !slices.Contains(keepDecimals, f.Op):
			f.Decimals = manyDecimals
		default:
			f.Decimals = max(f.Decimals, part.Decimals)
		}
	}
	f.Key = strings.Join(key, "")
	return &f
}

// Map returns f with change applied to each of its parts, the innermost first, and then to
// itself. Parts that were one stay one.
func (f *Feature) Map(change func(part *Feature) *Feature) *Feature {
	done := map[*Feature]*Feature{}
	var visit func(f *Feature) *Feature
	visit = func(f *Feature) *Feature {
		if done[f] != nil {
			return done[f]
		}
		rebuilt, parts := f, lists.Map(f.Of, visit)
		if !slices.Equal(parts, f.Of) {
			changed := *f
			changed.Of = parts
			rebuilt = changed.made()
		}
		done[f] = change(rebuilt)
		return done[f]
	}
	return visit(f)
}

// keepDecimals lists the operators whose results have no more decimals than their operands.
var keepDecimals = []runtime.ExprOp{
	runtime.ExprAdd, runtime.ExprSubtract, runtime.ExprNegate, runtime.ExprAbs, runtime.ExprMin, runtime.ExprMax,
}

// manyDecimals is enough for any test, and too few to show the errors of arithmetic.
const manyDecimals = 9

// Constant returns the feature that is a number. Its price is that of its digits.
func Constant(v float64) *Feature {
	digits, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(v), 'e', -1, 64), "e")
	digits = strings.Replace(digits, ".", "", 1)
	const bitsPerDigit = 3.3
	price := bitsPerDigit * float64(len(digits))
	if len(digits) > 1 && strings.HasSuffix(digits, "5") {
		price -= bitsPerDigit / 2
	}
	return Feature{Op: runtime.ExprNumber, Number: v, Price: price, Decimals: -1}.made()
}

// Parts returns some features and all that they are made of, each once.
func Parts(features ...*Feature) (all []*Feature) {
	seen := map[string]bool{}
	var visit func(f *Feature)
	visit = func(f *Feature) {
		if !seen[f.Key] {
			seen[f.Key], all = true, append(all, f)
			for _, part := range f.Of {
				visit(part)
			}
		}
	}
	for _, f := range features {
		visit(f)
	}
	return all
}

// PriceOf returns the bits that it takes to write some features. What they share is written once.
func PriceOf(features ...*Feature) (bits float64) {
	for _, part := range Parts(features...) {
		bits += part.Price
	}
	return bits
}

// Same reports whether two features have one key.
func (f *Feature) Same(other *Feature) bool { return f.Key == other.Key }

// IsNumber reports whether f is no bool and no enum.
func (f *Feature) IsNumber() bool {
	if f.Input != nil {
		return f.Input.Type == runtime.TypeNumber || f.Input.Type == runtime.TypeInteger
	}
	return f.Test == nil && f.Op != opIs
}

// Optional reports whether f is made of an input that may be missing.
func (f *Feature) Optional() bool {
	return f.Input != nil && f.Input.Optional || f.Op == opField || slices.ContainsFunc(f.Of, (*Feature).Optional)
}

// Values returns f's value on some rows, as a brain would work it out.
func (f *Feature) Values(rows []int32) []float64 {
	// A stretch at a time keeps the values of f's parts in the cache.
	const stretch = 4096
	if f.Read != nil {
		return f.Read(rows)
	}
	values := make([]float64, 0, len(rows))
	for some := range slices.Chunk(rows, stretch) {
		values = append(values, NewSheet(some).Values(f)...)
	}
	return values
}

// Column returns f's values on some rows, named by its key. They are rounded, so
// that no test parts 0.3 - 0.1 from 0.2.
func (f *Feature) Column(rows []int32) *dataset.Column { return f.column(rows, f.Values(rows)) }

// Column is [Feature.Column] on the sheet's rows.
func (s *Sheet) Column(f *Feature) *dataset.Column {
	return f.column(s.rows, slices.Clone(s.Values(f)))
}

func (f *Feature) column(rows []int32, values []float64) *dataset.Column {
	switch {
	case f.Input != nil:
		in := f.Input.Input
		in.Values = slices.Concat(in.Values, f.Input.Unlisted)
		for i := 0; i < len(rows) && f.Input.Unlisted != nil; i++ {
			values[i] = float64(f.Input.Code(int(rows[i])))
		}
		return dataset.Coded(in, values)
	case !f.IsNumber():
		return dataset.Coded(runtime.Input{Name: f.Key, Type: runtime.TypeBool}, values)
	}
	scale := math.Pow10(f.Decimals)
	for i, v := range values {
		if math.IsInf(v, 0) { // a division by zero
			values[i] = math.NaN()
		} else if f.Decimals >= 0 {
			values[i] = math.Round(v*scale) / scale
		}
	}
	// A game's values need not be whole where a log's rounded ones are.
	return dataset.Coded(runtime.Input{Name: f.Key, Type: runtime.TypeNumber}, values)
}

// Distinct returns the features of some lists, but for those whose key came before.
func Distinct(lists ...[]*Feature) (all []*Feature) {
	seen := map[string]bool{}
	for _, f := range slices.Concat(lists...) {
		if !seen[f.Key] {
			seen[f.Key], all = true, append(all, f)
		}
	}
	return all
}

// Columns returns the column of each feature.
func Columns(features []*Feature, rows []int32) []*dataset.Column {
	columns := make([]*dataset.Column, len(features))
	parallel.Each(len(features), func(j int) { columns[j] = features[j].Column(rows) })
	return columns
}
