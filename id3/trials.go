package id3

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/parallel"
)

// A fold is a copy of the rows to learn from, and the rows of the plan's sample
// that are held out.
type fold struct {
	learn   *matrix.Matrix
	heldOut []int32
}

// weight returns about what the held-out rows weigh.
func (f fold) weight() float64 {
	return float64(len(f.heldOut)) * f.learn.Unit * f.learn.Size() / float64(f.learn.Len())
}

func (l *learner) folds() []fold {
	count := l.plan.Folds
	const plenty = 20_000
	switch {
	case count < 2:
		return nil
	case !l.plan.Order.Dependent() && l.plan.Sample.Len() > plenty:
		count = 2 // which hold out enough rows to measure within half a point
	}
	all := make([]fold, count)
	parallel.Each(count, func(k int) {
		learn, heldOut := l.plan.Fold(k)
		all[k] = fold{l.plan.Sample.Take(learn), heldOut}
	})
	return all
}

// A trial is how one size of tree did, over all folds.
type trial struct {
	// For each unit of held-out rows: what the trial is judged by, and the
	// weight of the rows whose action was not the likeliest.
	loss, errors []float64
	// trees holds the tree of each fold.
	trees []*tree.Node
}

// trials run from the largest trees to the smallest.
type trials struct {
	folds []fold
	all   []trial
}

func (l *learner) newTrial(folds []fold) trial {
	return trial{make([]float64, l.plan.Units), make([]float64, l.plan.Units), make([]*tree.Node, len(folds))}
}

// tryOne judges the tree that learn gives for each fold.
func (l *learner) tryOne(folds []fold, learn func(k int) *tree.Node) *trial {
	t := l.newTrial(folds)
	parallel.Each(len(folds), func(k int) {
		t.trees[k] = learn(k)
		l.judge(t.trees[k], folds[k].heldOut, &t)
	})
	return &t
}

// try judges each fold's tree as cut leaves it at step 0, 1, 2 and so on, until
// nothing is left to cut. Each step is given the tree of the step before.
func (l *learner) try(folds []fold, trees []*tree.Node, cut func(n *tree.Node, step int) *tree.Node) trials {
	all := make([]trial, levels)
	for step := range all {
		all[step] = l.newTrial(folds)
	}
	steps := make([]int, len(folds))
	parallel.Each(len(folds), func(k int) {
		n, leaves := trees[k], 0
		for step := range all {
			if n = cut(n, step); n.Leaves() != leaves {
				leaves, steps[k], all[step].trees[k] = n.Leaves(), step+1, l.joinSame(n)
				l.judge(all[step].trees[k], folds[k].heldOut, &all[step])
				continue
			}
			all[step].trees[k] = all[step-1].trees[k]
			for unit := k; unit < l.plan.Units; unit += l.plan.Folds {
				all[step].loss[unit], all[step].errors[unit] = all[step-1].loss[unit], all[step-1].errors[unit]
			}
		}
	})
	// The last trial stands for all levels above it, theory's among them.
	return trials{folds, all[:slices.Max(append(steps, 1-lowestLevel))]}
}

// judge adds how a tree does on held-out rows to a trial. A row's loss is its error,
// which is what a user sees, and its Brier score, which also sees wrong odds.
func (l *learner) judge(root *tree.Node, heldOut []int32, t *trial) {
	m := l.plan.Sample
	odds := make([]float64, m.Actions)
	root.Route(m, heldOut, make([]int32, len(heldOut)), func(leaf *tree.Node, rows []int32) {
		l.expect(odds, leaf, root)
		squares, top := floats.Dot(odds, odds), leaf.Counts.Top()
		for _, row := range rows {
			unit, label, weight := l.plan.Unit[row], m.Labels[row], float64(m.Weight(row))
			t.loss[unit] += weight * (1 + squares - 2*odds[label])
			if int(label) != top {
				t.loss[unit], t.errors[unit] = t.loss[unit]+weight, t.errors[unit]+weight
			}
		}
	})
}

// routeHeldOut calls visit with each leaf of a trial's trees, and the held-out rows
// that reach it.
func (l *learner) routeHeldOut(folds []fold, t *trial, visit func(root, leaf *tree.Node, rows []int32)) {
	for k, f := range folds {
		t.trees[k].Route(l.plan.Sample, slices.Clone(f.heldOut), make([]int32, len(f.heldOut)), func(leaf *tree.Node, rows []int32) {
			visit(t.trees[k], leaf, rows)
		})
	}
}

// expect fills odds with the share of each action to expect of fresh rows at a leaf.
func (l *learner) expect(odds []float64, leaf, root *tree.Node) {
	doubt := l.plan.Sample.Unit * l.run // one observation
	total, all := float64(leaf.Counts.Total()), float64(root.Counts.Total())
	for action, n := range leaf.Counts {
		odds[action] = (float64(n) + doubt*float64(root.Counts[action])/all) / (total + doubt)
	}
}

// asGoodAs reports whether t is no more than one standard error behind other,
// compared unit by unit.
func (t *trial) asGoodAs(other *trial) bool {
	behind := floats.SubTo(make([]float64, len(t.loss)), t.loss, other.loss)
	return floats.Sum(behind) <= stat.StdDev(behind, nil)*math.Sqrt(float64(len(behind)))
}

// beats reports whether t is clearly better than other, or no larger and as
// often right.
func (t *trial) beats(other *trial) bool {
	return !other.asGoodAs(t) || t.leaves() <= other.leaves() && floats.Sum(t.errors) <= floats.Sum(other.errors)
}

// leaves returns the mean size of the folds' trees.
func (t *trial) leaves() float64 {
	sum := 0
	for _, n := range t.trees {
		sum += n.Leaves()
	}
	return float64(sum) / float64(len(t.trees))
}

// asGoodAsBest returns the first and last step that is as good as the best.
func (ts trials) asGoodAsBest() (lowest, highest int) {
	sums := make([]float64, len(ts.all))
	for step := range ts.all {
		sums[step] = floats.Sum(ts.all[step].loss)
	}
	best := floats.MinIdx(sums)
	lowest, highest = best, best
	for step := range ts.all {
		if ts.all[step].asGoodAs(&ts.all[best]) {
			lowest, highest = min(lowest, step), max(highest, step)
		}
	}
	return lowest, highest
}

// stillRising reports whether the largest trees are so much better than the next
// that larger ones are worth growing.
func (ts trials) stillRising() bool {
	const worthwhile = 0.005 // of all rows
	var total float64
	for _, f := range ts.folds {
		total += f.weight()
	}
	largest, next := &ts.all[0], &ts.all[1]
	return !next.asGoodAs(largest) && floats.Sum(next.errors)-floats.Sum(largest.errors) >= worthwhile*total
}

// withinOneError returns the last step whose errors are within one standard error
// of the fewest: CART's rule.
func (ts trials) withinOneError() int {
	fewest := math.Inf(1)
	for _, t := range ts.all {
		fewest = min(fewest, floats.Sum(t.errors))
	}
	var unit, total float64
	for _, f := range ts.folds {
		unit, total = f.learn.Unit, total+f.weight()
	}
	allowed, last := fewest+math.Sqrt(unit*fewest*max(1-fewest/total, 0)), 0
	for step, t := range ts.all {
		if floats.Sum(t.errors) <= allowed {
			last = step
		}
	}
	return last
}
