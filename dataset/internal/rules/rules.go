// Package rules reads truth tables: rows of rules, or a grid of actions.
package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A Sheet is the cells of truth tables, all read as words. Notes go to its Log.
type Sheet struct {
	*role.Log
	KeepCase bool

	// Read fills in the rest, as dataset.TruthTable describes it.
	Inputs     []runtime.Input
	StateNames []string
	Rules      []Rule
	ActionName string

	// declared holds the inputs of the brain given, or else those that comments declare.
	declared []runtime.Input
	actions  *vocabulary
}

// A Parser reads .tree text.
type Parser = func(file string, text []byte) (*runtime.Brain, error)

// A Rule is one row of a truth table, or one cell of a grid.
type Rule struct {
	File string
	Line int
	// State is "" where the rule holds in every state.
	State string
	// When has a test for each of the table's inputs, on that input alone, or
	// nil for any value, missing included. It is an OpOr of, or just one of:
	// OpMissing; OpIn; OpTrue; OpEqual (0 on a bool, for false); a comparison;
	// an OpAnd of comparisons. Rules may share a test.
	When []*runtime.Test
	// Action is "" for no action.
	Action string
	// Odds is from 0 to 1, and 1 where the table does not say. Rules that
	// share a region with odds under 1 are its dice.
	Odds float64
}

// Read reads the sheet's rules. parse is for the declarations in comments, and may be nil.
func (s *Sheet) Read(isGrid bool, parse Parser) error {
	s.actions = newVocabulary(s.Actions(), s.KeepCase)
	if s.declared = s.Brain.Inputs; len(s.declared) == 0 {
		s.readDeclarations(parse)
	}
	read := s.readRows
	if isGrid {
		read = s.readGrid
	}
	found, err := read()
	if err != nil {
		return err
	}
	for _, in := range s.orderInputs(found) {
		if err := s.settle(in); err != nil {
			return err
		}
		s.Inputs = append(s.Inputs, in.Input)
		for i := range s.Rules {
			var test *runtime.Test
			if in.of != nil {
				test = in.of[i].test
			}
			s.Rules[i].When = append(s.Rules[i].When, test)
		}
	}
	return nil
}

func (s *Sheet) readDeclarations(parse Parser) {
	for _, comment := range s.Comments {
		if !strings.HasPrefix(comment, "input ") || !strings.Contains(comment, ":") {
			continue
		}
		if parse == nil {
			s.Warnf("%s: its declarations are not read, since Options.Parse is not set", s.Name())
			return
		}
		// A spreadsheet pads the line with separators.
		brain, err := parse("", []byte(strings.TrimRight(comment, ",;")+"\ntree rules:\n  pass\n"))
		if err != nil {
			s.Warnf("%s: the comment %q is not a declaration", s.Name(), wording.Clip(comment))
		} else if in := brain.Definition().Inputs[0]; !slices.Contains(role.Inputs(s.declared), in.Name) {
			in.Source = runtime.Source{}
			s.declared = append(s.declared, in)
		}
	}
}

func (s *Sheet) declares(name string) bool { return cell.NewMatcher(role.Inputs(s.declared)).Has(name) }

// orderInputs gives the inputs their declarations, and puts the declared first.
func (s *Sheet) orderInputs(found []*input) []*input {
	names := lists.Map(found, func(in *input) string { return in.Name })
	var ordered []*input
	for i, at := range cell.Pair(role.Inputs(s.declared), names) {
		in := &input{}
		if at >= 0 {
			in = found[at]
		}
		in.Input, in.declared = s.declared[i], true
		ordered = append(ordered, in)
	}
	return append(ordered, slices.DeleteFunc(slices.Clone(found), func(in *input) bool { return in.declared })...)
}

// newRule returns a rule of a row, given the cell that names its action, or none.
func (s *Sheet) newRule(row int, action string) Rule {
	at := s.Places.At(row)
	rule := Rule{File: s.Places.Files[at.File], Line: at.Line, Odds: 1}
	if value, rest, ok := cell.CutQuoted(action); ok && rest == "" {
		rule.Action = s.actions.spell(option{kind: quotedOption, text: value})
	} else if action != "" && action != "-" && cell.Lower(action) != cell.NoAction {
		rule.Action = s.actions.spell(option{kind: wordOption, text: action})
	}
	return rule
}

// readGrid reads a rule from each filled cell, and returns the two inputs.
func (s *Sheet) readGrid() ([]*input, error) {
	fields := s.Fields.Filter(func(f *role.Field) bool { return f.Given != role.Ignore })
	if len(fields) < 2 || fields[0].Raw.Headerless {
		return nil, s.Errorf("a grid needs one input's values down its first column, and another's along its header")
	}
	side, top := gridInputs(fields[0].Raw, s.declared)
	side.enum, s.ActionName = fields[0].Enum, "action"
	s.Notef(`the grid has %q down the side and %q along the top (a corner such as "hp\distance" names both)`,
		side.Name, top.Name)
	for row := range s.Rows {
		for _, f := range fields[1:] {
			if text := f.Raw.Text(row); text != "" && f.Raw.Unnamed {
				const cause = "%s: %q has no value above it in the header"
				return nil, fmt.Errorf(cause, s.Places.Text(row), wording.Clip(text))
			} else if text != "" {
				s.Rules = append(s.Rules, s.newRule(row, text))
				side.add(fields[0].Raw.Text(row), row)
				top.add(f.Raw.Name, row)
			}
		}
	}
	if s.Rules == nil {
		return nil, s.Errorf("the grid's cells are all empty")
	}
	return []*input{side, top}, nil
}

// gridInputs names a grid's inputs from its corner, or else from a brain of two.
func gridInputs(corner *frame.Column, declared []runtime.Input) (side, top *input) {
	var names [2]string
	if !corner.Unnamed {
		names[0] = corner.Name
	}
	for _, divider := range []string{"\\", "/", " vs "} {
		if a, b, ok := strings.Cut(names[0], divider); ok && names[1] == "" {
			names = [2]string{strings.TrimSpace(a), strings.TrimSpace(b)}
		}
	}
	if len(declared) == 2 {
		at, _ := cell.NewMatcher(role.Inputs(declared)).Find(names[0])
		at = max(at, 0)
		names = [2]string{cmp.Or(names[0], declared[at].Name), cmp.Or(names[1], declared[1-at].Name)}
	}
	if names = [2]string{cmp.Or(names[0], "row"), cmp.Or(names[1], "column")}; names[0] == names[1] {
		names[1] += "_2"
	}
	return &input{Input: runtime.Input{Name: names[0]}}, &input{Input: runtime.Input{Name: names[1]}}
}
