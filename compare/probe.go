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
	bar := math.Log(float64(a.trials()) / otherRisk)
	effects := a.tryAll(bar)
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

// A reach says which rows a trial is still worth trying on: those whose value
// lies from low to high.
type reach struct{ low, high float64 }

var (
	anywhere = reach{math.Inf(-1), math.Inf(1)}
	nowhere  = reach{math.Inf(1), math.Inf(-1)}
)

// has lets NaN, the missing value, through unless the reach is nowhere.
func (r reach) has(x float64) bool { return r != nowhere && !(x < r.low || x > r.high) }

// tryAll returns the effects of each trial that may convince. Missed rows are tried
// first. The others can only lose, so after each wave of them, whatever has lost
// more than it can win is dropped. The exception is a threshold between two dice
// with the same actions, which misses no row: a small brain with dice has all
// its knobs tried in full.
func (a *auditor) tryAll(bar float64) [][]effect {
	const fewKnobs, strides = 50, 32
	effects, reaches := make([][]effect, a.trials()), slices.Repeat([]reach{anywhere}, a.trials())
	a.probe(effects, reaches, func(_ int, s *step) bool { return s.Odds == 0 })
	prunable := a.trials()
	if len(a.program.Dice) > 0 && len(a.program.Knobs) <= fewKnobs {
		prunable = int(a.turning(0, false))
	}
	for _, wave := range [][2]int{{0, 1}, {1, 5}, {5, strides}} {
		for t := range prunable {
			if reaches[t] = a.prune(trial(t), effects[t], bar); reaches[t] == nowhere {
				effects[t] = nil
			}
		}
		live := a.spotsOf(reaches)
		a.probe(effects, reaches, func(i int, s *step) bool {
			return s.Odds > 0 && live[s.Spot] && wave[0] <= i%strides && i%strides < wave[1]
		})
	}
	for t, r := range reaches {
		effects[t] = slices.DeleteFunc(effects[t], func(ef effect) bool { return !r.has(ef.value) })
	}
	return effects
}

// prune returns how far a trial could still convince, given some of its losses.
func (a *auditor) prune(t trial, effects []effect, bar float64) reach {
	sum := a.sum(effects)
	if sum.mended < minEvidence || t < a.turning(0, false) && sum.gain < bar {
		return nowhere
	}
	if t < a.turning(0, false) {
		return anywhere
	}
	up := t%2 == 1
	stops := a.stops(effects, up)
	last := -1
	for i, s := range stops {
		if s.gain >= bar || s.broken == 0 && s.mended >= minEvidence && a.log.Runs {
			last = i
		}
	}
	if last < 0 {
		return nowhere
	}
	// The rows just beyond show where the threshold cannot be.
	const beyond = 8
	for _, s := range stops[last:] {
		if s.broken >= stops[last].broken+beyond && up {
			return reach{math.Inf(-1), s.value}
		} else if s.broken >= stops[last].broken+beyond {
			return reach{s.value, math.Inf(1)}
		}
	}
	return anywhere
}

// spotsOf reports for each node whether a tick that ends there may have asked a
// test that is still being tried. Only a plain brain allows a "no".
func (a *auditor) spotsOf(reaches []reach) []bool {
	p := a.program
	tried := make([]bool, len(p.Tests))
	for id, t := range slices.Backward(p.Tests) {
		trials := []trial{fixing(int32(id), false)}
		if t.Knob != unfold.None {
			trials = append(trials, a.turning(t.Knob, false))
		}
		tried[id] = tried[id] || slices.ContainsFunc(trials, func(t trial) bool { return reaches[t] != nowhere || reaches[t+1] != nowhere })
		if t.Parent != unfold.None && tried[id] {
			tried[t.Parent] = true
		}
	}
	live, until := make([]bool, len(p.Nodes)), int32(0)
	for id, n := range p.Nodes {
		if n.Guard != unfold.None && tried[n.Guard] {
			until = max(until, p.Nodes[n.Parent].End)
		}
		live[id] = int32(id) < until || n.Op != unfold.Action || !p.Plain
	}
	if !slices.Contains(tried, true) {
		clear(live)
	}
	return live
}

// probe adds the effects of the trials on some steps.
func (a *auditor) probe(effects [][]effect, reaches []reach, pick func(int, *step) bool) {
	var picked []int32
	for i := range a.steps {
		if s := &a.steps[i]; !s.ruled && pick(i, s) {
			picked = append(picked, int32(i))
		}
	}
	for _, p := range replay.InParts(a.ctx, picked, func(steps []int32) *prober {
		p := &prober{auditor: a, follower: a.log.NewFollower(a.program), reaches: reaches}
		for _, i := range steps {
			p.try(i)
		}
		return p
	}) {
		for _, found := range p.found {
			effects[found.trial] = append(effects[found.trial], found.effect)
		}
	}
}

type trialEffect struct {
	trial
	effect
}

type prober struct {
	*auditor
	follower *replay.Follower
	reaches  []reach
	found    []trialEffect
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
	if !p.reaches[t].has(value) || slices.Contains(p.tried, t) {
		return
	}
	p.tried = append(p.tried, t)
	if f, s := p.follower, &p.steps[i]; f.WhatIf != flip {
		f.WhatIf = flip
		p.last = shift(s.Verdict, f.Judge(&s.Step), p.noise)
	}
	if p.last != 0 {
		p.found = append(p.found, trialEffect{t, effect{i, value, p.last}})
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
