package editor

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/lists"
)

// Above returns the folder of a file, and then each above it.
func Above(path string) (folders []string) {
	for dir := filepath.Dir(path); ; dir = filepath.Join(dir, "..") {
		if folders = append(folders, dir); Absolute(dir) == filepath.Dir(Absolute(dir)) {
			return folders
		}
	}
}

// Absolute returns a path from the root, where that can be told.
func Absolute(path string) string {
	abs, _ := filepath.Abs(path)
	return cmp.Or(abs, path)
}

// Exists reports whether there is an ordinary file at a path.
func Exists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Files lists the files down to so many folders under this one. It passes over the folders
// that are hidden or cannot be read.
func Files(folder string, depth int) (paths []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		switch path := filepath.Join(folder, entry.Name()); {
		case entry.IsDir() && depth > 0 && !strings.HasPrefix(entry.Name(), "."):
			paths = append(paths, Files(path, depth-1)...)
		case entry.Type().IsRegular() || Exists(path):
			paths = append(paths, path)
		}
	}
	return paths
}

var sharpComment = regexp.MustCompile(`(?s)("(?:\\.|[^"\\\n])*")|//[^\n]*|/\*.*?\*/`)

// CSharp returns such code without its comments.
func CSharp(code string) string { return sharpComment.ReplaceAllString(code, "$1") }

// Returns is what a script's tick function may return. Opaque stands for what is not spelled out.
type Returns struct{ Running, Failure, Opaque bool }

// Role returns what the script's leaves are. declared is what its base class says,
// which counts only where its tick function leaves that open.
func (r Returns) Role(declared Role) Role {
	switch {
	case r.Running:
		return Action
	case r.Opaque || declared == Condition:
		return declared
	case r.Failure:
		return Attempt
	}
	return Step
}

// Cycle spells the way from something that is open back to itself, or returns "" if it is not open.
func Cycle[T comparable](open []T, again T, name func(T) string) string {
	at := slices.Index(open, again)
	if at < 0 {
		return ""
	}
	names := lists.Map(append(slices.Clone(open[at:]), again), name)
	return strings.Join(lists.Without(names, []string{""}), " -> ")
}
