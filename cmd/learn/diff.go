package main

import (
	"fmt"
	"strings"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/report"
)

func defineDiff(c *command) {
	c.Use = "diff LOG LOG | LOG... --by COL"
	c.Short = "Say where two playtests choose differently in like situations"
	c.Long = `diff compares two logs, A and B, or the parts of a log that one column tells apart.
It needs no tree. A finding is a situation in which the sets choose differently.
Meeting other situations is listed beside the findings, and fails no gate.

The evidence is counted in sessions, or in players where a column names them. Each
set needs at least five, and a dozen is better.

As a gate, --fail-on-findings exits 1 on any finding that --accept does not list.`
	c.Example = `  learn diff last_week/ this_week/ --report changes.html
  learn diff playtest.csv --by won`
	c.takes(0, 1, many)
	var split dataset.Split
	c.Flags().StringVar(&split.By, "by", "", "compare the rows by their value in `COL`, such as won or build")
	c.Flags().StringVar(&split.Player, "player", "", "the `COL` that names who played, or the session")
	c.jsonFlag("print the result as JSON")
	c.mapFlag("rename columns and actions by this `FILE` of lines \"old = new\"")
	c.gateFlags()
	c.reportFlags()
	c.readingFlags()
	c.run = func() error { return c.diff(split) }
}

func (c *command) diff(split dataset.Split) (err error) {
	if c.reading.Rename, err = c.renames(); err != nil {
		return err
	}
	sets, err := dataset.ReadSets(c.Context(), c.logs, split, c.reading.Options)
	if err != nil {
		return err
	}
	c.printNotes(sets.Notes)
	found, err := compare.Diff(c.Context(), sets)
	if err != nil {
		return err
	}
	digest := &report.Digest{Title: "How the play differs", Verdict: contrastVerdict(found)}
	subject := report.Subject{
		Digest: digest, Review: &compare.Review{Findings: found.Findings, Caveats: found.Caveats},
		Brain: found.Brain, Name: "the learned tree", Log: found.Log,
	}
	for i, set := range found.Sets {
		if sets.By == "" {
			set.Name += " is " + logName(c.logs[i])
			subject.LogName = logName(c.logs[0]) + " and " + logName(c.logs[1])
		}
		sessions, choices := wording.Counted(set.Sessions, found.Unit), wording.Counted(set.Rows, "choice")
		digest.Notes = append(digest.Notes, fmt.Sprintf("%s: %s, %s", set.Name, sessions, choices))
	}
	setLines := digest.Notes
	for _, s := range found.Situations {
		digest.Notes = append(digest.Notes, "other situations, and no finding: "+s.Text)
	}
	err = c.judge(subject, func() error { return c.print(found, nil, func() { c.contrast(found, setLines) }) })
	if err == nil && found.TooFew && c.gate.fail {
		undecided := fmt.Errorf("there is no verdict: a set has too few %ss", found.Unit)
		return hint.With(undecided, "if the log has more, --player names the column that tells them apart")
	}
	return err
}

func contrastVerdict(found *compare.Contrast) string {
	switch {
	case found.TooFew:
		return fmt.Sprintf("There are too few %ss to tell a change from the way that people differ. "+
			"It would take about %d in each set.", found.Unit, found.Needed)
	case len(found.Findings) == 0:
		return "No findings: in like situations, the sets choose alike."
	}
	return "The sets choose differently in " + wording.Counted(len(found.Findings), "way") + "."
}

func (p page) contrast(found *compare.Contrast, setLines []string) {
	for _, line := range setLines {
		p.linef("%s", line)
	}
	verdict := contrastVerdict(found)
	if len(found.Findings) > 0 {
		verdict = strings.TrimSuffix(verdict, ".") + ":"
	}
	p.paragraph("%s", verdict)
	for _, f := range found.Findings {
		p.linef("  %s%s", f.Text, textIf(f.Accepted, "; accepted"))
	}
	if len(found.Situations) > 0 {
		p.paragraph("They also meet other situations, which is no finding:")
	}
	for _, s := range found.Situations {
		p.linef("  %s", s.Text)
	}
}
