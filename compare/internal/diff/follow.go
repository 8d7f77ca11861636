package diff

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/exact/outcome"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/runtime"
)

// Follow measures the agreement of two brains that each keep their own memory along
// the frames of a log, so that later steps, timers and transitions count.
//
// Both get the frame's inputs, time and result. Where a brain can give the logged
// action, its dice are taken to have fallen that way; where not, it goes its likeliest
// way. A frame on which both only go on with an action counts as the one that began it.
// One that rests on what either remembers from before a gap does not count.
func Follow(ctx context.Context, brains *pair.Pair, sides [2]*replay.Play) (total Agreement) {
	// A brain that fits the log badly may fit it best with its rows in no order, or with most left out.
	lag := max(sides[0].Lag, sides[1].Lag)
	sides = [2]*replay.Play{sides[0].InOrder(lag), sides[1].InOrder(lag)}
	play, unknown := sides[0], unknownRows(ctx, sides)
	for _, part := range replay.InParts(ctx, play.Lives(), func(lives []replay.Stretch) Agreement {
		f := follower{reader: newReader(brains, play.Log), labels: pair.NewLabels(brains)}
		var sum Agreement
		for _, life := range lives {
			for frame := range play.Frames(life) {
				if ctx.Err() != nil {
					break
				}
				if f.follow(frame); !unknown[frame.Row] {
					sum.count(play.Weight(frame.Row), f.last, f.unreadable)
				}
			}
		}
		return sum
	}) {
		total.add(part)
	}
	return total
}

// unknownRows marks the rows on which the replay of either brain rests on unknown memory.
func unknownRows(ctx context.Context, sides [2]*replay.Play) []bool {
	unknown := make([]bool, sides[0].Len())
	for _, play := range sides {
		pickedUp := slices.DeleteFunc(slices.Clone(play.Stretches), func(s replay.Stretch) bool { return !s.PickedUp })
		mark := func(marks []bool, s *replay.Step) { marks[s.Row] = marks[s.Row] || play.RestsOnUnknown(s) }
		replay.Gather(ctx, play.Design(), pickedUp, func() []bool { return unknown }, mark)
	}
	return unknown
}

type follower struct {
	*reader
	labels  *pair.Labels
	beliefs [2]outcome.Belief
	// actions are what each brain last gave, and last is how far they then agreed.
	actions [2]int32
	last    float64
	// state is the one that the log had on the frame before.
	state int32
	// origin is the clock at which both agents were made.
	origin int64
	// tried holds the outcomes of each brain for each result.
	tried [3][2][]outcome.Outcome
}

func (f *follower) follow(frame *replay.Frame) {
	const mostGuesses = 64
	isFirst, clock, dt := frame.Earlier == core.None, frame.Clock, frame.Dt
	if f.log.Dt == nil {
		clock, dt = core.Micros(float64(clock)), core.Micros(1) // the clock counts rows, and each is a second
	}
	if isFirst {
		f.state = frame.State
	}
	f.sync(isFirst, clock-dt)
	f.state = frame.State
	f.load(frame.Row)
	for _, m := range f.machines {
		m.Clock, m.Scope.Dt = clock-f.origin, dt
	}
	played := int32(math.MinInt32)
	if f.log.Action != nil {
		played = frame.Action
	}
	result, outcomes := f.tick(f.results(frame), played)
	f.odds = f.labels.Odds(f.odds, outcomes, f.actions, result)
	same := !isFirst && len(f.odds[0]) == 1 && f.odds[0][0].Action == f.actions[0] && f.actions[0] == f.actions[1]
	running := (result == runtime.Running) != outcomes[0][0].Overruled
	if !same || !running || shared(f.odds) < 1 {
		f.last = shared(f.odds)
	}
	for side := range f.beliefs {
		f.actions[side] = likeliest(outcomes[side], played, outcomes[1-side])
		gave := func(o *outcome.Outcome) bool { return o.Action == f.actions[side] }
		f.beliefs[side] = outcome.Given(outcomes[side], gave).Merged().Trimmed(mostGuesses)
	}
}

// sync makes both agents anew at the start of a life, and where the log names a
// state of the first brain that neither is in.
func (f *follower) sync(first bool, clock int64) {
	at := slices.IndexFunc(f.pair.States, func(s pair.States) bool { return s.Name != "" && s.Of[0] == f.state })
	states := f.pair.States[max(at, 0)].Of
	if first || at >= 0 && f.beliefs[0][0].State != states[0] && f.beliefs[1][0].State != states[1] {
		for side, m := range f.machines {
			f.beliefs[side], f.actions[side], f.origin = m.Sure(states[side]), core.None, clock
		}
	}
}

// results lists those that each ending allows, the likeliest first.
var results = [...][]runtime.Result{
	replay.Running:      {runtime.Running},
	replay.Succeeded:    {runtime.Success},
	replay.Failed:       {runtime.Failure},
	replay.Ended:        {runtime.Success, runtime.Failure},
	replay.MayHaveEnded: {runtime.Success, runtime.Running, runtime.Failure},
	replay.Changed:      {runtime.Success, runtime.Running, runtime.Failure},
}

func (f *follower) results(frame *replay.Frame) []runtime.Result {
	if frame.Ending == replay.Running && f.log.Started == nil && f.log.Results == nil {
		return []runtime.Result{runtime.Running, runtime.Success} // it may have begun again unseen
	}
	return results[frame.Ending]
}

// tick takes the first result with which either brain can give the logged action, or else the first.
func (f *follower) tick(results []runtime.Result, played int32) (runtime.Result, [2][]outcome.Outcome) {
	for i, result := range results {
		both := f.try(result)
		if !gives(both[0], played) && !gives(both[1], played) {
			continue
		}
		// The log cannot tell an action that goes on from one that is chosen again. That
		// must not hide a brain that would have chosen otherwise, as once a cooldown is over.
		if i == 0 && result == runtime.Running && len(results) > 1 {
			if again := f.try(runtime.Success); restarts(again[0], played, true) && restarts(again[1], played, false) ||
				restarts(again[0], played, false) && restarts(again[1], played, true) {
				return runtime.Success, again
			}
		}
		return result, both
	}
	return results[0], f.tried[results[0]]
}

func (f *follower) try(result runtime.Result) [2][]outcome.Outcome {
	both := &f.tried[result]
	for side, m := range f.machines {
		both[side] = m.Tick(both[side][:0], f.beliefs[side], result)
	}
	return *both
}

// restarts reports whether a tree is sure to start again, and then to choose an action or else sure not to.
func restarts(outcomes []outcome.Outcome, action int32, chooses bool) bool {
	return !slices.ContainsFunc(outcomes, func(o outcome.Outcome) bool {
		return !o.Restarted || (o.Action == action) != chooses
	})
}

func gives(outcomes []outcome.Outcome, action int32) bool {
	return slices.ContainsFunc(outcomes, func(o outcome.Outcome) bool { return o.Action == action })
}

// likeliest returns the action that a brain is taken to give: the logged one, or else
// one that the other brain can give too.
func likeliest(own []outcome.Outcome, played int32, other []outcome.Outcome) int32 {
	if gives(own, played) {
		return played
	}
	mine, theirs := outcome.OddsOf(nil, own), outcome.OddsOf(nil, other)
	common := func(c odds.Chance) float64 { return math.Round(odds.Spread{c}.Shared(theirs) / 1e-9) }
	return slices.MaxFunc(mine, func(a, b odds.Chance) int {
		if common(a) > 0 || common(b) > 0 {
			return cmp.Compare(common(a), common(b))
		}
		return cmp.Compare(a.Odds, b.Odds)
	}).Action
}
