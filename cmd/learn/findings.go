package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/internal/text/charset"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/report"
)

// gate holds the flags with which findings fail a command.
type gate struct {
	fail          bool
	accept, write string
	accepted      []compare.Acceptance
}

func (c *command) gateFlags() {
	f, g := c.Flags(), &c.gate
	f.BoolVar(&g.fail, "fail-on-findings", false, "exit 1 on any finding that is not accepted")
	f.StringVar(&g.accept, "accept", "", "accept the findings that this `FILE` lists")
	f.StringVar(&g.write, "write-accept", "", "write a `FILE` for --accept that lists all of these findings")
	c.checks(c.readAccepted)
}

func (c *command) readAccepted([]string) error {
	g := &c.gate
	if g.write == "-" {
		return c.misused("--write-accept needs a file, since the findings go to standard output")
	}
	if g.accept == "" {
		return nil
	}
	data, err := os.ReadFile(g.accept)
	if err != nil {
		return err
	}
	text, err := charset.Decode(g.accept, data, c.reading.Encoding)
	if err == nil {
		g.accepted, err = compare.ParseAccepted(g.accept, text)
	}
	return err
}

// judge marks the findings of a subject that are accepted, and writes its files. It then prints the result,
// and returns the gate's verdict.
func (c *command) judge(subject report.Subject, printResult func() error) error {
	left, unused := subject.Review.Accept(c.gate.accepted)
	for _, a := range unused {
		c.note(fmt.Sprintf("%s accepts %q, which this play does not show", c.gate.accept, a.ID))
	}
	if c.gate.write != "" {
		if err := c.write(c.gate.write, compare.FormatAccepted(subject.Review.Findings)); err != nil {
			return err
		}
	}
	if err := c.writeReports(subject); err != nil {
		return err
	}
	c.note(subject.Review.Caveats...)
	err := printResult()
	if err == nil && c.gate.fail && left > 0 {
		return errCheckFailed
	}
	return err
}

// review prints the findings on a design, the most played first.
func (p page) review(r *compare.Review, name string) {
	decisions := wording.Counted(r.Decisions, "decision")
	switch {
	case len(r.Findings) > 0:
		p.linef("Play strays from %s in %s:", name, wording.Counted(len(r.Findings), "way"))
		p.findings(r.Findings)
		isScatter := func(f compare.Finding) bool { return f.Kind == compare.Misfit && f.Stretches == nil }
		if r.Unexplained > 0 && !slices.ContainsFunc(r.Findings, isScatter) {
			p.linef("  Another %s of %s stray, in no clear pattern.", wording.Count(r.Unexplained), decisions)
		}
	case r.Strayed == 0:
		p.linef("No findings: %s explains all of %s in play.", name, decisions)
	default:
		explained := wording.FinePercent(1 - r.Strayed/r.Decisions)
		p.linef("No findings: %s explains %s of %s in play.", name, explained, decisions)
	}
	unreached := textIf(len(r.Unreached) > 0, ", but not %s", wording.Lines(r.Unreached, 3*mostLines))
	p.linef("Play reached %d of the design's %d actions, waits and transitions%s.", r.Reached, r.Parts, unreached)
}

// unforeseen are the kinds whose text does not say what the design does.
var unforeseen = []compare.Kind{compare.ExtraBranch, compare.UnusedInput, compare.Misfit}

func (p page) findings(findings []compare.Finding) {
	width := 0
	for _, f := range findings {
		width = max(width, len(f.Where())+1)
	}
	under := page{p.out, p.margin + strings.Repeat(" ", width+5)}
	for _, f := range findings {
		count := f.Count() + textIf(f.Accepted, "; accepted")
		p.linef("  %-*s %s (%s)", width, f.Where()+":", f.Text, count)
		switch {
		case f.Kind == compare.MovedThreshold && f.When != "" && len(f.Played) > 0:
			under.linef("where %s", f.When)
			under.linef("the design does %s", f.Designed)
			under.linef("play did %s", f.Played)
		case len(f.Designed) > 0 && slices.Contains(unforeseen, f.Kind):
			under.linef("there the design does %s", f.Designed)
		case len(f.Shares) > 2:
			under.linef("the design has %s", f.Designed)
			under.linef("play did %s", f.Played)
		}
	}
}
