// Package replay follows a brain along the lives in a log.
//
// A log does not say how the dice fell, often not how actions ended, and it is never
// quite exact. So the agent's memory is the hidden state of a Markov model, and a
// [Follower] is a beam search over it: it keeps each memory that fits the rows so far,
// with its odds, and hands out one path through them. Where two paths fit equally well
// it draws one by their odds, so that the rolls along the path are an unbiased sample.
//
// A test whose answer the log cannot tell is guessed: both answers are followed, and
// neither is evidence. That is so of a test on memory from before a life was picked up, of
// a timer in a log without a clock, and of a value that changed within an editor's step.
//
// A row that no tick gives has a [Fault]. The ordinary faults of logging cost little.
// After the others the search goes on from where the agent most likely is.
//
// Call [NewPlay], then [Gather] with a [Model] of the brain. Package scores does that for a
// brain as it stands.
//
// Glossary:
//
//   - frame: a row, with what is known of its time and of the action before it.
//   - decision: a frame on which an action or a state begins.
//   - stretch: a life, or successive rows of one.
//   - way: one course of a tick, with each roll and each guess settled.
//   - stall: a frame on which the game is taken not to have ticked the brain.
package replay
