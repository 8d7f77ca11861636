package runtime

// Kind says what a node does.
type Kind string

// The kinds of node, each with the fields of [Node] that it uses. Those in
// brackets may be left out. docs/runtime.md gives their tick rules.
const (
	KindAction    Kind = "action"     // Name
	KindUse       Kind = "use"        // Name
	KindCheck     Kind = "check"      // Test
	KindPass      Kind = "pass"       // none
	KindFail      Kind = "fail"       // none
	KindIf        Kind = "if"         // Branches, each with a Test but for a last "else"
	KindRandom    Kind = "random"     // Branches, each with a Weight
	KindSequence  Kind = "sequence"   // Children, [Reactive]
	KindSelector  Kind = "selector"   // Children, [Reactive]
	KindPriority  Kind = "priority"   // Children
	KindInvert    Kind = "invert"     // one of Children
	KindUntilFail Kind = "until_fail" // one of Children, [NextTick]
	KindTimeout   Kind = "timeout"    // Seconds or Count, one of Children, [Late]
	KindCooldown  Kind = "cooldown"   // Seconds, one of Children, [On, Cooled]
	KindWait      Kind = "wait"       // Seconds, [MaxSeconds, Early]; or Count

	KindDo             Kind = "do"              // Name
	KindSet            Kind = "set"             // Name, Value
	KindSucceed        Kind = "succeed"         // one of Children
	KindLimit          Kind = "limit"           // Count, one of Children, [On]
	KindRepeat         Kind = "repeat"          // one of Children, [Count, MaxCount, NextTick]
	KindRetry          Kind = "retry"           // one of Children, [Count, MaxCount, NextTick]
	KindRandomSelector Kind = "random_selector" // Branches, each with a Weight
	KindRandomSequence Kind = "random_sequence" // Branches, each with a Weight
	KindParallel       Kind = "parallel"        // Children: the main one, then companions, each a "do" or a "set"
)

// A Node is one step of a tree.
type Node struct {
	Kind Kind `json:"kind"`
	// Name is the action to hand out, the instant step to do, the variable to
	// set or the tree to use.
	Name string `json:"name,omitempty"`
	// Value is one of the variable's values, or "true" or "false".
	Value string `json:"value,omitempty"`
	Test  *Test  `json:"test,omitempty"`
	// With MaxSeconds or MaxCount, the time or the count is rolled on entry.
	Seconds    *Number `json:"seconds,omitempty"`
	MaxSeconds *Number `json:"max_seconds,omitempty"`
	// Count is a whole number of ticks, runs, rounds or tries. A repeat or a
	// retry without one goes on for as long as its child lets it.
	Count    *Number `json:"count,omitempty"`
	MaxCount *Number `json:"max_count,omitempty"`
	// On says which runs of its child start a cooldown, or count towards a limit.
	On Trigger `json:"on,omitempty"`
	// Reactive runs the children before the running one afresh on every tick.
	Reactive bool `json:"reactive,omitempty"`
	// NextTick starts each further round on the next tick, not at once.
	NextTick bool `json:"next_tick,omitempty"`
	// Late ticks the child before it looks at the time, so that a child which
	// ends on that very tick keeps its result.
	Late bool `json:"late,omitempty"`
	// Early counts the dt of the tick on which a wait begins.
	Early bool `json:"early,omitempty"`
	// Cooled has a cooldown running when the agent is made.
	Cooled   bool     `json:"cooled,omitempty"`
	Branches []Branch `json:"branches,omitempty"`
	Children []Node   `json:"children,omitempty"`
	Source
}

// A Trigger is a moment in the run of a node's child.
type Trigger string

// The triggers. Being abandoned is none of them.
const (
	OnEnd     Trigger = ""        // it succeeds or fails
	OnSuccess Trigger = "success" // it succeeds
	OnFailure Trigger = "failure" // it fails
	OnStart   Trigger = "start"   // it is entered, and does not fail on that same tick
)

// A Branch is one arm of an "if" or of a random node. Where the body shares the
// branch's line, the body holds the Note.
type Branch struct {
	Test   *Test `json:"test,omitempty"`
	Weight int   `json:"weight,omitempty"`
	Body   Node  `json:"body"`
	Source
}
