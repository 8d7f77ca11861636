package compare

import (
	"cmp"
	"context"
	"slices"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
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
	var sides [2]*replayer
	var errs [2]error
	parallel.Each(2, func(side int) {
		sides[side], errs[side] = newReplayer(ctx, unfold.Compile(new(brains.Brains[side].Definition())), table)
	})
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	p := &bothPlayed{log: sides[0].log, states: [2]func(int32) int32{sides[0].states(), sides[1].states()}, review: Review{Findings: []Finding{}, Unreached: []int{}}}
	if table.Action != nil {
		if p.design = opts.Design; p.design == "" {
			p.design = designSide(sides, brains.Learned)
		}
		side := slices.Index([]Side{SideA, SideB}, p.design)
		p.review = reviewSide(sides[side].audit(), side, sides[1-side])
	}
	if opts.Traffic {
		p.traffic = [2]LineRows{sides[0].traffic(), sides[1].traffic()}
	}
	return p, nil
}

// states returns a function that gives the brain's state on a row: the log's
// word for it, or else where a replay has it.
func (r *replayer) states() func(row int32) int32 {
	if len(r.program.States) == 1 || r.log.HasStates() || r.log.Action == nil {
		return func(row int32) int32 { return max(0, r.log.StateAt(row)) }
	}
	states := make([]int32, r.log.Len())
	gather(r, r.stretches, func(*replay.Follower) bool { return true }, func(_ bool, f *replay.Follower, s *replay.Step) {
		states[s.Row] = f.Nodes[s.Place].State
	})
	return func(row int32) int32 { return states[row] }
}

// reviewSide returns an audit's review, with the lines of both brains.
func reviewSide(audit *auditor, side int, other *replayer) Review {
	review, rows := audit.review()
	parallel.Each(len(review.Findings), func(i int) {
		f := &review.Findings[i]
		if f.LinesB = other.linesAt(rows[i]); side == 1 {
			f.LinesA, f.LinesB = f.LinesB, f.LinesA
		}
	})
	return review
}

// designSide guesses which brain is the design.
func designSide(sides [2]*replayer, learned [2]bool) Side {
	var surprises [2]float64
	if learned[0] == learned[1] {
		parallel.Each(2, func(side int) { surprises[side] = sides[side].surprise() })
	}
	if learned[0] != learned[1] && learned[1] || learned[0] == learned[1] && surprises[0] >= surprises[1] {
		return SideA
	}
	return SideB
}

// surprise is how unlikely the brain finds a sample of the log.
func (r *replayer) surprise() float64 {
	const enough, noise = 30_000, 0.001
	var rows, sum float64
	sure, f := replay.Verdict{Odds: 1, Fair: true}, r.log.NewFollower(r.program)
	miss := shift(replay.Verdict{Fair: true}, sure, noise)
	f.Skim = func(arrivals []replay.Arrival) int {
		for _, a := range arrivals {
			if rows++; a.Decided && a.Missed {
				sum += miss
			}
		}
		return len(arrivals)
	}
	f.Follow(replay.Sample(r.stretches, enough), func(s *replay.Step) {
		if rows++; s.Decided {
			sum += shift(s.Verdict, sure, noise)
		}
	})
	return sum / rows
}

// linesAt returns the lines on which a fresh agent ends on some rows.
func (r *replayer) linesAt(rows []int32) []int {
	f := r.log.NewFollower(r.program)
	var lines []int
	for _, row := range rows {
		f.Load(row)
		fresh := f.Fresh(max(0, r.log.StateAt(row)))
		lines = leafLines(lines, r.program, f.Tick(nil, &fresh, runtime.Success))
	}
	return sortedSet(lines)
}
