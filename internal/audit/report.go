package audit

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A Review is what an audit found.
type Review struct {
	// Findings come in order of the play that they cover, most first.
	Findings []Finding `json:"findings"`
	// Unreached lists the first line of each part of the design that no play
	// reached. A fallback is never listed: it should not be reached.
	Unreached []int `json:"unreached"`
	// Parts counts the design's actions, waits and transitions, and Reached those that play met.
	Parts   int `json:"parts"`
	Reached int `json:"reached"`
	// Decisions counts the rows on which an action or a state began, or all rows
	// if the log does not tell. Strayed
	// counts those that the design could not have given, and Unexplained those
	// of them that no change to the design and no [Stretch] accounts for.
	Decisions   float64 `json:"decisions"`
	Strayed     float64 `json:"strayed"`
	Unexplained float64 `json:"unexplained"`
	// Caveats say what the log cannot show.
	Caveats []string `json:"caveats,omitempty"`
}

// A describer puts a mended design and its counts into words.
type describer struct {
	mended *mended
	counts *counts
	play   *replay.Play
	names  namer
	design *lowering.Lowered
}

// Run audits the play of a design.
func Run(ctx context.Context, play *replay.Play) Review {
	m := mend(ctx, play)
	d := describer{m, count(ctx, m), play, newNamer(play), lowering.Of(play.Brain)}
	misfit := d.misfit()
	r := Review{Findings: []Finding{}, Decisions: d.counts.Decisions, Strayed: d.counts.strayed}
	r.Parts, r.Reached, r.Unreached = d.reach()
	r.Caveats = d.caveats(misfit)
	found := slices.Concat(d.edits(), d.rules(), d.dice(), d.fallbacks(), d.steps(), d.unknownStates())
	r.Findings = append(r.Findings, append(found, misfit.findings()...)...)
	r.Unexplained = min(d.counts.Faults[replay.Missed], misfit.unexplained())
	slices.SortStableFunc(r.Findings, func(x, y Finding) int {
		return cmp.Or(cmp.Compare(y.Rows, x.Rows), cmp.Compare(x.Line, y.Line))
	})
	return r
}

// Tune returns the brain with the numbers and the odds that play clearly shows, or the brain
// itself if play contradicts none.
func Tune(ctx context.Context, play *replay.Play) (*runtime.Brain, error) {
	findings := Run(ctx, play).Findings
	if !slices.ContainsFunc(findings, func(f Finding) bool { return len(f.Edits) > 0 }) {
		return play.Brain, ctx.Err()
	}
	return Tuned(play.Brain, findings)
}

// Tuned returns a design with the Edits of its findings.
func Tuned(design *runtime.Brain, findings []Finding) (*runtime.Brain, error) {
	l := lowering.Of(design)
	values := slices.Clone(l.Values)
	for _, f := range findings {
		for _, c := range f.Edits {
			values[c.Number] = c.To
		}
	}
	return runtime.New(l.WithValues(values))
}

// findingOn begins a finding with the play that it covers.
func (d describer) findingOn(c *cover) Finding {
	designed, played := c.designed.Named(d.play.Actions), c.played.Named(d.play.Actions)
	return Finding{Rows: c.rows, Decisions: c.decisions, Designed: designed, Played: played}
}

// complete adds a finding's rows and lines.
func (d describer) complete(f Finding, c *cover) Finding {
	row := c.shown
	if row == none {
		row = c.samples[0]
	}
	f.Row, f.Place, f.Example, f.samples = int(row), d.play.Place(int(row)), ExampleAt(d.play, row), c.samples
	f.Line, f.File, f.Node = f.at.Line, f.at.File, f.at.Node
	states := map[int32]bool{}
	for id := range c.nodes {
		f.LinesA = append(f.LinesA, d.design.Nodes[id].Origin.Line)
		states[d.design.StateOf(id)] = true
	}
	f.LinesA = lists.SortedSet(append(f.LinesA, f.at.Line))
	if len(states) == 1 && f.State == "" {
		f.State = d.design.States[slices.Collect(maps.Keys(states))[0]].Name
	}
	return f
}

// add appends the finding on some play, if there is any such play.
func (d describer) add(findings []Finding, c *cover, describe func(*Finding)) []Finding {
	if c == nil {
		return findings
	}
	f := d.findingOn(c)
	describe(&f)
	return append(findings, d.complete(f, c))
}

// identify returns a finding's name, which holds no line and no measured value. Accept files
// store it, so its wording must not change.
func identify(kind, tree, subject string) string {
	if tree == "" {
		return strings.Join(strings.Fields(kind+": "+subject), " ")
	}
	return identify(kind+" in "+tree, "", subject)
}

func (d describer) caveats(misfit *misfit) (caveats []string) {
	const oftenFinishing, mostNamed = 0.02, 12
	say := func(when bool, format string, args ...any) {
		if when {
			caveats = append(caveats, fmt.Sprintf(format, args...))
		}
	}
	p := d.play
	say(p.Lag > 0, "each action is judged by the inputs %s before it, since the log writes it that late",
		wording.Counted(p.Lag, "row"))
	say(p.Period > 1, "the agents seem to think once in %d rows, so only those rows are judged", p.Period)
	say(d.mended.model.Unclocked, `the log has no "dt" column or timestamp, so times are not judged`)
	say(p.Unordered, "the rows do not seem to be in the order of play, so transitions and later steps are not judged")
	say(len(p.UnknownStates) > 0 && !p.HasStates(),
		"the log's states have other names than the design's, so they are not used; a map can pair them")
	say(len(d.design.Steps) > 0 && p.Recorded == nil, `the log has no rows for the "do" steps, so they are not judged`)
	say(misfit.finishing > oftenFinishing*misfit.judged,
		`on %s of the frames, play finishes an action that the design would cut short; "commit" says so in a design`,
		wording.Percent(misfit.finishing/misfit.judged))
	played := map[string]bool{}
	for action := range misfit.starts {
		played[d.spellAction(action)] = true
	}
	for _, about := range d.counts.covers.sorted(aboutAction) {
		played[d.spellAction(about.id)] = true
	}
	own := len(d.design.Actions)
	unplayed := slices.DeleteFunc(slices.Clone(p.Actions[:own]), func(name string) bool { return played[name] })
	for _, name := range p.Actions[own:min(len(p.Actions), own+mostNamed)] {
		near, ok := hint.Nearest(name, unplayed)
		say(ok && played[name],
			"the log's action %q has no partner in the design; the nearest is %q, and a map can pair them", name, near)
	}
	say(d.mended.exhausted, "play strays in more ways than are listed; mend these and look again")
	return caveats
}
