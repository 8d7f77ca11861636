package replay

import (
	"slices"

	"github.com/playtree/playtree/internal/core"
)

// The odds of faults that have a visible cause.
const (
	roundedOdds = 0.3
	droppedOdds = 0.1
)

// mostOverruled bounds the tests that are overruled in turn, to find where a missed decision came from.
const mostOverruled = 64

// stuck is a hypothesis whose plain tick does not give a frame, as it sees that frame.
type stuck struct {
	*hypothesis
	frame Frame
}

// explainFaults continues the stuck hypotheses that could still matter.
func (f *Follower) explainFaults() {
	const mostExplained, worthwhile = 6, 1e-3
	best := 0.0
	for i := range f.next {
		best = max(best, f.next[i].odds)
	}
	for i := range f.stuck[:min(len(f.stuck), mostExplained)] {
		s := &f.stuck[i]
		if s.odds < worthwhile*best {
			return
		}
		own, asked := f.ownMove(s)
		if f.model.Play.PerFrame && s.frame.Earlier != None {
			f.stall(s, own)
		}
		if s.Stalled < 2 || s.frame.Decided {
			f.overlook(s, asked)
		}
		// That one memory which was only assumed does not fit is no fault, if another does.
		mayBeMissed := s.frame.Decided && !s.assumed || len(f.next) == 0
		if mayBeMissed && s.odds*f.model.MissOdds() >= negligible*best {
			f.recover(s, own, asked)
		}
	}
}

// ownMove returns the likeliest move of the brain by itself, and the tests on its ways.
func (f *Follower) ownMove(s *stuck) (own Move, asked []Asked) {
	m, best := f.machine, 0.0
	own.WrongState = s.frame.State != None
	met := m.Listen(func() {
		for i, g := range f.model.results(s.After, s.frame.Ending) {
			m.Ways(s.After, &s.frame, g.result, func() {
				own.WrongState = own.WrongState && m.Way.State != s.frame.State
				if i == 0 && m.Way.Odds > best {
					best, own.After, own.Result, own.Spot = m.Way.Odds, m.Remembered(s.After), g.result, m.spot()
				}
			})
		}
	})
	if s.Stalled >= 2 && !s.frame.Decided {
		return own, nil // in the middle of a disagreement, no test is overruled
	}
	for _, a := range met {
		isSame := func(c Asked) bool { return c.Test == a.Test && c.Answer == a.Answer }
		if len(asked) < mostOverruled && !slices.ContainsFunc(asked, isSame) {
			asked = append(asked, a)
		}
	}
	return own, asked
}

// stall has the game not tick the brain, where the frame begins no action.
func (f *Follower) stall(s *stuck, own Move) {
	frame, rates := &s.frame, f.model.Rates
	acts := frame.Decided && frame.Action != None || frame.Instants != nil
	if acts || frame.State != None && frame.State != s.After.State {
		return
	}
	next := hypothesis{Move: own}
	next.After, next.Stalled = f.machine.stalled(s.After, frame), s.Stalled+1
	switch next.Stalled {
	case 1:
		next.Fault, next.odds = Late, rates.Late
	case 2:
		next.Fault, next.odds = Overstayed, min(0.9, rates.Overstayed/rates.Late)
	default:
		// A disagreement is one event, so its odds fall only with the logarithm of its length.
		next.Fault, next.odds = Overstayed, 1-1/float64(next.Stalled)
	}
	f.add(s.hypothesis, frame, next)
}

// overlook tries the ordinary faults of a log.
func (f *Follower) overlook(s *stuck, asked []Asked) {
	m, frame := f.machine, &s.frame
	for _, a := range asked {
		if m.wouldFit(s, a) && m.isClose(a) {
			f.overrule(s, a, Move{Fault: Rounded}, roundedOdds)
		}
	}
	if lasts := f.model.lasts(s.After.Action); lasts != None {
		seconds, lasted := f.model.Values[lasts], float64(frame.Clock-s.After.Slots[f.model.Began])/1e6
		if m.doubts.endsEarly = lasted >= seconds-f.model.Play.Tolerance(seconds); m.doubts.endsEarly {
			f.tick(s.hypothesis, s.After, frame, Move{Fault: Rounded}, roundedOdds)
		}
		m.doubts.endsEarly = false
	}
	if !f.model.Play.PerFrame || frame.Earlier == None {
		return
	}
	if frame.MayRepeat && s.After.Action == frame.Previous {
		f.repeat(s)
	}
	if frame.Gap {
		f.fillGap(s)
	}
	if frame.Decided {
		m.Load(frame.Earlier)
		f.tick(s.hypothesis, s.After, frame, Move{Fault: Late}, f.model.Rates.Late)
		m.Load(frame.Row)
	}
}

// wouldFit reports whether the other answer to a test gives the frame. It is far quicker than isClose.
func (m *Machine) wouldFit(s *stuck, a Asked) (fits bool) {
	m.Force = Force{Test: a.Test, Answer: !a.Answer, At: a.Left}
	for _, r := range m.model.results(s.After, s.frame.Ending) {
		m.Ways(s.After, &s.frame, r.result, func() { fits = fits || m.Way.fits(&s.frame) })
	}
	m.Force = NoForce
	return fits
}

func (f *Follower) overrule(s *stuck, a Asked, as Move, odds float64) bool {
	f.machine.Force = Force{Test: a.Test, Answer: !a.Answer, At: a.Left}
	fits := f.tick(s.hypothesis, s.After, &s.frame, as, odds)
	f.machine.Force = NoForce
	return fits
}

// An unseen is a memory after a tick that the log lacks.
type unseen struct {
	*Memory
	odds float64
}

// tickUnseen returns the likelier memories after a tick on a row's inputs, at some time before a frame.
func (f *Follower) tickUnseen(from *Memory, row int32, clock, dt int64, result core.Result) (after []unseen) {
	const most = 8
	m := f.machine
	m.Load(row)
	m.Ways(from, &Frame{Clock: clock, Dt: dt, Earlier: None}, result, func() {
		if len(after) < most {
			after = append(after, unseen{m.Remembered(from), m.Way.Odds})
		}
	})
	return after
}

// repeat has the previous action end and begin again, a few times if need be.
func (f *Follower) repeat(s *stuck) {
	const most = 4
	frame, from := &s.frame, s.After
	for range most {
		after := f.tickUnseen(from, frame.Earlier, frame.Clock-frame.Dt, 0, core.Success)
		f.machine.Load(frame.Row)
		at := slices.IndexFunc(after, func(u unseen) bool { return u.Action == from.Action })
		if at < 0 || after[at].Memory == from {
			return
		}
		from = after[at].Memory
		if f.tick(s.hypothesis, from, frame, Move{Fault: Repeated, Unseen: from.Leaf}, 1) {
			return
		}
	}
}

// fillGap puts one tick in the place of the missing row, with the inputs of either neighbour.
func (f *Follower) fillGap(s *stuck) {
	late := s.frame
	late.Dt /= 2
	for _, row := range []int32{late.Row, late.Earlier} {
		for _, g := range f.model.results(s.After, Changed) {
			after := f.tickUnseen(s.After, row, late.Clock-late.Dt, s.frame.Dt-late.Dt, g.result)
			f.machine.Load(late.Row)
			for _, u := range after {
				f.tick(s.hypothesis, u.Memory, &late, Move{Fault: Dropped}, droppedOdds*g.odds*u.odds)
			}
		}
	}
}

// recover guesses where an agent is after a decision that the brain could not give:
// where it would be had one test gone the other way, at some leaf with that action, on a
// branch that the brain lacks, or where the brain put it, under another action's name.
func (f *Follower) recover(s *stuck, own Move, asked []Asked) {
	const jumping, renaming, mostJumps = 0.3, 0.1, 6
	m, frame, odds := f.model, &s.frame, f.model.MissOdds()
	own.Fault, own.Stalled = Missed, 2
	found := false
	for _, a := range asked {
		found = f.overrule(s, a, own, odds) || found
	}
	add := func(after *Memory, share float64) {
		next := hypothesis{Move: own, odds: odds * share}
		next.After = after
		f.add(s.hypothesis, frame, next)
	}
	if frame.Action != None && (!found || !m.Forgets) {
		for _, leaf := range m.nearestLeaves(frame.Action, own.Spot, mostJumps) {
			if state := m.StateOf(leaf); frame.State == None || frame.State == state {
				add(m.placed(f.machine.stalled(s.After, frame), state, leaf, frame.Clock), jumping)
			}
		}
	}
	state := own.After.State
	if frame.State != None && frame.State != state {
		add(m.placed(s.After, frame.State, None, frame.Clock), renaming)
	} else if !found || !m.Forgets {
		if add(m.placed(own.After, state, None, frame.Clock), renaming); !m.Forgets {
			add(own.After, renaming)
		}
	}
}

// nearestLeaves returns at most n nodes of an action, the nearest to a node first.
func (m *Model) nearestLeaves(action, node int32, n int) (nearest []int32) {
	leaves := m.leaves[action]
	after, _ := slices.BinarySearch(leaves, node)
	for before := after - 1; len(nearest) < min(n, len(leaves)); {
		if before < 0 || after < len(leaves) && leaves[after]-node < node-leaves[before] {
			nearest, after = append(nearest, leaves[after]), after+1
		} else {
			nearest, before = append(nearest, leaves[before]), before-1
		}
	}
	return nearest
}
