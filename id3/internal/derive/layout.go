package derive

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/id3/internal/feature"
)

// What it costs, in bits, to take columns for something that their names do not say they are.
const (
	// guessed is for a guess that the values bear out, and doubtful for one that they only allow.
	guessed, doubtful = 2, 5
)

// A vector is two or three numbers that belong together, by axis. An axis may be nil.
type vector struct {
	axes [3]*number
	// words are those of its name, and owner those that say whose it is.
	words name
	owner string
	// doubt is the bits that the grouping costs.
	doubt      float64
	isVelocity bool
}

// parts returns the axes that v has.
func (v *vector) parts() []*number {
	return slices.DeleteFunc(slices.Clone(v.axes[:]), func(n *number) bool { return n == nil })
}

func (v *vector) first() *number { return v.parts()[0] }

func (v *vector) has(n *number) bool { return v != nil && slices.Contains(v.axes[:], n) }

func (v *vector) shares(other *vector) bool { return slices.ContainsFunc(v.parts(), other.has) }

// exprs returns the expression of each axis. A nil vector has none.
func (v *vector) exprs() (axes [3]expr) {
	for axis := 0; v != nil && axis < len(axes); axis++ {
		if n := v.axes[axis]; n != nil {
			axes[axis] = n.Feature
		}
	}
	return axes
}

// A body is a point, with the ways that it moves and faces.
type body struct {
	*vector
	// velocity is set where the log has columns for it.
	velocity *vector
	headings []heading
	// motion is its velocity as far as that is known, and speed about the most that an axis of it gets to.
	motion [3]expr
	speed  float64
	// isCharacter marks the one that names are given from.
	isCharacter bool
}

// origin is the character, in a log that has places as they are seen from it.
var origin = &body{isCharacter: true}

// A layout is what some numbers are: those of a log, or the fields of a list.
type layout struct {
	numbers []*number
	// bodies has first those that are likeliest to be the character itself.
	bodies  []*body
	vectors []*vector
	// scalars are the numbers that are surely no part of a vector, or may not be.
	scalars []*number
}

// layOut works out the types of some numbers.
func layOut(numbers []*number, names []string) *layout {
	l := &layout{numbers: numbers}
	for i, name := range readNames(names) {
		numbers[i].name, numbers[i].place = name, i
		if name.axis() < 0 || name.has([]string{"size", "scale"}) {
			l.scalars = append(l.scalars, numbers[i])
		}
	}
	l.vectors = slices.Concat(namedVectors(numbers), adjacentVectors(numbers))
	for _, v := range l.vectors {
		if !v.isVelocity && !v.words.has(placelessWords) && !v.isUnit() {
			b := &body{vector: v, velocity: l.velocityOf(v)}
			if l.bodies = append(l.bodies, b); b.velocity != nil {
				b.motion, b.speed = b.velocity.exprs(), b.velocity.first().width()/2
			}
		}
	}
	l.bodies = slices.DeleteFunc(l.bodies, func(b *body) bool { return b.isVelocity && b.velocity == nil })
	l.rankBodies()
	// A log that names its points has no others, but for those that move like one.
	if len(l.bodies) > 0 && l.bodies[0].doubt == 0 && len(l.bodies[0].parts()) > 1 {
		l.bodies = slices.DeleteFunc(l.bodies, func(b *body) bool { return b.doubt >= guessed })
	}
	l.shortenOwners()
	l.findHeadings()
	l.rankBodies()
	return l
}

// shortenOwners drops the words that the first two points share, as they can only mean "position".
func (l *layout) shortenOwners() {
	if len(l.bodies) < 2 {
		return
	}
	shared := l.bodies[0].words.within(l.bodies[1].words)
	for _, v := range l.vectors {
		v.owner = cmp.Or(join(name(strings.Split(v.owner, "_")).without(shared)...), v.owner)
	}
}

// rankBodies puts first the points that are likeliest to be the character's own: those that are sure,
// that are called so, that move, and that are early in the log. It drops those that were guessed from
// the numbers of one that is named, or that moves as its velocity or its heading says.
func (l *layout) rankBodies() {
	rank := func(b *body) []float64 {
		n := b.first()
		return []float64{
			feature.Truth(isSlot(n.Feature)), b.doubt, feature.Truth(n.selfness() < isSelf), feature.Truth(n.pace == 0),
			float64(-n.selfness()), float64(n.place),
		}
	}
	slices.SortStableFunc(l.bodies, func(a, b *body) int { return slices.Compare(rank(a), rank(b)) })
	var kept, sure []*body
	for _, b := range l.bodies {
		isTaken := func(other *body) bool { return slices.ContainsFunc(b.parts(), other.uses) }
		if b.doubt > 0 && slices.ContainsFunc(sure, isTaken) {
			continue
		}
		if kept = append(kept, b); b.doubt < guessed {
			sure = append(sure, b)
		}
	}
	l.bodies = kept
}

// uses reports whether a number is a part of b, or of how it moves or faces.
func (b *body) uses(n *number) bool {
	isHeading := func(h heading) bool { return h.angle == n && h.compass != nil || h.vector.has(n) }
	return b.has(n) || b.velocity.has(n) || slices.ContainsFunc(b.headings, isHeading)
}

// namedVectors groups the numbers whose names differ only in an axis. A vector may have just one,
// as a paddle has.
func namedVectors(numbers []*number) (vectors []*vector) {
	byName := map[string]*vector{}
	for _, n := range numbers {
		if n.axis() < 0 {
			continue
		}
		words := n.without(axisWords)
		v := byName[join(words...)]
		if v == nil || v.axes[n.axis()] != nil {
			v = &vector{words: words, isVelocity: words.has(velocityWords)}
			v.owner = join(words.without(positionWords, velocityWords, placelessWords)...)
			byName[join(words...)], vectors = v, append(vectors, v)
		}
		v.axes[n.axis()] = n
	}
	return vectors
}

// adjacentVectors groups the numbers without an axis that stand side by side, and are alike in
// their range and in the way that they move.
func adjacentVectors(numbers []*number) (vectors []*vector) {
	for from := 0; from < len(numbers); {
		to := from + 1
		for to < len(numbers) && mayPair(numbers[to-1], numbers[to]) {
			to++
		}
		run := numbers[from:to]
		for size := 2; size <= 3; size++ {
			for i := 0; i+size <= len(run); i++ {
				vectors = append(vectors, guessVector(run, i, size))
			}
		}
		from = to
	}
	return vectors
}

// guessVector takes so many of a run of like numbers, from the ith, for a vector. That is the likelier
// if they alone share some words, or if their names say nothing and the run divides into such vectors.
func guessVector(run []*number, i, size int) *vector {
	v := &vector{words: run[i].name, doubt: doubtful}
	for axis, n := range run[i : i+size] {
		v.axes[axis], v.words = n, v.words.within(n.name)
	}
	owner := v.words.without(positionWords, velocityWords, vagueWords)
	v.owner = cmp.Or(join(owner...), join("point", nameOf(run[i].Feature)))
	hasWords := func(at int) bool { return at >= 0 && at < len(run) && len(v.words.without(run[at].name)) == 0 }
	isNamed := len(v.words) > 0 && !hasWords(i-1) && !hasWords(i+size)
	isInStep := len(run)%size == 0 && i%size == 0 && len(run[i].name.without(v.words).stem()) == 0
	if isNamed || isInStep {
		v.doubt = guessed
	}
	return v
}

func mayPair(a, b *number) bool {
	// A number that only falls, as health does, is no axis beside one that goes both ways.
	const fewestValues, otherTrend = 4, 0.6
	isNarrow := a.isWhole() && min(a.width(), b.width()) < fewestValues
	isAlike := a.isWhole() == b.isWhole() && isSlot(a.Feature) == isSlot(b.Feature) &&
		near(a.width(), b.width()) && near(a.pace, b.pace) && math.Abs(a.trend-b.trend) < otherTrend
	return isAlike && a.axis() < 0 && b.axis() < 0 && !isNarrow && !b.isRateOf(a)
}

// isUnit reports whether v is nearly always of length 1, or else of none.
func (v *vector) isUnit() bool {
	const slack = 0.1
	parts, off := v.parts(), 0
	for i := range parts[0].values {
		var squares float64
		for _, n := range parts {
			squares += n.values[i] * n.values[i]
		}
		if squares > 0 && math.Abs(squares-1) > slack {
			off++
		}
	}
	return len(parts) > 1 && 20*off < len(parts[0].values)
}

// velocityOf returns the vector that is a point's change over time, or that is called so. One
// that the values show is marked as a velocity, and leaves less doubt of the point.
func (l *layout) velocityOf(point *vector) *vector {
	const nearby = 12
	for _, v := range l.vectors {
		if v.isVelocity && v.doubt+point.doubt == 0 && v.owner == point.owner {
			return v
		}
	}
	for _, v := range l.vectors {
		apart := v.first().place - point.first().place
		if len(v.parts()) != len(point.parts()) || v.shares(point) || max(apart, -apart) > nearby || v.isUnit() {
			continue
		}
		follows := true
		for axis, n := range point.axes {
			follows = follows && (n == nil || v.axes[axis] != nil && v.axes[axis].isRateOf(n))
		}
		if follows {
			v.isVelocity, v.owner, point.doubt = true, point.owner, point.doubt/float64(1+len(v.parts()))
			return v
		}
	}
	return nil
}

// isGeometry reports whether a number is surely a part of a body.
func (l *layout) isGeometry(n *number) bool {
	return slices.ContainsFunc(l.bodies, func(b *body) bool { return b.doubt < guessed && b.uses(n) })
}

// sees reports whether two bodies may be in one space.
func (b *body) sees(other *body) bool {
	if b == origin {
		return other.doubt < doubtful && other.first().isSigned()
	}
	isGuess, common := b.doubt+other.doubt > 0, 0
	for axis, n := range b.axes {
		switch theirs := other.axes[axis]; {
		case n != nil && theirs != nil && !(isGuess && overlap(n, theirs) < 0):
			common++
		case isGuess && (n != nil || theirs != nil):
			return false
		}
	}
	return common > 0 && !b.shares(other.vector)
}

// firstOf returns at most so many of a list, in a slice that may be added to.
func firstOf[T any](list []T, most int) []T { return slices.Clip(list[:min(len(list), most)]) }
