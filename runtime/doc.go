// Package runtime runs brains in a Go game. It stands on the standard library
// alone.
//
// Start with [Parse], which loads a brain from the shared JSON format. A [Brain]
// never changes, so any number of agents and goroutines can share one. Give each
// enemy an [Agent] and a [Blackboard], and call [Brain.Tick] once a frame. Ticks
// allocate nothing.
//
// Around that core:
//   - [Manager] queues actions by priority, and [Controller] joins a brain to one.
//   - [Brain.Explain] is a tick that also says why.
//   - [Brain.Adopt] carries an agent over to a new brain while the game runs.
//   - [Recorder] writes a log that "learn train" reads.
//
// Every brain and saved agent that a release wrote loads in all later ones.
package runtime
