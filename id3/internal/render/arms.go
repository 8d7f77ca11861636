package render

import (
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/runtime"
)

// An arm is one side of a split, with the test that leads there.
type arm struct {
	test runtime.Test
	kid  *tree.Node
}

// arms words all sides of a split but one, which is the "else". Every test is
// false on a value that the split never saw, so the "else" is the side that most
// rows took. That also keeps nesting shallow: each level halves the rows.
func (r *Renderer) arms(n *tree.Node) (arms []arm, otherwise *tree.Node) {
	in := r.Inputs[n.Split.Column]
	last := elseSide(n, in)
	for side, kid := range n.Kids {
		switch {
		case side == last || kid.Counts.Total() == 0:
		case in.Type == runtime.TypeEnum || in.Type == runtime.TypeBool:
			arms = append(arms, arm{valuesTest(n, in, side), kid})
		default:
			arms = append(arms, arm{numberTest(n, in, side), kid})
		}
	}
	return arms, n.Kids[last]
}

func elseSide(n *tree.Node, in runtime.Input) int {
	s, seen := n.Split, n.Wording.Seen
	if in.Type != runtime.TypeEnum && len(n.Kids) == 2 && seen[len(seen)-1] {
		// Nothing is unseen here, so the shorter branch goes first.
		missing := int(s.Missing)
		if s.Sides != nil {
			missing = int(s.Sides[len(s.Sides)-1])
		}
		if math.IsInf(s.Threshold, 0) && n.Kids[missing].Leaves() <= 4*n.Kids[1-missing].Leaves() ||
			n.Kids[missing].Leaves() < n.Kids[1-missing].Leaves() {
			return 1 - missing
		}
		return missing
	}
	// In a tie the test names the lower numbers, true, or the first value.
	last := len(n.Kids) - 1
	if in.Type == runtime.TypeBool {
		last = int(s.Sides[0])
	}
	for side, kid := range n.Kids {
		if kid.Counts.Total() > n.Kids[last].Counts.Total() {
			last = side
		}
	}
	return last
}

func numberTest(n *tree.Node, in runtime.Input, side int) runtime.Test {
	missing := runtime.Test{Op: runtime.OpMissing, Input: in.Name}
	withMissing := n.Wording.Seen[0] && int(n.Split.Missing) == side
	if math.IsInf(n.Split.Threshold, 0) {
		if withMissing {
			return missing
		}
		return not(missing)
	}
	ops := [2]runtime.Op{runtime.OpLess, runtime.OpGreaterEqual}
	if n.Wording.OrEqual {
		ops = [2]runtime.Op{runtime.OpLessEqual, runtime.OpGreater}
	}
	test := runtime.Test{Op: ops[side], Input: in.Name, Number: &runtime.Number{Value: n.Wording.Value}}
	if withMissing {
		return runtime.Test{Op: runtime.OpOr, Of: []runtime.Test{missing, test}}
	}
	return test
}

// valuesTest names only the values that reached the split, so it repeats nothing
// that the path has ruled out.
func valuesTest(n *tree.Node, in runtime.Input, side int) runtime.Test {
	var codes []int
	for code, seen := range n.Wording.Seen {
		if seen && int(n.Split.Sides[code]) == side {
			codes = append(codes, code)
		}
	}
	var tests []runtime.Test
	if last := len(codes) - 1; codes[last] == len(n.Wording.Seen)-1 {
		tests, codes = append(tests, runtime.Test{Op: runtime.OpMissing, Input: in.Name}), codes[:last]
	}
	switch {
	case len(codes) == 0:
	case in.Type == runtime.TypeEnum:
		set := runtime.Test{Op: runtime.OpIn, Input: in.Name}
		for _, code := range codes {
			set.Values = append(set.Values, in.Values[code])
		}
		tests = append(tests, set)
	case len(codes) == 2:
		return not(runtime.Test{Op: runtime.OpMissing, Input: in.Name})
	case slices.Contains(codes, 1):
		tests = append(tests, runtime.Test{Op: runtime.OpTrue, Input: in.Name})
	default:
		tests = append(tests, runtime.Test{Op: runtime.OpEqual, Input: in.Name, Number: &runtime.Number{}})
	}
	if len(tests) == 1 {
		return tests[0]
	}
	return runtime.Test{Op: runtime.OpOr, Of: tests}
}

func not(t runtime.Test) runtime.Test {
	if t.Op == runtime.OpNot {
		return t.Of[0]
	}
	return runtime.Test{Op: runtime.OpNot, Of: []runtime.Test{t}}
}
