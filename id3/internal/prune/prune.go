// Package prune cuts a grown tree back, in each of the classic ways.
package prune

import (
	"gonum.org/v1/gonum/mathext"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/lists"
)

// cheapest returns the cutting of n whose leaves have the least sum of cost,
// and that sum. A leaf wins a tie.
func cheapest(n *tree.Node, cost func(leaf *tree.Node) float64) (*tree.Node, float64) {
	asLeaf := cost(n)
	if n.IsLeaf() {
		return n, asLeaf
	}
	var sum float64
	kids := lists.Map(n.Kids, func(kid *tree.Node) *tree.Node {
		pruned, part := cheapest(kid, cost)
		sum += part
		return pruned
	})
	if asLeaf <= sum && !n.Fixed {
		return n.AsLeaf(), asLeaf
	}
	return n.WithKids(kids), sum
}

// Pessimistic prunes by the upper limit, at 25% confidence, of each leaf's rate
// of errors (Quinlan, C4.5: Programs for Machine Learning, 1993, chapter 4).
// One row has the weight unit.
func Pessimistic(n *tree.Node, unit float64) *tree.Node {
	const confidence = 0.25
	known := map[[2]int32]float64{}
	pruned, _ := cheapest(n, func(leaf *tree.Node) float64 {
		key := [2]int32{leaf.Counts.Total(), leaf.Counts.Errors()}
		limit, ok := known[key]
		if !ok && key[0] > 0 {
			rows, errors := float64(key[0])/unit, float64(key[1])/unit
			limit = rows * mathext.InvRegIncBeta(errors+1, rows-errors, 1-confidence)
			known[key] = limit
		}
		return limit
	})
	return pruned
}

// CostComplexity prunes by errors, with each leaf charged as alpha of them
// (Breiman et al., Classification and Regression Trees, 1984, chapter 3).
func CostComplexity(n *tree.Node, alpha float64) *tree.Node {
	pruned, _ := cheapest(n, func(leaf *tree.Node) float64 { return float64(leaf.Counts.Errors()) + alpha })
	return pruned
}

// ReducedError prunes by the errors on rows that n was not grown from (Quinlan,
// Simplifying Decision Trees, 1987).
func ReducedError(n *tree.Node, m *matrix.Matrix, heldOut []int32) *tree.Node {
	errors := map[*tree.Node]float64{}
	spare := make([]int32, len(heldOut))
	var count func(n *tree.Node, rows []int32)
	count = func(n *tree.Node, rows []int32) {
		counts := m.Count(rows)
		errors[n] = float64(counts.Total() - counts.Of(n.Counts.Top()))
		if !n.IsLeaf() && len(rows) > 0 {
			for side, part := range n.Split.Partition(m, rows, spare) {
				count(n.Kids[side], part)
			}
		}
	}
	count(n, heldOut)
	pruned, _ := cheapest(n, func(leaf *tree.Node) float64 { return errors[leaf] })
	return pruned
}

// OddsOnly joins the sides of each split whose leaves all have one likeliest action,
// unless telling their odds apart saves more than a price.
func OddsOnly(n *tree.Node, price score.Bits) *tree.Node {
	if n.IsLeaf() {
		return n
	}
	n = n.WithKids(lists.Map(n.Kids, func(kid *tree.Node) *tree.Node { return OddsOnly(kid, price) }))
	saved := n.Loss
	for _, kid := range n.Kids {
		if saved -= kid.Loss; !kid.IsLeaf() {
			return n
		}
	}
	if n.Fixed || saved > price || n.Errors() < n.Counts.Errors() {
		return n
	}
	return n.AsLeaf()
}
