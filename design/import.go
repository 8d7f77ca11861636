package design

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/beehave"
	"github.com/playtree/playtree/design/internal/behaviordesigner"
	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/design/internal/godot"
	"github.com/playtree/playtree/design/internal/limboai"
	"github.com/playtree/playtree/design/internal/mistreevous"
	"github.com/playtree/playtree/design/internal/syntax"
	"github.com/playtree/playtree/internal/lists"
)

// importedFrom starts the comment of an imported brain.
const importedFrom = "Imported from "

// An importer returns the trees in an editor's file, which has at least one.
type importer func(file *editor.File, encoding string) ([]editor.Found, error)

// importerOf returns the importer for an editor's file, and nil for any other.
func importerOf(file *editor.File) importer {
	switch {
	case godot.Is(file.Text):
		return godotTrees
	case behaviordesigner.Is(file.Text):
		return behaviordesigner.Trees
	case mistreevous.Is(file):
		return mistreevous.Trees
	}
	return nil
}

// importTree fills in f from an editor's file.
func (f *File) importTree(find importer, opts Options) error {
	explain, err := syntax.ReadMap(opts.Map, opts.Encoding)
	if err != nil {
		return err
	}
	trees, err := find(f.file, opts.Encoding)
	if err != nil {
		return err
	}
	names := lists.Map(trees, func(t editor.Found) string { return t.Name })
	at, all := slices.Index(names, opts.Node), strings.Join(names, ", ")
	switch {
	case opts.Node == "" && len(trees) > 1:
		const note = "%s has %d trees, and the first is read; --node picks one of %s"
		f.Notes = append(f.Notes, fmt.Sprintf(note, f.file.Path, len(trees), all))
	case opts.Node != "" && at < 0 && all != "":
		return &Error{File: f.file.Path, Message: fmt.Sprintf("it has no tree at %q", opts.Node), Advice: "it has " + all}
	}
	found := trees[max(at, 0)]
	if f.tree, err = editor.Build(f.file, explain, found.Convert); err != nil {
		return err
	}
	f.Format, f.tree.Editor = Format(found.Format), found.Format
	f.tree.Comment = strings.TrimSpace(importedFrom + filepath.Base(f.file.Path) + ".\n" + f.tree.Comment)
	f.noteMap(explain)
	return f.compile()
}

// noteMap says what a map has explained, and what it has not.
func (f *File) noteMap(explain *syntax.Map) {
	var unexplained []string
	for _, family := range f.tree.Families {
		word, found := explain.Word(family.Name)
		if !found {
			unexplained = append(unexplained, family.Name)
		}
		if !found || word == string(editor.Condition) {
			f.Opaque = append(f.Opaque, family.Name)
		}
	}
	f.MapLines, f.Notes = explain.Taken(), append(f.Notes, explain.Slips(unexplained)...)
}

// godotTrees returns the tree of a resource, or those of a scene under their nodes' paths.
func godotTrees(file *editor.File, encoding string) (trees []editor.Found, err error) {
	project, err := godot.NewProject(file, encoding)
	if err != nil {
		return nil, err
	}
	if project.Main.Sections[0].Tag == "gd_resource" {
		return []editor.Found{limboai.Tree(project, nil)}, nil
	}
	root, err := project.Scene()
	if err != nil {
		return nil, err
	}
	var missing error // a scene that may well have the tree
	var search func(*godot.Node)
	search = func(n *godot.Node) {
		switch missing = cmp.Or(missing, n.Fault); {
		case limboai.Plays(n):
			trees = append(trees, limboai.Tree(project, n))
		case beehave.IsTree(project, n):
			trees = append(trees, beehave.Tree(project, n))
		default:
			for _, child := range n.Children {
				search(child)
			}
		}
	}
	if search(root); trees != nil {
		return trees, nil
	}
	err = &Error{File: file.Path, Message: "it is a Godot scene with no BeehaveTree and no BTPlayer"}
	return nil, cmp.Or(missing, err)
}
