// Package region is the algebra of regions of input.
//
// A [Space] is all that some inputs can be. A [Set] is some values of one input,
// a [Box] a set for each input, and a [Region] a list of boxes that do not
// overlap. An [Explorer] cuts a space into the regions on which some tests
// turn out alike.
package region

import (
	"math"
	"slices"
	"strconv"

	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/runtime"
)

// A Space is every combination of values that its inputs declare: numbers and
// integers within their ranges, listed enum values, and missing where optional.
type Space struct {
	Inputs  []runtime.Input
	domains []Set
	index   map[string]int
	codes   []map[string]int
}

// NewSpace returns the space of the inputs.
func NewSpace(inputs []runtime.Input) *Space {
	s := &Space{Inputs: inputs, index: map[string]int{}, codes: make([]map[string]int, len(inputs))}
	for i, in := range inputs {
		s.index[in.Name] = i
		domain := span(math.Inf(-1), math.Inf(1))
		switch {
		case in.Type == runtime.TypeBool:
			domain = span(0, 2)
		case in.Type == runtime.TypeEnum:
			domain = span(0, float64(len(in.Values)))
			s.codes[i] = map[string]int{}
			for code, value := range in.Values {
				s.codes[i][value] = code
			}
		case in.Range != nil:
			domain = span(s.from(i, in.Range.Min), s.after(i, in.Range.Max))
		}
		domain.missing = in.Optional
		if in.Type == runtime.TypeList {
			domain = Missing() // an empty list: no test reads one whole
		}
		s.domains = append(s.domains, domain)
	}
	return s
}

// Restrict takes from an input's domain all that a set lacks. Call it before the space is used.
func (s *Space) Restrict(input int, set Set) { s.domains[input] = s.domains[input].Intersect(set) }

// Index returns the position of the input with that name.
func (s *Space) Index(name string) (int, bool) {
	i, ok := s.index[name]
	return i, ok
}

// Domain returns all that an input can be.
func (s *Space) Domain(input int) Set { return s.domains[input] }

func (s *Space) whole(input int) bool { return s.Inputs[input].Type != runtime.TypeNumber }

// from returns the input's least value that is x or more.
func (s *Space) from(input int, x float64) float64 {
	if s.whole(input) {
		return math.Ceil(x)
	}
	return x
}

// after returns the input's least value that is more than x.
func (s *Space) after(input int, x float64) float64 {
	next := math.Nextafter(x, math.Inf(1))
	if s.whole(input) {
		return max(math.Floor(x)+1, next)
	}
	return next
}

// Compare returns the input's values for which "input op x" holds, where op is
// one of < <= > >= ==.
func (s *Space) Compare(input int, op runtime.Op, x float64) Set {
	from, to := math.Inf(-1), math.Inf(1)
	switch op {
	case runtime.OpLess:
		to = s.from(input, x)
	case runtime.OpLessEqual:
		to = s.after(input, x)
	case runtime.OpGreater:
		from = s.after(input, x)
	case runtime.OpGreaterEqual:
		from = s.from(input, x)
	case runtime.OpEqual:
		from, to = s.from(input, x), s.after(input, x)
	case runtime.OpIn, runtime.OpTrue, runtime.OpMissing, runtime.OpDoing, runtime.OpNot, runtime.OpAnd, runtime.OpOr:
	}
	return span(from, to).Intersect(s.domains[input])
}

// Codes returns the set of the given values of a bool or an enum.
func Codes(codes ...int) Set {
	var set Set
	for _, code := range slices.Compact(slices.Sorted(slices.Values(codes))) {
		if n := len(set.cuts); n > 0 && set.cuts[n-1] == float64(code) {
			set.cuts[n-1]++
		} else {
			set.cuts = append(set.cuts, float64(code), float64(code+1))
		}
	}
	return set
}

// An Interval is an unbroken run of numbers. An end that only the input's domain
// sets is infinite. Both ends of an integer's interval are closed.
type Interval struct {
	Min, Max         float64
	MinOpen, MaxOpen bool
}

// Intervals returns the values of a number or an integer in order, the missing
// one apart.
func (s *Space) Intervals(input int, set Set) []Interval {
	var out []Interval
	domain := s.domains[input].cuts
	for i := 0; i < len(set.cuts); i += 2 {
		iv := s.interval(input, set.cuts[i], set.cuts[i+1])
		if iv.Min != iv.Max {
			if set.cuts[i] <= domain[0] {
				iv.Min, iv.MinOpen = math.Inf(-1), true
			}
			if set.cuts[i+1] >= domain[1] {
				iv.Max, iv.MaxOpen = math.Inf(1), true
			}
		}
		out = append(out, iv)
	}
	return out
}

// interval spells [from, to) with the shorter numeral at each end.
func (s *Space) interval(input int, from, to float64) Interval {
	if s.whole(input) {
		return Interval{Min: from, Max: to - 1}
	}
	iv := Interval{Min: from, Max: to, MaxOpen: true}
	before, last := math.Nextafter(from, math.Inf(-1)), math.Nextafter(to, math.Inf(-1))
	if last == from {
		return Interval{Min: from, Max: from}
	}
	if shorter(before, from) {
		iv.Min, iv.MinOpen = before, true
	}
	if shorter(last, to) {
		iv.Max, iv.MaxOpen = last, false
	}
	return iv
}

// Example returns round values for all inputs that lie in a box. A value is
// missing only where it has to be.
func (s *Space) Example(b Box) runtime.Inputs {
	point := make(runtime.Inputs, len(s.Inputs))
	for input := range point {
		point[input] = s.example(input, s.Set(b, input))
	}
	return point
}

func (s *Space) example(input int, set Set) float64 {
	if len(set.cuts) == 0 {
		return math.NaN()
	}
	if t := s.Inputs[input].Type; t == runtime.TypeBool || t == runtime.TypeEnum {
		return set.cuts[0]
	}
	// Stay off the ends where there is room: they are the easiest to misread.
	iv := s.interval(input, set.cuts[0], set.cuts[1])
	lo, hi := iv.Min, iv.Max
	switch {
	case math.IsInf(lo, 0) && hi > 0, math.IsInf(hi, 0) && lo < 0:
		return 0
	case math.IsInf(lo, 0):
		lo = hi - 2*max(1, -hi)
	case math.IsInf(hi, 0):
		hi = lo + 2*max(1, lo)
	}
	margin := hi/8 - lo/8
	x := round.Between(lo+margin, hi-margin)
	if !set.Contains(x) || s.from(input, x) != x {
		x = max(set.cuts[0], -math.MaxFloat64)
	}
	return x
}

// shorter reports whether a has a shorter numeral than b.
func shorter(a, b float64) bool {
	var bufA, bufB [32]byte
	return len(strconv.AppendFloat(bufA[:0], a, 'e', -1, 64)) < len(strconv.AppendFloat(bufB[:0], b, 'e', -1, 64))
}
