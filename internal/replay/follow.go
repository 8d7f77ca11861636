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
	// spare weighs the results and the places that were not needed to explain a frame.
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
	// assumed says that its memory is one that the agent may have been picked up with.
	assumed bool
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
	// places are all the memories that a life may be picked up with, once one has been.
	places []*Memory
	// step is the one being handed out on the direct path.
	step Step
}

// NewFollower returns a follower of the model.
func (m *Model) NewFollower() *Follower {
	return &Follower{model: m, machine: m.NewMachine(), source: rand.NewPCG(0, 0)}
}

// Follow calls visit on the frames of a stretch, in order. The step lasts until visit
// returns; what it points to never changes.
//
// It loses the agent in a state that the brain lacks, and where play strays on rows that
// were not chosen. Those frames are not visited, and the agent is picked up after them.
func (f *Follower) Follow(s Stretch, visit func(*Step)) {
	play := f.model.Play
	f.source.Seed(uint64(s.Rows[0]), 1)
	f.beam = f.beam[:0]
	lost, origin := false, int64(0)
	for logged := range play.Frames(s) {
		isForeign := logged.State == None && play.HasStates() && len(play.UnknownStates) > 0
		chosen := play.Chosen(int(logged.Row))
		if isForeign || play.Unordered {
			f.drop(visit)
		}
		if lost = isForeign || lost && !chosen; lost {
			continue
		}
		frame := *logged
		if len(f.beam) == 0 {
			pickedUp := s.PickedUp || play.Unordered || frame.Earlier != None
			if pickedUp { // anything may have happened in a gap, up to the frame before this one
				frame.Dt = min(frame.Dt, core.Micros(play.Frame))
			}
			origin = frame.Clock - frame.Dt
			f.begin(&frame, pickedUp)
		}
		frame.Clock -= origin
		if len(f.pending) == 0 && f.stepDirect(&frame) {
			visit(&f.step)
			continue
		}
		f.advance(&frame)
		if lost = !chosen && f.beam[0].Fault >= Overstayed; lost {
			f.drop(visit)
		} else if len(f.beam) == 1 || len(f.pending) == mostPending {
			f.handOut(visit)
		}
	}
	f.handOut(visit)
}

// drop hands out what is pending, and forgets the agent.
func (f *Follower) drop(visit func(*Step)) {
	f.handOut(visit)
	f.beam = f.beam[:0]
}

// begin starts the beam. A picked-up agent may be anywhere, and so may a fresh one that is
// already in a later state, since its log may have begun in the middle of play.
func (f *Follower) begin(frame *Frame, pickedUp bool) {
	m := f.model
	f.history = f.history[:0]
	first := hypothesis{Move: Move{After: m.Fresh(0)}, odds: 1, assumed: pickedUp}
	if pickedUp {
		first.After = f.placesOfModel()[max(0, frame.State)]
	}
	f.beam = append(f.beam, first)
	hasPast := (!m.Forgets || m.Play.PerFrame) && f.machine.Direct(frame.Row) == None
	if hasPast && (pickedUp || frame.State > 0) {
		for _, place := range f.placesOfModel() {
			if place != first.After && f.mayLeadTo(place, frame) {
				f.beam = append(f.beam, hypothesis{Move: Move{After: place}, odds: spare, assumed: true})
			}
		}
	}
	f.record()
}

// mayLeadTo rules out the places that cannot matter for a picked-up frame.
func (f *Follower) mayLeadTo(place *Memory, frame *Frame) bool {
	if f.model.Forgets {
		return place.Action == frame.Action
	}
	return frame.State == None || frame.State == place.State || place.Leaf == None
}

// placesOfModel lists the top of each state, and then each node that a tick can stop on.
func (f *Follower) placesOfModel() []*Memory {
	if m := f.model; f.places == nil {
		for state := range int32(len(m.States)) {
			f.places = append(f.places, m.unknownAt(state, None))
		}
		for id := range int32(len(m.Nodes)) {
			if n := &m.Nodes[id]; n.IsLeaf() || n.Kind == core.Loop {
				f.places = append(f.places, m.unknownAt(m.StateOf(id), id))
			}
		}
	}
	return f.places
}

// stepDirect makes the step of a frame on which tests alone lead to an action, unless
// that takes a search.
func (f *Follower) stepDirect(frame *Frame) bool {
	m, h := f.model, &f.beam[0]
	leaf := f.machine.Direct(frame.Row)
	if leaf == None || len(f.beam) > 1 {
		return false
	}
	move := Move{After: &m.atLeaf[leaf], Result: core.Success, Spot: leaf}
	f.step = Step{Frame: *frame, Before: h.After, Move: move}
	if m.Nodes[leaf].Action != frame.Action {
		if m.Play.PerFrame || !m.Forgets || len(m.Tests) <= mostOverruled {
			return false
		}
		f.step.Fault, f.step.Cost = Missed, -math.Log(m.MissOdds())
		if frame.Action != None && len(m.leaves[frame.Action]) > 0 {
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
		f.next = f.next[:min(len(f.next), beamWidth)]
		least := negligible * f.next[0].odds
		f.next = slices.DeleteFunc(f.next, func(h hypothesis) bool { return h.odds < least })
	}
	for i := range f.next {
		f.next[i].odds /= total
	}
	f.beam, f.next = f.next, f.beam
	f.pending = append(f.pending, Step{Frame: *frame})
	if total != 1 { // after a guess it is more, until the log shows which answer was right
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

// add puts a successor of h among the next hypotheses, or joins it to one like it.
func (f *Follower) add(h *hypothesis, frame *Frame, next hypothesis) {
	next.odds *= h.odds
	next.doubts += h.doubts
	next.parent, next.ending = h.self, frame.Ending
	if next.Fault != NoFault || next.Detail.hasOtherSteps() {
		next.doubts++
	}
	for i := range f.next {
		old := &f.next[i]
		stallsAlike := min(old.Stalled, 2) == min(next.Stalled, 2) && (next.Stalled == 0 || old.ending == next.ending)
		if !stallsAlike || !f.model.alike(old.After, next.After, frame.Clock) {
			continue
		}
		// Two faultless paths are equally good accounts, so one is drawn by their odds.
		sum, wins := old.odds+next.odds, next.odds > old.odds
		if next.doubts == old.doubts {
			wins = float64(f.source.Uint64()>>11)/(1<<53)*sum < next.odds
		}
		if next.Guessed || old.Guessed {
			sum = max(old.odds, next.odds) // both answers of a guess are one account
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
		s.Move, s.Ending, s.Before = h.Move, h.ending, f.history[h.parent].After
		at = h.parent
	}
	for i := range f.pending {
		visit(&f.pending[i])
	}
	f.beam[0].odds = 1
	f.beam, f.pending, f.history = f.beam[:1], f.pending[:0], f.history[:0]
	f.record()
}
