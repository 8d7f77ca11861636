package replay

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/timeline"
)

// tick adds a hypothesis for each way from a memory that gives a frame, and reports
// whether any has its instant steps too. as holds their fault, and odds is that fault's.
func (f *Follower) tick(h *hypothesis, from *Memory, frame *Frame, as Move, odds float64) (fits bool) {
	m := f.machine
	var details []*Detail
	var byGuesses []int32 // the actions that a guess may give with no roll
	rollsAnyway := false
	for _, r := range f.model.results(from, frame.Ending) {
		needless := fits
		m.Ways(from, frame, r.result, func() {
			rollsAnyway = rollsAnyway || r.result == core.Running && len(m.Way.Picks) > 0
			if m.Way.Guessed && len(m.Way.Picks) == 0 {
				byGuesses = append(byGuesses, m.Way.Action)
			}
			if r.odds == 0 || !m.Way.fits(frame) {
				return
			}
			next := hypothesis{Move: as, odds: odds * r.odds * m.Way.Odds}
			next.After, next.Result = m.Remembered(from), r.result
			next.Unknown = m.Way.Unknown || h.assumed && from.Leaf != None
			next.Guessed = m.Way.Guessed || next.Unknown
			if as.Fault < Overstayed {
				next.Spot = m.spot()
			}
			if next.Detail = m.detail(frame); next.Detail != nil {
				details = append(details, next.Detail)
				next.odds *= next.Detail.stepOdds()
			}
			if needless {
				next.odds, next.doubts = next.odds*spare, 1
			}
			fits = fits || !next.Detail.hasOtherSteps()
			f.add(h, frame, next)
		})
	}
	// Where an agent is picked up, what looks like a roll may be an action that goes on.
	play := f.model.Play
	surelyStarts := !play.PerFrame || play.Started != nil && play.Started[frame.Deed]
	mayGoOn := h.assumed && (!f.model.Forgets || !surelyStarts)
	for _, d := range details {
		for _, pick := range d.Picks {
			d.Seen = append(d.Seen, !mayGoOn && f.model.shows(pick, from.Action, frame, rollsAnyway, byGuesses))
		}
	}
	return fits
}

// shows reports whether the log would show a roll however it fell. It would not where
// the die can give the action that was running, and that may seem simply to go on;
// nor where it can give one of byGuesses.
func (m *Model) shows(pick Pick, running int32, frame *Frame, whileRunning bool, byGuesses []int32) bool {
	p, opens := m.Play, m.openings[m.Nodes[pick.Child].Parent]
	if slices.ContainsFunc(byGuesses, func(action int32) bool { return opens[action] }) {
		return false
	}
	// An action that is usually over after one frame may only be cut short so often.
	endShows := p.Started != nil || frame.Ending != Changed && p.lengthOf(running).Kind != timeline.Instant
	return !p.PerFrame || !opens[running] || endShows && !whileRunning
}

// detail returns that of the last way, or nil if it only gave an action.
func (m *Machine) detail(frame *Frame) *Detail {
	w := &m.Way
	isPlain := len(w.Picks)+len(w.Steps)+len(frame.Instants) == 0 && w.Exits[0] == nil && w.Expired == None
	if isPlain && m.Force.Test == None {
		return nil
	}
	d := &Detail{Way: *w, Force: m.Force}
	d.Picks, d.Steps = slices.Clone(w.Picks), slices.Clone(w.Steps)
	play := m.model.Play
	var logged []int32
	for _, row := range frame.Instants {
		if step := play.instants[play.ActionAt(row)]; step != None {
			logged = append(logged, step)
		}
	}
	for i, node := range w.Steps {
		step := int32(m.Scope.Memory.Steps[i])
		if at := slices.Index(logged, step); at >= 0 {
			logged = slices.Delete(logged, at, at+1)
		} else if d.Skipped = append(d.Skipped, node); play.Recorded[step] {
			d.missing++
		}
	}
	d.unasked = len(logged)
	return d
}

func (d *Detail) hasOtherSteps() bool { return d != nil && d.missing+d.unasked > 0 }

// stepOdds weighs how well the tick's instant steps match the log's.
func (d *Detail) stepOdds() float64 {
	const skipping, unasked = 0.02, 0.2
	return math.Pow(skipping, float64(d.missing)) * math.Pow(unasked, float64(d.unasked))
}
