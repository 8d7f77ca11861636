package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/hint"
	"github.com/playtree/playtree/runtime"
)

// checkBrainName refuses to save a brain under a name that promises source code
// or a picture.
func checkBrainName(path string) error {
	exported := []string{".go", ".cs", ".h", ".hpp", ".cpp", ".gd", ".lua", ".js", ".mjs", ".svg", ".dot", ".mmd"}
	if slices.Contains(exported, strings.ToLower(filepath.Ext(path))) {
		return hint.With(fmt.Errorf("%s: a brain is saved as .tree or .json", path), `"learn export" turns that file into source code or a diagram`)
	}
	return nil
}

// writeBrain saves a brain: in the shared runtime format where path ends in
// .json, and otherwise as .tree text.
func writeBrain(cmd *cobra.Command, path string, b *runtime.Brain) error {
	if strings.EqualFold(filepath.Ext(path), ".json") {
		return writeResult(cmd, path, b.JSON())
	}
	return writeResult(cmd, path, design.Print(b))
}
