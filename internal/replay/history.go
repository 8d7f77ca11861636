package replay

import (
	"slices"

	"github.com/playtree/playtree/internal/core"
)

// History is one frame of an agent, and what led up to it.
type History struct {
	Now Step
	// Lead are the earlier frames whose ticks chose the branches that the agent is still in, the latest last.
	Lead []Step
	// Decisions are the last few up to now, the latest last.
	Decisions []Step
}

// HistoryAt replays a design as far as the frame whose action is on a row. ok is false if
// the replay has no such frame.
func (m *Model) HistoryAt(row int32, decisions int) (h History, ok bool) {
	// A stretch may have been cut short of its agent's first row.
	sequences := m.Play.Sequences()
	rows := sequences[slices.IndexFunc(sequences, func(rows []int32) bool { return slices.Contains(rows, row) })]
	var moves []Step
	m.NewFollower().Follow(Stretch{Rows: rows}, func(s *Step) {
		if ok {
			return
		}
		if s.Decided || s.After.Leaf != s.Before.Leaf {
			moves = append(moves, *s)
		}
		if s.Decided && (s.Action != s.Previous || s.After.Leaf != s.Before.Leaf) {
			h.Decisions = append(h.Decisions[max(0, len(h.Decisions)+1-decisions):], *s)
		}
		h.Now, ok = *s, s.Deed >= row
	})
	if ok {
		h.Lead = m.lead(moves, &h.Now)
	}
	return h, ok
}

// lead returns the moves since the agent entered the outermost node that remembers its place:
// the first of them, and the last few.
func (m *Model) lead(moves []Step, now *Step) []Step {
	const most = 4
	outermost := now.After.Leaf
	for id := outermost; id != None; id = m.Nodes[id].Parent {
		if n := &m.Nodes[id]; n.Kind != core.Branch && n.Retry != core.RetryFallback {
			outermost = id
		}
	}
	moves = slices.DeleteFunc(moves, func(s Step) bool { return s.Fault == Late && s.Stalled > 0 || s.Fault == Idle })
	first := len(moves) - 1
	for first > 0 && outermost != None && m.Under(outermost, moves[first].Before.Leaf) && moves[first].Fault < Overstayed && !m.Narrate(&moves[first]).Afresh {
		first--
	}
	moves = slices.DeleteFunc(moves[max(0, first):], func(s Step) bool { return s.Deed == now.Deed })
	if len(moves) > most {
		moves = slices.Delete(moves, 1, len(moves)-most+1)
	}
	return moves
}
