package main

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/playtree/playtree/cmd/learn/internal/outfile"
	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/report"
	"github.com/playtree/playtree/warehouse"
)

// training holds the flags of train. The command's brain is the design of --against, if there is one.
type training struct {
	*command
	options id3.Options
	against compare.Options
	like    string
	table   bool
}

// trained is what train found; with --json, it is what train prints.
type trained struct {
	Rows    int             `json:"rows"`
	Action  string          `json:"action"`
	Ignored []string        `json:"ignored"`
	Levels  []dataset.Level `json:"levels,omitempty"`
	*id3.Result
	// Tree is the brain as .tree text.
	Tree string `json:"tree"`
	// These come of --against. The design is side A.
	Findings   []compare.Finding   `json:"findings,omitzero"`
	Comparison *compare.Comparison `json:"comparison,omitempty"`

	// log is nil for a truth table.
	log *dataset.Table
}

func defineTrain(c *command) {
	c.Use = "train LOG..."
	c.Short = "Learn a small tree from logs of play"
	c.Long = `train learns a tree that takes the actions in the logs, and prints it as .tree
text, with how well it does on play that it did not learn from.

A log may be the raw frames of a game. train finds the distances, angles, targets
and timers that the code tested, the actions that last, combos, and whether actions
are logged late. It searches for the smallest tree, and rounds thresholds and odds.
If the log has a state column, it learns a tree for each state and the transitions
between them.

The first line under the tree says whether the brain explains the play exactly, up
to its dice, or only in part.`
	c.Example = `  learn train data/bandit_playtest.csv -o learned.json
  learn train data/bandit_playtest.csv --against data/bandit.tree --report out/report.html
  learn train logs/ --like data/bandit.tree -o learned.tree
  learn train play.csv --action move --max-leaves 12 --no-random
  learn train weather.arff --greedy --multiway --prune none`
	c.takes(0, 1, many)
	own := &training{command: c}
	c.outputFlag(outfile.Brain, "write the brain to this .json or .tree `FILE`")
	c.jsonFlag("print the result as JSON")
	c.Flags().StringVar(&c.brain.path, "against", "", "say where the play strays from this designed `BRAIN`")
	c.mapFlag("with --against, pair names by this `FILE` of lines \"old = new\"")
	c.reportFlags()
	own.learningFlags()
	c.readingFlags()
	c.checks(own.checkFlags)
	c.brainRole, c.run = "the design of --against", own.train
}

func (c *training) learningFlags() {
	flags, o := c.Flags(), &c.options
	flags.IntVar(&o.MaxLeaves, "max-leaves", 0, "give the best tree found of at most `N` leaves")
	flags.IntVar(&o.MaxDepth, "max-depth", 0, "ask at most `N` tests on the way to a leaf")
	flags.IntVar(&o.MinRows, "min-rows", 0, "keep at least `N` rows in each leaf")
	flags.Float64Var(&o.MinOdds, "min-odds", 0, "leave out of a leaf's dice any action with a lower `SHARE` "+
		"(default: 0.05, while such actions are a small part of the leaf)")
	flags.BoolVar(&o.NoRandom, "no-random", false, "give each leaf its likeliest action, and no dice")
	flags.BoolVar(&o.Balance, "balance", false,
		"show where each action is likeliest, however rare; a tree to read, not to play (implies --no-random)")
	flags.BoolVar(&o.Plain, "plain", false,
		"test only the log's own columns, against constants: no distances, timers, combos or lag")
	flags.BoolVar(&c.reading.Previous, "previous", false,
		"let the tree test the last action that ended, in place of writing combos as sequences")
	flags.StringVar(&c.like, "like", "", "keep this `BRAIN`'s declarations and their order")
	flags.BoolVar(&c.table, "table", false, "the rows are the rules of a truth table: reproduce each exactly")
	flags.BoolVar(&c.reading.Grid, "grid", false,
		"the file is a truth table with one input down the side and one along the top")
	flags.BoolVar(&o.Greedy, "greedy", false,
		"take the best split at each node, as ID3 and C4.5 do, with no look-ahead")
	c.choiceFlag((*string)(&o.Criterion), "criterion", "gain", "choose splits by `NAME`: gain or gain-ratio",
		"gain", "gain-ratio")
	flags.BoolVar(&o.Multiway, "multiway", false, "give each value of an enum its own branch")
	prunings := []string{"auto", "none", "pessimistic", "reduced-error", "cost-complexity"}
	c.choiceFlag((*string)(&o.Prune), "prune", "auto", "prune by `NAME`: "+wording.List(prunings, "or"), prunings...)
	flags.Uint64Var(&o.Seed, "seed", 0, "choose the held-out rows by this `N`")
}

func (c *training) checkFlags([]string) error {
	for _, name := range []string{"max-leaves", "max-depth"} {
		if flag := c.Flag(name); flag.Changed && flag.Value.String() == "0" {
			return c.misused("--%s must be at least 1; leave it out for no limit", name)
		}
	}
	if c.options.MinOdds == 0 && c.Flags().Changed("min-odds") {
		c.options.MinOdds = 1e-9 // the library takes 0 for its default
	}
	if c.brain.path == "" && c.mapFile != "" {
		return errors.New("--map pairs names with those of a design, so it needs --against")
	}
	return cmp.Or(checkBrainName(c.output), c.options.Check())
}

func (c *training) train() error {
	if err := c.prepare(); err != nil {
		return err
	}
	learn := c.learnPlay
	if c.table || c.reading.Grid {
		learn = c.learnRules
	}
	found, err := learn()
	if err != nil {
		return err
	}
	c.printNotes(found.Notes)
	found.Tree = string(design.Print(found.Brain))
	subject := report.Subject{Brain: found.Brain, Name: "the learned tree", Training: found.Result, Log: found.log}
	if c.brain.File != nil {
		if err := c.compare(&subject); err != nil {
			return err
		}
		found.Findings, found.Comparison = subject.Comparison.Findings, subject.Comparison
	}
	if err := c.writeReports(subject); err != nil {
		return err
	}
	if c.output != "" {
		if err := c.writeBrain(found.Brain); err != nil || c.output == "-" {
			return err
		}
	}
	return c.print(found, found.log, func() { c.printTrained(found) })
}

// prepare loads what the flags name, before any log is read.
func (c *training) prepare() (err error) {
	c.options.Also, c.reading.Timeless = c.reading.Use, c.options.Plain
	if c.like != "" {
		like, err := c.open(c.like)
		if err != nil {
			return err
		}
		c.options.Like, c.reading.Like = like.Brain, new(like.Brain.Definition())
	}
	if c.brain.File != nil {
		name := filepath.Base(c.brain.path)
		c.against = compare.Options{NameA: name, NameB: "the learned tree", Design: compare.SideA}
		c.against.Rename, err = c.renames(c.brain.File)
	}
	return err
}

func (c *training) learnPlay() (*trained, error) {
	log, err := c.readLogs()
	if err != nil {
		return nil, err
	}
	c.options.Progress = c.newStatusLine().show
	result, err := warehouse.Train(c.Context(), log, c.options)
	c.options.Progress("")
	if err != nil {
		return nil, err
	}
	found := &trained{Rows: log.Len(), Action: log.Action.Name, Levels: log.Levels, Result: result, log: log}
	unread := lists.Map(log.Ignored, func(column dataset.Ignored) string { return column.Name })
	found.Ignored = append(unread, result.Ignored...)
	return found, nil
}

func (c *training) learnRules() (*trained, error) {
	rules, err := dataset.ReadRules(c.Context(), c.logs, c.reading.Options)
	if err != nil {
		return nil, err
	}
	c.printNotes(rules.Notes)
	result, err := id3.TrainRules(c.Context(), rules, c.options)
	return &trained{Rows: len(rules.Rules), Action: rules.Action, Ignored: []string{}, Result: result}, err
}

// compare sets the design against the brain that a subject has learned, on its log as both need it.
func (c *training) compare(s *report.Subject) (err error) {
	s.Name, s.OtherName, s.File = c.against.NameA, c.against.NameB, c.brain.File
	s.Log, err = compare.Reread(c.Context(), c.brain.Brain, s.Brain, s.Log, c.logs, c.reading.Options, c.against)
	if err != nil {
		return err
	}
	if s.Comparison, err = compare.Brains(c.Context(), c.brain.Brain, s.Brain, s.Log, c.against); err == nil {
		c.note(s.Comparison.Caveats...)
	}
	return err
}
