package limboai

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

var succeedIfEmpty = []string{"BTDynamicSelector", "BTRandomSequence", "BTAlwaysSucceed"}

// builtIn converts one of LimboAI's own tasks. For any other, the node has no kind.
func (c *converter) builtIn(t task, children []task) runtime.Node {
	if len(children) == 0 && slices.Contains(succeedIfEmpty, t.class) {
		return c.Plain(t.Origin, runtime.KindPass)
	}
	switch o, weights := t.Origin, editor.Even(len(children)); t.class {
	case "BTSequence":
		return c.Sequence(o, c.nodes(children)...)
	case "BTSelector":
		return c.Selector(o, c.nodes(children)...)
	case "BTDynamicSequence":
		return c.Reactive(o, runtime.KindSequence, c.nodes(children)...)
	case "BTDynamicSelector":
		return c.Reactive(o, runtime.KindSelector, c.nodes(children)...)
	case "BTRandomSequence":
		return c.Dice(o, runtime.KindRandomSequence, weights, c.nodes(children))
	case "BTRandomSelector":
		return c.Dice(o, runtime.KindRandomSelector, weights, c.nodes(children))
	case "BTProbabilitySelector":
		weights = lists.Map(children, func(child task) editor.Field { return child.Float(weight, 1) })
		if t.Get("abort_on_failure").IsTrue() {
			return c.Dice(o, runtime.KindRandom, weights, c.nodes(children))
		}
		return c.Dice(o, runtime.KindRandomSelector, weights, c.nodes(children))
	case "BTParallel":
		return c.parallel(t, children)
	case "BTSubtree":
		defer c.newScope(t)()
		return c.subtree(t)
	case "BTNewScope":
		defer c.newScope(t)()
	case "BTAlwaysSucceed", "BTAlwaysFail", "BTInvert", "BTCooldown", "BTDelay", "BTForEach", "BTProbability",
		"BTRepeat", "BTRepeatUntilFailure", "BTRepeatUntilSuccess", "BTRunLimit", "BTTimeLimit", "BTDecorator":
	default:
		return c.leaf(t)
	}
	if len(children) == 0 {
		return c.Plain(t.Origin, runtime.KindFail)
	}
	return c.around(t, c.node(children[0]))
}

// newScope enters that of a task. Call what it returns on the way out.
func (c *converter) newScope(t task) func() {
	t.Ask("blackboard_plan")
	c.scope(t.Origin, t.class+" plan", t.section)
	c.scopes++
	return func() { c.scopes-- }
}

func (c *converter) parallel(t task, children []task) runtime.Node {
	if n, ok := c.animated(t, children); ok {
		return n
	}
	count, again := float64(len(children)), t.Get("repeat").IsTrue()
	successes := c.Amount(t.Origin, t.Int("num_successes_required", 1))
	failures := c.Amount(t.Origin, t.Int("num_failures_required", 1))
	nodes, ending := c.nodes(children), editor.AllSucceed
	// With repeat, the children's results count afresh on each tick. One that needs more
	// of a result than it has children never has that result, and starts them again.
	var loop runtime.Kind
	switch {
	case len(nodes) == 0 && again:
		return c.Forever(t.Origin)
	case len(nodes) == 0:
		return c.Plain(t.Origin, runtime.KindFail)
	case successes <= 1 && failures <= 1:
		ending = editor.FirstEnd
	case successes <= 1 && failures >= count:
		if ending = editor.FirstSuccess; again && failures > count {
			loop = runtime.KindRetry
		}
	case again && successes > count && failures <= 1:
		loop = runtime.KindRepeat
	case successes != count || failures > 1:
		reason := fmt.Sprintf("it ends on %v successes or %v failures; here all must succeed", successes, failures)
		c.Approximate(t.Origin, reason)
	}
	if loop == "" {
		return c.Parallel(t.Origin, ending, again, nodes)
	}
	return c.Around(t.Origin, runtime.Node{Kind: loop, NextTick: true}, c.Parallel(t.Bare(), ending, again, nodes))
}

// animated converts a parallel of one leaf that acts and of animations. They are its
// companions, and the action is running for as long as the parallel is.
func (c *converter) animated(t task, children []task) (runtime.Node, bool) {
	animation := func(child task) bool { return child.Script == nil && awaitsAnimation(child) }
	others := slices.DeleteFunc(slices.Clone(children), animation)
	if len(children) < 2 || len(others) > 1 || t.Get("repeat").IsTrue() {
		return runtime.Node{}, false
	}
	at := max(0, slices.IndexFunc(children, func(child task) bool { return !animation(child) }))
	if main := children[at]; !animation(main) && !c.acts(main) {
		return runtime.Node{}, false
	}
	for i := range children {
		children[i].Address = ""
	}
	nodes := c.nodes(children)
	main := nodes[at]
	c.Probe(t.Origin, editor.Probe{Kind: editor.ProbeAction, Name: main.Name})
	return c.WithCompanions(t.Origin, main, slices.Delete(nodes, at, at+1)), true
}

// acts reports whether a task is a script's leaf that may be running.
func (c *converter) acts(t task) bool {
	if t.Script == nil || t.class != "BTAction" {
		return false
	}
	role, explained := c.RoleOf(t.Script.Name)
	return role == editor.Action || !explained && t.Script.Role(editor.Action) == editor.Action
}

// around converts a decorator that has its child.
func (c *converter) around(t task, child runtime.Node) runtime.Node {
	switch o := t.Origin; t.class {
	case "BTAlwaysSucceed":
		return c.Plain(o, runtime.KindSucceed, child)
	case "BTAlwaysFail":
		return c.AlwaysFail(o, child)
	case "BTInvert":
		return c.Plain(o, runtime.KindInvert, child)
	case "BTCooldown":
		return c.cooldown(t, child)
	case "BTDelay":
		// It waits until more than its time has passed, which is a microsecond longer.
		seconds := c.Seconds(o, t.Float("seconds", 1))
		seconds.Value = math.Round(min(seconds.Value*1e6+1, 1e12)) / 1e6
		return c.Sequence(o, c.Node(o.Bare(), runtime.Node{Kind: runtime.KindWait, Seconds: seconds}), child)
	case "BTForEach":
		c.Share(editor.Variable(t.Get("save_var").Text))
		array := cmp.Or(t.Get("array_var").Text, "an array")
		c.Approximate(o, "it runs its child for each item of "+array+"; here the child runs once")
	case "BTProbability":
		return c.Chance(o, t.Float("run_chance", 0.5), child)
	case "BTRepeat":
		return c.repeat(t, child)
	case "BTRepeatUntilFailure":
		return c.Around(o, runtime.Node{Kind: runtime.KindUntilFail, NextTick: true}, child)
	case "BTRepeatUntilSuccess":
		return c.Around(o, runtime.Node{Kind: runtime.KindRetry, NextTick: true}, child)
	case "BTRunLimit":
		on := map[int]runtime.Trigger{0: runtime.OnSuccess, 1: runtime.OnFailure}[int(t.Get("count_policy").Number)]
		count := c.Count(o, t.Int("run_limit", 1), 0)
		return c.Around(o, runtime.Node{Kind: runtime.KindLimit, Count: count, On: on}, child)
	case "BTTimeLimit":
		seconds := c.Seconds(o, t.Float("time_limit", 5))
		return c.Around(o, runtime.Node{Kind: runtime.KindTimeout, Seconds: seconds, Late: true}, child)
	}
	return c.Sequence(t.Origin, child)
}

func (c *converter) subtree(t task) runtime.Node {
	tree := c.resource(t.section, t.Get("subtree").Value)
	if tree == nil {
		return c.Plain(t.Origin, runtime.KindFail)
	}
	if tree.Type() != "BehaviorTree" {
		c.Failf(t.Span, "", "the subtree is a %s, not a BehaviorTree", tree.Type())
	}
	name := c.tree(tree, t.Span)
	c.Probe(t.Origin, editor.Probe{Kind: editor.ProbeSubtree, Name: name})
	return c.Node(t.Origin, runtime.Node{Kind: runtime.KindUse, Name: name})
}

func (c *converter) cooldown(t task, child runtime.Node) runtime.Node {
	n := runtime.Node{Kind: runtime.KindCooldown, Cooled: t.Get("start_cooled").IsTrue()}
	n.Seconds = c.Seconds(t.Origin, t.Float("duration", 10))
	if !t.Get("trigger_on_failure").IsTrue() {
		n.On = runtime.OnSuccess
	}
	if name := t.Properties.Get("cooldown_state_var").Text; name != "" {
		c.Share(editor.Variable(name))
		if c.cooldowns[name]++; c.cooldowns[name] > 1 {
			c.Approximate(t.Origin, "it shares "+name+" with another cooldown; here each cools alone")
		} else if c.Touches(editor.Variable(name)) {
			c.Approximate(t.Origin, "other tasks use its state, "+name+"; here that is the game's to keep")
		}
	}
	return c.Around(t.Origin, n, child)
}

func (c *converter) repeat(t task, child runtime.Node) runtime.Node {
	n := runtime.Node{Kind: runtime.KindRepeat, NextTick: true}
	if !t.Get("forever").IsTrue() {
		n.Count = c.Count(t.Origin, t.Int("times", 1), 1)
	}
	if t.Get("forever").IsTrue() || !t.Get("abort_on_failure").IsTrue() {
		child = c.Succeed(t.Bare(), child)
	}
	return c.Around(t.Origin, n, child)
}
