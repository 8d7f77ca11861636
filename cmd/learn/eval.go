package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/report"
	"github.com/playtree/playtree/warehouse"
)

// evaluated is what eval found; with --json, it is what eval prints.
type evaluated struct {
	*compare.Evaluation
	*compare.Review
}

func defineEval(c *command) {
	c.Use = "eval BRAIN LOG..."
	c.Short = "Score a brain on logs, and say where the play strays from it"
	c.Long = `eval compares a brain's likeliest action with each action that began in the
logs. It prints the accuracy beside guesses that need no brain, the recall of each
action, what was mistaken for what, and the findings that compare would give.

The brain is replayed along each agent's rows, so that combos count as they should.

As a gate, --fail-on-findings exits 1 on any finding that --accept does not list.`
	c.Example = `  learn eval data/bandit.tree data/bandit_playtest.csv
  learn eval learned.json new_logs/ --json
  learn eval guard.tree nightly/ --fail-on-findings --accept guard.accept`
	c.takes(1, 1, many)
	c.jsonFlag("print the result as JSON")
	c.mapFlag(logMapUsage)
	c.gateFlags()
	c.reportFlags()
	c.readingFlags()
	c.run = c.eval
}

func (c *command) eval() error {
	log, err := c.readPlay()
	if err != nil {
		return err
	}
	brain := c.brain.Brain
	scores, notes, err := warehouse.Evaluate(c.Context(), brain, log)
	if err != nil {
		return err
	}
	c.printNotes(notes)
	review, err := compare.Audit(c.Context(), brain, log)
	if err != nil {
		return err
	}
	printText := func() {
		c.accuracy(scores, log.Started != nil)
		c.linef("")
		c.confusion(scores)
		c.linef("")
		c.review(review, c.brain.path)
	}
	name := filepath.Base(c.brain.path)
	subject := report.Subject{Brain: brain, File: c.brain.File, Name: name, Log: log, Review: review}
	return c.judge(subject, func() error { return c.print(evaluated{scores, review}, log, printText) })
}

func (p page) accuracy(e *compare.Evaluation, started bool) {
	percent, judged := wording.FinePercent, wording.Counted(e.Rows, "row")
	if started {
		judged += " where an action started"
	}
	rows := table{{"accuracy", percent(e.Accuracy), "of " + judged}}
	if e.Possible > e.Accuracy {
		rows.add("", percent(e.Possible), "counting any action that its dice could give")
	}
	rows.add("", percent(e.AccuracyOnChanges), "of the "+wording.Counted(e.Changes, "row")+" where the action changes")
	rows.add("baseline", percent(e.Baselines.Commonest), "for always "+e.Actions[0].Name)
	rows.add("", percent(e.Baselines.Repeat), "for repeating the last action")
	p.columns("<><", rows)
}

// confusion prints each action's scores, and what it was taken for: in full or, of many actions, most often.
func (p page) confusion(e *compare.Evaluation) {
	const mostInMatrix = 10
	rows, align := table{{"played", "rows", "recall", "precision", "most often taken for"}}, "<>>><"
	inFull := len(e.Actions) <= mostInMatrix
	if inFull {
		rows[0][4], align = "predicted:", "<>>>>"+strings.Repeat(">", len(e.Actions))
	}
	for i, a := range e.Actions {
		recall, precision := wording.FinePercent(a.Recall), wording.FinePercent(a.Precision)
		row := []string{a.Name, wording.Count(a.Rows), recall, precision, ""}
		wrong := slices.Clone(e.Confusion[i])
		wrong[i] = 0
		if inFull {
			rows[0], row[0] = append(rows[0], strconv.Itoa(i+1)), fmt.Sprintf("%d %s", i+1, a.Name)
			row = append(row, lists.Map(e.Confusion[i], wording.Count)...)
		} else if most := slices.Max(wrong); most > 0 {
			row[4] = fmt.Sprintf("%s (%s)", e.Actions[slices.Index(wrong, most)].Name, wording.Count(most))
		}
		rows.add(row...)
	}
	p.columns(align, rows)
}
