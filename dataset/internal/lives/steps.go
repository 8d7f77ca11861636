package lives

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/text/cell"
)

// sequences are the rows of a log by agent and episode, without the void ones. To walk
// them in the order of the rows takes no memory for each row.
type sequences struct {
	groups group.Groups
	rows   int
	void   []bool
}

func (s sequences) isVoid(row int) bool { return s.void != nil && s.void[row] }

func (s sequences) steps() iter.Seq2[int, int] { return s.groups.Steps(s.rows, s.void) }

// lists returns the rows of each sequence that has any.
func (s sequences) lists() [][]int32 {
	all := s.groups.Rows(s.rows)
	for i := range all {
		all[i] = slices.DeleteFunc(all[i], func(row int32) bool { return s.isVoid(int(row)) })
	}
	return slices.DeleteFunc(all, func(rows []int32) bool { return len(rows) == 0 })
}

// A Clock is a column that counts time or frames, or may do so.
type Clock struct {
	*column.Column
	// Pace is how it moves along the sequences.
	Pace Pace
	// Dates says that its cells were dates, which are held in seconds.
	Dates bool
	// Least and Greatest are its extremes.
	Least, Greatest float64
	// Sure says that it is a clock whatever its steps: it holds dates, or the user named it.
	Sure bool
	// Weak says that its name could also be an input's, or that of turns.
	Weak bool
	// MayCountDown says that it could be the time that is left.
	MayCountDown bool
}

// A Pace sums up the steps of a column.
type Pace struct {
	// These count the steps. Ones are the rises by 1.
	Rises, Falls, Ties, Ones int
	// usual is the median of the rises, or 0 if there are none, and longest the greatest.
	usual, longest float64
	// steady says that nine in ten of those are near it, and even that all seem to be the same.
	steady, even bool
	// coarse says that over a third of the stamps are shared by several rows.
	coarse bool
	// thinned says that the rows are frames drawn at random. Then usual is one frame.
	thinned bool
}

// PaceOf measures how a column moves along each group of rows.
func PaceOf(c *column.Column, groups group.Groups) Pace {
	return sequences{groups: groups, rows: c.Len()}.pace(stepsOf(c))
}

// HoldsFrames reports whether a column could hold the length of each row's frame.
func HoldsFrames(c *column.Column) bool {
	p := sequences{rows: c.Len()}.pace(valuesOf(c))
	return column.IsNumeric(c) && p.steady && p.Falls == 0 && !p.coarse
}

// pace measures the steps along the sequences. Steps that are NaN are passed over.
func (s sequences) pace(step stepper) (p Pace) {
	const sampled, always = 5000, 50
	sample := make([]float64, 0, min(s.rows, sampled+sampled/10))
	share, shared := uint32(math.MaxUint32/(1+s.rows/sampled)), 0
	tied := make([]bool, s.groups.Count())
	for previous, row := range s.steps() {
		size, wasTied := step(previous, row), &tied[s.groups.At(row)]
		switch {
		case size > 0:
			p.Rises, p.Ones = p.Rises+1, p.Ones+cell.Bit(size == 1)
			if size > p.longest {
				p.longest = size
			}
			// The multiplier keeps the sample out of step with any rhythm in the log.
			if p.Rises <= always || uint32(p.Rises)*2654435761 <= share {
				sample = append(sample, size)
			}
		case size < 0:
			p.Falls++
		case size == 0:
			p.Ties, shared = p.Ties+1, shared+cell.Bit(!*wasTied)
		}
		*wasTied = size == 0
	}
	if p.coarse = 3*shared > p.Rises; len(sample) == 0 {
		return p
	}
	slices.Sort(sample)
	if frame := sample[len(sample)/200]; !p.coarse && isThinned(sample, frame) {
		p.usual, p.steady, p.thinned = frame, true, true
		return p
	}
	p.usual = sample[len(sample)/2]
	p.steady = shareBetween(sample, 0.4*p.usual, 2.2*p.usual) >= 0.9
	p.even = p.Ties == 0 && sample[len(sample)-1]-sample[0] < p.usual/1e6
	return p
}

// isThinned reports whether sorted steps are those between frames that were each kept by
// chance. If one in n is kept, then one step in n is a single frame, the mean step is n
// frames, and a few are far longer.
func isThinned(steps []float64, frame float64) bool {
	const fewest, mostKept, longTail = 100, 0.8, 2.8
	kept, mean := shareBetween(steps, 0.75*frame, 1.25*frame), stat.Mean(steps, nil)
	hasTail := steps[len(steps)-1-len(steps)/200] >= longTail*mean
	return len(steps) >= fewest && kept < mostKept && math.Abs(kept*mean/frame-1) < 0.25 && hasTail
}

func shareBetween(sorted []float64, least, most float64) float64 {
	from, _ := slices.BinarySearch(sorted, least)
	to, _ := slices.BinarySearch(sorted, most)
	return float64(to-from) / float64(len(sorted))
}

// A stepper returns the step from a row to the next one of its sequence, or NaN.
type stepper func(previous, row int) float64

// stepsOf returns the steps between a column's stamps.
func stepsOf(c *column.Column) stepper {
	return func(previous, row int) float64 { return stampOf(c, row) - stampOf(c, previous) }
}

// valuesOf returns the steps that a column holds itself, as dt does.
func valuesOf(c *column.Column) stepper { return func(_, row int) float64 { return c.At(row) } }

// stampOf returns a row's stamp, or NaN. An infinite one says nothing.
func stampOf(c *column.Column, row int) float64 {
	if stamp := c.At(row); math.Abs(stamp) < cell.Huge {
		return stamp
	}
	return math.NaN()
}
