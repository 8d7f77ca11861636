package compare

import (
	"regexp"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// weigh counts the log's rows in each difference, and reviews the design.
func (c *comparer) weigh(table *dataset.Table, opts Options) error {
	var sides [2]*replayer
	for side, p := range c.programs {
		var err error
		if sides[side], err = newReplayer(c.ctx, p, table); err != nil {
			return err
		}
	}
	c.countRows(sides)
	r := c.result
	if opts.Traffic {
		r.TrafficA, r.TrafficB = sides[0].traffic(), sides[1].traffic()
	}
	if table.Action == nil {
		return nil
	}
	if r.Design = opts.Design; r.Design == "" {
		r.Design = designSide(sides, c.learned)
	}
	side := slices.Index([]Side{SideA, SideB}, r.Design)
	review, rows := sides[side].audit().review()
	other := sides[1-side]
	for i := range review.Findings {
		f := &review.Findings[i]
		if f.LinesB = other.linesAt(rows[i]); side == 1 {
			f.LinesA, f.LinesB = f.LinesB, f.LinesA
		}
	}
	r.Review = review
	return nil
}

// learnedNote is how the comment on a learned leaf begins.
var learnedNote = regexp.MustCompile(`^\s*[\d,.]+ rows?\b`)

// looksLearned reports whether a brain has no source text, or a learner's comments.
func looksLearned(b *runtime.Brain) bool {
	def, written, noted := b.Definition(), false, false
	walk(&def, visitor{node: func(n *runtime.Node) {
		written, noted = written || n.Line > 0, noted || learnedNote.MatchString(n.Note)
	}})
	return noted || !written
}

// designSide guesses which brain is the design.
func designSide(sides [2]*replayer, learned [2]bool) Side {
	if learned[0] != learned[1] && learned[1] || learned[0] == learned[1] && sides[0].surprise() >= sides[1].surprise() {
		return SideA
	}
	return SideB
}

// surprise is how unlikely the brain finds a sample of the log.
func (r *replayer) surprise() float64 {
	const enough, noise = 30_000, 0.001
	var rows, sum float64
	r.log.NewFollower(r.program).Follow(replay.Sample(r.stretches, enough), func(s *replay.Step) {
		if rows++; s.Decided {
			sum += shift(replay.Verdict{Odds: s.Odds, Fair: s.Fair}, replay.Verdict{Odds: 1, Fair: true}, noise)
		}
	})
	return sum / rows
}

// linesAt returns the lines on which a fresh agent ends on some rows.
func (r *replayer) linesAt(rows []int32) []int {
	f := r.log.NewFollower(r.program)
	var lines []int
	for _, row := range rows {
		f.Load(row)
		fresh := f.Fresh(max(0, r.log.StateAt(row)))
		lines = leafLines(lines, r.program, f.Tick(nil, &fresh, runtime.Success))
	}
	return sortedSet(lines)
}

// states returns a function that gives the brain's state on a row: the log's
// word for it, or else where a replay has it.
func (r *replayer) states() func(row int32) int32 {
	if len(r.program.States) == 1 || r.log.HasStates() || r.log.Action == nil {
		return func(row int32) int32 { return max(0, r.log.StateAt(row)) }
	}
	states := make([]int32, r.log.Len())
	gather(r, r.stretches, func(*replay.Follower) bool { return true }, func(_ bool, f *replay.Follower, s *replay.Step) {
		states[s.Row] = f.Nodes[s.Place].State
	})
	return func(row int32) int32 { return states[row] }
}

// A counter weighs a part of the log.
type counter struct {
	*comparer
	log      *replay.Log
	machines [2]*unfold.Machine
	fresh    [2][]unfold.Memory
	outcomes [2][]unfold.Outcome
	odds     [2]spread

	rows, agreed float64
	inGaps       map[*gap]*gap
}

func (c *comparer) countRows(sides [2]*replayer) {
	log := sides[0].log
	states := [2]func(int32) int32{sides[0].states(), sides[1].states()}
	tested := replay.Tested(c.programs[:]...)
	const block = 4096
	starts := make([]int, (log.Len()+block-1)/block)
	for i := range starts {
		starts[i] = i * block
	}
	parts := replay.InParts(c.ctx, starts, func(starts []int) *counter {
		k := c.newCounter(log)
		for _, start := range starts {
			for row := int32(start); int(row) < min(start+block, log.Len()); row++ {
				for _, input := range tested {
					k.machines[0].In[input] = log.Value(input, row)
				}
				k.count(row, [2]int32{states[0](row), states[1](row)})
			}
		}
		return k
	})
	var rows, agreed float64
	for _, k := range parts {
		rows, agreed = rows+k.rows, agreed+k.agreed
		for g, part := range k.inGaps {
			g.rows += part.rows
			g.played = g.played.sum(part.played)
		}
	}
	agreement := agreed / rows
	c.result.Rows, c.result.Agreement, c.actions = rows, &agreement, log.Actions
}

func (c *comparer) newCounter(log *replay.Log) *counter {
	k := &counter{comparer: c, log: log, inGaps: map[*gap]*gap{}}
	in := make(runtime.Inputs, len(c.space.Inputs))
	for side, p := range c.programs {
		k.machines[side] = unfold.NewMachine(p)
		k.machines[side].In = in
		for state := range p.States {
			k.fresh[side] = append(k.fresh[side], p.Fresh(int32(state)))
		}
	}
	return k
}

// differ ticks both brains from some states.
func (k *counter) differ(states [2]int32) bool {
	for side, m := range k.machines {
		k.outcomes[side] = m.Tick(k.outcomes[side][:0], &k.fresh[side][states[side]], runtime.Success)
		k.odds[side] = k.odds[side].of(k.outcomes[side])
	}
	return !k.odds[0].equal(k.odds[1])
}

func (k *counter) count(row int32, states [2]int32) {
	weight, differ := k.log.Weight(row), k.differ(states)
	if k.rows += weight; differ {
		k.agreed += weight * k.odds[0].shared(k.odds[1])
	} else {
		k.agreed += weight
	}
	at := k.partnersAt(states[0], states[1])
	if at < 0 {
		at, differ = 0, k.differ([2]int32{})
	}
	if !differ {
		return
	}
	end := ending{at, [2]uint64{signature(k.outcomes[0]), signature(k.outcomes[1])}}
	g := k.located[end]
	if g == nil {
		end.partners = k.partnersAt(k.outcomes[0][0].State, k.outcomes[1][0].State)
		g = k.located[end]
	}
	if g == nil || !k.declared(g) {
		return
	}
	if k.inGaps[g] == nil {
		k.inGaps[g] = &gap{}
	}
	tally := k.inGaps[g]
	if tally.rows += weight; k.log.Action != nil && k.log.Decided(int(row)) {
		tally.played = tally.played.plus(k.log.ActionAt(row), weight)
	}
}

// declared reports whether the row lies in the gap's region. One with a value
// that neither brain declares may end on the same leaves, and yet not.
func (k *counter) declared(g *gap) bool {
	in := k.machines[0].In
	for input, x := range in {
		if !(x >= 0) && !k.space.Domain(input).Contains(x) {
			return slices.ContainsFunc(g.region, func(b region.Box) bool { return k.space.Contains(b, in) })
		}
	}
	return true
}
