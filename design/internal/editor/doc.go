// Package editor holds what the importers of editors' trees share: files and places
// in them, the naming of leaves, blackboard variables, parallels, and the way back
// from a number to its bytes.
//
// Nothing that a file says of a node is dropped. It is part of a tick rule, or a setting
// ([Builder.Keep]), or the node is listed as approximated ([Builder.Approximate]).
//
// An importer lists the trees in a file, each as a [Found]. [Build] converts one of them.
package editor
