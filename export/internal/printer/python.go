package printer

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
)

// Python is a module for Python 3.10 and later, with type annotations.
var Python = &Language{
	templates: "python", Extension: ".py", testSuffix: "_test.py",

	module: snake.Of, namedByFile: true,

	typeName: pascalASCII, public: snake, private: hiddenSnake,
	field: snake, member: upper, constant: hiddenUpper, local: snake,
	keywords: `False None True and as assert async await break class continue def del elif else except finally for from
		global if import in is lambda nonlocal not or pass raise return try while with yield`,
	globals: `Inputs Agent Step Tuning Literal NamedTuple TypeAlias Mapping Sequence ACTIONS LOG_HEADER
		log_row parse_tuning restore_agent _EXPORTED_TUNING _STEPS _flag _number`,
	// A field hides a name from the lines of its class that follow it.
	notFields:  "bool float int l self str",
	notTuned:   "dataclasses float l list self",
	notModules: "collections dataclasses json math re struct typing",
	qualifier:  "brain.",

	types: map[form.Kind]string{
		form.TypeVoid: "None", form.TypeReal: "float", form.TypeText: "str", form.TypeLine: "list[str]",
		form.TypeNumber: "float | None", form.TypeFlag: "bool | None", form.TypeName: "str | None",
		form.TypePick: "int | None", form.TypeList: "Sequence[{id}]",
	},
	blanks: map[form.Kind]string{
		form.TypeThing: "{type}()", form.TypeLine: "[]", form.TypeList: "()", form.TypeTuning: "_EXPORTED_TUNING",
		form.TypeNumber: "None", form.TypeValue: "math.nan", form.TypeFlag: "None", form.TypePick: "None",
	},
	operators: map[form.Op]string{
		form.Or: " or ", form.And: " and ", form.Not: "not {0}", form.Quotient: " // ",
		form.Root: "math.sqrt({0})", form.Modulo: "math.fmod({0}, {1})",
		form.Floor: "int({0})", form.Whole: "int({0})", form.ToReal: "float({0})",
		form.Operand: "_number({0})", form.ValueOf: "_number({0})",
		form.ValueMissing: "math.isnan({0})", form.NumberMissing: "math.isnan(_number({0}))",
		form.Finished: `"".join({0})`, form.ToPick: "{0} if {0} >= 0 else None", form.MakeStep: "_STEPS[{0}][{1}]",
	},
	statements: map[form.Verb]string{
		form.If: "if {0}:", form.While: "while {0}:", form.For: "for {id} in range({0}):",
		form.Scratch: "{id} = [0.0] * {0}", form.Write: "{0}.append({1})",
		form.NewList: "{id} = []", form.Append: "{0}.append({1})",
	},
	compare: pythonIdentity, bools: map[form.Bool]string{false: "False", true: "True"},
	hash: `"%016x"`, real: pointed, quote: strconv.Quote,

	indent: "    ", comment: "#", gap: "\n",
	let: func(v local) string {
		if v.changes || strings.HasPrefix(v.value, `"`) {
			return fmt.Sprintf("%s: %s = %s", v.name, v.typ, v.value)
		}
		return v.name + " = " + v.value
	},
	constPattern: "{id}: {type} = {0}", tableOpen: "{id}: tuple[{type}, ...] = (", tableClose: ")",
	signature: func(f function) []string {
		params := f.join(func(p local) string {
			if p.optional {
				p.typ += " | None = None"
			}
			return p.name + ": " + p.typ
		})
		head := []string{fmt.Sprintf("def %s(%s) -> %s:", f.name, params, f.result)}
		if f.doc == nil {
			return head
		}
		return append(head, docstring(f.doc...))
	},
	orExported: "if tuning is None:\n    tuning = _EXPORTED_TUNING",
	unset:      "What is None or NaN is missing.",
	saving:     "Copy it with copy.copy, and save it with pickle, or save vars(agent) as JSON.",
}

// pythonIdentity compares with None, True and False by "is". A game's flag may be
// a number or NumPy's bool, so it is made a bool first.
func pythonIdentity(op form.Op, right form.Expr) string {
	m, isMember := right.(*form.Member)
	switch isNone := isMember && m == m.Enum.Absent || right == form.Zero(form.TypeFlag); {
	case isNone && op == form.NotEqual:
		return "{0} is not None"
	case isNone:
		return "{0} is None"
	case op == form.Matches:
		return "_flag({0}) is {1}"
	}
	return ""
}

// docstring returns an indented docstring.
func docstring(texts ...string) string {
	escape := strings.NewReplacer(`\`, `\\`, `""`, `\"\"`)
	lines := paragraph(texts...)
	text := escape.Replace(strings.Join(lines, "\n    "))
	if len(lines) > 1 || strings.HasSuffix(text, `"`) {
		text += "\n    "
	}
	return `    """` + text + `"""`
}
