package compare

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/unfold"
)

// A rule is a region in which play does something that the design does not: the
// rows that come to some of its nodes with their inputs in a box.
type rule struct {
	deed
	scope scope
	// box is over all of the log's inputs.
	box region.Box
}

// A deed is what a missed row did: an action, or coming to a state.
type deed struct{ action, state int32 }

func deedOf(s *replay.Step) deed {
	if s.WrongState {
		return deed{unfold.None, s.State}
	}
	return deed{s.Action, unfold.None}
}

// A scope is a run of nodes: one with all under it, or the branches of an "if"
// from one on.
type scope struct{ from, to int32 }

func (s scope) has(node int32) bool { return uint32(node-s.from) < uint32(s.to-s.from) }

// spot returns the node by which a step is placed: for a transition, the root of
// the state that it began in.
func (a *auditor) spot(d deed, s *replay.Step) int32 {
	if d.state != unfold.None {
		return a.program.States[s.Before[0].State].Root
	}
	return s.Spot
}

func (a *auditor) within(r *rule, spot, row int32) bool {
	if !r.scope.has(spot) {
		return false
	}
	for _, t := range r.box {
		if !t.Set.Contains(a.log.Value(t.Input, row)) {
			return false
		}
	}
	return true
}

func (a *auditor) covers(r *rule, s *replay.Step) bool {
	return (r.state != unfold.None) == s.WrongState && a.within(r, a.spot(r.deed, s), s.Row)
}

// ruleOver returns the first rule that covers a step, or -1.
func (a *auditor) ruleOver(s *replay.Step) int {
	spot := s.Spot
	if s.WrongState {
		spot = a.spot(deedOf(s), s)
	}
	for _, i := range a.near[spot] {
		if a.covers(a.rules[i], s) {
			return i
		}
	}
	return -1
}

func (a *auditor) setRules(rules []*rule) {
	a.rules, a.near = rules, make([][]int, len(a.program.Nodes))
	for i, r := range rules {
		for id := r.scope.from; id < r.scope.to; id++ {
			a.near[id] = append(a.near[id], i)
		}
	}
}

// minDeeds is the fewest missed decisions that make a rule.
const minDeeds = 6

// dropDrafts gives up the rules that were found before the last edit, so that they
// are found again in the mended program, where they may be simpler. It returns
// the steps that are set aside no longer.
func (a *auditor) dropDrafts() (freed []int32) {
	before := len(a.rules)
	if a.setRules(slices.DeleteFunc(a.rules, func(r *rule) bool { return len(r.box) > 0 })); len(a.rules) == before {
		return nil
	}
	for i := range a.steps {
		if s := &a.steps[i]; s.ruled && a.ruleOver(&s.Step) < 0 {
			s.ruled, freed = false, append(freed, int32(i))
		}
	}
	a.indexSteps()
	return freed
}

// addRules looks for a pattern in the commonest deeds that are missed, and keeps
// those that beat the edits.
func (a *auditor) addRules(edits []edit) {
	const mostFailures = 3
	if a.exhausted && len(a.rules) == maxRules {
		return
	}
	rivals := a.bestShifts(edits)
	failed := map[deed]bool{}
	for len(failed) < mostFailures && a.ctx.Err() == nil {
		d, ok := a.commonestMiss(failed, rivals)
		if !ok {
			return
		}
		r := a.newGrower(d).find()
		if r == nil || !a.beats(r, rivals, len(edits) > 0) || !a.fitsFrames(r) {
			failed[d] = true
			continue
		}
		if len(a.rules) == maxRules {
			a.exhausted = true
			return
		}
		a.setAside(r)
	}
}

// bestShifts returns for each step the most that any edit gains there, less that
// step's part of what the edit loses on other decisions.
func (a *auditor) bestShifts(edits []edit) []float64 {
	best := make([]float64, len(a.steps))
	for _, e := range edits {
		var gross, net float64
		for _, ef := range e.effects {
			if s := &a.steps[ef.step]; s.Decided {
				gross, net = gross+max(0, ef.shift)*s.evidence, net+ef.shift*s.evidence
			}
		}
		for _, ef := range e.effects {
			best[ef.step] = max(best[ef.step], ef.shift*max(0, ratio(net, gross)))
		}
	}
	return best
}

// commonestMiss returns the deed with the most misses that no edit mends in full.
func (a *auditor) commonestMiss(but map[deed]bool, rivals []float64) (deed, bool) {
	mended := 0.9 * math.Log(1/a.noise)
	counts := map[deed]float64{}
	for _, m := range a.index.missed {
		if rivals[m.step] < mended {
			counts[m.deed] += m.evidence
		}
	}
	maps.DeleteFunc(counts, func(d deed, _ float64) bool { return but[d] })
	if len(counts) == 0 {
		return deed{}, false
	}
	best := slices.MaxFunc(slices.Collect(maps.Keys(counts)), func(x, y deed) int {
		return cmp.Or(cmp.Compare(counts[x], counts[y]), cmp.Compare(y.action, x.action), cmp.Compare(y.state, x.state))
	})
	return best, counts[best] >= minDeeds
}

// beats reports whether a rule explains its decisions clearly better than the
// edits do. pending says that there are edits.
func (a *auditor) beats(r *rule, rivals []float64, pending bool) bool {
	const clearly, unruly = 1.3, 0.25
	var steps []*step
	var inside, outside tally // of misses that no edit mends
	rival := 0.0
	for i, s := range a.stepsCovered(r) {
		if s.Decided {
			steps, inside.all, rival = append(steps, s), inside.all+s.evidence, rival+s.evidence*rivals[i]
		}
	}
	outside.all = a.index.open - inside.all
	for _, m := range a.index.missed {
		if rivals[m.step] == 0 && m.near(r) && a.covers(r, &a.steps[m.step].Step) {
			inside.did += m.evidence
		} else if rivals[m.step] == 0 {
			outside.did += m.evidence
		}
	}
	switch {
	case rival > 0 && outside.rate() > unruly && inside.rate() < 1-unruly:
		return false // where play strays everywhere, a rule beats any edit by fitting the noise
	case rival == 0 && pending && inside.rate() < 1-unruly:
		return false // a sprinkling of misses may go once the edits are made
	}
	return a.gainAtOwnOdds(steps) > clearly*rival
}

// fitsFrames reports whether a rule also gains on all of its rows, in a log of
// frames. Those on which the action changes are no fair sample of them.
func (a *auditor) fitsFrames(r *rule) bool {
	if !a.log.Runs || r.state != unfold.None {
		return true
	}
	var inside []*step
	for _, s := range a.stepsCovered(r) {
		inside = append(inside, s)
	}
	return a.gainAtOwnOdds(inside) >= leastRowGain*float64(len(inside))
}

func (a *auditor) gainAtOwnOdds(steps []*step) (gain float64) {
	var played spread
	for _, s := range steps {
		played = played.plus(s.Action, a.log.Weight(s.Row))
		gain -= a.log.Weight(s.Row) * math.Log(s.Odds+a.noise)
	}
	rows := played.total()
	for _, c := range played {
		gain += c.odds * math.Log(c.odds/rows+a.noise)
	}
	return gain
}
