package compare

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/internal/unfold"
)

// A trial is a way to make tests answer otherwise: fixing one test's answer, or
// turning one knob up or down. Trials are numbered, two for each test and then two
// for each knob.
type trial int32

func (a *auditor) trials() int { return 2 * (len(a.program.Tests) + len(a.program.Knobs)) }

func fixing(test int32, answer bool) trial {
	if answer {
		return trial(2*test + 1)
	}
	return trial(2 * test)
}

func (a *auditor) turning(knob int32, up bool) trial {
	return fixing(int32(len(a.program.Tests))+knob, up)
}

// minEvidence is the least that an edit must rest on: that many rows mended and
// none broken are three standard errors from chance.
const minEvidence = 9

// leastRowGain is the least that a branch, added or taken away, must gain on each of
// its rows. Less is a matter of taste in dice, and no other branch.
const leastRowGain = 0.25

// testEdits returns the changes to tests and thresholds that play calls for.
func (a *auditor) testEdits(reaches []reach) []edit {
	bar := math.Log(float64(a.trials()) / otherRisk)
	effects := a.tryAll(reaches, bar, a.large())
	var edits []edit
	for id := range a.program.Tests {
		for _, answer := range []bool{false, true} {
			e := edit{effects: effects[fixing(int32(id), answer)], apply: func() { a.fix(int32(id), answer) }}
			if sum := a.sum(e.effects); sum.convinces(bar) && sum.face >= leastRowGain*sum.rows {
				// Of equal edits the simplest wins: a whole test, then a part, then a threshold.
				if e.gain = sum.gain + 2*closeEnough; a.program.Tests[id].Parent != unfold.None {
					e.gain -= closeEnough / 2
				}
				edits = append(edits, e)
			}
		}
	}
	turns := make([]edit, 2*len(a.program.Knobs))
	parallel.Each(len(turns), func(i int) {
		knob, up := int32(i/2), i%2 == 1
		turns[i] = a.turn(knob, up, effects[a.turning(knob, up)], bar)
	})
	return append(edits, slices.DeleteFunc(turns, func(e edit) bool { return e.apply == nil })...)
}

// fix settles a test, which makes earlier edits within it pointless.
func (a *auditor) fix(id int32, answer bool) {
	var restore func(t *unfold.Test)
	restore = func(t *unfold.Test) {
		if t.Fixed = false; t.Knob != unfold.None && len(a.program.Knobs[t.Knob].Tests) == 1 {
			a.program.Knobs[t.Knob].Value = a.design.Knobs[t.Knob].Value
		}
		for _, part := range t.Of {
			restore(&a.program.Tests[part])
		}
	}
	t := &a.program.Tests[id]
	restore(t)
	t.Fixed, t.Answer = true, answer
}

// A total adds up effects.
type total struct {
	gain, variance float64
	// face is the gain on all rows that may be decisions, with odds taken at their word.
	face, rows float64
	// These count rows, however often they repeat.
	mended, broken float64
	// missed counts the decisions that are missed either way.
	missed float64
}

func (a *auditor) add(t *total, ef effect) {
	s := &a.steps[ef.step]
	t.gain += s.evidence * ef.shift
	t.variance += s.evidence * ef.shift * ef.shift
	if s.Decided || a.log.Runs {
		t.face, t.rows = t.face+a.log.Weight(s.Row)*ef.face, t.rows+a.log.Weight(s.Row)
	} else {
		t.face, t.rows = t.face+s.evidence*ef.face, t.rows+s.evidence
	}
	if ef.shift > 0 {
		t.mended += a.log.Weight(s.Row)
	} else if ef.shift < 0 {
		t.broken += a.log.Weight(s.Row)
	} else if s.Odds == 0 {
		t.missed += a.log.Weight(s.Row)
	}
}

func (a *auditor) sum(effects []effect) total {
	var t total
	for _, ef := range effects {
		a.add(&t, ef)
	}
	return t
}

// convinces reports whether the gain passes the bar, and is too one-sided to come
// of rows that might as well have gone either way, as rounded values on a threshold do.
// Nor may an edit win by sending rows to a die that allows anything, or by mending
// the odd row among many that stay missed.
func (t total) convinces(bar float64) bool {
	return t.gain >= bar && t.gain*t.gain >= minEvidence*t.variance*(1-tie) && t.face >= t.gain/2 && t.missed <= 2*t.mended
}
