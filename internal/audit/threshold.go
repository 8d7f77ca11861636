package audit

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/round"
)

// A stop is a value for a number, with the score of all crossings up to there.
type stop struct {
	value float64
	sweepScore
	// mends lists the samples that have gained so far.
	mends []int32
}

// turn returns the best move of a number in one direction, with no gain unless it is good.
func (w *sweep) turn(m *replay.Machine, number int32, up bool, good func(*sweepScore) bool) edit {
	p, e := w.trace.model.Program, edit{test: none}
	stops, at := w.stops(m, number, up)
	if len(stops) == 0 {
		return e
	}
	best, end := &stops[at], &stops[len(stops)-1]
	if e.exact = w.parts(&best.sweepScore); !e.exact && !good(&best.sweepScore) {
		return e
	}
	// Past its last crossing a test has one answer, which is an edit of its own.
	if best == end && len(testsOf(p, number)) == 1 && !isCount(p, number) {
		return e
	}
	// One stray row beside the true threshold must not move it.
	floor := best.gain() - 1e-9
	if best.lost > 0 || end.won > best.won {
		floor += math.Log(w.trace.model.MissOdds()) - closeEnough/3
	}
	first, last := at, at
	for first > 0 && stops[first-1].gain() >= floor {
		first--
	}
	for last+1 < len(stops) && stops[last+1].gain() >= floor {
		last++
	}
	beyond := 2*stops[last].value - p.Values[number]
	if last+1 < len(stops) && (math.Abs(stops[last+1].value) < core.MaxSeconds || !isTime(p, number)) {
		beyond = stops[last+1].value
	}
	fit := fitBetween(w.trace.model, number, stops[first].value, beyond, w.blur(m, number, best.mends))
	if fit.to != p.Values[number] {
		e.moves, e.mends, e.events = []move{fit}, best.mends, best.events
		e.gain, e.row = best.gain()+simplicity(p, &e), w.trace.samples[e.mends[0]].Row
	}
	return e
}

// stops turns a number outwards until it has clearly lost. It returns each value at
// which the score changed, and the place of the best.
func (w *sweep) stops(m *replay.Machine, number int32, up bool) (stops []stop, best int) {
	crossings := w.crossings[slot(number, up)]
	if len(crossings) == 0 {
		return nil, 0
	}
	slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Compare(a.value, b.value) })
	if !up {
		slices.Reverse(crossings)
	}
	own, timed := m.Scope.Tuned[number], isTime(w.trace.model.Program, number)
	// A constant may change several answers on one sample.
	shifts := map[int32]float64{}
	var now stop
	var last score
	for at, c := range crossings {
		m.Scope.Tuned[number], now.value = c.value, c.value
		before, again := shifts[c.sample]
		shift := w.shift(c.sample, m.Fit(&w.trace.samples[c.sample].Step))
		if shifts[c.sample] = shift; !again || shift != before {
			w.count(&now.sweepScore, c.sample, shift-before, timed)
		}
		if shift > before {
			now.mends = append(now.mends, c.sample)
		}
		if at+1 < len(crossings) && crossings[at+1].value == c.value || now.score == last {
			continue
		}
		if stops, last = append(stops, now), now.score; now.gain() > stops[best].gain() {
			best = len(stops) - 1
		}
		if now.gain() <= max(0, stops[best].gain())-hopeless {
			break
		}
	}
	m.Scope.Tuned[number] = own
	return stops, best
}

// blur returns how far the log's rounding usually moves what a threshold is held against, on
// the last few of some samples.
func (w *sweep) blur(m *replay.Machine, number int32, samples []int32) float64 {
	const few = 9
	p, blurs := w.trace.model.Program, []float64{0}
	for _, i := range samples[max(0, len(samples)-few):] {
		for _, a := range m.Listen(func() { m.Fit(&w.trace.samples[i].Step) }) {
			if p.Threshold(&p.Tests[a.Test]) == number {
				_, largest := m.Blur(a)
				blurs = append(blurs, largest)
			}
		}
	}
	return lists.Median(blurs)
}

// fitBetween returns the roundest value that gets as far as one, and not as far as another,
// give or take blur.
func fitBetween(m *replay.Model, number int32, reached, beyond, blur float64) move {
	// A clock that is written to milliseconds, or added up in floats, is off by this much.
	const clockError, shortFrame = 0.0011, 0.04
	last := math.Nextafter(beyond, reached)
	lo, hi := min(reached, last), max(reached, last)
	switch timed := isTime(m.Program, number); {
	case isCount(m.Program, number):
		return move{number, max(reached, 1), max(reached, 1), max(reached, 1)}
	case timed && m.Play.Frame < shortFrame:
		lo, hi = max(lo-clockError, lo/2), hi+clockError
	case timed:
		lo, hi = max(lo, 1e-6), hi+clockError/10
	default:
		lo, hi = lo-blur, hi+blur
	}
	to := round.Between(lo, hi)
	return move{number, to, min(tidy(min(reached, beyond)), to), max(tidy(max(reached, beyond)), to)}
}

// tidy drops the last bits of a value that is only just past a logged one.
func tidy(x float64) float64 {
	off := math.Abs(x) * 1e-6
	return round.Between(x-off, x+off)
}
