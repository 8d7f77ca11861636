package main

import (
	"fmt"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/internal/wording"
)

// printReview prints the findings on a design, the most played first.
func printReview(p *page, r *compare.Review, design string) {
	if len(r.Findings) == 0 {
		p.linef("No findings: %s explains %s of %s in play.", design, explained(r), wording.Counted(r.Decisions, "decision"))
	} else {
		p.linef("Play strays from %s in %s:", design, wording.Counted(len(r.Findings), "way"))
		printFindings(p, r.Findings)
		if r.Unexplained > 0 {
			p.linef("  Another %s of %s stray, in no clear pattern.", wording.Count(r.Unexplained), wording.Counted(r.Decisions, "decision"))
		}
	}
	if len(r.Unreached) > 0 {
		p.linef("No play reached %s.", wording.Lines(r.Unreached, 3*mostLines))
	}
}

func explained(r *compare.Review) string {
	if r.Strayed == 0 {
		return "all"
	}
	return wording.FinePercent(1 - r.Strayed/r.Decisions)
}

func printFindings(p *page, findings []compare.Finding) {
	width := 0
	for _, f := range findings {
		width = max(width, len(fmt.Sprintf("line %d:", f.Line)))
	}
	for _, f := range findings {
		p.linef("  %-*s %s (%s)", width, fmt.Sprintf("line %d:", f.Line), f.Text, wording.Counted(f.Rows, "row"))
		switch {
		case f.Kind == compare.MovedThreshold && f.When != "":
			p.linef("  %*s   where %s", width, "", f.When)
			p.linef("  %*s   the design does %s", width, "", f.Designed)
			p.linef("  %*s   play did %s", width, "", f.Played)
		case f.Kind == compare.ExtraBranch, f.Kind == compare.UnusedInput:
			p.linef("  %*s   there the design does %s", width, "", f.Designed)
		case len(f.Shares) > 2:
			p.linef("  %*s   the design has %s", width, "", f.Designed)
			p.linef("  %*s   play did %s", width, "", f.Played)
		}
	}
}
