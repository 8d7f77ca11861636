package compose

import (
	"slices"

	"github.com/playtree/playtree/id3/internal/decisions"
	"github.com/playtree/playtree/id3/internal/tree"
)

// RareStarts returns, for the leaves of a tree that mostly keep up an endless action, the
// labels that are few of its frames and yet must be among its dice. Code that taunts on
// one frame in a hundred spends half of its time taunting.
func (l Log) RareStarts(d *decisions.Set, root *tree.Node) map[*tree.Node][]int {
	type face struct {
		leaf  *tree.Node
		label int
	}
	starts, all, order := map[face]int{}, make([]int, d.Actions), []face{}
	for row, label := range d.Labels {
		at := int32(d.TableRow(row))
		action, before := l.Action(at), l.Action(l.Before[at])
		if l.Endless(action) {
			continue
		}
		if all[label]++; !l.Endless(before) {
			continue
		}
		f := face{root.Find(d.Matrix, int32(row)), int(label)}
		if l.Names[before] == d.Names[f.leaf.Counts.Top()] {
			if starts[f]++; starts[f] == 1 {
				order = append(order, f)
			}
		}
	}
	const fewest, leastShare = 10, 5
	rare := map[*tree.Node][]int{}
	for _, f := range order {
		if starts[f] >= fewest && leastShare*starts[f] >= all[f.label] {
			rare[f.leaf] = append(rare[f.leaf], f.label)
			slices.Sort(rare[f.leaf])
		}
	}
	return rare
}
