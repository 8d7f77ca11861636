// Package contrast finds where sets of play choose differently in like situations.
//
// People differ, and one person's rows are not independent, so the evidence is one number
// for each session. [Find] gets those in four steps:
//
//  1. It cuts the rows into strata of like situations, by a tree that predicts the action
//     within each set (strata.go). A row's residual is its action less its stratum's odds,
//     and counts by the other sets' share of the stratum, as in the test of Mantel and
//     Haenszel. So a set that only meets other situations has no residual. Sessions count
//     about alike within a stratum, however long they stayed.
//  2. Without looking at the sets, it lists the regions in which sessions differ most
//     from each other (search.go).
//  3. It compares the sets' sessions in each region by Welch's t, and shuffles the sessions
//     between the sets to learn how large the largest t gets by chance. That allows for
//     the search (sample.go; Westfall and Young's max-T).
//  4. It fits the strongest region's edges to the difference, takes that action out in
//     and around it, and starts again. So one cause gives one difference.
package contrast

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/lists"
)

// A Play is the choices of several sets. A session is in one set.
type Play struct {
	Axes []*Axis
	// Actions and Sessions are by row, and SetOf by session.
	Actions, Sessions, SetOf []int
	// Before holds the action on the row before each, or -1. It is nil if the rows have no order.
	Before []int
	// Kinds counts the actions.
	Kinds, Sets int
}

// A Result is what [Find] found.
type Result struct {
	Differences []*Difference
	// Doubtful is the strongest difference that chance could have given, or nil.
	Doubtful *Difference
	// Unmatched is the share of the rows that are in situations which only one set met.
	Unmatched float64
}

// Find returns the differences of each set from the others. Of two sets it gives the second's.
func Find(ctx context.Context, p *Play) (found Result) {
	const most = 12
	for _, a := range p.Axes {
		a.cut()
	}
	rows := lists.Range(len(p.Actions))
	first := p.newPass(p.stratify(rows), rows)
	isUnmatched := func(row int32) bool { return slices.Max(first.stratum(row).sets) == 1 }
	found.Unmatched = odds.Ratio(float64(lists.Count(rows, isUnmatched)), float64(len(rows)))
	for r, left := first, most; left > 0 && len(r.rows) > 0 && ctx.Err() == nil; left-- {
		d, isClear := r.strongest()
		if !isClear {
			found.Doubtful = d
			break
		}
		// Its rates are of all the play, also of what earlier rounds took out. It is no news
		// if it shows only without those rows, or mostly in them.
		whole := first.measure(d.Set, d.Action, d.Where)
		stands := whole.matters() && d.Lead()/whole.Lead() > 0.5
		hasItsCause := func(said *Difference) bool { return first.haveOneCause(said, d) }
		if stands && !slices.ContainsFunc(found.Differences, hasItsCause) && !r.isCarriedOver(d) {
			found.Differences = append(found.Differences, whole)
		}
		around := Region(lists.Map(d.Where, Condition.widened))
		isExplained := func(row int32) bool { return p.Actions[row] == d.Action && around.holds(row) }
		r = p.newPass(r.stratumOf, slices.DeleteFunc(slices.Clone(r.rows), isExplained))
	}
	return found
}

// strongest returns the difference that chance is least likely to have given, or nil, and
// whether it is clear.
func (r *pass) strongest() (best *Difference, isClear bool) {
	candidates := r.candidates()
	var bar, margin float64
	for _, set := range r.compared() {
		samples := lists.Map(candidates, func(c candidate) sample {
			return r.sample(c.where.among(r.rows), set, c.action)
		})
		passes := r.bar(samples, set)
		for i, c := range candidates {
			if _, t := samples[i].means(r.SetOf, set); math.Abs(t) > margin*passes {
				if d := r.measure(set, c.action, c.where); d.matters() {
					best, bar, margin = d, passes, math.Abs(t)/passes
				}
			}
		}
	}
	if best == nil {
		return nil, false
	}
	// The fitted region says it better, unless it has drifted off to something less sure.
	const drift = 0.8
	if fitted := r.fitted(best); fitted.matters() && math.Abs(fitted.t) >= drift*min(bar, math.Abs(best.t)) {
		best = fitted
	}
	return best, margin > 1
}

// fitted returns a difference in its best region, and by the action that shows most of it.
// Where one action makes way for one other, that is the one which the set does more.
func (r *pass) fitted(d *Difference) *Difference {
	const tried, nearly, nearby = 4, 0.9, 0.25
	strength := func(d *Difference) float64 { return max(d.Lead(), -nearly*d.Lead()) * math.Sqrt(float64(d.Rows)) }
	byStrength := func(a, b *Difference) int { return cmp.Compare(strength(b), strength(a)) }
	var rivals, near []*Difference
	where := r.fit(d.Set, d.Action, d.Where)
	for action := range r.Kinds {
		rivals = append(rivals, r.measure(d.Set, action, where))
	}
	slices.SortStableFunc(rivals, byStrength)
	for _, rival := range rivals[:min(len(rivals), tried)] {
		if rival.Action != d.Action && rival.matters() {
			rival = r.measure(d.Set, rival.Action, r.fit(d.Set, rival.Action, where))
		}
		// A region that has wandered off is another difference, and waits for its turn.
		if r.overlap(where.holds, rival.Where.holds) >= nearby {
			near = append(near, rival)
		}
	}
	if near == nil {
		return d
	}
	return slices.MinFunc(near, byStrength)
}

// isCarriedOver reports whether a difference is gone among rows that follow the same action. The
// sets then only come into the region doing other things, and take as long to notice.
func (r *pass) isCarriedOver(d *Difference) bool {
	const visible = 3 // as Welch's t
	if r.Before == nil {
		return false
	}
	finer := make([]int, len(r.stratumOf))
	for row, stratum := range r.stratumOf {
		if finer[row] = 2 * stratum; r.Before[row] == d.Action {
			finer[row]++
		}
	}
	t := r.newPass(finer, d.Where.among(r.rows)).measure(d.Set, d.Action, d.Where).t
	return t != 0 && t*math.Copysign(1, d.t) < visible
}

// haveOneCause reports whether two differences are on much the same rows, as where dice make
// way for other dice, or in nearby bands of a number, as where a moved threshold is tested twice.
func (r *pass) haveOneCause(a, b *Difference) bool {
	const mostly = 0.5
	isNearby := func(y Condition) bool {
		x := a.Where.Key()
		return x.Axis == y.Axis && x.isBand() && y.isBand() && x.widened().has((y.from+y.to)/2)
	}
	inDoubt := func(d *Difference) func(row int32) bool {
		return func(row int32) bool { return d.Where.holds(row) && r.variance(row, d.Action) > 0 }
	}
	inNearbyBands := len(a.Where) > 0 && slices.ContainsFunc(b.Where, isNearby)
	return a.Set == b.Set && (inNearbyBands || r.overlap(inDoubt(a), inDoubt(b)) > mostly)
}

// overlap returns the share of the rows that pass either of two tests that pass both.
func (p *Play) overlap(a, b func(row int32) bool) float64 {
	var both, either float64
	for row := range int32(len(p.Actions)) {
		if a(row) && b(row) {
			both++
		}
		if a(row) || b(row) {
			either++
		}
	}
	return odds.Ratio(both, either)
}
