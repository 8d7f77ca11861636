package dataset

import (
	"context"
	"errors"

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
	// an OpAnd of comparisons.
	When []*runtime.Test
	// Action is "" for no action.
	Action string
	// Odds is from 0 to 1, and 1 where the table does not say. Rules that
	// share a region with odds under 1 are its dice.
	Odds float64
}

// ReadRules reads truth tables. Of the options it heeds those that name
// columns, Like, Grid, Sheet and Stdin.
func ReadRules(ctx context.Context, paths []string, opts Options) (*TruthTable, error) {
	return nil, errors.ErrUnsupported
}
