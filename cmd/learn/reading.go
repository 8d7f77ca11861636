package main

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// reading holds the flags that say how to read logs. A command sets the options
// that have no flag here, such as EveryRow and Like, itself.
type reading struct {
	dataset.Options
	where, separator, decimal string
	noHeader                  bool
}

const encodingUsage = "the `NAME` of the encoding of text that is not UTF-8, such as windows-1252"

func (c *command) readingFlags() {
	f, r := c.Flags(), &c.reading
	f.StringSliceVar(&r.Action, "action", nil,
		"the action `COL` (a name, or a position from 1), or several buttons or axes: up,down,fire")
	f.StringSliceVar(&r.Ignore, "ignore", nil, "leave out `COL,...`")
	f.StringSliceVar(&r.Use, "use", nil,
		"take `COL,...` as inputs, though they look like ids, counters, outcomes or personal data")
	f.StringSliceVar(&r.Enum, "enum", nil, "read `COL,...` as enums, though they hold numbers")
	f.StringVar(&r.Episode, "episode", "", "the `COL` that marks episodes")
	f.StringVar(&r.Agent, "agent", "", "the `COL` that tells interleaved agents apart")
	f.StringVar(&r.State, "state", "", "the `COL` that holds the agent's state")
	f.StringVar(&r.Time, "time", "", "the `COL` that holds the time, which gives dt")
	f.StringVar(&r.Dt, "dt", "", "the `COL` that holds the time since the agent's previous row")
	f.StringVar(&r.TimeUnit, "time-unit", "", "the `UNIT` of the time or of dt: s, ms, us, ns or ticks")
	f.StringVar(&r.Weight, "weight", "", "the `COL` that says how many rows each stands for")
	f.StringVar(&r.where, "where", "",
		"use only the rows on which a `TEST` in the .tree language holds: 'won and build == 42'")
	f.IntVar(&r.Sample, "sample", 0, "keep at most `N` rows, in whole episodes or long runs")
	f.BoolVar(&r.SkipBadRows, "skip-bad-rows", false, "count and skip the rows that cannot be read")
	f.StringVar(&r.Sheet, "sheet", "", "the `SHEET` of a workbook, by name or position")
	f.StringVar(&r.separator, "separator", "", "the `CHAR` between fields, or tab or space")
	f.StringVar(&r.decimal, "decimal", "", "the decimal `MARK`: point or comma")
	f.IntVar(&r.HeaderLine, "header-line", 0, "the `LINE` that names the columns")
	f.BoolVar(&r.noHeader, "no-header", false, "the first line is a row; columns are column1, column2, ...")
	f.StringArrayVar(&r.Missing, "missing", nil, "also read `TEXT` as a missing value (may be repeated)")
	f.BoolVar(&r.KeepCase, "keep-case", false, "keep values apart that differ only in case")
	c.MarkFlagsMutuallyExclusive("header-line", "no-header")
}

// settleReading completes the options from the flags that are not options themselves.
func (c *command) settleReading() (err error) {
	r := &c.reading
	r.Stdin, r.Parse = c.InOrStdin(), design.Parse
	if r.HeaderLine < 0 {
		return c.misused("--header-line %d: lines count from 1", r.HeaderLine)
	}
	if r.where != "" {
		r.Where = design.Filter(r.where)
	}
	if r.noHeader {
		r.HeaderLine = dataset.NoHeader
	}
	if r.Separator, err = character("--separator", r.separator); err == nil {
		r.Decimal, err = character("--decimal", r.decimal)
	}
	return err
}

// character reads a flag's value that is one character, or the name of one.
func character(flag, text string) (byte, error) {
	named := map[string]byte{
		"": 0, "tab": '\t', `\t`: '\t', "space": ' ',
		"comma": ',', "semicolon": ';', "pipe": '|', "point": '.', "dot": '.',
	}
	if c, ok := named[text]; ok {
		return c, nil
	}
	if len(text) != 1 {
		return 0, hint.With(fmt.Errorf("%s %q is not one character", flag, text),
			"these have names too: comma, point, semicolon, pipe, tab, space")
	}
	return text[0], nil
}

// readLogs reads the command's logs, and prints the notes.
func (c *command) readLogs() (*dataset.Table, error) {
	opts, status := c.reading.Options, c.newStatusLine()
	opts.Status = status.show
	opts.Progress = func(done, total int64) {
		if total > 0 {
			status.show(fmt.Sprintf("reading: %d%% of %d MB", 100*done/total, total>>20))
		} else {
			status.show(fmt.Sprintf("reading: %d MB", done>>20))
		}
	}
	log, err := dataset.Read(c.Context(), c.logs, opts)
	status.show("")
	if err == nil {
		c.printNotes(log.Notes)
	}
	return log, err
}

// readInputs reads the brain's inputs from the logs, and no others.
func (c *command) readInputs() (*dataset.Table, error) {
	c.reading.Brain, c.reading.Timeless = new(c.brain.Brain.Definition()), isTimeless(c.brain.Brain)
	return c.readLogs()
}

// readPlay reads all of the logs' columns, under the brain's names.
func (c *command) readPlay() (log *dataset.Table, err error) {
	if c.reading.Rename, err = c.renames(c.brain.File); err != nil {
		return nil, err
	}
	c.reading.Like, c.reading.Timeless = new(c.brain.Brain.Definition()), isTimeless(c.brain.Brain)
	return c.readLogs()
}

// isTimeless reports whether a brain measures no time.
func isTimeless(b *runtime.Brain) bool {
	isTimer := func(s core.Slot) bool {
		return s.Kind == core.Deadline || s.Kind == core.Entered || s.Kind == core.Moment
	}
	isAge := func(r core.Reading) bool { return r.Kind == core.Age }
	l := lowering.Of(b)
	return !slices.ContainsFunc(l.Slots, isTimer) && !slices.ContainsFunc(l.Readings, isAge) && l.Def.Delay == 0
}
