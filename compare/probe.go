package compare

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/replay"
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

// testEdits returns the changes to tests and thresholds that play calls for.
func (a *auditor) testEdits() []edit {
	wanted := a.nominate()
	if !slices.Contains(wanted, true) {
		return nil
	}
	effects := a.probe(func(s *step) bool { return true }, wanted)
	bar := math.Log(float64(a.trials()) / otherRisk)
	var edits []edit
	for id := range a.program.Tests {
		for _, answer := range []bool{false, true} {
			e := edit{effects: effects[fixing(int32(id), answer)], apply: func() {
				a.program.Tests[id].Fixed, a.program.Tests[id].Answer = true, answer
			}}
			if sum := a.sum(e.effects); sum.convinces(bar) {
				// Of equal edits the simplest wins: a whole test, then a part, then a threshold.
				if e.gain = sum.gain + 2*closeEnough; a.program.Tests[id].Parent != unfold.None {
					e.gain -= closeEnough / 2
				}
				edits = append(edits, e)
			}
		}
	}
	for id := range a.program.Knobs {
		for _, up := range []bool{false, true} {
			if e, ok := a.turn(int32(id), up, effects[a.turning(int32(id), up)], bar); ok {
				edits = append(edits, e)
			}
		}
	}
	return edits
}

// nominate returns the trials that could gain enough: those that mend enough
// missed rows and, in a small brain with dice, all knobs, since a threshold
// between two dice with the same actions makes no row impossible.
func (a *auditor) nominate() []bool {
	const fewKnobs = 50
	wanted := make([]bool, a.trials())
	for t, effects := range a.probe(func(s *step) bool { return s.Odds == 0 }, nil) {
		rows := 0.0
		for _, ef := range effects {
			rows += a.log.Weight(a.steps[ef.step].Row)
		}
		wanted[t] = rows >= minEvidence || t >= int(a.turning(0, false)) && len(a.program.Dice) > 0 && len(a.program.Knobs) <= fewKnobs
	}
	return wanted
}

// probe returns the effects of the wanted trials, or of all, on some steps.
func (a *auditor) probe(pick func(*step) bool, wanted []bool) [][]effect {
	var picked []int32
	for i := range a.steps {
		if s := &a.steps[i]; !s.ruled && pick(s) {
			picked = append(picked, int32(i))
		}
	}
	all := make([][]effect, a.trials())
	for _, part := range replay.InParts(a.ctx, picked, func(steps []int32) [][]effect {
		p := prober{auditor: a, follower: a.log.NewFollower(a.program), wanted: wanted, effects: make([][]effect, a.trials())}
		for _, i := range steps {
			p.try(i)
		}
		return p.effects
	}) {
		for t, effects := range part {
			all[t] = append(all[t], effects...)
		}
	}
	return all
}

type prober struct {
	*auditor
	follower *replay.Follower
	wanted   []bool
	effects  [][]effect
	tried    []trial // on this step
	last     float64 // the shift under the follower's WhatIf
}

// try flips, one at a time, each test that a step's tick asks.
func (p *prober) try(i int32) {
	// Each flip costs a tick, which in a long chain is long itself.
	const mostFlips = 48
	f, s := p.follower, &p.steps[i]
	f.Load(s.Row)
	f.WhatIf, f.Listen, f.Asked = unfold.AsItIs, true, f.Asked[:0]
	f.Judge(&s.Step)
	f.Listen, p.tried = false, p.tried[:0]
	for _, asked := range slices.Backward(f.Asked) {
		t := &f.Tests[asked.Test]
		if t.Fixed || len(p.tried) > 2*mostFlips {
			continue
		}
		flip := unfold.WhatIf{Knob: unfold.None, Test: asked.Test, Answer: !asked.Answer}
		p.measure(fixing(asked.Test, !asked.Answer), flip, i, asked.Value)
		if !t.Threshold() || math.IsNaN(asked.Value) || t.Timer() && p.log.Dt == nil {
			continue
		}
		knob := &f.Knobs[t.Knob]
		up := asked.Value > knob.Value || asked.Value == knob.Value && t.Inclusive()
		if len(knob.Tests) > 1 {
			flip = unfold.WhatIf{Knob: t.Knob, Test: unfold.None, Value: justPast(asked.Value, up, t.Timer())}
		}
		p.measure(p.turning(t.Knob, up), flip, i, asked.Value)
	}
}

func justPast(x float64, up, time bool) float64 {
	switch {
	case time && up:
		return 2 * x
	case time:
		return x / 2
	case up:
		return math.Nextafter(x, math.Inf(1))
	}
	return math.Nextafter(x, math.Inf(-1))
}

func (p *prober) measure(t trial, flip unfold.WhatIf, i int32, value float64) {
	if p.wanted != nil && !p.wanted[t] || slices.Contains(p.tried, t) {
		return
	}
	p.tried = append(p.tried, t)
	if f, s := p.follower, &p.steps[i]; f.WhatIf != flip {
		f.WhatIf = flip
		p.last = shift(s.Verdict, f.Judge(&s.Step), p.noise)
	}
	if p.last != 0 {
		p.effects[t] = append(p.effects[t], effect{i, value, p.last})
	}
}

// A total adds up effects.
type total struct {
	gain, variance float64
	// mended and broken count rows, however often they repeat.
	mended, broken float64
}

func (a *auditor) add(t *total, ef effect) {
	s := &a.steps[ef.step]
	t.gain += s.evidence * ef.shift
	t.variance += s.evidence * ef.shift * ef.shift
	if ef.shift > 0 {
		t.mended += a.log.Weight(s.Row)
	} else {
		t.broken += a.log.Weight(s.Row)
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
func (t total) convinces(bar float64) bool {
	return t.gain >= bar && t.gain*t.gain >= minEvidence*t.variance*(1-tie)
}
