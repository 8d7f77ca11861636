package lives

import (
	"cmp"
	"maps"
	"slices"

	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
)

// shortestStandstill is the fewest rows with one stamp that make a pause.
const shortestStandstill = 4

func (s *settler) makeVoid(row int) {
	if s.void == nil {
		s.void = make([]bool, s.rows)
	}
	s.void[row] = true
}

// ties returns the runs of successive rows that no step parts. They only mean something where
// steps are steady and frames otherwise have a row each, or where all such rows are copies;
// ok says so. A recorder's rows are left alone: its instant steps take no time.
func (s *settler) ties(g gauge) (runs [][]int, ok bool) {
	if ok = g.steady && s.Started == nil; !ok || g.Ties == 0 {
		return nil, ok
	}
	endingAt := map[int][]int{}
	for previous, row := range s.steps() {
		if g.step(previous, row) != 0 {
			continue
		}
		if g.coarse && !s.Same(previous, row) {
			return nil, false
		}
		run := endingAt[previous]
		if delete(endingAt, previous); run == nil {
			run = []int{previous}
		}
		endingAt[row] = append(run, row)
	}
	return slices.Collect(maps.Values(endingAt)), true
}

// dropRepeats voids a row that was written twice. Rows that share a stamp and differ are a frame
// that was played again only if the log has longer replays too. Otherwise nothing tells them from
// two events of one frame, or from two agents, so they all count.
func (s *settler) dropRepeats() {
	const rare = 50
	runs, byCounter := s.ties(s.counter)
	if !byCounter {
		runs, _ = s.ties(s.clock)
	}
	before, doubled := s.line.Summary.Repeated, 0
	for _, run := range runs {
		for i, next := range run[1:] {
			switch {
			case len(run) >= shortestStandstill || s.isPaused(next):
			case s.Order.Voided > 0 || s.Same(run[i], next):
				s.makeVoid(run[i])
				s.line.Summary.Repeated++
			default:
				doubled++
			}
		}
	}
	// Where it is common, it is plainly how the game logs.
	if byCounter && !s.Counter.Weak && rare*doubled <= max(s.counter.Rises, rare*s.groups.Count()) {
		s.line.Doubled = doubled
	}
	if s.line.Summary.Repeated > before {
		s.measure()
	}
}

func (s *settler) isPaused(row int) bool { return s.Paused != nil && s.Paused.Code(row) == 1 }

// A pause is the rows, from first to last, on which one agent stood still.
type pause struct{ first, last int }

// dropPauses voids the rows of pauses, and their time with them. A column may say
// which they are. Otherwise the counter or the clock stands still on them, or dt is 0.
func (s *settler) dropPauses() {
	isStill := s.isPaused
	if s.Paused == nil {
		still := s.standstills()
		if len(still) == 0 {
			return
		}
		isStill = func(row int) bool { return still[row] }
	}
	open := map[int32]pause{}
	for row := range s.rows {
		sequence := s.groups.At(row)
		switch p, isOpen := open[sequence]; {
		case s.isVoid(row):
		case isStill(row):
			if p.last = row; !isOpen {
				p.first = row
				s.line.Summary.Pauses++
			}
			open[sequence] = p
			s.makeVoid(row)
			s.line.Summary.Paused++
		case isOpen:
			s.resumed[row] = p
			delete(open, sequence)
		}
	}
	s.measure()
}

// standstills returns the rows that repeat a stamp for long, by the first gauge that has any.
func (s *settler) standstills() map[int]bool {
	still := map[int]bool{}
	for i, g := range []gauge{s.counter, s.clock, s.dt} {
		runs, _ := s.ties(g)
		for _, run := range runs {
			mayBeTurn := i == 0 && s.Counter.Weak && s.clock.Ties == 0
			if len(run) < shortestStandstill || s.isPlay(run, mayBeTurn) {
				continue
			}
			for _, row := range run[1:] {
				still[row] = true
			}
		}
		if len(still) > 0 {
			break
		}
	}
	return still
}

// isPlay tells rows that share a stamp from a pause. The moves of one turn change something,
// and a burst of events has no action twice.
func (s *settler) isPlay(run []int, mayBeTurn bool) bool {
	isBurst := s.Action != nil && len(lists.Distinct(lists.Map(run, s.Action.Code))) == len(run)
	return isBurst || mayBeTurn && !s.Same(run[1], run[2])
}

// stepsAcrossPauses is stepsOf, without the time of pauses. A row takes the step out of the
// pause before it, or else the one into it: a clock may move on to the next frame and then stop.
func (s *settler) stepsAcrossPauses(c *column.Column) stepper {
	step := stepsOf(c)
	if len(s.resumed) == 0 {
		return step
	}
	return func(previous, row int) float64 {
		if p, ok := s.resumed[row]; ok {
			return cmp.Or(step(p.last, row), step(previous, p.first), step(p.first, p.last))
		}
		return step(previous, row)
	}
}
