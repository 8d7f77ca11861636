package lives

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
)

// mostLost is how many rows in a row a life may lose and still go on. Loggers drop a row
// now and then, and to forget all at each would leave a slow timer no evidence.
const mostLost = 3

// shortestPause is in seconds. A shorter stop is a slow frame, whose time the game counts.
const shortestPause = 0.5

// slowestFrame is in seconds. Unity, for one, lets no frame count for more.
const slowestFrame = 0.34

// A gap is a step in which rows are missing.
type gap struct {
	previous, row int
	seconds       float64
}

// findGaps looks at each long step. The counter says whether rows are missing in it, and
// otherwise dt does, or the clock alone. If none are, the clock ran on through a pause:
// pauses holds the frames that such steps take. Where rows were drawn at random, every
// lost row is a gap.
func (s *settler) findGaps(frame float64) (gaps []gap, pauses map[int]float64) {
	byCounter := s.hasFrames()
	thinned := s.counter.thinned || s.clock.thinned && !byCounter
	mayLose := float64(mostLost * cell.Bit(!thinned))
	longest := max((mayLose+1.5)*frame, 1.5*s.clock.usual)
	losesFrames := byCounter && s.counter.longest > (mayLose+1)*s.counter.usual
	if !losesFrames && s.clock.longest <= longest {
		return nil, nil
	}
	if !byCounter && s.Dt == nil && !thinned && s.onlyStutters(longest) {
		longest = max(longest, slowestFrame)
	}
	pauses = map[int]float64{}
	for previous, row := range s.steps() {
		frames, elapsed := s.frames(previous, row), 0.0
		if s.clock.usual > 0 {
			elapsed = s.line.Seconds[row]
		}
		isLong := elapsed > longest && s.clock.steady
		if s.Dt != nil {
			isLong = elapsed > longest+2*max(frames, 1)*s.Dt.At(row)/s.dt.unit.PerSecond
		}
		switch {
		case frames > mayLose+1, isLong && !byCounter:
			gaps = append(gaps, gap{previous, row, elapsed})
		case isLong && elapsed > shortestPause:
			s.line.Seconds[row], pauses[row] = frames*frame, frames
		}
	}
	if !thinned && s.Action != nil && gaps != nil {
		gaps = s.withoutLastingActions(gaps)
	}
	for _, g := range gaps {
		s.pickUp(g.row)
	}
	s.line.Summary.Gaps, s.line.Summary.Pauses = len(gaps), s.line.Summary.Pauses+len(pauses)
	return gaps, pauses
}

func (s *settler) pickUp(row int) {
	if s.line.Pickups == nil {
		s.line.Pickups = make([]int32, s.rows)
	}
	s.line.Pickups[row] = 1
}

// onlyStutters reports whether nearly all steps over some length could be slow frames.
// Where a filter has taken rows out, many of its gaps are longer.
func (s *settler) onlyStutters(length float64) bool {
	over := func(length float64) int {
		return lists.Count(s.line.Seconds, func(step float64) bool { return step > length })
	}
	return 10*over(slowestFrame) < over(length)
}

// withoutLastingActions drops the gaps after any action that one usually follows. A
// game that logs only its choices is silent while such an action lasts.
func (s *settler) withoutLastingActions(gaps []gap) []gap {
	const fewest = 3
	long, all := map[int]int{}, make([]int, len(s.Action.Values)+1)
	for previous := range s.steps() {
		all[s.Action.Code(previous)+1]++
	}
	for _, g := range gaps {
		long[s.Action.Code(g.previous)+1]++
	}
	return slices.DeleteFunc(gaps, func(g gap) bool {
		action := s.Action.Code(g.previous) + 1
		return long[action] >= fewest && 4*long[action] > 3*all[action]
	})
}

// findBeginnings picks up the sequences whose agent was playing before their first row.
//
// An agent that first shows in the middle of an episode was born there, unless the log has
// gaps: then it may as well have been filtered out until then.
func (s *settler) findBeginnings(steps Pace) {
	// An episode begins near to 0, in seconds or else in frames.
	const nearSeconds, nearFrames = 1, 20
	stamp, near := func(int) float64 { return math.NaN() }, 0.0
	if s.Clock != nil {
		stamp = func(row int) float64 { return s.Clock.At(row) / s.clock.unit.PerSecond }
		near = max(nearSeconds, nearFrames*steps.usual)
	} else if s.Counter != nil {
		stamp, near = s.Counter.At, nearFrames
	}
	frame := steps.usual * float64(cell.Bit(steps.steady))
	firsts, episodes := s.spans(stamp)
	for _, first := range firsts {
		episode := s.Episodes.At(first)
		from := episodes[episode].from
		var pickedUp bool
		switch {
		case s.isUnderWay(first), s.line.Summary.Gaps > 0 && stamp(first) > from+frame:
			pickedUp = true
		case math.Abs(from) <= near, frame > 0 && stamp(first) > from+(mostLost+1.5)*frame:
		case s.hasFrames() && s.Counter.At(first) <= 1:
		case s.Cut(first):
			pickedUp = true
		case !math.IsNaN(from) && !s.tellsDates:
			// A clock that runs on from the episode before does not say when this one began.
			pickedUp = episode == 0 || episodes[episode-1].to > from
		}
		if pickedUp {
			s.pickUp(first)
		}
	}
}

// A span is the first stamp of an episode, and its last.
type span struct{ from, to float64 }

// spans returns the first row of each sequence, and the span of each episode.
func (s *settler) spans(stamp func(row int) float64) (firsts []int, episodes []span) {
	lasts := slices.Repeat([]int{-1}, s.groups.Count())
	for row := range s.rows {
		if last := &lasts[s.groups.At(row)]; !s.isVoid(row) {
			if *last < 0 {
				firsts = append(firsts, row)
			}
			*last = row
		}
	}
	episodes = slices.Repeat([]span{{math.Inf(1), math.Inf(-1)}}, s.Episodes.Count())
	for _, first := range firsts {
		e := &episodes[s.Episodes.At(first)]
		e.from, e.to = min(e.from, stamp(first)), max(e.to, stamp(lasts[s.groups.At(first)]))
	}
	return firsts, episodes
}

// isUnderWay reports whether a recorder says that a row's action began earlier.
func (s *settler) isUnderWay(row int) bool {
	if s.Started == nil || s.Action == nil {
		return false
	}
	return !s.Started[row] && s.Action.Code(row) >= 0 && s.Action.Text(row) != cell.NoAction
}
