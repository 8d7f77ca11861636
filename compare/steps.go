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
	// missed lists the decisions that the brain could not give, and no rule has set aside.
	missed []miss
	// open is the evidence of the decisions that no rule has set aside.
	open float64
}

// A miss is a step in brief.
type miss struct {
	step, spot int32
	deed
	evidence float64
}

// indexSteps must be called whenever the steps change, or rules are dropped.
func (a *auditor) indexSteps() {
	x := stepIndex{bySpot: slices.Grow(a.index.bySpot[:0], len(a.steps))[:len(a.steps)], starts: make([]int32, len(a.program.Nodes)+2)}
	x.spots, x.unlikely = make([]int32, len(a.steps)), make([]bool, len(a.steps))
	for i := range a.steps {
		s := &a.steps[i]
		if d := deedOf(&s.Step); s.Strayed() && !s.ruled {
			x.missed = append(x.missed, miss{int32(i), s.Spot, d, s.evidence})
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

// stepsAt yields the steps at some spots.
func (a *auditor) stepsAt(spots []bool) iter.Seq[*step] {
	return func(yield func(*step) bool) {
		for spot, wanted := range spots {
			for at := a.index.starts[spot]; wanted && at < a.index.starts[spot+1]; at++ {
				if !yield(&a.steps[a.index.bySpot[at]]) {
					return
				}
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

// near reports whether a miss may lie in a rule's region, without a look at its step.
func (m *miss) near(r *rule) bool { return r.state != unfold.None || r.scope.has(m.spot) }

// setAside adds a rule, and marks the steps that it covers.
func (a *auditor) setAside(r *rule) {
	a.setRules(append(a.rules, r))
	for _, s := range a.stepsCovered(r) {
		if s.ruled = true; s.Decided {
			a.index.open -= s.evidence
		}
	}
	a.index.missed = slices.DeleteFunc(a.index.missed, func(m miss) bool { return m.near(r) && a.steps[m.step].ruled })
}
