package printer

import (
	"fmt"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
)

// CSharp is a static class, in C# 6.
var CSharp = &Language{
	templates: "csharp", Extension: ".cs", testSuffix: "Test.cs",

	module: pascalASCII.Of, nests: true, moduleIsType: true,

	typeName: pascal, public: pascal, private: pascal, field: pascal, member: pascal, constant: pascal, local: camel,
	keywords: `abstract as base bool break byte case catch char checked class const continue decimal default
		delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in
		int interface internal is lock long namespace new null object operator out override params private protected
		public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true
		try typeof uint ulong unchecked unsafe ushort using virtual void volatile while`,
	globals: "Inputs Agent Step Number LogHeader LogRow Main Run System Tuning ParseTuning ExportedTuning Scratch " +
		objectMembers,
	notFields:     "Inputs " + objectMembers,
	notTuned:      "Tuning " + objectMembers,
	memberPattern: "{id}.{0}", qualifier: "{name}.",

	types: map[form.Kind]string{
		form.TypeLong: "long", form.TypeHash: "ulong", form.TypeNumber: "{q}Number", form.TypeFlag: "bool?",
		form.TypeLine: "System.Text.StringBuilder", form.TypeList: "System.Collections.Generic.IReadOnlyList<{id}>",
	},
	blanks: map[form.Kind]string{
		form.TypeThing: "new {type}()", form.TypeLine: "new {type}()", form.TypeTuning: "ExportedTuning",
		form.TypeNumber: "{type}.Missing", form.TypeValue: "double.NaN", form.TypeFlag: "null",
	},
	operators: map[form.Op]string{
		form.Root: "System.Math.Sqrt({0})", form.Floor: "(long)({0})", form.ToReal: "(double)({0})",
		form.Operand: "{0}.Value", form.NumberEqual: "{0}.Is({1})",
		form.ValueMissing: "double.IsNaN({0})", form.NumberMissing: "{0}.IsMissing", form.Finished: "{0}.ToString()",
		form.Length: "({0}?.Count ?? 0)", form.MakeStep: "new Step { Action = {0}, Started = {1} }",
	},
	statements: map[form.Verb]string{
		form.If: "if ({0})\n{", form.While: "while ({0})\n{", form.For: "for (int {id} = 0; {id} < {0}; {id}++)\n{",
		form.Scratch: "double[] {id} = Scratch()", form.Write: "{0}.Append({1})",
		form.NewList: "var {id} = new System.Collections.Generic.List<{type}>()", form.Append: "{0}.Add({1})",
	},
	nameOf: "{id}({0})", hash: "0x%016x", quote: quoteUTF16,
	byReference: func(f *form.Func, p *form.Var, typ string) string { return csharpRef(f, p.Type.Kind(), false) + typ },
	reference:   csharpRef,

	indent: "    ", comment: "//", end: "}", semicolon: ";",
	let:          func(v local) string { return fmt.Sprintf("%s %s = %s", v.typ, v.name, v.value) },
	constPattern: "private const {type} {id} = {0};",
	tableOpen:    "private static readonly {type}[] {id} =\n{", tableClose: "};",
	signature: func(f function) []string {
		access, doc := "private", prefixed("// ", f.doc)
		if f.public {
			access, doc = "public", []string{summary(f.doc...)}
		}
		params := f.join(func(p local) string { return p.typ + " " + p.name })
		return append(doc, fmt.Sprintf("%s static %s %s(%s)", access, f.result, f.name, params), "{")
	},
	overloads: true, orExported: "tuning = tuning ?? ExportedTuning;",
	unset:  "A number or an enum that is not set is missing.",
	saving: "Copy it by assignment, and save it with any serializer of fields.",
}

// objectMembers are the members of every type of C#.
const objectMembers = "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString"

// csharpRef passes an agent by reference. The game passes inputs by value, so
// that they need not be a variable. A tuning is a class.
func csharpRef(f *form.Func, t form.Kind, _ bool) string {
	if f.Public && t == form.TypeInputs || t == form.TypeTuning {
		return ""
	}
	return "ref "
}

// summary returns an XML doc comment.
func summary(texts ...string) string {
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	lines := paragraph(escape.Replace(strings.Join(texts, " ")))
	if len(lines) == 1 {
		return "/// <summary>" + lines[0] + "</summary>"
	}
	return "/// <summary>\n" + indented("/// ", lines...) + "\n/// </summary>"
}
