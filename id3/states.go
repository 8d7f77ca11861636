package id3

import (
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/render"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/runtime"
)

// states returns a state for each side of root, with its transitions.
func (l *learner) states(root *tree.Node, renderer *render.Renderer, r *Result) []runtime.State {
	l.Progress("learning transitions")
	names := slices.Concat(l.table.State.Values, l.table.State.Unlisted)
	sequences := l.table.Sequences()
	order := l.stateOrder(names, sequences)
	ticks := l.ticksByState(sequences, len(names), order[0])
	var states []runtime.State
	for _, code := range order {
		s := runtime.State{Tree: runtime.Tree{Name: names[code], Body: runtime.Node{Kind: runtime.KindPass}}}
		s.Body.Note = "no action started in this state"
		if kid := root.Kids[code]; kid.Counts.Total() > 0 {
			s.Body = renderer.Node(kid)
		}
		var missed, exits int
		s.Transitions, missed, exits = l.transitions(code, ticks[code], names)
		if missed*10 > exits {
			r.warn("state %q was left %d times, and no input, timer or ended action explains %d of them; log what makes it change", s.Name, exits, missed)
		}
		states = append(states, s)
	}
	if l.table.Dt == nil && slices.ContainsFunc(states, hasTimer) {
		r.note("the log has no dt or time column, so timers count each row as one second")
	}
	return states
}

func hasTimer(s runtime.State) bool {
	return slices.ContainsFunc(s.Transitions, func(t runtime.Transition) bool { return t.After != nil })
}

// stateOrder returns the codes of the states: those of Like first, or else the
// entry. That is where most agents begin, and a log shows it less often than it
// happens, since the first tick may already lead elsewhere.
func (l *learner) stateOrder(names []string, sequences [][]int32) []int {
	var order []int
	if l.Like != nil {
		for _, s := range l.Like.Definition().States {
			if code := slices.Index(names, s.Name); code >= 0 {
				order = append(order, code)
			}
		}
	}
	if len(order) == 0 {
		begun := make([]int, len(names))
		for _, rows := range sequences {
			if code := l.table.State.Code(int(rows[0])); code >= 0 {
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
func (l *learner) ticksByState(sequences [][]int32, states, entry int) [][]tick {
	t, ticks, committed := l.table, make([][]tick, states), l.committed()
	for _, rows := range sequences {
		from, elapsed := -1, int64(0)
		for i, row := range rows {
			dt, to := 1.0, t.State.Code(int(row))
			if t.Dt != nil && !math.IsNaN(t.Dt[row]) {
				dt = t.Dt[row]
			}
			elapsed += int64(math.Round(dt * 1e6))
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
				elapsed = 0
			}
			from = to
		}
	}
	return ticks
}

// committed says, for each code of the action column, whether no transition can
// cut into that action.
func (l *learner) committed() []bool {
	names := slices.Concat(l.table.Action.Values, l.table.Action.Unlisted)
	committed := make([]bool, len(names))
	if l.Like != nil {
		for _, action := range l.Like.Definition().Actions {
			if code := slices.Index(names, action.Name); code >= 0 {
				committed[code] = action.Commit
			}
		}
	}
	return committed
}
