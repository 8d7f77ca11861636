package folds

import (
	"math"
	"math/rand/v2"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/lists"
)

// copyShare is the least share of a log's rows, or of an episode's, that makes it
// one with copies. Below it, they are taken for chance.
const copyShare = 0.2

// originals returns, for each row of m, the earliest row that it is a near copy of,
// which may be itself, and the number of copies; or nil if there are few. runs cover
// m's rows in order.
//
// A row is a copy if an earlier one has the same inputs and action, and those are
// too unusual to recur by chance; or if its actions, with their lengths, replay an
// earlier stretch that had about the same inputs.
func originals(m *matrix.Matrix, runs []run, order Order) (original []int32, copies int) {
	first, distinct := firstEqual(m, m.Len())
	if distinct < fewRows {
		return nil, 0 // they are cases, which later play will repeat too
	}
	original = m.Rows()
	if float64(m.Len()-distinct) >= copyShare*float64(m.Len()) {
		markEqual(m, runs, first, distinct, original)
	}
	if order != Listed { // whose like cases have like actions
		markReplayed(m, runs, original)
	}
	for row := range original {
		if original[row] = original[original[row]]; int(original[row]) != row {
			copies++
		}
	}
	if float64(copies) < copyShare*float64(m.Len()) {
		return nil, 0
	}
	return original, copies
}

// firstEqual returns, for each of the first rows of m, the first row with the same
// inputs and action, and how many distinct rows there are.
func firstEqual(m *matrix.Matrix, rows int) (first []int32, distinct int) {
	hashes := make([]uint64, rows)
	for j := range m.Columns {
		for row := range hashes {
			hashes[row] = odds.Mix(hashes[row], math.Float64bits(cell(&m.Columns[j], int32(row))))
		}
	}
	first = make([]int32, rows)
	seen := make(map[uint64]int32, rows)
	for row, hash := range hashes {
		hash = odds.Mix(hash, uint64(m.Labels[row]))
		at, ok := seen[hash]
		if !ok {
			at, seen[hash] = int32(row), int32(row)
		}
		first[row] = at
	}
	return first, len(seen)
}

// markEqual marks the rows that equal one of an earlier run. By chance that is as
// likely as their values together are common, times the number of distinct rows.
func markEqual(m *matrix.Matrix, runs []run, first []int32, distinct int, original []int32) {
	chance := make([]float64, m.Len())
	for row := range chance {
		chance[row] = float64(distinct)
	}
	for j := range m.Columns {
		c, counts := &m.Columns[j], map[float64]float64{}
		for row := range int32(m.Len()) {
			counts[cell(c, row)]++
		}
		for row := range chance {
			chance[row] *= counts[cell(c, int32(row))] / float64(m.Len())
		}
	}
	const unlikely = 0.25
	for _, r := range runs {
		for row := r.from; row < r.to; row++ {
			if first[row] < r.from && chance[row] < unlikely {
				original[row] = first[row]
			}
		}
	}
}

// markReplayed marks the stretches of runs that replay an earlier one. Each is just
// long enough that chance would hardly repeat its actions and their lengths.
func markReplayed(m *matrix.Matrix, runs []run, original []int32) {
	const margin, longest = 4, 48
	kinds, surprise := make([]uint64, len(runs)), map[uint64]float64{}
	for i, r := range runs {
		kinds[i] = uint64(r.to-r.from)<<16 | uint64(m.Labels[r.from])
		surprise[kinds[i]]++
	}
	for kind, count := range surprise {
		surprise[kind] = math.Log2(float64(len(runs)) / count)
	}
	sums := make([]float64, len(runs)+1)
	for i, kind := range kinds {
		sums[i+1] = sums[i] + surprise[kind]
	}
	enough, seen, near := math.Log2(float64(len(runs)))+margin, make(map[uint64]int32, len(runs)), nearness(m)
	for i, r := range runs {
		var hash uint64
		end := i
		for ; end < min(len(runs), i+longest) && sums[end]-sums[i] < enough; end++ {
			hash = odds.Mix(hash, kinds[end])
		}
		earlier, ok := seen[hash]
		rows := runs[end-1].to - r.from
		switch {
		case sums[end]-sums[i] < enough:
		case !ok:
			seen[hash] = r.from
		case near(earlier, r.from, rows):
			for k := range rows {
				original[r.from+k] = min(original[r.from+k], earlier+k)
			}
		}
	}
}

// nearness returns a function that reports whether two stretches of rows are far
// closer, over all columns, than any two rows are.
func nearness(m *matrix.Matrix) func(a, b, rows int32) bool {
	const probes, pairs, closer = 8, 128, 0.4
	random, usual := rand.New(rand.NewPCG(1, 2)), make([]float64, len(m.Columns))
	var x, y [pairs]float64
	for j := range m.Columns {
		c := &m.Columns[j]
		for i := range x {
			x[i], y[i] = cell(c, random.Int32N(int32(m.Len()))), cell(c, random.Int32N(int32(m.Len())))
		}
		usual[j] = distance(c, x[:], y[:]).mean
	}
	return func(a, b, rows int32) bool {
		var sum, columns float64
		for j := range m.Columns {
			if c := &m.Columns[j]; usual[j] > 0 {
				for i := range int32(probes) {
					x[i], y[i] = cell(c, a+i*rows/probes), cell(c, b+i*rows/probes)
				}
				sum, columns = sum+min(distance(c, x[:probes], y[:probes]).mean/usual[j], 1), columns+1
			}
		}
		return sum < closer*columns
	}
}

// joinEpisodes returns, for each episode, the first of those that are near copies
// of it, or of each other. episodes holds each row's.
func joinEpisodes(episodes, original []int32, count int) []int32 {
	group, sizes := lists.Range(count), make([]int, count)
	for _, episode := range episodes {
		sizes[episode]++
	}
	find := func(episode int32) int32 {
		for group[episode] != episode {
			group[episode] = group[group[episode]]
			episode = group[episode]
		}
		return episode
	}
	shared := map[[2]int32]int{}
	for row, from := range original {
		if a, b := episodes[row], episodes[from]; a != b {
			if shared[[2]int32{a, b}]++; float64(shared[[2]int32{a, b}]) >= copyShare*float64(sizes[a]) {
				a, b = find(a), find(b)
				group[max(a, b)] = min(a, b)
			}
		}
	}
	for episode := range group {
		group[episode] = find(int32(episode))
	}
	return group
}
