package audit

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/text/cell"
)

// A sweep ticks the samples of a trace again, each from the memory that it had, with one
// test or one threshold changed.
type sweep struct {
	trace *trace
	// odds holds each sample's, as the model stands.
	odds        []float64
	strayFrames float64
	// overruled lists the samples on which a test gave the other answer, at 2*test+answer.
	// crossings lists those on which a number can change an answer, at 2*number+up.
	overruled [][]int32
	crossings [][]crossing
}

// A crossing is the nearest value of a number that changes an answer on a sample.
type crossing struct {
	sample int32
	value  float64
}

// leastEvents is the fewest decisions that an edit or a rule must mend.
const leastEvents = 6

// closeEnough is the loss, in nats, within which two fits cannot be told apart.
const closeEnough = 3

func slot(id int32, second bool) int32 { return 2*id + int32(cell.Bit(second)) }

// sweep returns the trace's, which is made once.
func (t *trace) sweep() *sweep {
	if t.swept == nil {
		t.swept = newSweep(t)
	}
	return t.swept
}

func newSweep(t *trace) *sweep {
	p, m := t.model.Program, t.model.NewMachine()
	w := &sweep{
		trace: t, odds: make([]float64, len(t.samples)),
		overruled: make([][]int32, 2*len(p.Tests)), crossings: make([][]crossing, 2*len(p.Numbers)),
	}
	for i := range int32(len(t.samples)) {
		if t.samples[i].Fault >= replay.Overstayed {
			w.strayFrames += t.samples[i].weight
		}
		for _, a := range m.Listen(func() { w.odds[i] = m.Fit(&t.samples[i].Step) }) {
			if t.model.Timed[a.Test] && t.model.Play.Dt == nil {
				continue
			}
			if list := &w.overruled[slot(a.Test, !a.Answer)]; len(*list) == 0 || (*list)[len(*list)-1] != i {
				*list = append(*list, i)
			}
			test := &p.Tests[a.Test]
			number := p.Threshold(test)
			if number != none && test.Op != core.Equal && test.Most == none && math.Abs(a.Left) <= math.MaxFloat64 {
				value, up := cross(test, a, isCount(p, number))
				w.crossings[slot(number, up)] = append(w.crossings[slot(number, up)], crossing{i, value})
			}
		}
	}
	return w
}

// cross returns the nearest value of a threshold that changes an answer, and whether that is higher.
func cross(t *core.Test, a replay.Asked, whole bool) (value float64, up bool) {
	const microsecond = 1e-6
	if t.Slot != none {
		if a.Answer == (t.Op == core.Due) {
			return a.Left + microsecond, true
		}
		return a.Left, false
	}
	sign := -1.0
	if up = t.Passes(0, 1) != a.Answer; up {
		sign = 1
	}
	switch {
	case t.Passes(0, 0) != a.Answer:
		return a.Left, up
	case whole:
		return a.Left + sign, up
	}
	return math.Nextafter(a.Left, sign*math.Inf(1)), up
}

// A sweepScore is a score on samples.
type sweepScore struct {
	score
	// firm is the gain that does not come of ordinary faults.
	firm float64
	// changed counts the decisions whose odds change, and stillMissed those that stay missed.
	changed, stillMissed float64
	// frames counts those that strayed, and are mended.
	frames float64
}

// shift returns what a sample gains, for each unit of its weight, if its odds become p.
func (w *sweep) shift(i int32, p float64) float64 {
	// A frame in the middle of a disagreement is this small a part of its evidence.
	const frameShare = 0.05
	s, before, m := &w.trace.samples[i], w.odds[i], w.trace.model
	switch {
	case p == before, p > 0 && before > 0 && (!s.Decided || s.Guessed || s.HidesARoll()):
		return 0
	case s.Fault.Ordinary():
		return math.Copysign(1, p-before)
	case s.Decided:
		return math.Log((p + m.MissOdds()) / (before + m.MissOdds()))
	case s.edge:
		return math.Copysign(math.Log(m.Rates.Late), p-before)
	}
	return math.Copysign(frameShare*math.Log(m.Rates.Overstayed), p-before)
}

// count adds a sample's shift. timed says that the edit is of a time, which a lost
// row or a rounded clock can seem to explain.
func (w *sweep) count(sum *sweepScore, i int32, shift float64, timed bool) {
	s := &w.trace.samples[i]
	sum.add(shift, s.weight)
	if !s.Fault.Ordinary() || timed && s.Fault != replay.Repeated {
		if sum.firm += s.weight * shift; shift > 0 && (s.Decided || s.Stalled == 1 || s.Fault.Ordinary()) {
			sum.events += s.weight
		}
	}
	if s.Fault >= replay.Overstayed && shift > 0 {
		sum.frames += s.weight
	}
	if s.Decided && shift != 0 {
		sum.changed += s.weight
	} else if s.Fault == replay.Missed {
		sum.stillMissed += s.weight
	}
}

// promises reports whether an edit is worth a replay. It must not win by mending the
// odd decision among many that stay missed.
func (s *sweepScore) promises(bar float64) bool {
	return s.events >= leastEvents && s.firm >= bar/2 && s.lost <= s.won/2 && s.stillMissed <= 2*s.events
}

// parts reports whether a threshold mends nearly all frames that stray, and breaks none.
// Then frames are evidence too, in a log with too few decisions to convince.
func (w *sweep) parts(s *sweepScore) bool {
	const leastFrames, nearlyAll = 60, 0.8
	return w.trace.model.Play.PerFrame && s.lost == 0 && s.frames >= max(leastFrames, nearlyAll*w.strayFrames)
}

// hopeless is the loss, in nats, at which a trial is given up.
const hopeless = 40

// proposals returns the edits whose score is good, the best first.
func (w *sweep) proposals(good func(*sweepScore) bool) []edit {
	const batches = 16
	found := make([]edit, len(w.overruled)+len(w.crossings))
	parallel.Each(batches, func(batch int) {
		m := w.trace.model.NewMachine()
		for i := batch; i < len(found); i += batches {
			if at := i - len(w.overruled); at >= 0 {
				found[i] = w.turn(m, int32(at/2), at%2 == 1, good)
			} else {
				found[i] = w.overrule(m, int32(i/2), i%2 == 1, good)
			}
		}
	})
	found = slices.DeleteFunc(found, func(e edit) bool { return e.gain == 0 })
	slices.SortStableFunc(found, bestFirst)
	return found
}

func bestFirst(a, b edit) int { return cmp.Compare(b.gain, a.gain) }

// overrule returns the edit that gives a test one answer, with no gain unless it is good.
func (w *sweep) overrule(m *replay.Machine, test int32, answer bool, good func(*sweepScore) bool) edit {
	// Less than this on each decision is a matter of taste in dice, and no other branch.
	const leastGain = 0.25
	p, e := w.trace.model.Program, edit{test: test, answer: answer}
	if t := &p.Tests[test]; t.Left == none && t.Slot == none && len(t.Of) == 0 {
		return e // it has one answer already
	}
	var sum sweepScore
	m.Force = replay.Force{Test: test, Answer: answer, Always: true}
	for _, i := range w.overruled[slot(test, answer)] {
		shift := w.shift(i, m.Fit(&w.trace.samples[i].Step))
		if w.count(&sum, i, shift, false); shift > 0 {
			e.mends = append(e.mends, i)
		}
		if sum.gain() < -hopeless {
			break
		}
	}
	m.Force = replay.NoForce
	if good(&sum) && sum.gain() >= leastGain*sum.changed {
		e.gain, e.events, e.row = sum.gain()+simplicity(p, &e), sum.events, w.trace.samples[e.mends[0]].Row
	}
	return e
}

// simplicity is a bonus that decides between edits which do about as well: a count of 1
// first, then a whole test, a part of one, a threshold, and a number within an expression.
func simplicity(p *core.Program, e *edit) float64 {
	switch {
	case e.test == none && isCount(p, e.moves[0].number) && e.moves[0].to == 1:
		return 3 * closeEnough
	case e.test != none && p.Tests[e.test].Parent == none:
		return 2 * closeEnough
	case e.test != none:
		return 1.5 * closeEnough
	case isThreshold(p, e.moves[0].number):
		return closeEnough / 3
	}
	return 0
}
