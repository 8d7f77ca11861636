package id3_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	goruntime "runtime"
	"slices"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/testkit/workload"
	"github.com/playtree/playtree/runtime"
)

// awkwardLog has few rows, and columns of every kind, with gaps, ties and extremes.
// Its actions are a function of its inputs, with none, some or all wrong.
func awkwardLog(t *testing.T, random *rand.Rand) *dataset.Table {
	rows := 1 + random.IntN([]int{6, 40, 400}[random.IntN(3)])
	kinds := []struct {
		runtime.Input
		draw func() float64
	}{
		{runtime.Input{Type: runtime.TypeInteger}, func() float64 { return float64(random.IntN(9) - 4) }},
		{runtime.Input{Type: runtime.TypeInteger}, func() float64 { return float64(1<<24 + random.IntN(9)) }},
		{runtime.Input{Type: runtime.TypeNumber}, func() float64 { return float64(random.IntN(30)) / 10 }},
		{runtime.Input{Type: runtime.TypeNumber}, random.NormFloat64},
		{runtime.Input{Type: runtime.TypeNumber}, func() float64 {
			return []float64{-1e308, -1, 0, 5e-324, 1e-40, 0.1, math.Nextafter(0.1, 1), 1e39,
				math.MaxFloat64}[random.IntN(9)]
		}},
		{runtime.Input{Type: runtime.TypeBool}, func() float64 { return float64(random.IntN(2)) }},
		{runtime.Input{Type: runtime.TypeEnum, Values: []string{"a", "b", "c", "d", "never"}}, func() float64 {
			return float64(random.IntN(4))
		}},
	}
	var columns []*dataset.Column
	sums := make([]int, rows)
	for j := range random.IntN(6) {
		kind, missing := kinds[random.IntN(len(kinds))], []int{0, 0, 2, 5, 10}[random.IntN(5)]
		values, cut := make([]float64, rows), kind.draw()
		for i := range values {
			if values[i] = kind.draw(); random.IntN(10) < missing {
				values[i] = math.NaN()
			}
			if values[i] < cut || j%2 == 0 && math.IsNaN(values[i]) {
				sums[i] += 1 + j%3
			}
		}
		kind.Name = fmt.Sprint("x", j)
		columns = append(columns, dataset.Coded(kind.Input, values))
	}
	actions, count, wrong := make([]string, rows), 1+random.IntN(4), []int{0, 1, 10}[random.IntN(3)]
	for i, sum := range sums {
		if random.IntN(10) < wrong {
			sum = random.Int()
		}
		actions[i] = fmt.Sprint("do", sum%count)
	}
	log := newLog(t, actions, columns...)
	if step := []float64{0, 0, 0, 1, 0.3, 1e9}[random.IntN(6)]; step > 0 {
		for range rows {
			log.Weights = append(log.Weights, step*float64(1+random.IntN(5)))
		}
	}
	if episodes := random.IntN(16); episodes < 8 {
		for row := range rows {
			log.Episodes = append(log.Episodes, int32(row*min(episodes, rows)/rows))
		}
	}
	return log
}

func randomOptions(random *rand.Rand) id3.Options {
	sometimes := func(n int) int { return random.IntN(3) / 2 * (1 + random.IntN(n)) }
	prunings := []id3.Pruning{"", "", "", id3.PruneNone, id3.PruneNone, id3.PrunePessimistic, id3.PruneReducedError,
		id3.PruneCostComplexity}
	return id3.Options{
		Greedy: sometimes(1) > 0, Multiway: sometimes(1) > 0, Balance: sometimes(2) > 1, NoRandom: true,
		Criterion: []id3.Criterion{"", id3.CriterionGainRatio}[sometimes(1)],
		Prune:     prunings[random.IntN(len(prunings))],
		MaxLeaves: sometimes(8), MaxDepth: sometimes(4), MinRows: sometimes(6), Seed: random.Uint64(),
	}
}

func seeds(quick uint64) uint64 { return braintest.Seeds(quick, 100*quick) }

// The learner counts rows on its own tree, which is then rounded, tidied, printed
// and parsed. The runtime must reach the same count from that text.
func TestPrintedBrainIsTheLearnedTree(t *testing.T) {
	t.Parallel()
	for seed := range seeds(250) {
		random := rand.New(rand.NewPCG(seed, 0))
		log, opts := awkwardLog(t, random), randomOptions(random)
		result, err := id3.Train(t.Context(), log, opts)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		fail := func(format string, args ...any) {
			t.Helper()
			t.Fatalf("seed %d, %+v: %s\n%s", seed, opts, fmt.Sprintf(format, args...), design.Print(result.Brain))
		}
		allowed := 1e-9
		if log.Weights != nil || opts.Balance {
			allowed = 0.01 // weights are rounded
		}
		if got := accuracy(result.Brain, log); !(math.Abs(got-result.TrainingAccuracy) <= allowed) {
			fail("the brain is right on %v of the rows, and the tree on %v", got, result.TrainingAccuracy)
		}
		if opts.MaxLeaves > 0 && result.Leaves > opts.MaxLeaves || opts.MaxDepth > 0 && result.Depth > opts.MaxDepth {
			fail("%d leaves, depth %d", result.Leaves, result.Depth)
		}
		if !(result.Accuracy >= 0 && result.Accuracy <= 1) {
			fail("accuracy %v", result.Accuracy)
		}
		if least := leastLeaf(result.Brain.Definition().Trees[0].Body); log.Weights == nil && !opts.Balance &&
			!opts.Multiway && least < min(opts.MinRows, log.Len()) {
			fail("a leaf has %d rows", least)
		}
		unlimited := opts.MaxLeaves+opts.MaxDepth+opts.MinRows == 0 && !opts.Balance && log.Weights == nil
		if best := bestAccuracy(log); opts.Prune == id3.PruneNone && unlimited &&
			math.Abs(result.TrainingAccuracy-best) > allowed {
			fail("unpruned, it fits %v of the rows, and could fit %v", result.TrainingAccuracy, best)
		}
		opts.NoRandom = false
		train(t, log, opts)
	}
}

func leastLeaf(n runtime.Node) (rows int) {
	if _, err := fmt.Sscan(n.Note, &rows); err != nil {
		rows = math.MaxInt
	}
	for _, b := range n.Branches {
		rows = min(rows, leastLeaf(b.Body))
	}
	return rows
}

// bestAccuracy is that of the commonest action among rows with equal inputs.
func bestAccuracy(log *dataset.Table) float64 {
	counts := map[string][]int{}
	for row := range log.Len() {
		key := fmt.Sprint(log.Row(row, nil))
		if counts[key] == nil {
			counts[key] = make([]int, len(log.Action.Values))
		}
		counts[key][log.Action.Code(row)]++
	}
	right := 0
	for _, c := range counts {
		right += slices.Max(c)
	}
	return float64(right) / float64(log.Len())
}

func TestCountedRowsGiveTheTreeOfRowsWrittenOut(t *testing.T) {
	for seed := range seeds(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		grouped := awkwardLog(t, random)
		grouped.Weights, grouped.Episodes = nil, nil
		var rows []int32
		var weights []float64
		for row := range int32(grouped.Len()) {
			times := 1 + random.IntN(6)
			rows, weights = append(rows, slices.Repeat([]int32{row}, times)...), append(weights, float64(times))
		}
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		written := grouped.Subset(rows)
		grouped.Weights = weights
		opts := id3.Options{Greedy: true, Prune: id3.PrunePessimistic, MinRows: random.IntN(4)}
		if a, b := design.Print(train(t, grouped, opts).Brain), design.Print(train(t, written,
			opts).Brain); !slices.Equal(a, b) {
			t.Fatalf("seed %d: counted:\n%s\nwritten out:\n%s", seed, a, b)
		}
	}
}

func TestSameBytesWithAnyNumberOfThreads(t *testing.T) {
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(0))
	shape := workload.Shape{
		Numbers: 3, Bools: 2, Enums: 1, Actions: 4, Depth: 4, MinLeaves: 10, MaxLeaves: 16, Noise: 0.05,
	}
	for _, rows := range []int{3000, 70_000} {
		log, err := workload.New(shape, 1).Table(rows, 1)
		if err != nil {
			t.Fatal(err)
		}
		var want string
		for _, threads := range []int{1, 2, 7} {
			goruntime.GOMAXPROCS(threads)
			r := train(t, log, id3.Options{})
			got := fmt.Sprint(string(r.Brain.JSON()), r.Accuracy, r.Curve, r.Recall, r.Importance)
			if threads == 1 {
				want = got
			} else if got != want {
				t.Errorf("%d rows: %d threads give another result than one", rows, threads)
			}
		}
	}
}
