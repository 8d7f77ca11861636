// Package shareddata finds files for tests and benchmarks: the project's own,
// and the public logs that are kept beside the checkout, in ../shared/data.
package shareddata

import (
	"os"
	"path/filepath"
	"testing"
)

// start is where the test began, before any change of folder.
var start, _ = os.Getwd()

// Root returns the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatalf("no go.mod above %s", start)
	return ""
}

// Path returns the path of a public file such as "classic/iris.arff", and
// skips the test where the folder is absent.
func Path(t testing.TB, name string) string {
	t.Helper()
	dir := filepath.Join(Root(t), "..", "shared", "data")
	if _, err := os.Stat(dir); err != nil {
		t.Skip("the public logs are not in ../shared/data")
	}
	return filepath.Join(dir, filepath.FromSlash(name))
}
