package derive

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/runtime"
)

// The bits that it takes to name a list with what is asked of it, and to bound that.
const scanPrice, boundPrice = 4, 3

// it stands for a pick in the names of what may be asked of any thing.
const it = "*"

// A list is a column of things, with the types of their fields. Its expressions are of the
// thing that a scan is looking at, until [of] makes them those of a pick.
type list struct {
	*dataset.Column
	*layout
	// questions are on the fields that are no number.
	questions []expr
	// kinds tell sorts of thing apart, and bounds are the other conditions that code may set. Each
	// is named by a word that can end the name of a scan.
	kinds, bounds []expr
}

// newList works out the types of a list's fields from one thing on each of some rows, and on the
// rows before those.
func newList(c *dataset.Column, rows, before []int32, log *layout) *list {
	const mostValues, mostKinds, mostBodies = 8, 8, 2
	l := &list{Column: c}
	var numbers []*number
	var names []string
	for j, field := range c.Fields {
		each, word := feature.Each(c, j), join(wordsOf(field.Name)...)
		switch field.Type {
		case runtime.TypeBool:
			l.questions = append(l.questions, feature.Is(each, 1))
			l.kinds = append(l.kinds, called(feature.Is(each, 1), 0, word), called(feature.Is(each, 0), 0, "not_"+word))
		case runtime.TypeEnum:
			for code, value := range firstOf(field.Values, mostValues) {
				l.questions = append(l.questions, feature.Is(each, code))
				l.kinds = append(l.kinds, called(feature.Is(each, code), 0, join(wordsOf(value)...)))
			}
		case runtime.TypeNumber, runtime.TypeInteger, runtime.TypeList:
			numbers = append(numbers, measure(each, oneEach(c, j, rows), oneEach(c, j, before)))
			names = append(names, field.Name)
		}
	}
	l.layout = layOut(numbers, names)
	for _, v := range l.vectors {
		v.owner = it
	}
	l.bodies = firstOf(l.bodies, mostBodies)
	l.scalars = slices.DeleteFunc(l.scalars, l.isGeometry)
	for _, r := range firstOf(l.relations(log.characters()), 1) {
		if apart := feature.Below(fixed(0), r.distance()); l.leavesOneOut(apart, rows) {
			l.kinds = slices.Insert(l.kinds, 0, called(apart, 0, "other")) // the character is in the list too
		}
	}
	for _, n := range l.scalars {
		l.kinds = append(l.kinds, n.kinds()...)
	}
	l.kinds, l.bounds = firstOf(l.kinds, mostKinds), l.findBounds(log)
	return l
}

// oneEach returns a field of the first thing on the first of some rows, of the second on the
// second, and so on round and round. It is NaN where there is no such row or thing.
func oneEach(list *dataset.Column, field int, rows []int32) []float64 {
	values := slices.Repeat([]float64{math.NaN()}, len(rows))
	for i, row := range rows {
		if from, to := list.Things(int(max(row, 0))); row >= 0 && from < to {
			values[i] = list.Field(field).At(from + i%(to-from))
		}
	}
	return values
}

// leavesOneOut reports whether most of some rows have a thing that fails a condition.
func (l *list) leavesOneOut(condition expr, rows []int32) bool {
	count := feature.Scan(runtime.ExprCount, l.Column)
	return 2*floats.Sum(minus(count, count.Where(condition)).Values(rows)) > float64(len(rows))
}

// kinds returns the sorts of thing that a whole number tells apart: each of a few values, as of a
// team; or all that are not 0, as the health of the dead is.
func (n *number) kinds() (all []expr) {
	const fewValues = 4
	switch word := join(n.name...); {
	case !n.isWhole() || n.width() == 0:
	case n.width() < fewValues:
		for value := int(n.low); value <= int(n.high); value++ {
			all = append(all, called(feature.Is(n.Feature, value), 0, join(word, strconv.Itoa(max(value, -value)))))
		}
	case n.low <= 0 && n.high > 0 && !n.isSigned():
		if word = join("with", word); n.has(healthWords) {
			word = "alive"
		}
		all = append(all, called(feature.Below(fixed(0), n.Feature), 0, word))
	}
	return all
}

// findBounds returns what code asks of each thing: whether one of its numbers is high or low, and
// whether it is near, on one side, ahead or coming closer.
func (l *list) findBounds(log *layout) (all []expr) {
	bound := func(word string, lesser, greater []expr) {
		for _, a := range lesser {
			for _, b := range greater {
				all = append(all, called(feature.Below(a, b), boundPrice, word))
			}
		}
	}
	for _, n := range l.scalars {
		limits := []expr{knob(round.Significant(n.low+n.width()/4, 2)), knob(round.Significant(n.high-n.width()/4, 2))}
		for _, own := range firstOf(log.scalars, mostAnchors) {
			if n.common(own.name) != "" {
				limits = append(limits, own.Feature)
			}
		}
		bound(join("low", join(n.name...)), []expr{n.Feature}, limits)
		bound(join("high", join(n.name...)), limits, []expr{n.Feature})
	}
	for _, r := range l.relations(log.landmarks()) {
		span := r.span()
		limits := settings(span/25, span/13, span/8, span/5.5, span/4, span/2.7, span/1.7)
		bound(join("near", r.own.landmark("")), r.distances(), limits)
	}
	zero := []expr{fixed(0)}
	for _, r := range l.relations(log.characters()) {
		for _, side := range r.sides() {
			bound("before", []expr{side}, zero)
			bound("beyond", zero, []expr{side})
			bound("in_line", []expr{abs(side)}, settings(r.span()/25, r.span()/6))
		}
		sights, _ := r.sights()
		for _, s := range sights {
			bound("ahead", []expr{abs(r.bearing(s))}, settings(s.unit*math.Pi/8, s.unit*math.Pi/2))
		}
		bound("closing", zero, r.closingSpeeds())
	}
	return all
}

// relations returns how each of some bodies sees a thing.
func (l *list) relations(seers []*body) (all []relation) {
	for _, seer := range seers {
		for _, b := range l.bodies {
			if seer.sees(b) {
				all = append(all, relate(seer, b))
			}
		}
	}
	return all
}

// distances returns the distance and, on a grid, the steps. In three dimensions it also returns
// the distance without the height, which is along the narrower of y and z.
func (r relation) distances() []expr {
	switch sides, axes := r.sides(), r.other.axes; {
	case len(sides) == 3 && axes[1].width() > axes[2].width():
		return []expr{r.distance(), r.groundDistance(1)}
	case len(sides) == 3:
		return []expr{r.distance(), r.groundDistance(2)}
	case len(sides) == 2 && r.other.first().isWhole():
		return []expr{r.distance(), plus(abs(sides[0]), abs(sides[1]))}
	}
	return []expr{r.distance()}
}

// landmark returns what a body is called in the name of a scan, after a word. The character goes
// without saying.
func (b *body) landmark(word string) string {
	if b.isCharacter {
		return ""
	}
	return join(word, b.owner)
}

// counts returns how many things there are of each kind, in all and within each bound.
func (l *list) counts() (all []expr) {
	count := called(feature.Scan(runtime.ExprCount, l.Column), scanPrice, join(append(wordsOf(l.Name), "count")...))
	for _, kind := range append([]expr{count}, narrowed(count, l.kinds)...) {
		all = append(append(all, kind), narrowed(kind, l.bounds)...)
	}
	return all
}

// narrowed returns a scan under each of some further conditions.
func narrowed(scan expr, conditions []expr) (all []expr) {
	for _, condition := range conditions {
		name := join(strings.TrimSuffix(scan.Name, "_count"), condition.Name)
		all = append(all, called(scan.Where(condition), 0, name))
	}
	return all
}

// picks returns the things that code may single out, the likeliest first. noun is what one is
// called, where that needs saying.
func (l *list) picks(log *layout, noun string) []expr {
	pick := func(op runtime.ExprOp, key expr, words ...string) expr {
		return called(feature.Scan(op, l.Column, key), scanPrice, join(slices.Insert(words, 1, noun)...))
	}
	var usual, rare []expr
	for _, r := range l.relations(log.landmarks()) {
		for _, distance := range r.distances() {
			usual = append(usual, pick(runtime.ExprLeast, distance, "nearest", r.own.landmark("to")))
		}
	}
	extremes := func(key expr, n name) []expr {
		least, most := "least_"+join(n...), "most_"+join(n...)
		if n.has(healthWords) {
			least, most = "weakest", "strongest"
		}
		return []expr{pick(runtime.ExprLeast, key, least), pick(runtime.ExprMost, key, most)}
	}
	for _, n := range l.scalars {
		usual = append(usual, extremes(n.Feature, n.name)...)
	}
	for _, r := range firstOf(l.relations(log.characters()), 1) {
		rare = append(rare, pick(runtime.ExprMost, r.distance(), "farthest"))
		if sights, _ := r.sights(); sights != nil {
			rare = append(rare, pick(runtime.ExprLeast, abs(r.bearing(sights[0])), "best_aimed"))
		}
		for _, n := range r.other.parts() {
			rare = append(rare, extremes(n.Feature, n.name)...)
		}
	}
	for _, f := range comparisons(l.scalars, nil) {
		if strings.HasSuffix(f.Name, "share") {
			rare = append(rare, extremes(f, wordsOf(f.Name))...)
		}
	}
	all := slices.Clone(usual)
	for _, p := range usual {
		all = append(all, narrowed(p, l.kinds)...)
	}
	return append(all, rare...)
}

// singular returns what one of a list's things may be called.
func (l *list) singular() string {
	word := join(wordsOf(l.Name)...)
	if stem, is := strings.CutSuffix(word, "ies"); is {
		return stem + "y"
	}
	return strings.TrimSuffix(word, "s")
}

// usual returns what code commonly asks of one thing. Of the bodies that are not the character, that
// is only how far they are from it.
func (l *list) usual(log *layout) []expr {
	all := slices.Clone(l.questions)
	for _, n := range l.numbers {
		all = append(all, n.Feature)
	}
	for _, r := range l.relations(log.characters()) {
		all = append(all, r.usual()...)
	}
	for _, r := range l.relations(firstOf(log.bodies, sociable)) {
		all = append(all, r.distance())
	}
	return feature.Distinct(all, l.alone(), comparisons(l.scalars, log.scalars))
}

// of returns some expressions of any thing as those of a pick.
func of(pick expr, ofAny []expr) (all []expr) {
	for _, f := range ofAny {
		all = append(all, f.Map(func(part expr) expr { return renamed(part.Picked(pick), it, pick.Name) }))
	}
	return all
}

// under returns f with one of its scans replaced by another.
func under(f, scan, by expr) expr {
	return f.Map(func(part expr) expr {
		if part.Same(scan) {
			return by
		}
		return renamed(part, scan.Name, by.Name)
	})
}

// renamed returns f with one name in place of another, as its subject or at the head of its own.
func renamed(f expr, from, to string) expr {
	other := *f
	if rest, is := strings.CutPrefix(f.Name, from+"_"); is {
		other.Name = join(to, rest)
	} else if f.Subject == from {
		other.Subject = to
	} else {
		return f
	}
	return &other
}
