package core

import "slices"

// A Policy is what the first tick of a fresh agent does: a graph of tests and
// dice that ends in actions. Its tests read only inputs and readings. It knows no
// kind of node, so whatever needs first-action odds evaluates or prints this.
//
// The graph is that of the program's own numbers. Others leave it right, unless a
// time, a weight or a count changes to or from 0, or a count of rounds to or from 1.
type Policy struct {
	// Choices lead only to later ones, and may share them.
	Choices []Choice
	// Roots has each state's first choice.
	Roots []int32
}

// A Choice is one step of a policy.
type Choice struct {
	Kind ChoiceKind
	// A Stop has the action, or None; the state; and how that state's tree stands.
	Action, State int32
	Result        Result
	// Test is an If's. Next then has the choices for yes and for no.
	Test int32
	// Weights has a weight for each of a Mix's Next, and Total is their sum.
	Weights []Weight
	Total   float64
	Next    []int32
	// Node is the one that it comes from, or None. For an If of a Branch, it is the guarded child.
	Node int32
}

// ChoiceKind says what a choice does.
type ChoiceKind uint8

// The kinds of choice.
const (
	Stop ChoiceKind = iota
	If
	Mix
)

// A Weight is Value: that of Number, unless that is None.
type Weight struct {
	Number int32
	Value  float64
}

// A flow is a share of the agents, on its way to a choice.
type flow struct {
	choice int32
	share  float64
}

// Odds adds to odds, which has a place for each action and a last one for none,
// the odds of a first tick in a state. The scope answers the tests.
func (p *Policy) Odds(state int32, s *Scope, odds []float64) {
	p.EachStop(p.Roots[state], s, func(stop *Choice, share float64) {
		odds[(int(stop.Action)+len(odds))%len(odds)] += share
	})
}

// Tie is how near two odds must be to count as equal, given that they are sums of rounded products.
const Tie = 1e-12

// Likeliest returns the action with the best of such odds. Of equals it takes the first by name, and None last.
func (p *Program) Likeliest(odds []float64) int32 {
	best, enough := int32(None), slices.Max(odds)-Tie
	for i := range p.Actions {
		if odds[i] >= enough && (best == None || p.Actions[i].Name < p.Actions[best].Name) {
			best = int32(i)
		}
	}
	return best
}

// EachStop follows the graph from a choice on, and visits the stops that it comes
// to, each with its odds. It may visit one more than once.
func (p *Policy) EachStop(from int32, s *Scope, visit func(stop *Choice, share float64)) {
	var room [32]flow
	// The flows are in falling order of choice, so that all which lead to one
	// choice have met before it is taken.
	flows := append(room[:0], flow{from, 1})
	for len(flows) > 0 {
		f := flows[len(flows)-1]
		flows = flows[:len(flows)-1]
		c := &p.Choices[f.choice]
		switch c.Kind {
		case Stop:
			visit(c, f.share)
		case If:
			if f.choice = c.Next[1]; s.Holds(c.Test) {
				f.choice = c.Next[0]
			}
			flows = join(flows, f)
		case Mix:
			for i, next := range slices.Backward(c.Next) {
				share := f.share * c.Weights[i].Value / c.Total
				if end := &p.Choices[next]; end.Kind == Stop {
					visit(end, share)
				} else {
					flows = join(flows, flow{next, share})
				}
			}
		}
	}
}

func join(flows []flow, f flow) []flow {
	at := len(flows)
	for at > 0 && flows[at-1].choice < f.choice {
		at--
	}
	if at > 0 && flows[at-1].choice == f.choice {
		flows[at-1].share += f.share
		return flows
	}
	flows = append(flows, f)
	copy(flows[at+1:], flows[at:])
	flows[at] = f
	return flows
}
