package compare

import (
	"cmp"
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
	machines [2]*unfold.Machine
	fresh    [2][]unfold.Memory
	outcomes [2][]unfold.Outcome
	odds     [2]spread
	blocks   [2]replay.Block
	// tested are the inputs that either brain tests, and doubtful those of them
	// that the log may give a value which neither declares.
	tested, doubtful []int
	// leaves is nil unless both brains have no states.
	leaves *leafTable
	known  []knownGap

	rows, agreed float64
	inGaps       map[*gap]*gap
}

// A leafTable says, by side and node, what a row that tests alone bring there does.
type leafTable struct {
	// actions has None for a node that is no action.
	actions [2][]int32
	// kinds is equal for leaves that lie in the same gaps.
	kinds [2][]uint32
}

// A knownGap is the gap between two kinds of leaf, and its tally. Both may be nil.
type knownGap struct {
	kinds      uint64
	gap, tally *gap
}

// countRows weighs the gaps and the agreement. It fills a side's entries, if it has them.
func (c *comparer) countRows(sides [2]*replayer) {
	log := sides[0].log
	states := [2]func(int32) int32{sides[0].states(), sides[1].states()}
	routers := [2]*replay.Router{log.NewRouter(c.programs[0]), log.NewRouter(c.programs[1])}
	detours, leaves := replay.NewDetours(routers[0], routers[1]), c.newLeafTable(routers)
	firsts := make([]int, (log.Len()+replay.BlockRows-1)/replay.BlockRows)
	for i := range firsts {
		firsts[i] = i * replay.BlockRows
	}
	parts := replay.InParts(c.ctx, firsts, func(firsts []int) *counter {
		k, rows := c.newCounter(log, leaves), make([]int32, replay.BlockRows)
		for _, first := range firsts {
			rows = rows[:min(len(rows), log.Len()-first)]
			for i := range rows {
				rows[i] = int32(first + i)
			}
			routers[0].Route(&k.blocks[0], rows, states[0])
			detours.Route(&k.blocks[1], rows, k.blocks[0].Entries, states[1])
			for side, r := range sides {
				if r.entries != nil {
					copy(r.entries[first:], k.blocks[side].Entries)
				}
			}
			k.countBlock(rows, states)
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

func (c *comparer) newLeafTable(routers [2]*replay.Router) *leafTable {
	if len(c.defs[0].States)+len(c.defs[1].States) > 0 {
		return nil
	}
	t := &leafTable{actions: [2][]int32{routers[0].Gives, routers[1].Gives}}
	for side, p := range c.programs {
		firstOf := map[*class]uint32{}
		for id := range int32(len(p.Nodes)) {
			kind := uint32(id) + 1
			// Where brains were compared coarsely, a gap is between classes.
			if k := c.classes[classKey{0, side, leafSignature(id)}]; k != nil && len(c.coarse) > 0 {
				firstOf[k] = cmp.Or(firstOf[k], kind)
				kind = firstOf[k]
			}
			t.kinds[side] = append(t.kinds[side], kind)
		}
	}
	return t
}

// leafSignature is that of a tick that surely ends on a leaf of the first state.
func leafSignature(leaf int32) uint64 {
	return signature([]unfold.Outcome{{Memory: unfold.Memory{Leaf: leaf}, Odds: 1}})
}

func (c *comparer) newCounter(log *replay.Log, leaves *leafTable) *counter {
	const remembered = 1 << 10
	k := &counter{comparer: c, log: log, tested: replay.Tested(c.programs[:]...), leaves: leaves, known: make([]knownGap, remembered), inGaps: map[*gap]*gap{}}
	k.doubtful = slices.DeleteFunc(slices.Clone(k.tested), func(input int) bool { return !log.Strange(input) && c.space.Inputs[input].Range == nil })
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

// countBlock counts the rows that have just been routed.
func (k *counter) countBlock(rows []int32, stateOf [2]func(int32) int32) {
	for i, row := range rows {
		a, b := k.blocks[0].Entries[i], k.blocks[1].Entries[i]
		if t := k.leaves; t != nil && t.actions[0][a] != unfold.None && t.actions[1][b] != unfold.None {
			weight := k.log.Weight(row)
			if k.rows += weight; t.actions[0][a] == t.actions[1][b] {
				k.agreed += weight
			} else if known := k.between(a, b); known.gap != nil && k.declared(known.gap, row) {
				k.enter(known.tally, row)
			}
			continue
		}
		k.machines[0].Entry, k.machines[1].Entry = a, b
		k.log.Load(k.machines[0].In, k.tested, row)
		k.count(row, [2]int32{stateOf[0](row), stateOf[1](row)})
	}
}

// between returns the gap between two leaves with different actions.
func (k *counter) between(a, b int32) *knownGap {
	kinds := uint64(k.leaves.kinds[0][a])<<32 | uint64(k.leaves.kinds[1][b])
	known := &k.known[stir(0, kinds)>>32&uint64(len(k.known)-1)]
	if known.kinds != kinds {
		if *known = (knownGap{kinds: kinds, gap: k.locate(ending{0, [2]uint64{leafSignature(a), leafSignature(b)}})}); known.gap != nil {
			known.tally = k.tallyOf(known.gap)
		}
	}
	return known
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
	if g != nil && k.declared(g, row) {
		k.enter(k.tallyOf(g), row)
	}
}

func (k *counter) tallyOf(g *gap) *gap {
	if k.inGaps[g] == nil {
		k.inGaps[g] = &gap{}
	}
	return k.inGaps[g]
}

func (k *counter) enter(tally *gap, row int32) {
	weight := k.log.Weight(row)
	if tally.rows += weight; k.log.Action != nil && k.log.Decided(int(row)) {
		tally.played = tally.played.plus(k.log.ActionAt(row), weight)
	}
}

// declared reports whether a row lies in the gap's region. One with a value that
// neither brain declares may end on the same leaves, and yet not.
func (k *counter) declared(g *gap, row int32) bool {
	for _, input := range k.doubtful {
		if x := k.log.Value(input, row); !(x >= 0) && !k.space.Domain(input).Contains(x) {
			in := k.machines[0].In
			k.log.Load(in, k.tested, row)
			return !slices.ContainsFunc(g.areas, func(a *area) bool { return a.excludes(k.space, in) })
		}
	}
	return true
}
