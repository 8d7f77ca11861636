package godot

import (
	"bufio"
	"math"
	"os"
	"path/filepath"
	"regexp"

	"github.com/playtree/playtree/design/internal/editor"
)

var (
	className = regexp.MustCompile(`(?m)^[^#\n]*\bclass_name\s+(\w+)`)
	uidText   = regexp.MustCompile(`uid://\w+`)
)

// index reads the project's folders, the first time that it is needed.
func (p *Project) index() *Project {
	if p.uids != nil || !isRoot(p.roots[0]) {
		return p
	}
	p.classes, p.uids = map[string]string{}, map[string]string{}
	for _, path := range editor.Files(p.roots[0], math.MaxInt) {
		if uid := uidOf(path); uid != "" {
			p.uids[uid] = path
		}
		if filepath.Ext(path) != ".gd" {
			continue
		}
		if m := className.FindStringSubmatch(p.text(path)); m != nil {
			p.classes[m[1]] = path
		}
	}
	return p
}

// uidOf returns a file's uid, or "". A scene has it in its first line, and a script in a file beside it.
func uidOf(path string) string {
	if ext := filepath.Ext(path); ext == ".gd" || ext == ".cs" {
		path += ".uid"
	} else if ext != ".tres" && ext != ".tscn" {
		return ""
	}
	if !editor.Exists(path) {
		return ""
	}
	file, err := os.Open(filepath.Clean(path))
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it was only read
	line, _ := bufio.NewReader(file).ReadSlice('\n')
	return string(uidText.Find(line))
}

// locate returns the path that an ext_resource has today, and its file or "". As in Godot,
// the uid comes first: a file that has been moved keeps that, while the saved path is stale.
func (p *Project) locate(external *Section) (name, found string) {
	name, uid := external.Attribute("path"), external.Attribute("uid")
	found = p.Find(name, external.Doc.File.Path)
	if own := uidOf(found); uid == "" || found != "" && (own == "" || own == uid) {
		return name, found
	}
	moved := p.index().uids[uid]
	inProject, err := filepath.Rel(p.roots[0], moved)
	if moved == "" || err != nil {
		return name, found
	}
	return "res://" + filepath.ToSlash(inProject), moved
}
