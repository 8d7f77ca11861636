package fit

import (
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/tree"
)

// GuardFloats mends the thresholds that equal a logged value and are not exact as
// 32-bit floats. None does among its own split's rows, but another row may, and a
// game that holds floats must send that the same way as one that holds doubles.
func GuardFloats(root *tree.Node, inputs []*dataset.Column) {
	inexact := map[int][]*tree.Wording{}
	root.Walk(func(n *tree.Node) {
		if w := n.Wording; w != nil && float64(float32(w.Value)) != w.Value {
			inexact[n.Split.Column] = append(inexact[n.Split.Column], w)
		}
	})
	for j, wordings := range inexact {
		column, logged := matrix.NewColumn(inputs[j]), map[float64]bool{}
		for _, w := range wordings {
			if _, known := logged[w.Value]; !known {
				logged[w.Value] = column.Holds(w.Value)
			}
		}
		for _, w := range wordings {
			if !logged[w.Value] {
				continue
			}
			// A split that saw the value has had to stop just short of it, at
			// 3.195 for 3.2. That lies in this one's gap too, and one rule
			// should have one number.
			twin := slices.IndexFunc(wordings, func(other *tree.Wording) bool {
				return column.Floats == nil && !logged[other.Value] && math.Abs(other.Value-w.Value)*column.Scale < 0.75
			})
			if twin >= 0 {
				w.Value = wordings[twin].Value
			} else if float64(float32(w.Value)) < w.Value {
				w.OrEqual = true
			}
		}
	}
}
