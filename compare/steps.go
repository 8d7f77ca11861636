package compare

import (
	"iter"
	"slices"

	"github.com/playtree/playtree/internal/unfold"
)

// A stepIndex finds some of an auditor's steps without reading them all.
type stepIndex struct {
	// bySpot lists the steps in the order of their spots; those of node id begin
	// at starts[id].
	bySpot, starts []int32
	// By step: its spot, and whether the brain could not give it.
	spots    []int32
	unlikely []bool
	// missed lists the decisions that the brain could not give.
	missed []int32
	// open is the evidence of the decisions that no rule has set aside.
	open float64
}

// indexSteps must be called whenever the steps change, or rules are dropped.
func (a *auditor) indexSteps() {
	x := stepIndex{bySpot: slices.Grow(a.index.bySpot[:0], len(a.steps))[:len(a.steps)], starts: make([]int32, len(a.program.Nodes)+2)}
	x.spots, x.unlikely = make([]int32, len(a.steps)), make([]bool, len(a.steps))
	for i := range a.steps {
		s := &a.steps[i]
		if s.Strayed() {
			x.missed = append(x.missed, int32(i))
		}
		if s.Decided && !s.ruled {
			x.open += s.evidence
		}
		x.spots[i], x.unlikely[i] = s.Spot, s.Odds == 0
		x.starts[s.Spot+2]++
	}
	for id := 1; id < len(x.starts); id++ {
		x.starts[id] += x.starts[id-1]
	}
	for i, spot := range x.spots {
		x.bySpot[x.starts[spot+1]] = int32(i)
		x.starts[spot+1]++
	}
	a.index = x
}

// stepsWithin yields the steps that lie in a rule's region, and that no rule has set aside.
func (a *auditor) stepsWithin(r *rule) iter.Seq2[int32, *step] {
	near := a.index.bySpot
	if r.state == unfold.None {
		near = near[a.index.starts[r.scope.from]:a.index.starts[r.scope.to]]
	}
	return func(yield func(int32, *step) bool) {
		for _, i := range near {
			if s := &a.steps[i]; !s.ruled && a.within(r, a.spot(r.deed, &s.Step), s.Row) && !yield(i, s) {
				return
			}
		}
	}
}

// stepsCovered yields those of [auditor.stepsWithin] that the rule covers.
func (a *auditor) stepsCovered(r *rule) iter.Seq2[int32, *step] {
	return func(yield func(int32, *step) bool) {
		for i, s := range a.stepsWithin(r) {
			if (r.state != unfold.None) == s.WrongState && !yield(i, s) {
				return
			}
		}
	}
}

// openMisses yields the missed decisions that no rule has set aside.
func (a *auditor) openMisses(yield func(int32, *step) bool) {
	for _, i := range a.index.missed {
		if s := &a.steps[i]; !s.ruled && !yield(i, s) {
			return
		}
	}
}

// setAside adds a rule, and marks the steps that it covers.
func (a *auditor) setAside(r *rule) {
	a.setRules(append(a.rules, r))
	for _, s := range a.stepsCovered(r) {
		if s.ruled = true; s.Decided {
			a.index.open -= s.evidence
		}
	}
}
