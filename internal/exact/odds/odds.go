// Package odds holds the odds of a few actions.
package odds

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
)

// Tie is how near two odds must be to count as equal.
const Tie = core.Tie

// NoAction is how odds and messages spell that no action is handed out. Its number is -1.
const NoAction = "(none)"

// A Spread is the odds, or the counts, of a few actions, in the order of their numbers.
type Spread []Chance

// A Chance is one action's part of a [Spread].
type Chance struct {
	Action int32
	Odds   float64
}

// Plus adds to an action's odds, in place.
func (s Spread) Plus(action int32, odds float64) Spread {
	i := len(s)
	for i > 0 && s[i-1].Action >= action {
		i--
	}
	if i < len(s) && s[i].Action == action {
		s[i].Odds += odds
		return s
	}
	return slices.Insert(s, i, Chance{action, odds})
}

// Sum adds another spread, in place.
func (s Spread) Sum(t Spread) Spread {
	for _, c := range t {
		s = s.Plus(c.Action, c.Odds)
	}
	return s
}

// Equal reports whether two spreads are within [Tie] of each other.
func (s Spread) Equal(t Spread) bool {
	return slices.EqualFunc(s, t, func(x, y Chance) bool {
		return x.Action == y.Action && math.Abs(x.Odds-y.Odds) <= Tie
	})
}

// SameActions reports whether two spreads list the same actions, at any odds.
func (s Spread) SameActions(t Spread) bool {
	return slices.EqualFunc(s, t, func(x, y Chance) bool { return x.Action == y.Action })
}

// Hash is the same for spreads whose odds round to the same multiples of [Tie].
func (s Spread) Hash() uint64 {
	h := uint64(len(s))
	for _, c := range s {
		h = Mix(Mix(h, uint64(c.Action)), uint64(math.Round(c.Odds/Tie)))
	}
	return h
}

// Mix adds a number to a hash.
func Mix(h, with uint64) uint64 {
	h = (h ^ with) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}

// Shared returns the odds that both spreads have in common.
func (s Spread) Shared(t Spread) (sum float64) {
	for _, x := range s {
		if i, ok := slices.BinarySearchFunc(t, x, func(a, b Chance) int { return int(a.Action - b.Action) }); ok {
			sum += min(x.Odds, t[i].Odds)
		}
	}
	return sum
}

// Total returns the sum of all odds.
func (s Spread) Total() float64 {
	sum := 0.0
	for _, c := range s {
		sum += c.Odds
	}
	return sum
}

// Named returns the spread as shares that add up to 1, by the actions' names.
func (s Spread) Named(actions []string) map[string]float64 {
	shares, total := map[string]float64{}, s.Total()
	for _, c := range s {
		if c.Odds > 0 {
			shares[Name(actions, c.Action)] = math.Round(c.Odds/total*1e12) / 1e12
		}
	}
	return shares
}

// Name returns an action's name, or [NoAction].
func Name(actions []string, action int32) string {
	if action < 0 {
		return NoAction
	}
	return actions[action]
}

// Ratio returns a part over its whole, or 0 of nothing.
func Ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}
