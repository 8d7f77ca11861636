package form

// An Expr is one of the expression types below, or a [*Var] or a [*Member].
type Expr interface{ isExpr() }

// The expressions.
type (
	// Bool is a literal of TypeBool.
	Bool bool
	// Int is a literal of TypeInt or TypeLong.
	Int int64
	// Real is a finite literal of TypeReal.
	Real float64
	// Text is a literal of TypeText.
	Text string
	// Hash is a literal of TypeHash.
	Hash uint64
	// Blank is a missing value, an empty list or line, a new record, or the exported tuning.
	Blank struct{ Type Type }
	// Field is a field of a record.
	Field struct {
		Of Expr
		*Var
	}
	// NameOf is the text of an enum's value.
	NameOf struct {
		Enum  *Enum
		Value Expr
	}
	// Call calls a function.
	Call struct {
		*Func
		Args []Expr
	}
	// Operation applies an operator.
	Operation struct {
		Op   Op
		Args []Expr
	}
)

func (Bool) isExpr()      {}
func (Int) isExpr()       {}
func (Real) isExpr()      {}
func (Text) isExpr()      {}
func (Hash) isExpr()      {}
func (Blank) isExpr()     {}
func (NameOf) isExpr()    {}
func (Call) isExpr()      {}
func (Operation) isExpr() {}
func (*Var) isExpr()      {}
func (*Member) isExpr()   {}

// Zero returns the value of a field that has not been set: for an input, missing.
func Zero(t Type) Expr {
	if e, ok := t.(*Enum); ok {
		return e.Members[0]
	}
	if zero, ok := zeros[t]; ok {
		return zero
	}
	return Blank{t}
}

var zeros = map[Type]Expr{
	TypeBool: Bool(false), TypeInt: Int(0), TypeLong: Int(0), TypeReal: Real(0), TypeHash: Hash(0),
}

// An Op is an operator. And, Or and Join take two operands or more.
type Op uint8

// The operators.
const (
	Or Op = iota
	And
	Not
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	Reached // GreaterEqual for times, which are never missing
	Short   // its opposite
	Add
	Subtract
	Multiply
	Product   // of two values, never fused with a sum
	Rounded   // a product of reals, kept from being fused with a sum
	Divide    // of two reals or values
	Root      // the square root of a value
	Modulo    // of two values that are finite and not negative
	Quotient  // of an integer that is not negative and an Int, rounded down
	Remainder // of two integers; its sign is the language's own
	Floor     // a real that is not negative, to a long
	ToReal    // a long, to a real
	Widen     // an int, to a long
	Whole     // a long from the game, which may have a fraction where there is one type of number
	FromZero  // a position as the language counts it, to one counted from 0
	ToIndex   // the opposite
	// Operand makes a value of a number input, and Lift of a real. Where one operand
	// of a sum or a comparison is a value, the other may be a real.
	Operand
	Lift
	Present // a value that is not missing, to a real
	ValueMissing
	// ValueOf makes a number input ready for Less to GreaterEqual and
	// NumberEqual, all of which are false on a missing one.
	ValueOf
	NumberEqual
	NumberMissing
	// Matches is Equal for an input and a bool or a missing value. In JavaScript it
	// is loose, so that 0 is false and undefined is missing.
	Matches
	ToFlag   // a bool, to a flag
	MakeStep // an action, and whether it has started
	TextEqual
	TextDiffers
	Join     // texts, for a Write
	Finished // a line, to a row
	Index    // a table or a list, and a position as the language counts it
	Length   // of a list, which the game may have left out
	ToPick   // a position from 0, or -1, to a TypePick
	// SavedLeaf takes an agent's leaf and the agent. It is 0 for one that was saved without that field.
	SavedLeaf
)

// Apply returns the operation op on args. It works out the logic of literals.
func (op Op) Apply(args ...Expr) Expr {
	if op == And || op == Or {
		return op.connect(args)
	}
	if holds, known := args[0].(Bool); known && op == Not {
		return !holds
	}
	if inner, ok := args[0].(Operation); ok && op == Not {
		if inner.Op == Not {
			return inner.Args[0]
		}
		if opposite, ok := opposites[inner.Op]; ok {
			return Operation{opposite, inner.Args}
		}
	}
	return Operation{op, args}
}

var opposites = map[Op]Op{Equal: NotEqual, NotEqual: Equal, Reached: Short, Short: Reached}

// connect applies And or Or. A literal that settles it drops the other operands, so
// they may have no effects.
func (op Op) connect(args []Expr) Expr {
	var parts []Expr
	for _, arg := range args {
		holds, known := arg.(Bool)
		switch inner, ok := arg.(Operation); {
		case known && bool(holds) == (op == Or):
			return holds
		case ok && inner.Op == op:
			parts = append(parts, inner.Args...)
		case !known:
			parts = append(parts, arg)
		}
	}
	switch len(parts) {
	case 0:
		return Bool(op == And)
	case 1:
		return parts[0]
	}
	return Operation{op, parts}
}

// Apply returns a call of f.
func (f *Func) Apply(args ...Expr) Call { return Call{f, args} }

// A Stmt is a statement.
type Stmt struct {
	Verb Verb
	// Var is the local variable that it declares. No two in a block share a name.
	Var  *Var
	Args []Expr
	Body []Stmt
}

// A Verb says what a statement does.
type Verb uint8

// The verbs, each with its arguments.
const (
	Comment Verb = iota // any Text
	Let                 // the value of Var
	Scratch             // the size of Var, a list of reals that may hold anything at first
	NewList             // none: Var is an empty list of things
	Append              // such a list, and a thing to add to it
	Write               // a line, and a text to add to it
	Set                 // a variable, a field or an item, and its new value
	Do                  // a call
	Return              // the result. It is the last statement of its block
	Stop                // none: it is Return without a result
	If                  // a test. There is no "else": branches end in a Return. This and the rest have a Body
	While               // a test
	For                 // the count that Var goes up to, from 0
)
