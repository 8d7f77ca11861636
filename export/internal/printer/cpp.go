package printer

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/export/internal/ident"
)

// CPP is one header, in C++11. Every name that comes from a brain starts with a capital and goes on
// in lower case. That keeps it clear of macros such as check, min, near, ERROR and DELETE.
var CPP = &Language{
	templates: "cpp", Extension: ".h", testSuffix: "_test.cpp",

	module: pascalASCII.Of, nests: true,

	typeName: pascalASCII, public: pascalASCII, private: pascalASCII, field: pascalASCII, member: pascalASCII,
	constant: ident.Style{Case: ident.Pascal, Prefix: "k"}, local: camelASCII,
	keywords: `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
		char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit
		continue decltype default delete do double dynamic_cast else enum explicit export extern false float for
		friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private
		protected public register reinterpret_cast requires return short signed sizeof static static_assert
		static_cast struct switch template this thread_local throw true try typedef typeid typename union unsigned
		using virtual void volatile wchar_t while xor xor_eq`,
	globals: `Inputs Agent Step Number Flag List Line Digits LogHeader LogRow Tuning ParsedTuning ParseTuning
		kExportedTuning Rounded Root Fmod Trim`,
	notFields:     "Inputs",
	notTuned:      "Tuning",
	notModules:    "std main",
	memberPattern: "{id}::{0}", qualifier: "{path}::", privateQualifier: "detail::",

	types: map[form.Kind]string{
		form.TypeLong: "int64_t", form.TypeHash: "uint64_t", form.TypeValue: "{q}Number", form.TypeFlag: "{q}Flag",
		form.TypeText: "const char*", form.TypeDigits: "Digits", form.TypeRow: "Line", form.TypeList: "List<{id}>",
	},
	blanks: map[form.Kind]string{
		form.TypeThing: "{type}()", form.TypeLine: "Line()", form.TypeTuning: "{inside}kExportedTuning",
	},
	operators: map[form.Op]string{
		form.Rounded: "Rounded({0})", form.Root: "Root({0})", form.Modulo: "Fmod({0}, {1})",
		form.Floor: "static_cast<int64_t>({0})", form.ToReal: "static_cast<double>({0})",
		form.Operand: "{0}.AsDouble()", form.Lift: "Number({0})", form.Present: "{0}.Value()",
		form.ValueMissing: "Number({0}).IsMissing()", form.NumberMissing: "{0}.IsMissing()",
		form.TextEqual: "strcmp({0}, {1}) == 0", form.TextDiffers: "strcmp({0}, {1}) != 0", form.Join: " << ",
		form.Length: "{0}.Count", form.MakeStep: "Step{{0}, {1}}",
	},
	statements: map[form.Verb]string{
		form.For:     "for (int {id} = 0; {id} < {0}; {id}++) {",
		form.Scratch: "double {id}[{0}] = {}", form.Write: "{0} << {1}",
		form.NewList: "static std::vector<{type}> {id};\n{id}.clear()", form.Append: "{0}.push_back({1})",
	},
	nameOf: "{id}({0})", hash: "0x%016xull",
	quote: func(text string) string {
		// Bytes are escaped because compilers differ on the encoding of a file.
		octal := func(r rune) string { return escapeEach(`\%03o`, []byte(string(r))) }
		return strings.ReplaceAll(quoteWith(text, octal), "?", `\?`)
	},
	byReference: func(f *form.Func, p *form.Var, typ string) string {
		if p.Type.Kind() == form.TypeInputs || !f.Writes(p) {
			return "const " + typ + "&"
		}
		return typ + "&"
	},

	indent: "    ", comment: "//", end: "}", semicolon: ";",
	let: func(v local) string {
		if !v.changes && !v.record {
			v.typ = "const " + v.typ
		}
		return fmt.Sprintf("%s %s = %s", v.typ, v.name, v.value)
	},
	constPattern: "constexpr {type} {id} = {0};", tableOpen: "constexpr {type} {id}[] = {", tableClose: "};",
	signature: func(f function) []string {
		params := f.join(func(p local) string {
			if !p.used {
				return p.typ + " /*" + p.name + "*/"
			}
			return p.typ + " " + p.name
		})
		return append(prefixed("// ", f.doc), fmt.Sprintf("inline %s %s(%s) {", f.result, f.name, params))
	},
	overloads: true, calleesFirst: true, finish: asciiComments,
	unset: "A number or an enum that is not set is missing.", saving: "Copy it by assignment, and save it as bytes.",
}

// asciiComments spells what is not ASCII by number. Visual C++ may read a file in the
// system's code page, where the last byte of a comment can swallow the end of its line.
func asciiComments(source []byte) ([]byte, error) {
	var out []byte
	for line := range strings.Lines(string(source)) {
		for _, r := range line {
			switch {
			case r <= unicode.MaxASCII || strings.HasPrefix(line, "#include"):
				out = utf8.AppendRune(out, r)
			case r <= 0xffff:
				out = fmt.Appendf(out, `\u%04x`, r)
			default:
				out = fmt.Appendf(out, `\U%08x`, r)
			}
		}
	}
	return out, nil
}
