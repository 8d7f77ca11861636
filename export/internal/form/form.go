// Package form is the neutral form between a brain and source code: a program of
// small functions, with only the statements and operations that every target
// has. Package lower makes one, and package printer spells it.
//
// Names here are plain text, such as "run combat" or a user's "hp<50". A printer
// turns them into identifiers.
package form

// A Program is one file of source code.
type Program struct {
	// Funcs holds the public functions. The rest are found from their calls.
	Funcs []*Func
}

// A Brain is a program with the types that a game sees.
type Brain struct {
	Program
	Comment string
	Hash    uint64
	Inputs  []*Var
	// Memory holds the fields of an agent.
	Memory []*Var
	// States is nil for a brain without states.
	Results, Actions, States *Enum
	// Previous is the input that holds the last action to have ended, or nil.
	Previous *Var
}

// Enums returns every enum of the brain: its own, then those of its inputs.
func (b *Brain) Enums() []*Enum {
	enums := []*Enum{b.Results, b.Actions}
	if b.States != nil {
		enums = append(enums, b.States)
	}
	for _, in := range b.Inputs {
		if e, ok := in.Type.(*Enum); ok {
			enums = append(enums, e)
		}
	}
	return enums
}

// A Type is a [Basic] or an [*Enum].
type Type interface{ isType() }

// Basic is a type that is the same in every brain.
type Basic uint8

// The basic types.
const (
	TypeVoid Basic = iota
	TypeBool
	TypeInt    // 32 bits are enough
	TypeLong   // 53 bits are enough
	TypeReal   // a double
	TypeNumber // a number input, which may be missing
	TypeFlag   // a bool input that may be missing
	TypeHash
	TypeInputs
	TypeAgent
	TypeStep
)

// An Enum is a set of actions, states, results or values.
type Enum struct {
	Name, Doc string
	// OfInput is true for the values of an input.
	OfInput bool
	Members []*Member
}

func (Basic) isType() {}
func (*Enum) isType() {}

// A Role tells the members that a brain names from those that stand for none.
type Role uint8

// The roles.
const (
	Named    Role = iota
	Absent        // no action, or a missing value
	Unlisted      // a value that the enum does not list
)

// A Member is one value of an enum.
type Member struct {
	Enum *Enum
	Name string
	Role Role
	// Code is its number, in languages that number their enums.
	Code int
}

// Add appends a member.
func (e *Enum) Add(name string, role Role) *Member {
	m := &Member{Enum: e, Name: name, Role: role, Code: len(e.Members)}
	if role == Unlisted {
		m.Code = -1
	}
	e.Members = append(e.Members, m)
	return m
}

// Named returns the members that the brain names.
func (e *Enum) Named() []*Member {
	var named []*Member
	for _, m := range e.Members {
		if m.Role == Named {
			named = append(named, m)
		}
	}
	return named
}

// A Var is a parameter, a local variable or a field.
type Var struct {
	Name, Doc string
	Type      Type
}

// A Const is a named literal.
type Const struct {
	Name  string
	Type  Type
	Value Expr
}

// A Table is a named list of literals.
type Table struct {
	Name, Doc string
	Type      Type // of an item
	Items     []Expr
}

// A Func is a function. None calls itself, and no private one calls a public
// one of the same program.
type Func struct {
	Name string
	// Doc goes on from the function's name: "returns the...".
	Doc    string
	Public bool
	// Helper marks a function that is no part of a tree.
	Helper bool
	Params []*Var
	Result Type
	Body   []Stmt
}
