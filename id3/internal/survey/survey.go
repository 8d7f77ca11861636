// Package survey looks a log over before a tree is learned from it. From quick drafts of a
// sample it proposes a [Guess]: how late the actions are logged, where they were chosen,
// and which kinds of feature matter. The learner then scores whole brains under that guess
// and under others like it.
package survey

import (
	"context"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

// A Request says what to look over.
type Request struct {
	// Table has a row with an action, and Usable lists the inputs that may be tested.
	Table  *dataset.Table
	Usable []int
	// Lists are the inputs that only derived features may read.
	Lists []int
	// Kept names inputs that stay usable, whatever they look like.
	Kept []string
	// InOrder says that each agent's rows follow each other in time.
	InOrder bool
	// Like has lets to offer, and may say which actions are held.
	Like runtime.Definition
	Seed uint64
}

// A Guess is what is assumed of a log. The zero value takes its rows as they are.
type Guess struct {
	timeline.Timing
	// Lengths lets actions end by themselves, and Combos lets them follow others unchosen.
	Lengths, Combos bool
	// Ends says that an action has no length of its own where a few tests foresee its end.
	Ends bool
	// These offer features: numbers that are derived from several inputs, the time since
	// something happened, and what the agent was doing.
	Derived, Timers, Modes bool
	// Unscreened offers all those timers and modes, and not only the ones that paid in a draft.
	// A draft's sample has too few rows of a rare branch to show what it asks.
	Unscreened bool
}

// Retime gives a guess another timing. What was ruled out under the old one is open again.
func (g *Guess) Retime(timing timeline.Timing) {
	if timing != g.Timing {
		*g = richest
		g.Timing = timing
	}
}

// TakeBackEnds lets the actions whose ends were put down to the brain end by themselves again.
func (g *Guess) TakeBackEnds() {
	if g.Ends {
		g.Lengths, g.Combos, g.Ends = true, true, false
	}
}

var richest = Guess{Lengths: true, Combos: true, Ends: true, Derived: true, Timers: true, Modes: true}

// Findings are a log as it stands under one guess.
type Findings struct {
	Guess
	// Table has only the rows on which agents think, each with the action that it led to.
	Table *dataset.Table
	// Play is nil unless the rows are in order.
	Play *choices.Play
	// Usable lists the inputs that may be tested, and Features what may be tested besides.
	Usable   []int
	Features []*feature.Feature
	// Echoes lists the inputs that only show the agent's own last action. They are not Usable.
	Echoes []int
	// Sampled are the rows that drafts were made of.
	Sampled []int32
}

// A Survey keeps what has been worked out of one log, for further guesses.
type Survey struct {
	Request
	// held lists the actions that Like declares so.
	held []int
	// effects lists the inputs that show an action taking effect on its own row.
	effects  []int
	readings map[timeline.Timing]*reading
}

// New returns a survey of a log.
func New(r Request) *Survey {
	s := &Survey{Request: r, readings: map[timeline.Timing]*reading{}}
	for _, action := range r.Like.Actions {
		if action.Held {
			s.held = append(s.held, slices.Index(r.Table.Action.Values, action.Name))
		}
	}
	if r.InOrder {
		s.Table = choices.NameIdleRows(r.Table)
	}
	return s
}

// Richest returns the guess with all that the log shows a sign of.
func (s *Survey) Richest(ctx context.Context) Guess {
	if !s.InOrder {
		return Guess{Derived: true}
	}
	g := richest
	if period := choices.New(s.Table, choices.Options{Endless: s.held}).Period(); period > 1 {
		g.Period = period
	}
	g.Lag = s.lag(ctx, g) * max(g.Period, 1)
	return g
}

// Under returns the log as it stands under a guess.
func (s *Survey) Under(ctx context.Context, g Guess) Findings {
	v := s.look(ctx, g)
	if g.Ends && v.explainEnds(ctx) {
		v = s.look(ctx, g)
	}
	if g.Timers {
		v.remember(ctx)
		v.tellUnknown()
	}
	found := v.Findings
	found.Features, found.Ends = v.features(), g.Ends && v.ended != nil
	return found
}
