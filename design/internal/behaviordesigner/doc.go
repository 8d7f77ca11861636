// Package behaviordesigner imports the trees of Behavior Designer 1, for Unity, where they
// are saved as JSON inside Unity's YAML.
//
// The tick rules are those of its documentation and of its tasks' own descriptions, with the
// Behavior Manager's defaults: a tick a frame, and no task twice in one. Unity has not run them.
//
// Start with [Trees].
package behaviordesigner
