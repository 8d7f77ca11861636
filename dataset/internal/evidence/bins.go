// Package evidence measures what the values of a column say about play: whether
// it explains the action or a change of state, and whether it tells interleaved
// agents apart. Each measure reads a bounded sample, whatever the size of the log.
package evidence

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

const (
	sampleRows = 4000
	maxBins    = 64
)

// sample returns at most that many rows, spread evenly but at no fixed stride,
// which could fall in step with the turns of a game.
func sample(rows, most int) []int32 {
	n := min(rows, most)
	picked := make([]int32, n)
	for i := range picked {
		from, to := i*rows/n, (i+1)*rows/n
		picked[i] = int32(from + int(uint32(i)*2654435761>>8)%(to-from))
	}
	return picked
}

// binned is some rows of a column, as small whole numbers. Bin 0 is for missing
// values, and for the rarest words.
type binned struct {
	bins    []uint8
	ordered bool
}

// bin puts the given rows in fewer than that many bins: numbers by their rank,
// and words by how common they are.
func bin(c *column.Column, rows []int32, bins int) binned {
	b := binned{make([]uint8, len(rows)), c.Type != runtime.TypeEnum}
	values := slices.DeleteFunc(lists.Map(rows, func(row int32) float64 { return c.At(int(row)) }), math.IsNaN)
	var edges []float64
	if b.ordered {
		slices.Sort(values)
		for i := 1; i < bins-1 && len(values) > 0; i++ {
			edges = append(edges, values[i*len(values)/(bins-1)])
		}
	} else {
		counts := map[float64]int{}
		for _, v := range values {
			counts[v]++
		}
		values = lists.Distinct(values)
		slices.SortStableFunc(values, func(x, y float64) int { return counts[y] - counts[x] })
		edges = values[:min(len(values), bins-1)]
	}
	edges = lists.SortedSet(edges)
	for i, row := range rows {
		v := c.At(int(row))
		if at, found := slices.BinarySearch(edges, v); found || b.ordered && !math.IsNaN(v) {
			b.bins[i] = uint8(at + 1)
		}
	}
	return b
}

// Settles reports whether knowing a column alone removes most of the doubt about
// the action, which may be nil.
func Settles(c, action *column.Column) bool {
	if action == nil {
		return false
	}
	rows := sample(c.Len(), sampleRows)
	labels := bin(action, rows, maxBins).bins
	var all [maxBins]int
	var counts [maxBins][maxBins]int
	for i, b := range bin(c, rows, min(maxBins, max(len(rows)/4, 4))).bins {
		all[labels[i]]++
		counts[b][labels[i]]++
	}
	wrong := len(rows)
	for _, inBin := range counts {
		wrong -= slices.Max(inBin[:])
	}
	return 2*wrong < len(rows)-slices.Max(all[:])
}

// IsSetBy reports whether a column of numbers has about one value for each action.
// One that the action depends on is spread out on each side of its thresholds.
func IsSetBy(c, action *column.Column) bool {
	const fewest, share = 50, 0.03
	var all []float64
	byAction := make([][]float64, len(action.Values)+1)
	for _, row := range sample(c.Len(), sampleRows) {
		if v, code := c.At(int(row)), action.Code(int(row))+1; !math.IsNaN(v) {
			all, byAction[code] = append(all, v), append(byAction[code], v)
		}
	}
	within := 0.0
	for _, values := range byAction {
		if len(values) > 1 {
			within += stat.PopVariance(values, nil) * float64(len(values))
		}
	}
	return len(all) >= fewest && within < share*stat.PopVariance(all, nil)*float64(len(all))
}

// ExplainsChanges reports whether an input says much of when some state is left.
// It is a G-test on the first steps, within each state.
func ExplainsChanges(input, state *column.Column, sequences group.Groups) bool {
	const steps, bins, share = 50_000, 16, 0.25
	var rows []int32
	var from, changed []int
	for previous, row := range sequences.Steps(min(state.Len(), steps), nil) {
		if state.Code(previous) >= 0 {
			rows, from = append(rows, int32(row)), append(from, state.Code(previous))
			changed = append(changed, cell.Bit(state.Code(row) != state.Code(previous)))
		}
	}
	counts := make([][bins][2]int, len(state.Values))
	for i, b := range bin(input, rows, bins).bins {
		counts[from[i]][b][changed[i]]++
	}
	return slices.ContainsFunc(counts, func(inState [bins][2]int) bool {
		var all [2]int
		left, freedom := 0.0, -1.0
		for _, n := range inState {
			all[0], all[1] = all[0]+n[0], all[1]+n[1]
			left, freedom = left+entropy(n[:]), freedom+float64(min(n[0]+n[1], 1))
		}
		gain := entropy(all[:]) - left - freedom/2
		return freedom > 0 && gain > share*entropy(all[:]) && gain > 2*math.Sqrt(2*freedom)
	})
}

// entropy returns that of counts times their sum, in nats.
func entropy(counts []int) float64 {
	total, sum := 0.0, 0.0
	for _, n := range counts {
		if total += float64(n); n > 1 {
			sum += float64(n) * math.Log(float64(n))
		}
	}
	return total*math.Log(max(total, 1)) - sum
}
