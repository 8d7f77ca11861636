package id3

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

func (r *Result) note(format string, args ...any) {
	r.Notes = append(r.Notes, dataset.Note{Text: fmt.Sprintf(format, args...)})
}

func (r *Result) warn(format string, args ...any) {
	r.Notes = append(r.Notes, dataset.Note{Text: fmt.Sprintf(format, args...), Warning: true})
}

// little is a share of accuracy that is hardly worth having.
const little = 0.02

// remark notes what may make the tree mean less than it seems to. last holds each
// decision's previous action, or is nil.
func (l *learned) remark(r *Result, root *tree.Node, last []int16) {
	const fewRows = 30
	switch {
	case l.Actions == 1:
		r.warn("every row has the action %q, so there is nothing to choose between", l.Names[0])
	case l.Size() < fewRows:
		if l.Prune == PruneAuto && r.TrainingAccuracy < 1 {
			r.warn("so few rows can vouch for few branches; to fit them all use --prune none, or --table if they are rules")
		}
	case l.MaxLeaves != 1 && l.explainsLittle(r, root):
		r.warn("the inputs explain next to nothing: on held-out rows the tree is right %.1f%% of the time, and always %q is right %.1f%%; log what the choice depends on",
			100*r.Accuracy, r.Baselines.CommonestAction, 100*r.Baselines.Commonest)
	}
	repeat := r.Baselines.Repeat
	switch {
	case repeat == nil:
	case !slices.ContainsFunc(l.Table.Inputs, isPrevious):
		const much = 0.05
		if l.Table.Started != nil && l.gainFrom(last, root) > much {
			r.note("actions follow each other in combos, which show here as dice; --previous lets the tree learn them")
		}
	case *repeat > 0.5 && r.Accuracy < *repeat+little && *r.AccuracyOnChanges < 0.5 &&
		slices.ContainsFunc(r.Importance, func(i Importance) bool { return i.Input == runtime.PreviousAction }):
		r.warn("the tree mostly repeats the last action, which alone is right %.1f%% of the time; where the action changes, the tree is right %.1f%%",
			100**repeat, 100**r.AccuracyOnChanges)
	}
}

// remarkOnSample says when the held-out figures are those of far smaller trees.
func (l *learned) remarkOnSample(r *Result) {
	if l.Plan.Partial && float64(l.Tree.Leaves()) > 2*l.Chosen.Leaves() && r.TrainingAccuracy > r.Accuracy+little {
		r.note("the held-out figures are of far smaller trees, from a sample of %s; this one grew on from all rows, so judge it with eval, on other play",
			wording.Counted(l.Plan.Sample.Len(), "row"))
	}
}

// explainsLittle reports whether a tree is hardly better than a guess. One that
// does not change the likeliest action may still tell different odds apart.
func (l *learned) explainsLittle(r *Result, root *tree.Node) bool {
	var left score.Bits
	root.Walk(func(n *tree.Node) {
		if n.IsLeaf() {
			left += n.Loss
		}
	})
	const someOfIt = 0.1
	tellsOdds := l.Prune == PruneAuto && left.Float() < (1-someOfIt)*root.Loss.Float()
	return !tellsOdds && (l.Balance && root.IsLeaf() || !l.Balance && r.Accuracy < r.Baselines.Commonest+little && r.Accuracy < 1-little)
}

// gainFrom returns about how much accuracy a tree would gain if each leaf knew the
// previous action. Each row is foreseen from the rows before it alone.
func (l *learned) gainFrom(last []int16, root *tree.Node) float64 {
	const enough = 20_000
	type situation struct {
		leaf *tree.Node
		last int16
	}
	type pair struct {
		situation
		label uint16
	}
	seen, likeliest := map[pair]int{}, map[situation]uint16{}
	gain, rows := 0, min(l.Len(), enough)
	for row, label := range l.Labels[:rows] {
		s := situation{root.Find(l.Matrix, int32(row)), last[row]}
		if likeliest[s] == label {
			gain++
		}
		if s.leaf.Counts.Top() == int(label) {
			gain--
		}
		if seen[pair{s, label}]++; seen[pair{s, label}] > seen[pair{s, likeliest[s]}] {
			likeliest[s] = label
		}
	}
	return float64(gain) / float64(rows)
}
