package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/compare/internal/contrast"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/text/hint"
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
	if sets.Weights != nil {
		return nil, errors.New("rows that were grouped and counted have no sessions to compare")
	}
	d := differ{Sets: sets, Contrast: &Contrast{Unit: "session", Findings: []Finding{}, Situations: []Situation{}}}
	if sets.Player != "" {
		d.Unit = "player"
	}
	if err := d.shareActions(); err != nil {
		return nil, err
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
	for _, difference := range found.Differences {
		d.Findings = append(d.Findings, d.finding(difference))
	}
	slices.SortStableFunc(d.Findings, func(a, b Finding) int { return cmp.Compare(b.Share, a.Share) })
	d.findSituations()
	d.noteLimits(found, fewest)
	return d.Contrast, ctx.Err()
}

// usualNeed is about how many sessions show a shift of three times the spread between people.
const usualNeed = 10

// A differ holds what [Diff] works with.
type differ struct {
	*dataset.Sets
	*Contrast
	// skipped marks the actions that are not compared.
	skipped []bool
	// play has a row for each of rows, which are rows of Log. It holds every stride-th choice.
	play       contrast.Play
	rows       []int32
	stride     int
	quantities []quantity
}

// shareActions deals with the actions that only one of two logs has. If each has some of its
// own they may be the same under other names, and are left out. Otherwise they are choices too.
func (d *differ) shareActions() error {
	actions := d.Action.Values
	if d.skipped = make([]bool, len(actions)); d.By != "" {
		return nil
	}
	taken := make([][2]bool, len(actions))
	for row := range d.Len() {
		if d.Decided(row) {
			taken[d.Action.Code(row)][d.Set.Code(row)] = true
		}
	}
	var own [2][]string
	for action, by := range taken {
		if by[0] != by[1] {
			set := slices.Index(by[:], true)
			own[set] = append(own[set], actions[action])
		}
	}
	const most = 6
	switch {
	case !slices.Contains(taken, [2]bool{true, true}):
		return hint.With(errors.New("the two logs have no action in common"),
			"pair the names of their actions with --map")
	case own[0] != nil && own[1] != nil:
		for action, by := range taken {
			d.skipped[action] = by[0] != by[1]
		}
		d.caveat("not compared: only A does %s, and only B does %s (--map pairs actions that were renamed)",
			wording.Some(own[0], most), wording.Some(own[1], most))
	case own[0] != nil:
		d.caveat("only A ever does %s", wording.Some(own[0], most))
	case own[1] != nil:
		d.caveat("only B ever does %s", wording.Some(own[1], most))
	}
	return nil
}

func (d *differ) caveat(format string, args ...any) {
	d.Caveats = append(d.Caveats, fmt.Sprintf(format, args...))
}

// noteLimits says how much could not be compared, and what more sessions might show.
func (d *differ) noteLimits(found contrast.Result, fewest int) {
	const much, slight, plenty, telling = 0.1, 0.005, 12, 2.5
	if found.Unmatched > much {
		d.caveat("%s of the play is in situations that only one set met, and is not compared",
			wording.Percent(found.Unmatched))
	}
	maybe := found.Doubtful
	if maybe == nil || fewest >= plenty || math.Abs(maybe.T) < telling {
		return
	}
	if f := d.finding(*maybe); f.Share > slight {
		d.Needed = contrast.Needed(maybe.T, fewest)
		d.caveat("chance could explain this, and about %s in each set would tell: %s",
			wording.Counted(d.Needed, d.Unit), f.Text)
	}
}

// Accept marks the findings that some acceptance covers, as [Review.Accept] does.
func (c *Contrast) Accept(accepted []Acceptance) (left int, unused []Acceptance) {
	return (&Review{Findings: c.Findings}).Accept(accepted)
}
