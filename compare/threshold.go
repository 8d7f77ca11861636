package compare

import (
	"math"
	"slices"
	"sync"

	"github.com/playtree/playtree/internal/order"
	"github.com/playtree/playtree/internal/region"
)

// closeEnough is the loss, in nats, within which two fits cannot be told apart.
const closeEnough = 3

// A fit is a knob's new value, among the values that do about as well.
type fit struct{ value, low, high float64 }

// A stop is a place for a threshold: just past value, with all effects up to there.
type stop struct {
	value   float64
	effects int
	total
	// mixed says that rows with this very value went both ways about as
	// often, as they do if it is the threshold and the log is rounded.
	mixed bool
}

// A stopRoom is the scratch space in which stops are listed.
type stopRoom struct {
	sorter order.Sorter[effect]
	stops  []stop
}

var stopRooms = sync.Pool{New: func() any { return new(stopRoom) }}

// stops sorts effects outwards from a threshold, and adds them up value by value.
// The stops last until done is called.
func (a *auditor) stops(effects []effect, up bool) (stops []stop, done func()) {
	room := stopRooms.Get().(*stopRoom)
	sorter, stops := &room.sorter, room.stops[:0]
	if up {
		sorter.Sort(effects, func(ef *effect) float64 { return ef.value })
	} else {
		sorter.Sort(effects, func(ef *effect) float64 { return -ef.value })
	}
	var sum, before total
	for i, ef := range effects {
		a.add(&sum, ef)
		if (i+1 == len(effects) || effects[i+1].value != ef.value) && sum.mended+sum.broken > before.mended+before.broken {
			gain := sum.gain - before.gain
			mixed := sum.mended > before.mended && sum.broken > before.broken && gain*gain < minEvidence*(sum.variance-before.variance)
			stops = append(stops, stop{ef.value, i + 1, sum, mixed})
			before = sum
		}
	}
	room.stops = stops
	return stops, func() { stopRooms.Put(room) }
}

// turn returns the best move of a knob in one direction, or the zero edit if
// play calls for none.
func (a *auditor) turn(knob int32, up bool, effects []effect, bar float64) edit {
	stops, done := a.stops(effects, up)
	defer done()
	if len(stops) < 2 {
		return edit{}
	}
	first, last, gain := a.bestStops(stops, bar)
	// Past the last value the test has one answer, which is an edit of its own
	// unless the knob has other tests.
	if gain == 0 || first == len(stops)-1 && len(a.program.Knobs[knob].Tests) == 1 {
		return edit{}
	}
	f := a.fitBetween(knob, stops[first], stops[min(last+1, len(stops)-1)], up)
	if f.value == a.program.Knobs[knob].Value {
		return edit{}
	}
	return edit{gain, effects[:stops[first].effects], func() { a.program.Knobs[knob].Value, a.fits[knob] = f.value, f }}
}

// bestStops returns the run of stops that fit best, and their gain; 0 if that
// does not convince.
func (a *auditor) bestStops(stops []stop, bar float64) (first, last int, gain float64) {
	best := 0
	for i, s := range stops {
		if s.gain > stops[best].gain {
			best = i
		}
	}
	// Where one value parts the rows without an exception, frames count too.
	end := stops[len(stops)-1]
	exact := slices.IndexFunc(stops, func(s stop) bool { return s.mended == end.mended && s.broken == 0 })
	if exact >= 0 && (stops[exact].convinces(bar) || a.log.Runs && end.mended >= minEvidence && stops[exact].face >= end.mended) {
		return exact, exact, max(stops[exact].gain, bar)
	}
	if !stops[best].convinces(bar) {
		return 0, 0, 0
	}
	// One stray row beside the true threshold must not move it.
	floor := stops[best].gain - closeEnough
	if stops[best].broken > 0 || end.mended > stops[best].mended {
		floor -= math.Log(1 / a.noise)
	}
	for first = best; first > 0 && stops[first-1].gain >= floor; first-- {
	}
	for last = best; last+1 < len(stops) && stops[last+1].gain >= floor; last++ {
	}
	return first, last, stops[best].gain
}

// fitBetween returns the roundest threshold that passes one stop and not another.
func (a *auditor) fitBetween(knob int32, passed, next stop, up bool) fit {
	test := &a.program.Tests[a.program.Knobs[knob].Tests[0]]
	if next.value == passed.value {
		next.value += passed.value - a.program.Knobs[knob].Value
	}
	lower, upper := passed, next
	if !up {
		lower, upper = next, passed
	}
	f := fit{low: lower.value, high: upper.value}
	lo, hi := f.low, f.high
	switch {
	case test.Timer():
		lo = lo*0.995 + 1e-6 // a rounded dt adds up
	case test.Inclusive() && !lower.mixed:
		lo = math.Nextafter(lo, hi)
	case !test.Inclusive() && !upper.mixed:
		hi = math.Nextafter(hi, lo)
	}
	f.value = region.Roundest(lo, hi)
	f.low = min(f.low, f.value)
	return f
}
