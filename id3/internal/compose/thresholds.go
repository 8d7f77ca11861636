package compose

import (
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/fit"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/runtime"
)

// A Rounder gives a tree the thresholds that a programmer would have written. A plain
// input's must suit a game that holds it in 32 bits. Derived numbers and times are worked
// out in doubles.
type Rounder struct {
	// Features and Columns have an entry for each column that a tree may test.
	Features []*feature.Feature
	Columns  []*dataset.Column
	// Frame is the usual seconds from one row to the next, or 0.
	Frame float64
}

// A cut is a threshold on one feature.
type cut struct {
	key   string
	value float64
}

// Word settles the thresholds of a worded tree in place. Each stays in its gap, so no row
// that the tree was learned from changes sides.
func (r Rounder) Word(root *tree.Node) {
	fit.GuardFloats(root, r.Columns)
	// Where no row lies on a threshold, "<" is as good as "<=", and follows another split
	// that does have such rows. Branches that share a rule then print alike.
	orEqual, free := map[cut]bool{}, map[*tree.Wording]cut{}
	for _, t := range root.AllTests() {
		f, w := r.Features[t.Split.Column], t.Wording
		if f.Input != nil || t.Split.Sides != nil || math.IsInf(t.Split.Threshold, 0) {
			continue
		}
		if f.Remembers {
			r.roundTime(w)
			continue
		}
		w.Value = round.Between(w.Below, w.Above)
		w.OrEqual = w.Value == w.Below
		if (w.OrEqual || w.Value == w.Above) && r.blursEdge(t.Split.Column, w) {
			w.Value, w.OrEqual = fit.Inside(w), false
		}
		if c := (cut{f.Key, w.Value}); w.Value == w.Below || w.Value == w.Above {
			orEqual[c] = w.OrEqual
		} else {
			free[w] = c
		}
	}
	for w, c := range free {
		w.OrEqual = orEqual[c]
	}
}

func (r Rounder) roundTime(w *tree.Wording) {
	if w.Above == feature.Never {
		w.Value, w.OrEqual = feature.Never, false
		return
	}
	w.Value = round.Between(w.Below, w.Above)
	w.OrEqual = w.Value == w.Below
	const hair = 1e-9
	inGame := r.InGame(w.Value)
	if w.Value == w.Below && inGame > w.Value+hair || w.Value == w.Above && inGame < w.Value-hair {
		w.Value, w.OrEqual = fit.Inside(w), false
	}
}

// InGame returns what a brain's clock makes of a time of so many whole frames, or else the time
// itself. It adds whole microseconds, so 45 thirtieths of a second come to less than 1.5.
func (r Rounder) InGame(seconds float64) float64 {
	if r.Frame == 0 || r.Frame >= 1 {
		return seconds
	}
	tick := float64(core.Micros(1/math.Round(1/r.Frame))) / 1e6
	if whole := math.Round(seconds/r.Frame) * tick; math.Abs(whole-seconds) <= r.Frame/4 {
		return whole
	}
	return seconds
}

// blursEdge reports whether a brain would put any row on the wrong side of a threshold that
// equals its value. A column has 1 - 0.8 as 0.2, but in doubles it is a little less.
func (r Rounder) blursEdge(column int, w *tree.Wording) bool {
	const enough = 200
	var onEdge []int32
	for row, c := 0, r.Columns[column]; row < c.Len() && len(onEdge) < enough; row++ {
		if c.At(row) == w.Value {
			onEdge = append(onEdge, int32(row))
		}
	}
	return slices.ContainsFunc(r.Features[column].Values(onEdge), func(v float64) bool {
		return v != w.Value && v > w.Value == w.OrEqual
	})
}

// SpellOutTimes rewrites the tests of a timer at its two ends, in a test that is in a brain's own
// words. No time has passed since what holds now. And something has happened at all if the time
// since is no more than the agent's age.
func SpellOutTimes(t runtime.Test) runtime.Test {
	t.Of = slices.Clone(t.Of)
	for i, part := range t.Of {
		t.Of[i] = SpellOutTimes(part)
	}
	switch {
	case t.Left == nil || t.Left.Op != runtime.ExprSince || t.Number == nil:
		return t
	case t.Left.Test != nil && t.Number.Value == 0 && t.Op == runtime.OpLessEqual:
		return *t.Left.Test
	case t.Left.Test != nil && t.Number.Value == 0 && t.Op == runtime.OpGreater:
		return feature.Not(*t.Left.Test)
	case t.Number.Value != feature.Never:
		return t
	}
	t.Number, t.Right = nil, &runtime.Expr{Op: runtime.ExprAge}
	if t.Op == runtime.OpLess {
		t.Op = runtime.OpLessEqual
	} else {
		t.Op = runtime.OpGreater
	}
	return t
}
