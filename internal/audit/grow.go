package audit

import (
	"iter"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
)

// A grower finds the region in which play gives one response. It grows a single path of
// a decision tree, always into the side with more of the response, and then fits each
// condition again given the others.
type grower struct {
	program  *core.Program
	space    *columns
	response response
	// cases are the samples on which the design would not give the response.
	cases []ruleCase
	whole tally
	// bar is the gain that a condition must bring.
	bar float64
}

type ruleCase struct {
	row, spot int32
	tally
}

// leastRate is the rarest that a response may be in its rule's region.
const leastRate = 0.05

func tallyOf(cases []ruleCase) (t tally) {
	for i := range cases {
		t = t.plus(cases[i].tally)
	}
	return t
}

func (r *rule) inside(cases []ruleCase) (kept []ruleCase) {
	for _, c := range cases {
		if r.has(c.spot, c.row) {
			kept = append(kept, c)
		}
	}
	return kept
}

func (g *grower) everywhere() scope { return scope{0, int32(len(g.program.Nodes))} }

// find returns the rule, or nil if the response has no pattern.
func (g *grower) find() *rule {
	const mostConditions = 8
	r := &rule{response: g.response, scope: g.everywhere(), columns: g.space}
	cases := g.cases
	for range mostConditions {
		if !g.narrow(r, thin(cases)) {
			break
		}
		cases = r.inside(cases)
	}
	if r.box == nil && len(cases) == len(g.cases) && g.whole.rate() < leastRate {
		return nil
	}
	for range 2 {
		before := *r
		g.refitScope(r)
		inScope := (&rule{scope: r.scope}).inside(g.cases)
		for _, t := range r.box {
			g.refit(r, t.Input, inScope)
		}
		// The scope depends on the box alone.
		if (r.scope == before.scope || len(r.box) == 0) && r.box.Within(before.box) && before.box.Within(r.box) {
			break
		}
	}
	return r
}

// thin returns at most a few thousand cases of either kind, evenly spread.
func thin(cases []ruleCase) []ruleCase {
	const most = 600
	did := lists.Count(cases, func(c ruleCase) bool { return c.did > 0 })
	strides := [2]int{(len(cases) - did) / most, did / most}
	kept, until := make([]ruleCase, 0, min(len(cases), 4*most)), strides
	for i := range cases {
		kind := cell.Bit(cases[i].did > 0)
		if until[kind]--; until[kind] < 0 {
			kept, until[kind] = append(kept, cases[i]), strides[kind]
		}
	}
	return kept
}

// narrow adds the best condition to a rule, if any gains enough. The design's
// own branches are preferred to its inputs, and those to the log's other columns.
func (g *grower) narrow(r *rule, cases []ruleCase) bool {
	whole, best, found := tallyOf(cases), 0.0, *r
	if whole.did == whole.all {
		return false
	}
	for s, part := range g.scopes(cases) {
		if gain := whole.gainIn(part); gain > g.bar && gain+closeEnough > best {
			best, found.scope = gain+closeEnough, s
		}
	}
	for input := range g.space.Inputs {
		set, gain := g.bestCut(cases, input)
		if input >= g.program.Inputs && g.space.isUnused(input) {
			gain -= closeEnough
		}
		if box, ok := g.space.Narrow(r.box, input, set); ok && gain > max(best, g.bar) {
			best, found = gain, rule{r.response, r.scope, box, g.space}
		}
	}
	*r = found
	return best > 0
}

// refit drops a rule's condition on one input, and puts back what still gains.
func (g *grower) refit(r *rule, input int, cases []ruleCase) {
	r.box = slices.DeleteFunc(slices.Clone(r.box), func(t region.Term) bool { return t.Input == input })
	for range 2 { // a number has two ends
		cases = r.inside(cases)
		set, gain := g.bestCut(cases, input)
		box, ok := g.space.Narrow(r.box, input, set)
		if !ok || gain <= g.bar/2 {
			return
		}
		r.box = box
	}
}

// scopes yields each scope of the program with the tally of the cases in it.
func (g *grower) scopes(cases []ruleCase) iter.Seq2[scope, tally] {
	nodes := g.program.Nodes
	before := make([]tally, len(nodes)+1)
	for i := range cases {
		after := &before[cases[i].spot+1]
		*after = after.plus(cases[i].tally)
	}
	for id := range nodes {
		before[id+1] = before[id+1].plus(before[id])
	}
	return func(yield func(scope, tally) bool) {
		for id, n := range nodes {
			ends := []int32{n.End, n.End}
			if n.Parent != none && nodes[n.Parent].Kind == core.Branch {
				ends[1] = nodes[n.Parent].End
			}
			for _, end := range ends {
				if !yield(scope{int32(id), end}, before[end].minus(before[id])) {
					return
				}
			}
		}
	}
}

// refitScope finds the scope that gains most in a rule's box, and shrinks it to the
// smallest that has the same responses.
func (g *grower) refitScope(r *rule) {
	r.scope = g.everywhere()
	cases := r.inside(g.cases)
	whole, scopes := tallyOf(cases), g.scopes(cases)
	best, did := g.bar/2, whole.did
	for s, part := range scopes {
		if gain := whole.gainIn(part); gain > best {
			r.scope, best, did = s, gain, part.did
		}
	}
	for s, part := range scopes {
		if part.did >= did-speck && s.from >= r.scope.from && s.to <= r.scope.to {
			r.scope = s
		}
	}
}
