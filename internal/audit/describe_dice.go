package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/internal/text/wording"
)

func (d describer) dice() (findings []Finding) {
	for _, die := range d.counts.rolls.changed(d.mended.model, d.design.Values, &d.counts.Tally) {
		c := d.counts.covers[subject{aboutDie, die.node}]
		findings = d.add(findings, c, func(f *Finding) { d.describeDie(f, die) })
	}
	return findings
}

func (d describer) describeDie(f *Finding, die die) {
	node, total := &d.design.Nodes[die.node], floats.Sum(die.counts)
	f.Kind, f.Decisions = ChangedOdds, total
	f.State = d.design.States[d.design.StateOf(die.node)].Name
	f.Designed, f.Played = map[string]float64{}, map[string]float64{}
	var weights []string
	for i, child := range node.Children {
		s := Share{Line: d.names.place(child).Line, Name: cmp.Or(d.names.nameOf(child), odds.NoAction)}
		s.Designed, s.Played, s.Rolls = die.odds[i], die.counts[i]/total, die.counts[i]
		s.Low, s.High = interval(s.Played, total)
		f.Shares, f.LinesA = append(f.Shares, s), append(f.LinesA, s.Line)
		f.Designed[s.Name] += s.Designed
		f.Played[s.Name] += s.Played
		weights = append(weights, s.Name+" "+wording.Percent(s.Designed))
	}
	// The branch to name is the one whose odds changed most for their size.
	change := func(s Share) float64 {
		return math.Abs(s.Played-s.Designed)/math.Sqrt(s.Designed+odds.Tie) + odds.Tie*(s.Played-s.Designed)
	}
	s := slices.MaxFunc(f.Shares, func(x, y Share) int { return cmp.Compare(change(x), change(y)) })
	f.at = d.names.place(node.Children[slices.Index(f.Shares, s)])
	f.ID = identify("odds", node.Origin.Tree, strings.Join(weights, ", "))
	spell := wording.Percent
	if s.Designed < rareOdds && s.Low > 0 {
		spell = func(odds float64) string { return "1 in " + wording.Count(math.Round(1/odds)) }
	}
	f.Text = fmt.Sprintf("%s has odds of %s, in play %s (likely %s to %s)",
		strings.Replace(s.Name, odds.NoAction, "the branch with no action", 1),
		spell(s.Designed), spell(s.Played), spell(s.Low), spell(s.High))
	own := lists.Map(die.numbers, func(number int32) float64 { return d.design.Values[number] })
	for i, weight := range roundWeights(f.Shares, int(floats.Sum(own))) {
		if to := float64(weight); to != own[i] {
			f.Edits = append(f.Edits, Edit{int(die.numbers[i]), f.Shares[i].Line, own[i], to, f.Shares[i].Name})
		}
	}
}

// rareOdds are those below which a percentage says little.
const rareOdds = 0.03

// roundWeights returns the roundest weights that the play allows, with the sum
// that the designer gave them if that will do.
func roundWeights(shares []Share, sum int) []int {
	type scale struct {
		sum, step int
		// room is how much of each interval may be used.
		room float64
	}
	scales := []scale{{100, 5, 1}, {100, 1, 1}, {1000, 1, 1}, {10_000, 1, 1}, {100_000, 1, 1}}
	switch {
	case sum < 100:
		scales = slices.Insert(scales, 0, scale{sum, 1, 0.75})
	case sum > 100 && sum%20 == 0:
		scales = slices.Insert(scales, 0, scale{sum, sum / 20, 1}, scale{sum, 1, 1})
	}
	var weights []int
	for _, s := range scales {
		weights = round.Apportion(lists.Map(shares, func(s Share) float64 { return s.Played }), s.sum, s.step)
		fits := true
		for i, share := range shares {
			off := float64(weights[i])/float64(s.sum) - share.Played
			below, above := s.room*(share.Low-share.Played), s.room*(share.High-share.Played)
			fits = fits && below-odds.Tie <= off && off <= above+odds.Tie
		}
		if fits {
			break
		}
	}
	return weights
}
