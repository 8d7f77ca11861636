package lives

import (
	"cmp"
	"math"

	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/text/cell"
)

// A stretch is one agent's rows between two gaps or pauses.
type stretch struct {
	// changes counts the rows on which the stamp changes, and seen those passed so far.
	changes, seen int
	// seconds and frames sum the steps since an earlier change. pending holds their rows.
	seconds, frames float64
	pending         []int
	// drifts follows how far the stamps are ahead of each frame that is likely.
	drifts [3]struct{ ahead, least, most float64 }
	// frame is the first of those that gives all the stamps, or 0.
	frame float64
}

// stretches holds each stretch by a row at its start.
type stretches struct {
	*settler
	at     map[int]*stretch
	pauses map[int]float64
}

// each visits the steps within the stretches.
func (s stretches) each(visit func(t *stretch, row int, frames float64)) {
	current := make([]*stretch, s.groups.Count())
	for previous, row := range s.steps() {
		t := &current[s.groups.At(row)]
		_, followsPause := s.pauses[row]
		isCut := followsPause || s.line.Pickups != nil && s.line.Pickups[row] > 0
		if isCut || *t == nil {
			*t = cmp.Or(s.at[row], &stretch{})
			s.at[row] = *t
		}
		if !isCut {
			visit(*t, row, s.frames(previous, row))
		}
	}
}

// spread gives each frame its own time, where the clock is rounded too roughly for that.
// If one steady frame, rounded, gives all the stamps of a stretch, each row takes that frame.
func (s *settler) spread(pauses map[int]float64) {
	const fewestRows = 30
	clock, grain, steps := s.clock, s.grain(), s.line.Seconds
	// A float cannot hold the last digits of a stamp that is too long.
	tooLong := max(math.Abs(s.Clock.Least), s.Clock.Greatest) >= 1<<53
	isRough := clock.coarse || 4*grain > clock.usual || tooLong
	if !isRough || clock.even || !clock.steady || clock.Rises+clock.Ties < fewestRows {
		return
	}
	all := stretches{s, map[int]*stretch{}, pauses}
	mean := all.meanFrame()
	if !(mean > 0) {
		return
	}
	// A game has a whole number of frames in a second, or of milliseconds in a frame.
	likely := []float64{1 / math.Round(1/mean), math.Round(1e3*mean) / 1e3}
	if clock.coarse || tooLong {
		likely = append(likely, mean)
	}
	all.fit(likely, grain)
	all.each(func(t *stretch, row int, frames float64) {
		if t.frame > 0 {
			steps[row] = t.frame * frames
		} else if clock.coarse {
			t.share(steps, row, frames, mean)
		}
	})
	s.line.Summary.Coarse = clock.coarse
}

// grain returns the seconds to which the clock is rounded.
func (s *settler) grain() float64 {
	if s.clock.coarse {
		return s.clock.usual
	}
	if cells := column.CellsOf(s.Clock.Column); cells.Ints != nil {
		return 1 / cells.Scale / s.clock.unit.PerSecond
	}
	return (math.Nextafter(s.Clock.Greatest, math.Inf(1)) - s.Clock.Greatest) / s.clock.unit.PerSecond
}

// meanFrame measures the frames from the first change of each stretch's stamp to the last,
// since those are the rows whose time is known best.
func (s stretches) meanFrame() float64 {
	var allSeconds, allFrames float64
	s.each(func(t *stretch, row int, frames float64) {
		if t.frames += frames; s.line.Seconds[row] == 0 {
			return
		}
		if t.changes++; t.changes > 1 {
			allSeconds, allFrames = allSeconds+s.line.Seconds[row], allFrames+t.frames
		}
		t.frames = 0
	})
	return allSeconds / allFrames
}

// fit gives each stretch the first likely frame from which its stamps stray by no more than their grain.
func (s stretches) fit(likely []float64, grain float64) {
	s.each(func(t *stretch, row int, frames float64) {
		for i, frame := range likely {
			d := &t.drifts[i]
			d.ahead += s.line.Seconds[row] - frame*frames
			d.least, d.most = min(d.least, d.ahead), max(d.most, d.ahead)
		}
	})
	for row, t := range s.at {
		for i, frame := range likely {
			if t.frame == 0 && t.drifts[i].most-t.drifts[i].least <= 1.01*grain {
				t.frame = frame
			}
		}
		if frames, followsPause := s.pauses[row]; followsPause && t.frame > 0 {
			s.line.Seconds[row] = t.frame * frames
		}
		t.frames = 0
	}
}

// share spreads the time between every few changes of the stamp evenly over its frames.
// The rows before the first change and after the last take the usual frame.
func (t *stretch) share(steps []float64, row int, frames, usual float64) {
	const together = 4
	isChange, isInside := steps[row] > 0, t.seen > 0 && t.seen < t.changes
	if t.seen += cell.Bit(isChange); !isInside {
		steps[row] = usual * frames
		return
	}
	t.seconds, t.frames, t.pending = t.seconds+steps[row], t.frames+frames, append(t.pending, row)
	steps[row] = frames
	if isChange && (t.seen%together == 1 || t.seen == t.changes) {
		for _, row := range t.pending {
			steps[row] *= t.seconds / max(t.frames, 1)
		}
		t.seconds, t.frames, t.pending = 0, 0, t.pending[:0]
	}
}
