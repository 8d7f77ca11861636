package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playtree/playtree/cmd/learn/internal/outfile"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// importing holds the flags of import.
type importing struct {
	*command
	starterMap, recorder string
}

// imported is what import prints with --json.
type imported struct {
	Format       design.Format           `json:"format"`
	Opaque       []string                `json:"opaque"`
	Approximated []runtime.Approximation `json:"approximated"`
	Tree         string                  `json:"tree"`
}

func defineImport(c *command) {
	c.Use = "import FILE [--map F] [-o BRAIN]"
	c.Short = "Print an editor's tree as .tree text"
	c.Long = `import reads the tree of one of these editors. It keeps that editor's tick rules,
and lists each node for which it cannot.

  LimboAI            a .tres, or a Godot scene with a BTPlayer
  Beehave            a Godot scene
  Behavior Designer  a Unity .asset, .prefab or scene, with JSON serialization
  mistreevous        MDSL or JSON, or a .js or .ts file with MDSL in a string

Every command that takes a BRAIN takes such a file too, with the same --map, and
then names the editor's own nodes and lines. tune writes numbers back into it.

With no map, a condition is a bool input, and any other script an action.
--write-map starts a map, in which you can say what they test.`
	c.Example = `  learn import data/sentry.mdsl --write-map my.map --recorder recorder.mjs
  learn import data/sentry.mdsl --map data/sentry.map -o sentry.tree`
	c.takes(1, 0, 0)
	own, flags := &importing{command: c}, c.Flags()
	c.outputFlag(outfile.Brain, "write the brain to this .tree or .json `FILE`")
	c.mapFlag(leafMapUsage)
	flags.StringVar(&own.starterMap, "write-map", "",
		"write a map with a line for each kind of leaf to this new `FILE`")
	flags.StringVar(&own.recorder, "recorder", "",
		"write a script that logs the tree's play in the game to this `FILE`")
	c.jsonFlag("print the format, the opaque leaves, the approximated nodes and the text as JSON")
	c.checks(own.checkFlags)
	c.brainRole, c.run = "the editor's own file", own.convert
}

func (c *importing) checkFlags([]string) error {
	if c.asJSON && (c.output == "-" || c.starterMap == "-" || c.recorder == "-") {
		return c.misused("--json and - both want standard output")
	}
	if slices.Contains([]string{".tres", ".tscn", ".mdsl", ".asset", ".prefab", ".unity", ".ts"}, extension(c.output)) {
		return fmt.Errorf("%s: an imported brain is saved as .tree or .json", c.output)
	}
	return checkBrainName(c.output)
}

func (c *importing) convert() error {
	f := c.brain
	if !f.Format.IsEditor() {
		return hint.With(fmt.Errorf("%s: it is a brain already, not an editor's tree", f.path),
			"learn show prints it as .tree text")
	}
	if err := c.writeFiles(); err != nil {
		return err
	}
	approximated := append([]runtime.Approximation{}, f.Brain.Definition().Approximated...)
	result := imported{f.Format, append([]string{}, f.Opaque...), approximated, string(design.Print(f.Brain))}
	return c.print(result, nil, func() {
		for _, a := range approximated {
			path := filepath.Join(filepath.Dir(f.path), cmp.Or(a.File, filepath.Base(f.path)))
			c.note(fmt.Sprintf("%s:%d: %s is approximated: %s", path, a.Line, a.Node, a.Reason))
		}
		if len(f.Opaque) > 0 && c.starterMap == "" {
			c.note(fmt.Sprintf("no map explains %s: %s; --write-map FILE starts one",
				wording.Counted(len(f.Opaque), "script"), strings.Join(f.Opaque, ", ")))
		}
	})
}

func (c *importing) writeFiles() error {
	// A map is soon a designer's own work, so none is replaced.
	errMap := c.claim("--write-map", c.starterMap, outfile.Empty)
	if err := cmp.Or(errMap, c.claim("--recorder", c.recorder, outfile.Recorder)); err != nil {
		return err
	}
	if err := c.writeExtra(c.recorder, c.brain.Recorder); err != nil {
		return err
	}
	wantsBrain := c.output != "" || !c.asJSON && c.starterMap == "" && c.recorder == ""
	if err := c.writeExtra(c.starterMap, c.brain.StarterMap); err != nil || !wantsBrain {
		return err
	}
	return c.writeBrain(c.brain.Brain)
}

// writeExtra makes and writes a text, if there is a path for it.
func (c *importing) writeExtra(path string, makeText func() ([]byte, error)) error {
	if path == "" {
		return nil
	}
	text, err := makeText()
	if err != nil {
		return err
	}
	return c.write(path, text)
}
