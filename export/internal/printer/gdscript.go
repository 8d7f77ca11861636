package printer

import (
	"fmt"
	"math"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
)

// GDScript is a script of static functions, in what Godot 3 and 4 share.
var GDScript = &Language{
	templates: "gdscript", Extension: ".gd", testSuffix: "_test.gd",

	module: pascalASCII.Of, moduleIsType: true,

	typeName: pascalASCII, public: snake, private: hiddenSnake,
	field: snake, member: upper, constant: hiddenUpper, local: snake,
	// Godot 3 reads the names of its built-in functions as keywords.
	keywords: `abstract and as assert await bool break breakpoint case class class_name const continue do elif
		else enum export extends false float for func if in int is master mastersync match namespace not null
		onready or pass preload puppet puppetsync remote remotesync return self setget signal slave static super
		switch sync tool trait true var void when while yield abs acos asin atan atan2 bytes2var cartesian2polar
		ceil char clamp convert cos cosh db2linear decimals dectime deep_equal deg2rad dict2inst ease exp floor fmod
		fposmod funcref get_stack hash inst2dict instance_from_id inverse_lerp is_equal_approx is_inf
		is_instance_valid is_nan is_zero_approx len lerp lerp_angle linear2db load log max min move_toward
		nearest_po2 ord parse_json polar2cartesian posmod pow print print_debug print_stack printerr printraw prints
		printt push_error push_warning rad2deg rand_range rand_seed randf randi randomize range range_lerp round
		seed sign sin sinh smoothstep sqrt step_decimals stepify str str2var tan tanh to_json type_exists typeof
		validate_json var2bytes var2str weakref wrapf wrapi`,
	globals: "Inputs LOG_HEADER log_row _init parse_tuning _refused _EXPORTED_TUNING",
	notFields: `call callv connect disconnect free get new notification reference script set to_string tr
		unreference get_class get_script set_script has_method has_signal has_meta is_class is_connected
		property_list_changed script_changed`,
	notTuned:      "error assign clear duplicate empty erase get has is_empty keys merge merged set size sort values",
	notModules:    godotClasses,
	notMembers:    "AABB INF NAN PI RID TAU",
	memberPattern: "{id}.{0}", qualifier: "PlaytreeBrain.",

	types: map[form.Kind]string{
		form.TypeReal: "float", form.TypeText: "String", form.TypeEnum: "int", form.TypeStep: "int",
		form.TypeList: "Array", form.TypeThing: "Dictionary", form.TypeInputs: "{q}{id}",
	},
	blanks: map[form.Kind]string{
		form.TypeThing: "{}", form.TypeInputs: "{type}.new()", form.TypeTuning: "_EXPORTED_TUNING",
		form.TypeValue: "NAN", form.TypeFlag: "null", form.TypeList: "[]",
	},
	operators: map[form.Op]string{
		form.Or: " or ", form.And: " and ", form.Not: "not {0}",
		// Dividing integers would draw a warning, and Godot 3's float() keeps only 32 bits.
		form.Quotient: "int({0} / {1}.0)", form.Floor: "int({0})", form.ToReal: "(1.0 * {0})",
		// An agent that was saved as JSON comes back with floats.
		form.Whole: "int({0})", form.SavedLeaf: `int({1}.get("leaf", 0))`,
		form.Root: "sqrt({0})", form.Modulo: "fmod({0}, {1})", form.ValueMissing: "is_nan({0})",
		form.Length: "{0}.size()",
	},
	statements: map[form.Verb]string{
		form.If: "if {0}:", form.While: "while {0}:", form.For: "for {id} in range({0}):",
		form.Scratch: "var {id}: Array = []\n{id}.resize({0})",
		form.NewList: "var {id}: Array = []", form.Append: "{0}.append({1})",
	},
	nameOf: "{id}({0})", hash: `"%016x"`, real: godotReal, quote: quoteUTF16,

	indent: "\t", comment: "#",
	let:          func(v local) string { return fmt.Sprintf("var %s: %s = %s", v.name, v.typ, v.value) },
	constPattern: "const {id}: {type} = {0}", tableOpen: "const {id}: Array = [", tableClose: "]",
	signature: func(f function) []string {
		params := f.join(func(p local) string {
			if !p.used {
				p.name = "_" + p.name
			}
			if p.optional {
				p.typ += " = _EXPORTED_TUNING"
			}
			return strings.TrimSuffix(p.name+": "+p.typ, ": ") // a flag has no type
		})
		mark := "# "
		if f.public {
			mark = "## "
		}
		return append(prefixed(mark, f.doc), fmt.Sprintf("static func %s(%s) -> %s:", f.name, params, f.result))
	},
	unset:  "A number or an enum that is not set is missing; a missing number is NAN.",
	saving: "It is a flat dictionary: copy it with duplicate(), and save it with store_var() or as JSON.",
}

// godotReal spells x so that Godot reads it exactly. Godot gathers a literal's
// digits in a double and then divides by a power of ten, which is exact only
// while both fit. Any other number is written as an integer times a power of two.
func godotReal(x float64) string {
	text := pointed(x)
	if digits := len(strings.TrimPrefix(text, "-")) - 1; digits <= 15 && !strings.Contains(text, "e") {
		return text
	}
	fraction, exponent := math.Frexp(x)
	whole, exponent := int64(fraction*(1<<53)), exponent-53
	for whole%2 == 0 {
		whole, exponent = whole/2, exponent+1
	}
	return fmt.Sprintf("(%d * pow(2.0, %d.0))", whole, exponent)
}
