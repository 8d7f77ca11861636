package fit

import (
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/round"
)

// GuardFloats mends the thresholds that lie on a value at which a log dwells, such as a top
// speed, if a game of 32-bit floats would send that value the other way.
func GuardFloats(root *tree.Node, inputs []*dataset.Column) {
	type cut struct {
		column int
		value  float64
	}
	unsafe := map[cut][]*tree.Wording{}
	for _, t := range root.AllTests() {
		if w := t.Wording; !holdsInFloats(w.Value, w.OrEqual) {
			c := cut{t.Split.Column, w.Value}
			unsafe[c] = append(unsafe[c], w)
		}
	}
	for c, wordings := range unsafe {
		if !dwells(inputs[c.column], c.value) {
			continue
		}
		// A split whose own rows have the value stops just short of it, at 0.695 for 0.7. So do
		// the others then, as one rule should have one number.
		at := slices.IndexFunc(wordings, func(w *tree.Wording) bool { return w.Value == w.Below || w.Value == w.Above })
		for _, w := range wordings {
			if at < 0 {
				w.OrEqual = !w.OrEqual
			} else if w.Value = Inside(wordings[at]); w.Value <= w.Below || w.Value >= w.Above {
				w.Value = Inside(w)
			}
		}
	}
}

// dwells reports whether a column has a value on more rows than one that only passes through it would.
func dwells(c *dataset.Column, value float64) bool {
	const enough, oneIn = 50_000, 200
	rows, equal := 0, 0
	for row := 0; row < c.Len(); row += c.Len()/enough + 1 {
		if rows++; c.At(row) == value {
			equal++
		}
	}
	return equal*oneIn > rows
}

// Inside returns the roundest threshold that keeps clear of both edges of a gap.
func Inside(w *tree.Wording) float64 {
	margin := (w.Above - w.Below) / 8
	return round.Between(w.Below+margin, w.Above-margin)
}

// holdsInFloats reports whether a value that equals a threshold stays on its side as a 32-bit
// float. That is the lower side with orEqual, and otherwise the upper.
func holdsInFloats(value float64, orEqual bool) bool {
	narrow := float64(float32(value))
	return narrow == value || narrow < value == orEqual
}
