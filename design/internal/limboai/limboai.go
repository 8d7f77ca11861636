// Package limboai imports the behaviour trees of LimboAI, a module for Godot 4. The
// tick rules are those of its source in June 2026.
package limboai

import (
	"cmp"
	_ "embed"
	"path"
	"regexp"
	"slices"
	"strconv"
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

// Plays reports whether a node of a scene has a tree, as a BTPlayer or a BTState does.
func Plays(n *godot.Node) bool {
	v, _ := n.Property("behavior_tree")
	isLimboAI := func(s *godot.Section) bool { return strings.HasPrefix(s.Type(), "BT") }
	return v.Kind == editor.Call && slices.ContainsFunc(n.Sections, isLimboAI)
}

// Tree returns the tree that a node plays or, for nil, the project's main document.
func Tree(p *godot.Project, player *godot.Node) editor.Found {
	return editor.Found{Name: player.PathFrom(nil), Format: "limboai", Convert: func(b *editor.Builder) {
		c := converter{Builder: b, project: p, trees: map[*godot.Section]string{}, cooldowns: map[string]int{}}
		tree, header := p.Main.Resource(), p.Main.Sections[0]
		if player != nil {
			v, s := player.Property("behavior_tree")
			tree = c.resource(s, v)
		}
		if tree == nil || tree.Type() != "BehaviorTree" {
			c.Failf(header.Span, "", "it is a Godot resource of type %q, not a BehaviorTree of LimboAI", header.Type())
			return
		}
		p.Holds, p.Held = isParameter, held
		c.Comment = markup.ReplaceAllString(strings.TrimSpace(tree.Properties.Get("description").Text), "")
		c.blackboard(tree, player)
		c.tree(tree, tree.Span)
	}}
}

// markup matches the BBCode tags that descriptions may have.
var markup = regexp.MustCompile(`\[/?[a-z]+(=[^\]]*)?\]`)

type converter struct {
	*editor.Builder
	project *godot.Project
	trees   map[*godot.Section]string
	// open are the trees and the tasks being converted, the outermost first.
	open []*godot.Section
	// scopes counts the subtrees and new scopes among them.
	scopes    int
	cooldowns map[string]int // how many have each state variable
}

// A task is a node of a tree.
type task struct {
	godot.Task
	section *godot.Section
	class   string
	// path leads from the tree's root to it, by the places of enabled children.
	path string
	// group is its own name or, without one, the nearest above it.
	group string
}

// word returns a text for a leaf's name. It stays a setting unless the name can hold it all.
func (t task) word(name string) string {
	v := t.Properties.Get(name)
	t.Asked[name] = editor.FitsName(v)
	return v.Text
}

// keepRest keeps the properties that nothing has asked for.
func (c *converter) keepRest(t editor.Task, of string) {
	c.Keep(t.Origin, of, c.project.Settings(t.Rest()...)...)
}

func (c *converter) resource(of *godot.Section, v editor.Value) *godot.Section {
	s, err := c.project.Resource(of.Doc, v)
	c.Fail(err)
	return s
}

// tree adds a BehaviorTree, once, and returns its name.
func (c *converter) tree(s *godot.Section, usedAt editor.Span) string {
	defer c.enter(s, usedAt)()
	if name, done := c.trees[s]; done || c.Err != nil {
		return name
	}
	o := editor.Origin{Span: s.Span, Label: s.Doc.File.Stem()}
	if c.scopes > 0 {
		c.scope(o, "BehaviorTree plan", s)
	}
	c.keepRest(editor.NewTask(o, s.Properties, "root_task", "blackboard_plan", "description"), "BehaviorTree")
	c.trees[s] = c.AddTree(editor.Origin{Span: s.Span}, o.Label, func(name string) runtime.Node {
		root := c.resource(s, s.Properties.Get("root_task"))
		if root == nil || !enabled(root) {
			return c.Failf(s.Span, "", "the tree has no root task")
		}
		return c.node(c.task(root, name, ""))
	})
	return c.trees[s]
}

// enter notes that s is being converted, which is a cycle if it is already. Call what it returns on the way out.
func (c *converter) enter(s *godot.Section, usedAt editor.Span) func() {
	way := editor.Cycle(c.open, s, func(open *godot.Section) string {
		if s.Type() == "BehaviorTree" && open.Type() != s.Type() {
			return ""
		}
		return cmp.Or(open.Attribute("id"), open.Doc.Name())
	})
	if c.open = append(c.open, s); way != "" {
		c.Failf(usedAt, "", "the tree holds itself: %s", way)
	}
	return func() { c.open = c.open[:len(c.open)-1] }
}

func enabled(s *godot.Section) bool {
	return s.Type() != "BTComment" && s.Properties.Get("_enabled").Text != "false"
}

func (c *converter) task(s *godot.Section, at, group string) task {
	script, err := c.project.Script(s.Doc, s.Properties.Get("script"))
	c.Fail(err)
	o := editor.Origin{Span: s.Span, Label: s.Type(), Address: at + " " + s.Type()}
	if script != nil && script.Path != "" {
		o.Label, o.Address = script.Name, at+" "+path.Base(script.Path)
	}
	if o.Note = s.Properties.Get("custom_name").Text; o.Note != "" {
		o.Label, group = o.Note, o.Note
	} else if group != "" {
		o.Label = group + ": " + o.Label
	}
	own := editor.NewTask(o, s.Properties, "children", "_enabled", "custom_name")
	return task{godot.Task{Task: own, Script: script, Place: s.Param}, s, s.Type(), at, group}
}

// children returns a task's enabled children. Comments and the names of disabled
// tasks go to the child after them, or else to the task.
func (c *converter) children(t *task) (children []task) {
	var comments []string
	for _, v := range t.Properties.Get("children").Items {
		s := c.resource(t.section, v)
		switch {
		case s == nil:
			c.Failf(v.Span, "", "expected a task")
		case s.Type() == "BTComment":
			comments = append(comments, s.Properties.Get("custom_name").Text)
		case !enabled(s):
			comments = append(comments, "disabled: "+cmp.Or(s.Properties.Get("custom_name").Text, s.Type()))
		default:
			child := c.task(s, t.path+"/"+strconv.Itoa(len(children)), t.group)
			child.Comment, comments = strings.Join(comments, "\n"), nil
			children = append(children, child)
		}
	}
	t.Comment = strings.TrimSpace(t.Comment + "\n" + strings.Join(comments, "\n"))
	return children
}

func (c *converter) nodes(tasks []task) []runtime.Node { return lists.Map(tasks, c.node) }

func (c *converter) node(t task) runtime.Node {
	defer c.enter(t.section, t.Span)()
	return c.Within(t.Span, func() runtime.Node {
		children, isBase := c.children(&t), slices.Contains(scriptBases, t.class)
		if w := t.Properties.Get(weight); w.Kind != editor.Null && !t.Asked[weight] {
			c.Keep(t.Origin, "unused weight", w.Named("weight"))
		}
		if t.Script != nil && (t.Script.Ticks || isBase) {
			return c.scripted(t, children)
		}
		if n := c.builtIn(t, children); n.Kind != "" {
			c.keepRest(t.Task.Task, t.class)
			return n
		}
		if _, explained := c.RoleOf(t.class); !explained && !isBase {
			advice := "if it is a leaf of your own in C++, say so in a --map file: " + t.class + " = action"
			return c.Failf(t.Span, advice, "unknown task %q", t.class)
		}
		t.Script = &godot.Script{Name: t.class}
		return c.scripted(t, children)
	})
}

// weight is the property that a BTProbabilitySelector reads of its children.
const weight = "metadata/_weight_"

// scriptBases are the classes that a task of the game's own extends.
var scriptBases = []string{"BTAction", "BTCondition", "BTDecorator", "BTComposite", "BTTask", "Resource"}

// scripted converts a task whose tick is a script's.
func (c *converter) scripted(t task, children []task) runtime.Node {
	isParent := len(children) > 0 && t.class != "BTAction" && t.class != "BTCondition"
	l := c.project.Leaf(t.Task)
	if c.Mention(t.Script.Code, l.Params); isParent {
		c.keepRest(t.Task.Task, t.Script.Name)
		c.Approximate(t.Origin, editor.ScriptedParent)
		return c.Sequence(t.Origin, c.nodes(children)...)
	}
	declared := editor.Action
	if t.class == "BTCondition" {
		declared = editor.Condition
	}
	l.Name, l.Role = cmp.Or(t.Script.Name, t.Note, t.section.Attribute("id"), t.class), t.Script.Role(declared)
	return c.Leaf(l)
}
