package limboai

import (
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/design/internal/godot"
)

// zeros are the values of a parameter that has saved none, by its class or its Variant type.
var zeros = map[string]editor.Value{
	"BBBool": editor.BoolValue(false), "1": editor.BoolValue(false),
	"BBInt": editor.NumberValue(0), "2": editor.NumberValue(0),
	"BBFloat": godot.Float(0), "3": godot.Float(0),
	"BBString": editor.TextValue(""), "4": editor.TextValue(""),
	"BBStringName": editor.TextValue(""), "21": editor.TextValue(""),
}

// isParameter tells a BBFloat, a BBNode and their kin.
func isParameter(s *godot.Section) bool { return strings.HasPrefix(s.Type(), "BB") }

// held returns what such a parameter holds: a value, or a variable's name.
func held(s *godot.Section) editor.Field {
	if s.Properties.Get("value_source").Number == 1 {
		return editor.Field{Value: editor.Value{Kind: editor.Reference, Text: s.Properties.Get("variable").Text}}
	}
	typ := s.Type()
	if typ == "BBVariant" {
		typ = s.Properties.Get("type").String()
	}
	p := s.Param("saved_value", zeros[typ])
	if typ == "BBNode" && len(p.Items) == 1 {
		p.Value = p.Items[0]
	}
	return p
}

// planOf returns the first values in the BlackboardPlan of a tree, a task or a player, and all else that it says.
// The tick rules do not depend on it, so its file may be missing. The game sets what a plan binds or maps.
func (c *converter) planOf(owner *godot.Section) (values, rest editor.Fields) {
	plan := owner.Properties.Find("blackboard_plan")
	s, err := c.project.Resource(owner.Doc, plan.Value)
	if err != nil {
		return nil, c.project.Settings(plan)
	} else if s == nil {
		return nil, nil
	}
	for _, f := range c.project.Settings(s.Properties...) {
		kind, name, _ := strings.Cut(f.Name, "/")
		name, part, _ := strings.Cut(name, "/")
		switch {
		case kind == "var" && part == "value":
			values = append(values, f.Named(name))
		case kind == "var" && part != "property_binding", f.String() == "NodePath()":
			// These are for the inspector, or bind nothing.
		default:
			c.Share(editor.Variable(name))
			c.Share(editor.Variable(f.Text))
			rest = append(rest, f)
		}
	}
	return values, rest
}

// blackboard notes the first values of the variables. A player's own plan overrides
// those that the tree's has, and LimboAI drops any others from it.
func (c *converter) blackboard(tree *godot.Section, player *godot.Node) {
	values, rest := c.planOf(tree)
	for _, f := range values {
		c.Initially(editor.Variable(f.Name), f.Value)
	}
	c.Keep(editor.Origin{Span: tree.Span, Label: "BlackboardPlan"}, "BlackboardPlan", rest...)
	if player == nil {
		return
	}
	_, owner := player.Property("blackboard_plan")
	own, rest := c.planOf(owner)
	for _, f := range values {
		if v := own.Get(f.Name); v.Kind != editor.Null {
			c.Initially(editor.Variable(f.Name), v)
		}
	}
	o := editor.Origin{Span: player.Section().Span, Label: player.Name}
	t := editor.NewTask(o, player.Properties(), "behavior_tree", "blackboard_plan", "monitor_performance")
	c.Keep(o, "BTPlayer", append(rest, c.project.Settings(t.Rest()...)...)...)
}

// scope keeps the plan of a subtree or of a new scope, whose variables are all the game's.
func (c *converter) scope(o editor.Origin, of string, owner *godot.Section) {
	c.Keep(o, of, slices.Concat(c.planOf(owner))...)
}
