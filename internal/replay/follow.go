package replay

import (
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
const maxGuesses = 32

// A Follower replays one program. It serves one goroutine.
type Follower struct {
	*unfold.Machine
	Log *Log
	// Outcomes are those of the last [Follower.Judge].
	Outcomes []unfold.Outcome
	// Rolls are those that the last row has settled.
	Rolls []Roll

	// Router is that of the program as it now stands. Followers may share one; if
	// it is nil, one is made when it is first needed.
	Router *Router
	// Versus, if set, is an earlier version of the program. The follower listens on
	// just those rows where that might tick otherwise.
	Versus *Version
	// Skim, if set, is offered each row on which tests alone lead to an action and
	// nothing is remembered or listened to. A row that it takes is not visited.
	Skim func(Arrival) bool

	tested []int
	// blocks are the rows that were routed ahead, by the program and by Versus.
	blocks [2]Block
	// forgets says that nothing outlasts a tick but the running leaf, which any
	// change of branch cuts short.
	forgets bool
	leaves  map[[2]int32][]int32 // by state and action
	other   *unfold.Machine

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
	f.tested = Tested(p)
	f.forgets = p.Plain && !slices.ContainsFunc(p.Def.Actions, func(a runtime.Action) bool { return a.Commit })
	return f
}

func (f *Follower) router() *Router {
	if f.Router == nil {
		f.Router = f.Log.NewRouter(f.Program)
	}
	return f.Router
}

// An Arrival is a [Step] in brief.
type Arrival struct {
	Row, Action, Place int32
	Decided            bool
}

// Follow calls visit on each row, but for those in a state that the brain lacks.
// The step and its slices last until visit returns; visit may judge it again,
// after [Follower.Load] unless the follower was listening.
func (f *Follower) Follow(stretches []Stretch, visit func(*Step)) {
	l := f.Log
	var s Step
	for _, stretch := range stretches {
		previous, state, first, lost := int32(unfold.None), int32(unfold.None), true, stretch.Cut
		skimmed := int32(unfold.None) // the leaf of the row before, if that was not visited
		for i, row := range stretch.Rows {
			at := i % BlockRows
			if at == 0 {
				f.routeAhead(stretch.Rows[i:min(i+BlockRows, len(stretch.Rows))])
			}
			entry, action := f.blocks[0].Entries[at], l.ActionAt(row)
			direct, decided := f.Nodes[entry].Op == unfold.Action, l.begins(row, action, previous, first)
			if f.Versus != nil {
				f.Listen = entry != f.blocks[1].Entries[at] || !direct || len(f.States) > 1
			}
			if direct = direct && f.forgets && !f.Listen; direct && f.Skim != nil && f.Skim(Arrival{row, action, entry, decided}) {
				previous, first, lost, skimmed = action, false, false, entry
				continue
			}
			if skimmed != unfold.None {
				f.guesses, skimmed = append(f.guesses[:0], Guess{Memory: unfold.Memory{Leaf: skimmed}, Odds: 1}), unfold.None
			}
			s = Step{}
			s.Row, s.Action, s.State, s.Previous, s.Lost = row, action, l.StateAt(row), previous, lost
			if l.HasStates() && s.State == unfold.None && len(l.Strangers) > 0 {
				first = true
				continue
			}
			s.Decided = decided || !first && s.State != state && s.State != unfold.None && state != unfold.None
			f.prepare(&s, first || l.Unordered)
			if f.Entry, f.other.Entry = entry, entry; direct {
				f.arrive(&s)
				lost = false
			} else {
				l.Load(f.In, f.tested, row)
				lost = f.advance(&s)
			}
			visit(&s)
			f.guesses, f.next = f.next, f.guesses
			previous, state, first = s.Action, s.State, false
		}
	}
}

// A Version is what a program was before some of its tests were edited.
type Version struct {
	// Detours lead from that version to the program.
	*Detours
	// Entries, if set, holds where that version's shortcuts lead on each row of the log.
	Entries []int32
}

func (f *Follower) routeAhead(rows []int32) {
	stateOf := func(row int32) int32 { return max(0, f.Log.StateAt(row)) }
	v, now, before := f.Versus, &f.blocks[0], &f.blocks[1]
	switch {
	case v == nil:
		f.router().Route(now, rows, stateOf)
		return
	case v.Entries == nil:
		v.from.Route(before, rows, stateOf)
	default:
		before.Entries = before.Entries[:0]
		for _, row := range rows {
			before.Entries = append(before.Entries, v.Entries[row])
		}
	}
	v.Route(now, rows, before.Entries, stateOf)
}

// begins reports whether a row's action begins on it.
func (l *Log) begins(row, action, previous int32, first bool) bool {
	switch {
	case l.Started != nil && action != unfold.None:
		return l.Started[row]
	case first || action != previous:
		return true
	case l.Started != nil:
		return false
	case l.Results != nil:
		return l.Results[row] != runtime.Running
	}
	return !l.Runs
}

// prepare sets the memories before a step.
func (f *Follower) prepare(s *Step, first bool) {
	if first {
		f.guesses = append(f.guesses[:0], Guess{Memory: f.Fresh(max(0, s.State)), Odds: 1})
		if f.Log.Unordered {
			s.Previous = unfold.None
		} else if s.State > 0 {
			// The log began in the middle of play, or the agent left the entry at once.
			f.guesses[0].Odds, s.Lost = 0.5, true
			f.guesses = append(f.guesses, Guess{Memory: f.Fresh(0), Odds: 0.5})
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
