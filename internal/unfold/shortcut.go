package unfold

import "math"

// Shortcuts lead from the root of each state, by tests alone, to the node where a
// tick's real work begins. They do so for a block of rows at a time, a level of the
// tree for all rows and then the next, so that the processor has no branch to
// guess; that is several times quicker than a tick for each.
type Shortcuts struct {
	program *Program
	hops    []hop
	starts  []int32 // by state
}

// A hop asks whether an input lies from lo to hi. next holds where no and yes lead:
// to a hop or, as ^node, to a node.
type hop struct {
	lo, hi float64
	input  int32
	next   [2]int32
}

// Shortcuts returns those of the program as it now stands.
func (p *Program) Shortcuts() *Shortcuts {
	s := &Shortcuts{program: p}
	for _, state := range p.States {
		s.starts = append(s.starts, s.enter(state.Root, None))
	}
	return s
}

// enter returns the way into a node. under is the outermost Fallback above it,
// which has to see any result but an action's.
func (s *Shortcuts) enter(id, under int32) int32 {
	n := &s.program.Nodes[id]
	stop := ^id
	if under != None && n.Op != Action {
		stop = ^under
	}
	switch n.Op {
	case Fallback:
		return s.enter(id+1, ^stop)
	case Use:
		return s.enter(id+1, under)
	case If:
		next := stop // where no branch applies, the "if" itself finds that out
		for i := len(n.Children) - 1; i >= 0; i-- {
			body := s.enter(n.Children[i], under)
			if guard := s.program.Nodes[n.Children[i]].Guard; guard != None {
				body = s.test(guard, body, next)
			}
			next = body
		}
		return next
	}
	return stop
}

func (s *Shortcuts) test(id, yes, no int32) int32 {
	t := &s.program.Tests[id]
	switch {
	case t.Fixed && t.Answer:
		return yes
	case t.Fixed:
		return no
	case t.form == not:
		return s.test(t.Of[0], no, yes)
	case t.form == and:
		for i := len(t.Of) - 1; i >= 0; i-- {
			yes = s.test(t.Of[i], yes, no)
		}
		return yes
	case t.form == or:
		for i := len(t.Of) - 1; i >= 0; i-- {
			no = s.test(t.Of[i], yes, no)
		}
		return no
	case t.form == among:
		for code := 0; code < len(t.listed); code++ {
			if first := code; t.listed[code] {
				for code+1 < len(t.listed) && t.listed[code+1] {
					code++
				}
				no = s.add(hop{float64(first), float64(code), t.Input, [2]int32{no, yes}})
			}
		}
		return no
	}
	h := hop{math.Inf(-1), math.Inf(1), t.Input, [2]int32{no, yes}}
	switch t.form {
	case isMissing:
		h.next = [2]int32{yes, no}
	case isTrue:
		h.lo, h.hi = 1, 1
	default:
		h.lo, h.hi = bounds(t.form, s.program.Knobs[t.Knob].Value)
	}
	return s.add(h)
}

func bounds(f form, x float64) (lo, hi float64) {
	lo, hi = math.Inf(-1), math.Inf(1)
	switch f {
	case less:
		return lo, math.Nextafter(x, lo)
	case lessEqual:
		return lo, x
	case greater:
		return math.Nextafter(x, hi), hi
	case greaterEqual:
		return x, hi
	}
	return x, x
}

func (s *Shortcuts) add(h hop) int32 {
	s.hops = append(s.hops, h)
	return int32(len(s.hops) - 1)
}

// BlockRows is the most rows in a block.
const BlockRows = 128

// A Block holds some rows' inputs, input by input.
type Block [][BlockRows]float64

// Follow replaces the state of each of a block's rows with the node that its
// shortcut leads to, for [Machine.Entry].
func (s *Shortcuts) Follow(block Block, places []int32) {
	// Arrays that any uint8 can index need no bounds checks.
	var at [256]int32
	var going, still [256]uint8
	hops, left := s.hops, uint8(0)
	for row, state := range places {
		at[row], going[left] = s.starts[state], uint8(row)
		left += bit(at[row] >= 0)
	}
	for from, to := &going, &still; left > 0; from, to = to, from {
		rows := from[:left]
		left = 0
		for _, row := range rows {
			h := &hops[at[row]]
			x := block[h.input][row%BlockRows]
			next := h.next[bit(x >= h.lo)&bit(x <= h.hi)]
			at[row], to[left] = next, row
			left += bit(next >= 0)
		}
	}
	for row := range places {
		places[row] = ^at[row]
	}
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
