package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"slices"
	"strings"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/report/internal/chart"
)

//go:embed assets
var assets embed.FS

// scripts are joined into one, in this order.
var scripts = []string{"common", "scope", "odds", "reach", "edit", "form", "panes", "saving", "timeline", "page"}

// asset returns one of the page's files. Git may have given it Windows line ends, which a browser drops
// before it checks the script's hash.
func asset(name string) string {
	text, _ := assets.ReadFile("assets/" + name) // it is embedded
	return strings.ReplaceAll(string(text), "\r", "")
}

// A page is what the templates show. They pass all of users' text through "text".
type page struct {
	summary
	Subject
	Review compare.Review
	// Design is the name of the side that Review is of, and Explained the share of play that it could have given.
	Design    string
	Explained float64
	// ChangedOdds says that some finding is of those.
	ChangedOdds bool
	// Score is that of a lone brain, or nil.
	Score                 *compare.Evaluation
	Findings, Differences []finding
	Notes, Remarks        []string
	Fields                []field
	Panes                 []*pane
	Foresights            []foresight
	Charts                []inlineChart
	// Aside is the chart that stands beside a lone tree.
	Aside *inlineChart

	Style      template.CSS
	Script     template.JS
	ScriptHash string
	Data       pageData
}

type inlineChart struct {
	Title, Caption string
	Layouts        []chart.Inline
}

// pageData is what the page's script reads; see PageData in assets/common.js.
type pageData struct {
	Brains   []graph       `json:"brains"`
	Findings []findingData `json:"findings"`
	Start    string        `json:"start"`
	Editing  *editing      `json:"editing"`
	Timeline *timeline     `json:"timeline"`
}

type findingData struct {
	Label   string   `json:"label"`
	Example string   `json:"example"`
	Blamed  [2][]int `json:"blamed"`
	Touched [2][]int `json:"touched"`
	Edits   []edit   `json:"edits"`
}

// HTML returns the report as one page. It asks for no other file, and its
// security policy lets no script run but its own.
func (r *Report) HTML() ([]byte, error) {
	p := r.page()
	script := "\"use strict\";\n" + formulasScript()
	for _, name := range scripts {
		script += asset(name + ".js")
	}
	hash := sha256.Sum256([]byte(script))
	p.Script, p.ScriptHash = template.JS(script), base64.StdEncoding.EncodeToString(hash[:])
	p.Style = template.CSS(asset("page.css"))
	text, err := p.write()
	if err != nil || r.timeline == nil {
		return text, err
	}
	p.Data.Timeline = r.newTimeline(p.Findings, len(text))
	return p.write()
}

func (r *Report) page() *page {
	p := &page{
		summary: r.summary(), Subject: r.subject, Review: r.review, Design: r.design.name,
		Explained: 1 - r.review.Strayed/r.review.Decisions,
		Findings:  slices.Clone(r.findings), Differences: r.differences, Fields: r.fields(),
		Data: pageData{Start: r.typed(r.play[0]), Editing: r.editing},
	}
	p.Notes, p.Remarks = r.notes()
	p.ChangedOdds = slices.ContainsFunc(r.review.Findings, func(f compare.Finding) bool {
		return f.Kind == compare.ChangedOdds
	})
	for _, s := range r.sides {
		p.Panes, p.Data.Brains = append(p.Panes, r.newPane(s)), append(p.Data.Brains, r.graph(s))
		if f := s.foresight(); f.Actions != nil {
			p.Foresights = append(p.Foresights, f)
		}
	}
	for _, f := range slices.Concat(r.findings, r.differences) {
		entry := findingData{f.Label, r.typed(f.example), f.blamed, f.touched, f.Edits}
		p.Data.Findings = append(p.Data.Findings, entry)
	}
	for _, c := range r.Charts() {
		p.Charts = append(p.Charts, inlineChart{c.Title, c.caption, c.figure.Inline()})
	}
	if len(r.sides) == 1 && len(p.Charts) > 0 {
		p.Aside, p.Charts = &p.Charts[0], p.Charts[1:]
	}
	if len(r.sides) == 1 && p.Foresights != nil && p.Digest == nil {
		p.Score = r.design.score
	}
	return p
}

func (p *page) write() ([]byte, error) {
	t, err := template.New("page").Funcs(template.FuncMap{
		"text": wording.Visible, "number": wording.Number, "count": wording.Count,
		"percent": wording.FinePercent, "wholePercent": wording.Percent,
		"decisions": func(n float64) string { return wording.Counted(n, "decision") },
		"rows":      func(n int) string { return wording.Counted(n, "row") },
		"tone":      func(kind id3.VerdictKind) string { return tones[kind] },
	}).Parse(asset("page.html") + asset("figures.html") + asset("trees.html"))
	var out bytes.Buffer
	if err == nil {
		err = t.Execute(&out, p)
	}
	return out.Bytes(), err
}
