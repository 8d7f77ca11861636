package main

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/report"
)

// comparing holds the flags of compare.
type comparing struct {
	*command
	options   compare.Options
	failUnder float64
	all       bool
}

func defineCompare(c *command) {
	c.Use = "compare A B [LOG...]"
	c.Short = "Show where two brains differ, and where play strays from the design"
	c.Long = `compare lists every region of input on which two brains choose differently,
and a short script for each difference that shows only in later steps. It says
"equivalent" only when that is proven.

With logs it ranks the regions by how much they were played, and replays the
design along the logs to name what changed: a moved threshold, changed odds, or a
branch too many or too few. The design may be A or B.`
	c.Example = `  learn compare data/soldier_states.tree data/soldier_tree.tree
  learn compare data/bandit.tree data/bandit_build.tree data/bandit_playtest.csv
  learn compare design.tree learned.json logs/ --fail-under 0.98
  learn compare design.tree learned.json --map names.txt --json`
	c.takes(2, 0, many)
	own, flags := &comparing{command: c}, c.Flags()
	c.jsonFlag("print the result as JSON")
	flags.BoolVar(&own.all, "all", false, "list every difference, not only the most played")
	flags.Float64Var(&own.failUnder, "fail-under", 0,
		"exit 1 if the agreement is under this `SHARE`; without a log, unless the brains are equivalent")
	c.mapFlag("pair names by this `FILE`, which has a line \"old = new\" for each")
	flags.StringVar((*string)(&own.options.Design), "design", "",
		"the `SIDE` to review against the logs, a or b (default: the one that was not learned)")
	flags.Float64Var(&own.options.Effort, "effort", 1, "do `N` times the usual work before giving up")
	c.reportFlags()
	c.readingFlags()
	c.brainRole, c.run = "a brain that is compared", own.compare
}

func (c *comparing) compare() (err error) {
	if !(c.failUnder >= 0 && c.failUnder <= 1) {
		return hint.With(fmt.Errorf("--fail-under %v is not a share from 0 to 1", c.failUnder), "for 98%, write 0.98")
	}
	c.options.NameA, c.options.NameB = shortNames(c.brain.path, c.other.path)
	if c.options.Rename, err = c.renames(c.brain.File, c.other.File); err != nil {
		return err
	}
	log, err := c.readShared()
	if err != nil {
		return err
	}
	result, err := compare.Brains(c.Context(), c.brain.Brain, c.other.Brain, log, c.options)
	if err != nil {
		return err
	}
	err = c.writeReports(report.Subject{
		Comparison: result, Log: log,
		Name: c.options.NameA, OtherName: c.options.NameB, File: c.brain.File, OtherFile: c.other.File,
	})
	if err != nil {
		return err
	}
	c.note(slices.Concat(result.Notes, result.Caveats)...)
	err = c.print(result, log, func() { c.comparison(result, c.options, c.all) })
	if err != nil || !c.Flags().Changed("fail-under") {
		return err
	}
	failure, err := result.Gate(c.failUnder)
	if failure == "" {
		return err
	}
	fmt.Fprintln(c.ErrOrStderr(), "learn: "+failure)
	return errCheckFailed
}

// readShared reads the logs for both brains, if there are any. It falls back on the inputs alone, which are
// enough to weigh differences.
func (c *comparing) readShared() (log *dataset.Table, err error) {
	if len(c.logs) == 0 {
		return nil, nil
	}
	if c.reading.Like, err = compare.Shared(c.brain.Brain, c.other.Brain, c.options); err != nil {
		return nil, err
	}
	c.reading.Rename, c.reading.Timeless = c.options.Rename, isTimeless(c.brain.Brain) && isTimeless(c.other.Brain)
	if log, err = c.readLogs(); err == nil || c.reading.Action != nil || slices.Contains(c.logs, "-") {
		return log, err
	}
	c.reading.EveryRow = true
	log, again := c.readLogs()
	if again != nil {
		return nil, err
	}
	c.note(fmt.Sprintf("%v; without actions, the log only weighs the differences", err))
	return log, nil
}

// shortNames returns what to call two files.
func shortNames(a, b string) (string, string) {
	switch {
	case a == b:
		return "A", "B"
	case filepath.Base(a) == filepath.Base(b):
		return a, b
	}
	return filepath.Base(a), filepath.Base(b)
}
