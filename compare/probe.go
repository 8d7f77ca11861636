package compare

import (
	"math"
	"slices"
	"sync"

	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/unfold"
)

// probe adds the effects of the trials on some steps, which it overwrites. With misses,
// a decision that is missed either way has an effect too, of nothing.
func (a *auditor) probe(effects [][]effect, reaches []reach, misses bool, steps []int32) {
	ways := newWays(a.program, func(test int32) bool { return a.onTrial(test, reaches) })
	parts := replay.InParts(a.ctx, steps, func(steps []int32) *[]trialEffect {
		found := foundLists.Get().(*[]trialEffect)
		p := &prober{auditor: a, follower: a.newFollower(), ways: ways, reaches: reaches, misses: misses, found: (*found)[:0]}
		for few := range slices.Chunk(steps, fewSteps) {
			p.tryEach(few)
		}
		*found = p.found
		return found
	})
	more := make([]int, len(effects))
	for _, found := range parts {
		for i := range *found {
			more[(*found)[i].trial]++
		}
	}
	for t, n := range more {
		effects[t] = slices.Grow(effects[t], n)
	}
	for _, found := range parts {
		for _, f := range *found {
			effects[f.trial] = append(effects[f.trial], f.effect)
		}
		foundLists.Put(found)
	}
}

var foundLists = sync.Pool{New: func() any { return new([]trialEffect) }}

type trialEffect struct {
	trial
	effect
}

type prober struct {
	*auditor
	follower *replay.Follower
	ways     *ways
	reaches  []reach
	misses   bool
	found    []trialEffect
	tried    []trial // on this step
	// last is the verdict on this step under flipped.
	flipped unfold.WhatIf
	last    replay.Verdict
}

// fewSteps is how many have their rows fetched together.
const fewSteps = 32

// tryEach tries those of a few steps that no rule has set aside. It overwrites steps.
func (p *prober) tryEach(steps []int32) {
	steps = slices.DeleteFunc(steps, func(i int32) bool { return p.steps[i].ruled })
	rows := make([]int32, 0, fewSteps)
	for _, i := range steps {
		rows = append(rows, p.steps[i].Row)
	}
	p.follower.Expect(rows)
	for _, i := range steps {
		p.try(i)
	}
}

// try flips, one at a time, each test that a step's tick asks.
func (p *prober) try(i int32) {
	f, s := p.follower, &p.steps[i]
	p.tried, p.flipped = p.tried[:0], unfold.AsItIs
	if at := p.ways.last[s.Spot]; at != unknownWay && f.Forgets() {
		for ; at != noTurning; at = p.ways.turnings[at].before {
			t := &p.ways.turnings[at]
			p.flip(i, unfold.Asked{Test: t.test, Answer: t.answer, Value: p.log.Value(int(f.Tests[t.test].Input), s.Row)})
		}
		return
	}
	f.Load(s.Row)
	f.WhatIf, f.Listen, f.Asked = unfold.AsItIs, true, f.Asked[:0]
	f.Judge(&s.Step)
	f.Listen = false
	for _, asked := range slices.Backward(f.Asked) {
		p.flip(i, asked)
	}
}

// flip tries the other answer to a test, and the turn of its knob that would give it.
func (p *prober) flip(i int32, asked unfold.Asked) {
	// Each flip costs a tick, which in a long chain is long itself.
	const mostFlips = 48
	t := &p.program.Tests[asked.Test]
	if t.Fixed || len(p.tried) > 2*mostFlips {
		return
	}
	flip := unfold.WhatIf{Knob: unfold.None, Test: asked.Test, Answer: !asked.Answer}
	p.measure(fixing(asked.Test, !asked.Answer), flip, i, asked.Value)
	if !t.Threshold() || math.IsNaN(asked.Value) || t.Timer() && p.log.Dt == nil {
		return
	}
	knob := &p.program.Knobs[t.Knob]
	up := asked.Value > knob.Value || asked.Value == knob.Value && t.Inclusive()
	if len(knob.Tests) > 1 {
		flip = unfold.WhatIf{Knob: t.Knob, Test: unfold.None, Value: justPast(asked.Value, up, t.Timer())}
	}
	p.measure(p.turning(t.Knob, up), flip, i, asked.Value)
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
	if p.flipped != flip {
		p.flipped, p.last = flip, p.follower.JudgeIf(&p.steps[i].Step, flip)
	}
	if before := p.steps[i].Verdict; math.Abs(before.Odds-p.last.Odds) > tie || p.misses && before.Odds == 0 && p.steps[i].Decided {
		ef := effect{step: i, value: value}
		if math.Abs(before.Odds-p.last.Odds) > tie {
			ef.shift, ef.face = shift(before, p.last, p.noise), math.Log((p.last.Odds+p.noise)/(before.Odds+p.noise))
		}
		p.found = append(p.found, trialEffect{t, ef})
	}
}
