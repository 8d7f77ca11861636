package godot

import (
	"path"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
)

// A Task is a node of a tree that Godot has saved, as a resource or in a scene.
type Task struct {
	editor.Task
	// Script is nil if it has none.
	Script *Script
	// Place returns a property, or the default that Godot has left out, with the place for a new value.
	Place func(name string, otherwise editor.Value) editor.Field
}

// Param is Place for a property that the task's rule accounts for.
func (t Task) Param(name string, otherwise editor.Value) editor.Field {
	t.Ask(name)
	return t.Place(name, otherwise)
}

// Int is Param for an int.
func (t Task) Int(name string, otherwise float64) editor.Field {
	return t.Param(name, editor.NumberValue(otherwise))
}

// Float is Param for a float.
func (t Task) Float(name string, otherwise float64) editor.Field {
	p := t.Param(name, Float(otherwise))
	p.Spot.Style = editor.WithPoint
	return p
}

// Leaf returns a task that has a script as a leaf, without its name and role. Its parameters
// are the properties that nothing has asked for, then the other exported ones.
func (p *Project) Leaf(t Task) editor.Leaf {
	l, s, saved := editor.Leaf{Origin: t.Origin, Absent: t.Place}, t.Script, t.Rest()
	if s.Path == "" && s.Code != "" {
		l.Rest = editor.Fields{editor.TextValue(s.Code).Named("script")}
	} else if folder := path.Dir(strings.TrimPrefix(s.Path, "res://")); folder != "." {
		l.Folder = folder
	}
	for _, name := range slices.Concat(saved, s.Exports).Names() {
		switch {
		case name == "script" || forEditor(name):
		case strings.HasPrefix(name, "metadata/"):
			l.Rest = append(l.Rest, p.Resolve(saved.Find(name)))
		default:
			l.Params = append(l.Params, p.Resolve(t.Place(name, s.Exports.Get(name))))
		}
	}
	return l
}
