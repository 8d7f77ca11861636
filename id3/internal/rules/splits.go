package rules

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/runtime"
)

// An item is an entry, with the part of its weight that has come down to a node.
type item struct {
	*entry
	weight float64
}

// A site is a node to be: what each input can be there, and the rules that reach it.
type site struct {
	box   []region.Set
	items []item
}

// A split deals an input's values out to two or more parts.
type split struct {
	input int
	parts []region.Set
	score float64 // information gain, or gain ratio
	cuts  int     // how many rules go to more than one part
}

// better prefers a split that cuts no rule, since a tree of such splits has no
// more leaves than the table has rules; then the higher score for each rule cut.
// Of two that are as good, the one found first stands.
func (s *split) better(than *split) bool {
	if than == nil || (s.cuts == 0) != (than.cuts == 0) {
		return than == nil || s.cuts == 0
	}
	return s.score/float64(max(s.cuts, 1)) > than.score/float64(max(than.cuts, 1))+1e-12
}

// A group is the items at a site that give one input the same set.
type group struct {
	set     region.Set // within the site's box
	count   int
	classes []classWeight
}

type classWeight struct {
	class  int
	weight float64
}

func (t *Table) groups(s site, input int) []group {
	var groups []group
	places := map[int32]int{}
	for _, it := range s.items {
		at, ok := places[it.sets[input]]
		if !ok {
			at, places[it.sets[input]] = len(groups), len(groups)
			groups = append(groups, group{set: t.sets[input][it.sets[input]].Intersect(s.box[input])})
		}
		g := &groups[at]
		g.count++
		if i := slices.IndexFunc(g.classes, func(c classWeight) bool { return c.class == it.class }); i >= 0 {
			g.classes[i].weight += it.weight
		} else {
			g.classes = append(g.classes, classWeight{it.class, it.weight})
		}
	}
	return groups
}

// Bounds on the candidates of one input at one site.
const (
	maxThresholds = 128
	maxSets       = 48
)

// bestSplit returns nil only if all rules at the site give the input the same set.
func (l *learner) bestSplit(s site, input int) (best *split) {
	groups := l.groups(s, input)
	if l.work += len(s.items); len(groups) < 2 {
		return nil
	}
	try := func(parts ...region.Set) {
		if next := l.rate(groups, input, parts); next != nil && next.better(best) {
			best = next
		}
	}
	kind, all := l.space.Inputs[input].Type, s.box[input]
	numeric := kind == runtime.TypeNumber || kind == runtime.TypeInteger
	if numeric {
		all = l.space.Domain(input) // so that a test does not repeat the bounds above it
	}
	against := func(yes region.Set) { try(yes, all.Subtract(yes)) }
	if all.HasMissing() {
		against(region.Missing())
	}
	if numeric {
		for _, below := range l.thresholds(groups, input) {
			if against(below); all.HasMissing() {
				against(below.Union(region.Missing()))
			}
		}
	} else if l.Multiway {
		if try(eachValue(all, groups)...); best != nil {
			return best
		}
	}
	allTried := kind == runtime.TypeNumber || kind == runtime.TypeBool && !all.HasMissing()
	for i, g := range groups {
		if best != nil && (i >= maxSets || allTried) {
			break
		}
		against(g.set)
	}
	if kind == runtime.TypeEnum && len(groups) > 2 {
		for _, set := range alike(groups) {
			against(set)
		}
	}
	return best
}

// eachValue returns a part for each value that some rule has.
func eachValue(all region.Set, groups []group) (parts []region.Set) {
	var used region.Set
	for _, g := range groups {
		used = used.Union(g.set)
	}
	for code := range used.Codes() {
		parts = append(parts, region.Codes(code))
	}
	if used.HasMissing() {
		parts = append(parts, region.Missing())
	}
	parts[len(parts)-1] = parts[len(parts)-1].Union(all.Subtract(used))
	return parts
}

// alike joins the values of groups that lead to just one outcome, and of those
// that lead mostly to it.
func alike(groups []group) []region.Set {
	places := map[int]int{}
	var sets []region.Set
	for _, g := range groups {
		most := slices.MaxFunc(g.classes, func(a, b classWeight) int { return cmp.Compare(a.weight, b.weight) }).class
		if _, ok := places[most]; !ok {
			if len(sets) >= maxSets {
				continue
			}
			places[most], sets = len(sets), append(sets, region.Set{}, region.Set{})
		}
		at := places[most]
		if sets[at+1] = sets[at+1].Union(g.set); len(g.classes) == 1 {
			sets[at] = sets[at].Union(g.set)
		}
	}
	return sets
}

// An edge is where a group's values begin or end. They change just below x, or
// just above it.
type edge struct {
	x             float64
	above, begins bool
	class         int // or -1 if the group has several
}

func (l *learner) edges(groups []group, input int) (edges []edge) {
	for _, g := range groups {
		class := -1
		if len(g.classes) == 1 {
			class = g.classes[0].class
		}
		for _, v := range l.space.Intervals(input, g.set) {
			edges = append(edges, edge{v.Min, v.MinOpen, true, class}, edge{v.Max, !v.MaxOpen, false, class})
		}
	}
	rank := func(e edge) (r int) {
		if e.above {
			r += 2
		}
		if e.begins {
			r++
		}
		return r
	}
	edges = slices.DeleteFunc(edges, func(e edge) bool { return math.IsInf(e.x, 0) })
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Or(cmp.Compare(a.x, b.x), rank(a)-rank(b)) })
	return edges
}

// thresholds returns, for each cut worth trying, the values below it.
func (l *learner) thresholds(groups []group, input int) (below []region.Set) {
	var cuts []edge
	edges := l.edges(groups, input)
	for i := 0; i < len(edges); i++ {
		cut := edges[i]
		// Where one group ends and the next begins, one cut serves both.
		if !cut.begins && i+1 < len(edges) && edges[i+1].begins {
			ended := cut
			i++
			if cut = edges[i]; cut.class >= 0 && cut.class == ended.class && len(edges) > maxThresholds {
				continue
			}
			// Between listed values, keep off one that a float cannot hold.
			lo, hi := math.Nextafter(ended.x, cut.x), math.Nextafter(cut.x, ended.x)
			if ended.x < cut.x && lo <= hi && float64(float32(cut.x)) != cut.x {
				cut.x, cut.above = round.Between(lo, hi), false
			}
		}
		cuts = append(cuts, edge{x: cut.x, above: cut.above})
	}
	cuts = slices.Compact(cuts)
	count := min(len(cuts), maxThresholds)
	for i := range count {
		cut, op := cuts[(2*i+1)*len(cuts)/(2*count)], runtime.OpLess
		if cut.above {
			op = runtime.OpLessEqual
		}
		below = append(below, l.space.Compare(input, op, cut.x))
	}
	return below
}

// rate scores a split, or returns nil if it leaves a part without rules or sends
// every rule everywhere.
func (l *learner) rate(groups []group, input int, parts []region.Set) *split {
	s := &split{input: input, parts: parts}
	tallies := make([]tally, len(parts)+1) // the last is the whole site's
	separates := false
	var reached []int
	for _, g := range groups {
		reached = reached[:0]
		for i, part := range parts {
			if g.set.Overlaps(part) {
				reached = append(reached, i)
			}
		}
		if separates = separates || len(reached) < len(parts); len(reached) > 1 {
			s.cuts += g.count
		}
		for _, c := range g.classes {
			tallies[len(parts)].add(c.class, c.weight)
			for _, i := range reached {
				tallies[i].add(c.class, c.weight/float64(len(reached)))
			}
		}
	}
	l.work += len(groups) * len(parts)
	total, bits := tallies[len(parts)].bits()
	var sizes tally
	for _, part := range tallies[:len(parts)] {
		if part == nil || !separates {
			return nil
		}
		size, left := part.bits()
		bits, sizes = bits-left, append(sizes, size)
	}
	if s.score = bits / total; l.Ratio {
		_, spread := sizes.bits()
		s.score = bits / max(spread, math.SmallestNonzeroFloat64)
	}
	return s
}

// A tally holds a weight for each class.
type tally []float64

func (t *tally) add(class int, weight float64) {
	if class >= len(*t) {
		*t = append(*t, make([]float64, class+1-len(*t))...)
	}
	(*t)[class] += weight
}

// bits returns the total weight, and that times the entropy.
func (t tally) bits() (total, bits float64) {
	for _, w := range t {
		if w > 0 {
			total, bits = total+w, bits-w*math.Log2(w)
		}
	}
	return total, bits + total*math.Log2(total)
}
