// Package memory proposes features that an agent remembers: what it was doing, and
// the time since something happened. Their values come from the log's own rows, by the
// rules that a brain keeps them by.
package memory

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// The extra bits that a test must save.
const (
	usualCost = 6
	rareCost  = 10
)

// These bound the work, and keep a brain within what an agent has room for.
const mostActions, mostBools = 12, 8

// A Past makes features of one play.
type Past struct{ *choices.Play }

// Actions returns the actions that features are made of: those that start most often.
func (p *Past) Actions() (actions []int) {
	runs := make([]int, len(p.Names))
	for _, r := range p.Runs {
		if runs[r.Action]++; runs[r.Action] == 2 && p.Names[r.Action] != cell.NoAction {
			actions = append(actions, r.Action)
		}
	}
	slices.SortStableFunc(actions, func(a, b int) int { return runs[b] - runs[a] })
	return slices.Sorted(slices.Values(actions[:min(len(actions), mostActions)]))
}

// OfInputs returns the time since each of the first bools among some inputs held and
// did not hold, and the time since the episode began.
func (p *Past) OfInputs(inputs []*feature.Feature) (features []*feature.Feature) {
	for _, in := range inputs {
		if in.Input.Type == runtime.TypeBool && len(features) < 2*mostBools {
			features = append(features, p.SinceTest(in, runtime.Test{Op: runtime.OpTrue, Input: in.Key})...)
		}
	}
	// With few lives the clock only says where in the log a row is, and one that was picked up has no known age.
	pickedUp := slices.ContainsFunc(p.Sequences, func(rows []int32) bool { return p.Table.PickedUp(int(rows[0])) })
	if len(p.Sequences) > 2 && !pickedUp {
		age := p.timer("age()", runtime.Expr{Op: runtime.ExprAge}, rareCost, func(row int32) float64 {
			return min(p.Clock[row], feature.Never)
		})
		features = append(features, age)
	}
	return features
}

// SinceTest returns the time since a test on a feature held, and since it did not.
func (p *Past) SinceTest(of *feature.Feature, test runtime.Test) (both []*feature.Feature) {
	column := sync.OnceValue(func() *dataset.Column {
		if of.Input != nil {
			return of.Input
		}
		return of.Column(lists.Range(p.Table.Len()))
	})
	cost := float64(rareCost)
	if test.Op == runtime.OpTrue {
		cost = usualCost
	}
	opposite := feature.Opposite(test)
	if of.Optional() {
		opposite = feature.Not(test)
	}
	for i, t := range []runtime.Test{test, opposite} {
		holds := sync.OnceValue(func() func(int32) bool {
			return feature.Asker(t, func(string) *dataset.Column { return column() })
		})
		key := fmt.Sprint("since test ", i, of.Key, test.Op, test.Number, test.Values)
		f := p.since(key, runtime.Expr{Test: &t}, of.Cost+cost+float64(i), 0, func(row int32) bool {
			return holds()(row)
		})
		f.Of, f.Title = []*feature.Feature{of}, ""
		both = append(both, f)
	}
	return both
}

// OfState returns what a brain with states knows without being told: the state that the
// row before left it in, and for how long it has been there. No tree can test these, but
// a draft that can will not seek other features in their place.
func (p *Past) OfState() []*feature.Feature {
	state := p.Table.State
	if state == nil {
		return nil
	}
	codes := lists.Map(p.Before, func(before int32) float64 { return float64(state.Code(int(max(before, 0)))) })
	in := runtime.Input{Name: "\x00state", Type: runtime.TypeEnum, Values: slices.Concat(state.Values, state.Unlisted)}
	last := feature.Plain(dataset.Coded(in, codes))
	entered := p.since("time in state", runtime.Expr{}, 0, 1, func(row int32) bool {
		return p.Before[row] < 0 || !p.SameState(p.Before[row], row)
	})
	last.Remembers, last.OfActions, entered.OfActions = true, true, true
	return []*feature.Feature{last, entered}
}

// Doing returns whether the previous tick's action was one of some.
func (p *Past) Doing(actions ...int) *feature.Feature {
	var tests []runtime.Test
	var titles []string
	for _, action := range actions {
		tests = append(tests, runtime.Test{Op: runtime.OpDoing, Action: p.Names[action]})
		titles = append(titles, "doing "+p.Names[action])
	}
	test, title := feature.Join(runtime.OpOr, tests...), strings.Join(titles, " or ")
	return &feature.Feature{
		Key: "\x00" + title, Title: title, Test: &test, Cost: usualCost * float64(len(actions)),
		Remembers: true, OfActions: true,
		Read: each(func(row int32) float64 { return feature.Truth(slices.Contains(actions, p.Action(p.Before[row]))) }),
	}
}

// Doings returns, for each action, whether it was that of the previous tick.
func (p *Past) Doings() (features []*feature.Feature) {
	for _, action := range p.Actions() {
		features = append(features, p.Doing(action))
	}
	return features
}

// DoingOthers returns, for each endless action of a few, whether the previous tick's was
// another. That differs from its opposite on a first tick, which decides the mode that an
// agent begins in.
func (p *Past) DoingOthers() (features []*feature.Feature) {
	const fewest, most = 3, 6
	actions := p.Actions()
	for i, action := range actions {
		if p.Endless(action) && len(actions) >= fewest && len(actions) <= most {
			features = append(features, p.Doing(slices.Delete(slices.Clone(actions), i, i+1)...))
		}
	}
	return features
}

// SinceStart returns the time since any of some actions last started.
func (p *Past) SinceStart(actions ...int) *feature.Feature {
	names := lists.Map(actions, func(action int) string { return p.Names[action] })
	value, title := runtime.Expr{Actions: names}, "since("+strings.Join(names, ", ")+")"
	if len(actions) == 1 {
		value = runtime.Expr{Name: names[0]}
	}
	f := p.since(title+" started", value, usualCost+float64(len(actions)), 1, func(row int32) bool {
		return p.Starts[row] && slices.Contains(actions, p.Action(row))
	})
	f.Title, f.OfActions = title, true
	return f
}

// OfActions returns the time since each action started and, for an endless one, since it stopped.
func (p *Past) OfActions() (features []*feature.Feature) {
	for _, action := range p.Actions() {
		doing, started := p.Doing(action), p.SinceStart(action)
		if features = append(features, started); p.Endless(action) {
			title := "since(" + doing.Title + ")"
			stopped := p.since(title, runtime.Expr{Test: doing.Test}, rareCost, 0, func(row int32) bool {
				return p.Action(p.Before[row]) == action
			})
			stopped.OfActions = true
			features = append(features, stopped)
		}
	}
	return features
}

// since returns the time since the last row, at least so many back, on which something happened.
func (p *Past) since(
	title string, value runtime.Expr, cost float64, back int32, happens func(row int32) bool,
) *feature.Feature {
	since := p.Since(back, happens)
	value.Op = runtime.ExprSince
	// Where a life was picked up, the survey sets aside the rows on which Never could be wrong.
	return p.timer(title, value, cost, func(row int32) float64 { return min(since(row), feature.Never) })
}

func (p *Past) timer(title string, value runtime.Expr, cost float64, seconds func(row int32) float64) *feature.Feature {
	// A game's timer may run out a frame sooner or later as its sums round.
	return &feature.Feature{
		Key: "\x00" + title, Title: title, Value: &value, Read: each(seconds),
		Cost: cost, Remembers: true, Decimals: 4, Rounding: 0.6 * p.Frame,
	}
}

func each(value func(row int32) float64) func(rows []int32) []float64 {
	return func(rows []int32) []float64 { return lists.Map(rows, value) }
}
