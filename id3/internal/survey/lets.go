package survey

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

// lets returns a feature for each number that a design names: its lets, and the fields of its picks.
// One that takes memory is left out unless there is a play to remember.
func lets(like runtime.Definition, t *dataset.Table, p *choices.Play) (features []*feature.Feature) {
	for _, let := range like.Lets {
		remembers := takesMemory(like, let)
		if remembers && p == nil {
			continue
		}
		for _, name := range numbersOf(like, let) {
			value := runtime.Expr{Op: runtime.ExprName, Name: name}
			values, err := timeline.Values(t, like, value, lists.Range(t.Len()))
			if err != nil || !slices.ContainsFunc(values, func(v float64) bool { return !math.IsNaN(v) }) {
				continue // the log lacks something that it is made of
			}
			f := &feature.Feature{Key: "\x00let " + name, Title: name, Value: &value, Remembers: remembers, Decimals: 9}
			f.Read = func(rows []int32) []float64 { return column.Pick(values, rows) }
			if remembers {
				values = lists.Map(values, func(v float64) float64 { return min(v, feature.Never) })
				f.Rounding = 0.6 * p.Frame
			} else {
				f.Rounding = rounding(like, value, t, values)
			}
			features = append(features, f)
		}
	}
	return features
}

// numbersOf returns the names of the numbers that a let gives.
func numbersOf(def runtime.Definition, let runtime.Let) (names []string) {
	if let.Value.Op != runtime.ExprLeast && let.Value.Op != runtime.ExprMost {
		return []string{let.Name}
	}
	for _, in := range def.Inputs {
		for _, field := range in.Fields {
			if in.Name == let.Value.List {
				names = append(names, let.Name+"."+field.Name)
			}
		}
	}
	return names
}

// takesMemory reports whether a let, or one that it reads, depends on earlier rows.
func takesMemory(def runtime.Definition, let runtime.Let) (remembers bool) {
	let.Value.Walk(runtime.Visitor{
		Expr: func(e *runtime.Expr) { remembers = remembers || e.Op == runtime.ExprSince || e.Op == runtime.ExprAge },
		Test: func(t *runtime.Test) { remembers = remembers || t.Op == runtime.OpDoing },
		Name: func(name *string) {
			for _, other := range def.Lets {
				isRead := other.Name != let.Name && slices.Contains(numbersOf(def, other), *name)
				remembers = remembers || isRead && takesMemory(def, other)
			}
		},
	})
	return remembers
}

// rounding returns about how far the rounding of a log's inputs can move a value, by moving
// each in turn on a few rows.
func rounding(like runtime.Definition, value runtime.Expr, t *dataset.Table, values []float64) float64 {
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
		moved, numbers := *few, feature.Plain(in).Values(rows)
		floats.AddConst(step, numbers)
		moved.Inputs = slices.Clone(few.Inputs)
		moved.Inputs[j] = dataset.Numbers(in.Name, numbers)
		after, _ := timeline.Values(&moved, like, value, lists.Range(len(rows)))
		for i, v := range after {
			shifts[i] += math.Abs(v - values[rows[i]])
		}
	}
	return lists.Median(slices.DeleteFunc(shifts, math.IsNaN))
}
