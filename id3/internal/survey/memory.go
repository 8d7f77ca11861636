package survey

import (
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/runtime"
)

// remember offers the features that take memory.
func (v *view) remember(ctx context.Context) {
	timers := slices.Concat(v.past.OfInputs(v.inputs), v.sinceQuestions())
	// The previous action is an input only where it was asked for, in place of all these.
	if !slices.ContainsFunc(v.inputs, func(f *feature.Feature) bool { return choices.IsPrevious(f.Input) }) {
		doing := feature.Distinct(v.echoed, v.past.Doings(), v.past.DoingOthers())
		if v.Modes {
			// A timer can often pass for a mode that is about as long each time, so modes go first.
			v.chosen = v.chosen.Offer(ctx, doing)
			v.offerDerived(ctx, &v.searched)
		}
		timers = slices.Concat(timers, doing, v.past.OfActions(), v.past.SharedCooldowns())
	}
	if !v.Modes {
		timers = slices.DeleteFunc(timers, IsMode)
	}
	if v.chosen = v.chosen.Offer(ctx, timers); v.Unscreened {
		v.spare = timers
	}
	if !slices.ContainsFunc(v.chosen.Extra, func(f *feature.Feature) bool { return f.Remembers }) {
		return
	}
	// A derived number, or a test that sets a timer, may stand out only now that memory does the rest.
	v.offerDerived(ctx, &v.searchedWithMemory, slices.DeleteFunc(slices.Clone(timers), IsMode)...)
	v.chosen = v.chosen.Offer(ctx, slices.Concat(timers, v.sinceQuestions()))
	v.moveQuestions(ctx)
}

// IsMode reports whether a feature asks what the agent was doing.
func IsMode(f *feature.Feature) bool {
	return f.OfActions && (f.Test != nil || f.Value.Test != nil)
}

// sinceQuestions returns the times since the draft's most telling tests held.
func (v *view) sinceQuestions() (timers []*feature.Feature) {
	const most = 3
	for _, q := range v.chosen.Draft.Questions(most) {
		timers = append(timers, v.past.SinceTest(q.Of, q.Test)...)
	}
	return timers
}

// moveQuestions tries other thresholds for each chosen time since a number was high or low. It
// began as that of a test in the tree, but the code may have one of its own.
func (v *view) moveQuestions(ctx context.Context) {
	const steps, rounds = 8, 3
	for _, timer := range slices.Clone(v.chosen.Extra) {
		if !timer.Remembers || timer.Value == nil || timer.Value.Test == nil || timer.Value.Test.Number == nil {
			continue
		}
		of, test := timer.Of[0], *timer.Value.Test
		values := slices.DeleteFunc(of.Values(v.Sampled), math.IsNaN)
		width := (slices.Max(values) - slices.Min(values)) / steps
		for range rounds {
			var moved []*feature.Feature
			for step := -steps / 2; step <= steps/2 && width > 0 && !math.IsInf(width, 0); step++ {
				other, middle := test, test.Number.Value+float64(step)*width
				other.Number = &runtime.Number{Value: round.Between(middle-width/2, middle+width/2)}
				moved = append(moved, v.past.SinceTest(of, other)[0])
			}
			v.chosen = v.chosen.Offer(ctx, moved)
			at := slices.IndexFunc(v.chosen.Extra, func(f *feature.Feature) bool { return slices.Contains(moved, f) })
			if at >= 0 {
				test = *v.chosen.Extra[at].Value.Test
			}
			width /= steps / 2
		}
	}
}

// tellUnknown marks the first rows of each life that was picked up as no evidence: until every
// timer that the draft tests has been set, or has run past all that it is compared with.
func (v *view) tellUnknown() {
	remembered := slices.DeleteFunc(v.features(), func(f *feature.Feature) bool { return !f.Remembers })
	if len(remembered) == 0 {
		return
	}
	horizon := v.chosen.Draft.Horizon()
	unset := func(row int32) bool {
		return slices.ContainsFunc(remembered, func(f *feature.Feature) bool {
			return f.Values([]int32{row})[0] == feature.Never
		})
	}
	var unknown []int32
	for _, rows := range v.Play.Sequences {
		for i := 0; i < len(rows) && v.Table.PickedUp(int(rows[0])); i++ {
			if old := v.Play.Clock[rows[i]]-v.Play.Clock[rows[0]] > horizon; i > 0 && (old || !unset(rows[i])) {
				break
			}
			unknown = append(unknown, rows[i])
		}
	}
	// Some evidence must be left to learn from.
	if len(unknown) < len(v.evidence) {
		for _, row := range unknown {
			v.Play.Told[row] = true
		}
	}
}
