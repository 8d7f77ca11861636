package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/text/wording"
)

// fallbacks returns a finding for each fallback that play reached.
func (d describer) fallbacks() (findings []Finding) {
	for _, about := range d.counts.covers.sorted(aboutFallback) {
		findings = d.add(findings, d.counts.covers[about], func(f *Finding) {
			tree := d.design.Nodes[d.design.Nodes[about.id].Parent].Origin.Tree
			f.Kind, f.at, f.ID = FallbackHit, d.names.place(about.id), identify("fallback", tree, "the security leaf")
			f.Text = "no branch applied, so the fallback ran and did " + spellOdds(f.Played)
		})
	}
	return findings
}

// steps returns a finding for each instant step that play skips more often than a log loses rows.
func (d describer) steps() (findings []Finding) {
	const fewest, leastShare = 3, 0.05
	for _, about := range d.counts.covers.sorted(aboutStep) {
		node, c := &d.design.Nodes[about.id], d.counts.covers[about]
		due, skipped := d.counts.covers[subject{aboutDueStep, about.id}].rows, c.decisions
		at := slices.IndexFunc(node.Writes, func(w core.Write) bool { return w.Op == core.DoStep })
		step := node.Writes[at].Target
		name := d.design.Steps[step]
		// An editor's recorder writes the leaves that are the game's own, under their names.
		isLogged := d.play.Recorded[step] || strings.HasPrefix(name, node.Origin.Node)
		if !isLogged || skipped < min(due, max(fewest, leastShare*due)) {
			continue
		}
		findings = d.add(findings, c, func(f *Finding) {
			f.Kind, f.at = MissingBranch, node.Origin.Text
			f.ID = identify("missing", node.Origin.Tree, "the step "+name)
			f.Text = fmt.Sprintf("the design does the step %s, but play skips it", name)
			if skipped < due {
				f.Text += fmt.Sprintf(" %s of the time", wording.Percent(skipped/due))
			}
		})
	}
	return findings
}

// unknownStates returns a finding for each state that play has and the design lacks. The replay skips their rows.
func (d describer) unknownStates() (findings []Finding) {
	p, all := d.play, covers{}
	if !p.HasStates() || len(p.UnknownStates) == 0 {
		return nil
	}
	for row := range int32(p.Len()) {
		if code := p.State.Code(int(row)); code >= 0 && p.StateAt(row) == replay.None && p.Chosen(int(row)) {
			all.of(subject{aboutState, int32(code)}).note(row, p.ActionAt(row), p.Weight(row), p.Decided(int(row)))
		}
	}
	for _, about := range all.sorted(aboutState) {
		findings = d.add(findings, all[about], func(f *Finding) {
			name := p.State.Values[about.id]
			f.Kind, f.at, f.ID = ExtraBranch, d.design.States[0].Origin.Text, identify("state", "", name)
			f.Text = fmt.Sprintf("play has a state %s, and the design has none of that name", d.names.word(name))
		})
	}
	return findings
}
