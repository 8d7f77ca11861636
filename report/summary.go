package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/report/internal/chart"
)

// A summary is the top of the page.
type summary struct {
	Title, Verdict string
	// Detail follows the Verdict, and may be empty.
	Detail string
	// Tone is "good" where nothing is amiss, "bad" where something is, or empty.
	Tone string
	// OnlyLearned says that the page is about a learned tree, and nothing else.
	OnlyLearned bool
}

// tones are those of the verdicts on a learned tree.
var tones = map[id3.VerdictKind]string{id3.VerdictExact: "good", id3.VerdictMissing: "bad"}

func (r *Report) summary() summary {
	c, t := r.subject.Comparison, r.subject.Training
	s := summary{Title: r.design.name}
	s.Verdict, s.Tone = r.verdict()
	switch d := r.subject.Digest; {
	case d != nil:
		s.Title, s.Verdict = d.Title, d.Verdict
	case c != nil:
		s.Title = r.sides[0].name + " against " + r.sides[1].name
		if c.Verdict != s.Verdict && (t == nil || c.SamePolicy) {
			s.Detail = c.Verdict
		}
	case t != nil && r.subject.Review == nil:
		s = summary{"What was learned", t.Verdict.Text, "", tones[t.Verdict.Kind], true}
	}
	return s
}

func (r *Report) verdict() (text, tone string) {
	c, review, name := r.subject.Comparison, r.review, r.design.name
	isOfPlay := review.Decisions > 0 && (c == nil || r.subject.Training != nil)
	switch {
	case len(review.Findings) > 0:
		return fmt.Sprintf("Play strays from %s in %s.", name, wording.Counted(len(review.Findings), "way")), "bad"
	case c != nil && c.Equivalent:
		return c.Verdict, "good"
	case isOfPlay && review.Strayed == 0:
		return fmt.Sprintf("No findings: %s explains every decision in play.", name), "good"
	case isOfPlay:
		return fmt.Sprintf("No findings: where play strays from %s, it follows no clear pattern.", name), ""
	case c != nil:
		return c.Verdict, ""
	case r.design.score != nil:
		share := wording.FinePercent(r.design.score.Accuracy)
		return fmt.Sprintf("It foresees %s of the decisions in the log.", share), ""
	}
	return "There is no play to judge it by.", ""
}

// A foresight is how often a side foresaw each action that was played, the most played first, and in all.
// The table and the chart have these figures and no others.
type foresight struct {
	// Name is the side's, and says what play a learned tree was scored on.
	Name     string
	Accuracy float64
	Actions  []chart.Bar
	// Training is set where the figures are those of held-out play.
	Training *id3.Result
}

func (s *side) foresight() foresight {
	f := foresight{Name: s.name}
	if s.isHeldOut() {
		for _, a := range s.training.Recall {
			f.Actions = append(f.Actions, chart.Bar{Action: a.Action, Rows: a.Rows, Share: a.Recall})
		}
		return foresight{s.name + ", on play that was held back", s.training.Accuracy, f.Actions, s.training}
	}
	if s.training != nil {
		f.Name += ", on its own rows"
	}
	score := cmp.Or(s.score, new(compare.Evaluation))
	for i, a := range score.Actions {
		bar, mistakes := chart.Bar{Action: a.Name, Rows: a.Rows, Share: a.Recall}, slices.Clone(score.Confusion[i])
		mistakes[i] = 0
		if a.Recall < 1 {
			bar.Instead = score.Actions[floats.MaxIdx(mistakes)].Name
		}
		if a.Rows > 0 {
			f.Actions = append(f.Actions, bar)
		}
	}
	f.Accuracy = score.Accuracy
	return f
}

// maxNamedLines is how many lines a note names.
const maxNamedLines = 20

// notes returns what the lists of findings leave unsaid, and the lesser remarks on reading and learning.
func (r *Report) notes() (notes, remarks []string) {
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	log, training := cmp.Or(r.subject.Log, new(dataset.Table)), cmp.Or(r.subject.Training, new(id3.Result))
	for _, n := range slices.Concat(log.Notes, training.Notes) {
		if n.Warning {
			note("warning: %s", r.withoutFolders(n.Text))
		} else {
			remarks = append(remarks, r.withoutFolders(n.Text))
		}
	}
	if d := r.subject.Digest; d != nil {
		notes = append(notes, d.Notes...)
	}
	v := r.review
	if len(v.Unreached) > 0 {
		note("play reached %d of the %d actions, waits and transitions of %s, but not %s",
			v.Reached, v.Parts, r.design.name, wording.Lines(v.Unreached, maxNamedLines))
	}
	if v.Unexplained > 0 {
		note("on %s of %s decisions, play strays from %s in a way that no finding explains",
			wording.Count(v.Unexplained), wording.Count(v.Decisions), r.design.name)
	}
	notes = append(notes, lists.Map(v.Caveats, r.withoutFolders)...)
	for _, s := range r.sides {
		for _, a := range s.Def.Approximated {
			note("line %d of %s is not followed exactly: %s", a.Line, cmp.Or(a.File, s.name), a.Reason)
		}
	}
	if c := r.subject.Comparison; c != nil {
		notes = append(notes, r.comparisonNotes(c)...)
	}
	return notes, remarks
}

// withoutFolders cuts the path of each of the log's files in a text down to its name. The page is passed
// around, and a folder may bear its owner's name.
func (r *Report) withoutFolders(text string) string {
	if r.subject.Log == nil {
		return text
	}
	for _, f := range r.subject.Log.Files {
		text = strings.ReplaceAll(text, f.Name, f.Name[strings.LastIndexAny(f.Name, `/\`)+1:])
	}
	return text
}
