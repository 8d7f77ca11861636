// Package beehave imports the behaviour trees of Beehave, an add-on for Godot, from
// the scenes that hold them. The tick rules are those of its versions 2.7 to 2.9
// and, for a scene of Godot 3, those of its version for that.
package beehave

import (
	"cmp"
	_ "embed"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/design/internal/godot"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// Watcher is this editor's part of a recorder; see [godot.Recorder].
//
//go:embed watcher.gd
var Watcher string

// classes gives the file, in the add-on's folder "nodes", of each of its classes.
var classes = map[string]string{
	"BeehaveTree": "beehave_tree", "BeehaveRoot": "beehave_root",
	"SequenceComposite": "sequence", "SelectorComposite": "selector",
	"SequenceReactiveComposite": "sequence_reactive", "SelectorReactiveComposite": "selector_reactive",
	"SequenceStarComposite": "sequence_star", "SelectorStarComposite": "selector_star",
	"SequenceRandomComposite": "sequence_random", "SelectorRandomComposite": "selector_random",
	"SimpleParallelComposite": "simple_parallel",
	"AlwaysSucceedDecorator":  "succeeder", "AlwaysFailDecorator": "failer", "InverterDecorator": "inverter",
	"LimiterDecorator": "limiter", "TimeLimiterDecorator": "time_limiter", "DelayDecorator": "delayer",
	"CooldownDecorator": "cooldown", "RepeaterDecorator": "repeater", "UntilFailDecorator": "until_fail",
	"ActionLeaf": "action", "ConditionLeaf": "condition",
	"BlackboardCompareCondition": "blackboard_compare", "BlackboardHasCondition": "blackboard_has",
	"BlackboardSetAction": "blackboard_set", "BlackboardEraseAction": "blackboard_erase",
}

var addOnFile = regexp.MustCompile(`(?i)beehave[^/]*/nodes/(?:\w+/)?(\w+)\.gd$`)

// builtIn returns the kind of the add-on's node that a path or a class names, or "".
func builtIn(name string) string {
	m := addOnFile.FindStringSubmatch(name)
	for class, kind := range classes {
		if class == name || m != nil && m[1] == kind {
			return kind
		}
	}
	return ""
}

// A node is a node of a scene, as Beehave sees it.
type node struct {
	godot.Task
	scene *godot.Node
	// kind is that of the add-on's node which it is or extends, or "".
	kind string
	// custom says that a script of the game's own may tick it.
	custom bool
}

func identify(p *godot.Project, n *godot.Node) (found node, err error) {
	found.scene, found.Task.Task = n, editor.NewTask(editor.Origin{Span: n.Section().Span, Label: n.Name}, n.Properties())
	found.Place = func(name string, otherwise editor.Value) editor.Field { return p.Param(n, name, otherwise) }
	v, s := n.Property("script")
	if found.Script, err = p.Script(s.Doc, v); found.Script == nil {
		return found, err
	}
	found.kind = builtIn(found.Script.Path)
	if found.Asked["script"] = found.kind != ""; found.kind == "" {
		found.kind = cmp.Or(lists.Map(found.Script.Bases, builtIn)...)
		found.custom = found.Script.Ticks || found.kind == ""
	}
	return found, nil
}

func (n node) isTree() bool { return n.kind == "beehave_tree" || n.kind == "beehave_root" }

// IsTree reports whether a node of a scene is a tree. So is the root of a scene that
// is only a branch of one.
func IsTree(p *godot.Project, n *godot.Node) bool {
	found, _ := identify(p, n) // a node whose script is broken is no tree
	isBranch := n.Parent == nil && (found.kind != "" || found.inBeehaveFolder())
	return found.isTree() || isBranch || extendsTree(p, found)
}

func (n node) inBeehaveFolder() bool {
	return n.Script != nil && n.scene.Sections[0].Type() == "Node" &&
		strings.Contains(strings.ToLower(path.Dir(n.Script.Path)), "beehave")
}

// extendsTree reports whether a node under no tree, whose script or its base is missing, must be one:
// it is a plain Node, and nothing else would tick the one node of the add-on that is under it.
func extendsTree(p *godot.Project, n node) bool {
	if n.Script == nil || n.kind != "" || slices.Contains(n.Script.Bases, "Node") || n.scene.Sections[0].Type() != "Node" {
		return false
	}
	branches := 0
	for _, child := range n.scene.Children {
		if found, _ := identify(p, child); found.isTree() {
			return false
		} else if found.kind != "" {
			branches++
		}
	}
	return branches == 1
}

// Tree returns the tree at a node of the project's scene.
func Tree(p *godot.Project, root *godot.Node) editor.Found {
	return editor.Found{Name: root.PathFrom(nil), Format: "beehave", Convert: func(b *editor.Builder) {
		c := converter{Builder: b, project: p, root: root, godot3: p.Main.Sections[0].Attribute("format") == "2"}
		tree := c.identify(root)
		if extendsTree(p, tree) && !tree.inBeehaveFolder() {
			tree.kind = "beehave_tree"
		}
		c.blackboard(tree)
		b.AddTree(tree.Bare(), p.Main.File.Stem(), func(string) runtime.Node { return c.node(tree) })
	}}
}

type converter struct {
	*editor.Builder
	project *godot.Project
	root    *godot.Node
	godot3  bool
	// cutters counts the nodes above that may interrupt the one being converted.
	cutters int
	// beside is set under the second child of a parallel, which no recorder watches.
	beside bool
}

// plainName matches a name that says no more than the node's kind, as the editor gives them.
var plainName = regexp.MustCompile(
	`^(\w*(Composite|Decorator|Leaf)|Node|Sequence|Selector|BeehaveTree|Blackboard\w+)\d*$`)

func (c *converter) identify(n *godot.Node) node {
	c.Fail(n.Fault)
	found, err := identify(c.project, n)
	c.Fail(err)
	if !c.beside {
		found.Address = n.PathFrom(c.root)
	}
	if !plainName.MatchString(n.Name) {
		found.Note = n.Name
	} else if n.Parent != nil {
		found.Label = n.Parent.Name + "/" + n.Name
	}
	found.Comment = strings.TrimSpace(found.Properties.Get("editor_description").Text)
	return found
}

// children leaves out the timers and the like that a leaf may have under it.
func (c *converter) children(n node) (children []node) {
	for _, child := range n.scene.Children {
		if n.custom && child.Fault != nil && len(child.Children) == 0 && n.kind != "" {
			continue
		}
		found := c.identify(child)
		switch {
		case found.Script != nil && !strings.HasSuffix(found.Script.Path, "blackboard.gd"):
			children = append(children, found)
		case found.Script == nil && !n.custom && !n.isTree():
			const advice = "give it a script that extends one of Beehave's nodes"
			c.Failf(found.Span, advice, "unknown node %q: it has no script", child.Name)
		}
	}
	return children
}

func (c *converter) nodes(list []node) []runtime.Node { return lists.Map(list, c.node) }

// cut is nodes for the children of a node that may interrupt them.
func (c *converter) cut(list []node) []runtime.Node {
	c.cutters++
	defer func() { c.cutters-- }()
	return c.nodes(list)
}

// keepRest keeps the properties that a node's rule has not asked for.
func (c *converter) keepRest(n node) {
	// A tree acts for its parent by default, which only some versions save.
	if actor := n.Properties.Get("actor").String(); n.isTree() && (actor == "NodePath()" || actor == "NodePath(..)") {
		n.Ask("actor")
	}
	if rest := c.project.Settings(n.Rest()...); n.kind != "" || len(rest) > 0 {
		c.Keep(n.Origin, cmp.Or(n.kind, n.Script.Name, n.scene.Name), rest...)
	}
}

func (c *converter) node(n node) runtime.Node {
	return c.Within(n.Span, func() runtime.Node {
		defer c.keepRest(n)
		if n.kind == "action" || n.kind == "condition" || strings.HasPrefix(n.kind, "blackboard") {
			return c.leaf(n)
		}
		children := c.children(n)
		switch {
		case n.custom && len(children) == 0:
			return c.leaf(n)
		case n.custom && n.kind == "":
			c.Approximate(n.Origin, editor.ScriptedParent)
			return c.Sequence(n.Origin, c.nodes(children)...)
		case n.custom && !n.isTree():
			c.Approximate(n.Origin, "a script decides how it ticks its children; "+
				"here it ticks as the node that the script extends")
		}
		if strings.HasPrefix(n.kind, "se") || n.kind == "simple_parallel" {
			return c.composite(n, children)
		}
		if len(children) == 0 || n.isTree() && len(children) > 1 {
			return c.Failf(n.Span, "", "%q must have one child, and has %d", n.scene.Name, len(children))
		}
		c.checkReset(n, children[0])
		return c.decorator(n, children[:1])
	})
}
