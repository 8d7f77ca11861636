package main

import (
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/playtree/playtree/cmd/learn/internal/outfile"
	"github.com/playtree/playtree/runtime"
)

// checkFiles checks train's outputs. A learned brain may be learned again in
// place, with --like; a design may not be replaced.
func (t *training) checkFiles(cmd *cobra.Command, logs []string) error {
	used := filesOf(cmd).readsLogs(logs).reads("the design of --against", t.against.path).readsMap(t.against.mapFile)
	if t.options.Like != nil && !wasLearned(t.options.Like.Definition()) {
		used.reads("the design of --like", t.like)
	}
	return t.reports.check(used.writes("-o", t.output, outfile.Brain))
}

// leafNote is how the comment on a learned leaf begins.
var leafNote = regexp.MustCompile(`^\s*[\d,.]+ (row|rule|decision|choice|frame)s?\b`)

// wasLearned reports whether a brain is one tree that is named as train names
// it, or has train's comment in each of its states.
func wasLearned(def runtime.Definition) bool {
	if len(def.States) == 0 {
		return len(def.Trees) == 1 && def.Trees[0].Name == "learned"
	}
	return !slices.ContainsFunc(def.States, func(s runtime.State) bool { return !hasLeafNote(s.Body) })
}

func hasLeafNote(n runtime.Node) bool {
	return leafNote.MatchString(n.Note) || slices.ContainsFunc(n.Children, hasLeafNote) ||
		slices.ContainsFunc(n.Branches, func(b runtime.Branch) bool { return leafNote.MatchString(b.Note) || hasLeafNote(b.Body) })
}
