package dataset

import (
	"errors"
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// A Table is one or more logs as typed columns of equal length. Rows are in the
// game's order, as far as the log tells it. A slice is nil where the log does not say.
type Table struct {
	// Inputs are in the log's order. With [Options.Brain] they are exactly
	// that brain's, in its order; with [Options.Like], that brain's come first.
	Inputs []*Column
	// Action is an enum. Where a brain was given, its Values start with that
	// brain's actions, so that a code is a runtime.Step's Index; the log's
	// other actions follow. Doing nothing is the action "(none)", except in a log
	// with Started, where such a row has no action. With [Options.EveryRow],
	// Action is nil unless the log has a column of that name.
	Action *Column
	// Levels gives the values to send for the actions that were cut from sticks
	// or triggers.
	Levels []Level
	// State is an enum: the state after each row's tick. Where a brain with
	// states was given, its Values start with that brain's, in its order.
	State *Column
	// Weights says how many rows each stands for. All are above 0.
	Weights []float64
	// Episodes numbers each row's episode from 0, in order of first appearance.
	Episodes []int32
	// Agents numbers each row's agent likewise, across all episodes.
	Agents []int32
	// EpisodeNames and AgentNames hold what the log calls each, by its number, if one
	// column names them. People's accounts are called 1, 2 and so on.
	EpisodeNames, AgentNames []string
	// AddedPrevious says that the log lacks the brain's input [runtime.PreviousAction],
	// which was worked out from the rows.
	AddedPrevious bool
	// Dt is the time in seconds since the agent's previous row.
	Dt []float64
	// Results says how the action of the agent's previous row stood.
	Results []runtime.Result
	// Started says whether the row's action began on this row.
	Started []bool

	// Timeline says what was settled about the order and the clock of the rows.
	Timeline Timeline
	// Remote is set where the rows are a sample of a table in a warehouse.
	Remote *Remote
	// Files says how each file was read.
	Files []File
	// Ignored lists the columns that are no inputs, the action apart.
	Ignored []Ignored
	// Notes are for the user to read: guesses made, rows skipped, doubts.
	Notes []Note

	rows   int
	places frame.Places
	timeline
}

// A Level is an action that stands for positions of sticks or triggers.
type Level struct {
	Action string `json:"action"`
	// Send holds the value to send on each axis, by the name of its column.
	Send map[string]float64 `json:"send"`
	// Sends is the same as a brain declares it, which has other logs cut in the same way.
	Sends []runtime.Send `json:"-"`
}

// A File says how one file was read.
type File struct {
	Name string `json:"name"`
	// Format is csv, arff, jsonl, json, parquet, arrow, xlsx, trino or postgres.
	Format string `json:"format"`
	// Dialect lists the details in words: "gzip", "semicolons", "no header".
	Dialect []string `json:"dialect"`
	Rows    int      `json:"rows"`
}

// Ignored is a column that is no input.
type Ignored struct {
	Name string `json:"name"`
	// Reason completes "it is left out because it is ...": "constant".
	Reason string `json:"reason"`
}

// A Note is one remark on how a log was read.
type Note struct {
	Text string `json:"text"`
	// Warning marks what may make a result wrong.
	Warning bool `json:"warning,omitempty"`
}

// New returns a table of columns that [Numbers], [Bools], [Words] or [Coded]
// made. The action is an enum, or nil. Set the other fields afterwards.
func New(action *Column, inputs ...*Column) (*Table, error) {
	t := &Table{Inputs: slices.Clone(inputs), Action: action}
	switch {
	case action != nil && action.Type != runtime.TypeEnum:
		return nil, fmt.Errorf("the action column %q is a %s, not an enum", action.Name, action.Type)
	case action != nil:
		t.rows = action.Len()
	case len(inputs) == 0:
		return nil, errors.New("a table needs a column")
	default:
		t.rows = inputs[0].Len()
	}
	named := map[string]bool{}
	for _, c := range inputs {
		if c.Len() != t.rows {
			return nil, fmt.Errorf("column %q has %d rows, not %d", c.Name, c.Len(), t.rows)
		}
		if named[c.Name] {
			return nil, fmt.Errorf("two inputs are named %q", c.Name)
		}
		named[c.Name] = true
	}
	return t, nil
}

// Len returns the number of rows.
func (t *Table) Len() int { return t.rows }

// Declarations returns the inputs as a brain would declare them.
func (t *Table) Declarations() []runtime.Input {
	inputs := make([]runtime.Input, len(t.Inputs))
	for i, c := range t.Inputs {
		inputs[i] = c.Input
		inputs[i].Values = slices.Clone(c.Values)
	}
	return inputs
}

// Row returns one row's inputs, reusing dst if it is large enough.
func (t *Table) Row(row int, dst runtime.Inputs) runtime.Inputs {
	return column.Row(t.Inputs, row, dst)
}

// Decided reports whether a row is one that odds are learned and judged on: it is
// [Table.Chosen], it has an action, and that started there if the log says.
func (t *Table) Decided(row int) bool {
	return t.Action != nil && t.Action.Code(row) >= 0 && (t.Started == nil || t.Started[row]) && t.Chosen(row)
}

// Subset returns a copy of the given rows, in that order, with the same
// declarations and codes.
func (t *Table) Subset(rows []int32) *Table {
	sub := *t
	sub.Inputs, sub.Remote = lists.Map(t.Inputs, func(c *Column) *Column { return column.Subset(c, rows) }), nil
	sub.Action, sub.State = column.Subset(t.Action, rows), column.Subset(t.State, rows)
	sub.Weights, sub.Dt = column.Pick(t.Weights, rows), column.Pick(t.Dt, rows)
	sub.Results, sub.Started = column.Pick(t.Results, rows), column.Pick(t.Started, rows)
	sub.Episodes, sub.EpisodeNames = subsetGroups(t.Episodes, t.EpisodeNames, rows)
	sub.Agents, sub.AgentNames = subsetGroups(t.Agents, t.AgentNames, rows)
	sub.rows, sub.places, sub.timeline = len(rows), t.places.Subset(rows), t.subset(rows)
	return &sub
}

// subsetGroups numbers the groups of some rows anew, and returns their names too.
func subsetGroups(groups group.Groups, names []string, rows []int32) (kept group.Groups, keptNames []string) {
	kept = group.Renumber(column.Pick(groups, rows))
	if len(names) == 0 || len(names) < groups.Count() || len(rows) == 0 {
		return kept, nil
	}
	return kept, lists.Map(kept.Firsts(), func(at int32) string { return names[groups.At(int(rows[at]))] })
}

// Place returns where a row came from, such as "duel.csv:17".
func (t *Table) Place(row int) string { return t.places.Text(row) }
