// Package form is the neutral form between a brain and source code: a program of
// small functions, with only the statements and operations that every target
// has. Package lower makes one, and package printer spells it.
//
// A Name here is plain text, such as "run combat" or a user's "hp<50". The printer
// makes an identifier of it, and puts that in the ID beside it.
package form

import "slices"

// A Program is one file of source code.
type Program struct {
	// Funcs holds the public functions. The rest are found from their calls.
	Funcs []*Func
	// Extra calls the private functions, and names the tables, that a template uses.
	Extra []Expr
}

// A Brain is a program with the types that a game sees.
type Brain struct {
	Program
	Comment string
	Hash    uint64
	// Delay is the reaction time of the person that the brain was learned from, or 0.
	Delay                       float64
	Inputs, Agent, Step, Tuning *Record
	// Things holds the type of each list's things.
	Things []*Record
	// States and Instants are nil for a brain without states, or without instant steps.
	Results, Actions, States, Instants *Enum
	Variables                          []*Enum
	// Previous is the input that holds the last action to have ended, or nil.
	Previous *Var
	// Computes says that the brain works out values.
	Computes bool
	Parser   Parser
	// LogHeader is empty without a recorder. LongestRow is enough bytes for any row that has no list.
	LogHeader  string
	LongestRow int
}

// Parser holds what a template needs to read a tuning file. It cuts the lines into names and values.
type Parser struct {
	Shape string
	// Names lists those of a file, with "shape" first.
	Names            *Var
	StoreLine, Check *Func
}

// Given returns all that a game gives: the inputs, then the fields of their things.
func (b *Brain) Given() []*Var {
	given := slices.Clone(b.Inputs.Fields)
	for _, thing := range b.Things {
		given = append(given, thing.Fields...)
	}
	return given
}

// Records returns every record but the tuning, each after those that it holds.
func (b *Brain) Records() []*Record { return append(slices.Clone(b.Things), b.Inputs, b.Agent, b.Step) }

// Enums returns every enum of the brain: its own, those of its inputs, then the rest.
func (b *Brain) Enums() []*Enum {
	enums := []*Enum{b.Results, b.Actions, b.States}
	for _, in := range b.Given() {
		if e, ok := in.Type.(*Enum); ok {
			enums = append(enums, e)
		}
	}
	return slices.DeleteFunc(append(append(enums, b.Instants), b.Variables...), func(e *Enum) bool { return e == nil })
}

// A Type is a [Kind] that says it all, an [*Enum], a [*Record] or a [List].
type Type interface{ Kind() Kind }

// A Kind is a type, or a family of types.
type Kind uint8

// The kinds.
const (
	TypeVoid Kind = iota
	TypeBool
	TypeFlag   // a bool input that may be missing
	TypeInt    // 32 bits are enough
	TypeLong   // 53 bits are enough
	TypeID     // the game's number for a match or an enemy
	TypePick   // a position in a list as the language counts it, or its own value for none
	TypeReal   // a double
	TypeSingle // a 32-bit float
	TypeValue  // a double that may be missing
	TypeNumber // a number input, which may be missing
	TypeHash
	TypeText
	TypeName   // that of an enum's member, which may be missing
	TypeDigits // the text of a number
	TypeLine   // a text that is being written
	TypeRow    // such a text, once it is finished
	TypeEnum
	TypeList
	TypeThing // one of a list's. This and the rest are records
	TypeStep
	TypeInputs
	TypeAgent
	TypeTuning
)

// A Record is a type with fields.
type Record struct {
	Is      Kind
	ID, Doc string
	Fields  []*Var
	// List is the input that holds a thing.
	List *Var
}

// A List is the type of an input that holds any number of things.
type List struct{ Of *Record }

// Kind returns k itself.
func (k Kind) Kind() Kind { return k }

// Kind tells the records apart.
func (r *Record) Kind() Kind { return r.Is }

// Kind returns TypeList.
func (List) Kind() Kind { return TypeList }

// Kind returns TypeEnum.
func (*Enum) Kind() Kind { return TypeEnum }

// An Enum is a set of actions, states, results or values.
type Enum struct {
	Name, ID, Doc string
	// NamerID and ParserID are those of the functions from a member to its text, and back.
	NamerID, ParserID string
	// An enum may begin with a member for no action or a missing value. That of an
	// input also ends with one for any value that it does not list.
	Members          []*Member
	Absent, Unlisted *Member
	// Named holds the rest, which the brain names.
	Named []*Member
}

// A Member is one value of an enum.
type Member struct {
	Enum     *Enum
	Name, ID string
	// Text is what a log calls it, and Code its number in languages that number their enums.
	Text string
	Code int
}

// Add appends a member.
func (e *Enum) Add(name, text string) *Member {
	e.Members = append(e.Members, &Member{Enum: e, Name: name, Text: text, Code: len(e.Members)})
	return e.Members[len(e.Members)-1]
}

// Listed returns the member that the brain lists at a position, or for -1 the one that is absent.
func (e *Enum) Listed(i int) *Member {
	if i < 0 {
		return e.Absent
	}
	return e.Named[i]
}

// A Var is a parameter, a local variable, a field or, if Global, a constant or a table.
type Var struct {
	Name, ID, Doc string
	// Type is that of an item, where there are Items.
	Type Type
	// Initial is the literal of a constant, the first value of a field, or the argument for a parameter.
	Initial Expr
	// Items holds the literals of a table, or of a tuning's list.
	Items  []Expr
	Global bool
	// Shown has each line that reads the field give its first value in a comment.
	Shown bool
}

// A Func is a function. None calls itself, and no private one calls a public
// one of the same program.
type Func struct {
	Name, ID string
	// Doc goes on from the function's name: "returns the...".
	Doc    string
	Public bool
	// Helper marks a function that is no part of a tree.
	Helper bool
	// A public function whose last parameter is a tuning can be called without it.
	Params []*Var
	Result Type
	// Body may be nil. A language's template named "body of " and Name stands in for it.
	Body []Stmt
}
