package diff

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/exact/outcome"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/runtime"
)

// Agreement says how alike two brains act on the rows of a log.
type Agreement struct {
	// Rows is the weight of the rows that the brains can read, and Agreed the odds
	// that both share, summed over them.
	Rows, Agreed float64
	// Unreadable is the weight of the rest. On each, a brain tests an input whose value
	// neither declares. Input names one such.
	Unreadable float64
	Input      string
}

func (a *Agreement) add(b Agreement) {
	*a = Agreement{a.Rows + b.Rows, a.Agreed + b.Agreed, a.Unreadable + b.Unreadable, cmp.Or(a.Input, b.Input)}
}

func (a *Agreement) count(weight, shared float64, unreadable string) {
	if unreadable != "" {
		a.add(Agreement{Unreadable: weight, Input: unreadable})
	} else {
		a.Rows, a.Agreed = a.Rows+weight, a.Agreed+weight*shared
	}
}

func shared(both [2]odds.Spread) float64 {
	if both[0].Equal(both[1]) {
		return 1
	}
	return both[0].Shared(both[1])
}

// A reader gives a machine for each brain the inputs of a row.
type reader struct {
	pair     *pair.Pair
	log      *replay.Log
	machines [2]*outcome.Machine
	in       runtime.Inputs
	outcomes [2][]outcome.Outcome
	odds     [2]odds.Spread
	// unreadable names an input that a brain has tested since the row was loaded, and whose value neither declares.
	unreadable string
}

func newReader(p *pair.Pair, log *replay.Log) *reader {
	return &reader{pair: p, log: log, machines: p.Machines(), in: make(runtime.Inputs, len(p.Inputs))}
}

func (r *reader) load(row int32) {
	declared, isPlain := r.pair.Inputs, true
	r.in, r.unreadable = r.log.Fill(r.in[:len(declared)], row), ""
	for i, x := range r.in[:len(declared)] {
		isPlain = isPlain && (x >= 0 || !isStrange(&declared[i], x))
	}
	for _, m := range r.machines {
		if m.Scope.In, m.Scope.Hooks.Hear = r.in, nil; isPlain {
			continue
		}
		m.Scope.Hooks.Hear = func(test int32, answer bool) bool {
			for _, input := range r.pair.ReadBy(m.Scope.Program, test) {
				if isStrange(&declared[input], r.in[input]) {
					r.unreadable = declared[input].Name
				}
			}
			return answer
		}
	}
}

func isStrange(in *runtime.Input, x float64) bool {
	// The previous action need list only those that are tested.
	if in.Type == runtime.TypeList || in.Name == runtime.PreviousAction {
		return false
	}
	return math.IsNaN(x) && !in.Optional || x == runtime.Unlisted && in.Type == runtime.TypeEnum
}

// Weigh puts each row of a log, which is bound to either brain, in its gap, and returns how alike
// the two policies are there. states gives each brain's state on a row.
func (p Policies) Weigh(
	ctx context.Context, brains *pair.Pair, log *replay.Log, states [2]func(row int32) int32,
) (total Agreement) {
	located := map[ending]*Gap{}
	for _, g := range p.Gaps {
		for _, end := range g.ends {
			located[end] = g
		}
	}
	gapOf := make([]*Gap, log.Len())
	for _, part := range replay.InParts(ctx, slices.Concat(log.Sequences()...), func(rows []int32) (sum Agreement) {
		r := newReader(brains, log)
		for _, row := range rows {
			r.load(row)
			from := [2]int32{states[0](row), states[1](row)}
			r.start(from)
			if sum.count(log.Weight(row), shared(r.odds), r.unreadable); r.unreadable == "" {
				gapOf[row] = r.locate(located, from)
			}
		}
		return sum
	}) {
		total.add(part)
	}
	for row, g := range gapOf {
		if g == nil {
			continue
		}
		weight := log.Weight(int32(row))
		if g.Rows += weight; log.Action != nil && log.Decided(row) {
			g.Played = g.Played.Plus(log.ActionAt(int32(row)), weight)
		}
	}
	return total
}

// start gives a fresh agent of each brain its first tick, in some states.
func (r *reader) start(states [2]int32) {
	for side, m := range r.machines {
		r.outcomes[side] = m.First(r.outcomes[side][:0], states[side])
		r.odds[side] = outcome.OddsOf(r.odds[side], r.outcomes[side])
	}
}

// locate returns the gap in which the ticks from some states have ended, or nil.
func (r *reader) locate(located map[ending]*Gap, from [2]int32) *Gap {
	at := r.pair.StatesAt(from[0], from[1])
	if at < 0 {
		at = 0
		r.start([2]int32{})
	}
	if r.odds[0].Equal(r.odds[1]) {
		return nil
	}
	under := func(at int) *Gap { return cmp.Or(located[endingOf(at, r.outcomes)], located[coarseEnding(at, r.odds)]) }
	if gap := under(at); gap != nil {
		return gap
	}
	// A gap may be listed under the states that both brains move to.
	return under(r.pair.StatesAt(r.outcomes[0][0].State, r.outcomes[1][0].State))
}
