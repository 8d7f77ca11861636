package replay

import (
	"cmp"
	"slices"

	"github.com/playtree/playtree/internal/unfold"
)

// advance judges a step, sets f.next to the memories after it, and reports
// whether those are mere guesswork.
func (f *Follower) advance(s *Step) (lost bool) {
	f.Asked, f.Rolls, f.next = f.Asked[:0], f.Rolls[:0], f.next[:0]
	s.Verdict = f.Judge(s)
	best := &f.Outcomes[0]
	for i := range f.Outcomes[1:] {
		if o := &f.Outcomes[i+1]; s.fits(o) && !s.fits(best) || s.fits(o) == s.fits(best) && o.Odds > best.Odds {
			best = o
		}
	}
	s.Place, s.Exits = f.Place(&best.Memory), best.Exits
	if s.Spot = s.Place; len(best.Rolls) > 0 {
		s.Spot = f.Nodes[best.Rolls[0]].Parent
	}
	if s.Odds > 0 {
		f.keepFitting(s)
		return s.Lost && len(f.next) > 1
	}
	s.WrongState = s.State != unfold.None && !slices.ContainsFunc(f.Outcomes, func(o unfold.Outcome) bool { return o.State == s.State })
	if !s.Decided && s.Previous != unfold.None && (s.State == unfold.None || s.State == s.Before[0].State) {
		// Either the game has yet to think again, or it has left the branch too.
		left := s.Before[0].Memory
		left.Leaf, left.Marks, left.Timers = unfold.None, nil, f.lasting(left.Timers)
		f.next = append(append(f.next, s.Before...), Guess{Memory: left, Odds: unlikely})
		f.tidy()
		return s.Lost
	}
	f.recover(s)
	return !f.Plain
}

// keepFitting keeps the outcomes that gave the row, under every result that may have been.
func (f *Follower) keepFitting(s *Step) {
	for i := range f.Outcomes {
		o := &f.Outcomes[i]
		if !s.fits(o) {
			continue
		}
		g := Guess{o.Memory, o.Odds / s.Odds, s.Before[f.origins[i]].rolls}
		for _, child := range o.Rolls {
			if s.Fair || f.Log.Runs && !s.Lost {
				g.rolls = append(slices.Clip(g.rolls), Roll{child, 1, s.Fair})
			}
		}
		f.next = append(f.next, g)
	}
	f.settleRolls()
	if results := f.results(s); !f.Plain {
		for _, result := range results[slices.Index(results, f.result)+1:] {
			for i := range s.Before {
				f.spare = f.other.Tick(f.spare[:0], &s.Before[i].Memory, result)
				for j := range f.spare {
					if o := &f.spare[j]; s.fits(o) {
						f.next = append(f.next, Guess{Memory: o.Memory, Odds: max(unlikely*o.Odds*s.Before[i].Odds, unlikely*unlikely)})
					}
				}
			}
		}
	}
	f.tidy()
}

// settleRolls gives out the rolls behind the guesses, unless later rows can
// still tell those apart, as with two combos that open alike.
func (f *Follower) settleRolls() {
	const patience = 4
	open := false
	for i, g := range f.next {
		if len(g.rolls) > patience || slices.ContainsFunc(f.next[:i], func(h Guess) bool { return h.Equal(&g.Memory) }) {
			open = false
			break
		}
		open = open || !f.Plain && g.Odds > 2*unlikely && g.Odds < 1-2*unlikely
	}
	for i := range f.next {
		if g := &f.next[i]; !open {
			for _, r := range g.rolls {
				f.Rolls = append(f.Rolls, Roll{r.Child, g.Odds, r.Fair})
			}
			g.rolls = nil
		}
	}
}

// recover guesses where an agent is after a row that the brain could not give:
// at any leaf with that action, where the brain would have been, or nowhere.
func (f *Follower) recover(s *Step) {
	base := f.Outcomes[0].Memory
	switch s.State {
	case unfold.None, base.State:
	case s.Before[0].State:
		base = s.Before[0].Memory
	default:
		base = f.Fresh(s.State)
	}
	timers := f.lasting(base.Timers)
	f.next = append(f.next, Guess{Memory: unfold.Memory{State: base.State, Leaf: unfold.None, Timers: timers}, Odds: 1})
	if f.Plain {
		return
	}
	for _, leaf := range f.leavesOf(base.State, s.Action) {
		f.next = append(f.next, Guess{Memory: unfold.Memory{State: base.State, Leaf: leaf, Timers: timers}, Odds: 1})
	}
	if len(f.Outcomes) == 1 && f.Outcomes[0].State == base.State {
		f.next = append(f.next, Guess{Memory: f.Outcomes[0].Memory, Odds: 1})
	}
	if s.State == unfold.None && len(f.next) <= 2 {
		for state := range f.States {
			for _, leaf := range f.leavesOf(int32(state), s.Action) {
				g := Guess{Memory: f.Fresh(int32(state)), Odds: 1}
				g.Leaf = leaf
				f.next = append(f.next, g)
			}
		}
	}
	f.tidy()
}

// lasting returns the timers that do not belong to a running node.
func (f *Follower) lasting(timers []unfold.Timer) []unfold.Timer {
	return slices.DeleteFunc(slices.Clone(timers), func(t unfold.Timer) bool {
		return f.Nodes[t.Node].Op != unfold.Exit && f.Nodes[t.Node].Op != unfold.Cooldown
	})
}

// leavesOf returns the first few of a state's leaves that hand out an action.
func (f *Follower) leavesOf(state, action int32) []int32 {
	const most = 6
	if f.leaves == nil {
		f.leaves = map[[2]int32][]int32{}
		for id, n := range f.Nodes {
			if key := [2]int32{n.State, n.Arg}; n.Op == unfold.Action && len(f.leaves[key]) < most {
				f.leaves[key] = append(f.leaves[key], int32(id))
			}
		}
	}
	return f.leaves[[2]int32{state, action}]
}

// tidy joins equal guesses, keeps the likeliest, and makes their odds add up to 1.
func (f *Follower) tidy() {
	if len(f.next) == 1 {
		f.next[0].Odds = 1
		return
	}
	slices.SortStableFunc(f.next, func(a, b Guess) int { return cmp.Compare(b.Odds, a.Odds) })
	kept, total := f.next[:0], 0.0
	for _, g := range f.next {
		if i := slices.IndexFunc(kept, func(h Guess) bool { return h.Equal(&g.Memory) }); i >= 0 {
			kept[i].Odds += g.Odds
		} else if len(kept) < maxGuesses {
			kept = append(kept, g)
		} else {
			continue
		}
		total += g.Odds
	}
	for i := range kept {
		kept[i].Odds /= total
	}
	f.next = kept
}
