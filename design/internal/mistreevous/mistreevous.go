// Package mistreevous imports the trees of the JavaScript library of that name, in
// MDSL or JSON. The tick rules are those of its version 4.3.
package mistreevous

import (
	_ "embed"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/runtime"
)

// Recorder is a JavaScript module that logs the play of any tree.
//
//go:embed recorder.mjs
var Recorder string

var (
	mdslStart = regexp.MustCompile(`(?is)^([\s\p{Z}]|/\*.*?\*/)*root[\s\p{Z}]*` +
		`([{[(]|/\*|(while|until|entry|exit|step)\b)`)
	jsonStart = regexp.MustCompile(`^\s*(\[\s*)?\{`)
	jsonRoot  = regexp.MustCompile(`"type"\s*:\s*"root"`)
)

// Is reports whether a file is meant as a tree of this library, or is a script that may hold some.
func Is(file *editor.File) bool { return isTree(file) || isScript(file.Path) }

func isTree(file *editor.File) bool {
	if jsonStart.MatchString(file.Text) {
		return jsonRoot.MatchString(file.Text)
	}
	return mdslStart.MatchString(file.Text) || strings.EqualFold(filepath.Ext(file.Path), ".mdsl")
}

// Trees returns those in a file. It has at least one.
func Trees(file *editor.File, _ string) ([]editor.Found, error) {
	if !isTree(file) {
		return readScript(file)
	}
	parse, isJSON := parseMDSL, jsonStart.MatchString(file.Text)
	if isJSON {
		parse = parseJSON
	}
	roots, err := parse(file)
	convert := func(b *editor.Builder) { new(converter{Builder: b, json: isJSON}).convert(file, roots) }
	return []editor.Found{{Format: format, Convert: convert}}, err
}

const format = "mistreevous"

// convert adds the tree of the root that has no name.
func (c *converter) convert(file *editor.File, roots []editor.Value) {
	c.roots, c.trees = map[string]editor.Value{}, map[string]string{}
	for _, root := range roots {
		id := root.Get("id").Text
		if typ := root.Get("type").Text; typ != "root" {
			c.Failf(root.Span, "", "expected a root node, found %q", typ)
		} else if _, twice := c.roots[id]; twice {
			c.Failf(root.Span, "one root has no name, and each other its own", "a second root named %q", id)
		}
		c.roots[id] = root
	}
	if main, ok := c.roots[""]; ok {
		c.AddTree(origin(main), file.Stem(), func(string) runtime.Node { return c.node(main) })
	} else {
		c.Failf(editor.Span{File: file}, `the main tree starts with "root {"`, "the file has no root without a name")
	}
}

// parseJSON returns the root nodes of a definition.
func parseJSON(file *editor.File) ([]editor.Value, error) {
	v, err := editor.ParseJSON(file)
	if v.Kind == editor.List || err != nil {
		return v.Items, err
	}
	return []editor.Value{v}, nil
}

type converter struct {
	*editor.Builder
	// registered are the subtrees that a script gives to BehaviourTree.register.
	registered map[string]*mdslString
	roots      map[string]editor.Value
	trees      map[string]string // the name of each root that has been added
	open       []string          // the roots being added
	json       bool
}

func origin(n editor.Value) editor.Origin {
	o := editor.Origin{Span: n.Span, Label: n.Get("type").Text, Comment: n.Get("comment").Text}
	if call := n.Get("call"); call.Text != "" {
		o.Label = call.Text
	}
	return o
}

// node converts a node with its attributes. A guard is asked on each tick, before its node.
func (c *converter) node(n editor.Value) runtime.Node {
	return c.Within(n.Span, func() runtime.Node {
		o := origin(n)
		if n.Get("type").Text == "root" {
			o.Comment = "" // its tree has it
		}
		for _, name := range []string{"entry", "step", "exit"} {
			if callback := n.Get(name); callback.Kind != editor.Null {
				c.Approximate(o, "its "+name+" callback, "+callback.Get("call").Text+", is left out")
				c.Keep(o, name+" callback", callback.Fields...)
			}
		}
		return c.guarded(n, o, "while", "until")
	})
}

func (c *converter) guarded(n editor.Value, o editor.Origin, guards ...string) runtime.Node {
	guards = slices.DeleteFunc(guards, func(name string) bool { return n.Get(name).Kind == editor.Null })
	if len(guards) == 0 {
		return c.unguarded(n, o)
	}
	guard := n.Get(guards[0])
	at := origin(guard)
	test, otherwise := c.Test(c.leaf(guard, at, editor.Condition)), runtime.KindFail
	if guard.Get("succeedOnAbort").IsTrue() {
		otherwise = runtime.KindPass
	}
	if guards[0] == "until" {
		test = editor.Not(test)
	}
	return c.If(o, test, c.guarded(n, o.Bare(), guards[1:]...), c.Plain(at, otherwise))
}

var endings = map[string]editor.Ending{"parallel": editor.AllSucceed, "race": editor.FirstSuccess, "all": editor.AllEnd}

func (c *converter) unguarded(n editor.Value, o editor.Origin) runtime.Node {
	typ := n.Get("type").Text
	shape, known := shapes[typ]
	if !known {
		c.Fail(unknownNode(n.Span, typ))
	}
	children, argument := c.children(n, typ, shape.under), n.Get(shape.argument)
	if c.Err != nil {
		return c.Plain(o, runtime.KindFail)
	}
	switch typ {
	case "action", "condition":
		return c.Leaf(c.leaf(n, o, editor.Role(typ)))
	case "branch":
		return c.Node(o, runtime.Node{Kind: runtime.KindUse, Name: c.branch(n, argument.Text)})
	case "wait":
		return c.wait(o, argument)
	case "selector":
		return c.Selector(o, children...)
	case "lotto":
		return c.lotto(n, o, children)
	case "parallel", "race", "all":
		return c.Parallel(o, endings[typ], false, children)
	case "repeat", "retry":
		return c.loop(o, runtime.Kind(typ), argument, children[0])
	case "flip":
		return c.Plain(o, runtime.KindInvert, children...)
	case "succeed":
		return c.Plain(o, runtime.KindSucceed, children...)
	case "fail":
		return c.AlwaysFail(o, children[0])
	}
	return c.Sequence(o, children...)
}

func (c *converter) children(n editor.Value, typ, key string) (nodes []runtime.Node) {
	list := n.Get(key)
	switch {
	case key == "":
		return nil
	case key == "child" && list.Kind == editor.Dictionary:
		list.Items = []editor.Value{list}
	case key == "child":
		c.Failf(n.Span, "put several under a sequence", "a %s has one child", typ)
	case len(list.Items) == 0:
		c.Failf(n.Span, "", "a %s needs a child", typ)
	}
	for _, child := range list.Items {
		if child.Get("type").Text == "root" {
			c.Failf(child.Span, "", "a root cannot stand inside another node")
		}
		nodes = append(nodes, c.node(child))
	}
	return nodes
}

func (c *converter) leaf(n editor.Value, o editor.Origin, role editor.Role) editor.Leaf {
	call := n.Get("call")
	if call.Kind != editor.String || call.Text == "" {
		c.Failf(n.Span, "", "expected the name of the function to call")
	}
	l := editor.Leaf{Origin: o, Name: call.Text, Role: role}
	for _, arg := range n.Get("args").Items {
		// In JSON, {"$": "name"} stands for a property of the agent.
		if property := arg.Get("$"); len(arg.Fields) == 1 && property.Kind == editor.String {
			arg = editor.Value{Kind: editor.Reference, Text: property.Text, Span: arg.Span}
		}
		l.Params = append(l.Params, editor.Field{Value: arg, Spot: arg.OwnSpot()})
	}
	return l
}

// branch adds the tree of a named root. The library ignores such a root's attributes.
func (c *converter) branch(n editor.Value, id string) string {
	root, ok := c.roots[id]
	if v := c.registered[id]; !ok && v != nil {
		if roots, err := v.parse(); !c.Fail(err) {
			root = roots[0]
		}
	}
	switch way := editor.Cycle(c.open, id, func(id string) string { return id }); {
	case root.Kind == editor.Null || id == "":
		advice := `a subtree that another file registers must be added to this one, as "root [` + id + `] { ... }"`
		c.Failf(n.Span, advice, "the file has no root named %q", id)
	case way != "":
		c.Failf(n.Span, "", "the branch leads back to itself: %s", way)
	case c.trees[id] == "":
		c.open = append(c.open, id)
		c.trees[id] = c.AddTree(origin(root), id, func(string) runtime.Node {
			return c.Sequence(origin(root).Bare(), c.children(root, "root", "child")...)
		})
		c.open = c.open[:len(c.open)-1]
	}
	return c.trees[id]
}
