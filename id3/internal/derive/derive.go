// Package derive proposes the numbers that game code works out before it tests
// them: differences of like quantities, their sizes, distances, and a value over its
// maximum. Like quantities are known by their names or, failing that, by their values.
//
// It only proposes. Adding every difference to a log makes trees worse, so a caller
// keeps only those that pay for themselves.
package derive

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/runtime"
)

// The extra bits that a test must save.
const (
	namedCost = 5
	sizeCost  = 2
	valueCost = 14
)

// Each pair has an anchor, so the work grows with the number of columns and not its square.
const (
	mostAnchors  = 14
	mostShares   = 36
	mostByValues = 300
)

// A quantity is a number with what is known of it.
type quantity struct {
	*feature.Feature
	name
	// place is its position among the log's numbers.
	place int
	// values are a sample, and all but a few of them lie from low to high.
	values    []float64
	low, high float64
}

// Candidates returns derived features of the numbers among some inputs, judging
// their values by some rows. The inputs should come the most telling first, and the
// features then come the likeliest first. order gives an input's position in the log.
func Candidates(inputs []*feature.Feature, rows []int32, order func(*feature.Feature) int) []*feature.Feature {
	quantities := anchorsFirst(measure(inputs, rows, order))
	p := proposal{known: map[string]*feature.Feature{}}
	named, alike := pairs(quantities)
	for _, pair := range named {
		p.difference(pair, namedCost)
	}
	distances := p.distances(quantities, named)
	shares := p.shares(quantities)
	p.vectors(quantities)
	p.compare(distances, quantities, shares)
	for _, pair := range alike {
		p.difference(pair, valueCost)
	}
	p.unnamedDistances(quantities, alike)
	return p.features
}

func measure(inputs []*feature.Feature, rows []int32, order func(*feature.Feature) int) (quantities []*quantity) {
	const sampled, tail = 400, 50
	var few []int32
	for i := 0; i < len(rows); i += len(rows)/sampled + 1 {
		few = append(few, rows[i])
	}
	var texts []string
	for _, in := range inputs {
		if !in.IsNumber() {
			continue
		}
		q := &quantity{Feature: in, place: order(in), values: in.Values(few)}
		sorted := slices.DeleteFunc(slices.Sorted(slices.Values(q.values)), math.IsNaN)
		if len(sorted) > 0 {
			q.low, q.high = sorted[len(sorted)/tail], sorted[len(sorted)-1-len(sorted)/tail]
			quantities, texts = append(quantities, q), append(texts, in.Key)
		}
	}
	for i, n := range readNames(texts) {
		quantities[i].name = n
	}
	return quantities
}

// anchorsFirst returns quantities with those first that every other is paired with: the most
// telling, and those that seem to be the character's own, by their names or by opening the log.
func anchorsFirst(quantities []*quantity) []*quantity {
	const telling, opening = 6, 4
	if len(quantities) <= mostAnchors {
		return quantities
	}
	places := make([]int, len(quantities))
	for i, q := range quantities {
		places[i] = q.place
	}
	slices.Sort(places)
	rank := func(q *quantity) int {
		switch {
		case q.selfness() == 2 && q.axis != "" && q.kind == "":
			return 0
		case q.place < places[opening]:
			return 1
		case q.selfness() == 2:
			return 2
		}
		return 3
	}
	slices.SortStableFunc(quantities[telling:], func(a, b *quantity) int { return rank(a) - rank(b) })
	return quantities
}

// A pair is two like quantities. The second is the character's own, if either is.
type pair struct{ other, own *quantity }

// pairs returns the quantities that are alike by name, and those alike only by value.
func pairs(quantities []*quantity) (named, alike []pair) {
	owners := map[string]bool{}
	for _, q := range quantities {
		for _, word := range split(q.owner) {
			owners[word] = true
		}
	}
	telling := func(word string) bool {
		return len(word) > 1 && !isNumeral(word) && !owners[word] && !selfWords[word] && !otherWords[word] && !vagueWords[word] && !maximumWords[word]
	}
	// Pairs of the first few come first, whatever is cut off.
	for j, b := range quantities {
		for _, a := range quantities[:min(j, mostAnchors)] {
			p := pair{a, b}
			if cmp.Or(a.selfness()-b.selfness(), a.place-b.place) > 0 {
				p = pair{b, a}
			}
			switch {
			case a.repeats(b.name) || a.isMaximumOf(b.name) || b.isMaximumOf(a.name):
			case a.axis != "" || b.axis != "":
				if a.axis == b.axis && a.kind == b.kind && overlap(a, b) >= 0 {
					named = append(named, p)
				}
			case overlap(a, b) > 0 && slices.ContainsFunc(a.words, func(word string) bool { return telling(word) && slices.Contains(b.words, word) }):
				named = append(named, p)
			case lookAlike(a, b):
				alike = append(alike, p)
			}
		}
	}
	return named, alike[:min(len(alike), mostByValues)]
}

// overlap returns the length of the range that two quantities share, or less than 0.
func overlap(a, b *quantity) float64 { return min(a.high, b.high) - max(a.low, b.low) }

// lookAlike reports whether two quantities could measure the same thing.
func lookAlike(a, b *quantity) bool {
	const mostWider = 12
	narrow, wide := min(a.high-a.low, b.high-b.low), max(a.high-a.low, b.high-b.low)
	return narrow > 0 && overlap(a, b) >= narrow/2 && wide <= mostWider*narrow
}

// A proposal gathers features, each once.
type proposal struct {
	features []*feature.Feature
	known    map[string]*feature.Feature
}

func (p *proposal) add(cost float64, f *feature.Feature, names ...string) *feature.Feature {
	if known := p.known[f.Key]; known != nil {
		return known
	}
	f.Cost, f.Doubtful, f.Names = cost, cost >= valueCost, names
	p.known[f.Key], p.features = f, append(p.features, f)
	return f
}

// difference proposes a pair's difference and its size, and returns both.
func (p *proposal) difference(of pair, cost float64) (signed, size *feature.Feature) {
	switch common := commonWords(of); {
	case of.own.axis != "" && of.own.kind == "":
		d := "d" + of.own.axis
		signed = p.add(cost, feature.Apply(runtime.ExprSubtract, of.other.Feature, of.own.Feature),
			d, join(of.other.owner, d), join(of.own.owner, "to", of.other.owner, d))
	case common != "" && cost < valueCost && of.own.axis == "":
		signed = p.add(cost, feature.Apply(runtime.ExprSubtract, of.own.Feature, of.other.Feature),
			join(common, "lead"), join(of.own.without(keep), "lead"))
	default:
		signed = p.add(cost, feature.Apply(runtime.ExprSubtract, of.other.Feature, of.own.Feature))
	}
	return signed, p.add(cost+sizeCost, feature.Apply(runtime.ExprAbs, signed))
}

func keep(string) bool { return false }

func commonWords(of pair) string {
	return of.own.without(func(word string) bool { return !slices.Contains(of.other.words, word) })
}

// join makes a name of some words, leaving out empty ones.
func join(words ...string) (joined string) {
	for _, word := range words {
		if joined != "" && word != "" {
			joined += "_"
		}
		joined += word
	}
	if joined != "" && isNumeral(joined) {
		return "n" + joined
	}
	return joined
}

// shares proposes each value over its maximum. That is known by its name, or else
// by never being passed, often being near, and seldom changing.
func (p *proposal) shares(quantities []*quantity) (named []*feature.Feature) {
	for j, b := range quantities {
		values := quantities
		if j >= mostAnchors && (!b.has(maximumWords) || len(named) == mostShares) {
			values = quantities[:mostAnchors]
		}
		for i, a := range values {
			byName := b.isMaximumOf(a.name) && a.low <= b.high
			if i == j || b.low <= 0 || !byName && (a.axis+b.axis != "" || !bounds(b, a)) {
				continue
			}
			share := feature.Apply(runtime.ExprDivide, a.Feature, b.Feature)
			share.Rounding = a.Rounding / b.low
			own := a.without(func(word string) bool { return vagueWords[word] })
			switch {
			case byName && len(named) < mostShares:
				named = append(named, p.add(namedCost, share, join(own, "share")))
				p.add(namedCost+sizeCost, feature.Apply(runtime.ExprSubtract, b.Feature, a.Feature), join("missing", own))
			case !byName && min(i, j) < mostAnchors:
				p.add(valueCost, share)
			}
		}
	}
	return named
}

func bounds(most, q *quantity) bool {
	const near = 0.9
	reached := false
	for i, v := range q.values {
		if v > most.values[i] || v < 0 {
			return false
		}
		reached = reached || v >= near*most.values[i]
	}
	return reached
}

// compare proposes one distance or share against another, and a distance against a range.
func (p *proposal) compare(distances []*feature.Feature, quantities []*quantity, shares []*feature.Feature) {
	const few = 4
	distances = distances[:min(len(distances), few)]
	for _, group := range [][]*feature.Feature{distances, shares[:min(len(shares), few)]} {
		for j, b := range group {
			for _, a := range group[:j] {
				p.add(2*namedCost, feature.Apply(runtime.ExprSubtract, a, b))
			}
		}
	}
	for _, q := range quantities[:min(len(quantities), 2*mostAnchors)] {
		if q.axis != "" || !q.has(reachWords) {
			continue
		}
		for _, d := range distances {
			p.add(2*namedCost, feature.Apply(runtime.ExprSubtract, d, q.Feature))
		}
	}
}
