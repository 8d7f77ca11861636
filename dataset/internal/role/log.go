package role

import (
	"fmt"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/dataset/internal/lives"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A Log is the cells of some logs, with what is known of their columns so far. Every stage
// of reading fills in more of it, and adds its notes.
type Log struct {
	*format.Log
	// Named are the fields that the user gave as the action, in that order.
	Fields, Named Fields
	// Brain is the one given, or an empty one. ForBrain says that the inputs are its own, and
	// no others. EveryRow and Script are the options of dataset.Options.
	Brain                      *runtime.Definition
	ForBrain, EveryRow, Script bool

	// Action may be nil. Choice says what it was made of.
	Action *column.Column
	Choice Choice
	// InFile groups the rows of each file, unless those are one timeline. Pieces groups the
	// rows that came in one array or stretch of a sample.
	InFile, Pieces group.Groups

	// Order is how the rows were put in the game's order.
	Order lives.Order
	// Sequences groups the rows of each agent in each episode.
	Episodes, Agents, Sequences group.Groups
	// Marks are the fields that mark episodes.
	Marks Fields
	// Any of these may be nil. Key gives the order, Counter counts frames, and Paused marks pauses.
	Key, Agent, State, Clock, Dt, Counter, Paused *Field
	// These are nil where the log does not say.
	Results []runtime.Result
	Started []bool

	// clocks holds the fields that have been measured along the sequences as they now stand.
	clocks map[*Field]*lives.Clock
	// agentIsSure says that the agent's values show its role, and not only its name.
	agentIsSure bool
	// Shuffled rows have an order only within the values of these, which are mostly nil.
	hiddenEpisode, hiddenAgent *Field
}

// Name names the logs in a message about them all.
func (l *Log) Name() string {
	if len(l.Files) > 1 {
		return fmt.Sprintf("%s and %s", l.Files[0].Name, wording.Counted(len(l.Files)-1, "other file"))
	}
	return l.Files[0].Name
}

// Errorf returns an error about all the logs.
func (l *Log) Errorf(text string, args ...any) error {
	return fmt.Errorf("%s: %w", l.Name(), fmt.Errorf(text, args...))
}

// Select keeps the given rows of the typed columns, in that order.
func (l *Log) Select(rows []int32) {
	for _, f := range l.Fields {
		f.Column = column.Subset(f.Column, rows)
	}
	l.Rows, l.Action, l.Places = len(rows), column.Subset(l.Action, rows), l.Places.Subset(rows)
	l.InFile, l.Pieces = group.Renumber(column.Pick(l.InFile, rows)), group.Renumber(column.Pick(l.Pieces, rows))
}

// Inputs returns the names of some inputs.
func Inputs(inputs []runtime.Input) []string {
	return lists.Map(inputs, func(in runtime.Input) string { return in.Name })
}

// Actions returns the names of the brain's actions.
func (l *Log) Actions() []string {
	return lists.Map(l.Brain.Actions, func(a runtime.Action) string { return a.Name })
}

// States returns the names of the brain's states.
func (l *Log) States() []string {
	return lists.Map(l.Brain.States, func(s runtime.State) string { return s.Name })
}
