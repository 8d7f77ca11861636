package printer

import (
	"cmp"
	"embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/export/internal/ident"
	"github.com/playtree/playtree/internal/text/hint"
)

//go:embed templates
var templates embed.FS

// A File says what to call a brain's code.
type File struct {
	// Name is the type, namespace or package, with dots between its parts. If it
	// is empty, one is made from Base.
	Name string
	// Base is the name of the file, without folders.
	Base string
	// Globals are the global classes of the game's project.
	Globals []string
}

// Stem returns the name of the file without its extension.
func (f File) Stem() string { return cmp.Or(strings.TrimSuffix(f.Base, path.Ext(f.Base)), f.Base) }

// TestName returns the name of the file that holds the test program.
func (l *Language) TestName(f File) string { return f.Stem() + l.testSuffix }

// Print returns the source code of a brain.
func (l *Language) Print(b *form.Brain, f File) ([]byte, error) {
	v, err := l.newView(b, f)
	if err != nil {
		return nil, err
	}
	return v.render("brain", b.Program)
}

// PrintTest returns the source code of a program that calls a brain's file.
func (l *Language) PrintTest(b *form.Brain, f File, test form.Program) ([]byte, error) {
	v, err := l.newView(b, f)
	if err != nil {
		return nil, err
	}
	if l.namedByFile && (!legalName.MatchString(f.Stem()) || ident.NewScope(l.keywords).Has(f.Stem())) {
		return nil, hint.With(fmt.Errorf("the test program cannot import a file named %q", f.Base),
			fmt.Sprintf("name it %s%s", v.Name, l.Extension))
	}
	v.w.outside = fill(l.qualifier, "name", v.Name, "path", v.Qualified())
	return v.render("test", test)
}

var legalName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

func (l *Language) newView(b *form.Brain, f File) (v *view, err error) {
	v = &view{File: f, Brain: b, w: &writer{Language: l}, Chosen: f.Name != ""}
	v.templates = template.New("").Funcs(v.funcs())
	if _, err = v.templates.ParseFS(templates, "templates/*.tmpl", "templates/"+l.templates+"/*"); err != nil {
		return nil, err
	}
	b.Funcs = slices.DeleteFunc(b.Funcs, func(f *form.Func) bool { return f.Body == nil && v.bodyOf(f) == "" })
	b.Inputs.Doc, b.Agent.Doc = b.Inputs.Doc+" "+l.unset, b.Agent.Doc+" "+l.saving
	v.top = l.namePublic(b)
	if v.Path, err = l.modulePath(f, v.top); err != nil {
		return nil, err
	}
	v.Name = v.Path[len(v.Path)-1]
	v.w.moduleName, v.w.bodyOf = v.Name, v.bodyOf
	v.top.Reserve(v.Name)
	for slices.Contains(f.Globals, b.Inputs.ID) {
		b.Inputs.ID = v.top.Take(v.Name + "Inputs")
	}
	return v, nil
}

// modulePath returns the parts of the name of the type, namespace or package.
func (l *Language) modulePath(f File, top *ident.Scope) ([]string, error) {
	isKeyword := ident.NewScope(l.keywords, l.notModules).Has
	isTaken := func(name string) bool {
		return isKeyword(name) || l.moduleIsType && top.Has(name) || slices.Contains(f.Globals, name)
	}
	if f.Name == "" {
		name := l.module(f.Stem())
		for isTaken(name) || name == "main" {
			name = l.module(name + " brain")
		}
		return []string{name}, nil
	}
	parts := strings.Split(strings.ReplaceAll(f.Name, "::", "."), ".")
	if len(parts) > 1 && !l.nests {
		return nil, hint.With(fmt.Errorf("the name %q has parts, which only C# and C++ take", f.Name), "give one word")
	}
	for i, part := range parts {
		if !legalName.MatchString(part) || part == "_" {
			return nil, hint.With(fmt.Errorf("the name %q is not an identifier", f.Name),
				fmt.Sprintf("try %q", l.module(f.Name)))
		}
		if isKeyword(part) || i == len(parts)-1 && isTaken(part) {
			return nil, hint.With(fmt.Errorf("the name %q is a keyword, or is used in the exported code, "+
				"the engine or your project", part),
				fmt.Sprintf("try %q", l.module(part+" brain")))
		}
	}
	return parts, nil
}

func (v *view) render(name string, program form.Program) ([]byte, error) {
	w, parts := v.w, program.Parts()
	if w.crowd > 0 && len(parts.Funcs)+len(parts.Globals) > w.crowd {
		v.Crowd = crowdPrefix
	}
	w.nameLocals(v.top, slices.Concat(program.Funcs, parts.Funcs))
	w.namePrivate(v.top, parts, v.Crowd)
	private := parts.CalleesFirst
	if !w.calleesFirst {
		// The trees come first, and the helpers that they share after them.
		trees := slices.DeleteFunc(slices.Clone(parts.Funcs), func(f *form.Func) bool { return f.Helper })
		private = append(trees, slices.DeleteFunc(parts.Funcs, func(f *form.Func) bool { return !f.Helper })...)
	}
	v.Public, v.Private, v.Data = w.funcs(program.Funcs), w.funcs(private), w.data(parts.Globals)
	v.Scratch = w.scratch
	source, err := v.include(name)
	if err != nil || w.finish == nil {
		return []byte(source), err
	}
	return w.finish([]byte(source))
}
