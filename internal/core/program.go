package core

// None stands for no node, test, expression, slot, number or action.
const None = -1

// A Program is a brain with every "use" written out. Its parts refer to each
// other by their positions in these lists. It never changes once it is made.
type Program struct {
	// Inputs is how many inputs there are. Previous is the one that holds the
	// previous action, or None.
	Inputs   int
	Previous int32
	Actions  []Action
	// Began is the slot that holds the clock when an action with Lasts last started.
	// It is None unless there is such an action.
	Began int32
	// Steps names the instant steps, in order of name. No tick does more than MostSteps.
	Steps     []string
	MostSteps int
	// States has one nameless state for a brain without any. The first is the entry.
	States []State
	// RestartNextTick says that a resumed tree which ends is not run again on that tick.
	RestartNextTick bool

	// Nodes are in pre-order, state by state. So one number, the running leaf, is
	// enough to resume a whole path: a node is resumed if that leaf lies under it.
	// Saved agents hold that number, so a released brain's nodes keep theirs.
	Nodes []Node
	// Tests, Exprs and Numbers stand once, however often their tree is used; but
	// each use has its own Slots, and its own tests of them.
	Tests    []Test
	Exprs    []Expr
	Readings []Reading
	Scans    []Scan
	Slots    []Slot
	Numbers  []Number
	// Values holds the value of each of Numbers.
	Values []float64

	shortcuts
}

// An Action is what a tick hands to the game.
type Action struct {
	Name         string
	Commit, Held bool
	// AsPrevious is the value of the Previous input once this action has ended.
	AsPrevious int32
	// Since is the reading of the time since it started, or None.
	Since int32
	// Lasts is the number of seconds for which it runs unless it fails, or None.
	Lasts int32
}

// A State is a tree and its ways out.
type State struct {
	Name string
	Root int32
	// Exits are asked in order, before the tree runs. Done is taken when the tree
	// ends, and is nil where there is no "when done".
	Exits  []Exit
	Done   *Exit
	Origin Origin
}

// Transitions returns a state's exits, and then its "when done" if it has one.
func (s *State) Transitions() (exits []*Exit) {
	for i := range s.Exits {
		exits = append(exits, &s.Exits[i])
	}
	if s.Done != nil {
		exits = append(exits, s.Done)
	}
	return exits
}

// An Exit is a transition. Test is None for "when done".
type Exit struct {
	To, Test int32
	Origin   Origin
}

// A Result says how a node or an action stands.
type Result uint8

// The results.
const (
	Running Result = iota
	Success
	Failure
)

// Kind says what a node does.
type Kind uint8

// The kinds of node, each with the fields of [Node] that it uses.
const (
	// Act hands out Action, and again while it is running. Then it ends as the game says.
	Act Kind = iota
	// Branch runs the first child whose Guard is None or holds. The last has none.
	Branch
	// Roll picks a child by Weight on entry, and keeps it. If the child ends in
	// GoOn, it picks among those not yet tried, until none with a weight is left.
	// GoOn is Running for plain dice, which never pick again.
	Roll
	// Series runs its children in order for as long as they end in GoOn. Retry
	// says which of those before the running one it runs again.
	Series
	// Gate asks Test, unless that is None, at the times that Ask says, and ends
	// in Else if it does not hold. Otherwise it runs its one child or, without a
	// child, takes Inner for the child's result. It makes its Writes, and ends as
	// Gives says. Without a child, and Running, it is a leaf with no action.
	Gate
	// Loop runs its one child again each time that it ends in GoOn. After each
	// such round it makes its EachRound writes and asks Test, unless that is None;
	// if that does not hold, it ends in GoOn. If the child ends otherwise, it ends
	// as Gives says. The next round waits for the next tick, with the loop as the
	// leaf, if NextTick is set or the round began on this tick.
	Loop
)

// A Node is one step of a tree.
type Node struct {
	Kind Kind
	// Parent is None for a state's root. End is the node after the last descendant.
	Parent, End int32
	Children    []int32
	// Guard is a test, under a Branch. Weight is a number, under a Roll.
	Guard, Weight int32

	Action   int32
	GoOn     Result
	Retry    Retry
	NextTick bool
	Test     int32
	Ask      Ask
	Else     Result
	Inner    Result
	// Gives is indexed by the child's result. Running always gives Running.
	Gives  [3]Result
	Writes []Write
	// Slot is the slot that this node owns, or None.
	Slot int32
	// Mark is the first of a bit for each child in [Memory.Marks], for a Series
	// with RetryUnacted and a Roll that picks again; otherwise None.
	Mark int32

	Origin Origin
}

// Retry says which of the children before the running one a Series runs again.
type Retry uint8

// The ways to retry.
const (
	RetryNone    Retry = iota
	RetryUnacted       // those that ended without handing out an action
	RetryAll
	// RetryFallback is RetryAll, but a child that was resumed ends the series,
	// whatever its result.
	RetryFallback
)

// Ask says when a Gate asks its test.
type Ask uint8

// The times to ask.
const (
	AskOnEntry Ask = iota
	AskEachTick
	// AskAfterChild asks on entry, and on later ticks only once the child has run
	// and is still Running. If the test then fails, the child's leaf and action
	// are taken back; its steps and writes stand.
	AskAfterChild
)

// A Write changes the node's memory, or gives an instant step.
type Write struct {
	When When
	Op   WriteOp
	// Target is a slot or, for DoStep, a step.
	Target int32
	Value  int64
}

// When is a moment in a node's tick.
type When uint8

// The moments. All but OnEntry go by the child's own result, and do not come
// where a Gate ends in Else.
const (
	OnEntry   When = iota // before the test is asked
	OnStart               // on entry, once the child has run and has not failed
	OnRunning             // the child has run, and is Running
	OnSuccess
	OnFailure
	OnEnd     // OnSuccess or OnFailure
	EachRound // of a Loop
)

// WriteOp says what a write does.
type WriteOp uint8

// The writes.
const (
	Store      WriteOp = iota // the slot becomes Value
	Increase                  // Value is added to the slot
	StartTimer                // the slot becomes the clock plus its length
	StartEarly                // the same, less this tick's dt
	StartCount                // the slot becomes its length
	DoStep
)

// An Origin says where a part of a program was written.
type Origin struct {
	// Tree is the tree or the state that it stands in. Top is true for its root.
	Tree string
	Top  bool
	// Word is the designer's word for the node, such as "cooldown" or "fallback".
	// It is empty for a node that nobody wrote, such as a missing "else".
	Word string
	Text
	// Head is the line of the branch that a node is the body of, if any.
	Head Text
	// Uses holds the lines of the "use" nodes that lead straight to a node, outermost first.
	Uses []Text
}

// Text is a line of a brain's file, with its comments.
type Text struct {
	Line        int
	Above, Note string
	File, Node  string
}

// First returns the line at which a node's text begins.
func (o *Origin) First() Text {
	switch {
	case o.Head.Line > 0:
		return o.Head
	case len(o.Uses) > 0:
		return o.Uses[0]
	}
	return o.Text
}

// FirstLine returns that line's number.
func (o *Origin) FirstLine() int { return o.First().Line }
