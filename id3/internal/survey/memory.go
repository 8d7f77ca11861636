package survey

import (
	"context"
	"slices"

	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/feature"
)

// remember adds the tiers of features that take memory.
func (v *view) remember(ctx context.Context) {
	timers := slices.Concat(v.past.OfInputs(v.inputs), v.sinceQuestions())
	forgetful := v.chosen
	// The previous action is an input only where it was asked for, in place of all these.
	if !slices.ContainsFunc(v.inputs, func(f *feature.Feature) bool { return choices.IsPrevious(f.Input) }) {
		// A timer can often pass for a mode that is about as long each time, so modes go first.
		doing := slices.Concat(v.past.Doings(), v.past.DoingOthers())
		v.chosen = v.chosen.Offer(ctx, slices.Concat(doing, v.derived))
		timers = slices.Concat(timers, doing, v.past.OfActions())
	}
	v.offerTimers(ctx, timers)
	v.addTier(v.modes()...)
	// A mode can pass for a timer too, if it seldom ends: a draft is then content with one that never does.
	if slices.ContainsFunc(v.chosen.Extra, isMode) {
		v.WithoutModes = func() []*feature.Feature {
			v.chosen = forgetful
			v.offerTimers(ctx, slices.DeleteFunc(timers, isMode))
			return feature.Distinct(v.lets, v.chosen.Extra)
		}
	}
}

// isMode reports whether a feature asks what the agent was doing.
func isMode(f *feature.Feature) bool {
	return f.OfActions && (f.Test != nil || f.Op == feature.OpWhile || f.Value.Test != nil)
}

func (v *view) offerTimers(ctx context.Context, timers []*feature.Feature) {
	v.chosen = v.chosen.Offer(ctx, slices.Concat(timers, v.derived))
	// A test that sets a timer may stand out only now that a stand-in for the timer does the rest.
	if slices.ContainsFunc(v.chosen.Extra, func(f *feature.Feature) bool { return f.OfActions }) {
		v.chosen = v.chosen.Offer(ctx, v.sinceQuestions())
	}
}

// sinceQuestions returns the times since the draft's most telling tests held.
func (v *view) sinceQuestions() (timers []*feature.Feature) {
	const most = 3
	for _, q := range v.chosen.Draft.Questions(most) {
		timers = append(timers, v.past.SinceTest(q.Of, q.Test)...)
	}
	return timers
}

// modes returns each of the draft's most telling numbers, while it is doing each action
// that it asks about. A draft is too greedy to show their worth, so they are not screened.
func (v *view) modes() (features []*feature.Feature) {
	const mostNumbers, most = 3, 6
	numbers := slices.DeleteFunc(slices.Clone(v.chosen.Draft.Features), func(f *feature.Feature) bool {
		return !f.IsNumber() || f.Remembers || f.Optional()
	})
	for _, doing := range v.chosen.Extra {
		for _, number := range numbers[:min(len(numbers), mostNumbers)] {
			if doing.Test != nil && len(features) < most {
				features = append(features, feature.While(doing, number))
			}
		}
	}
	return features
}
