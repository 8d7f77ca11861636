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
	// Skim, if set, is offered the rows on which tests alone lead to an action, in
	// Versus too, and nothing is remembered, some in a row at a time. It returns how
	// many it takes from their start. Those are not visited; the next one is.
	Skim func([]Arrival) int

	// tested are the inputs that are loaded, and loaded the row that they are from.
	tested []int
	loaded int32
	// blocks are the rows that were routed ahead, by the program and by Versus.
	blocks [2]Block
	// arrivals are those of the rows next to come that are listed, in room.
	arrivals, room []Arrival
	current        Step
	trail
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
	f := &Follower{Machine: unfold.NewMachine(p), other: unfold.NewMachine(p), Log: l, loaded: unfold.None}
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

// Follow calls visit on each row, but for those in a state that the brain lacks.
// The step and its slices last until visit returns; visit may judge it again,
// after [Follower.Load] unless the follower was listening.
func (f *Follower) Follow(stretches []Stretch, visit func(*Step)) {
	for _, stretch := range stretches {
		f.trail = trail{previous: unfold.None, state: unfold.None, first: true, lost: stretch.Cut}
		for rows := range slices.Chunk(stretch.Rows, BlockRows) {
			f.routeAhead(rows)
			f.arrivals = f.arrivals[:0]
			for at := 0; at < len(rows); at++ {
				if f.Skim != nil && f.forgets {
					at += f.skim(rows, at)
				}
				if at < len(rows) && f.step(rows[at], at) {
					visit(&f.current)
					f.guesses, f.next = f.next, f.guesses
				}
			}
		}
	}
}

// A trail is what one row of a stretch leaves to the next.
type trail struct {
	previous, state int32
	first, lost     bool
}

// step fills f.current for the row at a place of the block, and reports whether
// it is to be visited.
func (f *Follower) step(row int32, at int) bool {
	l, s, entry := f.Log, &f.current, f.blocks[0].Entries[at]
	*s = Step{}
	s.Row, s.Action, s.State, s.Previous, s.Lost = row, l.ActionAt(row), l.StateAt(row), f.previous, f.lost
	if l.HasStates() && s.State == unfold.None && len(l.Strangers) > 0 {
		f.first = true
		return false
	}
	direct := f.Nodes[entry].Op == unfold.Action
	if f.Versus != nil {
		f.Listen = entry != f.blocks[1].Entries[at] || !direct || len(f.States) > 1
	}
	s.Decided = l.begins(row, s.Action, f.previous, f.first) || !f.first && s.State != f.state && s.State != unfold.None && f.state != unfold.None
	f.prepare(s, f.first || l.Unordered)
	f.Entry, f.other.Entry, f.trail = entry, entry, trail{previous: s.Action, state: s.State}
	if direct && f.forgets && !f.Listen {
		f.arrive(s)
	} else {
		f.load(row)
		f.lost = f.advance(s)
	}
	return true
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
