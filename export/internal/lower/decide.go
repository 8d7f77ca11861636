package lower

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/export/internal/verdict"
	"github.com/playtree/playtree/internal/core"
)

// A decider prints the core's policy as Decide: nested ifs wherever the dice can be settled
// beforehand, and otherwise a table of tests and dice, whose odds are added up on each call.
type decider struct {
	reader
	policy  *core.Policy
	settler *verdict.Settler
	// ways counts the forks that lead to a verdict, and parts holds the calls of those that have functions.
	ways    map[*verdict.Verdict]int
	parts   map[*verdict.Verdict]form.Expr
	weighed map[int32]form.Expr // by choice
}

// smallVerdict is the size up to which a verdict is written out wherever it is needed.
const smallVerdict = 16

// decideFuncs returns Decide, with DecideIn before it where there are states.
func (l *lowerer) decideFuncs() []*form.Func {
	const doc = "returns the likeliest first action of a fresh agent, without memory, dice or tuning. " +
		"Of equally likely actions it takes the first by name."
	const docIn = "returns the likeliest first action of an agent that has just entered a state. " +
		"A transition that holds is taken first."
	policy, actions := l.Policy(), l.brain.Actions
	d := decider{
		reader{l, true}, policy, verdict.NewSettler(l.Program, policy, 5000+10*len(policy.Choices), maxBrackets),
		map[*verdict.Verdict]int{}, map[*verdict.Verdict]form.Expr{}, map[int32]form.Expr{},
	}
	if l.brain.States == nil {
		return []*form.Func{public("decide", doc, actions, d.withScans(d.body(policy.Roots[0])), l.inputs)}
	}
	state := variable("state", l.brain.States)
	decideIn := public("decide in", docIn, actions, d.withScans(l.byState(state, d.inState)), state, l.inputs)
	inEntry := decideIn.Apply(l.brain.States.Members[0], l.inputs)
	return []*form.Func{decideIn, public("decide", doc, actions, block(give(inEntry)), l.inputs)}
}

// inState asks a state's transitions, which are the tests that come from no node.
func (d decider) inState(state int) (body []form.Stmt) {
	for id := d.policy.Roots[state]; ; id = d.policy.Choices[id].Next[1] {
		c := &d.policy.Choices[id]
		if c.Kind != core.If || c.Node != core.None {
			return append(body, give(d.onArrival(id)))
		}
		holds := d.test(c.Test, 0)
		if holds == always {
			return append(body, give(d.onArrival(c.Next[0])))
		}
		body = append(body, provided(holds, give(d.onArrival(c.Next[0])))...)
	}
}

// onArrival decides from a choice on, by a function that states may share.
func (d decider) onArrival(id int32) form.Expr {
	v := d.settler.Settle(id)
	switch {
	case v == nil && d.weighed[id] != nil:
		return d.weighed[id]
	case v != nil && v.IsEnd():
		return d.action(v.Action)
	case v != nil && d.parts[v] != nil:
		return d.parts[v]
	}
	name, doc := "decide further", ""
	if state := d.StateOf(d.policy.Choices[id].Node); state != core.None {
		tree := d.States[state].Name
		name, doc = "decide on "+tree, fmt.Sprintf("decides by the tree of the state %q.", tree)
	}
	call := d.outline(name, doc, d.brain.Actions, d.body(id))
	d.parts[v], d.weighed[id] = call, call
	return call
}

func (d decider) body(id int32) []form.Stmt {
	// Each verdict that is shared may make calls nest deeper, which Python and GDScript limit.
	if v := d.settler.Settle(id); v != nil && d.countShared(v) <= maxBranches {
		return d.function(v)
	}
	return d.weigh(id)
}

// countShared counts one more way to v. It returns how many large verdicts have now become shared.
func (d decider) countShared(v *verdict.Verdict) int {
	if v.Size <= smallVerdict {
		return 0
	}
	switch d.ways[v]++; d.ways[v] {
	case 1:
		return d.countShared(v.Yes) + d.countShared(v.No)
	case 2:
		return 1
	}
	return 0
}

// function returns the body of a function that starts at a verdict.
func (d decider) function(v *verdict.Verdict) []form.Stmt {
	return d.ifs(v, scope{count: new(int)}, map[string]bool{key(always): true})
}

// ifs returns the statements for a verdict. They leave out the tests that what is known
// answers: behaviour trees often ask the same thing on entering a loop and inside it.
func (d decider) ifs(v *verdict.Verdict, s scope, known map[string]bool) (body []form.Stmt) {
	for !v.IsEnd() {
		// Functions grow with the policy, so that calls never nest deeply.
		isFull := s.nesting >= maxNesting || *s.count > max(maxBranches, len(d.policy.Choices)/maxNesting)
		if *s.count++; *s.count > 1 && v.Size > smallVerdict && (isFull || d.ways[v] > 1) {
			return append(body, give(d.part(v)))
		}
		test := d.holds(v.Tests)
		switch yes, no := key(test), key(not(test)); {
		case known[yes]:
			v = v.Yes
		case known[no]:
			v = v.No
		default:
			known[yes] = true
			body = append(append(body, comments(v.Texts...)...), when(test, d.ifs(v.Yes, s.inner(), known)...))
			v, known[yes], known[no] = v.No, false, true
			defer delete(known, no)
		}
	}
	return slices.Concat(body, comments(v.Texts...), block(give(d.action(v.Action))))
}

// part returns a call of a function that a verdict has to itself.
func (d decider) part(v *verdict.Verdict) form.Expr {
	if d.parts[v] == nil {
		name := d.numbered("decide further")
		d.parts[v] = d.outline(name, "", d.brain.Actions, d.function(v))
	}
	return d.parts[v]
}

func (d decider) holds(tests []verdict.Test) form.Expr {
	var parts []form.Expr
	for _, test := range tests {
		if test.Unless != nil {
			parts = append(parts, not(d.holds(test.Unless)))
		} else {
			parts = append(parts, d.test(test.ID, 0))
		}
	}
	return d.join(form.And, parts)
}
