package behaviordesigner

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
)

// A project is the Assets folder that one file is in or, without one, that file's own folder.
type project struct {
	main *editor.File
	root string
	// depth is how far down its files may be. Outside an Assets folder that is little, as the file may be anywhere.
	depth    int
	encoding string

	assets    map[string]*asset // by path
	behaviors map[*asset][]*behavior
	// paths has the file of each guid. index fills it in, and code too.
	paths map[string]string
	code  code
}

// newProject finds the project that a file is part of.
func newProject(file *editor.File, encoding string) *project {
	p := &project{
		main: file, root: filepath.Dir(file.Path), depth: 2, encoding: encoding,
		assets: map[string]*asset{}, behaviors: map[*asset][]*behavior{},
	}
	for _, dir := range slices.Backward(editor.Above(file.Path)) {
		if filepath.Base(editor.Absolute(dir)) == "Assets" {
			p.root, p.depth = dir, math.MaxInt
		}
	}
	return p
}

var guidLine = regexp.MustCompile(`(?m)^guid: (\w+)`)

// index reads the project's folders, once.
func (p *project) index() {
	if p.paths != nil {
		return
	}
	p.paths, p.code = map[string]string{}, code{classes: map[string][]class{}, variables: map[string]bool{}}
	for _, path := range editor.Files(p.root, p.depth) {
		described, isMeta := strings.CutSuffix(path, ".meta")
		switch ext := filepath.Ext(described); {
		case ext == ".cs" && !isMeta:
			p.code.read(bytesOf(path))
		case isMeta && (ext == ".asset" || ext == ".prefab"):
			if m := guidLine.FindStringSubmatch(bytesOf(path)); m != nil {
				p.paths[m[1]] = described
			}
		}
	}
}

// bytesOf returns a file in which only ASCII matters, whichever code page its comments are in.
func bytesOf(path string) string {
	data, _ := os.ReadFile(filepath.Clean(path)) // one that cannot be read is not at hand
	return string(data)
}

// open returns the asset that has a guid, or nil if it is not at hand.
func (p *project) open(guid string) (*asset, error) {
	p.index()
	path := p.paths[guid]
	if a := p.assets[path]; a != nil || path == "" {
		return a, nil
	}
	_, file, err := editor.Read(path, p.encoding)
	if err != nil {
		return nil, err
	}
	return p.split(file)
}

// describe names an object for a task's setting: by its name in a scene, or else by its ids.
func (p *project) describe(to pointer) editor.Value {
	const shortGUID = 8
	if to.id == "" {
		return editor.Value{}
	}
	if to.guid != "" {
		return editor.TextValue(to.guid[:min(len(to.guid), shortGUID)] + " " + to.id)
	}
	name := p.assets[filepath.Clean(to.from.Path)].nameOf(to.id)
	if named := "m_Name: " + name + to.from.LineEnd(); name == "" || strings.Count(to.from.Text, named) != 1 {
		name = strings.TrimSpace(name + " " + to.id)
	}
	return editor.TextValue(name)
}
