package screen

import (
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/feature"
)

// Lag returns how many rows earlier the inputs lie that best explain a play's actions,
// up to about half a second. It is 0 unless another is clearly better.
//
// The features should include what each agent was doing. Rows on which nothing changes
// then cost next to nothing at any lag, and the changes decide.
func (s *Sample) Lag(ctx context.Context, p *choices.Play, features []*feature.Feature) int {
	const longest, untimed, mostRows = 0.55, 4, 90
	most := untimed
	if p.Table.Dt != nil {
		most = min(max(int(math.Round(longest/p.Frame)), 1), mostRows)
	}
	back := func(row int32, lag int) int32 {
		for ; lag > 0 && row >= 0; lag-- {
			row = p.Before[row]
		}
		return row
	}
	rows := slices.DeleteFunc(slices.Clone(s.Rows), func(row int32) bool { return back(row, most) < 0 })
	const fewestRows = 100
	if len(rows) < fewestRows {
		return 0
	}
	drafts := map[int]Draft{}
	best := 0
	try := func(lag int) {
		if _, tried := drafts[lag]; tried || lag < 0 || lag > most {
			return
		}
		sample := newSample(rows, outcome(p.Table))
		sample.inputRows = make([]int32, len(rows))
		for i, row := range rows {
			sample.inputRows[i] = back(row, lag)
		}
		if drafts[lag] = sample.Draft(ctx, features); drafts[lag].Bits < drafts[best].Bits {
			best = lag
		}
	}
	// A logger is a row or two late. A person is later, and less exact, so wide steps
	// cannot miss them.
	const steps = 4
	for _, lag := range []int{0, 1, 2} {
		try(lag)
	}
	for step := 1; step <= steps && (best > 0 || drafts[2].Bits < 1.1*drafts[0].Bits); step++ {
		try(step * most / steps)
	}
	for step := (most + steps) / steps; step > 1 && best > 1; {
		step = (step + 1) / 2
		around := best
		try(around - step)
		try(around + step)
	}
	const clearly = 0.04
	if now := drafts[0]; drafts[best].Bits > (1-clearly)*now.Bits-2*now.leaf {
		return 0
	}
	return best
}
