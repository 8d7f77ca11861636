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
// the log, so that later steps, timers and transitions count.
//
// Both get the row's inputs, time and result. Where a brain can give the logged
// action, its dice are taken to have fallen that way; where not, it goes its likeliest
// way. A row on which both only go on with an action counts as the row that began it.
func Follow(ctx context.Context, brains *pair.Pair, log *replay.Log) Agreement {
	var total Agreement
	for _, part := range replay.InParts(ctx, log.Sequences(), func(sequences [][]int32) Agreement {
		f := follower{reader: newReader(brains, log), labels: pair.NewLabels(brains)}
		for _, rows := range sequences {
			for i := 0; i < len(rows) && (i%4096 > 0 || ctx.Err() == nil); i++ {
				f.row(rows, i)
			}
		}
		return f.total
	}) {
		total.add(part)
	}
	return total
}

type follower struct {
	*reader
	labels  *pair.Labels
	beliefs [2]outcome.Belief
	// actions are what each brain last gave, and last is how far they then agreed.
	actions [2]int32
	last    float64
	// tried holds the outcomes of each brain for each result.
	tried [3][2][]outcome.Outcome
	total Agreement
}

func (f *follower) row(rows []int32, i int) {
	const mostGuesses = 64
	row, dt := rows[i], core.Micros(f.log.Step(int(rows[i])))
	f.sync(f.log.StateAt(rows[max(i-1, 0)]), i == 0)
	f.load(row)
	for _, m := range f.machines {
		m.Clock, m.Scope.Dt = m.Clock+dt, dt
	}
	played := int32(math.MinInt32)
	if f.log.Action != nil {
		played = f.log.ActionAt(row)
	}
	result, outcomes := f.tick(f.results(rows, i), played)
	f.odds = f.labels.Odds(f.odds, outcomes, f.actions, result)
	same := i > 0 && len(f.odds[0]) == 1 && f.odds[0][0].Action == f.actions[0] && f.actions[0] == f.actions[1]
	running := (result == runtime.Running) != outcomes[0][0].Overruled
	if !same || !running || shared(f.odds) < 1 {
		f.last = shared(f.odds)
	}
	f.total.count(f.log.Weight(row), f.last, f.unreadable)
	for side := range f.beliefs {
		f.actions[side] = likeliest(outcomes[side], played, outcomes[1-side])
		gave := func(o *outcome.Outcome) bool { return o.Action == f.actions[side] }
		f.beliefs[side] = outcome.Given(outcomes[side], gave).Merged().Trimmed(mostGuesses)
	}
}

// sync makes both agents anew at the start of a sequence, and where the log names a
// state of the first brain that neither is in.
func (f *follower) sync(logged int32, first bool) {
	at := slices.IndexFunc(f.pair.States, func(s pair.States) bool { return s.Name != "" && s.Of[0] == logged })
	states := f.pair.States[max(at, 0)].Of
	if first || at >= 0 && f.beliefs[0][0].State != states[0] && f.beliefs[1][0].State != states[1] {
		for side, m := range f.machines {
			f.beliefs[side], f.actions[side], m.Clock = m.Sure(states[side]), core.None, 0
		}
	}
}

// results lists how the previous action may stand on a row, the likeliest first.
func (f *follower) results(rows []int32, i int) []runtime.Result {
	log, row := f.log, rows[i]
	switch {
	case log.Results != nil:
		return log.Results[row : row+1]
	case i == 0 || log.Action == nil:
		return []runtime.Result{runtime.Success}
	case log.ActionAt(row) != log.ActionAt(rows[i-1]):
		return []runtime.Result{runtime.Success, runtime.Running, runtime.Failure}
	case log.Started != nil && log.Started[row]:
		return []runtime.Result{runtime.Success, runtime.Failure}
	case log.Started != nil:
		return []runtime.Result{runtime.Running}
	}
	return []runtime.Result{runtime.Running, runtime.Success}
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
