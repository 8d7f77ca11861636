package runtime

import "slices"

// Adopt returns an agent of the old brain as an agent of this one, for swapping
// brains while the game runs. If both have the same hash, nothing changes.
//
// Otherwise the agent's tree starts afresh, since its place may be gone. It keeps
// its clock and its dice; its state and the time spent there, if a state has the
// same name; its running action, if that still exists, which goes on if it is
// committed or chosen again; and each cooldown, matched by the first action under
// it and cut to its new length. An agent that old does not own starts afresh.
func (b *Brain) Adopt(a Agent, old *Brain) Agent {
	if b.Owns(&a) {
		return a
	}
	next := b.NewAgent(uint32(a.dice))
	if old == nil || !old.Owns(&a) {
		return next
	}
	next.dice, next.clock, next.entered = a.dice, a.clock, a.clock
	if i := slices.IndexFunc(b.states, func(s state) bool { return s.name == old.State(&a) }); i >= 0 {
		next.state, next.entered = int32(i), a.entered
	}
	if a.action != None {
		name := old.def.Actions[a.action].Name
		next.action = int32(slices.IndexFunc(b.def.Actions, func(x Action) bool { return x.Name == name }))
	}
	for name, mine := range b.cooldowns {
		for i, theirs := range old.cooldowns[name] {
			if i < len(mine) {
				next.timers[mine[i].arg] = min(a.timers[theirs.arg], a.clock+mine[i].micros)
			}
		}
	}
	return next
}

// cooldownsByAction lists the cooldown nodes by the first action under each.
func (b *Brain) cooldownsByAction() map[string][]node {
	found := map[string][]node{}
	for id, n := range b.nodes {
		if n.op != opCooldown {
			continue
		}
		name, under := "", b.nodes[id:n.end]
		if i := slices.IndexFunc(under, func(n node) bool { return n.op == opAction }); i >= 0 {
			name = b.def.Actions[under[i].arg].Name
		}
		found[name] = append(found[name], n)
	}
	return found
}

// Swap makes w a board for another brain, and keeps the values that were set,
// matched by name. Swap a world's board along with those of its agents. Keys
// stay good, though resolving them again makes them faster.
func (w *Blackboard) Swap(b *Brain) {
	old := *w
	*w = *b.NewBlackboard()
	w.world = old.world
	for i := range old.values {
		if old.isSet[i] || i == old.brain.previous {
			w.write(w.translate(old.brain, i, old.values[i]))
		}
	}
}

// translate returns the position and the value, on w, of another brain's input.
func (w *Blackboard) translate(from *Brain, i int, v float64) (int, float64) {
	in, to := &from.def.Inputs[i], key{from, i}.on(w)
	if to >= 0 && v >= 0 && v < float64(len(in.Values)) {
		v = float64(slices.Index(w.brain.def.Inputs[to].Values, in.Values[int(v)]))
	}
	return to, v
}
