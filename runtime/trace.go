package runtime

import (
	"fmt"
	"math"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/internal/text/wording"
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
	b.own(a)
	p := b.lowered
	past := make([]float64, len(p.Readings))
	s := &core.Scope{Program: p.Program, In: in, Past: past, Tuned: p.Values, Dt: core.Micros(dt), Memory: &a.memory}
	var reasons []Reason
	s.Hooks = b.narrate(s, func(r core.Reason) { reasons = append(reasons, Reason(r)) })
	step := b.tick(a, s, result)
	return step, reasons
}

// A narrator puts a tick into words.
type narrator struct {
	*lowered
	words Speller
	scope *core.Scope
	say   func(core.Reason)
}

// narrate returns hooks that say what a tick of the scope does, and change nothing.
func (b *Brain) narrate(s *core.Scope, say func(core.Reason)) *core.Hooks {
	n := narrator{b.lowered, b.words, s, say}
	return &core.Hooks{Tell: n.event, Hear: func(id int32, answer bool) bool {
		if t := &n.Tests[id]; len(t.Of) == 0 {
			n.tell(t.Tree, t.Line, n.answer(id, answer))
		}
		return answer
	}}
}

func (n narrator) tell(tree string, line int, text string) {
	if text != "" {
		n.say(core.Reason{Tree: tree, Line: line, Text: text})
	}
}

func (n narrator) event(e core.Event) {
	at, text := &n.Nodes[e.Node].Origin, ""
	node := &n.Nodes[e.Node]
	switch e.Kind {
	case core.FellBack:
		text = "nothing else can run, so the fallback does"
	case core.Acted:
		name := n.Actions[node.Action].Name
		text = [...]string{"do " + name, name + " has succeeded", name + " has failed"}[e.Result]
	case core.Picked, core.Kept:
		at, text = &n.Nodes[node.Parent].Origin, n.pick(node, e.Kind == core.Kept)
	case core.Wrote:
		text = n.write(e.Write)
	case core.Paused:
		if text = at.Word + ": the round took no time, so the next one waits for the next tick"; node.NextTick {
			text = at.Word + ": the next round waits for the next tick"
		}
	case core.Moved:
		at, text = &e.Exit.Origin, n.exit(e.Exit)
	case core.Restarted:
		text = "the tree has ended, and starts again"
	case core.Committed:
		a := n.Def.Actions[n.scope.Memory.Action]
		n.tell("", a.Line, a.Name+" goes on: it is a commit action")
	}
	n.tell(at.Tree, at.Line, text)
}

func (n narrator) pick(child *core.Node, kept bool) string {
	dice, total, verb := &n.Nodes[child.Parent], 0.0, "picks"
	for i := range dice.Children {
		total += n.scope.Weight(dice, i, 0)
	}
	if kept {
		verb = "keeps"
	}
	percent := 100 * n.scope.Tuned[child.Weight] / total
	return fmt.Sprintf("%s %s a branch with odds of %.3g%%", dice.Origin.Word, verb, percent)
}

func (n narrator) write(w *core.Write) string {
	if w.Op == core.DoStep {
		return "instant step " + n.Steps[w.Target]
	}
	if slot := &n.Slots[w.Target]; slot.Values != nil {
		return "set " + slot.Word + " = " + slot.Values[w.Value]
	}
	return ""
}

func (n narrator) exit(e *core.Exit) string {
	text := "-> " + n.States[e.To].Name
	if e.Test == None {
		return text + " when done"
	}
	if t := &n.Tests[e.Test]; t.Op == core.Due {
		text += " after " + seconds(core.Micros(n.scope.Tuned[t.Least]))
	}
	return text
}

func seconds(micros int64) string { return wording.Number(float64(micros)/1e6) + " s" }

// answer words a test that has no parts.
func (n narrator) answer(id int32, holds bool) string {
	t, source := &n.Tests[id], n.TestOf[id]
	if source == nil {
		return n.guard(t, holds)
	}
	reply := "? no"
	if holds {
		reply = "? yes"
	}
	text := n.words.Test(*source) + reply
	name, read, x := n.words.left(*source), n.words.lookUp(source.Input), n.scope.Value(t.Left)
	switch {
	case t.Op == core.True && !math.IsNaN(x), t.Op == core.Missing && holds, source.Op == OpDoing:
		return text
	case read.Type == typePick:
		return fmt.Sprintf("%s, %s is %s[%v]", text, name, read.let.Value.List, x)
	case source.Left != nil && source.Left.List != "":
		name = "it"
	}
	text += ", " + name + " is " + valueText(read, x)
	if source.Right != nil {
		text += " and " + n.words.closed(*source.Right) + " is " + valueText(unknown, n.scope.Value(t.Right))
	}
	return text
}

// guard words the test of a timer or a count, where it bears on the tick.
func (n narrator) guard(t *core.Test, holds bool) string {
	if t.Slot == None {
		slot := &n.Slots[n.Exprs[t.Left].Index]
		text := fmt.Sprintf("%s: %s: %v", n.Nodes[slot.Owner].Origin.Word, slot.Word, n.scope.Value(t.Left))
		if t.Op == core.Less {
			text += fmt.Sprintf(" of %v", n.scope.Value(t.Right))
		}
		return text
	}
	owner := n.Slots[t.Slot].Owner
	if owner == None {
		return ""
	}
	node, runOut := &n.Nodes[owner], holds == (t.Op == core.Due)
	switch waits := len(node.Children) == 0; {
	case !runOut && (waits || !holds):
		return node.Origin.Word + ": " + seconds(n.scope.TimeLeft(t)) + " left"
	case runOut && waits:
		return node.Origin.Word + ": over"
	case runOut && !holds:
		return node.Origin.Word + ": the time is up"
	}
	return ""
}

// valueText words the value of a symbol or, for unknown, of an expression.
func valueText(s *symbol, x float64) string {
	isWorkedOut := s == unknown || s.let != nil && s.field == None && s.Type == TypeNumber
	switch {
	case math.IsNaN(x):
		return "missing"
	case !isWorkedOut:
		return s.format(x)
	case x >= -core.LongAgo/1e6 && x <= -2*core.LongAgo/1e6:
		return "longer than any time"
	}
	return wording.Number(round.Significant(x, 10))
}
