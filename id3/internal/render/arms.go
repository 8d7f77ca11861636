package render

import (
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/runtime"
)

// An arm is one side of a split, with the test that leads there.
type arm struct {
	test runtime.Test
	kid  *tree.Node
}

// arms words all sides of a split but one, which is the "else".
func (r *Renderer) arms(n *tree.Node) (arms []arm, otherwise *tree.Node) {
	if n.Terms != nil {
		test := r.test(n.Terms[0])
		for _, term := range n.Terms[1:] {
			test = join(runtime.OpAnd, test, r.test(term))
		}
		return []arm{{test, n.Kids[0]}}, n.Kids[1]
	}
	last := elseSide(n, r.Inputs[n.Split.Column])
	for side, kid := range n.Kids {
		if side != last && kid.Counts.Total() > 0 {
			arms = append(arms, arm{r.test(tree.Term{Split: n.Split, Side: uint16(side), Wording: n.Wording}), kid})
		}
	}
	// "not" keeps an unseen value's way and still lets the chain go on flat.
	const long = 3
	isOneSet := len(arms) == 1 && arms[0].test.Op == runtime.OpIn
	if r.Compound && isOneSet && n.Kids[last].IsLeaf() && arms[0].kid.Leaves() >= long {
		return []arm{{feature.Not(arms[0].test), n.Kids[last]}}, arms[0].kid
	}
	return arms, n.Kids[last]
}

// elseSide picks the "else". Every test is false on a value that the split never
// saw, so where there can be one, it is the side that most rows took. Otherwise it
// is the side with more leaves, which makes chains flat. Either way, each level of
// nesting halves what is left.
func elseSide(n *tree.Node, in runtime.Input) int {
	// In a tie the test names the lower numbers, true, or the first value.
	s, last := n.Split, len(n.Kids)-1
	for side, kid := range n.Kids {
		if kid.Counts.Total() > n.Kids[last].Counts.Total() {
			last = side
		}
	}
	missing, sawMissing := int(s.Missing), n.Wording.Seen[len(n.Wording.Seen)-1]
	if s.Sides != nil {
		missing = int(s.Sides[len(s.Sides)-1])
	}
	switch {
	case in.Type == runtime.TypeEnum || len(n.Kids) > 2 || in.Optional && !sawMissing:
		return last
	case math.IsInf(s.Threshold, 0) && n.Kids[missing].Leaves() <= 2*n.Kids[1-missing].Leaves():
		return 1 - missing
	case n.Kids[0].Leaves() < n.Kids[1].Leaves():
		return 1
	case n.Kids[0].Leaves() > n.Kids[1].Leaves():
		return 0
	case sawMissing:
		return missing
	case in.Type == runtime.TypeBool:
		return int(s.Sides[0])
	}
	return last
}

func (r *Renderer) test(t tree.Term) runtime.Test {
	if t.Split.Sides != nil {
		return valuesTest(t, r.Inputs[t.Split.Column])
	}
	return numberTest(t, r.Inputs[t.Split.Column])
}

func numberTest(t tree.Term, in runtime.Input) runtime.Test {
	missing := runtime.Test{Op: runtime.OpMissing, Input: in.Name}
	withMissing := t.Wording.Seen[0] && t.Split.Missing == t.Side
	if math.IsInf(t.Split.Threshold, 0) {
		if withMissing {
			return missing
		}
		return feature.Not(missing)
	}
	ops := [2]runtime.Op{runtime.OpLess, runtime.OpGreaterEqual}
	if t.Wording.OrEqual {
		ops = [2]runtime.Op{runtime.OpLessEqual, runtime.OpGreater}
	}
	test := runtime.Test{Op: ops[t.Side], Input: in.Name, Number: &runtime.Number{Value: t.Wording.Value}}
	if withMissing {
		return runtime.Test{Op: runtime.OpOr, Of: []runtime.Test{missing, test}}
	}
	return test
}

// valuesTest names only the values that reached the split, so it repeats nothing
// that the path has ruled out.
func valuesTest(t tree.Term, in runtime.Input) runtime.Test {
	var codes []int
	for code, seen := range t.Wording.Seen {
		if seen && t.Split.Sides[code] == t.Side {
			codes = append(codes, code)
		}
	}
	var tests []runtime.Test
	if last := len(codes) - 1; codes[last] == len(t.Wording.Seen)-1 {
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
		return feature.Not(runtime.Test{Op: runtime.OpMissing, Input: in.Name})
	case slices.Contains(codes, 1):
		tests = append(tests, runtime.Test{Op: runtime.OpTrue, Input: in.Name})
	case !in.Optional || len(tests) > 0: // "not" holds on a missing value too
		return feature.Not(runtime.Test{Op: runtime.OpTrue, Input: in.Name})
	default:
		tests = append(tests, runtime.Test{Op: runtime.OpEqual, Input: in.Name, Number: &runtime.Number{}})
	}
	return feature.Join(runtime.OpOr, tests...)
}
