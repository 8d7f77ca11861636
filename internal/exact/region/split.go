package region

import "github.com/playtree/playtree/runtime"

// A condition is a test with its names resolved.
type condition struct {
	op     runtime.Op // OpNot, OpAnd, OpOr, or any other for input and set
	input  int
	set    Set
	of     []condition
	source *runtime.Test // if an explorer asks it
}

func (s *Space) compile(t runtime.Test) condition {
	c := condition{op: t.Op, input: s.index[t.Input]}
	switch t.Op {
	case runtime.OpNot, runtime.OpAnd, runtime.OpOr:
		for _, part := range t.Of {
			c.of = append(c.of, s.compile(part))
		}
		return s.fold(c)
	case runtime.OpMissing:
		c.set = Missing()
	case runtime.OpTrue:
		c.set = Codes(1)
	case runtime.OpIn:
		var codes []int
		for _, value := range t.Values {
			if code, ok := s.codes[c.input][value]; ok {
				codes = append(codes, code)
			}
		}
		c.set = Codes(codes...)
	case runtime.OpLess, runtime.OpLessEqual, runtime.OpGreater, runtime.OpGreaterEqual, runtime.OpEqual:
		c.set = s.Compare(c.input, t.Op, t.Number.Value)
	case runtime.OpDoing: // package axes has made it a test of an input
	}
	return c
}

// fold turns a compound test of one input into a set, which cuts a box in two
// and no more.
func (s *Space) fold(c condition) condition {
	out := condition{op: runtime.OpIn}
	for i, part := range c.of {
		switch {
		case part.op == runtime.OpNot, part.op == runtime.OpAnd, part.op == runtime.OpOr,
			i > 0 && part.input != out.input:
			return c
		case c.op == runtime.OpNot:
			out.set = s.domains[part.input].Subtract(part.set)
		case c.op == runtime.OpOr || i == 0:
			out.set = out.set.Union(part.set)
		default:
			out.set = out.set.Intersect(part.set)
		}
		out.input = part.input
	}
	if len(c.of) == 0 {
		return c
	}
	return out
}

// Passing returns the values that pass a test of one input.
func (s *Space) Passing(t runtime.Test) Set {
	c := s.compile(t)
	return c.set.Intersect(s.domains[c.input])
}

// Split returns the parts of r where a test holds and where it does not. The
// test must name only inputs of the space.
func (s *Space) Split(r Region, t runtime.Test) (yes, no Region) {
	c := s.compile(t)
	return s.split(r, &c, Unlimited())
}

// split gives only part of the answer once the budget is spent.
func (s *Space) split(r Region, c *condition, budget *Budget) (yes, no Region) {
	switch c.op {
	case runtime.OpNot:
		no, yes = s.split(r, &c.of[0], budget)
	case runtime.OpAnd:
		yes = r
		for i := range c.of {
			var failed Region
			yes, failed = s.split(yes, &c.of[i], budget)
			no = append(no, failed...)
		}
	case runtime.OpOr:
		no = r
		for i := range c.of {
			var held Region
			held, no = s.split(no, &c.of[i], budget)
			yes = append(yes, held...)
		}
	case runtime.OpLess, runtime.OpLessEqual, runtime.OpGreater, runtime.OpGreaterEqual, runtime.OpEqual,
		runtime.OpIn, runtime.OpTrue, runtime.OpMissing, runtime.OpDoing:
		return s.splitBySet(r, c.input, c.set, budget)
	}
	// A test that decides nothing must not leave the region in pieces.
	switch {
	case len(no) == 0:
		return r, nil
	case len(yes) == 0:
		return nil, r
	}
	return yes, no
}

// parts relates what an input can be in a region to a set.
func (s *Space) parts(r Region, input int, by Set) (parts venn) {
	for _, b := range r {
		parts |= relate(s.Set(b, input), by)
	}
	return parts
}

// sides reports whether a condition can hold in a region, and whether it can fail.
func (s *Space) sides(r Region, c *condition, budget *Budget) (holds, fails bool) {
	if len(c.of) > 0 {
		yes, no := s.split(r, c, budget)
		return len(yes) > 0, len(no) > 0
	}
	budget.Spend(len(r))
	parts := s.parts(r, c.input, c.set)
	return parts&both != 0, parts&onlyFirst != 0
}

func (s *Space) splitBySet(r Region, input int, by Set, budget *Budget) (yes, no Region) {
	switch parts := s.parts(r, input, by); {
	case !budget.Spend(len(r)), parts&onlyFirst == 0:
		return r, nil
	case parts&both == 0:
		return nil, r
	}
	for _, b := range r {
		set := s.Set(b, input)
		//nolint:exhaustive // these are bits
		switch relate(set, by) & (both | onlyFirst) {
		case both:
			yes = append(yes, b)
		case onlyFirst:
			no = append(no, b)
		default:
			budget.Spend(8 + 5*len(b) + len(set.cuts)/16) // for the memory, more than the time
			yes = append(yes, s.with(b, input, set.Intersect(by)))
			no = append(no, s.with(b, input, set.Subtract(by)))
		}
	}
	return yes, no
}
