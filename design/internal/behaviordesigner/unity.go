package behaviordesigner

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/playtree/playtree/design/internal/editor"
)

var (
	unityStart   = regexp.MustCompile(`\A\s*%YAML[^\n]*\n\s*%TAG !u!`)
	objectHeader = regexp.MustCompile(`(?m)^--- !u!(\d+) &(-?\d+).*\n`)
	// Unity escapes an emoji as two surrogates, which YAML does not allow.
	surrogate = regexp.MustCompile(`\\uD[89A-F][0-9A-F]{2}`)
	yamlFault = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)
	conflict  = regexp.MustCompile(`(?m)^<<<<<<< `)
)

// Is reports whether text starts as an asset, a prefab or a scene of Unity does.
func Is(text string) bool { return unityStart.MatchString(text) }

// An asset is one of Unity's text files: a list of objects, each a document of YAML.
type asset struct {
	objects []*object
	byID    map[string]*object
}

// An object is a part of an asset. It is parsed only if it is needed, as few in a scene are.
type object struct {
	class, id string
	body      editor.Span
}

const prefabInstanceClass = "1001"

func (p *project) split(file *editor.File) (*asset, error) {
	if at := conflict.FindStringIndex(file.Text); at != nil {
		return nil, editor.Span{File: file, Start: at[0]}.Errorf("resolve it first", "a merge conflict is still marked here")
	}
	a := &asset{byID: map[string]*object{}}
	for i, m := range objectHeader.FindAllStringSubmatchIndex(file.Text, -1) {
		if i > 0 {
			a.objects[i-1].body.End = m[0]
		}
		o := &object{class: file.Text[m[2]:m[3]], id: file.Text[m[4]:m[5]]}
		o.body = editor.Span{File: file, Start: m[1], End: len(file.Text)}
		a.objects, a.byID[o.id] = append(a.objects, o), o
	}
	p.assets[filepath.Clean(file.Path)] = a
	return a, nil
}

// parse returns the object's fields, which stand under the name of its class. All scalars are strings.
func (o *object) parse() (editor.Value, error) {
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(surrogate.ReplaceAllLiteralString(o.body.Text(), `\uFFFD`)), &doc); err != nil {
		m := yamlFault.FindStringSubmatch(err.Error())
		line, _ := strconv.Atoi(m[1])
		return editor.Value{}, o.from(max(line, 1), 1).Errorf("", "this is not YAML as Unity saves it: %s", m[2])
	}
	if len(doc.Content) == 0 || len(doc.Content[0].Content) < 2 {
		return editor.Value{}, nil
	}
	return o.value(doc.Content[0].Content[1]), nil
}

// from returns the span from a place in the object to its end. Unity's keys have a byte for each column.
func (o *object) from(line, column int) editor.Span {
	start := o.body.File.From(o.body.Line()+line-1).Start + column - 1
	return editor.Span{File: o.body.File, Start: min(start, o.body.End), End: o.body.End}
}

func (o *object) value(n *yaml.Node) editor.Value {
	v := editor.Value{Kind: editor.String, Text: n.Value, Span: o.from(n.Line, n.Column)}
	for i, inner := range n.Content {
		if n.Kind == yaml.SequenceNode {
			v.Kind, v.Items = editor.List, append(v.Items, o.value(inner))
		} else if i%2 == 1 {
			v.Kind, v.Fields = editor.Dictionary, append(v.Fields, o.value(inner).Named(n.Content[i-1].Value))
		}
	}
	return v
}

// embedded returns a string of JSON as a file within its own. YAML folds and escapes the
// string, but leaves its colons alone. So a value is found from the colon before it.
func embedded(start editor.Span, text string) *editor.File {
	raw := start.File.Text[:start.End]
	var inner, outer []int
	for i, at := 0, start.Start; i < len(text); i++ {
		if text[i] != ':' {
			continue
		}
		next := strings.IndexByte(raw[at:], ':')
		if next < 0 {
			break
		}
		at += next + 1
		inner = append(inner, len(text)-len(strings.TrimLeft(text[i+1:], " \t\r\n")))
		outer = append(outer, len(raw)-len(strings.TrimLeft(raw[at:], " \t\r\n\\")))
	}
	return editor.Embed(start, text, inner, outer)
}

// A pointer is Unity's reference to an object. Without a guid, that is in the same file.
type pointer struct {
	id, guid string
	from     *editor.File
}

func pointerIn(v editor.Value) pointer {
	if id := v.Get("fileID").Text; id != "" && id != "0" {
		return pointer{id, v.Get("guid").Text, v.Span.File}
	}
	return pointer{}
}

// nameOf returns the name of the GameObject that an object is or is on, or "".
func (a *asset) nameOf(id string) string {
	for range 2 {
		if a.byID[id] == nil {
			break
		}
		fields, _ := a.byID[id].parse() // a name is only a help
		if id = pointerIn(fields.Get("m_GameObject")).id; id == "" {
			return fields.Get("m_Name").Text
		}
	}
	return ""
}
