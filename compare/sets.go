package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/compare/internal/contrast"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/audit"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A Contrast is what [Diff] found between sets of play.
type Contrast struct {
	Sets []Set `json:"sets"`
	// Unit is what the evidence is counted in: "session" or "player".
	Unit string `json:"unit"`
	// Findings are where a set chooses differently in like situations, the most played first.
	// Each is of the kind [OtherChoice].
	Findings []Finding `json:"findings"`
	// Situations are what one set meets more than the others do. They are no findings.
	Situations []Situation `json:"situations"`
	// TooFew says that a set has too few sessions for anything to be found. Needed is then
	// about how many each would take.
	TooFew bool `json:"too_few"`
	Needed int  `json:"needed,omitempty"`
	// Caveats say what was not compared, and what more play might show.
	Caveats []string `json:"caveats,omitempty"`
	// Brain was learned from Log, which is all the play with one more input that names the set.
	Brain *runtime.Brain `json:"-"`
	Log   *dataset.Table `json:"-"`
}

// A Situation is something that one set meets more than the others do.
type Situation struct {
	Input string `json:"input"`
	Text  string `json:"text"`
}

// A Set is one side of a [Contrast].
type Set struct {
	Name     string `json:"name"`
	Sessions int    `json:"sessions"`
	Rows     int    `json:"rows"`
}

// Diff finds where sets of play choose differently in like situations. Of two sets it says
// how the second differs, and of more how each does from the rest. It may use any expression
// or timer that id3.Train finds in the play. Sets that play alike give a finding about one time
// in fifty, whatever situations they meet.
func Diff(ctx context.Context, sets *dataset.Sets) (*Contrast, error) {
	// usualNeed is about how many sessions show a shift of three times the spread between people.
	const usualNeed = 10
	if sets.Weights != nil {
		return nil, errors.New("rows that were grouped and counted have no sessions to compare")
	}
	d := differ{Sets: sets, Contrast: &Contrast{Unit: "session", Findings: []Finding{}, Situations: []Situation{}}}
	if sets.Player != "" {
		d.Unit = "player"
	}
	if err := d.prepare(ctx); err != nil {
		return nil, err
	}
	fewest := slices.MinFunc(d.Contrast.Sets, func(a, b Set) int { return a.Sessions - b.Sessions }).Sessions
	if d.TooFew = fewest < contrast.FewestSessions; d.TooFew {
		d.Needed = usualNeed
		return d.Contrast, nil
	}
	found := contrast.Find(ctx, &d.play)
	d.Findings = lists.Map(found.Differences, d.finding)
	slices.SortStableFunc(d.Findings, func(a, b Finding) int { return cmp.Compare(b.Share, a.Share) })
	d.noteSituations()
	d.noteLimits(found, fewest)
	return d.Contrast, ctx.Err()
}

// A differ holds what [Diff] works with.
type differ struct {
	*dataset.Sets
	*Contrast
	// play has a row for each of rows, which are rows of Log. It holds every stride-th choice.
	play   contrast.Play
	rows   []int
	stride int
}

// names returns what to call a set, and the sets that it is compared with.
func (d *differ) names(set int) (own, rest string) {
	if sets := d.Contrast.Sets; len(sets) == 2 {
		return sets[set].Name, sets[1-set].Name
	}
	return d.Contrast.Sets[set].Name, "the rest"
}

func (d *differ) finding(found *contrast.Difference) Finding {
	action, set, rest := d.Action.Values[found.Action], found.Sides[0], found.Sides[1]
	set.Name, rest.Name = d.names(found.Set)
	when, subject, way := "in like situations", "everywhere", "more"
	if len(found.Where) > 0 {
		when = "when " + wording.List(lists.Map(found.Where, contrast.Condition.Phrase), "and")
		subject = "by " + found.Where.Key().Name
	}
	if found.Lead() < 0 {
		way = "less"
	}
	row, rows := d.rows[found.Example], float64(found.Rows*d.stride)
	return Finding{
		Kind: OtherChoice, ID: fmt.Sprintf("choice: %s does %s %s, %s", set.Name, action, way, subject),
		Text: fmt.Sprintf("%s, %s does %s %s of the time and %s %s (%d of %s against %d of %d)",
			when, set.Name, action, wording.Percent(set.Share), rest.Name, wording.Percent(rest.Share),
			set.Often, wording.Counted(set.Met, d.Unit), rest.Often, rest.Met),
		When:   strings.Join(lists.Map(found.Where, contrast.Condition.Test), " and "),
		Choice: &Choice{Action: action, Set: set, Rest: rest},
		Rows:   rows, Decisions: rows, Share: math.Abs(found.Lead()) * float64(found.Rows) / float64(len(d.rows)),
		Row: row, Place: d.Place(row), Example: audit.ExampleOf(d.Log.Declarations(), d.Log.Row(row, nil)),
	}
}

// noteSituations words the clearest of each of a few inputs.
func (d *differ) noteSituations() {
	const most = 6
	brief := func(v float64) string { return wording.Number(round.Significant(v, 3)) }
	for _, s := range d.play.Situations() {
		isSaid := slices.ContainsFunc(d.Situations, func(said Situation) bool { return said.Input == s.Name })
		if isSaid || len(d.Situations) == most {
			continue
		}
		verb, measure, spell := "is "+s.Label, "of the time", wording.Percent
		if s.Labels == nil {
			verb, measure, spell = "is", "on average", brief
		} else if slices.Equal(s.Labels, contrast.Bools) {
			verb = "holds"
		}
		own, rest := d.names(s.Set)
		text := fmt.Sprintf("%s %s %s %s for %s and %s for %s",
			s.Name, verb, spell(s.Means[0]), measure, own, spell(s.Means[1]), rest)
		d.Situations = append(d.Situations, Situation{s.Name, text})
	}
}

// noteLimits says how much could not be compared, and what more sessions might show.
func (d *differ) noteLimits(found contrast.Result, fewest int) {
	const much, slight, plenty = 0.1, 0.005, 12
	if found.Unmatched > much {
		d.caveat("%s of the play is in situations that only one set met, and is not compared",
			wording.Percent(found.Unmatched))
	}
	if found.Doubtful == nil || fewest >= plenty {
		return
	}
	if f, needed := d.finding(found.Doubtful), found.Doubtful.Needed(fewest); f.Share > slight && needed > 0 {
		d.Needed = needed
		d.caveat("chance could explain this, and about %s in each set would tell: %s",
			wording.Counted(needed, d.Unit), f.Text)
	}
}

func (d *differ) caveat(format string, args ...any) {
	d.Caveats = append(d.Caveats, fmt.Sprintf(format, args...))
}
