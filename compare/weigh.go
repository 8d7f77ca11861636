package compare

import (
	"cmp"
	"regexp"
	"slices"
	"sync"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/walk"
	"github.com/playtree/playtree/runtime"
)

// compareOn compares the brains, weighs the result by a log, and reviews the
// design. The review needs little of the rest, so it runs beside it.
func (c *comparer) compareOn(table *dataset.Table, opts Options) error {
	var sides [2]*replayer
	var errs [2]error
	parallel.Each(2, func(side int) { sides[side], errs[side] = newReplayer(c.ctx, c.programs[side], table) })
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	r, counted := c.result, make(chan struct{})
	var beside sync.WaitGroup
	if table.Action != nil {
		if r.Design = opts.Design; r.Design == "" {
			r.Design = designSide(sides, c.learned)
		}
		side := slices.Index([]Side{SideA, SideB}, r.Design)
		sides[side].entries = make([]int32, table.Len())
		beside.Go(func() {
			audit := sides[side].audit()
			<-counted // which fills the entries
			r.Review = reviewSide(audit, side, sides[1-side])
		})
	}
	c.compareExactly()
	c.countRows(sides)
	close(counted)
	c.listDifferences()
	if opts.Traffic {
		r.TrafficA, r.TrafficB = sides[0].traffic(), sides[1].traffic()
	}
	beside.Wait()
	return nil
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

// learnedNote is how the comment on a learned leaf begins.
var learnedNote = regexp.MustCompile(`^\s*[\d,.]+ rows?\b`)

// looksLearned reports whether a brain has no source text, or a learner's comments.
func looksLearned(b *runtime.Brain) bool {
	def, written, noted := b.Definition(), false, false
	walk.Brain(&def, walk.Visitor{Node: func(n *runtime.Node) {
		written, noted = written || n.Line > 0, noted || learnedNote.MatchString(n.Note)
	}})
	return noted || !written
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
