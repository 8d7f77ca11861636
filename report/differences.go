package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
)

const (
	maxListed  = 200 // entries for regions where the sides differ
	maxRegions = 3   // spelled out under one cause
)

func (r *Report) listDifferences() []finding {
	c := cmp.Or(r.subject.Comparison, new(compare.Comparison))
	listed, _, _ := r.byCause(c)
	regions, transitions := lists.Map(listed, r.regions), lists.Map(c.Transitions, r.transition)
	return numbered("Difference", slices.Concat(regions, transitions, lists.Map(c.Later, r.script)))
}

// byCause returns the groups of differences to list, and counts the regions in
// the rest: those past the limit, and those where nobody played.
func (r *Report) byCause(c *compare.Comparison) (listed [][]compare.Difference, more, unplayed int) {
	for _, group := range compare.ByCause(c.Differences) {
		switch {
		case r.subject.Log != nil && compare.RowsIn(group) == 0:
			unplayed += len(group)
		case len(listed) == maxListed:
			more += len(group)
		default:
			listed = append(listed, group)
		}
	}
	return listed, more, unplayed
}

// regions is the entry for differences that share a cause. Its example is that of the first.
func (r *Report) regions(group []compare.Difference) finding {
	first := group[0]
	entry := finding{example: r.situation(first.State, first.Example), blamed: [2][]int{first.LinesA, first.LinesB}}
	if r.subject.Log != nil {
		entry.Covers = wording.Counted(compare.RowsIn(group), "row")
	}
	if first.Cause == "" {
		entry.Kind, entry.Says, entry.Details = "first action", regionText(first), []string{r.oddsText(first)}
		return entry
	}
	entry.Kind, entry.Says = "one edit", first.Cause
	for i, d := range group {
		if i < maxRegions {
			entry.Details = append(entry.Details, regionText(d)+". "+r.oddsText(d))
		}
		entry.touched = [2][]int{append(entry.touched[0], d.LinesA...), append(entry.touched[1], d.LinesB...)}
	}
	if more := len(group) - maxRegions; more > 0 {
		entry.Details = append(entry.Details, "And "+wording.Counted(more, "more region")+".")
	}
	return entry
}

func regionText(d compare.Difference) string {
	if d.Everywhere {
		d.When = ""
	}
	return cmp.Or(where(d.State, d.When, ""), "Everywhere")
}

func (r *Report) oddsText(d compare.Difference) string {
	text := r.both(d.A.String(), d.B.String())
	if len(d.Played) > 0 {
		text += fmt.Sprintf(" Played: %s.", d.Played)
	}
	return text
}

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

func (r *Report) comparisonNotes(c *compare.Comparison) []string {
	var notes []string
	_, more, unplayed := r.byCause(c)
	if unplayed > 0 {
		notes = append(notes, "the trees differ in "+wording.Counted(unplayed, "region")+" where nobody played")
	}
	if more > 0 {
		notes = append(notes, "not listed: "+wording.Counted(more, "more region")+" where the trees differ")
	}
	for _, s := range c.Settings {
		notes = append(notes, s.Text)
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
