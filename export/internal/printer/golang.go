package printer

import (
	"fmt"
	"go/format"
	"strconv"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
)

// Go is a package of one file.
var Go = &Language{
	templates: "go", Extension: ".go", testSuffix: "_test.go",

	module: func(text string) string { return strings.ToLower(camelASCII.Of(text)) },

	typeName: pascal, public: pascal, private: camel, field: pascal, member: pascal, constant: camel, local: camel,
	keywords: `break case chan const continue default defer else fallthrough for func go goto if import interface
		map package range return select struct switch type var`,
	globals: `any append bool byte cap clear close comparable complex complex64 complex128 copy delete error
		false float32 float64 imag init int int8 int16 int32 int64 iota len main make max min new nil panic print
		println real recover rune string true uint uint8 uint16 uint32 uint64 uintptr math strconv strings testing
		Inputs NewInputs Agent Step Missing Flag FlagMissing FlagFalse FlagTrue FlagOf LogHeader LogRow
		TestReplay errors Tuning NewTuning ParseTuning TickWith exportedTuning`,
	notModules:    "init",
	memberPattern: "{0}", flatMembers: true,

	types: map[form.Kind]string{
		form.TypeID: "int", form.TypeLong: "int64", form.TypeHash: "uint64", form.TypeFlag: "Flag",
		form.TypeReal: "float64", form.TypeSingle: "float32", form.TypeList: "[]{id}", form.TypeTuning: "*Tuning",
	},
	blanks: map[form.Kind]string{
		form.TypeThing: "{type}{}", form.TypeInputs: "NewInputs()", form.TypeTuning: "exportedTuning",
		form.TypeValue: "Missing()", form.TypeFlag: "FlagMissing", form.TypeLine: "strings.Builder{}",
	},
	operators: map[form.Op]string{
		// A conversion keeps a product from being fused with a sum.
		form.Product: "float64({0} * {1})", form.Rounded: "float64({0})",
		form.Root: "math.Sqrt({0})", form.Modulo: "math.Mod({0}, {1})", form.ValueMissing: "math.IsNaN({0})",
		form.Floor: "int64({0})", form.Widen: "int64({0})", form.ToReal: "float64({0})", form.ToFlag: "FlagOf({0})",
		form.Finished: "{0}.String()", form.MakeStep: "Step{Action: {0}, Started: {1}}",
	},
	statements: map[form.Verb]string{
		form.If: "if {0} {", form.While: "for {0} {", form.For: "for {id} := 0; {id} < {0}; {id}++ {",
		form.Scratch: "var {id} [{0}]float64", form.Write: "{0}.WriteString({1})",
		form.NewList: "var {id} []{type}", form.Append: "{0} = append({0}, {1})",
	},
	nameOf: "{0}.String()", hash: "0x%016x", quote: strconv.Quote,
	byReference: func(_ *form.Func, _ *form.Var, typ string) string { return "*" + strings.TrimPrefix(typ, "*") },
	reference: func(_ *form.Func, t form.Kind, isLocal bool) string {
		if isLocal && t != form.TypeTuning {
			return "&"
		}
		return ""
	},

	indent: "\t", comment: "//", end: "}",
	let: func(v local) string {
		if v.literal && v.typ != "int" {
			return fmt.Sprintf("%s := %s(%s)", v.name, v.typ, v.value)
		}
		return v.name + " := " + v.value
	},
	overloads: true, tunedSuffix: "With", orExported: "if tuning == nil {\ntuning = exportedTuning\n}",
	constPattern: "const {id} {type} = {0}", tableOpen: "var {id} = [...]{type}{", tableClose: "}",
	signature: func(f function) []string {
		params := f.join(func(p local) string { return p.name + " " + p.typ })
		if f.void {
			f.result = ""
		}
		return append(prefixed("// ", f.doc), fmt.Sprintf("func %s(%s) %s {", f.name, params, f.result))
	},
	saving: "Copy it by assignment, and save it with any encoder.",
	finish: func(source []byte) ([]byte, error) {
		// Doc comments can take a second pass to settle.
		once, err := format.Source([]byte(strings.ReplaceAll(string(source), "\tfor true {\n", "\tfor {\n")))
		if err != nil {
			return nil, err
		}
		return format.Source(once)
	},
}
