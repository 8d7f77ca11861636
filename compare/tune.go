package compare

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/runtime"
)

// A Tuning is a design fitted to play.
type Tuning struct {
	// Changes are in the order of their lines.
	Changes []Change `json:"changes"`
	// Before and After are the agreement with the log: wherever the design
	// decides, the odds that it shares with the play there.
	Before float64 `json:"agreement_before"`
	After  float64 `json:"agreement_after"`
	// Suggestion is the new branch that would help most, if any would. It has
	// not been applied.
	Suggestion *Finding `json:"suggestion"`
	// Left are the other findings that no number can mend.
	Left    []Finding `json:"left"`
	Caveats []string  `json:"caveats,omitempty"`
	// Brain is the design with the changes. design.Rewrite puts them into its text.
	Brain *runtime.Brain `json:"-"`
}

// A Change is one number that [Tune] has rewritten.
type Change struct {
	Line int     `json:"line"`
	From float64 `json:"from"`
	To   float64 `json:"to"`
	// Kind is MovedThreshold or ChangedOdds.
	Kind Kind `json:"kind"`
	// Name is the constant, the input, or the branch of a "random"; "time" for a timer.
	Name string  `json:"name"`
	Rows float64 `json:"rows"`
}

// Tune rewrites the thresholds, times and weights of a design that a log clearly
// contradicts: those that [Audit] reports. A constant moves once, for all its uses.
func Tune(ctx context.Context, design *runtime.Brain, log *dataset.Table) (*Tuning, error) {
	r, err := replayBrain(ctx, design, log)
	if err != nil {
		return nil, err
	}
	c := r.audit().count()
	t := &Tuning{Changes: []Change{}, Left: []Finding{}, Before: r.agreement(), Caveats: c.caveats(), Brain: design}
	for _, f := range c.findings() {
		switch {
		case f.Threshold != nil:
			t.Changes = append(t.Changes, c.moveKnob(f))
		case f.Shares != nil:
			t.Changes = append(t.Changes, c.weighDie(f)...)
		case f.Branch != "" && t.Suggestion == nil:
			t.Suggestion = &f.Finding
		default:
			t.Left = append(t.Left, f.Finding)
		}
	}
	slices.SortStableFunc(t.Changes, func(x, y Change) int { return cmp.Compare(x.Line, y.Line) })
	if t.After = t.Before; len(t.Changes) == 0 {
		return t, ctx.Err()
	}
	if t.Brain, err = runtime.New(*c.design.Def); err != nil {
		return nil, err
	}
	if r, err = replayBrain(ctx, t.Brain, log); err != nil {
		return nil, err
	}
	t.After = r.agreement()
	return t, ctx.Err()
}

// moveKnob writes a moved threshold into the design's definition.
func (c *census) moveKnob(f finding) Change {
	knob, to := &c.design.Knobs[f.id], f.Threshold.To
	if knob.Source != nil {
		knob.Source.Value = to
	} else {
		c.design.Def.Consts[f.id].Value = to
	}
	return Change{f.Line, knob.Value, to, MovedThreshold, cmp.Or(knob.Const, f.Threshold.Input, "time"), f.Rows}
}

// weighDie writes changed odds into the design's definition.
func (c *census) weighDie(f finding) []Change {
	branches := c.design.Dice[f.id].Source.Branches
	sum := 0
	for _, b := range branches {
		sum += b.Weight
	}
	var changes []Change
	for i, weight := range roundWeights(f.Shares, sum) {
		if weight != branches[i].Weight {
			changes = append(changes, Change{f.Shares[i].Line, float64(branches[i].Weight), float64(weight), ChangedOdds, f.Shares[i].Name, f.Rows})
			branches[i].Weight = weight
		}
	}
	return changes
}

// roundWeights returns the roundest weights that the play allows, with the sum
// that the designer gave them if that will do.
func roundWeights(shares []Share, sum int) []int {
	type scale struct {
		sum, step int
		// room is how much of each interval may be used.
		room float64
	}
	scales := []scale{{100, 5, 1}, {100, 1, 1}, {1000, 1, 1}}
	switch {
	case sum < 100:
		scales = slices.Insert(scales, 0, scale{sum, 1, 0.75})
	case sum > 100 && sum%20 == 0:
		scales = slices.Insert(scales, 0, scale{sum, sum / 20, 1}, scale{sum, 1, 1})
	}
	var weights []int
	for _, s := range scales {
		weights = apportion(shares, s.sum, s.step)
		fits := true
		for i, share := range shares {
			off := float64(weights[i])/float64(s.sum) - share.Played
			fits = fits && s.room*(share.Low-share.Played)-tie <= off && off <= s.room*(share.High-share.Played)+tie
		}
		if fits {
			break
		}
	}
	return weights
}

// apportion shares out sum in steps, by the largest remainders.
func apportion(shares []Share, sum, step int) []int {
	weights, left := make([]int, len(shares)), sum
	owed := make([]float64, len(shares))
	for i, s := range shares {
		weights[i] = int(math.Floor(s.Played*float64(sum/step))) * step
		owed[i], left = s.Played*float64(sum)-float64(weights[i]), left-weights[i]
	}
	for ; left > 0; left -= step {
		i := slices.Index(owed, slices.Max(owed))
		weights[i], owed[i] = weights[i]+step, owed[i]-float64(step)
	}
	return weights
}

// agreement groups the log's decisions by the leaves that the program could end
// on, and returns the odds that it shares with the play in each group.
func (r *replayer) agreement() float64 {
	type group struct{ designed, played spread }
	type groups map[uint64]group
	all := groups{}
	for _, part := range gather(r, r.stretches, func(*replay.Follower) groups { return groups{} }, func(gs groups, f *replay.Follower, s *replay.Step) {
		if !s.Decided && !r.log.Runs {
			return
		}
		key, weight := signature(f.Outcomes), r.log.Weight(s.Row)
		g := gs[key]
		g.played = g.played.plus(s.Action, weight)
		if s.Odds > 0 && !s.Fair {
			g.designed = g.designed.plus(s.Action, weight)
		} else {
			for i := range f.Outcomes {
				g.designed = g.designed.plus(f.Outcomes[i].Action, weight*f.Outcomes[i].Odds)
			}
		}
		gs[key] = g
	}) {
		for key, g := range part {
			all[key] = group{all[key].designed.sum(g.designed), all[key].played.sum(g.played)}
		}
	}
	var shared, rows float64
	for _, key := range slices.Sorted(maps.Keys(all)) {
		shared, rows = shared+all[key].designed.shared(all[key].played), rows+all[key].played.total()
	}
	return ratio(shared, rows)
}
