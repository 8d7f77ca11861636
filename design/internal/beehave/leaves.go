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
