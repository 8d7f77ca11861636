package diff

import (
	"context"
	"slices"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/internal/odds"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// Weights say how much of a log's play lies in each gap.
type Weights struct {
	// Rows is the weight of all rows, and Agreed the odds that both policies share, summed over them.
	Rows, Agreed float64
	In           map[*Gap]*Play
}

// Play is the rows in one gap, and the actions that began on them.
type Play struct {
	Rows   float64
	Played odds.Spread
}

func (w *Weights) play(g *Gap) *Play {
	if w.In[g] == nil {
		w.In[g] = &Play{}
	}
	return w.In[g]
}

// Weigh puts each row of a log, which is bound to either brain, in its gap. states
// gives each brain's state on a row.
func (d *Policies) Weigh(ctx context.Context, log *replay.Log, states [2]func(row int32) int32) *Weights {
	const blockRows = 4096
	var firsts []int
	for first := 0; first < log.Len(); first += blockRows {
		firsts = append(firsts, first)
	}
	total := &Weights{In: map[*Gap]*Play{}}
	for _, part := range replay.InParts(ctx, firsts, func(firsts []int) Weights {
		k := newCounter(d, log)
		for _, first := range firsts {
			for row := int32(first); int(row) < min(first+blockRows, log.Len()); row++ {
				k.count(row, [2]int32{states[0](row), states[1](row)})
			}
		}
		return k.weights
	}) {
		total.Rows, total.Agreed = total.Rows+part.Rows, total.Agreed+part.Agreed
		for g, play := range part.In {
			sum := total.play(g)
			sum.Rows, sum.Played = sum.Rows+play.Rows, sum.Played.Sum(play.Played)
		}
	}
	return total
}

// A counter weighs a part of the log.
type counter struct {
	pair     *pair.Pair
	policies *Policies
	log      *replay.Log
	in       runtime.Inputs
	machines [2]*unfold.Machine
	fresh    [2][]unfold.Memory
	outcomes [2][]unfold.Outcome
	odds     [2]odds.Spread
	// tested are the inputs that either brain tests, and doubtful those of them
	// that the log may give a value which neither declares.
	tested, doubtful []int
	weights          Weights
}

func newCounter(d *Policies, log *replay.Log) *counter {
	p := d.pair
	k := &counter{pair: p, policies: d, log: log, in: make(runtime.Inputs, len(p.Space.Inputs)), weights: Weights{In: map[*Gap]*Play{}}}
	k.tested = replay.Tested(p.Programs[:]...)
	k.doubtful = slices.DeleteFunc(slices.Clone(k.tested), func(input int) bool { return !log.Strange(input) && p.Space.Inputs[input].Range == nil })
	for side, program := range p.Programs {
		k.machines[side] = unfold.NewMachine(program)
		k.machines[side].In = k.in
		for state := range program.States {
			k.fresh[side] = append(k.fresh[side], program.Fresh(int32(state)))
		}
	}
	return k
}

// differ ticks both brains from some states.
func (k *counter) differ(states [2]int32) bool {
	for side, m := range k.machines {
		k.outcomes[side] = m.Tick(k.outcomes[side][:0], &k.fresh[side][states[side]], runtime.Success)
		k.odds[side] = pair.OddsOf(k.odds[side], k.outcomes[side])
	}
	return !k.odds[0].Equal(k.odds[1])
}

func (k *counter) count(row int32, states [2]int32) {
	k.log.Load(k.in, k.tested, row)
	weight, differ := k.log.Weight(row), k.differ(states)
	if k.weights.Rows += weight; differ {
		k.weights.Agreed += weight * k.odds[0].Shared(k.odds[1])
	} else {
		k.weights.Agreed += weight
	}
	at := k.pair.StatesAt(states[0], states[1])
	if at < 0 {
		at, differ = 0, k.differ([2]int32{})
	}
	if !differ {
		return
	}
	end := ending{at, [2]uint64{pair.Signature(k.outcomes[0]), pair.Signature(k.outcomes[1])}}
	g := k.policies.locate(end)
	if g == nil {
		end.states = k.pair.StatesAt(k.outcomes[0][0].State, k.outcomes[1][0].State)
		g = k.policies.locate(end)
	}
	if g == nil || !k.declared(g) {
		return
	}
	play := k.weights.play(g)
	if play.Rows += weight; k.log.Action != nil && k.log.Decided(int(row)) {
		play.Played = play.Played.Plus(k.log.ActionAt(row), weight)
	}
}

// declared reports whether the loaded row lies in the gap's region. One with a value
// that neither brain declares may end on the same leaves, and yet not.
func (k *counter) declared(g *Gap) bool {
	for _, input := range k.doubtful {
		if x := k.in[input]; !(x >= 0) && !k.pair.Space.Domain(input).Contains(x) {
			return !slices.ContainsFunc(g.areas, func(a *area) bool { return a.excludes(k.pair.Space, k.in) })
		}
	}
	return true
}
