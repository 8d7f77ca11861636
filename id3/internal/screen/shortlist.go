package screen

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/internal/parallel"
)

// Shortlist returns at most so many of some numbers, in their order: the first few, and those
// of the rest that tell most by a single threshold. That takes a fraction of a draft's time.
func (s *Sample) Shortlist(numbers []*feature.Feature, first, most int) []*feature.Feature {
	if len(numbers) <= most {
		return numbers
	}
	const sampled = 800
	var rows []int32
	var labels []uint16
	for i := 0; i < len(s.Rows); i += len(s.Rows)/sampled + 1 {
		rows, labels = append(rows, s.Rows[i]), append(labels, s.labelled.Labels[i])
	}
	losses := make([]score.Bits, len(numbers))
	parallel.Each(len(numbers)-first, func(i int) {
		losses[first+i] = 1 + leastLoss(numbers[first+i].Values(rows), labels, s.labelled.Actions)
	})
	order := matrix.Rows(len(numbers))
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(losses[a], losses[b]) })
	kept := make([]*feature.Feature, most)
	for i, j := range slices.Sorted(slices.Values(order[:most])) {
		kept[i] = numbers[j]
	}
	return kept
}

// leastLoss returns the loss of the best of a few evenly spaced thresholds.
func leastLoss(values []float64, labels []uint16, actions int) score.Bits {
	const bins = 32
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if !math.IsNaN(v) && !math.IsInf(v, 0) {
			lo, hi = min(lo, v), max(hi, v)
		}
	}
	var inBin [bins][]uint16
	left, right := make([]int32, actions), make([]int32, actions)
	for i, v := range values {
		bin := 0 // also for what is missing
		if v > lo && v <= hi {
			bin = min(int((v-lo)/(hi-lo)*bins), bins-1)
		}
		inBin[max(bin, 0)] = append(inBin[max(bin, 0)], labels[i])
		right[labels[i]]++
	}
	var sum score.Bits // of n·log2(n), over the counts on both sides
	for _, n := range right {
		sum += score.NLogN(n)
	}
	least, moved := score.Never, int32(0)
	for _, bin := range inBin {
		for _, label := range bin {
			sum += score.NLogN(left[label]+1) - score.NLogN(left[label]) + score.NLogN(right[label]-1) - score.NLogN(right[label])
			left[label], right[label], moved = left[label]+1, right[label]-1, moved+1
		}
		least = min(least, score.NLogN(moved)+score.NLogN(int32(len(values))-moved)-sum)
	}
	return least
}
