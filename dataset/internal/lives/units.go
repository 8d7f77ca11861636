package lives

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
)

// A Unit is what a clock counts in.
type Unit struct {
	// Name is how --time-unit spells it, and Words how a sentence does.
	Name, Words string
	PerSecond   float64
	// suffixes are the words that give it in a column's name.
	suffixes string
}

var (
	seconds = Unit{"s", "seconds", 1, "s sec secs seconds"}
	ticks   = Unit{"ticks", "ticks of 100 ns", 1e7, ""}
	days    = Unit{"days", "days", 1.0 / 86400, ""}
	units   = []Unit{
		seconds,
		{"ms", "milliseconds", 1e3, "ms msec millis milliseconds"},
		{"us", "microseconds", 1e6, "us usec micros microseconds"},
		{"ns", "nanoseconds", 1e9, "ns nsec nanos nanoseconds"},
		ticks,
	}
)

// ParseUnit returns the unit of that name, or the zero Unit for "".
func ParseUnit(name string) (Unit, error) {
	if at := slices.IndexFunc(units, func(u Unit) bool { return u.Name == name }); at >= 0 {
		return units[at], nil
	} else if name == "" {
		return Unit{}, nil
	}
	return Unit{}, hint.With(fmt.Errorf("unknown unit of time %q", name), "the units are s, ms, us, ns and ticks")
}

// EpochUnit returns the unit in which some numbers are all dates from 2001 to 2100: since
// 1970 as Unix counts them, since the year 1 as .NET does, or since 1601 as Windows does.
func EpochUnit(least, greatest float64) (Unit, bool) {
	const from, to = 1e9, 4.1e9 // in seconds since 1970
	const sinceYear1, since1601 = 62135596800, 11644473600
	for _, u := range units {
		origins := []float64{0}
		if u == ticks {
			origins = []float64{sinceYear1, since1601}
		}
		for _, origin := range origins {
			if least/u.PerSecond-origin >= from && greatest/u.PerSecond-origin < to {
				return u, true
			}
		}
	}
	return Unit{}, false
}

// dateUnit returns the unit of a clock that tells the time of day, and not that of the game.
func (c *Clock) dateUnit(step float64) (Unit, bool) {
	// A spreadsheet counts days since 1900. As seconds, its steps would be shorter than any frame.
	const from, to, longestStep = 36_000, 60_000, 1.0 / 500
	switch {
	case c.Dates:
		return seconds, true
	case c.Least > from && c.Greatest < to && step > 0 && step < longestStep:
		return days, true
	}
	return EpochUnit(c.Least, c.Greatest)
}

// statedUnit returns the unit that a column's name or its dates give.
func (c *Clock) statedUnit(step float64) (Unit, bool) {
	for _, u := range units {
		if !c.Dates && cell.HasWord(c.Name, u.suffixes) {
			return u, true
		}
	}
	return c.dateUnit(step)
}

// unitLike returns the unit in which a step is nearest to so many seconds.
func unitLike(step, inSeconds float64) Unit {
	off := func(u Unit) float64 { return math.Abs(math.Log(step / u.PerSecond / inSeconds)) }
	return slices.MinFunc(units, func(a, b Unit) int { return int(math.Copysign(1, off(a)-off(b))) })
}

// A measure is a column of times with its usual step, and the place for its unit.
type measure struct {
	*Clock
	step float64
	unit *Unit
}

// longestFrame is in seconds. A step under it is in seconds, and a longer one could as
// well be in milliseconds.
const longestFrame = 4

// A log of fewer than typedRows may have been typed by hand, in seconds.
const typedRows = 50

// findUnits settles the units of the clock and of dt, given the clock's step for one frame.
// Either gives away the other's.
func (s *settler) findUnits(clockStep float64) error {
	measures := []measure{{s.Dt, s.dt.usual, &s.dt.unit}, {s.Clock, clockStep, &s.clock.unit}}
	measures = slices.DeleteFunc(measures, func(m measure) bool { return m.Clock == nil })
	frame := 0.0 // in seconds, once it is known
	for _, m := range measures {
		if *m.unit = s.ownUnit(m, len(measures) == 1); *m.unit != (Unit{}) && frame == 0 {
			frame = m.step / m.unit.PerSecond
		}
	}
	for _, m := range measures {
		switch {
		case *m.unit != Unit{}:
			continue
		case frame > 0:
			*m.unit = unitLike(m.step, frame)
		case s.Given != Unit{}:
			*m.unit = s.Given.forStep(m.step)
		default:
			if err := s.openUnit(m.Clock, m.step); err != nil {
				return err
			}
			*m.unit = seconds
		}
		frame = m.step / m.unit.PerSecond
	}
	return nil
}

// ownUnit returns the unit that one column gives by itself, or the zero Unit. The user has
// the last word on a log's only column of times.
func (s *settler) ownUnit(m measure, alone bool) Unit {
	if alone && !m.Dates && s.Given != (Unit{}) {
		return s.Given.forStep(m.step)
	}
	if unit, ok := m.statedUnit(m.step); ok {
		return unit
	}
	if m.Clock == s.Dt && s.Recorded {
		return seconds
	}
	if m.step >= longestFrame {
		return Unit{}
	}
	if alone && m.step == 1 && s.Rows >= typedRows && !s.Timeless {
		s.line.Doubt = fmt.Sprintf(
			"column %q moves by 1 on each row; if it counts frames, so do the brain's times", m.Name)
	}
	return seconds
}

// forStep tells the game's own ticks, each of which counts as a second, from those of 100 ns.
func (u Unit) forStep(step float64) Unit {
	const shortestFrame = 1000 // ticks of 100 ns
	if u == ticks && step < shortestFrame {
		return Unit{Name: u.Name, Words: "ticks of the game", PerSecond: 1}
	}
	return u
}

// openUnit is the error for a clock that could count in several units. Where the times
// do not matter, or the log is a few typed rows, it only leaves a warning.
func (s *settler) openUnit(c *Clock, step float64) error {
	const frame = 1.0 / 30
	doubt := fmt.Sprintf("the unit of column %q is not clear: a usual step is %.4g", c.Name, step)
	if s.Timeless || s.Rows < typedRows {
		s.line.Doubt = doubt + "; it is read as seconds (--time-unit says otherwise)"
		return nil
	}
	likely := unitLike(step, frame)
	if likely == seconds {
		likely = units[1]
	}
	return hint.With(errors.New(doubt),
		fmt.Sprintf("add --time-unit %s if it counts %s, or --time-unit s if it counts seconds",
			likely.Name, likely.Words))
}
