package derive

import (
	"math/rand/v2"
	"slices"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/internal/lists"
)

// The sizes of a sample: rows drawn evenly, and rows drawn by their kind.
const (
	ordinaryRows = 4000
	tellingRows  = 2000
)

// A sample is the rows that a search looks at.
type sample struct {
	*feature.Sheet
	// labelled has their labels, and no columns.
	labelled matrix.Matrix
	// turn gives each a place in a random order, by which subsets are drawn.
	turn []int32
}

// newSample draws rows evenly, and then so that a rare label has its share. In play that is
// in order, nearly all that frames say of a rule is said where the label changes: a tested
// number has just crossed its threshold there, and a number that only resembles it has not.
// So the rows on both sides of each kind of change are drawn.
func newSample(p Play, weights []float64, random *rand.Rand) *sample {
	type kind struct{ label, before int }
	var groups [][]int32
	places := map[kind]int{}
	looked := matrix.Draw(p.Rows, mostRowsLooked, random)
	for _, row := range looked {
		k := kind{p.Label(row), -1}
		if before := p.before(row); before >= 0 {
			k.before = p.Label(before)
		}
		if k.before == k.label {
			continue
		}
		at, known := places[k]
		if !known {
			at, places[k], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], row)
	}
	slices.SortStableFunc(groups, func(a, b []int32) int { return len(a) - len(b) })
	rows, left := matrix.Draw(looked, ordinaryRows, random), tellingRows
	for i, group := range groups {
		drawn := matrix.Draw(group, left/(len(groups)-i), random)
		left -= len(drawn)
		for _, row := range drawn {
			if rows = append(rows, row); p.before(row) >= 0 {
				rows = append(rows, p.before(row))
			}
		}
	}
	slices.Sort(rows)
	if rows = slices.Compact(rows); weights != nil {
		rows = drawByWeight(p.Rows, weights)
	}
	return label(rows, p.Label, random)
}

// mostRowsLooked bounds the rows that a sample is drawn from.
const mostRowsLooked = 200_000

// before returns the agent's previous row, if that is one to learn from; or else -1.
func (p Play) before(row int32) int32 {
	if p.Before != nil {
		if _, isLearned := slices.BinarySearch(p.Rows, p.Before[row]); isLearned {
			return p.Before[row]
		}
	}
	return -1
}

func label(rows []int32, labelOf func(row int32) int, random *rand.Rand) *sample {
	s := &sample{Sheet: feature.NewSheet(rows), labelled: matrix.Labelled(rows, labelOf), turn: lists.Range(len(rows))}
	s.shuffle(random)
	return s
}

func (s *sample) shuffle(random *rand.Rand) {
	random.Shuffle(len(s.turn), func(i, j int) { s.turn[i], s.turn[j] = s.turn[j], s.turn[i] })
}

// some returns at most so many of some places in the sample. Each label has an equal share, or all
// its places if those are fewer, so that a rare one is seen. Subsets of places that overlap share
// as many as they can.
func (s *sample) some(places []int32, most int) (taken []int32) {
	if len(places) <= most {
		return places
	}
	groups := s.byLabel(places)
	for i, group := range slices.Backward(groups) {
		slices.SortFunc(group, func(a, b int32) int { return int(s.turn[a] - s.turn[b]) })
		taken = append(taken, firstOf(group, (most-len(taken))/(i+1))...)
	}
	return taken
}

// byLabel parts some places by their labels, the commonest first.
func (s *sample) byLabel(places []int32) [][]int32 {
	groups := make([][]int32, s.labelled.Actions)
	for _, place := range places {
		groups[s.labelled.Labels[place]] = append(groups[s.labelled.Labels[place]], place)
	}
	slices.SortStableFunc(groups, func(a, b []int32) int { return len(b) - len(a) })
	return groups
}

// drawByWeight repeats each row about in proportion to the rows that it stands for.
func drawByWeight(rows []int32, weights []float64) (drawn []int32) {
	var total, owed float64
	for _, row := range rows {
		total += weights[row]
	}
	share := min((ordinaryRows+tellingRows)/total, 1)
	for _, row := range rows {
		for owed += share * weights[row]; owed >= 0.5; owed-- {
			drawn = append(drawn, row)
		}
	}
	return drawn
}
