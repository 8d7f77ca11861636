package runtime

// A Definition is a brain as plain data: what a .tree or .json file says.
// [New] checks one and turns it into a [Brain]. The JSON tags are the shared
// runtime format.
type Definition struct {
	// Comment is the text at the top of the file.
	Comment string  `json:"comment,omitempty"`
	Inputs  []Input `json:"inputs"`
	Consts  []Const `json:"consts,omitempty"`
	// Actions need only list those with properties or a fixed place in the
	// order. New appends all others that the leaves name, sorted by name.
	Actions []Action `json:"actions"`
	// The first tree is the entry, unless there are states; then the first
	// state is.
	Trees  []Tree  `json:"trees,omitempty"`
	States []State `json:"states,omitempty"`
}

// Source is debug data about one line of a .tree file. It never changes
// behaviour.
type Source struct {
	Line int `json:"line,omitempty"`
	// Above holds the comment lines over this one, joined by newlines.
	Above string `json:"above,omitempty"`
	// Note is the comment at the end of the line.
	Note string `json:"note,omitempty"`
}

// Type is the type of an input.
type Type string

// The types of input.
const (
	TypeNumber  Type = "number"
	TypeInteger Type = "integer"
	TypeBool    Type = "bool"
	TypeEnum    Type = "enum"
)

// An Input is one thing that the game tells a brain.
type Input struct {
	Name string `json:"name"`
	Type Type   `json:"type"`
	// Optional says that the value may be missing.
	Optional bool `json:"optional,omitempty"`
	// Range bounds a number or an integer for checking and comparing.
	// Ticks do not enforce it.
	Range *Range `json:"range,omitempty"`
	// Values lists an enum's values.
	Values []string `json:"values,omitempty"`
	Source
}

// PreviousAction is the name of the input that holds the last action to have
// ended, in success or failure. It is an optional enum of action names, missing
// until one has. A game sets it like any other input; the tools work it out
// from the order of a log's rows.
const PreviousAction = "previous_action"

// A Range includes both of its ends.
type Range struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

// A Const gives a number a name.
type Const struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	Source
}

// A Number is a threshold or a time in seconds. Where Const names a constant,
// New sets Value to that constant's value.
type Number struct {
	Value float64 `json:"value"`
	Const string  `json:"const,omitempty"`
}

// An Action is something that a brain can tell the game to do.
type Action struct {
	Name string `json:"name"`
	// Commit says that, once started, the action runs to its end: no test,
	// timeout or transition cuts in.
	Commit bool `json:"commit,omitempty"`
	// Minor marks movement, taunts and the like, for diagrams.
	Minor bool `json:"minor,omitempty"`
	// Priority ranks the action in a Manager; higher wins.
	Priority int `json:"priority,omitempty"`
	Source
}

// A Tree is a named node.
type Tree struct {
	Name string `json:"name"`
	Body Node   `json:"body"`
	// Fallback is the security leaf. It runs only while Body, started
	// afresh, fails at once.
	Fallback *Node `json:"fallback,omitempty"`
	Source
}

// A State is a tree with ways out of it. States and trees have separate names.
type State struct {
	Tree
	Transitions []Transition `json:"transitions,omitempty"`
}

// A Transition leads to another state. Exactly one of If, After and Done is set.
type Transition struct {
	To string `json:"to"`
	If *Test  `json:"if,omitempty"`
	// After is a time in seconds since the state was entered.
	After *Number `json:"after,omitempty"`
	// Done takes the transition when the state's tree ends, either way.
	Done bool `json:"done,omitempty"`
	Source
}

// Kind says what a node does.
type Kind string

// The kinds of node, each with the fields of [Node] that it uses.
const (
	KindAction    Kind = "action"     // Name
	KindUse       Kind = "use"        // Name
	KindCheck     Kind = "check"      // Test
	KindPass      Kind = "pass"       // none
	KindFail      Kind = "fail"       // none
	KindIf        Kind = "if"         // Branches, each with a Test but for a last "else"
	KindRandom    Kind = "random"     // Branches, each with a Weight
	KindSequence  Kind = "sequence"   // Children
	KindSelector  Kind = "selector"   // Children
	KindPriority  Kind = "priority"   // Children
	KindInvert    Kind = "invert"     // one of Children
	KindUntilFail Kind = "until_fail" // one of Children
	KindTimeout   Kind = "timeout"    // Seconds and one of Children
	KindCooldown  Kind = "cooldown"   // Seconds and one of Children
	KindWait      Kind = "wait"       // Seconds, and MaxSeconds for a range
)

// A Node is one step of a tree.
type Node struct {
	Kind Kind `json:"kind"`
	// Name is the action to hand out or the tree to use.
	Name       string   `json:"name,omitempty"`
	Test       *Test    `json:"test,omitempty"`
	Seconds    *Number  `json:"seconds,omitempty"`
	MaxSeconds *Number  `json:"max_seconds,omitempty"`
	Branches   []Branch `json:"branches,omitempty"`
	Children   []Node   `json:"children,omitempty"`
	Source
}

// A Branch is one arm of an "if" or a "random" node. Where the body shares the
// branch's line, the body holds the Note.
type Branch struct {
	Test   *Test `json:"test,omitempty"`
	Weight int   `json:"weight,omitempty"`
	Body   Node  `json:"body"`
	Source
}

// Op says what a test asks.
type Op string

// The tests, each with the fields of [Test] that it uses. On a missing value,
// or a value that an enum does not list, all that name an input are false, but
// for OpMissing on a missing value.
const (
	OpLess         Op = "<"       // Input, Number
	OpLessEqual    Op = "<="      // Input, Number
	OpGreater      Op = ">"       // Input, Number
	OpGreaterEqual Op = ">="      // Input, Number
	OpEqual        Op = "=="      // Input, Number; on a bool, 0 or 1
	OpIn           Op = "in"      // an enum Input, Values
	OpTrue         Op = "true"    // a bool Input
	OpMissing      Op = "missing" // Input
	OpNot          Op = "not"     // one of Of
	OpAnd          Op = "and"     // Of
	OpOr           Op = "or"      // Of
)

// A Test is a question about inputs.
type Test struct {
	Op     Op       `json:"op"`
	Input  string   `json:"input,omitempty"`
	Number *Number  `json:"number,omitempty"`
	Values []string `json:"values,omitempty"`
	Of     []Test   `json:"of,omitempty"`
}
