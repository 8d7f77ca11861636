package compare

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/unfold"
)

// tie is how near two odds must be to count as equal, given that they are sums
// of rounded products.
const tie = 1e-12

// A spread is the odds of a few actions, in the order of their numbers.
type spread []chance

type chance struct {
	action int32
	odds   float64
}

// of returns the spread of some outcomes, in s's memory.
func (s spread) of(outcomes []unfold.Outcome) spread {
	s = s[:0]
	for i := range outcomes {
		s = s.plus(outcomes[i].Action, outcomes[i].Odds)
	}
	return s
}

func (s spread) plus(action int32, odds float64) spread {
	i := len(s)
	for i > 0 && s[i-1].action >= action {
		i--
	}
	if i < len(s) && s[i].action == action {
		s[i].odds += odds
		return s
	}
	return slices.Insert(s, i, chance{action, odds})
}

func (s spread) equal(t spread) bool {
	return slices.EqualFunc(s, t, func(x, y chance) bool { return x.action == y.action && math.Abs(x.odds-y.odds) <= tie })
}

func (s spread) hash() uint64 {
	h := uint64(len(s))
	for _, c := range s {
		h = stir(stir(h, uint64(c.action)), uint64(math.Round(c.odds/tie)))
	}
	return h
}

func (s spread) sameActions(t spread) bool {
	return slices.EqualFunc(s, t, func(x, y chance) bool { return x.action == y.action })
}

// shared returns the odds that both spreads have in common.
func (s spread) shared(t spread) float64 {
	sum := 0.0
	for _, x := range s {
		for _, y := range t {
			if x.action == y.action {
				sum += min(x.odds, y.odds)
			}
		}
	}
	return sum
}

func (s spread) total() float64 {
	sum := 0.0
	for _, c := range s {
		sum += c.odds
	}
	return sum
}

// named returns the spread as shares that add up to 1.
func (s spread) named(actions []string) Odds {
	odds, total := Odds{}, s.total()
	for _, c := range s {
		if c.odds > 0 {
			odds[actionName(actions, c.action)] = math.Round(c.odds/total*1e12) / 1e12
		}
	}
	return odds
}

func actionName(actions []string, action int32) string {
	if action == unfold.None {
		return NoAction
	}
	return actions[action]
}

// signature identifies where a tick's outcomes end, and with what odds.
func signature(outcomes []unfold.Outcome) uint64 {
	var h uint64
	for i := range outcomes {
		h = stir(stir(h, uint64(outcomes[i].State)<<32|uint64(uint32(outcomes[i].Leaf))), math.Float64bits(outcomes[i].Odds))
	}
	return h
}

func stir(h, with uint64) uint64 {
	h = (h ^ with) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}

// leafLines adds the lines on which outcomes end.
func leafLines(lines []int, p *unfold.Program, outcomes []unfold.Outcome) []int {
	for i := range outcomes {
		lines = append(lines, int(p.Nodes[p.Place(&outcomes[i].Memory)].Line))
	}
	return lines
}

func sortedSet(lines []int) []int {
	slices.Sort(lines)
	return append([]int{}, slices.Compact(lines)...)
}

func (s spread) sum(t spread) spread {
	for _, c := range t {
		s = s.plus(c.action, c.odds)
	}
	return s
}
