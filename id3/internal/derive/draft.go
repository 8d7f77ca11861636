package derive

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/grow"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/sizing"
	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/parallel"
)

// A draft is a tree of a sample. It may test what is given, and some candidates.
type draft struct {
	root *tree.Node
	// m has a column for each of the features. The first few of those are given, and the rest are candidates.
	m        *matrix.Matrix
	features []expr
	given    int
	// allowed lists the columns that may still be tested.
	allowed []int
}

// newDraft grows a greedy tree.
func newDraft(ctx context.Context, s *sample, given, candidates []expr) draft {
	d := draft{m: new(s.labelled), features: slices.Concat(given, candidates), given: len(given), root: &tree.Node{}}
	d.m.Columns = make([]matrix.Column, len(d.features))
	sheet := s.Part(d.m.Rows())
	parallel.Each(len(d.features), func(j int) { d.m.Columns[j] = matrix.NewColumn(sheet.Column(d.features[j])) })
	for j := range d.features {
		d.allowed = append(d.allowed, j)
	}
	const bins = 32
	d.m = d.m.Binned(bins)
	d.root = d.grower(ctx).Extend(d.root, d.m.Rows())
	return d
}

// testCost returns the extra bits that each test on a candidate must save, so that of two
// which say the same the plainer is tested.
func testCost(f expr) float64 {
	const least, most = 3, 16
	return min(max(feature.PriceOf(f)/3, least), most)
}

func (d draft) grower(ctx context.Context) *grow.Grower {
	// slotCost makes one position in a list dearer to test than a count of it.
	const slotCost = 12
	rules := split.Rules{Columns: d.allowed, MinWeight: 1, Priced: true}
	for j, f := range d.features {
		bits := f.Cost
		if j >= d.given {
			bits = testCost(f)
		} else if isSlot(f) {
			bits = slotCost
		}
		rules.Surcharges = append(rules.Surcharges, score.Of(bits))
	}
	return grow.New(ctx, d.m, grow.Settings{Rules: rules, Tariff: sizing.Tariff(d.m, 0), MaxDepth: math.MaxInt})
}

// searched returns d with a better order for its tests, as far as some work finds one.
func (d draft) searched(ctx context.Context, work int64) draft {
	d.root = d.grower(ctx).Search(d.root, d.m.Rows(), grow.Budget{Usual: work, Most: 2 * work})
	return d
}

// testedColumns returns those of the candidates that d tests, the least telling first.
func (d draft) testedColumns() []int {
	gains := map[int]score.Bits{}
	for _, n := range d.root.AllSplits() {
		if n.Split.Column >= d.given {
			gains[n.Split.Column] += n.Gain()
		}
	}
	byGain := func(a, b int) int { return cmp.Or(cmp.Compare(gains[a], gains[b]), a-b) }
	return slices.SortedFunc(maps.Keys(gains), byGain)
}

// tested returns the candidates that d tests, the most telling first.
func (d draft) tested() (all []expr) {
	for _, j := range slices.Backward(d.testedColumns()) {
		all = append(all, d.features[j])
	}
	return all
}

// bits returns the cost of the tree and of the expressions that it tests. Where much is left
// unexplained, one of very many candidates always fits some of it by chance, and each bit of an
// expression then counts for more.
func (d draft) bits() float64 {
	const chanceShare = 0.002
	return d.root.Cost.Float() + feature.PriceOf(d.tested()...)*(1+chanceShare*d.root.Unexplained().Float())
}

// narrowed returns d with no more candidates allowed than it tests, and their parts.
func (d draft) narrowed() draft {
	parts := feature.Parts(d.tested()...)
	d.allowed = slices.DeleteFunc(slices.Clone(d.allowed), func(j int) bool {
		return j >= d.given && !slices.ContainsFunc(parts, d.features[j].Same)
	})
	return d
}

// without returns d with the branches that test a column grown again without it.
func (d draft) without(ctx context.Context, column int) draft {
	var cut func(n *tree.Node) *tree.Node
	cut = func(n *tree.Node) *tree.Node {
		if n.IsLeaf() || n.Split.Column == column {
			return n.AsLeaf()
		}
		return n.WithKids(lists.Map(n.Kids, cut))
	}
	d.allowed = slices.DeleteFunc(slices.Clone(d.allowed), func(j int) bool { return j == column })
	d.root = d.grower(ctx).Extend(cut(d.root), d.m.Rows())
	return d
}

// thinned returns d without the candidates that do not pay for themselves. Each branch that is grown
// again gets some work to find its order.
func (d draft) thinned(ctx context.Context, work int64) draft {
	for _, column := range d.testedColumns() {
		if !slices.Contains(d.testedColumns(), column) {
			continue
		}
		without := d.without(ctx, column)
		if work > 0 && without.bits() >= d.bits() {
			without = without.searched(ctx, work)
		}
		if without.bits() < d.bits() {
			d = without
		}
	}
	return d
}

// settled returns d with its tests in a good order, and only the candidates that pay.
func (d draft) settled(ctx context.Context) draft {
	d = d.narrowed().searched(ctx, searchWork)
	thinner := d.thinned(ctx, 0)
	if thinner.root == d.root {
		return d
	}
	return thinner.narrowed().searched(ctx, searchWork)
}

// isNearlyExact reports whether d leaves no more unexplained than a log's rounding may.
func (d draft) isNearlyExact() bool { return d.root.Unexplained().Float() < d.root.Cost.Float()/10 }

// A site is a node of a draft, with the places in the sample that reach it.
type site struct {
	*tree.Node
	places []int32
}

// sites returns the nodes where an expression might yet save its price, the dearest first.
func (d draft) sites() (all []site) {
	const leastBits = 40
	var visit func(n *tree.Node, places []int32)
	visit = func(n *tree.Node, places []int32) {
		if n.Cost.Float() < leastBits {
			return
		}
		all = append(all, site{n, slices.Clone(places)})
		if !n.IsLeaf() {
			for side, part := range n.Split.Partition(d.m, places, make([]int32, len(places))) {
				visit(n.Kids[side], part)
			}
		}
	}
	visit(d.root, d.m.Rows())
	slices.SortStableFunc(all, func(a, b site) int { return int(b.Cost - a.Cost) })
	return all
}
