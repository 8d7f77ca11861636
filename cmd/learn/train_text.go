package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
)

// printTrained prints the tree, and under it all else in comments, so that the output is a .tree file. The regions
// in which it differs from a design are left to compare: many come of its chance errors, or of combos that it
// cannot express.
func (c *training) printTrained(t *trained) {
	fmt.Fprintln(c.out, t.Tree)
	p := page{c.out, "# "}
	if t.log == nil {
		p.linef("learned  %s, from %d rules; the tree follows %.4g%% of them", t.Action, t.Rows, 100*t.Accuracy)
		p.linef("size     leaves %d, depth %d", t.Leaves, t.Depth)
	} else {
		p.linef("%s", t.Verdict.Text)
		p.columns("<<", slices.Concat(t.whatWasLearned(), t.scores(), t.actionScores()))
	}
	switch found := t.Comparison; {
	case found == nil:
	case found.Agreement == nil:
		p.linef("")
		p.comparison(found, c.against, false)
	case found.SamePolicy:
		p.paragraph("%s", found.Verdict)
		p.review(&found.Review, c.against.NameA)
	default:
		share, rows := wording.FinePercent(*found.Agreement), wording.Counted(found.Rows, "row")
		p.paragraph("The learned tree and %s agree on %s of %s.", c.against.NameA, share, rows)
		p.review(&found.Review, c.against.NameA)
	}
}

func (t *table) addf(label, format string, args ...any) { t.add(label, fmt.Sprintf(format, args...)) }

func (t *trained) whatWasLearned() (rows table) {
	switch {
	case t.Decisions > t.Rows:
		rows.addf("learned", "%s, from a sample of %d rows, mended on all %d", t.Action, t.Rows, t.Decisions)
	case t.Decisions < t.Rows:
		rows.addf("learned", "%s, from the %d of %d rows where an action was chosen", t.Action, t.Decisions, t.Rows)
	default:
		rows.addf("learned", "%s, from %d rows", t.Action, t.Rows)
	}
	if t.SetAside > 0 {
		rows.addf("", "less %d where it cut into another, which would bend the odds or a combo", t.SetAside)
	}
	if t.Strays > 0 {
		rows.addf("", "less %d that the log's rounding put on the wrong side of a threshold", t.Strays)
	}
	if t.Delay > 0 {
		rows.addf("delay", "actions come %g s (%d rows) after the inputs that they answer", t.Delay, t.Lag)
	} else if t.Lag > 0 {
		rows.addf("lag", "each action is logged %s after the inputs that chose it", wording.Counted(t.Lag, "row"))
	}
	if t.Period > 1 {
		rows.addf("period", "actions change only on every %d rows, so tick the brain as seldom; "+
			"the figures are of those rows", t.Period)
	}
	rows.addf("size", "%d %s, depth %d", t.Leaves, cmp.Or(textIf(t.Leaves == 1, "leaf"), "leaves"), t.Depth)
	return rows
}

func (t *trained) scores() (rows table) {
	rows.addf("accuracy", "%.1f%% held out, %.1f%% on its own rows", 100*t.Accuracy, 100*t.TrainingAccuracy)
	rows.add("held out", t.Validation.Text)
	if t.OwnMemory {
		rows.add("", "the brain was ticked along them on its own memory")
	}
	rows.addf("baseline", "%.1f%% for always %s", 100*t.Baselines.Commonest, t.Baselines.CommonestAction)
	if repeat := t.Baselines.Repeat; repeat != nil {
		rows.addf("", "%.1f%% for repeating the last action; where it changes, the tree gets %.1f%%",
			100**repeat, 100**t.AccuracyOnChanges)
	}
	const mostInputs = 6
	inputs := lists.Map(t.Importance[:min(len(t.Importance), mostInputs)], func(in id3.Importance) string {
		return fmt.Sprintf("%s %.0f%%", in.Input, 100*in.Share)
	})
	if more := len(t.Importance) - mostInputs; len(inputs) > 0 {
		rows.add("inputs", strings.Join(inputs, ", ")+textIf(more > 0, ", and %d more", more))
	}
	return rows
}

func (t *trained) actionScores() (rows table) {
	const most = 20
	label := "recall"
	if t.OwnMemory {
		rows.add("actions", "recall  share  in log")
		label = ""
	}
	for i, r := range t.Recall[:min(len(t.Recall), most)] {
		figures := fmt.Sprintf("%5.1f%%", 100*r.Recall)
		if t.OwnMemory {
			figures += fmt.Sprintf(" %5.1f%%  %5.1f%%", 100*t.Shares[i].Brain, 100*t.Shares[i].Log)
		}
		rows.addf(label, "%s  %s (%.0f)", figures, r.Action, r.Rows)
		label = ""
	}
	if more := len(t.Recall) - most; more > 0 {
		rows.addf("", "and %d rarer actions, which --json lists", more)
	}
	return rows
}
