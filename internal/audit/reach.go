package audit

import (
	"slices"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/replay/scores"
	"github.com/playtree/playtree/runtime"
)

// Reach says how much of a design play reached.
type Reach struct {
	// Parts counts its actions, waits and transitions as they are written, and Reached those that play met.
	Parts, Reached int
	// Unreached lists the first line of each part, or group of parts, that it did not.
	Unreached []int
}

// reach leaves out the fallbacks, which should not be reached. Unreached also leaves
// out what lies behind a test that a finding is about.
func reach(m *mended, t *scores.Traffic) Reach {
	l := lowering.Of(m.model.Play.Brain)
	through := t.Rows()
	edited := func(test int32) bool { return m.version.has(subject{aboutTest, test}) }
	// wanted says that a row could end on or under a node, and should.
	wanted := make([]bool, len(l.Nodes))
	parts, written := map[*runtime.Node]bool{}, map[*runtime.Node]bool{}
	for id, n := range slices.Backward(l.Nodes) {
		if n.IsLeaf() && fallbackAbove(l.Program, int32(id)) == none {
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
		isReached := through[id] > 0 || l.NodeOf[id] != nil && written[l.NodeOf[id]]
		if wanted[id] && !isReached && (n.Parent == none || through[n.Parent] > 0) {
			line := n.Origin.FirstLine()
			if n.Parent == none {
				line = l.States[l.StateOf(int32(id))].Origin.Line
			}
			r.Unreached = append(r.Unreached, line)
		}
	}
	for i := range l.States {
		for _, exit := range l.States[i].Transitions() {
			if r.Parts++; t.Took(exit) {
				r.Reached++
			} else if !edited(exit.Test) {
				r.Unreached = append(r.Unreached, exit.Origin.Line)
			}
		}
	}
	r.Unreached = lists.SortedSet(r.Unreached)
	return r
}
