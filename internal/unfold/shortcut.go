package unfold

import (
	"math"

	"github.com/playtree/playtree/runtime"
)

// Shortcuts lead from the root of each state, by tests alone, to the node where a
// tick's real work begins. That is several times quicker than the tick itself.
//
// A way on is the number of a hop or, as ^node, a node.
type Shortcuts struct {
	Hops []Hop
	// Starts holds the way in for each state.
	Starts []int32

	program *Program
	// forks holds, by test, the ways on from no and from yes.
	forks []fork
}

// A fork is sure if the shortcuts pass through every place that has its test.
type fork struct {
	next [2]int32
	sure bool
}

// A Hop asks whether an input lies from Low to High. Next holds the ways on from
// no and from yes.
type Hop struct {
	Low, High float64
	Input     int32
	Next      [2]int32
}

// Side returns the place in Next for a value of the input.
func (h *Hop) Side(x float64) uint8 { return bit(x >= h.Low) & bit(x <= h.High) }

// Shortcuts returns those of the program as it now stands.
func (p *Program) Shortcuts() *Shortcuts {
	s := &Shortcuts{program: p, forks: make([]fork, len(p.Tests))}
	for _, state := range p.States {
		s.Starts = append(s.Starts, s.enter(state.Root, None))
	}
	places := make([]int, len(p.Tests))
	for i := range p.Nodes {
		if guard := p.Nodes[i].Guard; guard != None {
			places[guard]++
		}
	}
	for id := range p.Tests { // a test comes before its parts
		if parent := p.Tests[id].Parent; parent != None {
			places[id] = places[parent]
		}
		s.forks[id].sure = s.forks[id].sure && places[id] == 1
	}
	return s
}

// Follow returns the node that a way leads to. It is the plain form of what package
// replay does on stored cells, and is what that is tested against.
func (s *Shortcuts) Follow(at int32, in runtime.Inputs) int32 {
	for at >= 0 {
		h := &s.Hops[at]
		at = h.Next[h.Side(in[h.Input])]
	}
	return ^at
}

// After returns the way on if a test which a tick asked gives some answer, and
// whether the shortcuts can tell.
func (s *Shortcuts) After(test int32, answer bool) (at int32, sure bool) {
	f := &s.forks[test]
	return f.next[bit(answer)], f.sure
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
	s.forks[id] = fork{[2]int32{no, yes}, true}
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
				no = s.add(Hop{float64(first), float64(code), t.Input, [2]int32{no, yes}})
			}
		}
		return no
	}
	h := Hop{math.Inf(-1), math.Inf(1), t.Input, [2]int32{no, yes}}
	switch t.form {
	case isMissing:
		h.Next = [2]int32{yes, no}
	case isTrue:
		h.Low, h.High = 1, 1
	default:
		h.Low, h.High = bounds(t.form, s.program.Knobs[t.Knob].Value)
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

func (s *Shortcuts) add(h Hop) int32 {
	s.Hops = append(s.Hops, h)
	return int32(len(s.Hops) - 1)
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
