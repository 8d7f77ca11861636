package main

import (
	"cmp"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/playtree/playtree/cmd/learn/internal/outfile"
	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/text/hint"
)

// A command is one of learn's, with all that commands share. A function such as [defineCheck] gives it its help,
// its flags and what it runs. Its PreRunE may check the flags, before any file is looked at.
type command struct {
	*cobra.Command
	// page is standard output or, where -o takes that, standard error.
	page
	// run is called once the outputs have been claimed and the brains opened.
	run func() error

	// brainArgs is how many arguments are brains. The rest are logs.
	brainArgs    int
	brain, other brainFile
	logs         []string
	// brainRole is what a refusal to replace one of the brains calls it. It is empty where they may be replaced.
	brainRole string

	output, mapFile, node string
	asJSON                bool
	// kind is that of output.
	kind    outfile.Kind
	files   outfile.Guard
	reading reading
	reports reporting
	gate    gate
}

// A brainFile is a BRAIN argument. Its File is nil until it has been opened.
type brainFile struct {
	*design.File
	path string
}

const (
	leafMapUsage = "say what the leaves of an editor's tree mean, by this `FILE`"
	logMapUsage  = "rename the log's columns and actions by this `FILE` of lines \"log's = brain's\""
)

func newCommand(define func(*command)) *cobra.Command {
	c := &command{Command: new(cobra.Command), brainRole: "the brain itself"}
	c.RunE = func(_ *cobra.Command, args []string) error { return c.execute(args) }
	flags := c.Flags()
	flags.SortFlags = false
	define(c)
	if c.brainArgs > 0 && flags.Lookup("map") == nil {
		c.mapFlag(leafMapUsage)
	}
	if flags.Lookup("map") != nil {
		flags.StringVar(&c.node, "node", "", "in a file with several editors' trees, read the one of this `NAME`")
	}
	if flags.Lookup("map") != nil || flags.Lookup("action") != nil {
		flags.StringVar(&c.reading.Encoding, "encoding", "", encodingUsage)
	}
	if flags.Lookup("output") != nil || flags.Lookup("report") != nil {
		flags.BoolVar(&c.files.Force, "force", false, "replace an output even if somebody wrote or changed it")
	}
	return c.Command
}

// many is no limit on the number of logs.
const many = math.MaxInt

// takes says that the arguments are so many brains, and then from least to most logs.
func (c *command) takes(brains, least, most int) {
	c.brainArgs = brains
	c.Args = func(_ *cobra.Command, args []string) error {
		switch logs := len(args) - brains; {
		case logs < least:
			return c.misused("too few arguments for %s", c.Name())
		case logs > most:
			return c.misused("unexpected argument %q", args[brains+most])
		}
		return nil
	}
}

// checks has a function check the flags, before any file is looked at.
func (c *command) checks(check func(args []string) error) {
	c.PreRunE = func(_ *cobra.Command, args []string) error { return check(args) }
}

func (c *command) jsonFlag(usage string) { c.Flags().BoolVar(&c.asJSON, "json", false, usage) }

func (c *command) mapFlag(usage string) { c.Flags().StringVar(&c.mapFile, "map", "", usage) }

func (c *command) outputFlag(kind outfile.Kind, usage string) {
	c.kind = kind
	c.Flags().StringVarP(&c.output, "output", "o", "", usage)
}

// choiceFlag adds a flag for which the shell offers some values.
func (c *command) choiceFlag(to *string, name, value, usage string, choices ...string) {
	c.Flags().StringVar(to, name, value, usage)
	offer := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	_ = c.RegisterFlagCompletionFunc(name, offer) // this fails only for a flag that does not exist
}

func (c *command) misused(format string, args ...any) error {
	return usageError(c.Command, fmt.Errorf(format, args...))
}

// usageError points from a mistake on the command line to the command's help.
func usageError(cmd *cobra.Command, err error) error {
	return hint.With(err, fmt.Sprintf("usage: %s; see \"%s --help\"", cmd.UseLine(), cmd.CommandPath()))
}

func (c *command) execute(args []string) (err error) {
	c.out, c.logs = c.OutOrStdout(), args[c.brainArgs:]
	if c.output == "-" {
		c.out = c.ErrOrStderr()
	}
	brains := []*brainFile{&c.brain, &c.other}
	for i, path := range args[:c.brainArgs] {
		brains[i].path = path
	}
	if err := cmp.Or(c.settleReading(), c.claimOutputs()); err != nil {
		return err
	}
	for i, b := range brains {
		if b.path == "" && i >= c.brainArgs {
			break
		}
		if b.File, err = c.open(b.path); err != nil {
			return err
		}
	}
	return c.run()
}

// open opens a brain, by the command's --encoding, --map and --node.
func (c *command) open(path string) (*design.File, error) {
	f, err := design.Open(path, design.Options{Encoding: c.reading.Encoding, Map: c.mapFile, Node: c.node})
	if err == nil {
		c.note(f.Notes...)
	}
	return f, err
}

// renames returns the pairs of names in the file of --map.
func (c *command) renames(brains ...*design.File) (map[string]string, error) {
	return compare.ReadMap(c.mapFile, c.reading.Encoding, brains...)
}
