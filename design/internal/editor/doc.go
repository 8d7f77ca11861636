// Package editor holds what the importers of editors' trees share: files and places
// in them, the values that they hold, and the way back from a number to its bytes.
package editor
