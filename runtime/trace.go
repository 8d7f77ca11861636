package runtime

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Reason is one step on the path that a tick took.
type Reason struct {
	// Tree is the tree or state that the step stands in.
	Tree string
	// Line is its line in the .tree file, or 0 in a stripped brain.
	Line int
	// Text is for people, and its wording may change.
	Text string
}

// String returns the reason as "line 12: hp < 20? no, hp is 55".
func (r Reason) String() string {
	if r.Line == 0 {
		return r.Text
	}
	return fmt.Sprintf("line %d: %s", r.Line, r.Text)
}

// Explain is [Brain.Tick] that also returns the path taken, with the values
// tested. Unlike Tick, it allocates.
func (b *Brain) Explain(a *Agent, in Inputs, result Result, dt float64) (Step, []Reason) {
	var reasons []Reason
	step := b.tick(a, in, result, dt, &reasons)
	return step, reasons
}

func (b *Brain) committed(action int32) Reason {
	a := b.def.Actions[action]
	return Reason{Line: a.Line, Text: a.Name + " goes on: it is a commit action"}
}

func (t *ticker) tell(id int32, text string) {
	if t.trace != nil {
		from := t.brain.nodeOrigins[id]
		*t.trace = append(*t.trace, Reason{from.tree, from.line, text})
	}
}

func (t *ticker) tellTime(id int32, what string, left int64) {
	if t.trace != nil {
		t.tell(id, what+": "+formatNumber(float64(left)/1e6)+" s left")
	}
}

func (t *ticker) tellAction(id int32, result Result) {
	name := t.brain.def.Actions[t.brain.nodes[id].arg].Name
	t.tell(id, [...]string{Running: "do " + name, Success: name + " has succeeded", Failure: name + " has failed"}[result])
}

func (t *ticker) tellPick(id, child int32) {
	verb := "picks"
	if t.resumes(child) {
		verb = "keeps"
	}
	share := 100 * float64(t.brain.nodes[child].weight) / float64(t.brain.nodes[id].arg)
	t.tell(id, fmt.Sprintf("random %s a branch with odds of %.3g%%", verb, share))
}

func (t *ticker) tellExit(e *exit) {
	from := &t.brain.states[t.agent.state]
	text := "-> " + t.brain.states[e.to].name
	if e.timed {
		text += " after " + formatNumber(float64(e.micros)/1e6) + " s"
	} else if e == &from.done {
		text += " when done"
	}
	*t.trace = append(*t.trace, Reason{from.name, e.line, text})
}

// followAloud is follow with a reason for each test.
func (t *ticker) followAloud(j jump) jump {
	b := t.brain
	for j >= 0 {
		a, from, input, v := &b.atoms[j.atom()], b.atomOrigins[j.atom()], &b.def.Inputs[j.input()], t.in.at(j.input())
		accepted := a.accepts(v) == 1
		if j = a.no; accepted {
			j = a.yes
		} else if from.continues {
			continue
		}
		answer := "no"
		if accepted != (from.test.Op == OpMissing) {
			answer = "yes"
		}
		text := question(from.test, input) + "? " + answer
		switch op := from.test.Op; {
		case math.IsNaN(v) && op != OpMissing:
			text += ", " + input.Name + " is missing"
		case !math.IsNaN(v) && op != OpTrue:
			text += ", " + input.Name + " is " + input.format(v)
		}
		*t.trace = append(*t.trace, Reason{from.tree, from.line, text})
	}
	return j
}

func question(t *Test, in *Input) string {
	switch t.Op {
	case OpTrue:
		return t.Input
	case OpMissing:
		return t.Input + " is missing"
	case OpIn:
		if len(t.Values) == 1 {
			return t.Input + " == " + t.Values[0]
		}
		return t.Input + " in (" + strings.Join(t.Values, ", ") + ")"
	}
	return t.Input + " " + string(t.Op) + " " + in.format(t.Number.Value)
}

// unlistedText stands in logs and traces for a value that its enum does not list.
const unlistedText = "(other)"

// format spells a value of the input as logs do.
func (in *Input) format(v float64) string {
	switch {
	case math.IsNaN(v):
		return ""
	case in.Type == TypeBool:
		return strconv.FormatBool(v == 1)
	case in.Type != TypeEnum:
		return formatNumber(v)
	case v >= 0 && v < float64(len(in.Values)):
		return in.Values[int(v)]
	}
	return unlistedText
}

// formatNumber gives the shortest text that reads back as v.
func formatNumber(v float64) string {
	if size := math.Abs(v); v != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(v, 'e', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}
