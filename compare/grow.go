package compare

import (
	"iter"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// A grower finds the region in which one deed is done. It grows a single path of
// a decision tree, always into the side with more of the deed, and then fits each
// condition again given the others.
type grower struct {
	*auditor
	deed  deed
	space *region.Space
	// cases are the steps on which the design would not do the deed.
	cases []ruleCase
	whole tally
	// scoped holds the cases in the last scope that was asked for.
	scope  scope
	scoped []ruleCase
	// bar is the gain that a condition must bring.
	bar float64
}

type ruleCase struct {
	row, spot int32
	// evidence is what the case weighs, and did the same if it did the deed.
	evidence, did float32
	decided       bool
}

// ruleSpace is the space of all the log's inputs, whatever their declared ranges.
func (a *auditor) ruleSpace() *region.Space {
	return region.NewSpace(each(a.log.Declared, func(in runtime.Input) runtime.Input {
		in.Range = nil
		return in
	}))
}

func (a *auditor) newGrower(d deed) *grower {
	const cutsWorthTrying = 30
	g := &grower{auditor: a, deed: d, space: a.ruleSpace(), cases: slices.Grow(a.cases[:0], len(a.steps))}
	a.cases = g.cases
	g.bar = math.Log(float64(cutsWorthTrying*(len(a.log.Declared)+1))) + closeEnough
	for i := range a.steps {
		s := &a.steps[i]
		switch did := s.Odds == 0 && deedOf(&s.Step) == d; {
		case s.ruled:
		case d.state != unfold.None:
			// A transition is asked on every row, so each counts in full.
			if did || s.State != d.state {
				g.addCase(s, did, a.log.Weight(s.Row))
			}
		case (s.Decided || a.log.Runs) && !s.WrongState && (did || s.could&actionBit(d.action) == 0):
			g.addCase(s, did, s.evidence)
		}
	}
	g.whole = g.tallyOf(g.cases)
	return g
}

func (g *grower) addCase(s *step, did bool, evidence float64) {
	g.cases = g.cases[:len(g.cases)+1]
	c := &g.cases[len(g.cases)-1]
	c.row, c.spot, c.evidence, c.did, c.decided = s.Row, g.spot(g.deed, &s.Step), float32(evidence), 0, s.Decided
	if did {
		c.did = c.evidence
	}
}

func (c *ruleCase) tally() tally { return tally{float64(c.did), float64(c.evidence)} }

func (g *grower) tallyOf(cases []ruleCase) (t tally) {
	for i := range cases {
		t = t.plus(cases[i].tally())
	}
	return t
}

func (g *grower) inside(r *rule, cases []ruleCase) []ruleCase {
	if len(r.box) == 0 && r.scope == g.everywhere() {
		return cases
	}
	var kept []ruleCase
	for i := range cases {
		if c := &cases[i]; r.scope.has(c.spot) && g.within(r, c.spot, c.row) {
			kept = append(kept, *c)
		}
	}
	return kept
}

// casesIn returns all the cases in a rule's region.
func (g *grower) casesIn(r *rule) []ruleCase {
	if r.scope == g.everywhere() {
		return g.inside(r, g.cases)
	}
	if r.scope != g.scope {
		g.scope, g.scoped = r.scope, g.inside(&rule{scope: r.scope}, g.cases)
	}
	return g.inside(r, g.scoped)
}

func (g *grower) everywhere() scope { return scope{0, int32(len(g.program.Nodes))} }

// find returns the rule, or nil if the deed has no pattern.
func (g *grower) find() *rule {
	const mostConditions = 8
	r := &rule{deed: g.deed, scope: g.everywhere()}
	cases := g.cases
	for range mostConditions {
		if !g.narrow(r, thin(cases)) {
			break
		}
		cases = g.casesIn(r)
	}
	if r.box == nil && len(cases) == len(g.cases) && g.whole.rate() < leastRate {
		return nil
	}
	for range 2 {
		before := *r
		g.refitScope(r)
		inScope := g.casesIn(&rule{scope: r.scope})
		for _, t := range r.box {
			g.refit(r, t.Input, inScope)
		}
		// The scope depends on the box alone.
		if (r.scope == before.scope || len(r.box) == 0) && r.box.Within(before.box) && before.box.Within(r.box) {
			break
		}
	}
	if !g.convincing(r) {
		return nil
	}
	return r
}

// thin returns at most a few thousand cases of either kind, evenly spread.
func thin(cases []ruleCase) []ruleCase {
	const most = 600
	did := 0
	for i := range cases {
		if cases[i].did > 0 {
			did++
		}
	}
	strides := [2]int{(len(cases) - did) / most, did / most}
	kept, until := make([]ruleCase, 0, min(len(cases), 4*most)), strides
	for i := range cases {
		kind := 0
		if cases[i].did > 0 {
			kind = 1
		}
		if until[kind]--; until[kind] < 0 {
			kept, until[kind] = append(kept, cases[i]), strides[kind]
		}
	}
	return kept
}

// narrow adds the best condition to a rule, if any gains enough. The design's
// own branches are preferred to its inputs, and those to the log's other columns.
func (g *grower) narrow(r *rule, cases []ruleCase) bool {
	whole, best, found := g.tallyOf(cases), 0.0, *r
	if whole.did == whole.all {
		return false
	}
	for s, part := range g.scopes(cases) {
		if gain := whole.gainOver(part, max(g.bar, best-closeEnough)); gain > g.bar && gain+closeEnough > best {
			best, found.scope = gain+closeEnough, s
		}
	}
	for input, cut := range g.bestCuts(cases, max(best, g.bar)) {
		set, gain := cut.set, cut.gain
		if input >= len(g.program.Def.Inputs) {
			gain -= closeEnough
		}
		if box, ok := g.space.Narrow(r.box, input, set); ok && gain > max(best, g.bar) {
			best, found = gain, rule{r.deed, r.scope, box}
		}
	}
	*r = found
	return best > 0
}

// refit drops a rule's condition on one input, and puts back what still gains.
func (g *grower) refit(r *rule, input int, cases []ruleCase) {
	r.box = slices.DeleteFunc(slices.Clone(r.box), func(t region.Term) bool { return t.Input == input })
	for range 2 { // a number has two ends
		cases = g.inside(r, cases)
		set, gain := g.bestCut(cases, input, g.bar/2)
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
		*after = after.plus(cases[i].tally())
	}
	for id := range nodes {
		before[id+1] = before[id+1].plus(before[id])
	}
	return func(yield func(scope, tally) bool) {
		for id, n := range nodes {
			ends := []int32{n.End, n.End}
			if n.Parent != unfold.None && nodes[n.Parent].Op == unfold.If {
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
// smallest that has the same deeds.
func (g *grower) refitScope(r *rule) {
	r.scope = g.everywhere()
	cases, whole, best := g.inside(r, g.cases), g.whole, g.bar/2
	if len(cases) < len(g.cases) {
		whole = g.tallyOf(cases)
	}
	did := whole.did
	scopes := g.scopes(cases)
	for s, part := range scopes {
		if gain := whole.gainOver(part, best); gain > best {
			r.scope, best, did = s, gain, part.did
		}
	}
	for s, part := range scopes {
		if part.did >= did-speck && s.from >= r.scope.from && s.to <= r.scope.to {
			r.scope = s
		}
	}
}

// leastRate is the rarest that a deed may be in its rule's region.
const leastRate = 0.05

// convincing reports whether the deed is common in a rule's region, and too much
// commoner there than elsewhere to be chance.
func (g *grower) convincing(r *rule) bool {
	const mostly, commoner, rare = 0.5, 4, 1e-4
	cases := g.casesIn(r)
	in := g.tallyOf(cases)
	decided := g.tallyOf(slices.DeleteFunc(slices.Clone(cases), func(c ruleCase) bool { return !c.decided })).did
	elsewhere := tally{all: g.index.open}
	for _, s := range g.stepsWithin(r) {
		if s.Decided {
			elsewhere.all -= s.evidence
		}
	}
	for _, m := range g.index.missed {
		if s := &g.steps[m.step]; !m.near(r) || !g.within(r, g.spot(g.deed, &s.Step), s.Row) {
			elsewhere.did += m.evidence
		}
	}
	base := max(g.whole.minus(in).rate(), elsewhere.rate()/float64(max(1, len(g.log.Actions)-1)), rare)
	if decided < minDeeds || in.rate() < max(leastRate, min(mostly, commoner*base)) || in.rate() <= base && base < 1 {
		return false
	}
	gain := in.likelihood(in.rate()) - in.likelihood(min(base, mostly))
	return gain >= float64(len(r.box)+1)*g.bar-math.Log(otherRisk)
}
