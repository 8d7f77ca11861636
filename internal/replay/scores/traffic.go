package scores

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/replay"
)

// Traffic counts the rows and the decisions that ended on each node, and each transition taken.
type Traffic struct {
	program         *core.Program
	rows, decisions []float64
	exits           map[*core.Exit]float64
}

// NewTraffic returns a brain's traffic before any play.
func NewTraffic(p *core.Program) *Traffic {
	return &Traffic{p, make([]float64, len(p.Nodes)), make([]float64, len(p.Nodes)), map[*core.Exit]float64{}}
}

// ByLine returns [Traffic.ByLine] of all the play. Each row of a log without actions is
// counted by the brain's own odds.
func ByLine(ctx context.Context, play *replay.Play) map[int]float64 {
	m := play.Design()
	start := func() *Traffic { return NewTraffic(m.Program) }
	total, machine := start(), m.NewMachine()
	for row := int32(0); play.Action == nil && int(row) < play.Len(); row++ {
		afresh(machine, row, func() { total.decisions[machine.Place()] += play.Weight(row) * machine.Way.Odds })
	}
	add := func(t *Traffic, s *replay.Step) { t.Add(s, play.Weight(s.Row)) }
	for _, part := range replay.Gather(ctx, m, play.Stretches, start, add) {
		total.Merge(part)
	}
	return total.ByLine()
}

// afresh visits each way of a fresh agent on a row, in the state that the log names.
func afresh(m *replay.Machine, row int32, visit func()) {
	fresh := m.Model().Fresh(max(0, m.Model().Play.StateAt(row)))
	m.Choices(&replay.Step{Frame: replay.Frame{Row: row}, Before: fresh}, visit)
}

// LinesAt returns the lines on which a fresh agent ends on some rows.
func LinesAt(m *replay.Model, rows []int32) (lines []int) {
	machine := m.NewMachine()
	for _, row := range rows {
		afresh(machine, row, func() { lines = append(lines, m.Nodes[machine.Place()].Origin.Line) })
	}
	return lists.SortedSet(lines)
}

// States returns a function that gives the brain's state on a row: the log's word for it,
// or else where a replay has it.
func States(ctx context.Context, play *replay.Play) func(row int32) int32 {
	m := play.Design()
	if len(m.States) == 1 || play.HasStates() || play.Action == nil {
		return func(row int32) int32 { return max(0, play.StateAt(row)) }
	}
	states := make([]int32, play.Len())
	note := func(states []int32, s *replay.Step) { states[s.Row] = s.After.State }
	replay.Gather(ctx, m, play.Stretches, func() []int32 { return states }, note)
	return func(row int32) int32 { return states[row] }
}

// Add counts one step of a replay. A decision that the brain could not give counts where
// the brain has its action, and on no action's line otherwise.
func (t *Traffic) Add(s *replay.Step, weight float64) {
	node := s.After.Leaf
	if node != core.None && s.After.Action != s.Action && !s.Fault.Ordinary() {
		node = t.program.Nodes[node].Parent
	}
	if node == core.None {
		node = t.program.States[s.After.State].Root
	}
	// An action that goes on under another line is a decision of that line.
	if s.Decided || s.Fault == replay.NoFault && s.After.Leaf != s.Before.Leaf {
		t.decisions[node] += weight
	}
	if s.Fault == replay.Repeated {
		node = s.Unseen
		t.decisions[node] += weight
	}
	t.rows[node] += weight
	if s.Detail == nil {
		return
	}
	for _, exit := range s.Detail.Exits {
		if exit != nil {
			t.exits[exit] += weight
		}
	}
}

// Merge adds the counts of another part of the log.
func (t *Traffic) Merge(part *Traffic) {
	floats.Add(t.rows, part.rows)
	floats.Add(t.decisions, part.decisions)
	for exit, rows := range part.exits {
		t.exits[exit] += rows
	}
}

// Rows returns the rows that ended on or under each node.
func (t *Traffic) Rows() []float64 { return t.summed(t.rows) }

// Took reports whether play took a transition.
func (t *Traffic) Took(exit *core.Exit) bool { return t.exits[exit] > 0 }

// summed returns the counts on or under each node.
func (t *Traffic) summed(counts []float64) []float64 {
	rows := slices.Clone(counts)
	for id, n := range slices.Backward(t.program.Nodes) {
		if n.Parent != core.None {
			rows[n.Parent] += rows[id]
		}
	}
	return rows
}

// ByLine gives each line the decisions of the outermost node that begins on it, summed over the uses of its tree.
func (t *Traffic) ByLine() map[int]float64 {
	// An action may have begun on rows that are not counted, and its line was played all the same.
	decisions := slices.Clone(t.decisions)
	for node, rows := range t.rows {
		decisions[node] = max(decisions[node], min(rows, 1))
	}
	p, lines, through := t.program, map[int]float64{}, t.summed(decisions)
	var add func(id int32, above []int)
	add = func(id int32, above []int) {
		for _, line := range linesOf(p, id) {
			if !slices.Contains(above, line) {
				lines[line] += through[id]
				above = append(above, line)
			}
		}
		for _, child := range p.Nodes[id].Children {
			add(child, above)
		}
	}
	for i := range p.States {
		s := &p.States[i]
		lines[s.Origin.Line] += through[s.Root]
		add(s.Root, []int{s.Origin.Line, 0})
		for _, exit := range s.Transitions() {
			lines[exit.Origin.Line] += t.exits[exit]
		}
	}
	return lines
}

// linesOf returns the lines that lead to a node, and its own. An "if" and a block have none:
// theirs is that of their first branch or step.
func linesOf(p *core.Program, id int32) []int {
	n := &p.Nodes[id]
	lines := append(lists.Map(n.Origin.Uses, func(t core.Text) int { return t.Line }), n.Origin.Head.Line)
	borrowed := n.Origin.Word == "" || n.Kind == core.Branch || n.Retry == core.RetryFallback ||
		n.Kind == core.Series && len(n.Children) > 0 && p.Nodes[id+1].Origin.FirstLine() == n.Origin.Line
	if !borrowed {
		lines = append(lines, n.Origin.Line)
	}
	return lines
}
