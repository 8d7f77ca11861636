package main

import "github.com/playtree/playtree/design"

func defineShow(c *command) {
	c.Use = "show BRAIN"
	c.Short = "Print a brain as .tree text"
	c.Example = `  learn show learned.json
  learn show learned.json > learned.tree`
	c.takes(1, 0, 0)
	c.jsonFlag("print the shared runtime format")
	c.run = func() error {
		if c.asJSON {
			return c.write("-", c.brain.Brain.JSON())
		}
		return c.write("-", design.Print(c.brain.Brain))
	}
}
