package printer

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/export/internal/ident"
	"github.com/playtree/playtree/internal/text/wording"
)

// A view is what a template sees.
type view struct {
	File
	*form.Brain
	w         *writer
	top       *ident.Scope
	templates *template.Template
	// Name is the last part of Path. Chosen is true if the user gave it.
	Name   string
	Path   []string
	Chosen bool
	// The spelled program. Crowd is what comes before its private names, if they stand in a table.
	Public, Private, Data, Crowd string
	Scratch                      form.Int
}

// kindNames are the words by which templates tell inputs apart.
var kindNames = map[form.Kind]string{
	form.TypeNumber: "number", form.TypeFlag: "flag", form.TypeEnum: "enum", form.TypeList: "list",
}

func (v *view) funcs() template.FuncMap {
	w := v.w
	float := func(e form.Expr) string { return pointed(float64(e.(form.Real))) } // which Lua takes for no integer
	return template.FuncMap{
		"include":   v.include,
		"type":      w.typeOf,
		"value":     w.expr,
		"zero":      func(f *form.Var) string { return w.expr(form.Zero(f.Type)) },
		"kind":      func(f *form.Var) string { return kindNames[f.Type.Kind()] },
		"note":      noteOn,
		"public":    w.public.Of,
		"items":     func(indent string, f *form.Var) string { return list(indent, f.Items, w.expr) },
		"float":     float,
		"floats":    func(indent string, f *form.Var) string { return list(indent, f.Items, float) },
		"members":   func(indent string, e *form.Enum) string { return list(indent, e.Named, w.memberOf) },
		"decimal":   wording.Number,
		"quote":     w.quote,
		"join":      strings.Join,
		"escape":    url.PathEscape,
		"indent":    indented,
		"remark":    remark,
		"doc":       doc,
		"summary":   summary,
		"docstring": docstring,
		"comment":   v.comment,
	}
}

func (v *view) include(name string) (string, error) {
	var out strings.Builder
	err := v.templates.ExecuteTemplate(&out, name, v)
	return out.String(), err
}

// bodyOf returns the language's own body for a function, or "" if it has none.
func (v *view) bodyOf(f *form.Func) string {
	if v.templates.Lookup("body of "+f.Name) == nil {
		return ""
	}
	body, _ := v.include("body of " + f.Name) // it only fills in names
	return strings.Trim(body, "\n")
}

// comment makes text safe as a comment, and keeps its lines and their indentation.
func (v *view) comment(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		margin := len(line) - len(strings.TrimLeft(line, " "))
		lines[i] = line[:margin] + remark(line)
	}
	return indented(v.w.comment+" ", lines...)
}

// Qualified returns the whole name of a C++ namespace.
func (v *view) Qualified() string { return strings.Join(v.Path, "::") }

// InNamespace puts a C# class in the namespace that the parts of the name before the last give, if any.
func (v *view) InNamespace(class string) string {
	if len(v.Path) == 1 {
		return class
	}
	return "namespace " + strings.Join(v.Path[:len(v.Path)-1], ".") + "\n{\n" + indented("    ", class) + "\n}"
}

// Calls reports whether the spelled program calls a function of the template's.
func (v *view) Calls(name string) bool {
	return regexp.MustCompile(`\b` + name + `\(`).MatchString(v.Public + v.Private)
}

// HasFlags reports whether the code has bools that may be missing.
func (v *view) HasFlags() bool {
	isFlag := func(in *form.Var) bool { return in.Type == form.TypeFlag }
	return v.LogHeader != "" || slices.ContainsFunc(v.Given(), isFlag)
}

var word = regexp.MustCompile(`\w+`)

// FieldType spells the type of a field in C++, where a field of the same name
// would hide it.
func (v *view) FieldType(f *form.Var, record *form.Record) string {
	return word.ReplaceAllStringFunc(v.w.typeOf(f.Type), func(name string) string {
		if slices.ContainsFunc(record.Fields, func(other *form.Var) bool { return other.ID == name }) {
			return "::" + v.Qualified() + "::" + name
		}
		return name
	})
}

// noteOn returns the comment on a field, with its own name where the identifier
// does not show that.
func noteOn(v *form.Var) string {
	plain := func(name string) string { return strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), " ", "") }
	if strings.EqualFold(plain(v.Name), plain(v.ID)) {
		return remark(v.Doc)
	}
	return remark(strings.TrimSuffix(fmt.Sprintf("%q: %s", v.Name, v.Doc), ": "))
}
