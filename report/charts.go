package report

import (
	"cmp"
	"fmt"

	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/report/internal/chart"
)

// maxBars is of how many actions it is drawn how often they were foreseen.
const maxBars = 20

// A Chart is one of a report's charts.
type Chart struct {
	// Name is unique in its report, and suits a file: threshold-1 for the
	// first finding, sizes, map, and confusion, or confusion-a and confusion-b.
	Name  string
	Title string

	caption string
	figure  chart.Figure
}

// SVG draws the chart as an SVG file.
func (c Chart) SVG() []byte { return c.figure.SVG(c.Title) }

// PNG draws the chart as a PNG file. Its font has Latin, Greek and Cyrillic
// letters only; SVG shows every script.
func (c Chart) PNG() ([]byte, error) { return c.figure.PNG(c.Title) }

// Charts returns the charts that the report's subject has the figures for.
func (r *Report) Charts() []Chart {
	var charts []Chart
	add := func(name, title, caption string, figure chart.Figure) {
		charts = append(charts, Chart{name, wording.Visible(title), wording.Visible(caption), figure})
	}
	for i, f := range r.review.Findings {
		if figure := chart.Threshold(f.Threshold); figure != nil {
			input := cmp.Or(f.Threshold.Input, "seconds")
			title := fmt.Sprintf("Finding %d: play around the threshold on %s", i+1, input)
			add(fmt.Sprint("threshold-", i+1), title, "What was played at each value, when this test was reached. "+
				"The actions change over where the threshold really is.", figure)
		}
	}
	if t := r.subject.Training; t != nil && t.Validation.Rows > 0 && len(t.Curve) > 0 {
		add("sizes", "Accuracy against size", sizesCaption(t), chart.Sizes(t.Curve, t.Leaves))
	}
	if p := r.mapPlane(); len(p.Policies) > 1 {
		add("map", p.title(), r.mapCaption(p), p.Figure())
	}
	for i, s := range r.sides {
		name := "confusion"
		if len(r.sides) > 1 {
			name += []string{"-a", "-b"}[i]
		}
		if f := s.foresight(); f.Actions != nil {
			bars := f.Actions[:min(len(f.Actions), maxBars)]
			add(name, "Played and foreseen: "+f.Name, f.caption(), chart.Foreseen(bars))
		}
	}
	return charts
}

func sizesCaption(t *id3.Result) string {
	caption := "A leaf is one outcome of a tree. " +
		"Where the line leaves the band, more leaves only fit the accidents of this log."
	if t.OwnMemory {
		caption += " Each choice is scored alone here. Running as in a game, where one miss leads to others, " +
			"the chosen tree gets " + wording.FinePercent(t.Accuracy) + "."
	}
	return caption
}

func (f foresight) caption() string {
	caption := fmt.Sprintf("How often the action that was played was the likeliest: %s in all. "+
		"A rarer roll of the dice counts as a miss, though nothing is wrong.", wording.FinePercent(f.Accuracy))
	if len(f.Actions) > maxBars {
		caption += fmt.Sprintf(" Only the %d most played of %d actions are shown.", maxBars, len(f.Actions))
	}
	return caption
}
