package behaviordesigner

import (
	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/runtime"
)

var (
	endings = map[string]editor.Ending{
		"Parallel": editor.AllSucceed, "ParallelSelector": editor.FirstSuccess, "ParallelComplete": editor.FirstEnd,
	}
	shuffles = map[string]runtime.Kind{
		"RandomSelector": runtime.KindRandomSelector, "RandomSequence": runtime.KindRandomSequence,
	}
)

// builtIn converts a task whose rule is known, unless the map makes an action of it.
// For any other, the node has no kind.
func (c *converter) builtIn(t *task) runtime.Node {
	if role, explained := c.RoleOf(t.class); explained && role == editor.Action && t.children == nil {
		return runtime.Node{}
	}
	switch o := t.Origin; t.builtIn() {
	case "Sequence", "Selector":
		return c.join(o, t.kind(), c.steps(t, false))
	case "SelectorEvaluator":
		t.aborts() // it asks its earlier children again in any case
		return c.Reactive(o, runtime.KindSelector, c.nodes(t.children)...)
	case "PrioritySelector", "UtilitySelector":
		c.Approximate(o, "its children's scripts say which comes first; here they are tried from left to right")
		return c.Selector(o, c.nodes(t.children)...)
	case "Parallel", "ParallelSelector", "ParallelComplete":
		c.checkNoAborts(t)
		return c.Parallel(o, endings[t.class], false, c.nodes(t.children))
	case "RandomSelector", "RandomSequence":
		c.checkNoAborts(t)
		t.skipSeed()
		return c.Dice(o, shuffles[t.class], editor.Even(len(t.children)), c.nodes(t.children))
	}
	if t.is(decorators...) {
		return c.decorator(t)
	}
	return c.leaf(t)
}

// skipSeed accounts for a seed that is not in use.
func (t *task) skipSeed() {
	use := t.Get("useSeed").Value
	unused := use.Kind != editor.Reference && !use.IsTrue()
	t.Asked["seed"], t.Asked["useSeed"] = unused, unused
}

var decorators = []string{
	"Inverter", "ReturnSuccess", "ReturnFailure", "Repeater", "UntilSuccess", "UntilFailure",
	"Cooldown", "ConditionalEvaluator", "Interrupt", "TaskGuard",
}

func (c *converter) decorator(t *task) runtime.Node {
	o := t.Origin
	if len(t.children) == 0 {
		c.Approximate(o, "it has no child that is enabled; here one that succeeds stands in")
	}
	child := c.Sequence(o.Bare(), c.nodes(t.children)...)
	switch t.class {
	case "Inverter":
		return c.Plain(o, runtime.KindInvert, child)
	case "ReturnSuccess":
		return c.Plain(o, runtime.KindSucceed, child)
	case "ReturnFailure":
		return c.AlwaysFail(o, child)
	case "Repeater":
		return c.repeater(t, child)
	case "UntilSuccess":
		return c.Plain(o, runtime.KindRetry, child)
	case "UntilFailure": // which hands on its child's failure
		return c.Plain(o, runtime.KindRepeat, child)
	case "Cooldown": // which is a wait after its child
		return c.then(o, child, runtime.Node{Kind: runtime.KindWait, Seconds: c.seconds(t, "duration", 2)})
	case "ConditionalEvaluator":
		steps := append(c.nodes(t.inner), child)
		if c.flag(t, "reevaluate") {
			return c.Reactive(o, runtime.KindSequence, steps...)
		}
		return c.Sequence(o, steps...)
	case "TaskGuard":
		c.Approximate(o, "it keeps its child from running beside others; here the child always runs")
	}
	return c.Sequence(o, child)
}

// repeater ends with the result of its last round.
func (c *converter) repeater(t *task, child runtime.Node) runtime.Node {
	o, bare, loop := t.Origin, t.Bare(), runtime.Node{Kind: runtime.KindRepeat}
	goesOn := !c.flag(t, "endOnFailure") && c.MayFail(child)
	if t.Get("count"); c.flag(t, "repeatForever") {
		if goesOn {
			child = c.Succeed(bare, child)
		}
		return c.Around(o, loop, child)
	}
	rounds := c.fixed(t, "count", editor.NumberValue(1))
	if c.Amount(o, rounds) < 1 {
		c.Approximate(o, "its count is 0, so its child never runs; here it succeeds")
		return c.Plain(o, runtime.KindPass)
	}
	if loop.Count = c.Count(o, rounds, 1); !goesOn || loop.Count.Value == 1 {
		return c.Around(o, loop, child)
	}
	last := c.AddVariable(bare, "last_round_succeeded", nil)
	round := c.Selector(bare, c.Sequence(bare, child, c.Assign(bare, last, "true")), c.Assign(bare, last, "false"))
	return c.Sequence(o, c.Around(bare, loop, round), c.Check(bare, runtime.Test{Op: runtime.OpTrue, Input: last}))
}
