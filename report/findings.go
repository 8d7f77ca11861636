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

const (
	maxListed     = 200 // regions where the sides differ
	maxNamedLines = 20  // in one note
)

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

func (r *Report) listDifferences() []finding {
	c := r.subject.Comparison
	if c == nil {
		return nil
	}
	var list []finding
	for _, d := range c.Differences {
		if r.unplayed(d) {
			continue
		}
		if d.Everywhere {
			d.When = ""
		}
		entry := finding{
			Kind: "first action", Says: cmp.Or(where(d.State, d.When, ""), "Everywhere"), Details: []string{r.both(d.A.String(), d.B.String())},
			example: r.situation(d.State, d.Example), blamed: [2][]int{d.LinesA, d.LinesB},
		}
		if r.subject.Log != nil {
			entry.Covers = wording.Counted(d.Rows, "row")
		}
		if len(d.Played) > 0 {
			entry.Details[0] += fmt.Sprintf(" Played: %s.", d.Played)
		}
		list = append(list, entry)
	}
	list = list[:min(len(list), maxListed)]
	for _, t := range c.Transitions {
		list = append(list, r.transition(t))
	}
	for _, s := range c.Later {
		list = append(list, r.script(s))
	}
	return numbered(list, len(r.findings)+1)
}

// unplayed reports whether a difference is one of those that the notes fold
// into one line.
func (r *Report) unplayed(d compare.Difference) bool { return r.subject.Log != nil && d.Rows == 0 }

func (r *Report) transition(t compare.Transition) finding {
	goes := func(to string) string {
		if to == t.State {
			return "stays"
		}
		return "goes to " + to
	}
	says := where(t.State, t.When, "")
	if t.After > 0 {
		says += fmt.Sprintf(", after %g s", t.After)
	}
	return finding{
		Kind: "transition", Says: says, Details: []string{r.both(goes(t.A), goes(t.B))},
		example: r.situation(t.State, t.Example), blamed: [2][]int{{t.LineA}, {t.LineB}},
	}
}

func (r *Report) script(s compare.Script) finding {
	entry := finding{Kind: "later step", blamed: [2][]int{s.LinesA, s.LinesB}}
	var before []string
	for i, tick := range s.Ticks {
		step := fmt.Sprintf("Tick %d", i+1)
		if i == 0 {
			entry.example = r.situation("", tick.Inputs)
		} else {
			step += fmt.Sprintf(" (%s, %g s on)", tick.Result, tick.Dt)
		}
		if tick.When != "" {
			step += ", when " + tick.When
		}
		does := r.both(s.A.String(), s.B.String())
		if i < len(s.Ticks)-1 {
			before = append(before, cmp.Or(tick.Action, compare.NoAction))
			does = "Both: " + before[i] + "."
		}
		entry.Details = append(entry.Details, step+". "+does)
	}
	entry.Says = "After " + wording.List(before, "and")
	return entry
}

func (r *Report) both(a, b string) string {
	return fmt.Sprintf("%s: %s. %s: %s.", r.sides[0].name, a, r.sides[1].name, b)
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

func (r *Report) comparisonNotes(c *compare.Comparison) []string {
	var notes []string
	unplayed := 0
	for _, d := range c.Differences {
		if r.unplayed(d) {
			unplayed++
		}
	}
	if unplayed > 0 {
		notes = append(notes, "the trees differ in "+wording.Counted(unplayed, "region")+" where nobody played")
	}
	if more := len(c.Differences) - unplayed - maxListed; more > 0 {
		notes = append(notes, "not listed: "+wording.Counted(more, "more region")+" where the trees differ")
	}
	if n := c.NotCompared; n != nil {
		note := "not all was compared: " + n.Reason
		for i, lines := range [][]int{n.LinesA, n.LinesB} {
			if len(lines) > 0 {
				note += fmt.Sprintf("; left over in %s: %s", r.sides[i].name, wording.Lines(lines, maxNamedLines))
			}
		}
		notes = append(notes, note)
	}
	return append(notes, c.Notes...)
}
