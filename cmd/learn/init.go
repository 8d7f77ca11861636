package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/playtree/playtree/cmd/learn/internal/outfile"
	"github.com/playtree/playtree/data"
)

func defineInit(c *command) {
	c.Use = "init DIR"
	c.Short = "Write the example brains and logs to DIR/data"
	c.Long = `Write the example brains and simulated logs to DIR/data, where the examples in
the help and the manual look for them. If that would replace a file that has other
contents, nothing is written.`
	c.Example = `  learn init try-playtree
  cd try-playtree
  learn train data/bandit_playtest.csv --against data/bandit.tree`
	c.takes(0, 1, 1)
	c.Flags().BoolVar(&c.files.Force, "force", false, "replace files that have other contents")
	c.run = func() error { return c.writeExamples(filepath.Join(c.Flags().Arg(0), "data")) }
}

// writeExamples leaves no checksums, so the examples count as somebody's work.
func (c *command) writeExamples(dir string) error {
	const advice = "choose another folder, or replace it with --force"
	kind := outfile.Kind("this example")
	if c.files.Force {
		kind = outfile.Any
	}
	names, _ := fs.Glob(data.Files, "*") // the pattern is valid
	examples := make([][]byte, len(names))
	for i, name := range names {
		path := filepath.Join(dir, name)
		examples[i], _ = data.Files.ReadFile(name) // it is embedded
		if old, _ := os.ReadFile(path); bytes.Equal(old, examples[i]) {
			continue
		}
		if err := c.files.Claim(path, kind, advice); err != nil {
			return err
		}
	}
	for i, name := range names {
		if err := outfile.Replace(filepath.Join(dir, name), examples[i]); err != nil {
			return err
		}
	}
	c.linef("Wrote %d files to %s. Try:", len(names), dir)
	c.linef("  learn train %s --against %s",
		filepath.Join(dir, "bandit_playtest.csv"), filepath.Join(dir, "bandit.tree"))
	return nil
}
