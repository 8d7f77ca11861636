package equiv

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/odds"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// A belief is what an agent may remember, given the actions that it has shown.
type belief []guess

type guess struct {
	unfold.Memory
	odds float64
}

func (b belief) tick(dst []unfold.Outcome, m *unfold.Machine, result runtime.Result) []unfold.Outcome {
	for i := range b {
		first := len(dst)
		dst = m.Tick(dst, &b[i].Memory, result)
		for j := first; j < len(dst); j++ {
			dst[j].Odds *= b[i].odds
		}
	}
	return dst
}

// merged returns the belief in order, with each memory once.
func (b belief) merged() belief {
	slices.SortStableFunc(b, func(x, y guess) int { return cmp.Or(cmp.Compare(x.State, y.State), cmp.Compare(x.Leaf, y.Leaf)) })
	out := b[:0]
	for _, g := range b {
		if i := slices.IndexFunc(out, func(other guess) bool { return other.Equal(&g.Memory) }); i >= 0 {
			out[i].odds += g.odds
		} else {
			out = append(out, g)
		}
	}
	return out
}

func (b belief) appendKey(key []byte) []byte {
	put := func(numbers ...int64) {
		for _, n := range numbers {
			key = binary.AppendVarint(key, n)
		}
	}
	put(int64(len(b)))
	for _, g := range b {
		put(int64(g.State), int64(g.Leaf), int64(math.Round(g.odds/odds.Tie)), int64(len(g.Timers)), int64(len(g.Marks)))
		for _, t := range g.Timers {
			put(int64(t.Node), t.Elapsed)
		}
		for _, mark := range g.Marks {
			put(int64(mark))
		}
	}
	return key
}

// A clock says which passings of time a walk tries between two ticks.
type clock interface {
	// advance yields the microseconds that pass, and the beliefs after them.
	advance(programs [2]*unfold.Program, beliefs [2]belief) iter.Seq2[int64, [2]belief]
	// settle rewrites timers in place, so that those which will act alike are equal.
	settle(programs [2]*unfold.Program, beliefs [2]belief)
}

// expired is the time on every timer that has run out.
const expired = 1 << 60

// A limited is a timer with the least and the most that it runs.
type limited struct{ elapsed, least, most int64 }

// running yields each timer that has yet to run out.
func running(programs [2]*unfold.Program, beliefs [2]belief) iter.Seq2[*unfold.Timer, limited] {
	return func(yield func(*unfold.Timer, limited) bool) {
		for side, b := range beliefs {
			for _, g := range b {
				for i, t := range g.Timers {
					least, most := programs[side].Limits(t.Node)
					if t.Elapsed != expired && !yield(&g.Timers[i], limited{t.Elapsed, least, most}) {
						return
					}
				}
			}
		}
	}
}

func cloneBeliefs(beliefs [2]belief) [2]belief {
	for side, b := range beliefs {
		beliefs[side] = lists.Map(b, func(g guess) guess {
			g.Timers = slices.Clone(g.Timers)
			return g
		})
	}
	return beliefs
}

// A deadlineClock jumps to the times at which something changes. What it finds
// can really happen, but it may miss a difference.
type deadlineClock struct{}

func (deadlineClock) advance(programs [2]*unfold.Program, beliefs [2]belief) iter.Seq2[int64, [2]belief] {
	steps := []int64{0}
	for _, t := range running(programs, beliefs) {
		steps = append(steps, max(0, t.least-t.elapsed), t.most-t.elapsed)
		if t.elapsed == 0 {
			steps = append(steps, t.least/2) // so that the next timer starts out of step
		}
	}
	slices.Sort(steps)
	return func(yield func(int64, [2]belief) bool) {
		for _, dt := range slices.Compact(steps) {
			later := cloneBeliefs(beliefs)
			for t := range running(programs, later) {
				t.Elapsed += dt
			}
			if !yield(dt, later) {
				return
			}
		}
	}
}

func (deadlineClock) settle(programs [2]*unfold.Program, beliefs [2]belief) {
	for timer, t := range running(programs, beliefs) {
		if t.elapsed >= t.most {
			timer.Elapsed = expired
		}
	}
	for side, b := range beliefs {
		for i := range b {
			b[i].Timers = slices.DeleteFunc(b[i].Timers, func(t unfold.Timer) bool {
				return t.Elapsed == expired && programs[side].Nodes[t.Node].Op == unfold.Cooldown
			})
		}
	}
}

// An anyClock lets timers run out in any order, but for those that began on the
// same tick. That covers all that can happen and more, so if it finds no
// difference there is none. In place of its time, a running timer holds a
// negative number that stands for the tick on which it began.
type anyClock struct{}

func (anyClock) advance(programs [2]*unfold.Program, beliefs [2]belief) iter.Seq2[int64, [2]belief] {
	var timers []limited
	for _, t := range running(programs, beliefs) {
		timers = append(timers, t)
	}
	timers = lists.Distinct(timers)
	// choose decides for timers[i:] whether they run out.
	var choose func(i int, out []limited, yield func(int64, [2]belief) bool) bool
	choose = func(i int, out []limited, yield func(int64, [2]belief) bool) bool {
		if i < len(timers) {
			t := timers[i]
			early := slices.ContainsFunc(timers[:i], func(shorter limited) bool {
				return shorter.elapsed == t.elapsed && shorter.most <= t.least && !slices.Contains(out, shorter)
			})
			return choose(i+1, out, yield) && (early || choose(i+1, append(out, t), yield))
		}
		later := cloneBeliefs(beliefs)
		for timer, t := range running(programs, later) {
			if slices.Contains(out, t) {
				timer.Elapsed = expired
			}
		}
		return yield(0, later)
	}
	slices.SortStableFunc(timers, func(x, y limited) int { return cmp.Compare(x.most, y.most) })
	return func(yield func(int64, [2]belief) bool) { choose(0, nil, yield) }
}

func (anyClock) settle(programs [2]*unfold.Program, beliefs [2]belief) {
	deadlineClock{}.settle(programs, beliefs)
	var starts []int64
	for timer, t := range running(programs, beliefs) {
		if !slices.Contains(starts, t.elapsed) {
			starts = append(starts, t.elapsed)
		}
		timer.Elapsed = -1 - int64(slices.Index(starts, t.elapsed))
	}
}
