// Package group puts the rows of a log into groups, such as episodes or agents.
package group

import (
	"iter"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/text/cell"
)

// Groups numbers each row's group from 0. Nil puts all rows in group 0.
type Groups []int32

// At returns a row's group.
func (g Groups) At(row int) int32 {
	if g == nil {
		return 0
	}
	return g[row]
}

// Count returns the number of groups.
func (g Groups) Count() int {
	if len(g) == 0 {
		return 1
	}
	return int(slices.Max(g)) + 1
}

// By numbers the rows' keys in order of first appearance.
func By[Key comparable](rows int, key func(row int) Key) Groups {
	g, numbers := make(Groups, rows), map[Key]int32{}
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

// Of groups the first rows of a column by their values.
func Of(c *column.Column, rows int) Groups {
	if ints := column.CellsOf(c).Ints; ints != nil {
		return By(rows, Groups(ints).At)
	}
	return By(rows, func(row int) uint64 { return math.Float64bits(c.At(row)) })
}

// Renumber numbers groups in order of first appearance.
func Renumber(g Groups) Groups {
	if g == nil {
		return nil
	}
	return By(len(g), g.At)
}

// Cross groups the rows that are together in both a and b.
func Cross(a, b Groups) Groups {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	return By(len(a), func(row int) uint64 { return uint64(a[row])<<32 | uint64(uint32(b[row])) })
}

// Rows returns the rows of each group that has any, out of that many, in order of
// first appearance.
func (g Groups) Rows(rows int) [][]int32 {
	places := slices.Repeat([]int32{-1}, g.Count())
	var sizes []int
	for row := range rows {
		place := &places[g.At(row)]
		if *place < 0 {
			*place, sizes = int32(len(sizes)), append(sizes, 0)
		}
		sizes[*place]++
	}
	var lists [][]int32
	room := make([]int32, rows)
	for _, size := range sizes {
		lists, room = append(lists, room[:0:size]), room[size:]
	}
	for row := range rows {
		list := &lists[places[g.At(row)]]
		*list = append(*list, int32(row))
	}
	return lists
}

// Runs counts the stretches of successive rows in one group.
func (g Groups) Runs() int {
	runs := 1
	for row := 1; row < len(g); row++ {
		runs += cell.Bit(g[row] != g[row-1])
	}
	return runs
}

// Firsts returns the first row of each group, for groups that are numbered in order of
// first appearance.
func (g Groups) Firsts() []int32 {
	firsts := []int32{0}
	for row, number := range g {
		if int(number) == len(firsts) {
			firsts = append(firsts, int32(row))
		}
	}
	return firsts
}

// Steps yields each of the first rows that is not the first of its group, after the row before
// it there. It passes over the rows that are void, which may be nil.
func (g Groups) Steps(rows int, void []bool) iter.Seq2[int, int] {
	return func(yield func(previous, row int) bool) {
		latest := slices.Repeat([]int{-1}, g[:min(rows, len(g))].Count())
		for row := range rows {
			if void != nil && void[row] {
				continue
			}
			previous := latest[g.At(row)]
			if latest[g.At(row)] = row; previous >= 0 && !yield(previous, row) {
				return
			}
		}
	}
}

// Where returns those of the first rows that pass.
func Where(rows int, passes func(row int) bool) []int32 {
	kept := make([]int32, 0, rows)
	for row := range rows {
		if passes(row) {
			kept = append(kept, int32(row))
		}
	}
	return kept
}
