package core

// Hooks let a caller listen to a tick, and answer for its tests and its dice.
// Any of them may be nil.
type Hooks struct {
	// Ask is offered each test, and each part of one. If it knows the answer, the
	// test is not worked out, and its parts are not asked.
	Ask func(test int32) (answer, known bool)
	// Hear is told each answer, parts first, and returns the one that counts.
	Hear func(test int32, answer bool) bool
	// Pick chooses a Roll's child, by its position. tried has a bit for each
	// position that is used up, and some other child has a weight.
	Pick func(node int32, tried uint64) int
	// Length gives the length of a timer, in microseconds, or of a count.
	Length func(slot int32) int64
	// Tell hears of each event.
	Tell func(Event)
}

// An Event is one thing that happened in a tick.
type Event struct {
	Kind   EventKind
	Node   int32
	Result Result
	Exit   *Exit
	Write  *Write
}

// EventKind says what happened.
type EventKind uint8

// The events, each with the fields of [Event] that it uses.
const (
	FellBack  EventKind = iota // Node, a Series with RetryFallback, turns to its fallback
	Acted                      // Node, an Act, stands at Result
	Picked                     // Node was picked by its Roll
	Kept                       // Node is the pick of an earlier tick
	Wrote                      // Node has made Write
	Paused                     // Node, a Loop, waits for the next tick
	Moved                      // Exit is about to be taken
	Restarted                  // Node, a state's root, has ended and starts again
	Committed                  // a commit action goes on, so no node runs
)
