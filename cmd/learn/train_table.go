package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3"
)

// learnRules is learn for --table and --grid. What it finds has no log.
func (t *training) learnRules(cmd *cobra.Command, paths []string) (*trained, error) {
	table, err := t.reading.readRules(cmd, paths)
	if err != nil {
		return nil, err
	}
	result, err := id3.TrainRules(cmd.Context(), table, t.options)
	if err != nil {
		return nil, err
	}
	printNotes(cmd, result.Notes)
	return &trained{
		Rows: len(table.Rules), Action: table.Action, Ignored: []string{},
		Result: result, Tree: string(design.Print(result.Brain)),
	}, nil
}

func printTrainedRules(out io.Writer, t *trained) {
	fmt.Fprintf(out, "%s\n# learned  %s, from %d rules; the tree follows %.4g%% of them\n# size     leaves %d, depth %d\n",
		t.Tree, inComment(t.Action), t.Rows, 100*t.Accuracy, t.Leaves, t.Depth)
}
