package design

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/beehave"
	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/design/internal/godot"
	"github.com/playtree/playtree/design/internal/limboai"
	"github.com/playtree/playtree/design/internal/mistreevous"
	"github.com/playtree/playtree/design/internal/syntax"
	"github.com/playtree/playtree/internal/spell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
)

var errNoEditor = hint.With(errors.New("it is a brain of playtree's own, not an editor's tree"),
	"every command reads it as it is")

// Recorder returns source code that logs the play of an editor's tree in the game:
// JavaScript for mistreevous, and GDScript for LimboAI and Beehave.
func (f *File) Recorder() ([]byte, error) {
	switch f.Format {
	case FormatMistreevous:
		return []byte(mistreevous.Recorder), nil
	case FormatLimboAI:
		return []byte(godot.Recorder(f.tree, limboai.Watcher)), nil
	case FormatBeehave:
		return []byte(godot.Recorder(f.tree, beehave.Watcher)), nil
	case FormatBehaviorDesigner:
		return nil, hint.With(errors.New("there is no recorder for Behavior Designer"),
			"log the inputs and the running action on each frame; learn eval takes such a log as it is")
	case FormatTree, FormatJSON:
	}
	return nil, errNoEditor
}

const starterHead = `# What the leaves of %s mean. After each "=", write one of:
#   a test      such as  distance <= reach,  with any of the names in the brackets
#   condition   a bool input of its own
#   action      may be running, and then succeeds or fails
#   do          done at once, and never fails
#   try         a condition that, where it holds, is also done at once

`

// StarterMap returns a map with a line for each kind of leaf in an editor's tree,
// which says what it has been taken for.
func (f *File) StarterMap() ([]byte, error) {
	if !f.Format.IsEditor() {
		return nil, errNoEditor
	}
	out := fmt.Appendf(nil, starterHead, syntax.OneLine(filepath.Base(f.file.Path)))
	for _, family := range f.tree.Families {
		var names, notes []string
		values := map[string][]string{}
		for _, leaf := range family.Leaves {
			for i, p := range leaf.Params {
				name := cmp.Or(p.Name, fmt.Sprint("arg", i+1))
				if values[name] == nil {
					names = append(names, name)
				}
				if text := p.String(); !slices.Contains(values[name], text) {
					values[name] = append(values[name], text)
				}
			}
		}
		left := spell.Name(family.Name)
		if family.Role != editor.Action && family.Role != editor.Step && names != nil {
			left += "(" + spell.Names(names, ", ") + ")"
		}
		for _, name := range names {
			notes = append(notes, "; "+name+": "+strings.Join(values[name], ", "))
		}
		comment := "# " + wording.Counted(len(family.Leaves), "node") + strings.Join(notes, "")
		out = fmt.Appendf(out, "%s = %s  %s\n", left, family.Role, syntax.OneLine(comment))
	}
	return out, nil
}
