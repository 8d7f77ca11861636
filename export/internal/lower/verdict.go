package lower

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/core"
)

// tie is how near two odds must be to count as equal, as in package runtime.
const tie = 1e-12

// A verdict is a part of the core's policy with its dice settled: tests alone, which
// end in the likeliest action. Equal verdicts are one value.
type verdict struct {
	tests   []int32 // all must hold for yes
	yes, no *verdict
	action  *form.Member // at an end
	remarks []string
	// size and nesting measure it as nested ifs, up to just over their limits.
	size, nesting int
}

// A settler makes verdicts. Dice over many tests can multiply them without bound, so
// it gives up, with nil, once it has spent its budget.
type settler struct {
	*lowerer
	policy  *core.Policy
	settled map[int32]*verdict
	known   map[string]*verdict
	budget  int
}

func (s *settler) settle(id int32) *verdict {
	if _, ok := s.settled[id]; ok {
		return s.settled[id]
	}
	var v *verdict
	switch c := &s.policy.Choices[id]; c.Kind {
	case core.Stop:
		v = s.end(c.Action, s.remarksOn(c))
	case core.If:
		v = s.fork([]int32{c.Test}, s.remarksOn(c), s.settle(c.Next[0]), s.settle(c.Next[1]))
	case core.Mix:
		s.budget += 100 * len(c.Next)
		v = s.spread(map[int32]float64{id: 1})
	}
	s.settled[id] = v
	return v
}

func (s *settler) remarksOn(c *core.Choice) []string {
	switch {
	case c.Node == core.None:
		return nil
	case c.Kind == core.If && s.Nodes[c.Node].Guard == c.Test:
		return remarks(s.Nodes[c.Node].Origin.Head)
	}
	return remarks(s.Nodes[c.Node].Origin.Text)
}

// spread settles shares of the agents that stand at several choices. It may change the map.
func (s *settler) spread(shares map[int32]float64) *verdict {
	for {
		if s.budget -= len(shares); s.budget < 0 {
			s.budget = 0
			return nil
		}
		first := int32(len(s.policy.Choices))
		for id := range shares {
			if s.policy.Choices[id].Kind != core.Stop {
				first = min(first, id)
			}
		}
		if int(first) == len(s.policy.Choices) {
			return s.end(s.likeliest(shares), nil)
		}
		c, share := &s.policy.Choices[first], shares[first]
		delete(shares, first)
		if c.Kind == core.If {
			other := maps.Clone(shares)
			shares[c.Next[0]] += share
			other[c.Next[1]] += share
			if yes := s.spread(shares); yes != nil {
				return s.fork([]int32{c.Test}, s.remarksOn(c), yes, s.spread(other))
			}
			return nil
		}
		for i, part := range chances(c) {
			shares[c.Next[i]] += share * part
		}
	}
}

// chances returns the odds of each way on from a Mix.
func chances(c *core.Choice) []float64 {
	total, parts := 0.0, make([]float64, len(c.Weights))
	for _, w := range c.Weights {
		total += w.Value
	}
	for i, w := range c.Weights {
		parts[i] = w.Value / total
	}
	return parts
}

// likeliest returns the action of the largest share of agents that have all stopped.
func (s *settler) likeliest(shares map[int32]float64) int32 {
	odds := map[int32]float64{}
	for _, id := range slices.Sorted(maps.Keys(shares)) {
		odds[s.policy.Choices[id].Action] += shares[id]
	}
	enough := slices.Max(slices.Collect(maps.Values(odds))) - tie
	maps.DeleteFunc(odds, func(_ int32, share float64) bool { return share < enough })
	return slices.MinFunc(slices.Collect(maps.Keys(odds)), func(a, b int32) int { return winsTie(s.action(a), s.action(b)) })
}

// winsTie orders actions by name, with no action last.
func winsTie(a, b *form.Member) int {
	return cmp.Or(cmp.Compare(a.Role, b.Role), cmp.Compare(a.Name, b.Name))
}

func (s *settler) end(action int32, remarks []string) *verdict {
	return s.intern(verdict{action: s.action(action), remarks: remarks, size: 1})
}

// fork returns the verdict of some tests. It joins them to the next with "and" where
// both would otherwise spell out the same thing on failing.
func (s *settler) fork(tests []int32, remarks []string, yes, no *verdict) *verdict {
	switch {
	case yes == nil || no == nil:
		return nil
	case yes == no:
		return yes
	case yes.action != nil && yes.action == no.action:
		return s.intern(verdict{action: yes.action, size: 1})
	case yes.no == no && len(yes.tests) < maxBrackets:
		tests, remarks, yes = slices.Concat(tests, yes.tests), slices.Concat(remarks, yes.remarks), yes.yes
	}
	return s.intern(verdict{
		tests: tests, yes: yes, no: no, remarks: remarks,
		size: min(yes.size+no.size, maxBranches+1), nesting: max(yes.nesting+1, no.nesting),
	})
}

func (s *settler) intern(v verdict) *verdict {
	key := fmt.Sprintf("%v %p %p %p %q", v.tests, v.yes, v.no, v.action, v.remarks)
	if s.known[key] == nil {
		s.known[key] = &v
	}
	return s.known[key]
}
