// Package lives settles the timeline of a log: the order of its rows, the seconds
// between them, and where each agent's life begins, breaks off and is picked up.
// Every command reads the result, so none has rules of its own for these.
//
// [Arrange] comes first, and puts rows in the game's order by one column, the key.
// [Settle] then follows each agent's rows, and gives their seconds.
//
// Glossary:
//
//   - sequence: the rows of one agent in one episode.
//   - stamp: a row's value in a column of times or frames. A step is the change from
//     one row's stamp to the next in its sequence.
//   - steady: nearly all steps are about the usual one, as in a log of frames. A log
//     of events is not steady, so it has no gaps and no pauses.
//   - thinned: frames that were drawn at random, as a warehouse's sample has them.
//   - lap: a part of a sequence, up to where the stamps start again.
//   - void: a row that the game took back or stood still on. It counts for nothing.
//   - gap: a step in which rows are missing. A pause is one in which none are.
//   - coarse: a clock that gives several frames the same stamp.
package lives

import (
	"cmp"
	"math"

	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/internal/column"
)

// A Log is the columns that say how some rows, in the game's order, hang together.
// Any column may be nil.
type Log struct {
	Rows                int
	Episodes, Sequences group.Groups
	// Order is what [Arrange] did to them.
	Order              Order
	Clock, Dt, Counter *Clock
	// Paused is a bool that says that the game is paused.
	Paused, Action *column.Column
	// Started is a recorder's column, and Recorded says that the log is a recorder's.
	Started  []bool
	Recorded bool
	// Same reports whether two rows are alike in every column.
	Same func(a, b int) bool
	// Cut reports whether a row may have lost the rows before it, to a sample or to another file.
	Cut func(row int) bool
	// Given is the unit that the user named. Timeless says that nothing depends on it.
	Given    Unit
	Timeless bool
	// Blank is the seconds of a row whose dt is missing.
	Blank float64
}

// A Timeline is what was settled. Its slices are by row, and nil where they would hold only zeros.
type Timeline struct {
	// Seconds is the game's time since the agent's previous row that is not void.
	Seconds []float64
	// Pickups counts how often the row's agent has been picked up so far in its episode.
	Pickups []int32
	Void    []bool
	// PerSecond is how far the clock rises in a second.
	PerSecond float64
	// Doubled counts the rows that differ from the one before and share its frame, if they are rare.
	Doubled int
	// Doubt is a warning, or "".
	Doubt   string
	Summary Summary
}

// A Summary says what was settled about the order and the clock of a log's rows.
type Summary struct {
	// Order is the column that gives the order of the rows, and Clock the one that gives
	// their seconds. Either is "" where none does.
	Order string `json:"order"`
	Clock string `json:"clock"`
	// Unit is the clock's, in words. FrameRate is 0 unless the frames are steady.
	Unit      string  `json:"unit"`
	FrameRate float64 `json:"frame_rate"`
	// Coarse says that the clock gives several frames one time, which was spread over them.
	Coarse bool `json:"coarse"`
	// Gaps counts the places where an agent's rows are missing, and Pauses those where
	// its game stood still.
	Gaps   int `json:"gaps"`
	Pauses int `json:"pauses"`
	// These count rows: those that were out of order, those of frames that were played or
	// written again, and those of pauses. The last two kinds count for nothing.
	Reordered int `json:"reordered"`
	Repeated  int `json:"repeated"`
	Paused    int `json:"paused"`
}

// A settler keeps nothing for each row but what it returns. Until the gaps are found,
// Seconds holds the steps of the clock.
type settler struct {
	Log
	sequences
	line Timeline
	// These are zero for a column that the log lacks.
	clock, counter, dt gauge
	// tellsDates says that the clock is the time of day, and not the game's.
	tellsDates bool
	// resumed holds the pause before each row that follows one with rows of its own.
	resumed map[int]pause
}

// A gauge is a column's steps, with their pace.
type gauge struct {
	Pace
	step stepper
	unit Unit
}

// Settle follows each agent's rows, and works out their seconds and their lives.
func Settle(log Log) (Timeline, error) {
	s := &settler{Log: log, sequences: sequences{log.Sequences, log.Rows, log.Order.Void}, resumed: map[int]pause{}}
	s.line.Summary = Summary{Reordered: log.Order.Moved, Repeated: log.Order.Voided}
	if log.Clock != nil || log.Dt != nil {
		s.line.Seconds = make([]float64, log.Rows)
	}
	s.measure()
	s.dropRepeats()
	s.dropPauses()
	frame := s.clock.usual
	if s.clock.coarse {
		frame *= float64(s.clock.Rises) / float64(s.clock.Rises+s.clock.Ties)
	}
	if s.Clock != nil {
		_, s.tellsDates = s.Clock.dateUnit(frame)
	}
	if err := s.findUnits(frame); err != nil {
		return Timeline{}, err
	}
	s.findBeginnings(s.findSeconds(frame))
	if pickups := s.line.Pickups; pickups != nil {
		for previous, row := range s.groups.Steps(s.rows, nil) {
			pickups[row] += pickups[previous]
		}
	}
	s.line.Void, s.line.PerSecond = s.void, s.clock.unit.PerSecond
	s.line.Summary.Unit = cmp.Or(s.dt.unit, s.clock.unit).Words
	return s.line, nil
}

// measure reads the gauges. It is called again whenever rows have been voided.
func (s *settler) measure() {
	if s.Counter != nil {
		if s.counter.step, s.counter.Pace = s.stepsAcrossPauses(s.Counter.Column), s.Counter.Pace; s.void != nil {
			s.counter.Pace = s.pace(s.counter.step)
		}
	}
	if s.Dt != nil {
		s.dt.step = valuesOf(s.Dt.Column)
		s.dt.Pace = s.pace(s.dt.step)
	}
	if s.Clock == nil {
		return
	}
	// A missing stamp takes no time, and nor does a fall.
	clear(s.line.Seconds)
	s.clock.step = s.stepsAcrossPauses(s.Clock.Column)
	lastStamped := map[int]int{}
	s.clock.Pace = s.pace(func(previous, row int) float64 {
		step := s.clock.step(previous, row)
		if math.IsNaN(step) {
			if earlier, ok := lastStamped[previous]; ok {
				previous = earlier
			}
			if step = s.clock.step(previous, row); math.IsNaN(stampOf(s.Clock.Column, row)) {
				lastStamped[row] = previous
			}
		}
		if step > 0 {
			s.line.Seconds[row] = step
		}
		return s.line.Seconds[row]
	})
}

// hasFrames reports whether the counter shows where rows are missing.
func (s *settler) hasFrames() bool { return s.counter.steady && !s.counter.coarse }

// frames returns how many frames a step takes.
func (s *settler) frames(previous, row int) float64 {
	if isAlwaysOne := s.counter.Ones == s.counter.Rises && s.counter.Ties == 0; isAlwaysOne || !s.hasFrames() {
		return 1
	}
	if step := s.counter.step(previous, row); !math.IsNaN(step) {
		return max(step, 0) / s.counter.usual
	}
	return 1
}

// findSeconds finds the gaps and fills in the seconds, given the clock's step for one
// frame. It returns the pace of those seconds.
func (s *settler) findSeconds(frame float64) Pace {
	steps := s.line.Seconds
	if perSecond := s.clock.unit.PerSecond; s.Clock != nil {
		s.clock.usual, s.clock.longest, frame = s.clock.usual/perSecond, s.clock.longest/perSecond, frame/perSecond
		for row := range steps {
			steps[row] /= perSecond
		}
	}
	gaps, pauses := s.findGaps(frame)
	switch {
	case s.Dt != nil:
		s.readDt(gaps)
	case s.Clock != nil:
		s.spread(pauses)
	default:
		return Pace{}
	}
	grain := 1e6
	if s.clock.unit == days {
		grain = 1e3 // a count of days holds no more
	}
	for row := 0; row < len(steps) && s.dt.unit != seconds; row++ {
		steps[row] = math.Round(steps[row]*grain) / grain
	}
	p := s.clock.Pace
	if s.Dt != nil || !p.even {
		p = s.pace(func(_, row int) float64 { return steps[row] })
	}
	if p.steady {
		s.line.Summary.FrameRate = math.Round(100/p.usual) / 100
	}
	return p
}

// readDt takes the seconds from the column of them. Only a clock can say how long a gap was.
func (s *settler) readDt(gaps []gap) {
	steps := s.line.Seconds
	for row := range steps {
		if steps[row] = s.Dt.At(row) / s.dt.unit.PerSecond; s.isVoid(row) {
			steps[row] = 0
		} else if math.IsNaN(steps[row]) {
			steps[row] = s.Blank
		}
	}
	for previous, row := range s.steps() {
		if frames := s.frames(previous, row); frames > 1 && frames <= mostLost+1 {
			steps[row] *= frames // the frames that were lost took their time too
		}
	}
	for i := 0; i < len(gaps) && s.Clock != nil; i++ {
		steps[gaps[i].row] = gaps[i].seconds
	}
}
