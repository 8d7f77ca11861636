package compose

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/id3/internal/render"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

// rolls is what a log shows of one leaf's dice, face by face.
type rolls struct {
	// entries counts the rows on which they must have been rolled: the leaf was entered,
	// or an action had ended. changes counts those on which an endless action gave way
	// to another within the leaf.
	entries, changes []float64
	// kept counts the rows on which an endless action went on, and seconds how long it
	// ran within the leaf.
	kept, seconds []float64
	// broughtIn counts the entries on which an endless action was running already, and
	// stayed those of them on which it went on.
	broughtIn []float64
	stayed    float64
}

// FitDice gives dice that hold an endless action the odds of their rolls, and a timeout
// after which they are rolled again. Without one they would be kept for as long as the
// branch is; rolled on every frame, they would make the agent jitter.
func (d *Draft) FitDice() {
	seen := map[*leaf]*rolls{}
	for _, l := range d.leaves {
		if n := len(l.actions); n > 1 && slices.ContainsFunc(l.actions, d.Endless) {
			faces := func() []float64 { return make([]float64, n) }
			seen[l] = &rolls{entries: faces(), changes: faces(), kept: faces(), seconds: faces(), broughtIn: faces()}
		}
	}
	if len(seen) == 0 {
		return
	}
	for _, rows := range d.Sequences {
		var last *leaf
		held := -1
		for _, row := range rows {
			if !d.Chosen[row] {
				last = nil
				continue
			}
			l := d.leafOf(row)
			if seen[l] == nil {
				last = nil
				continue
			}
			face := slices.Index(l.actions, d.Action(row))
			if face < 0 || d.skipped(row) {
				continue
			}
			switch r := seen[l]; {
			case l != last || held < 0:
				r.entries[face]++
				if before := d.Before[row]; before >= 0 && d.Endless(d.Action(before)) {
					r.bringIn(slices.Index(l.actions, d.Action(before)), face)
				}
			case face == held:
				r.kept[face]++
				r.seconds[held] += d.Clock[row] - d.Clock[d.Before[row]]
			default:
				r.changes[face]++
				r.seconds[held] += d.Clock[row] - d.Clock[d.Before[row]]
			}
			if last, held = l, face; !d.Endless(d.Action(row)) {
				held = -1
			}
		}
	}
	for l, r := range seen {
		counts, every := r.fit(d.Frame)
		d.setDice(l, counts, every, floats.Sum(r.entries)+floats.Sum(r.changes))
	}
}

func (r *rolls) bringIn(running, face int) {
	if running >= 0 {
		r.broughtIn[running]++
	}
	if running == face {
		r.stayed++
	}
}

// fit returns how often each face came up, and the seconds between rolls while an
// endless action runs, or +Inf. A roll that picks the running action again leaves no
// trace, so those are estimated by turns with the odds, until both settle.
func (r *rolls) fit(frame float64) (counts []float64, every float64) {
	shown, changes := floats.AddTo(make([]float64, len(r.entries)), r.entries, r.changes), floats.Sum(r.changes)
	const fewest, rare, rounds = 5, 0.05, 500
	if changes < fewest || changes < rare*floats.Sum(r.entries) {
		return shown, math.Inf(1)
	}
	eachFrame := floats.AddTo(make([]float64, len(shown)), shown, r.kept)
	if r.rolledEachFrame(eachFrame) {
		return eachFrame, frame
	}
	counts = slices.Clone(eachFrame)
	for range rounds {
		total, exposed := floats.Sum(counts), 0.0
		for face, n := range counts {
			exposed += r.seconds[face] * (1 - n/total)
		}
		every = max(exposed/changes, frame)
		for face, n := range counts {
			counts[face] = shown[face] + r.seconds[face]/every*n/total
		}
	}
	if every < 1.5*frame {
		return eachFrame, frame
	}
	// A person keeps a button down from one leaf to the next, where a brain rolls anew.
	// The changes that this adds are taken from those of the timeout.
	const leastLeft = 0.25
	added := r.stayed - floats.Dot(r.broughtIn, counts)/floats.Sum(counts)
	return counts, every / max(1-max(added, 0)/changes, leastLeft)
}

// rolledEachFrame reports whether one face goes on until a rare event, and few more of those
// events come on entering the leaf than on any other frame.
func (r *rolls) rolledEachFrame(counts []float64) bool {
	const mostly, muchMore, few = 0.9, 3, 0.25
	usual, entries, changes := floats.MaxIdx(counts), floats.Sum(r.entries), floats.Sum(r.changes)
	share, othersKept := counts[usual]/floats.Sum(counts), floats.Sum(r.kept)-r.kept[usual]
	onEntry, byChance := entries-r.entries[usual], (1-share)*entries
	return share >= mostly && othersKept <= changes && onEntry <= muchMore*byChance+few*changes
}

func (d *Draft) setDice(l *leaf, counts []float64, every, observations float64) {
	total := floats.Sum(counts)
	if total == 0 {
		return
	}
	n, shares := l.node, make([]string, len(counts))
	for face, weight := range render.Weights(counts, observations) {
		n.Branches[face].Weight = weight
		shares[face] = strconv.FormatFloat(round.Significant(100*counts[face]/total, 2), 'f', -1, 64) + "%"
	}
	rows, _, _ := strings.Cut(n.Note, ",")
	n.Note = fmt.Sprintf("%s, rolled %s", rows, strings.Join(shares, " / "))
	if math.IsInf(every, 0) {
		return
	}
	// A timeout ends on the first tick at or after its time.
	l.every = round.Significant(max(every-d.Frame/2, 0.9*d.Frame), 2)
	if d.Table.Dt == nil && every == d.Frame {
		l.every = 0.001 // any tick, whatever the game takes a row to be
	}
}

// timeOut puts a leaf's endless actions under the timeout that FitDice found.
func (d *Draft) timeOut(l *leaf) {
	wrap := func(n *runtime.Node) {
		*n = runtime.Node{
			Kind: runtime.KindTimeout, Seconds: &runtime.Number{Value: l.every}, Children: []runtime.Node{*n},
		}
	}
	wouldBeCut := func(action int) bool {
		return d.Lengths[action].Kind == timeline.Timed || d.Followers[action] != nil
	}
	switch {
	case l.every == 0:
	case !slices.ContainsFunc(l.actions, wouldBeCut):
		wrap(l.node)
	default:
		for face, action := range l.actions {
			if d.Endless(action) {
				wrap(&l.node.Branches[face].Body)
			}
		}
	}
}
