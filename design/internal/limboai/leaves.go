package limboai

import (
	"cmp"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/design/internal/godot"
	"github.com/playtree/playtree/runtime"
)

// checkTypes and operations are in the order of LimboUtility's enums.
var (
	checkTypes = []string{"==", "<", "<=", ">", ">=", "!="}
	operations = []string{"", "plus", "minus", "times", "over", "modulo", "power", "shift left", "shift right", "and", "or", "xor"}
)

func (c *converter) leaf(t task, _ []task) (runtime.Node, bool) {
	switch o, property := t.Origin, (editor.Key{Name: t.text("property"), Kind: editor.ProbeProperty}); t.Type() {
	case "BTFail":
		return c.Plain(o, runtime.KindFail), true
	case "BTWait":
		return c.Node(o, runtime.Node{Kind: runtime.KindWait, Seconds: c.Seconds(o, t.float("duration", 1))}), true
	case "BTWaitTicks":
		return c.Node(o, runtime.Node{Kind: runtime.KindWait, Count: c.Count(o, t.whole("num_ticks"), 0)}), true
	case "BTRandomWait":
		// Its setters keep the least from being above the most.
		least, most := c.Seconds(o, t.float("min_duration", 1)), c.Seconds(o, t.float("max_duration", 2))
		if t.Properties.Get("max_duration").Kind == editor.Null {
			most.Value = max(least.Value, most.Value)
		}
		least.Value = min(least.Value, most.Value)
		return c.Node(o, runtime.Node{Kind: runtime.KindWait, Seconds: least, MaxSeconds: most}), true
	case "BTCheckVar":
		return c.check(t, c.key(t)), true
	case "BTCheckAgentProperty":
		return c.check(t, property), true
	case "BTSetVar":
		return c.set(t, c.key(t)), true
	case "BTSetAgentProperty":
		return c.set(t, property), true
	case "BTCheckTrigger":
		return c.trigger(t), true
	}
	l, ok := c.call(t)
	if !ok {
		return runtime.Node{}, false
	}
	c.Share(variable(t.text("result_var")))
	l.Origin, l.Role, l.BuiltIn = t.Origin, editor.Step, true
	if awaitsAnimation(t) {
		l.Role = editor.Action
	}
	return c.Leaf(l), true
}

// call names a task that has the game do something.
func (c *converter) call(t task) (editor.Leaf, bool) {
	switch animation := t.text("animation_name"); t.Type() {
	case "BTPlayAnimation":
		return editor.Leaf{Name: editor.Join("play", animation)}, true
	case "BTAwaitAnimation":
		return editor.Leaf{Name: editor.Join("await", animation)}, true
	case "BTPauseAnimation":
		return editor.Leaf{Name: "pause_animation"}, true
	case "BTStopAnimation":
		return editor.Leaf{Name: editor.Join("stop", cmp.Or(animation, "animation"))}, true
	case "BTConsolePrint":
		return editor.Leaf{Name: "print", Params: []editor.Param{{Value: t.Properties.Get("text")}}}, true
	case "BTEvaluateExpression":
		return editor.Leaf{Name: editor.Join("evaluate", t.text("expression_string"))}, true
	case "BTCallMethod":
		l := editor.Leaf{Name: cmp.Or(t.text("method"), "call")}
		for _, arg := range t.Properties.Get("args").Items {
			l.Params = append(l.Params, editor.Param{Value: c.parameter(t, arg).Value})
		}
		return l, true
	}
	return editor.Leaf{}, false
}

func awaitsAnimation(t task) bool {
	return t.Type() == "BTPlayAnimation" && t.float("await_completion", 0).Value.Number > 0 ||
		t.Type() == "BTAwaitAnimation" && t.float("max_time", 1).Value.Number > 0
}

// zeros are the values of a parameter that has saved none, by its class or its Variant type.
var zeros = map[string]editor.Value{
	"BBBool": {Kind: editor.Bool, Text: "false"}, "BBInt": godot.Int(0), "BBFloat": godot.Float(0), "BBString": {Kind: editor.String},
	"1": {Kind: editor.Bool, Text: "false"}, "2": godot.Int(0), "3": godot.Float(0), "4": {Kind: editor.String}, "21": {Kind: editor.String},
}

// parameter returns what a BBParam holds: a value, or the name of a variable.
func (c *converter) parameter(t task, v editor.Value) editor.Param {
	s := c.resource(t.Section, v)
	switch {
	case s == nil:
		return editor.Param{Value: v}
	case s.Properties.Get("value_source").Number == 1:
		return editor.Param{Value: editor.Value{Kind: editor.Reference, Text: s.Properties.Get("variable").Text}}
	case s.Type() == "BBVariant":
		return s.Param("saved_value", zeros[s.Properties.Get("type").String()])
	}
	return s.Param("saved_value", zeros[s.Type()])
}

// key returns a task's variable. In a scope of its own, one name may stand for
// several variables, so the game is asked for its value.
func (c *converter) key(t task) editor.Key {
	k := variable(t.text("variable"))
	if c.scopes > 0 {
		c.Share(k)
	}
	return k
}

// named returns the word for a task's enum property.
func (c *converter) named(t task, property string, words []string) string {
	i := t.choice(property)
	if i < 0 || i >= len(words) {
		c.Fail(t.Origin.Span.Errorf("", "unknown %s %d", property, i))
		return words[0]
	}
	return words[i]
}

// A task that lacks its variable or its value reports an error and fails.
func incomplete(t task, k editor.Key) bool {
	return k.Name == "" || t.Properties.Get("value").Kind == editor.Null
}

func (c *converter) check(t task, k editor.Key) runtime.Node {
	if incomplete(t, k) {
		return c.Plain(t.Origin, runtime.KindFail)
	}
	return c.Compare(t.Origin, editor.Comparison{Key: k, Op: c.named(t, "check_type", checkTypes), Value: c.parameter(t, t.Properties.Get("value"))})
}

func (c *converter) set(t task, k editor.Key) runtime.Node {
	if incomplete(t, k) {
		return c.Plain(t.Origin, runtime.KindFail)
	}
	v := c.parameter(t, t.Properties.Get("value")).Value
	if operation := c.named(t, "operation", operations); operation != "" {
		v = editor.Value{Kind: editor.Reference, Text: operation + " " + v.String()}
	}
	return c.Set(t.Origin, k, v)
}

// trigger tests a variable and clears it. Unless the tree sets it, the game does.
func (c *converter) trigger(t task) runtime.Node {
	k, yes, no := c.key(t), editor.Value{Kind: editor.Bool, Text: "true"}, editor.Value{Kind: editor.Bool, Text: "false"}
	if k.Name == "" {
		return c.Plain(t.Origin, runtime.KindFail)
	}
	test := c.Compare(t.Bare().At(t.Address), editor.Comparison{Key: k, Op: "==", Value: editor.Param{Value: yes}, Default: "false"})
	return c.Sequence(t.Origin, test, c.Set(t.Bare(), k, no))
}
