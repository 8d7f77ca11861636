package form

// An Expr is one of the expression types below, or a [*Var], [*Const] or [*Member].
type Expr interface{ isExpr() }

// The expressions.
type (
	// Bool is a literal of TypeBool.
	Bool bool
	// Flag is a literal of TypeFlag.
	Flag bool
	// Int is a literal of TypeInt or TypeLong.
	Int int64
	// Real is a finite literal of TypeReal.
	Real float64
	// Hash is a literal of TypeHash.
	Hash uint64
	// Blank is a new agent, new inputs, or a missing number or flag.
	Blank struct{ Type Basic }
	// Field is a field of an agent or of inputs.
	Field struct{ Of, Field *Var }
	// Item is the item of a table at a position counted from 0.
	Item struct {
		Table *Table
		At    Expr
	}
	// Call calls a function. It is a statement too.
	Call struct {
		Func *Func
		Args []Expr
	}
	// Operation applies an operator.
	Operation struct {
		Op   Op
		Args []Expr
	}
)

func (Bool) isExpr()      {}
func (Flag) isExpr()      {}
func (Int) isExpr()       {}
func (Real) isExpr()      {}
func (Hash) isExpr()      {}
func (Blank) isExpr()     {}
func (Field) isExpr()     {}
func (Item) isExpr()      {}
func (Call) isExpr()      {}
func (Operation) isExpr() {}
func (*Var) isExpr()      {}
func (*Const) isExpr()    {}
func (*Member) isExpr()   {}

// Zero returns the value of a field that has not been set: for an input, missing.
func Zero(t Type) Expr {
	switch t {
	case TypeBool:
		return Bool(false)
	case TypeInt, TypeLong:
		return Int(0)
	case TypeHash:
		return Hash(0)
	case TypeNumber, TypeFlag:
		return Blank{t.(Basic)}
	}
	return t.(*Enum).Members[0]
}

// An Op is an operator. And and Or take two operands or more.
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
	Add
	Subtract
	Multiply
	Divide    // of two reals
	Quotient  // of two integers that are not negative, rounded down
	Remainder // of two integers; its sign is the language's own
	Round     // a real that is not negative, to the nearest long
	Widen     // an int, to a long
	Whole     // a long from the game, which may have a fraction where there is one type of number
	// ValueOf makes a number input ready for Less to GreaterEqual and
	// NumberEqual, all of which are false on a missing one.
	ValueOf
	NumberEqual
	NumberMissing
	// Matches is Equal for an input and a bool or a missing value. In JavaScript it
	// is loose, so that 0 is false and undefined is missing.
	Matches
	MakeStep // an action, and whether it has started
)

// Apply returns the operation op on args.
func (op Op) Apply(args ...Expr) Expr {
	if (op == And || op == Or) && len(args) == 1 {
		return args[0]
	}
	if inner, ok := args[0].(Operation); ok && op == Not {
		switch inner.Op {
		case Not:
			return inner.Args[0]
		case Equal:
			return Operation{NotEqual, inner.Args}
		}
	}
	return Operation{op, args}
}

// Call returns a call of f.
func (f *Func) Call(args ...Expr) Call { return Call{f, args} }

// A Stmt is one of the statement types below, or a [Call].
type Stmt interface{ isStmt() }

// The statements.
type (
	// Comment is any text.
	Comment string
	// Let declares a local variable. No two in a function share a name.
	Let struct {
		Var   *Var
		Value Expr
	}
	// Set assigns to a variable or a field.
	Set struct{ Target, Value Expr }
	// If has no "else": branches end in a Return.
	If struct {
		Test Expr
		Then []Stmt
	}
	// While is a loop.
	While struct {
		Test Expr
		Body []Stmt
	}
	// Return is the last statement of its block.
	Return struct{ Value Expr }
)

func (Comment) isStmt() {}
func (Let) isStmt()     {}
func (Set) isStmt()     {}
func (If) isStmt()      {}
func (While) isStmt()   {}
func (Return) isStmt()  {}
func (Call) isStmt()    {}
