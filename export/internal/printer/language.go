// Package printer spells the neutral form in each target language.
//
// A language is a [Language] value, which says how statements, operators and names are
// spelled, and a folder of templates: the header comment and the types, the bodies of the
// few functions that only it can say, and the frame of the test program. No language knows
// a rule of a tick, a tuning or a log.
package printer

import (
	"strings"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/export/internal/ident"
	"github.com/playtree/playtree/internal/lists"
)

// A Language says how to spell the neutral form. Its patterns have places in braces: {0} and
// {1} for operands, {id} and {type} for what is declared, {name} for the module, and {q}
// for what a test program puts before the brain's names.
type Language struct {
	// templates is the folder that has its templates.
	templates string
	// Extension is that of a file, and testSuffix ends the name of its test program.
	Extension, testSuffix string

	// module makes the name of the type, namespace or package from any text.
	// nests allows it several parts, and moduleIsType keeps it apart from the
	// names inside it. namedByFile is set where an import has to name the file.
	module                           func(text string) string
	nests, moduleIsType, namedByFile bool

	typeName, public, private, field, member, constant, local ident.Style
	// keywords are reserved everywhere. The other lists add to them at the top
	// level, in the inputs, in a tuning, in an enum, and for the module.
	keywords, globals, notFields, notTuned, notMembers, notModules string
	// memberPattern names the member {0} of an enum. Where it is empty, members are
	// strings; where flatMembers is set, they are top-level names.
	memberPattern string
	flatMembers   bool
	// qualifier is the pattern of {q}. privateQualifier comes before a private name in a public function.
	qualifier, privateQualifier string
	// crowd, if set, is how many private names the top level can hold. Beyond
	// that they become fields of a table.
	crowd int

	// These hold the patterns that differ from the usual ones. An operator's may be only its sign.
	types, blanks map[form.Kind]string
	operators     map[form.Op]string
	statements    map[form.Verb]string
	// compare, if set, may give another pattern for a comparison with that right side.
	compare func(op form.Op, right form.Expr) string
	bools   map[form.Bool]string
	// nameOf spells the name of {0} by its enum's function {id}, and hash has a verb of package fmt.
	nameOf, hash string
	quote        func(string) string
	// real, if set, spells a number in place of the shortest literal that reads back the same.
	real func(float64) string
	// byReference spells the type of a record as a parameter, and reference comes
	// before one as an argument. Either may be nil.
	byReference func(f *form.Func, p *form.Var, typ string) string
	reference   func(f *form.Func, t form.Kind, isLocal bool) string

	// end closes a block, and gap is added to the blank line after a function.
	indent, comment, end, semicolon, gap string
	constPattern, tableOpen, tableClose  string
	let                                  func(v local) string
	// signature returns the lines that open a function, with its doc comment.
	signature func(f function) []string
	// overloads is set where a parameter cannot be optional. A function that takes a
	// tuning then has a twin without one, and tunedSuffix after its own name.
	overloads   bool
	tunedSuffix string
	// orExported is the statement that stands the exported numbers in for no tuning.
	orExported string
	// calleesFirst is set where a function has to be declared before its use.
	calleesFirst bool
	// unset says what an input is until it is set, and saving how to copy and save an agent.
	unset, saving string

	// finish, if set, has the last word on a file.
	finish func(source []byte) ([]byte, error)
}

// The usual styles of names. Those with "ASCII" spell other letters by number.
var (
	pascal, pascalASCII = ident.Style{Case: ident.Pascal, Unicode: true}, ident.Style{Case: ident.Pascal}
	camel, camelASCII   = ident.Style{Case: ident.Camel, Unicode: true}, ident.Style{Case: ident.Camel}
	snake, hiddenSnake  = ident.Style{Case: ident.Snake}, ident.Style{Case: ident.Snake, Prefix: "_"}
	upper, hiddenUpper  = ident.Style{Case: ident.Upper}, ident.Style{Case: ident.Upper, Prefix: "_"}
)

// A local is a variable or a parameter, spelled out.
type local struct {
	name, typ, value string
	// literal is true if value does not say its own type.
	literal bool
	// record is true for a variable whose fields may change.
	record, changes, used, optional bool
}

// A function is the head of a function, spelled out.
type function struct {
	name, result string
	doc          []string
	params       []local
	public, void bool
}

func (f function) join(spell func(local) string) string {
	return strings.Join(lists.Map(f.params, spell), ", ")
}
