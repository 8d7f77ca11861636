package audit

import (
	"maps"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/round"
)

// rangeProposals returns an edit for each wait or count whose lengths in play do not fill its range.
func rangeProposals(t *trace) (edits []edit) {
	const strayShare = 0.02
	m := t.model
	for _, id := range slices.Sorted(maps.Keys(t.lasted)) {
		r, lasted := m.Ranges[id], t.lasted[id]
		if len(lasted) < 2*leastEvents {
			continue
		}
		tos := slices.Sorted(slices.Values(lists.Map(lasted, func(s span) float64 { return s.to })))
		froms := slices.Sorted(slices.Values(lists.Map(lasted, func(s span) float64 { return s.from })))
		strays := int(strayShare * float64(len(lasted)))
		shortest := tos[strays]
		longest := max(shortest, froms[len(lasted)-1-strays])
		// Even spread, the ends lie this far beyond the outermost lengths.
		room := (longest-shortest)*(2*strayShare+6/float64(len(lasted))) + m.Play.Frame
		end := func(number int32, lo, hi float64) move {
			if isCount(m.Program, number) {
				lo, hi = math.Ceil(lo), math.Floor(hi)
			}
			if own := m.Values[number]; own >= lo-m.Play.Tolerance(own) && own <= hi+m.Play.Tolerance(own) {
				return move{number, own, own, own}
			}
			return move{number, round.Between(lo, hi), lo, hi}
		}
		least := end(r.Least, max(shortest/2, shortest-room), shortest)
		most := end(r.Most, longest, longest+room)
		if least.to != m.Values[r.Least] || most.to != m.Values[r.Most] {
			edits = append(edits, edit{test: none, moves: []move{least, most}, gain: float64(len(lasted))})
		}
	}
	return edits
}
