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
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/odds"
	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/unfold"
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
	Odds  [2]odds.Spread
	Lines [2][]int
}

// A Tick is what the game gives both brains, and the action that both give back.
// On a script's last tick there is no such action.
type Tick struct {
	Region region.Region
	Result runtime.Result
	// Dt is in microseconds.
	Dt     int64
	Action int32
}

// Walk compares the later steps of two brains, as far as so much work allows.
func Walk(ctx context.Context, brains *pair.Pair, known Known, work int) Result {
	a, b := brains.Programs[0], brains.Programs[1]
	if !known.SamePolicy {
		if a.Plain && b.Plain && sameCommits(a.Def, b.Def) {
			return Result{}
		}
		work /= 4 // there is nothing left to prove
	}
	timed := a.Timed() || b.Timed()
	if timed && known.SamePolicy {
		if w := search(ctx, brains, known, work, anyClock{}, 1); len(w.scripts) == 0 && !w.e.GaveUp() {
			return Result{Equivalent: true}
		}
	}
	switch w := search(ctx, brains, known, work, deadlineClock{}, maxScripts); {
	case len(w.scripts) > 0:
		return Result{Scripts: w.scripts}
	case w.e.GaveUp():
		return Result{Unproven: brains.Unproven("their later steps can combine in more ways than the work budget allows", func(p *unfold.Program, _ int, id int32) bool {
			return p.Nodes[id].Op == unfold.Exit || p.Nodes[id].Op == unfold.Action && p.Keeper(id) != unfold.None
		})}
	case timed && known.SamePolicy:
		return Result{Unproven: brains.Unproven("their timers do not run in step, and only some timings were tried", func(p *unfold.Program, _ int, id int32) bool {
			return p.Nodes[id].Test != unfold.None && p.Tests[p.Nodes[id].Test].Timer()
		})}
	}
	return Result{Equivalent: known.SamePolicy}
}

// A point is a belief about each brain, and the tick that led there.
type point struct {
	beliefs [2]belief
	from    *point
	tick    Tick
}

type walker struct {
	pair  *pair.Pair
	known Known
	e     *pair.Exploration
	clock clock
	// forgetful says that neither brain remembers anything but its running leaf,
	// and that only while the tests above it still lead there.
	forgetful  bool
	repeatable [2]bool

	queue    []*point
	seen     map[string]bool
	reported map[[2]int]bool // by side and line
	scripts  []Script
	limit    int

	outcomes, scratch [2][]unfold.Outcome
	odds              [2]odds.Spread
	key               []byte
}

func sameCommits(a, b *runtime.Definition) bool {
	return slices.EqualFunc(a.Actions, b.Actions, func(x, y runtime.Action) bool { return x.Commit == y.Commit })
}

// search walks until it has limit scripts.
func search(ctx context.Context, brains *pair.Pair, known Known, work int, clock clock, limit int) *walker {
	w := &walker{
		pair: brains, known: known, e: brains.Explore(work), clock: clock, limit: limit,
		forgetful: true, seen: map[string]bool{}, reported: map[[2]int]bool{},
	}
	start := &point{tick: Tick{Action: unfold.None}}
	for side, p := range brains.Programs {
		start.beliefs[side] = belief{{p.Fresh(0), 1}}
		w.repeatable[side] = p.Repeatable()
		w.forgetful = w.forgetful && w.repeatable[side] && len(p.Def.States) == 0 && !p.Timed()
	}
	w.add(start)
	for len(w.queue) > 0 && len(w.scripts) < limit && !w.e.GaveUp() && ctx.Err() == nil {
		at := w.queue[0]
		w.queue = w.queue[1:]
		results := []runtime.Result{runtime.Success, runtime.Failure, runtime.Running}
		if at.tick.Action == unfold.None {
			results = results[:1]
		}
		for dt, beliefs := range clock.advance(brains.Programs, at.beliefs) {
			for _, result := range results {
				w.step(at, beliefs, Tick{Result: result, Dt: dt})
			}
			if w.e.GaveUp() {
				break
			}
		}
	}
	return w
}

// pointCost is the work of keeping one point, which also bounds the walk's memory.
const pointCost = 200

func (w *walker) add(p *point) {
	w.clock.settle(w.pair.Programs, p.beliefs)
	w.key = w.key[:0]
	for side := range p.beliefs {
		p.beliefs[side] = p.beliefs[side].merged()
		w.key = p.beliefs[side].appendKey(w.key)
	}
	w.e.Budget.Spend(8 + len(w.key)/2)
	if !w.seen[string(w.key)] {
		w.seen[string(w.key)], w.queue = true, append(w.queue, p)
		w.e.Budget.Spend(pointCost)
	}
}

// step follows one result and time from a point, over all inputs.
func (w *walker) step(from *point, beliefs [2]belief, mv Tick) {
	var skip, known bool
	run := func() {
		if skip = from.from != nil && w.forgetful && w.forgotten(beliefs); skip {
			return
		}
		for side, m := range w.e.Machines {
			w.outcomes[side] = beliefs[side].tick(w.outcomes[side][:0], m, mv.Result)
			w.odds[side] = pair.OddsOf(w.odds[side], w.outcomes[side])
			w.e.Budget.Spend(2 * len(w.outcomes[side]))
		}
		known = !w.agree() && !w.known.SamePolicy && w.policiesDiffer(beliefs)
	}
	// The budget tells of an error.
	_ = w.e.Explorer.Explore(run, func(r region.Region) {
		if skip || w.e.GaveUp() {
			return
		}
		mv.Region = r
		if !w.agree() && !known {
			w.report(from, mv)
		} else if w.odds[0].SameActions(w.odds[1]) {
			w.goOn(from, mv)
		}
	})
}

// forgotten reports whether the tests lead away from all that was running, so
// that the tick is a fresh agent's.
func (w *walker) forgotten(beliefs [2]belief) bool {
	for side, m := range w.e.Machines {
		for _, b := range beliefs[side] {
			if b.Leaf != unfold.None && (commits(m.Program, b.Leaf) || m.Leads(m.Keeper(b.Leaf))) {
				return false
			}
		}
	}
	return true
}

func commits(p *unfold.Program, leaf int32) bool {
	action := p.ActionAt(leaf)
	return action != unfold.None && p.Def.Actions[action].Commit
}

func isVague(o unfold.Outcome) bool { return o.Vague }

func (w *walker) agree() bool {
	if slices.ContainsFunc(w.outcomes[0], isVague) || slices.ContainsFunc(w.outcomes[1], isVague) {
		return w.odds[0].SameActions(w.odds[1])
	}
	return w.odds[0].Equal(w.odds[1])
}

// policiesDiffer reports whether the inputs lie in a difference that is listed already.
func (w *walker) policiesDiffer(beliefs [2]belief) bool {
	at := max(0, w.pair.StatesAt(beliefs[0][0].State, beliefs[1][0].State))
	var policy [2]odds.Spread
	for side, m := range w.e.Machines {
		fresh := m.Fresh(w.pair.States[at].Of[side])
		w.scratch[side] = m.Tick(w.scratch[side][:0], &fresh, runtime.Success)
		policy[side] = pair.OddsOf(policy[side], w.scratch[side])
	}
	return !policy[0].Equal(policy[1])
}

// goOn adds the point that each possible action leads to.
func (w *walker) goOn(from *point, mv Tick) {
	for i, c := range w.odds[0] {
		mv.Action = c.Action
		next := &point{from: from, tick: mv}
		for side, p := range w.pair.Programs {
			for _, o := range w.outcomes[side] {
				if o.Action != c.Action {
					continue
				}
				if o.Leaf != unfold.None && w.repeatable[side] && p.States[o.State].Done == unfold.None && !commits(p, o.Leaf) && p.Keeper(o.Leaf) == unfold.None {
					o.Leaf = unfold.None // resuming here is starting afresh
				}
				o.Timers = slices.Clone(o.Timers)
				next.beliefs[side] = append(next.beliefs[side], guess{o.Memory, o.Odds / w.odds[side][i].Odds})
			}
		}
		w.add(next)
	}
}

// report keeps the script that ends in a tick, unless an earlier one ends on one
// of the same lines or also follows a transition that differs.
func (w *walker) report(from *point, last Tick) {
	s := Script{Odds: [2]odds.Spread{slices.Clone(w.odds[0]), slices.Clone(w.odds[1])}, Ticks: []Tick{last}}
	lines := [2][]int{lists.SortedSet(pair.LeafLines(nil, w.pair.Programs[0], w.outcomes[0])), lists.SortedSet(pair.LeafLines(nil, w.pair.Programs[1], w.outcomes[1]))}
	keys := [][2]int{{0, lines[0][0]}, {1, lines[1][0]}}
	if w.known.TransitionsDiffer && w.pair.StatesAt(w.outcomes[0][0].State, w.outcomes[1][0].State) < 0 {
		keys = [][2]int{{}}
	}
	repeat := len(w.scripts) == w.limit
	for _, key := range keys {
		repeat = repeat || w.reported[key]
		w.reported[key] = true
	}
	if repeat {
		return
	}
	s.Lines = lines
	for p := from; p.from != nil; p = p.from {
		s.Ticks = append(s.Ticks, p.tick)
	}
	slices.Reverse(s.Ticks)
	w.scripts = append(w.scripts, s)
}
