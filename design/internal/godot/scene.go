package godot

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
)

// A Node is a node of a scene, put together from the scenes that it inherits and
// instances.
type Node struct {
	Name     string
	Parent   *Node
	Children []*Node
	// Sections are those that make and then change the node, the innermost first.
	Sections []*Section
	// Fault says why the node is not whole: its scene cannot be opened. It matters
	// only to a reader that needs this node, since scenes name models and the like.
	Fault error
	// model says that it is, or is in, an imported model. That has nodes which no file here lists.
	model bool
}

// maxNodes stops scenes that instance each other many times over.
const maxNodes = 500_000

// Scene returns the root of the main document's scene.
func (p *Project) Scene() (*Node, error) {
	b := sceneBuilder{project: p}
	return b.scene(p.Main)
}

type sceneBuilder struct {
	project *Project
	open    []*Document // those being built, the outermost first
	nodes   int
}

func (b *sceneBuilder) scene(doc *Document) (*Node, error) {
	b.open = append(b.open, doc)
	defer func() { b.open = b.open[:len(b.open)-1] }()
	var root *Node
	for _, s := range doc.Sections {
		if s.Tag != "node" {
			continue
		}
		if b.nodes++; b.nodes > maxNodes {
			return nil, s.Span.Errorf("", "the scene has more than %d nodes", maxNodes)
		}
		n, err := b.node(s)
		switch {
		case err != nil:
			return nil, err
		case root == nil:
			root = n
			root.Sections = append(root.Sections, s)
		default:
			root.place(n, s)
		}
	}
	if root == nil {
		return nil, doc.Sections[0].Span.Errorf("", "the scene has no nodes")
	}
	return root, nil
}

// node makes the node of a section, with the nodes of its scene if it instances one.
func (b *sceneBuilder) node(s *Section) (*Node, error) {
	n := &Node{}
	external, err := s.Doc.Section(s.Attributes.Get("instance"))
	if err != nil {
		return nil, err
	}
	if external != nil {
		ext := path.Ext(external.Attribute("path"))
		n.model = ext != ".tscn" && ext != ".scn"
	}
	if external != nil && !n.model {
		var doc *Document
		doc, n.Fault = b.project.Open(external)
		if way := editor.Cycle(b.open, doc, (*Document).Name); way != "" {
			return nil, s.Span.Errorf("", "the scene holds itself: %s", way)
		}
		if n.Fault == nil {
			if n, err = b.scene(doc); err != nil {
				return nil, err
			}
		}
	}
	n.Name = s.Attribute("name")
	return n, nil
}

// place puts the node of a section under its parent. A section with neither a type
// nor a scene changes a node that is there. Like Godot, it drops a change to a
// node that has gone.
func (root *Node) place(n *Node, s *Section) {
	parent := root.reach(s.Attribute("parent"), s)
	if parent == nil {
		return
	}
	if s.Attribute("type")+s.Attribute("instance")+s.Attribute("instance_placeholder") == "" {
		if n = parent.Find(n.Name); n != nil {
			n.Sections = append(n.Sections, s)
		}
		return
	}
	at, err := strconv.Atoi(s.Attribute("index"))
	if err != nil || at < 0 || at > len(parent.Children) {
		at = len(parent.Children)
	}
	n.Parent, n.Sections, parent.Children = parent, append(n.Sections, s), slices.Insert(parent.Children, at, n)
}

// reach is Find for a section's parent. It makes up the nodes on the way that a model must have.
func (n *Node) reach(path string, s *Section) *Node {
	for name := range strings.SplitSeq(path, "/") {
		next := n.Find(name)
		if next == nil && n.model {
			next = &Node{Name: name, Parent: n, model: true, Sections: []*Section{{Doc: s.Doc, Span: s.Span}}}
			n.Children = append(n.Children, next)
		}
		if n = next; n == nil {
			break
		}
	}
	return n
}

// Find returns the node at a path from n, or nil.
func (n *Node) Find(path string) *Node {
	for name := range strings.SplitSeq(path, "/") {
		switch i := slices.IndexFunc(n.Children, func(child *Node) bool { return child.Name == name }); {
		case name == ".":
		case name == ".." && n.Parent != nil:
			n = n.Parent
		case i >= 0:
			n = n.Children[i]
		default:
			return nil
		}
	}
	return n
}

// PathFrom returns the node's path from one above it, or from the root for nil. No node has the path "".
func (n *Node) PathFrom(above *Node) string {
	if n == nil {
		return ""
	} else if n == above || n.Parent == nil {
		return "."
	}
	return strings.TrimPrefix(n.Parent.PathFrom(above)+"/", "./") + n.Name
}

// Section returns the outermost section of the node.
func (n *Node) Section() *Section { return n.Sections[len(n.Sections)-1] }

// Property returns a property's value, and the section that gives it, if any does.
func (n *Node) Property(name string) (editor.Value, *Section) {
	for _, s := range slices.Backward(n.Sections) {
		if v := s.Properties.Get(name); v.Span.File != nil {
			return v, s
		}
	}
	return editor.Value{}, n.Section()
}

// Properties returns all that the node's sections give. The last of a name counts.
func (n *Node) Properties() (all editor.Fields) {
	for _, s := range n.Sections {
		all = append(all, s.Properties...)
	}
	return all
}

// Param returns a property, or the default that Godot has left out. Its place is
// always in the main scene: a value that comes from another scene is overridden
// there, as in the editor, since other scenes may share that one.
func (p *Project) Param(n *Node, name string, otherwise editor.Value) editor.Field {
	if v, _ := n.Property(name); v.Span.File != nil {
		otherwise = v
	}
	if n.Section().Doc == p.Main {
		return n.Section().Param(name, otherwise)
	}
	var last *Section
	editable := map[string]bool{}
	for _, s := range p.Main.Sections {
		switch s.Tag {
		case "node":
			last = s
		case "editable":
			editable[s.Attribute("path")] = true
		}
	}
	spot, end := last.NewLine(name), p.Main.File.LineEnd()
	spot.Style = StyleOf(otherwise)
	spot.Heading = fmt.Sprintf(`%s[node name=%s parent=%s index="%d"]`,
		end+end, Quote(n.Name), Quote(n.Parent.PathFrom(nil)), slices.Index(n.Parent.Children, n))
	// The editor keeps a change inside an instance only if that is marked editable.
	for above := n.Parent; above.Parent != nil; above = above.Parent {
		instanced := slices.ContainsFunc(above.Sections, func(s *Section) bool { return s.Attribute("instance") != "" })
		if at := above.PathFrom(nil); instanced && !editable[at] {
			spot.Footers = append(spot.Footers, "[editable path="+Quote(at)+"]")
		}
	}
	return editor.Field{Name: name, Value: otherwise, Spot: spot}
}
