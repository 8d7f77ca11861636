package dataset

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/runtime"
)

// This file finds the columns that only count rows or time. They are no inputs,
// but they tell where episodes begin and how long rows last.

var nan = math.NaN()

// A trend is how a column moves along the rows of each sequence.
type trend struct {
	// Each step from a row to the next rises, falls or stays; ones rise by 1.
	steps, rises, ones, falls int
	// restarts holds the rows where it falls most of the way back.
	restarts []int
}

func trendOf(c *Column, least float64, sequences groups) trend {
	var t trend
	sequences.eachStep(c.Len(), func(previous, row int) {
		if previous < 0 {
			return
		}
		switch from, to := c.At(previous), c.At(row); {
		case to > from:
			t.rises, t.ones = t.rises+1, t.ones+bit(to == from+1)
		case to < from:
			if t.falls++; to-least <= (from-least)/2 {
				t.restarts = append(t.restarts, row)
			}
		case to != from:
			return // one is missing
		}
		t.steps++
	})
	return t
}

// findClocks leaves out timestamps and counters, and uses the first of each.
func (r *reader) findClocks() {
	sequences := cross(r.episodes, r.agents)
	clock := r.having(roleTime)
	var restarts []int
	var marker *field
	for _, f := range r.fields {
		if f != clock && (!f.free() || f.reason != "" || f.column == nil || !r.mayCount(f)) {
			continue
		}
		t := trendOf(f.column, f.survey.numbers.Min, sequences)
		switch {
		case f == clock:
		case r.isTimestamp(f, t):
			if f.reason = "a timestamp"; clock == nil && t.rises > 4*t.falls {
				clock = f
			}
		case r.isCounter(f, t):
			if f.reason = "a counter of rows or frames"; f.raw.Unnamed && !f.raw.Headerless || isIndexName(f.raw.Name) {
				f.reason = reasonIndex
			}
		default:
			continue
		}
		shuffled := f.reason == reasonIndex && 2*t.ones <= t.rises
		if marker == nil && t.restarts != nil && t.rises >= 2*t.falls && !shuffled {
			marker, restarts = f, t.restarts
		}
	}
	if marker != nil && r.having(roleEpisode) == nil {
		r.splitEpisodes(marker, restarts)
	}
	if clock != nil && r.table.Dt == nil {
		r.table.Dt = r.intervals(clock)
		if !clock.forced && r.opts.Brain == nil {
			clock.reason += " (it gives dt)"
		}
		if !clock.forced && r.opts.Script {
			r.Notef("dt is the time between the rows of column %q (--ignore leaves it out)", clock.raw.Name)
		}
	}
}

// mayCount is a quick test that spares most columns a pass over all the rows.
func (r *reader) mayCount(f *field) bool {
	c := f.column
	if !c.isNumeric() {
		return false
	}
	if f.survey.time || f.raw.Unnamed && !f.raw.Headerless || isTimeName(f.raw.Name) || isCounterName(f.raw.Name) {
		return true
	}
	rows, falls := min(r.Rows, 200), 0
	for row := 1; row < rows; row++ {
		falls += bit(c.At(row) < c.At(row-1))
	}
	return 4*falls < rows && (c.Type == runtime.TypeInteger || isEpoch(f.survey.numbers.Min))
}

// isEpoch reports whether a number may be a date from 2001 to 2100, counted
// from 1970 in seconds or in a thousandth, millionth or billionth of one.
func isEpoch(v float64) bool {
	for v > 1e11 {
		v /= 1000
	}
	return v >= 1e9 && v < 4.1e9
}

func (r *reader) isTimestamp(f *field, t trend) bool {
	epoch := isEpoch(f.survey.numbers.Min) && isEpoch(f.survey.numbers.Max)
	rising := t.rises > 0 && t.rises >= 3*t.falls && 10*(t.falls-len(t.restarts)) <= t.rises
	switch {
	case f.survey.time:
		return true
	case isTimeName(f.raw.Name):
		return epoch || rising && !r.isSawtooth(f, t) || slices.Contains(cell.Tokens(f.raw.Name), "timestamp")
	}
	return epoch && rising && 2*t.rises > t.steps && r.Rows >= 20
}

func (r *reader) isCounter(f *field, t trend) bool {
	if f.column.Type != runtime.TypeInteger {
		return false
	}
	name := f.raw.Name
	if f.raw.Unnamed && !f.raw.Headerless && f == r.fields[0] || isIndexName(name) {
		// Rows may have been shuffled since they were numbered.
		if nearlyUnique(f.column) || 2*t.ones > t.steps && !r.isSawtooth(f, t) {
			return true
		}
	}
	if isCounterName(name) {
		// Interleaved agents share a frame, and a log may skip frames.
		return t.rises >= 2 && 20*t.rises >= t.steps && t.rises >= 2*t.falls && 10*(t.falls-len(t.restarts)) <= t.rises &&
			(!isIDName(name) || 2*t.rises > t.steps) && !r.isSawtooth(f, t) && !r.isEnumerated(f, t)
	}
	// Under any other name it must tick on nearly every row, for long, and say
	// little of the action.
	const long = 100
	return t.steps >= long*(t.falls+1) && 100*t.ones >= 95*t.steps && !r.isEnumerated(f, t) && !r.explainsAction(f)
}

// isSawtooth reports whether a column starts over and over and has a say in the
// action, as the step of a combo or the frame of an animation does.
func (r *reader) isSawtooth(f *field, t trend) bool { return t.falls >= 4 && r.explainsAction(f) }

// isEnumerated reports whether a column goes round as the inner loop of a
// table of all combinations does. Episodes of one length look the same, so the
// name has the last word.
func (r *reader) isEnumerated(f *field, t trend) bool {
	if len(t.restarts) == 0 || isCounterName(f.raw.Name) && t.restarts[0] > 4 {
		return false
	}
	for i, row := range t.restarts {
		if row != (i+1)*t.restarts[0] {
			return false
		}
	}
	return true
}

// explainsAction reports whether some ranges of a column settle the action.
func (r *reader) explainsAction(f *field) bool {
	ranges := float64(min(32, max(r.Rows/4, 2)))
	least, most := f.survey.numbers.Min, f.survey.numbers.Max
	g := make(groups, r.Rows)
	for row := range g {
		if at := (f.column.At(row) - least) / (most - least) * ranges; at >= 0 && at <= ranges {
			g[row] = int32(at)
		}
	}
	return r.settlesAction(g)
}

// splitEpisodes starts an episode for an agent wherever its counter restarts.
func (r *reader) splitEpisodes(marker *field, restarts []int) {
	laps, lap := make(groups, r.Rows), make([]int32, r.agents.count())
	for row := range laps {
		if len(restarts) > 0 && restarts[0] == row {
			lap[r.agents.at(row)]++
			restarts = restarts[1:]
		}
		laps[row] = lap[r.agents.at(row)]
	}
	r.episodes = renumber(cross(r.episodes, laps))
	if !r.opts.EveryRow {
		r.Notef("column %q starts again, which marks %d episodes (--episode names another column)", marker.raw.Name, r.episodes.count())
	}
}

// intervals returns the seconds from each row's predecessor, to the microsecond.
func (r *reader) intervals(clock *field) []float64 {
	perSecond, grain := ticksPerSecond(clock), 1e6
	if perSecond < 1 {
		grain = 1e3 // a count of days holds no more
	}
	dt := make([]float64, r.Rows)
	cross(r.episodes, r.agents).eachStep(r.Rows, func(previous, row int) {
		if previous >= 0 {
			if step := (clock.column.At(row) - clock.column.At(previous)) / perSecond; step > 0 && step < cell.Huge {
				dt[row] = math.Round(step*grain) / grain
			}
		}
	})
	return dt
}

func ticksPerSecond(clock *field) float64 {
	perSecond, least := 1.0, clock.survey.numbers.Min
	for _, word := range cell.Tokens(clock.raw.Name) {
		switch {
		case clock.survey.time:
		case oneOf(word, "ms msec millis milliseconds"):
			return 1e3
		case oneOf(word, "us usec"):
			return 1e6
		case word == "ns":
			return 1e9
		case oneOf(word, "date datetime timestamp time") && least > 36_000 && clock.survey.numbers.Max < 60_000 && clock.survey.numbers.Max-least < 2 && !clock.survey.numbers.Whole:
			return 1.0 / 86400 // days, as a spreadsheet counts them
		}
	}
	for isEpoch(least) && least/perSecond > 1e11 {
		perSecond *= 1000
	}
	return perSecond
}
