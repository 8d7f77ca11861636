package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/playtree/playtree/cmd/learn/internal/outfile"
	"github.com/playtree/playtree/design"
)

func newTableCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "table BRAIN",
		Short: "Print a brain's truth table as CSV",
		Long: `Print a brain's policy, the first action that a fresh agent takes, as a truth
table that "learn train --table" reads. "*" is any value, and "(none)" no action.`,
		Example: `  learn table data/coin_guard.tree -o guard.csv
  learn train --table guard.csv`,
		Args: needArgs(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := filesOf(cmd).reads("the brain itself", args[0]).writes("-o", output, outfile.TruthTable).check(); err != nil {
				return err
			}
			brain, err := loadBrain(cmd, args[0])
			if err != nil {
				return err
			}
			table, err := design.Table(brain)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return writeResult(cmd, output, table)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the table to this `FILE`")
	return cmd
}
