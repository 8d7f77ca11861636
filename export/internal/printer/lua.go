package printer

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/playtree/playtree/export/internal/form"
)

// Lua is a module for Lua 5.1 to 5.4 and LuaJIT, annotated for the Lua language server.
var Lua = &Language{
	templates: "lua", Extension: ".lua", testSuffix: "_test.lua",

	module: snake.Of, moduleIsType: true,

	typeName: pascalASCII, public: snake, private: snake, field: snake, member: snake,
	constant: upper, local: snake,
	keywords: "and break do else elseif end false for function goto if in local nil not or repeat return then " +
		"true until while",
	globals: `math string table tonumber tostring require error print private MISSING LOG_HEADER is_missing
		log_row ipairs pairs operand parse_tuning EXPORTED_TUNING SCRATCH`,
	qualifier: "brain.",
	// In Lua 5.1 a function can reach 60 of the file's local names.
	crowd: 50,

	types: map[form.Kind]string{
		form.TypeBool: "boolean", form.TypeInt: "integer", form.TypeReal: "number", form.TypeThing: "{name}.{id}",
		form.TypeNumber: "number?", form.TypeFlag: "boolean?", form.TypeName: "string?", form.TypeList: "{id}[]?",
		form.TypeStep: "{name}.Action action, boolean started",
	},
	blanks: map[form.Kind]string{
		form.TypeThing: "{}", form.TypeLine: "{}", form.TypeTuning: "EXPORTED_TUNING",
		form.TypeNumber: "nil", form.TypeValue: "MISSING", form.TypeFlag: "nil", form.TypePick: "0",
	},
	operators: map[form.Op]string{
		form.Or: " or ", form.And: " and ", form.Not: "not {0}", form.NotEqual: " ~= ",
		form.Quotient: "math.floor({0} / {1})", form.Floor: "math.floor({0})", form.Whole: "math.floor({0})",
		form.Root: "math.sqrt({0})", form.Modulo: "math.fmod({0}, {1})",
		form.FromZero: "{0} - 1", form.ToIndex: "{0} + 1", form.ToPick: "{0} + 1",
		form.Operand: "operand({0})", form.ValueOf: "({0} or MISSING)", form.ValueMissing: "is_missing({0})",
		form.Join: " .. ", form.Finished: "table.concat({0})",
		form.SavedLeaf: "({0} or 0)", form.Length: "({0} and #{0} or 0)", form.MakeStep: "{0}, {1}",
	},
	statements: map[form.Verb]string{
		form.If: "if {0} then", form.While: "while {0} do", form.For: "for {id} = 0, {0} - 1 do",
		form.Scratch: "local {id} = SCRATCH", form.Write: "{0}[#{0} + 1] = {1}",
		form.NewList: "local {id} = {}", form.Append: "{0}[#{0} + 1] = {1}",
	},
	hash: `"%016x"`,
	quote: func(text string) string {
		return quoteWith(text, func(r rune) string {
			if unicode.IsPrint(r) {
				return string(r)
			}
			return escapeEach(`\%03d`, []byte(string(r)))
		})
	},

	indent: "  ", comment: "--", end: "end",
	let:          func(v local) string { return fmt.Sprintf("local %s = %s", v.name, v.value) },
	constPattern: "local {id} = {0}", tableOpen: "local {id} = {", tableClose: "}",
	signature: func(f function) []string {
		lines := prefixed("--- ", f.doc)
		for _, p := range f.params {
			if p.optional {
				p.typ += "?"
			}
			lines = append(lines, fmt.Sprintf("---@param %s %s", p.name, p.typ))
		}
		if !f.void {
			lines = append(lines, "---@return "+f.result)
		}
		head := fmt.Sprintf("function %s(%s)", f.name, f.join(func(p local) string { return p.name }))
		if !strings.Contains(f.name, ".") {
			head = "local " + head
		}
		return append(lines, head)
	},
	orExported: "tuning = tuning or EXPORTED_TUNING", calleesFirst: true,
	unset:  "What is nil or NaN is missing. Give a bool as true or false: to Lua, 0 is true.",
	saving: "It is a flat table, to copy field by field and to save with any serializer.",
}
