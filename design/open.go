package design

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/design/internal/syntax"
	"github.com/playtree/playtree/internal/text/filekind"
	"github.com/playtree/playtree/runtime"
)

// Options say how to open a brain.
type Options struct {
	// Encoding names that of text which is not UTF-8 and has no byte order mark.
	Encoding string
	// Map is the path of a file that explains an editor's leaves, or is empty.
	Map string
	// Node names one tree of a file that has several: a node's path in a Godot scene,
	// a GameObject in Unity, or the variable that holds it in JavaScript.
	Node string
}

// A Format is a way to save a brain.
type Format string

// The formats.
const (
	FormatTree        Format = "tree"
	FormatJSON        Format = "json"
	FormatLimboAI     Format = "limboai"
	FormatBeehave     Format = "beehave"
	FormatMistreevous Format = "mistreevous"
	// FormatBehaviorDesigner is that of its version 1, with JSON serialization.
	FormatBehaviorDesigner Format = "behavior-designer"
)

// IsEditor reports whether the format is that of another tool.
func (f Format) IsEditor() bool { return f != FormatTree && f != FormatJSON }

// A File is a brain, with the file that it came from.
type File struct {
	Brain  *runtime.Brain
	Format Format
	// Source is the file as it was read.
	Source []byte
	// MapLines are the lines of the map that explain an editor's leaves.
	MapLines []int
	// Opaque names an editor's leaves that no map explains.
	Opaque []string
	// Notes are what the user may need to act on.
	Notes []string

	file     *editor.File
	encoding string
	tree     *editor.Tree
}

// Open opens a brain, telling its format by its content.
func Open(path string, opts Options) (*File, error) {
	src, file, err := editor.Read(path, opts.Encoding)
	f := &File{Source: src, file: file, encoding: opts.Encoding}
	var find importer
	if err == nil {
		if find = importerOf(file); find != nil {
			err = f.importTree(find, opts)
		} else {
			err = f.parse()
		}
	}
	if err == nil {
		return f, nil
	}
	if wrong := filekind.Check(path, src, filekind.Brain); wrong != nil && src != nil && find == nil {
		return nil, fmt.Errorf("%s: %w", path, wrong)
	}
	return nil, err
}

func (f *File) parse() (err error) {
	path, text := f.file.Path, f.file.Text
	if start := cmp.Or(strings.TrimLeft(text, " \t\r\n"), " "); start[0] != '{' && start[0] != '[' {
		// Where a .json file is neither, its fault is better told as JSON's.
		if err = f.parseTree(); err == nil || !strings.EqualFold(filepath.Ext(path), ".json") {
			return err
		}
	}
	f.Format = FormatJSON
	if f.Brain, err = runtime.Parse([]byte(text)); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	f.tree = &editor.Tree{Definition: f.Brain.Definition()}
	return nil
}

func (f *File) parseTree() (err error) {
	f.Format = FormatTree
	if f.tree, err = syntax.Parse(f.file); err != nil {
		return err
	}
	return f.compile()
}

// compile makes a brain of the file's tree. A fault is placed at the start of its statement.
func (f *File) compile() (err error) {
	f.Brain, err = runtime.New(f.tree.Definition)
	fault, ok := errors.AsType[*runtime.Error](err)
	if !ok {
		return err
	}
	placed := &Error{File: f.file.Path, Line: fault.Line, Column: min(fault.Line, 1), Message: fault.Message}
	if f.Format == FormatTree && fault.Line > 0 {
		rest := f.file.From(fault.Line).Text()
		placed.Column += utf8.RuneCountInString(strings.TrimSuffix(rest, strings.TrimLeftFunc(rest, unicode.IsSpace)))
	}
	return placed
}
