package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/playtree/playtree/runtime"
)

var (
	//go:embed assets/page.html
	pageTemplate string
	//go:embed assets/page.css
	pageStyle string
	//go:embed assets/policy.js
	policyScript string
	//go:embed assets/page.js
	pageScript string
)

// A page is what the template shows.
type page struct {
	summary
	Findings, Differences []finding
	Notes, Reading        []string
	States                []choice
	Fields                []field
	Panes                 []pane
	Charts                []inlineChart
	// Aside is the chart that stands beside a lone tree.
	Aside  *inlineChart
	Tables []table
	// Frames is set where an action goes on over many rows of the log.
	Frames bool

	Style      template.CSS
	Script     template.JS
	ScriptHash string
	Data       pageData
}

type inlineChart struct {
	Title, Caption string
	Wide           bool
	SVG            template.HTML
}

// pageData is what the page's script reads; see PageData in page.js.
type pageData struct {
	Brains   []runtime.Definition `json:"brains"`
	Findings []findingData        `json:"findings"`
}

type findingData struct {
	State   string      `json:"state"`
	Example [][2]string `json:"example"`
	Blamed  [2][]int    `json:"blamed"`
	Touched [2][]int    `json:"touched"`
}

// HTML returns the report as one page. It asks for no other file, and its
// security policy lets no script run but its own.
func (r *Report) HTML() ([]byte, error) {
	// Git may give the files Windows line ends, which a browser drops before
	// it checks the script's hash.
	script := strings.ReplaceAll("\"use strict\";\n"+policyScript+pageScript, "\r", "")
	hash := sha256.Sum256([]byte(script))
	p := page{
		summary: r.summary(), Findings: r.findings, Differences: r.differences,
		Notes: visible(r.notes()), Reading: visible(r.remarks(false)), Tables: r.tables(),
		States: stateChoices(r.sides, r.typical.state), Panes: r.panes(), Data: r.data(),
		Frames: r.subject.Log != nil && slices.Contains(r.subject.Log.Started, false),
		Style:  template.CSS(pageStyle), Script: template.JS(script), ScriptHash: base64.StdEncoding.EncodeToString(hash[:]),
	}
	for i, in := range r.inputs {
		if r.asked[in.Name] != nil {
			p.Fields = append(p.Fields, newField(in, r.typical.in[i]))
		}
	}
	for _, c := range r.Charts() {
		// The SVG writer has escaped all text.
		p.Charts = append(p.Charts, inlineChart{c.Title, c.caption, c.wide, template.HTML(c.figure.Inline())})
	}
	if len(r.sides) == 1 && len(p.Charts) > 0 && !p.Charts[0].Wide {
		p.Aside, p.Charts = &p.Charts[0], p.Charts[1:]
	}
	var out bytes.Buffer
	t, err := template.New("page").Parse(pageTemplate)
	if err == nil {
		err = t.Execute(&out, p)
	}
	if err != nil {
		return nil, fmt.Errorf("writing the report: %w", err)
	}
	return out.Bytes(), nil
}

// markedDifferences is how many differences are marked on the trees, where play
// has given no findings to mark.
const markedDifferences = 9

func (r *Report) panes() []pane {
	var panes []pane
	for i, s := range r.sides {
		numbers := map[int][]int{}
		for n, f := range r.review.Findings {
			if i == r.design {
				numbers[f.Line] = append(numbers[f.Line], n+1)
			}
		}
		for _, d := range r.differences[:min(len(r.differences), markedDifferences)] {
			if len(r.findings) == 0 && len(d.blamed[i]) > 0 {
				line := d.blamed[i][0]
				numbers[line] = append(numbers[line], d.Number)
			}
		}
		panes = append(panes, newPane(s, numbers))
	}
	return panes
}

func (r *Report) data() pageData {
	var data pageData
	for _, s := range r.sides {
		data.Brains = append(data.Brains, runtime.Definition{Trees: s.def.Trees, States: s.def.States})
	}
	for _, f := range slices.Concat(r.findings, r.differences) {
		entry := findingData{Blamed: f.blamed, Touched: f.touched}
		if f.example.state != "" {
			entry.State = quote(f.example.state)
		}
		for i, v := range f.example.in {
			if in := r.inputs[i]; r.asked[in.Name] != nil {
				entry.Example = append(entry.Example, [2]string{in.Name, fieldValue(in, v)})
			}
		}
		data.Findings = append(data.Findings, entry)
	}
	return data
}
