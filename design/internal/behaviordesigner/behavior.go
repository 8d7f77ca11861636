package behaviordesigner

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/internal/lists"
)

// A behavior is a Behavior Tree component, or an external tree.
type behavior struct {
	// Name tells it from the others in its file.
	Name string
	id   string
	// fields are by their paths, as a prefab's overrides name them.
	fields map[string]editor.Value
}

// The paths of a behaviour's fields.
const (
	sourcePath   = "mBehaviorSource."
	namePath     = sourcePath + "behaviorName"
	jsonPath     = sourcePath + "mTaskData.JSONSerialization"
	typesPath    = sourcePath + "mTaskData.types"
	objectsPath  = sourcePath + "mTaskData.fieldSerializationData.unityObjects"
	externalPath = "externalBehavior"
)

func (b *behavior) external() pointer { return pointerIn(b.fields[externalPath]) }
func (b *behavior) hasTasks() bool    { return strings.Contains(b.fields[jsonPath].Text, `"RootTask"`) }

// isBinary reports whether it has tasks, but not as JSON. The first versions saved each as an object.
func (b *behavior) isBinary() bool {
	return !b.hasTasks() && (b.fields[typesPath].Items != nil || pointerIn(b.fields[sourcePath+"mRootTask"]).id != "")
}

func objectPath(index int) string { return objectsPath + ".Array.data[" + strconv.Itoa(index) + "]" }

// object returns what a task refers to by this number.
func (b *behavior) object(index float64) pointer { return pointerIn(b.fields[objectPath(int(index))]) }

// note adds a field, and those under it.
func (b *behavior) note(path string, f editor.Value) {
	if path == sourcePath+"mSerialization" && f.Text != "" { // as the first versions have it
		b.fields[jsonPath] = f
	}
	if _, has := b.fields[path]; !has || f.Text != "" {
		b.fields[path] = f
	}
	if strings.HasPrefix(path+".", sourcePath) {
		for _, inner := range f.Fields {
			b.note(path+"."+inner.Name, inner.Value)
		}
	}
	if path == objectsPath {
		for i, item := range f.Items {
			b.fields[objectPath(i)] = item
		}
	}
}

// bareInfinity is how the JSON has an infinite float. What replaces it is as long.
var bareInfinity = strings.NewReplacer(":Infinity", ":1e999999", ":-Infinity", ":-1e999999")

// data returns the behaviour's JSON, which is null where it has none.
func (b *behavior) data() (editor.Value, error) {
	f := b.fields[jsonPath]
	if f.Text == "" {
		return editor.Value{}, nil
	}
	return editor.ParseJSON(embedded(f.Span, bareInfinity.Replace(f.Text)))
}

func (b *behavior) binaryError() error {
	return cmp.Or(b.fields[typesPath].Span, b.fields[sourcePath+"mRootTask"].Span).Errorf(
		"in Behavior Designer's Preferences, set Serialization to JSON; then change the tree, and save it again",
		"%s is a Behavior Designer tree with binary serialization, which cannot be read", cmp.Or(b.Name, "this"))
}

// Trees returns those in a file, its own first. It has at least one.
func Trees(file *editor.File, encoding string) ([]editor.Found, error) {
	p := newProject(file, encoding)
	main, err := p.split(file)
	if err != nil {
		return nil, err
	}
	all, err := p.behaviorsIn(main)
	if err != nil {
		return nil, err
	}
	var readable, binary []*behavior
	for _, b := range all {
		if b.hasTasks() || b.external().id != "" {
			readable = append(readable, b)
		} else if b.isBinary() {
			binary = append(binary, b)
		}
	}
	found := slices.Concat(readable, binary)
	if len(found) == 0 {
		return nil, refusal(file, len(all) > 0)
	}
	nameApart(found)
	return lists.Map(found, p.tree), nil
}

// nameApart adds the tree's own name to an object's that has several trees, and then a number.
func nameApart(all []*behavior) {
	objects, seen := map[string]int{}, map[string]int{}
	for _, b := range all {
		objects[b.Name]++
	}
	for _, b := range all {
		if own := b.fields[namePath].Text; b.Name == "" || objects[b.Name] > 1 && own != "" {
			b.Name = strings.TrimPrefix(b.Name+"/"+cmp.Or(own, "tree"), "/")
		}
		if seen[b.Name]++; seen[b.Name] > 1 {
			b.Name += "/" + strconv.Itoa(seen[b.Name])
		}
	}
}

// otherTools are Unity's other editors of behaviour, each with what gives its files away.
var otherTools = []struct {
	what string
	sign *regexp.Regexp
}{
	{"a graph of Unity Behavior", regexp.MustCompile(`Unity\.(Muse\.)?Behavior\b`)},
	{"a graph of NodeCanvas", regexp.MustCompile(`NodeCanvas\.|_serializedGraph:|_boundGraphSerialization:`)},
	{"a tree of Behavior Designer Pro", regexp.MustCompile(`Opsive\.(Behavior|Graph)Designer`)},
}

// refusal says what a file is that has no tree to read.
func refusal(file *editor.File, hasEmptyTree bool) error {
	err := &editor.Error{File: file.Path, Message: "it is a Unity file with no tree of Behavior Designer"}
	err.Advice = "give the prefab, the scene or the external tree's .asset that has it, where it stands under Assets"
	if hasEmptyTree {
		err.Message = "its Behavior Designer tree has no tasks"
	}
	for _, tool := range otherTools {
		if !hasEmptyTree && tool.sign.MatchString(file.Text) {
			err.Message = "it holds " + tool.what + ", which cannot be read; of Unity's editors, only Behavior Designer 1 can"
			err.Advice = "write it as .tree text, which has the same kinds of node, or learn one from a log with learn train"
			break
		}
	}
	return err
}

// behaviorsIn returns an asset's own behaviours, and then those of the prefabs in it.
func (p *project) behaviorsIn(a *asset) ([]*behavior, error) {
	if found, done := p.behaviors[a]; done || a == nil {
		return found, nil
	}
	p.behaviors[a] = nil // for a prefab that holds itself
	var own, instanced []*behavior
	for _, o := range a.objects {
		isInstance := o.class == prefabInstanceClass
		if !isInstance && !strings.Contains(o.body.Text(), "mBehaviorSource:") {
			continue
		}
		fields, err := o.parse()
		if err != nil {
			return nil, err
		}
		if isInstance {
			instanced = append(instanced, p.instanced(o, fields)...)
			continue
		}
		b := &behavior{Name: a.nameOf(o.id), id: o.id, fields: map[string]editor.Value{}}
		for _, f := range fields.Fields {
			b.note(f.Name, f.Value)
		}
		own = append(own, b)
	}
	p.behaviors[a] = append(own, instanced...)
	return p.behaviors[a], nil
}

// instanced returns the behaviours of a prefab's instance or variant, with its overrides.
func (p *project) instanced(o *object, instance editor.Value) (found []*behavior) {
	// Most prefabs in a scene have no tree, so one that cannot be read is as one not at hand.
	prefab, _ := p.open(pointerIn(instance.Get("m_SourcePrefab")).guid)
	inherited, _ := p.behaviorsIn(prefab)
	for _, b := range inherited {
		found = append(found, &behavior{Name: b.Name, id: b.id, fields: maps.Clone(b.fields)})
	}
	name := ""
	for _, change := range instance.Get("m_Modification").Get("m_Modifications").Items {
		id, path, value := pointerIn(change.Get("target")).id, change.Get("propertyPath").Text, change.Get("value")
		if path == externalPath || strings.HasPrefix(path, objectsPath+".Array.data") {
			value = change.Get("objectReference")
		}
		at := slices.IndexFunc(found, func(b *behavior) bool { return b.id == id })
		if at < 0 && (path == externalPath || strings.HasPrefix(path, sourcePath)) {
			at, found = len(found), append(found, &behavior{id: id, fields: map[string]editor.Value{}})
		}
		if at >= 0 {
			found[at].fields[path] = value
		} else if path == "m_Name" {
			name = value.Text
		}
	}
	for _, removed := range instance.Get("m_Modification").Get("m_RemovedComponents").Items {
		found = slices.DeleteFunc(found, func(b *behavior) bool { return b.id == pointerIn(removed).id })
	}
	for _, b := range found {
		b.Name, b.id = cmp.Or(name, b.Name), nestedID(o.id, b.id)
	}
	return found
}

// nestedID returns the id that Unity gives an object of a prefab within an instance of it.
func nestedID(instance, source string) string {
	a, _ := strconv.ParseInt(instance, 10, 64)
	b, _ := strconv.ParseInt(source, 10, 64)
	return strconv.FormatInt((a^b)&math.MaxInt64, 10)
}

// externalTree returns the tree that a pointer leads to, or nil if it is not at hand.
func (p *project) externalTree(to pointer) (*behavior, error) {
	a, err := p.open(to.guid)
	if err != nil {
		return nil, err
	}
	found, err := p.behaviorsIn(a)
	switch {
	case len(found) == 0:
		return nil, err
	case found[0].isBinary():
		return nil, found[0].binaryError()
	}
	return found[0], nil
}
