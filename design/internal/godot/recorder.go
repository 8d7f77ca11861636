package godot

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
)

//go:embed recorder.gd
var recorder string

// Recorder returns a script that logs a tree's play. It is the part that writes rows,
// a table of the nodes to watch, and watcher: an editor's way to hear of their ticks.
func Recorder(tree *editor.Tree, watcher string) string {
	var table strings.Builder
	fmt.Fprintf(&table, "const TREE := %s\nconst PROBES := {\n", Quote(tree.Trees[0].Name))
	for _, p := range tree.Probes {
		fmt.Fprintf(&table, "\t%s: [%s, %s", Quote(p.Address), Quote(string(p.Kind)), Quote(p.Name))
		if p.Key != "" {
			otherwise := p.Default.String()
			if p.Default.Kind == editor.String {
				otherwise = Quote(otherwise)
			}
			fmt.Fprintf(&table, ", %s, %s", Quote(p.Key), otherwise)
		}
		table.WriteString("],\n")
	}
	return strings.Replace(recorder, "const PROBES := {\n", table.String(), 1) + "\n\n" + watcher
}
