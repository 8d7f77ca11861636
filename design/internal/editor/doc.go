// Package editor holds what the importers of editors' trees share: files and places
// in them, the naming of leaves, blackboard variables, parallels, and the way back
// from a number to its bytes.
//
// An importer is a function that tells a [Builder] of each node. [Build] runs it.
package editor
