package replay

import (
	"cmp"
	"slices"

	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// A Guess is one memory that an agent may have.
type Guess struct {
	unfold.Memory
	Odds float64
	// rolls led here, and have yet to be told apart from those of other guesses.
	rolls []Roll
}

// A Roll is a pick of a "random" node, as far as the log shows it.
type Roll struct {
	Child int32
	// Share is the part of one roll that went to this child.
	Share float64
	// Fair is as in [Verdict].
	Fair bool
}

// A Step is one row of a replay.
type Step struct {
	Row int32
	// Action and State are the row's, and Previous the action of the row before.
	Action, State, Previous int32
	// Place is the node that gave the row's action, or where the brain would
	// have been instead. Spot is the same, or the first die that the tick rolled.
	Place, Spot int32
	// Exits are the transitions taken, or None.
	Exits [2]int32
	// Decided says that an action or a state began on this row. On any other the
	// action goes on, which is no disagreement even if Odds is 0.
	Decided bool
	// Lost says that the brain did not explain the row before.
	Lost bool
	// WrongState says that the brain could not have come to State.
	WrongState bool
	Verdict
	// Before are the memories that the tick began with.
	Before []Guess
}

// Strayed reports whether the row began something that the brain could not give.
func (s *Step) Strayed() bool { return s.Decided && s.Odds == 0 }

// maxGuesses bounds the memories that are kept; the likeliest stay.
const maxGuesses = 12

// A Follower replays one program. It serves one goroutine.
type Follower struct {
	*unfold.Machine
	Log *Log
	// Outcomes are those of the last [Follower.Judge].
	Outcomes []unfold.Outcome
	// Rolls are those that the last row has settled.
	Rolls []Roll

	// Versus, if set, has the follower listen on just those rows where another
	// version of the program might tick otherwise.
	Versus *unfold.Shortcuts

	reader    *Reader
	shortcuts *unfold.Shortcuts
	entries   [2][unfold.BlockRows]int32 // of the block, by shortcuts and by Versus
	commits   bool
	leaves    map[[2]int32][]int32 // by state and action
	other     *unfold.Machine

	result        runtime.Result // that gave Outcomes
	origins       []int          // the guess behind each outcome
	spare         []unfold.Outcome
	guesses, next []Guess
}

// NewFollower returns a follower of a program with the inputs and actions that the log was bound to.
func (l *Log) NewFollower(p *unfold.Program) *Follower {
	f := &Follower{Machine: unfold.NewMachine(p), other: unfold.NewMachine(p), Log: l}
	f.In, f.Slack = make(runtime.Inputs, len(p.Def.Inputs)), clockSlack
	if l.Dt == nil {
		f.Slack = unknownSlack
	}
	f.other.In, f.other.Slack = f.In, f.Slack
	f.reader = l.NewReader(p)
	f.commits = slices.ContainsFunc(p.Def.Actions, func(a runtime.Action) bool { return a.Commit })
	return f
}

// Follow calls visit on each row, but for those in a state that the brain lacks.
// The step and its slices last until visit returns; visit may judge it again,
// after [Follower.Load] unless the follower was listening.
func (f *Follower) Follow(stretches []Stretch, visit func(*Step)) {
	l := f.Log
	f.shortcuts = f.Shortcuts()
	var s Step
	for _, stretch := range stretches {
		previous, state, first, lost := int32(unfold.None), int32(unfold.None), true, stretch.Cut
		for i, row := range stretch.Rows {
			at := i % unfold.BlockRows
			if at == 0 {
				f.readAhead(stretch.Rows[i:min(i+unfold.BlockRows, len(stretch.Rows))])
			}
			f.Entry, f.other.Entry = f.entries[0][at], f.entries[0][at]
			if f.Versus != nil {
				f.Listen = f.Entry != f.entries[1][at] || f.Nodes[f.Entry].Op != unfold.Action || len(f.States) > 1
			}
			s = Step{}
			s.Row, s.Action, s.State, s.Previous, s.Lost = row, l.ActionAt(row), l.StateAt(row), previous, lost
			if l.HasStates() && s.State == unfold.None && len(l.Strangers) > 0 {
				first = true
				continue
			}
			s.Decided = l.begins(&s, first) || !first && s.State != state && s.State != unfold.None && state != unfold.None
			f.prepare(&s, first || l.Unordered)
			if f.Plain && !f.commits && !f.Listen && f.Nodes[f.Entry].Op == unfold.Action {
				f.arrive(&s)
				lost = false
			} else {
				f.reader.Row(f.In, at)
				lost = f.advance(&s)
			}
			visit(&s)
			f.guesses, f.next = f.next, f.guesses
			previous, state, first = s.Action, s.State, false
		}
	}
}

func (f *Follower) readAhead(rows []int32) {
	block := f.reader.Read(rows)
	for i, shortcuts := range [2]*unfold.Shortcuts{f.shortcuts, f.Versus} {
		if shortcuts != nil {
			for j, row := range rows {
				f.entries[i][j] = max(0, f.Log.StateAt(row))
			}
			shortcuts.Follow(block, f.entries[i][:len(rows)])
		}
	}
}

// begins reports whether a row's action begins on it.
func (l *Log) begins(s *Step, first bool) bool {
	switch {
	case l.Started != nil && s.Action != unfold.None:
		return l.Started[s.Row]
	case first || s.Action != s.Previous:
		return true
	case l.Started != nil:
		return false
	case l.Results != nil:
		return l.Results[s.Row] != runtime.Running
	}
	return !l.Runs
}

// prepare sets the memories before a step.
func (f *Follower) prepare(s *Step, first bool) {
	if first {
		// A log may begin in the middle of play.
		f.guesses = append(f.guesses[:0], Guess{Memory: f.Fresh(0), Odds: 1})
		if s.State > 0 {
			f.guesses = append(f.guesses[:0], Guess{Memory: f.Fresh(s.State), Odds: 1})
		}
		if f.Log.Unordered {
			s.Previous = unfold.None
		}
	}
	// Without a clock some time passes, and the slack makes it any.
	dt := int64(1)
	if f.Log.Dt != nil {
		dt = unfold.Micros(f.Log.Dt[s.Row])
	}
	for i := range f.guesses {
		if g := &f.guesses[i]; len(g.Timers) > 0 && (!first || f.Log.Dt != nil) {
			g.Memory = g.After(dt)
		}
	}
	s.Before = f.guesses
}

// arrive is advance where tests alone lead to an action, and nothing is remembered.
func (f *Follower) arrive(s *Step) {
	s.Place, s.Spot, s.Exits, s.Fair = f.Entry, f.Entry, [2]int32{unfold.None, unfold.None}, true
	f.Asked, f.Rolls, f.Outcomes, f.next = f.Asked[:0], f.Rolls[:0], append(f.Outcomes[:0], unfold.Outcome{}), append(f.next[:0], Guess{})
	o := &f.Outcomes[0]
	o.Leaf, o.Action, o.Odds, o.Exits = f.Entry, f.Nodes[f.Entry].Arg, 1, s.Exits
	if f.next[0].Leaf, f.next[0].Odds = f.Entry, 1; o.Action == s.Action {
		s.Odds = 1
	}
}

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
		f.next = append(f.next, s.Before...)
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
	switch {
	case s.State == unfold.None, s.State == base.State:
	case s.State == s.Before[0].State:
		base = s.Before[0].Memory
	default:
		base = f.Fresh(s.State)
	}
	timers := slices.DeleteFunc(slices.Clone(base.Timers), func(t unfold.Timer) bool {
		return f.Nodes[t.Node].Op != unfold.Exit && f.Nodes[t.Node].Op != unfold.Cooldown
	})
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

func (f *Follower) leavesOf(state, action int32) []int32 {
	if f.leaves == nil {
		f.leaves = map[[2]int32][]int32{}
		for id, n := range f.Nodes {
			if key := [2]int32{n.State, n.Arg}; n.Op == unfold.Action && len(f.leaves[key]) < maxGuesses/2 {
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
