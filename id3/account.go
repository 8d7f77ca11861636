package id3

import (
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/solo"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/core"
)

// An account is what a brain leaves unexplained, with the log's luck and the log's past.
type account struct {
	// changes counts the rows on which the log's action changes, and unexplained the times that
	// the brain goes wrong.
	changes, unexplained float64
	// byLine has the latter for each line, and rolled how often its dice were rolled.
	byLine, rolled map[int]float64
	// lacksAction says that the brain misses most starts of some action, however rare that is.
	lacksAction bool
}

// takeAccount ticks the finished brain along the log or, where the order of rows means nothing,
// counts its tree's errors. A run of wrong rows counts once, and not at all if it begins with one
// that was set aside or that the log's rounding leaves open.
func (l *learned) takeAccount() (account, error) {
	a, p := account{byLine: map[int]float64{}, rolled: map[int]float64{}}, l.found.Play
	if p == nil {
		a.unexplained = float64(l.Tree.Errors())
		return a, nil
	}
	player, err := solo.New(l.brain, p)
	if err != nil {
		return a, err
	}
	player.Forgiven = func(int32) bool { return true }
	nodes, dice, tests := player.Program.Nodes, map[int32]*streaks{}, l.Tree.AllTests()
	starts, missed := make([]int, len(p.Names)), make([]int, len(p.Names))
	for _, rows := range l.ticked() {
		wasWrong := false
		player.Follow(rows, solo.LoggedDice, func(row int32, t solo.Tick) {
			wrong, changes := t.Action != p.Action(row), p.Action(row) != p.Action(p.Before[row])
			if changes {
				a.changes++
				starts[p.Action(row)]++
			}
			if wrong && (!wasWrong || changes) && !l.skipped(row) && !l.onEdge(tests, row) {
				if a.unexplained++; changes {
					missed[p.Action(row)]++
				}
				a.byLine[nodes[max(t.Node, 0)].Origin.Line]++
			}
			if wasWrong = wrong; t.Face != core.None {
				die := nodes[t.Face].Parent
				dice[die] = dice[die].add(t.Face)
			}
		})
	}
	const fewest = 3
	for action, n := range missed {
		a.lacksAction = a.lacksAction || n >= fewest && 2*n > starts[action]
	}
	for die, s := range dice {
		line := nodes[die].Origin.Line
		if a.rolled[line] += s.changes; s.tooLong() {
			a.unexplained += s.changes
			a.byLine[line] += s.changes
		}
	}
	return a, nil
}

// onEdge reports whether the log's rounding may have moved a row across the threshold of some test.
func (l *learned) onEdge(tests []tree.Term, row int32) bool {
	return slices.ContainsFunc(tests, func(t tree.Term) bool {
		j := t.Split.Column
		rounding := l.features[j].Rounding
		return rounding > 0 && math.Abs(l.Table.Inputs[j].At(int(row))-t.Wording.Value) <= 1.01*rounding
	})
}

// streaks is how one of a brain's dice would have had to fall.
type streaks struct {
	faces          map[int32]float64
	last           int32
	rolls, changes float64
}

func (s *streaks) add(face int32) *streaks {
	if s == nil {
		s = &streaks{faces: map[int32]float64{}, last: face}
	}
	if face != s.last {
		s.changes++
	}
	s.faces[face]++
	s.rolls, s.last = s.rolls+1, face
	return s
}

// tooLong reports whether a face comes again far more often than dice would have it.
func (s *streaks) tooLong() bool {
	expected := s.rolls
	for _, n := range s.faces {
		expected -= n * n / s.rolls
	}
	return s.changes < 0.8*expected-3*math.Sqrt(expected)
}
