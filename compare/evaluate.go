package compare

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// Evaluate scores a brain's likeliest action against each action that began in a
// log. The brain is replayed along each agent's rows, so that after a combo's
// first step it predicts the second. Ties go to the first action by name.
func Evaluate(ctx context.Context, brain *runtime.Brain, log *dataset.Table) (*Evaluation, error) {
	r, err := replayBrain(ctx, brain, log)
	if err != nil {
		return nil, err
	}
	start := func(*replay.Follower) *scores {
		return &scores{confusion: map[[2]int32]float64{}, traffic: make(nodeRows, len(r.program.Nodes))}
	}
	total := start(nil)
	for _, part := range gather(r, r.stretches, start, (*scores).add) {
		total.merge(part)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if total.rows == 0 {
		return nil, errors.New("no action begins on any row of the log")
	}
	return total.evaluation(r), nil
}

type scores struct {
	rows, possible          float64
	changes, rightOnChanges float64
	repeats                 float64
	confusion               map[[2]int32]float64 // by action played and predicted
	traffic                 nodeRows
	odds                    spread
}

func (t *scores) add(f *replay.Follower, s *replay.Step) {
	t.traffic.add(f, s)
	if !f.Log.Decided(int(s.Row)) {
		return
	}
	outcomes := f.Outcomes
	if f.Plain || s.WrongState {
		fresh := f.Fresh(max(0, s.State))
		outcomes = f.Tick(outcomes[:0], &fresh, runtime.Success)
	}
	if s.Odds > 0 && slices.ContainsFunc(outcomes, isVague) {
		// The log alone can say whether a timer ran out on this very row.
		outcomes = slices.DeleteFunc(outcomes, func(o unfold.Outcome) bool { return f.Place(&o.Memory) != s.Place })
	}
	t.odds = t.odds.of(outcomes)
	weight, predicted := f.Log.Weight(s.Row), t.odds.likeliest(f.Log.Actions)
	t.rows += weight
	t.confusion[[2]int32{s.Action, predicted}] += weight
	if slices.ContainsFunc(t.odds, func(c chance) bool { return c.action == s.Action }) {
		t.possible += weight
	}
	if s.Action == s.Previous {
		t.repeats += weight
	} else if t.changes += weight; predicted == s.Action {
		t.rightOnChanges += weight
	}
}

// likeliest breaks ties as [runtime.Brain.Decide] does.
func (s spread) likeliest(actions []string) int32 {
	best := s[0]
	for _, c := range s[1:] {
		if c.odds > best.odds+tie || c.odds >= best.odds-tie && (best.action == unfold.None || actions[c.action] < actions[best.action]) {
			best = c
		}
	}
	return best.action
}

func (t *scores) merge(part *scores) {
	t.rows, t.possible, t.repeats = t.rows+part.rows, t.possible+part.possible, t.repeats+part.repeats
	t.changes, t.rightOnChanges = t.changes+part.changes, t.rightOnChanges+part.rightOnChanges
	for cell, rows := range part.confusion {
		t.confusion[cell] += rows
	}
	floats.Add(t.traffic, part.traffic)
}

func (t *scores) evaluation(r *replayer) *Evaluation {
	played, predicted := map[int32]float64{}, map[int32]float64{}
	var order []int32
	for cell := range t.confusion {
		order = append(order, cell[:]...)
	}
	slices.Sort(order)
	order = slices.Compact(order)
	for _, a := range order {
		for _, b := range order {
			played[a] += t.confusion[[2]int32{a, b}]
			predicted[a] += t.confusion[[2]int32{b, a}]
		}
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(played[b], played[a]) })
	e := &Evaluation{
		Rows: t.rows, Possible: t.possible / t.rows, Changes: t.changes, AccuracyOnChanges: ratio(t.rightOnChanges, t.changes),
		Baselines: Baselines{Commonest: played[order[0]] / t.rows, Repeat: t.repeats / t.rows},
		Traffic:   t.traffic.byLine(r.program),
	}
	for _, a := range order {
		right := t.confusion[[2]int32{a, a}]
		e.Accuracy += right
		e.Actions = append(e.Actions, ActionScore{actionName(r.log.Actions, a), played[a], ratio(right, played[a]), ratio(right, predicted[a])})
		e.Confusion = append(e.Confusion, each(order, func(b int32) float64 { return t.confusion[[2]int32{a, b}] }))
	}
	e.Accuracy /= t.rows
	return e
}

func ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

func isVague(o unfold.Outcome) bool { return o.Vague }
