package fit

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/id3/internal/tree"
)

// A gap lies between two neighbouring raw values of a node's rows.
type gap struct {
	lo, hi float64
	// loss is in bits, counted from that of the first gap.
	loss float64
}

type point struct {
	raw float64
	row int32
}

func (f Fitter) fitNumber(n *tree.Node, rows []int32, mode mode) (*split.Split, *tree.Wording) {
	s := *n.Split
	wording := &tree.Wording{Seen: []bool{f.fitMissing(n, &s, rows, mode)}}
	if math.IsInf(s.Threshold, 1) {
		return &s, wording
	}
	gaps := f.gapsNear(n, rows, mode)
	now := slices.IndexFunc(gaps, func(g gap) bool { return g.lo < s.Threshold && s.Threshold <= g.hi })
	switch {
	case now < 0 && wording.Seen[0]:
		// All values lie on one side, so only missing ones are on the other.
		return missingOnly(f, &s, rows), wording
	case now < 0:
		return &s, wording // a side is empty, and the split will be dropped
	case mode == stay:
		gaps, now = gaps[now:now+1], 0
	}
	best := now
	for i, g := range gaps {
		if g.loss < gaps[best].loss {
			best = i
		}
	}
	if mode != moveToBest {
		best, wording.Value, wording.OrEqual = roundest(gaps, best, f.Columns[s.Column].Scale)
	}
	if best != now || mode != moveToBest {
		s.Threshold = split.Between(gaps[best].lo, gaps[best].hi)
	}
	return &s, wording
}

// missingOnly respells a split that has all of a node's values on one side. If
// that is the right side, the threshold goes to -Inf.
func missingOnly(f Fitter, s *split.Split, rows []int32) *split.Split {
	for _, row := range rows {
		if raw := f.Columns[s.Column].Raw(row); !math.IsNaN(raw) {
			s.Threshold = math.Inf(cmp.Compare(s.Threshold, math.Nextafter(raw, math.Inf(1))))
			break
		}
	}
	return s
}

// fitMissing sends a few missing values to the side that suits them, and reports
// whether there are any.
func (f Fitter) fitMissing(n *tree.Node, s *split.Split, rows []int32, mode mode) bool {
	c := &f.Columns[s.Column]
	if !c.HasMissing {
		return false
	}
	met, leftward := 0, 0.0
	for _, row := range rows {
		if !math.IsNaN(c.Raw(row)) {
			continue
		}
		if met++; met > evidence || mode != moveToBest || math.IsInf(s.Threshold, 0) {
			return true
		}
		leftward += f.leftward(n, row, mode)
	}
	s.Missing = sideFor(leftward, s.Missing)
	return met > 0
}

// gapsNear returns the gaps around a node's threshold, in order.
func (f Fitter) gapsNear(n *tree.Node, rows []int32, mode mode) []gap {
	c := &f.Columns[n.Split.Column]
	lo, hi := f.window(n.Split, rows, mode)
	var points []point
	// One comparison that nearly always fails is predicted; two are not.
	middle, reach := lo/2+hi/2, hi-lo
	if math.IsInf(reach, 0) {
		middle = 0
	}
	for _, row := range rows {
		if raw := c.Raw(row); math.Abs(raw-middle) <= reach && lo < raw && raw < hi {
			points = append(points, point{raw, row})
		}
	}
	slices.SortFunc(points, func(a, b point) int {
		if a.raw != b.raw {
			return cmp.Compare(a.raw, b.raw)
		}
		return int(a.row - b.row)
	})
	var gaps []gap
	var loss float64
	for _, p := range append(points, point{hi, -1}) {
		if p.raw > lo && !math.IsInf(lo, 0) && !math.IsInf(p.raw, 0) {
			gaps = append(gaps, gap{lo, p.raw, loss / max(f.Repeats, 1)})
		}
		if lo = p.raw; p.row >= 0 && mode != stay {
			loss += f.leftward(n, p.row, mode)
		}
	}
	return gaps
}

// window returns two values of the rows, or infinities, with some dozens of rows
// between each and the threshold; or some thousands, in a huge node. The rows at
// those values keep their sides, which spares the work where thousands share one.
func (f Fitter) window(s *split.Split, rows []int32, mode mode) (lo, hi float64) {
	const probes, reach = 512, 24
	stride := max(len(rows)/probes, 1)
	var below, above []float64
	for i := 0; i < len(rows); i += stride {
		switch raw := f.Columns[s.Column].Raw(rows[i]); {
		case raw < s.Threshold:
			below = append(below, -raw)
		case raw >= s.Threshold:
			above = append(above, raw)
		}
	}
	skip := 0
	if mode != stay {
		skip = max(reach/stride, 3)
		if mode == moveToRound {
			skip *= 2
		}
	}
	return -nthLeast(below, skip), nthLeast(above, skip)
}

// nthLeast returns the value with n before it in order, or +Inf.
func nthLeast(values []float64, n int) float64 {
	if n >= len(values) {
		return math.Inf(1)
	}
	least := make([]float64, 0, n+2)
	for _, v := range values {
		if len(least) <= n || v < least[n] {
			at, _ := slices.BinarySearch(least, v)
			least = slices.Insert(least, at, v)
			least = least[:min(len(least), n+1)]
		}
	}
	return least[n]
}
