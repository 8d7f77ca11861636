package derive

import (
	"slices"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/runtime"
)

// A vector is known by its owner and its kind.
type vector struct{ owner, kind string }

// axes returns the parts of each vector, by axis.
func axes(quantities []*quantity) map[vector]map[string]*quantity {
	all := map[vector]map[string]*quantity{}
	for _, q := range quantities {
		if v := (vector{q.owner, q.kind}); q.axis != "" {
			if all[v] == nil {
				all[v] = map[string]*quantity{}
			}
			all[v][q.axis] = q
		}
	}
	return all
}

// distances proposes the distances between the points that some pairs belong to, and
// returns the one in all dimensions for each two points.
func (p *proposal) distances(quantities []*quantity, named []pair) (whole []*feature.Feature) {
	done, points := map[[2]string]bool{}, axes(quantities)
	for _, of := range named {
		owners := [2]string{min(of.other.owner, of.own.owner), max(of.other.owner, of.own.owner)}
		if of.own.axis == "" || of.own.kind != "" || done[owners] {
			continue
		}
		done[owners] = true
		others, owns := points[vector{owner: of.other.owner}], points[vector{owner: of.own.owner}]
		var sides []*feature.Feature
		for _, axis := range []string{"x", "y", "z"} {
			if others[axis] != nil && owns[axis] != nil {
				side, _ := p.difference(pair{others[axis], owns[axis]}, namedCost)
				sides = append(sides, side)
			}
		}
		if len(sides) > 1 {
			whole = append(whole, p.lengths(sides, namedCost, "distance",
				join(of.other.owner, "distance"), join(of.own.owner, "to", of.other.owner, "distance")))
		}
	}
	return whole
}

// lengths proposes what game code asks of a vector of two or three sides: its length,
// that on the ground whichever axis is up, the steps on a grid, and which side is the
// longer. It returns the first.
func (p *proposal) lengths(sides []*feature.Feature, cost float64, names ...string) *feature.Feature {
	whole := p.add(cost, feature.Apply(runtime.ExprLength, sides...), names...)
	prefixed := func(word string) (all []string) {
		for _, name := range names {
			all = append(all, join(word, name))
		}
		return all
	}
	size := func(side *feature.Feature) *feature.Feature {
		return p.add(cost+sizeCost, feature.Apply(runtime.ExprAbs, side))
	}
	for _, second := range sides[1:] {
		p.add(cost, feature.Apply(runtime.ExprLength, sides[0], second), prefixed("ground")...)
		p.add(cost+sizeCost, feature.Apply(runtime.ExprSubtract, size(sides[0]), size(second)))
		p.add(cost+2*sizeCost, feature.Apply(runtime.ExprAdd, size(sides[0]), size(second)), prefixed("grid")...)
	}
	return whole
}

// vectors proposes the lengths of velocities and offsets, and the size of any other
// number that is often on either side of zero, such as an angle.
func (p *proposal) vectors(quantities []*quantity) {
	vectors := axes(quantities)
	for _, q := range quantities {
		if balanced := 3*min(-q.low, q.high) > max(-q.low, q.high); balanced {
			p.add(namedCost+sizeCost, feature.Apply(runtime.ExprAbs, q.Feature))
		}
		word := map[string]string{"velocity": "speed", "offset": "distance"}[q.kind]
		if word == "" {
			continue
		}
		var sides []*feature.Feature
		parts := vectors[vector{q.owner, q.kind}]
		for _, axis := range []string{"x", "y", "z"} {
			if parts[axis] != nil {
				sides = append(sides, parts[axis].Feature)
			}
		}
		if len(sides) > 1 {
			p.lengths(sides, namedCost, word, join(q.owner, word))
		}
	}
}

// unnamedDistances takes neighbouring columns for the axes of a point, as in a vector
// of observations.
func (p *proposal) unnamedDistances(quantities []*quantity, alike []pair) {
	const most = 100
	at := map[int]*quantity{}
	for _, q := range quantities {
		if q.axis == "" {
			at[q.place] = q
		}
	}
	count := 0
	for _, first := range alike {
		var sides []*feature.Feature
		for axis := range min(3, max(first.own.place-first.other.place, first.other.place-first.own.place)) {
			other, own := at[first.other.place+axis], at[first.own.place+axis]
			if other == nil || own == nil || !lookAlike(other, own) || !sameStem(other, first.other) || !sameStem(own, first.own) {
				break
			}
			sides = append(sides, feature.Apply(runtime.ExprSubtract, other.Feature, own.Feature))
			if len(sides) > 1 && count < most {
				p.add(valueCost, feature.Apply(runtime.ExprLength, slices.Clone(sides)...), "distance")
				count++
			}
		}
	}
}

// sameStem reports whether two names differ only in numerals, or are single letters.
func sameStem(a, b *quantity) bool {
	filler := func(word string) bool { return isNumeral(word) || len(word) == 1 }
	return a.without(filler) == b.without(filler)
}
