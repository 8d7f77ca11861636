// Package states learns the transitions between the states that a log names.
package states

import (
	"context"
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

// maxStates is far above any designed brain's.
const maxStates = 255

// Start returns the fixed split on the state, which a log's tree grows from, or nil
// if it has no states. Its sides are in the order of the states' codes.
func Start(t *dataset.Table) (*tree.Node, error) {
	if t.State == nil {
		return nil, nil
	}
	count := len(t.State.Values) + len(t.State.Unlisted)
	switch {
	case count > maxStates:
		return nil, hint.With(fmt.Errorf("column %q has %d different states, and the limit is %d", t.State.Name, count,
			maxStates), "name the state's column with --state")
	case count == 0:
		return nil, nil
	}
	byState := &split.Split{Column: len(t.Inputs), Ways: count, Sides: make([]uint16, count+1)}
	for code := range count {
		byState.Sides[code] = uint16(code)
	}
	return &tree.Node{Split: byState, Kids: slices.Repeat([]*tree.Node{{}}, count), Fixed: true}, nil
}

// A Problem is what transitions are learned from.
type Problem struct {
	// Table has states.
	Table *dataset.Table
	// Inputs declares each of its inputs, and Columns lists those that may be tested.
	Inputs  []runtime.Input
	Columns []int
	// Like gives the order of the states, and the actions that no transition cuts into.
	Like runtime.Definition
	// Word settles the thresholds of a worded tree, in place.
	Word func(root *tree.Node)
}

// A State is one of a log's, with the ways out of it.
type State struct {
	Name string
	// Code is its side of the split that [Start] returns.
	Code        int
	Transitions []runtime.Transition
	// Exits counts the times that it was left; Missed, those that no transition explains.
	Exits, Missed int
}

// Learn returns a log's states, the entry first.
func Learn(ctx context.Context, p Problem) []State {
	names := slices.Concat(p.Table.State.Values, p.Table.State.Unlisted)
	line := timeline.New(p.Table)
	order := p.stateOrder(names, line.Sequences)
	ticks := p.ticksByState(line, len(names), order[0])
	var states []State
	for _, code := range order {
		states = append(states, p.learnState(ctx, code, ticks[code], names))
	}
	return states
}

// stateOrder returns the codes of the states: those of Like first, or else the
// entry. That is where most agents begin, and a log shows it less often than it
// happens, since the first tick may already lead elsewhere.
func (p Problem) stateOrder(names []string, sequences [][]int32) []int {
	var order []int
	for _, s := range p.Like.States {
		if code := slices.Index(names, s.Name); code >= 0 {
			order = append(order, code)
		}
	}
	if len(order) == 0 {
		begun := make([]int, len(names))
		for _, rows := range sequences {
			if code := p.Table.State.Code(int(rows[0])); code >= 0 {
				begun[code]++
			}
		}
		order = append(order, slices.Index(begun, slices.Max(begun)))
	}
	for code := range names {
		if !slices.Contains(order, code) {
			order = append(order, code)
		}
	}
	return order
}

// A tick is a row on which an agent could have left a state.
type tick struct {
	row int32
	// to is the state after it.
	to uint8
	// done says that the agent's action had just ended.
	done bool
	// elapsed is the time in the state, in microseconds.
	elapsed int64
}

// ticksByState sorts the rows by the state that each began in.
func (p Problem) ticksByState(line *timeline.Timeline, states, entry int) [][]tick {
	t, ticks, committed := p.Table, make([][]tick, states), p.committed()
	for _, rows := range line.Sequences {
		from, entered := -1, 0.0
		for i, row := range rows {
			to, elapsed := t.State.Code(int(row)), core.Micros(line.Clock[row]-entered)
			if from >= 0 && to >= 0 {
				action := t.Action.Code(int(rows[i-1]))
				ended := t.Results != nil && t.Results[row] != runtime.Running
				running := t.Results != nil && !ended || t.Results == nil && t.Started != nil && !t.Started[row]
				if action < 0 || !committed[action] || !running {
					ticks[from] = append(ticks[from], tick{row, uint8(to), ended && action >= 0, elapsed})
				}
			}
			// An agent is in the entry state before its first tick.
			if to != from && (i > 0 || to != entry) {
				entered = line.Clock[row]
			}
			from = to
		}
	}
	return ticks
}

// committed says, for each code of the action column, whether no transition can
// cut into that action.
func (p Problem) committed() []bool {
	names := slices.Concat(p.Table.Action.Values, p.Table.Action.Unlisted)
	committed := make([]bool, len(names))
	for _, action := range p.Like.Actions {
		if code := slices.Index(names, action.Name); code >= 0 {
			committed[code] = action.Commit
		}
	}
	return committed
}
