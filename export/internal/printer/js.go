package printer

import (
	"fmt"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/export/internal/ident"
)

// JS is an ES2020 module with JSDoc types.
var JS = &Language{
	templates: "js", Extension: ".mjs", testSuffix: "_test.mjs",

	module: camelASCII.Of,

	typeName: pascal, public: camel, private: camel, field: camel, member: pascal,
	constant: ident.Style{Case: ident.Upper, Unicode: true}, local: camel,
	keywords: `arguments await break case catch class const continue debugger default delete do else enum eval
		export extends false finally for function if implements import in instanceof interface let new null package
		private protected public return static super switch this throw true try typeof undefined var void while with
		yield`,
	globals: `Inputs Agent Step LOG_HEADER NO_STEP STEPS console blankAgent stepOf logRow Tuning parseTuning
		EXPORTED_TUNING SCRATCH JSON`,
	// Every object has these, so they would never count as missing.
	notFields: "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf",
	qualifier: "brain.",

	types: map[form.Kind]string{
		form.TypeBool: "boolean", form.TypeInt: "number", form.TypeReal: "number", form.TypeList: "readonly {id}[]",
		form.TypeNumber: "number | null", form.TypeFlag: "boolean | null", form.TypeName: "string | null",
	},
	blanks: map[form.Kind]string{
		form.TypeThing: "/** @type {{type}} */ ({})", form.TypeAgent: "blankAgent()",
		form.TypeNumber: "null", form.TypeValue: "NaN", form.TypeFlag: "null", form.TypeTuning: "EXPORTED_TUNING",
	},
	operators: map[form.Op]string{
		form.Equal: " === ", form.NotEqual: " !== ", form.Matches: " == ", form.Root: "Math.sqrt({0})",
		form.Quotient: "Math.floor({0} / {1})", form.Floor: "Math.floor({0})", form.Whole: "Math.floor({0})",
		form.Operand: "({0} ?? NaN)", form.ValueOf: "({0} ?? NaN)", // null would count as 0
		form.ValueMissing: "Number.isNaN({0})", form.NumberMissing: "Number.isNaN({0} ?? NaN)",
		form.Length: "({0}?.length ?? 0)", form.MakeStep: "stepOf({0}, {1})",
	},
	statements: map[form.Verb]string{
		form.For: "for (let {id} = 0; {id} < {0}; {id}++) {", form.Scratch: "const {id} = SCRATCH",
		form.NewList: "const {id} = []", form.Append: "{0}.push({1})",
	},
	hash: `"%016x"`,
	// The file may be pasted into a script element.
	quote: func(text string) string { return scriptMarkup.Replace(quoteUTF16(text)) },

	indent: "  ", comment: "//", end: "}", semicolon: ";",
	let: func(v local) string {
		switch {
		case !v.changes:
			return fmt.Sprintf("const %s = %s", v.name, v.value)
		case v.value == "null" || strings.HasPrefix(v.value, `"`) && v.typ != "string":
			return fmt.Sprintf("let %s = /** @type {%s} */ (%s)", v.name, v.typ, v.value)
		}
		return fmt.Sprintf("let %s = %s", v.name, v.value)
	},
	constPattern: "const {id} = {0};", tableOpen: "/** @type {{type}[]} */\nconst {id} = [", tableClose: "];",
	signature: func(f function) []string {
		lines := append([]string{"/**"}, prefixed(" * ", f.doc)...)
		for _, p := range f.params {
			if p.optional {
				p.typ += " | null"
			}
			if p.optional || !f.public && strings.HasSuffix(p.typ, "null") { // an input may be left out
				p.name = "[" + p.name + "]"
			}
			lines = append(lines, fmt.Sprintf(" * @param {%s} %s", p.typ, p.name))
		}
		if !f.void {
			lines = append(lines, fmt.Sprintf(" * @returns {%s}", f.result))
		}
		head := fmt.Sprintf("function %s(%s) {", f.name, f.join(func(p local) string { return p.name }))
		if f.public {
			head = "export " + head
		}
		return append(lines, " */", head)
	},
	orExported: "tuning = tuning ?? EXPORTED_TUNING;",
	unset:      "What is absent, null or NaN is missing.", saving: "Copy it with { ...agent }, and save it as JSON.",
}

var scriptMarkup = strings.NewReplacer("</", `<\/`, "<!--", `<\!--`, "*/", `*\/`)
