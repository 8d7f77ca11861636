// Package priority rewrites a tree as a list of rules in order of priority, where that is shorter.
//
// Game code says "if near and ready: attack; elif hurt and sees: flee". A tree of single tests
// must repeat all the later rules on both ways out of each earlier one, and learns each copy from
// a part of the rows. So rules are peeled off the tree's rows one at a time, out of the tree's own
// tests (Rivest, Learning Decision Lists, Machine Learning 2, 1987). A list takes the place of a
// branch only if it takes fewer bits to write, together with the play.
package priority

import (
	"slices"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/lists"
)

const (
	// mostTests is the most distinct tests in a tree that is rewritten: a bit of a word for each.
	mostTests = 64
	// mostTerms is the most tests in a rule that still reads well.
	mostTerms = 4
)

// A cell is the rows that have one action, and that every test treats alike.
type cell struct {
	score.Count
	// sides has a bit for each test that sends them right.
	sides uint64
	// leaf is the tree's for them. given is its kind, and own the kind that would be right.
	leaf       *tree.Node
	given, own kind
}

// A kind is what a leaf does: it has a bit for its action, or for each face of its dice.
type kind uint64

func kindOf(counts score.Counts) (k kind) {
	const oneIn = 10
	for _, n := range counts {
		if n.Weight > counts.Total()/oneIn {
			k |= 1 << (n.Action % 64)
		}
	}
	return k
}

type rewriter struct {
	m      *matrix.Matrix
	tariff tree.Tariff
	tests  []*split.Split
	cells  map[*tree.Node][]cell
}

// Rewrite returns a tree of all the rows of m, which root was counted from, or root itself if no
// list is cheaper. New tests are neither fitted nor worded. All splits but a fixed one are two-way.
func Rewrite(m *matrix.Matrix, root *tree.Node, tariff tree.Tariff) *tree.Node {
	r := rewriter{m: m, tariff: tariff, tests: root.DistinctSplits(), cells: map[*tree.Node][]cell{}}
	if len(r.tests) < 3 || len(r.tests) > mostTests {
		return root
	}
	root.Route(m, m.Rows(), make([]int32, m.Len()), r.addCells)
	rewritten, _ := r.rewrite(root)
	return rewritten
}

func (r *rewriter) addCells(leaf *tree.Node, rows []int32) {
	places, given := map[[2]uint64]int{}, kindOf(leaf.Counts)
	var cells []cell
	for _, row := range rows {
		c := cell{Count: score.Count{Action: r.m.Labels[row]}, leaf: leaf, given: given, own: given}
		for i, test := range r.tests {
			c.sides |= uint64(test.Side(r.m, row)) << i
		}
		if alone := kind(1) << (c.Action % 64); given&alone == 0 {
			c.own = alone
		}
		key := [2]uint64{c.sides, uint64(c.Action)}
		if _, known := places[key]; !known {
			places[key], cells = len(cells), append(cells, c)
		}
		cells[places[key]].Weight += r.m.Weight(row)
	}
	r.cells[leaf] = cells
}

// half is the price of a test, and also of a leaf. A split adds one of each.
func (r *rewriter) half() score.Bits { return r.tariff.Leaf / 2 }

// rewrite returns the cheapest form of a branch, and its cost.
func (r *rewriter) rewrite(n *tree.Node) (*tree.Node, score.Bits) {
	if n.IsLeaf() {
		return n, n.Loss + r.half()
	}
	cost := r.half() + n.Split.Price
	best := n.WithKids(lists.Map(n.Kids, func(kid *tree.Node) *tree.Node {
		rewritten, part := r.rewrite(kid)
		cost += part
		return rewritten
	}))
	if n.Fixed || n.Leaves() < 4 {
		return best, cost
	}
	var cells []cell
	n.Walk(func(leaf *tree.Node) { cells = append(cells, r.cells[leaf]...) })
	bar := cost
	if best == n { // a tree's branches are joined too when it is written, which may save a leaf
		bar -= r.half()
	}
	// Two copies of a test may disagree about a row or two, which a single one must get wrong.
	slack := int32(2 * r.m.Unit)
	commonest := kindOf(score.Counts{{Action: uint16(n.Counts.Top()), Weight: 1}})
	for _, p := range []peeler{
		{slack: slack, last: commonest, perTest: 0.1},
		{slack: slack, perTest: 0.1},
		{last: commonest, perTest: 0.001},
	} {
		rules := p.peel(cells, 3*n.Leaves()/2)
		if rules == nil {
			continue
		}
		rules = r.shorten(rules, cells)
		if own := r.cost(rules, cells); own < bar && !slices.ContainsFunc(rules, rule.tooLong) {
			best, cost, bar = r.build(rules, r.count(rules, cells)), own, own
		}
	}
	return best, cost
}

// count returns the rows that each rule takes, and then those that none does.
func (r *rewriter) count(rules []rule, cells []cell) []score.Counts {
	tallies := make([]score.Tally, len(rules)+1)
	for i := range tallies {
		tallies[i] = make(score.Tally, r.m.Actions)
	}
	for _, c := range cells {
		first := 0
		for first < len(rules) && !rules[first].takes(c) {
			first++
		}
		tallies[first][c.Action] += c.Weight
	}
	return lists.Map(tallies, score.Tally.Counts)
}

func (r *rewriter) cost(rules []rule, cells []cell) (cost score.Bits) {
	for _, counts := range r.count(rules, cells) {
		cost += counts.Loss()
	}
	cost += r.half()
	for i, rule := range rules {
		if i == 0 || rule.kind != rules[i-1].kind { // or else "or" joins the two
			cost += r.half()
		}
		for _, test := range members(rule.tests) {
			cost += r.half() + r.tests[test].Price
		}
	}
	return cost
}

// shorten drops each rule, and each test of a rule, that does not pay for itself.
func (r *rewriter) shorten(rules []rule, cells []cell) []rule {
	least := r.cost(rules, cells)
	try := func(shorter []rule) bool {
		cost := r.cost(shorter, cells)
		if cost >= least {
			return false
		}
		rules, least = shorter, cost
		return true
	}
	for before := score.Never; least < before; {
		before = least
		for i := len(rules) - 1; i >= 0; i-- {
			if try(slices.Delete(slices.Clone(rules), i, i+1)) {
				continue
			}
			for _, test := range members(rules[i].tests) {
				wider := slices.Clone(rules)
				if wider[i].tests &^= 1 << test; wider[i].tests != 0 {
					try(wider)
				}
			}
		}
	}
	return rules
}

func (r *rewriter) build(rules []rule, counts []score.Counts) *tree.Node {
	leaf := tree.NewLeaf(counts[0])
	if len(rules) == 0 {
		return leaf
	}
	var terms []tree.Term
	for _, test := range members(rules[0].tests) {
		terms = append(terms, tree.Term{Split: r.tests[test], Side: uint16(rules[0].sides >> test & 1)})
	}
	return tree.NewRule(terms, leaf, r.build(rules[1:], counts[1:]))
}
