package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/playtree/playtree/design"
)

func newCheckCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check BRAIN",
		Short: "Find dead branches, gaps and unused inputs",
		Long: `Find likely mistakes in a brain, each with its line:

  - a branch, step, transition or state that can never be reached
  - inputs on which nothing is chosen, with an example
  - an input, a tree or an action's properties that nothing uses
  - a loop that can never hand out an action
  - an "if" with no "else" that would cut a sequence short

The exit status is 1 if there are any.`,
		Example: "  learn check data/bandit.tree",
		Args:    needArgs(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			brain, err := loadBrain(cmd, args[0])
			if err != nil {
				return err
			}
			findings := append([]design.Finding{}, design.Check(brain)...)
			if asJSON {
				err = printJSON(cmd, struct {
					Findings []design.Finding `json:"findings"`
				}{findings})
			} else {
				printChecked(cmd, args[0], findings)
			}
			if err == nil && len(findings) > 0 {
				return errCheckFailed
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the findings as JSON")
	return cmd
}

func printChecked(cmd *cobra.Command, path string, findings []design.Finding) {
	for _, f := range findings {
		if f.Node != "" {
			f.Message = f.Node + ": " + f.Message
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s:%d: %s\n", cmp.Or(f.File, path), f.Line, f.Message)
	}
	if len(findings) == 0 {
		fmt.Fprintf(cmd.OutOrStdout(), "%s: no findings\n", path)
	}
}
