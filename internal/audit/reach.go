package audit

import (
	"slices"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// reach counts the design's actions, waits and transitions as they are written, and those that play
// met. It leaves out the fallbacks, which should not be reached. unreached has the first line of each
// other part, or group of parts, but for those behind a test that a finding is about.
func (d describer) reach() (all, reached int, unreached []int) {
	l, m, t := d.design, d.mended, d.counts.traffic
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
	all = len(parts)
	for part := range parts {
		if written[part] {
			reached++
		}
	}
	for id, n := range l.Nodes {
		isReached := through[id] > 0 || l.NodeOf[id] != nil && written[l.NodeOf[id]]
		if wanted[id] && !isReached && (n.Parent == none || through[n.Parent] > 0) {
			line := n.Origin.FirstLine()
			if n.Parent == none {
				line = l.States[l.StateOf(int32(id))].Origin.Line
			}
			unreached = append(unreached, line)
		}
	}
	for i := range l.States {
		for _, exit := range l.States[i].Transitions() {
			if all++; t.Took(exit) {
				reached++
			} else if !edited(exit.Test) {
				unreached = append(unreached, exit.Origin.Line)
			}
		}
	}
	return all, reached, lists.SortedSet(unreached)
}
