package limboai

import (
	"cmp"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/design/internal/godot"
	"github.com/playtree/playtree/runtime"
)

// checkTypes and operations are in the order of LimboUtility's enums.
var (
	checkTypes = []string{"==", "<", "<=", ">", ">=", "!="}
	operations = []string{
		"", "plus", "minus", "times", "over", "modulo", "power", "shift left", "shift right", "and", "or", "xor",
	}
)

func (c *converter) leaf(t task) runtime.Node {
	switch o := t.Origin; t.class {
	case "BTFail":
		return c.Plain(o, runtime.KindFail)
	case "BTWait":
		return c.Node(o, runtime.Node{Kind: runtime.KindWait, Seconds: c.Seconds(o, t.Float("duration", 1))})
	case "BTWaitTicks":
		return c.Node(o, runtime.Node{Kind: runtime.KindWait, Count: c.Count(o, t.Int("num_ticks", 1), 0)})
	case "BTRandomWait":
		// Its setters keep the least from being above the most.
		least, most := c.Seconds(o, t.Float("min_duration", 1)), c.Seconds(o, t.Float("max_duration", 2))
		if t.Properties.Get("max_duration").Kind == editor.Null {
			most.Value = max(least.Value, most.Value)
		}
		least.Value = min(least.Value, most.Value)
		return c.Node(o, runtime.Node{Kind: runtime.KindWait, Seconds: least, MaxSeconds: most})
	case "BTCheckAgentProperty", "BTSetAgentProperty":
		return c.onKey(t, editor.Key{Name: t.Get("property").Text, Kind: editor.ProbeProperty})
	case "BTCheckVar", "BTSetVar", "BTCheckTrigger":
		k := editor.Variable(t.Get("variable").Text)
		if c.scopes > 0 { // one name may then stand for several variables, so the game is asked for its value
			c.Share(k)
		}
		return c.onKey(t, k)
	}
	l := c.call(t)
	if l.Name == "" {
		return runtime.Node{}
	}
	c.Share(editor.Variable(t.Properties.Get("result_var").Text))
	l.Origin, l.Role, l.BuiltIn, l.Rest = t.Origin, editor.Step, true, c.project.Settings(t.Rest()...)
	t.Ask(t.Properties.Names()...)
	if awaitsAnimation(t) {
		l.Role = editor.Action
	}
	return c.Leaf(l)
}

// call names a task that has the game do something.
func (c *converter) call(t task) editor.Leaf {
	switch animation := t.word("animation_name"); t.class {
	case "BTPlayAnimation":
		return editor.Leaf{Name: editor.Join("play", animation)}
	case "BTAwaitAnimation":
		return editor.Leaf{Name: editor.Join("await", animation)}
	case "BTPauseAnimation":
		return editor.Leaf{Name: "pause_animation"}
	case "BTStopAnimation":
		return editor.Leaf{Name: editor.Join("stop", cmp.Or(animation, "animation"))}
	case "BTConsolePrint":
		return editor.Leaf{Name: "print", Params: editor.Fields{t.Get("text").Named("")}}
	case "BTEvaluateExpression":
		return editor.Leaf{Name: editor.Join("evaluate", t.word("expression_string"))}
	case "BTCallMethod":
		l := editor.Leaf{Name: cmp.Or(t.word("method"), "call")}
		for _, arg := range t.Get("args").Items {
			l.Params = append(l.Params, c.parameter(t, arg).Named(""))
		}
		return l
	}
	return editor.Leaf{}
}

func awaitsAnimation(t task) bool {
	return t.class == "BTPlayAnimation" && t.Properties.Get("await_completion").Number > 0 ||
		t.class == "BTAwaitAnimation" && t.Place("max_time", godot.Float(1)).Number > 0
}

// parameter returns a task's value. One that is saved in a file of its own must be at hand.
func (c *converter) parameter(t task, v editor.Value) editor.Field {
	c.resource(t.section, v)
	return c.project.Resolve(v.Named(""))
}

// named returns the word for a task's enum property.
func (c *converter) named(t task, property string, words []string) string {
	i := int(t.Get(property).Number)
	if i < 0 || i >= len(words) {
		c.Failf(t.Span, "", "unknown %s %d", property, i)
		return words[0]
	}
	return words[i]
}

// onKey converts a task that tests or sets a variable or a property.
func (c *converter) onKey(t task, k editor.Key) runtime.Node {
	switch {
	case k.Name != "" && t.class == "BTCheckTrigger": // it clears what it tests
		yes, no := editor.BoolValue(true), editor.BoolValue(false)
		watched := editor.Origin{Span: t.Span, Label: t.Label, Address: t.Address}
		test := c.Compare(watched, editor.Comparison{Key: k, Op: "==", Value: yes.Named(""), Default: no})
		return c.Sequence(t.Origin, test, c.Set(t.Bare(), k, no))
	case k.Name == "" || t.Get("value").Kind == editor.Null: // it reports an error
		return c.Plain(t.Origin, runtime.KindFail)
	case strings.HasPrefix(t.class, "BTCheck"):
		op, value := c.named(t, "check_type", checkTypes), c.parameter(t, t.Get("value").Value)
		return c.Compare(t.Origin, editor.Comparison{Key: k, Op: op, Value: value, NeedsValue: t.class == "BTCheckVar"})
	}
	v := c.parameter(t, t.Get("value").Value).Value
	if operation := c.named(t, "operation", operations); operation != "" {
		v = editor.Value{Kind: editor.Reference, Text: operation + " " + v.String()}
	}
	return c.Set(t.Origin, k, v)
}
