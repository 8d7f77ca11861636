package braintest

import (
	"math"
	"slices"

	"github.com/playtree/playtree/runtime"
)

// A Reference is one agent, ticked by reading the definition as the manual words
// it. It shares nothing with the runtime: each node of the written-out tree is an
// object with its own memory, which is wiped when the node ends or is abandoned.
type Reference struct {
	def            runtime.Definition
	roots          []*live
	state          int
	clock, entered int64
	dice           int64
	action         string
	// The current tick.
	in     runtime.Inputs
	result runtime.Result
	handed string
}

// kindFallback joins a tree's body and its security leaf.
const kindFallback runtime.Kind = "fallback"

type live struct {
	*runtime.Node
	kids []*live
	// What abandon wipes.
	running  bool
	current  int
	deadline int64
	acted    map[int]bool
	// What it keeps.
	readyAt int64
}

// NewReference returns a fresh agent.
func NewReference(b *runtime.Brain, seed uint32) *Reference {
	r := &Reference{def: b.Definition()}
	hi, lo := int64(seed)%2147395600/46340, int64(seed)%46340
	for round := range int64(6) {
		t := lo + 7919*(round+1)
		hi, lo = lo, (hi+t*t%65521)%46340
	}
	r.dice = hi*46340 + lo + 1
	if len(r.def.States) == 0 {
		r.def.States = []runtime.State{{Tree: r.def.Trees[0]}}
		r.def.States[0].Name = ""
	}
	for _, s := range r.def.States {
		r.roots = append(r.roots, r.growTree(s.Tree))
	}
	return r
}

func (r *Reference) growTree(t runtime.Tree) *live {
	if t.Fallback == nil {
		return r.grow(t.Body)
	}
	return &live{Node: &runtime.Node{Kind: kindFallback}, kids: []*live{r.grow(t.Body), r.grow(*t.Fallback)}}
}

func (r *Reference) grow(n runtime.Node) *live {
	if n.Kind == runtime.KindUse {
		return r.growTree(r.def.Trees[slices.IndexFunc(r.def.Trees, func(t runtime.Tree) bool { return t.Name == n.Name })])
	}
	l := &live{Node: &n}
	for _, child := range n.Children {
		l.kids = append(l.kids, r.grow(child))
	}
	for _, b := range n.Branches {
		l.kids = append(l.kids, r.grow(b.Body))
	}
	return l
}

func (l *live) abandon() {
	l.running, l.current, l.deadline, l.acted = false, 0, 0, nil
	for _, kid := range l.kids {
		kid.abandon()
	}
}

// only abandons every child but one.
func (l *live) only(keep int) {
	l.current = keep
	for i, kid := range l.kids {
		if i != keep {
			kid.abandon()
		}
	}
}

func micros(seconds float64) int64 { return int64(math.Round(seconds * 1e6)) }

func (r *Reference) roll(n int64) int64 {
	r.dice = r.dice * 48271 % 2147483647
	return (r.dice - 1) * n / 2147483646
}

// Tick returns the state after the tick, the action, and whether it started.
func (r *Reference) Tick(t Tick) (state, action string, started bool) {
	r.in, r.result, r.handed = t.Inputs, t.Result, ""
	r.clock += micros(t.DT)
	committed := slices.ContainsFunc(r.def.Actions, func(a runtime.Action) bool { return a.Name == r.action && a.Commit })
	if committed && t.Result == runtime.Running {
		r.handed = r.action
	} else {
		r.runStates()
	}
	started = r.handed != "" && (r.handed != r.action || t.Result != runtime.Running)
	r.action = r.handed
	return r.def.States[r.state].Name, r.handed, started
}

// move takes the first of the state's transitions that is wanted, if any.
func (r *Reference) move(wanted func(runtime.Transition) bool) bool {
	list := r.def.States[r.state].Transitions
	i := slices.IndexFunc(list, wanted)
	if i >= 0 {
		r.roots[r.state].abandon()
		r.state = slices.IndexFunc(r.def.States, func(s runtime.State) bool { return s.Name == list[i].To })
		r.entered = r.clock
	}
	return i >= 0
}

func (r *Reference) runStates() {
	done := func(t runtime.Transition) bool { return t.Done }
	moved := r.move(func(t runtime.Transition) bool {
		return t.If != nil && Holds(*t.If, r.def.Inputs, r.in) || t.After != nil && r.clock-r.entered >= micros(t.After.Value)
	})
	resumed := r.roots[r.state].running
	if r.run(r.roots[r.state]) == runtime.Running {
		return
	}
	if r.move(done) {
		if !moved && r.run(r.roots[r.state]) != runtime.Running {
			r.move(done)
		}
	} else if resumed {
		r.run(r.roots[r.state])
	}
}

func (r *Reference) run(l *live) runtime.Result {
	result := r.step(l)
	if l.running = true; result != runtime.Running {
		l.abandon()
	}
	return result
}

func outcome(ok bool) runtime.Result {
	if ok {
		return runtime.Success
	}
	return runtime.Failure
}

func (r *Reference) step(l *live) runtime.Result {
	switch l.Kind {
	case runtime.KindAction:
		if l.running && r.result != runtime.Running {
			return r.result
		}
		r.handed = l.Name
		return runtime.Running
	case runtime.KindPass, runtime.KindFail:
		return outcome(l.Kind == runtime.KindPass)
	case runtime.KindCheck:
		return outcome(Holds(*l.Test, r.def.Inputs, r.in))
	case runtime.KindIf:
		for i, b := range l.Branches {
			if b.Test == nil || Holds(*b.Test, r.def.Inputs, r.in) {
				l.only(i)
				return r.run(l.kids[i])
			}
		}
		return runtime.Failure
	case runtime.KindRandom:
		if !l.running {
			var tickets []int
			for i, b := range l.Branches {
				tickets = append(tickets, slices.Repeat([]int{i}, b.Weight)...)
			}
			l.current = tickets[r.roll(int64(len(tickets)))]
		}
		return r.run(l.kids[l.current])
	case runtime.KindSequence, runtime.KindSelector:
		goOn := outcome(l.Kind == runtime.KindSequence)
		for ; l.current < len(l.kids); l.current++ {
			if result := r.run(l.kids[l.current]); result != goOn {
				return result
			}
		}
		return goOn
	case runtime.KindPriority:
		return r.priority(l)
	case kindFallback:
		afresh := !l.kids[0].running
		if result := r.run(l.kids[0]); result != runtime.Failure || !afresh {
			l.only(0)
			return result
		}
		return r.run(l.kids[1])
	}
	return r.decorator(l)
}

func (r *Reference) priority(l *live) runtime.Result {
	acted := map[int]bool{}
	for i, kid := range l.kids {
		acted[i] = l.acted[i]
		if i < l.current && acted[i] {
			continue
		}
		if result := r.run(kid); result != runtime.Failure {
			acted[i] = acted[i] || r.handed != ""
			l.acted = acted
			l.only(i)
			return result
		}
	}
	return runtime.Failure
}

func (r *Reference) decorator(l *live) runtime.Result {
	switch l.Kind {
	case runtime.KindInvert:
		if result := r.run(l.kids[0]); result != runtime.Running {
			return outcome(result == runtime.Failure)
		}
	case runtime.KindUntilFail:
		beganEarlier := l.kids[0].running
		result := r.run(l.kids[0])
		if result == runtime.Success && beganEarlier {
			result = r.run(l.kids[0])
		}
		if result == runtime.Failure {
			return runtime.Success
		}
	case runtime.KindCooldown:
		if r.clock < l.readyAt {
			return runtime.Failure
		}
		result := r.run(l.kids[0])
		if result != runtime.Running {
			l.readyAt = r.clock + micros(l.Seconds.Value)
		}
		return result
	default: // wait and timeout
		if !l.running {
			l.deadline = r.clock + r.length(l)
		}
		if r.clock >= l.deadline {
			return outcome(l.Kind == runtime.KindWait)
		}
		if l.Kind == runtime.KindTimeout {
			return r.run(l.kids[0])
		}
	}
	return runtime.Running
}

func (r *Reference) length(l *live) int64 {
	least := micros(l.Seconds.Value)
	if l.MaxSeconds == nil || micros(l.MaxSeconds.Value) == least {
		return least
	}
	return max(1, least+(micros(l.MaxSeconds.Value)-least)*r.roll(1001)/1000)
}

// Holds answers a test, whose constants have been filled in.
func Holds(t runtime.Test, inputs []runtime.Input, in runtime.Inputs) bool {
	switch t.Op {
	case runtime.OpNot:
		return !Holds(t.Of[0], inputs, in)
	case runtime.OpOr:
		return slices.ContainsFunc(t.Of, func(part runtime.Test) bool { return Holds(part, inputs, in) })
	case runtime.OpAnd:
		return !slices.ContainsFunc(t.Of, func(part runtime.Test) bool { return !Holds(part, inputs, in) })
	}
	i := slices.IndexFunc(inputs, func(input runtime.Input) bool { return input.Name == t.Input })
	switch v := in[i]; t.Op {
	case runtime.OpMissing:
		return math.IsNaN(v)
	case runtime.OpTrue:
		return v == 1
	case runtime.OpIn:
		return v >= 0 && slices.Contains(t.Values, inputs[i].Values[int(v)])
	case runtime.OpLess:
		return v < t.Number.Value
	case runtime.OpLessEqual:
		return v <= t.Number.Value
	case runtime.OpGreater:
		return v > t.Number.Value
	case runtime.OpGreaterEqual:
		return v >= t.Number.Value
	default:
		return v == t.Number.Value
	}
}
