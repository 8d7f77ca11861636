package replay

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/playtree/playtree/internal/core"
)

const (
	// beamWidth bounds the hypotheses that are kept; the likeliest stay.
	beamWidth = 48
	// A hypothesis is dropped once its odds are this small a share of the best one's.
	negligible = 1e-5
	// mostPending bounds the frames that wait for the hypotheses to agree.
	mostPending = 4096
	// spare weighs the results that were not needed to explain a frame.
	spare = 0.02
)

// A hypothesis is one account of the frames so far.
type hypothesis struct {
	Move
	odds float64
	// ending is the one that its last tick was told, or that its stall keeps for the next.
	ending Ending
	// doubts counts the faults and spare results on its path.
	doubts int32
	// parent is its place in the follower's history, and self its own.
	parent, self int32
}

// A Follower replays one model. It serves one goroutine.
type Follower struct {
	model   *Model
	machine *Machine
	source  *rand.PCG
	// beam holds the hypotheses after the last frame, and next those after this one.
	beam, next []hypothesis
	// pending are the frames not yet handed out, and history the hypotheses since then.
	pending []Step
	history []hypothesis
	stuck   []stuck
	// step is the one being handed out on the direct path.
	step Step
}

// NewFollower returns a follower of the model.
func (m *Model) NewFollower() *Follower {
	return &Follower{model: m, machine: m.NewMachine(), source: rand.NewPCG(0, 0)}
}

// Follow calls visit on each frame of a stretch, in order, but for those in a state that
// the brain lacks. The step lasts until visit returns; what it points to never changes.
func (f *Follower) Follow(s Stretch, visit func(*Step)) {
	f.source.Seed(uint64(s.Rows[0]), 1)
	f.beam = f.beam[:0]
	play := f.model.Play
	for frame := range play.Frames(s) {
		foreign := frame.State == None && play.HasStates() && len(play.UnknownStates) > 0
		if foreign || frame.Earlier == None {
			f.handOut(visit)
			f.beam = f.beam[:0]
		}
		if foreign {
			continue
		}
		if len(f.beam) == 0 {
			f.begin(frame)
		}
		if len(f.pending) == 0 && f.stepDirect(frame) {
			visit(&f.step)
			continue
		}
		if f.advance(frame); len(f.beam) == 1 || len(f.pending) == mostPending {
			f.handOut(visit)
		}
	}
	f.handOut(visit)
}

// begin starts the beam with a fresh agent. One in a later state may have begun there,
// if the log begins in the middle of play, or have left the entry at once.
func (f *Follower) begin(frame *Frame) {
	m, state := f.model, max(0, frame.State)
	f.history = f.history[:0]
	f.beam = append(f.beam, hypothesis{Move: Move{After: m.Fresh(state)}, odds: 1})
	if state > 0 && !m.Play.Unordered {
		f.beam[0].odds, f.beam[0].doubts = spare, 1
		f.beam = append(f.beam, hypothesis{Move: Move{After: m.Fresh(0)}, odds: 1})
	}
	f.record()
}

// stepDirect makes the step of a frame on which tests alone lead to an action, unless
// that takes a search.
func (f *Follower) stepDirect(frame *Frame) bool {
	m, h := f.model, &f.beam[0]
	leaf := f.machine.Direct(frame.Row)
	if leaf == None {
		return false
	}
	f.step = Step{Frame: *frame, Before: h.After, Move: Move{After: &m.atLeaf[leaf], Result: core.Success, Spot: leaf}}
	if m.Nodes[leaf].Action != frame.Action {
		if m.Play.PerFrame || !m.Forgets || len(m.Tests) <= mostOverruled {
			return false
		}
		if f.step.Fault, f.step.Cost = Missed, -math.Log(m.MissOdds()); frame.Action != None && len(m.leaves[frame.Action]) > 0 {
			f.step.After = &m.atLeaf[m.nearestLeaves(frame.Action, leaf, 1)[0]]
		}
	}
	h.Move, f.history[h.self].Move = f.step.Move, f.step.Move
	return true
}

// advance moves the beam over one frame.
func (f *Follower) advance(frame *Frame) {
	f.next, f.stuck = f.next[:0], f.stuck[:0]
	f.machine.Load(frame.Row)
	for i := range f.beam {
		h := &f.beam[i]
		seen := *frame
		if h.Stalled > 0 && h.Fault != Missed && h.ending != Running {
			seen.Ending = h.ending
		}
		if !f.tick(h, h.After, &seen, Move{}, 1) {
			f.stuck = append(f.stuck, stuck{h, seen})
		}
	}
	f.explainFaults()
	total := 0.0
	for i := range f.next {
		total += f.next[i].odds
	}
	if len(f.next) > 1 {
		slices.SortStableFunc(f.next, func(a, b hypothesis) int { return cmp.Compare(b.odds, a.odds) })
		least := negligible * f.next[0].odds
		f.next = slices.DeleteFunc(f.next[:min(len(f.next), beamWidth)], func(h hypothesis) bool { return h.odds < least })
	}
	for i := range f.next {
		f.next[i].odds /= total
	}
	f.beam, f.next = f.next, f.beam
	f.pending = append(f.pending, Step{Frame: *frame})
	if total != 1 {
		f.pending[len(f.pending)-1].Cost = -math.Log(total)
	}
	f.record()
}

func (f *Follower) record() {
	for i := range f.beam {
		f.beam[i].self = int32(len(f.history))
		f.history = append(f.history, f.beam[i])
	}
}

// tick adds a hypothesis for each way from a memory that gives a frame, and reports
// whether there is any. as holds their fault, and odds is that fault's.
func (f *Follower) tick(h *hypothesis, from *Memory, frame *Frame, as Move, odds float64) (fits bool) {
	m := f.machine
	var details []*Detail
	var byTimers []int32 // the actions that a timer of unknown length may give with no roll
	rollsAnyway := false
	for _, g := range f.model.guesses(from, frame.Ending) {
		needless := fits
		m.Ways(from, frame, g.result, func() {
			rollsAnyway = rollsAnyway || g.result == core.Running && len(m.Way.Picks) > 0
			if f.model.Unclocked && len(m.Way.Picks) == 0 && m.Way.Odds < 1 {
				byTimers = append(byTimers, m.Way.Action)
			}
			if g.odds == 0 || !m.Way.fits(frame) {
				return
			}
			next := hypothesis{Move: as, odds: odds * g.odds * m.Way.Odds}
			if next.After, next.Result = m.remembered(from), g.result; as.Fault < Overstayed {
				next.Spot = m.spot()
			}
			if w := &m.Way; len(w.Picks) > 0 || w.Exits[0] != nil || w.Expired != None || m.Force.Test != None {
				next.Detail = &Detail{Way: *w, Force: m.Force}
				next.Detail.Picks, details = slices.Clone(w.Picks), append(details, next.Detail)
			}
			if needless {
				next.odds, next.doubts = next.odds*spare, 1
			}
			fits = true
			f.add(h, frame, next)
		})
	}
	for _, d := range details {
		for _, pick := range d.Picks {
			d.Seen = append(d.Seen, f.model.shows(pick, from.Action, frame, rollsAnyway, byTimers))
		}
	}
	return fits
}

// shows reports whether the log would show a roll however it fell. It would not where
// the die can give the action that was running, and that may seem simply to go on;
// nor where it can give one of byTimers.
func (m *Model) shows(pick Pick, running int32, frame *Frame, whileRunning bool, byTimers []int32) bool {
	p, opens := m.Play, m.openings[m.Nodes[pick.Child].Parent]
	if slices.ContainsFunc(byTimers, func(action int32) bool { return opens[action] }) {
		return false
	}
	endShows := frame.Ending != Changed || p.Started != nil
	return !p.PerFrame || !opens[running] || endShows && !whileRunning
}

// add puts a successor of h among the next hypotheses, or joins it to one like it.
func (f *Follower) add(h *hypothesis, frame *Frame, next hypothesis) {
	next.odds, next.doubts, next.parent, next.ending = next.odds*h.odds, next.doubts+h.doubts, h.self, frame.Ending
	if next.Fault != NoFault {
		next.doubts++
	}
	for i := range f.next {
		old := &f.next[i]
		if min(old.Stalled, 2) != min(next.Stalled, 2) || next.Stalled > 0 && old.ending != next.ending || !f.model.alike(old.After, next.After, frame.Clock) {
			continue
		}
		// Two faultless paths are equally good accounts, so one is drawn by their odds.
		sum, wins := old.odds+next.odds, next.odds > old.odds
		if next.doubts == old.doubts {
			wins = float64(f.source.Uint64()>>11)/(1<<53)*sum < next.odds
		}
		if wins {
			*old = next
		}
		old.odds = sum
		return
	}
	f.next = append(f.next, next)
}

// handOut visits the pending frames along the likeliest hypothesis, and drops all others.
func (f *Follower) handOut(visit func(*Step)) {
	if len(f.pending) == 0 {
		return
	}
	at := f.beam[0].self
	for i := len(f.pending) - 1; i >= 0; i-- {
		h, s := &f.history[at], &f.pending[i]
		s.Move, s.Ending, s.Before, at = h.Move, h.ending, f.history[h.parent].After, h.parent
	}
	for i := range f.pending {
		visit(&f.pending[i])
	}
	f.beam[0].odds = 1
	f.beam, f.pending, f.history = f.beam[:1], f.pending[:0], f.history[:0]
	f.record()
}
