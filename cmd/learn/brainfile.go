package main

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/runtime"
)

// writeBrain saves a brain: in the shared runtime format where path ends in
// .json, and otherwise as .tree text.
func writeBrain(cmd *cobra.Command, path string, b *runtime.Brain) error {
	if strings.EqualFold(filepath.Ext(path), ".json") {
		return writeResult(cmd, path, b.JSON())
	}
	return writeResult(cmd, path, design.Print(b))
}
