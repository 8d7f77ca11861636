package matrix

import (
	"math"
	"slices"
	"sort"

	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/parallel"
)

// maxBins leaves one code for a missing value.
const maxBins = 255

// BinsFor returns how many bins suit an exact search of so many rows. More bins
// take longer to scan, and fewer leave more rows to sort inside the best ones.
func BinsFor(rows int) int { return min(max(int(math.Sqrt(float64(rows))/4), 16), 200) }

// Binned returns m with each number cut into about the given number of equally
// filled bins. A search of it finds exact thresholds, whatever the bins.
func (m *Matrix) Binned(bins int) *Matrix { return m.binned(bins, nil, false) }

// Coarsened returns m with each number cut into about the given number of bins,
// and also at that column's raw thresholds in cuts, the most wanted first. A
// search of it looks only between bins.
func (m *Matrix) Coarsened(bins int, cuts [][]float64) *Matrix { return m.binned(bins, cuts, true) }

func (m *Matrix) binned(bins int, cuts [][]float64, coarse bool) *Matrix {
	out := *m
	out.Columns, out.Coarse = slices.Clone(m.Columns), coarse
	parallel.EachIf(m.Len() > manyRows/16, len(out.Columns), func(j int) {
		c := &out.Columns[j]
		if !c.Numeric {
			return
		}
		edges := c.quantiles(m.Len(), min(bins, maxBins-2*tailEdges), !coarse)
		if cuts != nil {
			edges = append(edges, cuts[j][:min(len(cuts[j]), maxBins-1-len(edges))]...)
			slices.Sort(edges)
			edges = slices.Compact(edges)
		}
		if c.Floats != nil {
			assign(c, c.Floats, edges, math.NaN())
		} else {
			assign(c, c.Ints, edges, column.MissingInt)
		}
	})
	return &out
}

// tailEdges is how often the bin at each end is halved for an exact search. That
// can never rule out an end bin by its counts alone, and has to sort its rows.
const tailEdges = 4

// quantiles returns ascending edges for about so many bins, each the least value
// of the bin above it. A column of few values gets a bin for each.
func (c *Column) quantiles(rows, bins int, tails bool) []float64 {
	size := min(rows, 16*bins, max(rows/16, 4*bins))
	sample := make([]float64, 0, size)
	for i := range size {
		if v := c.Raw(int32(i * rows / size)); !math.IsNaN(v) {
			sample = append(sample, v)
		}
	}
	if len(sample) == 0 {
		return nil
	}
	slices.Sort(sample)
	if distinct := slices.Compact(slices.Clone(sample)); len(distinct) <= bins {
		return distinct[1:]
	}
	var edges []float64
	last := sample[0]
	for b := 1; b < bins; b++ {
		at := b * len(sample) / bins
		// A value that fills several bins keeps one to itself.
		for at < len(sample) && sample[at] <= last {
			at++
		}
		if at == len(sample) || at >= (b+1)*len(sample)/bins {
			continue
		}
		last = sample[at]
		edges = append(edges, last)
	}
	for at := len(sample) / bins / 2; tails && rows > manyRows && at > 0; at /= 2 {
		edges = append(edges, sample[at], sample[len(sample)-at])
	}
	slices.Sort(edges)
	return slices.Compact(edges)
}

// A locator finds a value's bin. It cuts the range of the edges into equal
// cells, most of which lie within one bin, so that few values need a search.
type locator struct {
	edges        []float64
	from, perRaw float64
	last         float64
	// first[cell] counts the edges in the cells before it.
	first []uint8
}

func newLocator(edges []float64, cells int) locator {
	l := locator{edges: edges, last: float64(cells - 1), first: make([]uint8, cells+1)}
	if len(edges) > 0 {
		l.from = edges[0]
		l.perRaw = float64(cells-3) / (edges[len(edges)-1] - l.from)
	}
	if math.IsInf(l.perRaw, 0) || l.perRaw == 0 {
		l.perRaw = 1
	}
	for _, edge := range edges {
		l.first[l.cell(edge)+1]++
	}
	for cell := range cells {
		l.first[cell+1] += l.first[cell]
	}
	return l
}

// cell never falls as v rises.
func (l *locator) cell(v float64) int {
	at := (v-l.from)*l.perRaw + 1
	if at < 0 {
		return 0
	}
	if at > l.last {
		return int(l.last)
	}
	return int(at)
}

// search returns the bin of v, which lies from bin lo to bin hi.
func (l *locator) search(v float64, lo, hi uint8) uint8 {
	edges := l.edges[lo:hi]
	return lo + uint8(sort.Search(len(edges), func(i int) bool { return edges[i] > v }))
}

func assign[T int32 | float64](c *Column, values []T, edges []float64, missing T) {
	c.Bins = len(edges) + 1
	codes := make([]uint8, len(values))
	var low, high [256]float64
	for b := range c.Bins {
		low[b], high[b] = math.Inf(1), math.Inf(-1)
	}
	l := newLocator(edges, min(max(len(values)/4, 16), 1<<14))
	for row, raw := range values {
		v := float64(raw)
		if raw == missing || math.IsNaN(v) {
			codes[row] = uint8(c.Bins)
			continue
		}
		cell := l.cell(v)
		bin := l.first[cell]
		if next := l.first[cell+1]; next != bin {
			bin = l.search(v, bin, next)
		}
		codes[row] = bin
		if v < low[bin] {
			low[bin] = v
		}
		if v > high[bin] {
			high[bin] = v
		}
	}
	c.Codes, c.Low, c.High = codes, slices.Clone(low[:c.Bins]), slices.Clone(high[:c.Bins])
}
