package sizing

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/playtree/playtree/id3/internal/folds"
	"github.com/playtree/playtree/id3/internal/grow"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/parallel"
)

// A crossValidation is the folds of a plan that are used. A log of one row has none.
type crossValidation struct {
	*folds.Plan
	folds []fold
	// weight is that of all the held-out rows.
	weight float64
}

// A fold is a copy of the rows to learn from, and the rows of the plan's sample
// that are held out.
type fold struct {
	learn   *matrix.Matrix
	heldOut []int32
}

func newCrossValidation(plan *folds.Plan) *crossValidation {
	count := plan.Folds
	switch {
	case count < 2:
		count = 0
	case !plan.Order.Dependent() && plan.Sample.Len() > plentyRows:
		count = 2
	}
	cv := &crossValidation{Plan: plan, folds: make([]fold, count)}
	parallel.Each(count, func(k int) {
		learn, heldOut := plan.Fold(k)
		cv.folds[k] = fold{plan.Sample.Take(learn), heldOut}
	})
	for _, f := range cv.folds {
		cv.weight += float64(plan.Sample.Count(f.heldOut).Total())
	}
	return cv
}

// share returns one fold's part of a budget.
func (cv *crossValidation) share(b grow.Budget) grow.Budget { return b.Over(max(cv.Folds, 3)) }

// A Trial is how one size of tree did, over all folds.
type Trial struct {
	// Trees holds the tree of each fold. They are not worded.
	Trees []*tree.Node
	cv    *crossValidation
	// For each unit of held-out rows: what the trial is judged by, and the
	// weight of the rows whose action was not the likeliest.
	loss, errors []float64
}

func (cv *crossValidation) newTrial() Trial {
	return Trial{make([]*tree.Node, len(cv.folds)), cv, make([]float64, cv.Units), make([]float64, cv.Units)}
}

// try judges the tree that learn gives for each fold.
func (cv *crossValidation) try(g grower, learn func(k int) *tree.Node) Trial {
	t := cv.newTrial()
	parallel.Each(len(cv.folds), func(k int) { t.judge(k, learn(k), g.run) })
	return t
}

// tryCuts judges each fold's tree as cut leaves it at step 0, 1, 2 and so on, until
// nothing is left to cut. Each step is given the tree of the step before.
func (cv *crossValidation) tryCuts(g grower, trees []*tree.Node, cut func(n *tree.Node, step int) *tree.Node) []Trial {
	all := make([]Trial, levels)
	for step := range all {
		all[step] = cv.newTrial()
	}
	steps := make([]int, len(trees))
	parallel.Each(len(trees), func(k int) {
		n, leaves := trees[k], 0
		for step, t := range all {
			if n = cut(n, step); n.Leaves() != leaves {
				leaves, steps[k] = n.Leaves(), step+1
				t.judge(k, g.joinSame(n), g.run)
				continue
			}
			before := all[step-1]
			t.Trees[k] = before.Trees[k]
			for unit := k; unit < cv.Units; unit += cv.Folds {
				t.loss[unit], t.errors[unit] = before.loss[unit], before.errors[unit]
			}
		}
	})
	// The last trial stands for all levels above it, theory's among them.
	return all[:slices.Max(append(steps, 1-LowestLevel))]
}

// judge makes root the tree of fold k, and adds how it does there. A row's loss is
// its error, which is what a user sees, and its Brier score, which also sees wrong odds.
func (t Trial) judge(k int, root *tree.Node, run float64) {
	m := t.cv.Sample
	expected := newForecast(m, root, run)
	t.Trees[k] = root
	t.route(k, func(leaf *tree.Node, rows []int32) {
		odds, squares := expected.at(leaf)
		top := leaf.Counts.Top()
		for _, row := range rows {
			unit, label, weight := t.cv.Unit[row], m.Labels[row], float64(m.Weight(row))
			t.loss[unit] += weight * (1 + squares - 2*odds(int(label)))
			if int(label) != top {
				t.loss[unit], t.errors[unit] = t.loss[unit]+weight, t.errors[unit]+weight
			}
		}
	})
}

// route calls visit with each leaf of fold k's tree, and the held-out rows of the
// sample that reach it.
func (t Trial) route(k int, visit func(leaf *tree.Node, rows []int32)) {
	rows := slices.Clone(t.cv.folds[k].heldOut)
	t.Trees[k].Route(t.cv.Sample, rows, make([]int32, len(rows)), visit)
}

// HeldOut calls visit with each held-out row of the problem, the leaf that it
// reaches in a tree that never saw it, and its weight. A counted row comes in parts.
func (t Trial) HeldOut(visit func(row int, leaf *tree.Node, weight float64)) {
	for k := range t.Trees {
		t.route(k, func(leaf *tree.Node, rows []int32) {
			for _, row := range rows {
				visit(int(t.cv.Origin[row]), leaf, float64(t.cv.Sample.Weight(row)))
			}
		})
	}
}

// A forecast gives the share of each action to expect of fresh rows at a leaf: its
// counts, and one observation's weight that is shared out as the root's rows are.
type forecast struct {
	prior                []float64
	squares, observation float64
}

func newForecast(m *matrix.Matrix, root *tree.Node, run float64) forecast {
	f, all := forecast{prior: make([]float64, m.Actions), observation: m.Unit * run}, float64(root.Counts.Total())
	for _, n := range root.Counts {
		f.prior[n.Action] = f.observation * float64(n.Weight) / all
	}
	f.squares = floats.Dot(f.prior, f.prior)
	return f
}

// at returns the odds at a leaf, and the sum of their squares.
func (f forecast) at(leaf *tree.Node) (odds func(action int) float64, squares float64) {
	total, squares := float64(leaf.Counts.Total())+f.observation, f.squares
	for _, n := range leaf.Counts {
		squares += float64(float64(n.Weight) * (float64(n.Weight) + 2*f.prior[n.Action]))
	}
	odds = func(action int) float64 { return (float64(leaf.Counts.Of(action)) + f.prior[action]) / total }
	return odds, squares / (total * total)
}

// Leaves returns the mean size of the folds' trees, or 0 without folds.
func (t Trial) Leaves() float64 {
	sum := 0
	for _, n := range t.Trees {
		sum += n.Leaves()
	}
	return float64(sum) / float64(max(len(t.Trees), 1))
}

// lead returns by how many standard errors one loss is below another, compared unit
// by unit.
func lead(loss, other []float64) float64 {
	ahead := floats.SubTo(make([]float64, len(loss)), other, loss)
	if floats.Sum(ahead) == 0 {
		return 0
	}
	return floats.Sum(ahead) / (stat.StdDev(ahead, nil) * math.Sqrt(float64(len(ahead))))
}

// asGoodAs reports whether t is behind other by no more than one standard error, or by a
// small part of one mistake.
func (t Trial) asGoodAs(other Trial) bool {
	return lead(other.loss, t.loss) <= 1 || floats.Sum(t.loss)-floats.Sum(other.loss) < t.cv.Sample.Unit/4
}

// beats reports whether t is clearly better than other, or no larger and as
// often right.
func (t Trial) beats(other Trial) bool {
	return !other.asGoodAs(t) || t.Leaves() <= other.Leaves() && floats.Sum(t.errors) <= floats.Sum(other.errors)
}
