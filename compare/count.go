package compare

import (
	"slices"

	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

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
	reader   *replay.Reader
	machines [2]*unfold.Machine
	fresh    [2][]unfold.Memory
	outcomes [2][]unfold.Outcome
	odds     [2]spread

	rows, agreed float64
	inGaps       map[*gap]*gap
}

// countRows weighs the gaps and the agreement. It fills a side's entries, if it has them.
func (c *comparer) countRows(sides [2]*replayer) {
	log := sides[0].log
	states := [2]func(int32) int32{sides[0].states(), sides[1].states()}
	shortcuts := [2]*unfold.Shortcuts{c.programs[0].Shortcuts(), c.programs[1].Shortcuts()}
	blocks := make([]int, (log.Len()+unfold.BlockRows-1)/unfold.BlockRows)
	for i := range blocks {
		blocks[i] = i * unfold.BlockRows
	}
	parts := replay.InParts(c.ctx, blocks, func(blocks []int) *counter {
		k := c.newCounter(log)
		for _, first := range blocks {
			entries := k.countBlock(first, states, shortcuts)
			for side, r := range sides {
				if r.entries != nil {
					copy(r.entries[first:], entries[side][:])
				}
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
	k := &counter{comparer: c, log: log, reader: log.NewReader(c.programs[:]...), inGaps: map[*gap]*gap{}}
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

// countBlock returns where each brain's shortcuts lead on the block's rows.
func (k *counter) countBlock(first int, stateOf [2]func(int32) int32, shortcuts [2]*unfold.Shortcuts) (entries [2][unfold.BlockRows]int32) {
	var room [unfold.BlockRows]int32
	rows := room[:min(len(room), k.log.Len()-first)]
	for i := range rows {
		rows[i] = int32(first + i)
		entries[0][i], entries[1][i] = stateOf[0](rows[i]), stateOf[1](rows[i])
	}
	states, block := entries, k.reader.Read(rows)
	for side := range entries {
		shortcuts[side].Follow(block, entries[side][:len(rows)])
	}
	a, b := k.machines[0], k.machines[1]
	stateless := len(a.Def.States)+len(b.Def.States) == 0
	for i, row := range rows {
		a.Entry, b.Entry = entries[0][i], entries[1][i]
		if action := a.ActionAt(a.Entry); stateless && action != unfold.None && action == b.ActionAt(b.Entry) {
			k.rows, k.agreed = k.rows+k.log.Weight(row), k.agreed+k.log.Weight(row)
			continue
		}
		k.reader.Row(a.In, i)
		k.count(row, [2]int32{states[0][i], states[1][i]})
	}
	return entries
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
	g := k.locate(end)
	if g == nil {
		end.partners = k.partnersAt(k.outcomes[0][0].State, k.outcomes[1][0].State)
		g = k.locate(end)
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
			return !slices.ContainsFunc(g.areas, func(a *area) bool { return a.excludes(k.space, in) })
		}
	}
	return true
}
