package main

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playtree/playtree/cmd/learn/internal/outfile"
	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// tuning holds the flags of tune.
type tuning struct {
	reading         reading
	output, mapFile string
	asJSON          bool
}

func newTuneCommand() *cobra.Command {
	var t tuning
	cmd := &cobra.Command{
		Use:   "tune BRAIN LOG... [-o BRAIN]",
		Short: "Fit a design's thresholds and odds to play",
		Long: `tune rewrites the thresholds, times and weights that the logs clearly contradict,
and leaves every other character of the design as it is. It suggests, and does not
apply, the one new branch that would help most. Without -o it only says what it
would change.

Tune when the logs are play to imitate. When they come from a build that has
strayed from the design, mend the build instead: eval says where.`,
		Example: `  learn tune data/bandit.tree data/bandit_playtest.csv -o tuned.tree
  learn tune guard.tree expert_play/ -o guard.tree`,
		Args: needArgs(2, -1),
		RunE: t.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&t.output, "output", "o", "", "write the tuned brain to this .tree or .json `FILE`")
	flags.BoolVar(&t.asJSON, "json", false, "print the result as JSON")
	flags.StringVar(&t.mapFile, "map", "", logMapUsage)
	t.reading.addFlags(cmd)
	return cmd
}

func (t *tuning) run(cmd *cobra.Command, args []string) error {
	if t.asJSON && t.output == "-" {
		return usageError(cmd, errors.New("--json and -o - both want standard output"))
	}
	if err := checkBrainName(t.output); err != nil {
		return err
	}
	// The brain is not listed as read, since it may be tuned in place.
	if err := filesOf(cmd).readsLogs(args[1:]).readsMap(t.mapFile).writes("-o", t.output, outfile.Brain).check(); err != nil {
		return err
	}
	brain, log, err := readWithBrain(cmd, &t.reading, t.mapFile, args)
	if err != nil {
		return err
	}
	tuned, err := compare.Tune(cmd.Context(), brain, log)
	if err != nil {
		return err
	}
	weightsAsWritten(args[0], tuned)
	for _, text := range tuned.Caveats {
		note(cmd, text)
	}
	p := &page{out: cmd.OutOrStdout()}
	if t.output == "-" {
		p.out = cmd.ErrOrStderr()
	}
	if t.output != "" {
		if err := t.write(cmd, args[0], tuned); err != nil {
			return err
		}
	} else if len(tuned.Changes) > 0 {
		note(cmd, "nothing was written; -o FILE saves the tuned brain")
	}
	if t.asJSON {
		return printJSON(cmd, tuned)
	}
	printTuning(p, tuned)
	return nil
}

// weightsAsWritten gives changed weights as the design's text spells them. A brain
// holds whole numbers, so that 0.25 or 12.5% are scaled there.
func weightsAsWritten(source string, tuned *compare.Tuning) {
	before, err := os.ReadFile(source)
	if err != nil {
		return
	}
	after, err := design.Rewrite(before, tuned.Brain.Definition())
	if err != nil {
		return // the design is JSON
	}
	for i := range tuned.Changes {
		if c := &tuned.Changes[i]; c.Kind == compare.ChangedOdds {
			from, wasFound := weightOn(before, c.Line)
			if to, isFound := weightOn(after, c.Line); wasFound && isFound {
				c.From, c.To = from, to
			}
		}
	}
}

// weightOn returns the weight that starts a line of .tree text.
func weightOn(text []byte, line int) (float64, bool) {
	lines := strings.Split(string(text), "\n")
	if line < 1 || line > len(lines) {
		return 0, false
	}
	head, _, _ := strings.Cut(lines[line-1], ":")
	weight, err := strconv.ParseFloat(strings.Trim(head, " \t%"), 64)
	return weight, err == nil
}

// write keeps the design's own text wherever the output is spelled as it was.
func (t *tuning) write(cmd *cobra.Command, source string, tuned *compare.Tuning) error {
	src, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	_, notText := design.Parse(source, src)
	switch toJSON := strings.EqualFold(filepath.Ext(t.output), ".json"); {
	case notText == nil && !toJSON:
		if src, err = design.Rewrite(src, tuned.Brain.Definition()); err != nil {
			return err
		}
	case !toJSON || len(tuned.Changes) > 0 || !isJSON(src):
		return writeBrain(cmd, t.output, tuned.Brain)
	}
	return writeResult(cmd, t.output, src)
}

func isJSON(src []byte) bool {
	_, err := runtime.Parse(src)
	return err == nil
}

func printTuning(p *page, t *compare.Tuning) {
	if len(t.Changes) == 0 {
		p.linef("No changes: play contradicts no threshold and no weight. Agreement with play: %s.", wording.FinePercent(t.Before))
	} else {
		p.linef("%s:", wording.Counted(len(t.Changes), "change"))
		var rows [][]string
		for _, c := range t.Changes {
			name := c.Name
			if c.Kind == compare.ChangedOdds {
				name = "weight of " + name
			}
			rows = append(rows, []string{wording.Lines([]int{c.Line}, 1) + ":", name, wording.Number(c.From), "->", wording.Number(c.To), "(" + wording.Counted(c.Rows, "row") + ")"})
		}
		p.table("  ", "<<><<<", rows)
		p.linef("Agreement with play: %s before, %s after.", wording.FinePercent(t.Before), wording.FinePercent(t.After))
	}
	if s := t.Suggestion; s != nil {
		p.linef("")
		p.linef("The new branch that would help most, at line %d (%s; not applied):", s.Line, wording.Counted(s.Rows, "row"))
		for line := range strings.SplitSeq(s.Branch, "\n") {
			p.linef("  %s", line)
		}
	}
	if len(t.Left) > 0 {
		p.linef("")
		p.linef("What no number can mend:")
		printFindings(p, t.Left)
	}
}
