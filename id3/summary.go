package id3

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/folds"
	"github.com/playtree/playtree/id3/internal/sizing"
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
func (l *learned) summarize() *Result {
	r := &Result{Validation: l.validation(), Notes: []dataset.Note{}}
	r.TrainingAccuracy = l.fitOf(l.Tree).share()
	r.Importance = l.importance(l.Tree)
	last := l.lastActions()
	var all, changes, repeat, commonest tally
	byAction := make([]tally, l.Actions)
	rows := l.Logged()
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
	if l.heldOut(l.Chosen, judge); all.all == 0 {
		judge(0, top, top, 1)
	}
	r.Accuracy = all.share()
	r.Baselines = Baselines{Commonest: commonest.share(), CommonestAction: l.Names[top]}
	if changes.all > 0 {
		r.Baselines.Repeat, r.AccuracyOnChanges = new(repeat.share()), new(changes.share())
	}
	for action, name := range l.Names {
		r.Recall = append(r.Recall, Recall{name, math.Round(rows[action]*1000) / 1000, byAction[action].share()})
	}
	slices.SortStableFunc(r.Recall, func(a, b Recall) int { return cmp.Compare(b.Rows, a.Rows) })
	l.remark(r, l.Tree, last)
	l.remarkOnSample(r)
	return r
}

// heldOut calls judge for each held-out decision of one trial.
func (l *learned) heldOut(t sizing.Trial, judge func(row, label, likeliest int, weight float64)) {
	var last *tree.Node
	var likeliest int
	t.HeldOut(func(row int, leaf *tree.Node, weight float64) {
		if leaf != last {
			last, likeliest = leaf, leaf.Counts.Top()
		}
		label := int(l.Labels[row])
		judge(row, label, likeliest, weight/l.RowWeight[label])
	})
}

// fitOf tallies how a tree does on the rows that it was learned from.
func (l *learned) fitOf(root *tree.Node) (t tally) {
	t.right, t.all = l.Fit(root)
	return t
}

// lastActions returns the label of each decision's agent's previous one, or -1;
// or nil where the order of rows means nothing.
func (l *learned) lastActions() []int16 {
	if !l.Plan.Order.Dependent() && !slices.ContainsFunc(l.Table.Inputs, isPrevious) {
		return nil
	}
	of := func(ids []int32, row int) int32 {
		if ids == nil {
			return 0
		}
		return ids[l.TableRow(row)]
	}
	type track struct{ episode, agent int32 }
	last, latest := make([]int16, l.Len()), map[track]int16{}
	now, action := track{}, int16(-1)
	for row, label := range l.Labels {
		if next := (track{of(l.Table.Episodes, row), of(l.Table.Agents, row)}); next != now {
			latest[now] = action + 1
			now, action = next, latest[next]-1
		}
		last[row], action = action, int16(label)
	}
	return last
}

func (l *learned) validation() Validation {
	v := Validation{Method: "rows", Folds: len(l.Chosen.Trees)}
	l.Chosen.HeldOut(func(int, *tree.Node, float64) { v.Rows++ })
	switch order := l.Plan.Order; {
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

func (l *learned) importance(root *tree.Node) []Importance {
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
	for j, in := range l.Table.Inputs {
		if gains[j] > 0 {
			all = append(all, Importance{in.Name, gains[j] / total})
		}
	}
	slices.SortStableFunc(all, func(a, b Importance) int { return cmp.Compare(b.Share, a.Share) })
	return all
}

// curve returns a point for each size that was tried.
func (l *learned) curve(r *Result) []Point {
	points, trials := []Point{{r.Leaves, r.Accuracy, r.TrainingAccuracy, true}}, []sizing.Trial{}
	for _, t := range l.Sizes {
		leaves := int(math.Round(t.Leaves()))
		if t.Leaves() != l.Chosen.Leaves() && !slices.ContainsFunc(points, func(p Point) bool { return p.Leaves == leaves }) {
			points, trials = append(points, Point{Leaves: leaves}), append(trials, t)
		}
	}
	parallel.Each(len(trials), func(i int) { points[i+1] = l.point(trials[i], points[i+1].Leaves) })
	slices.SortFunc(points, func(a, b Point) int { return a.Leaves - b.Leaves })
	return points
}

func (l *learned) point(t sizing.Trial, leaves int) Point {
	var heldOut, own tally
	l.heldOut(t, func(_, label, likeliest int, weight float64) { heldOut.add(label == likeliest, weight) })
	for _, n := range t.Trees {
		fit := l.fitOf(n)
		own = tally{own.right + fit.right, own.all + fit.all}
	}
	return Point{Leaves: leaves, Accuracy: heldOut.share(), TrainingAccuracy: own.share()}
}

func isPrevious(in *dataset.Column) bool { return in.Name == runtime.PreviousAction }
