package audit

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/runtime"
)

// traffic counts the rows that ended on each node, and that took each transition.
type traffic struct {
	nodes []float64
	exits map[*core.Exit]float64
}

func newTraffic(p *core.Program) *traffic {
	return &traffic{make([]float64, len(p.Nodes)), map[*core.Exit]float64{}}
}

// Traffic counts the rows that play spent on or under each line. A row that the brain
// could not give counts where the brain has its action, and on no action's line otherwise.
// A log without actions is counted by the brain's own odds.
func Traffic(ctx context.Context, play *replay.Play) map[int]float64 {
	m := play.Design()
	total := newTraffic(m.Program)
	if play.Action == nil {
		total.addPolicy(m)
		return total.byLine(m.Program)
	}
	for _, part := range replay.Gather(ctx, m, play.Stretches, func() *traffic { return newTraffic(m.Program) }, func(t *traffic, s *replay.Step) { t.add(m, s) }) {
		total.merge(part)
	}
	return total.byLine(m.Program)
}

func (t *traffic) addPolicy(m *replay.Model) {
	machine := m.NewMachine()
	for row := range int32(m.Play.Len()) {
		s := replay.Step{Frame: replay.Frame{Row: row}, Before: m.Fresh(max(0, m.Play.StateAt(row)))}
		machine.Choices(nil, &s, func() { t.nodes[machine.Place()] += m.Play.Weight(row) * machine.Way.Odds })
	}
}

func (t *traffic) add(m *replay.Model, s *replay.Step) {
	weight := m.Play.Weight(s.Row)
	switch leaf := s.After.Leaf; {
	case leaf == none:
		t.nodes[m.States[s.After.State].Root] += weight
	case s.After.Action == s.Action || s.Fault.Ordinary():
		t.nodes[leaf] += weight
	case m.Nodes[leaf].Parent != none:
		t.nodes[m.Nodes[leaf].Parent] += weight
	}
	if s.Detail != nil {
		for _, exit := range s.Detail.Exits {
			if exit != nil {
				t.exits[exit] += weight
			}
		}
	}
}

func (t *traffic) merge(part *traffic) {
	floats.Add(t.nodes, part.nodes)
	for exit, rows := range part.exits {
		t.exits[exit] += rows
	}
}

// through returns the rows on or under each node.
func (t *traffic) through(p *core.Program) []float64 {
	rows := slices.Clone(t.nodes)
	for id, n := range slices.Backward(p.Nodes) {
		if n.Parent != none {
			rows[n.Parent] += rows[id]
		}
	}
	return rows
}

func exitsOf(s *core.State) (exits []*core.Exit) {
	for i := range s.Exits {
		exits = append(exits, &s.Exits[i])
	}
	if s.Done != nil {
		exits = append(exits, s.Done)
	}
	return exits
}

// byLine gives each line the rows of the outermost node that begins on it, summed over the uses of its tree.
func (t *traffic) byLine(p *core.Program) map[int]float64 {
	lines, through := map[int]float64{}, t.through(p)
	var add func(id int32, above []int)
	add = func(id int32, above []int) {
		for _, line := range linesOf(p, id) {
			if !slices.Contains(above, line) {
				lines[line], above = lines[line]+through[id], append(above, line)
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
		for _, exit := range exitsOf(s) {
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

// secured returns, by node, the security leaf that it is under, or none.
func secured(p *core.Program) []int32 {
	under := slices.Repeat([]int32{none}, len(p.Nodes))
	for id, n := range p.Nodes {
		if n.Parent == none {
			continue
		}
		if under[id] = under[n.Parent]; p.Nodes[n.Parent].Retry == core.RetryFallback && int32(id) != n.Parent+1 {
			under[id] = int32(id)
		}
	}
	return under
}

// Reach says how much of a design play reached.
type Reach struct {
	// Parts counts its actions, waits and transitions as they are written, and Reached those that play met.
	Parts, Reached int
	// Unreached lists the first line of each part, or group of parts, that it did not.
	Unreached []int
}

// reach leaves out the security leaves, which should not be reached. Unreached also leaves
// out what lies behind a test that a finding is about.
func (t *traffic) reach(m *Mended) Reach {
	l := m.Model.Play.Brain.Lowered()
	through, under := t.through(l.Program), secured(l.Program)
	edited := func(test int32) bool { return m.version.has(subject{aboutTest, test}) }
	// wanted says that a row could end on or under a node, and should.
	wanted := make([]bool, len(l.Nodes))
	parts, written := map[*runtime.Node]bool{}, map[*runtime.Node]bool{}
	for id, n := range slices.Backward(l.Nodes) {
		if leaf := n.Kind == core.Act || n.Kind == core.Gate && n.Inner == core.Running; leaf && under[id] == none {
			wanted[id], parts[l.NodeOf[id]] = true, true
		}
		written[l.NodeOf[id]] = written[l.NodeOf[id]] || through[id] > 0
		if wanted[id] = wanted[id] && !edited(n.Guard) && !edited(n.Test); wanted[id] && n.Parent != none {
			wanted[n.Parent] = true
		}
	}
	r := Reach{Parts: len(parts)}
	for part := range parts {
		if written[part] {
			r.Reached++
		}
	}
	for id, n := range l.Nodes {
		if wanted[id] && through[id] == 0 && (l.NodeOf[id] == nil || !written[l.NodeOf[id]]) && (n.Parent == none || through[n.Parent] > 0) {
			line := n.Origin.FirstLine()
			if n.Parent == none {
				line = l.States[replay.StateOf(l.Program, int32(id))].Origin.Line
			}
			r.Unreached = append(r.Unreached, line)
		}
	}
	for i := range l.States {
		for _, exit := range exitsOf(&l.States[i]) {
			if r.Parts++; t.exits[exit] > 0 {
				r.Reached++
			} else if !edited(exit.Test) {
				r.Unreached = append(r.Unreached, exit.Origin.Line)
			}
		}
	}
	r.Unreached = lists.SortedSet(r.Unreached)
	return r
}
