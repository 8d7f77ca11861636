package behaviordesigner

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
)

// A task is a node of a tree.
type task struct {
	editor.Task
	// class is the name of its type. group is that type's namespace, without the editor's own.
	class, group string
	// ofEditor says that the type is in the editor's namespace, and ofUnity that it is one of
	// those there which call on Unity. Games put their own tasks in the first too.
	ofEditor, ofUnity bool
	instant           bool
	children          []*task
	// inner are the tasks that its fields hold, as in a Conditional Evaluator.
	inner []*task
}

const editorsNamespace = "BehaviorDesigner.Runtime.Tasks."

// builtIn returns its class if it is one of the editor's own tasks, and else "".
func (t *task) builtIn() string {
	if t.ofEditor && (t.group == "" || t.ofUnity) {
		return t.class
	}
	return ""
}

// is reports whether it is one of these tasks of the editor.
func (t *task) is(classes ...string) bool { return slices.Contains(classes, t.builtIn()) }

// A scope is what the names and numbers in one tree's JSON stand for.
type scope struct {
	*behavior
	// given are the variables that a Behavior Tree Reference has replaced.
	given map[string]editor.Field
	// above are the trees that refer to this one.
	above []*behavior
}

// typeOf returns the type of a task or a shared variable. Early versions name it otherwise.
func typeOf(v editor.Value) editor.Value {
	if typ := v.Get("ObjectType"); typ.Kind == editor.String {
		return typ
	}
	return v.Get("Type")
}

func lastPart(name string) string { return name[strings.LastIndexAny(name, ".+")+1:] }

var (
	// notFields are the keys that all tasks have.
	notFields = []string{"Type", "ObjectType", "NodeData", "ID", "Name", "Instant", "Disabled", "Children"}
	// plainType matches the types whose names can be told from the field's name after them.
	plainType = regexp.MustCompile("^(.*(\\[\\]|`\\d|,)|Boolean|Single|Double|U?Int(16|32|64)|String|Vector[234](Int)?|" +
		"Quaternion|Color|Rect|LayerMask|GameObject|Transform)")
	numeric = regexp.MustCompile(`^(System\.)?(Single|Double|U?Int\d+|S?Byte|LayerMask|$)`)
	// Some early versions save a hash in place of each field's name.
	hashedKey = regexp.MustCompile(`^-?\d+$`)
)

// splitKey returns the two parts of a key such as "SharedFloatwaitTime". Where they cannot
// be told apart, both are the whole key.
func splitKey(key string, v editor.Value) (typ, name string) {
	half := len(key) / 2
	switch own := lastPart(typeOf(v).Text); {
	case own != "" && strings.HasPrefix(key, own) && key != own:
		typ = own
	case strings.HasSuffix(key, "mValue"):
		typ = strings.TrimSuffix(key, "mValue")
	case plainType.MatchString(key):
		typ = plainType.FindString(key)
	case half > 0 && strings.EqualFold(key[:half], key[half:]):
		typ = key[:half]
	}
	if typ == "" || typ == key {
		return key, key
	}
	return typ, key[len(typ):]
}

// read returns the tasks that stand for one in the JSON: none if it is disabled, and the
// roots of its trees if it refers to others.
func (c *converter) read(s *scope, v editor.Value, depth int) []*task {
	typ, data := typeOf(v), v.Get("NodeData").Fields
	if c.tasksRead++; typ.Text == "" || c.tasksRead > editor.MaxNodes || depth > editor.MaxDepth {
		c.Failf(v.Span, "", "expected a task with its Type, in a tree of at most %d tasks and %d levels",
			editor.MaxNodes, editor.MaxDepth)
	}
	if c.Err != nil || v.Get("Disabled").IsTrue() || data.Get("Disabled").IsTrue() {
		return nil
	}
	t := newTask(v)
	for _, f := range v.Fields {
		if hashedKey.MatchString(f.Name) {
			c.Failf(t.Span, "save it again with a later Behavior Designer", "its fields are saved without their names")
		}
		if !slices.Contains(notFields, f.Name) {
			c.readField(s, t, f, depth)
		}
	}
	for _, child := range v.Get("Children").Items {
		read := c.read(s, child, depth+1)
		if t.children = append(t.children, read...); read == nil {
			t.Comment = editor.Lines(t.Comment, "disabled: "+newTask(child).Label)
		}
	}
	if t.is("BehaviorTreeReference") {
		return c.referred(s, t, v, depth)
	}
	return []*task{t}
}

func newTask(v editor.Value) *task {
	typ := typeOf(v)
	t := &task{class: lastPart(typ.Text), instant: v.Get("Instant").Text != "false"}
	t.group, t.ofEditor = strings.CutPrefix(strings.TrimSuffix(typ.Text, t.class), editorsNamespace)
	if first, rest, _ := strings.Cut(t.group, "."); t.ofEditor && (first == "Unity" || first == "Basic") {
		t.group, t.ofUnity = strings.TrimPrefix(rest, "Unity"), true
	}
	t.group = strings.TrimSuffix(t.group, ".")
	data := v.Get("NodeData").Fields
	name := strings.TrimSpace(cmp.Or(v.Get("Name").Text, data.Get("FriendlyName").Text, t.class))
	comment := strings.TrimSpace(data.Get("Comment").Text)
	t.Task = editor.NewTask(editor.Origin{Span: typ.Span, Label: name, Comment: comment}, nil)
	// A line of the file holds many tasks, so the editor's number for it is part of its label.
	if id := v.Get("ID"); id.Kind == editor.Number && id.Number > 0 {
		t.Label += " #" + id.String()
	}
	if !strings.EqualFold(strings.ReplaceAll(name, " ", ""), t.class) {
		t.Note = name
	}
	return t
}

func (c *converter) readField(s *scope, t *task, f editor.Field, depth int) {
	if !t.is("ConditionalEvaluator", "StackedAction", "StackedConditional") {
		t.Properties = append(t.Properties, c.param(s, f))
		return
	}
	held := f.Items
	if strings.HasSuffix(f.Name, "conditionalTask") && f.Kind == editor.Dictionary {
		held = []editor.Value{f.Value}
	}
	for _, v := range held {
		if v.Kind != editor.Null {
			t.inner = append(t.inner, c.read(s, v, depth+1)...)
		}
	}
	if len(held) == 0 && !strings.HasSuffix(f.Name, "graphLabel") {
		t.Properties = append(t.Properties, c.param(s, f))
	}
}

// param returns a field: its value, or a Reference if it names a shared variable.
func (c *converter) param(s *scope, f editor.Field) editor.Field {
	typ, name := splitKey(f.Name, f.Value)
	p := c.value(s, typ, f.Value)
	p.Name = name
	return p
}

func (c *converter) value(s *scope, typ string, v editor.Value) editor.Field {
	if _, isShared := sharedValue(v); isShared {
		name := v.Get("Name").Text
		if name == "" || !v.Get("IsShared").IsTrue() {
			return c.held(s, v)
		}
		if given, ok := s.given[name]; ok {
			return given
		}
		if v.Get("IsGlobal").IsTrue() {
			c.Share(editor.Variable(name))
		}
		c.declare(s, v)
		return editor.Field{Value: editor.Value{Kind: editor.Reference, Text: name, Span: v.Span}}
	}
	if v.Kind == editor.Number && !numeric.MatchString(typ) && strings.Trim(v.Text, "0123456789") == "" {
		// Any other type is an object of Unity's, which is saved beside the JSON.
		if _, listed := s.fields[objectPath(int(v.Number))]; listed {
			return editor.Field{Value: c.project.describe(s.object(v.Number))}
		}
	}
	v.Items, v.Fields = slices.Clone(v.Items), slices.Clone(v.Fields)
	for i, item := range v.Items {
		v.Items[i] = c.value(s, typ, item).Value
		if item.Kind == editor.Number && v.Items[i].Kind != editor.Number && strings.HasPrefix(typ, "List") {
			// A list does not say whether it holds numbers or objects, so both count.
			v.Items[i].Text = item.Text + " " + v.Items[i].Text
		}
	}
	for i, f := range v.Fields {
		v.Fields[i] = c.param(s, f)
	}
	p := editor.Field{Value: v, Spot: v.OwnSpot()}
	if strings.Contains(typ, "Int") {
		p.Spot.Style = editor.Whole
	}
	return p
}

// sharedValue returns the field that holds a shared variable's value, if v is such a variable.
func sharedValue(v editor.Value) (value editor.Field, isShared bool) {
	for _, f := range v.Fields {
		if strings.HasSuffix(f.Name, "mValue") || f.Name == "Value" {
			value = f
		}
	}
	named := slices.ContainsFunc(v.Fields, func(f editor.Field) bool { return f.Name == "Name" })
	return value, typeOf(v).Text != "" && named && v.Get("ID").Kind == editor.Null
}

// held returns the value that is saved with a shared variable.
func (c *converter) held(s *scope, shared editor.Value) editor.Field {
	f, _ := sharedValue(shared)
	return c.param(s, f)
}
