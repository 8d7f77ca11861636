package screen

import (
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/lists"
)

// Lag returns how many rows earlier the inputs lie that best explain a play's actions,
// up to about half a second. It is 0 unless another is clearly better. foreseen says that
// the inputs there explain much that what the agent was doing does not.
//
// The features should include what each agent was doing. Rows on which nothing changes
// then cost next to nothing at any lag, and the changes decide. That finds a program's lag,
// which is exact. A person changes at no exact moment, and what they were doing stands in
// for what they saw, so that all lags up to theirs cost about the same. Theirs is the one
// that does best on the inputs alone.
func (s *Sample) Lag(ctx context.Context, p *choices.Play, features []*feature.Feature) (lag int, foreseen bool) {
	const longest, untimed, mostRows = 0.55, 4, 90
	most := untimed
	if p.Table.Dt != nil {
		most = min(max(int(math.Round(longest/p.Frame)), 1), mostRows)
	}
	rows := slices.DeleteFunc(slices.Clone(s.Rows), func(row int32) bool { return earlier(p, row, most) < 0 })
	const fewestRows = 100
	if len(rows) < fewestRows {
		return 0, false
	}
	changes := &lagSearch{ctx: ctx, play: p, rows: rows, features: features, most: most, drafts: map[int]Draft{}}
	lag = changes.settle()
	doing := changes.with(func(f *feature.Feature) bool { return f.OfActions })
	const explained = 0.6
	return lag, lag > 0 && changes.bits(lag) <= explained*doing.bits(lag)
}

// settle returns a program's lag where one is exact, and otherwise a person's.
func (s *lagSearch) settle() int {
	for _, lag := range []int{0, 1, 2} { // a logger is a row or two late
		s.try(lag)
	}
	const exact, same = 1.1, 1.06
	if s.best < 2 && s.bits(s.best+1) > exact*s.bits(s.best) {
		return s.clearBest()
	}
	inputs := s.with(func(f *feature.Feature) bool { return !f.OfActions })
	if lag := inputs.narrow(); lag > 0 && s.bits(lag) <= same*s.bits(s.best) {
		return lag
	}
	return s.narrow()
}

// with returns a new search of the same rows, with only some of the features.
func (s lagSearch) with(keep func(*feature.Feature) bool) *lagSearch {
	s.features = slices.DeleteFunc(slices.Clone(s.features), func(f *feature.Feature) bool { return !keep(f) })
	s.drafts, s.best = map[int]Draft{}, 0
	return &s
}

// earlier returns an agent's row so many before one, or -1.
func earlier(p *choices.Play, row int32, lag int) int32 {
	for ; lag > 0 && row >= 0; lag-- {
		row = p.Before[row]
	}
	return row
}

// A lagSearch drafts the same rows at several lags.
type lagSearch struct {
	ctx        context.Context
	play       *choices.Play
	rows       []int32
	features   []*feature.Feature
	drafts     map[int]Draft
	most, best int
}

func (s *lagSearch) try(lag int) {
	if _, tried := s.drafts[lag]; tried || lag < 0 || lag > s.most {
		return
	}
	sample := newSample(s.rows, Outcome(s.play.Table))
	sample.inputRows = lists.Map(s.rows, func(row int32) int32 { return earlier(s.play, row, lag) })
	if s.drafts[lag] = sample.Draft(s.ctx, s.features); s.drafts[lag].Bits < s.drafts[s.best].Bits {
		s.best = lag
	}
}

func (s *lagSearch) bits(lag int) float64 {
	s.try(lag)
	return s.drafts[lag].Bits
}

// narrow tries lags in wide steps, and then in ever finer ones around the best.
func (s *lagSearch) narrow() int {
	const steps = 4
	for step := range steps + 1 {
		s.try(step * s.most / steps)
	}
	for step := (s.most + steps) / steps; step > 1; {
		step = (step + 1) / 2
		around := s.best
		s.try(around - step)
		s.try(around + step)
	}
	return s.clearBest()
}

func (s *lagSearch) clearBest() int {
	const clearly = 0.04
	if now := s.drafts[0]; s.drafts[s.best].Bits > (1-clearly)*now.Bits-2*now.leaf {
		return 0
	}
	return s.best
}
