package compose

import (
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/runtime"
)

// A Rounder gives tests on derived numbers and on times the thresholds that a programmer
// would have written. A plain input's must suit a game that holds it in 32 bits, and so
// stays off the logged values; these are worked out in doubles.
type Rounder struct {
	Features []*feature.Feature
	Columns  []*dataset.Column
	// Frame is the usual seconds from one row to the next, or 0.
	Frame float64
	done  map[cut]cut
}

// A cut parts the values of a feature below a threshold, or up to it, from the others.
type cut struct {
	key     string
	value   float64
	orEqual bool
}

// Word rounds the thresholds of a worded tree in place, so that branches which differ only in
// those are seen to be the same.
func (r *Rounder) Word(root *tree.Node) {
	root.Walk(func(n *tree.Node) {
		if n.IsLeaf() || n.Split.Sides != nil || math.IsInf(n.Split.Threshold, 0) {
			return
		}
		f := r.Features[n.Split.Column]
		if f.Op == feature.OpWhile {
			f = f.Of[1]
		}
		op := map[bool]runtime.Op{false: runtime.OpLess, true: runtime.OpLessEqual}[n.Wording.OrEqual]
		t := r.Round(runtime.Test{Op: op, Input: f.Key, Number: &runtime.Number{Value: n.Wording.Value}})
		n.Wording.Value, n.Wording.OrEqual = t.Number.Value, t.Op == runtime.OpLessEqual
	})
}

// Round returns a test that the log cannot tell from t.
func (r *Rounder) Round(t runtime.Test) runtime.Test {
	if t.Of != nil {
		t.Of = slices.Clone(t.Of)
		for i, part := range t.Of {
			t.Of[i] = r.Round(part)
		}
		return t
	}
	j := slices.IndexFunc(r.Features, func(f *feature.Feature) bool { return f.Key == t.Input })
	if j < 0 || r.Features[j].Input != nil || t.Number == nil || t.Op == runtime.OpEqual {
		return t
	}
	from := cut{t.Input, t.Number.Value, t.Op == runtime.OpLessEqual || t.Op == runtime.OpGreater}
	to, known := r.done[from]
	if !known {
		if r.done == nil {
			r.done = map[cut]cut{}
		}
		to = r.round(from, r.Features[j], r.Columns[j])
		// Which side a rounded value on the threshold itself falls is chance, so one rule keeps one side.
		if f, other := r.Features[j], (cut{to.key, to.value, !to.orEqual}); r.done[other] == other && f.Rounding > 0 && !f.Remembers {
			to = other
		}
		r.done[from], r.done[to] = to, to
	}
	ops := [2][2]runtime.Op{{runtime.OpGreaterEqual, runtime.OpGreater}, {runtime.OpLess, runtime.OpLessEqual}}
	t.Op, t.Number = ops[btoi(t.Op == runtime.OpLess || t.Op == runtime.OpLessEqual)][btoi(to.orEqual)], &runtime.Number{Value: to.value}
	return t
}

func (r *Rounder) round(c cut, f *feature.Feature, column *dataset.Column) cut {
	lo, hi := math.Inf(-1), math.Inf(1)
	for row := range column.Len() {
		if v := column.At(row); v < c.value || v == c.value && c.orEqual {
			lo = max(lo, v)
		} else if v < hi {
			hi = v
		}
	}
	switch {
	case math.IsInf(lo, 0) || math.IsInf(hi, 0):
		return c
	case f.Remembers && hi == feature.Never:
		return cut{c.key, core.MaxSeconds, false}
	}
	// Where values lie closer than the log's rounding can move them, the gap is not that sure.
	var slack float64
	if hi-lo <= 2*f.Rounding && !f.Remembers && f.Rounding < 0.5 {
		slack = f.Rounding / 2
	}
	if round := feature.Roundest(lo-slack, hi+slack); round != c.value {
		c = cut{c.key, round, round == lo}
	}
	if !f.Remembers || hi-lo < r.Frame/2 || hi-lo > 1.5*r.Frame {
		return c
	}
	// A game's clock adds frames of whole microseconds, and 45 thirtieths of a second come
	// to less than 1.5. The threshold must lie between the same two frames there.
	tick := r.Frame
	if tick < 1 {
		tick = float64(core.Micros(1/math.Round(1/r.Frame))) / 1e6
	}
	frames := math.Round(hi / r.Frame)
	before, after := (frames-1)*tick, frames*tick
	const hair = 1e-9
	if math.Abs(after-hi) > r.Frame/4 || c.orEqual && before <= c.value+hair && c.value < after-hair || !c.orEqual && before < c.value-hair && c.value <= after+hair {
		return c
	}
	margin := (hi - lo) / 8
	return cut{c.key, feature.Roundest(lo+margin, hi-margin), false}
}
