package runtime

import "slices"

// Odds returns the brain's policy on these inputs: the odds of each action that
// the first tick of a fresh agent in that state can give, in the order of
// [Definition.Actions], and last the odds of no action. A transition that holds
// is taken first. The result reuses dst's memory where that is large enough.
//
// state is a position in [Definition.States]; any other number means the entry.
func (b *Brain) Odds(state int, in Inputs, dst []float64) []float64 {
	none := len(b.def.Actions)
	dst = slices.Grow(dst[:0], none+1)[:none+1]
	clear(dst)
	s := &b.states[b.stateOrEntry(state)]
	t := ticker{brain: b, in: in}
	e := t.firstExit(s, 0)
	if e != nil {
		s = &b.states[e.to]
	}
	won, lost := b.spread(s.root, 1, in, dst)
	if e == nil && s.done.to >= 0 {
		won, lost = b.spread(b.states[s.done.to].root, won+lost, in, dst)
	}
	dst[none] += won + lost
	return dst
}

// tie is how near two odds must be to count as equal, given that they are sums
// of rounded products.
const tie = 1e-12

// Decide returns the likeliest action of [Brain.Odds], without rolling dice. Of
// equally likely actions it takes the first by name, and no action last.
func (b *Brain) Decide(state int, in Inputs) Step {
	if s := &b.states[b.stateOrEntry(state)]; len(s.exits) == 0 {
		if n := &b.nodes[b.follow(s.decision, in).node()]; n.op == opAction {
			return b.step(n.arg, true)
		}
	}
	return b.likeliest(state, in)
}

func (b *Brain) likeliest(state int, in Inputs) Step {
	var room [128]float64
	odds, actions := b.Odds(state, in, room[:]), b.def.Actions
	enough := slices.Max(odds) - tie
	best := None
	for i := range actions {
		if odds[i] >= enough && (best == None || actions[i].Name < actions[best].Name) {
			best = i
		}
	}
	return b.step(int32(best), true)
}

// spread sends a share of fresh agents into a node. It adds those that stop
// there to odds, and returns the shares that succeed and fail at once.
func (b *Brain) spread(id int32, share float64, in Inputs, odds []float64) (won, lost float64) {
	if share == 0 {
		return 0, 0
	}
	n, none := &b.nodes[id], &odds[len(odds)-1]
	switch n.op {
	case opAction:
		odds[n.arg] += share
	case opPass:
		won = share
	case opFail:
		lost = share
	case opIf:
		return b.spread(b.follow(n.test, in).node(), share, in, odds)
	case opCheck:
		if b.follow(n.test, in) == holds {
			return share, 0
		}
		lost = share
	case opRandom, opSequence, opSelector, opPriority, opFallback:
		return b.spreadChildren(id, share, in, odds)
	case opInvert:
		lost, won = b.spread(id+1, share, in, odds)
	case opUntilFail:
		again, failed := b.spread(id+1, share, in, odds)
		*none += again
		won = failed
	case opTimeout, opCooldown:
		if n.op == opTimeout && n.micros == 0 {
			return 0, share
		}
		return b.spread(id+1, share, in, odds)
	case opWait:
		if n.micros+n.spread == 0 {
			return share, 0
		}
		*none += share
	}
	return won, lost
}

func (b *Brain) spreadChildren(id int32, share float64, in Inputs, odds []float64) (won, lost float64) {
	n := &b.nodes[id]
	for child := id + 1; child < n.end && share > 0; child = b.nodes[child].end {
		part := share
		if n.op == opRandom {
			part = share * float64(b.nodes[child].weight) / float64(n.arg)
		}
		w, l := b.spread(child, part, in, odds)
		switch n.op {
		case opRandom:
			won, lost = won+w, lost+l
		case opSequence:
			won, lost, share = w, lost+l, w
		default:
			won, lost, share = won+w, l, l
		}
	}
	return won, lost
}
