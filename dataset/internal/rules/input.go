package rules

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/typing"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// An input is one input of a truth table, with its distinct cells.
type input struct {
	runtime.Input
	declared, enum bool
	conditions     []*condition
	byText         map[string]*condition
	// of holds each rule's condition. It is nil for an input without a column.
	of []*condition
}

// A condition is what a cell says, shared by the rules that spell it alike.
type condition struct {
	text    string
	row     int // the first that has it
	options []option
	test    *runtime.Test
}

// add appends the cell of the next rule, which comes from that row.
func (in *input) add(text string, row int) {
	c := in.byText[text]
	if c == nil {
		if in.byText == nil {
			in.byText = map[string]*condition{}
		}
		c = &condition{text: text, row: row}
		in.byText[text], in.conditions = c, append(in.conditions, c)
	}
	in.of = append(in.of, c)
}

// ruleNumber returns a reader of the numbers in an input's cells.
func (s *Sheet) ruleNumber(in runtime.Input) func(string) float64 {
	return func(text string) float64 {
		n, ok := cell.ParseNumber(text)
		if !ok || n.Unit != "" && n.Unit != "%" {
			return math.NaN()
		}
		v := n.Value(cmp.Or(n.Mark(), s.Mark))
		if n.Unit == "%" && !typing.CountsPercents(in) {
			return cell.Hundredth(v)
		}
		return v
	}
}

// settle gives an input its type, and each of its conditions a test.
func (s *Sheet) settle(in *input) error {
	for _, c := range in.conditions {
		c.options = parseOptions(c.text, s.ruleNumber(in.Input))
	}
	if err := s.readWildWords(in); err != nil {
		return err
	}
	if c := in.byText[""]; c != nil {
		s.Notef("%s: an empty cell of %q is read as missing; * stands for any value", s.Places.Text(c.row), in.Name)
	}
	if !in.declared {
		s.inferType(in)
	}
	values := newVocabulary(in.Values, s.KeepCase)
	for _, c := range in.conditions {
		if err := in.compile(c, values); err != nil {
			return fmt.Errorf("%s: %w", s.Places.Text(c.row), err)
		}
	}
	if in.Type == runtime.TypeEnum && len(values.values) == 0 {
		in.Type = runtime.TypeBool // an enum needs a value, and the rules name none
	}
	extra := values.values[len(in.Values):]
	slices.SortFunc(extra, cell.Compare)
	if in.Values = values.values; in.declared && len(extra) > 0 {
		s.Warnf("input %q gets values that its declaration does not list: %s", in.Name, wording.Names(extra))
	}
	return nil
}

// readWildWords takes "any" for a wildcard among numbers and bools, and the "x"
// of logic tables among bools. Among words, "any" and "!a" could be values or
// could mean more, so they are errors unless the user says which.
func (s *Sheet) readWildWords(in *input) error {
	doubt := func(c *condition, text, other string) error {
		return hint.With(fmt.Errorf("%s: %q in column %q could be a value or a pattern", s.Places.Text(c.row),
			wording.Clip(text), in.Name),
			fmt.Sprintf("%s; --enum %q reads it as a value", other, in.Name))
	}
	var wild []*condition
	typed, bits, words := false, true, in.enum || in.Type == runtime.TypeEnum
	for _, c := range in.conditions {
		if cell.IsAnyWord(c.text) || cell.Lower(c.text) == "x" {
			wild = append(wild, c)
			continue
		}
		for _, o := range c.options {
			_, isBit := cell.Bool(o.text)
			isValue := o.kind == boolOption || o.kind == numberOption || o.kind == rangeOption
			typed, bits = typed || isValue, bits && (isBit || !isValue)
			words = words || o.kind == wordOption || o.kind == quotedOption
			if o.kind == wordOption && len(o.text) > 1 && o.text[0] == '!' && !in.enum &&
				!slices.Contains(in.Values, o.text) {
				return doubt(c, o.text, "for all values but one, list the others, as in a|b")
			}
		}
	}
	for _, c := range wild {
		switch isAny := cell.IsAnyWord(c.text); {
		case !words && (typed || in.declared) && (isAny || bits):
			c.options = []option{{kind: anyOption, text: c.text}}
		case isAny && !in.enum && !slices.Contains(in.Values, c.text):
			return doubt(c, c.text, "* stands for any value")
		}
	}
	return nil
}

func (s *Sheet) inferType(in *input) {
	tally, hasCompoundRange := map[optionKind]int{}, false
	least, most, whole := math.Inf(1), math.Inf(-1), true
	var bools []string
	var firstWord *condition
	for _, c := range in.conditions {
		for _, o := range c.options {
			hasCompoundRange = hasCompoundRange || len(o.bounds) > 1
			switch tally[o.kind]++; o.kind {
			case numberOption:
				least, most, whole = min(least, o.value), max(most, o.value), whole && o.value == math.Trunc(o.value)
			case boolOption:
				bools = append(bools, o.text)
			case wordOption:
				firstWord = cmp.Or(firstWord, c)
			case anyOption, missingOption, blankOption, rangeOption, quotedOption:
			}
		}
	}
	words, numbers := tally[wordOption]+tally[quotedOption], tally[numberOption]+tally[rangeOption]
	onlyBits := tally[rangeOption] == 0 && whole && least >= 0 && most <= 1
	switch {
	case in.enum || tally[quotedOption] > 0 || numbers+len(bools) == 0 && words+tally[blankOption] > 0:
		in.Type = runtime.TypeEnum
	case words == 0 && onlyBits && typing.AreBools(bools) && (numbers+len(bools) > 0 || tally[missingOption] == 0):
		in.Type = runtime.TypeBool
	case words+len(bools) > 0 && (tally[rangeOption] == 0 || words > numbers && !hasCompoundRange):
		// Labels such as ">60" and "A7" are not ranges or slips, but may be.
		if in.Type = runtime.TypeEnum; numbers > 0 && firstWord != nil {
			s.Notef("%s: %q is not a number, so %q is read as an enum", s.Places.Text(firstWord.row),
				wording.Clip(firstWord.text), in.Name)
		}
	case tally[rangeOption] > 0 || !whole || numbers == 0:
		in.Type = runtime.TypeNumber
	default:
		// A list of values says nothing of those beyond its ends.
		if in.Type = runtime.TypeInteger; tally[anyOption] == 0 && least < most {
			in.Range = &runtime.Range{Min: least, Max: most}
		}
	}
}

// compile sets a condition's test, which stays nil for any value.
func (in *input) compile(c *condition, values *vocabulary) error {
	var tests []runtime.Test
	var listed []string
	for _, o := range c.options {
		isEnum := in.Type == runtime.TypeEnum
		switch {
		case o.kind == anyOption:
			return nil
		case o.kind == missingOption || o.kind == blankOption && !isEnum || o.text == "":
			in.Optional = true
			tests = append(tests, runtime.Test{Op: runtime.OpMissing, Input: in.Name})
		case isEnum:
			if value := values.spell(o); !slices.Contains(listed, value) {
				listed = append(listed, value)
			}
		default:
			test, err := in.compare(o)
			if err != nil {
				return err
			}
			tests = append(tests, test)
		}
	}
	if listed != nil {
		tests = slices.Insert(tests, 0, runtime.Test{Op: runtime.OpIn, Input: in.Name, Values: listed})
	}
	c.test = new(join(runtime.OpOr, tests))
	return nil
}

// compare returns the test for one option of a bool or a number.
func (in *input) compare(o option) (runtime.Test, error) {
	single := o.kind == boolOption && (in.declared || in.Type == runtime.TypeBool) || o.kind == numberOption
	bounds := o.bounds
	switch {
	case in.Type == runtime.TypeBool && single && o.value == 1:
		return runtime.Test{Op: runtime.OpTrue, Input: in.Name}, nil
	case in.Type == runtime.TypeBool && (!single || o.value != 0):
		return runtime.Test{}, fmt.Errorf("%q in column %q is not true or false", wording.Clip(o.text), in.Name)
	case single:
		bounds = []bound{{runtime.OpEqual, o.value}}
	case o.kind != rangeOption:
		return runtime.Test{},
			hint.With(fmt.Errorf("%q in column %q is not a number or a range", wording.Clip(o.text), in.Name),
				fmt.Sprintf("cells look like 3, <4, >=4 <15, <1|>=4, missing or *; --enum %q reads the column as words",
					in.Name))
	case isEmptyRange(bounds):
		return runtime.Test{}, hint.With(fmt.Errorf("no number is %q, in column %q", o.text, in.Name),
			"for one or the other, write "+strings.Join(strings.Fields(o.text), "|"))
	}
	var tests []runtime.Test
	for _, b := range bounds {
		tests = append(tests, runtime.Test{Op: b.op, Input: in.Name, Number: &runtime.Number{Value: b.value}})
		if in.Type == runtime.TypeInteger && b.op == runtime.OpEqual && b.value != math.Trunc(b.value) {
			return runtime.Test{}, fmt.Errorf("%q in column %q is not an integer", o.text, in.Name)
		}
	}
	return join(runtime.OpAnd, tests), nil
}
