package replay

import (
	"context"
	"slices"

	"github.com/playtree/playtree/internal/parallel"
)

// A Stretch is rows of one agent that follow each other.
type Stretch struct{ Rows []int32 }

// stretches cuts an agent's rows up only for a program that is at once back in
// step, so that they can be shared out and sampled.
func stretches(sequences [][]int32, mayCut bool) (out []Stretch) {
	const longest = 4096
	for _, rows := range sequences {
		size := len(rows)
		if mayCut {
			size = longest
		}
		for part := range slices.Chunk(rows, size) {
			out = append(out, Stretch{part})
		}
	}
	return out
}

// CountRows returns how many rows some stretches have.
func CountRows(stretches []Stretch) int {
	rows := 0
	for _, s := range stretches {
		rows += len(s.Rows)
	}
	return rows
}

// Sample returns evenly spread stretches of about that many rows in all.
func Sample(stretches []Stretch, rows int) []Stretch {
	share := float64(rows) / float64(CountRows(stretches))
	if share >= 1 {
		return stretches
	}
	var out []Stretch
	owed := 0.0
	for _, s := range stretches {
		// A long stretch gives its start, but enough of it for slow timers to run out.
		const leastStart = 2500
		due := share * float64(len(s.Rows))
		if owed += due; owed > 0 {
			taken := s.Rows[:min(len(s.Rows), max(int(due)+1, min(leastStart, rows)))]
			out, owed = append(out, Stretch{taken}), owed-float64(len(taken))
		}
	}
	return out
}

// parts is how many pieces work is cut into. It does not depend on the machine,
// so neither does the order of sums.
const parts = 16

// InParts cuts items into runs, calls work on them in parallel, and returns the
// results in order.
func InParts[Item, Result any](ctx context.Context, items []Item, work func([]Item) Result) []Result {
	runs := slices.Collect(slices.Chunk(items, max(1, (len(items)+parts-1)/parts)))
	results := make([]Result, len(runs))
	parallel.Each(len(runs), func(i int) {
		if ctx.Err() != nil {
			runs[i] = nil
		}
		results[i] = work(runs[i])
	})
	return results
}

// Gather follows stretches in parallel. Each part has its own tally, from start.
func Gather[Tally any](ctx context.Context, m *Model, stretches []Stretch, start func() Tally, add func(Tally, *Step)) []Tally {
	return InParts(ctx, stretches, func(part []Stretch) Tally {
		tally, f := start(), m.NewFollower()
		for _, s := range part {
			f.Follow(s, func(step *Step) { add(tally, step) })
		}
		return tally
	})
}
