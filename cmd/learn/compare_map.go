package main

import (
	"github.com/spf13/cobra"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/design"
)

// readMap reads the file of --map, in the encoding of --encoding.
func readMap(cmd *cobra.Command, path string, brains ...*design.File) (map[string]string, error) {
	encoding, _ := cmd.Flags().GetString("encoding")
	return compare.ReadMap(path, encoding, brains...)
}
