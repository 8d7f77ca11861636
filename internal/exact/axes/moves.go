package axes

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/runtime"
)

// A knob is a position in a search's row: an input, or a field of one thing of a list.
type knob struct {
	*runtime.Input
	at      int
	allowed region.Set
}

// knobs returns an input's one, or those of a list's things.
func (s *search) knobs(input int) []knob {
	in := &s.Inputs[input]
	if in.Type != runtime.TypeList {
		return []knob{{in, input, s.Space.Set(s.box, input)}}
	}
	all := make([]knob, len(s.in.List(input, len(in.Fields))))
	for i := range all {
		field := i % len(in.Fields)
		all[i] = knob{&in.Fields[field], int(s.in[input]) + 1 + i, s.fields[input].Domain(field)}
	}
	return all
}

// set turns a knob, if the box and the declarations allow it.
func (s *search) set(k knob, x float64) bool {
	if k.Type != runtime.TypeNumber {
		x = math.Round(x)
	}
	if math.IsInf(x, 0) || !k.allowed.Contains(x) {
		return false
	}
	s.in = slices.Clone(s.in)
	s.in[k.at] = x + 0 // not -0
	return true
}

// things returns those of an input, if it is a list.
func (s *search) things(input int) [][]float64 {
	width := len(s.Inputs[input].Fields)
	if width == 0 {
		return nil
	}
	return slices.Collect(slices.Chunk(s.in.List(input, width), width))
}

// replace gives a list other things.
func (s *search) replace(list int, things [][]float64) {
	row := slices.Clone(s.in[:len(s.Inputs)])
	for i, in := range s.Inputs {
		if i == list {
			row = row.AppendList(i, len(in.Fields), slices.Concat(things...))
		} else if in.Type == runtime.TypeList {
			row = row.AppendList(i, len(in.Fields), s.in.List(i, len(in.Fields)))
		}
	}
	s.in = row
}

// move makes one random change to what a goal reads.
func (s *search) move(g goal) {
	input := g.reads[s.rng.IntN(len(g.reads))]
	knobs := s.knobs(input)
	if len(knobs) == 0 || s.fields[input] != nil && s.rng.IntN(3) == 0 {
		s.resize(input, g)
		return
	}
	k := knobs[s.rng.IntN(len(knobs))]
	switch numbers, roll := g.program.Values, s.rng.IntN(6); {
	case roll < 3 && g.sloped && s.solve(k, g):
	case roll == 3 && len(numbers) > 0: // tests turn at the brain's own numbers
		s.set(k, numbers[s.rng.IntN(len(numbers))]+float64(s.rng.IntN(3)-1))
	default:
		s.vary(k)
	}
}

// resize has a list lose its last things, gain a random one, or repeat one as often as a goal is off.
func (s *search) resize(list int, g goal) {
	const mostThings = 200
	things, off := s.things(list), math.Abs(g.value(s.in, s.pasts)-g.target)
	switch roll := s.rng.IntN(3); {
	case len(things) > 0 && roll == 0:
		s.replace(list, things[:s.rng.IntN(len(things))])
	case len(things) > 0 && roll == 1 && float64(len(things))+off <= mostThings:
		s.replace(list, append(things, slices.Repeat(things[s.rng.IntN(len(things)):][:1], int(off))...))
	default:
		added := s.fields[list].Example(nil)
		s.replace(list, append(things, added))
		for _, k := range s.knobs(list)[len(things)*len(added):] {
			if s.rng.IntN(2) == 0 { // a field that stays plain is near the plain inputs
				s.vary(k)
			}
		}
	}
}

// vary tries a random value.
func (s *search) vary(k knob) {
	switch {
	case k.Optional && s.rng.IntN(8) == 0:
		s.set(k, math.NaN())
	case k.Type == runtime.TypeBool, k.Type == runtime.TypeEnum:
		s.set(k, float64(s.rng.IntN(max(2, len(k.Values)))))
	case k.Range != nil:
		s.set(k, k.Range.Min+(k.Range.Max-k.Range.Min)*float64(s.rng.IntN(17))/16)
	default:
		s.set(k, math.Round(4*s.rng.NormFloat64()*math.Pow(3, float64(s.rng.IntN(6)-1)))/4)
	}
}

// solve turns a knob until a goal is met, by the secant method, or else leaves it.
func (s *search) solve(k knob, g goal) bool {
	before, target := s.in, g.target
	if near := target + s.rng.NormFloat64()*max(1, math.Abs(target))/2; s.rng.IntN(3) == 0 && g.set.Contains(near) {
		target = near
	}
	x, miss, step := s.in[k.at], g.value(s.in, s.pasts)-target, float64(1-2*s.rng.IntN(2))
	for range 10 {
		if !s.set(k, x+step) {
			step /= -2
			continue
		}
		value := g.value(s.in, s.pasts)
		if g.set.Contains(value) {
			return true
		}
		if step *= 3; math.Abs(value-target-miss) > 0 { // else the axis is flat or missing here
			step = (target - value) * (s.in[k.at] - x) / (value - target - miss)
		}
		x, miss = s.in[k.at], value-target
	}
	s.in = before
	return false
}
