package compare

import (
	"slices"

	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// Later steps are compared by a breadth-first walk. A point of the walk is what
// each brain may remember, with what odds, after one run of inputs, results and
// actions. Going by the actions seen, and not by the rolls, makes dice before an
// opening move equal to the same dice after it. The brains are equivalent if
// their odds agree on every tick from every point.

const maxScripts = 5

// A point is a belief about each brain, and the tick that led there.
type point struct {
	beliefs [2]belief
	from    *point
	move
	action int32
}

// A move is what the game gives a tick.
type move struct {
	region region.Region
	result runtime.Result
	dt     int64
}

type walker struct {
	*comparer
	*exploration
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
	odds              [2]spread
	key               []byte
}

func (c *comparer) compareLaterSteps() {
	r := c.result
	a, b := c.programs[0], c.programs[1]
	if r.NotCompared != nil || !r.SamePolicy && a.Plain && b.Plain && sameCommits(a.Def, b.Def) {
		return
	}
	timed := a.Timed() || b.Timed()
	if timed && r.SamePolicy {
		if w := c.walk(anyClock{}, 1); len(w.scripts) == 0 && !w.gaveUp() {
			r.Equivalent = true
			return
		}
	}
	w := c.walk(deadlineClock{}, maxScripts)
	r.Later = append(r.Later, w.scripts...)
	switch {
	case len(w.scripts) > 0:
	case w.gaveUp():
		c.giveUp("their later steps can combine in more ways than the work budget allows", func(p *unfold.Program, _ int, id int32) bool {
			return p.Nodes[id].Op == unfold.Exit || p.Nodes[id].Op == unfold.Action && p.Keeper(id) != unfold.None
		})
	case timed && r.SamePolicy:
		c.giveUp("their timers do not run in step, and only some timings were tried", func(p *unfold.Program, _ int, id int32) bool {
			return p.Nodes[id].Test != unfold.None && p.Tests[p.Nodes[id].Test].Timer()
		})
	default:
		r.Equivalent = r.SamePolicy
	}
}

func sameCommits(a, b *runtime.Definition) bool {
	return slices.EqualFunc(a.Actions, b.Actions, func(x, y runtime.Action) bool { return x.Commit == y.Commit })
}

// walk searches until it has limit scripts.
func (c *comparer) walk(clock clock, limit int) *walker {
	work := c.work
	if !c.result.SamePolicy {
		work /= 4 // there is nothing left to prove
	}
	w := &walker{
		comparer: c, exploration: c.explore(work), clock: clock, limit: limit,
		forgetful: true, seen: map[string]bool{}, reported: map[[2]int]bool{},
	}
	start := &point{action: unfold.None}
	for side, p := range c.programs {
		start.beliefs[side] = belief{{p.Fresh(0), 1}}
		w.repeatable[side] = p.Repeatable()
		w.forgetful = w.forgetful && w.repeatable[side] && len(p.Def.States) == 0 && !p.Timed()
	}
	w.add(start)
	for len(w.queue) > 0 && len(w.scripts) < limit && !w.gaveUp() && c.ctx.Err() == nil {
		at := w.queue[0]
		w.queue = w.queue[1:]
		results := []runtime.Result{runtime.Success, runtime.Failure, runtime.Running}
		if at.action == unfold.None {
			results = results[:1]
		}
		for dt, beliefs := range clock.advance(c.programs, at.beliefs) {
			for _, result := range results {
				w.step(at, beliefs, move{result: result, dt: dt})
			}
			if w.gaveUp() {
				break
			}
		}
	}
	return w
}

// pointCost is the work of keeping one point, which also bounds the walk's memory.
const pointCost = 200

func (w *walker) add(p *point) {
	w.clock.settle(w.programs, p.beliefs)
	w.key = w.key[:0]
	for side := range p.beliefs {
		p.beliefs[side] = p.beliefs[side].merged()
		w.key = p.beliefs[side].appendKey(w.key)
	}
	w.budget.Spend(8 + len(w.key)/2)
	if !w.seen[string(w.key)] {
		w.seen[string(w.key)], w.queue = true, append(w.queue, p)
		w.budget.Spend(pointCost)
	}
}

// step follows one result and time from a point, over all inputs.
func (w *walker) step(from *point, beliefs [2]belief, mv move) {
	var skip, known bool
	run := func() {
		if skip = from.from != nil && w.forgetful && w.forgotten(beliefs); skip {
			return
		}
		for side, m := range w.machines {
			w.outcomes[side] = beliefs[side].tick(w.outcomes[side][:0], m, mv.result)
			w.odds[side] = w.odds[side].of(w.outcomes[side])
			w.budget.Spend(2 * len(w.outcomes[side]))
		}
		known = !w.agree() && !w.result.SamePolicy && w.policiesDiffer(beliefs)
	}
	// The budget tells of an error.
	_ = w.Explore(run, func(r region.Region) {
		if skip || w.gaveUp() {
			return
		}
		mv.region = r
		if !w.agree() && !known {
			w.report(from, mv)
		} else if w.odds[0].sameActions(w.odds[1]) {
			w.goOn(from, mv)
		}
	})
}

// forgotten reports whether the tests lead away from all that was running, so
// that the tick is a fresh agent's.
func (w *walker) forgotten(beliefs [2]belief) bool {
	for side, m := range w.machines {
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
		return w.odds[0].sameActions(w.odds[1])
	}
	return w.odds[0].equal(w.odds[1])
}

// policiesDiffer reports whether the inputs lie in a difference that is listed already.
func (w *walker) policiesDiffer(beliefs [2]belief) bool {
	at := max(0, w.partnersAt(beliefs[0][0].State, beliefs[1][0].State))
	var odds [2]spread
	for side, m := range w.machines {
		fresh := m.Fresh(w.partners[at].states[side])
		w.scratch[side] = m.Tick(w.scratch[side][:0], &fresh, runtime.Success)
		odds[side] = odds[side].of(w.scratch[side])
	}
	return !odds[0].equal(odds[1])
}

// goOn adds the point that each possible action leads to.
func (w *walker) goOn(from *point, mv move) {
	for i, c := range w.odds[0] {
		next := &point{from: from, move: mv, action: c.action}
		for side, p := range w.programs {
			for _, o := range w.outcomes[side] {
				if o.Action != c.action {
					continue
				}
				if o.Leaf != unfold.None && w.repeatable[side] && p.States[o.State].Done == unfold.None && !commits(p, o.Leaf) && p.Keeper(o.Leaf) == unfold.None {
					o.Leaf = unfold.None // resuming here is starting afresh
				}
				o.Timers = slices.Clone(o.Timers)
				next.beliefs[side] = append(next.beliefs[side], guess{o.Memory, o.Odds / w.odds[side][i].odds})
			}
		}
		w.add(next)
	}
}

// report keeps the script that ends in a move, unless an earlier one ends on one
// of the same lines or also follows a transition that differs.
func (w *walker) report(from *point, last move) {
	s := Script{A: w.odds[0].named(w.actions), B: w.odds[1].named(w.actions)}
	lines := [2][]int{sortedSet(leafLines(nil, w.programs[0], w.outcomes[0])), sortedSet(leafLines(nil, w.programs[1], w.outcomes[1]))}
	keys := [][2]int{{0, lines[0][0]}, {1, lines[1][0]}}
	if len(w.result.Transitions) > 0 && w.partnersAt(w.outcomes[0][0].State, w.outcomes[1][0].State) < 0 {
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
	s.LinesA, s.LinesB = lines[0], lines[1]
	s.Ticks = []Tick{w.tick(last)}
	for p := from; p.from != nil; p = p.from {
		t := w.tick(p.move)
		t.Action = actionName(w.actions, p.action)
		s.Ticks = append(s.Ticks, t)
	}
	slices.Reverse(s.Ticks)
	w.scripts = append(w.scripts, s)
}

func (w *walker) tick(mv move) Tick {
	return Tick{When: spell(w.space, mv.region), Inputs: exampleIn(w.space, mv.region), Result: mv.result.String(), Dt: float64(mv.dt) / 1e6}
}
