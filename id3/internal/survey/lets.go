package survey

import (
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/playback"
	"github.com/playtree/playtree/runtime"
)

// lets returns a feature for each let of a design. One that takes memory is left out
// unless there is a play to remember.
func lets(like runtime.Definition, t *dataset.Table, p *choices.Play) (features []*feature.Feature) {
	for _, let := range like.Lets {
		values, remembers := playback.Let(like, let.Name, t, p)
		if values == nil || !slices.ContainsFunc(values, func(v float64) bool { return !math.IsNaN(v) }) {
			continue
		}
		f := &feature.Feature{
			Key: "\x00let " + let.Name, Title: let.Name, Value: &runtime.Expr{Op: runtime.ExprName, Name: let.Name},
			Remembers: remembers, Decimals: 9,
			Read: func(rows []int32) []float64 {
				picked := make([]float64, len(rows))
				for i, row := range rows {
					if picked[i] = values[row]; remembers {
						picked[i] = min(picked[i], feature.Never)
					}
				}
				return picked
			},
		}
		if remembers {
			f.Rounding = 0.6 * p.Frame
		} else {
			f.Rounding = rounding(like, let.Name, t, values)
		}
		features = append(features, f)
	}
	return features
}

// rounding returns about how far the rounding of a log's inputs can move a let, by moving
// each in turn on a few rows.
func rounding(like runtime.Definition, name string, t *dataset.Table, values []float64) float64 {
	const sampled = 21
	var rows []int32
	for row := 0; row < t.Len(); row += t.Len()/sampled + 1 {
		rows = append(rows, int32(row))
	}
	few := t.Subset(rows)
	shifts := make([]float64, len(rows))
	for j, in := range t.Inputs {
		step := feature.Plain(in).Rounding
		if step == 0 {
			continue
		}
		moved, column := *few, feature.Plain(in).Values(rows)
		for i := range column {
			column[i] += step
		}
		moved.Inputs = slices.Clone(few.Inputs)
		moved.Inputs[j] = dataset.Numbers(in.Name, column)
		after, _ := playback.Let(like, name, &moved, nil)
		for i, row := range rows {
			shifts[i] += math.Abs(after[i] - values[row])
		}
	}
	shifts = slices.DeleteFunc(shifts, math.IsNaN)
	if slices.Sort(shifts); len(shifts) == 0 {
		return 0
	}
	return shifts[len(shifts)/2]
}
