package id3

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/sizing"
	"github.com/playtree/playtree/id3/internal/solo"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/parallel"
)

// A tally is a share in the making.
type tally struct{ right, all float64 }

func (t *tally) add(right bool, weight float64) {
	if t.all += weight; right {
		t.right += weight
	}
}

func (t tally) share() float64 { return odds.Ratio(t.right, t.all) }

// result returns the brain with its figures, in rows of the log whatever --balance made of
// their weights.
func (l *learned) result() (r *Result, err error) {
	r = &Result{
		Brain: l.brain, Verdict: l.verdict, Lag: l.lag(), Delay: l.delay(), Period: max(l.found.Period, 1),
		Decisions: l.choices, SetAside: l.misleading, Strays: l.choices - l.misleading - l.Len(),
		OwnMemory: l.found.Play != nil, Validation: l.validation(), Importance: l.importance(), Notes: []dataset.Note{},
	}
	r.Leaves, r.Depth = size(l.writer.def)
	l.measure(r)
	if r.TrainingAccuracy = l.fitOf(l.Tree); r.OwnMemory {
		if err := l.playBack(r); err != nil {
			return nil, err
		}
	}
	r.Curve = l.curve(r)
	l.remark(r)
	return r, nil
}

// measure fills in the figures of the verdict.
func (l *learned) measure(r *Result) {
	t := l.found.Table
	names := slices.Concat(t.Action.Values, t.Action.Unlisted)
	rows := make([]float64, len(names))
	for row := range t.Len() {
		if weight := 1.0; t.Decided(row) || r.OwnMemory && t.Chosen(row) {
			if t.Weights != nil {
				weight = t.Weights[row]
			}
			rows[t.Action.Code(row)] += weight
		}
	}
	order := slices.DeleteFunc(lists.Range(len(names)), func(code int32) bool { return rows[code] == 0 })
	slices.SortFunc(order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(rows[b], rows[a]), cmp.Compare(names[a], names[b]))
	})
	top, last := int(order[0]), l.lastActions()
	var all, changes, repeat, commonest tally
	byAction := make([]tally, len(names))
	for _, j := range l.judged {
		action := t.Action.Code(int(j.row))
		all.add(j.right, j.weight)
		byAction[action].add(j.right, j.weight)
		commonest.add(action == top, j.weight)
		if last != nil && last[j.row] >= 0 {
			if repeat.add(int(last[j.row]) == action, j.weight); int(last[j.row]) != action {
				changes.add(j.right, j.weight)
			}
		}
	}
	if all.all == 0 {
		all, commonest, byAction[top] = tally{1, 1}, tally{1, 1}, tally{1, 1}
	}
	r.Accuracy, r.Baselines = all.share(), Baselines{Commonest: commonest.share(), CommonestAction: names[top]}
	if changes.all > 0 {
		r.Baselines.Repeat, r.AccuracyOnChanges = new(repeat.share()), new(changes.share())
	}
	for _, code := range order {
		r.Recall = append(r.Recall, Recall{names[code], math.Round(rows[code]*1000) / 1000, byAction[code].share()})
	}
}

// playBack ticks the finished brain along the log, for the figures that take no folds.
func (l *learned) playBack(r *Result) error {
	p := l.found.Play
	player, err := l.player(r.Brain)
	if err != nil {
		return err
	}
	var own tally
	// These count frames by their action's code plus one.
	played, logged := make([]float64, len(p.Names)+1), make([]float64, len(p.Names)+1)
	for _, rows := range l.ticked() {
		player.Follow(rows, solo.Likeliest, func(row int32, t solo.Tick) {
			own.add(t.Action == p.Action(row) && !t.Lucky, 1)
		})
	}
	player.Forgiven = nil
	for _, rows := range l.ticked() {
		player.Follow(rows, solo.OwnDice, func(row int32, t solo.Tick) {
			played[t.Action+1]++
			logged[p.Action(row)+1]++
		})
	}
	r.TrainingAccuracy = own.share()
	for _, recall := range r.Recall {
		code := slices.Index(p.Names, recall.Action)
		share := Share{Action: recall.Action, Brain: played[code+1] / own.all, Log: logged[code+1] / own.all}
		if p.Fixed[code] {
			share.Seconds = l.writer.seconds(code)
		}
		r.Shares = append(r.Shares, share)
	}
	return nil
}

// heldOut calls judge for each held-out decision of one trial.
func (l *learned) heldOut(t sizing.Trial, judge func(row int, right bool, weight float64)) {
	var last *tree.Node
	var likeliest int
	t.HeldOut(func(row int, leaf *tree.Node, weight float64) {
		if leaf != last {
			last, likeliest = leaf, leaf.Counts.Top()
		}
		label := int(l.Labels[row])
		judge(row, label == likeliest, weight/l.RowWeight[label])
	})
}

// fitOf returns the share of the rows that some trees were learned from which have their leaf's likeliest action.
func (l *learned) fitOf(roots ...*tree.Node) float64 {
	var t tally
	for _, root := range roots {
		for _, leaf := range root.AllLeaves() {
			top := leaf.Counts.Top()
			for _, count := range leaf.Counts {
				t.add(int(count.Action) == top, float64(count.Weight)/l.RowWeight[count.Action])
			}
		}
	}
	return t.share()
}

// lastActions returns, for each row of the table, the action that its agent had
// before it, or -1; or nil where the order of rows means nothing.
func (l *learned) lastActions() []int32 {
	t := l.found.Table
	if l.found.Play == nil && !l.Plan.Order.Dependent() && !slices.ContainsFunc(t.Inputs, choices.IsPrevious) {
		return nil
	}
	last := make([]int32, t.Len())
	for _, rows := range t.Sequences() {
		action := int32(-1)
		for _, row := range rows {
			if last[row] = action; t.Decided(int(row)) || l.found.Play != nil {
				action = int32(t.Action.Code(int(row)))
			}
		}
	}
	return last
}

func (l *learned) validation() Validation {
	v := Validation{Folds: len(l.Chosen.Trees), Rows: len(l.judged)}
	if v.Method, v.Text = l.Plan.Describe(); v.Folds == 0 {
		v.Method, v.Text = "none", "nothing, as there is only one row"
	}
	return v
}

func (l *learned) importance() []Importance {
	all, gains, total := []Importance{}, map[string]float64{}, 0.0
	l.Tree.Walk(func(n *tree.Node) {
		for _, t := range n.Tests() {
			f := l.features[t.Split.Column]
			if !l.writer.tested[f.Key] { // its branches were joined
				continue
			}
			if f.Remembers && t.Wording.Value == 0 && len(f.Of) == 1 { // it asks what holds now
				f = f.Of[0]
			}
			title, bits := l.writer.speller.Title(f.Key), max(n.Gain(), 1).Float()/float64(len(n.Tests()))
			if gains[title] == 0 {
				all = append(all, Importance{Input: title})
			}
			gains[title] += bits
			total += bits
		}
	})
	for i := range all {
		all[i].Share = gains[all[i].Input] / total
	}
	slices.SortStableFunc(all, func(a, b Importance) int { return cmp.Compare(b.Share, a.Share) })
	return all
}

// curve returns a point for each size that was tried.
func (l *learned) curve(r *Result) []Point {
	points, trials := []Point{{r.Leaves, r.Accuracy, l.fitOf(l.Tree), true}}, []sizing.Trial{}
	if r.OwnMemory && len(l.Chosen.Trees) > 0 {
		points[0].Accuracy = l.point(l.Chosen, r.Leaves).Accuracy
	}
	for _, t := range l.Sizes {
		leaves := int(math.Round(t.Leaves()))
		shown := slices.ContainsFunc(points, func(p Point) bool { return p.Leaves == leaves })
		if t.Leaves() != l.Chosen.Leaves() && !shown {
			points, trials = append(points, Point{Leaves: leaves}), append(trials, t)
		}
	}
	parallel.Each(len(trials), func(i int) { points[i+1] = l.point(trials[i], points[i+1].Leaves) })
	slices.SortFunc(points, func(a, b Point) int { return a.Leaves - b.Leaves })
	return points
}

func (l *learned) point(t sizing.Trial, leaves int) Point {
	var heldOut tally
	l.heldOut(t, func(_ int, right bool, weight float64) { heldOut.add(right, weight) })
	return Point{Leaves: leaves, Accuracy: heldOut.share(), TrainingAccuracy: l.fitOf(t.Trees...)}
}
