package godot

import (
	"bufio"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
)

// A Project is the folder of files that one document belongs to.
type Project struct {
	// Main is the document that the project was found from.
	Main *Document
	// Holds, if set, tells the resources that only stand for a value, and Held returns that.
	Holds    func(*Section) bool
	Held     func(*Section) editor.Field
	encoding string
	// roots are the folders that "res://" may stand for, the likeliest first: the
	// one with project.godot or, where there is none, each above the document.
	roots     []string
	documents map[string]*Document
	scripts   map[string]*Script
	resolved  map[*Section]editor.Value
	// classes and uids have the files by the other names that Godot knows them by, once index has run.
	classes, uids map[string]string
}

// NewProject parses a file, and finds the project that it is part of.
func NewProject(file *editor.File, encoding string) (*Project, error) {
	main, err := Parse(file)
	p := &Project{
		Main: main, encoding: encoding, roots: editor.Above(file.Path),
		documents: map[string]*Document{editor.Absolute(file.Path): main},
		scripts:   map[string]*Script{}, resolved: map[*Section]editor.Value{},
	}
	if at := slices.IndexFunc(p.roots, isRoot); at >= 0 {
		p.roots = p.roots[at : at+1]
	}
	return p, err
}

func isRoot(folder string) bool { return editor.Exists(filepath.Join(folder, "project.godot")) }

// Find returns the file that a path in the file from stands for, or "".
func (p *Project) Find(name, from string) string {
	if strings.HasPrefix(name, "uid://") {
		return p.index().uids[name]
	}
	name, inProject := strings.CutPrefix(name, "res://")
	roots := p.roots
	if !inProject {
		roots = []string{filepath.Dir(from)}
	}
	for _, root := range roots {
		if found := filepath.Join(root, filepath.FromSlash(name)); editor.Exists(found) {
			return found
		}
	}
	return ""
}

// Section returns the section that a SubResource or an ExtResource stands for,
// and nil for any other value.
func (d *Document) Section(v editor.Value) (*Section, error) {
	tag := map[string]string{"SubResource": "sub_resource", "ExtResource": "ext_resource"}[v.Text]
	if v.Kind != editor.Call || tag == "" || len(v.Items) != 1 {
		return nil, nil
	}
	if s := d.byID[[2]string{tag, v.Items[0].String()}]; s != nil {
		return s, nil
	}
	return nil, v.Span.Errorf("", "the file has no %s with the id %q", tag, v.Items[0])
}

// Open returns the document that an ext_resource names.
func (p *Project) Open(external *Section) (*Document, error) {
	name, found := p.locate(external)
	if found == "" {
		const advice = "keep the file in its project's folders; res:// is the one that holds project.godot"
		return nil, external.Span.Errorf(advice, "%s is missing", name)
	}
	if ext := path.Ext(name); ext != ".tres" && ext != ".tscn" {
		return nil, external.Span.Errorf("in Godot, save it as .tres or .tscn", "%s is not in Godot's text format", name)
	}
	if doc := p.documents[editor.Absolute(found)]; doc != nil {
		return doc, nil
	}
	_, file, err := editor.Read(found, p.encoding)
	if err != nil {
		return nil, err
	}
	doc, err := Parse(file)
	if err == nil {
		p.documents[editor.Absolute(found)] = doc
	}
	return doc, err
}

// Resource returns the properties' section of the resource that v stands for in
// doc, wherever it is saved. It returns nil for a value that is no resource.
func (p *Project) Resource(doc *Document, v editor.Value) (*Section, error) {
	s, err := doc.Section(v)
	if s == nil || s.Tag != "ext_resource" {
		return s, err
	}
	if doc, err = p.Open(s); err != nil {
		return nil, err
	}
	if doc.Resource() == nil {
		return nil, s.Span.Errorf("", "%s holds no resource", s.Attribute("path"))
	}
	return doc.Resource(), nil
}

// Resource returns the main section of a .tres file, or nil.
func (d *Document) Resource() *Section { return d.byID[[2]string{"resource", ""}] }

// Type returns the class of a resource.
func (s *Section) Type() string {
	if s.Tag == "resource" {
		s = s.Doc.Sections[0]
	}
	return s.Attribute("type")
}

// Param returns a property of the section, or the default that Godot has left
// out, with the place where a new value belongs.
func (s *Section) Param(name string, otherwise editor.Value) editor.Field {
	p := editor.Field{Name: name, Value: s.Properties.Get(name)}
	if p.Spot.Span = p.Span; p.Span.File == nil {
		p.Value, p.Spot = otherwise, s.NewLine(name)
	}
	p.Spot.Style = StyleOf(p.Value)
	return p
}

// NewLine returns the place for a property that the section lacks.
func (s *Section) NewLine(name string) editor.Spot {
	if strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`="[];`, r) }) {
		name = Quote(name)
	}
	file, end := s.Doc.File, s.Span.End
	return editor.Spot{Span: editor.Span{File: file, Start: end, End: end}, Before: file.LineEnd() + name + " = "}
}

// Quote spells text as a string, for a resource or for GDScript.
func Quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(text) + `"`
}

// Float returns the default of a float property.
func Float(v float64) editor.Value { return editor.Value{Kind: editor.Number, Number: v, Text: "."} }

// StyleOf tells an int from a float, which Godot always writes with a point.
func StyleOf(v editor.Value) editor.Style {
	if strings.ContainsAny(v.Text, ".e") {
		return editor.WithPoint
	}
	return editor.Whole
}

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
