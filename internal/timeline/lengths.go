package timeline

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A Kind says how an action ends.
type Kind int

// The kinds.
const (
	// Endless goes on until another action is chosen, as a chase does.
	Endless Kind = iota
	// Instant is over after one frame.
	Instant
	// Timed ends by itself after a fixed time.
	Timed
)

// A Length says how long one action lasts.
type Length struct {
	Kind Kind
	// Seconds is the mean time from the start of a Timed action to the row after its end.
	Seconds float64
	// Commit says that a Timed action is next to never cut short.
	Commit bool
	// slack is how far from Seconds a run may end, and still have run to its end.
	slack float64
}

// times returns how many times a Timed action ran to its end in so many seconds,
// and whether it then ended with nothing left over.
func (n Length) times(seconds float64) (count int, exactly bool) {
	nearest := max(math.Round(seconds/n.Seconds), 1)
	if math.Abs(seconds-nearest*n.Seconds) <= n.slack*math.Sqrt(nearest) {
		return int(nearest), true
	}
	return int(seconds / n.Seconds), false
}

// RanOut reports whether a run ended because its Timed or Instant action did.
func (l *Timeline) RanOut(r Run, n Length) bool {
	if n.Kind != Timed {
		return n.Kind == Instant
	}
	_, exactly := n.times(l.Seconds(r))
	return exactly && r.Next >= 0
}

// Lengths returns a length for each code of the action column, from the runs alone.
// An action is Timed if many more of its runs last a multiple of one time than
// chance allows. That is also so of one that a timer of the brain's ends, such as a
// search for three seconds; only the inputs can tell those apart.
func (l *Timeline) Lengths() []Length {
	action := l.Table.Action
	durations := make([][]float64, len(action.Values)+len(action.Unlisted))
	single := make([]int, len(durations))
	for _, r := range l.Runs {
		if r.Whole() {
			durations[r.Action] = append(durations[r.Action], l.Seconds(r))
			if len(r.Rows) == 1 {
				single[r.Action]++
			}
		}
	}
	const fewestRuns, mostly = 4, 0.9
	lengths := make([]Length, len(durations))
	for code, seconds := range durations {
		switch {
		case len(seconds) < fewestRuns:
		case float64(single[code]) >= mostly*float64(len(seconds)):
			lengths[code].Kind = Instant
		default:
			slices.Sort(seconds)
			lengths[code] = fixedLength(seconds, l.Frame)
		}
	}
	return lengths
}

// fixedLength returns the length that best explains some sorted durations, or
// Endless. A game with a steady frame ends an action on the same frame each time;
// any other, within about a frame.
func fixedLength(seconds []float64, frame float64) Length {
	var best Length
	var most float64
	for _, slack := range []float64{0.45 * frame, 1.2 * frame} {
		for _, peak := range peaks(seconds, slack) {
			n := Length{Kind: Timed, Seconds: peak, slack: slack}
			explained, commit := n.explains(seconds, frame)
			isBetter := commit && !best.Commit || commit == best.Commit && explained > most
			if explained > 0 && isBetter {
				best, most = n, explained
				best.Commit = commit
			}
		}
	}
	return best
}

// peaks returns the means of the few fullest windows of sorted durations.
func peaks(seconds []float64, slack float64) (means []float64) {
	const tried, leastShare = 4, 0.05
	left := slices.Clone(seconds)
	for range tried {
		var first, count int
		for from, to := 0, 0; from < len(left); from++ {
			for to < len(left) && left[to] <= left[from]+2*slack {
				to++
			}
			if to-from > count {
				first, count = from, to-from
			}
		}
		if count < 3 || float64(count) < leastShare*float64(len(seconds)) {
			break
		}
		means = append(means, stat.Mean(left[first:first+count], nil))
		left = slices.Delete(left, first, first+count)
	}
	return means
}

// explains returns how many more durations are multiples of n than chance would
// make so, or 0 if n is no likely length; and whether next to all are.
func (n Length) explains(seconds []float64, frame float64) (beyondChance float64, commit bool) {
	// Durations come in whole frames, so no window is narrower than one.
	width := max(2*n.slack, frame)
	// Two windows on each side of the length show what chance puts in one.
	var fit, shorter, longer, once, below, above float64
	for _, s := range seconds {
		count, exactly := n.times(s)
		switch off := s - n.Seconds; {
		case exactly && count == 1:
			once++
		case off < 0 && off > -2.5*width:
			below++
		case off > 0 && off < 2.5*width:
			above++
		}
		if exactly {
			fit++
		} else if count > 0 {
			longer++
		} else {
			shorter++
		}
	}
	const leastShare, mostLonger, standsOut, nearlyAll, doubt = 0.3, 0.4, 4, 0.95, 1e-4
	all, chance := float64(len(seconds)), width/n.Seconds
	luck := distuv.Binomial{N: once + below + above, P: 0.2}.Survival(once - 1)
	beyondChance = fit - chance*all
	if fit == all && once > 1 { // a few runs will do, if there is no other kind
		luck = min(luck, math.Pow(chance, fit-1))
	}
	// What often goes on and is next to never cut short has only a least length, as a press of a button has.
	isLeast := longer > 3*shorter+(1-nearlyAll)*all
	if isLeast || chance > 0.55 || beyondChance < leastShare*(1-chance)*all || longer > mostLonger*fit ||
		once < standsOut*max(below, above) || luck > doubt {
		return 0, false
	}
	return beyondChance, fit >= nearlyAll*all
}

// Starts marks the rows on which an action starts: those that the log's started
// column marks or, without one, the first of each run and each row on which a Timed
// or Instant action begins again.
func (l *Timeline) Starts(lengths []Length) []bool {
	if l.Table.Started != nil {
		return l.Table.Started
	}
	starts := make([]bool, l.Table.Len())
	for _, r := range l.Runs {
		starts[r.Rows[0]] = true
		switch n := lengths[r.Action]; n.Kind {
		case Endless:
		case Instant:
			for _, row := range r.Rows {
				starts[row] = true
			}
		case Timed:
			l.markRepeats(r, n, starts)
		}
	}
	return starts
}

func (l *Timeline) markRepeats(r Run, n Length, starts []bool) {
	seconds, step := l.Seconds(r), n.Seconds
	if count, exactly := n.times(seconds); exactly {
		step = seconds / float64(count)
	}
	next := l.Clock[r.Rows[0]] + step
	for _, row := range r.Rows[1:] {
		if l.Clock[row] >= next-l.Frame/2 && next < l.Clock[r.Rows[0]]+seconds-l.Frame/2 {
			starts[row], next = true, next+step
		}
	}
}
