package lives

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/internal/column"
)

// sortAsOne sorts rows whose order in the file says nothing, and reports whether that
// gives each agent one row at each stamp. If it does not, a column that nobody named
// may still tell the agents apart.
func (a *arranger) sortAsOne() bool {
	a.fill(laps{})
	episodes, agents := ranks(a.Episodes, a.Marks...), ranks(a.Agents, a.Agent)
	for row := range a.entries {
		e := &a.entries[row]
		e.episode, e.agent = episodes[a.Episodes.At(row)], agents[a.Agents.At(row)]
	}
	a.sort()
	if a.isTimeline(a.Agents) {
		return true
	}
	if a.Agents != nil {
		return false
	}
	// Of the labels that do so, the one with the fewest values is the agent, and not its health.
	const shortestLife = 10 // rows
	most := a.key.Len() / shortestLife
	for _, c := range a.Labels {
		if agents := group.Of(c, c.Len()); agents.Count() <= most && a.isTimeline(agents) {
			a.Agents, a.label, most = agents, c, agents.Count()-1
		}
	}
	return a.label != nil
}

// ranks returns the place of each group in the order of the values that mark it.
func ranks(groups group.Groups, marks ...*column.Column) []int32 {
	firsts := groups.Firsts()
	slices.SortStableFunc(firsts, func(x, y int32) (order int) {
		for _, c := range marks {
			order = cmp.Or(order, cmp.Compare(c.At(int(x)), c.At(int(y))))
		}
		return order
	})
	ranks := make([]int32, len(firsts))
	for rank, row := range firsts {
		ranks[groups.At(int(row))] = int32(rank)
	}
	return ranks
}

// isTimeline reports whether the sorted entries are what a clock gives: next to no two
// rows of an agent share a stamp, unless they are copies, and the steps are steady. Rows
// that are known to be play, by their key or their groups, may also be events.
func (a *arranger) isTimeline(agents group.Groups) bool {
	sorted, clashes := a.sorted(agents), 0
	p := sorted.pace(func(previous, at int) float64 {
		x, y := a.entries[previous], a.entries[at]
		if x.stamp == y.stamp && !a.Same(a.row(x), a.row(y)) {
			clashes++
		}
		return y.stamp - x.stamp
	})
	const fewest, rare = 20, 50
	isPlay := a.key.Sure || (len(a.Marks) > 0 || a.Agent != nil) && !a.key.Weak
	isUnique := rare*clashes <= p.Rises && p.Rises >= sorted.groups.Count()
	isFrames, isEvents := p.steady && (p.Rises >= fewest || isPlay), isPlay && a.isMixed()
	if !isUnique || !isFrames && !isEvents {
		return false
	}
	a.pace.coarse, a.pace.usual, a.sortedAsOne = false, p.usual, true
	return true
}

// laps says where the stamps of a log start again, as they do in episodes that no column marks.
type laps struct {
	// begins holds the first row of each lap but a sequence's first.
	begins map[int32]bool
	// alike says that each sequence's laps begin at about the same stamp.
	alike bool
	// long says that laps are long enough to be episodes, and not the frames of an animation.
	long bool
	// deepest is the deepest fall that began no lap, late rows apart.
	deepest float64
}

// findLaps tells the falls that begin a lap from those of rows that came late and of
// frames that were played again. A lap falls most of the way back, or very far. Early
// in a lap a short fall does that too, so it must also be deeper than the short ones.
func (a *arranger) findLaps() laps {
	found := a.lapsDeeperThan(0)
	if found.deepest > 0 {
		found = a.lapsDeeperThan(2 * found.deepest)
	}
	const shortest = 20 // rows
	found.long = a.pace.Rises >= shortest*len(found.begins)
	return found
}

func (a *arranger) lapsDeeperThan(short float64) laps {
	const far, near = 120, 3 // steps
	found := laps{begins: map[int32]bool{}, alike: true}
	for _, rows := range a.lists {
		origin := a.key.At(int(rows[0]))
		least, greatest, previous := math.Inf(1), math.Inf(-1), math.Inf(-1)
		for i, row := range rows {
			stamp := stampOf(a.key.Column, int(row))
			if math.IsNaN(stamp) {
				continue
			}
			depth := greatest - stamp
			late := i+1 < len(rows) && a.key.At(int(rows[i+1])) > previous
			switch back := 2*depth >= greatest-least && depth > short; {
			case stamp >= previous || late:
			case back || depth > far*a.pace.usual:
				found.begins[row] = true
				isNear := a.pace.steady && math.Abs(stamp-origin) <= near*a.pace.usual
				found.alike = found.alike && (stamp == origin || isNear)
				least, greatest = stamp, stamp
			default:
				found.deepest = max(found.deepest, depth)
			}
			least, greatest, previous = min(least, stamp), max(greatest, stamp), stamp
		}
	}
	return found
}
