// Package verdict settles the dice of a brain's policy, which leaves tests alone that end
// in the likeliest action. Decide and the SQL expression are printed from the result.
package verdict

import (
	"fmt"
	"maps"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
)

// A Verdict is a fork or, without Tests, an end. Equal verdicts are one value.
type Verdict struct {
	// Tests must all be met for Yes.
	Tests   []Test
	Yes, No *Verdict
	// Action is that of an end. It may be None.
	Action int32
	// Texts holds the lines of the design that it comes from.
	Texts []core.Text
	// Size counts its ends as nested ifs, up to about a million.
	Size int
}

// A Test is one of the program's tests or, where Unless is set, is met unless all of those are.
type Test struct {
	ID     int32
	Unless []Test
}

// IsEnd reports whether the verdict is an action.
func (v *Verdict) IsEnd() bool { return v.Tests == nil }

// A Settler makes verdicts. Dice over many tests can multiply them without bound, so
// it gives up, with nil, once it has spent its budget.
type Settler struct {
	*core.Program
	policy           *core.Policy
	settled          map[string]*Verdict // by the shares of the choices
	known            map[string]*Verdict
	budget, maxTests int
}

// NewSettler returns a settler whose forks have at most maxTests tests. Its budget is
// about how many steps it may take for dice.
func NewSettler(p *core.Program, policy *core.Policy, budget, maxTests int) *Settler {
	return &Settler{p, policy, map[string]*Verdict{}, map[string]*Verdict{}, budget, maxTests}
}

// Settle returns the verdict from one of the policy's choices on, or nil.
func (s *Settler) Settle(id int32) *Verdict {
	key := fmt.Sprint(id)
	if v, ok := s.settled[key]; ok {
		return v
	}
	var v *Verdict
	switch c := &s.policy.Choices[id]; c.Kind {
	case core.Stop:
		v = s.end(c.Action, s.textsOf(c))
	case core.If:
		v = s.fork([]Test{{ID: c.Test}}, s.textsOf(c), s.Settle(c.Next[0]), s.Settle(c.Next[1]))
	case core.Mix:
		s.budget += 100 * len(c.Next)
		v = s.spread(map[int32]float64{id: 1})
	}
	s.settled[key] = v
	return v
}

// textsOf returns the line of a choice, if that has comments.
func (s *Settler) textsOf(c *core.Choice) []core.Text {
	if c.Node == core.None {
		return nil
	}
	node := &s.Nodes[c.Node]
	text := node.Origin.Text
	if c.Kind == core.If && node.Guard == c.Test {
		text = node.Origin.Head
	}
	if text.Above == "" && text.Note == "" {
		return nil
	}
	return []core.Text{{Above: text.Above, Note: text.Note}}
}

// spread settles shares of the agents that stand at several choices.
func (s *Settler) spread(shares map[int32]float64) *Verdict {
	if s.budget = max(0, s.budget-len(shares)); s.budget == 0 {
		return nil
	}
	key := fmt.Sprint(shares)
	if s.settled[key] == nil {
		s.settled[key] = s.step(shares)
	}
	return s.settled[key]
}

// step moves on the agents at the first choice that is no stop.
func (s *Settler) step(shares map[int32]float64) *Verdict {
	waiting := slices.Sorted(maps.Keys(shares))
	first := slices.IndexFunc(waiting, func(id int32) bool { return s.policy.Choices[id].Kind != core.Stop })
	if first < 0 {
		return s.end(s.likeliest(shares), nil)
	}
	id := waiting[first]
	c := &s.policy.Choices[id]
	moved := func(to []int32, parts ...float64) *Verdict {
		next := maps.Clone(shares)
		delete(next, id)
		for i, part := range parts {
			next[to[i]] += shares[id] * part
		}
		return s.spread(next)
	}
	if c.Kind == core.Mix {
		return moved(c.Next, lists.Map(c.Weights, func(w core.Weight) float64 { return w.Value / c.Total })...)
	}
	return s.fork([]Test{{ID: c.Test}}, s.textsOf(c), moved(c.Next, 1), moved(c.Next[1:], 1))
}

// likeliest returns the action of the largest share of agents that have all stopped.
func (s *Settler) likeliest(shares map[int32]float64) int32 {
	odds := make([]float64, len(s.Actions)+1)
	for _, id := range slices.Sorted(maps.Keys(shares)) {
		odds[(int(s.policy.Choices[id].Action)+len(odds))%len(odds)] += shares[id] // None is last
	}
	return s.Likeliest(odds)
}

func (s *Settler) end(action int32, texts []core.Text) *Verdict {
	return s.intern(Verdict{Action: action, Texts: texts, Size: 1})
}

// fork returns the verdict of some tests. It joins them to the next with "and" where
// both would otherwise spell out the same thing on failing.
func (s *Settler) fork(tests []Test, texts []core.Text, yes, no *Verdict) *Verdict {
	if yes == nil || no == nil {
		return nil
	}
	switch hasRoom := count(tests)+count(yes.Tests) <= s.maxTests; {
	case yes == no:
		return yes
	case yes.IsEnd() && no.IsEnd() && yes.Action == no.Action:
		return s.end(yes.Action, nil)
	case yes.No == no && hasRoom:
		return s.fork(slices.Concat(tests, yes.Tests), slices.Concat(texts, yes.Texts), yes.Yes, no)
	case yes.Yes == no && hasRoom:
		opposite := []Test{{Unless: yes.Tests}}
		return s.fork(slices.Concat(tests, opposite), slices.Concat(texts, yes.Texts), yes.No, no)
	}
	return s.intern(Verdict{Tests: tests, Yes: yes, No: no, Texts: texts, Size: min(yes.Size+no.Size, 1<<20)})
}

func count(tests []Test) int {
	total := len(tests)
	for _, t := range tests {
		total += count(t.Unless)
	}
	return total
}

func (s *Settler) intern(v Verdict) *Verdict {
	key := fmt.Sprintf("%v %p %p %d %#v", v.Tests, v.Yes, v.No, v.Action, v.Texts)
	if s.known[key] == nil {
		s.known[key] = &v
	}
	return s.known[key]
}
