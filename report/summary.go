package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/diagram"
	"github.com/playtree/playtree/internal/wording"
)

// A summary is the top of the page.
type summary struct {
	Title, Subtitle string
	// Detail follows the Verdict, and may be empty.
	Verdict, Detail string
	// Tone is "good" where nothing is amiss, "bad" where something is, or empty.
	Tone    string
	Figures []figure
}

type figure struct{ Name, Value string }

func (r *Report) summary() summary {
	s := summary{Title: r.sides[0].name, Figures: r.figures()}
	if len(r.sides) > 1 {
		s.Title += " against " + r.sides[1].name
	} else if r.subject.Training != nil {
		s.Title = "What was learned"
	}
	if log := r.subject.Log; log != nil {
		s.Subtitle = wording.Counted(log.Len(), "row") + " of " + cmp.Or(r.subject.LogName, "play")
	}
	s.Verdict, s.Tone = r.verdict()
	if c := r.subject.Comparison; c != nil && c.Verdict != s.Verdict && (r.subject.Training == nil || c.SamePolicy) {
		s.Detail = diagram.Visible(c.Verdict)
	}
	s.Title, s.Subtitle, s.Verdict = diagram.Visible(s.Title), diagram.Visible(s.Subtitle), diagram.Visible(s.Verdict)
	return s
}

func (r *Report) verdict() (text, tone string) {
	c, t, score := r.subject.Comparison, r.subject.Training, r.sides[0].score
	switch {
	case len(r.review.Findings) > 0:
		return fmt.Sprintf("Play strays from %s in %s.", r.sides[r.design].name, wording.Counted(len(r.review.Findings), "way")), "bad"
	case c != nil && c.Equivalent:
		return c.Verdict, "good"
	case r.review.Decisions > 0 && r.review.Strayed == 0 && (c == nil || t != nil):
		return fmt.Sprintf("No findings: %s explains every decision in play.", r.sides[r.design].name), "good"
	case r.review.Decisions > 0 && (c == nil || t != nil):
		return fmt.Sprintf("No findings: where play strays from %s, it follows no clear pattern.", r.sides[r.design].name), ""
	case c != nil:
		return c.Verdict, ""
	case t != nil && t.HeldOut != "":
		return fmt.Sprintf("A tree of %s predicts %s of the play that was held out.", leavesText(t.Leaves), wording.FinePercent(t.Accuracy)), ""
	case score != nil:
		return fmt.Sprintf("It predicts %s of the decisions in the log.", wording.FinePercent(score.Accuracy)), ""
	case t != nil:
		return "The tree has " + leavesText(t.Leaves) + ".", ""
	}
	return "There is no play to judge it by.", ""
}

func (r *Report) figures() []figure {
	var figures []figure
	if c := r.subject.Comparison; c != nil && c.Agreement != nil {
		figures = append(figures, figure{"agreement of the trees", wording.FinePercent(*c.Agreement)})
	}
	if v := r.review; v.Decisions > 0 {
		figures = append(figures, figure{"decisions as designed", wording.FinePercent(1 - v.Strayed/v.Decisions)})
	}
	t, score := r.subject.Training, r.sides[0].score
	if t != nil {
		figures = append(figures, figure{"leaves learned", wording.Count(float64(t.Leaves))})
	}
	switch {
	case t != nil && t.HeldOut != "":
		figures = append(figures, figure{"held-out accuracy", wording.FinePercent(t.Accuracy)})
	case len(r.sides) == 1 && score != nil:
		figures = append(figures, figure{"accuracy", wording.FinePercent(score.Accuracy)})
	}
	if len(r.sides) == 1 && score != nil {
		figures = append(figures,
			figure{"guessing the commonest", wording.FinePercent(score.Baselines.Commonest)},
			figure{"repeating the last", wording.FinePercent(score.Baselines.Repeat)})
	}
	return figures
}

// A table has text in its first column and figures in the rest.
type table struct {
	Title string
	Head  []string
	Rows  [][]string
}

func (r *Report) tables() []table {
	var tables []table
	for side, s := range r.sides {
		if s.score == nil {
			continue
		}
		t := table{Title: diagram.Visible("Each action: " + r.scoredName(side)), Head: []string{"action", "decisions", "recall", "precision"}}
		for i, a := range s.score.Actions {
			cells := []string{diagram.Visible(a.Name), wording.Count(a.Rows), "–", "–"}
			if a.Rows > 0 {
				cells[2] = wording.FinePercent(a.Recall)
			}
			if slices.ContainsFunc(s.score.Confusion, func(played []float64) bool { return played[i] > 0 }) {
				cells[3] = wording.FinePercent(a.Precision)
			}
			t.Rows = append(t.Rows, cells)
		}
		tables = append(tables, t)
	}
	if training := r.subject.Training; training != nil && len(training.Inputs) > 0 {
		t := table{Title: "The inputs that mattered", Head: []string{"input", "share of what is explained"}}
		for _, in := range training.Inputs {
			t.Rows = append(t.Rows, []string{diagram.Visible(in.Input), wording.FinePercent(in.Share)})
		}
		tables = append(tables, t)
	}
	return tables
}

// scoredName is a side's name over its scores, which flatter a learned tree.
func (r *Report) scoredName(side int) string {
	if r.subject.Training != nil && (len(r.sides) == 1 || side != r.design) {
		return r.sides[side].name + ", on its own rows"
	}
	return r.sides[side].name
}

// remarks lists either the warnings from reading and learning, or the rest of
// their notes.
func (r *Report) remarks(warnings bool) []string {
	var notes []dataset.Note
	if log := r.subject.Log; log != nil {
		notes = log.Notes
	}
	if t := r.subject.Training; t != nil {
		notes = slices.Concat(notes, t.Notes)
	}
	var texts []string
	for _, n := range notes {
		switch {
		case n.Warning && warnings:
			texts = append(texts, "warning: "+n.Text)
		case !n.Warning && !warnings:
			texts = append(texts, n.Text)
		}
	}
	return texts
}

func visible(texts []string) []string {
	shown := make([]string, len(texts))
	for i, text := range texts {
		shown[i] = diagram.Visible(text)
	}
	return shown
}

func leavesText(n int) string {
	if n == 1 {
		return "1 leaf"
	}
	return wording.Count(float64(n)) + " leaves"
}
