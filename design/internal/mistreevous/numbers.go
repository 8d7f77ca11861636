package mistreevous

import (
	"math"
	"slices"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/runtime"
)

// wholes returns a number, or the numbers in a list.
func (c *converter) wholes(v editor.Value) (params editor.Fields) {
	if v.Kind != editor.List {
		v.Items = []editor.Value{v}
	}
	for _, item := range v.Items {
		if item.Kind != editor.Number || item.Number < 0 || item.Number != math.Trunc(item.Number) {
			c.Failf(item.Span, "", "expected a whole number of 0 or more, found %q", item)
		}
		p := editor.Field{Value: item, Spot: item.OwnSpot()}
		p.Spot.Style = editor.Whole
		params = append(params, p)
	}
	return params
}

// bounds is wholes for one number or a range. It returns nil after a fault.
func (c *converter) bounds(v editor.Value) editor.Fields {
	params := c.wholes(v)
	if len(params) == 0 || len(params) > 2 || params[0].Number > params[len(params)-1].Number {
		c.Failf(v.Span, "", "expected one number, or the least and the most")
		return nil
	}
	return params
}

// wait counts the dt of its first tick, as the library does with getDeltaTime.
func (c *converter) wait(o editor.Origin, duration editor.Value) runtime.Node {
	if duration.Kind == editor.Null {
		return c.Forever(o)
	}
	n := runtime.Node{Kind: runtime.KindWait, Early: true}
	for i, p := range c.bounds(duration) {
		p.Spot.Scale = 0.001
		*[]**runtime.Number{&n.Seconds, &n.MaxSeconds}[i] = c.Seconds(o, p)
	}
	return c.Node(o, n)
}

// loop converts a repeat or a retry. Each does a round a tick, and finds that it has
// done its last only on the tick after.
func (c *converter) loop(o editor.Origin, kind runtime.Kind, count editor.Value, child runtime.Node) runtime.Node {
	n := runtime.Node{Kind: kind, NextTick: true}
	if count.Kind == editor.Null {
		return c.Around(o, n, child)
	}
	bare, bounds := o.Bare(), c.bounds(count)
	for i, p := range bounds {
		*[]**runtime.Number{&n.Count, &n.MaxCount}[i] = c.Count(o, p, 1)
	}
	idle := c.Node(bare, runtime.Node{Kind: runtime.KindWait, Count: &runtime.Number{Value: 1}})
	none := c.Plain(bare, runtime.KindPass)
	some := c.Sequence(o, c.Around(bare, n, child), idle)
	if kind == runtime.KindRetry {
		none = c.Plain(bare, runtime.KindFail)
		some = c.Selector(o, c.Around(bare, n, child), c.Sequence(bare, idle, none))
	}
	switch {
	case bounds == nil || bounds[len(bounds)-1].Number == 0:
		return none
	case bounds[0].Number == 0: // a loop of the brain has at least one round
		odds := editor.Fields{{Value: editor.NumberValue(1)}, {Value: bounds[1].Value}}
		return c.Dice(bare, runtime.KindRandom, odds, []runtime.Node{none, some})
	}
	return some
}

// lotto takes a weight of 0 for 1, as the library does.
func (c *converter) lotto(n editor.Value, o editor.Origin, children []runtime.Node) runtime.Node {
	weights := c.evenWeights(n.Get("type").Span, len(children))
	if given := n.Get("weights"); given.Kind != editor.Null {
		if weights = c.wholes(given); len(weights) != len(children) {
			c.Failf(given.Span, "", "the lotto has %d weights for %d children", len(weights), len(children))
			return children[0]
		}
	}
	for i := range weights {
		weights[i].Number, weights[i].Spot.Least = max(weights[i].Number, 1), 1
	}
	return c.Dice(o, runtime.KindRandom, weights, children)
}

// evenWeights returns those of a lotto that has none, which go after its type.
func (c *converter) evenWeights(typ editor.Span, count int) editor.Fields {
	typ.Start = typ.End
	open, comma := " [", ","
	if c.json {
		open, comma = `, "weights": [`, ", "
	}
	spot := editor.Spot{Span: typ, Before: comma, Style: editor.Whole, Together: true}
	weights := slices.Repeat(editor.Fields{{Value: editor.NumberValue(1), Spot: spot}}, count)
	weights[0].Spot.Before, weights[count-1].Spot.After = open, "]"
	return weights
}
