package godot

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
)

// A Script is what the text of a GDScript or C# file says of the nodes that have it.
type Script struct {
	// Path is as the scene gives it, and Name is its file's without the extension.
	// Both are empty for a script that is built into a scene.
	Path, Name string
	// Code is its text and that of the scripts that it extends, without comments. It
	// is empty, as are the fields below, where the script is not at hand.
	Code string
	// Bases lists the classes and files that it extends, the nearest first.
	Bases []string
	// Ticks says that it, or a script that it extends, has a tick function.
	Ticks bool
	editor.Returns
	// Exports are its exported properties, with their defaults where those are literals.
	Exports editor.Fields
}

var (
	stringOrComment = regexp.MustCompile(`(?s)""".*?"""|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|#[^\n]*`)
	extends         = regexp.MustCompile(`(?m)^(?:@\w+(?:\(.*?\))?\s+)*(?:class_name\s+\w+\s+)?extends\s+["']?([^"'\s]+)` +
		`|^[\w \t]*\bclass\s+\w+\s*:\s*(\w+)`)
	tickFunction = regexp.MustCompile(`(?m)^func\s+_?tick\s*\(.*(?:\n(?:[ \t)].*)?)*$`)
	sharpTick    = regexp.MustCompile(`\b_Tick\s*\(`)
	returned     = regexp.MustCompile(`(?m)\breturn\b[ \t]*(.*?)[ \t;]*$`)
	spelledOut   = regexp.MustCompile(`^(\w+\.)*(SUCCESS|FAILURE|FAILED)` +
		`( if .* else (\w+\.)*(SUCCESS|FAILURE|FAILED))?$`)
	running  = regexp.MustCompile(`\bRUNNING\b|\bStatus\.Running\b`)
	exported = regexp.MustCompile(`(?m)^@?export\w*\s*(?:\(.*?\))?\s*var\s+(\w+)[ \t]*` +
		`(?::[ \t]*(\w*))?[^=\n]*?(?:=[ \t]*(.*?))?:?[ \t]*$`)
)

// Script returns the script that v stands for in doc, or nil if v is none.
func (p *Project) Script(doc *Document, v editor.Value) (*Script, error) {
	section, err := doc.Section(v)
	if section == nil {
		return nil, err
	}
	if section.Tag == "sub_resource" {
		s := &Script{}
		p.read(s, doc.File.Path, section.Properties.Get("script/source").Text)
		return s, nil
	}
	name, found := p.locate(section)
	if p.scripts[name] == nil {
		s := &Script{Path: name, Name: strings.TrimSuffix(path.Base(name), path.Ext(name))}
		p.read(s, found, p.text(found))
		p.scripts[name] = s
	}
	return p.scripts[name], nil
}

// text returns a script's text, or "". One that cannot be read is as one not at hand.
func (p *Project) text(path string) string {
	if _, file, err := editor.Read(path, p.encoding); err == nil {
		return file.Text
	}
	return ""
}

// read adds to s what a file says, and then what its base does.
func (p *Project) read(s *Script, file, text string) {
	code := strings.ReplaceAll(text, "\r", "")
	if filepath.Ext(file) == ".cs" {
		code = editor.CSharp(code)
	} else {
		code = stringOrComment.ReplaceAllString(code, "$1")
	}
	s.Code += code
	if !s.Ticks || s.Opaque { // which may be a call of its base
		s.readTick(code)
	}
	for _, m := range exported.FindAllStringSubmatch(code, -1) {
		s.Exports = append(s.Exports, editor.Field{Name: m[1], Value: exportDefault(m[2], m[3])})
	}
	m := extends.FindStringSubmatch(code)
	if m == nil || slices.Contains(s.Bases, m[1]+m[2]) {
		return
	}
	base := m[1] + m[2]
	s.Bases = append(s.Bases, base)
	found := p.Find(base, file)
	if found == "" && !builtIn.MatchString(base) {
		found = p.index().classes[base]
	}
	if !strings.Contains(filepath.ToSlash(found), "addons/beehave/") {
		p.read(s, found, p.text(found))
	}
}

// builtIn matches the bases that need no search of the project.
var builtIn = regexp.MustCompile(`^(Node|BT(Action|Condition|Decorator|Composite)|(Action|Condition)Leaf)$`)

func (s *Script) readTick(code string) {
	if sharpTick.MatchString(code) {
		s.Ticks, s.Opaque = true, true
	}
	body := tickFunction.FindString(code)
	s.Ticks = s.Ticks || body != ""
	for _, m := range returned.FindAllStringSubmatch(body, -1) {
		s.Failure = s.Failure || strings.Contains(m[1], "FAIL")
		s.Opaque = s.Opaque || !spelledOut.MatchString(m[1])
	}
	s.Opaque = s.Opaque || body != "" && !returned.MatchString(body)
	s.Running = s.Running || s.Opaque && running.MatchString(code)
}

func exportDefault(typ, text string) editor.Value {
	if text == "" {
		text = map[string]string{"float": "0", "int": "0", "bool": "false", "String": `""`, "StringName": `""`}[typ]
	}
	v, ok := ParseValue(text)
	if !ok {
		return editor.Value{}
	}
	if v.Span = (editor.Span{}); typ == "float" && v.Kind == editor.Number {
		return Float(v.Number)
	}
	return v
}

// Role returns what the script's leaves are, given what its base class says.
func (s *Script) Role(declared editor.Role) editor.Role {
	if !s.Ticks {
		return declared
	}
	return s.Returns.Role(declared)
}
