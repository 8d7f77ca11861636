package compare

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/internal/unfold"
)

// A reach says which rows a trial is still worth trying on: those whose value
// lies from low to high.
type reach struct{ low, high float64 }

var (
	anywhere = reach{math.Inf(-1), math.Inf(1)}
	nowhere  = reach{math.Inf(1), math.Inf(-1)}
)

// has lets NaN, the missing value, through unless the reach is nowhere.
func (r reach) has(x float64) bool { return r != nowhere && !(x < r.low || x > r.high) }

func (r reach) within(other reach) reach {
	if r == nowhere || other == nowhere {
		return nowhere
	}
	return reach{max(r.low, other.low), min(r.high, other.high)}
}

// keep drops, in place, the effects that are out of reach.
func (r reach) keep(effects []effect) []effect {
	if r == anywhere {
		return effects
	}
	return slices.DeleteFunc(effects, func(ef effect) bool { return !r.has(ef.value) })
}

// upTo returns the reach of a knob that is turned as far as a value.
func upTo(value float64, up bool) reach {
	if up {
		return reach{math.Inf(-1), value}
	}
	return reach{value, math.Inf(1)}
}

// tryAll returns the effects of each trial that may convince. Missed rows are tried
// first. The others can only lose, so after each wave of them, whatever has lost
// more than it can win is dropped. The exception is a threshold beside a die,
// which can move without making any row impossible: a small brain with dice has
// each knob tried for as far as it does not clearly lose.
//
// In a large brain nearly all trials drop out, and most missed rows stay missed. So
// those rows are listed last, for the trials that are left.
func (a *auditor) tryAll(reaches []reach, bar float64, large bool) [][]effect {
	const strides = 32
	effects, live := make([][]effect, a.trials()), a.spotsOf(reaches)
	a.probe(effects, reaches, !large, a.unlikelyAt(live))
	prunable := a.trials()
	if len(a.program.Dice) > 0 && !large {
		prunable = int(a.turning(0, false))
	}
	for _, wave := range [][2]int{{0, 1}, {1, 5}, {5, strides}} {
		parallel.Each(len(reaches), func(t int) {
			r := reaches[t]
			if r == nowhere {
				return
			}
			if effects[t] = r.keep(effects[t]); t >= prunable {
				reaches[t] = r.within(a.untilLosing(trial(t), effects[t]))
			} else if reaches[t] = r.within(a.prune(trial(t), effects[t], bar)); reaches[t] == nowhere {
				effects[t] = nil
			}
		})
		live = a.spotsOf(reaches)
		var steps []int32
		for first := 0; first < len(a.steps); first += strides {
			for i := first + wave[0]; i < min(first+wave[1], len(a.steps)); i++ {
				if live[a.index.spots[i]] && !a.index.unlikely[i] {
					steps = append(steps, int32(i))
				}
			}
		}
		a.probe(effects, reaches, true, steps)
	}
	for t, r := range reaches {
		if effects[t] = r.keep(effects[t]); large {
			effects[t] = slices.DeleteFunc(effects[t], func(ef effect) bool { return a.index.unlikely[ef.step] })
		}
	}
	if large {
		a.probe(effects, reaches, true, a.unlikelyAt(live))
	}
	return effects
}

// unlikelyAt lists the steps that the brain could not give, at some spots.
func (a *auditor) unlikelyAt(spots []bool) (steps []int32) {
	for i, unlikely := range a.index.unlikely {
		if unlikely && spots[a.index.spots[i]] {
			steps = append(steps, int32(i))
		}
	}
	return steps
}

// large reports whether a brain has too many knobs to try each on every row.
func (a *auditor) large() bool {
	const fewKnobs = 50
	return len(a.program.Knobs) > fewKnobs
}

func (a *auditor) everyTrial() []reach { return slices.Repeat([]reach{anywhere}, a.trials()) }

// trialsHelpedBy returns the trials that are worth trying again, now that some
// steps have been added to those that count.
func (a *auditor) trialsHelpedBy(added []int32) []reach {
	effects, reaches := make([][]effect, a.trials()), a.everyTrial()
	if a.large() {
		a.probe(effects, reaches, false, slices.DeleteFunc(added, func(i int32) bool { return !a.index.unlikely[i] }))
		for t := range reaches {
			if effects[t] == nil {
				reaches[t] = nowhere
			}
		}
	}
	return reaches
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
	stops, done := a.stops(effects, up)
	defer done()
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
		if s.broken >= stops[last].broken+beyond {
			return upTo(s.value, up)
		}
	}
	return anywhere
}

// untilLosing returns how far a knob can be turned before it has clearly lost.
func (a *auditor) untilLosing(t trial, effects []effect) reach {
	const clearly = 60 // nats
	best, up := 0.0, t%2 == 1
	stops, done := a.stops(effects, up)
	defer done()
	for _, s := range stops {
		if best = max(best, s.gain); s.gain < best-clearly {
			return upTo(s.value, up)
		}
	}
	return anywhere
}

// onTrial reports whether any trial of a test, or of its knob, reaches anywhere.
func (a *auditor) onTrial(test int32, reaches []reach) bool {
	either := func(t trial) bool { return reaches[t] != nowhere || reaches[t+1] != nowhere }
	knob := a.program.Tests[test].Knob
	return either(fixing(test, false)) || knob != unfold.None && either(a.turning(knob, false))
}

// spotsOf reports for each node whether a tick that ends there may have asked a
// test that is still being tried. Only a plain brain allows a "no".
func (a *auditor) spotsOf(reaches []reach) []bool {
	p := a.program
	tried := make([]bool, len(p.Tests))
	for id, t := range slices.Backward(p.Tests) {
		tried[id] = tried[id] || a.onTrial(int32(id), reaches)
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
