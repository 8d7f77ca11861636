package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
)

// A finding is one entry that a reader can choose: a finding of the review, or a difference between the sides.
type finding struct {
	// Class is "finding" or "difference". Label is that with its Number, as in "Finding 2".
	Class, Label string
	Number       int

	Kind, Says, Covers string
	Details            []string
	Code               string
	// Edits mend it, and Mend says what they do or why there are none.
	Edits []edit
	Mend  string
	// Moment gives the strip and the beat of the timeline that show it, or is empty.
	Moment  string
	example situation
	// row is that of the log which shows it, or -1. strays says that the brain would not have played so.
	row    int
	strays bool
	// blamed are the lines at fault in each side, and touched those where the play that it covers ends up.
	blamed, touched [2][]int
}

// An edit gives one of the design's numbers another value.
type edit struct {
	Number int     `json:"number"`
	To     float64 `json:"to"`
}

var kindNames = map[compare.Kind]string{
	compare.MovedThreshold: "moved threshold",
	compare.ChangedOdds:    "changed odds",
	compare.MissingBranch:  "missing in play",
	compare.ExtraBranch:    "only in play",
	compare.ChangedAction:  "other action",
	compare.UnusedInput:    "unused input",
	compare.Misfit:         "does not fit",
}

func (r *Report) listFindings() []finding {
	return numbered("Finding", lists.Map(r.review.Findings, func(f compare.Finding) finding {
		entry := finding{
			Kind: cmp.Or(kindNames[f.Kind], string(f.Kind)), Says: r.withoutFolders(f.Text),
			Covers: wording.Counted(f.Rows, "choice"), example: r.situation(f.State, f.Example), row: f.Row,
		}
		if f.Kind != compare.OtherChoice {
			r.blame(&entry, f)
		}
		if f.Accepted {
			entry.Covers += "; accepted"
		}
		if f.Example == nil {
			entry.row = -1
		}
		return entry
	}))
}

// blame adds to an entry what its finding says of the design.
func (r *Report) blame(entry *finding, f compare.Finding) {
	place := f.Where()
	if f.File == "" {
		place = "L" + strings.TrimPrefix(place, "l")
	}
	entry.Says, entry.Covers, entry.Code = place+": "+entry.Says, f.Count(), f.Branch
	entry.blamed[r.design.index], entry.touched = r.design.linesAtFault(f), [2][]int{f.LinesA, f.LinesB}
	entry.Edits, entry.Mend = r.mend(f)
	entry.strays = f.Kind != compare.ChangedOdds && f.Kind != compare.FallbackHit
	if len(f.Played) > 0 && len(f.Designed) > 0 {
		region := where(f.State, f.When, ". ")
		entry.Details = []string{fmt.Sprintf("%sDesigned: %s. Played: %s.", region, f.Designed, f.Played)}
	}
}

// mend returns those of a finding's edits that the page can make, and what to say of them.
func (r *Report) mend(f compare.Finding) (edits []edit, text string) {
	var from, to []string
	for _, e := range f.Edits {
		if r.editing != nil && r.editing.Numbers[e.Number] != nil {
			edits = append(edits, edit{e.Number, e.To})
			from, to = append(from, wording.Number(e.From)), append(to, wording.Number(e.To))
		}
	}
	switch {
	case len(f.Edits) == 0:
		return nil, "No number mends this: the tree or the game has to change."
	case len(edits) == 0:
		return nil, "This number cannot be changed from here. If it is in a script or another file, change it there."
	}
	text = strings.Join(from, " / ") + " becomes " + strings.Join(to, " / ")
	if f.Kind != compare.ChangedOdds || len(f.Shares) == 0 {
		return edits, text + ", so that the design matches the play."
	}
	played := lists.Map(f.Shares, func(s compare.Share) string { return wording.Percent(s.Played) })
	text += fmt.Sprintf(": round odds that fit the %s played, since %s cannot tell nearby odds apart.",
		strings.Join(played, " / "), f.Count())
	if r.subject.Training != nil {
		text += " The learned tree rounds them too, and may land on others."
	}
	return edits, text
}

// linesAtFault returns a finding's line, with those of the other odds of its dice, or of the tests that use
// its constant.
func (s *side) linesAtFault(f compare.Finding) []int {
	lines := append([]int{f.Line}, lists.Map(f.Shares, func(share compare.Share) int { return share.Line })...)
	if f.Threshold == nil || f.Threshold.Const == "" {
		return lines
	}
	for _, t := range s.Tests {
		isNumber := t.Right != core.None && s.Exprs[t.Right].Op == core.NumberValue
		if isNumber && s.Numbers[s.Exprs[t.Right].Index].Const == f.Threshold.Const {
			lines = append(lines, t.Line)
		}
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

func numbered(noun string, list []finding) []finding {
	for i := range list {
		list[i].Class, list[i].Label, list[i].Number = strings.ToLower(noun), fmt.Sprint(noun, " ", i+1), i+1
	}
	return list
}
