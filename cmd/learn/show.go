package main

import (
	"github.com/spf13/cobra"

	"github.com/playtree/playtree/design"
)

func newShowCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "show BRAIN",
		Short: "Print a brain as .tree text",
		Example: `  learn show learned.json
  learn show learned.json > learned.tree`,
		Args: needArgs(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			brain, err := loadBrain(cmd, args[0])
			if err != nil {
				return err
			}
			if asJSON {
				return writeResult(cmd, "", brain.JSON())
			}
			return writeResult(cmd, "", design.Print(brain))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the shared runtime format")
	return cmd
}
