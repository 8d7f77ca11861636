package behaviordesigner

import (
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/runtime"
)

// fixed returns a field that a tick rule needs as a fixed value. Of a shared variable, that is
// its first value; the task is approximated if anything may change that.
func (c *converter) fixed(t *task, name string, otherwise editor.Value) editor.Field {
	p := t.Get(name)
	if p.Kind == editor.Reference {
		shared := p.Text
		if p = c.variables[shared]; c.MayChange(editor.Variable(shared)) {
			c.Approximate(t.Origin, "its "+name+" is the variable "+shared+", which may change; here it has its first value")
		}
	}
	if p.Kind == editor.Null {
		p.Value = otherwise
	}
	return p
}

func (c *converter) flag(t *task, name string) bool {
	return c.fixed(t, name, editor.BoolValue(false)).IsTrue()
}

// seconds returns a time. A shared variable becomes a const, so that it is tuned once for all its uses.
func (c *converter) seconds(t *task, name string, otherwise float64) *runtime.Number {
	p := c.fixed(t, name, editor.NumberValue(otherwise))
	n := c.Seconds(t.Origin, p)
	if shared := t.Get(name).Value; shared.Kind == editor.Reference && n.Value == p.Number {
		n.Const = c.SharedConst(t.Origin, shared.Text, p)
	}
	return n
}

var operators = map[string]string{
	"LessThan": "<", "LessThanOrEqualTo": "<=", "EqualTo": "==",
	"NotEqualTo": "!=", "GreaterThanOrEqualTo": ">=", "GreaterThan": ">",
}

// onVariable converts the editor's tasks that test and set shared variables.
func (c *converter) onVariable(t *task) runtime.Node {
	switch {
	case !t.ofUnity:
	case t.is("BoolComparison"):
		return c.compare(t, t.Get("bool1"), "EqualTo", t.Get("bool2"))
	case t.is("IntComparison"):
		return c.compare(t, t.Get("integer1"), t.Get("operation").String(), t.Get("integer2"))
	case t.is("FloatComparison"):
		return c.compare(t, t.Get("float1"), t.Get("operation").String(), t.Get("float2"))
	case t.is("CompareSharedBool", "CompareSharedInt", "CompareSharedFloat", "CompareSharedString"):
		return c.compare(t, t.Get("variable"), "EqualTo", t.Get("compareTo"))
	case t.is("IsIntPositive", "IsFloatPositive") && len(t.Properties) == 1:
		return c.compare(t, t.Get(t.Properties[0].Name), "GreaterThan", editor.Field{Value: editor.NumberValue(0)})
	case t.is("SetSharedBool", "SetSharedInt", "SetSharedFloat", "SetSharedString"):
		return c.set(t, t.Get("targetVariable"), t.Get("targetValue"))
	case t.is("SetBool", "SetInt", "SetFloat") && t.group == "Math":
		return c.set(t, t.Get("storeResult"), t.Get(strings.ToLower(t.class[len("Set"):])+"Value"))
	}
	return runtime.Node{}
}

// compare converts a test of a variable. A test of two fixed values stays a leaf.
func (c *converter) compare(t *task, left editor.Field, operation string, right editor.Field) runtime.Node {
	op := operators[operation]
	if left.Kind != editor.Reference {
		left, right, op = right, left, editor.Mirrored[op]
	}
	if op == "" || left.Kind != editor.Reference {
		return runtime.Node{}
	}
	key := editor.Variable(left.Text)
	isNumber := strings.Contains(t.class, "Int") || strings.Contains(t.class, "Float")
	if right.Kind == editor.Reference && isNumber {
		return c.CompareKeys(t.Origin, key, op, editor.Variable(right.Text))
	}
	return c.Compare(t.Origin, editor.Comparison{Key: key, Op: op, Value: right})
}

func (c *converter) set(t *task, target, value editor.Field) runtime.Node {
	if target.Kind != editor.Reference {
		return runtime.Node{}
	}
	return c.Set(t.Origin, editor.Variable(target.Text), value.Value)
}
