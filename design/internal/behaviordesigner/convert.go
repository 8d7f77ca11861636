package behaviordesigner

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

type converter struct {
	*editor.Builder
	project *project
	// variables has each shared variable's first value. The outermost tree's counts.
	variables map[string]editor.Field
	// conditionals are the classes that the tree itself shows to be such.
	conditionals map[string]bool
	tasksRead    int
}

func (p *project) tree(b *behavior) editor.Found {
	return editor.Found{Name: b.Name, Format: "behavior-designer", Convert: func(builder *editor.Builder) {
		c := converter{Builder: builder, project: p, variables: map[string]editor.Field{}, conditionals: map[string]bool{}}
		if source := c.source(b); c.Err == nil {
			c.convert(b, source)
		}
	}}
}

// source returns the behaviour that has b's tasks: its external tree, if it has one.
func (c *converter) source(b *behavior) *behavior {
	to := b.external()
	if to.id == "" {
		if b.isBinary() {
			c.Fail(b.binaryError())
		}
		return b
	}
	external, err := c.project.externalTree(to)
	if c.Fail(err); external == nil || !external.hasTasks() {
		c.Failf(b.fields[externalPath].Span, keepInProject,
			"its external tree, with the guid %s, is missing or empty", to.guid)
	}
	return external
}

func (c *converter) convert(b, source *behavior) {
	c.project.index()
	c.Comment = strings.TrimSpace(source.fields[sourcePath+"behaviorDescription"].Text)
	c.declareAll(&scope{behavior: b})
	roots := c.roots(&scope{behavior: source}, 0)
	if len(roots) == 0 {
		c.Failf(source.fields[jsonPath].Span, "", "the tree has no root task, or that is disabled")
		return
	}
	c.findConditionals(roots)
	for name := range c.project.code.variables {
		c.Share(editor.Variable(name))
	}
	c.AddTree(editor.Origin{Span: roots[0].Span}, c.project.main.Stem(), func(string) runtime.Node {
		return c.component(b, roots[0].Bare(), c.Sequence(roots[0].Bare(), c.nodes(roots)...))
	})
}

const keepInProject = "keep the file under its project's Assets folder, with the .meta files"

// component applies the properties of a Behavior Tree component. An external tree has none.
func (c *converter) component(b *behavior, o editor.Origin, root runtime.Node) runtime.Node {
	var changed editor.Fields
	for name, usual := range map[string]string{
		"m_Enabled": "1", "startWhenEnabled": "1", "pauseWhenDisabled": "0", "group": "0", "resetValuesOnRestart": "0",
	} {
		if value := cmp.Or(b.fields[name].Text, usual); value != usual {
			changed = append(changed, editor.TextValue(value).Named(name))
		}
	}
	c.Keep(editor.Origin{Span: o.Span, Label: "Behavior Tree"}, "BehaviorTree", changed...)
	switch restart := b.fields["restartWhenComplete"].Text; {
	case !c.MayEnd(root):
	case restart == "0":
		return c.Sequence(o, c.Succeed(o, root), c.Forever(o))
	case changed.Get("resetValuesOnRestart").Text == "1" && c.Variables != nil:
		c.Approximate(o, "its variables are reset when it starts again; here they keep their values")
	}
	return root
}

// declare notes a shared variable's value, unless an outer tree has given it one.
func (c *converter) declare(s *scope, shared editor.Value) {
	name := shared.Get("Name").Text
	if _, known := c.variables[name]; known || shared.Get("IsGlobal").IsTrue() {
		return
	}
	c.variables[name] = editor.Field{} // for one whose value names itself
	p := c.held(s, shared)
	p.Name = name
	c.variables[name] = p
	c.Initially(editor.Variable(name), p.Value)
	if mapping := shared.Get("PropertyMapping"); mapping.Text != "" {
		c.Share(editor.Variable(name))
		c.Keep(editor.Origin{Span: mapping.Span, Label: name}, "mapping of "+name, mapping.Named("to"))
	}
}

// declareAll declares a tree's variables, and returns its JSON.
func (c *converter) declareAll(s *scope) editor.Value {
	data, err := s.data()
	c.Fail(err)
	for _, v := range data.Get("Variables").Items {
		if _, given := s.given[v.Get("Name").Text]; !given {
			c.declare(s, v)
		}
	}
	return data
}

// roots reads a tree. Tasks that are not joined to its entry never run.
func (c *converter) roots(s *scope, depth int) []*task {
	root := c.declareAll(s).Fields.Get("RootTask")
	if root.Kind == editor.Null {
		return nil
	}
	return c.read(s, root, depth)
}

// referred returns the roots of the trees that a Behavior Tree Reference names, which take its
// place. Where one is not at hand, the reference stays, and is an action.
func (c *converter) referred(s *scope, t *task, v editor.Value, depth int) (roots []*task) {
	given := map[string]editor.Field{}
	maps.Copy(given, s.given)
	var trees []editor.Value
	for _, f := range v.Fields {
		if strings.HasSuffix(f.Name, "externalBehaviors") {
			trees = f.Items
		}
		for _, named := range f.Items {
			c.give(s, given, named)
		}
	}
	above := append(slices.Clone(s.above), s.behavior)
	for _, index := range trees {
		tree, err := c.project.externalTree(s.object(index.Number))
		if slices.Contains(above, tree) {
			err = t.Span.Errorf("", "the tree holds itself: %s refers to a tree above it", t.Label)
		}
		if c.Fail(err) || tree == nil {
			return []*task{t}
		}
		for _, root := range c.roots(&scope{behavior: tree, given: given, above: above}, depth+1) {
			root.Note = cmp.Or(root.Note, t.Note, root.Span.File.Stem())
			root.Comment = strings.TrimSpace(t.Comment + "\n" + root.Comment)
			roots = append(roots, root)
		}
	}
	return roots
}

// give notes one of the variables that a reference sets in its trees.
func (c *converter) give(s *scope, given map[string]editor.Field, named editor.Value) {
	pair, _ := sharedValue(named)
	name, value := "", editor.Field{}
	for _, f := range pair.Fields {
		if strings.HasSuffix(f.Name, "name") {
			name = f.Text
		} else if strings.HasSuffix(f.Name, "value") {
			value = c.param(s, f)
		}
	}
	if name != "" {
		given[name] = value
	}
}

func (c *converter) nodes(tasks []*task) []runtime.Node { return lists.Map(tasks, c.node) }

func (c *converter) node(t *task) runtime.Node {
	return c.Within(t.Span, func() runtime.Node {
		n := c.builtIn(t)
		if n.Kind == "" {
			n = c.scripted(t)
		} else {
			c.keepRest(t)
		}
		if t.instant {
			return n
		}
		return c.then(t.Bare(), n, runtime.Node{Kind: runtime.KindWait, Count: &runtime.Number{Value: 1}})
	})
}

func (c *converter) keepRest(t *task) { c.Keep(t.Origin, t.class, t.Rest()...) }

// then returns a node that waits after n has ended, and then gives its result.
func (c *converter) then(o editor.Origin, n, wait runtime.Node) runtime.Node {
	wait = c.Node(o.Bare(), wait)
	if !c.MayFail(n) {
		return c.Sequence(o, n, wait)
	}
	return c.Selector(o, c.Sequence(o.Bare(), n, wait), c.AlwaysFail(o.Bare(), wait))
}
