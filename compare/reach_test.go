package compare

import (
	"cmp"
	"slices"
	"testing"
)

func TestListingMissesLastChangesNoEffect(t *testing.T) {
	const bar = 12
	byStep := func(a, b effect) int { return cmp.Compare(a.step, b.step) }
	for seed := range uint64(6) {
		r := editedPlay(t, seed)
		a := r.newAuditor()
		a.replay(r.stretches)
		got, want, left := a.tryAll(a.everyTrial(), bar, true), a.tryAll(a.everyTrial(), bar, false), 0
		for trial := range want {
			slices.SortFunc(got[trial], byStep)
			slices.SortFunc(want[trial], byStep)
			if left += len(want[trial]); !slices.Equal(got[trial], want[trial]) {
				t.Errorf("seed %d: trial %d has %d effects, want %d", seed, trial, len(got[trial]), len(want[trial]))
			}
		}
		if left == 0 {
			t.Errorf("seed %d: no trial is left", seed)
		}
	}
}

func TestNoTrialThatFreedStepsWouldWinIsLeftOut(t *testing.T) {
	won := 0
	for seed := range uint64(6) {
		r := editedPlay(t, seed)
		a := r.newAuditor()
		a.replay(r.stretches)
		// The freed misses are the only ones, so no edit could convince without them.
		var freed []int32
		for _, m := range a.index.missed {
			if int(m.spot) < len(a.program.Nodes)/2 {
				freed = append(freed, m.step)
			} else {
				a.steps[m.step].ruled = true
			}
		}
		a.indexSteps()
		gains := func(reaches []reach) []float64 { return each(a.edits(reaches), func(e edit) float64 { return e.gain }) }
		got, want := gains(a.trialsHelpedBy(freed)), gains(a.everyTrial())
		if won += len(want); !slices.Equal(got, want) {
			t.Errorf("seed %d: edits gain %v, want %v", seed, got, want)
		}
	}
	if won == 0 {
		t.Error("no edit won")
	}
}
