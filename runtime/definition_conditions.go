package runtime

// Op says what a test asks.
type Op string

// The tests, each with the fields of [Test] that it uses. On a missing value,
// or a value that an enum does not list, all that ask of a value are false, but
// for OpMissing on a missing value.
const (
	OpLess         Op = "<"       // Input or Left; Number or Right
	OpLessEqual    Op = "<="      // the same
	OpGreater      Op = ">"       // the same
	OpGreaterEqual Op = ">="      // the same
	OpEqual        Op = "=="      // the same; on a bool Input, a Number of 0 or 1
	OpIn           Op = "in"      // an enum Input, Values
	OpTrue         Op = "true"    // a bool Input
	OpMissing      Op = "missing" // Input or Left
	OpDoing        Op = "doing"   // Action: it was the previous tick's
	OpNot          Op = "not"     // one of Of
	OpAnd          Op = "and"     // Of
	OpOr           Op = "or"      // Of
)

// A Test is a question about inputs and about what the agent remembers.
type Test struct {
	Op Op `json:"op"`
	// Input names an input, a let or a variable.
	Input string `json:"input,omitempty"`
	// Left stands in for Input, and Right for Number. New turns a Left that is
	// only a name into Input, and a Right that is only a number into Number.
	Left   *Expr    `json:"left,omitempty"`
	Number *Number  `json:"number,omitempty"`
	Right  *Expr    `json:"right,omitempty"`
	Values []string `json:"values,omitempty"`
	Action string   `json:"action,omitempty"`
	Of     []Test   `json:"of,omitempty"`
}

// ExprOp says what an expression works out.
type ExprOp string

// The expressions, each with the fields of [Expr] that it uses. They are worked
// out in doubles, in the written order, with no fused steps. A missing operand,
// or a division by zero, gives missing.
const (
	ExprNumber   ExprOp = "number" // Number
	ExprName     ExprOp = "name"   // Name: a let, or an input that is a number or an integer
	ExprAdd      ExprOp = "+"      // two of Of
	ExprSubtract ExprOp = "-"      // two of Of
	ExprMultiply ExprOp = "*"      // two of Of
	ExprDivide   ExprOp = "/"      // two of Of
	ExprNegate   ExprOp = "negate" // one of Of
	ExprAbs      ExprOp = "abs"    // one of Of
	ExprMin      ExprOp = "min"    // two or more of Of
	ExprMax      ExprOp = "max"    // two or more of Of
	ExprLength   ExprOp = "length" // two or three of Of: the root of the sum of their squares
	// ExprSince is the seconds since Test last held, so 0 while it holds; or
	// since the action Name last started, on an earlier tick. Before the first
	// time it is longer than any time. The test may not read a variable.
	ExprSince ExprOp = "since"
	// ExprAge is the seconds that the agent has been ticked for.
	ExprAge ExprOp = "age"
)

// An Expr is a number that is worked out on each tick.
type Expr struct {
	Op     ExprOp  `json:"op"`
	Name   string  `json:"name,omitempty"`
	Number *Number `json:"number,omitempty"`
	Test   *Test   `json:"test,omitempty"`
	Of     []Expr  `json:"of,omitempty"`
}
