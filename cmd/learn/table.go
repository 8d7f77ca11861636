package main

import (
	"fmt"

	"github.com/playtree/playtree/cmd/learn/internal/outfile"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

func defineTable(c *command) {
	c.Use = "table BRAIN"
	c.Short = "Print a brain's truth table as CSV"
	c.Long = `Print a brain's policy, the first action that a fresh agent takes, as a truth
table that "learn train --table" reads. "*" is any value, and "(none)" no action.`
	c.Example = `  learn table data/coin_guard.tree -o guard.csv
  learn train --table guard.csv`
	c.takes(1, 0, 0)
	c.outputFlag(outfile.Table, "write the table to this `FILE`")
	c.run = func() error {
		text, err := design.Table(c.brain.Brain)
		if err != nil {
			return fmt.Errorf("%s: %w", c.brain.path, err)
		}
		if omitted := omittedFromTable(c.brain.Brain.Definition()); omitted != nil {
			c.note("a table cannot hold " + wording.List(omitted, "or"))
		}
		return c.write(c.output, text)
	}
}

func omittedFromTable(def runtime.Definition) (omitted []string) {
	for _, in := range def.Inputs {
		if in.Type == runtime.TypeList {
			omitted = append(omitted, fmt.Sprintf("the list %s (what is worked out from it has columns)", in.Name))
		}
	}
	var lasting, sending []string
	for _, a := range def.Actions {
		if a.Lasts != nil {
			lasting = append(lasting, a.Name)
		}
		if a.Sends != nil {
			sending = append(sending, a.Name)
		}
	}
	if lasting != nil {
		omitted = append(omitted, `the "lasts" of `+wording.List(lasting, "and"))
	}
	if sending != nil {
		omitted = append(omitted, `the "sends" of `+wording.List(sending, "and"))
	}
	return omitted
}
