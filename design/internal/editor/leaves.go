package editor

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// A Role says what a leaf is to the tree.
type Role string

// The roles, spelled as in a map.
const (
	Action    Role = "action"    // may be running
	Condition Role = "condition" // succeeds or fails at once: a bool input
	Step      Role = "do"        // succeeds at once
	Attempt   Role = "try"       // a condition that, where it holds, is also a step
)

// A Leaf is a node whose work is done by the game's own code.
type Leaf struct {
	Origin
	// Name is that of its script or its function.
	Name   string
	Role   Role
	Params Fields
	// Folder is that of its script, where that is not the project's own.
	Folder string
	// Rest are further properties, which never join its name.
	Rest Fields
	// BuiltIn says that the editor defines it, so that there is nothing to explain.
	BuiltIn bool
	// Absent, unless it is nil, gives a parameter that the editor has left out its default and its spot.
	Absent func(name string, otherwise Value) Field
}

// Default returns a parameter that the leaf lacks, with this value.
func (l Leaf) Default(name string, otherwise Value) Field {
	if l.Absent == nil {
		return otherwise.Named(name)
	}
	return l.Absent(name, otherwise)
}

// A Map explains leaves.
type Map interface {
	// Word returns the right side of the line for name, where that is one word of
	// the map's own such as "do", and "" where it is a test.
	Word(name string) (word string, found bool)
	// Test returns the test for a leaf, and the keys of the parameters that it reads.
	// constant gives a parameter its const.
	Test(leaf Leaf, constant func(name string, p Field) runtime.Const) (runtime.Test, []string, error)
	// Inputs returns those that the tests so far have used.
	Inputs() []runtime.Input
}

// A Family is all the leaves of one name.
type Family struct {
	Name   string
	Role   Role
	Leaves []Leaf
	// chosen are the keys of the parameters that join its name, and names has the name for each signature.
	chosen []string
	names  map[string]string
}

// FolderSetting names the setting that holds the folder of a leaf's script.
const FolderSetting = "script folder"

// marks returns what tells a leaf from others of its name.
func (l Leaf) marks() Fields {
	if l.Folder == "" {
		return l.Params
	}
	return append(slices.Clone(l.Params), TextValue(l.Folder).Named(FolderSetting))
}

// keepLeaf keeps all of a leaf as settings, but for the parameters whose keys are in read.
func (b *Builder) keepLeaf(l Leaf, of string, read []string) {
	values := slices.Clone(l.Rest)
	for i, p := range l.marks() {
		unknownDefault := p.Name != "" && p.Kind == Null && p.Span.File == nil
		if !unknownDefault && !slices.Contains(read, p.Key(i)) {
			values = append(values, p.Named(p.Key(i)))
		}
	}
	b.Keep(l.Origin, of, values...)
}

// signature is the same for leaves whose chosen parameters are.
func (l Leaf) signature(chosen []string) string {
	values := make([]string, len(chosen))
	for i, p := range l.marks() {
		if at := slices.Index(chosen, p.Key(i)); at >= 0 && (p.Kind != Null || p.Name == "") {
			values[at] = p.String()
		}
	}
	return strings.Join(values, "\x00")
}

// name names the family's leaves. Each parameter in turn joins the name if that
// tells more of them apart. The recorder for mistreevous does the same.
func (f *Family) name(taken names) {
	signatures := func(chosen []string) []string {
		return lists.Distinct(lists.Map(f.Leaves, func(l Leaf) string { return l.signature(chosen) }))
	}
	var keys []string
	for _, leaf := range f.Leaves {
		for i, p := range leaf.marks() {
			keys = append(keys, p.Key(i))
		}
	}
	kinds := len(signatures(f.chosen))
	for _, key := range lists.Distinct(keys) {
		with := append(slices.Clone(f.chosen), key)
		if n := len(signatures(with)); n > kinds {
			f.chosen, kinds = with, n
		}
	}
	f.names = map[string]string{}
	for _, s := range signatures(f.chosen) {
		f.names[s] = taken.unique(Join(f.Name, s))
	}
}

var negative = regexp.MustCompile(`-(\d)`)

// Join adds values to a name, each as the letters and digits in it.
func Join(name string, values ...string) string {
	for _, v := range values {
		for _, word := range strings.FieldsFunc(negative.ReplaceAllString(v, " minus$1"), endsWord) {
			name += "_" + word
		}
	}
	return name
}

func endsWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '.' }

// FitsName reports whether [Join] loses nothing of a value.
func FitsName(v Value) bool {
	isWords := v.Kind == String && Join("", v.Text) == "_"+v.Text
	return isWords || v.Kind == Number || v.Kind == Bool || v.Kind == Null
}

// logColumns are the recorders' own, which no input may share.
var logColumns = []string{"episode", "agent", "dt", "result", "started", "action"}

// names is a set of those that are taken. It holds the last number given to each.
type names map[string]int

func (taken names) unique(name string) string {
	free := name
	for taken[free] > 0 || slices.Contains(logColumns, strings.ToLower(free)) {
		taken[name] = max(taken[name], 1) + 1
		free = name + "_" + strconv.Itoa(taken[name])
	}
	taken[free] = max(taken[free], 1)
	return free
}

// RoleOf returns the role that the map gives leaves of this name, if it has one.
func (b *Builder) RoleOf(name string) (Role, bool) {
	word, found := b.explain.Word(name)
	if word == "" {
		return Condition, found
	}
	return Role(word), slices.Contains([]Role{Action, Condition, Step, Attempt}, Role(word))
}

// Leaf returns the node for a leaf.
func (b *Builder) Leaf(l Leaf) runtime.Node {
	if role, ok := b.RoleOf(l.Name); ok {
		l.Role = role
	}
	switch l.Role {
	case Condition:
		return b.Check(l.Origin, b.Test(l))
	case Attempt:
		test := b.Test(l)
		check := b.Check(l.Origin, test)
		return b.Sequence(l.Bare(), check, b.Node(l.Bare(), runtime.Node{Kind: runtime.KindDo, Name: test.Input}))
	case Step, Action:
	}
	name := b.nameOf(l)
	b.keepLeaf(l, name, nil)
	if l.Role == Step {
		return b.Node(l.Origin, runtime.Node{Kind: runtime.KindDo, Name: name})
	}
	b.Probe(l.Origin, Probe{Kind: ProbeAction, Name: name})
	return b.Node(l.Origin, runtime.Node{Kind: runtime.KindAction, Name: name})
}

// Test returns the test that a condition makes: the map's, or else a bool input.
func (b *Builder) Test(l Leaf) runtime.Test {
	name := b.nameOf(l)
	b.Probe(l.Origin, Probe{Kind: ProbeCondition, Name: name})
	if word, found := b.explain.Word(l.Name); !found || word != "" {
		b.input(l.Origin, name, runtime.TypeBool, nil)
		b.keepLeaf(l, name, nil)
		return runtime.Test{Op: runtime.OpTrue, Input: name}
	}
	test, read, err := b.explain.Test(l, func(param string, p Field) runtime.Const {
		return b.constant(l.Origin, Join(l.Name, param), p)
	})
	b.Fail(err)
	b.keepLeaf(l, l.Name, read)
	return test
}

// nameOf returns a leaf's name in the brain, once the survey has found them all.
func (b *Builder) nameOf(l Leaf) string {
	f := b.byName[l.Name]
	if !b.surveying {
		return f.names[l.signature(f.chosen)]
	}
	if f == nil {
		f = &Family{Name: l.Name, Role: l.Role}
		b.byName[l.Name], b.families = f, append(b.families, f)
	}
	f.Leaves = append(f.Leaves, l)
	return l.Name
}

// ScriptedParent is the reason for which a composite or a decorator of the game's own is approximated.
const ScriptedParent = "a script decides how it ticks its children; here they run as a sequence"
