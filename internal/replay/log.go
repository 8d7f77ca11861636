package replay

import (
	"errors"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// A Log is a table as one brain sees it.
type Log struct {
	*dataset.Table
	// Declared are the brain's inputs, then the log's other columns.
	Declared []runtime.Input
	// Tested are the inputs that the brain reads.
	Tested []int
	// Actions are the brain's, then the log's others.
	Actions []string
	// UnknownStates are the log's states that the brain lacks.
	UnknownStates []string

	// all lists the brain's inputs.
	all     []int
	sources []source
	actions []int32 // by the log's code
	states  []int32 // likewise; nil if the log or the brain has none
}

// Bind matches a table's columns, values, actions and states to a brain's by
// name. An input that the brain reads must have a column, unless it is optional.
func Bind(brain *runtime.Brain, table *dataset.Table) (*Log, error) {
	if table == nil || table.Len() == 0 {
		return nil, errors.New("the log has no rows")
	}
	p := lowering.Of(brain)
	l := &Log{Table: table, Declared: slices.Clone(p.Def.Inputs), Tested: tested(p.Program)}
	for input := range l.Declared {
		l.all = append(l.all, input)
	}
	if err := l.bindInputs(); err != nil {
		return nil, err
	}
	l.Actions = lists.Map(p.Actions, func(a core.Action) string { return a.Name })
	if table.Action != nil {
		for code, at := range cell.Pair(table.Action.Values, l.Actions) {
			if name := table.Action.Values[code]; at < 0 && name != cell.NoAction {
				at, l.Actions = len(l.Actions), append(l.Actions, name)
			}
			l.actions = append(l.actions, int32(at))
		}
	}
	l.bindStates(p.Def)
	return l, nil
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
			l.UnknownStates = append(l.UnknownStates, l.State.Values[code])
		}
	}
	for row := range l.Len() {
		if l.StateAt(int32(row)) != None {
			return
		}
	}
	l.states = nil // they are some other brain's
}

// ActionAt returns a row's place in Actions, or None.
func (l *Log) ActionAt(row int32) int32 { return decode(l.Action, l.actions, row) }

// HasStates reports whether the log names the brain's states.
func (l *Log) HasStates() bool { return l.states != nil }

// StateAt returns the brain's state after a row, or None if that is not known.
func (l *Log) StateAt(row int32) int32 { return decode(l.State, l.states, row) }

func decode(c *dataset.Column, meanings []int32, row int32) int32 {
	if meanings == nil {
		return None
	}
	if code := c.Code(int(row)); code >= 0 {
		return meanings[code]
	}
	return None
}

// Weight returns how many rows one stands for: none, unless it is to be judged.
func (l *Log) Weight(row int32) float64 {
	if !l.Chosen(int(row)) {
		return 0
	}
	if l.Weights == nil {
		return 1
	}
	return l.Weights[row]
}

// Who is an agent in an episode.
type Who struct {
	// Agent is the log's name for it, if any. Episode counts from 1.
	Agent   string
	Episode int
}

// WhoAt returns whose a row is.
func (l *Log) WhoAt(row int32) Who {
	who := Who{Episode: 1}
	if l.Agents != nil && l.AgentNames != nil {
		who.Agent = l.AgentNames[l.Agents[row]]
	}
	if l.Episodes != nil {
		who.Episode += int(l.Episodes[row])
	}
	return who
}
