package behaviordesigner

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/runtime"
)

// leaf converts the editor's leaves that are more than a call of the game.
func (c *converter) leaf(t *task) runtime.Node {
	switch o := t.Origin; t.builtIn() {
	case "Wait":
		return c.wait(t)
	case "Idle":
		return c.Forever(o)
	case "RandomProbability":
		t.skipSeed()
		return c.Chance(o, c.fixed(t, "successProbability", editor.NumberValue(0.5)), c.Plain(o.Bare(), runtime.KindPass))
	case "StackedAction", "StackedConditional":
		if mode := t.Get("comparisonType").String(); mode == "Selector" || mode == "1" {
			return c.Selector(o, c.nodes(t.inner)...)
		}
		return c.Sequence(o, c.nodes(t.inner)...)
	}
	return c.onVariable(t)
}

func (c *converter) wait(t *task) runtime.Node {
	n := runtime.Node{Kind: runtime.KindWait}
	t.Ask("waitTime", "randomWaitMin", "randomWaitMax")
	if !c.flag(t, "randomWait") {
		n.Seconds = c.seconds(t, "waitTime", 1)
		return c.Node(t.Origin, n)
	}
	n.Seconds, n.MaxSeconds = c.seconds(t, "randomWaitMin", 1), c.seconds(t, "randomWaitMax", 1)
	if n.Seconds.Value > n.MaxSeconds.Value {
		n.Seconds, n.MaxSeconds = n.MaxSeconds, n.Seconds
	}
	return c.Node(t.Origin, n)
}

// scripted converts a task that the game, or Unity, carries out.
func (c *converter) scripted(t *task) runtime.Node {
	c.Mention("", t.Properties)
	if t.children != nil {
		c.keepRest(t)
		c.Approximate(t.Origin, editor.ScriptedParent)
		return c.Sequence(t.Origin, c.nodes(t.children)...)
	}
	l := editor.Leaf{Origin: t.Origin, Name: t.class, Role: c.role(t), Params: t.Properties, Folder: t.group}
	l.BuiltIn = l.Role == editor.Step && (t.ofUnity || t.is(ownSteps...))
	switch {
	case t.is("BehaviorTreeReference"):
		l.Name = cmp.Or(editor.Join("tree", t.Note), l.Name)
		c.Approximate(t.Origin, "the tree that it refers to is not at hand, and is one action here; "+keepInProject)
	case t.is("PerformInterruption"):
		c.Approximate(t.Origin, "it stops the tasks under an Interrupt; here they go on")
	case t.is("StopBehaviorTree", "RestartBehaviorTree") && t.Get("behaviorGameObject").Kind == editor.Null:
		c.Approximate(t.Origin, "it may stop or restart this very tree; here that goes on")
	}
	return c.Leaf(l)
}

var (
	ownSteps = []string{
		"Log", "SendEvent", "PerformInterruption", "StartBehaviorTree", "StopBehaviorTree", "RestartBehaviorTree",
		"InvokeMethod", "GetFieldValue", "SetFieldValue", "GetPropertyValue", "SetPropertyValue",
	}
	// Of the tasks that call on Unity, these ask something, or may fail, or take time. All others are steps.
	unityConditional = regexp.MustCompile(`^(Is|Has|Compare)[A-Z]|Comparison$|^(Active(Self|InHierarchy)|UseGravity)$`)
	unityAttempt     = regexp.MustCompile(`cast$|^Find(WithTag)?$`)
	unityAction      = regexp.MustCompile(`^(WaitForState|SetLookAt(Weight|Position))$`)
	// asks matches the names that games give to conditionals.
	asks = regexp.MustCompile(`^(Is|Has|Can|Should|Are|Was|Does|Sees|Check|If|In|Within|Compare)[A-Z_]|` +
		`Condition|Check(er)?$|Comparison$|Probability$`)
)

// role returns what a leaf is: by the map, the editor, its script, its place or else its name.
func (c *converter) role(t *task) editor.Role {
	if role, explained := c.RoleOf(t.class); explained && !t.is("Wait", "Idle") {
		return role
	}
	waits := t.is("StartBehaviorTree") && t.Get("waitForCompletion").IsTrue() ||
		t.group == "Timeline" && t.Get("stopWhenComplete").IsTrue()
	switch {
	case t.is("Wait", "Idle", "StackedAction", "BehaviorTreeReference"), waits:
		return editor.Action
	case t.is(ownSteps...):
		return editor.Step
	case t.ofUnity && unityConditional.MatchString(t.class) && t.class != "CompareTo":
		return editor.Condition
	case t.ofUnity && unityAttempt.MatchString(t.class):
		return editor.Attempt
	case t.ofUnity && unityAction.MatchString(t.class):
		return editor.Action
	case t.ofUnity:
		return editor.Step
	}
	if role, atHand := c.project.code.role(t.class); atHand {
		return role
	}
	if c.conditionals[t.class] || asks.MatchString(t.class) || strings.Contains(t.group, "Condition") {
		return editor.Condition
	}
	return editor.Action
}

// findConditionals notes the classes that a Conditional Evaluator holds, and those that open a
// composite with an abort type and no other conditional, since that has no use without one.
func (c *converter) findConditionals(tasks []*task) {
	for _, t := range tasks {
		c.findConditionals(t.children)
		if t.is("ConditionalEvaluator", "StackedConditional") {
			for _, inner := range t.inner {
				c.conditionals[inner.class] = true
			}
		}
		self, lower := t.aborts()
		watched := func(child *task) bool { return c.conditionalsOf(child, true) > 0 }
		if !t.is("Sequence", "Selector") || !self && !lower || len(t.children) < 2 || watched(t.children[0]) {
			continue
		}
		if first := t.children[0].undecorated(); !first.ofEditor && !slices.ContainsFunc(t.children[:2], watched) {
			c.conditionals[first.class] = true
		}
	}
}
