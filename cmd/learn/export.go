package main

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playtree/playtree/cmd/learn/internal/outfile"
	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/export"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// A target is a value of --to.
type target struct {
	name string
	kind outfile.Kind
	// extensions choose the target where --to is not given, and aliases are what people may try instead of
	// the name. Both are words between spaces.
	extensions, aliases string
	about               string
}

var targets = []target{
	{"csharp", outfile.Source, ".cs", "c# unity", "Unity, Godot .NET"},
	{"cpp", outfile.Source, ".h .hpp", "c++ unreal", "Unreal, custom engines (one header)"},
	{"gdscript", outfile.Source, ".gd", "godot", "Godot 3 and 4"},
	{"lua", outfile.Source, ".lua", "luau love defold roblox", "LÖVE, Defold, Roblox"},
	{"js", outfile.Source, ".js .mjs", "javascript typescript ts", "web games (an ES module)"},
	{"python", outfile.Source, ".py", "pygame gymnasium", "pygame, Gymnasium, notebooks"},
	{"go", outfile.Source, ".go", "golang ebitengine", "Ebitengine, servers"},
	{"tuning", outfile.Tuning, ".tuning", "numbers", "the brain's numbers, which that code can load while it runs"},
	{"json", outfile.Brain, ".json", "", "the shared runtime format"},
	{"tree", outfile.Brain, ".tree", "", ".tree text"},
	{"sql", outfile.Source, ".sql", "trino postgres postgresql", "the likeliest action, for Trino or PostgreSQL"},
	{"svg", outfile.Diagram, ".svg", "png diagram", "a diagram; needs no Graphviz"},
	{"dot", outfile.Diagram, ".dot .gv", "graphviz", "a diagram for Graphviz"},
	{"mermaid", outfile.Diagram, ".mmd .mermaid", "", "a diagram for Markdown"},
}

func (t target) helpLine() string { return fmt.Sprintf("  %-9s %s\n", t.name, t.about) }

var targetNames = lists.Map(targets, func(t target) string { return t.name })

// exporting holds the flags of export.
type exporting struct {
	*command
	target, layout  string
	strip, withTest bool
	source          export.SourceOptions
}

func defineExport(c *command) {
	c.Use = "export BRAIN [LOG...] --to TARGET [-o FILE]"
	c.Short = "Write a brain as source code for an engine, as a diagram, or in another format"
	c.Long = `Write a brain as one file of source code that needs no library and acts as
"learn play" does, roll for roll. Its header comment says how to call it.

Targets:
` + strings.Join(lists.Map(targets, target.helpLine), "") + `
Given logs, a diagram shows how many rows went along each edge.
Without --to, the extension of the output file chooses.`
	c.Example = `  learn export data/bandit.tree --to csharp -o Bandit.cs
  learn export data/bandit.tree -o bandit.h --name Game.Bandit --recorder
  learn export data/bandit.tree -o bandit.lua --with-test
  learn export data/bandit.tree --to tuning -o bandit_tuning.txt
  learn export data/bandit.tree --to json --strip -o bandit.json
  learn export data/bandit.tree data/bandit_playtest.csv -o bandit.svg --layout outline`
	c.takes(1, 0, many)
	own, flags := &exporting{command: c}, c.Flags()
	c.choiceFlag(&own.target, "to", "", "the `TARGET`: "+strings.Join(targetNames, ", "), targetNames...)
	c.outputFlag(outfile.Source, "write to `FILE` instead of standard output")
	flags.StringVar(&own.source.Name, "name", "",
		"the `NAME` of the class, namespace or package (default: from the file's name)")
	flags.StringSliceVar(&own.source.Globals, "godot-global", nil,
		"keep clear of this global class `NAME`; not needed where FILE is inside the Godot project")
	flags.BoolVar(&own.source.Recorder, "recorder", false, "add a function that returns a tick as a line of a log")
	flags.BoolVar(&own.withTest, "with-test", false, "also write, beside FILE, a program that checks it in your engine")
	flags.BoolVar(&own.strip, "strip", false, "leave out lines, comments, and the names of constants and trees")
	c.choiceFlag(&own.layout, "layout", "", "the `LAYOUT` of a diagram: flow (the default) or outline",
		"flow", "outline")
	c.readingFlags()
	c.checks(own.checkFlags)
	c.run = own.export
}

func (c *exporting) chooseTarget() error {
	given := strings.ToLower(c.target)
	advice := hint.DidYouMean(given, targetNames)
	for _, t := range targets {
		if t.name == given || given == "" && cell.OneOf(extension(c.output), t.extensions) {
			c.target, c.kind = t.name, t.kind
			return nil
		}
		if cell.OneOf(given, t.aliases) || cell.OneOf("."+given, t.extensions) {
			advice = fmt.Sprintf("did you mean %q?", t.name)
		}
	}
	names := strings.Join(targetNames, ", ")
	if given == "" {
		return hint.With(errors.New("no target is given"), "add --to, with one of "+names)
	}
	return hint.With(fmt.Errorf("unknown target %q", c.target), strings.TrimSpace(advice+" the targets are "+names))
}

func (c *exporting) checkFlags(args []string) error {
	if err := c.chooseTarget(); err != nil {
		return err
	}
	for _, flag := range []string{"name", "recorder", "with-test"} {
		if c.Flags().Changed(flag) && export.Language(c.target).Extension() == "" {
			return c.misused("--%s is for source code, and not for --to %s", flag, c.target)
		}
	}
	switch {
	case c.source.Globals != nil && c.target != "gdscript":
		return c.misused("--godot-global is for GDScript, and not for --to %s", c.target)
	case c.withTest && !isFile(c.output):
		return hint.With(errors.New("--with-test writes two files"), "add -o FILE; the test program goes beside it")
	case c.layout != "" && c.kind != outfile.Diagram:
		return c.misused("--layout is for diagrams, and not for --to %s", c.target)
	case len(args) > 1 && c.kind != outfile.Diagram:
		return c.misused("unexpected argument %q: only diagrams take logs", args[1])
	}
	return nil
}

func (c *exporting) export() (err error) {
	brain := c.brain.Brain
	if c.strip {
		brain = brain.Strip()
	}
	var text []byte
	switch c.target {
	case "json":
		text = brain.JSON()
	case "tree":
		text = design.Print(brain)
	case "tuning":
		text = export.Tuning(brain)
	case "sql":
		text, err = export.SQL(brain)
	case "svg", "dot", "mermaid":
		text, err = c.diagram(brain)
	default:
		text, err = c.code(brain)
	}
	if err != nil {
		return err
	}
	return c.write(c.output, text)
}

// code returns a brain's source code. It writes the test program first: if that fails, the game's own file
// is as it was.
func (c *exporting) code(brain *runtime.Brain) ([]byte, error) {
	lang, name := export.Language(c.target), filepath.Base(c.brain.path)
	c.source.File = strings.TrimSuffix(name, filepath.Ext(name)) + lang.Extension()
	if isFile(c.output) {
		c.source.File = filepath.Base(c.output)
	}
	if lang == export.GDScript && isFile(c.output) {
		c.source.Globals = append(c.source.Globals, export.GodotGlobals(c.output)...)
	}
	if slices.Contains(c.source.Globals, "Inputs") {
		c.note("the Godot project has its own Inputs, so the brain's class of inputs has another name; " +
			"the top of the script shows it")
	}
	code, err := export.Source(brain, lang, c.source)
	if err != nil || !c.withTest {
		return code, err
	}
	name, test, err := export.SourceTest(brain, lang, c.source)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(filepath.Dir(c.output), name)
	if err := c.files.Claim(path, outfile.Source, "move that file, or give -o another name"); err != nil {
		return nil, err
	}
	if err = c.write(path, test); err == nil {
		c.note("the test program is " + path)
	}
	return code, err
}

func (c *exporting) diagram(brain *runtime.Brain) ([]byte, error) {
	opts := export.DiagramOptions{Layout: export.Layout(c.layout)}
	if len(c.logs) > 0 {
		log, err := c.readInputs()
		if err != nil {
			return nil, err
		}
		if brain, err = replay.WithLines(brain); err != nil {
			return nil, err
		}
		if opts.Traffic, err = compare.Traffic(c.Context(), brain, log); err != nil {
			return nil, err
		}
	}
	text, err := export.Diagram(brain, export.DiagramFormat(c.target), opts)
	// No label of Mermaid holds an arrow: its ">" would be an entity.
	const mostEdges, mostText = 500, 50_000
	edges := bytes.Count(text, []byte("->")) + bytes.Count(text, []byte("==>"))
	if c.target == "mermaid" && (edges > mostEdges || len(text) > mostText) {
		c.warn(fmt.Sprintf("the diagram has %d edges and %d characters, "+
			"and by default Mermaid draws at most %d and %d; --to svg has no limit",
			edges, len(text), mostEdges, mostText))
	}
	return text, err
}
