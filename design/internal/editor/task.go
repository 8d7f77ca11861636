package editor

import (
	"maps"
	"slices"

	"github.com/playtree/playtree/runtime"
)

// A Task is a node of an editor, with its properties. It notes which of them its tick rule accounts
// for. All the others become settings, so a property that an importer has never heard of still counts.
type Task struct {
	Origin
	Properties Fields
	Asked      map[string]bool
}

// NewTask returns a task of which these properties are accounted for.
func NewTask(o Origin, properties Fields, asked ...string) Task {
	t := Task{o, properties, map[string]bool{}}
	t.Ask(asked...)
	return t
}

// Ask accounts for some properties.
func (t Task) Ask(names ...string) {
	for _, name := range names {
		t.Asked[name] = true
	}
}

// Get returns a property, and accounts for it.
func (t Task) Get(name string) Field {
	t.Ask(name)
	return t.Properties.Find(name)
}

// Rest returns the properties that nothing has asked for.
func (t Task) Rest() Fields {
	return slices.DeleteFunc(slices.Clone(t.Properties), func(f Field) bool { return t.Asked[f.Name] })
}

// Keep notes what the editor's file says of a node and no tick reads, so that two
// trees which differ in it are not equivalent. of is the name by which the node finds its
// partner in another tree. Call it for each node of that name, also one with no values.
func (b *Builder) Keep(o Origin, of string, values ...Field) {
	s := runtime.Settings{Of: of, Values: map[string]string{}, Source: b.source(o.Bare())}
	for _, f := range values {
		s.Values[f.Name] = f.Literal()
	}
	b.Settings = append(b.Settings, s)
}

// tidy leaves one entry for a name whose nodes are all alike, and none if they have no values.
func tidy(all []runtime.Settings) []runtime.Settings {
	first, mixed := map[string]int{}, map[string]bool{}
	for i, s := range all {
		if at, seen := first[s.Of]; !seen {
			first[s.Of] = i
		} else if !maps.Equal(s.Values, all[at].Values) {
			mixed[s.Of] = true
		}
	}
	var kept []runtime.Settings
	for i, s := range all {
		if mixed[s.Of] || first[s.Of] == i && len(s.Values) > 0 {
			kept = append(kept, s)
		}
	}
	return kept
}
