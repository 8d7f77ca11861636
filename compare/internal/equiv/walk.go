// Package equiv proves two brains equivalent, or finds a script that tells them apart.
//
// Later steps are compared by a breadth-first walk. A point of the walk is what
// each brain may remember, with what odds, after one run of inputs, results and
// actions. Going by the actions seen, and not by the rolls, makes dice before an
// opening move equal to the same dice after it. The brains are equivalent if
// their odds agree on every tick from every point.
package equiv

import (
	"context"
	"slices"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/exact/outcome"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/runtime"
)

const maxScripts = 5

// Known is what has been found of two brains before the walk, which does not show it again.
type Known struct {
	SamePolicy, TransitionsDiffer bool
}

// A Result is what the walk found.
type Result struct {
	Equivalent bool
	Scripts    []Script
	// Unproven is nil unless the walk had to give up.
	Unproven *pair.Unproven
}

// A Script is a shortest run of ticks from a fresh agent, on the last of which the brains differ.
type Script struct {
	Ticks []Tick
	// Odds are of what Labels names.
	Odds   [2]odds.Spread
	Labels []string
	Lines  [2][]int
}

// A Tick is what the game gives both brains, and the action that both give back.
// On a script's last tick there is no such action.
type Tick struct {
	Region region.Region
	// Inputs is an example in the region.
	Inputs runtime.Inputs
	Result runtime.Result
	// Dt is in microseconds.
	Dt int64
	// Label is what the game sees: the action, with any instant steps.
	Action, Label int32
}

// Walk compares the later steps of two brains, as far as so much work allows.
func Walk(ctx context.Context, brains *pair.Pair, known Known, work int) Result {
	a, b := brains.Programs[0], brains.Programs[1]
	if brains.Plain() && (!known.SamePolicy || !a.Dice && !b.Dice) {
		return Result{Equivalent: known.SamePolicy}
	}
	if !known.SamePolicy {
		work /= 4 // there is nothing left to prove
	}
	// Only without time is the search for scripts a proof too.
	timed := isTimed(brains)
	if timed && known.SamePolicy && !a.Early && !b.Early {
		if w := search(ctx, brains, known, work, true); w.doubt == nil && !w.e.GaveUp() {
			return Result{Equivalent: true}
		}
	}
	switch w := search(ctx, brains, known, work, false); {
	case len(w.scripts) > 0:
		return Result{Scripts: w.scripts}
	case w.e.GaveUp():
		const reason = "their later steps can combine in more ways than the work budget allows"
		return Result{Unproven: brains.Unproven(reason, true, func(p *outcome.Program, id int32) bool {
			return p.Nodes[id].Kind == core.Act && (remembers(p) || p.Keeps(id))
		})}
	case w.doubt != nil:
		return Result{Unproven: w.doubt}
	case timed && known.SamePolicy:
		const reason = "only some timings were tried, and none of them tells the brains apart"
		return Result{Unproven: brains.Unproven(reason, false, func(p *outcome.Program, id int32) bool {
			n := &p.Nodes[id]
			return n.Test != core.None && p.Tests[n.Test].Slot != core.None || n.Kind == core.Act && remembers(p)
		})}
	}
	return Result{Equivalent: known.SamePolicy}
}

// remembers reports whether a brain has states, or reads its past.
func remembers(p *outcome.Program) bool { return len(p.States) > 1 || len(p.Readings) > 0 }

func isTimed(brains *pair.Pair) bool {
	a, b := brains.Programs[0], brains.Programs[1]
	return a.Timed || b.Timed || len(a.Readings)+len(b.Readings) > 0
}

// A point is a belief about each brain, and the tick that led there.
type point struct {
	beliefs [2]outcome.Belief
	clock   int64
	from    *point
	tick    Tick
	// played is what the brains remember after the same ticks on real inputs, if such were found.
	played [2]outcome.Belief
}

type walker struct {
	pair  *pair.Pair
	known Known
	work  int
	e     *axes.Exploration
	// players tick the brains on real inputs.
	players [2]*outcome.Machine
	finder  *axes.Finder
	// timed says that time bears on either brain, so that the search for scripts is no proof.
	timed      bool
	repeatable [2]bool

	queue    []*point
	seen     map[string]bool
	reported map[[2]int]bool // by side and line
	scripts  []Script
	labels   *pair.Labels
	proving  bool
	// doubt is nil unless the brains differ somewhere that no script was found for.
	doubt *pair.Unproven

	outcomes [2][]outcome.Outcome
	odds     [2]odds.Spread
}

// search walks until it has enough scripts or, if it is proving, until its first doubt.
// A proof lets timers run out in any order, and "since" be anything.
func search(ctx context.Context, brains *pair.Pair, known Known, work int, proving bool) *walker {
	w := &walker{
		pair: brains, known: known, work: work, e: brains.Explore(work, axes.NoPast), proving: proving,
		labels: pair.NewLabels(brains), seen: map[string]bool{}, reported: map[[2]int]bool{},
	}
	passings := w.deadlines
	if proving {
		w.e, passings = brains.Explore(work, axes.Times), w.anyOrder
	}
	w.finder, w.timed = brains.NewFinder(w.e.Budget), isTimed(brains)
	start := &point{tick: Tick{Action: core.None}}
	for side, p := range brains.Programs {
		start.beliefs[side], start.played[side] = p.Sure(0), p.Sure(0)
		w.players[side], w.repeatable[side] = outcome.NewMachine(p), p.Repeatable()
	}
	w.add(start)
	for len(w.queue) > 0 && !w.done() && ctx.Err() == nil {
		at := w.queue[0]
		w.queue = w.queue[1:]
		for _, time := range passings(at) {
			if !w.e.GaveUp() {
				w.pass(at, time)
			}
		}
	}
	return w
}

// pass follows each result from a point, once some time has gone by.
func (w *walker) pass(from *point, time passing) {
	beliefs := from.beliefs
	for side, m := range w.e.Machines {
		m.Clock, m.Scope.Dt, m.Over = from.clock+time.dt, time.dt, time.over
		if time.over != nil {
			beliefs[side] = m.Settled(beliefs[side], func(s outcome.Span) bool { return slices.Contains(time.over, s) })
		}
	}
	w.step(from, beliefs, Tick{Result: runtime.Success, Dt: time.dt})
	if from.tick.Action != core.None {
		w.step(from, beliefs, Tick{Result: runtime.Failure, Dt: time.dt})
		w.step(from, beliefs, Tick{Result: runtime.Running, Dt: time.dt})
	}
}

func (w *walker) done() bool {
	return len(w.scripts) >= maxScripts || w.proving && w.doubt != nil || w.e.GaveUp()
}

// pointCost is the work of keeping one point, which also bounds the walk's memory.
const pointCost = 200

func (w *walker) add(p *point) {
	key := w.settle(p)
	if w.e.Budget.Spend(8 + len(key)/2); w.seen[key] {
		return
	}
	if p.from != nil && !w.proving && !w.reach(p) {
		// Until real inputs are found for a point, it is followed once all the same, if that can give a proof.
		if key += "?"; w.timed || w.seen[key] {
			return
		}
	}
	w.seen[key], w.queue = true, append(w.queue, p)
	w.e.Budget.Spend(pointCost)
}

// step follows one result and time from a point, over all inputs.
func (w *walker) step(from *point, beliefs [2]outcome.Belief, tick Tick) {
	var isNew bool
	run := func() {
		for side, m := range w.e.Machines {
			w.outcomes[side] = m.Tick(w.outcomes[side][:0], beliefs[side], tick.Result)
			w.e.Budget.Spend(2 * len(w.outcomes[side]))
		}
		w.odds = w.labels.Odds(w.odds, w.outcomes, [2]int32{from.tick.Action, from.tick.Action}, tick.Result)
		isNew = !agree(w.outcomes, w.odds) && (w.known.SamePolicy || !w.policiesDiffer(beliefs))
	}
	w.e.Explore(run, func(r region.Region) {
		switch tick.Region = r; {
		case w.e.GaveUp():
		case isNew:
			w.report(from, tick)
		case w.odds[0].SameActions(w.odds[1]):
			w.goOn(from, tick)
		}
	})
}

// leavesNoTrace reports whether tests alone lead to the running action, and nothing else keeps it running.
func leavesNoTrace(p *outcome.Program, m *outcome.Memory) bool {
	if m.Action == core.None || p.States[m.State].Done != nil || p.Keeps(m.Leaf) {
		return false
	}
	return !p.Actions[m.Action].Commit && p.Lasts(m.Action) == core.None
}

func agree(outcomes [2][]outcome.Outcome, both [2]odds.Spread) bool {
	isVague := func(o outcome.Outcome) bool { return o.Vague }
	if slices.ContainsFunc(outcomes[0], isVague) || slices.ContainsFunc(outcomes[1], isVague) {
		return both[0].SameActions(both[1])
	}
	return both[0].Equal(both[1])
}

// policiesDiffer reports whether the inputs lie in a difference that is listed already.
func (w *walker) policiesDiffer(beliefs [2]outcome.Belief) bool {
	at := max(0, w.pair.StatesAt(beliefs[0][0].State, beliefs[1][0].State))
	var policy [2]odds.Spread
	for side, m := range w.e.Machines {
		policy[side] = m.FirstOdds(w.pair.States[at].Of[side])
	}
	return !policy[0].Equal(policy[1])
}

// goOn adds the point that each thing that the game may see leads to.
func (w *walker) goOn(from *point, tick Tick) {
	for _, c := range w.odds[0] {
		next := &point{from: from, tick: tick, clock: from.clock + tick.Dt}
		next.tick.Label = c.Action
		next.beliefs = w.given(next, w.outcomes)
		next.tick.Action = next.beliefs[0][0].Action
		for side, p := range w.pair.Programs {
			for i := range next.beliefs[side] {
				if g := &next.beliefs[side][i]; w.repeatable[side] && leavesNoTrace(p, &g.Memory) {
					g.Leaf = core.None // resuming here is starting afresh
				}
			}
		}
		w.add(next)
	}
}

// given returns the beliefs after those outcomes of a point's tick that have its label.
func (w *walker) given(p *point, outcomes [2][]outcome.Outcome) (beliefs [2]outcome.Belief) {
	for side := range beliefs {
		beliefs[side] = outcome.Given(outcomes[side], func(o *outcome.Outcome) bool {
			return w.labels.Of(side, o, p.from.tick.Action, p.tick.Result) == p.tick.Label
		}).Merged()
	}
	return beliefs
}
