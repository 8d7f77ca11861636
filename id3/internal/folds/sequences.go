package folds

import (
	"slices"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/internal/lists"
)

// sequences lays a log's rows out agent by agent and episode by episode, so that
// each row follows the one that its own agent played before it.
type sequences struct {
	Log
	rows []int32
}

func sequencesOf(rows int, log Log) sequences {
	return sequences{log, sortedBy(sortedBy(lists.Range(rows), log.Agents), log.Episodes)}
}

// sortedBy returns rows in the order of their ids, and otherwise in their own.
func sortedBy(rows, ids []int32) []int32 {
	if ids == nil {
		return rows
	}
	next := make([]int32, slices.Max(ids)+2)
	for _, id := range ids {
		next[id+1]++
	}
	for id := range next[1:] {
		next[id+1] += next[id]
	}
	sorted := make([]int32, len(rows))
	for _, row := range rows {
		sorted[next[ids[row]]] = row
		next[ids[row]]++
	}
	return sorted
}

// together reports whether two rows are of one agent in one episode.
func (l Log) together(a, b int32) bool {
	return (l.Episodes == nil || l.Episodes[a] == l.Episodes[b]) && (l.Agents == nil || l.Agents[a] == l.Agents[b])
}

// A run is rows of one sequence that have one action: from and to index its rows.
type run struct{ from, to int32 }

// runs yields the runs in order.
func (s sequences) runs(labels []uint16) func(yield func(run) bool) {
	return func(yield func(run) bool) {
		from := 0
		for i, row := range s.rows {
			last := i+1 == len(s.rows)
			if last || labels[row] != labels[s.rows[i+1]] || !s.together(row, s.rows[i+1]) {
				if !yield(run{int32(from), int32(i + 1)}) {
					return
				}
				from = i + 1
			}
		}
	}
}

// unnamedAgents returns each row's agent where a log takes turns among agents without
// naming them, or nil. It shows as actions that repeat far more often a round of
// rows later than on the next row, where they repeat only by chance.
func unnamedAgents(m *matrix.Matrix) []int32 {
	const mostAgents = 256
	labels := m.Labels[:min(m.Len(), examined)]
	changesAt := func(stride int) float64 {
		changes := 0
		for row, label := range labels[stride:] {
			changes += int(min(label^labels[row], 1))
		}
		return float64(changes+1) / float64(len(labels)-stride)
	}
	if len(labels) < fewRows {
		return nil
	}
	agents, fewest := 1, changesAt(1)/2
	for stride := 2; stride <= min(mostAgents, len(labels)/8); stride++ {
		// A multiple of the round does nearly as well, and must not win by chance.
		if changes := changesAt(stride); changes < fewest {
			agents, fewest = stride, changes/2
		}
	}
	if agents == 1 || sticky(m, ActionRuns(m.Labels)) {
		return nil
	}
	ids := make([]int32, m.Len())
	for row := range ids {
		ids[row] = int32(row % agents)
	}
	return ids
}
