package contrast

import (
	"math"

	"github.com/playtree/playtree/internal/audit"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
)

// A Difference is a region in which one set takes an action more or less often than the others.
type Difference struct {
	Set, Action int
	Where       Region
	// Sides are the set and the others. They have no names.
	Sides [2]audit.Rate
	// Rows counts the rows in the region, and Example is one where the action was taken.
	Rows    int
	Example int32
	// t is Welch's, on the sessions.
	t float64
}

// Lead returns by how much the set's rate is above that of the others.
func (d *Difference) Lead() float64 { return d.Sides[0].Share - d.Sides[1].Share }

// higher returns the side that takes the action more.
func (d *Difference) higher() int { return cell.Bit(d.Lead() < 0) }

// matters reports whether the rates differ by enough to be seen, which is by odds of 4 to 3 or more,
// and more than a few sessions show the higher one.
func (d *Difference) matters() bool {
	high, low := d.Sides[d.higher()], d.Sides[1-d.higher()]
	isSeen := high.Share > low.Share && 3*high.Share*(1-low.Share) >= 4*low.Share*(1-high.Share)
	return isSeen && high.Often >= FewestSessions
}

// Needed returns about how many sessions each set would need for a difference to be clear,
// given that it was seen with so many. It is 0 if chance explains it well.
func (d *Difference) Needed(sessions int) int {
	const telling, clear = 2.5, 4.5
	if math.Abs(d.t) < telling {
		return 0
	}
	return max(int(math.Ceil(float64(sessions)*clear*clear/(d.t*d.t))), sessions+1)
}

// sample returns how far each session's odds of an action on some rows are from those of the
// strata. A session that was seldom there counts less, but none counts much more than the usual one.
func (r *pass) sample(rows []int32, set, action int) sample {
	s := make(sample, len(r.SetOf))
	for _, row := range rows {
		session, weight, variance := &s[r.Sessions[row]], r.weight(row, set), r.variance(row, action)
		session.value += weight * r.residual(row, action)
		session.weight += weight * variance
		session.noise += weight * weight * variance
	}
	usual := lists.Median(lists.Without(lists.Map(s, func(x reading) float64 { return x.weight }), []float64{0}))
	for i, x := range s {
		if w := x.weight; w > 0 {
			s[i] = reading{value: x.value / w, weight: w / (w + usual/2), noise: x.noise / (w * w)}
		}
	}
	return s
}

// measure counts the play behind one action in one region.
func (r *pass) measure(set, action int, where Region) *Difference {
	rows := where.among(r.rows)
	d := &Difference{Set: set, Action: action, Where: where, Rows: len(rows)}
	_, d.t = r.sample(rows, set, action).means(r.SetOf, set)
	var residuals, weights [2]float64
	var examples [2][]int32
	var odds float64
	taken, seen := make([]float64, len(r.SetOf)), make([]float64, len(r.SetOf))
	for _, row := range rows {
		session, weight := r.Sessions[row], r.weight(row, set)
		side := cell.Bit(r.SetOf[session] != set)
		residuals[side] += weight * r.residual(row, action)
		weights[side] += weight
		odds += weight * r.stratum(row).odds[action]
		if seen[session] += weight; r.Actions[row] == action {
			taken[session] += weight
			examples[side] = append(examples[side], row)
		}
	}
	if min(weights[0], weights[1]) == 0 {
		return d
	}
	for side, rows := range examples {
		if rows != nil {
			d.Sides[side].Share = min(max(odds/(weights[0]+weights[1])+residuals[side]/weights[side], 0), 1)
		}
	}
	for session, weight := range seen {
		if side := &d.Sides[cell.Bit(r.SetOf[session] != set)]; weight > 0 {
			side.Met++
			side.Often += cell.Bit(2*taken[session] > weight*(d.Sides[0].Share+d.Sides[1].Share))
		}
	}
	if rows := examples[d.higher()]; rows != nil {
		d.Example = rows[len(rows)/2]
	}
	return d
}
