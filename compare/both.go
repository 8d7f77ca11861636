package compare

import (
	"cmp"
	"context"
	"slices"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/audit"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/internal/replay"
)

// bothPlayed is what a log says of two brains.
type bothPlayed struct {
	// log is bound to the first brain, and so to the inputs and actions of both.
	log *replay.Log
	// states gives each brain's state on a row.
	states  [2]func(row int32) int32
	design  Side
	review  Review
	traffic [2]LineRows
}

// playBoth replays two brains along a log, and reviews the one that is the design.
func playBoth(ctx context.Context, brains *pair.Pair, table *dataset.Table, opts Options) (*bothPlayed, error) {
	var sides [2]*replay.Play
	var errs [2]error
	parallel.Each(2, func(side int) { sides[side], errs[side] = replay.NewPlay(ctx, brains.Brains[side], table) })
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	p := &bothPlayed{log: sides[0].Log, review: Review{Findings: []Finding{}, Unreached: []int{}}}
	for side, play := range sides {
		if p.states[side] = replay.States(ctx, play); opts.Traffic {
			p.traffic[side] = replay.ByLine(ctx, play)
		}
	}
	if table.Action == nil {
		return p, nil
	}
	if p.design = opts.Design; p.design == "" {
		p.design = designSide(ctx, sides, brains.Learned)
	}
	side := slices.Index([]Side{SideA, SideB}, p.design)
	p.review = review(audit.Run(ctx, sides[side]))
	other := sides[1-side].Design()
	for i := range p.review.Findings {
		f := &p.review.Findings[i]
		if f.LinesB = audit.LinesIn(other, *f); side == 1 {
			f.LinesA, f.LinesB = f.LinesB, f.LinesA
		}
	}
	return p, nil
}

// designSide guesses which brain is the design: the one that was not learned, or else the
// one that fits the play less.
func designSide(ctx context.Context, sides [2]*replay.Play, learned [2]bool) Side {
	const sampleRows = 20_000
	costPerRow := func(play *replay.Play) float64 {
		t := play.Design().Tally(ctx, replay.Sample(play.Stretches, sampleRows))
		return t.Cost / t.Rows
	}
	isFirst := learned[1]
	if learned[0] == learned[1] {
		isFirst = costPerRow(sides[0]) >= costPerRow(sides[1])
	}
	if isFirst {
		return SideA
	}
	return SideB
}
