package contrast

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/round"
)

// An Axis is one quantity of the situation: an input, or what a learned brain works out.
type Axis struct {
	// Name is as a test in the .tree language spells it.
	Name string
	// Labels names the values of an enum, or is [Bools]. It is nil for a number.
	Labels []string
	// Values are by row.
	Values []float64
	// Tested says that a brain which was learned from the play tests it, and Thresholds where.
	Tested     bool
	Thresholds []float64
	// Remembered marks what follows from the agent's own past, and so is not something it meets.
	Remembered bool

	// bins are by row. Each label is a bin, and so is each range between the edges of a
	// number. The last bin, missing, holds the missing values.
	bins    []uint8
	edges   []float64
	missing int
	// conditions are each range of bins, each label and its opposite, and being missing.
	conditions []Condition
}

// Bools are the labels of a bool.
var Bools = []string{"false", "true"}

// cut fills in the bins and the conditions.
func (a *Axis) cut() {
	const mostLabels = 200 // later ones count as missing
	if a.missing = min(len(a.Labels), mostLabels); a.Labels == nil {
		a.edges = a.roundEdges()
		a.missing = len(a.edges) + 1
	}
	a.bins = lists.Map(a.Values, func(v float64) uint8 {
		switch {
		case math.IsNaN(v), a.Labels != nil && v < 0:
			return uint8(a.missing)
		case a.Labels != nil:
			return uint8(min(int(v), a.missing))
		}
		return uint8(sort.Search(len(a.edges), func(i int) bool { return a.edges[i] > v }))
	})
	for from := range a.missing {
		for to := from + 1; to == from+1 || to <= a.missing && a.Labels == nil; to++ {
			a.conditions = append(a.conditions, Condition{Axis: a, from: from, to: to})
		}
		if len(a.Labels) > 2 {
			a.conditions = append(a.conditions, Condition{Axis: a, from: from, to: from + 1, not: true})
		}
	}
	a.conditions = append(a.conditions, Condition{Axis: a, from: a.missing, to: a.missing + 1})
}

// roundEdges returns round numbers that part the rows about evenly, and as the thresholds do.
func (a *Axis) roundEdges() []float64 {
	const bins, sampled, mostThresholds = 32, 4000, 16
	edges := lists.Map(a.Thresholds[:min(len(a.Thresholds), mostThresholds)], a.rounded)
	var sample []float64
	for row := 0; row < len(a.Values); row += 1 + len(a.Values)/sampled {
		if v := a.Values[row]; !math.IsNaN(v) && !math.IsInf(v, 0) {
			sample = append(sample, v)
		}
	}
	slices.Sort(sample)
	if distinct := slices.Compact(slices.Clone(sample)); len(distinct) <= bins {
		return lists.SortedSet(append(edges, distinct[min(1, len(distinct)):]...))
	}
	for i := 1; i < bins; i++ {
		from, to := sample[(3*i-1)*len(sample)/(3*bins)], sample[(3*i+1)*len(sample)/(3*bins)]
		if edge := round.Between(from, to); edge > sample[0] {
			edges = append(edges, edge)
		}
	}
	return lists.SortedSet(edges)
}

// rounded returns the roundest number that parts the values as a threshold does.
func (a *Axis) rounded(threshold float64) float64 {
	below, above := math.Inf(-1), math.Inf(1)
	for _, v := range a.Values {
		if v < threshold {
			below = max(below, v)
		} else if v >= threshold {
			above = min(above, v)
		}
	}
	if math.IsInf(below, 0) || math.IsInf(above, 0) {
		return threshold
	}
	return round.Between(math.Nextafter(below, above), above)
}

// sums adds up so many numbers over some rows, bin by bin. It returns a function that gives
// the sums where a condition holds, in memory that its next call uses again.
func (a *Axis) sums(rows []int32, width int, add func(row int32, sums []float64)) func(Condition) []float64 {
	table, within := make([]float64, (a.missing+2)*width), make([]float64, width)
	before := func(bin int) []float64 { return table[bin*width:][:width] }
	for _, row := range rows {
		add(row, before(int(a.bins[row])+1))
	}
	for bin := range a.missing + 1 {
		floats.Add(before(bin+1), before(bin))
	}
	return func(c Condition) []float64 {
		if floats.SubTo(within, before(c.to), before(c.from)); c.not {
			floats.SubTo(within, before(a.missing+1), within)
		}
		return within
	}
}
