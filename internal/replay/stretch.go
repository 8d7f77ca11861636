package replay

import (
	"context"
	"slices"

	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/internal/unfold"
)

// A Stretch is rows of one agent that follow each other.
type Stretch struct {
	Rows []int32
	// Cut says that the agent had rows before these.
	Cut bool
}

// stretchRows is how long a stretch is where a brain allows cutting.
const stretchRows = 2048

// Stretches returns all rows. An agent's rows are cut up only for a program that
// is soon back in step, so that they can be shared out and sampled.
func (l *Log) Stretches(p *unfold.Program) []Stretch {
	var out []Stretch
	for _, rows := range l.sequences {
		size := len(rows)
		if p.Plain {
			size = stretchRows
		}
		for from := 0; from < len(rows); from += size {
			out = append(out, Stretch{rows[from:min(from+size, len(rows))], from > 0})
		}
	}
	return out
}

func countRows(stretches []Stretch) int {
	rows := 0
	for _, s := range stretches {
		rows += len(s.Rows)
	}
	return rows
}

// Sample returns evenly spread stretches of about that many rows in all.
func Sample(stretches []Stretch, rows int) []Stretch {
	share := float64(rows) / float64(countRows(stretches))
	if share >= 1 {
		return stretches
	}
	var out []Stretch
	owed := 0.0
	for _, s := range stretches {
		due := share * float64(len(s.Rows))
		if len(s.Rows) > rows/8 {
			out = append(out, Stretch{s.Rows[:int(due)+1], s.Cut})
		} else if owed += due; owed > 0 {
			out, owed = append(out, s), owed-float64(len(s.Rows))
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
	runs := slices.Collect(slices.Chunk(items, len(items)/parts+1))
	results := make([]Result, len(runs))
	parallel.Each(len(runs), func(i int) {
		if ctx.Err() != nil {
			runs[i] = nil
		}
		results[i] = work(runs[i])
	})
	return results
}
