package replay

import (
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/runtime"
)

// Narrate returns the path of a step's tick, with the dice as they fell, and the action that
// it gives. Where the brain does not give the step's frame, it is the brain's likeliest path.
func (m *Model) Narrate(s *Step) (path []runtime.Reason, action int32) {
	k := m.NewMachine()
	var said []runtime.Reason
	narrator := m.Play.Brain.Lowered().Narrate(&k.scope, func(r runtime.Reason) { said = append(said, r) })
	k.hooks.Tell = narrator.Tell
	k.hooks.Hear = func(id int32, own bool) bool {
		answer, t := k.hear(id, own), &m.Tests[id]
		if t.Slot != None && m.Slots[t.Slot].Owner != None && k.open[id] && answer != (t.Op == core.Due) {
			// The log does not say how long it has left.
			said = append(said, runtime.Reason{Tree: t.Tree, Line: t.Line, Text: m.Nodes[m.Slots[t.Slot].Owner].Origin.Word + ": not over yet"})
			return answer
		}
		return narrator.Hear(id, answer)
	}
	var picks []Pick
	if s.Detail != nil && s.Fault < Overstayed {
		if picks = s.Detail.Picks; s.Fault == Rounded {
			k.Force = s.Detail.Force
		}
	}
	k.Load(s.Row)
	best, result := 0.0, s.Result
	if s.Fault == Missed {
		result = m.guesses(s.Before, s.Ending)[0].result
	}
	k.Ways(s.Before, &s.Frame, result, func() {
		rank := k.Way.Odds
		if k.Way.fits(&s.Frame) {
			if rank++; k.Way.Leaf == s.After.Leaf && slices.Equal(k.Way.Picks, picks) {
				rank++
			}
		}
		if rank > best {
			best, path, action = rank, said, k.Way.Action
		}
		said = nil
	})
	return path, action
}
