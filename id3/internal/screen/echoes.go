package screen

import (
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/feature"
)

// JumpsWithActions reports whether an input moves, on many of the rows where the action
// changes, by more than it nearly ever does in the middle of a run.
func JumpsWithActions(p *choices.Play, in *feature.Feature) bool {
	const mostRuns, fewestRuns = 500, 20
	var changes, middles []int32
	for i := 0; i < len(p.Runs); i += len(p.Runs)/mostRuns + 1 {
		r := p.Runs[i]
		if !r.First {
			changes = append(changes, r.Rows[0])
		}
		if len(r.Rows) > 2 {
			middles = append(middles, r.Rows[len(r.Rows)/2+i%2*(len(r.Rows)/4)])
		}
	}
	if min(len(changes), len(middles)) < fewestRuns {
		return false
	}
	steps := func(rows []int32) []float64 {
		before := make([]int32, len(rows))
		for i, row := range rows {
			before[i] = p.Before[row]
		}
		now, then := in.Values(rows), in.Values(before)
		for i := range now {
			if now[i] = math.Abs(now[i] - then[i]); math.IsNaN(now[i]) {
				now[i] = 0
			}
		}
		return now
	}
	const further, many = 2, 0.3
	usual := slices.Sorted(slices.Values(steps(middles)))[len(middles)*9/10]
	jumps := slices.DeleteFunc(steps(changes), func(step float64) bool { return step <= further*usual })
	return float64(len(jumps)) >= many*float64(len(changes))
}
