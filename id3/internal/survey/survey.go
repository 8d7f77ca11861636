// Package survey looks a log over before a tree is learned from it. It settles how late
// the actions are logged and where they were chosen, and lists the features that seem to
// pay for themselves. Drafts of a sample decide all of that, so the list is a short list:
// held-out play has the last word.
package survey

import (
	"context"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/derive"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/memory"
	"github.com/playtree/playtree/id3/internal/screen"
	"github.com/playtree/playtree/internal/timing"
	"github.com/playtree/playtree/runtime"
)

// A Request says what to look over.
type Request struct {
	// Table has a row with an action, and Usable lists the inputs that may be tested.
	Table  *dataset.Table
	Usable []int
	// InOrder says that each agent's rows follow each other in time.
	InOrder bool
	// Like has lets to offer, and may say which actions are held.
	Like runtime.Definition
	Seed uint64
}

// Findings are what a survey settles.
type Findings struct {
	// Table has each action beside the inputs of Lag rows earlier.
	Table *dataset.Table
	Lag   int
	// Play is nil unless the rows are in order.
	Play *choices.Play
	// Usable lists the inputs that may be tested.
	Usable []int
	// Tiers runs from the plainest to the richest.
	Tiers []Tier
	// Sampled are the rows that drafts were made of.
	Sampled []int32
}

// A Tier is a list of features to offer beside the log's inputs, and what a draft with them costs.
type Tier struct {
	Features []*feature.Feature
	Bits     float64
}

// Of surveys a log.
func Of(ctx context.Context, r Request) Findings {
	var endless []int
	for _, action := range r.Like.Actions {
		if action.Held {
			endless = append(endless, slices.Index(r.Table.Action.Values, action.Name))
		}
	}
	v := look(ctx, r, endless)
	if !r.InOrder {
		return v.Findings
	}
	lag := v.lag(ctx)
	if lag > 0 {
		r.Table, _ = timing.Shift(r.Table, lag)
		v = look(ctx, r, endless)
	}
	if explained := v.explainedEnds(ctx); explained != nil {
		v = look(ctx, r, append(endless, explained...))
	}
	v.remember(ctx)
	v.Lag = lag
	return v.Findings
}

// A view is a log with its choices, as far as it has been surveyed.
type view struct {
	Findings
	past   *memory.Past
	sample *screen.Sample
	// inputs has the most telling first.
	inputs, lets, derived []*feature.Feature
	chosen                screen.Selection
}

// look finds a log's choices, and the derived features that pay without any memory.
func look(ctx context.Context, r Request, endless []int) *view {
	v := &view{Findings: Findings{Table: r.Table, Usable: r.Usable}}
	var given []*feature.Feature
	if r.InOrder {
		v.Play = choices.New(r.Table, endless)
		v.past, v.sample = memory.Of(v.Play), screen.OfPlay(v.Play, r.Seed)
		given = v.past.OfState()
	} else {
		v.sample = screen.OfRows(r.Table, r.Seed)
	}
	// On frames, the previous action is a way to copy, and "doing" says all that it could.
	if v.Play != nil && v.Play.Frames && r.Table.Started == nil {
		v.Usable = slices.DeleteFunc(slices.Clone(r.Usable), func(j int) bool { return choices.IsPrevious(r.Table.Inputs[j]) })
	}
	var inputs []*feature.Feature
	for _, j := range v.Usable {
		inputs = append(inputs, feature.Plain(r.Table.Inputs[j]))
	}
	v.lets, v.Sampled = lets(r.Like, r.Table, v.Play), v.sample.Rows
	v.chosen = v.sample.Begin(ctx, slices.Concat(inputs, v.lets, given))
	v.Tiers = []Tier{{v.lets, v.chosen.Draft.Bits}}
	ranked := slices.DeleteFunc(slices.Clone(v.chosen.Base), func(f *feature.Feature) bool { return !slices.Contains(inputs, f) })
	v.inputs = slices.Concat(ranked, slices.DeleteFunc(slices.Clone(inputs), func(f *feature.Feature) bool { return slices.Contains(ranked, f) }))

	place := map[*feature.Feature]int{}
	for j, in := range inputs {
		place[in] = j
	}
	var doubtful []*feature.Feature
	for _, f := range derive.Candidates(v.inputs, v.Sampled, func(f *feature.Feature) int { return place[f] }) {
		if f.Doubtful {
			doubtful = append(doubtful, f)
		} else {
			v.derived = append(v.derived, f)
		}
	}
	v.chosen = v.chosen.Offer(ctx, v.derived).Offer(ctx, doubtful)
	v.addTier()
	return v
}

func (v *view) addTier() {
	last := v.Tiers[len(v.Tiers)-1]
	if slices.ContainsFunc(v.chosen.Extra, func(f *feature.Feature) bool { return !slices.Contains(last.Features, f) }) {
		v.Tiers = append(v.Tiers, Tier{slices.Concat(v.lets, v.chosen.Extra, v.modes()), v.chosen.Draft.Bits})
	}
}

func (v *view) lag(ctx context.Context) int {
	if !v.Play.Frames || v.Table.Results != nil && v.Table.Started != nil { // a recorder writes each tick whole
		return 0
	}
	features := slices.Concat(v.chosen.Base, v.chosen.Extra)
	for _, action := range v.past.Actions() {
		features = append(features, v.past.Doing(action))
	}
	return v.sample.Lag(ctx, v.Play, features)
}

// explainedEnds returns the actions whose fixed length is the brain's doing, or the world's.
func (v *view) explainedEnds(ctx context.Context) (actions []int) {
	p := v.Play
	if v.Table.Started != nil {
		return nil
	}
	common := slices.Concat(v.chosen.Base, v.chosen.Extra, v.past.OfInputs(v.inputs))
	for action, fixed := range p.Fixed {
		if !fixed {
			continue
		}
		// One step of a combo is no timer for the next. But what can be cut short, and
		// ends a set time after an attack began, is waiting for that to cool down.
		features := slices.Clone(common)
		for _, other := range v.past.Actions() {
			if n := p.Lengths[other]; n.Kind == timing.Instant || n.Commit && !p.Lengths[action].Commit {
				features = append(features, v.past.SinceStart(other))
			}
		}
		if screen.EndsExplained(ctx, p, action, features) {
			actions = append(actions, action)
		}
	}
	return actions
}

// remember adds the tier of features that take memory.
func (v *view) remember(ctx context.Context) {
	const mostQuestions = 3
	var timers []*feature.Feature
	for _, q := range v.chosen.Draft.Questions(mostQuestions) {
		timers = append(timers, v.past.SinceTest(q.Of, q.Test)...)
	}
	ofActions := v.past.OfActions()
	if slices.ContainsFunc(v.inputs, func(f *feature.Feature) bool { return choices.IsPrevious(f.Input) }) {
		ofActions = nil // that input was asked for in their place
	}
	doing := slices.DeleteFunc(slices.Clone(ofActions), func(f *feature.Feature) bool { return f.Test == nil })
	// A timer can often pass for a mode that is about as long each time, so modes go first.
	v.chosen = v.chosen.Offer(ctx, slices.Concat(doing, v.derived))
	v.chosen = v.chosen.Offer(ctx, slices.Concat(v.past.OfInputs(v.inputs), ofActions, timers, v.derived))
	v.addTier()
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
