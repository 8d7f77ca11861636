package main

import (
	"cmp"

	"github.com/playtree/playtree/design"
)

func defineCheck(c *command) {
	c.Use = "check BRAIN"
	c.Short = "Find dead branches, gaps and unused inputs"
	c.Long = `Find likely mistakes in a brain, each with its line:

  - a branch, step, transition or state that can never be reached
  - inputs on which nothing is chosen, with an example
  - an input, a tree or an action's properties that nothing uses
  - a loop that can never hand out an action
  - an "if" with no "else" that would cut a sequence short

The exit status is 1 if there are any.`
	c.Example = "  learn check data/bandit.tree"
	c.takes(1, 0, 0)
	c.jsonFlag("print the findings as JSON")
	c.run = c.check
}

func (c *command) check() error {
	findings := append([]design.Finding{}, design.Check(c.brain.Brain)...)
	err := c.print(map[string][]design.Finding{"findings": findings}, nil, func() {
		for _, f := range findings {
			if f.Node != "" {
				f.Message = f.Node + ": " + f.Message
			}
			c.linef("%s:%d: %s", cmp.Or(f.File, c.brain.path), f.Line, f.Message)
		}
		if len(findings) == 0 {
			c.linef("%s: no findings", c.brain.path)
		}
	})
	if err == nil && len(findings) > 0 {
		return errCheckFailed
	}
	return err
}
