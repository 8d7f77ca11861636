package replay

import (
	"slices"

	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// A Verdict is how a row looks to a brain.
type Verdict struct {
	// Odds is how likely the brain was to give the row; 0 if it could not.
	Odds float64
	// Fair says that Odds can be taken at its word. It cannot where an action
	// that was rolled again would look like one that goes on, where a timer may
	// or may not have run out, or just after the brain was lost.
	Fair bool
}

// How far a log's clock may be off, as a share of each time.
const (
	clockSlack   = 0.02
	unknownSlack = 1e12
)

// unlikely weighs the results that were not needed to explain a row.
const unlikely = 1e-3

var anyResult = []runtime.Result{runtime.Success, runtime.Failure, runtime.Running}

// results returns how the previous action may have stood, the likeliest first.
func (f *Follower) results(s *Step) []runtime.Result {
	switch l := f.Log; {
	case s.Previous == unfold.None:
		return anyResult[:1]
	case l.Results != nil:
		i := slices.Index(anyResult, l.Results[s.Row])
		return anyResult[i : i+1]
	case l.Started == nil && f.forgets:
		return anyResult[:1]
	case l.Started == nil, l.Started[s.Row] && s.Action != s.Previous:
		return anyResult
	case l.Started[s.Row]:
		return anyResult[:2]
	}
	return anyResult[2:]
}

func (s *Step) fits(o *unfold.Outcome) bool {
	return o.Action == s.Action && (s.State == unfold.None || o.State == s.State)
}

// Load makes a row's inputs those that [Follower.Judge] uses.
func (f *Follower) Load(row int32) {
	f.Entry, f.other.Entry = unfold.None, unfold.None
	f.load(row)
}

// LoadFrom is [Follower.Load], but quicker if a follower of the same tests has the row.
func (f *Follower) LoadFrom(other *Follower, row int32) {
	if other.loaded != row {
		f.Load(row)
		return
	}
	f.Entry, f.other.Entry, f.loaded = unfold.None, unfold.None, row
	copy(f.In, other.In)
}

func (f *Follower) load(row int32) {
	f.loaded = row
	f.Log.Load(f.In, f.tested, row)
}

// Expect speeds up the judging of a few dozen scattered rows.
func (f *Follower) Expect(rows []int32) { f.blocks[0].fetched += f.router().fetch(rows, 1) }

// Lasting returns guesses that equal some and never change, or nil if those would
// have to be copied.
func (f *Follower) Lasting(guesses []Guess) []Guess {
	g := &guesses[0]
	if len(guesses) > 1 || g.State != 0 || g.Leaf == unfold.None || g.Odds != 1 || len(g.Timers)+len(g.Marks)+len(g.rolls) > 0 {
		return nil
	}
	return f.router().sure[g.Leaf : g.Leaf+1 : g.Leaf+1]
}

// Forgets reports whether nothing outlasts a tick but the running leaf, which any
// change of branch cuts short.
func (f *Follower) Forgets() bool { return f.forgets }

// JudgeIf is [Follower.Judge] under a change to a test that the step's tick asked,
// or to a knob. It loads the step's row if it must, and leaves Outcomes and WhatIf unspecified.
func (f *Follower) JudgeIf(s *Step, change unfold.WhatIf) Verdict {
	if f.forgets && change.Knob == unfold.None && len(s.Before) == 1 {
		if action := f.router().actionAfter(change.Test, change.Answer, s.Row); action != unfold.None {
			return Verdict{float64(bit(action == s.Action)), true}
		}
	}
	if f.loaded != s.Row || f.Entry != unfold.None {
		f.Load(s.Row)
	}
	f.WhatIf = change
	return f.Judge(s)
}

// Judge ticks the brain on the loaded inputs from the memories before a step. It
// leaves in Outcomes those of the first result that explains the step, or else
// of the likeliest result.
func (f *Follower) Judge(s *Step) Verdict {
	results := f.results(s)
	for _, result := range results {
		f.tick(s, result)
		if odds := f.fit(s); odds > 0 {
			f.result = result
			return Verdict{odds, f.fair(s, result)}
		}
		if f.forgets {
			return Verdict{Fair: true}
		}
	}
	if len(results) > 1 {
		f.tick(s, results[0])
	}
	return Verdict{Fair: true}
}

func (f *Follower) tick(s *Step, result runtime.Result) {
	f.Outcomes, f.origins = f.Outcomes[:0], f.origins[:0]
	for i := range s.Before {
		first := len(f.Outcomes)
		f.Outcomes = f.Tick(f.Outcomes, &s.Before[i].Memory, result)
		for j := first; j < len(f.Outcomes); j++ {
			f.Outcomes[j].Odds *= s.Before[i].Odds
			f.origins = append(f.origins, i)
		}
	}
}

func (f *Follower) fit(s *Step) float64 {
	odds := 0.0
	for i := range f.Outcomes {
		if s.fits(&f.Outcomes[i]) {
			odds += f.Outcomes[i].Odds
		}
	}
	return odds
}

func (f *Follower) fair(s *Step, result runtime.Result) bool {
	l := f.Log
	switch {
	case len(f.Outcomes) == 1:
		return true
	case s.Lost, !s.Decided, slices.ContainsFunc(f.Outcomes, func(o unfold.Outcome) bool { return o.Vague }):
		return false
	case s.Previous == unfold.None, l.Results != nil && result != runtime.Running, l.Results == nil && l.Started == nil && !l.Runs:
		return true
	}
	// The previous action may have been running. Had the brain then rolled it
	// again, or without "started" gone on with it, the log would not show that.
	f.other.WhatIf = f.WhatIf
	for i := range s.Before {
		f.spare = f.other.Tick(f.spare[:0], &s.Before[i].Memory, runtime.Running)
		if slices.ContainsFunc(f.spare, func(o unfold.Outcome) bool { return o.Action == s.Previous && (l.Runs || len(o.Rolls) > 0) }) {
			return false
		}
	}
	return true
}
