package id3

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/folds"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/runtime"
)

// A tally is a share in the making.
type tally struct{ right, all float64 }

func (t *tally) add(right bool, weight float64) {
	if t.all += weight; right {
		t.right += weight
	}
}

func (t tally) share() float64 {
	if t.all == 0 {
		return 0
	}
	return t.right / t.all
}

// summarize measures an outcome, in rows of the log whatever --balance made of
// their weights. It leaves out what takes the brain.
func (l *learner) summarize(o outcome) *Result {
	r := &Result{Validation: l.validation(o), Notes: []dataset.Note{}}
	r.TrainingAccuracy = l.fitOf(o.tree).share()
	r.Importance = l.importance(o.tree)
	last := l.lastActions()
	var all, changes, repeat, commonest tally
	byAction := make([]tally, l.Actions)
	rows := l.rowsOf(l.counts)
	top := slices.Index(rows, slices.Max(rows))
	judge := func(row, label, likeliest int, weight float64) {
		all.add(label == likeliest, weight)
		byAction[label].add(label == likeliest, weight)
		commonest.add(label == top, weight)
		if last != nil && last[row] >= 0 {
			if repeat.add(int(last[row]) == label, weight); int(last[row]) != label {
				changes.add(label == likeliest, weight)
			}
		}
	}
	if l.heldOut(o.trials.folds, o.chosen, judge); all.all == 0 {
		judge(0, top, top, 1)
	}
	r.Accuracy = all.share()
	r.Baselines = Baselines{Commonest: commonest.share(), CommonestAction: l.actions[top]}
	if changes.all > 0 {
		r.Baselines.Repeat, r.AccuracyOnChanges = new(repeat.share()), new(changes.share())
	}
	for action, name := range l.actions {
		r.Recall = append(r.Recall, Recall{name, math.Round(rows[action]*1000) / 1000, byAction[action].share()})
	}
	slices.SortStableFunc(r.Recall, func(a, b Recall) int { return cmp.Compare(b.Rows, a.Rows) })
	l.remark(r, o.tree, last)
	l.remarkOnSample(r, o)
	return r
}

// heldOut calls judge for each held-out row of one trial, with the decision that
// it stands for.
func (l *learner) heldOut(folds []fold, t *trial, judge func(row, label, likeliest int, weight float64)) {
	m := l.plan.Sample
	l.routeHeldOut(folds, t, func(_, leaf *tree.Node, rows []int32) {
		likeliest := leaf.Counts.Top()
		for _, row := range rows {
			label := int(m.Labels[row])
			judge(int(l.plan.Origin[row]), label, likeliest, float64(m.Weight(row))/l.rowWeight[label])
		}
	})
}

// rowsOf converts weights to rows of the log.
func (l *learner) rowsOf(counts score.Counts) []float64 {
	rows := make([]float64, len(counts))
	for action, n := range counts {
		rows[action] = float64(n) / l.rowWeight[action]
	}
	return rows
}

// fitOf tallies how a tree does on the rows that it was learned from.
func (l *learner) fitOf(root *tree.Node) (t tally) {
	root.Walk(func(n *tree.Node) {
		if n.IsLeaf() {
			top := n.Counts.Top()
			for action, weight := range n.Counts {
				t.add(action == top, float64(weight)/l.rowWeight[action])
			}
		}
	})
	return t
}

// lastActions returns the label of each decision's agent's previous one, or -1;
// or nil where the order of rows means nothing.
func (l *learner) lastActions() []int16 {
	if !l.plan.Order.Dependent() && !slices.ContainsFunc(l.table.Inputs, isPrevious) {
		return nil
	}
	of := func(ids []int32, row int) int32 {
		if ids == nil {
			return 0
		}
		return ids[l.tableRow(row)]
	}
	type track struct{ episode, agent int32 }
	last, latest := make([]int16, l.Len()), map[track]int16{}
	now, action := track{}, int16(-1)
	for row, label := range l.Labels {
		if next := (track{of(l.table.Episodes, row), of(l.table.Agents, row)}); next != now {
			latest[now] = action + 1
			now, action = next, latest[next]-1
		}
		last[row], action = action, int16(label)
	}
	return last
}

func (l *learner) validation(o outcome) Validation {
	v := Validation{Method: "rows", Folds: len(o.trials.folds)}
	for _, f := range o.trials.folds {
		v.Rows += len(f.heldOut)
	}
	switch order := l.plan.Order; {
	case v.Folds == 0:
		v.Method, v.Text = "none", "nothing, as there is only one row"
	case order == folds.Episodes:
		v.Method, v.Text = "episodes", "whole episodes"
	case order == folds.Frames:
		v.Method, v.Text = "runs", "long runs of rows, as neighbouring rows are alike"
	case order == folds.SortedByAction:
		v.Text = "random rows, as the log is only sorted by action"
	case order == folds.Listed:
		v.Text = "random rows, as the log only lists its cases in order"
	default:
		v.Text = "random rows, as they look independent"
	}
	return v
}

func (l *learner) importance(root *tree.Node) []Importance {
	gains, total := make([]float64, len(l.Columns)), 0.0
	root.Walk(func(n *tree.Node) {
		if n.IsLeaf() || n.Fixed {
			return
		}
		gain := n.Loss
		for _, kid := range n.Kids {
			gain -= kid.Loss
		}
		bits := max(gain, 1).Float()
		gains[n.Split.Column], total = gains[n.Split.Column]+bits, total+bits
	})
	all := []Importance{}
	for j, in := range l.table.Inputs {
		if gains[j] > 0 {
			all = append(all, Importance{in.Name, gains[j] / total})
		}
	}
	slices.SortStableFunc(all, func(a, b Importance) int { return cmp.Compare(b.Share, a.Share) })
	return all
}

// curve returns a point for each size that was tried.
func (l *learner) curve(o outcome, r *Result) []Point {
	points, trials := []Point{{r.Leaves, r.Accuracy, r.TrainingAccuracy, true}}, []*trial{}
	for step := 0; step < len(o.trials.all) && len(o.trials.folds) > 0; step++ {
		t := &o.trials.all[step]
		leaves := int(math.Round(t.leaves()))
		if t.leaves() != o.chosen.leaves() && !slices.ContainsFunc(points, func(p Point) bool { return p.Leaves == leaves }) {
			points, trials = append(points, Point{Leaves: leaves}), append(trials, t)
		}
	}
	parallel.Each(len(trials), func(i int) { points[i+1] = l.point(o.trials.folds, trials[i], points[i+1].Leaves) })
	slices.SortFunc(points, func(a, b Point) int { return a.Leaves - b.Leaves })
	return points
}

func (l *learner) point(folds []fold, t *trial, leaves int) Point {
	var heldOut, own tally
	l.heldOut(folds, t, func(_, label, likeliest int, weight float64) { heldOut.add(label == likeliest, weight) })
	for _, n := range t.trees {
		fit := l.fitOf(n)
		own = tally{own.right + fit.right, own.all + fit.all}
	}
	return Point{Leaves: leaves, Accuracy: heldOut.share(), TrainingAccuracy: own.share()}
}

func isPrevious(in *dataset.Column) bool { return in.Name == runtime.PreviousAction }
