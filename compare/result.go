package compare

import "github.com/playtree/playtree/runtime"

// NoAction is how [Odds] and messages spell that no action is handed out.
const NoAction = "(none)"

// A Side is one of the two brains.
type Side string

// The sides.
const (
	SideA Side = "a"
	SideB Side = "b"
)

// A Comparison is what [Brains] found.
type Comparison struct {
	// Verdict is the result in one sentence.
	Verdict string `json:"verdict"`
	// Equivalent is true only if it is proven that the brains act alike on
	// every tick. SamePolicy says so of a fresh agent's first action.
	Equivalent bool `json:"equivalent"`
	SamePolicy bool `json:"same_policy"`
	// AlikeWhere is set if the brains differ only on values that one of them does
	// not declare. It words the values that both do.
	AlikeWhere string `json:"alike_where,omitempty"`
	// Agreement is the mean, over the log's rows, of the odds that both brains
	// share, each with its own memory. It is nil where Rows is 0.
	Agreement *float64 `json:"agreement"`
	Rows      float64  `json:"rows"`
	// Unreadable counts the log's other rows. On those, a brain tests an input that
	// is missing though it is not optional, or has a value that neither brain lists.
	Unreadable float64 `json:"unreadable_rows,omitempty"`
	// Differences do not overlap. The most played come first.
	Differences []Difference `json:"differences"`
	// Transitions are where states of the same name lead to different states.
	Transitions []Transition `json:"transitions"`
	// Later are the differences that only show after the first action.
	Later []Script `json:"later"`
	// Edits name the numbers that differ, where the brains are alike in all else.
	Edits []string `json:"edits,omitempty"`
	// Settings are what two editors' trees say differently, and no tick reads. They
	// also hold actions that send different values, and picks that take different things.
	Settings []Setting `json:"settings"`
	// NotCompared is nil unless some of the work had to be given up.
	NotCompared *NotCompared `json:"not_compared,omitempty"`
	// Notes are remarks on names that only one brain has, and on unreadable rows.
	Notes []string `json:"notes"`

	// Design is the side that the Review is of. The Review is empty without a
	// log that has actions.
	Design Side `json:"design,omitempty"`
	Review

	// A and B are the brains as they were compared: renamed, with the same
	// inputs in the same order, and with lines. A brain that had none has those
	// that design.Print gives it.
	A *runtime.Brain `json:"-"`
	B *runtime.Brain `json:"-"`
}

// Differs reports whether a difference has been shown.
func (c *Comparison) Differs() bool {
	return !c.Equivalent && len(c.Differences)+len(c.Transitions)+len(c.Later)+len(c.Settings) > 0
}

// LineRows maps a line of a brain to the rows that went through it: the line of
// a state, a tree, a transition, a branch, an action, or a node above one.
type LineRows map[int]float64

// A Difference is a region where two policies differ.
type Difference struct {
	// State is set where the brains have states of the same name.
	State string `json:"state,omitempty"`
	// When is the region, as a test in the .tree language. Everywhere says that
	// the test always holds.
	When       string  `json:"when"`
	Everywhere bool    `json:"everywhere,omitempty"`
	A          Odds    `json:"a"`
	B          Odds    `json:"b"`
	Example    Example `json:"example"`
	Rows       float64 `json:"rows"`
	// Cause names the moved threshold, the changed weight or the added test from
	// which the difference comes, if one is found. Several may share a cause.
	Cause string `json:"cause,omitempty"`
	// Played gives the shares of the actions that began on those rows.
	Played Odds `json:"played,omitempty"`
	// LinesA and LinesB are the lines of the leaves that the region reaches.
	LinesA []int `json:"lines_a"`
	LinesB []int `json:"lines_b"`
}

// A Transition is a region where a state leads to different states.
type Transition struct {
	State string `json:"state"`
	// When is a test, "done", or empty for any inputs.
	When string `json:"when"`
	// After is the time in the state, in seconds, from which this is so.
	After float64 `json:"after,omitempty"`
	// A and B are where each brain goes; State itself where it stays.
	A       string  `json:"a"`
	B       string  `json:"b"`
	Example Example `json:"example"`
	// LineA and LineB are those of the transitions taken, or 0.
	LineA int `json:"line_a"`
	LineB int `json:"line_b"`
}

// A Script is a shortest run of ticks, from a fresh agent, that shows a
// difference: both brains can give the same actions on all but the last.
type Script struct {
	Ticks []Tick `json:"ticks"`
	// A and B are the odds on the last tick.
	A      Odds  `json:"a"`
	B      Odds  `json:"b"`
	LinesA []int `json:"lines_a"`
	LinesB []int `json:"lines_b"`
}

// A Tick is one step of a [Script].
type Tick struct {
	// When is the region in which Inputs is an example; empty for any inputs.
	When   string  `json:"when"`
	Inputs Example `json:"inputs"`
	// Result is how the previous action stands: running, success or failure.
	Result string  `json:"result"`
	Dt     float64 `json:"dt"`
	// Action is what both brains give; it is empty on the last tick.
	Action string `json:"action,omitempty"`
}

// NotCompared says what is left unproven, and why.
type NotCompared struct {
	Reason string `json:"reason"`
	LinesA []int  `json:"lines_a"`
	LinesB []int  `json:"lines_b"`
	// Budget says that more effort might settle it.
	Budget bool `json:"budget,omitempty"`
}
