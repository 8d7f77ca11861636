package audit

import (
	"context"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/replay"
)

// A trace is what the search keeps of one replay.
type trace struct {
	model *replay.Model
	// samples are all decisions and the frames beside them, and some of the other frames.
	samples []sample
	// costs has an entry for each decision, with the frames up to it.
	costs costs
	replay.Tally
	rolls rolls
	// lasted lists how long each timer with a range ran, by its test.
	lasted map[int32][]span
	// overstays lists how long play went on after the brain would have stopped, in seconds.
	// early lists how long after its time a timer or an action was over, which is mostly negative.
	overstays, early []float64

	// swept is nil until the sweep of the samples is asked for.
	swept *sweep

	// held is the last step, which waits for the next to show whether it is worth keeping.
	held    sample
	holding bool
	// pending is the cost since the last decision, and stalled the seconds of the current stall.
	pending, stalled float64
	skipped          int
}

// A span holds the seconds from and to which a timer may have run out.
type span struct{ from, to float64 }

// A sample is a step that the search may tick again.
type sample struct {
	replay.Step
	// weight is the rows that it stands for.
	weight float64
	// edge says that a decision follows, or that the brain began to disagree here.
	edge bool
}

// missed reports whether something began that the brain could not give.
func missed(s *replay.Step) bool { return s.Decided && s.Fault >= replay.Overstayed }

// replayed follows some stretches. Unless keep is set, the trace has only its costs.
func replayed(ctx context.Context, m *replay.Model, stretches []replay.Stretch, keep bool) *trace {
	start := func() *trace { return &trace{model: m, rolls: rolls{}, lasted: map[int32][]span{}} }
	parts := replay.Gather(ctx, m, stretches, start, func(t *trace, s *replay.Step) { t.add(s, keep) })
	total := start()
	samples := 0
	for _, part := range parts {
		if part.release(nil); len(part.costs) > 0 {
			part.costs[len(part.costs)-1].nats += part.pending
		}
		samples += len(part.samples)
	}
	total.samples = make([]sample, 0, samples)
	for _, part := range parts {
		total.merge(part)
	}
	return total
}

func (t *trace) add(s *replay.Step, keep bool) {
	weight := t.model.Play.Weight(s.Row)
	if t.pending += weight * s.Cost; s.Decided {
		t.costs, t.pending = append(t.costs, cost{t.pending, weight, s.Row}), 0
	}
	if !keep {
		return
	}
	if t.Add(s, weight); s.Decided {
		t.addEarly(s)
	}
	t.rolls.add(t.model, s, weight)
	if s.Detail != nil && s.Detail.Expired != none {
		test, lasted := s.Detail.Expired, span{s.Detail.Lasted, s.Detail.Lasted}
		if t.model.Tests[test].Slot != none {
			lasted.from -= float64(s.Dt) / 1e6
		}
		t.lasted[test] = append(t.lasted[test], lasted)
	}
	if s.Stalled == 1 || t.stalled > 0 && s.Fault == replay.Overstayed {
		t.stalled += float64(s.Dt) / 1e6
	} else if t.stalled > 0 {
		if t.held.Fault == replay.Overstayed {
			t.overstays = append(t.overstays, t.stalled)
		}
		t.stalled = 0
	}
	t.release(s)
	t.held, t.holding = sample{Step: *s, weight: weight}, true
}

// addEarly notes a decision that came at another time than the brain's timer for it.
func (t *trace) addEarly(s *replay.Step) {
	m, before := t.model, s.Before
	note := func(slot, number int32) {
		t.early = append(t.early, float64(s.Clock-before.Slots[slot])/1e6-m.Values[number])
	}
	// An action that is cut short or over too soon seems to have failed.
	seemsToFail := s.Result == core.Failure && s.Ending != replay.Failed
	switch {
	case s.Fault == replay.Missed && s.Detail != nil && s.Detail.Force.Test != none:
		if test := &m.Tests[s.Detail.Force.Test]; test.Slot != none && s.Detail.Force.At < m.Values[test.Least] {
			t.early = append(t.early, s.Detail.Force.At-m.Values[test.Least])
		}
	case before.Action == none, s.Fault != replay.Missed && !seemsToFail:
	case m.Actions[before.Action].Lasts != none:
		note(m.Began, m.Actions[before.Action].Lasts)
	case seemsToFail:
		for id, slot := range m.Slots {
			if slot.Kind == core.Deadline && slot.Scoped && m.Under(slot.Owner, before.Leaf) {
				note(int32(id), slot.Least)
			}
		}
	}
}

// thinned returns a trace of at most so many samples, which stand for all.
func (t *trace) thinned(most int) *trace {
	few, stride := &trace{model: t.model}, len(t.samples)/most+1
	for i := 0; i < len(t.samples); i += stride {
		few.samples = append(few.samples, t.samples[i])
		few.samples[i/stride].weight *= float64(stride)
	}
	return few
}

// timeShifts returns by how many seconds play is usually later than the brain, and earlier.
func (t *trace) timeShifts() (shifts []float64) {
	for _, list := range [][]float64{t.overstays, t.early} {
		if len(list) >= leastEvents {
			shifts = append(shifts, lists.Median(list))
		}
	}
	return shifts
}

// hints counts the signs that some number may be another.
func (t *trace) hints() float64 { return max(t.Strays(), float64(len(t.early))) + t.OtherSteps }

// release keeps the held step, or one in every few of those on which nothing happens.
func (t *trace) release(next *replay.Step) {
	const stride = 8
	s := &t.held
	if !t.holding {
		return
	}
	if next != nil && s.Stalled == 1 && next.Stalled == 2 && next.Fault == replay.Overstayed {
		s.Fault = replay.Overstayed
	}
	s.edge = next != nil && next.Decided || s.Stalled == 1
	if !s.Decided && !s.edge && !s.Fault.Ordinary() && s.Detail == nil && (next == nil || next.Fault == s.Fault) {
		if t.skipped++; t.skipped%stride != 0 {
			return
		}
		s.weight *= stride
	}
	t.samples = append(t.samples, *s)
}

func (t *trace) merge(part *trace) {
	t.samples = append(t.samples, part.samples...)
	t.costs = append(t.costs, part.costs...)
	t.overstays, t.early = append(t.overstays, part.overstays...), append(t.early, part.early...)
	t.Merge(&part.Tally)
	t.rolls.merge(part.rolls)
	for test, seconds := range part.lasted {
		t.lasted[test] = append(t.lasted[test], seconds...)
	}
}

// A score adds up what an edit gains and loses, decision by decision.
type score struct {
	won, lost, variance float64
	// events counts the decisions that are mended.
	events float64
}

func (s *score) add(shift, weight float64) {
	if s.variance += weight * shift * shift; shift > 0 {
		s.won += weight * shift
	} else {
		s.lost -= weight * shift
	}
}

func (s score) gain() float64 { return s.won - s.lost }

// sure reports whether the gain passes the bar, and is three standard errors from none.
func (s score) sure(bar float64) bool {
	const errors = 3
	return s.gain() >= bar && s.gain()*s.gain() >= errors*errors*s.variance*(1-1e-9)
}

// convinces reports whether the gain is sure, and is not bought by breaking much else.
func (s score) convinces(bar float64) bool {
	const mostLost = 1.0 / 3
	return s.sure(bar) && s.lost <= mostLost*s.won
}

// A cost is minus the logarithm of the odds of some play, which stands for weight rows.
type cost struct {
	nats, weight float64
	row          int32
}

type costs []cost

// against returns what one account of some rows gains on another, and a row that it mends.
func (after costs) against(before costs) (s score, row int32) {
	const mended = 0.5 // nats
	best := 0.0
	for i, c := range after[:min(len(after), len(before))] {
		shift := (before[i].nats - c.nats) / c.weight
		if s.add(shift, c.weight); shift > mended {
			s.events += c.weight
		}
		if shift > best {
			best, row = shift, c.row
		}
	}
	return s, row
}
