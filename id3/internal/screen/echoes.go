package screen

import (
	"maps"
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/text/cell"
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
		now, then := in.Values(rows), in.Values(column.Pick(p.Before, rows))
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

// RepeatedActions tells whether an input only repeats the action of the row before, as the
// velocity of a character with one speed does. It then returns the actions that lead to each
// of its values, and otherwise nil.
//
// A cause, such as seeing the player, goes with the action too. But it changes on the row
// where the action does, and a repeat on the row after.
func RepeatedActions(p *choices.Play, in *feature.Feature) (groups [][]int) {
	const mostRuns, fewestRows, nearlyAll = 1000, 20, 0.95
	if !p.Frames { // what a turn leaves behind is the state of the game
		return nil
	}
	// The first row of a run shows the action before it, and the second and the last its own.
	var rows []int32
	for i := 0; i < len(p.Runs); i += len(p.Runs)/mostRuns + 1 {
		if r := p.Runs[i]; !r.First {
			rows = append(rows, r.Rows[0], r.Rows[min(1, len(r.Rows)-1)], r.Rows[len(r.Rows)-1])
		}
	}
	rows = slices.Compact(rows)
	type pair struct {
		action int
		value  float64
	}
	values, counts, usual := in.Values(rows), map[pair]int{}, map[int]float64{}
	for i, row := range rows {
		seen := pair{p.Action(p.Before[row]), values[i]}
		counts[seen]++
		if counts[seen] >= counts[pair{seen.action, usual[seen.action]}] {
			usual[seen.action] = seen.value
		}
	}
	var right, changes, rightOnChanges float64
	for i, row := range rows {
		before := usual[p.Action(p.Before[row])]
		same := feature.Truth(values[i] == before)
		right += same
		if usual[p.Action(row)] != before {
			changes, rightOnChanges = changes+1, rightOnChanges+same
		}
	}
	if changes < fewestRows || rightOnChanges < nearlyAll*changes || right < nearlyAll*float64(len(rows)) {
		return nil
	}
	byValue := map[float64][]int{}
	for _, action := range slices.Sorted(maps.Keys(usual)) {
		if p.Names[action] != cell.NoAction {
			byValue[usual[action]] = append(byValue[usual[action]], action)
		}
	}
	return slices.SortedFunc(maps.Values(byValue), slices.Compare)
}
