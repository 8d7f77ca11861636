package id3

import (
	"context"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/survey"
	"github.com/playtree/playtree/internal/timeline"
)

// learnBest learns a brain under the richest guess at a log. It then revises each part of the
// guess in turn, and keeps whichever brain has the lower score.
func learnBest(ctx context.Context, opts Options, s *survey.Survey) (*learned, error) {
	richest := s.Richest(ctx)
	best, err := learn(ctx, s.Under(ctx, richest), opts)
	if err != nil {
		return nil, err
	}
	tried := map[survey.Guess]bool{}
	best.markTried(tried)
	for i := 0; i < len(revisions) && !best.isFlawless(); i++ {
		guess := best.restsOn()
		if revisions[i].apply(&guess); tried[guess] || !revisions[i].mayBeat(best) {
			continue
		}
		candidate, err := learn(ctx, s.Under(ctx, guess), opts)
		if err != nil {
			return nil, err
		}
		tried[guess] = true
		if candidate.markTried(tried); candidate.score() < best.score() {
			best, i = candidate, -1 // what it rests on may be revised in turn
		}
	}
	return best, nil
}

func (l *learned) isFlawless() bool {
	return l.verdict.Kind == VerdictExact && l.account.unexplained == 0
}

// markTried marks the guesses that would give the same brain. The plainest is tried all the same
// unless no feature was offered, since one that is not tested may have kept the tree from its best.
func (l *learned) markTried(tried map[survey.Guess]bool) {
	if g := l.restsOn(); g != (survey.Guess{}) || len(l.found.Features) == 0 {
		tried[g] = true
	}
}

// A revision changes a part of a guess. mayBeat says whether that is worth the time to learn.
type revision struct {
	apply   func(*survey.Guess)
	mayBeat func(*learned) bool
}

// revisions ends with the one that takes back all.
var revisions = []revision{
	{func(g *survey.Guess) { g.Modes, g.Unscreened = false, false }, leavesPlayUnexplained},
	{func(g *survey.Guess) { g.TakeBackEnds() }, always},
	{func(g *survey.Guess) { g.Combos = false }, always},
	{func(g *survey.Guess) { g.Timers, g.Modes, g.Unscreened = true, true, true }, looksScripted},
	{func(g *survey.Guess) { g.Timers, g.Modes, g.Unscreened = false, false, false }, goesAstray},
	{func(g *survey.Guess) { g.Lengths, g.Combos = false, false }, goesAstray},
	{func(g *survey.Guess) { g.Retime(timeline.Timing{Period: g.Period}) }, goesAstray},
	{func(g *survey.Guess) { g.Retime(timeline.Timing{Lag: g.Lag}) }, goesAstray},
	{func(g *survey.Guess) { *g = survey.Guess{} }, isInexact},
}

// always is for the parts that no draft has shown to pay.
func always(*learned) bool { return true }

// goesAstray is for the parts that paid in a draft. That has the log's own past at hand, so they
// can lose only where the brain goes wrong without it.
func goesAstray(l *learned) bool {
	const nearlyAlways = 0.99
	return l.inStep() < nearlyAlways
}

// leavesPlayUnexplained is for modes, which can pass for a timer nearly everywhere.
func leavesPlayUnexplained(l *learned) bool { return l.verdict.Kind != VerdictDice || goesAstray(l) }

// isInexact is for the plainest guess, which no other brain may be worse than.
func isInexact(l *learned) bool { return l.verdict.Kind != VerdictExact && leavesPlayUnexplained(l) }

func looksScripted(l *learned) bool {
	return l.verdict.Kind != VerdictPartial && !l.isStaircase()
}

// restsOn returns the parts of its guess that a brain makes use of.
func (l *learned) restsOn() survey.Guess {
	g := survey.Guess{Timing: l.found.Timing, Ends: l.found.Ends}
	if p := l.found.Play; p != nil {
		g.Combos = len(p.Followers)+len(p.Times) > 0
		g.Lengths = g.Combos || l.found.Lengths && p.ReadsLengths()
	}
	var add func(f *feature.Feature)
	add = func(f *feature.Feature) {
		g.Derived = g.Derived || f.Input == nil && !f.Remembers
		g.Timers = g.Timers || f.Remembers
		g.Modes = g.Modes || survey.IsMode(f)
		for _, part := range f.Of {
			add(part)
		}
	}
	for _, f := range l.features {
		if l.writer.tested[f.Key] {
			add(f)
		}
	}
	g.Unscreened = g.Timers && l.found.Unscreened
	return g
}
