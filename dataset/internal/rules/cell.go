package rules

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// An option is one of the alternatives that "|" joins in a rule's cell.
type option struct {
	kind optionKind
	text string
	// value is that of a bool or a number; bounds are those of a range.
	value  float64
	bounds []bound
}

type optionKind int

const (
	anyOption     optionKind = iota
	missingOption            // in any column
	blankOption              // missing among numbers and bools, else a word
	boolOption
	numberOption
	rangeOption
	wordOption
	quotedOption
)

type bound struct {
	op    runtime.Op
	value float64
}

// parseOptions reads a rule's cell. number gives the value of a numeral, or NaN.
func parseOptions(text string, number func(string) float64) []option {
	var options []option
	for more := true; more; {
		var first string
		if value, rest, ok := cell.CutQuoted(text); ok && (rest == "" || rest[0] == '|') {
			options = append(options, option{kind: quotedOption, text: value})
			text, more = strings.CutPrefix(rest, "|")
		} else {
			first, text, more = strings.Cut(text, "|")
			options = append(options, parseAlternative(strings.TrimSpace(first), number)...)
		}
		text = strings.TrimSpace(text)
	}
	return options
}

// parseAlternative reads what stands between two "|". "!=5" is two ranges.
func parseAlternative(text string, number func(string) float64) []option {
	for _, sign := range []string{"!=", "<>", "≠"} {
		if rest, ok := strings.CutPrefix(text, sign); ok {
			if v := number(strings.TrimSpace(rest)); !math.IsNaN(v) {
				return []option{
					{kind: rangeOption, text: text, bounds: []bound{{runtime.OpLess, v}}},
					{kind: rangeOption, text: text, bounds: []bound{{runtime.OpGreater, v}}},
				}
			}
		}
	}
	return []option{parseOption(text, number)}
}

// IsRange reports whether text compares with a number.
func IsRange(text string) bool {
	return parseBounds(text, func(numeral string) float64 {
		if v, ok := cell.Numeral(numeral); ok {
			return v
		}
		return math.NaN()
	}) != nil
}

func parseOption(text string, number func(string) float64) option {
	o := option{kind: wordOption, text: text, value: number(text), bounds: parseBounds(text, number)}
	switch value, isBool := cell.Bool(text); {
	case text == "*" || text == "-" || text == "–" || text == "—":
		o.kind = anyOption
	case cell.IsMissing(text) || cell.Lower(text) == "missing":
		o.kind = missingOption
	case cell.IsBlank(text):
		o.kind = blankOption
	case !math.IsNaN(o.value):
		o.kind = numberOption
	case isBool:
		o.kind, o.value = boolOption, float64(cell.Bit(value))
	case o.bounds != nil:
		o.kind = rangeOption
	}
	return o
}

var comparisons = map[string]runtime.Op{
	"<": runtime.OpLess, "<=": runtime.OpLessEqual, "≤": runtime.OpLessEqual, "=": runtime.OpEqual,
	">": runtime.OpGreater, ">=": runtime.OpGreaterEqual, "≥": runtime.OpGreaterEqual, "==": runtime.OpEqual,
}

// signed finds each sign with what follows it, and any text before the first.
var signed = regexp.MustCompile(`([<>=]=?|[≤≥]|^)([^<>=≤≥]*)`)

// parseBounds reads "<4", ">=4 <15", ">=4 and <15" or "4..15", or gives nil.
func parseBounds(text string, number func(string) float64) (bounds []bound) {
	if from, to, ok := strings.Cut(text, ".."); ok {
		text = "≥" + from + "≤" + to
	}
	for _, part := range signed.FindAllStringSubmatch(text, -1) {
		numeral := strings.TrimSuffix(strings.TrimRight(part[2], " ,&"), "and")
		b := bound{comparisons[part[1]], number(strings.TrimSpace(numeral))}
		if b.op == "" || math.IsNaN(b.value) {
			return nil
		}
		bounds = append(bounds, b)
	}
	return bounds
}

// isEmptyRange reports whether no number meets all the bounds.
func isEmptyRange(bounds []bound) bool {
	least, most := math.Inf(-1), math.Inf(1)
	for _, b := range bounds {
		from, to := b.value, b.value
		if b.op == runtime.OpGreater || b.op == runtime.OpLess {
			from, to = math.Nextafter(from, math.Inf(1)), math.Nextafter(to, math.Inf(-1))
		}
		if b.op != runtime.OpLess && b.op != runtime.OpLessEqual {
			least = max(least, from)
		}
		if b.op != runtime.OpGreater && b.op != runtime.OpGreaterEqual {
			most = min(most, to)
		}
	}
	return least > most
}

// join returns the one test, or an op of several.
func join(op runtime.Op, tests []runtime.Test) runtime.Test {
	if len(tests) == 1 {
		return tests[0]
	}
	return runtime.Test{Op: op, Of: tests}
}

// A vocabulary gives each value one spelling: that of a declaration, or else
// the first that it meets.
type vocabulary struct {
	values   []string
	declared *cell.Matcher
	spelling map[string]string
	known    map[string]bool
	keepCase bool
}

func newVocabulary(declared []string, keepCase bool) *vocabulary {
	return &vocabulary{
		values: slices.Clone(declared), declared: cell.NewMatcher(declared), keepCase: keepCase,
		spelling: map[string]string{}, known: map[string]bool{},
	}
}

func (v *vocabulary) spell(o option) string {
	if at, ok := v.declared.Find(o.text); ok {
		return v.values[at]
	}
	text := o.text
	if key := cell.Lower(text); o.kind != quotedOption && !v.keepCase {
		text = cmp.Or(v.spelling[key], text)
		v.spelling[key] = text
	}
	if !v.known[text] {
		v.values, v.known[text] = append(v.values, text), true
	}
	return text
}
