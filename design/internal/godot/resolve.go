package godot

import (
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
)

// forEditor reports whether a property is only the editor's, and nothing to the game.
func forEditor(name string) bool {
	return slices.Contains([]string{"editor_description", "unique_name_in_owner", "__meta__"}, name) ||
		strings.HasPrefix(name, "metadata/_") || strings.HasPrefix(name, "resource_")
}

// Settings returns the properties that a game can read, resolved.
func (p *Project) Settings(properties ...editor.Field) (settings editor.Fields) {
	for _, f := range properties {
		if !forEditor(f.Name) {
			settings = append(settings, p.Resolve(f))
		}
	}
	return settings
}

// Resolve replaces the ids of resources in a field, which change as a file is saved, with
// what they stand for: the value that one holds, its own properties, or else its file's path.
func (p *Project) Resolve(f editor.Field) editor.Field {
	id := f.Value
	if id.Span.File == nil || id.Items == nil && id.Fields == nil {
		return f
	}
	doc := p.documents[editor.Absolute(id.Span.File.Path)]
	s, _ := doc.Section(id) // an id that names nothing stays as it is
	if s == nil {
		f.Value = id.Map(func(v editor.Value) editor.Value { return p.Resolve(v.Named("")).Value })
		return f
	}
	if p.Holds != nil && p.Holds(s) {
		if own, err := p.Resource(doc, id); err == nil && p.Holds(own) {
			held := p.Held(own)
			held.Name, held.Value = f.Name, p.once(own, editor.Value{}, func() editor.Value { return p.Resolve(held).Flat() })
			return held
		}
	}
	f.Value = p.content(s)
	f.Span = id.Span
	return f
}

func (p *Project) content(s *Section) editor.Value {
	if s.Tag == "ext_resource" {
		name, _ := p.locate(s)
		return editor.TextValue(name)
	}
	v := editor.Value{Kind: editor.Call, Text: s.Type()}
	return p.once(s, v, func() editor.Value {
		v.Fields = p.Settings(s.Properties...)
		return v.Map(editor.Value.Flat)
	})
}

// once resolves a resource only the first time. One that holds itself finds meanwhile there.
func (p *Project) once(s *Section, meanwhile editor.Value, resolve func() editor.Value) editor.Value {
	if _, done := p.resolved[s]; !done {
		p.resolved[s] = meanwhile
		p.resolved[s] = resolve()
	}
	return p.resolved[s]
}
