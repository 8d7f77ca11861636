package dataset

import (
	"context"
	"errors"
	"slices"

	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/dataset/internal/rules"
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

// A Rule is one row of a truth table, or one cell of a grid:
//
//	File   string
//	Line   int
//	State  string          // "" where the rule holds in every state
//	When   []*runtime.Test // a test on each of the table's inputs alone, or nil for any value
//	Action string          // "" for no action
//	Odds   float64         // from 0 to 1, and 1 where the table does not say
type Rule = rules.Rule

// ReadRules reads truth tables, from files of any format that [Read] takes.
//
// An input's type comes from [Options.Like], or from a comment above the header
// such as "# input hp: integer 0..100" (see [Options.Parse]), or else from its
// cells. The options on episodes, agents, time, weights and sampling play no part.
func ReadRules(ctx context.Context, paths []string, opts Options) (*TruthTable, error) {
	if opts.Where != nil {
		return nil, errors.New("--where picks rows of a log, and cannot pick rules of a truth table")
	}
	opts.Sample, opts.EveryRow = 0, false
	formatOpts := opts.formatOptions()
	formatOpts.Grid = opts.Grid
	formatOpts.Verbatim = func(names []string) []bool { return slices.Repeat([]bool{true}, len(names)) }
	r, err := open(ctx, paths, opts, formatOpts)
	if err != nil {
		return nil, err
	} else if r.isSample {
		return nil, r.Errorf("it has too many rows for a truth table")
	}
	r.Fields = r.Fields.Filter(func(f *role.Field) bool { return f.Given != role.List })
	if f := r.Fields.First(func(f *role.Field) bool { return f.Raw.Overflow }); f != nil {
		return nil, r.tooManyValues(f)
	}
	sheet := rules.Sheet{Log: &r.Log, KeepCase: opts.KeepCase}
	if err := sheet.Read(opts.Grid, opts.Parse); err != nil {
		return nil, err
	}
	t := &TruthTable{Inputs: sheet.Inputs, States: sheet.StateNames, Rules: sheet.Rules, Action: sheet.ActionName}
	_, _, t.Notes = r.provenance()
	return t, ctx.Err()
}
