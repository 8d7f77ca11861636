package beehave

import (
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/runtime"
)

// inGodot3 gives the node of today that each of Godot 3's composites ticks like.
var inGodot3 = map[string]string{
	"sequence": "sequence_reactive", "selector": "selector_reactive",
	"sequence_star": "sequence", "selector_star": "selector",
}

func (c *converter) composite(n node, children []node) runtime.Node {
	kind := n.kind
	if today := inGodot3[kind]; c.godot3 && today != "" {
		if kind = today; c.cutters > 0 && strings.HasSuffix(n.kind, "_star") {
			c.Approximate(n.Origin, "when it has been cut off, it goes on later where it was; here it starts again")
		}
	}
	switch kind {
	case "sequence":
		return c.Sequence(n.Origin, c.nodes(children)...)
	case "sequence_reactive":
		return c.Reactive(n.Origin, runtime.KindSequence, c.cut(children)...)
	case "selector_reactive":
		return c.Reactive(n.Origin, runtime.KindSelector, c.cut(children)...)
	case "sequence_star":
		return c.star(n, c.nodes(children))
	case "sequence_random", "selector_random":
		return c.shuffled(n, children)
	case "simple_parallel":
		return c.parallel(n, children)
	}
	return c.Selector(n.Origin, c.nodes(children)...)
}

// star converts a sequence that, after a failure, starts at the child that failed.
// A variable holds that child's place.
func (c *converter) star(n node, children []runtime.Node) runtime.Node {
	if len(children) < 2 || !slices.ContainsFunc(children[1:], c.MayFail) {
		return c.Sequence(n.Origin, children...)
	}
	if c.interruptsFailed(n) {
		c.Approximate(n.Origin, "a node above it may reset it after it fails; here it always starts at the child that failed")
	}
	bare, places := n.Bare(), make([]string, len(children))
	for i := range places {
		places[i] = strconv.Itoa(i + 1)
	}
	start := c.AddVariable(bare, editor.Join("resume", n.scene.Name), places)
	for i, child := range children {
		if i > 0 {
			if c.MayFail(child) {
				child = c.Selector(bare, child, c.AlwaysFail(bare, c.Assign(bare, start, places[i])))
			}
			child = c.Sequence(bare, c.Assign(bare, start, places[0]), child)
		}
		if later := places[i+1:]; len(later) > 0 {
			done := c.Check(bare, runtime.Test{Op: runtime.OpIn, Input: start, Values: later})
			child = c.Selector(bare, done, child)
		}
		children[i] = child
	}
	return c.Sequence(n.Origin, children...)
}

// interruptsFailed reports whether a node above n may interrupt a child that has failed.
func (c *converter) interruptsFailed(n node) bool {
	for above := n.scene.Parent; above != nil; above = above.Parent {
		a, _ := identify(c.project, above) // its fault has been told, or it is no part of the tree
		// In later versions a plain sequence does so too.
		isLaterSequence := a.kind == "sequence" && strings.Contains(a.Script.Code, "_interrupt_children")
		if a.kind == "sequence_star" || a.kind == "sequence_random" || isLaterSequence {
			return true
		}
	}
	return c.cutters > 0
}

func (c *converter) shuffled(n node, children []node) runtime.Node {
	kind := runtime.KindRandomSelector
	if n.kind == "sequence_random" {
		if kind = runtime.KindRandomSequence; len(children) == 0 {
			return c.Plain(n.Origin, runtime.KindPass)
		}
	}
	if n.Get("resume_on_failure").IsTrue() || n.Get("resume_on_interrupt").IsTrue() {
		c.Approximate(n.Origin, "it keeps its order after a failure or an interruption; here it shuffles again")
	}
	weights := make(editor.Fields, len(children))
	for i, child := range children {
		w := n.Int("Weights/"+child.scene.Name, 1)
		if !n.Get("use_weights").IsTrue() {
			if w.Value, w.Spot.Together = editor.NumberValue(1), true; i == 0 {
				w.Spot.Before = n.Param("use_weights", editor.Value{}).Spot.Before + "true" + w.Spot.Before
			}
			if n.Get("use_weights").Kind != editor.Null || n.Get("Weights/"+children[0].scene.Name).Kind != editor.Null {
				w.Spot = editor.Spot{} // the designer has turned them off
			}
		}
		w.Spot.Least = 1
		weights[i] = w
	}
	return c.Dice(n.Origin, kind, weights, c.nodes(children))
}

func (c *converter) parallel(n node, children []node) runtime.Node {
	if len(children) != 2 {
		return c.Failf(n.Span, "", "%q must have two children, and has %d", n.scene.Name, len(children))
	}
	main, outer := c.node(children[0]), c.beside
	c.beside, children[1].Address = true, ""
	second := c.node(children[1])
	c.beside = outer
	rounds := n.Properties.Get("secondary_node_repeat_count")
	switch once := rounds.Number == 1; {
	case n.Get("delay_mode").IsTrue():
		c.Approximate(n.Origin, "it waits for its second child to end; here it ends with its first")
	case second.Kind != runtime.KindAction && (second.Kind != runtime.KindDo || !once):
		c.Approximate(n.Origin, "its second child runs beside the first; here that child's actions are given once, as steps")
	}
	return c.WithCompanions(n.Origin, main, []runtime.Node{second})
}

// decorator converts a decorator or a tree. only holds its child.
func (c *converter) decorator(n node, only []node) runtime.Node {
	o := n.Origin
	seconds := func() *runtime.Number { return c.Seconds(o, n.Float("wait_time", 0)) }
	switch n.kind {
	case "succeeder":
		return c.Plain(o, runtime.KindSucceed, c.nodes(only)...)
	case "failer":
		return c.AlwaysFail(o, c.node(only[0]))
	case "inverter":
		return c.Plain(o, runtime.KindInvert, c.nodes(only)...)
	case "until_fail":
		return c.Around(o, runtime.Node{Kind: runtime.KindUntilFail, NextTick: true}, c.node(only[0]))
	case "repeater":
		rounds := n.Int("repetitions", 1)
		if c.Amount(o, rounds) <= 0 {
			return c.Plain(o, runtime.KindPass)
		}
		loop := runtime.Node{Kind: runtime.KindRepeat, Count: c.Count(o, rounds, 1), NextTick: true}
		return c.Around(o, loop, c.node(only[0]))
	case "limiter":
		return c.limiter(n, only)
	case "time_limiter":
		return c.Around(o, runtime.Node{Kind: runtime.KindTimeout, Seconds: seconds()}, c.cut(only)[0])
	case "delayer":
		// Since version 2.9 an interruption resets it, which its script shows.
		if c.cutters > 0 && !strings.Contains(n.Script.Code, "func interrupt") {
			c.Approximate(o, "when it is cut off, it keeps the time that it has waited; here it waits afresh")
		}
		return c.Sequence(o, c.Node(o.Bare(), runtime.Node{Kind: runtime.KindWait, Seconds: seconds()}), c.node(only[0]))
	case "cooldown":
		if strings.Contains(n.Script.Code, "get_ticks_msec") {
			c.Approximate(o, "an interruption resets it, and it runs on while the game is paused; here neither is so")
		} else {
			c.Approximate(o, "it runs down only on the ticks that visit it; here it runs down all the time")
		}
		return c.Around(o, runtime.Node{Kind: runtime.KindCooldown, Seconds: seconds()}, c.node(only[0]))
	}
	if n.Get("tick_rate").Number > 1 {
		c.Approximate(o, "with a tick_rate above 1, its decorators count one frame for each tick; "+
			"here they count the time that has passed")
	}
	return c.Sequence(o.Bare(), c.nodes(only)...)
}

// checkReset lists a decorator that does not tell its child when a run starts or ends,
// where the child then keeps a place, a count or a time from its last run.
func (c *converter) checkReset(parent, child node) {
	if len(child.scene.Children) == 0 || c.godot3 {
		return
	}
	// Later versions mend all but until_fail, and can be told by this method.
	mended := strings.Contains(parent.Script.Code, "func interrupt")
	stale := false
	switch parent.kind {
	case "until_fail":
		stale = child.kind != "sequence"
	case "delayer", "cooldown":
		stale = !mended && (child.kind != "sequence" || c.cutters > 0)
	case "limiter":
		stale = !mended
	}
	if stale {
		c.Approximate(parent.Origin, "it does not reset its child, which may go on from its last run; "+
			"here each run starts afresh")
	}
}

// limiter counts the ticks of one run of its child. In Godot 3 it never resets.
func (c *converter) limiter(n node, only []node) runtime.Node {
	count := c.Count(n.Origin, n.Int("max_count", 0), 0)
	if !c.godot3 {
		return c.Around(n.Origin, runtime.Node{Kind: runtime.KindTimeout, Count: count}, c.cut(only)[0])
	}
	c.Approximate(n.Origin, "it allows its child one tick more than its count, in all; here it counts the child's runs")
	return c.Around(n.Origin, runtime.Node{Kind: runtime.KindLimit, Count: count}, c.node(only[0]))
}
