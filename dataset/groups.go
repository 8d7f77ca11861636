package dataset

import (
	"slices"

	"github.com/playtree/playtree/dataset/internal/frame"
)

// groups numbers each row's group from 0. Nil puts all rows in group 0.
type groups []int32

func (g groups) at(row int) int32 {
	if g == nil {
		return 0
	}
	return g[row]
}

func (g groups) count() int {
	if len(g) == 0 {
		return 1
	}
	return int(slices.Max(g)) + 1
}

// groupBy numbers the rows' keys in order of first appearance.
func groupBy[Key comparable](rows int, key func(row int) Key) groups {
	g, numbers := make(groups, rows), map[Key]int32{}
	var last Key
	for row := range g {
		k := key(row)
		if row > 0 && k == last {
			g[row] = g[row-1]
			continue
		}
		n, ok := numbers[k]
		if !ok {
			n = int32(len(numbers))
			numbers[k] = n
		}
		g[row], last = n, k
	}
	return g
}

func renumber(g groups) groups {
	if g == nil {
		return nil
	}
	return groupBy(len(g), g.at)
}

// cross groups the rows that are together in both a and b.
func cross(a, b groups) groups {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	return groupBy(len(a), func(row int) uint64 { return uint64(a[row])<<32 | uint64(uint32(b[row])) })
}

// groupsOf groups rows by a column's cells. A nil column gives one group.
func groupsOf(c *frame.Column, rows int) groups {
	if c == nil {
		return nil
	}
	if c.Codes.Len() == 0 && c.Numbers.Floats == nil {
		c.Numbers.Pad(rows, 0)
		return groupBy(rows, groups(c.Numbers.Ints).at)
	}
	text := ""
	return groupBy(rows, func(row int) string {
		if row == 0 || !c.Same(row-1, row) {
			text = c.Text(row)
		}
		return text
	})
}

// runs counts the stretches of successive rows in one group.
func (g groups) runs() int {
	runs := 1
	for row := 1; row < len(g); row++ {
		runs += bit(g[row] != g[row-1])
	}
	return runs
}

// eachStep calls visit for each of that many rows, with the previous row of its
// group, or -1.
func (g groups) eachStep(rows int, visit func(previous, row int)) {
	latest := slices.Repeat([]int{-1}, g.count())
	for row := range rows {
		visit(latest[g.at(row)], row)
		latest[g.at(row)] = row
	}
}
