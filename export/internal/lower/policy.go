package lower

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/runtime"
)

// tie is how near two odds must be to count as equal, as in package runtime.
const tie = 1e-12

// A policy writes Decide, in the first of three forms that fits: nested ifs; a
// table of the same tests; or sums of odds, worked out on each call.
type policy struct {
	*lowerer
	arrivals map[int]form.Expr
}

func newPolicy(l *lowerer) *policy { return &policy{lowerer: l, arrivals: map[int]form.Expr{}} }

// publicFuncs returns Decide, with DecideIn before it where there are states.
func (p *policy) publicFuncs() []*form.Func {
	decide := &form.Func{
		Name: "decide", Public: true, Params: []*form.Var{p.inputs}, Result: p.brain.Actions,
		Doc: "returns the likeliest first action of a fresh agent, without memory or dice. Of equally likely actions it takes the first by name.",
	}
	if p.brain.States == nil {
		decide.Body = p.likeliest(p.roots[0], nil)
		return []*form.Func{decide}
	}
	state := variable("state", p.brain.States)
	decideIn := &form.Func{
		Name: "decide in", Public: true, Params: []*form.Var{state, p.inputs}, Result: p.brain.Actions,
		Doc:  "returns the likeliest first action of an agent that has just entered a state. A transition that holds is taken first.",
		Body: p.byState(state, p.inState),
	}
	decide.Body = block(give(decideIn.Call(p.brain.States.Members[0], p.inputs)))
	return []*form.Func{decideIn, decide}
}

func (p *policy) inState(i int) []form.Stmt {
	s := p.def.States[i]
	var body []form.Stmt
	for _, t := range s.Transitions {
		switch {
		case t.If != nil:
			body = append(body, when(p.condition(t.If), give(p.onArrival(p.state(t.To).Code))))
		case t.After != nil && instant(t.After):
			return append(body, give(p.onArrival(p.state(t.To).Code)))
		}
	}
	done := whenDone(s)
	if done == nil {
		return append(body, give(p.onArrival(i)))
	}
	return append(body, give(p.tidy(p.outline("decide on "+s.Name+" or next",
		fmt.Sprintf("decides by the state %q, or by %q where that is done at once.", s.Name, done.To),
		p.brain.Actions, p.likeliest(p.roots[i], p.roots[p.state(done.To).Code])))))
}

// onArrival decides by a state's tree alone.
func (p *policy) onArrival(i int) form.Expr {
	if p.arrivals[i] == nil {
		name := p.def.States[i].Name
		p.arrivals[i] = p.tidy(p.outline("decide on "+name, fmt.Sprintf("decides by the tree of the state %q.", name),
			p.brain.Actions, p.likeliest(p.roots[i], nil)))
	}
	return p.arrivals[i]
}

// tidy returns the action itself for a call that only returns an action.
func (*policy) tidy(call form.Call) form.Expr {
	if r, ok := call.Func.Body[0].(form.Return); ok {
		return r.Value
	}
	return call
}

// likeliest returns statements that decide by root and, where that ends at once,
// by next, which may be nil.
func (p *policy) likeliest(root, next *node) []form.Stmt {
	size := root.size + cmp.Or(next, &node{}).size
	c := newChooser(p.lowerer, size)
	top := c.of(root)
	if next != nil {
		after := c.of(next)
		top = c.then(top, after, after)
	}
	if c.budget < 0 {
		return p.weigh(root, next)
	}
	settled := map[*choice]*verdict{}
	switch v := p.settle(top, settled); {
	case v.size <= maxBranches && v.nesting <= maxNesting:
		return p.nestedIfs(withoutRepeats(v, nil))
	case len(settled) <= 4*size: // a table not much bigger than the tree
		return p.table(v)
	}
	return p.weigh(root, next)
}

// A verdict is a choice that ends in actions.
type verdict struct {
	test    *runtime.Test
	yes, no *verdict
	action  *form.Member // at an end
	remarks []string
	// size and nesting measure it as nested ifs, up to just over their limits.
	size, nesting int
}

func (p *policy) settle(c *choice, done map[*choice]*verdict) *verdict {
	if done[c] != nil {
		return done[c]
	}
	v := &verdict{test: c.test, remarks: c.remarks, size: 1}
	if c.test == nil {
		v.action = p.best(c.odds)
	} else if v.yes, v.no = p.settle(c.yes, done), p.settle(c.no, done); v.yes.action != nil && v.yes.action == v.no.action {
		v = &verdict{action: v.yes.action, size: 1}
	} else {
		v.size, v.nesting = min(v.yes.size+v.no.size, maxBranches+1), max(v.yes.nesting+1, v.no.nesting)
	}
	done[c] = v
	return v
}

func (p *policy) best(o odds) *form.Member {
	shares := o.plus(o.won+o.lost, stopAt(p.none).odds).stop
	enough := slices.Max(slices.Collect(maps.Values(shares))) - tie
	var likeliest []*form.Member
	for code, share := range shares {
		if share >= enough {
			likeliest = append(likeliest, p.brain.Actions.Members[code])
		}
	}
	return slices.MinFunc(likeliest, winsTie)
}

// winsTie orders actions by name, with no action last.
func winsTie(a, b *form.Member) int {
	return cmp.Or(cmp.Compare(a.Role, b.Role), cmp.Compare(a.Name, b.Name))
}

// An answer is what a test gave on the way to a verdict.
type answer struct {
	test  *runtime.Test
	holds bool
}

// withoutRepeats returns v without the tests that have been answered before.
// Behaviour trees often ask the same thing on entering a loop and inside it.
func withoutRepeats(v *verdict, known []answer) *verdict {
	if v.action != nil {
		return v
	}
	test, positive := v.test, true
	for test.Op == runtime.OpNot {
		test, positive = &test.Of[0], !positive
	}
	if i := slices.IndexFunc(known, func(a answer) bool { return reflect.DeepEqual(a.test, test) }); i >= 0 {
		if known[i].holds == positive {
			return withoutRepeats(v.yes, known)
		}
		return withoutRepeats(v.no, known)
	}
	short := *v
	short.yes = withoutRepeats(v.yes, append(known, answer{test, positive}))
	short.no = withoutRepeats(v.no, append(known, answer{test, !positive}))
	if short.yes.action != nil && short.yes.action == short.no.action {
		return short.yes
	}
	return &short
}

func (p *policy) nestedIfs(v *verdict) []form.Stmt {
	var body []form.Stmt
	for ; v.action == nil; v = v.no {
		body = append(append(body, comments(v.remarks)...), when(p.condition(v.test), p.nestedIfs(v.yes)...))
	}
	return append(append(body, comments(v.remarks)...), give(v.action))
}
