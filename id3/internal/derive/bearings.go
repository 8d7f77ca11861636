package derive

import (
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/runtime"
)

// A sight is a heading, read by one compass.
type sight struct {
	heading
	compass compass
	// word is what a bearing from it is called.
	word string
}

// sights returns the ways that the first body of a relation may be looking: by each of its
// headings, and along its course. An angle is read by each compass. Those that are unlikely are
// the others than its body follows or, if it follows none, those whose zero points backwards.
func (r relation) sights() (likely, unlikely []sight) {
	headings := r.own.headings
	if r.own.velocity != nil {
		headings = append(slices.Clip(headings), heading{vector: r.own.velocity, unit: 1, doubt: guessed})
	}
	for _, h := range headings {
		for _, plane := range planes(r.has) {
			for i, c := range compasses(plane) {
				s := sight{h, c, "aim"}
				if h.angle == nil && h.vector == r.own.velocity {
					s.word = "course_error"
				}
				switch {
				case h.angle == nil && (i > 0 || !h.vector.spans(plane)):
				case h.compass != nil && *h.compass != c:
					s.doubt += 2 * doubtful
					unlikely = append(unlikely, s)
				case h.compass == nil && c.zero.back:
					unlikely = append(unlikely, s)
				default:
					likely = append(likely, s)
				}
			}
		}
	}
	return likely, unlikely
}

// spans reports whether v may lie in a plane. One of two axes without names may lie in any.
func (v *vector) spans(plane [2]int) bool {
	return v.axes[plane[0]] != nil && v.axes[plane[1]] != nil || v.doubt > 0 && len(v.parts()) == 2
}

// facing returns the angle that a sight points at, in radians.
func (s sight) facing() expr {
	if s.vector == nil {
		return s.radians()
	}
	axes := s.vector.exprs()
	if parts := present(axes); len(parts) == 2 {
		return atan2(parts[1], parts[0])
	}
	return atan2(axes[s.compass.quarter.axis], axes[s.compass.zero.axis])
}

// direction returns the angle of the offset by a compass, in radians.
func (r relation) direction(c compass) expr {
	return atan2(c.quarter.signed(r.offset[c.quarter.axis]), c.zero.signed(r.offset[c.zero.axis]))
}

// turn returns how far the first body must turn to face the other, in radians.
func (r relation) turn(s sight) expr { return wrap(minus(r.direction(s.compass), s.facing())) }

// bearing returns that turn in the units of the heading.
func (r relation) bearing(s sight) expr { return r.called(s.inUnits(r.turn(s)), s.doubt, s.word) }

// bearings returns the bearing of the other body from each of some sights, signed and not.
func (r relation) bearings(sights []sight) (all []expr) {
	for _, s := range sights {
		all = append(all, withSizes(r.bearing(s))...)
		if s.vector != nil && len(s.vector.parts()) == 3 && s.vector != r.own.velocity {
			all = append(all, r.called(r.along(s.vector.exprs()), 0, "facing"))
		}
	}
	return all
}

// besideBearing returns what code asks in place of a bearing: how far ahead and to the side the
// other body is, or a difference of angles that nobody wrapped.
func (r relation) besideBearing(s sight) []expr {
	ground, turn := r.groundDistance(s.compass.zero.axis+s.compass.quarter.axis), r.turn(s)
	if s.unit == 1 {
		turn = r.bearing(s)
	}
	all := withSizes(r.called(times(ground, feature.Apply(runtime.ExprSin, turn)), s.doubt, "beside"))
	all = append(all, r.called(times(ground, feature.Apply(runtime.ExprCos, turn)), s.doubt, "ahead"))
	if s.angle == nil {
		return all
	}
	direction := s.inUnits(r.direction(s.compass))
	for _, wanted := range []expr{direction, mod(direction, fixed(round.Significant(2*math.Pi*s.unit, 7)))} {
		all = append(all, withSizes(r.called(minus(wanted, s.angle.Feature), s.doubt+2, s.word))...)
	}
	return all
}

// headingGaps returns how the other body is turned against the first.
func (r relation) headingGaps() (all []expr) {
	for _, own := range r.own.headings {
		for _, other := range r.other.headings {
			if own.angle != nil && other.angle != nil && own.unit == other.unit && own.angle != other.angle {
				gap := own.inUnits(wrap(minus(other.radians(), own.radians())))
				all = append(all, withSizes(r.called(gap, 2*pairPrice, "heading_gap"))...)
			}
		}
	}
	return all
}
