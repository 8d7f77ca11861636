package id3

import (
	"slices"

	"github.com/playtree/playtree/id3/internal/folds"
	"github.com/playtree/playtree/id3/internal/solo"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/runtime"
)

// judged is one row of the table, as a brain that had not learned from it played it.
type judged struct {
	row int32
	// same says that the brain did as the log does, and right that it needed no luck for that.
	same, right bool
	weight      float64
}

// judge ticks each fold's brain along its held-out rows or, where the order of rows means
// nothing, asks its tree about each.
func (l *learned) judge() (all []judged, err error) {
	p := l.found.Play
	if p == nil || len(l.Chosen.Trees) == 0 {
		l.heldOut(l.Chosen, func(row int, right bool, weight float64) {
			all = append(all, judged{int32(l.TableRow(row)), right, right, weight})
		})
		return all, nil
	}
	players := make([]*solo.Player, len(l.Chosen.Trees))
	for k := range players {
		brain, err := l.writer.fold(k)
		if err != nil {
			return nil, err
		}
		if players[k], err = l.player(brain); err != nil {
			return nil, err
		}
	}
	foldOf, parts, sequences := l.foldOfRows(), make([][]judged, len(players)), l.ticked()
	parallel.Each(len(players), func(k int) {
		for _, rows := range sequences {
			for len(rows) > 0 && int(foldOf[rows[len(rows)-1]]) != k {
				rows = rows[:len(rows)-1]
			}
			if len(rows) == 0 {
				continue
			}
			players[k].Follow(rows, solo.Likeliest, func(row int32, t solo.Tick) {
				if same := t.Action == p.Action(row); int(foldOf[row]) == k {
					parts[k] = append(parts[k], judged{row, same, same && !t.Lucky, 1})
				}
			})
		}
	})
	return slices.Concat(parts...), nil
}

// player returns a player of a brain. A row that only the log's rounding makes it miss does not
// put it out of step.
func (l *learned) player(brain *runtime.Brain) (*solo.Player, error) {
	player, err := solo.New(brain, l.found.Play)
	if err == nil {
		player.Forgiven = l.skipped
	}
	return player, err
}

func (l *learned) skipped(row int32) bool { return l.skip != nil && l.skip[row] }

// inStep returns the share of held-out rows on which the brain did as the log does, given luck
// and the log's rounding.
func (l *learned) inStep() float64 {
	var same tally
	for _, j := range l.judged {
		same.add(j.same || l.skipped(j.row), j.weight)
	}
	return same.share()
}

// accuracy returns the share of held-out rows that were foreseen.
func (l *learned) accuracy() float64 {
	var right tally
	for _, j := range l.judged {
		right.add(j.right, j.weight)
	}
	return right.share()
}

// tickedRows is about the most rows that a brain is ticked along.
const tickedRows = 100_000

// ticked returns the sequences that brains are ticked along: all, or of a large log a part.
func (l *learned) ticked() (sequences [][]int32) {
	p, kept, passed := l.found.Play, 0, 0
	for _, rows := range p.Sequences {
		if kept*p.Table.Len() <= passed*tickedRows {
			sequences, kept = append(sequences, rows[:min(len(rows), tickedRows)]), kept+len(rows)
		}
		passed += len(rows)
	}
	return sequences
}

// foldOfRows returns, for each row of the table, a fold whose tree did not learn from it:
// that of its episode, or else of its agent's last sampled row up to it.
func (l *learned) foldOfRows() []int8 {
	t := l.Table
	foldOf, byEpisode := slices.Repeat([]int8{-1}, t.Len()), map[int32]int8{}
	for i, decision := range l.Plan.Origin {
		row := l.TableRow(int(decision))
		if foldOf[row] = int8(int(l.Plan.Unit[i]) % l.Plan.Folds); l.Plan.Order == folds.Episodes {
			byEpisode[t.Episodes[row]] = foldOf[row]
		}
	}
	for _, rows := range l.found.Play.Sequences {
		var last int8
		if first := slices.IndexFunc(rows, func(row int32) bool { return foldOf[row] >= 0 }); first >= 0 {
			last = foldOf[rows[first]]
		} else if l.Plan.Order == folds.Episodes {
			last = byEpisode[t.Episodes[rows[0]]]
		}
		for _, row := range rows {
			if foldOf[row] >= 0 {
				last = foldOf[row]
			}
			foldOf[row] = last
		}
	}
	return foldOf
}
