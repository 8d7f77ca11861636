package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/internal/diagram"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// maxNamedLines is how many lines a note names.
const maxNamedLines = 20

// A finding is one entry that a reader can choose: a finding of the review, or
// a difference between the sides.
type finding struct {
	Number     int
	Kind, Says string
	Covers     string
	Details    []string
	Code       string
	example    situation // without inputs where there is none
	// blamed are the lines at fault in each side, and touched those where the
	// play that it covers ends up.
	blamed, touched [2][]int
}

var kindNames = map[compare.Kind]string{
	compare.MovedThreshold: "moved threshold",
	compare.ChangedOdds:    "changed odds",
	compare.MissingBranch:  "missing in play",
	compare.ExtraBranch:    "only in play",
	compare.ChangedAction:  "other action",
	compare.UnusedInput:    "unused input",
	compare.FallbackHit:    "security leaf",
}

func (r *Report) listFindings() []finding {
	var list []finding
	for _, f := range r.review.Findings {
		entry := finding{
			Kind: cmp.Or(kindNames[f.Kind], string(f.Kind)), Says: fmt.Sprintf("Line %d: %s", f.Line, f.Text),
			Covers: wording.Counted(f.Rows, "row"), Code: f.Branch,
			example: r.situation(f.State, f.Example), touched: [2][]int{f.LinesA, f.LinesB},
		}
		entry.blamed[r.design] = r.linesAtFault(f)
		if len(f.Played) > 0 && len(f.Designed) > 0 {
			entry.Details = []string{fmt.Sprintf("%sDesigned: %s. Played: %s.", where(f.State, f.When, ". "), f.Designed, f.Played)}
		}
		list = append(list, entry)
	}
	return numbered(list, 1)
}

// linesAtFault returns a finding's line, with those of the other odds of its
// dice, or of the tests that use its constant.
func (r *Report) linesAtFault(f compare.Finding) []int {
	lines := []int{f.Line}
	for _, share := range f.Shares {
		lines = append(lines, share.Line)
	}
	if f.Threshold != nil && f.Threshold.Const != "" {
		r.sides[r.design].eachQuestion(func(t runtime.Test, line int) {
			if t.Number != nil && t.Number.Const == f.Threshold.Const {
				lines = append(lines, line)
			}
		})
	}
	return lines
}

// where spells a region, followed by end, or is empty for everywhere.
func where(state, when, end string) string {
	switch {
	case state != "" && when != "":
		return "In " + state + ", when " + when + end
	case state != "":
		return "In " + state + end
	case when != "":
		return "When " + when + end
	}
	return ""
}

// numbered numbers a list, and makes its text fit to be shown.
func numbered(list []finding, first int) []finding {
	for i := range list {
		list[i].Number, list[i].Says, list[i].Details = first+i, diagram.Visible(list[i].Says), visible(list[i].Details)
	}
	return list
}

func (r *Report) situation(state string, example compare.Example) situation {
	at := situation{state: state}
	if example == nil {
		return at
	}
	at.in = make(runtime.Inputs, len(r.inputs))
	for i, in := range r.inputs {
		value, given := example[in.Name]
		at.in[i] = math.NaN()
		switch value := value.(type) {
		case float64:
			at.in[i] = value
		case bool:
			at.in[i] = float64(slices.Index([]bool{false, true}, value))
		case string:
			at.in[i] = float64(slices.Index(in.Values, value))
		}
		if !given {
			at.in[i] = r.typical.in[i]
		}
	}
	return at
}

// notes are what the lists leave unsaid.
func (r *Report) notes() []string {
	notes := r.remarks(true)
	if lines := r.review.Unreached; len(lines) > 0 {
		notes = append(notes, fmt.Sprintf("no play reached %s of %s", wording.Lines(lines, maxNamedLines), r.sides[r.design].name))
	}
	if r.review.Unexplained > 0 {
		notes = append(notes, fmt.Sprintf("on %s of %s decisions, play strays from %s in a way that no finding explains",
			wording.Count(r.review.Unexplained), wording.Count(r.review.Decisions), r.sides[r.design].name))
	}
	notes = append(notes, r.review.Caveats...)
	if c := r.subject.Comparison; c != nil {
		notes = append(notes, r.comparisonNotes(c)...)
	}
	return notes
}
