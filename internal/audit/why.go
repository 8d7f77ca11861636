package audit

import (
	"slices"

	"github.com/playtree/playtree/internal/replay"
)

// History is one frame of an agent, and what led up to it.
type History struct {
	Now replay.Step
	// Choice is the frame on which the node that is running now was reached.
	Choice replay.Step
	// Decisions are the last few up to now, the latest last.
	Decisions []replay.Step
}

// HistoryAt replays a design as far as the frame whose action is on a row. ok is false if
// the replay has no such frame.
func HistoryAt(m *replay.Model, row int32, decisions int) (h History, ok bool) {
	// A stretch may have been cut short of its agent's first row.
	sequences := m.Play.Sequences()
	rows := sequences[slices.IndexFunc(sequences, func(rows []int32) bool { return slices.Contains(rows, row) })]
	m.NewFollower().Follow(replay.Stretch{Rows: rows}, func(s *replay.Step) {
		if ok {
			return
		}
		if s.Decided || s.After.Leaf != s.Before.Leaf {
			h.Choice = *s
		}
		if s.Decided {
			h.Decisions = append(h.Decisions[max(0, len(h.Decisions)+1-decisions):], *s)
		}
		h.Now, ok = *s, s.Deed >= row
	})
	return h, ok
}
