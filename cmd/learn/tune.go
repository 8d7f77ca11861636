package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/cmd/learn/internal/outfile"
	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

func defineTune(c *command) {
	c.Use = "tune BRAIN LOG... [-o BRAIN]"
	c.Short = "Fit a design's thresholds and odds to play"
	c.Long = `tune rewrites the thresholds, times, counts and weights that the logs clearly contradict,
and leaves every other character of the design as it is. It suggests, and does not
apply, the one new branch that would help most. Without -o it only says what it
would change.

Tune when the logs are play to imitate. When they come from a build that has
strayed from the design, mend the build instead: eval says where.`
	c.Example = `  learn tune data/bandit.tree data/bandit_playtest.csv -o tuned.tree
  learn tune guard.tree expert_play/ -o guard.tree`
	c.takes(1, 1, many)
	c.outputFlag(outfile.Brain, "write the tuned brain to this `FILE`, in the design's own format")
	c.jsonFlag("print the result as JSON")
	c.mapFlag(logMapUsage)
	c.readingFlags()
	c.checks(func(args []string) error {
		if c.asJSON && c.output == "-" {
			return c.misused("--json and -o - both want standard output")
		}
		if extension(c.output) != extension(args[0]) {
			return checkBrainName(c.output)
		}
		c.kind = outfile.Any // such as an editor's file, or JavaScript with a tree in a string
		return nil
	})
	c.brainRole, c.run = "", c.tune
}

func (c *command) tune() error {
	log, err := c.readPlay()
	if err != nil {
		return err
	}
	tuned, err := compare.Tune(c.Context(), c.brain.Brain, log)
	if err != nil {
		return err
	}
	rewritten, err := c.brain.Rewrite(tuned.Brain.Definition())
	if err != nil {
		return err
	}
	tuned.Caveats = append(tuned.Caveats, asWritten(tuned.Changes, rewritten)...)
	c.note(tuned.Caveats...)
	if c.output != "" {
		if err := c.writeTuned(tuned.Brain, rewritten.Source); err != nil {
			return err
		}
	} else if len(tuned.Changes) > 0 {
		c.note("nothing was written; -o FILE saves the tuned brain")
	}
	return c.print(tuned, log, func() { c.tuning(tuned) })
}

// asWritten gives the changes as the file spells them: a weight of 12.5%, a wait of 300 ms.
// It returns a remark on each that the file does not hold.
func asWritten(changes []compare.Change, rewritten design.Rewritten) (remarks []string) {
	for i := range changes {
		c := &changes[i]
		at := slices.IndexFunc(rewritten.Changes, func(w design.Change) bool { return w.Number == c.Number })
		if at < 0 {
			continue
		}
		w := rewritten.Changes[at]
		if c.From, c.To = w.From, w.To; !w.Written {
			to, place := wording.Number(c.To), cmp.Or(w.Elsewhere, "its script, and in the map")
			remarks = append(remarks, fmt.Sprintf("%s is not in this file; set it to %s in %s", c.Name, to, place))
		}
	}
	return remarks
}

// writeTuned keeps the design's own format and text, unless the output's name asks for another.
func (c *command) writeTuned(tuned *runtime.Brain, text []byte) error {
	asked := map[string]design.Format{".tree": design.FormatTree, ".json": design.FormatJSON}[extension(c.output)]
	switch {
	case asked != "" && asked != c.brain.Format && extension(c.output) != extension(c.brain.path):
		return c.writeBrain(tuned)
	case outfile.Same(c.brain.path, c.output):
		return outfile.Replace(c.output, text) // it stays its author's work
	}
	return c.write(c.output, text)
}

func (p page) tuning(t *compare.Tuning) {
	before, after := wording.FinePercent(t.Before), wording.FinePercent(t.After)
	var rows table
	for _, c := range t.Changes {
		line, name := fmt.Sprintf("line %d:", c.Line), textIf(c.Kind == compare.ChangedOdds, "weight of ")+c.Name
		rows.add(line, name, wording.Number(c.From), "->", wording.Number(c.To), "("+c.Finding.Count()+")")
	}
	if rows == nil {
		p.linef("No changes: play contradicts no threshold and no weight. Agreement with play: %s.", before)
	} else {
		p.linef("%s:", wording.Counted(len(rows), "change"))
		p.indented().columns("<<><<<", rows)
		p.linef("Agreement with play: %s before, %s after.", before, after)
	}
	if s := t.Suggestion; s != nil {
		p.paragraph("The new branch that would help most, at line %d (%s; not applied):", s.Line, s.Count())
		for line := range strings.SplitSeq(s.Branch, "\n") {
			p.linef("  %s", line)
		}
	}
	if len(t.Left) > 0 {
		p.paragraph("What no number can mend:")
		p.findings(t.Left)
	}
}
