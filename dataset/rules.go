package dataset

import (
	"context"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/runtime"
)

// A TruthTable is a list of rules over typed inputs.
type TruthTable struct {
	// Inputs are Optional where a rule says "missing" or a declaration does.
	Inputs []runtime.Input
	// States lists the values of the state column in order of first
	// appearance, or is nil where there is no such column.
	States []string
	Rules  []Rule
	// Action is the name of the action column.
	Action string
	Notes  []Note
}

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

// ReadRules reads truth tables, from files of any format that [Read] takes.
//
// An input's type comes from [Options.Like], or from a comment above the header
// such as "# input hp: integer 0..100", or else from its cells. The options on
// episodes, agents, time, weights and sampling play no part.
func ReadRules(ctx context.Context, paths []string, opts Options) (*TruthTable, error) {
	opts.Sample, opts.EveryRow = 0, false
	formatOpts := opts.formatOptions()
	formatOpts.Grid = opts.Grid
	formatOpts.Verbatim = func(names []string) []bool { return slices.Repeat([]bool{true}, len(names)) }
	r, err := newReader(ctx, paths, opts, formatOpts)
	if err != nil {
		return nil, err
	}
	for _, f := range r.fields {
		if f.raw.Overflow {
			return nil, r.tooManyValues(f)
		}
	}
	t, declared := &TruthTable{}, r.ruleDeclarations()
	read := r.readRuleRows
	if opts.Grid {
		read = r.readGrid
	}
	found, err := read(t, declared)
	if err != nil {
		return nil, err
	}
	for _, in := range orderInputs(found, declared) {
		if err := r.settle(in); err != nil {
			return nil, err
		}
		t.Inputs = append(t.Inputs, in.Input)
		for i := range t.Rules {
			var test *runtime.Test
			if in.of != nil {
				test = in.of[i].test
			}
			t.Rules[i].When = append(t.Rules[i].When, test)
		}
	}
	t.Notes = r.notes()
	return t, ctx.Err()
}

// ruleDeclarations returns the inputs of the brain given, or else those that
// comments declare.
func (r *reader) ruleDeclarations() []runtime.Input {
	inputs := slices.Clone(r.opts.declared().Inputs)
	if len(inputs) > 0 {
		return inputs
	}
	for _, comment := range r.Comments {
		if !strings.HasPrefix(comment, "input ") || !strings.Contains(comment, ":") {
			continue
		}
		// A spreadsheet pads the line with separators.
		brain, err := design.Parse("", []byte(strings.TrimRight(comment, ",;")+"\ntree rules:\n  pass\n"))
		if err != nil {
			r.Warnf("%s: the comment %q is not a declaration", r.place(), format.Clip(comment))
			continue
		}
		in := brain.Definition().Inputs[0]
		if in.Source = (runtime.Source{}); !slices.ContainsFunc(inputs, func(other runtime.Input) bool { return other.Name == in.Name }) {
			inputs = append(inputs, in)
		}
	}
	return inputs
}

// orderInputs gives the inputs their declarations, and puts the declared first.
func orderInputs(found []*ruleInput, declared []runtime.Input) []*ruleInput {
	names := make([]string, len(found))
	for i, in := range found {
		names[i] = in.Name
	}
	var ordered []*ruleInput
	for i, at := range cell.Pair(inputNames(declared), names) {
		in := &ruleInput{}
		if at >= 0 {
			in = found[at]
		}
		in.Input, in.declared = declared[i], true
		ordered = append(ordered, in)
	}
	return append(ordered, slices.DeleteFunc(slices.Clone(found), func(in *ruleInput) bool { return in.declared })...)
}

func (r *reader) newRule(row int) Rule {
	at := r.Places.At(row)
	return Rule{File: r.Places.Files[at.File], Line: at.Line, Odds: 1}
}

// ruleAction reads a cell that names an action, or none.
func ruleAction(text string, actions *vocabulary) string {
	if value, rest, ok := cell.CutQuoted(text); ok && rest == "" {
		return actions.spell(option{kind: quotedOption, text: value})
	}
	if text == "" || text == "-" || cell.Lower(text) == cell.NoAction {
		return ""
	}
	return actions.spell(option{kind: wordOption, text: text})
}
