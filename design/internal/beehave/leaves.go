package beehave

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/design/internal/godot"
	"github.com/playtree/playtree/runtime"
)

var (
	wordInName = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	shortWords = []string{"is", "if", "go", "do"}
	questions  = []string{"is", "has", "can", "should", "are", "was", "does", "sees", "check", "if"}
)

// declared returns what a script's leaf claims to be. A scene does not say which
// class a script extends, so where that is not at hand its name has to.
func (n node) declared() editor.Role {
	if n.kind == "condition" || n.kind == "blackboard_compare" || n.kind == "blackboard_has" {
		return editor.Condition
	} else if n.kind != "" {
		return editor.Action
	}
	words := wordInName.FindAllString(n.Script.Name, -1)
	if len(words) > 1 && len(words[0]) == 2 && !slices.Contains(shortWords, strings.ToLower(words[0])) {
		words = words[1:] // a prefix such as "bt_"
	}
	where := strings.ToLower(path.Base(path.Dir(n.Script.Path)) + "/" + n.Script.Name)
	for _, first := range [][]string{words, wordInName.FindAllString(n.scene.Name, 1)} {
		asks := len(first) > 0 && slices.Contains(questions, strings.ToLower(first[0]))
		if asks || strings.Contains(where, "condition") {
			return editor.Condition
		}
	}
	return editor.Action
}

func (c *converter) leaf(n node) runtime.Node {
	switch {
	case n.custom:
	case n.kind == "action", n.kind == "condition": // with no tick of its own
		return c.Plain(n.Origin, runtime.KindPass)
	default:
		return c.onBlackboard(n)
	}
	l := c.project.Leaf(n.Task)
	n.Ask(n.Properties.Names()...)
	c.Mention(n.Script.Code, l.Params)
	l.Name, l.Role = cmp.Or(n.Script.Name, n.scene.Name), n.Script.Role(n.declared())
	l.Rest = append(l.Rest, c.under(n.scene, n.scene)...)
	if strings.EqualFold(n.Note, strings.ReplaceAll(l.Name, "_", "")) {
		l.Note = ""
	}
	return c.Leaf(l)
}

// under returns the properties of the timers and the like under a node, named by their paths from its leaf.
func (c *converter) under(leaf, n *godot.Node) (all editor.Fields) {
	for _, child := range n.Children {
		for _, f := range c.project.Settings(child.Properties()...) {
			all = append(all, f.Named(child.PathFrom(leaf)+":"+f.Name))
		}
		all = append(all, c.under(leaf, child)...)
	}
	return all
}

// blackboard notes the first values of the tree's blackboard.
func (c *converter) blackboard(tree node) {
	path := tree.Get("blackboard").Items
	if len(path) != 1 || tree.scene.Find(path[0].Text) == nil {
		return
	}
	board, _ := identify(c.project, tree.scene.Find(path[0].Text)) // a broken script is kept as it stands
	for _, f := range c.project.Resolve(board.Get("blackboard")).Fields {
		c.Initially(editor.Variable(f.Name), f.Value)
	}
	board.Asked["script"] = board.Script == nil || strings.HasSuffix(board.Script.Path, "/blackboard.gd")
	c.Keep(board.Origin, "Blackboard", c.project.Settings(board.Rest()...)...)
}

// literal returns the value of an expression, or a Reference if it has to be worked out.
func literal(expression string) editor.Value {
	text := strings.TrimSpace(expression)
	if inner, ok := strings.CutPrefix(text, "'"); ok && strings.IndexAny(inner, `'"`) == len(inner)-1 {
		text = `"` + strings.TrimSuffix(inner, "'") + `"`
	}
	v, ok := godot.ParseValue(text)
	if !ok || v.Kind == editor.Call {
		return editor.Value{Kind: editor.Reference, Text: text}
	}
	v.Span = editor.Span{}
	return v
}

var (
	getValue = regexp.MustCompile(`^\s*get_value\(\s*&?["']([^"'\\]+)["']\s*` +
		`(?:,\s*(true|false|null|-?\d+(?:\.\d+)?|"\w*")\s*)?\)\s*$`)
	// operators is in the order of the add-on's enum.
	operators = []string{"==", "!=", ">", "<", ">=", "<="}
)

// onBlackboard converts the add-on's own leaves, whose properties are expressions.
func (c *converter) onBlackboard(n node) runtime.Node {
	if n.kind == "blackboard_compare" {
		return c.compare(n)
	}
	name := literal(n.Get("key").Text)
	n.Asked["key"] = editor.FitsName(name)
	switch n.kind {
	case "blackboard_has":
		c.Share(editor.Variable(name.Text))
		has := editor.Join("has", name.String())
		return c.Leaf(editor.Leaf{Origin: n.Origin, Name: has, Role: editor.Condition, BuiltIn: true})
	case "blackboard_erase":
		return c.Set(n.Origin, editor.Variable(name.String()), editor.Value{})
	}
	return c.Set(n.Origin, editor.Variable(name.String()), literal(n.Get("value").Text))
}

func (c *converter) compare(n node) runtime.Node {
	op := int(n.Get("operator").Number)
	if op < 0 || op >= len(operators) {
		return c.Failf(n.Span, "", "unknown operator %d", op)
	}
	left, right := n.Get("left_operand").Text, n.Get("right_operand").Text
	read, other, word := getValue.FindStringSubmatch(left), "right_operand", operators[op]
	if read == nil {
		read, other, word = getValue.FindStringSubmatch(right), "left_operand", editor.Mirrored[word]
	}
	p := n.Param(other, editor.Value{})
	value := literal(p.Text)
	if read == nil || value.Kind == editor.Reference {
		c.Mention(left+" "+right, nil)
		n.Note = left + " " + operators[op] + " " + right
		asks := editor.Fields{{Value: editor.TextValue(n.Note)}}
		return c.Leaf(editor.Leaf{Origin: n.Origin, Name: n.scene.Name, Role: editor.Condition, Params: asks})
	}
	p.Spot.Style, p.Spot.Before, p.Spot.After = editor.Shortest, p.Spot.Before+`"`, `"` // an expression is a string
	value.Span = p.Span
	p.Value = value
	otherwise := literal(cmp.Or(read[2], "null"))
	return c.Compare(n.Origin, editor.Comparison{Key: editor.Variable(read[1]), Op: word, Value: p, Default: otherwise})
}
