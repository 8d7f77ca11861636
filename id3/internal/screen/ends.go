package screen

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/internal/text/cell"
)

// EndsExplained reports whether a few tests on some features foresee where the runs of
// an action of fixed length end. It then has no end of its own: a search lasts three
// seconds because the brain counts them, and a patrol because its path is that long.
func EndsExplained(ctx context.Context, p *choices.Play, action int, features []*feature.Feature) bool {
	const mostRuns, mostOthers = 250, 1000
	var ends, near, others []int32
	for _, r := range p.Runs {
		if r.Action != action || !p.RanOut(r, p.Lengths[action]) || len(ends) == mostRuns {
			continue
		}
		ends = append(ends, r.Next)
		for i, row := range r.Rows[1:] {
			if p.Starts[row] || i == len(r.Rows)-2 {
				near = append(near, row)
			} else {
				others = append(others, row)
			}
		}
	}
	if len(ends) == 0 {
		return false
	}
	// A timer that is set while the action runs, as by its blow landing, is its effect.
	features = slices.DeleteFunc(slices.Clone(features), func(f *feature.Feature) bool {
		if !f.Remembers || !f.IsNumber() {
			return false
		}
		within := slices.DeleteFunc(f.Values(ends), func(seconds float64) bool {
			return seconds > p.Lengths[action].Seconds-1.5*p.Frame
		})
		return 10*len(within) > len(ends)
	})
	rows := slices.Concat(ends, near, matrix.Draw(others, mostOthers, rand.New(rand.NewPCG(0, 1))))
	slices.Sort(rows)
	hasEnded := func(row int32) int { return cell.Bit(p.Action(row) != action) }
	root := newSample(rows, hasEnded).Draft(ctx, features).root
	const fewLeaves, fewErrors = 6, 0.2
	return root.Leaves() <= fewLeaves && float64(root.Errors()) <= fewErrors*float64(len(ends))
}
